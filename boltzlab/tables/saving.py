"""Saving tables without replacing anything."""

import filecmp
import os
import tempfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from .tabular import Table


def save(folder: str | Path, tables: Mapping[str, Table], latex: bool = False) -> None:
    """Write each table as CSV, and perhaps LaTeX, in a new folder, unless an earlier save has just these tables.

    If the name is taken, a number is added.
    """
    wanted = Path(folder).expanduser().resolve()
    wanted.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=wanted.parent, prefix=".saving") as scratch:
        (draft := Path(scratch, "tables")).mkdir()  # it gets its name only when it is whole
        for name, content in tables.items():
            with (draft / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                content.write_csv(file)
            if latex:
                (draft / f"{name}.tex").write_text(content.latex(), encoding="utf-8")
        names = os.listdir(draft)
        for place in (Path(f"{wanted}_{k}") if k > 1 else wanted for k in count(1)):
            if not os.path.lexists(place):
                draft.rename(place)
                return print(f"Wrote {', '.join(tables)} as CSV{' and LaTeX' * latex} in {place}")
            if len(filecmp.cmpfiles(draft, place, names, shallow=False)[0]) == len(names):
                return print(f"These tables are already saved in {place}")
