"""The `astar` command: find the subcommand, and turn whatever happens into an exit status."""

from __future__ import annotations

import io
import os
import stat
import sys
import warnings
from contextlib import suppress
from importlib import import_module

import click

from astar_cli import __version__
from astar_cli.cli.subcommand import Context, Subcommand, chosen_color, printing_option
from astar_cli.commands import COMMANDS
from astar_cli.errors import MazeError, printable, quoted, reason
from astar_cli.render.messages import tell
from astar_cli.render.screen import fall_back_to_ascii
from astar_cli.search.engines.kernel import COMPILED

FAILED, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class Commands(click.Group):
    context_class = Context

    def get_help_option(self, ctx: click.Context) -> click.Option:
        return _HELP

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command = import_module(f"astar_cli.commands.{cmd_name}").COMMAND
            return Subcommand(cmd_name, command)
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        similar = get_close_matches(cmd_name.lower(), (*COMMANDS, "--help", "--version"), n=1)
        advice = f"did you mean {similar[0]}?" if similar else f"they are {', '.join(COMMANDS)}"
        raise MazeError(f"{quoted(cmd_name)} is neither a file nor one of the commands", advice)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing and _implies_solve(args):
            if len(args) > 1 and _is_late_command(*args[:2]):
                raise MazeError(f"the command {args[1]} comes after the maze", "put it first")
            args = ["solve", *args]
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            problem = f"{quoted(error.option_name)} comes before the command"
            raise MazeError(problem, "put the command first, and its flags after it") from None


def _is_late_command(first: str, second: str) -> bool:
    return second in COMMANDS and not first.startswith("-") and not os.path.exists(second)


def _implies_solve(args: list[str]) -> bool:
    """Whether the words give a maze and no command, or a maze is piped in."""
    if not args:
        with suppress(OSError, AttributeError):  # stdin may be closed
            return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)  # as a terminal is
        return False
    first = args[0]
    if first.startswith("-"):
        return first not in ("-h", "--help", "--version") and set(args).isdisjoint(COMMANDS)
    is_like_a_path = "." in first or os.sep in first
    return first not in COMMANDS and (is_like_a_path or os.path.exists(first))


_VERSION = f"astar {__version__} ({'compiled' if COMPILED else 'interpreted'})"
_HELP = printing_option("-h", "--help", text=click.Context.get_help, help="Show this help.")


@click.group(
    cls=Commands,
    context_settings={"max_content_width": 100},
    params=[printing_option("--version", text=lambda _: _VERSION, help="Show the version.")],
)
def astar() -> None:
    """Find the shortest path through a maze, and see how A* found it.

    \b
      astar maze.txt                            without a command, it solves
      astar generate 21x41 --seed 7 | astar
    """


def run() -> int:
    """Run the command line, and give its exit status."""
    status = _dispatch()
    try:
        sys.stdout.flush()
    except (OSError, AttributeError):  # Python would try it again at exit, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return status


def _dispatch() -> int:
    """Click gives 1, which here means "no path", for most failures. This gives each its own."""
    try:
        if sys.stdout is None:
            raise click.ClickException("stdout is closed")
        _buffer_stdout()
        fall_back_to_ascii()
        if not sys.warnoptions:  # such as Pillow's on damaged metadata, which no user can act on
            warnings.simplefilter("ignore")
        # On Windows, Click would turn the value of --wall "*" into the names of files.
        status = astar.main(prog_name="astar", standalone_mode=False, windows_expand_args=False)
        return int(status or 0)
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except SystemExit:  # which Click raises only after completing a word, or for a closed pipe
        if "_ASTAR_COMPLETE" in os.environ:
            raise
        return PIPE_CLOSED
    except click.exceptions.NoArgsIsHelpError as error:
        with suppress(OSError):
            error.show()
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        advice = f" (see {context.command_path} --help)" if context else ""
        color = chosen_color(context) if context else "auto"
        _complain(printable(error.format_message().rstrip(".")) + advice, color)
    except MazeError as error:
        tell(error)
    except OSError as error:
        _complain(f"cannot write the output: {reason(error)}")
    except Exception as error:
        _complain(reason(error))
    return FAILED


def _buffer_stdout() -> None:
    """Undo PYTHONUNBUFFERED, under which Python loses the rest of a short write without an error.

    Each result is flushed anyway.
    """
    stdout = sys.stdout
    if isinstance(getattr(stdout, "buffer", None), io.RawIOBase):
        sys.stdout = open(stdout.fileno(), "w", encoding=stdout.encoding, closefd=False)  # noqa: SIM115


def _complain(message: str, color: str = "auto") -> None:
    tell(MazeError(message), color=color)
