"""Which units are linked to which."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from . import validate
from .network import Network, symmetric
from .validate import Array, Seed


def layers(inputs: int, hidden: int | Sequence[int], outputs: int = 0) -> Array:
    """Links between each layer and the next. The units come in the order inputs, outputs, hidden."""
    sizes = [
        validate.count(size, "a layer's size", least=0, most=2000)
        for size in (inputs, outputs, *np.ravel(hidden).tolist())
    ]
    first, last, *middle = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    links = np.zeros((sum(sizes), sum(sizes)), bool)
    for a, b in pairwise([first, *middle, last]):
        links[np.ix_(a, b)] = True
    return links | links.T


def untrained(links: int | ArrayLike, spread: float | None = None, rng: Seed = None) -> Network:
    """A network to train, which keeps the given links; or one of n units, all linked. Its thresholds are zero.

    The weights are normal, with standard deviation `spread`. By default that is 2 / sqrt(links per unit),
    so that a unit's input varies by about 1. With `spread=0`, hidden units start as clones of each other,
    and a rule with no noise can never tell them apart.
    """
    wired = np.ndim(links) > 0
    if not wired:
        links = 1 - np.eye(validate.count(links, "the number of units", most=5000))  # type: ignore[arg-type]
    mask = symmetric(validate.binary(links, "links"), "links") != 0
    spread = 2 / np.sqrt(max(mask.sum() / len(mask), 1)) if spread is None else validate.number(spread, "spread")
    upper = np.triu(mask) * np.random.default_rng(rng).normal(0, spread, mask.shape)
    return Network(upper + upper.T, np.zeros(len(mask)), mask if wired else None)


def unlinked_groups(linked: Array, units: Array) -> list[list[int]]:
    """Colour the graph greedily. No link joins two units of a group, so they can update together."""
    groups: list[list[int]] = []
    barred: list[int] = []  # for each group, a bit for each unit that is linked to one of its members
    for unit, row in zip(units.tolist(), np.packbits(linked, axis=1, bitorder="little")[units]):
        # Only the latest groups are tried, or a network with every link would cost n**2 vain looks.
        recent = range(max(0, len(groups) - 40), len(groups))
        colour = next((c for c in recent if not barred[c] >> unit & 1), len(groups))
        if colour == len(groups):
            groups.append([])
            barred.append(0)
        groups[colour].append(unit)
        barred[colour] |= int.from_bytes(row.tobytes(), "little")
    return groups
