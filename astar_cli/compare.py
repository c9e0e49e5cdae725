"""One maze, searched in every way that fits it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from astar_cli.maze import Maze
from astar_cli.rules import CHOICES, HEURISTICS, SearchFlags
from astar_cli.search.pricing import Pricing
from astar_cli.search.solver import Solver, jps_obstacle
from astar_cli.solution import Solution


def compare(
    maze: Maze, flags: SearchFlags, progress: Callable[[int], object] | None = None
) -> list[Solution]:
    """A* under each heuristic, then the other algorithms. A weight adds a row of weighted A*."""
    return [Solver(maze, **variant).solve(progress=progress) for variant in _variants(maze, flags)]


def _variants(maze: Maze, flags: SearchFlags) -> Iterator[SearchFlags]:
    rules = maze.rules.with_flags(**flags)
    unweighted: SearchFlags = {**flags, "weight": 1}
    for heuristic in HEURISTICS:
        yield {**unweighted, "heuristic": heuristic}
    if rules.weight != 1:
        yield flags
    for algorithm in CHOICES["algorithm"][1:]:
        if algorithm != "jps" or not jps_obstacle(maze, rules, Pricing(maze, rules)):
            yield {**unweighted, "algorithm": algorithm}
