"""Comparison of algorithms and heuristics on one maze."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.model.results import Comparison, ComparisonRow
from astar_cli.model.solution import Solution
from astar_cli.options.rules import (
    ALGORITHMS,
    HEURISTICS,
    SHORTEST,
    Rules,
    int_if_whole,
    resolve_rules,
)
from astar_cli.search.query import Cells, Progress, as_cells
from astar_cli.search.solver import Solver, unsupported_reason

Flags = dict[str, Any]


def compare(
    maze: Maze,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    algorithm: str | Iterable[str] | None = None,
    heuristic: Any = None,
    progress: Progress = None,
    **flags: Any,
) -> Comparison:
    """Several searches of one maze, each with how much more its path costs than the shortest.

    `algorithm` and `heuristic` take one value or several, and choose the searches in that order.
    With neither, every algorithm and heuristic that fits the maze is run.
    """
    # Each search needs them, and an iterator would serve only the first.
    start = None if start is None else as_cells("start", start)
    goal = None if goal is None else as_cells("goal", goal)
    via = as_cells("via", via)

    def solve(search: Flags) -> Solution:
        return Solver(maze, **search).solve(start, goal, via=via, progress=progress)

    algorithms, heuristics = _as_list(algorithm), _as_list(heuristic)
    if algorithms or heuristics:
        searches = chosen_searches(algorithms, heuristics, flags)
    else:
        # If none fits, searching with the flags as they are given raises the reason.
        searches = [
            each for each in _all_searches(flags) if not unsupported_reason(maze, **each)
        ] or [flags]
    solutions = [solve(search) for search in searches]
    costs = [solution.cost for solution in solutions]
    if any(solutions) and not any(solution.optimal for solution in solutions):
        costs.append(solve(flags | SHORTEST).cost)
    least = min((cost for cost in costs if cost is not None), default=0)
    return Comparison(
        ComparisonRow(solution, _excess(solution.cost, least)) for solution in solutions
    )


def chosen_searches(algorithms: list[str], heuristics: list[Any], flags: Flags) -> list[Flags]:
    """The flags of each algorithm in turn, under each heuristic if it uses one, without repeats.

    It needs no maze, so a batch can call it first to refuse bad flags once.
    """
    names = [resolve_rules(Rules(), algorithm=name).algorithm for name in algorithms or ["astar"]]
    if heuristics and not any(ALGORITHMS[name].uses_h for name in names):
        raise MazeError("none of these algorithms uses a heuristic; drop --heuristic, or add astar")
    if flags.get("weight") not in (None, 1) and not any(map(_takes_weight, names)):
        raise MazeError("none of these algorithms uses a weight; drop --weight, or add astar")
    searches: list[Flags] = []
    for name in names:
        for heuristic in heuristics if heuristics and ALGORITHMS[name].uses_h else ["auto"]:
            checked = Rules().with_flags(heuristic=heuristic).heuristic  # now in lower case
            search = flags | {"algorithm": name, "heuristic": checked}
            if not _takes_weight(name):
                search["weight"] = 1
            resolve_rules(Rules(), **search)
            if search not in searches:
                searches.append(search)
    return searches


def _takes_weight(algorithm: str) -> bool:
    return ALGORITHMS[algorithm].uses_g and ALGORITHMS[algorithm].uses_h


def _all_searches(flags: Flags) -> list[Flags]:
    """A* under each heuristic, and under the weight if there is one; then the other algorithms."""
    plain_astar = flags | SHORTEST  # whatever search the maze's own rules name
    searches = [plain_astar | {"heuristic": heuristic} for heuristic in HEURISTICS]
    if flags.get("weight") not in (None, 1):
        searches.append(plain_astar | {"weight": flags["weight"]})
    return searches + [plain_astar | {"algorithm": name} for name in ALGORITHMS if name != "astar"]


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(value)


def _excess(cost: float | None, least: float) -> float | None:
    """`cost - least` without its rounding error, since equal paths may add up in any order."""
    if cost is None:
        return None
    excess = cost - least
    if isinstance(excess, int):
        return excess
    if excess <= 1e-10 * cost:
        return 0
    return int_if_whole(float(f"{excess:.10g}"))
