"""Comparison of algorithms and heuristics on one maze."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from astar_cli.comparison import Comparison, Entrant
from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.rules import HEURISTICS, Rules, plain
from astar_cli.search.algorithms import ALGORITHMS, SHORTEST, settled
from astar_cli.search.query import Cells, Progress
from astar_cli.search.solver import Solver, obstacle
from astar_cli.solution import Solution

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

    def solve(search: Flags) -> Solution:
        return Solver(maze, **search).solve(start, goal, via=via, progress=progress)

    algorithms, heuristics = _as_list(algorithm), _as_list(heuristic)
    if algorithms or heuristics:
        searches = chosen_searches(algorithms, heuristics, flags)
    else:
        # If none fits, searching with the flags as they are given raises the reason.
        searches = [each for each in _all_searches(flags) if not obstacle(maze, **each)] or [flags]
    solutions = [solve(search) for search in searches]
    costs = [solution.cost for solution in solutions]
    if any(solutions) and not any(solution.optimal for solution in solutions):
        costs.append(solve(flags | SHORTEST).cost)
    least = min((cost for cost in costs if cost is not None), default=0)
    return Comparison(Entrant(solution, _excess(solution.cost, least)) for solution in solutions)


def chosen_searches(algorithms: list[str], heuristics: list[Any], flags: Flags) -> list[Flags]:
    """The flags of each algorithm in turn, under each heuristic if it uses one, without repeats.

    It needs no maze, so a batch can call it first to refuse bad flags once.
    """
    searches: list[Flags] = []
    for name in algorithms or ["astar"]:
        name = settled(Rules(), algorithm=name).algorithm
        uses_g, uses_h = ALGORITHMS[name].uses_g, ALGORITHMS[name].uses_h
        search = flags | {"algorithm": name}
        if not (uses_g and uses_h):
            search["weight"] = 1
        if uses_h and heuristics:
            searches += [search | {"heuristic": heuristic} for heuristic in heuristics]
        else:
            searches.append(search)
    if heuristics and not any("heuristic" in search for search in searches):
        raise MazeError("none of these algorithms uses a heuristic; drop --heuristic, or add astar")
    if flags.get("weight") not in (None, 1) and all(each["weight"] == 1 for each in searches):
        raise MazeError("none of these algorithms uses a weight; drop --weight, or add astar")

    unique: list[Flags] = []
    for search in searches:
        settled(Rules(), **search)
        if search not in unique:
            unique.append(search)
    return unique


def _all_searches(flags: Flags) -> list[Flags]:
    """A* under each heuristic, and under the weight if there is one; then the other algorithms."""
    unweighted = flags | {"weight": 1}
    searches = [unweighted | {"heuristic": heuristic} for heuristic in HEURISTICS]
    if flags.get("weight") not in (None, 1):
        searches.append(flags)
    return searches + [unweighted | {"algorithm": name} for name in ALGORITHMS if name != "astar"]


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
    return plain(float(f"{excess:.10g}"))
