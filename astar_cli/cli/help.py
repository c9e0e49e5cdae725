"""Help pages: `-h` fits a small terminal, and `--help` has every flag, in groups."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from astar_cli.render.screen import is_terminal

GROUPS = (
    "Start and goal",
    "Symbols",
    "Rules of the maze",
    "Reading",
    "Moving",
    "Searching",
    "Output",
)
FLAG_COLUMN = 24
SHORT_EXAMPLES = 2


class Option(click.Option):
    """A flag in one of GROUPS. `-h` shows only the first sentence of its help."""

    def __init__(self, *names: str, group: str, **settings: Any) -> None:
        super().__init__(names, **settings)
        self.group = group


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


class Context(click.Context):
    formatter_class = Formatter


class Command(click.Command):
    """A subcommand. `main_flags` are the long names of those that `-h` shows."""

    context_class = Context

    def __init__(self, *, examples: str, main_flags: str = "", **settings: Any) -> None:
        super().__init__(add_help_option=False, **settings)
        self.params += [SHORT_HELP, FULL_HELP]
        self.examples = [line.strip() for line in examples.strip().splitlines()]
        self.main_flags = main_flags.split()

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title in GROUPS:
            rows = _rows(ctx, [option for option in self._listed() if option.group == title])
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The examples come last, where a long page leaves them on the screen."""
        _write_examples(formatter, self.examples)

    def get_short_page(self, ctx: click.Context) -> str:
        if not self.main_flags:
            return self.get_help(ctx)
        formatter = ctx.make_formatter()
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.short_help or "")
        by_name = {name: option for option in self._listed() for name in option.opts}
        rows = _rows(ctx, [by_name[name] for name in self.main_flags])
        with formatter.section("Main flags"):
            formatter.write_dl([(term, _first_sentence(text)) for term, text in rows])
        _write_examples(formatter, self.examples[:SHORT_EXAMPLES])
        formatter.write_paragraph()
        formatter.write_text(f"{ctx.command_path} --help explains all of the flags.")
        return formatter.getvalue().rstrip("\n")

    def _listed(self) -> list[Option]:
        return [param for param in self.params if isinstance(param, Option)]


def command(
    summary: str, params: list[click.Parameter], **help: str
) -> Callable[[Callable[..., Any]], click.Command]:
    """Make a subcommand of a function. Its docstring heads the full help."""
    return click.command(cls=Command, short_help=summary, params=params, **help)


def _rows(ctx: click.Context, options: Sequence[Option]) -> list[tuple[str, str]]:
    """Each flag with its help, without the ranges and defaults that Click would add."""
    records = [(option.get_help_record(ctx), option.help) for option in options]
    return [(record[0], text) for record, text in records if record and text]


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


def printing_option(*names: str, text: Callable[[Any], str], help: str) -> Option:
    """A flag that prints `text(context)` and exits.

    Click's own would slow every start by looking for translations.
    """

    def show(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted and not ctx.resilient_parsing:
            click.echo(text(ctx), color=ctx.color)
            ctx.exit()

    return Option(
        *names,
        group="Output",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=show,
        help=help,
    )


SHORT_HELP = printing_option(
    "-h", text=lambda ctx: ctx.command.get_short_page(ctx), help="Show the main flags."
)
FULL_HELP = printing_option("--help", text=click.Context.get_help, help="Show all of the flags.")
