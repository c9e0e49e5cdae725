# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Costs over a whole grid, and along a path."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence

from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals

ENDLESS = float("inf")
ALL_WHOLE = 2.0**52  # every double from here up is whole, so adding this drops any fraction


def cost_range(costs: Sequence[float], ground: bytes) -> tuple[float, float, bool]:
    """The least and the greatest cost of a cell that is no wall, and whether all are whole.

    A nan counts as infinite.
    """
    if len(costs) != len(ground):
        raise ValueError("a grid needs one cost for each cell")
    least, greatest, whole = ENDLESS, 0.0, True
    for cell in range(len(ground)):
        if ground[cell]:
            cost = costs[cell]
            if not least <= cost <= greatest:
                least, greatest = min(least, cost), max(greatest, cost if cost == cost else ENDLESS)
            whole &= cost + ALL_WHOLE - ALL_WHOLE == cost
    return least, greatest, whole


def costs_along(
    path: Sequence[int],
    directions: bytes,
    step_prices: list[float],
    cell_costs: Sequence[float] | None,
    turn_prices: tuple[float, ...],
    heading: int,
) -> MutableSequence[float]:
    """For each cell of a path, the cost of the step into it and of the turn before that."""
    prices, turns = step_prices, turn_prices  # which Cython copies into C arrays
    costs = result = zeros("d", len(path))
    for step in range(1, len(path)):
        direction = directions[step - 1]
        price = prices[direction]
        if cell_costs is not None:
            price *= cell_costs[path[step]]
        costs[step] = price + turns[8 * heading + direction]
        heading = direction
    return result


def accumulate(costs: MutableSequence[float]) -> None:
    """Turn each cost into the sum up to it."""
    for step in range(1, len(costs)):
        costs[step] += costs[step - 1]


def estimate_each(
    goals: Goals, cells: Sequence[int], h: MutableSequence[float], beyond: float = 0
) -> None:
    """Fill in H for each of `cells`, with the estimate for what lies `beyond` the goals."""
    for step in range(min(len(cells), len(h))):
        h[step] = goals.estimate(cells[step] // goals.cols, cells[step] % goals.cols) + beyond
