"""Read the lines around a grid: notes of its titles, its numbers, and the ends that they name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.errors import quoted
from astar_cli.parsers.text.margin import PADDING, Line, Margin

MOST_NOTES = 6


_LABELLED_PAIR = (  # as in "Start: (1, 2)" and "goal = {x: 3, y: 4}"
    r"(?i)([a-z_]+(?: [a-z]{3,})??)[\s\"':=(\[{]+(?:([xy]|row|col)\W{1,3})?"
    r"(\d{1,9})[ ,]+(?:\W?(?:[xy]|row|col)\W{1,3})?(\d{1,9})\b"
)
_END_NAMES = {
    "start": "start|begin|entry|entrance|source|origin|initial|spawn",
    "goal": "goal|end|exit|finish|target|dest|destination",
}
_END_SUFFIX = (
    "(?:ing)?[ _-]?(?:point|pos|position|cell|node|loc|location|coord|coordinate|state)?s?"
)


class Pair(NamedTuple):
    """Two numbers that may be an end. If they were named as row and column, they are `certain`."""

    first: int
    second: int
    line: int | None = None
    certain: bool = False


class NumberLine(NamedTuple):
    line: int | None
    text: str
    cells: int = 0  # how many it has, if it may be a row that was cut short


def margin_of(
    captions: Sequence[Line],
    numbers: Sequence[NumberLine] = (),
    is_usual: bool = True,
) -> Margin:
    ends = []
    for line, text in captions:
        for name, axis, first, second in re.findall(_LABELLED_PAIR, text[:200]):
            if end := end_named(name) or end_named(name.split()[-1]):
                row, col = (second, first) if axis.lower() in ("x", "col") else (first, second)
                ends.append((end, Pair(int(row), int(col), line, certain=bool(axis))))
    moves = next((text for _, text in captions if not text.strip(" NESW")), "")
    return Margin(skipped_lines(captions), numbers, ends, moves, is_usual=is_usual)


def end_named(name: str) -> str | None:
    """Which end a key or a label names, as `startPoint` and `Exit` do."""
    for end, names in _END_NAMES.items():
        if re.fullmatch(f"(?:is_?|maze_?)?(?:{names}){_END_SUFFIX}", name.lower()):
            return end
    return None


def skipped(line: int | None, text: str) -> str:
    place = "the numbers" if line is None else f"line {line + 1},"
    return f"skipped {place} {quoted(text.strip(PADDING) or text)}"


def skipped_lines(lines: Sequence[Line]) -> list[str]:
    notes = [skipped(*line) for line in lines[:MOST_NOTES]]
    more = len(lines) - MOST_NOTES
    return notes + [f"skipped {more:,} more lines around the grid"] * (more > 0)
