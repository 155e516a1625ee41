"""The likelihood, the Boltzmann machine's rules and the shared training loop."""

import re
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boltzlab as bl
from boltzlab import rules
from boltzlab.exact.likelihood import cases_for

from . import oracles
from .oracles import random_network, slopes

seeds, temperatures = st.integers(0, 10**6), st.floats(0.5, 3)
PARITY = bl.data.parity(3)


def some_data(seed, columns):
    rng = np.random.default_rng(seed)
    return rng.integers(0, 2, (6, columns)), rng.uniform(0.1, 3, 6)


@given(seeds, st.integers(2, 5), st.integers(0, 1), temperatures)
def test_likelihood_matches_enumeration(seed, visible, inputs, T):
    net, (data, counts) = random_network(seed, 5), some_data(seed, visible)
    p, states = oracles.boltzmann(net, T), oracles.states(5)

    def chance(row):
        return p[(states[:, : len(row)] == row).all(axis=1)].sum()

    slow = np.average([np.log(chance(row) / chance(row[:inputs])) for row in data], weights=counts)
    assert bl.log_likelihood(net, data, T, counts=counts, inputs=inputs) == pytest.approx(slow)


@given(seeds, st.integers(2, 4), st.integers(0, 1), temperatures)
def test_exact_gradient_matches_finite_differences(seed, visible, inputs, T):
    net, (data, counts) = random_network(seed, 4), some_data(seed, visible)
    options = {"counts": counts, "inputs": inputs, "T": T}
    found = bl.gradient(net, data, rules.exact(), **options)
    weights, thresholds = slopes(net, lambda model: bl.log_likelihood(model, data, **options))
    np.testing.assert_allclose(found.weights, weights, atol=1e-6)
    np.testing.assert_allclose(found.thresholds, thresholds, atol=1e-6)


@pytest.mark.parametrize("visible, inputs", [(5, 0), (3, 0), (3, 2), (4, 1), (5, 2)])
def test_sampled_gradient_converges_on_the_exact_one(visible, inputs):
    net, (data, counts) = random_network(0, 5), some_data(0, visible)
    options = {"counts": counts, "inputs": inputs, "T": 1.5}
    exact = bl.gradient(net, data, rules.exact(), **options)
    for chains in (100, 10_000):
        found = bl.gradient(net, data, rules.sampled(chains, [2] + [1] * 10), 0, **options)
        error = max(np.abs(found.weights - exact.weights).max(), np.abs(found.thresholds - exact.thresholds).max())
        assert error < 0.35 / np.sqrt(chains)
    assert found.work == 10_000 * 6 * 16 * (5 - visible + 5 - inputs)


@pytest.mark.parametrize("chains", [300, 3000], ids=["a kept plan", "blocks"])
@pytest.mark.parametrize("persistent", [False, True])
def test_kept_chains_follow_the_weights_as_they_change(chains, persistent):
    rule, memory, rng = rules.sampled(chains, [1] * 20, 30, persistent), {}, np.random.default_rng(0)
    first, data = random_network(0, 5), [[1, 0, 1], [0, 1, 1]]
    cases = cases_for(first, data, None, 1, 1)
    huge = bl.Network(first.weights, first.thresholds + [0, 0, 0, 0, 1e7])  # this one needs double precision
    for net in (first, random_network(1, 5), huge, random_network(2, 5)):
        exact = bl.gradient(net, data, rules.exact(), inputs=1)
        np.testing.assert_allclose(rule(net, cases, memory, rng).weights, exact.weights, atol=0.04)


@pytest.mark.parametrize("persistent, still_on", [(False, 0.5), (True, 1)])
def test_only_persistent_chains_remember_their_valley(persistent, still_on):
    rule, memory, rng = rules.sampled(1000, [1], 1, persistent), {}, np.random.default_rng(0)
    pushed, level = (bl.Network([[0, 40], [40, 0]], [theta] * 2) for theta in (-20, 20))
    cases = cases_for(level, [[0, 0]], None, 0, 1)
    rule(pushed, cases, memory, rng)
    assert -rule(level, cases, memory, rng).weights[0, 1] == pytest.approx(still_on, abs=0.06)


