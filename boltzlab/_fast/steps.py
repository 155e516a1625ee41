"""The product p @ P without the zeros of P. Plain version: `p @ bl.transition_matrix(net, T)`.

A column of the table has only n + 1 entries that are not zero: one for each flip, and one for staying.
Those are worked out for many temperatures in one call.
"""

from collections.abc import Callable, Iterator

import numpy as np

from .._support.validate import Array
from ..exact.transitions import destinations, step_probabilities
from ..models.network import Network


def steppers(net: Network, temperatures: Array) -> Iterator[Callable[[Array], Array]]:
    """For each temperature, the function that takes p to p @ P."""
    sources = destinations(net.n)  # a flip undoes itself, so these are also the ways in
    batch = max(1, 2**16 // sources.size)
    for first in range(0, len(temperatures), batch):
        leaving = step_probabilities(net, temperatures[first : first + batch, None, None])
        for arriving in leaving[:, sources, np.arange(net.n + 1)]:
            yield lambda p, arriving=arriving: np.vecdot(p[sources], arriving)  # type: ignore[misc]
