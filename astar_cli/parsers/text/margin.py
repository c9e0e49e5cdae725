"""What is written around a grid: titles, its size, and the coordinates of its ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.errors import quoted

Line = tuple[int, str]  # its number in the file, from 0, and its text

PADDING = ' \t,;"'  # what a spreadsheet adds to a line
PICK_ONE = "if there are several mazes, pick one with --maze N"
MOST_NOTES = 6
MOST_NUMBERS = 6  # on one line: a size and two ends

_WHOLE = r"-?(?:0|[1-9][0-9]{0,8})"
_NUMBERS = rf"{_WHOLE}(?:(?: ?[x×] ?(?!0)|[\s,;]+){_WHOLE}){{0,{MOST_NUMBERS - 1}}}"
_DECORATION = r"^# |[()\[\]]|\b[A-Za-z] ?[=:]"  # as in "# 3 4", "(3, 4)" and "N = 3, M = 4"
_LABELLED_PAIR = (  # as in "Start: (1, 2)" and "goal = {x: 3, y: 4}"
    r"(?i)([a-z_]+(?: [a-z]{3,})??)[\s\"':=(\[{]+(?:([xy]|row|col)\W{1,3})?"
    r"(\d{1,9})[ ,]+(?:\W?(?:[xy]|row|col)\W{1,3})?(\d{1,9})\b"
)
_END_NAMES = {
    "start": "start|begin|entry|entrance|source|origin|initial",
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


class Margin(NamedTuple):
    notes: Sequence[str] = ()
    numbers: Sequence[NumberLine] = ()
    # What is given under the name of each end: pairs, or the text of something that is none.
    ends: Sequence[tuple[str, Pair | str]] = ()
    is_binding: bool = False  # the ends are keys, and so cannot be ignored as a remark might be
    is_usual: bool = True  # nothing here suggests that the file is in some format of its own

    def noting(self, *notes: str) -> "Margin":
        return self._replace(notes=[*self.notes, *notes]) if notes else self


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
    return Margin(skipped_lines(captions), numbers, ends, is_usual=is_usual)


def end_named(name: str) -> str | None:
    """Which end a key or a label names, as `startPoint` and `Exit` do."""
    for end, names in _END_NAMES.items():
        if re.fullmatch(f"(?:is_?|maze_?)?(?:{names}){_END_SUFFIX}", name.lower()):
            return end
    return None


def numbers_in(line: str) -> list[int]:
    """The numbers of a line that holds only a few whole ones."""
    text = line.strip(PADDING)
    if len(text) > 80 or not any(map(str.isdigit, text)):
        return []
    is_numbers = re.fullmatch(_NUMBERS, re.sub(_DECORATION, " ", text).strip())
    return [int(digits) for digits in re.findall(_WHOLE, text)] if is_numbers else []


def skipped(line: int | None, text: str) -> str:
    place = "the numbers" if line is None else f"line {line + 1},"
    return f"skipped {place} {quoted(text.strip(PADDING) or text)}"


def skipped_lines(lines: Sequence[Line]) -> list[str]:
    notes = [skipped(*line) for line in lines[:MOST_NOTES]]
    more = len(lines) - MOST_NOTES
    return notes + [f"skipped {more:,} more lines around the grid"] * (more > 0)


def uneven(cells: int, cols: int) -> str:
    problem = f"this row has {cells} cell{'s' * (cells != 1)}, where the others have {cols}"
    return f"{problem}; make the rows equally long"
