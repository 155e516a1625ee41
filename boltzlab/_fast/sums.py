"""Sums over all 2**n states, with no list of the states. Plain versions: `oracles.energy`, `oracles.correlations`."""

from functools import cache

import numpy as np

from .._support.validate import Array
from ..models.states import all_states


def energies_by_doubling(weights: Array, thresholds: Array) -> Array:
    """The energy of every state, at two additions a state where the formula takes n**2.

    Units are added from the last to the first. Each doubles the table: the new half is the old half plus
    the cost of turning the unit on, and that cost is built by doubling too.
    """
    n = len(thresholds)
    E = np.zeros(2**n)
    for i in reversed(range(n)):
        size = 2 ** (n - 1 - i)
        on = E[size : 2 * size]
        on[0] = thresholds[i]
        for bit, w in enumerate(weights[i, :i:-1]):
            np.subtract(on[: 2**bit], w, out=on[2**bit : 2 ** (bit + 1)])
        on += E[:size]
    return E


def pair_averages(p: Array, n: int) -> Array:
    """sum_v p(v) v_i v_j. With half of the units' states down and half across, it is four small products."""
    A, B = _halves(n)
    p, half, C = p.reshape(len(A), len(B)), A.shape[1], np.empty((n, n))
    C[:half, :half], C[half:, half:] = (A.T * p.sum(axis=1)) @ A, (B.T * p.sum(axis=0)) @ B
    C[:half, half:] = A.T @ p @ B
    C[half:, :half] = C[:half, half:].T
    return C


@cache
def _halves(n: int) -> tuple[Array, Array]:
    return all_states(n // 2).astype(float), all_states(n - n // 2).astype(float)
