"""What every subcommand declares. `cli/` makes its flags and its help of that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from astar_cli.options.output import Output
from astar_cli.options.settings import AnyOption, Options

if TYPE_CHECKING:
    from typing_extensions import Self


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
