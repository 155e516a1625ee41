"""The transition table of a step, which updates one unit chosen at random."""

from __future__ import annotations

import numpy as np

from .._support import validate
from .._support.validate import Array
from ..models.kinds import require_network
from ..models.network import Network
from ..models.states import all_states, neighbours
from ..models.units import firing


def transition_matrix(net: Network, T: float) -> Array:
    """P[a, b] is the probability that one step takes state a to state b. Rows sum to 1.

    It is sigmoid((E_a - E_b) / T) / n if they differ in one unit, 0 if in more, and the rest if in none.
    """
    require_network(net)
    to = destinations(net.n)
    P = np.zeros((len(to), len(to)))
    np.put_along_axis(P, to, step_probabilities(net, validate.number(T, "T")), axis=1)
    return P


def step_probabilities(net: Network, T: float | Array) -> Array:
    """The probability of each of `destinations`, for one temperature or for a stack of them."""
    v = all_states(net.n)
    fall = (1 - 2 * v) * net.inputs(v)  # the energy lost if the unit flips
    # Staying has its own sigmoid, because 1 - flip would round a tiny probability to 0.
    stay = firing(-fall, T).mean(axis=-1, keepdims=True)
    return np.concatenate([firing(fall, T) / net.n, stay], axis=-1)


def destinations(n: int) -> Array:
    """Where a step can lead from each state: the n flips, then the state itself. Shape (2**n, n + 1)."""
    if n > validate.MAX_TABLE_UNITS:
        raise ValueError(
            f"a transition table for {n} units needs 2**{n} rows and as many columns: "
            f"the limit is {validate.MAX_TABLE_UNITS} units, so sample instead"
        )
    return np.column_stack([neighbours(n), np.arange(2**n)])
