"""How one may move in a maze, and how it is searched."""

import math
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

from astar_cli.directions import COMPASS, NO_HEADING, READING_ORDER
from astar_cli.errors import MazeError
from astar_cli.model.features import Cell

OwnHeuristic = Callable[[Cell, Cell], float]  # from a cell to a goal


class Rule:
    """A rule of moving that remembers something. Subclass it, and pass an instance as `rule=`.

    The search then runs over pairs of a cell and a state, so states must be hashable, and each
    method must give the same answer whenever it is asked the same question.
    """

    start: Any = ()  # the state at the start

    def step(self, state: Any, here: Cell, there: Cell) -> Any:
        """The state after a step, or None to forbid the step."""
        return state

    def cost(self, state: Any, here: Cell, there: Cell) -> float:
        """What that step costs on top of its usual cost: 0 or more."""
        return 0

    def accepts(self, state: Any) -> bool:
        """Whether a route may end at a goal in this state."""
        return True


class SearchFlags(TypedDict, total=False):
    """The search flags. One that is absent or None leaves the format's own rule."""

    connectivity: int | None
    corners: str | None
    step_costs: tuple[float, float] | str | None
    heuristic: str | OwnHeuristic | None
    algorithm: str | None
    weight: float | None
    ties: str | None
    order: str | None
    fewest_turns: bool | None
    turn_cost: float | None
    facing: str | None
    size: int | None
    radius: float | str | None
    smooth: bool | None
    visit_all: bool | None
    return_: bool | None
    wrap: bool | None
    all_shortest: bool | None
    rule: Rule | None


SQRT2 = math.sqrt(2)
EXACT = (1, SQRT2)

# No product or sum of costs in this range leaves the range of a double.
LEAST_COST, GREATEST_COST = 1e-100, 1e100
# Doubles add whole numbers exactly up to here.
GREATEST_TOTAL = 2**53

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
    "zero": lambda straight, diagonal, across: (0, 0, 0),
}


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

CHOICES: dict[str, tuple[Any, ...]] = {
    "connectivity": (4, 8),
    "corners": tuple(CORNERS),
    "heuristic": ("auto", *HEURISTICS),
    "ties": ("newest", "oldest"),
    "facing": ("N", "E", "S", "W"),
}
_SWITCHES = ("fewest_turns", "smooth", "visit_all", "wrap", "return_", "all_shortest")
_ALGORITHM_ALIASES = {"ucs": "dijkstra", "a*": "astar"}


class Rules(NamedTuple):
    """The settings of a search. The defaults serve every format without rules of its own."""

    connectivity: int = 4
    corners: str = "cut"
    step_costs: tuple[float, float] = EXACT
    heuristic: str | OwnHeuristic = "auto"
    algorithm: str = "astar"
    weight: float = 1
    ties: str = "newest"
    order: str | None = None
    fewest_turns: bool = False
    turn_cost: float = 0
    facing: str | None = None
    size: int = 1
    radius: float | str = 0  # in cells, or a string of metres until a map gives the scale
    smooth: bool = False
    visit_all: bool = False
    wrap: bool = False
    return_: bool = False
    all_shortest: bool = False
    rule: Rule | None = None

    def with_flags(self, **flags: Any) -> "Rules":
        """These rules, overridden by the flags that are not None, and every one checked."""
        if unknown := flags.keys() - self._fields:
            raise TypeError(f"unknown search flag: {', '.join(sorted(unknown))}")
        values: list[Any] = []
        for name, own, default in zip(self._fields, self, _DEFAULTS):
            value = own if flags.get(name) is None else flags[name]
            values.append(value if value is default else _read(name, value))
        return Rules(*values)

    def metric(self, straight: float, diagonal: float) -> Metric:
        """The heuristic's prices, given those of the steps."""
        name = self.heuristic_name
        if name not in HEURISTICS:
            name = self.tightest_heuristic
        return HEURISTICS[name](straight, diagonal, self._across(straight, diagonal))

    @property
    def tightest_heuristic(self) -> str:
        """The cost of the way on an empty grid, which `auto` stands for in a plain maze."""
        return "manhattan" if self.connectivity == 4 else "octile"

    @property
    def heuristic_name(self) -> str:
        return self.heuristic if isinstance(self.heuristic, str) else "custom"

    def _across(self, straight: float, diagonal: float) -> float:
        return diagonal if self.connectivity == 8 else 2 * straight

    @property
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

    @property
    def heading(self) -> int:
        """The direction faced at the start."""
        return NO_HEADING if self.facing is None else COMPASS.index(self.facing)

    @property
    def directions(self) -> tuple[int, ...]:
        """The order in which neighbours are opened."""
        return tuple(map(COMPASS.index, _points(self.order))) if self.order else READING_ORDER

    @property
    def minds_turns(self) -> bool:
        return bool(self.fewest_turns or self.turn_cost)

    @property
    def wide(self) -> bool:
        """Whether the mover is more than a point."""
        return bool(self.size > 1 or self.radius)


