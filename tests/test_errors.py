"""Bad input gets a ValueError that names its cause."""

import itertools
import re

import numpy as np
import pytest

import boltzlab as bl
from boltzlab import schedules

net, pair = bl.lecture, [[0, 1], [1, 0]]


def empty(n):
    return bl.Network(np.zeros((n, n)), np.zeros(n))


CASES = {
    "not a BeliefNet": lambda: bl.correlations(bl.BeliefNet([[0, 0], [1, 0]], [0, 0])),
    "pass rbm.network()": lambda: bl.walk(bl.RBM([[1]], [0, 0]), 1, 1),
    "p[1] is -1": lambda: bl.total_variation([2, -1], [0.5, 0.5]),
    "q sums to 0.9": lambda: bl.total_variation([1, 0], [[0.5, 0.5], [0.5, 0.4]]),
    "p has shape (3, 2) and q has (2, 2)": lambda: bl.total_variation([[1, 0]] * 3, np.eye(2)),
    "over the same states": lambda: bl.total_variation([0.5, 0.5], [1]),
    "here a temperature must be above 0": lambda: bl.rules.mean_field([1, 0]),
    "weights[0, 1] is 0.1 but weights[1, 0] is 0.2": lambda: bl.Network([[0, 0.1], [0.2, 0]], [0, 0]),
    "Only one triangle": lambda: bl.Network([[0, 1], [0, 0]], [0, 0]),
    "couplings must be symmetric": lambda: bl.Network.from_spins([[0, 1], [2, 0]], [0, 0]),
    "weights[1, 1] is 3": lambda: bl.Network([[0, 1], [1, 3]], [0, 0]),
    "must be square": lambda: bl.Network([[0, 1]], [0]),
    "differ in length": lambda: bl.Network([[0, 1], [1]], [0, 0]),
    "a flat list of 2": lambda: bl.Network(pair, [0, 0, 0]),
    "thresholds[1] is nan": lambda: bl.Network(pair, [0, np.nan]),
    "must be real numbers": lambda: bl.Network("0 1; 1 0", [0, 0]),
    "the limit is 1e100": lambda: bl.Network(pair, [1e308, 1e308]),
    "+-1 spins": lambda: net.energy([1, -1, 1]),
    "states[1] is 0.5": lambda: net.energy([1, 0.5, 1]),
    "each state needs 3 entries": lambda: net.energy([1, 0]),
    "start sums to 0.8": lambda: bl.anneal_exact(net, [1], [0.1] * 8),
    "start[0] is -1": lambda: bl.anneal_exact(net, [1], [-1, 2] + [0] * 6),
    "8 probabilities": lambda: bl.anneal_exact(net, [1], [1, 0, 0]),
    "T is -1": lambda: bl.equilibrium(net, -1),
    "T is -2": lambda: bl.transition_matrix(net, -2),
    "T is inf": lambda: bl.equilibrium(net, np.inf),
    "T must be one number": lambda: bl.equilibrium(net, [1, 2]),
    "temperatures[1] is -0.1": lambda: bl.anneal_exact(net, [1, -0.1]),
    "at least one": lambda: bl.anneal_exact(net, []),
    "must be a list": lambda: bl.sample(net, 1.0),
    "never ends, or is too long": lambda: bl.anneal_exact(net, itertools.repeat(1)),
    "rate is 0, so the schedule never ends": lambda: schedules.linear(1, 0, 0),
    "ratio is 1, so the schedule never ends": lambda: schedules.geometric(1, 0.1, 1),
    "stop is 0, so the schedule never ends": lambda: schedules.geometric(1, 0, 0.9),
    "is above start": lambda: schedules.linear(0.1, 1, 0.1),
    "so cool faster": lambda: schedules.linear(1, 0, 1e-12),
    "tol is 0": lambda: bl.anneal_exact(net, [1], tol=0),
    "needs 1,000,000 steps": lambda: bl.anneal_exact(net, [1, 1], steps_each=500_000),
    "had not settled at T = 0.01": lambda: bl.anneal_exact(bl.trap, [0.01], tol=1e-12),
    "the limit is 10 units": lambda: bl.transition_matrix(empty(11), 1),
    "2**40 rows": lambda: bl.anneal_exact(empty(40), [1]),
    "the limit is 22 units": lambda: bl.energies(empty(23)),
    "chains is 0": lambda: bl.sample(net, [1], chains=0),
    "one for each of 5 chains": lambda: bl.sample(net, [1], 5, start=[[0, 0, 0]] * 2),
    "index is 3": lambda: bl.sample(net, [1], clamped={3: 1}),
    "clamped[0] is 2": lambda: bl.sample(net, [1], clamped={0: 2}),
    "must map units to values": lambda: bl.sample(net, [1], clamped=[1, 0]),
    "a trajectory of 100,000 sweeps": lambda: bl.sample(net, [1] * 100_000, 1000, trajectory=True),
}


@pytest.mark.parametrize("words", CASES)
def test_error_names_its_cause(words):
    with pytest.raises(ValueError, match=re.escape(words)):
        CASES[words]()
