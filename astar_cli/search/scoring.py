"""G, H and F after the fact. A solution keeps this, and so need not keep its kernel's memory."""

from collections.abc import Iterable, Sequence

from astar_cli.rules import Rules
from astar_cli.search.engines import costs
from astar_cli.search.engines.goals import Goals
from astar_cli.search.pricing import Pricing
from astar_cli.solution import Figures


class Scoring:
    def __init__(self, rules: Rules, pricing: Pricing, goals: Goals, cols: int) -> None:
        self._rules, self._pricing, self._goals, self._cols = rules, pricing, goals, cols

    def g_along(self, path: Sequence[int]) -> Sequence[float]:
        """G along a path, in the kernel's units."""
        return costs.g_along(path, self._cols, *self._pricing.step_costs, self._pricing.cell_costs)

    def figures(self, indexes: Sequence[int], g: Sequence[float]) -> Figures:
        """G, H and F in the user's units, for cells whose G in the kernel's units is `g`."""
        convert = self._pricing.in_user_units
        return {name: convert(values) for name, values in self.kernel_figures(indexes, g).items()}

    def kernel_figures(
        self, indexes: Sequence[int], g: Sequence[float]
    ) -> dict[str, Iterable[float]]:
        g_weight, h_weight = self._rules.g_weight, self._rules.weight
        h = costs.estimates(self._goals, indexes)
        f = [g_weight * so_far + h_weight * to_go for so_far, to_go in zip(g, h)]
        return {"g": g, "h": h, "f": f}
