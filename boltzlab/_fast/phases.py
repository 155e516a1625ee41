"""Both phases of Boltzmann learning in one array of chains. Plain version: `oracles.correlations`, twice.

The free phase's chains come first and the clamped phase's after them, so that a hidden unit is updated in
both by one NumPy call. The free chains count negatively, so that one product gives the difference.
"""

from itertools import islice

import numpy as np

from .._support.validate import Array
from ..exact.likelihood import Cases
from ..models.network import Network
from ..models.states import starting_states
from .chains import Chains


class Phases:
    """`chains` chains for each of the cases in each phase, begun at random."""

    def __init__(self, net: Network, cases: Cases, chains: int, rng: np.random.Generator) -> None:
        held, shares = cases.patterns.repeat(chains, axis=0), cases.shares.repeat(chains) / chains
        (size, visible), inputs = held.shape, cases.inputs
        start = np.vstack([starting_states(net.n, size, None, rng) for _ in range(2)])
        start[:size, :inputs], start[size:, :visible] = held[:, :inputs], held
        free = np.repeat([0, size, 2 * size], [inputs, visible - inputs, net.n - visible])
        linked = np.ones((net.n, net.n), bool) if net.links is None else net.links
        unclamped = shares if inputs else np.full(size, 1 / size)  # with no inputs, these belong to no case
        self.cases, self.chains = cases, Chains(linked, start, free, rng)
        self._counts = np.concatenate([-unclamped, shares], dtype=np.float32)

    def difference(self, net: Network, temperatures: Array, counted: int) -> Array:
        """Sweep at each temperature. Returns <v_i v_j> clamped minus free, over the last `counted` sweeps."""
        states = islice(self.chains.sweeps(net, temperatures), len(temperatures) - counted, None)
        gap = sum(((v * self._counts).dot(v.T) for v in states), np.zeros((net.n + 1, net.n + 1)))
        gap = gap.take(self.chains.rows, axis=0).take(self.chains.rows, axis=1) / counted
        gap[: self.cases.inputs, : self.cases.inputs] = 0  # the phases agree there, but for rounding
        return gap
