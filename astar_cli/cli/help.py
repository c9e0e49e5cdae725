"""Help: `-h` fits a small terminal, `--help` has every flag, and a misused flag gets its own."""

import os
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import click

from astar_cli.commands.common.command import Command
from astar_cli.errors import MazeError, quoted
from astar_cli.options.settings import AnyOption, Section
from astar_cli.options.spelling import option_meant
from astar_cli.render.screen import is_terminal

FLAG_COLUMN = 24
SHORT_EXAMPLES = 2
OWN_FLAGS = ("--help", "--version")  # of astar itself, and of no command


class Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, _styled("Usage: ", bold=True))

    def write_heading(self, heading: str) -> None:
        super().write_heading(_styled(heading, bold=True))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        styled = [(_styled(term, fg=33), text) for term, text in rows]
        super().write_dl(styled, FLAG_COLUMN, col_spacing)


def write_flags_and_examples(
    formatter: click.HelpFormatter,
    command: type[Command[Any]],
    help_flags: Iterable[click.Option],
) -> None:
    """The body of `--help`. The examples come last, where a long page leaves them on the screen."""
    options = command.options_type.options.values()
    for section in Section:
        rows = [(_term(each), each.help) for each in options if each.section is section]
        if section is Section.OUTPUT:
            rows += [(each.opts[0], each.help or "") for each in help_flags]
        if rows:
            with formatter.section(section.value):
                formatter.write_dl(rows)
    _write_examples(formatter, command.example_lines())


def short_page(ctx: click.Context, command: type[Command[Any]]) -> str:
    """The main flags, each with the first sentence of its help."""
    formatter = ctx.make_formatter()
    ctx.command.format_usage(ctx, formatter)
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(command.summary)
    rows = [(_term(each), _first_sentence(each.help)) for each in command.main_options]
    with formatter.section("Main flags"):
        formatter.write_dl(rows)
    _write_examples(formatter, command.example_lines()[:SHORT_EXAMPLES])
    formatter.write_paragraph()
    formatter.write_text(f"{ctx.command_path} --help explains all of the flags.")
    return formatter.getvalue().rstrip("\n")


def misuse(
    ctx: click.Context,
    command: type[Command[Any]],
    error: click.NoSuchOption | click.MissingParameter | click.BadOptionUsage,
) -> MazeError:
    """Click's complaint about a command line, with the piece of help that answers it."""
    name, options = ctx.command.name, command.options_type.options.values()
    if isinstance(error, click.NoSuchOption):
        advice = f"{ctx.command_path} --help lists them"
        if similar := get_close_matches(error.option_name, OWN_FLAGS, n=1, cutoff=0.8):
            advice = f"did you mean astar {similar[0]}?"
        if meant := option_meant(error.option_name.lstrip("-"), options):
            option, value = meant
            advice = f"did you mean {f'{option} {value}'.rstrip()}?"
        return MazeError(f"{name} has no flag {quoted(error.option_name)}", advice)
    if isinstance(error, click.MissingParameter):
        missing = str(error.param and error.param.metavar).removesuffix("...")
        return MazeError(f"{name} needs {missing}", f"for example: {command.example_lines()[0]}")
    for each in options:
        if each.metavar and error.option_name in (each.flag, each.short):
            usage = f"{_term(each)}: {_first_sentence(each.help)}"
            return MazeError(f"{each} needs a value", usage)
    return MazeError(f"{error.option_name} takes no value")


def _term(option: AnyOption) -> str:
    """Such as "-c, --connectivity 4|8"."""
    flags = f"{option.short}, {option.flag}" if option.short else option.flag
    return f"{flags} {option.metavar}".rstrip()


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "."


def _write_examples(formatter: click.HelpFormatter, examples: Iterable[str]) -> None:
    with formatter.section("Examples"):
        for example in examples:
            formatter.write(f"  {example}\n")


def _styled(text: str, **style: Any) -> str:
    if is_terminal(sys.stdout) and not os.environ.get("NO_COLOR"):
        return click.style(text, **style)
    return text
