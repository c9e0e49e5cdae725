# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Costs over a whole grid, and along a path."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence

from astar_cli.buffers import zeros

INFINITE = float("inf")
ALL_WHOLE = 2.0**52  # every double from here up is whole, so adding this drops any fraction


def cost_range(costs: Sequence[float], ground: bytes) -> tuple[float, float, bool]:
    """The least and the greatest cost of a cell that is no wall, and whether all are whole.

    A nan counts as infinite.
    """
    if len(costs) != len(ground):
        raise ValueError("a grid needs one cost for each cell")
    least, greatest, whole = INFINITE, 0.0, True
    for cell in range(len(ground)):
        if ground[cell]:
            cost = costs[cell]
            if not least <= cost <= greatest:
                least = min(least, cost)
                greatest = max(greatest, cost) if cost == cost else INFINITE
            whole &= cost + ALL_WHOLE - ALL_WHOLE == cost
    return least, greatest, whole


def keep_within(costs: MutableSequence[float], limit: float) -> bytearray:
    """Make each cost above `limit` infinite. Give a byte a cell, which is 1 for those left."""
    result = bytearray(len(costs))
    within = result
    for cell in range(len(costs)):
        if costs[cell] <= limit and costs[cell] < INFINITE:
            within[cell] = 1
        else:
            costs[cell] = INFINITE
    return result


def most_expensive(costs: Sequence[float], tolerance: float) -> int:
    """The first cell with the greatest finite cost, give or take the share `tolerance`."""
    found, greatest = 0, -1.0
    for cell in range(len(costs)):
        if greatest + tolerance * greatest < costs[cell] < INFINITE:
            found, greatest = cell, costs[cell]
    return found


def costs_along(
    path: Sequence[int],
    directions: bytes,
    step_prices: list[float],
    cell_costs: Sequence[float] | None,
) -> MutableSequence[float]:
    """For each cell of a path through a plain maze, the cost of the step into it."""
    prices = step_prices  # which Cython copies into a C array
    costs = result = zeros("d", len(path))
    for step in range(1, len(path)):
        price = prices[directions[step - 1]]
        costs[step] = price if cell_costs is None else price * cell_costs[path[step]]
    return result


def accumulate(costs: MutableSequence[float]) -> None:
    """Turn each cost into the sum up to it."""
    for step in range(1, len(costs)):
        costs[step] += costs[step - 1]
