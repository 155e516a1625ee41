"""Small things that a change could break unnoticed: seeds, defaults, edges, and the data's own definitions."""

from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boltzlab as bl
from boltzlab import problems, rules, schedules
from boltzlab.exact.likelihood import cases_for
from boltzlab.exact.sums import boltzmann

from . import oracles
from .oracles import random_belief_net, random_network, random_rbm

NET, BELIEF, RBM, PARITY = random_network(0, 5), random_belief_net(0), random_rbm(0, 3, 2), bl.data.parity(3)
SEEDED = {
    "walk": lambda rng: bl.walk(NET, 1, 50, rng=rng),
    "gibbs": lambda rng: BELIEF.gibbs({0: 1}, [1], 50, rng),
    "mixture": lambda rng: bl.data.mixture(50, rng),
    "spin_glass": lambda rng: problems.spin_glass(5, 1, rng).weights,
    "random_graph": lambda rng: problems.random_graph(20, 5, rng),
    "encoder": lambda rng: bl.encoder.train(2, 3, rng).films,
    "importance sampling": lambda rng: RBM.estimate_log_partition(5, rng=rng),
    "RBM.untrained": lambda rng: bl.RBM.untrained(PARITY, 2, rng).weights,
}


@pytest.mark.parametrize("call", SEEDED.values(), ids=SEEDED)
def test_the_seed_decides(call):
    assert np.array_equal(call(1), call(1)) and not np.array_equal(call(1), call(2))


REFUSED = [
    *(lambda model=model: model.log_probability([1], 0) for model in (NET, BELIEF, RBM)),
    lambda: bl.log_partition(NET, 0),
    lambda: bl.mean_field(NET, 0, tap=True),
    lambda: bl.mean_field(NET, 1, [[0.5] * 5]),
    lambda: bl.mean_field(NET, 1, tap=True, max_sweeps=2),
    lambda: bl.deterministic_annealing(NET, [[1]], [1, 0]),
    lambda: bl.deterministic_annealing(NET, [[1] * 6], [1]),
    lambda: bl.sample(BELIEF, [1, 0]),
    lambda: bl.sample(NET, [1], start=[1, 0]),
    lambda: bl.sample(NET, [1], start=np.zeros((1, 1, 5))),
    lambda: NET.inputs([1, 0]),
    lambda: bl.overlap([1, 0], [[1, 0, 1], [0, 0, 1]]),
    lambda: bl.gradient(NET, PARITY, rules.exact(), T=0),
    lambda: bl.gradient(NET, PARITY, rules.exact(), counts=[1, 1, 1, -1]),
    lambda: bl.gradient(NET, PARITY, rules.exact(), counts=[0] * 4),
    lambda: bl.train(NET, PARITY, rules.exact(), 1, 0),
    lambda: bl.train(BELIEF, PARITY, rules.belief(), 1, 1, links=np.zeros((5, 5))),
    lambda: rules.sampled(chains=0),
    lambda: rules.sampled(sweeps=0),
    lambda: rules.belief(sweeps=0),
    lambda: bl.untrained(np.tri(3, k=-1)),
    lambda: bl.RBM([1, 2], [0, 0]),
    lambda: RBM.estimate_log_partition(chains=1),
    lambda: bl.state_name(8, 3),
    lambda: schedules.geometric(1, 0.1, 0),
    lambda: problems.lattice(2, 3),
    lambda: problems.lattice(3, 2),
    lambda: problems.random_graph(1, 0),
    lambda: problems.random_graph(5, 4.5),
    lambda: problems.salesman(1 - np.eye(2), 1),
    lambda: problems.onsager_energy(0),
    lambda: bl.histogram(np.zeros((0, 3))),
]


@pytest.mark.parametrize("call", REFUSED)
def test_refused_in_words_of_ours(call):
    with pytest.raises(ValueError) as caught:
        call()
    assert "None" not in str(caught.value) and "boltzlab" in str(caught.traceback[-1].path)
    assert str(caught.traceback[-1].statement).strip().startswith("raise")


