"""Run a subcommand on what was typed, and let the person settle a maze that is refused."""

import sys
from functools import partial
from typing import Any

import click

from astar_cli.cli.batch import Batch
from astar_cli.cli.flags import chosen_color, typed_values
from astar_cli.commands.common.batch_command import BatchCommand
from astar_cli.commands.common.command import Command, DirectCommand
from astar_cli.commands.common.outcome import EXIT_STATUS
from astar_cli.errors import MazeError
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.render.messages import tell


def run_command(command_type: type[Command[Any]], /, **_: object) -> int:
    """Click's callback. It gives the exit status."""
    context = click.get_current_context()
    try:
        for option in command_type.ignored_options:
            for value in typed_values(context, [option]).values():
                option.read(value)
        options_type = command_type.options_type
        command = command_type(options_type(**typed_values(context, options_type.options.values())))
        if isinstance(command, DirectCommand):
            return _run_direct(command)
        assert isinstance(command, BatchCommand)
        return _run_batch(command, context)
    except MazeError as error:
        tell(error, color=chosen_color(context))
        return EXIT_STATUS["error"]


def _run_batch(command: BatchCommand[Any, Any], context: click.Context) -> int:
    if not command.inputs() and sys.stdin is not None and sys.stdin.isatty():
        # Waiting for stdin would look like a hang.
        example = f"'{context.command_path} maze.txt'"
        raise MazeError("no maze given", f"name a file, as in {example}, or pipe one in")
    batch = Batch(command)
    if batch.drawn_file is None or not _has_person():
        return batch.run()
    return batch.run(partial(_settle, command, batch.drawn_file))


def _run_direct(command: DirectCommand[Any]) -> int:
    try:
        return command.run()
    except SymbolsInDoubt as doubt:
        if (
            command.drawn_file
            and (status := _settle(command, command.drawn_file, doubt)) is not None
        ):
            return status
        raise


def _has_person() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def _settle(command: Command[Any], path: str, error: MazeError) -> int | None:
    """The status once the person has settled a refusal, or None if it stands."""
    from astar_cli.cli.ask import settle

    return settle(command, click.get_current_context().command.name or "", path, error)
