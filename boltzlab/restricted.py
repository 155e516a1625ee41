"""Restricted Boltzmann machines: a visible layer, a hidden layer, and no link within either."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logsumexp

from . import validate
from .network import Network, frozen, per_unit, softplus
from .states import state_blocks
from .validate import Array, Seed


def fire(p: Array, rng: np.random.Generator) -> Array:
    """1 with probability p and otherwise 0, for a whole layer at once."""
    return (rng.random(p.shape, np.float32) < p).astype(p.dtype)


def _summed_out(states: Array, W: Array, own: Array, other: Array) -> Array:
    """ln of the sum of exp(-E) over the other layer. Its units are independent, so the sum is a product."""
    return softplus(states @ W - other).sum(axis=-1) - states @ own


@dataclass(frozen=True, eq=False, init=False)
class RBM:
    """E = -v'Wh + theta'(v, h). `weights` is (visible, hidden); `thresholds` has the visible units first."""

    weights: Array
    thresholds: Array

    def __init__(self, weights: ArrayLike, thresholds: ArrayLike) -> None:
        W = validate.numbers(weights, "weights")
        if W.ndim != 2 or not W.size:
            raise ValueError(f"weights has shape {W.shape}: give a row for each visible unit, a column for each hidden")
        object.__setattr__(self, "weights", frozen(W, "weights"))
        object.__setattr__(self, "thresholds", per_unit(thresholds, "thresholds", sum(W.shape)))

    @classmethod
    def untrained(cls, data: ArrayLike, hidden: int, rng: Seed = None, spread: float = 0.1) -> "RBM":
        """Small random weights, and thresholds with which each visible unit is on as often as in `data`."""
        rows, hidden = validate.patterns(data, "data"), validate.count(hidden, "hidden", most=5000)
        on = (rows.sum(axis=0) + 1) / (len(rows) + 2)
        weights = np.random.default_rng(rng).normal(0, validate.number(spread, "spread"), (rows.shape[1], hidden))
        return cls(weights, np.append(np.log((1 - on) / on), np.zeros(hidden)))

    @property
    def n(self) -> int:
        """The number of units in both layers."""
        return len(self.thresholds)

    @property
    def visible(self) -> int:
        """The number of visible units."""
        return len(self.weights)

    def network(self) -> Network:
        """The same machine as a `Network`, with the same distribution."""
        W, hidden = np.zeros((self.n, self.n)), np.arange(self.n) >= self.visible
        W[: self.visible, self.visible :] = self.weights
        return Network(W + W.T, self.thresholds, hidden != hidden[:, None])

    def _at(self, T: float) -> tuple[Array, Array, Array]:
        T = validate.number(T, "T", positive=True)
        return self.weights / T, self.thresholds[: self.visible] / T, self.thresholds[self.visible :] / T

    def log_partition(self, T: float = 1) -> float:
        """ln Z exactly, by summing over the states of the smaller layer alone."""
        W, own, other = self._at(T)
        if len(own) > len(other):
            W, own, other = W.T, other, own
        blocks = state_blocks(len(own), 2**16 // len(other))
        return float(logsumexp([logsumexp(_summed_out(block.astype(float), W, own, other)) for block in blocks]))

    def log_probability(self, states: ArrayLike, T: float = 1) -> Array:
        """ln P of each state of the visible layer."""
        return _summed_out(validate.binary(states, "states", self.visible), *self._at(T)) - self.log_partition(T)

    def estimate_log_partition(self, steps: int = 1000, chains: int = 200, rng: Seed = None) -> tuple[float, float]:
        """ln Z at T = 1 and its standard error, by annealed importance sampling.

        The chains start as coin tosses, for which Z = 2**n, and are cooled to T = 1. The mean of their
        weights estimates how much Z grows on the way. The error bar knows only of what the chains found.
        """
        (W, below, above), rng = self._at(1), np.random.default_rng(rng)
        validate.fits("the chains", validate.count(chains, "chains", least=2) * self.n)
        v, logs = fire(np.full((chains, self.visible), 0.5), rng), np.zeros(chains)
        for old, new in pairwise(np.linspace(0, 1, validate.count(steps, "steps") + 1)):  # 1 / T
            u = v @ W - above
            logs += (softplus(new * u) - softplus(old * u)).sum(axis=1) - (new - old) * (v @ below)
            v = fire(expit(new * (fire(expit(new * u), rng) @ W.T - below)), rng)
        weights = np.exp(logs - logs.max())
        estimate = self.n * np.log(2) + logs.max() + np.log(weights.mean())
        return float(estimate), float(weights.std(ddof=1) / weights.mean() / np.sqrt(chains))
