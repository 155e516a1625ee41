"""Sheet B, on lessons 6 to 10: one update of each machine, by hand."""

from collections.abc import Iterable
from random import Random

import numpy as np
from scipy.special import expit

from ... import tables
from ..._support.validate import Array
from ...exact.likelihood import correlations
from ...exact.sums import equilibrium
from ...models.belief import BeliefNet
from ...models.states import all_states
from .problems import Problem, Question

TITLE, RATE = "Learning", 0.5


def _product(problem: Problem, both: Array, i: int, j: int) -> float:
    """The mean product of two units in the problem's own values, from the correlations of 0/1 units."""
    return 4 * both[i, j] - 2 * both[i, i] - 2 * both[j, j] + 1 if problem.spins else both[i, j]


def _swept(problem: Problem, held: list[int], T: float) -> tuple[Array, str]:
    """One mean-field sweep of the units that are not held on, in order, from 1/2: the means, and the working."""
    net, m, lines = problem.net, np.array([1 if i in held else 0.5 for i in range(problem.n)]), []
    for i in (i for i in range(problem.n) if i not in held):
        u = net.weights[i] @ m - net.thresholds[i]
        m[i], curve = expit(u / T), "tanh" if problem.spins else "σ"
        lines.append(f"m<sub>{i + 1}</sub> = {curve}({u / net.terms.gain:z.4f} / {T}) = {problem.values(m)[i]:z.4f}")
    return problem.values(m), ", ".join(lines)


def _listed(values: Iterable[float]) -> str:
    return ", ".join(f"{x:z.4f}" for x in values)


def _boltzmann(problem: Problem, rng: Random) -> list[Question]:
    net, n, T, x = problem.net, problem.n, 2 if problem.spins else 1, "s" if problem.spins else "v"
    data = all_states(n)[
        [2 ** (n - 1) + int(2 ** (n - 1) * rng.random()), *(int(2**n * rng.random()) for _ in range(3))]
    ]
    clamped, free = (_product(problem, both, 0, 1) for both in (correlations(net, data, T), correlations(net, T=T)))
    hidden = problem.values(expit(net.inputs(data)[:, -1] / T))
    (means, sweep), (plus, held), (minus, loose) = (_swept(problem, given, T) for given in ([], [0, n - 1], [0]))
    pair, with_last = (f"⟨<i>{x}</i><sub>1</sub> <i>{x}</i><sub>{k}</sub>⟩" for k in (2, n))
    rule = "tanh(<i>u</i> / <i>T</i>)" if problem.spins else "σ(<i>u</i> / <i>T</i>)"
    return [
        Question(
            f"In questions 1 to 4, <i>T</i> = {T} and the learning rate is <i>η</i> = {RATE}. All units are "
            "visible, and "
            f"the data are {', '.join(map(problem.written, data))}. Make one exact two-phase update of "
            "<i>w</i><sub>12</sub>: it moves by <i>η</i> / <i>T</i> times (clamped − free).",
            "The clamped average is over the four patterns, and the free one over the Boltzmann distribution."
            + tables.by_state({"probability": equilibrium(net, T)}, spins=problem.spins)._repr_html_(),
            {
                f"{pair} clamped": clamped,
                f"{pair} free": free,
                "the new weight": net.terms.weights[0, 1] + RATE / T * (clamped - free),
            },
        ),
        Question(
            f"Go back to the first weights, here and below. Let unit {n} be hidden, so that the data lose their "
            "last column.",
            f"Under the four patterns, the hidden unit's means are {_listed(hidden)}. Multiply each by unit 1, "
            "and average.",
            {f"{with_last} clamped": _product(problem, correlations(net, data[:, :-1], T), 0, n - 1)},
        ),
        Question(
            f"Clamp nothing, and start every mean at {problem.values([0.5])[0]:g}. Make one mean-field sweep, "
            "setting each "
            f"mean to {rule} in the order 1 to {n}. Always use the newest means.",
            sweep,
            {"<i>m</i><sub>1</sub>": means[0], f"<i>m</i><sub>{n}</sub>": means[-1]},
        ),
        Question(
            f"Use it as a deterministic machine, with unit 1 as the input and unit {n} as the output. In one case, the "
            "input and the target are both on. Each phase is one sweep of its free units, started and ordered as in "
            "question 3.",
            f"Clamped: {held}.<br>Free: {loose}.<br>The change is η / T times the difference of the two products.",
            {
                "the output's mean in the free phase": minus[-1],
                f"the change in <i>w</i><sub>2{n}</sub>": RATE / T * (plus[1] * plus[-1] - minus[1] * minus[-1]),
            },
        ),
    ]


def _belief(rng: Random) -> list[Question]:
    first, second, effect, *weights = (low + int(16 * rng.random()) / 10 for low in (0.5, 0.5, 1.5, 2.5, 2.5))
    net, rang = BeliefNet(np.outer([0, 0, 1], [*weights, 0]), [first, second, effect]), int(2 * rng.random())
    neither, b, a, both = joint = np.exp(net.log_probability(all_states(3)[1::2]))
    predicted = expit(weights[0] - effect)
    return [
        Question(
            "A sigmoid belief net has three units that are 0 or 1, and <i>T</i> = 1. The causes A and B have no "
            "parents, "
            f"and thresholds {first:g} and {second:g}. The effect C has threshold {effect:g}, and weights "
            f"{weights[0]:g} "
            f"from A and {weights[1]:g} from B. C is seen to be on. How likely is A? And once B is seen to be on too?",
            f"With C on, the products of sigmoids for neither cause, B, A and both are {_listed(joint)}. "
            "B explains C away.",
            {"P(A | C)": (a + both) / (neither + b + a + both), "P(A | B, C)": both / (b + both)},
        ),
        Question(
            f"That net learns from one case, with <i>η</i> = {RATE}: A is on, B is off, and C is "
            f"{('off', 'on')[rang]}.",
            f"The parents predict {predicted:.4f}, so C's surprise is {rang - predicted:.4f}. The weight gains η times "
            "that, and the threshold loses as much.",
            {
                "the new weight from A to C": weights[0] + RATE * (rang - predicted),
                "C's new threshold": effect - RATE * (rang - predicted),
            },
        ),
    ]


def questions(problem: Problem) -> list[Question]:
    """Four questions on the student's own network, and two on a belief net of their own."""
    rng = Random(problem.seed * 10_000 + problem.number)
    return _boltzmann(problem, rng) + _belief(rng)
