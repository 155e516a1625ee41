"""Finding the lessons, and writing files without ever replacing one."""

import os
from collections.abc import Mapping
from pathlib import Path


def lessons() -> dict[str, bytes]:
    """Every notebook of the course, by file name: from the wheel, or else from the checkout."""
    here = Path(__file__).parent
    for folder in (here / "lessons", here.parents[1] / "notebooks"):
        if found := sorted(folder.glob("*.ipynb")):
            return {path.name: path.read_bytes() for path in found}
    raise FileNotFoundError("the lessons are missing from this installation: install boltzlab again")


def _write_whole(path: Path, content: bytes) -> None:
    """The file gets its name only once it is complete. Half a file would be kept for ever as the user's own."""
    draft = path.with_name(f".{path.name}.part")  # if a killed run left one, it is written over
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not os.path.lexists(path):
            draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


def add_missing(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files that `folder` lacks, and say what was written and what was kept."""
    wrote: list[str] = []
    same: list[str] = []
    differs: list[str] = []
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(path):
            (same if path.is_file() and path.read_bytes() == content else differs).append(name)
        else:
            _write_whole(path, content)
            wrote.append(name)
    print(f"In {folder.resolve()}:")
    for name in wrote:
        print(f"  wrote {name}")
    for name in differs:
        print(f"  kept  {name} (yours differs; rename it and run this again for a fresh copy)")
    if same:
        print(f"  kept  {len(same)} unchanged file{'s' * (len(same) > 1)}", flush=True)
