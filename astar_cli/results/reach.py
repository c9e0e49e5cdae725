"""What `reach` finds."""

from typing import NamedTuple

from astar_cli.maze import Cell
from astar_cli.results.distances import Distances
from astar_cli.rules import Rules


class Reach(NamedTuple):
    """The costs from a start, and the required cells that are out of reach."""

    costs: Distances
    required: list[Cell]
    missed: list[Cell]

    def __bool__(self) -> bool:
        return not self.missed

    @property
    def status(self) -> str:
        return "missed" if self.missed else "reached"

    @property
    def rules(self) -> Rules:
        return self.costs.rules

    @property
    def reachable(self) -> int:
        return self.costs.reachable

    @property
    def farthest(self) -> Cell:
        return self.costs.farthest

    @property
    def max_cost(self) -> float:
        return self.costs.max_cost

    @property
    def distances(self) -> list[list[float | None]]:
        """Rows of costs, with None out of reach."""
        return list(self.costs.rows())
