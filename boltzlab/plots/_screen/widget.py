"""The viewer as a Jupyter widget. The browser asks for pictures, and the kernel draws them in its spare time."""

import time
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython

from ..style import DRAWING, styled
from .shots import Source, attempt, key_of, parcel

_HERE = files(__package__)


class _Cells:
    """Follows the running of cells, so that drawing gives way to them and a cell's old viewers are let go."""

    def __init__(self, shell: Any) -> None:
        self.running = shell is not None  # this module is imported by a cell
        self.viewers: dict[str | None, list[Viewer]] = {}
        self.latest: list[Viewer] = []  # not yet filed under a cell: all of them, where cells have no ids
        if shell:
            shell.events.register("pre_run_cell", self._begin)
            shell.events.register("post_run_cell", self._end)

    def _begin(self, cell: Any) -> None:
        self.running = True
        with DRAWING:  # which waits for one picture at most
            for viewer in self.viewers.pop(cell.cell_id, []) if cell.cell_id else []:
                viewer.close()

    def _end(self, result: Any) -> None:
        self.running = False
        if result and result.info.cell_id:
            self.viewers[result.info.cell_id], self.latest = self.latest, []


class Viewer(anywidget.AnyWidget):
    """Holds the first picture, and answers requests for more. The controls' positions live in the browser."""

    _esm = "\n".join((_HERE / name).read_text(encoding="utf-8") for name in ("controls.js", "viewer.js", "widget.js"))
    _css = (_HERE / "viewer.css").read_text(encoding="utf-8")
    spec = traitlets.Dict().tag(sync=True)
    first = traitlets.Bytes().tag(sync=True)

    def __init__(self, source: Source) -> None:
        spec = source.spec()
        key = key_of(False, (control["start"] for control in spec["controls"]))
        super().__init__(spec=spec, first=parcel({key: attempt(source, key)}))
        self.on_msg(lambda viewer, request, _: viewer.send({"number": request["number"]}, [answer(source, **request)]))
        self.source = source
        CELLS.latest.append(self)


def answer(source: Source, keys: list[str], held: list[str], awaited: bool, seconds: float, **_: Any) -> bytes:
    """As many of the pictures as `seconds` allow. One that is being waited for goes alone, even past a running cell."""
    shots, end = {}, time.perf_counter() + seconds
    with styled():
        for key in keys[:1] if awaited else keys:
            if not awaited and (CELLS.running or time.perf_counter() > end):
                break
            shots[key] = attempt(source, key)
    return parcel(shots, held)


CELLS = _Cells(get_ipython())
