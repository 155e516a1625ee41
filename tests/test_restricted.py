import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boltzlab as bl
from boltzlab.exact.likelihood import cases_for

from . import oracles
from .oracles import random_rbm


@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 4), st.floats(0.5, 3))
def test_an_rbm_and_its_network_have_one_distribution(seed, visible, hidden, T):
    rbm = random_rbm(seed, visible, hidden)
    slow = oracles.boltzmann(rbm.network(), T).reshape(2**visible, -1).sum(axis=1)
    np.testing.assert_allclose(np.exp(rbm.log_probability(oracles.states(visible), T)), slow)


@pytest.mark.parametrize("persistent", [False, True])
def test_a_long_free_phase_gives_the_true_gradient(persistent):
    rbm, data, counts = random_rbm(0, 3, 2), np.array([[1, 1, 0], [0, 0, 1]]), [3, 1]
    rule = bl.rules.contrastive(20, persistent)
    found = bl.gradient(rbm, np.tile(data, (30_000, 1)), rule, 0, counts=counts * 30_000, T=1.5)
    weights, thresholds = oracles.slopes(rbm, lambda model: bl.log_likelihood(model, data, 1.5, counts=counts))
    np.testing.assert_allclose(found.weights, weights, atol=0.007)
    np.testing.assert_allclose(found.thresholds, thresholds, atol=0.007)


def test_centring_is_the_plain_step_in_shifted_coordinates():
    rbm, data = random_rbm(1, 3, 2), np.array([[1, 1, 0], [0, 1, 1]])
    plain, centred = (bl.gradient(rbm, data, bl.rules.contrastive(2, centred=c), 0) for c in (False, True))
    means = bl.correlations(rbm.network(), data).diagonal()

    def uncentred(x):
        """The parameters of E = -(v - mean)'W(h - mean) + theta'(v, h), in the ordinary form."""
        W = x[:6].reshape(3, 2)
        return np.concatenate([x[:6], x[6:] + np.append(W @ means[3:], means[:3] @ W)])

    A = np.column_stack([uncentred(x) for x in np.eye(11)])
    expected = A @ A.T @ np.append(plain.weights, plain.thresholds)
    np.testing.assert_allclose(np.append(centred.weights, centred.thresholds), expected, atol=1e-5)


@pytest.fixture(scope="module")
def trained():
    digits = bl.data.digits()
    rule = bl.rules.contrastive(3, persistent=True, centred=True)
    return bl.train(bl.RBM.untrained(digits, 16, 0), digits, rule, 40, 2, 0, batch=100, decay=True).model


def test_sixty_four_pixels_have_an_exact_likelihood(trained):
    assert -19 < bl.log_likelihood(trained, bl.data.digits()) < -17


@pytest.mark.parametrize("seed", range(3))
def test_importance_sampling_finds_ln_z_within_its_error_bar(trained, seed):
    estimate, error = trained.estimate_log_partition(2000, rng=seed)
    assert abs(estimate - trained.log_partition()) < min(0.1, 4 * error)


def test_the_data_sets():
    assert bl.data.digits().shape == (1797, 64) and bl.data.digits()[0, :8].tolist() == [0, 0, 0, 1, 1, 0, 0, 0]
    pictures = bl.data.bars_and_stripes().reshape(-1, 4, 4)
    assert len(pictures) == 30 and all((p == p[0]).all() or (p[:, 0] == p.T).all() for p in pictures)


def test_limits():
    with pytest.raises(ValueError, match="the limit is 22 units"):
        random_rbm(0, 30, 25).log_partition()
    with pytest.raises(ValueError, match="this RBM takes 3"):
        bl.log_likelihood(random_rbm(0, 3, 2), [[1, 0]])


@pytest.mark.parametrize("persistent, on", [(False, 0), (True, 1)])
def test_only_persistent_chains_remember_their_valley(persistent, on):
    rule, memory, rng = bl.rules.contrastive(1, persistent), {}, np.random.default_rng(0)
    pushed, level = (bl.RBM([[40]], [theta] * 2) for theta in (-20, 20))
    cases = cases_for(level, [[0]] * 5, None, 0, 1)
    rule(pushed, cases, memory, rng)
    found = rule(level, cases, memory, rng)
    assert [-found.weights[0, 0], *found.thresholds] == pytest.approx([on] * 3, abs=1e-6)
    assert found.work == 5 * (1 + 2 + persistent)


def test_one_sweep_from_the_data_is_the_plain_calculation():
    rbm, x = random_rbm(2, 2, 2), np.array([1, 0])
    back = oracles.sweep_table(rbm.network(), 1, [2, 3, 0, 1, 2, 3])[bl.state_number([*x, 0, 0])]
    free = sum(p * np.outer(v, v) for v, p in zip(oracles.states(4), back))
    found = bl.gradient(rbm, [x] * 100_000, bl.rules.contrastive(), 0)
    np.testing.assert_allclose(found.weights, (oracles.correlations(rbm.network(), 1, x) - free)[:2, 2:], atol=0.006)


def test_an_untrained_machine_has_the_datas_means():
    rbm = bl.RBM.untrained([[1, 0]] * 7 + [[0, 0]], 3000, 0)
    assert 1 / (1 + np.exp(rbm.thresholds[:2])) == pytest.approx([0.8, 0.1]) and not rbm.thresholds[2:].any()
    assert (rbm.weights.mean(), rbm.weights.std()) == pytest.approx((0, 0.1), abs=0.005)
