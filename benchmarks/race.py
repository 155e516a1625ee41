"""The deterministic machine against the sampled one, each tuned: python -m benchmarks.race [LINE]

Both get the same task, wiring, starting weights and finishing line: on every input, the machine's own mean
output is within LINE of the target, by default 0.1. The sampled machine's mean is exact, and costs it nothing.
Settings are chosen by median work on other seeds, and then run on seeds 0 to 399.
"""

import sys
from itertools import product
from typing import Any

import numpy as np
from scipy.special import expit

import boltzlab as bl

TASKS = {"XOR": (bl.data.parity(3), 4), "symmetry": (bl.data.symmetry(4), 6)}
LINE, MOST_WORK = float(sys.argv[1]) if sys.argv[1:] else 0.1, 1.5e6
RATES = [8, 11, 16, 23, 32, 45, 64, 5.6, 4, 2.8, 2, 1, 0.5, 0.25]
COOLINGS = [(2, 1), (1,), (1, 1), (1.4, 1), (4, 1), (8, 1), (2, 1, 1), (4, 2, 1), (4, 2, 1.4, 1, 1, 1)]
GRIDS = {
    "mean_field": [{"cooling": cooling} for cooling in COOLINGS],
    "sampled": [
        {"chains": chains, "cooling": cooling, "sweeps": sweeps, "persistent": persistent}
        for (cooling, persistent), sweeps, chains in product(
            [((1,), True), ((1,), False), ((4, 2, 1.4, 1), False)], [1, 2, 4, 8, 16], [3, 1, 2, 6, 12]
        )
    ],
    "averaged": [{"chains": chains, "sweeps": sweeps} for sweeps, chains in product([1, 2, 4], [1, 2, 4])],
}
Entry = tuple[str, dict[str, Any], float]  # the rule's name, its settings and the rate


def averaged(chains: int, sweeps: int) -> bl.rules.Rule:
    """A sampled machine with less noise: persistent chains, and each hidden unit's firing probability for its bit."""

    def rule(net: bl.Network, cases: Any, memory: dict[str, Any], rng: np.random.Generator) -> bl.Gradient:
        k, W, theta = cases.inputs, net.weights, net.thresholds

        def with_means(visible: np.ndarray) -> np.ndarray:
            return np.hstack([visible, expit(visible @ W[: k + 1, k + 1 :] - theta[k + 1 :])])

        clamped, gap = with_means(cases.patterns), 0
        visible = memory.setdefault("chains", cases.patterns.repeat(chains, axis=0))
        free = with_means(visible)
        for _ in range(sweeps):
            hidden = rng.random((len(free), net.n - k - 1)) < free[:, k + 1 :]
            visible[:, k] = rng.random(len(free)) < expit(hidden @ W[k, k + 1 :] - theta[k])
            free = with_means(visible)
            gap += clamped.T @ clamped / len(clamped) - free.T @ free / len(free)
        work = len(clamped) * (net.n - k - 1) + len(free) * (sweeps * (net.n - k) + net.n - k - 1)
        return bl.Gradient(gap / sweeps, free.mean(axis=0) - clamped.mean(axis=0), work)

    return rule


def worst_error(net: bl.Network, data: np.ndarray, cooling: Any = None) -> float:
    """The largest gap between mean output and target: settled through `cooling`, or else at equilibrium."""
    k = data.shape[1] - 1
    if cooling:
        return np.abs(bl.deterministic_annealing(net, data[:, :k], cooling)[:, k] - data[:, k]).max()
    p = bl.equilibrium(net, 1).reshape(2**k, 2, -1).sum(axis=2)
    return np.abs(p[:, 1] / np.maximum(p.sum(axis=1), 1e-300) - data[:, k]).max()


def run(task: str, entry: Entry, seed: int, most_work: float) -> bl.History | None:
    """The run up to the finishing line, if it gets there within `most_work` unit updates."""
    (data, hidden), (name, settings, rate) = TASKS[task], entry
    k, rule = data.shape[1] - 1, getattr(bl.rules, name, averaged)(**settings)
    start = bl.untrained(bl.layers(k, hidden, 1), rng=seed)
    epochs = int(min(20_000, 10 + most_work / bl.gradient(start, data, rule, inputs=k).work))

    def passes(net: bl.Network) -> bool:
        return worst_error(net, data, settings["cooling"] if name == "mean_field" else None) < LINE

    tests = 10 * 1.03 ** np.arange(260)
    history = bl.train(start, data, rule, epochs, rate, seed, inputs=k, checkpoints=tests, until=passes, quiet=True)
    return history if passes(history.model) else None


def median_work(task: str, entry: Entry, seeds: range, most_work: float) -> float:
    works: list[float] = []
    for seed in seeds:
        history = run(task, entry, seed, most_work)
        works.append(history.work[-1] if history else np.inf)
        if np.isinf(works).sum() > len(seeds) / 2:
            return np.inf
    return np.median(works)


def tuned(task: str, name: str) -> Entry:
    """Shortlist 40 settings on 9 seeds, then choose among them on 201 more. Many runs stall, so medians are noisy."""
    entries, first, second = [(name, *choice) for choice in product(GRIDS[name], RATES)], [], []
    for entry in entries:
        first.append(median_work(task, entry, range(500, 509), 8 * min([5e4, *first])))
    shortlist = [entries[k] for k in np.argsort(first)[:40]]
    for entry in shortlist:
        second.append(median_work(task, entry, range(1000, 1201), 1.1 * min([6e5, *second])))
    return shortlist[np.argmin(second)]


def with_restarts(works: np.ndarray) -> float:
    """The mean work to finish, if a run that stalls is begun afresh at the best possible moment."""
    return min(np.minimum(works, limit).mean() / np.mean(works <= limit) for limit in works[np.isfinite(works)])


if __name__ == "__main__":
    for task in TASKS:
        medians = []
        for name in GRIDS:
            entry = tuned(task, name)
            runs = [run(task, entry, seed, MOST_WORK) for seed in range(400)]
            costs = [(done.work[-1], 1000 * done.seconds[-1]) if done else (np.inf, np.inf) for done in runs]
            low, middle, high = np.quantile(costs, [0.25, 0.5, 0.75], axis=0, method="nearest")
            work, ms = (f"{middle[k]:,.0f} ({low[k]:,.0f} to {high[k]:,.0f})" for k in (0, 1))
            errors = [worst_error(done.model, TASKS[task][0]) for done in runs if done]
            print(f"{task}, {entry}: {len(errors)} of 400 finish; {work} updates; {ms} ms")
            print(f"  run with noise, those weights have a median worst error of {np.median(errors):.2f}")
            medians.append([*middle, with_restarts(np.array(costs)[:, 0])])
            ratios = np.divide(medians[-1], medians[0]).round(1)
            print(f"  times the deterministic machine's updates, time, and updates with restarts: {ratios}", flush=True)
