"""Find the grid: set aside the titles, size lines and code fences around it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.legends import ANY_FLOOR, ANY_MARK, ANY_WALL, MARKS
from astar_cli.parsers.source import Source

MOST_CAPTION_LINES = 1000
LONGEST_CAPTION = 1000

_FENCES = ("```", "~~~", '"""', "'''")
_CELL_WORDS = {"INF", "NAN", "TRUE", "FALSE"}
_MARK_SETS = [{start, goal} for start, goals in MARKS for goal in goals] + [{"P"}]
_SPACING = ' \t,;"'
_WHOLE = r"-?(?:0|[1-9][0-9]{0,8})"
_HEADER = rf"{_WHOLE}(?:(?: ?[x×] ?|[\s,;]+){_WHOLE}){{0,5}}"


class Header(NamedTuple):
    """A line of a few whole numbers, shaped unlike the rows beside it."""

    line: int
    text: str
    could_be_cells: bool


class Body(NamedTuple):
    """The lines that hold the grid, and what was set aside."""

    lines: list[str]
    first: int  # its number in the file, from 0
    notes: list[str]
    headers: list[Header]

    def read_headers(self, rows: int, cols: int) -> tuple[list[str], MazeError | None]:
        """Given the grid's size: every note, and the error for ends left to a header's numbers."""
        numbers = [[int(n) for n in re.findall(r"\d+", header.text)] for header in self.headers]
        sizes = ([rows, cols], [cols, rows], [rows], [cols])
        has_size = any(held[:2] in sizes for held in numbers)
        notes, coordinates = list(self.notes), None
        for (line, text, could_be_cells), held in zip(self.headers, numbers):
            if could_be_cells and not has_size:
                problem = f"is neither a row of {cols} cells nor the grid's size, {rows} by {cols}"
                raise MazeError.at(line, None, f"{quoted(text)} {problem}")
            notes.append(skipped(line, text, "the size" if held in sizes else "not the size"))
            if len(held) > 1 and held not in sizes:
                coordinates = coordinates or doubtful_coordinates(line, text)
        return notes, coordinates


def skipped(line: int, text: str, what: str = "") -> str:
    return f"skipped line {line + 1}, {quoted(text.strip(_SPACING) or text)}" + (
        what and f": {what}"
    )


def doubtful_coordinates(line: int, text: str) -> MazeError:
    advice = "give the ends with --start ROW,COL and --goal ROW,COL"
    return MazeError.at(line, None, f"{quoted(text.strip())} may be x,y or row,col; {advice}")


def find_body(source: Source) -> Body:
    """Peel captions off the top and the bottom. Anything that might be a row stays."""
    lines, named = source.lines, source.options.named
    top = next(compress(count(), map(str.strip, lines)), None)
    if top is None:
        raise MazeError("the input is empty")
    bottom = len(lines) - next(compress(count(), map(str.strip, reversed(lines))))
    judge = _Judge(lines[top:bottom], named)
    above = judge.peel(lines, range(top, bottom))
    first = max(above, default=-1) + 1
    below = judge.peel(lines, range(bottom - 1, max(first, top) - 1, -1))
    aside = sorted({**above, **below}.items())
    notes = [skipped(line, lines[line]) for line, header in aside if not header]
    if len(notes) > 6:
        notes[5:] = [f"skipped {len(notes) - 5} more lines around the grid"]
    headers = [header for _, header in aside if header]
    return Body(lines[first : min(below, default=len(lines))], first, notes, headers)


