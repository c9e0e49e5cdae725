"""The options for moving and searching, in groups. All of them together are the `Rules`."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from astar_cli.costs import GREATEST_COST, GREATEST_TOTAL, LEAST_COST, SQRT2, int_if_whole
from astar_cli.directions import COMPASS, NO_HEADING, READING_ORDER, SQUARES, Cell, Tiling
from astar_cli.errors import MazeError, Message
from astar_cli.options.kinds import Choice, Number, Switch, Whole, number_within
from astar_cli.options.rule import Rule, defines
from astar_cli.options.settings import Option, Section, Settings

OwnHeuristic = Callable[[Cell, Cell], float]  # from a cell to a goal

EXACT = (1, SQRT2)

# How many of the two cells beside a diagonal step must be free.
CORNERS = {"avoid": 2, "cut": 1, "squeeze": 0}

# A heuristic is three prices: per cell of the longer side of the box between a cell and the goal,
# of its shorter side, and of its diagonal. `across` is the cheapest way to a diagonal neighbour.
Metric = tuple[float, float, float]
HEURISTICS: dict[str, Callable[[float, float, float], Metric]] = {
    "manhattan": lambda straight, diagonal, across: (straight, straight, 0),
    "octile": lambda straight, diagonal, across: (straight, diagonal - straight, 0),
    "chebyshev": lambda straight, diagonal, across: (straight, 0, 0),
    "euclidean": lambda straight, diagonal, across: (0, 0, min(straight, across / SQRT2)),
    "hex": lambda straight, diagonal, across: (straight, 0, 0),  # the price of each step
    "zero": lambda straight, diagonal, across: (0, 0, 0),
}
# This one adds a table of distances to the tightest of those. It is never chosen but by name.
LANDMARKS = "landmarks"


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


def _read_step_costs(costs: tuple[float, float] | str) -> tuple[float, float]:
    """The prices of a straight and a diagonal step, from a pair, `10,14` or `exact`."""
    if isinstance(costs, str) and costs == "exact":
        return EXACT
    option = Steps.step_costs
    try:
        straight, diagonal = map(float, costs.split(",") if isinstance(costs, str) else costs)
    except (TypeError, ValueError, OverflowError):
        problem = Message("{} is STRAIGHT,DIAGONAL, such as 10,14, or exact", option)
        raise MazeError(problem) from None
    if not 0 < straight <= diagonal <= 2 * straight:
        raise MazeError(Message("{} needs 0 < straight <= diagonal <= 2 x straight", option))
    if straight < LEAST_COST or diagonal > GREATEST_COST:
        raise MazeError(Message("{} must lie between {} and {}", option, LEAST_COST, GREATEST_COST))
    return int_if_whole(straight), int_if_whole(diagonal)


class Steps(Settings, section=Section.MOVING):
    connectivity: Choice[int] = Choice(
        (4, 8),
        aliases={"6": 6},  # what it comes to among hexagons
        default=4,
        short="-c",
        synonyms=("diagonal=8", "allow-diagonal=8", "no-diagonal=4"),
        metavar="4|8",
        help="8 allows diagonal steps. The default is the format's own rule, or 4.",
    )
    corners: Choice[str] = Choice(
        CORNERS,
        default="cut",
        metavar="RULE",
        help="For diagonal steps: avoid, cut or squeeze. They need both of the cells beside the "
        "step to be free, one of them, or neither.",
    )
    step_costs: Option[tuple[float, float] | str, tuple[float, float]] = Option(
        default=EXACT,
        read=_read_step_costs,
        metavar="S,D",
        help="Of a straight and a diagonal step, as in 10,14. exact is 1 and the root of 2.",
    )

    def check(self) -> None:
        super().check()
        if self.connectivity == 6 and not self.value_of(Topology.hex):
            layout = Topology.hex.set_to("odd-r")
            advice = Message("for hexagons give {}, or another layout", layout)
            raise MazeError(Message("{} is one of 4, 8", Steps.connectivity), advice)


class Topology(Settings, section=Section.MECHANICS):
    """Which cells are neighbours. A reader must know it too: wrapped, blank edges are cells."""

    wrap: Switch = Switch(help="Opposite edges are joined.")
    hex: Choice[str | None] = Choice(
        ("odd-r", "even-r", "odd-q", "even-q"),
        default=None,
        metavar="LAYOUT",
        synonyms=("hexagons", "hexagonal"),
        help="The cells are hexagons. odd-r or even-r shifts those rows right by half a cell, and "
        "odd-q or even-q those columns down.",
    )

    @cached_property
    def tiling(self) -> Tiling:
        if self.hex is None:
            return SQUARES
        from astar_cli.hexagons import Hexagons

        return Hexagons(self.hex)

    @property
    def has_other_neighbours(self) -> bool:
        """Whether cells are joined that a flood fill of the rows as they are written would miss."""
        return bool(self.wrap or self.hex)


class Distance(Option[float | str, float | str]):
    """A number of cells, or a text of metres until a map gives the scale."""

    def __init__(self, help: str, **declared: Any) -> None:
        super().__init__(default=0, metavar="R", help=help, **declared)

    def read(self, given: Any) -> float | str:
        in_metres = isinstance(given, str) and given.endswith("m")
        number = number_within(given[:-1] if in_metres else given)
        if number is None:
            allowed = "a number of cells from 0, or of a map's metres, such as 0.3m"
            raise MazeError(Message("{} is {}", self, allowed))
        return f"{number}m" if in_metres else number


class Mover(Settings, section=Section.MOVING):
    size: Whole[int] = Whole(default=1, least=1, help="The mover covers N x N cells.")
    radius: Distance = Distance("Keep more than R cells, or Rm metres, from walls.")
    margin: Distance = Distance(
        "Keep R cells, or Rm metres, from walls where there is room: nearer cells cost more."
    )


class Turns(Settings, section=Section.MOVING):
    turn_cost: Number[float] = Number(
        default=0, most=GREATEST_TOTAL, help="The cost of turning by 90 degrees."
    )
    facing: Choice[str | None] = Choice(
        "NESW", default=None, metavar="N|E|S|W", help="The heading at the start."
    )


class Touring(Settings, section=Section.MOVING):
    fewest_turns: Switch = Switch(help="Of the shortest paths, take the straightest.")
    visit_all: Switch = Switch(help="Visit every goal, in the cheapest order.")
    return_: Switch = Switch(help="With --visit-all, end at the start.")


class Smoothing(Settings, section=Section.MOVING):
    smooth: Switch = Switch(help="Join the waypoints by lines at any angle.")


class HeuristicChoice(Choice[str | OwnHeuristic]):
    """From Python it may also be a function."""

    def read(self, given: Any) -> Any:
        return given if callable(given) else super().read(given)


class Method(Settings, section=Section.SEARCHING):
    algorithm: Choice[str] = Choice(
        ALGORITHMS,
        aliases={"ucs": "dijkstra", "a*": "astar"},
        default="astar",
        short="-a",
        help=f"{', '.join(ALGORITHMS)}. ucs means dijkstra.",
    )
    heuristic: HeuristicChoice = HeuristicChoice(
        ("auto", *HEURISTICS, LANDMARKS),
        default="auto",
        short="-H",
        help=f"The estimate H of the cost to the goal. One of auto, {', '.join(HEURISTICS)}, "
        f"{LANDMARKS}. The default, auto, is the tightest formula that never overestimates. "
        f"{LANDMARKS} measures the map first, which pays over many queries.",
    )


def _read_order(order: str) -> str:
    points = _points(order.upper()) if isinstance(order, str) else []
    if sorted(points) not in (sorted("NSEW"), sorted(COMPASS)):
        allowed = "each direction once, as NSEW or N,NE,E,SE,S,SW,W,NW"
        raise MazeError(Message("{} names {}", Ranking.order, allowed))
    return ("" if len(points) == 4 else ",").join(points)


def _points(order: str) -> list[str]:
    return [point.strip() for point in order.split(",")] if "," in order else list(order)


class Ranking(Settings, section=Section.SEARCHING):
    weight: Number[float] = Number(
        default=1,
        least=1,
        metavar="W",
        help="Weighted A*: F = G + W x H. Above 1 it is quicker, but the path may not be shortest.",
    )
    ties: Choice[str] = Choice(
        ("newest", "oldest"),
        default="newest",
        metavar="newest|oldest",
        help="Which of two cells with equal F goes first.",
    )
    order: Option[str, str | None] = Option(
        default=None,
        read=_read_order,
        metavar="NSEW",
        help="The order in which neighbours are opened.",
    )


class Counting(Settings, section=Section.SEARCHING):
    all_shortest: Switch = Switch(help="Count the shortest paths, and shade every cell on one.")


class Cap(Settings, section=Section.SEARCHING):
    max_cost: Number[float] = Number(
        default=math.inf,
        most=math.inf,
        help="Count a route that costs more than N as none, and search no farther.",
        synonyms=("within", "budget", "cutoff"),
    )

    @cached_property
    def is_capped(self) -> bool:
        return self.max_cost < math.inf


def _read_rule(rule: Rule) -> Rule:
    if not isinstance(rule, Rule):
        raise MazeError("rule= takes an instance of a subclass of Rule, as in rule=MyRule()")
    return rule


class OwnRule(Settings):
    rule: Option[Rule, Rule | None] = Option(default=None, read=_read_rule)

    @property
    def has_own_moves(self) -> bool:
        return defines(self.rule, "successors")

    @property
    def has_own_goal(self) -> bool:
        return defines(self.rule, "is_goal")


class Rules(
    Topology, Steps, Mover, Turns, Touring, Smoothing, Method, Ranking, Counting, Cap, OwnRule
):
    """The settings of a search. The defaults serve every format without rules of its own."""

    def metric(self, straight: float, diagonal: float) -> Metric:
        """The heuristic's prices, given those of the steps."""
        name = self.heuristic_name
        if name not in HEURISTICS:
            name = self.tightest_heuristic
        return HEURISTICS[name](straight, diagonal, self._across(straight, diagonal))

    @cached_property
    def tightest_heuristic(self) -> str:
        """The cost of the way on an empty grid, which `auto` stands for in a plain maze."""
        return {4: "manhattan", 6: "hex", 8: "octile"}[self.connectivity]

    @cached_property
    def uses_landmarks(self) -> bool:
        return self.heuristic == LANDMARKS

    @cached_property
    def heuristic_name(self) -> str:
        return self.heuristic if isinstance(self.heuristic, str) else "custom"

    def _across(self, straight: float, diagonal: float) -> float:
        return diagonal if self.connectivity == 8 else 2 * straight

    @cached_property
    def admissible(self) -> bool:
        """Whether the weighted H never overestimates on a grid without links or wrapping.

        It cannot if no single step lowers it by more than that step costs.
        """
        if callable(self.heuristic):
            return False
        straight, across = self.step_costs[0], self._across(*self.step_costs)
        longer, shorter, direct = (self.weight * price for price in self.metric(*self.step_costs))
        if direct:
            return self.weight == 1 and direct <= min(straight, across / SQRT2)
        return 0 <= shorter <= longer <= straight and shorter <= across - longer

    @cached_property
    def heading(self) -> int:
        """The direction faced at the start."""
        return NO_HEADING if self.facing is None else COMPASS.index(self.facing)

    @cached_property
    def directions(self) -> tuple[int, ...]:
        """The order in which neighbours are opened."""
        return tuple(map(COMPASS.index, _points(self.order))) if self.order else READING_ORDER

    @cached_property
    def minds_turns(self) -> bool:
        return bool(self.fewest_turns or self.turn_cost)

    @cached_property
    def wide(self) -> bool:
        """Whether the mover is more than a point."""
        return bool(self.size > 1 or self.radius)


