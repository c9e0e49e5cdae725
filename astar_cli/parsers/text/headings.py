"""The column headings and row numbers that pandas, spreadsheets and teachers add to a grid."""

from __future__ import annotations

import re
from collections.abc import Sequence

from astar_cli.options.reading import Reading
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    MOST_NUMBERS,
    PADDING,
    SAMPLED,
    Line,
    Margin,
    end_named,
    numbers_in,
)
from astar_cli.parsers.text.grid import MARK_LIKE, WALL_LIKE, number
from astar_cli.parsers.text.layouts import FEWEST_LABELS, Layout

SURELY_LABELS = 5  # cells that count up from 0, for them to be headings anywhere

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def without_headings(layout: Layout, options: ReadOptions) -> Layout:
    """The layout without the headings and row numbers that pandas and spreadsheets add."""
    rows, dialect, margin = layout.rows, layout.dialect, layout.margin
    filled = [index for index, (_, text) in enumerate(rows[: 5 * SAMPLED]) if text.strip(PADDING)]
    if not filled:
        return layout
    top, *below = [dialect.symbols(rows[index][1]) or " " for index in filled[:SAMPLED]]
    left = [row[0] for row in below]
    body = {cell for row in below for cell in row[1:SAMPLED]}
    has_both = _has_corner(top, below) and (_count_up(left) or _count_up(left[::-1]))
    has_headings = has_both or _are_labels(top, body, options)
    has_numbers = has_both or _are_labels(left if has_headings else [top[0], *left], body, options)
    if layout.storeys > 1 and (has_headings or has_numbers):
        raise layout.error_at(filled[0], "storeys with headings or row numbers are not read")
    if has_headings:
        rows = rows[filled[0] + 1 :]
        margin = margin.noting("skipped the column headings")
    elif _may_be_names_of_columns(top, body, options) or _may_be_the_size(top, body, layout):
        raise layout.error_at(filled[0], "this could be a row, or headings, or the size")
    elif list(top[:3]) == ["0", "1", "2"]:
        rest = Reading.lines.set_to("2..")
        margin = margin.noting(f"read the first line as a row; if it is headings, use {rest}")
    labelled = (
        _numbered_rows(rows, margin) if has_numbers else 0,
        _headed_columns(top, below, has_numbers) if has_headings else 0,
    )
    if has_numbers:
        first_cell = rf"^[ |]*[^{re.escape(dialect.delimiter or ' ')}]*.?"
        if dialect.delimiter == "|":  # the bar after the number now opens the row
            first_cell = first_cell.removesuffix(".?")
        if not dialect.delimiter:  # the cells begin after the numbers, or those would be floor
            column = max(dialect.columns(text)[0] for _, text in rows if text.strip())
            dialect = dialect._replace(offset=column + dialect.stride)
        rows = [(line, re.sub(first_cell, _spaces, text)) for line, text in rows]
        margin = margin.noting("skipped the row numbers")
    return layout._replace(rows=rows, dialect=dialect, margin=margin, labelled=labelled)


def _numbered_rows(rows: Sequence[Line], margin: Margin) -> int:
    """A last row of blank cells is its number alone, so it may have been taken for a caption."""
    numbered = [line for line, text in rows if text.strip(PADDING)]
    count, last_line = len(numbered), numbered[-1]
    for caption in margin.numbers:
        has_next_number = numbers_in(caption.text) in ([count], [count + 1])  # from 0, or from 1
        if has_next_number and caption.line == last_line + 1:
            count, last_line = count + 1, last_line + 1
    return count


def _headed_columns(top: Sequence[str], below: list[Sequence[str]], has_numbers: bool) -> int:
    """How many headings there are, less any in the corner over the row numbers."""
    headings = [cell for cell in top if cell != " "]
    is_short = any(len(top) < len(row) for row in below)  # it has no cell over the row numbers
    has_corner = has_numbers and top[0] != " " and not (is_short and _count_up(top))
    return len(headings) - has_corner


def _spaces(match: re.Match[str]) -> str:
    """Spaces in place of a match, so that no column moves."""
    return " " * len(match[0])


def _has_corner(top: Sequence[str], below: list[Sequence[str]]) -> bool:
    """Whether the first row is labels, with a gap or a word over the row numbers."""
    if any(len(top) < len(row) for row in below) and _count_up(top):
        return True
    return not top[0].isdigit() and _count_up(top[1:])


def _are_labels(run: Sequence[str], body: set[str], options: ReadOptions) -> bool:
    """Whether a run such as 0, 1, 2 is letters, or long, or out of place among the cells."""
    if not body or len(run) < FEWEST_LABELS or not _count_up(run):
        return False
    if run[0].isalpha():
        return options.named.isdisjoint(run)
    if options.numbers_are_claimed:  # a slope counts up too
        return False
    is_terrain = "0" not in body and any(symbol[0].isdigit() for symbol in body)
    is_out_of_place = ("0" if is_terrain else "2") in set(run) - body - options.named
    return is_out_of_place or (run[0] == "0" and len(run) >= SURELY_LABELS)


def _count_up(labels: Sequence[str]) -> bool:
    """Whether these count up from the first: 0, 1, 2 or c1, c2, c3 or A, B, C."""
    labels = [label.upper() for label in labels[:SAMPLED]]
    if len(labels) < 2:
        return False
    numbers = [label.lstrip(_LETTERS + "_") for label in labels]
    counts = [[str(first + step) for step in range(len(labels))] for first in (0, 1)]
    return numbers in counts or _LETTERS.startswith("".join(labels))


def _may_be_names_of_columns(top: Sequence[str], body: set[str], options: ReadOptions) -> bool:
    """Whether the first row is different words, such as x, y and z, over rows of numbers."""
    if not body or None in map(number, body) or len(set(top)) < len(top):
        return False
    known = MARK_LIKE | WALL_LIKE | options.named | set(options.symbol_values)
    unknown = [cell for cell in top if cell not in known and not end_named(cell)]
    return len(unknown) > 1 and all(cell[0].isalpha() and number(cell) is None for cell in top)


def _may_be_the_size(top: Sequence[str], body: set[str], layout: Layout) -> bool:
    """A size line, perhaps with the ends after it, may by chance be as wide as a row."""
    if len(top) > MOST_NUMBERS:
        return False
    rows_below = sum(bool(text.strip(PADDING)) for _, text in layout.rows) - 1
    if rows_below < 2 or sorted(top[:2]) != sorted([str(rows_below), str(len(top))]):
        return False
    has_costs = any((number(cell) or 0) > 1 for cell in body)
    return len(top) == 2 or not has_costs
