"""Help with its flags in groups, in colour on a terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import click

from astar_cli.render.terminal.screen import is_terminal

GROUPS = ("Start here", "Reading", "Moving", "Searching", "Output")


class Option(click.Option):
    def __init__(self, *names: Any, group: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.group = group


class Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, _styled("Usage: ", bold=True))

    def write_heading(self, heading: str) -> None:
        super().write_heading(_styled(heading, bold=True))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        super().write_dl([(_styled(term, fg=33), text) for term, text in rows], 24, col_spacing)


class Context(click.Context):
    formatter_class = Formatter


class Command(click.Command):
    context_class = Context

    def get_help_option(self, ctx: click.Context) -> click.Option:
        return HELP

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {title: [] for title in GROUPS}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                groups[getattr(option, "group", GROUPS[-1])].append(row)
        for title, rows in groups.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The examples come last, where a long help leaves them on the screen."""
        with formatter.section("Examples"):
            for line in (self.epilog or "").strip().splitlines():
                formatter.write(f"  {line.strip()}\n")


def _styled(text: str, **style: Any) -> str:
    coloured = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    return click.style(text, **style) if coloured else text


def answer(*names: str, text: Callable[[click.Context], str], help: str) -> click.Option:
    """A flag that prints and exits. Click's own would slow each start to look for translations."""

    def show(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted and not ctx.resilient_parsing:
            click.echo(text(ctx), color=ctx.color)
            ctx.exit()

    return click.Option(
        names, is_flag=True, is_eager=True, expose_value=False, callback=show, help=help
    )


HELP = answer("-h", "--help", text=click.Context.get_help, help="Show this message and exit.")


def command(summary: str, examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    return click.command(cls=Command, short_help=summary, epilog=examples)


first, reading, moving, searching, output = (
    partial(click.option, cls=Option, group=title) for title in GROUPS
)
