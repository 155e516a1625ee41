"""The working behind an entry of the transition table."""

import numpy as np

from .._support import validate
from ..exact.transitions import transition_matrix
from ..models.kinds import require_network
from ..models.network import Network
from ..models.states import all_states, state_name
from ..models.units import firing


def _number(state: int | str, n: int) -> int:
    if not isinstance(state, str):
        return validate.count(state, "a state's number", 0, 2**n - 1)
    if len(state.strip()) != n or set(state.strip()) - {"0", "1"}:
        raise ValueError(f"{state!r} is not a state: give {n} bits, such as {'0' * n!r}")
    return int(state, 2)


def _term(x: float) -> str:
    return f"({x:g})" if x < 0 else f"{x:zg}"


def working(net: Network, T: float, source: int | str, target: int | str) -> list[str]:
    """One entry of the transition table, with the numbers filled in. A state is a number, or bits in quotes."""
    require_network(net)
    T = validate.number(T, "T")
    n, P = net.n, transition_matrix(net, T)
    source, target = _number(source, n), _number(target, n)
    v, new = all_states(n)[[source, target]]
    u = net.inputs(v)
    on = firing(u, T)
    changed = np.flatnonzero(v != new)
    move, answer = f"{state_name(source, n)} → {state_name(target, n)}", f"{P[source, target]:.4f}"

    def chance(i: int) -> str:
        return f"{on[i]:.4f}" if new[i] else f"(1 - {on[i]:.4f})"

    if len(changed) > 1:
        lines = [f"{move}: {len(changed)} units differ.", "A step changes one unit at most.", "P = 0"]
    elif len(changed) == 0:
        lines = [
            f"{move}: whichever unit is picked must keep its value.",
            f"The inputs are {', '.join(f'{x:g}' for x in u)}, "
            f"so the firing probabilities are {', '.join(f'{x:.4f}' for x in on)}",
            f"P = 1/{n} × [{' + '.join(map(chance, range(n)))}] = {answer}",
        ]
    else:
        i = int(changed[0])
        terms = " + ".join(f"{_term(net.weights[i, j])} × {v[j]}" for j in range(n) if j != i) or "0"
        rule = f"sigmoid({u[i]:g} / {T:g})" if T else "at T = 0, by its sign, P(on)"
        lines = [
            f"{move}: unit {i + 1} must be picked, and must turn {'on' if new[i] else 'off'}.",
            f"u{i + 1} = {terms} - {_term(net.thresholds[i])} = {u[i]:g},  and {rule} = {on[i]:.4f}",
            f"P = 1/{n} × {chance(i)} = {answer}",
        ]
    return lines
