"""Artists as SVG for a web page: from matplotlib's renderer, shortened, and in the page's own colours."""

import re
from collections.abc import Iterable
from functools import lru_cache
from io import StringIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from ..style import IN_THE_DARK, INK

_COLOURS = {light: f"light-dark({light}, {dark})" for light, dark in IN_THE_DARK.items()}
_COLOURS |= {INK: "currentColor", "#000000": "currentColor", "#ffffff": "var(--paper)"}
_TAG, _ATTRIBUTE = re.compile(r"<[^>]*>"), re.compile(r' (d|x|y|style)="([^"]*)"')
_PAST_TENTHS, _PAST_HUNDREDTHS = re.compile(r"(?<=\.\d)\d+"), re.compile(r"(?<=\.\d\d)\d+")


class Renderer(RendererSVG):
    """matplotlib's SVG renderer, without its named groups, and with a short way for `Words`."""

    def __init__(self, figure: Figure) -> None:
        self.output = StringIO()
        anonymous = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        super().__init__(*figure.bbox.size, self.output, image_dpi=200, metadata=anonymous)

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Only an editor of drawings has a use for the groups."""

    def close_group(self, s: str) -> None:
        """No group was opened."""

    def words(self, x: float, y: float, text: str, style: str) -> None:
        """A line of text that the browser aligns."""
        self.writer.element("text", text, x=f"{x:.1f}", y=f"{self.height - y:.1f}", style=style)


@lru_cache(maxsize=1024)
def _style(css: str) -> str:
    css = re.sub(r"font-family: '?DejaVu Sans[^;]*(; )?", "", css)  # the viewer names it once, with fallbacks
    return re.sub("#[0-9a-f]{6}", lambda colour: _COLOURS.get(colour[0], colour[0]), _PAST_HUNDREDTHS.sub("", css))


def _in_steps(line: str) -> str:
    """A long line as a start and its steps, which repeat themselves and so compress to half the bytes."""
    tenths = np.round(10 * np.array(line[1:].replace("L", "").split(), float)).reshape(-1, 2)
    return "m" + " ".join(f"{step:zg}" for step in (np.diff(tenths, axis=0, prepend=0).ravel() / 10).tolist())


def _attribute(match: Any) -> str:
    name, value = match.groups()
    if name == "style":
        return f' style="{_style(value)}"'
    if value.count("L") > 10 and value.count("M") == 1 and not set("CQz") & set(value):
        return f' d="{_in_steps(value)}"'
    digits = _PAST_HUNDREDTHS if "C" in value else _PAST_TENTHS  # a small disc would show its tenths of a point
    return f' {name}="{digits.sub("", value)}"'.replace(" \n", "").replace("L ", "L")


def svg(figure: Figure, artists: Iterable[Artist]) -> str:
    """The elements that show these artists of a figure, in points from its top left corner."""
    renderer = Renderer(figure)
    for artist in sorted(artists, key=lambda artist: artist.get_zorder()):
        artist.draw(renderer)
    renderer.finalize()
    body = renderer.output.getvalue().split("</defs>", 1)[1].rpartition("</svg>")[0]  # after the `*` style rule
    return _TAG.sub(lambda tag: _ATTRIBUTE.sub(_attribute, tag[0]), re.sub(r">\n\s*<", "><", body.strip()))
