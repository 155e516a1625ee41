"""Setting aside a student's copies of an earlier edition, so that today's lessons can take their names."""

import json
import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

# Saved in each notebook's metadata. Raise it when the lessons change enough that old copies should give way.
EDITION = 2


def _edition(path: Path) -> int:
    """The first edition has no mark. A file that is not a notebook counts as today's, and so stays where it is."""
    try:
        return int(json.loads(path.read_bytes())["metadata"].get("boltzlab", {"edition": 1})["edition"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return EDITION


def set_aside(folder: Path, names: Iterable[str]) -> None:
    """Move the named notebooks that belong to an earlier edition into a new subfolder, unchanged, and say so."""
    earlier = [name for name in names if _edition(folder / name) < EDITION and not (folder / name).is_symlink()]
    if not earlier:
        return
    places = (folder / f"earlier-lessons{f'-{k}' if k > 1 else ''}" for k in count(1))
    place = next(place for place in places if not os.path.lexists(place))
    for name in earlier:
        # JupyterLab's checkpoint is the student's work too, and the next save would replace it.
        for file in (Path(".ipynb_checkpoints", f"{Path(name).stem}-checkpoint.ipynb"), Path(name)):
            if (folder / file).exists():
                (place / file).parent.mkdir(parents=True, exist_ok=True)
                (folder / file).rename(place / file)
    copies = "copy was" if len(earlier) == 1 else f"{len(earlier)} copies were"
    print(f"The lessons have a new edition. Your earlier {copies} moved, unchanged, to {place.resolve()}")
