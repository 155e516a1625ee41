"""The whole course as one page to print, with its hints, answers and solutions at the back."""

import re
from typing import Any

from boltzlab.exercises import exercise

from ..notebooks import tags
from . import markup
from .wording import title_of

PREFACE = """# Boltzmann machines

The boltzlab course, on one page. Print it from your browser, once the pictures have loaded. Each demo is printed at
the settings that stand above it. On a screen its controls work, here and in [the lessons](index.html).
"""


def _chapter(name: str, book: Any) -> tuple[str, str, str]:
    """A lesson's title, its text, and its part of the back of the book."""
    title = title_of(book)
    front, back, answers, number = [], [], 0, ""
    for k, cell in enumerate(book.cells):
        number = cell.metadata.get("exercise", number)
        if kind := next((tag for tag in tags(cell) if tag in ("answer", "hint", "solution")), None):
            answers += kind == "answer"
            label = f"Answer {int(name[:2])}{chr(96 + answers)}" if kind == "answer" else f"{kind.title()} {number}"
            words = markup.unfolded(cell.source)
            front.append(f'<a class="see" id="from-{name}-{k}" href="#{name}-{k}">{label} is at the back.</a>')
            back.append(f'<h3 id="{name}-{k}"><a href="#from-{name}-{k}">{label}</a></h3>{markup.prose(words)}')
        elif cell.cell_type == "markdown":
            words = re.sub(
                r",? (?:then|and) press ▶|Press ▶ above\. ", r'<span class="screen">\g<0></span>', cell.source
            )
            front.append(markup.prose(re.sub(r"\]\((\w+)\.ipynb\)", _link, words)))
        elif not ("exercise" in cell.metadata and exercise(number).ranges):
            front += [markup.code(cell.source), *map(markup.output, cell.outputs)]
    return title, f'<section id="{name}">{"".join(front)}</section>', f"<h2>{title}</h2>{''.join(back)}" * bool(back)


def _link(match: Any) -> str:
    return f"](#{match[1]})" if match[1][0].isdigit() else f"](notebooks/{match[1]}.html)"


def whole(books: dict[str, Any]) -> str:
    """The page, from the lessons by name, as `for_readers` gives them."""
    titles, chapters, backs = zip(*(_chapter(name, book) for name, book in books.items()))
    entries = zip([*books, "back"], [*titles, "Hints, answers and solutions"])
    contents = "".join(f'<a href="#{name}">{title}</a>' for name, title in entries)
    body = f"{markup.prose(PREFACE)}<nav>{contents}</nav>{''.join(chapters)}"
    body += f'<section id="back"><h1>Hints, answers and solutions</h1>{"".join(backs)}</section>'
    styles = [f"_static/{name}" for name in ("katex/katex.min.css", "pictures/viewer.css", "scrolling.css", "book.css")]
    scripts = [f"_static/{name}" for name in ("katex/katex.min.js", "formulas.js", "pictures/viewer.js")]
    return markup.page("Boltzmann machines: the whole course", styles, scripts, body, "book")
