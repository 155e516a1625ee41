"""The machine that a student writes in lesson 7: its checks, and that it learns."""

import ast

import numpy as np
import pytest

from boltzlab.exercises import check
from tools.notebooks import ROOT, execute, read, tags

from .test_exercises import solution

BOOK = ROOT / "notebooks/07_hidden_units.ipynb"
PARTS = {"7.3": "anneal", "7.4": "count", "7.5": "learn"}


def solutions():
    cells = read(BOOK).cells
    stubs = [k for k, cell in enumerate(cells) if "exercise" in tags(cell) and "def " in cell.source]
    return {k: solution(cells[k + 2]) for k in stubs}


def machine(old="", new=""):
    """The folded solutions with one change, given nothing but NumPy."""
    code, names = "\n".join(solutions().values()), {"np": np}
    assert old in code
    exec(code.replace(old, new) if old else code, names)
    return names


def test_it_is_about_25_lines():
    assert sum(len(ast.unparse(ast.parse(code)).splitlines()) for code in solutions().values()) <= 25


@pytest.mark.parametrize(
    "old, new",
    [
        ("in range(first_free, len(theta))", "in rng.permutation(np.arange(first_free, len(theta)))"),
        ("in range(first_free, len(theta))", "in reversed(range(first_free, len(theta)))"),
        ("rng.random(chains) < 1 / (1 + np.exp(-u / T))", "u > T * rng.logistic(size=chains)"),
        ("rng.random(chains)", "np.random.default_rng(rng.integers(99999)).random(chains)"),
        (".astype(float)", ""),
        ("np.repeat(data, chains, axis=0)", "np.tile(data, (chains, 1))"),
        ("W = W + rate", "W += rate"),
    ],
)
def test_other_right_methods_pass(old, new):
    names = machine(old, new)
    assert [check(number, names[part]).passed for number, part in PARTS.items()] == [True] * 3


@pytest.mark.parametrize(
    "number, old, new, words",
    [
        ("7.3", "-u / T", "-u", "left out the temperature"),
        ("7.3", "-u / T", "u / T", "against their input"),
        ("7.3", "-u / T", "-u * T", "Not yet"),
        ("7.3", "- theta[i]", "+ theta[i]", "added the threshold"),
        ("7.3", "- theta[i]", "", "Not yet"),
        ("7.3", "range(first_free, len", "range(0, len", "must stay as `held`"),
        ("7.3", "range(first_free, len(theta))", "range(first_free, len(theta) - 1)", "Not yet"),
        ("7.3", "rng.random(chains)", "rng.random()", "random number of its own"),
        ("7.3", "rng.random(chains) < ", "", "a unit is 0 or 1"),
        ("7.3", "for T in cooling", "for T in cooling[::-1]", "Not yet"),
        ("7.3", "-u / T", "-u / cooling[-1]", "never cooled"),
        ("7.3", "    return v\n", "        return v\n", "after the first sweep"),
        ("7.3", "    return v\n", "    return v > 0\n", "astype(float)"),
        ("7.4", "/ len(held)", "/ chains", "Not yet"),
        ("7.4", "/ len(held)", "/ (2 * chains)", "Not yet"),
        ("7.4", "held[:, :0], cooling", "held[:, :0], [1] * len(cooling)", "Not yet"),
        ("7.4", " / len(held)", "", "at most 1"),
        ("7.4", "held[:, :0]", "held", "phases are the same"),
        ("7.4", "clamped.T @ clamped - free.T @ free", "free.T @ free - clamped.T @ clamped", "Turn it round"),
        ("7.5", "theta - rate", "theta + rate", "the other way"),
        ("7.5", "(gap - np.diag(gap.diagonal()))", "gap", "no link to itself"),
        ("7.5", "    return W, theta", "        return W, theta", "first epoch"),
        ("7.5", "for rate in rates", "for rate in [rates[0]] * len(rates)", "Not yet"),
    ],
)
def test_a_planted_bug_is_caught(number, old, new, words):
    verdict = check(number, machine(old, new)[PARTS[number]])
    assert not verdict.passed and words in verdict.message


@pytest.mark.slow
def test_the_students_code_learns_parity_in_the_lesson():
    book = read(BOOK)
    for k, code in solutions().items():
        book.cells[k].source = code.replace("W = W + rate", "W += rate")  # as many students will write it
    last = next(k for k, cell in enumerate(book.cells) if "my_kl" in cell.source)
    book.cells = book.cells[: last + 1]
    printed = next(out.text for out in execute(book).cells[last].outputs if out.output_type == "stream")
    assert float(printed.split()[2]) < 0.1
