"""`rules.sampled` on six units, against a rule that calls `bl.sample` twice: python -m benchmarks.training"""

import numpy as np

import boltzlab as bl

from . import timed

PARITY, START, EPOCHS = bl.data.parity(3), bl.untrained(6, rng=0), 100


def planned_afresh(chains: int, cooling: np.ndarray) -> bl.rules.Rule:
    held = dict(enumerate(PARITY.repeat(chains, axis=0).T))

    def rule(net, cases, memory, rng):
        products = []
        for clamped in (held, {}):
            v = bl.sample(net, [*cooling, *[1] * 5], 4 * chains, rng, clamped=clamped, trajectory=True)[-5:]
            v = v.reshape(-1, 6).astype(float)
            products.append(v.T @ v / len(v))
        gap = products[0] - products[1]
        return bl.Gradient(gap * (1 - np.eye(6)), -gap.diagonal(), 0)

    return rule


def run(rule: bl.rules.Rule) -> bl.History:
    return bl.train(START, PARITY, rule, EPOCHS, 0.1, 0, checkpoints=1, quiet=True)


if __name__ == "__main__":
    print("| chains a pattern | cooling sweeps | ns a unit update | times as fast |\n|--:|--:|--:|--:|")
    for chains, sweeps in [(1, 4), (10, 4), (10, 30), (50, 30), (500, 30)]:
        cooling = np.geomspace(4, 1, sweeps)
        history, ours = timed(run, bl.rules.sampled(chains, cooling))
        theirs = timed(run, planned_afresh(chains, cooling))[1]
        print(f"| {chains} | {sweeps} | {1e9 * ours / history.work[-1]:.1f} | {theirs / ours:.1f} |")
