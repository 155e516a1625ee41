"""A call at a stated limit fits on Binder, and one past it is refused before any memory is taken."""

import tracemalloc
from contextlib import nullcontext

import numpy as np
import pytest
from scipy import sparse

import boltzlab as bl
from boltzlab import rules, tables

from .oracles import random_belief_net, random_network, random_rbm

ROOM = 290e6  # Binder's 450 MB, less a kernel that has loaded the course
PARITY = bl.data.parity(3)


def peak(call, refused=False):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="limit") if refused else nullcontext():
            call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def net(n):
    return bl.untrained(n, rng=0)


def long_run(steps):
    return bl.anneal_exact(net(10), [1], steps_each=steps)


def trained(model, data, rule, checkpoints=1):
    return bl.train(model, data, rule, max(2, checkpoints), 0.01, 0, checkpoints=checkpoints)


# The call, the largest size that it takes, and one that it refuses.
CALLS = {
    "untrained": (net, 2500, 2501),
    "layers": (lambda n: bl.untrained(bl.layers(1000, [n - 1500], 500)), 2500, 2501),
    "ising": (bl.problems.ising, 50, 51),
    "spin_glass": (lambda n: bl.problems.spin_glass(n, 1), 2500, 2501),
    "max_cut": (lambda n: bl.problems.max_cut(bl.problems.random_graph(n, 5)), 2500, 2501),
    "salesman": (lambda n: bl.problems.salesman(1 - np.eye(n), 1), 50, 51),
    "hebbian": (lambda n: bl.hebbian(np.eye(3, n)), 2500, 2501),
    "sparse": (lambda n: bl.Network(sparse.csr_array((n, n)), np.zeros(n)), 2500, 2501),
    "RBM": (lambda n: bl.RBM.untrained(np.eye(2, 1250), n), 5000, 5001),
    "RBM.network": (lambda n: random_rbm(0, 100, n - 100).network(), 2500, 2501),
    "chains of a large RBM": (lambda k: bl.sample(random_rbm(0, 784, 2000), [1], k), 6026, 6027),
    "rows of an RBM": (lambda n: bl.log_likelihood(random_rbm(0, 13, 2000), bl.all_states(n)), 13, 21),
    "sparse data": (lambda k: bl.RBM.untrained(sparse.csr_array((k, 64)), 4), 2**18, 2**18 + 1),
    "all_states": (bl.all_states, 20, 21),
    "symmetry": (bl.data.symmetry, 19, 20),
    "parity": (bl.data.parity, 19, 20),
    "mixture": (bl.data.mixture, 10**6, 10**6 + 1),
    "equilibrium": (lambda n: bl.equilibrium(net(n), 1), 22, 23),
    "minima": (lambda n: bl.minima(net(n)), 22, 23),
    "exact learning": (lambda n: trained(net(n), np.eye(2, n), rules.exact()).kl, 22, 23),
    "Network.sample": (lambda k: net(22).sample(k), 762_600, 762_601),
    "BeliefNet.sample": (lambda k: random_belief_net(0, 33).sample(k), 508_400, 508_401),
    "RBM.sample": (lambda k: random_rbm(0, 30, 3).sample(k), 254_200, 254_201),
    "RBM.log_partition": (lambda n: random_rbm(0, n, n).log_partition(), 22, 23),
    "importance sampling": (lambda k: random_rbm(0, 4, 60).estimate_log_partition(2, k), 65_536, 65_537),
    "chains": (lambda k: bl.sample(net(33), [1, 0], k), 508_400, 10**6),
    "chains of a belief net": (lambda k: random_belief_net(0, 33).gibbs({}, [1], k), 508_400, 508_401),
    "trajectory": (lambda k: bl.sample(net(32), [1] * k, 4096, trajectory=True), 127, 128),
    "a cold large network": (lambda n: bl.sample(net(n), [0], 400), 2500, 2501),
    "automatic": (lambda n: bl.schedules.automatic(net(n), 10), 2500, 2501),
    "mean field": (lambda n: bl.mean_field(net(n), 3), 2500, 2501),
    "walk": (lambda k: bl.walk(bl.trap, 1, 1, k), 10**6, 10**6 + 1),
    "walk of one unit": (lambda k: bl.walk(net(1), 1, k, 10**5), 82, 83),
    "walk in a large network": (lambda k: bl.walk(random_network(0, 100), 1, 1, k), 55_553, 55_554),
    "a long run's table": (lambda k: repr(tables.distribution_table(long_run(k))), 16_384, 16_385),
    "a table as text": (lambda k: tables.distribution_table(long_run(k)).csv(), 1950, 1951),
    "training many units": (lambda n: trained(net(n), PARITY, rules.sampled(1, [1], 1)), 2047, 2500),
    "training many chains": (lambda k: trained(net(7), PARITY, rules.sampled(k, [1], 1)), 131_072, 131_073),
    "checkpoints": (lambda k: trained(net(400), PARITY, rules.mean_field([1]), k), 101, 102),
    "encoders": (lambda k: bl.encoder.train(k, 2), 10_000, 10_001),
}


@pytest.mark.parametrize("call, largest, too_large", CALLS.values(), ids=CALLS)
def test_past_the_limit_is_refused(call, largest, too_large):
    assert peak(lambda: call(too_large), refused=True) < ROOM / 2


@pytest.mark.slow
@pytest.mark.parametrize("call, largest, too_large", CALLS.values(), ids=CALLS)
def test_at_the_limit_fits(call, largest, too_large):
    assert peak(lambda: call(largest)) < ROOM
