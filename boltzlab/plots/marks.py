"""Lines, dots, bars, arrows, images and words, made cheaply enough to redraw at every slider move.

None of these changes the limits of its axes.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import Colormap
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from .._support.validate import Array
from .style import INK, PIXELS, SIGNED


def xy(points: Array) -> tuple[Array, Array]:
    """The two coordinates of a point, or of a list of points."""
    return points[..., 0], points[..., 1]


def line(ax: Axes, x: ArrayLike, y: ArrayLike, colour: Any = INK, **style: Any) -> None:
    """One curve."""
    ax.add_artist(Line2D(x, y, color=colour, **style))


def lines(ax: Axes, x: ArrayLike, columns: Array, colours: Any, **style: Any) -> None:
    """One curve for each column."""
    segments(ax, np.stack(np.broadcast_arrays(np.asarray(x), columns.T), axis=-1), colours, **style)


def segments(ax: Axes, points: Any, colours: Any = INK, **style: Any) -> None:
    """Separate lines, given as (lines, points, 2)."""
    ax.add_artist(LineCollection(points, colors=colours, **style))


def cursor(ax: Axes, x: float) -> None:
    """A vertical line that marks the present."""
    line(ax, [x, x], ax.get_ylim(), linewidth=1)


def _stamp(ax: Axes, paths: list[Path], x: ArrayLike, y: ArrayLike, size: ArrayLike, **style: Any) -> None:
    style = {"offset_transform": ax.transData, "linewidths": 0, "clip_on": False, "snap": False} | style
    at = np.column_stack(np.broadcast_arrays(np.atleast_1d(x), np.atleast_1d(y)))
    marks = PathCollection(paths, np.atleast_1d(size) ** 2, offsets=at, **style)
    marks.set_transform(IdentityTransform())
    ax.add_artist(marks)


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, colours: Any = INK, size: ArrayLike = 6, **style: Any) -> None:
    """Discs, with a diameter in points."""
    _stamp(ax, [Path.unit_circle()], x, y, np.divide(size, 2), facecolors=colours, **({"zorder": 3} | style))


def bars(ax: Axes, x: ArrayLike, heights: ArrayLike, colours: Any, width: float = 0.75) -> None:
    """Bars that rise from zero."""
    xs = np.asarray(x)[:, None] + width / 2 * np.array([-1, -1, 1, 1])
    ys = np.asarray(heights)[:, None] * np.array([0, 1, 1, 0])
    ax.add_artist(PolyCollection(np.stack([xs, ys], axis=-1), facecolors=colours, linewidths=0))  # type: ignore[arg-type]


def levels(
    ax: Axes, x: ArrayLike, heights: ArrayLike, colour: Any = INK, width: float = 0.95, thickness: float = 2
) -> None:
    """A short level line at each x: the exact value that a bar should reach."""
    xs = np.asarray(x)[:, None] + np.array([-width / 2, width / 2])
    ys = np.asarray(heights)[:, None].repeat(2, axis=1)
    segments(ax, np.stack([xs, ys], axis=-1), colour, linewidths=thickness, clip_on=False, zorder=3)


def pushes(ax: Axes, x: Array, y: Array, lengths: Array, colour: Any) -> None:
    """Upright arrows from (x, y): upwards for a positive length, downwards for a negative one."""
    head = np.sign(lengths) * np.minimum(np.abs(lengths), 0.035 * np.ptp(ax.get_ylim()))
    xs = x[:, None] + 0.07 * np.array([1, 1, 2.2, 0, -2.2, -1, -1])
    ys = y[:, None] + lengths[:, None] * [0, 1, 1, 1, 1, 1, 0] - head[:, None] * [0, 1, 1, 0, 1, 1, 0]
    ax.add_artist(PolyCollection(np.stack([xs, ys], axis=-1), facecolors=colour, linewidths=0))  # type: ignore[arg-type]


def arrows(ax: Axes, tails: Array, tips: Array, widths: ArrayLike, colours: Any, aside: float = 0) -> None:
    """Arrows on axes of equal scale, each moved `aside` to its right. Widths are in the axes' units."""
    length = np.linalg.norm(tips - tails, axis=1, keepdims=True)
    ahead = (tips - tails) / length
    right = ahead[:, ::-1] * [1, -1]
    half = np.reshape(widths, (-1, 1)) / 2
    barb = half + np.minimum(2 * half, 0.02)
    neck = np.maximum(length - 2 * barb, 0)
    along = np.hstack([0 * neck, neck, neck, length, neck, neck, 0 * neck])
    across = half * [1, 1, 0, 0, 0, -1, -1] + barb * [0, 0, 1, 0, -1, 0, 0] + aside
    corners = tails[:, None] + along[..., None] * ahead[:, None] + across[..., None] * right[:, None]
    ax.add_artist(PolyCollection(corners, facecolors=colours, linewidths=0, zorder=2.5))


