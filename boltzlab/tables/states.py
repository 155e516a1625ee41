"""Tables with a row or a column for each state."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .._support import validate
from ..exact.annealing import Run
from ..exact.sums import energies, equilibrium, global_minima, minima
from ..exact.transitions import destinations, transition_matrix
from ..models.kinds import require_network
from ..models.network import Network
from ..models.states import all_states, state_name
from ..models.units import firing
from .tabular import Table, table

MAX_SHOWN_UNITS, MAX_SHOWN_STEPS = 6, 200


def _names(size: int) -> list[str]:
    n = size.bit_length() - 1
    if size != 2**n:
        raise ValueError(f"{size} numbers cannot be one for each state: that takes 2, 4, 8, 16 ...")
    return [state_name(k, n) for k in range(size)]


def _summarised(whole: Table, net: Network, rows: bool, columns: bool) -> Table:
    """For a large network, show the states that matter most: those with the lowest energy."""
    if net.n <= MAX_SHOWN_UNITS:
        return whole
    lowest = np.argsort(energies(net), kind="stable")[:8]
    short = replace(whole, title=f"{whole.title}: the 8 lowest of {2**net.n:,} states")
    short = replace(short, some_rows=lowest.tolist()) if rows else short
    return replace(short, some_columns=[0, *(lowest + 1)]) if columns else short


def by_state(rows: Mapping[Any, Any], digits: int = 4, title: str = "", corner: str = "") -> Table:
    """A table with a column for each state, from {row label: one value a state}."""
    return table([corner, *_names(len(next(iter(rows.values()))))], rows, digits, title)


def energy_table(net: Network, T: float) -> Table:
    """Each state's energy and its probability at equilibrium, with the minima marked."""
    require_network(net)
    T = validate.number(T, "T")
    kinds = np.full(len(destinations(net.n)), "", object)
    kinds[minima(net)], kinds[global_minima(net)] = "local", "global"
    rows = list(zip(_names(len(kinds)), energies(net), equilibrium(net, T), kinds))
    whole = Table("Energies", ["state", "energy", f"equilibrium at T = {T:g}", "minimum"], rows)
    return _summarised(whole, net, rows=True, columns=False)


def firing_table(net: Network, T: float) -> Table:
    """Table 1: each unit's input and firing probability in each state."""
    require_network(net)
    T = validate.number(T, "T")
    names, units = _names(len(destinations(net.n))), range(1, net.n + 1)
    u = net.inputs(all_states(net.n))
    headings = ["state", *(f"input u{i}" for i in units), *(f"P(v{i} = 1)" for i in units)]
    rows = dict(zip(names, np.hstack([u, firing(u, T)])))
    whole = table(headings, rows, 4, f"Table 1. Inputs and firing probabilities at T = {T:g}")
    return _summarised(whole, net, rows=True, columns=False)


def transition_table(net: Network, T: float) -> Table:
    """Table 2: the probability that one step leads from each state (row) to each state (column)."""
    require_network(net)
    P = transition_matrix(net, T := validate.number(T, "T"))
    whole = by_state(dict(zip(_names(len(P)), P)), 4, f"Table 2. One step at T = {T:g}", "from \\ to")
    return _summarised(whole, net, rows=True, columns=True)


def distribution_table(run: Run, steps: Iterable[int] | None = None, digits: int = 5) -> Table:
    """Table 3: the probability of each state after each of the given steps (by default, all)."""
    chosen = range(run.steps + 1) if steps is None else steps
    rows = {t: run.distributions[validate.count(t, "a step", 0, run.steps)] for t in chosen}
    whole = by_state(rows, digits, "Table 3. The distribution, step by step", "step")
    if len(rows) > MAX_SHOWN_STEPS:
        some = np.unique(np.geomspace(1, len(rows), 40).round().astype(int)) - 1
        whole = replace(whole, title=f"{whole.title} ({len(some)} of {len(rows):,} rows)", some_rows=some.tolist())
    return _summarised(whole, run.net, rows=False, columns=True)


def annealing_table(run: Run) -> Table:
    """The distribution at the end of each temperature of a run, with the steps taken so far."""
    ends = np.cumsum(run.steps_at)
    rows = {f"T = {run.temperatures[t - 1]:.6g}, step {t}": run.distributions[t] for t in ends}
    whole = by_state(rows, 6, "The distribution after each temperature")
    if len(rows) > 12:
        some = np.linspace(0, len(rows) - 1, 12).round().astype(int)
        whole = replace(whole, title=f"{whole.title} (12 of {len(rows):,} rows)", some_rows=some.tolist())
    return _summarised(whole, run.net, rows=False, columns=True)
