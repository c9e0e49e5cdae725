"""One maze, searched in every way that fits it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from astar_cli.maze import Cell, Maze
from astar_cli.results.compare import Comparison, Entrant
from astar_cli.rules import HEURISTICS, SearchFlags, plain
from astar_cli.search.algorithms import ALGORITHMS
from astar_cli.search.query import Cells, Progress
from astar_cli.search.solver import Solver, obstacle

if TYPE_CHECKING:
    from typing_extensions import Unpack


def compare(
    maze: Maze,
    *,
    start: Cell | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    progress: Progress = None,
    **flags: Unpack[SearchFlags],
) -> Comparison:
    """The solution of each search that fits, and how much dearer it is than the shortest."""
    # If none fits, the flags as they are given will say why.
    ways = [way for way in _ways(flags) if not obstacle(maze, **way)] or [flags]
    solutions = [Solver(maze, **way).solve(start, goal, via=via, progress=progress) for way in ways]
    least = min((found.cost for found in solutions if found.cost is not None), default=0)
    return Comparison(
        Entrant(found, None if found.cost is None else _excess(found.cost, least))
        for found in solutions
    )


def _ways(flags: SearchFlags) -> Iterator[SearchFlags]:
    """A* under each heuristic, and under the weight if there is one; then the other algorithms."""
    unweighted: SearchFlags = {**flags, "weight": 1}
    for heuristic in HEURISTICS:
        yield {**unweighted, "heuristic": heuristic}
    if flags.get("weight") not in (None, 1):
        yield flags
    for algorithm in ALGORITHMS:
        if algorithm != "astar":
            yield {**unweighted, "algorithm": algorithm}


def _excess(cost: float, least: float) -> float:
    """Equal paths can add up their costs in different orders, so the last digits do not count."""
    excess = cost - least
    if isinstance(excess, int):
        return excess
    return 0 if excess <= 1e-10 * cost else plain(float(f"{excess:.10g}"))
