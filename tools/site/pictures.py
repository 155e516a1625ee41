"""A lesson run afresh, with every picture of every demo drawn in advance for the viewer."""

import json
import shutil
from base64 import b64encode
from html import escape
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any

from boltzlab.plots._screen.shots import Source, attempt, key_of, parcel
from boltzlab.plots._screen.widget import CELLS
from boltzlab.plots.style import styled
from boltzlab_saving import WIDGET

from ..notebooks import after_run_all, read

STATIC = Path(__file__).parent / "static"
PARCEL = 60  # pictures in a file


def _write(folder: Path, name: str, source: Source, keys: list[str]) -> None:
    """A parcel as a script, because a page that is opened from disk cannot fetch anything else."""
    shots = {key: attempt(source, key) for key in keys}
    if errors := [shot for shot in shots.values() if isinstance(shot, str)]:
        raise RuntimeError(f"{source.spec()['alt']} {errors[0]}")
    (folder / f"{name}.js").write_text(f'parcelArrived("{b64encode(parcel(shots)).decode()}")', encoding="utf-8")


def draw(source: Any, folder: Path, layouts: list[bool]) -> dict[str, Any]:
    """Write a demo's parcels, and return what mount.js needs. With no kernel, presets stand in for clicked pixels."""
    controls = list(getattr(source, "controls", {}).items())
    spec = source.spec() | {"folder": folder.name, "parcel": PARCEL}
    for entry, (name, control) in zip(spec["controls"], controls):
        still = control.default if control.still is None else control.still
        entry.update(name=name, start=control.values.index(control.default), still=control.values.index(still))
        entry["kind"] = control.kind.replace("pixels", "choice")
    settings = [backwards[::-1] for backwards in product(*(range(len(c.values)) for _, c in controls[::-1]))]
    spec["opening"] = [[entry[when] for entry in spec["controls"]] for when in ("start", "still")]
    folder.mkdir(parents=True)
    with styled():
        for narrow in layouts:
            _write(folder, f"{narrow:d}-first", source, [key_of(narrow, setting) for setting in spec["opening"]])
            for k in range(0, len(settings) if controls else 0, PARCEL):  # the first control runs fastest
                keys = [key_of(narrow, setting) for setting in settings[k : k + PARCEL]]
                _write(folder, f"{narrow:d}-{k // PARCEL}", source, keys)
        width, height = source.shot(False, settings[0]).frame["size"]
    return spec | {"shape": width / height}


def in_kernel(_: Any, pictures: str, lesson: str, layouts: list[bool]) -> dict[str, Any]:
    """Draw all that a lesson has just shown. Returns each description by the id of its widget."""
    return {v.model_id: draw(v.source, Path(pictures, f"{lesson}-{k}"), layouts) for k, v in enumerate(CELLS.latest)}


def run(path: Path, pictures: Path, layouts: list[bool]) -> Any:
    """The notebook after Run All. An output that was a picture now has its description, under "picture"."""
    book = read(path)
    specs = after_run_all(book, "tools.site.pictures.in_kernel", str(pictures), path.name[:2], layouts)
    book.metadata.pop("widgets", None)
    for output in (output for cell in book.cells for output in cell.get("outputs", [])):
        if WIDGET in output.get("data", {}):
            output.data, output.metadata = {"picture": specs[output.data[WIDGET]["model_id"]]}, {}
    return book


def element(spec: dict[str, Any], start: dict[str, str] | None = None) -> str:
    """Where mount.js shows a picture. `start` gives controls, by name, another value to open at."""
    controls = {entry["name"]: dict(entry) for entry in spec["controls"]}
    for name, value in (start or {}).items():
        if name not in controls or value not in controls[name]["shown"]:
            offered = controls[name]["shown"] if name in controls else list(controls)
            raise ValueError(f"cannot start with {name} at {value!r}: choose from {offered}")
        controls[name]["start"] = controls[name]["still"] = controls[name]["shown"].index(value)
    described = escape(json.dumps(spec | {"controls": list(controls.values())}, separators=(",", ":")))
    return f'<div class="mount" data-spec="{described}"><noscript>{escape(spec["alt"])}</noscript></div>'


def install_viewer(pictures: Path) -> None:
    """Put the package's viewer beside the pictures, with the script that feeds it from their files."""
    screen = files("boltzlab.plots._screen")
    parts = [screen / "controls.js", screen / "viewer.js", STATIC / "mount.js"]
    (pictures / "viewer.js").write_text("\n".join(part.read_text(encoding="utf-8") for part in parts), encoding="utf-8")
    shutil.copy(str(screen / "viewer.css"), pictures)
