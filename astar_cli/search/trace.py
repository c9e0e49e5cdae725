"""Watch the kernel at work. Everything here is read from it, and nothing is searched again."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError
from astar_cli.rules import STEPS
from astar_cli.search import sweeps
from astar_cli.search.solver import Query, Solver
from astar_cli.solution import CLOSED, OPEN, Expansion, Exploration, Listed, Scorer


class WatchedSolver(Solver):
    """The same search in the same order, on the open list that keeps each cell's G to be read."""

    keeps_every_g = True


class Trace:
    """The steps of a search, each made only when it is asked for."""

    def __init__(self, solver: WatchedSolver, with_open_list: bool = False) -> None:
        if solver.rules.algorithm == "jps":
            raise MazeError(
                "a trace lists each cell's neighbours, which jps leaps over; use -a astar"
            )
        self._solver, self._with_open_list = solver, with_open_list
        self.query = Query(solver)

    def __iter__(self) -> Iterator[Expansion]:
        search, maze, rules = self._solver.search, self._solver.maze, self._solver.rules
        start = maze.index(self.query.start)
        open_cells = {start: self._listed(start)}  # in the order of being opened or improved
        while not search.finished:
            search.run(1)
            closed = open_cells.pop(search.current)
            step = Expansion(search.expanded, closed, [], [], None)
            for down, right in STEPS:
                cell = closed.cell[0] + down, closed.cell[1] + right
                if (
                    maze.contains(cell)
                    and search.parent(index := maze.index(cell)) == search.current
                ):
                    before, after = open_cells.get(index), self._listed(index)
                    if before is None:
                        step.opens.append(after)
                    else:
                        step.improves.append((before, after))
                        # With an unchanged F, as in greedy search, the oldest entry still counts.
                        if after.f != before.f or rules.ties == "newest":
                            del open_cells[index]
                    open_cells[index] = after
            if self._with_open_list:
                by_age = (
                    reversed(open_cells.values()) if rules.ties == "newest" else open_cells.values()
                )
                step = step._replace(open_list=sorted(by_age, key=lambda listed: listed.f))
            if not open_cells:
                search.run(1)  # lets the kernel find that nothing is left
            yield step

    def _listed(self, index: int) -> Listed:
        search, cols = self._solver.search, self._solver.maze.cols
        [g], [h], [f] = self.query.figures([index], [search.g[index]]).values()
        parent = search.parent(index)
        return Listed(divmod(index, cols), g, h, f, divmod(parent, cols) if parent >= 0 else None)


def exploration(solver: Solver, scorer: Scorer, show: str = "explored") -> Exploration:
    """The cells that the solver's latest query reached, with their "g", "h" or "f" if asked."""
    states = sweeps.explored(solver.search, solver.maze.ground)
    if show == "explored":
        return Exploration(states)
    reached = list(compress(count(), states.translate(byte_table({OPEN: 1, CLOSED: 1}))))
    figures = scorer.figures(reached, list(map(solver.search.g.__getitem__, reached)))
    return Exploration(states, show, dict(zip(reached, figures[show])))
