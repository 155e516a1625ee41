"""Gibbs sampling in sweeps, with many chains at once."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import validate
from .chains import Chains
from .markov import starting_states
from .network import Network, require_network
from .validate import Array, Seed


def clamp(states: Array, clamped: Mapping[int, ArrayLike]) -> Array:
    """Set the clamped units of every chain, in place. Returns which units are still free."""
    free = np.ones(states.shape[1], bool)
    if not isinstance(clamped, Mapping):
        raise ValueError("clamped must map units to values: {0: 1, 2: 0} holds unit 0 on and unit 2 off")
    for unit, value in clamped.items():
        held = validate.binary(value, f"clamped[{unit}]")
        if held.shape not in ((), (len(states),)):
            raise ValueError(f"clamped[{unit}] has shape {held.shape}: give one value, or {len(states)}")
        states[:, validate.count(unit, "a clamped unit's index", 0, states.shape[1] - 1)] = held
        free[unit] = False
    return free


def sample(
    net: Network,
    temperatures: Iterable[float],
    chains: int = 1,
    rng: Seed = None,
    *,
    start: ArrayLike | None = None,
    clamped: Mapping[int, ArrayLike] | None = None,
    trajectory: bool = False,
) -> Array:
    """One sweep at each temperature, in many independent chains. Returns their last states: (chains, n).

    Chains begin at random, or at `start`: one state for all, or one for each. `clamped` maps a unit's index
    to the value at which it is held: 0 or 1, or one value for each chain. With `trajectory`, the result has
    the start and the states after every sweep: shape (sweeps + 1, chains, n).
    """
    require_network(net)
    schedule, rng = validate.schedule(temperatures), np.random.default_rng(rng)
    states = starting_states(net.n, chains, start, rng)
    free = clamp(states, {} if clamped is None else clamped)
    if trajectory:
        validate.fits(f"a trajectory of {len(schedule):,} sweeps", (len(schedule) + 1) * states.size)
    path = np.empty((len(schedule) + 1 if trajectory else 1, *states.shape), int)
    path[0] = states
    running = Chains(net.weights != 0, states, free * len(states), rng)
    for t, v in enumerate(running.sweeps(net, schedule), start=1):
        if trajectory or t == len(schedule):
            path[t if trajectory else 0] = v[running.rows].T
    return path if trajectory else path[0]
