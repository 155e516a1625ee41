"""The Hopfield network as a memory."""

from __future__ import annotations

from types import MappingProxyType

import numpy as np
from numpy.typing import ArrayLike

from .._support import validate
from .._support.validate import Array
from ..models.network import Network

_DRAWN = """
.##....##. ##......## ....##.... ########## ..........
####..#### ###....### ...####... ########## ....##....
########## .###..###. ..######.. ##......## ...####..#
########## ..######.. .########. ##......## .#######.#
########## ...####... ########## ##......## ##.#######
.########. ...####... .#......#. ##......## ##########
..######.. ..######.. .#.##...#. ##......## .#######.#
...####... .###..###. .#.##...#. ##......## ...####..#
....##.... ###....### .#.##...#. ########## ....#.....
.......... ##......## .########. ########## ..........
"""
_PIXELS = np.array([[list(row) for row in line.split()] for line in _DRAWN.strip().splitlines()]) == "#"
_FLAT = _PIXELS.transpose(1, 0, 2).reshape(-1, 100).astype(int)
_FLAT.flags.writeable = False
pictures = MappingProxyType(dict(zip(["heart", "cross", "house", "frame", "fish"], _FLAT)))


def hebbian(patterns: ArrayLike) -> Network:
    """Store 0/1 patterns, one a row: J = (sum of outer products of their spins) / n, with no fields."""
    s = 2 * validate.patterns(patterns, "patterns") - 1
    n = s.shape[1]
    validate.weights_fit(n, n)
    J = s.T @ s / n
    np.fill_diagonal(J, 0)
    return Network.from_spins(J, np.zeros(n))


def overlap(states: ArrayLike, pattern: ArrayLike) -> Array:
    """The mean product of spins: 1 for the pattern itself, 0 for chance, -1 for its negative."""
    s = 2 * validate.binary(pattern, "pattern") - 1
    return ((2 * validate.binary(states, "states", s.shape[-1]) - 1) * s).mean(axis=-1)
