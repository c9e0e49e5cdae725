"""The options that several commands share, each declared once."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import click

from astar_cli.cli import help
from astar_cli.jobs.inputs import STDIN
from astar_cli.parsers import parser_named
from astar_cli.parsers.source import ReadOptions
from astar_cli.rules import CHOICES, Rules, SearchFlags
from astar_cli.search.algorithms import ALGORITHMS, settled

Command = TypeVar("Command", bound=Callable[..., Any])
Given = dict[str, Any]  # a command's options, by name


class _Unchecked(click.types.StringParamType):
    """A path is checked only when it is read, so that one bad file cannot stop a batch."""

    name = "path"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        return click.Path().shell_complete(ctx, param, incomplete)


PATH = _Unchecked()


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _one_of(rule: str, metavar: str = "NAME") -> Given:
    return {
        "type": click.Choice(CHOICES[rule], case_sensitive=rule != "facing"),
        "metavar": metavar,
    }


start = help.first(
    "--start",
    multiple=True,
    metavar="WHERE",
    help="ROW,COL from 0, a character, a corner such as top-left, or X,Ym on a robot's map.",
)
goal = help.first(
    "--goal",
    multiple=True,
    metavar="WHERE",
    help="As --start. Repeat it for the nearest of several.",
)
reading = together(
    help.first(
        "--wall",
        multiple=True,
        metavar="SYMBOLS",
        help="The walls, as in '#%', 1,2 or 65..100. Alone, the rest are floor.",
    ),
    help.reading(
        "--floor",
        multiple=True,
        metavar="SYMBOLS",
        help="The floor. Alone, the rest are walls. For a picture, dark or light.",
    ),
    help.reading("--cost", multiple=True, metavar="SYMBOL=N", help="Entering that symbol costs N."),
    help.reading("-f", "--format", metavar="NAME", help="Skip detection. See: astar formats."),
    help.reading("--maze", type=int, metavar="N", help="Which of a file's mazes, from 1."),
    help.reading("--layer", multiple=True, metavar="NAME", help="A level's layer of walls."),
    help.reading("--cells", is_flag=True, help="Read a picture of a square maze as its cells."),
    help.reading(
        "--threshold",
        type=click.IntRange(1, 255),
        metavar="N",
        help="The brightness that parts a picture's floor from its walls.",
    ),
)
moving = together(
    help.first(
        "-c",
        "--connectivity",
        **_one_of("connectivity", "4|8"),
        help="8 allows diagonal steps. Default: the format's own rule, or 4.",
    ),
    help.moving(
        "--corners",
        **_one_of("corners", "RULE"),
        help="A diagonal needs both cells beside it free (avoid), one (cut) or neither (squeeze).",
    ),
    help.moving(
        "--step-costs",
        metavar="S,D",
        help="Straight and diagonal, as in 10,14; exact is 1, sqrt 2.",
    ),
)
mover = together(
    help.moving("--size", type=int, metavar="N", help="The mover covers N x N cells."),
    help.moving("--radius", metavar="R", help="Keep more than R cells, or Rm metres, from walls."),
)
turning = together(
    help.moving("--turn-cost", type=float, metavar="N", help="The price of turning by 90 degrees."),
    help.moving("--facing", **_one_of("facing", "N|E|S|W"), help="The heading at the start."),
)
routing = together(
    mover,
    turning,
    help.moving("--fewest-turns", is_flag=True, help="Of the shortest paths, the straightest."),
    help.moving("--via", multiple=True, metavar="WHERE", help="A stop. Repeat it, in order."),
    help.moving("--visit-all", is_flag=True, help="Visit every goal, in the cheapest order."),
)
ranking = together(
    help.searching(
        "--weight", type=float, metavar="W", help="F = G + W x H. Quicker, but may not be shortest."
    ),
    help.searching(
        "--ties", **_one_of("ties", "newest|oldest"), help="Which of two equal Fs goes first."
    ),
    help.searching("--order", metavar="NSEW", help="The order in which neighbours are opened."),
)
searching = together(
    help.searching(
        "-a",
        "--algorithm",
        type=click.Choice(list(ALGORITHMS)),
        metavar="NAME",
        help=", ".join(ALGORITHMS) + ".",
    ),
    help.searching(
        "-H",
        "--heuristic",
        **_one_of("heuristic"),
        help=", ".join(CHOICES["heuristic"]) + ". auto is the tightest that never overestimates.",
    ),
    ranking,
)
as_json = help.output("--json", is_flag=True, help="Print one JSON object a line.")
as_records = together(as_json, help.output("--csv", is_flag=True, help="Print CSV rows."))
as_any = together(
    as_records,
    help.output("-q", "--quiet", is_flag=True, help="Answer by the exit status alone."),
    help.output("--grid", is_flag=True, help="Draw every input, however many there are."),
    help.output("--table", is_flag=True, help="Print a line an input, however few there are."),
    help.first(
        "--save", type=PATH, metavar="FILE", help="Also draw a picture; for a batch, in a folder."
    ),
)
jobs = help.output(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Processes for a batch.",
)
color = help.output(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    is_eager=True,  # so that it is known when another flag is refused
    metavar="WHEN",
    help="always, never, or auto: on a terminal, unless NO_COLOR is set.",
)


def search_flags(given: Given) -> SearchFlags:
    """The search flags among a command's options, checked before any input is read."""
    # A switch that is off leaves the format's own rule, as an absent flag does.
    flags = {name: given.get(name) for name in Rules._fields if given.get(name) is not False}
    flags = {name: value for name, value in flags.items() if value is not None}
    settled(Rules(), **flags)
    return cast(SearchFlags, flags)


def read_options(given: Given) -> ReadOptions:
    if len(given["start"]) > 1:
        raise click.UsageError("--start is given twice; a search has one start")
    names = ("format", "wall", "floor", "maze", "layer", "threshold", "cells")
    options = ReadOptions.checked(
        **{name: given[name] for name in names},
        costs=given["cost"],
        start=given["start"][0] if given["start"] else None,
        goal=given.get("goal"),
        stops=(*given.get("via", ()), *given.get("require", ())),
        partial=given.get("partial", False),
        needs_goal="goal" in given,
    )
    if options.format:
        parser_named(options.format)
    return options


def only_one(given: Given, *names: str) -> str | None:
    """Which of these flags is given. Two are an error."""
    chosen = [name for name in names if given.get(name)]
    if len(chosen) > 1:
        raise click.UsageError(
            f"{flag(chosen[0])} and {flag(chosen[1])} cannot be used together; choose one"
        )
    return chosen[0] if chosen else None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def or_stdin(paths: Sequence[str]) -> Sequence[str]:
    """The paths, or else stdin, unless it is a terminal, where waiting would look like a hang."""
    if not paths and sys.stdin is not None and sys.stdin.isatty():
        command = click.get_current_context().command_path
        raise click.UsageError(
            f"no maze given; name a file, as in '{command} maze.txt', or pipe one in"
        )
    return paths or [STDIN]
