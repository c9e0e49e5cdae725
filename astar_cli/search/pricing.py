"""Costs as the kernel adds them: in whole numbers wherever that can be, so that ties are real."""

from __future__ import annotations

import math
from collections.abc import Iterable

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.rules import GREATEST_COST, SQRT2, Rules, plain
from astar_cli.search.engines.costs import cost_range

# Doubles add whole numbers exactly up to here.
GREATEST_TOTAL = 2**53

# A convergent of √2. It ranks two paths as √2 itself does unless their counts of diagonal steps
# differ by 38 million, and the longest path that the size limit allows stays below GREATEST_TOTAL.
_ROOT_TWO = (38_613_965, 54_608_393)


class Pricing:
    """The prices of steps and cells in the kernel's units, and the way back to the user's."""

    def __init__(self, maze: Maze, rules: Rules) -> None:
        cheapest, dearest = (1, 1) if maze.costs is None else cost_range(maze.costs, maze.ground)
        if cheapest < 0 or dearest > GREATEST_COST:
            raise MazeError(f"a cell's cost must lie between 0 and {GREATEST_COST}")
        self.cell_costs = None if 0 < cheapest == dearest else maze.costs
        straight, diagonal = rules.step_costs
        h_uses_diagonal = rules.metric(straight, diagonal) != rules.metric(straight, straight)
        if rules.connectivity == 4 and not h_uses_diagonal:
            diagonal = straight  # it counts for nothing, so it need not be whole
        uniform = self.cell_costs is None
        self.step_costs = _whole(straight, diagonal, uniform) or (straight, diagonal)
        self._units = self.step_costs[0]
        self._worth = straight * (dearest if uniform else 1)
        scale = 1 if uniform else cheapest
        self.metric = rules.metric(self.step_costs[0] * scale, self.step_costs[1] * scale)
        # Whether every sum is a whole number that a double holds exactly.
        self.exact = uniform and all(p % 1 == 0 and p <= _ROOT_TWO[1] for p in self.step_costs)

    def in_user_units(self, amounts: Iterable[float]) -> list[float]:
        units, worth = self._units, self._worth
        costs = list(amounts) if units == worth else [x / units * worth for x in amounts]
        wholes: list[float] = list(map(int, costs))
        if wholes == costs and max(wholes, default=0) < GREATEST_TOTAL:
            return wholes
        return [plain(_tidy(cost)) for cost in costs]


def _tidy(amount: float) -> float:
    """Undo the rounding that makes 0.1 + 0.2 into 0.30000000000000004."""
    decimal = round(amount, 6)
    return decimal if math.isclose(decimal, amount, rel_tol=1e-13) else amount


def _whole(straight: float, diagonal: float, uniform: bool) -> tuple[float, float] | None:
    """The two prices as whole numbers in the same ratio, if there are such."""
    if uniform and math.isclose(diagonal / straight, SQRT2, rel_tol=1e-15):
        return _ROOT_TWO
    for decimals in range(7):
        if round(straight, decimals) == straight and round(diagonal, decimals) == diagonal:
            return round(straight * 10**decimals), round(diagonal * 10**decimals)
    return None
