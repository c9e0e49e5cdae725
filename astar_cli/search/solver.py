"""The door to the search: a maze and its rules go in, and solutions come out.

What only some queries need is imported when they do, to keep start-up short.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from threading import Lock
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError
from astar_cli.maze import Cell, Maze
from astar_cli.rules import SearchFlags
from astar_cli.search.grid import Grid
from astar_cli.search.query import STRIDE, Cells, Progress, Query
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from astar_cli.results.distances import Distances
    from astar_cli.results.explanations import Verdict
    from astar_cli.search.stepper import Stepper
    from astar_cli.search.updates import LiveMap


class Solver:
    """A maze, as it is now, prepared for any number of queries. Threads take turns at it."""

    def __init__(self, maze: Maze, **flags: Unpack[SearchFlags]) -> None:
        # The engine's grid, and the one that results keep. They differ once the map is updated.
        self._grid = self._kept = _checked(maze, flags)
        self._search = self._grid.engine()
        self._live: LiveMap | None = None
        self._lock = Lock()
        self.rules = self._grid.rules

    @property
    def maze(self) -> Maze:
        return self._kept.maze

    def solve(
        self,
        start: Cell | None = None,
        goal: Cells | None = None,
        *,
        via: Cells = (),
        partial: bool = False,
        progress: Progress = None,
    ) -> Solution:
        """Find a path to `goal`, or to the cheapest of several. A missing end is the maze's own.

        It stops at each cell of `via`, in order. With `partial` and no path, it goes as near as it
        can. During a long search, `progress` is called with the count of cells expanded so far.
        It must not use this solver, which is busy.
        """
        with self._lock:
            grid, search, rules = self._grid, self._search, self.rules
            query = Query(grid, start, goal, via, partial)
            if query.via or partial or rules.visit_all or rules.minds_turns:
                from astar_cli.search.journeys import travel

                return travel(grid, self._kept, search, query, progress)
            query.begin(grid, search)
            while not search.run(STRIDE):
                if progress:
                    progress(search.expanded)
            return query.result(self._kept, search)

    def stepper(self, start: Cell | None = None, goal: Cells | None = None) -> Stepper:
        """The search that `solve` would make, to be run a step at a time."""
        from astar_cli.search.stepper import Stepper

        grid = self._kept
        return Stepper(grid, Query(grid, start, goal))

    def judge(
        self,
        cells: Iterable[Cell],
        start: Cell | None = None,
        goal: Cells | None = None,
        via: Cells = (),
    ) -> Verdict:
        """Walk a route, which begins with the start, as an answer to that query."""
        from astar_cli.search.judge import judge

        grid = self._kept
        return judge(grid, Query(grid, start, goal, via), cells)

    def reach(
        self, start: Cell | None = None, *, within: float | None = None, progress: Progress = None
    ) -> Distances:
        """The least cost of every cell that can be reached, for at most `within` if it is given."""
        from astar_cli.search.distances import distances

        return distances(self._kept, start, within, progress)

    def distances(
        self, start: Cell | None = None, *, within: float | None = None
    ) -> list[list[float | None]]:
        """The same as rows of costs, with None out of reach."""
        return list(self.reach(start, within=within).rows())

    def update(self, cells: Mapping[Cell, float | None]) -> None:
        """Give cells a new cost, or None for a wall, on this solver's map alone."""
        from astar_cli.search.updates import LiveMap

        with self._lock:
            live = self._live = self._live or LiveMap(self._grid)
            live.update(cells)
            self._grid, self._kept, self._search = live.grid, live.kept, live.search


def solve(
    maze: Maze,
    *,
    start: Cell | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    partial: bool = False,
    **flags: Unpack[SearchFlags],
) -> Solution:
    """Find a path through `maze`. With no flags it is a shortest one under the format's rules."""
    return Solver(maze, **flags).solve(start, goal, via=via, partial=partial)


def obstacle(maze: Maze, **flags: Unpack[SearchFlags]) -> str | None:
    """Why the algorithm and the other flags do not fit a maze, if they do not."""
    try:
        _checked(maze, flags)
    except MazeError as error:
        return error.message
    return None


def _checked(maze: Maze, flags: SearchFlags) -> Grid:
    if not isinstance(maze, Maze):
        raise MazeError(
            f"this takes a Maze, not a {type(maze).__name__}; use Maze.from_rows for costs, "
            "Maze.from_walls for walls, parse for text, or load for a file"
        )
    return Grid.checked(maze, **flags)
