"""Watch the kernel at work. Everything here is read from it, and nothing is searched again."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError
from astar_cli.maze import Cell
from astar_cli.rules import STEPS
from astar_cli.search.engines import regions
from astar_cli.search.solver import Query, Solver, WatchedSolver
from astar_cli.solution import CLOSED, OPEN, Expansion, Exploration, Listed, Scorer


class Trace:
    """The steps of a search, each made only when it is asked for."""

    def __init__(self, solver: WatchedSolver, with_open_list: bool = False) -> None:
        if solver.rules.algorithm == "jps":
            raise MazeError(
                "a trace lists each cell's neighbours, which jps leaps over; use -a astar"
            )
        self._solver, self._with_open_list = solver, with_open_list
        self._newest_first = solver.rules.ties == "newest"
        # Each open cell with its F as the kernel has it, in the order of being opened or improved.
        self._open: dict[int, tuple[float, Listed]] = {}
        self.query = Query(solver)

    def __iter__(self) -> Iterator[Expansion]:
        search = self._solver.search
        self._record(self._solver.maze.index(self.query.start))
        while not search.finished:
            search.run(1)
            step = Expansion(search.expanded, self._open.pop(search.current)[1], [], [], None)
            for child in self._children(step.closed.cell):
                before, after = self._record(child)
                if before:
                    step.improves.append((before, after))
                else:
                    step.opens.append(after)
            if not self._open:
                search.run(1)  # lets the kernel find that nothing is left
            yield step._replace(open_list=self._open_list()) if self._with_open_list else step

    def _children(self, cell: Cell) -> Iterator[int]:
        """The neighbours whose parent is `cell`. It has only just closed, so each is its doing."""
        maze, search = self._solver.maze, self._solver.search
        around = ((cell[0] + down, cell[1] + right) for down, right in STEPS)
        indexes = map(maze.index, filter(maze.contains, around))
        return (index for index in indexes if search.parent(index) == maze.index(cell))

    def _record(self, index: int) -> tuple[Listed | None, Listed]:
        """Note that a cell was opened or improved. Gives it as it was, and as it is."""
        search, cols = self._solver.search, self._solver.maze.cols
        [g], [h], [f] = self.query.scorer.figures([index], [search.g[index]]).values()
        parent = search.parent(index)
        after = Listed(divmod(index, cols), g, h, f, divmod(parent, cols) if parent >= 0 else None)
        [priority] = self.query.scorer.kernel_figures([index], [search.g[index]])["f"]
        old_priority, before = self._open.get(index, (None, None))
        # With an unchanged F, as in greedy search, the oldest entry keeps its place.
        if before and (priority != old_priority or self._newest_first):
            del self._open[index]
        self._open[index] = priority, after
        return before, after

    def _open_list(self) -> list[Listed]:
        by_age = reversed(self._open.values()) if self._newest_first else self._open.values()
        return [listed for _, listed in sorted(by_age, key=lambda entry: entry[0])]


def exploration(solver: Solver, scorer: Scorer, figure: str | None = None) -> Exploration:
    """The cells that the latest query reached. A `WatchedSolver` can add their "g", "h" or "f"."""
    states = regions.explored(solver.search, solver.maze.ground)
    if figure is None:
        return Exploration(states)
    reached = list(compress(count(), states.translate(byte_table({OPEN: 1, CLOSED: 1}))))
    figures = scorer.figures(reached, list(map(solver.search.g.__getitem__, reached)))
    return Exploration(states, figure, dict(zip(reached, figures[figure])))