def test_edges_that_are_allowed():
    assert bl.walk(NET, 1, 0).shape == (1, 1, 5) and BELIEF.gibbs({}, [1]).shape == (1, 5)
    assert schedules.linear(1, 1, 0.1).tolist() == [1] and bl.all_states(0).shape == (1, 0)
    assert problems.random_graph(2, 1).tolist() == [[0, 1], [1, 0]] and problems.salesman(1 - np.eye(3), 1).n == 9
    assert bl.gradient(NET, PARITY, rules.sampled(1, [0], 1), 0, counts=[1, 0, 0, 0]).work == 2 * 4 * 7
    assert bl.anneal_exact(random_network(0, 10), [1] * 2, steps_each=3).steps_at.tolist() == [3, 3]
    assert bl.state_name(7, 3) == "S7 111" and bl.log_partition(NET) == bl.log_partition(NET, 1)
    assert bl.histogram([[1, 0], [1, 0], [0, 0], [1, 0]]).tolist() == [0.25, 0, 0.75, 0]
    assert schedules.geometric(8, 2, 0.5).tolist() == [8, 4, 2]
    assert bl.total_variation([[[1, 0], [0.5, 0.5], [0, 1]]], [0.8, 0.2]) == pytest.approx(np.array([[0.2, 0.3, 0.8]]))


def test_the_limit_on_steps_is_for_the_whole_run(monkeypatch):
    steps = bl.anneal_exact(bl.lecture, [1, 0.5, 0.2]).steps
    monkeypatch.setattr("boltzlab._support.validate.MAX_NUMBERS", 8 * steps)
    assert (
        bl.anneal_exact(bl.lecture, [1, 0.5, 0.2]).steps == bl.anneal_exact(bl.lecture, [1] * steps, steps_each=1).steps
    )
    monkeypatch.setattr("boltzlab._support.validate.MAX_NUMBERS", 8 * (steps - 1))
    with pytest.raises(ValueError, match="had not settled at T = 0.2"):
        bl.anneal_exact(bl.lecture, [1, 0.5, 0.2])


def test_huge_energies_do_not_overflow():
    net = bl.Network([[0, 3000], [3000, 0]], [2000, 1000])  # 00 and 11 share the probability, and 10 is far rarer
    assert net.log_probability([[1, 0], [1, 1]]) == pytest.approx([-2000 - np.log(2), -np.log(2)])
    tilted = bl.Network(net.weights, [5000, 1000])
    assert tilted.log_probability([1]) == pytest.approx(-3000)
    np.testing.assert_allclose(bl.correlations(tilted, [[1]]), 1)


def test_rounding_is_judged_unit_by_unit_and_level_ground_is_a_minimum():
    assert bl.three_units(1e9, 0, 0, [0, 0, 1e-8]).inputs([0, 0, 0])[2] == -1e-8
    assert bl.minima(bl.Network([[0, 0], [0, 0]], [0, 1])).tolist() == [0, 2]
    assert bl.minima(bl.untrained(2, 0)).tolist() == bl.global_minima(bl.untrained(2, 0)).tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("chains", [2000, 20_000])
def test_a_cold_sweep_tosses_a_coin_at_a_tie_and_keeps_a_tiny_input(chains):
    net = bl.Network([[0, 0, 0.2, 0], [0, 0, 0.4, 0], [0.2, 0.4, 0, 0], [0, 0, 0, 0]], [-1, -1, 0.6, -1e-9])
    assert oracles.fits(bl.sample(net, [0, 0], chains, 0), np.isin(range(16), [13, 15]) / 2)
    close = bl.Network([[0, 1 + 1e-9], [1 + 1e-9, 0]], [-1, 1])  # single precision would lose this input
    assert bl.sample(close, [1e-12] * 2, chains, 0).all()


def test_weights_of_exactly_one_are_links():
    net = bl.Network(1 - np.eye(3), [0.5, 1, 1.5])
    p = np.eye(8)[0] @ oracles.sweep_table(net, 0.5, range(3))
    assert oracles.fits(bl.sample(net, [0.5], 20_000, 0, start=[0, 0, 0]), p)
    np.testing.assert_allclose(bl.deterministic_annealing(net, [[]], [1])[0], oracles.settled(net, [], [1]))
    rivals = bl.Network(np.eye(2) - 1, [-0.5, -0.5])  # updated together, they would never settle
    assert sorted(bl.mean_field(rivals, 0.01).round()) == [0, 1]
    big = bl.Network(bl.problems.lattice(9, 9), np.full(81, 3.5))
    assert bl.sample(big, [0], start=[1] * 81).all()


@pytest.mark.parametrize("lean", [1e-7, -1e-7])
def test_a_pair_on_a_ridge_falls_the_way_that_it_leans(lean):
    net = bl.Network.from_spins([[0, 0, 0], [0, 0, 1], [0, 1, 0]], [0, lean, lean])
    assert (bl.deterministic_annealing(net, [[1]], [0.3] * 3).round() == [1, lean > 0, lean > 0]).all()