DEFAULT_RULES = Rules()

# The flags that keep the rules of moving, and make any search find a shortest path.
SHORTEST: dict[str, Any] = {"algorithm": "astar", "heuristic": "auto", "weight": 1}


def use_astar() -> Message:
    return Message("use {}", Rules.algorithm.set_to("astar"))


def resolve_rules(rules: Rules, exact_h: bool = False, /, **flags: Any) -> Rules:
    """`rules` under `flags`. It refuses those that fit no maze at all.

    `auto` is resolved to a named heuristic, unless H is to be the `exact_h` of a backward search.
    """
    if flags.get("rule") or rules.rule or callable(flags.get("heuristic")):
        # The cache would keep the user's objects alive.
        return _resolve_rules.__wrapped__(rules, exact_h, **flags)
    try:
        return _resolve_rules(rules, exact_h, **flags)
    except TypeError:  # a value such as a list cannot be cached
        return _resolve_rules.__wrapped__(rules, exact_h, **flags)


@lru_cache(typed=True)  # a batch asks for the same ones again and again
def _resolve_rules(rules: Rules, exact_h: bool, /, **flags: Any) -> Rules:
    rules = rules.with_flags(**flags)
    if rules.hex:
        rules = _on_hexagons(rules, Rules(**flags))
    name = rules.algorithm
    algorithm = ALGORITHMS[name]
    if rules.weight != 1 and not (algorithm.uses_g and algorithm.uses_h):
        problem = Message("{} balances H against G, and {} does not use both", Rules.weight, name)
        raise MazeError(problem)
    if not algorithm.uses_h and rules.heuristic not in ("auto", "zero"):
        advice = Message("drop {}, or {}", Rules.heuristic, use_astar())
        raise MazeError(f"{name} uses no heuristic", advice)
    if rules.minds_turns and (algorithm.jumps or algorithm.keeps != "cheapest"):
        raise MazeError(f"{name} takes no notice of turns", use_astar())
    if rules.size > 1 and rules.radius:
        advice = Message("give {} or {}, not both", Rules.size, Rules.radius)
        raise MazeError("a mover is either square or round", advice)
    if rules.heuristic != "auto":
        return rules
    if not algorithm.uses_h or rules.has_own_moves or rules.has_own_goal:
        return rules.replace(heuristic="zero")
    return rules if exact_h else rules.replace(heuristic=rules.tightest_heuristic)


def _on_hexagons(rules: Rules, given: Rules) -> Rules:
    """Six neighbours at the price of a straight step, whatever a format says of its own moves."""
    six_neighbours = given.in_use(Rules.corners)
    if "connectivity" in given.given and given.connectivity != 6:
        six_neighbours.append(Rules.connectivity)
    unfit = {
        "a hexagon has six neighbours, and no corner to cut": six_neighbours,
        "it measures in squares": rules.in_use(*Mover.options.values(), Rules.smooth),
        "it takes the directions of squares": rules.in_use(
            *Turns.options.values(), Rules.fewest_turns, Rules.order
        ),
    }
    for reason, options in unfit.items():
        for option in options:
            problem = Message("{} does not work with hexagons, since {}", option, reason)
            raise MazeError(problem, Message("drop {}", option))
    if ALGORITHMS[rules.algorithm].jumps:
        raise MazeError("jps leaps over squares, so it does not work with hexagons", use_astar())
    straight = rules.step_costs[0]
    corners = Rules.corners.default
    return rules.replace(connectivity=6, corners=corners, step_costs=(straight, straight))
