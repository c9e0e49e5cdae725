"""What the jobs find. Each result has a `status`, which names its row of EXIT_STATUS."""

from typing import TYPE_CHECKING, NamedTuple

from astar_cli.outcome import EXIT_STATUS as EXIT_STATUS
from astar_cli.outcome import Outcome as Outcome
from astar_cli.rules import Rules
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.results.explanations import Why

UNSEEN, OPEN, CLOSED = range(3)  # what a search has made of a cell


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
