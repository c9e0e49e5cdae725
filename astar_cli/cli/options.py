"""The options that several commands share, each declared once."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import click

from astar_cli.jobs.inputs import STDIN
from astar_cli.jobs.solve import Request
from astar_cli.parsers import parser_named
from astar_cli.parsers.source import ReadOptions
from astar_cli.rules import CHOICES, Rules, SearchFlags

Command = TypeVar("Command", bound=Callable[..., Any])

EXIT_STATUS = {"solved": 0, "match": 0, "unsolvable": 1, "mismatch": 1, "error": 2}


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _rule(name: str, *short: str, help: str) -> Callable[[Command], Command]:
    return click.option(*short, f"--{name}", type=click.Choice(CHOICES[name]), help=help)


reading = together(
    click.option(
        "--start",
        multiple=True,
        metavar="WHERE",
        help="ROW,COL from 0, a character, or a corner such as top-left.",
    ),
    click.option(
        "--goal",
        metavar="WHERE",
        multiple=True,
        help="As --start. Repeat it for the nearest of several.",
    ),
    click.option(
        "-f",
        "--format",
        metavar="NAME",
        help="The input's format, to skip detection. See: astar formats.",
    ),
    click.option(
        "--wall", metavar="CHARS", help="The characters that are walls. Alone, the rest are floor."
    ),
    click.option(
        "--floor", metavar="CHARS", help="The characters that are floor. Alone, the rest are walls."
    ),
    click.option("--maze", type=int, metavar="N", help="Which of a file's mazes, from 1."),
    click.option("--layer", multiple=True, metavar="NAME", help="A level's layer of walls."),
    click.option(
        "--threshold",
        type=click.IntRange(1, 255),
        metavar="N",
        help="The brightness that parts a picture's floor from its walls.",
    ),
    click.option("--cells", is_flag=True, help="Read a picture of a square maze as its cells."),
)
moving = together(
    _rule("connectivity", "-c", help="Neighbours of a cell. The format's own rule, or else 4."),
    _rule(
        "corners",
        help="A diagonal step needs both cells beside it free, one (the usual), or neither.",
    ),
    click.option(
        "--step-costs",
        metavar="S,D",
        help="Straight and diagonal, such as 10,14; exact is 1 and sqrt 2.",
    ),
    _rule("ties", help="Which of two cells with equal F goes first. Default: newest."),
    click.option(
        "--weight",
        type=float,
        metavar="W",
        help="F = G + W x H. Above 1 is quicker, but may not be shortest.",
    ),
)
searching = together(
    moving,
    _rule("heuristic", "-H", help="Default: auto, the tightest that never overestimates."),
    _rule("algorithm", "-a", help="Default: astar. jps is jump point search, for 8-way mazes."),
)
as_json = click.option("--json", is_flag=True, help="Print one JSON object a line.")
as_records = together(
    as_json, click.option("--csv", is_flag=True, help="Print a header and CSV rows.")
)
color = click.option(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    help="Default: auto, which colours a terminal unless NO_COLOR is set.",
)
# Paths are checked when they are read, so that one bad file cannot stop a batch.
PATH = click.Path(readable=False, allow_dash=True)


def search_flags(given: dict[str, Any]) -> SearchFlags:
    """The search flags among a command's arguments, checked before any input is read."""
    flags = {name: given[name] for name in Rules._fields if given.get(name) is not None}
    Rules().with_flags(**flags)
    return cast(SearchFlags, flags)


def request(given: dict[str, Any]) -> Request:
    if len(given["start"]) > 1:
        raise click.UsageError("--start is given twice; a search has one start")
    start = given["start"][0] if given["start"] else None
    options = ReadOptions.checked(
        given["format"],
        given["wall"],
        given["floor"],
        start,
        given["goal"],
        **{name: given[name] for name in ("maze", "layer", "threshold", "cells")},
    )
    if options.format:
        parser_named(options.format)
    return Request(options, search_flags(given))


def only_one(given: dict[str, Any], *names: str) -> str | None:
    """Which of these flags is given. Two are an error."""
    chosen = [name for name in names if given[name]]
    if len(chosen) > 1:
        raise click.UsageError(
            f"{flag(chosen[0])} and {flag(chosen[1])} cannot be used together; choose one"
        )
    return chosen[0] if chosen else None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def piped_input() -> str:
    """Stdin, unless it is a terminal, where waiting for it would look like a hang."""
    if sys.stdin is not None and sys.stdin.isatty():
        command = click.get_current_context().command_path
        raise click.UsageError(
            f"no maze given; name a file, as in '{command} maze.txt', or pipe one in"
        )
    return STDIN
