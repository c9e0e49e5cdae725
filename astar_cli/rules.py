"""How one may move in a maze, and how it is searched."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

from astar_cli.errors import MazeError


class SearchFlags(TypedDict, total=False):
    """The search flags. One that is absent or None leaves the format's own rule."""

    connectivity: int | None
    corners: str | None
    step_costs: tuple[float, float] | str | None
    heuristic: str | None
    algorithm: str | None
    weight: float | None
    ties: str | None


SQRT2 = math.sqrt(2)
EXACT = (1, SQRT2)

# No product or sum of costs in this range leaves the range of a double.
LEAST_COST, GREATEST_COST = 1e-100, 1e100

# The directions in reading order: NW, N, NE, W, E, SW, S, SE. A set of them fits in a byte.
ROW_STEPS = (-1, -1, -1, 0, 0, 1, 1, 1)
COL_STEPS = (-1, 0, 1, -1, 1, -1, 0, 1)
STEPS = tuple(zip(ROW_STEPS, COL_STEPS))
FIRST_DIRECTION = [(directions & -directions).bit_length() - 1 for directions in range(256)]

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

CHOICES: dict[str, tuple[Any, ...]] = {
    "connectivity": (4, 8),
    "corners": tuple(CORNERS),
    "heuristic": ("auto", *HEURISTICS),
    "algorithm": ("astar", "dijkstra", "greedy", "jps"),
    "ties": ("newest", "oldest"),
}


class Rules(NamedTuple):
    """The settings of a search. The defaults serve every format without rules of its own."""

    connectivity: int = 4
    corners: str = "cut"
    step_costs: tuple[float, float] = EXACT
    heuristic: str = "auto"
    algorithm: str = "astar"
    weight: float = 1
    ties: str = "newest"

    def with_flags(self, **flags: Any) -> "Rules":
        """These rules, overridden by the flags that are not None, checked, and `auto` settled."""
        if unknown := flags.keys() - self._fields:
            raise TypeError(f"unknown search flag: {', '.join(sorted(unknown))}")
        given = {name: value for name, value in flags.items() if value is not None}
        for name, value in given.items():
            if name in CHOICES and value not in CHOICES[name]:
                raise MazeError(f"--{name} is one of {', '.join(map(str, CHOICES[name]))}")
        if "step_costs" in given:
            given["step_costs"] = read_step_costs(given["step_costs"])
        if "weight" in given:
            given["weight"] = _read_weight(given["weight"])
        return self._replace(**given)._settled()

    def _settled(self) -> "Rules":
        if self.weight != 1 and self.algorithm in ("dijkstra", "greedy"):
            raise MazeError(f"--weight balances H against G, and {self.algorithm} uses only one")
        if self.algorithm == "dijkstra":
            if self.heuristic not in ("auto", "zero"):
                raise MazeError("dijkstra uses no heuristic; drop --heuristic, or use -a astar")
            return self._replace(heuristic="zero")
        if self.heuristic == "auto":
            return self._replace(heuristic="manhattan" if self.connectivity == 4 else "octile")
        return self

    def metric(self, straight: float, diagonal: float) -> Metric:
        """The heuristic's prices, given those of the steps."""
        across = diagonal if self.connectivity == 8 else 2 * straight
        return HEURISTICS[self.heuristic](straight, diagonal, across)

    @property
    def g_weight(self) -> int:
        """F is `g_weight` × G + `weight` × H."""
        return 0 if self.algorithm == "greedy" else 1

    @property
    def optimal(self) -> bool:
        """Whether every path found under these rules is a shortest one."""
        straight, diagonal = self.step_costs
        longer, shorter, direct = self.metric(straight, diagonal)
        if self.algorithm == "greedy" or (self.weight > 1 and (longer or direct)):
            return False
        return self.connectivity == 4 or shorter <= diagonal - longer


def read_step_costs(costs: tuple[float, float] | str) -> tuple[float, float]:
    """The prices of a straight and a diagonal step, from a pair, `10,14` or `exact`."""
    if costs == "exact":
        return EXACT
    try:
        straight, diagonal = map(float, costs.split(",") if isinstance(costs, str) else costs)
    except (TypeError, ValueError, OverflowError):
        raise MazeError("--step-costs is STRAIGHT,DIAGONAL, such as 10,14, or exact") from None
    if not 0 < straight <= diagonal <= 2 * straight:
        raise MazeError("--step-costs needs 0 < straight <= diagonal <= 2 x straight")
    if straight < LEAST_COST or diagonal > GREATEST_COST:
        raise MazeError(f"--step-costs must lie between {LEAST_COST} and {GREATEST_COST}")
    return plain(straight), plain(diagonal)


def _read_weight(weight: float) -> float:
    if not isinstance(weight, int | float) or not 1 <= weight <= GREATEST_COST:
        raise MazeError(f"--weight is a number from 1 to {GREATEST_COST}")
    return plain(float(weight))


def plain(number: float) -> float:
    """A whole number as an int, so that it prints as 56 and not 56.0."""
    return int(number) if number % 1 == 0 and number < 2**53 else number
