"""Split the rows of a layout into a rectangle of cells."""

from __future__ import annotations

import re
from collections.abc import Sequence
from os.path import commonprefix

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import check_size
from astar_cli.options.reading import Reading
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    MOST_NUMBERS,
    PADDING,
    SAMPLED,
    USE_LINES,
    end_named,
)
from astar_cli.parsers.text.dialects import PACKED, UNIT_SEPARATOR, WHITESPACE
from astar_cli.parsers.text.grid import (
    MARK_LIKE,
    WALL_LIKE,
    Codes,
    Numbers,
    Position,
    SymbolGrid,
    TooManySymbols,
    number,
)
from astar_cli.parsers.text.layouts import FEWEST_ROWS, Layout, Rectangle

FEWEST_LABELS = 3  # cells that count up, for them to be headings where they are out of place
SURELY_LABELS = 5  # cells that count up from 0, for them to be headings anywhere
NARROWEST_DOUBLED = 10  # characters, for walls in pairs to be no chance

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def split_layout(layout: Layout, options: ReadOptions) -> SymbolGrid:
    """The grid of a layout's cells."""
    if layout.has_lines and not options.lines:
        if layout.dialect == PACKED:
            _check_rulers(layout, options)
            _check_double_width(layout, options)
        else:
            layout = _without_headings(layout, options)
    dialect, lines = layout.dialect, _without_terminators(layout, options)
    longest = max(lines, key=len)
    check_size(len(lines), len(dialect.cells(longest)) or 1)
    codes, numbers = Codes(), None
    if dialect.delimiter:
        rows, codes, numbers = _delimited_rows(lines, layout, options)
        rows = [row if line else "" for row, line in zip(rows, lines)]  # not one blank cell
    else:
        rows = _rows_of_characters(lines, layout, options)
    cells, kept, notes, short_rows = _rectangle(rows, layout, options)
    cols = len(cells) // len(kept)

    def locate(index: int) -> Position | None:
        """The line and column of a cell in the file, for a message."""
        if not layout.has_lines:
            return None
        (line, text), col = layout.rows[kept[index // cols]], index % cols
        blanks_before = cells.count(" ", index - col, index)  # `columns` leaves blank cells out
        columns = dialect.columns(text)[col - blanks_before :]
        return line, columns[0] if columns and cells[index] != " " else None

    return SymbolGrid(
        cells,
        cols,
        locate,
        separator=dialect.separator(longest),
        margin=layout.margin.noting(*notes),
        names=codes.names,
        numbers=numbers and numbers.aligned(cells),
        storeys=layout.storeys,
        is_padded=bool(options.lines),
        short_rows=short_rows,
    )


def _delimited_rows(
    lines: list[str], layout: Layout, options: ReadOptions
) -> tuple[list[str], Codes, Numbers | None]:
    """Each row as a string of codes, with the cells' values if there are too many for a code."""
    dialect, codes = layout.dialect, Codes()
    try:
        rows = []
        for line in lines:
            row = _single_characters(line, dialect.delimiter, codes)
            rows.append(row or "".join(map(codes.__getitem__, dialect.cells(line))))
        return rows, codes, None
    except TooManySymbols:
        from astar_cli.parsers.text.numbers import scan_rows

        return scan_rows(lines, dialect, options)


def _single_characters(line: str, delimiter: str, codes: Codes) -> str | None:
    """The codes of a row of single characters and -1, as in most big tables, without a split."""
    wall = codes["-1"] if "-1" in line and delimiter not in "-1" else None
    short = line.replace("-1", wall) if wall else line
    cells = short[::2]
    if len(short) % 2 == 0 or short[1::2] != delimiter * (len(cells) - 1):
        return None
    if delimiter in cells or '"' in cells or ";" in cells:
        return None
    return cells if cells.replace(wall or " ", "").isprintable() else None


def _rows_of_characters(lines: list[str], layout: Layout, options: ReadOptions) -> list[str]:
    """The rows of a packed or evenly spaced grid."""
    if layout.dialect != PACKED:
        rows = []
        for index, row in enumerate(map(layout.dialect.cells, lines)):
            if not isinstance(row, str):
                spacing = f"the other rows have a cell every {layout.dialect.stride} columns"
                problem = f"{spacing}, and this one is out of step"
                raise layout.error_at(index, problem, Message("fix it, or {}", USE_LINES))
            rows.append(row)
        return rows
    is_told = options.lines or options.delimiter is not None
    if not is_told and not all(map(str.isascii, lines)) and not _are_equally_long(lines):
        # A wide wall such as ■ takes two columns, so two spaces beside it are one cell.
        narrowed = [re.sub("([ -~]) | ([!-~])", r"\1\2", line) for line in lines]
        if _are_equally_long(narrowed):
            lines = narrowed
    if any("\t" in line for line in lines):  # a tab can only be an indent
        indent = len(commonprefix([re.sub(r"\S.*", "", line) for line in lines if line.strip()]))
        return [line[indent:].rstrip("\t") for line in lines]
    return lines


def _are_equally_long(lines: list[str]) -> bool:
    return len({len(line) for line in lines if line}) == 1


def _without_terminators(layout: Layout, options: ReadOptions) -> list[str]:
    """The rows' lines. A delimiter that ends every row adds no column, unless cells are empty."""
    delimiter, lines = layout.dialect.delimiter, [text for _, text in layout.rows]
    if delimiter in ("", WHITESPACE, UNIT_SEPARATOR, "|"):
        return lines
    if not all(line.rstrip(" ").endswith(delimiter) for line in lines if line):
        return lines
    rows = [line.split(delimiter) for line in lines if line]
    is_outside_wall = all(row[-2].strip() in WALL_LIKE | set(options.wall) for row in rows)
    if any(row[-1] for row in rows):
        is_column = _last_spaces_are_cells(rows, layout, is_outside_wall)
    else:
        is_column = _last_empties_are_cells(rows, layout, options, is_outside_wall)
    return lines if is_column else [line.rpartition(delimiter)[0] for line in lines]


def _last_spaces_are_cells(rows: list[list[str]], layout: Layout, is_outside_wall: bool) -> bool:
    """Spaces after the last delimiter are a blank cell, or only the space after each delimiter."""
    if any(row[-1] == "  " for row in rows):  # both of those
        return True
    if all(cell.strip() for row in rows for cell in row[:-1]):  # no other cell is blank
        return False
    longest = max((text for _, text in layout.rows), key=len)
    is_spaced = layout.dialect.separator(longest) != layout.dialect.delimiter
    return not (is_spaced and is_outside_wall)


def _last_empties_are_cells(
    rows: list[list[str]], layout: Layout, options: ReadOptions, is_outside_wall: bool
) -> bool:
    """Nothing after the last delimiter may be a cell only if other cells are empty too."""
    if all(cell for row in rows for cell in row[:-1]):
        return False
    if options.delimiter is not None or options.lines or options.wrap:
        return True
    if is_outside_wall:
        return False
    delimiter = quoted(layout.dialect.delimiter)
    problem = f"every row ends with {delimiter}, so there may be a blank last column"
    advice = Message("remove them if there is none, and else {}", USE_LINES)
    raise layout.error_at(0, problem, advice)


def _check_rulers(layout: Layout, options: ReadOptions) -> None:
    """Column or row numbers along a packed grid would be a way round its walls."""
    rows = layout.rows
    if len(rows) < FEWEST_LABELS or options.numbers_are_claimed:
        return
    for index in (0, len(rows) - 1):
        text = rows[index][1].strip()
        if text.startswith(("01234", "12345")) and not rows[1][1].strip().isdigit():
            raise layout.error_at(index, "this could be a row, or the numbers of the columns")
    if rows[1][1].lstrip()[:1] in ("0", "1", "2") and rows[2][1].lstrip()[:1] in ("1", "2", "3"):
        labels = [re.sub(r"\D.*", "", text.lstrip()) for _, text in rows[1:SAMPLED]]
        counts = [list(map(str, range(first, first + len(labels)))) for first in (0, 1, 2)]
        if labels in counts and (len(labels) > FEWEST_LABELS or f"{labels[0]} " in rows[1][1]):
            advice = Message("remove them, or if they are cells, {}", USE_LINES)
            raise layout.error_at(1, "the rows seem to begin with their numbers", advice)


def _check_double_width(layout: Layout, options: ReadOptions) -> None:
    """Programs print each cell twice to make it square, and then a character is half a step."""
    if options.delimiter is not None or options.wall or options.floor:  # characters are symbols
        return
    rows, doubled_walls = [], 0
    for _, row in layout.rows[:SAMPLED]:
        for left, right in zip(row[::2], row[1::2]):
            if left != right and (left in WALL_LIKE or right in WALL_LIKE):
                return
            doubled_walls += left in WALL_LIKE
        if row.strip():
            rows.append(row)
    if len(rows) < FEWEST_ROWS or len(rows[0]) < NARROWEST_DOUBLED:
        return
    # astar's own drawings count characters, and that of a picture may well have thick walls.
    whole = "".join(text for _, text in layout.rows)
    if "*" in whole or ("█" in whole and "S" in whole):
        return
    # An outer wall and an empty room would be a poor sign.
    if doubled_walls > len(rows[0]) + 2 * len(rows):
        problem = "every wall is two characters wide, so each cell may be written twice"
        advice = Message("write each cell once or, if each character is a cell, {}", USE_LINES)
        raise layout.error_at(0, problem, advice)


def _without_headings(layout: Layout, options: ReadOptions) -> Layout:
    """The layout without the headings and row numbers that pandas and spreadsheets add."""
    rows, dialect, margin = layout.rows, layout.dialect, layout.margin
    filled = [index for index, (_, text) in enumerate(rows[: 5 * SAMPLED]) if text.strip(PADDING)]
    if not filled or not any(map(str.isalnum, rows[filled[0]][1])):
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
    if has_numbers:
        first_cell = rf"^[ |]*[^{re.escape(dialect.delimiter or ' ')}]*.?"
        if dialect.delimiter == "|":  # the bar after the number now opens the row
            first_cell = first_cell.removesuffix(".?")
        rows = [(line, re.sub(first_cell, _spaces, text)) for line, text in rows]
        margin = margin.noting("skipped the row numbers")
    return layout._replace(rows=rows, margin=margin)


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


def _rectangle(rows: list[str], layout: Layout, options: ReadOptions) -> Rectangle:
    """The rows as they are if no blank is in doubt, and else as `Blanks` decides."""
    trimmed = [row.strip(" ") for row in rows]
    if not any(trimmed):
        raise MazeError("the maze is empty")
    # The blank cells of an array were each written out, so none is an indent.
    are_all_cells = rows == trimmed or layout.dialect.delimiter == UNIT_SEPARATOR
    if are_all_cells and len(set(map(len, rows))) == 1:
        return Rectangle("".join(rows), range(len(rows)))
    from astar_cli.parsers.text.blanks import Blanks

    return Blanks(rows, trimmed, layout, options).rectangle()
