"""Units that no link joins cannot hear each other, so updating them together is the same as in turn.

Every sweep here uses that to make fewer and larger NumPy calls. Plain version: `oracles.sweep_table`.
"""

import numpy as np

from .._support.validate import Array


def unlinked_groups(linked: Array, units: Array) -> list[list[int]]:
    """Colour the graph greedily. No link joins two units of a group, so they can update together."""
    groups: list[list[int]] = []
    barred: list[int] = []  # for each group, a bit for each unit that is linked to one of its members
    for unit, row in zip(units.tolist(), np.packbits(linked, axis=1, bitorder="little")[units]):
        # Only the latest groups are tried, or a network with every link would cost n**2 vain looks.
        recent = range(max(0, len(groups) - 40), len(groups))
        colour = next((c for c in recent if not barred[c] >> unit & 1), len(groups))
        if colour == len(groups):
            groups.append([])
            barred.append(0)
        groups[colour].append(unit)
        barred[colour] |= int.from_bytes(row.tobytes(), "little")
    return groups
