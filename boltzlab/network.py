"""A network of 0/1 units with symmetric weights, its energy and its firing rule."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from . import parsing, validate
from .validate import Array

# A sum this small beside the sizes of its terms, such as 0.2 + 0.4 - 0.6, is rounding and counts as zero.
ROUNDING = 64 * np.finfo(float).eps


def frozen(array: Array, name: str) -> Array:
    """Make an array of parameters read-only."""
    if max(float(array.max()), -float(array.min())) > 1e100:
        raise ValueError(f"{validate.entry(name, array, np.abs(array) > 1e100)}: the limit is 1e100")
    array.flags.writeable = False
    return array


def square(values: ArrayLike, name: str) -> Array:
    """A read-only copy of a square matrix with a zero diagonal."""
    W = validate.numbers(values, name)
    if W.ndim != 2 or W.shape[0] != W.shape[1] or not W.size:
        raise ValueError(f"{name} has shape {W.shape}: it must be square, with a row for each unit")
    if W.diagonal().any():
        cause = validate.entry(name, W, np.diag(W.diagonal() != 0))
        raise ValueError(f"{cause}: a unit has no link to itself, so the diagonal must be 0")
    return frozen(W, name)


def symmetric(values: ArrayLike, name: str) -> Array:
    """A read-only copy of a symmetric matrix with a zero diagonal."""
    W = square(values, name)
    if not np.array_equal(W, W.T) and (differs := np.abs(W - W.T) > ROUNDING * np.abs(W)).any():
        i, j = np.argwhere(differs | differs.T)[0]
        half = not np.tril(W).any() or not np.triu(W).any()
        raise ValueError(
            f"{name}[{i}, {j}] is {W[i, j]:.15g} but {name}[{j}, {i}] is {W[j, i]:.15g}: "
            f"{name} must be symmetric" + (". Only one triangle is filled in: use W + W.T" if half else "")
        )
    return W


def per_unit(values: ArrayLike, name: str, n: int) -> Array:
    """A read-only copy of one number for each of n units."""
    array = validate.numbers(values, name)
    if array.shape != (n,):
        raise ValueError(f"{name} has shape {array.shape}: give a flat list of {n}, one a unit")
    return frozen(array, name)


def link_mask(links: ArrayLike, weights: Array) -> Array:
    """`links` as 0s and 1s, which must cover every weight that is not zero."""
    mask = validate.binary(links, "links")
    if mask.shape != weights.shape:
        raise ValueError(f"links has shape {mask.shape}, but the weights have shape {weights.shape}")
    if (stray := (weights != 0) & (mask == 0)).any():
        raise ValueError(f"{validate.entry('weights', weights, stray)}, but `links` has no link there")
    return mask


@dataclass(frozen=True, eq=False, init=False)
class Network:
    """Units v_i in {0, 1} with energy E = -1/2 v'Wv + theta'v. W is symmetric with a zero diagonal.

    `links` marks the pairs that may have a weight, and training keeps to it. Without it, every pair may.
    """

    weights: Array
    thresholds: Array
    links: Array | None

    def __init__(self, weights: ArrayLike, thresholds: ArrayLike, links: ArrayLike | None = None) -> None:
        object.__setattr__(self, "weights", symmetric(weights, "weights"))
        object.__setattr__(self, "thresholds", per_unit(thresholds, "thresholds", len(self.weights)))
        mask = None if links is None else frozen(symmetric(link_mask(links, self.weights), "links") != 0, "links")
        object.__setattr__(self, "links", mask)

    @classmethod
    def from_spins(cls, couplings: ArrayLike, fields: ArrayLike) -> "Network":
        """The network with the same distribution as E = -1/2 s'Js - h's, where s = 2v - 1."""
        J = symmetric(couplings, "couplings")
        h = per_unit(fields, "fields", len(J))
        return cls(4 * J, 2 * (J.sum(axis=1) - h))

    @classmethod
    def parse(cls, weights_text: str, thresholds_text: str) -> "Network":
        """A network from text pasted out of MATLAB, Python, NumPy, a spreadsheet or a CSV file."""
        weights = parsing.read(weights_text, "weights")
        thresholds = parsing.read(thresholds_text, "thresholds", len(weights))
        try:
            return cls(weights, thresholds)
        except ValueError as error:  # pasted text has rows and columns, which people count from 1
            where = re.sub(
                r"weights\[(\d+), (\d+)\]", lambda m: f"row {int(m[1]) + 1}, column {int(m[2]) + 1}", str(error)
            )
            raise ValueError(where) from None

    @property
    def n(self) -> int:
        """The number of units."""
        return len(self.thresholds)

    @cached_property
    def rounding(self) -> Array:
        """For each unit, the largest input that counts as zero."""
        return ROUNDING * (np.abs(self.weights).sum(axis=1) + np.abs(self.thresholds)) + 1e-300

    def energy(self, states: ArrayLike) -> Array:
        """E = -1/2 v'Wv + theta'v for each state: shape (..., n) -> (...)."""
        v = validate.binary(states, "states", self.n)
        return np.vecdot(v, self.thresholds - v @ self.weights / 2) + 0.0  # + 0.0 turns -0.0 into 0.0

    def inputs(self, states: ArrayLike) -> Array:
        """u_i = sum_j w_ij v_j - theta_i for each unit in each state: shape (..., n) -> (..., n)."""
        u = validate.binary(states, "states", self.n) @ self.weights - self.thresholds
        return np.where(np.abs(u) <= self.rounding, 0.0, u)


def require_network(net: object) -> None:
    """Other models have weights and thresholds too, and would give numbers that mean nothing."""
    if not isinstance(net, Network):
        advice = {"RBM": ": pass rbm.network()", "BeliefNet": ": use its own log_probability, sample or gibbs"}
        raise ValueError(f"this needs a bl.Network, not a {type(net).__name__}{advice.get(type(net).__name__, '')}")


def firing(u: Array, T: float | Array) -> Array:
    """sigmoid(u / T). At T = 0 it is the limit: 0, 1/2 or 1 by the sign of u."""
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        return expit(np.where(u == 0, 0.0, u / np.abs(T)))  # abs: -0.0 is a zero too


def softplus(x: Array) -> Array:
    """ln(1 + exp(x)) without overflow. It equals -ln sigmoid(-x)."""
    return np.maximum(x, 0) + np.log(1 + np.exp(-np.abs(x)))


def sigmoid(x: Array) -> Array:
    """1 / (1 + exp(-x)), twice as fast as SciPy's on large arrays of single precision."""
    return 1 / (1 + np.exp(np.minimum(-x, 80)))