class _Squares(Artist):
    """A matrix of colours, enlarged by repeating its pixels: faster than matplotlib's images and meshes."""

    def __init__(self, rgba: Array) -> None:
        super().__init__()
        self._pixels = np.ascontiguousarray(rgba).view(np.uint32)[..., 0]

    def draw(self, renderer: Any) -> None:
        pixels = self._pixels
        ends = self.get_transform().transform(np.array([(0, 0), pixels.shape[::-1]]) - 0.5).round().astype(int)
        for axis, (first, last) in zip((1, 0), ends.T):
            source = (np.arange(abs(last - first)) + 0.5) * pixels.shape[axis] // abs(last - first)
            pixels = pixels.take(source.astype(int)[:: 1 if last > first else -1], axis=axis)
        renderer.draw_image(renderer.new_gc(), *ends.min(axis=0), pixels[..., None].view(np.uint8))


def image(ax: Axes, values: ArrayLike, colours: Colormap = PIXELS, limits: tuple[float, float] = (0, 1)) -> None:
    """A square for each entry of a matrix, centred on (column, row). NaN leaves a gap."""
    shades = (np.asarray(values, float) - limits[0]) / (limits[1] - limits[0])
    ax.add_artist(_Squares(colours(shades, bytes=True)))


def hinton(ax: Axes, weights: Array, largest: float) -> None:
    """A square for each weight, on a `grid`: its area shows the size and its colour the sign."""
    rows, columns = np.nonzero(weights)
    w = weights[rows, columns]
    offsets = 0.46 * np.sqrt(np.abs(w) / largest)[:, None, None] * np.array([[-1, -1], [-1, 1], [1, 1], [1, -1]])
    squares = np.column_stack([columns, rows])[:, None] + offsets
    ax.add_artist(PolyCollection(squares, facecolors=SIGNED((w > 0) * 1.0), linewidths=0))


def grid(ax: Axes, rows: int, columns: int, title: str = "", ticks: bool = False) -> None:
    """Prepare axes for an `image`."""
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal", title=title)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    if not ticks:
        ax.set(xticks=[], yticks=[])


@cache
def _letter(character: str, bold: bool) -> tuple[Array, Array, float]:
    """The outline of a character in type of size 1, and how far it moves the pen."""
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=100)
    points, codes = text_to_path.get_text_path(font, character)
    framed, bare = (text_to_path.get_text_width_height_descent(s, font, False)[0] for s in (f"|{character}|", "||"))
    return np.reshape(points, (-1, 2)) / 100, np.array(codes, np.uint8), (framed - bare) / 100


@lru_cache(maxsize=512)
def _words(text: str, align: float, bold: bool) -> Path:
    points, codes = [np.empty((0, 2))], [np.empty(0, np.uint8)]
    rows = re.sub(r"(?<![A-Za-z0-9])-", "−", text).split("\n")  # a minus sign, unless it joins words
    for number, row in enumerate(rows):
        letters = [_letter(character, bold) for character in row]
        x = -align * sum(advance for _, _, advance in letters)
        y = 1.3 * ((len(rows) - 1) / 2 - number) - 0.36
        for outline, kinds, advance in letters:
            points.append(outline + (x, y))
            codes.append(kinds)
            x += advance
    return Path(np.concatenate(points), np.concatenate(codes))


def write(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    text: str | Sequence[str],
    colours: Any = INK,
    size: float = 11.5,
    align: float = 0.5,
    bold: bool = False,
    **style: Any,
) -> None:
    """Text at one place or many; `align` is 0 for left, 1 for right. Stored outlines make it fast."""
    paths = [_words(words, align, bold) for words in ([text] if isinstance(text, str) else text)]
    _stamp(ax, paths, x, y, size, facecolors=colours, zorder=5, **style)


def heading(ax: Axes, text: str, colour: Any = INK) -> None:
    """A title that changes with the controls."""
    up = 1 + (12 + 11 * text.count("\n")) / ax.bbox.height * 1.4
    write(ax, 0.5, up, text, colour, 12, offset_transform=ax.transAxes)


def caption(ax: Axes, text: str, height: float = 0.22, size: float = 12.5) -> None:
    """The result in words, centred `height` inches above the foot of the figure."""
    figure: Any = ax.figure
    write(ax, figure.get_figwidth() / 2, height, text, size=size, offset_transform=figure.dpi_scale_trans)


def key(ax: Axes, entries: dict[str, dict[str, Any]], **where: Any) -> None:
    """A legend, from {words: the style of a line or marker}."""
    ax.legend([Line2D([], [], **style) for style in entries.values()], list(entries), **where)
