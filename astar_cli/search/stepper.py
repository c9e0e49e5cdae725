"""A search that is run a few steps at a time, to be watched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, count

from astar_cli.buffers import ints_from, zeros
from astar_cli.directions import STEPS
from astar_cli.errors import MazeError
from astar_cli.maze import Cell
from astar_cli.results.explanations import Expansion, Exploration, Listed
from astar_cli.search.engines.costs import estimate_each
from astar_cli.search.engines.walls import explored
from astar_cli.search.grid import Grid
from astar_cli.search.query import STRIDE, Query
from astar_cli.solution import Solution


class Stepper:
    """It has an engine of its own, and closes the same cells in the same order as `solve`."""

    def __init__(self, grid: Grid, query: Query) -> None:
        if query.via or grid.rules.visit_all:
            raise MazeError(
                f"{'--via' if query.via else '--visit-all'} takes many searches, and only one can "
                "be shown; watch a leg at a time, with --start and --goal"
            )
        self._grid, self._query = grid, query
        self._search = grid.engine(keeps_g=True)
        self._goals = grid.goals(map(grid.maze.index, query.goals))
        query.begin(grid, self._search)

    @classmethod
    def replaying(cls, solution: Solution) -> Stepper:
        """The search that found a solution. For a partial one, it is the search that failed."""
        grid = Grid.of(solution)
        partial = solution.status == "partial"
        return cls(grid, Query(grid, solution.start, solution.goals, solution.via, partial))

    @property
    def expanded(self) -> int:
        return self._search.expanded

    @property
    def opened(self) -> int:
        return self._search.opened

    @property
    def finished(self) -> bool:
        return self._search.finished

    def run(self, expansions: int) -> bool:
        """Close up to so many more cells. True once the search is over."""
        return self._search.run(expansions)

    def solution(self) -> Solution:
        """What it has found so far."""
        return self._query.result(self._grid, self._search)

    def exploration(self, figure: str | None = None) -> Exploration:
        """The cells reached so far, with their "g", "h" or "f" if that is asked for."""
        states = explored(self._search)
        if figure is None:
            return Exploration(states)
        reached = ints_from(compress(count(), states))
        values = self._grid.figure(figure, *self._g_and_h(reached))
        return Exploration(states, figure, dict(zip(reached, values)))

    def _g_and_h(self, cells: Sequence[int]) -> tuple[Sequence[float], Sequence[float]]:
        h = zeros("d", len(cells))
        estimate_each(self._goals, cells, h)
        return list(map(self._search.g.__getitem__, cells)), h

    def expansions(self, with_open_list: bool = False) -> Iterator[Expansion]:
        """Every step from the first, each made only when it is asked for."""
        if self._grid.rules.minds_turns:
            raise MazeError(
                "a trace lists each cell once, and a search that minds turns meets it with many "
                "headings; drop --fewest-turns and --turn-cost"
            )
        if obstacle := self._grid.algorithm.untraceable:
            raise MazeError(obstacle)
        return self._expansions(with_open_list)

    def _expansions(self, with_open_list: bool) -> Iterator[Expansion]:
        search = self._search
        newest_first = search.open_list.newest_first
        # Each open cell with its F as the kernel has it, in the order of being opened or improved.
        open_cells = dict([self._entry(self._grid.maze.index(self._query.start))])
        while not search.finished:
            search.run(1)
            step = Expansion(search.expanded, open_cells.pop(search.current)[1], [], [], None)
            for child, (priority, after) in map(self._entry, self._children(step.closed.cell)):
                if child not in open_cells:
                    step.opens.append(after)
                else:
                    step.improves.append((open_cells[child][1], after))
                    # With an unchanged F, as in greedy search, the oldest entry keeps its place.
                    if newest_first or priority != open_cells[child][0]:
                        del open_cells[child]
                open_cells[child] = priority, after
            if not open_cells:
                search.run(1)  # lets the kernel find that nothing is left
            if with_open_list:
                by_age = reversed(open_cells.values()) if newest_first else open_cells.values()
                in_order = sorted(by_age, key=lambda entry: entry[0])
                step = step._replace(open_list=[listed for _, listed in in_order])
            yield step

    def _children(self, cell: Cell) -> Iterator[int]:
        """The neighbours whose parent is `cell`. It has only just closed, so each is its doing."""
        maze = self._grid.maze
        steps = (STEPS[direction] for direction in self._grid.rules.directions)
        around = filter(maze.contains, ((cell[0] + down, cell[1] + right) for down, right in steps))
        return (i for i in map(maze.index, around) if self._search.parent(i) == maze.index(cell))

    def _entry(self, index: int) -> tuple[int, tuple[float, Listed]]:
        search, cols = self._search, self._grid.cols
        g_and_h = self._g_and_h(ints_from([index]))
        [g], [h], [f] = (self._grid.figure(name, *g_and_h) for name in "ghf")
        cell, parent = divmod(index, cols), search.parent(index)
        listed = Listed(cell, g, h, f, divmod(parent, cols) if parent >= 0 else None)
        return index, (search.priority(index), listed)


def exploration(solution: Solution, figure: str | None = None) -> Exploration:
    """The cells that the search for a solution reached, with their "g", "h" or "f" if asked."""
    stepper = Stepper.replaying(solution)
    while not stepper.run(STRIDE):
        pass
    return stepper.exploration(figure)