def test_a_visible_machine_recovers_its_source():
    source = random_network(1, 4)
    run = bl.train(bl.untrained(4, 0), oracles.states(4), rules.exact(), 3000, 1, counts=oracles.boltzmann(source, 1))
    np.testing.assert_allclose(run.model.weights, source.weights, atol=1e-3)
    np.testing.assert_allclose(run.model.thresholds, source.thresholds, atol=1e-3)
    assert run.kl[-1] < 1e-8


@pytest.mark.parametrize("seed", range(3))
def test_parity_needs_hidden_units(seed):
    assert bl.train(bl.untrained(3, 0.5, seed), PARITY, rules.exact(), 300, 1).kl[-1] == pytest.approx(np.log(2))
    assert bl.train(bl.untrained(6, 0.5, seed), PARITY, rules.exact(), 2000, 3, decay=True).kl[-1] < 0.05


def test_repeats_counts_and_batches_agree():
    rows, counts = np.array([[1, 0], [1, 1], [0, 1], [0, 0]]), np.array([60, 20, 10, 10])
    start, repeated = bl.untrained(2, 0), rows.repeat(counts, axis=0)
    counted = bl.train(start, rows, rules.exact(), 400, 1, counts=counts).model.weights
    np.testing.assert_allclose(bl.train(start, repeated, rules.exact(), 400, 1).model.weights, counted)
    uneven = {"data": np.tile(rows, (25, 1)), "counts": np.tile(counts, 25)}
    for options in ({"data": repeated}, uneven):
        batched = bl.train(start, rule=rules.exact(), epochs=300, rate=0.5, rng=0, batch=30, decay=True, **options)
        np.testing.assert_allclose(batched.model.weights, counted, atol=0.2)


def test_links_checkpoints_and_early_stopping():
    links = bl.layers(2, [2], 1)
    start = bl.untrained(links, 1, 0)
    run = bl.train(start, PARITY, rules.exact(), 20, 0.5, inputs=2, checkpoints=[5, 10])
    assert run.epochs.tolist() == [0, 5, 10, 20] and run.models[0] is start
    assert ((run.model.weights != 0) == links).all() and (np.diff(run.log_likelihood) > 0).all()
    assert bl.train(start, PARITY, rules.exact(), 20, 0.5, checkpoints=4, until=lambda _: True).epochs[-1] == 5


def test_a_rule_carries_nothing_from_one_run_to_the_next():
    rule = rules.sampled(persistent=True)
    first, second = (bl.train(bl.untrained(4, 0), PARITY, rule, 5, 0.1, rng=0).model.weights for _ in range(2))
    assert (first == second).all()


def test_a_run_that_diverges_says_so():
    with pytest.warns(UserWarning, match="diverged.*lower rate"):
        assert "diverged" in repr(
            bl.train(bl.untrained(3, 0), [[1, 1, 0], [0, 1, 1], [1, 0, 0]], rules.exact(), 50, 100)
        )
    with warnings.catch_warnings(action="error"):
        bl.train(bl.untrained(30, 0), PARITY, rules.sampled(), 2, 0.1, rng=0)  # too large to tell


def train(data=PARITY, model=None, rule=None, rate=0.1, **options):
    return bl.train(model or bl.untrained(4, 0), data, rule or rules.exact(), 3, rate, **options)


ERRORS = {
    "+-1 spins": lambda: train([[1, -1, 1]]),
    "data[0, 1] is 2": lambda: train([[1, 2, 1]]),
    "differ in length": lambda: train([[1, 0, 1], [1, 0]]),
    "data is empty": lambda: train([]),
    "one flat pattern a row": lambda: train([1, 0, 1]),
    "must be real numbers": lambda: train(["101", "011"]),
    "5 columns but the model has only 4": lambda: train([[1] * 5]),
    "the limit is 22 units": lambda: train([[1] * 30], bl.untrained(30, 0)),
    "counts must be 4 numbers": lambda: train(counts=[1, 2]),
    "inputs is 3": lambda: train(inputs=3),
    "rate is -1": lambda: train(rate=-1),
    "links must be symmetric": lambda: train(links=np.tri(4, k=-1)),
    "links has shape (2, 2)": lambda: bl.Network(np.zeros((3, 3)), np.zeros(3), 1 - np.eye(2)),
    "no link there": lambda: train(model=bl.untrained(4, 1, 0), links=bl.layers(3, [1])),
    "with its brackets": lambda: train(rule=rules.exact),
    "trains a BeliefNet, not a Network": lambda: train(rule=rules.belief()),
    "cannot be used with `batch`": lambda: train(rule=rules.sampled(persistent=True), batch=2, rng=0),
    "diverged in epoch 1": lambda: train([[1, 1, 1]], rate=1e30),
}


