"""Checks for lesson 7: hidden units."""

from typing import Any

import numpy as np
from scipy.special import expit

from ..exact.likelihood import log_likelihood
from ..examples.data import parity
from ..models.network import Network
from . import machine
from .checking import Exercise, NotTried, NotYet, by_hand

_SIZE = "give a bl.Network of four units: three visible, then one hidden."
_WARM = "the four even patterns are the likeliest, but not by enough. Multiply all weights and thresholds."
_ALONE = "your hidden unit has no links, and lesson 6 showed that parity cannot be had without them."


def _judge_parity(net: Any) -> str:
    if net is ...:
        raise NotTried
    if not isinstance(net, Network) or net.n != 4:
        raise NotYet(_SIZE)
    kl = -np.log(4) - log_likelihood(net, parity(3))
    if kl < 0.05:
        return f"Your KL divergence is {kl:z.4f} nats."
    if not net.weights[3].any():
        raise NotYet(_ALONE)
    if log_likelihood(net, parity(3), T=0.02) > -np.log(4) - 0.05:
        raise NotYet(_WARM)
    raise NotYet(f"your KL divergence is {kl:.3f} nats. Each even pattern needs one state with the same lowest energy.")


_X = np.array([1, 1, 1, -2])

EXERCISES = {
    "7.1": by_hand(
        (1 + np.exp(2)) / (3 + np.exp(2)),
        {
            "that is the state with both units on. Add the one with the hidden unit off.": np.exp(2) / (3 + np.exp(2)),
            "that is the chance if the hidden unit is known to be on. Sum over both of its values.": expit(2),
            "the energy subtracts the weight, so the state with both units on is the lowest.": (
                (1 + np.exp(-2)) / (3 + np.exp(-2))
            ),
            "the threshold is 0, but the hidden unit still pulls the visible one on.": 0.5,
        },
    ),
    "7.2": by_hand(
        (expit(1) + expit(-1)) / 4 + expit(1) / 4,
        {
            "the data are not equally likely: 10 makes up half of them.": (expit(1) + expit(-1)) / 3,
            "that is the mean of the hidden unit. The product is 0 when unit 1 is off.": (
                expit(1) / 2 + expit(-1) / 4 + expit(-2) / 4
            ),
            "the hidden unit is still random when the visible ones are clamped. Use its firing probability.": 0.5,
        },
    ),
    "7.3": machine.ANNEAL,
    "7.4": machine.COUNT,
    "7.5": machine.LEARN,
    "7.6": Exercise(
        _judge_parity,
        {
            _SIZE: Network(np.zeros((3, 3)), np.zeros(3)),
            _ALONE: Network(np.zeros((4, 4)), np.zeros(4)),
            _WARM: Network(-2 * (np.outer(_X, _X) - np.diag(_X**2)), _X**2),
        },
    ),
}
