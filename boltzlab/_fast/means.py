"""Mean-field sweeps for many cases at once. Plain version: `oracles.settled`.

The units are laid out in the order of the sweep, so that each group is a slice, and a last unit that is
always on carries the thresholds. An update is then one product and one sigmoid, written in place.
"""

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise

import numpy as np
from scipy.special import expit

from .._support.validate import Array
from ..models.network import Network
from .groups import unlinked_groups


def sweep_means(net: Network, start: Array, held: int, temperatures: Iterable[float]) -> Array:
    """From each row of `start`, one sweep at each temperature of all but the first `held` units."""
    groups = unlinked_groups(net.weights != 0, np.arange(held, net.n)[::-1])  # hidden units speak before outputs
    order = np.array([*chain(*groups), *range(held), net.n])
    W = np.column_stack([net.weights, -net.thresholds]).take(order[: net.n - held], axis=0).take(order, axis=1)
    m, over_T = np.ones((net.n + 1, len(start))), np.empty_like(W)
    m[:-1] = start.T[order[:-1]]
    steps = [(over_T[a:b], m[a:b]) for a, b in pairwise([0, *accumulate(map(len, groups))])]
    for T in temperatures:
        np.divide(W, T, over_T)
        for w, units in steps:
            expit(w.dot(m), units)
    return m.take(order[:-1].argsort(), axis=0).T