def sample_of(lines: Sequence[str], most: int = 40) -> list[str]:
    """Enough lines, from both ends, to tell how the rest are written. Very long ones are cut."""
    ends = lines if len(lines) <= most else [*lines[: most // 2], *lines[-most // 2 :]]
    return [line[:20_000] for line in ends if line.strip()]


def has_word(line: str, named: set[str]) -> bool:
    """Whether some run of letters cannot be explained as walls, floor and a pair of marks."""
    for run in re.findall(r"[^\W\d_]{2,}", line[:LONGEST_CAPTION]):
        letters = set("".join(set(run) - named).upper()) - set("OXW")
        if run.upper() not in _CELL_WORDS and not any(letters <= marks for marks in _MARK_SETS):
            return True
    return False


class _Judge:
    """Tells captions from rows, by comparison with the lines that have no words in them."""

    def __init__(self, lines: list[str], named: set[str]) -> None:
        self._lines, self._named = lines, named

    def peel(self, lines: list[str], inwards: range) -> dict[int, Header | None]:
        """The lines to set aside at one end, each with its header if it is one."""
        aside: dict[int, Header | None] = {}
        for line in inwards[:MOST_CAPTION_LINES]:
            text = lines[line].strip(_SPACING)
            if lines[line].lstrip().startswith(_FENCES) and self._is_fence(lines[line].strip()):
                aside[line] = None
            elif text and len(text) <= LONGEST_CAPTION:
                if self._is_title(lines[line]) or self._is_underline(lines, line):
                    aside[line] = None
                elif header := self._as_header(line, text):
                    aside[line] = header
                else:
                    break
            elif text:
                break
        return aside

    def _is_fence(self, text: str) -> bool:
        return text[0] not in self._named and (text[0] != "~" or "~" not in self._alphabet)

    def _is_title(self, line: str) -> bool:
        if not has_word(line, self._named) or not self._rows:
            return False
        visible = [char for char in line if char not in _SPACING]
        shared = sum(char in self._alphabet for char in visible) / len(visible)
        tokens, length = _shape(line)
        if not any(length == row[1] or tokens == row[0] > 1 for row in map(_shape, self._rows)):
            return shared < 3 / 4
        known = self._alphabet | self._named | ANY_WALL | ANY_FLOOR | ANY_MARK
        one_typo = shared > 0 and sum(char not in known for char in visible) <= 1
        return shared < 1 / 2 and not one_typo

    def _is_underline(self, lines: list[str], line: int) -> bool:
        text = lines[line].strip(_SPACING)
        if text[0] not in "=-~_*#^─═" or text.strip(text[0]) or text[0] in self._named:
            return False
        titles = [t for t in lines[max(line - 1, 0) : line + 2] if has_word(t, self._named)]
        if not any(map(self._is_title, titles)):
            return False
        if text[0] not in self._alphabet:
            return text[0] != "#" and (text[0] != "*" or len(text) != self._typical[1])
        under_title = len(text) == len(titles[0].strip(_SPACING))
        return len(text) != self._typical[1] and (under_title or text[0] not in "#*")

    def _as_header(self, line: int, text: str) -> Header | None:
        if not text[0].isdigit() or not re.fullmatch(_HEADER, text) or not self._rows:
            return None
        (tokens, length), (row_tokens, row_length) = _shape(text), self._typical
        of_numbers = not self._alphabet.isdisjoint("0123456789")
        if tokens == row_tokens and (length == row_length or (tokens > 1 and of_numbers)):
            return None
        if length == row_length and self._alphabet.issuperset(text):
            return None
        digits = set(text) & set("0123456789")
        has_costs = not self._alphabet.isdisjoint("23456789")
        return Header(line, text, has_costs or digits <= self._alphabet)

    @cached_property
    def _rows(self) -> list[str]:
        sample = sample_of(self._lines, 2 * MOST_CAPTION_LINES if len(self._lines) < 999 else 200)
        rows = [line.strip(_SPACING) for line in sample if not has_word(line, self._named)]
        return [row for row in rows if row and not row.startswith("```")]

    @cached_property
    def _typical(self) -> tuple[int, int]:
        """The shape of a row: that which the most text has."""
        weights: Counter[tuple[int, int]] = Counter()
        for row in reversed(self._rows):
            weights[_shape(row)] += len(row)
        return weights.most_common(1)[0][0] if weights else (0, 0)

    @cached_property
    def _alphabet(self) -> set[str]:
        """The characters of the lines that are surely rows."""
        return {
            char
            for row in self._rows
            if _shape(row) == self._typical
            or (_shape(row)[0] == self._typical[0] > 2)
            or (row.strip(row[0]) and not re.fullmatch(_HEADER, row))
            for char in set(row)
        }


def _shape(line: str) -> tuple[int, int]:
    """How many separate parts a line has, and how long it is."""
    text = line.strip(_SPACING)
    return len(text.replace(",", " ").replace(";", " ").split()), len(text)
