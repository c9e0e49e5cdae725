"""Find the grid: set aside the titles, size lines and code fences around it."""

import re
from itertools import compress, count
from typing import NamedTuple

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.source import Source
from astar_cli.parsers.text.captions import LONGEST_CAPTION, PADDING, Judge

MOST_CAPTION_LINES = 1000
MOST_NOTES = 6

_FENCES = ("```", '"""', "'''", "~~~", "`")


class Header(NamedTuple):
    """A line of a few whole numbers beside the grid."""

    line: int
    text: str
    could_be_cells: bool

    @property
    def numbers(self) -> list[int]:
        return [int(digits) for digits in re.findall(r"\d+", self.text)]


class Body(NamedTuple):
    """The lines that hold the grid, and what was set aside."""

    lines: list[str]
    first: int  # its number in the file, from 0
    notes: list[str]
    headers: list[Header]

    def read_headers(self, rows: int, cols: int) -> tuple[list[str], MazeError | None]:
        """Given the grid's size: every note, and the error for ends left to a header's numbers."""
        sizes = ([rows, cols], [cols, rows], [rows], [cols])
        has_size = any(header.numbers[:2] in sizes for header in self.headers)
        notes, coordinates = list(self.notes), None
        for header in self.headers:
            line, text, held = header.line, header.text, header.numbers
            promises_more = len(held) == 2 and cols in held and sum(held) > rows + cols
            if not has_size and (header.could_be_cells or promises_more):
                problem = f"is neither a row nor the size of this grid, {rows} by {cols}"
                raise MazeError.at(line, None, f"{quoted(text)} {problem}; mend or remove it")
            notes.append(skipped(line, text) + (": the size" if held in sizes else ""))
            if len(held) > 1 and held not in sizes:
                coordinates = coordinates or doubtful_coordinates(line, text)
        return notes, coordinates


def skipped(line: int, text: str) -> str:
    return f"skipped line {line + 1}, {quoted(text.strip(PADDING) or text)}"


def skipped_lines(lines: list[str], numbers: list[int]) -> list[str]:
    notes = [skipped(number, lines[number]) for number in numbers[:MOST_NOTES]]
    more = len(numbers) - MOST_NOTES
    return notes + [f"skipped {more:,} more lines around the grid"] * (more > 0)


def doubtful_coordinates(line: int, text: str) -> MazeError:
    advice = "give the ends with --start ROW,COL and --goal ROW,COL"
    return MazeError.at(line, None, f"{quoted(text.strip())} may be x,y or row,col; {advice}")


def find_body(source: Source) -> Body:
    """Peel captions off the top and the bottom. Anything that might be a row stays."""
    lines, inside = _within_fences(source)
    filled = range(
        next(compress(count(), map(str.strip, lines)), len(lines)),
        len(lines) - next(compress(count(), map(str.strip, reversed(lines))), 0),
    )
    if not filled:
        raise MazeError("the input is empty")
    judge = Judge(lines[filled.start : filled.stop], source.options)
    above = _peel(judge, lines, filled)
    below = _peel(judge, lines, range(filled[-1], max(above, default=filled.start - 1), -1))
    between = lines[max(above, default=-1) + 1 : min(below, default=len(lines))]
    headers = [header for header in (*above.values(), *below.values()) if header]
    if headers and not any(n in h.numbers for n in _heights(between) for h in headers):
        above, below = _sure(above), _sure(below)
    first, stop = max(above, default=inside.start - 1) + 1, min(below, default=inside.stop)
    aside = above | below
    outside = (*range(inside.start), *range(inside.stop, len(lines)))
    captions = [n for n in outside if source.lines[n].strip()] + [n for n in aside if not aside[n]]
    notes = skipped_lines(source.lines, sorted(captions))
    return Body(lines[first:stop], first, notes, sorted(filter(None, aside.values())))


def _within_fences(source: Source) -> tuple[list[str], range]:
    """The lines, blank outside a code block or a quoted string if there is one, and its range."""
    lines = source.lines
    for fence in _FENCES:
        if not source.glimpses(fence[0].encode()) or fence[0] in source.options.named:
            continue
        found = [n for n, line in enumerate(lines) if fence in line]
        if len(found) != 2 or any(lines[n].count(fence[0]) > len(fence) + 1 for n in found):
            continue
        top, bottom = found
        if fence == "~~~" and not (lines[top].startswith(fence) and lines[bottom].strip() == fence):
            continue
        opening = "" if fence in ("```", "~~~") else lines[top].partition(fence)[2].strip("\\")
        closing = lines[bottom].partition(fence)[0]
        kept = [""] * top + [opening, *lines[top + 1 : bottom], closing]
        kept += [""] * (len(lines) - len(kept))
        return kept, range(top + (not opening.strip()), bottom + bool(closing.strip()))
    return lines, range(len(lines))


def _peel(judge: Judge, lines: list[str], inwards: range) -> dict[int, Header | None]:
    """The lines to set aside at one end, each with its header if it is one."""
    aside: dict[int, Header | None] = {}
    for number in inwards[:MOST_CAPTION_LINES]:
        line = lines[number]
        if not line.strip(PADDING):
            continue
        if len(line) > LONGEST_CAPTION:
            break
        neighbours = [*lines[max(number - 1, 0) : number], *lines[number + 1 : number + 2]]
        if (
            line.lstrip().startswith("```")
            or judge.is_title(line)
            or judge.is_rule(line, neighbours)
        ):
            aside[number] = None
        elif judge.is_header(line):
            aside[number] = Header(number, line.strip(PADDING), judge.could_be_cells(line))
        else:
            break
    return aside


def _heights(lines: list[str]) -> tuple[int, int]:
    return len(lines), sum(1 for line in lines if line.strip(PADDING))


def _sure(aside: dict[int, Header | None]) -> dict[int, Header | None]:
    """With no size among them, numbers that could be cells are cells, as is all that follows."""
    sure = {}
    for number, header in aside.items():
        if header and header.could_be_cells:
            break
        sure[number] = header
    return sure
