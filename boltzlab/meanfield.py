"""Mean field: each unit is replaced by its mean activity m, and feels only the means of the others."""

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr, expit

from . import validate
from .network import Network, firing, require_network
from .validate import Array
from .wiring import unlinked_groups


def _activities(values: ArrayLike, name: str, n: int) -> Array:
    m = validate.numbers(values, name)
    if m.shape[-1:] != (n,):
        raise ValueError(f"{name} has shape {m.shape}: give {n} mean activities, one a unit")
    if (outside := (m < 0) | (m > 1)).any():
        raise ValueError(f"{validate.entry(name, m, outside)}: a mean activity lies between 0 and 1")
    return m


def free_energy(net: Network, m: ArrayLike, T: float) -> Array:
    """F = <E> - T * entropy for independent units with means m: shape (..., n) -> (...). F >= -T ln Z."""
    require_network(net)
    m, T = _activities(m, "m", net.n), validate.number(T, "T")
    return np.vecdot(m, net.thresholds - m @ net.weights / 2) - T * (entr(m) + entr(1 - m)).sum(axis=-1)


def _without_echo(u: Array, echo: Array) -> Array:
    """The one m with m = sigmoid(u - (m - 1/2) echo). Solving it fully makes every update lower TAP's free energy."""
    x = np.zeros_like(u)  # the sigmoid's argument. From 0, Newton's method cannot overshoot
    for _ in range(100):
        m = expit(x)
        x += (step := (u - (m - 0.5) * echo - x) / (1 + m * (1 - m) * echo))
        if np.abs(step).max() < 1e-9:
            break
    return expit(x)


def mean_field(
    net: Network, T: float, start: ArrayLike | None = None, *, tap: bool = False, max_sweeps: int = 20_000
) -> Array:
    """Mean activities that satisfy m_i = sigmoid((sum_j w_ij m_j - theta_i) / T), to within 1e-10.

    There may be several solutions; this is the one reached from `start`, by default a hair away from 1/2.
    `tap` adds the correction of Thouless, Anderson and Palmer to that one. A run that does not converge is an error.
    """
    require_network(net)
    T = validate.number(T, "T", positive=tap)
    if start is None:
        # Exactly 1/2 can be a solution that any disturbance would leave, as in a cold magnet. TAP has a false
        # valley there when it is cold, so it starts from the answer that it corrects.
        start = mean_field(net, T, max_sweeps=max_sweeps) if tap else 0.5 + 1e-4 / np.arange(1, net.n + 1)
    m = _activities(start, "start", net.n)
    if m.ndim > 1:
        raise ValueError(f"start has shape {m.shape}: give a flat list of {net.n} mean activities")
    # Unlinked units can update together: it is the same as updating them in turn.
    together = map(np.array, unlinked_groups(net.weights != 0, np.arange(net.n)))
    groups = [(units, net.weights[units], net.thresholds[units]) for units in together]
    for _ in range(validate.count(max_sweeps, "max_sweeps")):
        before = m.copy()
        for units, W, theta in groups:
            u = W @ m - theta
            if tap:
                m[units] = _without_echo(u / T, W**2 @ (m * (1 - m)) / T**2)
            else:
                m[units] = firing(u * (np.abs(u) > net.rounding[units]), T)
        if (change := np.abs(m - before).max()) < 1e-10:
            return m
    raise ValueError(
        f"mean field did not converge at T = {T:g}: after {max_sweeps:,} sweeps an activity still moves by "
        f"{change:.1g}. Near a transition it is slow, so raise max_sweeps or move T"
    )


def settle(net: Network, held: Array, temperatures: Iterable[float]) -> Array:
    """Deterministic annealing: one sweep at each temperature from m = 1/2, for each row of held first units."""
    k, n = held.shape[1], net.n
    groups = unlinked_groups(net.weights != 0, np.arange(k, n)[::-1])  # backwards: hidden units speak before outputs
    # The units are laid out in the order of the sweep, and a last one that is always on carries the thresholds.
    order = np.array([*chain(*groups), *range(k), n])
    W = np.column_stack([net.weights, -net.thresholds]).take(order[: n - k], axis=0).take(order, axis=1)
    m, over_T = np.ones((n + 1, len(held))), np.empty_like(W)
    m[: n - k], m[n - k : n] = 0.5, held.T
    steps = [(over_T[a:b], m[a:b]) for a, b in pairwise([0, *accumulate(map(len, groups))])]
    for T in temperatures:
        np.divide(W, T, over_T)
        for w, units in steps:
            expit(w.dot(m), units)
    return m.take(order[:n].argsort(), axis=0).T


def deterministic_annealing(net: Network, inputs: ArrayLike, temperatures: Iterable[float]) -> Array:
    """Every unit's mean activity, with the first units clamped to each row of `inputs`: (rows, n)."""
    require_network(net)
    held, schedule = validate.patterns(inputs, "inputs"), validate.schedule(temperatures, positive=True)
    validate.count(held.shape[1], "the number of columns of inputs", most=net.n)
    return settle(net, held, schedule)
