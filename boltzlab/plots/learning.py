"""Parts of the pictures that show a machine learning."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap

from .._support.validate import Array
from . import marks
from .style import CLAMPED, FREE, INK

CLAMPED_SHADES = LinearSegmentedColormap.from_list("clamped", ["white", CLAMPED])
FREE_SHADES = LinearSegmentedColormap.from_list("free", ["white", FREE])


def unit_grid(ax: Axes, n: int, title: str, names: Sequence[str] = ()) -> None:
    """Prepare axes for a matrix with a row and a column for each unit."""
    marks.grid(ax, n, n, title, ticks=True)
    ax.spines[:].set(visible=True, color="#cccccc", position=("outward", 1))
    ticks = np.arange(0, n, 1 + n // 10)
    ax.set_xticks(ticks, names or map(str, ticks + 1))
    ax.set_yticks(ticks, names or map(str, ticks + 1), rotation=90 if names else 0, va="center")


def matrix(ax: Axes, values: Array, colours: Colormap, limits: tuple[float, float], digits: int = 2) -> None:
    """A matrix in colour, with its numbers if there is room."""
    marks.image(ax, values, colours, limits)
    if len(values) <= 4:
        rows, columns = np.nonzero(~np.isnan(values))
        shown = values[rows, columns]
        dark = colours((shown - limits[0]) / (limits[1] - limits[0]))[:, :3].mean(axis=1) < 0.5
        words = [f"{x:z.{digits if abs(x) < 100 else 0}f}" for x in shown]
        marks.write(ax, columns, rows, words, np.where(dark, "white", INK), 10.5 if len(values) < 4 else 8)
