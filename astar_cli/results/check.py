"""What `check` finds."""

from dataclasses import dataclass

from astar_cli.maze import Cell
from astar_cli.notebook import display_data
from astar_cli.route import Route
from astar_cli.solution import Solution


@dataclass(frozen=True)
class Assessment:
    """An answer, judged against the `solution`. It has a cost if it is one legal route."""

    status: str  # "shortest", "longer" or "illegal"
    route: Route  # as far as it is legal
    solution: Solution
    cost: float | None = None
    step: int | None = None  # the first bad one, from 1
    problem: str | None = None
    fault: Cell | None = None  # where the problem is

    _repr_mimebundle_ = display_data

    def __repr__(self) -> str:
        return f"<Assessment {self.status} cost={self.cost} shortest={self.shortest}>"

    def __bool__(self) -> bool:
        return self.status == "shortest"

    @property
    def shortest(self) -> float | None:
        return self.solution.cost
