"""A lesson's prose, code and outputs as HTML, for the lectures and the printable book."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .pictures import element

CODE_COLOURS = HtmlFormatter(style="xcode", nobackground=True).get_style_defs(".highlight")


def code(source: str, *_: Any) -> str:
    """Python, coloured."""
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    plain = re.sub(r'<span class="[npow]">([^<]*)</span>', r"\1", coloured)  # most of the bytes, and no colour
    return f'<pre class="highlight">{plain}</pre>'


def _formula(tex: str, options: dict[str, Any]) -> str:
    """Marked as Sphinx marks it, for formulas.js."""
    return escape(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


_MARKDOWN = MarkdownIt(options_update={"highlight": code}).enable("table").use(dollarmath_plugin, renderer=_formula)
prose, line = _MARKDOWN.render, _MARKDOWN.renderInline


def unfolded(source: str) -> str:
    """A hint, an answer or a solution, without its fold."""
    return re.sub(r"</?details>|<summary>.*?</summary>", "", source)


def output(out: Any, start: dict[str, str] | None = None) -> str:
    """One output of a cell: a picture, a table or printed text."""
    data = out.get("data", {})
    if "picture" in data:
        return element(data["picture"], start)
    if "text/html" in data:
        return f'<div class="table">{data["text/html"]}</div>'
    return f'<pre class="printed">{escape(out.get("text") or data.get("text/plain", ""))}</pre>'


def page(title: str, styles: list[str], scripts: list[str], body: str, kind: str) -> str:
    """A whole page."""
    links = "".join(f'<link rel="stylesheet" href="{style}">' for style in styles)
    links += "".join(f'<script defer src="{script}"></script>' for script in scripts)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title>{links}<style>{CODE_COLOURS}</style></head>\n"
        f'<body class="{kind}">{body}</body></html>\n'
    )
