import numpy as np
import pytest

import boltzlab as bl

from . import oracles
from .oracles import belief_joint as joint
from .oracles import random_belief_net as random_net


def test_many_hidden_units_are_summed_in_blocks():
    assert np.exp(random_net(0, 17).log_probability([[0], [1]])).sum() == pytest.approx(1)


@pytest.mark.parametrize("seed, T", [(0, 1), (1, 0.7), (2, 3)])
def test_samples_match_enumeration(seed, T):
    net = random_net(seed)
    p = joint(net, T)
    assert oracles.fits(net.sample(30_000, seed, T), p)
    p[(oracles.states(5)[:, [0, 3]] != [1, 0]).any(axis=1)] = 0
    assert oracles.fits(net.gibbs({0: 1, 3: 0}, [T] * 60, 10_000, seed), p / p.sum())


@pytest.mark.parametrize("visible, repeats, tolerance", [(5, 1, 1e-6), (2, 5000, 0.004)])
def test_gradient_matches_finite_differences(visible, repeats, tolerance):
    net, data, T = random_net(3), np.random.default_rng(0).integers(0, 2, (4, visible)), 1.4
    found = bl.gradient(net, data.repeat(repeats, axis=0), bl.rules.belief(20, [1] * 20), 0, T=T)
    weights, thresholds = oracles.slopes(net, lambda model: bl.log_likelihood(model, data, T))
    np.testing.assert_allclose(found.weights * (net.weights != 0), weights, atol=tolerance)
    np.testing.assert_allclose(found.thresholds, thresholds, atol=tolerance)


def test_a_cycle_is_named():
    with pytest.raises(ValueError, match=r"cycle, 0 -> 1 -> 2 -> 0.*weights\[1, 0\]"):
        bl.BeliefNet([[0, 0, 1], [1, 0, 0], [0, 1, 0]], [0, 0, 0])
    with pytest.raises(ValueError, match="links form a cycle"):
        bl.train(random_net(0, 3), [[1]], bl.rules.belief(), 1, 1, links=1 - np.eye(3))


def test_learning_the_mixture_comes_near_its_entropy():
    truth = bl.data.mixture_distribution()
    assert -truth @ np.log2(truth) == pytest.approx(7.667, abs=5e-4)
    start = bl.BeliefNet(np.triu(bl.untrained(bl.layers(9, [6]), 0.5, 0).weights), np.zeros(15))
    net = bl.train(start, bl.data.mixture(2000, 0), bl.rules.belief(), 400, 12, 0, decay=True).model
    assert -bl.log_likelihood(net, oracles.states(9), counts=truth) / np.log(2) < 7.667 + 0.15
    assert ((net.weights != 0) == (start.weights != 0)).all()


def test_the_gradient_is_zero_where_a_link_would_close_a_cycle():
    chain = bl.BeliefNet([[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]], [0.1, 0.2, 0.3, 0.4])
    found = bl.gradient(chain, [[1, 1, 1, 1]], bl.rules.belief()).weights
    assert (found != 0).tolist() == [[0, 0, 0, 1], [1, 0, 0, 1], [1, 1, 0, 1], [1, 1, 1, 0]]


def test_inputs_are_given_and_not_predicted():
    net = bl.BeliefNet(np.tril(np.random.default_rng(0).normal(size=(4, 4)), -1), [0.5, -1, 0.3, 1])
    data, options = [[1, 1, 0, 1], [1, 0, 1, 1], [0, 1, 1, 0]], {"inputs": 2, "counts": [1, 2, 5], "T": 1.3}
    found = bl.gradient(net, data, bl.rules.belief(2), 0, **options)
    weights, thresholds = oracles.slopes(net, lambda model: bl.log_likelihood(model, data, **options))
    np.testing.assert_allclose(np.append(found.weights, found.thresholds), np.append(weights, thresholds), atol=1e-6)
    with pytest.raises(ValueError, match="links must lead away from the inputs"):
        bl.gradient(bl.BeliefNet(net.weights.T, net.thresholds), data, bl.rules.belief(), inputs=2)


def test_chains_are_annealed_once_and_then_kept():
    run = bl.train(random_net(0), [[1, 0], [0, 1], [1, 1]], bl.rules.belief(2, [3, 2, 1]), 3, 0.1, 0, checkpoints=3)
    assert run.work.tolist() == [0, 9 * 5, 9 * 7, 9 * 9]
    with pytest.raises(ValueError, match="cannot be used with `batch`"):
        bl.train(random_net(0), [[1, 0], [0, 1], [1, 1]], bl.rules.belief(), 3, 0.1, 0, batch=2)
