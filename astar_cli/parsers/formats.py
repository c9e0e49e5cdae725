"""The built-in formats, in the order in which they are tried."""

from typing import NamedTuple

from astar_cli.parsers.signatures import PICTURES_AND_MAPS, LazyParser
from astar_cli.parsers.source import Parser, Source
from astar_cli.parsers.text.legend.legends import LEGENDS, MOVING_AI, FormatLegend
from astar_cli.rules import Rules


class TextFormat(NamedTuple):
    """A format with no signature. One reader tells all of these apart."""

    name: str
    summary: str
    rules: Rules = Rules()


def moving_ai_header(source: Source) -> int | None:
    """The line on which a Moving AI header begins."""
    lines = enumerate(source.lines[:10] if source.glimpses(b"yY") else ())
    return next((n for n, line in lines if line[:80].lower().split() == ["type", "octile"]), None)


def _summary(legend: FormatLegend) -> str:
    def listed(symbols: tuple[str, ...]) -> str:
        return " ".join("space" if symbol == " " else symbol for symbol in symbols)

    start, goals = legend.marks[0]
    parts = [f"walls {listed(legend.walls)}", f"floor {listed(legend.floors)}"]
    if legend.numbers_are_costs:
        parts.append("numbers are costs")
    if legend.water:
        parts.append(f"water {legend.water}")
    return "; ".join([*parts, f"{start} to {goals[0]}"])


SIGNED = (
    *PICTURES_AND_MAPS,
    LazyParser(
        "movingai",
        "movingai",
        lambda source: moving_ai_header(source) is not None,
        _summary(MOVING_AI),
        rules=MOVING_AI.rules,
    ),
)
TEXT_FORMATS = (
    TextFormat("lines", "walls between cells: +--+, o---o, |__| or box drawing; S to E"),
    TextFormat("bitmask", "cells that list their own walls: four bits each, or named sides"),
    *(TextFormat(legend.name, _summary(legend), legend.rules) for legend in LEGENDS),
)


def describe(parser: Parser | TextFormat) -> tuple[str, Rules | None]:
    """A format's legend in a line, and its own rules if they are known before reading a file."""
    if isinstance(parser, TextFormat | LazyParser):
        return parser.summary, parser.rules
    return str(getattr(parser, "summary", "")), None
