"""The result of running a command on one input, and the exit status of each kind of result."""

from collections.abc import Sequence
from typing import Any

from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze

EXIT_STATUS = {
    **dict.fromkeys(("solved", "stopped", "shortest", "reached", "match"), 0),
    **dict.fromkeys(("unsolvable", "partial", "longer", "illegal", "missed", "mismatch"), 1),
    "error": 2,
}


class Outcome:
    """One input's result or error, with the maze if it could be read.

    `result` is a Solution, a Reach, an Assessment or the like. Its `status` is in EXIT_STATUS.
    """

    why: Any = None  # the `Why` of a Solution with no path, if it has been worked out
    notes: Sequence[str] = ()  # for stderr, where a batch tells each only once
    remark: str | None = None  # for stderr, on a result that the output cannot show
    page: Any = None  # what `Pictures.finish` needs of it, such as its page of a PDF
    step_cost: float | None = None  # of a straight step, which is the unit of the result's costs
    _released_status = "error"

    def __init__(
        self,
        source: str,
        maze: Maze | None = None,
        result: Any = None,
        error: MazeError | None = None,
    ) -> None:
        self.source = source
        self.maze = maze
        self.result = result
        self.error = error

    @property
    def status(self) -> str:
        if self.error:
            return "error"
        if self.result is None:
            return self._released_status
        return str(self.result.status)

    def release(self) -> None:
        """Drop the maze and the result once they are printed. The rest is small to pickle."""
        self._released_status = self.status
        self.maze = self.result = self.why = None