_DEFAULTS = Rules()


def _read(name: str, value: Any) -> Any:
    """A rule in its plain form, whatever type of number or string it came as."""
    if name in _READERS:
        return _READERS[name](value)
    if name == "heuristic" and callable(value):
        return value
    if name in _SWITCHES:
        if value not in (False, True):
            raise MazeError(f"{name} is True or False")
        return bool(value)
    choices = CHOICES[name]
    for choice in choices:
        if value == choice or (isinstance(value, str) and value.lower() == _lower(choice)):
            return choice
    raise MazeError(f"--{name} is one of {', '.join(map(str, choices))}")


def _lower(choice: Any) -> str | None:
    return choice.lower() if isinstance(choice, str) else None


def _read_algorithm(name: str) -> str:
    name = str(name).lower()
    name = _ALGORITHM_ALIASES.get(name, name)
    if name not in ALGORITHMS:
        raise MazeError(f"--algorithm is one of {', '.join(ALGORITHMS)}")
    return name


def _read_rule(rule: Rule) -> Rule:
    if not isinstance(rule, Rule):
        raise MazeError("rule= takes an instance of a subclass of Rule, as in rule=MyRule()")
    return rule


def _read_step_costs(costs: tuple[float, float] | str) -> tuple[float, float]:
    """The prices of a straight and a diagonal step, from a pair, `10,14` or `exact`."""
    if isinstance(costs, str) and costs == "exact":
        return EXACT
    try:
        straight, diagonal = map(float, costs.split(",") if isinstance(costs, str) else costs)
    except (TypeError, ValueError, OverflowError):
        raise MazeError("--step-costs is STRAIGHT,DIAGONAL, such as 10,14, or exact") from None
    if not 0 < straight <= diagonal <= 2 * straight:
        raise MazeError("--step-costs needs 0 < straight <= diagonal <= 2 x straight")
    if straight < LEAST_COST or diagonal > GREATEST_COST:
        raise MazeError(f"--step-costs must lie between {LEAST_COST} and {GREATEST_COST}")
    return int_if_whole(straight), int_if_whole(diagonal)


def _read_order(order: str) -> str:
    points = _points(order.upper()) if isinstance(order, str) else []
    if sorted(points) not in (sorted("NSEW"), sorted(COMPASS)):
        raise MazeError("--order names each direction once, as NSEW or N,NE,E,SE,S,SW,W,NW")
    return ("" if len(points) == 4 else ",").join(points)


def _points(order: str) -> list[str]:
    return [point.strip() for point in order.split(",")] if "," in order else list(order)


def _read_radius(radius: float | str) -> float | str:
    refusal = "--radius is a number of cells from 0, or of a map's metres, such as 0.3m"
    if isinstance(radius, str) and radius.endswith("m"):
        return f"{read_number(radius[:-1], refusal)}m"
    return read_number(radius, refusal)


def _read_size(size: int) -> int:
    if not hasattr(size, "__index__") or size < 1:
        raise MazeError("--size is a whole number of cells, from 1")
    return operator.index(size)


def read_number(value: Any, refusal: str, least: float = 0, most: float = GREATEST_COST) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not least <= number <= most:
        raise MazeError(refusal)
    return int_if_whole(number)


_READERS: dict[str, Callable[[Any], Any]] = {
    "step_costs": _read_step_costs,
    "algorithm": _read_algorithm,
    "rule": _read_rule,
    "weight": lambda w: read_number(w, f"--weight is a number from 1 to {GREATEST_COST}", least=1),
    "turn_cost": lambda n: read_number(n, "--turn-cost is from 0 to 2^53", most=GREATEST_TOTAL),
    "order": _read_order,
    "size": _read_size,
    "radius": _read_radius,
}


def int_if_whole(number: float) -> float:
    """A whole number as an int, so that it prints as 56 and not 56.0."""
    return int(number) if number % 1 == 0 and number < GREATEST_TOTAL else number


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
