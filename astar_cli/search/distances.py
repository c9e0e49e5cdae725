"""Costs from one cell to many, by Dijkstra's algorithm with no goal."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from astar_cli.maze import Cell
from astar_cli.results.distances import Distances
from astar_cli.rules import read_number
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.walls import closed_within
from astar_cli.search.grid import Grid
from astar_cli.search.query import STRIDE, Progress, standing_on, unmarked

_FIRST_STRIDE = 256


class Flood:
    """An engine that spreads from a cell in order of cost, and keeps every G."""

    def __init__(self, grid: Grid, progress: Progress, **flags: Any) -> None:
        self.grid = grid.searched_by(algorithm="dijkstra", heuristic="zero", weight=1, **flags)
        self._progress = progress
        self.search: Search = self.grid.engine(keeps_g=True)

    def begin(self, start: int) -> None:
        self.search.begin(start, self.grid.goals(()))

    def run_until(self, is_done: Callable[[], bool]) -> None:
        """Ask seldom, but never spread much more than twice as far as is needed."""
        search = self.search
        while not search.run(min(max(search.expanded, _FIRST_STRIDE), STRIDE)) and not is_done():
            if self._progress:
                self._progress(search.expanded)

    def run_past(self, g: float) -> None:
        self.run_until(lambda: self.search.g[self.search.current] > g)


def distances(
    grid: Grid, start: Cell | None, within: float | None, progress: Progress
) -> Distances:
    start = grid.maze.start if start is None else start
    if start is None:
        raise unmarked(grid.maze, "start")
    start = standing_on(grid, "start", start)
    flood = Flood(grid, progress, fewest_turns=False)
    pricing, limit = flood.grid.pricing, math.inf
    if within is not None:
        within = read_number(within, "--within is a cost from 0", most=math.inf)
        limit = pricing.greatest_within(within)
    flood.begin(grid.maze.index(start))
    flood.run_past(limit)
    reached, farthest = closed_within(flood.search, limit, pricing.tolerance)
    g = memoryview(flood.search.g)  # type: ignore[arg-type]
    pricing.total(g[farthest])  # refuses what cannot be added exactly
    return Distances(
        maze=grid.maze,
        rules=grid.rules,
        start=start,
        within=within,
        reached=reached,
        g=g,
        in_user_units=pricing.in_user_units,
        farthest=divmod(farthest, grid.cols),
    )
