"""Learning rules: ways to estimate the gradient of the log-likelihood. Pass one to `train`."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import numpy as np

from . import validate
from .belief import BeliefNet
from .chains import Chains
from .exact import exact_correlations
from .likelihood import Cases, mean_log_probability
from .markov import starting_states
from .meanfield import settle
from .network import Network, sigmoid
from .restricted import RBM, fire
from .training import Gradient, Rule
from .validate import Array

Memory = dict[str, Any]

# Faster cooling freezes chains into valleys in the wrong shares, and parity is then never learned.
COOLING = tuple(np.geomspace(4, 1, 30).tolist())


def _trains(kind: type) -> Callable[[Rule], Rule]:
    """Mark a rule, so that `train` can refuse a model of another kind."""

    def mark(rule: Any) -> Rule:
        rule.trains = kind
        return rule

    return mark


def _step(gap: Array, T: float, work: int) -> Gradient:
    """The Boltzmann rule, from the matrix of <v_i v_j> clamped minus free. Its diagonal holds the same for <v_i>."""
    weights = (gap + gap.T) / (2 * T)
    thresholds = -weights.diagonal()
    weights.flat[:: len(gap) + 1] = 0
    return Gradient(weights, thresholds, work)


def exact(free: float = 1) -> Rule:
    """Both phases by summing over every state. `free=0` switches the free phase off."""

    @_trains(Network)
    def rule(net: Network, cases: Cases, memory: Memory, rng: np.random.Generator) -> Gradient:
        clamped, unclamped = exact_correlations(
            net, cases.T, cases.shares, cases.patterns, cases.patterns[:, : cases.inputs]
        )
        return _step(clamped - free * unclamped, cases.T, 2 * net.n * 2**net.n)

    return rule


def sampled(chains: int = 50, cooling: Iterable[float] = COOLING, sweeps: int = 5, persistent: bool = False) -> Rule:
    """Both phases by Gibbs sampling, with `chains` chains for each case.

    Chains start at random and make one sweep at each multiple of T in `cooling`; then they are averaged
    over `sweeps` more at T. `persistent` chains do that once, and afterwards go on from where they were.
    """
    chains, sweeps = validate.count(chains, "chains"), validate.count(sweeps, "sweeps")
    heats = np.append(validate.schedule(cooling), np.ones(sweeps))

    def set_up(net: Network, cases: Cases, rng: np.random.Generator) -> tuple[Chains, Array]:
        """The free phase's chains, then the clamped phase's; and what each counts for in the difference."""
        held, shares = cases.patterns.repeat(chains, axis=0), cases.shares.repeat(chains) / chains
        size, visible = held.shape
        start = np.vstack([starting_states(net.n, size, None, rng) for _ in range(2)])
        start[:size, : cases.inputs], start[size:, :visible] = held[:, : cases.inputs], held
        free = np.repeat([0, size, 2 * size], [cases.inputs, visible - cases.inputs, net.n - visible])
        linked = np.ones((net.n, net.n), bool) if net.links is None else net.links
        unclamped = shares if cases.inputs else np.full(size, 1 / size)  # with no inputs, these belong to no case
        return Chains(linked, start, free, rng), np.concatenate([-unclamped, shares], dtype=np.float32) / sweeps

    @_trains(Network)
    def rule(net: Network, cases: Cases, memory: Memory, rng: np.random.Generator) -> Gradient:
        schedule = heats
        if memory.get("cases") is not cases:
            if persistent and "cases" in memory:
                raise ValueError("persistent chains follow their own cases, so they cannot be used with `batch`")
            memory["cases"], memory["chains"] = cases, set_up(net, cases, rng)
        elif persistent:
            schedule = heats[-sweeps:]
        else:
            memory["chains"][0].scramble()
        both, shares = memory["chains"]
        counted = islice(both.sweeps(net, cases.T * schedule), len(schedule) - sweeps, None)
        gap = sum(((v * shares).dot(v.T) for v in counted), np.zeros((net.n + 1, net.n + 1)))
        gap = gap.take(both.rows, axis=0).take(both.rows, axis=1)
        gap[: cases.inputs, : cases.inputs] = 0  # the phases agree there, but for rounding
        return _step(gap, cases.T, len(schedule) * both.updates)

    return rule


def mean_field(cooling: Iterable[float] = COOLING) -> Rule:
    """The deterministic machine: m_i m_j for <v_i v_j>, after a sweep at each multiple of T in `cooling`."""
    heats = validate.schedule(cooling, positive=True)

    @_trains(Network)
    def rule(net: Network, cases: Cases, memory: Memory, rng: np.random.Generator) -> Gradient:
        products, work = [], 0
        for held in (cases.patterns.shape[1], cases.inputs):
            # With nothing held, every case would settle in the same way, so one is enough.
            rows, shares = (cases.patterns[:, :held], cases.shares) if held else (np.empty((1, 0)), np.ones(1))
            m = settle(net, rows, cases.T * heats)
            products.append((m.T * shares) @ m)
            np.fill_diagonal(products[-1], shares @ m)
            work += len(heats) * len(m) * (net.n - held)
        return _step(products[0] - products[1], cases.T, work)

    def score(net: Network, cases: Cases) -> float:
        """Its answers are its settled means. They can be right where a sampled machine's would be wrong."""
        if not cases.inputs:
            return mean_log_probability(net, cases)
        m = settle(net, cases.patterns[:, : cases.inputs], cases.T * heats)[:, : cases.patterns.shape[1]]
        return float(cases.shares @ np.log(np.maximum(1 - np.abs(m - cases.patterns), 1e-300)).sum(axis=1))

    rule.score = score  # type: ignore[attr-defined]
    return rule


