"""Settings for Sphinx."""

project = html_title = "boltzlab"
extensions = ["myst_nb"]
exclude_patterns = ["files"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["katex/katex.min.css", "pictures/viewer.css", "scrolling.css", "site.css"]
html_js_files = [
    (name, {"defer": "defer"}) for name in ("katex/katex.min.js", "formulas.js", "pictures/viewer.js", "checks.js")
]
html_copy_source = html_show_copyright = html_use_index = False
html_show_search_summary = False  # summaries are fetched, which a page opened from disk may not do
html_favicon = "static/icon.svg"
mathjax_path = "katex/katex.min.js"  # Sphinx marks the formulas, and formulas.js hands them to KaTeX
myst_update_mathjax = False
