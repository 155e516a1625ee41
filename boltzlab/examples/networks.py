"""The three small networks that recur through the course."""

from __future__ import annotations

from ..models.network import Network


def three_units(w12: float, w13: float, w23: float, thresholds: list[float]) -> Network:
    """A network of three units from its three weights."""
    return Network([[0, w12, w13], [w12, 0, w23], [w13, w23, 0]], thresholds)


lecture = three_units(0.1, -0.7, 0.4, [-0.9, -0.2, 0.3])
homework = three_units(0.2, -0.6, 0.4, [-0.9, 0.2, -0.7])
trap = three_units(-1.5, -1.0, -0.9, [-0.9, -0.1, -0.2])