@pytest.mark.parametrize("words", ERRORS)
def test_error_names_its_cause(words):
    with pytest.raises(ValueError, match=re.escape(words)):
        ERRORS[words]()


@pytest.mark.parametrize("free", [0, 0.4])
def test_the_free_phase_can_be_weakened(free):
    net = random_network(0, 4)
    gap = oracles.correlations(net, 2, [1, 0]) - free * oracles.correlations(net, 2)
    found = bl.gradient(net, [[1, 0]], rules.exact(free), T=2)
    np.testing.assert_allclose(found.weights - np.diag(found.thresholds), gap / 2)
    assert found.work == 2 * 4 * 16


@given(seeds, st.integers(1, 4), temperatures)
def test_correlations_match_enumeration(seed, visible, T):
    net, (data, counts) = random_network(seed, 4), some_data(seed, visible)
    clamped = np.average([oracles.correlations(net, T, row) for row in data], axis=0, weights=counts)
    np.testing.assert_allclose(bl.correlations(net, data, T, counts=counts), clamped, atol=1e-12)
    np.testing.assert_allclose(bl.correlations(net, T=T), oracles.correlations(net, T), atol=1e-12)


@pytest.mark.parametrize("inputs", [0, 1, 2])
def test_kl_is_the_divergence_given_the_inputs(inputs):
    net, (data, counts) = random_network(0, 3), some_data(1, 3)
    p, q = oracles.boltzmann(net, 1), np.bincount(bl.state_number(data), counts, 8) / counts.sum()
    terms = [
        q[k] * np.log(oracles.given(q, 3, v[:inputs])[k] / oracles.given(p, 3, v[:inputs])[k])
        for k, v in enumerate(oracles.states(3))
        if q[k]
    ]
    assert bl.train(net, data, rules.exact(), 1, 0.1, counts=counts, inputs=inputs).kl[0] == pytest.approx(sum(terms))


def test_the_loop_steps_by_the_rate_and_decays_it():
    seen = []

    def uphill(net, cases, memory, rng):
        memory["calls"] = memory.get("calls", 0) + 1
        seen.append((len(cases.rows), cases.shares.sum(), cases.inputs, cases.T, memory["calls"]))
        assert (PARITY[cases.rows] == cases.patterns).all()
        return bl.Gradient(1 - np.eye(3), np.full(3, 2), 7)

    run = bl.train(bl.untrained(3, 0), PARITY, uphill, 4, 0.4, 0, inputs=1, T=2, batch=3, decay=True, quiet=True)
    assert [net.weights[0, 1] for net in run.models] == pytest.approx([0, 0.8, 1.4, 1.8, 2])
    assert run.model.thresholds == pytest.approx(4) and run.work.tolist() == [0, 14, 28, 42, 56]
    assert seen == [(2, 1, 1, 2, k + 1) for k in range(8)] and run.seconds[0] == 0 < np.diff(run.seconds).min()


@pytest.mark.parametrize(
    "model, data, rule, checks",
    [
        (bl.RBM.untrained(np.eye(2, 784), 20, 0), np.eye(2, 784), rules.contrastive(), 0),
        (bl.untrained(22, rng=0), PARITY, rules.sampled(), 0),
        (bl.BeliefNet(np.triu(np.ones((22, 22)), 1), np.zeros(22)), PARITY, rules.belief(), 0),
        (bl.RBM.untrained(np.eye(2, 784), 6, 0), np.eye(2, 784), rules.contrastive(), 2),
        (bl.BeliefNet(np.triu(np.ones((9, 9)), 1), np.zeros(9)), PARITY, rules.belief(), 2),
        (bl.untrained(20, rng=0), PARITY, rules.exact(), 2),
    ],
)
def test_divergence_is_checked_once_and_only_where_that_is_cheap(model, data, rule, checks, monkeypatch):
    calls = []
    monkeypatch.setattr(type(model), "log_probability", lambda _, x, T: calls.append(1) or np.zeros(len(x)))
    history = bl.train(model, data, rule, 1, 0.01, 0)
    assert repr(history) == repr(history) == "<History of 1 epochs.>" and len(calls) == checks
