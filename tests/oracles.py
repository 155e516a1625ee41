"""Random networks, and answers worked out the slow way without the package."""

import math
from functools import reduce
from itertools import product

import numpy as np
from hypothesis import strategies as st
from scipy import stats

import boltzlab as bl


def random_network(seed, n, density=1.0, scale=1.0):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.normal(size=(n, n)) * (rng.random((n, n)) < density), 1)
    return bl.Network(scale * (upper + upper.T), scale * rng.normal(size=n))


@st.composite
def networks(draw, largest=3.0, most=5):
    n = draw(st.integers(1, most))
    numbers = st.floats(-largest, largest) | st.sampled_from([0, 0.2, 0.4, -0.6, largest, -largest])
    upper = np.triu(np.reshape(draw(st.lists(numbers, min_size=n * n, max_size=n * n)), (n, n)), 1)
    return bl.Network(upper + upper.T, draw(st.lists(numbers, min_size=n, max_size=n)))


def states(n):
    return np.array(list(product((0, 1), repeat=n)))


def energy(net, v):
    pairs = sum(net.weights[i, j] * v[i] * v[j] for i in range(len(v)) for j in range(i))
    return sum(theta * on for theta, on in zip(net.thresholds, v)) - pairs


def boltzmann(net, T):
    E = [energy(net, v) for v in states(len(net.thresholds))]
    weights = np.array([math.exp((min(E) - e) / T) for e in E])
    return weights / weights.sum()


def fits(samples, p):
    """A chi-square test at the level 1e-4, with the rare states pooled."""
    counts = np.bincount(samples @ 2 ** np.arange(samples.shape[1])[::-1], minlength=len(p))
    assert not counts[p == 0].any(), "an impossible state was sampled"
    expected = p * len(samples)
    rare = expected < 10
    if rare[p > 0].any():
        rare[np.where(rare, np.inf, expected).argmin()] = True
        counts, expected = (np.append(x[~rare], x[rare].sum()) for x in (counts, expected))
    return stats.chisquare(counts[expected > 0], expected[expected > 0]).pvalue > 1e-4


def slopes(model, score, h=1e-5):
    """Finite differences of score(model) for each non-zero weight and each threshold."""

    def slope(dW, dtheta):
        up, down = (type(model)(model.weights + k * dW, model.thresholds + k * dtheta) for k in (h, -h))
        return (score(up) - score(down)) / (2 * h)

    weights = np.zeros(model.weights.shape)
    for i, j in np.argwhere(model.weights):
        nudge = np.zeros(weights.shape)
        nudge[i, j] = 1
        weights[i, j] = slope(nudge + nudge.T if isinstance(model, bl.Network) else nudge, 0)
    return weights, np.array([slope(0, unit) for unit in np.eye(model.n)])


def _update_table(net, T, i):
    """The table for an update of unit i alone."""
    v, P = states(net.n), np.zeros((2**net.n, 2**net.n))
    for a, b in product(range(len(v)), repeat=2):
        if (np.delete(v[a], i) == np.delete(v[b], i)).all():
            on = 1 / (1 + math.exp(-(sum(net.weights[i] * v[a]) - net.thresholds[i]) / T))
            P[a, b] = on if v[b, i] else 1 - on
    return P


def step_table(net, T):
    return sum(_update_table(net, T, i) for i in range(net.n)) / net.n


def sweep_table(net, T, order):
    return reduce(np.matmul, [_update_table(net, T, i) for i in order])


def given(p, n, first):
    """The distribution p over the states of n units, given the values of the first ones."""
    agrees = (states(n)[:, : len(first)] == first).all(axis=1)
    return p * agrees / p[agrees].sum()


def correlations(net, T, first=()):
    return sum(p * np.outer(v, v) for v, p in zip(states(net.n), given(boltzmann(net, T), net.n, first)))


def settled(net, held, temperatures):
    m = np.append(held, [0.5] * (net.n - len(held)))
    for T, i in product(temperatures, reversed(range(len(held), net.n))):
        m[i] = 1 / (1 + math.exp(-(sum(net.weights[i] * m) - net.thresholds[i]) / T))
    return m


def random_belief_net(seed, n=5):
    """An acyclic net whose units are not in parents-first order."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(n)
    return bl.BeliefNet(np.tril(rng.normal(0, 1.5, (n, n)), -1)[order][:, order], rng.normal(size=n))


def belief_joint(net, T):
    def factor(v, i):
        on = 1 / (1 + math.exp(-(sum(net.weights[i] * v) - net.thresholds[i]) / T))
        return on if v[i] else 1 - on

    return np.array([math.prod(factor(v, i) for i in range(net.n)) for v in states(net.n)])


def random_rbm(seed, visible, hidden):
    rng = np.random.default_rng(seed)
    return bl.RBM(rng.normal(size=(visible, hidden)), rng.normal(size=visible + hidden))


def rbm_joint(rbm, T):
    k = len(rbm.weights)
    weights = np.array([math.exp((v[:k] @ rbm.weights @ v[k:] - rbm.thresholds @ v) / T) for v in states(rbm.n)])
    return weights / weights.sum()
