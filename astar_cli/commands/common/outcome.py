"""The result of running a command on one input, and the exit status of each kind of result."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from astar_cli.errors import MazeError, reason
from astar_cli.model.maze import Maze

EXIT_STATUS = {
    **dict.fromkeys(("solved", "stopped", "shortest", "reached", "match", "updated"), 0),
    **dict.fromkeys(("unsolvable", "partial", "longer", "illegal", "missed", "mismatch"), 1),
    "error": 2,
}


class HasStatus(Protocol):
    @property
    def status(self) -> str:
        """A key of EXIT_STATUS."""


Result = TypeVar("Result", bound=HasStatus)


class Outcome(Generic[Result]):
    """One input's result or error, with the maze if it could be read."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.maze: Maze | None = None
        self.result: Result | None = None
        self.error: MazeError | None = None
        self.notes: Sequence[str] = ()  # for stderr, where a batch tells each only once

    @property
    def status(self) -> str:
        return "error" if self.result is None else self.result.status

    def fail(self, error: Exception, config_note: str | None = None) -> "Outcome[Result]":
        self.result = None
        self.error = error.copy() if isinstance(error, MazeError) else MazeError(reason(error))
        self.notes = [config_note] if config_note else []
        return self
