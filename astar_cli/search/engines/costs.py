# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Costs over a whole grid, and along a path."""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals


def cost_range(costs: Sequence[float], ground: bytes) -> tuple[float, float]:
    """The least and the greatest cost of a cell that is no wall."""
    if len(costs) != len(ground):
        raise ValueError("a grid needs one cost for each cell")
    least, greatest = float("inf"), 0.0
    for cell in range(len(ground)):
        if ground[cell]:
            least, greatest = min(least, costs[cell]), max(greatest, costs[cell])
    return least, greatest


def g_along(
    path: Sequence[int], cols: int, straight: float, diagonal: float, costs: Sequence[float] | None
) -> Sequence[float]:
    """The cost of each part of a path that begins at its start."""
    result: Sequence[float]
    g = result = zeros("d", len(path))
    for step in range(1, len(path)):
        cell, before = path[step], path[step - 1]
        is_straight = cell // cols == before // cols or cell % cols == before % cols
        price = straight if is_straight else diagonal
        g[step] = g[step - 1] + (price if costs is None else price * costs[cell])
    return result


def estimates(goals: Goals, cells: Sequence[int]) -> list[float]:
    """H for each of `cells`."""
    return [goals.estimate(cell // goals.cols, cell % goals.cols) for cell in cells]
