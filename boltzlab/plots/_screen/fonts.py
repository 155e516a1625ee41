"""Fonts for labels in scripts that matplotlib's own font lacks, such as Chinese. A browser finds its own."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from ..style import STYLE

OWN = STYLE["font.family"]


@cache
def _characters(family: str) -> frozenset[int]:
    return frozenset(FT2Font(font_manager.findfont(font_manager.FontProperties(family=[family]))).get_charmap())


@cache
def _installed() -> list[str]:
    """The machine's font files, upright sans-serif ones first. matplotlib's own list may predate them."""
    return sorted(font_manager.findSystemFonts(), key=lambda path: (-("Sans" in path) - ("Regular" in path), path))


@cache
def _family_with(code: int) -> str:
    for path in _installed():
        with suppress(RuntimeError, OSError):  # a file that FreeType cannot read, or a font of bitmaps
            font = FT2Font(path)
            if font.get_char_index(code) and "lastresort" not in font.family_name.lower().replace(" ", ""):
                font_manager.fontManager.addfont(path)
                return font.family_name
    return OWN


def families(text: str) -> list[str]:
    """The course's font, followed by any others that this text needs and the machine has."""
    found = [OWN]
    for character in text:
        if character > "~" and not any(ord(character) in _characters(family) for family in found):
            found.append(_family_with(ord(character)))
    return list(dict.fromkeys(found))


def supply(figure: Figure) -> None:
    """Give each text of a figure the fonts that it needs."""
    for text in figure.findobj(Text):
        if len(needed := families(text.get_text())) > 1 and text.get_fontfamily()[0] == OWN:
            text.set_fontfamily(needed)
