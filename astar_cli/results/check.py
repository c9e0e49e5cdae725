"""What `check` finds."""

from typing import NamedTuple

from astar_cli.maze import Cell
from astar_cli.route import Route
from astar_cli.solution import Solution


class Assessment(NamedTuple):
    """An answer, judged against the `solution`. One that is illegal has no cost."""

    status: str  # "shortest", "longer" or "illegal"
    route: Route  # as far as it is legal
    solution: Solution
    cost: float | None = None
    step: int | None = None  # the first bad one, from 1
    problem: str | None = None
    fault: Cell | None = None  # where the problem is

    def __bool__(self) -> bool:
        return self.status == "shortest"

    @property
    def shortest(self) -> float | None:
        return self.solution.cost
