"""A maze and its rules go in, and solutions come out."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from threading import RLock
from time import perf_counter
from typing import TYPE_CHECKING, Any

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.model.solution import Solution
from astar_cli.options.places import Coverage
from astar_cli.options.rules import SHORTEST, Rules
from astar_cli.search.engines.kernel import Search
from astar_cli.search.grid import Grid
from astar_cli.search.query import EXPANSIONS_PER_RUN, Cells, Progress, Query, checked_starts
from astar_cli.search.selection import plain_engine

if TYPE_CHECKING:
    from astar_cli.model.results import Reach
    from astar_cli.search.updates import LiveMap
    from astar_cli.search.workspace import Workspace

_BUSY = "this Solver is in the middle of a search", "give the callback a Solver of its own"


class Solver:
    """A maze, as it is now, prepared for any number of queries. Threads take turns at it."""

    def __init__(self, maze: Maze, **flags: Any) -> None:
        # The engine's grid, and the one that results keep. They differ once the map is updated.
        self._grid = self._snapshot = Grid.checked(maze, **flags)
        self._search = self._new_engine()
        self._workspace: Workspace | None = None
        self._live: LiveMap | None = None
        # Reentrant, so that a callback which uses this solver is refused and does not hang.
        self._lock, self._is_busy = RLock(), False
        self.rules = self._grid.rules

    def _new_engine(self) -> Search | None:
        """A plain grid's engine is kept for every query. The general engine keeps a workspace."""
        if self._grid.is_plain:
            return plain_engine(self._grid)
        _ = self._grid.moves  # refuses what does not fit the maze now, and not at the first query
        return None

    @property
    def maze(self) -> Maze:
        return self._snapshot.maze

    def solve(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        via: Cells = (),
        partial: bool = False,
        max_cost: float | None = None,
        progress: Progress = None,
    ) -> Solution:
        """Find a path to `goal`, or to the cheapest of several. A missing end is the maze's own.

        It stops at each cell of `via`, in order. With `partial` and no path, it goes as near as it
        can. A route that costs more than `max_cost`, which replaces the solver's own, is no route.
        During a long search, `progress` is called with the count of cells expanded so far.
        No callback can solve or update with this solver, which is busy.
        """
        with self._lock:
            if self._is_busy:
                raise MazeError(*_BUSY)
            grid, snapshot = self._grid, self._snapshot
            query = Query(grid, start, goal, via, partial)
            if max_cost is not None:
                max_cost = Rules.max_cost.read(max_cost)
                grid, snapshot = grid.capped(max_cost), snapshot.capped(max_cost)
            try:
                self._is_busy = True
                if grid.rules.is_capped and not grid.f_is_a_bound:
                    solution = self._answer_with_proof(grid, snapshot, query, progress)
                else:
                    solution = self._answer(grid, snapshot, query, progress)
            except BaseException:
                self._start_afresh()
                raise
            finally:
                self._is_busy = False
        return solution

    def _answer(self, grid: Grid, snapshot: Grid, query: Query, progress: Progress) -> Solution:
        search = self._search = self._search or self._new_engine()
        if search and query.is_plain and not query.partial:
            query.begin(grid, search)
            while not search.run(EXPANSIONS_PER_RUN):
                if progress:
                    progress(search.expanded)
            return query.result(snapshot, search)
        from astar_cli.search.planner import Planner

        workspace = self._kept_workspace()
        query.began = perf_counter()  # loading the modules is no part of the search
        return Planner(grid, search, progress, workspace).answer(query, snapshot)

    def _kept_workspace(self) -> Workspace:
        if self._workspace is None:
            from astar_cli.search.workspace import Workspace

            self._workspace = Workspace(self._grid)
        return self._workspace

    def _answer_with_proof(
        self, grid: Grid, snapshot: Grid, query: Query, progress: Progress
    ) -> Solution:
        """A search such as greedy cannot tell that no route is within `max_cost`, so A* is asked.

        Its answer stands unless the search itself then finds a route that is cheap enough.
        """
        from astar_cli.search.planner import Planner

        exact = grid.searched_by(**SHORTEST)
        kernel = plain_engine(exact, keeps_g=True) if exact.is_plain else None  # quickest to set up
        has_same_prices = exact.pricing.step_costs == grid.pricing.step_costs
        planner = Planner(
            exact, kernel, progress, self._kept_workspace() if has_same_prices else None
        )
        shortest = planner.answer(query, snapshot.searched_by(**SHORTEST))
        if not shortest:
            return shortest
        own = self._answer(grid, snapshot, query, progress)
        is_within = own and own.cost is not None and own.cost <= grid.rules.max_cost
        return own if is_within else shortest

    def _start_afresh(self) -> None:
        """Ctrl-C can leave an engine or an update half done, so go back to the last whole map."""
        self._grid, self._search, self._live = self._snapshot, None, None
        self._workspace = None

    def reach(
        self,
        start: Cells | None = None,
        *,
        within: float | None = None,
        required: Sequence[Cell] = (),
        exits: Sequence[Cell] = (),
        progress: Progress = None,
    ) -> Reach:
        """The least cost of every cell that can be reached, for at most `within` if it is given."""
        from astar_cli.search.diagnosis import obstacle_of, why_no_end
        from astar_cli.search.floods import reach

        grid = self._snapshot.capped(math.inf)
        for row, col in required:
            if not grid.maze.contains((row, col)):
                last = f"{grid.rows - 1},{grid.cols - 1}"
                cell = Coverage.require.set_to((row, col))
                raise MazeError(Message("{} is outside the grid, which ends at {}", cell, last))
        starts, escape = checked_starts(grid, start), None
        if exits := [grid.maze.checked_end(Coverage.escape, cell) for cell in exits]:
            from astar_cli.search.traps import Escape

            escape = Escape(grid, starts, exits, progress)  # first, as it has the lower limits
        found = reach(grid, starts, within, required, progress)
        if escape:
            found.exits, (found.traps, found.way_in) = exits, escape.traps(found)
        has_no_exit = not any(found.reached[grid.maze.index(cell)] for cell in exits)
        wanted = [*found.missed, *(exits if has_no_exit else ())]
        if wanted and within is None:
            found.obstacle = obstacle_of(grid, found.starts, wanted, found.reached)
            if entered := [cell for cell in found.missed if found.reached[grid.maze.index(cell)]]:
                found.problem = why_no_end(grid, found.starts, (), entered[:1])
        return found

    def distances(
        self, start: Cells | None = None, *, within: float | None = None
    ) -> list[list[float | None]]:
        """The least cost of every cell, as rows, with None out of reach."""
        return self.reach(start, within=within).distances

    def update(self, cells: Mapping[Cell, float | None]) -> None:
        """Give cells a new cost, or None for a wall, on this solver's map alone."""
        from astar_cli.search.updates import LiveMap

        with self._lock:
            if self._is_busy:
                raise MazeError(*_BUSY)
            try:
                self._workspace = None
                live = self._live = self._live or LiveMap(self._grid)
                live.update(cells)
                self._grid, self._snapshot, self._search = live.grid, live.snapshot, live.search
            except BaseException:
                self._start_afresh()
                raise


def unsupported_reason(maze: Maze, **flags: Any) -> str | None:
    """Why the algorithm and the other flags do not fit a maze, if they do not."""
    try:
        Grid.checked(maze, **flags)
    except MazeError as error:
        return error.message
    return None
