"""What the jobs find. Each result has a `status`, which names its row of EXIT_STATUS."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from astar_cli.distances import Distances
from astar_cli.errors import MazeError
from astar_cli.maze import Cell, Maze
from astar_cli.route import Route
from astar_cli.rules import Rules
from astar_cli.solution import Solution, Why

EXIT_STATUS = {
    **dict.fromkeys(("solved", "stopped", "shortest", "reached", "match"), 0),
    **dict.fromkeys(("unsolvable", "partial", "longer", "illegal", "missed", "mismatch"), 1),
    "error": 2,
}


class Outcome(NamedTuple):
    """All that came of one input, as far as it got."""

    source: str
    maze: Maze | None = None
    result: Any = None
    error: MazeError | None = None

    @property
    def status(self) -> str:
        return "error" if self.error else str(self.result.status)


class Finding(NamedTuple):
    """A solution, with why it has no path if that was asked, and whether to give its time."""

    solution: Solution
    why: Why | None = None
    timed: bool = False

    @property
    def status(self) -> str:
        return self.solution.status

    @property
    def rules(self) -> Rules:
        return self.solution.rules


class Entrant(NamedTuple):
    """One search of a comparison, and how much dearer its path is than the shortest."""

    solution: Solution
    excess: float | None


class Comparison(list[Entrant]):
    @property
    def status(self) -> str:
        return self[0].solution.status

    @property
    def rules(self) -> Rules:
        return self[0].solution.rules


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


class Mismatch(NamedTuple):
    """A scenario whose cost is not the published one."""

    line: int
    start: Cell
    goal: Cell
    published: float
    cost: float | None
    found: str  # the cost, or why there is none


class Tally(NamedTuple):
    """All that came of one scenario file."""

    scenarios: int
    mismatches: Sequence[Mismatch]
    expanded: int
    seconds: float

    @property
    def status(self) -> str:
        return "mismatch" if self.mismatches else "match"
