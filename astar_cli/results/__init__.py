"""What the jobs find. Each result has a `status`, which names its row of EXIT_STATUS."""

from typing import TYPE_CHECKING, Any, NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.rules import Rules
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.results.explanations import Why

UNSEEN, OPEN, CLOSED = range(3)  # what a search has made of a cell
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
    why: "Why | None" = None
    timed: bool = False

    @property
    def status(self) -> str:
        return self.solution.status

    @property
    def rules(self) -> Rules:
        return self.solution.rules
