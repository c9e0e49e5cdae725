"""One maze, searched in every way that fits it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from astar_cli.maze import Maze
from astar_cli.results import Comparison, Entrant
from astar_cli.rules import CHOICES, HEURISTICS, SearchFlags, plain
from astar_cli.search.pricing import Pricing
from astar_cli.search.solver import Solver, jps_obstacle

if TYPE_CHECKING:
    from typing_extensions import Unpack


def compare(
    maze: Maze, *, progress: Callable[[int], object] | None = None, **flags: Unpack[SearchFlags]
) -> Comparison:
    """Each search's solution, and how much dearer it is than the shortest."""
    solutions = [Solver(maze, **way).solve(progress=progress) for way in _ways(maze, flags)]
    least = min((found.cost for found in solutions if found.cost is not None), default=0)
    return Comparison(
        Entrant(found, None if found.cost is None else _excess(found.cost, least))
        for found in solutions
    )


def _ways(maze: Maze, flags: SearchFlags) -> Iterator[SearchFlags]:
    """A* under each heuristic, and under the weight if there is one; then the other algorithms."""
    rules = maze.rules.with_flags(**flags)
    unweighted: SearchFlags = {**flags, "weight": 1}
    for heuristic in HEURISTICS:
        yield {**unweighted, "heuristic": heuristic}
    if rules.weight != 1:
        yield flags
    plain_rules = rules._replace(weight=1)
    has_obstacle = jps_obstacle(maze, plain_rules, Pricing(maze, plain_rules))
    left_out = {"astar", "jps"} if has_obstacle else {"astar"}
    for algorithm in CHOICES["algorithm"]:
        if algorithm not in left_out:
            yield {**unweighted, "algorithm": algorithm}


def _excess(cost: float, least: float) -> float:
    """Equal paths can add up their costs in different orders, so the last digits do not count."""
    excess = cost - least
    if isinstance(excess, int):
        return excess
    return 0 if excess <= 1e-10 * cost else plain(float(f"{excess:.10g}"))
