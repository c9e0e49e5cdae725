"""Costs as the kernel adds them: in whole numbers wherever that can be, so that ties are real."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from astar_cli.costs import GREATEST_COST, GREATEST_TOTAL, SQRT2, int_if_whole
from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.options.rule import defines
from astar_cli.options.rules import Rules

# A convergent of √2. It ranks two paths as √2 itself does unless their counts of diagonal steps
# differ by 38 million, and the longest path that the size limit allows stays below GREATEST_TOTAL.
_ONE, _ROOT_TWO = 38_613_965, 54_608_393
_PER_ROOT_TWO = pow(_ROOT_TWO, -1, _ONE)

MARGIN_SURCHARGE = 4  # times its own cost, is the most that a margin adds to a cell

_OUTLIER = 100  # times the cheapest cell. Any that costs more is taken to be seldom entered.
_DECIMALS = 6  # as many as a price may have and be made whole
_ROUNDING = 1e-12  # the share by which two sums of the same fractions may differ


class CostRange(NamedTuple):
    """Bounds on the costs of a maze's cells."""

    cheapest: float = 1
    greatest: float = 1
    whole: bool = True

    @classmethod
    def of(cls, maze: Maze) -> "CostRange":
        if maze.costs is None:
            return cls()
        from astar_cli.search.engines.costs import cost_range

        cheapest, greatest, whole = cost_range(maze.costs, maze.ground)
        if cheapest < 0 or greatest > GREATEST_COST:
            raise MazeError(f"a cell's cost must lie between 0 and {GREATEST_COST}")
        return cls(cheapest, greatest, whole) if cheapest <= greatest else cls()

    @property
    def uniform(self) -> bool:
        return 0 < self.cheapest == self.greatest

    def including(self, cost: float) -> "CostRange":
        whole = self.whole and cost % 1 == 0
        return CostRange(min(self.cheapest, cost), max(self.greatest, cost), whole)


class Pricing:
    """The prices of steps, turns and cells in the kernel's units, and the way to the user's."""

    def __init__(self, rules: Rules, costs: CostRange) -> None:
        self.costs = costs  # the maze's own, without a margin
        if rules.margin:
            costs = CostRange(costs.cheapest, (1 + MARGIN_SURCHARGE) * costs.greatest, whole=False)
        self.uniform = costs.uniform and not rules.has_own_moves
        straight, diagonal = rules.step_costs
        h_uses_diagonal = rules.metric(straight, diagonal) != rules.metric(straight, straight)
        if rules.connectivity == 4 and not h_uses_diagonal:
            diagonal = straight  # it counts for nothing, so it need not be whole
        self.step_costs = _whole(straight, diagonal, self.uniform) or (straight, diagonal)
        # So many of the kernel's units are worth so many of the user's.
        self._units, self._worth = self.step_costs[0], straight
        scale = costs.cheapest
        if self.uniform:
            self._worth, scale = straight * scale, 1
        self.metric = rules.metric(self.step_costs[0] * scale, self.step_costs[1] * scale)
        # The most that one step adds to F: its cost, and as much again as the cheapest step's to H.
        greatest = 1 if self.uniform else costs.greatest
        usual = min(greatest, _OUTLIER * scale) if scale else greatest
        # Landmarks can add as much to H as the step back costs.
        greatest_back, usual_back = (greatest, usual) if rules.uses_landmarks else (scale, scale)
        self.greatest_rise = self.step_costs[1] * (greatest + greatest_back)
        self.usual_rise = self.step_costs[1] * (usual + usual_back) or 1  # buckets divide by it
        self.eighth_turn = self.in_kernel_units(rules.turn_cost / 2)
        # Whether every G and H is a whole number, or half of one, which doubles add exactly.
        self.exact = (
            (self.uniform or costs.whole)
            and all(price % 1 == 0 and price <= _ROOT_TWO for price in self.step_costs)
            and self.eighth_turn % 0.5 == 0
            and not self.metric[2]
            and not has_own_costs(rules)
        )
        self.tolerance = 0 if self.exact else _ROUNDING

    @property
    def exchange_rate(self) -> tuple[float, float]:
        return self._units, self._worth

    def in_kernel_units(self, amount: float) -> float:
        return amount * self._units / self._worth

    def greatest_within(self, cost: float) -> float:
        """The greatest G that is at most `cost` as the user is shown it."""
        g = self.in_kernel_units(cost)
        return g if self.exact and self._units == self._worth else g + _ROUNDING * g

    def total(self, g: float) -> float:
        """The cost of a whole path."""
        if g / self._units * self._worth >= GREATEST_TOTAL:
            raise MazeError(
                "the path costs 2^53 or more, too much to add exactly", "scale the costs down"
            )
        return self._in_user_units(g)

    def scaled(self, amounts: Any) -> Any:
        """A number, or a NumPy array of them, in the user's units, without tidying the rounding."""
        return amounts / self._units * self._worth

    def in_user_units(self, amounts: Iterable[float]) -> list[float]:
        amounts = list(amounts)
        if self._units == self._worth:
            wholes: list[float] = list(map(int, amounts))
            if wholes == amounts and max(wholes, default=0) < GREATEST_TOTAL:
                return wholes
        return list(map(self._in_user_units, amounts))

    def _in_user_units(self, amount: float) -> float:
        if self.step_costs == (_ONE, _ROOT_TWO) and amount % 1 == 0:
            # The sum still tells how many steps of each kind it took, and so is exactly a + b√2.
            diagonals = int(amount) * _PER_ROOT_TWO % _ONE
            straights = (amount - diagonals * _ROOT_TWO) / _ONE
            if diagonals and straights >= 0:
                return (straights + diagonals * SQRT2) * self._worth
        if self._units != self._worth:
            amount = amount / self._units * self._worth
        return int_if_whole(amount if amount % 1 == 0 else _tidy(amount))


def has_own_costs(rules: Rules) -> bool:
    """Whether a user's rule adds to the cost of steps, or sets it."""
    return defines(rules.rule, "cost") or rules.has_own_moves


def _tidy(amount: float) -> float:
    """Undo the rounding that makes 0.1 + 0.2 into 0.30000000000000004."""
    decimal = round(amount, _DECIMALS)
    return decimal if math.isclose(decimal, amount, rel_tol=1e-13) else amount


def _whole(straight: float, diagonal: float, uniform: bool) -> tuple[float, float] | None:
    """The two prices as whole numbers in the same ratio, if there are such."""
    if uniform and math.isclose(diagonal / straight, SQRT2, rel_tol=1e-15):
        return _ONE, _ROOT_TWO
    for decimals in range(_DECIMALS + 1):
        if round(straight, decimals) == straight and round(diagonal, decimals) == diagonal:
            return round(straight * 10**decimals), round(diagonal * 10**decimals)
    return None
