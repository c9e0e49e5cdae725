"""Split the rows of a layout into a rectangle of cells."""

from __future__ import annotations

import re
from os.path import commonprefix

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import check_size
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    PADDING,
    SAMPLED,
    USE_LINES,
)
from astar_cli.parsers.text.dialects import PACKED, UNIT_SEPARATOR, WHITESPACE
from astar_cli.parsers.text.grid import (
    FLOOR_LIKE,
    WALL_LIKE,
    Codes,
    Numbers,
    Position,
    SymbolGrid,
    TooManySymbols,
)
from astar_cli.parsers.text.layouts import FEWEST_LABELS, FEWEST_ROWS, Layout, Rectangle

NARROWEST_DOUBLED = 10  # characters, for walls in pairs to be no chance

_LIST_NUMBER = r"(?i) *(?:row )?(\d{1,4})(?:[):]|\.(?!.*\d\.)) "  # NumPy prints a row as 1. 0. 1.


def split_layout(layout: Layout, options: ReadOptions) -> SymbolGrid:
    """The grid of a layout's cells."""
    if layout.has_lines and not options.lines:
        if layout.dialect == PACKED:
            _check_rulers(layout, options)
            _check_double_width(layout, options)
        elif _may_have_labels(layout):
            from astar_cli.parsers.text.headings import without_headings

            layout = without_headings(layout, options)
        _check_list_numbers(layout)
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

    grid = SymbolGrid(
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
    _check_labelled_size(grid, layout)
    return grid


def _check_labelled_size(grid: SymbolGrid, layout: Layout) -> None:
    """Refuse a grid that is smaller than its labels say, since it may have lost blank floor."""
    rows, cols = layout.labelled
    if grid.rows >= rows and grid.cols >= cols:
        return
    has_written_floor = " " not in grid.symbols and not grid.symbols.isdisjoint(FLOOR_LIKE)
    may_have_shifted = layout.dialect.delimiter == WHITESPACE  # it skips blank cells
    is_walled = not may_have_shifted and any(map(grid.is_bordered_by, WALL_LIKE))
    if not (has_written_floor or is_walled):
        problem = "there are fewer cells than labels, so some blanks may be floor"
        raise layout.error_at(0, problem, "write each cell of floor as a dot")


def _may_have_labels(layout: Layout) -> bool:
    first = next((text for _, text in layout.rows if text.strip(PADDING)), "")
    return any(map(str.isalnum, first))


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


def _check_list_numbers(layout: Layout) -> None:
    """Rows that begin `1.`, `1)` or `Row 1:` would have their labels for cells."""
    if not layout.rows[0][1].lstrip().lower().startswith(("0", "1", "row")):
        return
    numbers = []
    for _, text in layout.rows[:SAMPLED]:
        if not (label := re.match(_LIST_NUMBER, text)):
            return
        numbers.append(int(label[1]))
    if len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        raise layout.error_at(0, "the rows seem to begin with their numbers", "remove them")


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