def belief(sweeps: int = 1, cooling: Iterable[float] = (4, 2, 1.4, 1)) -> Rule:
    """A belief net's rule, which has a clamped phase only. Each case keeps one chain of hidden units.

    The chains are annealed through `cooling` once, at the start. Then each step averages over `sweeps` sweeps.
    """
    sweeps, heats = validate.count(sweeps, "sweeps"), validate.schedule(cooling, positive=True)

    @_trains(BeliefNet)
    def rule(net: BeliefNet, cases: Cases, memory: Memory, rng: np.random.Generator) -> Gradient:
        visible = cases.patterns.shape[1]
        if net.weights[: cases.inputs, cases.inputs :].any():
            raise ValueError("an input has a parent that is not an input: links must lead away from the inputs")
        if not np.array_equal(cases.rows, memory.setdefault("rows", cases.rows)):
            raise ValueError("each case keeps its own chain, so a belief net is trained without `batch`")
        made, hidden = sweeps, range(visible, net.n)
        if "chains" not in memory:
            guesses = rng.integers(0, 2, (len(hidden), len(cases.rows)))
            memory["chains"] = np.vstack([cases.patterns.T, guesses]).astype(np.float32, order="C")
            net.sweep(memory["chains"], hidden, cases.T * heats, rng)
            made += len(heats)
        v, weights, thresholds = memory["chains"], np.zeros((net.n, net.n)), np.zeros(net.n)
        for _ in range(sweeps):
            u = net.sweep(v, hidden, [cases.T], rng)
            surprise = (v - sigmoid(u / cases.T)) * (cases.shares / cases.T / sweeps)
            surprise[: cases.inputs] = 0
            weights += surprise @ v.T
            thresholds -= surprise.sum(axis=1)
        return Gradient(weights, thresholds, made * v[visible:].size)

    return rule


def contrastive(k: int = 1, persistent: bool = False, centred: bool = False) -> Rule:
    """An RBM's rule. The free phase is k sweeps from the data (CD-k), or from where it was if `persistent`.

    `centred` steps as if each unit were measured from its mean: no longer along the gradient, but faster.
    """
    k = validate.count(k, "k")

    @_trains(RBM)
    def rule(rbm: RBM, cases: Cases, memory: Memory, rng: np.random.Generator) -> Gradient:
        W, theta = (np.float32(1 / cases.T) * x.astype(np.float32) for x in (rbm.weights, rbm.thresholds))
        below, above, shares = theta[: rbm.visible], theta[rbm.visible :], cases.shares.astype(np.float32)
        v, h = cases.patterns, sigmoid(cases.patterns @ W - above)
        if "chains" in memory:
            free_h = sigmoid(memory["chains"] @ W - above)
        else:
            free_h = h[rng.choice(len(h), len(h), p=cases.shares)] if persistent else h
        for _ in range(k):
            free_v = fire(sigmoid(fire(free_h, rng) @ W.T - below), rng)
            free_h = sigmoid(free_v @ W - above)
        if persistent:
            memory["chains"] = free_v
        free_shares = np.full(len(free_v), 1 / len(free_v), np.float32) if persistent else shares
        mean_v, mean_h = shares @ v, shares @ h
        dv, dh = mean_v - free_shares @ free_v, mean_h - free_shares @ free_h
        dW = v.T @ (h * shares[:, None]) - free_v.T @ (free_h * free_shares[:, None])
        if centred:
            dW -= mean_v[:, None] * dh + dv[:, None] * mean_h
            dv, dh = dv - dW @ mean_h, dh - mean_v @ dW
        work = h.size + k * len(free_v) * rbm.n + persistent * free_h.size
        return Gradient(dW / cases.T, np.concatenate([dv, dh]) / -cases.T, work)

    return rule
