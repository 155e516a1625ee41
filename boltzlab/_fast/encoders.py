"""Random steps in many small machines at once, each with its own weights. Plain version: `oracles.step_table`.

A unit turns on with probability sigmoid(u / T) exactly when u > T ln(r / (1 - r)) for uniform r. All the
weights and all the states are addressed as flat lists, so one step of every chain is three NumPy calls.
"""

import numpy as np

from .._support.validate import Array


def step_machines(W: Array, v: Array, units: Array, T: float, rng: np.random.Generator) -> None:
    """Update v, of shape (machines, chains, n), in place. Each row of `units` picks one unit in every chain."""
    machines, chains, n = v.shape
    rows, flat, states = W.reshape(-1, n), v.reshape(-1), v.reshape(-1, n)
    own_rows, own_units = n * np.arange(machines).repeat(chains), n * np.arange(len(states))
    r = rng.random(units.shape)
    with np.errstate(divide="ignore"):
        bars = T * np.log(r / (1 - r))
    for row, place, bar in zip(units + own_rows, units + own_units, bars):
        flat[place] = np.einsum("ij,ij->i", rows.take(row, axis=0), states) > bar
