"""Another book's terms for a network. They change how it is read and shown, and nothing that is computed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .._support import validate
from .._support.validate import Array
from .units import TIES

# For each kind of unit: whether it is -1 or +1, and the factor g in its chance sigmoid(g u / T) of turning on.
UNITS = {"0/1": (False, 1), "+-1, sigmoid(2u/T)": (True, 2), "+-1, sigmoid(u/T)": (True, 1)}


@dataclass(frozen=True, eq=False)
class Terms:
    """A network as its book writes it: u = Wx + b and E = -1/2 x'Wx - b'x, where b is the biases or -thresholds.

    The `Network` has the inputs g u, so that its T is the book's.
    """

    weights: Array
    numbers: Array  # the thresholds, or the biases
    spins: bool = False
    gain: int = 1
    biases: bool = False
    tie: str = "coin"

    @classmethod
    def checked(cls, weights: Array, numbers: Array, units: str, biases: bool, tie: str) -> Terms:
        """From the settings as a student writes them."""
        spins, gain = UNITS[validate.one_of(units, "units", UNITS)]
        return cls(weights, numbers, spins, gain, validate.flag(biases, "biases"), validate.one_of(tie, "tie", TIES))

    @property
    def name(self) -> str:
        """What the book calls its `numbers`."""
        return "biases" if self.biases else "thresholds"

    @property
    def added(self) -> Array:
        """What is added to each unit's input."""
        return self.numbers if self.biases else -self.numbers

    def energies(self, ours: Array) -> Array:
        """The book's energies, from those of the `Network`. A spin's flip changes the book's by 2u."""
        if not self.spins:
            return ours
        return np.round(2 * ours / self.gain + self.added.sum() - self.weights.sum() / 2, 12) + 0.0

    def __str__(self) -> str:
        x, b = "s" if self.spins else "v", "+ b" if self.biases else "− θ"
        return (
            f"Units are {'−1 or +1' if self.spins else '0 or 1'}. The input is u = W{x} {b}, and the energy is "
            f"E = −½ {x}ᵀW{x} {'− b' if self.biases else '+ θ'}ᵀ{x}. "
            f"A unit turns on with probability sigmoid({'2' * (self.gain == 2)}u / T), so equilibrium is in proportion "
            f"to exp(−E / {'2' * (self.spins and self.gain == 1)}T). At T = 0 a unit with no input {TIES[self.tie]}."
        )
