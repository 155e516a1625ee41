"""Networks whose energy means something: memories, cuts and tours."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag

import boltzlab as bl

from . import oracles

seeds = st.integers(0, 10**6)


@given(seeds)
def test_hebbian_energy_is_minus_the_squared_overlaps(seed):
    patterns, states = np.random.default_rng(seed).integers(0, 2, (3, 6)), oracles.states(6)
    squares = -6 / 2 * (bl.overlap(states[:, None], patterns) ** 2).sum(axis=1)
    assert np.ptp(bl.energies(bl.hebbian(patterns)) - squares) < 1e-12


@given(seeds)
def test_max_cut_energy_is_minus_the_cut(seed):
    edges = oracles.random_network(seed, 6, 0.6).weights
    cuts = [edges[v == 1][:, v == 0].sum() for v in oracles.states(6)]
    np.testing.assert_allclose(-bl.energies(bl.problems.max_cut(edges)), cuts, atol=1e-12)


def test_the_lowest_states_of_a_salesman_are_the_shortest_tours():
    cities = np.random.default_rng(0).random((4, 2))
    D = np.linalg.norm(cities[:, None] - cities, axis=-1)
    shortest = min(sum(D[order[k - 1], order[k]] for k in range(4)) for order in permutations(range(4)))
    net, states = bl.problems.salesman(D, 2), oracles.states(16)
    assert bl.problems.is_tour(states).sum() == 24 and bl.problems.is_tour(states[bl.global_minima(net)]).all()
    assert bl.energies(net).min() + 2 * 4 * 2 == pytest.approx(shortest)


def test_a_lattice_has_four_neighbours_or_edges():
    assert (bl.problems.lattice(3, 5).sum(axis=1) == 4).all()
    assert bl.problems.lattice(3, 5, periodic=False).sum() == 2 * (3 * 4 + 2 * 5)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("scale", [1e-4, 1e4])
def test_the_automatic_schedule_finds_the_minimum_at_any_scale(seed, scale):
    net = oracles.random_network(seed, 18, scale=scale)
    found = net.energy(bl.sample(net, bl.schedules.automatic(net, 200), 32, rng=seed))
    assert found.min() == pytest.approx(bl.energies(net).min())


@pytest.mark.parametrize("seed", range(4))
def test_the_automatic_schedule_gets_cold_beside_a_penalty(seed):
    plain = oracles.random_network(seed, 16)
    W = plain.weights.copy()
    W[0, 1] = W[1, 0] = -1000
    net = bl.Network(W, plain.thresholds)
    ends = bl.state_number(bl.sample(net, bl.schedules.automatic(net, 200), 256, 0))
    assert np.isin(ends, bl.minima(net)).mean() > 0.95 and np.isin(ends, bl.global_minima(net)).mean() > 0.2


def test_the_automatic_schedule_gets_cold_when_every_link_is_a_penalty():
    net = bl.Network(-1000 * bl.problems.random_graph(14, 3, 0), -np.ones(14))  # the most nodes with no edge between
    assert (
        np.isin(bl.state_number(bl.sample(net, bl.schedules.automatic(net, 200), 256, 0)), bl.minima(net)).mean() > 0.95
    )


def test_the_automatic_schedule_is_as_documented():
    net = bl.problems.ising(6)  # four weights of 4 at each unit
    assert bl.schedules.input_spread(net) == pytest.approx(4)
    assert bl.schedules.automatic(net, 3) == pytest.approx([2, np.sqrt(2 * 4 / 30), 4 / 30])
    assert bl.schedules.automatic(net, 1) == pytest.approx([4 / 30])
    weak = bl.Network(block_diag(net.weights, 0), [*net.thresholds, 0.08])
    assert bl.schedules.automatic(weak, 5)[-1] == pytest.approx(0.01)
    assert bl.schedules.automatic(bl.Network([[0]], [1]), 2).tolist() == [0, 0]


def test_the_largest_degree_joins_every_pair():
    assert (bl.problems.random_graph(6, 5, rng=0) == 1 - np.eye(6)).all()
    with pytest.raises(ValueError, match="only 5 others"):
        bl.problems.random_graph(6, 5.5)
