"""The table of algorithms: each one's engine, its guarantee, and what it cannot do."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from astar_cli.errors import MazeError
from astar_cli.rules import Rules
from astar_cli.search.engines.kernel import Search
from astar_cli.search.pricing import has_own_costs
from astar_cli.search.selection import best_first, jump_points, uninformed

if TYPE_CHECKING:
    from astar_cli.search.grid import Grid


class Algorithm(NamedTuple):
    engine: Callable[[Grid, bool], Search]  # the flag asks for one that keeps every cell's G
    is_shortest: Callable[[Grid], bool]
    obstacle: Callable[[Grid], str | None] = lambda grid: None  # why it does not fit a grid
    keeps: str = "cheapest"  # of two ways to an open node; or the "first" or the "latest"
    uses_g: bool = True
    uses_h: bool = True
    minds_turns: bool = False
    untraceable: str | None = None  # why it cannot be listed step by step


def _h_is_admissible(grid: Grid) -> bool:
    rules = grid.rules
    if grid.has_shortcuts and rules.heuristic not in ("auto", "zero"):
        return False
    return rules.admissible


def _steps_cost_the_same(grid: Grid) -> bool:
    straight, diagonal = grid.rules.step_costs
    if has_own_costs(grid.rules):
        return False
    return grid.pricing.uniform and (grid.rules.connectivity == 4 or straight == diagonal)


def _jump_obstacle(grid: Grid) -> str | None:
    if grid.complication:
        return f"jps leaps over cells, so it does not work with {grid.complication}; use -a astar"
    if grid.rules.all_shortest:
        return "jps leaps over all but one of equal paths, so it cannot count them; use -a astar"
    if not grid.pricing.uniform:
        return "jps needs every cell to cost the same; use -a astar"
    if grid.rules.connectivity != 8:
        return f"jps needs 8-way moves; {'' if grid.maze.lattice else 'add -c 8, or '}use -a astar"
    if not grid.rules.admissible:  # it prunes all but shortest paths, so it could miss every one
        return "jps needs an H that never overestimates; drop --weight and -H, or use -a astar"
    if grid.rules.order:
        return "jps leaps over neighbours, so it has no --order; use -a astar"
    return None


ALGORITHMS = {
    "astar": Algorithm(engine=best_first, is_shortest=_h_is_admissible, minds_turns=True),
    "dijkstra": Algorithm(
        engine=best_first, is_shortest=_h_is_admissible, uses_h=False, minds_turns=True
    ),
    "greedy": Algorithm(
        engine=best_first, is_shortest=lambda grid: False, uses_g=False, minds_turns=True
    ),
    "jps": Algorithm(
        engine=jump_points,
        is_shortest=_h_is_admissible,
        obstacle=_jump_obstacle,
        untraceable="a trace lists each cell's neighbours, which jps leaps over; use -a astar",
    ),
    "bfs": Algorithm(
        engine=lambda grid, _: uninformed(grid, depth_first=False),
        is_shortest=_steps_cost_the_same,
        keeps="first",
        uses_h=False,
    ),
    "dfs": Algorithm(
        engine=lambda grid, _: uninformed(grid, depth_first=True),
        is_shortest=lambda grid: False,
        keeps="latest",
        uses_h=False,
    ),
}

# The flags that keep the rules of moving, and make any search find a shortest path.
SHORTEST: dict[str, Any] = {"algorithm": "astar", "heuristic": "auto", "weight": 1}


def settled(rules: Rules, exact_h: bool = False, /, **flags: Any) -> Rules:
    """`rules` under `flags`. It refuses those that fit no maze at all.

    `auto` is resolved to a named heuristic, unless H is to be the `exact_h` of a backward search.
    """
    if flags.get("rule") or rules.rule or callable(flags.get("heuristic")):
        return _settled.__wrapped__(rules, exact_h, **flags)  # the cache would keep them alive
    try:
        return _settled(rules, exact_h, **flags)
    except TypeError:  # a value such as a list cannot be cached
        return _settled.__wrapped__(rules, exact_h, **flags)


@lru_cache(typed=True)  # a batch asks for the same ones again and again
def _settled(rules: Rules, exact_h: bool, /, **flags: Any) -> Rules:
    rules = rules.with_flags(**flags)
    name = rules.algorithm
    if name not in ALGORITHMS:
        raise MazeError(f"--algorithm is one of {', '.join(ALGORITHMS)}")
    algorithm = ALGORITHMS[name]
    if rules.weight != 1 and not (algorithm.uses_g and algorithm.uses_h):
        raise MazeError(f"--weight balances H against G, and {name} does not use both")
    if not algorithm.uses_h and rules.heuristic not in ("auto", "zero"):
        raise MazeError(f"{name} uses no heuristic; drop --heuristic, or use -a astar")
    if rules.minds_turns and not algorithm.minds_turns:
        raise MazeError(f"{name} takes no notice of turns; use -a astar")
    if rules.size > 1 and rules.radius:
        raise MazeError("a mover is either square or round; give --size or --radius, not both")
    if rules.heuristic != "auto":
        return rules
    if not algorithm.uses_h:
        return rules._replace(heuristic="zero")
    return rules if exact_h else rules._replace(heuristic=rules.tightest_heuristic)
