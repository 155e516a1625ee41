"""A progress bar for runs that take long enough to need one."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


class _OutputLine:
    """A line of a cell's output that tqdm rewrites, and at last erases.

    tqdm's own widget would be saved with the notebook, and come back as a bar that is stuck half way.
    """

    handle: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        content = {"text/plain": text.strip()} if text.strip() else {}
        if self.handle:
            self.handle.update(content, raw=True)
        elif content:
            self.handle = display(content, raw=True, display_id=True)


def progress(items: Iterable[Item], doing: str = "running", quiet: bool = False) -> Iterable[Item]:
    """Loop over `items`. A bar appears after half a second, and goes when the loop ends."""
    if quiet:
        return items
    where = {"file": _OutputLine(), "position": 0, "ascii": False, "ncols": 90} if "ipykernel" in sys.modules else {}
    return tqdm(items, doing, leave=False, delay=0.5, **where)
