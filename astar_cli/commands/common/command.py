"""What every subcommand declares, for `cli/` to make flags and help of, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from astar_cli.errors import MazeError, reason
from astar_cli.model.maze import Maze
from astar_cli.options.output import Output
from astar_cli.options.settings import AnyOption, Options

if TYPE_CHECKING:
    from typing_extensions import Self

EXIT_STATUS = {
    **dict.fromkeys(("solved", "stopped", "shortest", "reached", "match", "updated"), 0),
    **dict.fromkeys(("unsolvable", "partial", "longer", "illegal", "missed", "mismatch"), 1),
    "error": 2,
}


class Command(Generic[Options]):
    """A subcommand with its options. The docstring of a subclass heads its full help."""

    options_type: type[Options]
    summary: ClassVar[str]
    examples: ClassVar[str]  # a line each; `-h` shows the first two
    main_options: ClassVar[Sequence[AnyOption]] = ()  # those that `-h` shows
    ignored_options: ClassVar[Sequence[AnyOption]] = ()  # accepted, but neither used nor listed

    def __init__(self, options: Options) -> None:
        self.options = options
        self.output = Output.of(options)  # with defaults for those that it does not take

    @classmethod
    def example_lines(cls) -> list[str]:
        return [line.strip() for line in cls.examples.strip().splitlines()]

    def with_flags(self, **flags: Any) -> Self:
        """The same command afresh, under more flags."""
        return type(self)(self.options.with_flags(**flags))


class DirectCommand(Command[Options]):
    """A command that writes its own output. One with a result per input is a `BatchCommand`."""

    @property
    def drawn_file(self) -> str | None:
        """The one maze file that it shows a person, who may then be asked about its symbols."""
        return None

    def run(self) -> int:
        """Do the work, and give the exit status."""
        raise NotImplementedError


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

    def fail(self, error: Exception, config_note: str | None = None) -> Outcome[Result]:
        self.result = None
        self.error = error.copy() if isinstance(error, MazeError) else MazeError(reason(error))
        self.notes = [config_note] if config_note else []
        return self