def test_the_data_are_what_their_names_say():
    assert bl.data.parity(3).tolist() == [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
    assert bl.data.symmetry(3).tolist() == [[*v, int(v[0] == v[2])] for v in oracles.states(3)]
    assert np.flatnonzero(bl.data.symmetry(4)[:, 4]).tolist() == [0, 6, 9, 15]
    truth = bl.data.mixture_distribution()
    assert -truth @ np.log2(truth) == pytest.approx(7.667, abs=5e-4) and oracles.fits(bl.data.mixture(50_000, 0), truth)
    assert bl.overlap([[1, 0, 0, 1], [0, 0, 0, 0]], [1, 0, 0, 1]).tolist() == [1, 0]
    assert problems.onsager_energy([2, 3]) == pytest.approx([-1.7456, -0.8173], abs=1e-4)
    assert problems.onsager_energy(2 / np.log(1 + np.sqrt(2))) == pytest.approx(-np.sqrt(2))


def test_the_problems_are_what_their_names_say():
    places = np.array([(row, column) for row in range(4) for column in range(5)])
    apart = np.abs(places[:, None] - places)
    assert (problems.lattice(4, 5, periodic=False) == (apart.sum(axis=2) == 1)).all()
    assert (problems.lattice(4, 5) == (np.minimum(apart, [4, 5] - apart).sum(axis=2) == 1)).all()
    glass, upper = problems.spin_glass(400, 2, 0), np.triu_indices(400, 1)
    fields = glass.weights.sum(axis=1) / 4 - glass.thresholds / 2
    assert (fields.mean(), fields.std()) == pytest.approx((0, 0.5), abs=0.07)
    assert glass.weights[upper].all() and glass.weights[upper].std() / 4 == pytest.approx(0.1, rel=0.01)
    rng = np.random.default_rng(0)
    np.testing.assert_allclose(
        np.mean([problems.random_graph(4, 1, rng) for _ in range(2000)], 0), (1 - np.eye(4)) / 3, atol=0.04
    )
    assert (problems.random_graph(4, 3) == 1 - np.eye(4)).all()


@given(
    st.lists(st.integers(0, 1), min_size=9, max_size=9) | st.permutations(range(3)).map(lambda k: np.eye(3)[k].ravel())
)
def test_a_salesmans_energy_is_length_plus_penalties(state):
    D, v = np.array([[0, 1, 2], [1, 0, 4], [2, 4, 0]]), np.reshape(state, (3, 3))
    length = sum(D[c, e] * v[c, t] * v[e, (t + 1) % 3] for c, e, t in np.ndindex(3, 3, 3))
    broken = np.sum((v.sum(axis=0) - 1) ** 2 + (v.sum(axis=1) - 1) ** 2)
    assert problems.salesman(D, 0.7).energy(state) == pytest.approx(length + 0.7 * (broken - 6))
    assert problems.is_tour([[state] * 2] * 4).tolist() == [[broken == 0] * 2] * 4 and problems.is_tour(state) == (
        broken == 0
    )


@pytest.mark.parametrize("inputs", [0, 2])
def test_the_mean_field_rule_at_any_temperature(inputs):
    rule, T, counts = rules.mean_field([2, 1]), 1.7, [1, 2, 3, 4]
    plus, minus = (np.array([oracles.settled(NET, x[:k], [2 * T, T]) for x in PARITY]) for k in (3, inputs))
    found = bl.gradient(NET, PARITY, rule, counts=counts, inputs=inputs, T=T)
    np.testing.assert_allclose(found.thresholds, np.average(minus - plus, 0, counts) / T, atol=1e-12)
    assert found.work == 2 * (4 * 2 + (4 * 3 if inputs else 5))
    own = np.average(np.log(np.where(PARITY[:, 2], minus[:, 2], 1 - minus[:, 2])), weights=counts)
    cases = bl.train(NET, PARITY, rule, 1, 0.1, counts=counts, inputs=inputs, T=T).cases
    assert rule.score(NET, cases) == pytest.approx(own if inputs else bl.log_likelihood(NET, PARITY, T, counts=counts))


def test_a_deterministic_machine_is_judged_by_its_own_answers():
    large = bl.untrained(bl.layers(2, 30, 1), rng=0)  # far too large for an exact sum
    with pytest.warns(UserWarning, match="lower rate than 200, or more sweeps"):
        bl.train(large, PARITY, rules.mean_field([1]), 3, 200, inputs=2)
    with pytest.warns(UserWarning, match=r"lower rate than 200\.$"):
        bl.train(NET, PARITY, rules.exact(), 3, 200)


@pytest.mark.parametrize("rule, model", [(rules.sampled(3, [2, 1]), NET), (rules.belief(2, [3, 2]), BELIEF)])
def test_a_rules_cooling_is_in_multiples_of_t(rule, model):
    doubled = type(model)(2 * model.weights, 2 * model.thresholds)
    data = PARITY.repeat(20, axis=0)
    np.testing.assert_allclose(
        2 * bl.gradient(doubled, data, rule, 0, T=2).weights, bl.gradient(model, data, rule, 0).weights, atol=1e-6
    )


def test_chains_start_at_random():
    twins = bl.BeliefNet([[0, 0, 0], [0, 0, 60], [0, 0, 0]], [0, 30, 0])  # units 1 and 2 copy each other for ever
    found = bl.gradient(twins, [[1]] * 4000, rules.belief(1, [1]), 0)
    assert found.thresholds[2] == pytest.approx(0, abs=0.04)
    assert (
        not rules.belief()(twins, bl.train(twins, [[1]], rules.belief(), 1, 1).cases, {}, np.random.default_rng(0))
        .weights.diagonal()
        .any()
    )


@pytest.mark.parametrize("persistent", [False, True])
def test_contrastive_chains_start_from_the_data_in_their_shares(persistent):
    stuck = bl.RBM([[40]], [20, 20])  # a chain stays where it starts, so the two phases should agree
    found = bl.gradient(stuck, [[0], [1]] * 3000, rules.contrastive(1, persistent), 0, counts=[1, 4] * 3000)
    assert abs(found.weights[0, 0]) < (0.02 if persistent else 1e-4)


@pytest.mark.parametrize("counts, share", [([1] * 400, 0.5), ([1, 4] * 200, 0.8)])
def test_batches_are_fair_samples(counts, share):
    rows = []

    def watcher(net, cases, memory, rng):
        rows.extend(cases.rows)
        return bl.Gradient(np.zeros((1, 1)), np.zeros(1), 1)

    bl.train(bl.untrained(1), [[0], [1]] * 200, watcher, 10, 1, 0, counts=counts, batch=100)
    assert len(rows) == 4000 and np.mean(np.mod(rows, 2)) == pytest.approx(share, abs=0.03)
    assert (sorted(rows[:400]) == list(range(400))) == (share == 0.5) and rows[:400] != rows[400:800]


def test_a_steady_rate_and_a_stop_at_the_first_model_that_passes():
    def uphill(net, cases, memory, rng):
        return bl.Gradient(np.zeros((1, 1)), np.ones(1), 1)

    run = bl.train(bl.untrained(1), [[0]], uphill, 80, 0.5, until=lambda net: net.thresholds[0] >= 4)
    assert run.epochs.tolist() == [0, 2, 4, 6, 8] and run.model.thresholds[0] == 4 and "of 8 epochs" in repr(run)
    assert (
        run.seconds[0] == 0
        and not bl.gradient(bl.untrained(bl.layers(3, 2), rng=0), PARITY, rules.exact()).weights[:3, :3].any()
    )


def test_training_adds_no_link_that_was_not_there_and_any_that_may_be():
    rbm = bl.train(bl.RBM(np.zeros((3, 1)), np.zeros(4)), [[1, 1, 1]], rules.contrastive(20), 20, 0.5, 0).model
    assert rbm.weights.all()


def test_the_error_bar_of_importance_sampling_is_its_scatter():
    rbm = random_rbm(1, 4, 3)
    estimates, errors = np.transpose([rbm.estimate_log_partition(3, 300, seed) for seed in range(200)])
    assert estimates.std() == pytest.approx(errors.mean(), rel=0.15)
    assert estimates.mean() == pytest.approx(rbm.log_partition(), abs=0.02)
    assert rbm.estimate_log_partition(1, 100_000, 0)[0] == pytest.approx(rbm.log_partition(), abs=0.05)


def test_shapes_and_layers_that_are_easy_to_get_wrong():
    assert bl.histogram([[0, 0, 0]]).tolist() == bl.histogram([[[0, 0, 0]] * 2]).tolist() == [1] + [0] * 7
    assert bl.total_variation(np.full((3, 4, 2), 0.5), np.full((4, 2), 0.5)).shape == (3, 4)
    np.testing.assert_allclose(boltzmann(NET, np.array([[1], [2]])), [oracles.boltzmann(NET, T) for T in (1, 2)])
    assert problems.onsager_energy([[2], [3]]).shape == (2, 1)
    assert bl.RBM(np.zeros((2, 40)), np.zeros(42)).log_partition() == pytest.approx(42 * np.log(2))
    weak = bl.Network(
        [[0, 1, 0], [1, 0, 0], [0, 0, 0]], [0.5, 0.5, 0]
    )  # updated together, this pair would swap for ever
    assert bl.mean_field(weak, 0.01, [1, 0, 0]).round().tolist() == [0, 0, 0]


def test_the_automatic_schedule_is_the_same_every_time_and_ignores_ties():
    W = random_network(0, 40).weights.copy()  # this has many minima, with gaps of all sizes
    W[0, 1] = W[1, 0] = -1000
    assert len({tuple(schedules.automatic(bl.Network(W, W.sum(axis=1) / 2), 30)) for _ in range(5)}) == 1
    assert schedules.automatic(problems.max_cut(1 - np.eye(3)), 1) > 0.01


def test_rules_notice_new_cases_by_their_rows():
    rule, memory, rng = rules.sampled(persistent=True), {}, np.random.default_rng(0)
    works = [rule(NET, cases_for(NET, PARITY, None, 0, 1), memory, rng).work for _ in range(2)]
    assert works[0] == 7 * works[1]  # cooled once


def test_a_belief_nets_first_cooling_is_in_multiples_of_t():
    net, data = bl.BeliefNet([[0, 6, 6], [0, 0, 0], [0, 0, 0]], [3, 2, 3]), [[1]] * 500
    scaled = bl.BeliefNet(50 * net.weights, 50 * net.thresholds)
    found = bl.gradient(scaled, data, rules.belief(1, [9]), 0, T=50).weights
    np.testing.assert_allclose(50 * found, bl.gradient(net, data, rules.belief(1, [9]), 0).weights, atol=1e-5)


@pytest.mark.parametrize(
    "call",
    [
        lambda rows: bl.deterministic_annealing(NET, rows, [1]),
        lambda rows: bl.gradient(BELIEF, rows, rules.belief()),
        lambda rows: bl.gradient(RBM, rows, rules.contrastive()),
        lambda rows: bl.gradient(bl.untrained(len(rows) // 2), PARITY, rules.mean_field([1])),
    ],
)
def test_working_that_would_not_fit_is_refused(call, monkeypatch):
    monkeypatch.setattr("boltzlab._support.validate.MAX_NUMBERS", 500)
    call(np.ones((20, 3)))
    with pytest.raises(ValueError, match="the limit is 500"):
        call(np.ones((60, 3)))


def test_a_run_is_timed_by_its_own_epochs_and_can_be_quiet(monkeypatch):
    ticks, bars = count(100), []
    monkeypatch.setattr("boltzlab.learning.training.time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    monkeypatch.setattr("boltzlab._support.progress.tqdm", lambda items, *_, **__: bars.append(1) or items)
    assert bl.train(NET, PARITY, rules.exact(), 3, 0.1, quiet=True).seconds.tolist() == [0, 1, 2, 3] and not bars
    assert bl.train(NET, PARITY, rules.exact(), 3, 0.1).epochs[-1] == 3 and bars


def test_rewiring_keeps_the_weights_that_are_there():
    net = bl.untrained(bl.layers(2, 2, 1), 1, 0)
    assert (bl.train(net, PARITY, rules.exact(), 1, 0.1, links=1 - np.eye(5)).models[0].weights == net.weights).all()
    with pytest.raises(ValueError, match="links has shape"):
        bl.train(bl.untrained(4), PARITY, rules.exact(), 1, 0.1, links=net.links)


def test_a_belief_nets_chains_are_cooled_from_hot():
    rare = bl.BeliefNet([[0, 20, 20], [0, 0, 0], [0, 0, 0]], [16, 7, 9])  # lesson 10's: the truth is 0.88, a quench 0.5
    assert -bl.gradient(rare, [[1]] * 2000, rules.belief(1, np.geomspace(3, 1, 100)), 0).thresholds[1] > 0.7
