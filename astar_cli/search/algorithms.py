"""The table of algorithms, and the flags that fit no maze."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from astar_cli.errors import MazeError
from astar_cli.rules import Rules


class Algorithm(NamedTuple):
    """How an algorithm differs from A*."""

    uses_g: bool = True
    uses_h: bool = True
    keeps: str = "cheapest"  # of two ways to an open node; or the "first" or the "latest"
    jumps: bool = False  # whether it leaps over cells


ALGORITHMS = {
    "astar": Algorithm(),
    "dijkstra": Algorithm(uses_h=False),
    "greedy": Algorithm(uses_g=False),
    "jps": Algorithm(jumps=True),
    "bfs": Algorithm(uses_g=False, uses_h=False, keeps="first"),
    "dfs": Algorithm(uses_g=False, uses_h=False, keeps="latest"),
}

# The flags that keep the rules of moving, and make any search find a shortest path.
SHORTEST: dict[str, Any] = {"algorithm": "astar", "heuristic": "auto", "weight": 1}


def resolve_rules(rules: Rules, exact_h: bool = False, /, **flags: Any) -> Rules:
    """`rules` under `flags`. It refuses those that fit no maze at all.

    `auto` is resolved to a named heuristic, unless H is to be the `exact_h` of a backward search.
    """
    if flags.get("rule") or rules.rule or callable(flags.get("heuristic")):
        return _resolve_rules.__wrapped__(
            rules, exact_h, **flags
        )  # the cache would keep them alive
    try:
        return _resolve_rules(rules, exact_h, **flags)
    except TypeError:  # a value such as a list cannot be cached
        return _resolve_rules.__wrapped__(rules, exact_h, **flags)


@lru_cache(typed=True)  # a batch asks for the same ones again and again
def _resolve_rules(rules: Rules, exact_h: bool, /, **flags: Any) -> Rules:
    rules = rules.with_flags(**flags)
    name = rules.algorithm
    if name not in ALGORITHMS:
        raise MazeError(f"--algorithm is one of {', '.join(ALGORITHMS)}")
    algorithm = ALGORITHMS[name]
    if rules.weight != 1 and not (algorithm.uses_g and algorithm.uses_h):
        raise MazeError(f"--weight balances H against G, and {name} does not use both")
    if not algorithm.uses_h and rules.heuristic not in ("auto", "zero"):
        raise MazeError(f"{name} uses no heuristic; drop --heuristic, or use -a astar")
    if rules.minds_turns and (algorithm.jumps or algorithm.keeps != "cheapest"):
        raise MazeError(f"{name} takes no notice of turns; use -a astar")
    if rules.size > 1 and rules.radius:
        raise MazeError("a mover is either square or round; give --size or --radius, not both")
    if rules.heuristic != "auto":
        return rules
    if not algorithm.uses_h:
        return rules._replace(heuristic="zero")
    return rules if exact_h else rules._replace(heuristic=rules.tightest_heuristic)
