"""Rows of hexagons, of which every other one may be indented by half a cell."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.errors import Message
from astar_cli.hexagons import ROWS
from astar_cli.model.maze import Maze
from astar_cli.options.reading import Reading
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import SAMPLED
from astar_cli.parsers.text.dialects import WHITESPACE, Dialect, even_spacing
from astar_cli.parsers.text.layouts import FEWEST_ROWS, Layout


class _Stagger(NamedTuple):
    parity: int  # of the rows that are indented
    half: int  # of the distance between cells, in characters
    left: int  # the column at which the other rows begin

    @property
    def layout(self) -> str:
        return ("even-r", "odd-r")[self.parity]


def without_stagger(layout: Layout, options: ReadOptions) -> Layout:
    """The layout with its cells in columns. Indents that the options contradict are refused.

    Only cells of one character stand in columns. Any others are split at their delimiters.
    """
    if options.delimiter == "" or layout.dialect.delimiter not in ("", WHITESPACE):
        return layout
    if options.hex is None:
        _refuse_hexagons(layout, options)
        return layout
    filled = [index for index, (_, text) in enumerate(layout.rows) if text.strip()]
    first, stop = (filled[0], filled[-1] + 1) if filled else (0, 0)
    if not (stagger := _stagger_of([text for _, text in layout.rows[first:stop]])):
        return layout
    blanks = [text for _, text in (*layout.rows[:first], *layout.rows[stop:])]
    layout = layout._replace(rows=layout.rows[first:stop])
    _check(stagger, layout, options, has_wide_blank=any(len(text) > 2 for text in blanks))
    rows = [
        (line, text[stagger.half :] if index % 2 == stagger.parity else text)
        for index, (line, text) in enumerate(layout.rows)
    ]
    stride = 2 * stagger.half
    return layout._replace(rows=rows, dialect=Dialect(stride=stride, offset=stagger.left % stride))


def staggered_tiles(lines: Sequence[str], like: Maze) -> list[str] | None:
    """The cells of a drawing of a known maze, if each character stands at a hexagon's centre.

    Where columns are shifted a row then takes two lines, as it does on a terminal.
    """
    tiling = like.rules.tiling
    assert tiling.stagger
    down = 1 if tiling.stagger[0] == ROWS else 2
    rows = "\n".join(lines).rstrip("\n").split("\n")[-like.rows * down :]
    may_be_packed = down == 1 and max(map(len, rows)) <= like.cols
    if may_be_packed or len(rows) <= (like.rows - 1) * down:
        return None
    drawn = {
        (y, cell.start()): cell[0] for y, row in enumerate(rows) for cell in re.finditer(r"\S", row)
    }
    centres = [tiling.centre(divmod(index, like.cols)) for index in range(len(like.ground))]
    for across in 2, len(like.appearance.separator) + 1:
        places = [(row * down, col * across) for row, col in centres]
        if drawn.keys() <= set(places):
            return [drawn.get((int(y), int(x)), " ") for y, x in places]
    return None


def _stagger_of(rows: Sequence[str]) -> _Stagger | None:
    """How the rows are indented, if the characters of each fall between those of the next."""
    even, odd = (
        {cell.start() for row in rows[parity::2] for cell in re.finditer(r"\S", row)}
        for parity in (0, 1)
    )
    if not (even and odd and even.isdisjoint(odd)):
        return None
    parity, left = int(min(odd) > min(even)), min(even | odd)
    half = math.gcd(*(column - left for column in even | odd))
    indented = (even, odd)[parity]
    alternate = all((column - left) // half % 2 == (column in indented) for column in even | odd)
    return _Stagger(parity, half, left) if alternate else None


def _check(stagger: _Stagger, layout: Layout, options: ReadOptions, has_wide_blank: bool) -> None:
    rows, given = [text for _, text in layout.rows], ReadOptions.hex.set_to(options.hex)
    if has_wide_blank and not _are_full(rows, stagger):
        problem = "a line of spaces above or below the rows could be floor"
        raise layout.error_at(0, problem, "remove it, or write the floor as '.'")
    if options.hex not in ("odd-r", "even-r"):
        problem = Message("every other line is indented, and {} shifts columns", given)
        raise layout.error_at(stagger.parity, problem, "write each row on one line, with no indent")
    if options.hex != stagger.layout:
        problem = Message("this row is indented, and {} shifts the others", given)
        advice = Message("fix the indents, or give {}", ReadOptions.hex.set_to(stagger.layout))
        raise layout.error_at(stagger.parity, problem, advice)
    # Blank floor may hide the true spacing, or make a packed grid look staggered by chance.
    is_sure = _are_full(rows, stagger) or any(
        (spacing := even_spacing(row)) and spacing.stride == 2 * stagger.half for row in rows
    )
    if not is_sure:
        packed = Reading.delimiter.set_to("none")
        raise layout.error_at(
            0,
            "the spaces could be floor, or the gaps between indented cells",
            Message("write the floor as '.' or, if each character is a cell, give {}", packed),
        )


def _are_full(rows: Sequence[str], stagger: _Stagger) -> bool:
    """Whether every row has as many cells, and none of them is blank."""
    spans = {(len(row.split()), len(row.strip())) for row in rows}
    cells, width = min(spans)
    if cells == 1 and stagger.half > 1:  # the spaces may as well be blank cells
        return False
    return len(spans) == 1 and width == 1 + (cells - 1) * 2 * stagger.half


def _refuse_hexagons(layout: Layout, options: ReadOptions) -> None:
    """Rows that are plainly staggered would have another shortest path if read as squares."""
    rows = [text for _, text in layout.rows[:SAMPLED] if text.strip()]
    if len(rows) < FEWEST_ROWS or options.lines or not all(map(even_spacing, rows)):
        return
    if (stagger := _stagger_of(rows)) and _are_full(rows, stagger):
        problem = "every other row is indented by half a cell, as hexagons are"
        hexagons = ReadOptions.hex.set_to(stagger.layout)
        advice = Message("give {}, or remove the indents if the cells are square", hexagons)
        raise layout.error_at(stagger.parity, problem, advice)
