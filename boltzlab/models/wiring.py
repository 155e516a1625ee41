"""Which units are linked to which, and a network to start training from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from .._support import matrices, validate
from .._support.validate import Array, Seed
from .network import Network


def untrained(links: int | ArrayLike, spread: float | None = None, rng: Seed = None) -> Network:
    """A network to train, which keeps the given links; or one of n units, all linked. Its thresholds are zero.

    The weights are normal, with standard deviation `spread`. By default that is 2 / sqrt(links per unit),
    so that a unit's input varies by about 1. With `spread=0`, hidden units start as clones of each other,
    and a rule with no noise can never tell them apart.
    With neither `spread` nor `rng`, the start is the same every time.
    """
    if wired := np.ndim(links) > 0:
        mask = matrices.link_mask(links, both_ways=True)
    else:
        mask = np.eye(validate.units(links, "the number of units")) == 0  # type: ignore[arg-type]
    size = 2 / np.sqrt(max(mask.sum() / len(mask), 1)) if spread is None else validate.number(spread, "spread")
    rng = 0 if rng is None and spread is None else rng
    W = np.triu(mask) * validate.generator(rng).normal(0, size, mask.shape)
    W += W.T
    net = Network(W, np.zeros(len(W)), mask if wired else None)
    vars(net).update(provisional=spread is None)
    return net


def layers(inputs: int, hidden: int | Sequence[int], outputs: int = 0) -> Array:
    """Links between each layer and the next that has any units. The units' order is inputs, outputs, hidden."""
    sizes = [validate.count(size, "a layer's size", least=0) for size in (inputs, outputs, *np.ravel(hidden).tolist())]
    n = validate.units(sum(sizes), "the number of units in all the layers")
    first, last, *middle = np.split(np.arange(n), np.cumsum(sizes)[:-1])
    links = np.zeros((n, n), bool)
    for a, b in pairwise(layer for layer in [first, *middle, last] if len(layer)):
        links[np.ix_(a, b)] = True
    return links | links.T
