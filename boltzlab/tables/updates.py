"""A network without noise, followed update by update, as textbooks set it."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._support import validate
from .._support.notation import PLAIN
from ..exact.sums import energies, minima
from ..exact.transitions import deciding_inputs, destinations
from ..models.kinds import require_network
from ..models.network import Network
from ..models.states import all_states, from_bits, state_name
from .entries import state_of
from .tabular import Table


def _groups(order: str | Sequence[int] | None, n: int) -> list[list[int]]:
    """The units, from 0, that change together at each update of a round."""
    if isinstance(order, str):
        if not re.fullmatch(r"[\d\s,;]+", text := order.translate(PLAIN).strip("[]()")):
            validate.one_of(order, "order, if not a list of units such as [3, 1, 2],", ["all at once"])
            return [list(range(n))]
        order = [int(unit) for unit in re.findall(r"\d+", text)]
    units = range(1, n + 1) if order is None else np.ravel(order).tolist()
    validate.count(len(units), "the number of units in order", 1, 100)
    return [[validate.count(unit, "a unit in order (they count from 1)", 1, n) - 1] for unit in units]


def update_table(net: Network, state: Any, order: str | Sequence[int] | None = None) -> Table:
    """Updates at T = 0 from `state`, round after round, until a round begins as an earlier one did.

    `order` lists units, counted from 1, or is "all at once". By default it is 1, 2, 3 ... The title says how it ends.
    """
    require_network(net)
    destinations(net.n)  # refuses a network that is too large
    terms, groups, states, E = net.terms, _groups(order, net.n), all_states(net.n), net.terms.energies(energies(net))
    k, together = state_of(state, net.n), len(groups[0]) > 1
    headings = [f"input u{i + 1}" for i in range(net.n)] if together else ["unit", "its input"]
    rows: list[list[Any]] = [[0, *[""] * len(headings), state_name(k, net.n, terms.spins), E[k]]]
    began: list[int] = []

    def table(ending: str) -> Table:
        return Table(f"Updates at T = 0. {ending}", ["update", *headings, "new state", "energy"], rows, None)

    while k not in began:
        began.append(k)
        for units in groups:
            v = states[k].copy()
            u, decided = (net.inputs(v)[units] / terms.gain).round(12), deciding_inputs(net, v, 0)[units]
            if not decided.all():
                tied = units[np.abs(decided).argmin()] + 1
                return table(
                    f'Next, unit {tied} has no input and tosses a coin. To go on, set tie to "off", "on" or "stay".'
                )
            v[units] = decided > 0
            k = int(from_bits(v))
            rows.append([len(rows), *[units[0] + 1] * (not together), *u, state_name(k, net.n, terms.spins), E[k]])
    cycle = list(dict.fromkeys(row[-2] for row in rows[began.index(k) * len(groups) :]))
    if len(cycle) > 1:
        return table(f"It never settles: it goes round {', '.join(cycle)}.")
    left_out = "" if k in minima(net) else " That is not a minimum: the order leaves out a unit that would change."
    return table(f"It settles in {cycle[0]}.{left_out}")
