"""Lesson 11: restricted machines."""

import numpy as np

import boltzlab as bl

from . import report, train

BARS = bl.data.bars_and_stripes()


def _travels(rbm: bl.RBM, k: int) -> float:
    """The share of chains that k sweeps take from a true picture to a different true picture."""
    net, x = rbm.network(), BARS.repeat(200, axis=0)
    start = bl.sample(net, [1], len(x), 0, clamped=dict(enumerate(x.T)))
    before, after = bl.state_number(x), bl.state_number(bl.sample(net, [1] * k, rng=1, start=start)[:, :16])
    return float(np.mean(np.isin(after, before) & (after != before)))


def bars_and_stripes() -> None:
    """The log-likelihood, whose best is -3.401, with a decaying rate. Then where the probability lies."""
    for name, k, persistent, hidden, copies, epochs, rate in [
        ("CD-1, short", 1, False, 12, 1, 3000, 0.2),
        ("CD-1", 1, False, 12, 1, 15_000, 0.2),
        ("CD-1, rate 0.05", 1, False, 12, 1, 15_000, 0.05),
        ("CD-1, a tenth of the rate for ten times as long", 1, False, 12, 1, 150_000, 0.02),
        ("CD-1, ten times the chains", 1, False, 12, 10, 15_000, 0.2),
        ("CD-1, 16 hidden units", 1, False, 16, 1, 15_000, 0.2),
        ("CD-1, 8 hidden units", 1, False, 8, 1, 15_000, 0.2),
        ("CD-10", 10, False, 12, 1, 3000, 0.5),
        ("CD-100", 100, False, 12, 1, 3000, 0.5),
        ("persistent", 1, True, 12, 1, 15_000, 0.03),
        ("persistent, seven times as long", 1, True, 12, 1, 100_000, 0.03),
        ("persistent, hasty", 1, True, 12, 1, 15_000, 0.2),
        ("persistent, hasty, 10 sweeps a step", 10, True, 12, 1, 15_000, 0.2),
    ]:
        rule, data = bl.rules.contrastive(k, persistent, centred=True), np.tile(BARS, (copies, 1))
        starts = [bl.RBM.untrained(BARS, hidden, seed) for seed in range(7)]
        ends = [train(start, data, rule, epochs, rate, seed, decay=True).model for seed, start in enumerate(starts)]
        logs = np.array([rbm.log_probability(BARS) for rbm in ends])
        report(name, logs.mean(axis=1))
        true, ratio = np.median(np.exp(logs).sum(axis=1)), np.median(np.exp(np.ptp(logs, axis=1)))
        moved = np.median([_travels(rbm, k) for rbm in ends])
        print(f"    {true:.0%} on true pictures; likeliest / rarest {ratio:,.0f}; {moved:.2%} of chains travel")


EXPERIMENTS = [("11", bars_and_stripes)]
