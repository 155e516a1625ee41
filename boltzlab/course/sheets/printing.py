"""The sheets and their keys as pages to print, and the blank spreadsheet for the answers."""

from functools import lru_cache

import numpy as np

from ..._support import validate
from ...tables import Table
from . import annealing, learning
from .problems import MAX_COUNT, MAX_SEED, Problem, Question

SHEETS = {"A": annealing, "B": learning}

# A table's head is the one thing that every browser repeats on each printed page.
_SECTION = """<section><table class="pages"><thead><tr><th>{title}</th></tr></thead><tbody><tr><td>
<p><b>{numbers}</b></p>{body}</td></tr></tbody></table></section>"""
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Boltzmann machines: {title}</title>
<style>
body {{ font: 11pt/1.4 Georgia, serif; max-width: 44em; margin: 1em auto; padding: 0 1em; }}
section + section {{ break-before: page; }}
.pages {{ width: 100%; table-layout: fixed; }}
.pages > thead th {{ font-size: 16pt; text-align: left; }}
li table {{ border-collapse: collapse; margin: 0.6em 0; break-inside: avoid; font-family: sans-serif; }}
li table:has(th:nth-child(10)) {{ font-size: 7pt !important; white-space: normal !important; }}
li :is(th, td) {{ border: 1px solid #999; padding: 0.1em 0.3em; text-align: right; }}
li {{ margin-bottom: 0.7em; }}
.answer {{ display: inline-block; margin: 0.3em 1.2em 0 0; }}
</style>
{body}
</html>
"""
_RULES = """<p>Name: ______________________________</p>
<p>A network has {n} units, each {values}, with the symmetric weights and the thresholds above. The input to unit
<i>i</i> is <i>u<sub>i</sub></i> = Σ<sub><i>j</i></sub> <i>w<sub>ij</sub> {x}<sub>j</sub></i> − <i>θ<sub>i</sub></i>,
and the energy is −Σ<sub><i>i</i>&lt;<i>j</i></sub> <i>w<sub>ij</sub> {x}<sub>i</sub> {x}<sub>j</sub></i> +
Σ<sub><i>i</i></sub> <i>θ<sub>i</sub> {x}<sub>i</sub></i>. One step picks a unit at random and turns it on with
probability σ({gain}<i>u<sub>i</sub></i> / <i>T</i>), where σ(<i>z</i>) = 1 / (1 + exp(−<i>z</i>)). States are numbered
in binary with unit 1 first, so S6 is {six}. Keep four decimals as you work, and
hand in the lettered answers to three.</p>"""


@lru_cache(maxsize=4)
def _questions(problem: Problem, sheet: str) -> list[Question]:
    return SHEETS[sheet].questions(problem)


def answers(problem: Problem, sheet: str) -> dict[str, float]:
    """What is to be handed in, by the names of its columns: A1a, A1b, A2a ..."""
    return {
        f"{sheet}{k}{letter}": float(value)
        for k, question in enumerate(_questions(problem, sheet), start=1)
        for letter, value in zip("abc", question.answers.values())
    }


def _section(problem: Problem, sheet: str, key: bool) -> str:
    terms, n = problem.net.terms, problem.n
    links = ", ".join(
        f"<i>w</i><sub>{i + 1}{j + 1}</sub> = {terms.weights[i, j]:g}" for i, j in zip(*np.triu_indices(n, 1))
    )
    thresholds = ", ".join(f"<i>θ</i><sub>{i + 1}</sub> = {value:g}" for i, value in enumerate(terms.numbers))
    items, boxes = [], iter(answers(problem, sheet).items())
    for question in _questions(problem, sheet):
        asked = [
            f'<span class="answer">{name}, {words}: {f"<b>{value:z.4f}</b>" if key else "________"}</span>'
            for words, (name, value) in zip(question.answers, boxes)
        ]
        items.append(f"<li>{question.working if key else question.text}<div>{''.join(asked)}</div></li>")
    kind = (
        {"values": "−1 (off) or +1 (on)", "x": "s", "gain": "2"}
        if problem.spins
        else {"values": "0 or 1", "x": "v", "gain": ""}
    )
    rules = "" if key else _RULES.format(n=n, six=problem.written([0, 1, 1, 0][-n:]), **kind)
    return _SECTION.format(
        title=f"{'Key' if key else 'Problem'} P{problem.label}, sheet {sheet}: {SHEETS[sheet].TITLE}",
        numbers=f"{links}; {thresholds}".replace("= -", "= −"),
        body=f"{rules}<ol>{''.join(items)}</ol>",
    )


def sheets(count: int, seed: int, units: int = 3, spins: bool = False) -> dict[str, bytes]:
    """Files by name: each sheet and key for each student, all of each together to print, and the blank responses.

    Each name has the seed and the options in it, so a key can never be left beside another series' problems.
    """
    count, seed = validate.count(count, "count", most=MAX_COUNT), validate.count(seed, "seed", 0, MAX_SEED)
    problems = [Problem(seed, k + 1, validate.count(units, "units", 3, 4), spins) for k in range(count)]
    series, files = problems[0].series, {}
    for sheet, ending in {"A": "", "B": "-B"}.items():
        made = {problem.label: [_section(problem, sheet, key) for key in (False, True)] for problem in problems}
        for key, folder in enumerate(["problems", "keys"]):
            pages = {label: both[key] for label, both in made.items()}
            for name, body in (pages | {f"{series}-all-{count}": "\n".join(pages.values())}).items():
                files[f"{folder}/{name}{ending}.html"] = _PAGE.format(
                    title=f"{folder} {name}{ending}", body=body
                ).encode()
    columns = [name for sheet in SHEETS for name in answers(problems[0], sheet)]
    rows = [[f"P{problem.label}", "", *[""] * len(columns)] for problem in problems]  # Excel takes 1-007 for a date
    return files | {
        f"responses-{series}-{count}.csv": Table("", ["problem", "name", *columns], rows).csv().encode("utf-8-sig")
    }
