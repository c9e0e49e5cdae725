"""Split the rows of a layout into a grid."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import repeat
from operator import contains
from os.path import commonprefix

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.codes import Codes, TooManySymbols
from astar_cli.parsers.text.grid import Grid, Position
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.rectangle import make_rectangle
from astar_cli.parsers.text.layout.spellings import PACKED, Spelling
from astar_cli.parsers.text.margin import PADDING, Margin

# Given a row, and which of its cells that are not blank: where that is in the file.
Locator = Callable[[int, int | None], Position | None]

_LONGEST_NUMBER = 32  # with its space; numpy.savetxt writes 25


def split_layout(layout: Layout, options: ReadOptions) -> Grid:
    first = next((text for _, text in layout.rows if text.strip(PADDING)), "")
    if layout.spelling != PACKED and any(map(str.isalnum, first)):
        from astar_cli.parsers.text.layout.headings import without_headings

        layout = without_headings(layout, options)
    rows, spelling, margin = layout
    lines = [text for _, text in rows]
    if spelling.delimiter in (",", ";", "\t") and all(
        line.endswith(spelling.delimiter) for line in lines if line
    ):
        lines = [line[:-1] for line in lines]

    def locate(row: int, nth: int | None) -> Position:
        return rows[row][0], None if nth is None else spelling.column_of(rows[row][1], nth)

    grid = split_rows(lines, spelling, locate, margin, options)
    if grid.separator and grid.cols == 2 and grid.codes[:2] == f"{grid.rows - 1}2":
        grid.margin = margin.noting("read the first line as a row; if it is the size, remove it")
    return grid


def split_rows(
    lines: Sequence[str], spelling: Spelling, locate: Locator, margin: Margin, options: ReadOptions
) -> Grid:
    longest, codes, numbers = max(lines, key=len), Codes(spelling), None
    check_rough_size(lines)
    check_size(len(lines), len(spelling.cells(longest)) or 1)
    try:
        rows = (
            [*map(codes.row, lines)] if spelling.delimiter else _characters(lines, spelling, locate)
        )
    except TooManySymbols:
        from astar_cli.parsers.text.decimals.numbers import scan_rows

        rows, numbers = scan_rows(lines, spelling, codes := Codes(spelling), options)
    separator = spelling.separator(longest)
    flat, cols, kept, notes = make_rectangle(rows, separator, lambda r: locate(r, None), options)

    def locate_cell(index: int) -> Position | None:
        row, col = divmod(index, cols)
        nth = col - flat.count(" ", index - col, index)
        return locate(kept[row], None if flat[index] == " " else nth)

    return Grid(
        flat,
        cols,
        locate_cell,
        separator=separator,
        margin=margin.noting(*notes),
        names=codes.names,
        numbers=numbers and numbers.aligned(flat),
    )


def check_rough_size(lines: Sequence[str]) -> None:
    """Refuse lines that would be too many cells however they were split."""
    check_size(len(lines), max(map(len, lines)) // _LONGEST_NUMBER or 1)


def _characters(lines: Sequence[str], spelling: Spelling, locate: Locator) -> list[str]:
    """The rows of a packed or evenly spaced grid, whose tabs can only be its indent."""
    rows = list(lines)
    for number, line in enumerate(lines) if spelling != PACKED else ():
        if not isinstance(row := spelling.cells(line), str):
            problem = f"the other rows have a cell every {spelling.pitch} columns"
            place, _ = locate(number, None) or (number, None)
            raise MazeError.at(place, None, f"{problem}, and this one is out of step")
        rows[number] = row
    if any(map(contains, rows, repeat("\t"))):
        indent = commonprefix([row[: len(row) - len(row.lstrip())] for row in rows if row.strip()])
        return [row.removeprefix(indent).rstrip("\t") for row in rows]
    return rows
