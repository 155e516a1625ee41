"""Gibbs sweeps in a belief net, for many chains at once. Plain version: `oracles.belief_joint`, given the rest.

Every unit's input is kept up to date, so an update touches only the unit's children. For a child that is
v_c, ln P(v_c | input u) = v_c u - softplus(u), which turns the children's term into one product and one sum.
"""

from collections.abc import Iterable

import numpy as np

from .._support.validate import Array
from ..models.belief import BeliefNet
from ..models.units import softplus


def sweep_causes(
    net: BeliefNet, v: Array, units: Iterable[int], temperatures: Iterable[float], rng: np.random.Generator
) -> Array:
    """Sample `units` in place, in v of shape (n, chains). Returns the inputs of all the units afterwards."""
    W = net.weights.astype(v.dtype)
    u = W @ v - net.thresholds[:, None].astype(v.dtype)
    for T in map(float, temperatures):
        for i in units:
            children = np.flatnonzero(W[:, i])
            w = W[children, i, None]
            off = u[children] - w * v[i]  # the children's inputs if unit i were off
            odds = (u[i] + w[:, 0] @ v[children]) / T - (softplus((off + w) / T) - softplus(off / T)).sum(axis=0)
            v[i] = odds > rng.logistic(size=len(odds))
            u[children] = off + w * v[i]
    return u
