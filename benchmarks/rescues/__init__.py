"""Every failure that a lesson teaches, with the attempts to rescue it. docs/failures.md has the outcomes."""

from collections.abc import Iterable
from functools import partial

import numpy as np

import boltzlab as bl

train = partial(bl.train, checkpoints=1, quiet=True)


def report(name: str, values: Iterable[float], under: float | None = None) -> None:
    """One line: the median and range over seeds, and how many end `under` a mark."""
    x = np.array(list(values), float)
    passed = "" if under is None else f"; {np.sum(x < under)} of {len(x)} under {under:g}"
    print(f"  {name}: {np.median(x):.4g} ({x.min():.4g} to {x.max():.4g}){passed}", flush=True)
