"""G and H along a path, after the fact, so that a solution need not keep its search's memory.

All of it is in the kernel's units.
"""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from astar_cli.buffers import zeros
from astar_cli.directions import STEPS
from astar_cli.route import Route
from astar_cli.search.engines.costs import accumulate, costs_along
from astar_cli.search.engines.goals import estimate_each
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.search.grid import Grid


def step_costs(grid: Grid, route: Route) -> MutableSequence[float]:
    """The cost of the step into each cell of a route, which for the first is 0."""
    prices = [grid.pricing.step_costs[abs(down * right)] for down, right in STEPS]
    return costs_along(route.path.indexes, route.directions, prices, grid.cell_costs)


def g_along(grid: Grid, route: Route) -> Sequence[float]:
    g = step_costs(grid, route)
    accumulate(g)
    return g


def h_along(grid: Grid, solution: Solution) -> Sequence[float]:
    """The estimate to the next stop, and on from stop to stop, and from the last to a goal."""
    cells = solution.path.indexes
    h, beyond = zeros("d", len(cells)), 0.0
    last_leg = solution.missed or ([solution.path[-1]] if grid.rules.visit_all else solution.goals)
    goals = grid.goals(row * grid.cols + col for row, col in last_leg)
    for end, first in pairwise((len(cells) - 1, *reversed(solution.stop_steps), 0)):
        estimate_each(goals, cells[first : end + 1], h[first : end + 1], beyond)
        goals, beyond = grid.goals([cells[first]]), h[first]
    return h
