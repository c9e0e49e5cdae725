"""A `Command` as Click sees it. Click splits the words, and each option reads its own."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

import click
from click.core import ParameterSource

from astar_cli.cli.batch import Batch
from astar_cli.commands.common.batch_command import BatchCommand
from astar_cli.commands.common.command import EXIT_STATUS, Command, DirectCommand
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.options.kinds import Argument, FileName, Switch
from astar_cli.options.output import Colouring
from astar_cli.options.settings import AnyOption
from astar_cli.parsers.config import Stored
from astar_cli.render.messages import tell


class Context(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        from astar_cli.cli.help import Formatter

        return Formatter(width=self.terminal_width, max_width=self.max_content_width)


class Subcommand(click.Command):
    context_class = Context
    allow_extra_args = True  # to be refused with an example

    def __init__(self, name: str, command_type: type[Command[Any]]) -> None:
        super().__init__(
            name, help=command_type.__doc__, short_help=command_type.summary, add_help_option=False
        )
        self._type = command_type
        self._options = command_type.options_type.options.values()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [each for each in self._options if each.section or isinstance(each, Argument)]
        options += self._type.ignored_options
        if not ctx.resilient_parsing:  # Click works through them all, which only completion needs
            _refuse_single_dash(options, args)
            options = _possibly_typed(options, args)
        self.params = [*map(_parameter, options), _SHORT_HELP, _FULL_HELP]
        try:
            extra = super().parse_args(ctx, args)
        except (click.NoSuchOption, click.MissingParameter, click.BadOptionUsage) as error:
            from astar_cli.cli.help import misuse

            raise misuse(ctx, self._type, error) from None
        if extra and not ctx.resilient_parsing:
            problem = f"{quoted(extra[0])} is one word too many for {self.name}"
            raise MazeError(problem, f"for example: {self._type.example_lines()[0]}")
        return extra

    def invoke(self, ctx: click.Context) -> int:
        """Run the command on what was typed, and give the exit status."""
        try:
            for option in self._type.ignored_options:
                for value in _typed_values(ctx, [option]).values():
                    option.read(value)
            command = self._type(self._type.options_type(**_typed_values(ctx, self._options)))
            if isinstance(command, DirectCommand):
                return _run_direct(command, ctx)
            assert isinstance(command, BatchCommand)
            return _run_batch(command, ctx)
        except MazeError as error:
            tell(error, color=chosen_color(ctx))
            return EXIT_STATUS["error"]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from astar_cli.cli.help import write_flags_and_examples

        write_flags_and_examples(formatter, self._type, (_SHORT_HELP, _FULL_HELP))

    def get_short_page(self, ctx: click.Context) -> str:
        from astar_cli.cli.help import short_page

        return short_page(ctx, self._type) if self._type.main_options else self.get_help(ctx)


def _parameter(option: AnyOption) -> click.Parameter:
    complete = partial(_completions, option)
    if isinstance(option, Argument):
        return click.Argument(
            [option.name],
            type=click.UNPROCESSED,
            metavar=option.metavar,
            nargs=-1 if option.repeats else 1,
            required=option.is_required,
            shell_complete=complete,
        )
    flag = option.flag
    if isinstance(option, Switch) and Stored.takes(option):  # so that astar.toml can be overruled
        flag += f"/{option.off_flag}"
    return click.Option(
        [name for name in (option.short, flag, option.name) if name],
        is_flag=isinstance(option, Switch) or None,  # False would make its value optional
        multiple=not isinstance(option, Switch),  # so that no value is dropped unseen
        is_eager=option is Colouring.color,  # so that it is known when another flag is refused
        help=option.help,
        shell_complete=complete,
    )


def _refuse_single_dash(options: Iterable[AnyOption], words: Iterable[str]) -> None:
    """Click would take -json for -j with the value "son". After a flag it may be a value."""
    slips = {f"-{each.key}" for each in options} | {"-help"}
    for before, word in pairwise(["", *words]):
        if word in slips and not before.startswith("-"):
            raise MazeError(f"{quoted(word)} has only one dash", f"did you mean -{word}?")


def _possibly_typed(options: Iterable[AnyOption], words: Iterable[str]) -> list[AnyOption]:
    """The arguments, and the options whose name or letter is somewhere in the flags typed."""
    flags = " ".join(word for word in words if word.startswith("-"))
    return [
        each
        for each in options
        if isinstance(each, Argument)
        or each.key in flags
        or (each.short and each.short[1] in flags)
    ]


def _typed_values(ctx: click.Context, options: Iterable[AnyOption]) -> dict[str, Any]:
    """What the command line gives for some options, by their names."""
    typed = {}
    for option in options:
        if ctx.get_parameter_source(option.name) is not ParameterSource.COMMANDLINE:
            continue
        value = ctx.params[option.name]
        if isinstance(value, tuple) and not option.repeats:
            value, *others = value
            if others := [other for other in others if option.read(other) != option.read(value)]:
                both = option.set_to(value), option.set_to(others[0])
                raise MazeError(Message("{} and {} cannot be used together", *both), "choose one")
        typed[option.name] = value
    return typed


def chosen_color(ctx: click.Context) -> str:
    """The value of --color, before any flag has been checked."""
    values = ctx.params.get(Colouring.color.name)
    return values[-1].lower() if isinstance(values, tuple) and values else Colouring.color.default


def _completions(
    option: AnyOption, ctx: click.Context, param: click.Parameter, begun: str
) -> list[Any]:
    if isinstance(option, FileName) or (isinstance(option, Argument) and option.is_path):
        return click.Path().shell_complete(ctx, param, begun)
    return [str(each) for each in option.choices if str(each).lower().startswith(begun.lower())]


def _run_batch(command: BatchCommand[Any, Any], ctx: click.Context) -> int:
    if not command.inputs() and sys.stdin is not None and sys.stdin.isatty():
        # Waiting for stdin would look like a hang.
        example = f"'{ctx.command_path} maze.txt'"
        raise MazeError("no maze given", f"name a file, as in {example}, or pipe one in")
    batch = Batch(command)
    if batch.drawn_file is None or not _has_person():
        return batch.run()
    return batch.run(partial(_settle, command, ctx, batch.drawn_file))


def _run_direct(command: DirectCommand[Any], ctx: click.Context) -> int:
    try:
        return command.run()
    except SymbolsInDoubt as doubt:
        status = _settle(command, ctx, command.drawn_file, doubt) if command.drawn_file else None
        if status is None:
            raise
        return status


def _has_person() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def _settle(command: Command[Any], ctx: click.Context, path: str, error: MazeError) -> int | None:
    """The status once the person has settled a refusal, or None if it stands."""
    from astar_cli.cli.ask import settle

    return settle(command, ctx.command.name or "", path, error)


def printing_option(*names: str, text: Callable[[Any], str], help: str) -> click.Option:
    """A flag that prints `text(context)` and exits.

    Click's own would slow every start by looking for translations.
    """

    def show(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted and not ctx.resilient_parsing:
            click.echo(text(ctx), color=ctx.color)
            ctx.exit()

    return click.Option(
        names,
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=show,
        help=help,
    )


_SHORT_HELP = printing_option(
    "-h", text=lambda ctx: ctx.command.get_short_page(ctx), help="Show the main flags."
)
_FULL_HELP = printing_option("--help", text=click.Context.get_help, help="Show all of the flags.")
