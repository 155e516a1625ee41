"""Sheet A, on lessons 1 to 4: energies, the three tables and annealing."""

from html import escape

import numpy as np

from ... import tables
from ...approximate.schedules import linear
from ...exact.annealing import anneal_exact
from ...exact.sums import energies, equilibrium, global_minima
from ...exact.transitions import transition_matrix
from ...models.states import all_states, neighbours, state_name
from ...models.units import firing
from .problems import Problem, Question

TITLE = "Annealing"


def questions(problem: Problem) -> list[Question]:
    """The six questions. The row to be worked is the same for everyone, so that it gives no minimum away."""
    net, n = problem.net, problem.n
    hot = 4 if problem.spins else 1  # the gaps between spins' energies are larger
    T, row, E, best = hot / 2, 0b101 << (n - 3), net.terms.energies(energies(net)), global_minima(net)[0]
    state, first = (state_name(k, n, problem.spins) for k in (row, 0))
    u, P, run = net.inputs(all_states(n)[row])[1], transition_matrix(net, T), anneal_exact(net, [T], steps_each=2)
    entries = (tables.working(net, T, row, to) for to in [*neighbours(n)[row], row])
    fate = np.linalg.matrix_power(transition_matrix(net, 0), 400)[:, best]
    at_T, setting = f"<i>T</i> = {T:g}", ' (with units="+-1, sigmoid(2u/T)")' * problem.spins
    return [
        Question(
            f"Find the energy of all {2**n} states. Which is the global minimum, and which are local minima? "
            f"Find the Boltzmann distribution at {at_T}.",
            "Subtract each weight times its two units, and add each threshold times its unit. "
            f"Each probability is exp(−E / T) / Z, with Z = {np.exp(-E / T).sum():.4f}."
            + tables.energy_table(net, T)._repr_html_(),
            {"the lowest energy": E[best], "that state's probability": equilibrium(net, T)[best]},
        ),
        Question(
            f"Find each unit's input and firing probability in every state, at {at_T}.",
            tables.firing_table(net, T)._repr_html_(),
            {f"the input to unit 2 in {state}": u / net.terms.gain, "its firing probability": float(firing(u, T))},
        ),
        Question(
            f"Write out the transition table at {at_T}. Show your working for the row of {state}.",
            "".join(f"<p>{'<br>'.join(map(escape, lines))}</p>" for lines in entries)
            + tables.transition_table(net, T)._repr_html_(),
            {"in that row, the entry for unit 1 changing": P[row, neighbours(n)[row, 0]], "for no change": P[row, row]},
        ),
        Question(
            "Start with all states equally likely. Find the distribution after one step, and after two.",
            "Multiply the row of probabilities by the table, twice."
            + tables.distribution_table(run, digits=4)._repr_html_(),
            {f"the chance of {first} after one step": run.after(1)[0], "after two": run.after(2)[0]},
        ),
        Question(
            "Start with all states equally likely, and set <i>T</i> = 0. What is the chance of ending in the global "
            "minimum?",
            "At T = 0 each downhill flip is equally likely, so a state's chance is the mean of its lower neighbours'. "
            "Work upwards from the minima, and take the mean over all the starts."
            + tables.by_state(
                {"global minimum": fate}, 4, "The chance from each start", "", problem.spins
            )._repr_html_(),
            {"that chance": fate.mean()},
        ),
        Question(
            f"With the workbench{setting}, start in the same way and anneal through <i>T</i> = {hot}, {0.99 * hot:g}, "
            "… 0, with one step at each. What is the chance now, and why is it different?",
            "While it is warm, a run can climb out of a local minimum. A quench cannot.",
            {"that chance": anneal_exact(net, linear(hot, 0, hot / 100), steps_each=1).success},
        ),
    ]
