"""A demo as most courses would build it: `interact`, redrawing with inline matplotlib."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython import get_ipython
from matplotlib.patches import Rectangle

from boltzlab.demos import Demo
from boltzlab.demos.controls import Control
from boltzlab.plots.style import STYLE, WIDTH


def baseline(demo: Demo) -> None:
    """Show the demo's picture, from the same drawing code and at the same size, through `interact`."""
    get_ipython().run_line_magic("matplotlib", "inline")
    plt.rcParams["savefig.pad_inches"] = 0

    def draw(**values: object) -> None:
        with plt.rc_context(STYLE):
            figure = plt.figure(figsize=(WIDTH, demo.height), dpi=100)
            figure.add_artist(Rectangle((0, 0), 1, 1, fill=False, linewidth=0))  # or inline would crop it
            demo.paint(demo.frame(figure, **{name: values[name] for name in demo.frame_controls}), **values)
            plt.show()

    def plain(control: Control) -> widgets.Widget:
        if control.kind == "pixels":
            return widgets.fixed(control.default)
        kind = widgets.Dropdown if control.kind == "choice" else widgets.SelectionSlider
        return kind(options=list(zip(control.shown, control.values)), value=control.default)

    widgets.interact(draw, **{name: plain(control) for name, control in demo.controls.items()})
