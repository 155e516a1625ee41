"""Problem sheets: a different three-unit network for each student, and a worked key for each."""

from collections.abc import Iterator
from html import escape
from itertools import islice
from random import Random

import numpy as np

from .. import tables
from .._support import validate
from ..approximate.schedules import linear
from ..exact.annealing import anneal_exact
from ..exact.sums import energies, global_minima, minima
from ..exact.transitions import transition_matrix
from ..examples.networks import three_units
from ..models.network import Network
from ..models.states import all_states, neighbours, state_name

MAX_COUNT, T = 1000, 0.5

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<style>
body {{ font: 11pt/1.45 Georgia, serif; max-width: 44em; margin: 2em auto; padding: 0 1em; }}
section + section {{ break-before: page; }}
table {{ border-collapse: collapse; margin: 0.6em 0; break-inside: avoid; font-family: sans-serif; }}
th, td {{ border: 1px solid #999; padding: 0.1em 0.5em; text-align: right; }}
li {{ margin-bottom: 0.8em; }}
</style>
{body}
</html>
"""


def networks(seed: int) -> Iterator[Network]:
    """Different networks, each with one clear global minimum, a local minimum, and no tied input."""
    rng, seen = Random(seed), set()  # its random() is promised to be the same in every version of Python
    for _ in range(1000 * MAX_COUNT):
        tenths = tuple(int(31 * rng.random()) - 15 for _ in range(6))
        w12, w13, w23, *thresholds = (k / 10 for k in tenths)
        net = three_units(w12, w13, w23, thresholds)
        low, runner_up = np.sort(energies(net))[:2]
        clear = all(tenths) and runner_up - low > 0.15 and net.inputs(all_states(3)).all()
        if clear and len(minima(net)) > 1 and tenths not in seen:
            seen.add(tenths)
            yield net


def _local_minimum(net: Network) -> int:
    return int(np.setdiff1d(minima(net), global_minima(net))[0])


def _heading(net: Network, title: str) -> str:
    W, theta = net.weights, net.thresholds
    weights = ", ".join(f"<i>w</i><sub>{i + 1}{j + 1}</sub> = {W[i, j]:g}" for i, j in [(0, 1), (0, 2), (1, 2)])
    thresholds = ", ".join(f"<i>θ</i><sub>{i + 1}</sub> = {value:g}" for i, value in enumerate(theta))
    return f"<h1>{title}</h1><p><b>{weights}; {thresholds}</b></p>".replace("= -", "= −")


def _problem(net: Network, label: str) -> str:
    return f"""<section>{_heading(net, f"Problem {label}")}
<p>Name: ______________________________</p>
<p>A network has three units, each 0 or 1, with the symmetric weights and the thresholds above. The input to unit
<i>i</i> is <i>u<sub>i</sub></i> = Σ<sub><i>j</i></sub> <i>w<sub>ij</sub> v<sub>j</sub></i> − <i>θ<sub>i</sub></i>.
One step picks a unit at random and turns it on with probability
<span style="white-space: nowrap">1 / (1 + exp(−<i>u<sub>i</sub></i> / <i>T</i>)).</span>
States are numbered in binary with unit 1 first, so S6 is 110. Give probabilities to three decimals.</p>
<ol>
<li>Find the energy of all eight states. Which is the global minimum, and which are local minima?
Find the Boltzmann distribution at <i>T</i> = {T}.</li>
<li>Find each unit's input and firing probability in every state, at <i>T</i> = {T}.</li>
<li>Write out the transition table at <i>T</i> = {T}. Show your working for the row of
{state_name(_local_minimum(net), 3)}.</li>
<li>Start with all states equally likely. Find the distribution after one step, and after two.</li>
<li>Start with all states equally likely, and set <i>T</i> = 0. What is the chance of ending in the global
minimum?</li>
<li>With the workbench, start in the same way and anneal through <i>T</i> = 1, 0.99, … 0, with one step at each.
What is the chance now, and why is it different?</li>
</ol></section>"""


def _key(net: Network, label: str) -> str:
    local, best, E = _local_minimum(net), global_minima(net)[0], energies(net)
    working = "".join(
        f"<p>{'<br>'.join(map(escape, tables.working(net, T, local, to)))}</p>" for to in [*neighbours(3)[local], local]
    )
    fate = np.linalg.matrix_power(transition_matrix(net, 0), 200)[:, best]
    fates = tables.by_state({"global minimum": fate}, 4, "The chance from each start")
    annealed = anneal_exact(net, linear(1, 0, 0.01), steps_each=1).success
    parts = [
        "Subtract the weight of each link with both ends on, and add the threshold of each unit that is on. "
        f"Each probability is exp(−E / T) / Z, with Z = {np.exp(-E / T).sum():.4f}."
        + tables.energy_table(net, T)._repr_html_(),
        tables.firing_table(net, T)._repr_html_(),
        working + tables.transition_table(net, T)._repr_html_(),
        "Multiply the row of probabilities by the table, twice."
        + tables.distribution_table(anneal_exact(net, [T], steps_each=2), digits=4)._repr_html_(),
        "At T = 0 each downhill flip is equally likely, so a state's chance is the mean of its lower neighbours'. "
        f"Work upwards from the minima.{fates._repr_html_()}The mean of the eight is <b>{fate.mean():.4f}</b>.",
        f"<b>{annealed:.4f}</b>. While it is warm, a run can climb out of a local minimum. A quench cannot.",
    ]
    return f"<section>{_heading(net, f'Key {label}')}<ol>{''.join(f'<li>{part}</li>' for part in parts)}</ol></section>"


def sheets(count: int, seed: int) -> dict[str, bytes]:
    """Problems and keys by file name: one file for each student, and one with all of them to print.

    Each name has the seed in it, so a key can never be left beside the problems of another seed.
    """
    count, seed = validate.count(count, "count", most=MAX_COUNT), validate.count(seed, "seed", 0, 10**9)
    nets, files = list(islice(networks(seed), count)), {}
    for folder, write in {"problems": _problem, "keys": _key}.items():
        pages = {f"{seed}-{k:03}": write(net, f"{seed}-{k:03}") for k, net in enumerate(nets, start=1)}
        for name, body in (pages | {f"{seed}-all-{count}": "\n".join(pages.values())}).items():
            files[f"{folder}/{name}.html"] = _PAGE.format(
                title=f"Boltzmann machines: {folder} {name}", body=body
            ).encode()
    return files
