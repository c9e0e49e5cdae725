"""What the jobs find. Each result has a `status`, which names its row of EXIT_STATUS."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import Cell, Maze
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
