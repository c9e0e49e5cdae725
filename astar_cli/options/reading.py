"""The options that say what a file means, apart from its ends and its mechanics."""

from __future__ import annotations

import re

from astar_cli.costs import GREATEST_COST, LEAST_COST
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.options.kinds import (
    FileName,
    Number,
    Repeated,
    RepeatedPairs,
    Switch,
    Values,
    Whole,
    invalid,
)
from astar_cli.options.settings import Option, Section, Settings
from astar_cli.options.symbols import BETWEEN_VALUES, typed_number

CONFIG_NAME = "astar.toml"

_DELIMITERS = {"space": " ", "tab": "\t", "\\t": "\t", "none": ""}


def _read_costs(pairs: list[str]) -> tuple[tuple[str, float], ...]:
    """Each symbol with its cost, from `SYMBOL=N`."""
    prices: dict[str, float] = {}
    for pair in pairs:
        symbol, _, written = pair.rpartition("=")
        cost = typed_number(written)
        if not symbol or not (cost == 0 or LEAST_COST <= cost <= GREATEST_COST):
            allowed = f"SYMBOL=N, where N is 0 or from {LEAST_COST} to {GREATEST_COST}"
            raise invalid(Symbols.costs, allowed, pair)
        if prices.setdefault(symbol, cost) != cost:
            problem = Message("{} gives {} two costs", Symbols.costs, quoted(symbol))
            raise MazeError(problem, "keep one")
    return tuple(prices.items())


class Symbols(Settings, section=Section.SYMBOLS):
    """`wall` and `floor` hold all of their values, a line each."""

    wall: Repeated[Values, str] = Repeated(
        read=BETWEEN_VALUES.join,
        metavar="SYMBOLS",
        help="The walls, as in '#%', 1,2 or 65..100. Without --floor, the rest are floor. "
        "In a picture, a colour as #rrggbb.",
    )
    floor: Repeated[Values, str] = Repeated(
        read=BETWEEN_VALUES.join,
        metavar="SYMBOLS",
        help="What can be walked on. Without --wall, the rest are walls. "
        "In a picture, dark, light or a colour.",
    )
    costs: RepeatedPairs[tuple[tuple[str, float], ...]] = RepeatedPairs(
        read=_read_costs, flag="--cost", metavar="SYMBOL=N", help="Entering that symbol costs N."
    )


def _read_format(name: str) -> str:
    if name == "":
        raise MazeError(Message("{} cannot be empty", Reading.format))
    return str(name)


def _read_line_range(lines: str | tuple[int, int]) -> tuple[int, int | None]:
    """The first and the last line, from 1. `A..` has no last line, and `A` is that line alone."""
    text = "..".join(map(str, lines)) if isinstance(lines, tuple | list) else str(lines)
    if match := re.fullmatch(r"([0-9]{1,12})(\.\.([0-9]{1,12})?)?", text.strip()):
        first = int(match[1])
        last = None if match[2] == ".." else int(match[3] or first)
        if first >= 1 and (last is None or last >= first):
            return first, last
    raise invalid(Reading.lines, "FIRST..LAST, counted from 1, as in 3..12", text)


def _read_delimiter(delimiter: str) -> str:
    """The character between the cells, or "" if each character is a cell."""
    text = str(delimiter)
    if text.lower() in _DELIMITERS:
        return _DELIMITERS[text.lower()]
    if len(text) != 1 or not (text.isprintable() or text == "\t"):
        raise invalid(Reading.delimiter, "one character, space, tab or none", text)
    return text


class Reading(Settings, section=Section.READING):
    format: Option[str, str | None] = Option(
        default=None,
        read=_read_format,
        short="-f",
        metavar="NAME",
        help="The input's format. astar formats lists them.",
    )
    lines: Option[str | tuple[int, int], tuple[int, int | None] | None] = Option(
        default=None,
        read=_read_line_range,
        metavar="A..B",
        help="Exactly these lines, from 1, are the rows.",
    )
    delimiter: Option[str, str | None] = Option(
        default=None,
        read=_read_delimiter,
        metavar="X",
        help="What separates the cells: a character, space, tab or none.",
    )
    maze: Whole[int | None] = Whole(default=None, help="Which of a file's mazes, from 1.")
    layer: Repeated[Values, tuple[str, ...]] = Repeated(
        read=tuple, metavar="NAME", help="A level's layer of walls."
    )
    cells: Switch = Switch(help="Read a picture of a square maze as its cells.")
    threshold: Number[float | None] = Number(
        default=None,
        least=1,
        most=255,
        help="The brightness, from 1 to 255, between a picture's floor and its walls.",
    )


class ConfigChoice(Settings, section=Section.READING):
    config: FileName = FileName(
        help=f"Take flags from FILE, and not from the {CONFIG_NAME} in the maze's folder."
    )
    no_config: Switch = Switch(help=f"Ignore {CONFIG_NAME}.")

    def check(self) -> None:
        super().check()
        self.only_one(ConfigChoice.config, ConfigChoice.no_config)
