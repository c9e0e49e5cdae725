"""Make rows into a rectangle, by deciding which blanks are floor and which are only layout."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid, Place, symbols_in
from astar_cli.parsers.text.legends import ANY_MARK, ANY_WALL, PATH, SPARE_PATH

# Given a row, and which of its cells that are not blank: where that is in the file.
Locator = Callable[[int, int | None], Place]


def make_rectangle(
    rows: Sequence[Sequence[str]], separator: str, locate: Locator, options: ReadOptions
) -> Grid:
    """The grid of `rows`. A row is a str, or a list if any of its symbols is longer."""
    # Blanks are found in an outline of one character a cell, and the symbols are put back after.
    outline = [row if isinstance(row, str) else "".join([s[0] for s in row]) for row in rows]
    cores = [row.strip(" ") for row in outline]
    if not any(cores):
        raise MazeError("the maze is empty")
    joined = "".join(cores)
    written = symbols_in(joined)
    is_wall = _wall_test(written, options)
    not_floor = ANY_MARK | {" ", PATH, SPARE_PATH} | options.start_symbols | options.goal_symbols
    has_written_floor = not all(map(is_wall, written - not_floor))
    padded = len({len(row) for row, core in zip(outline, cores) if core}) == 1
    blanks_make_it_whole = padded and len(set(map(len, filter(None, cores)))) > 1
    if " " in written or " " in options.floor or blanks_make_it_whole or not has_written_floor:
        kept, shaped, notes = _with_blank_floor(outline, cores, is_wall, has_written_floor)
    else:
        kept, shaped, notes = _without_blanks(outline, cores, separator, locate)
    cols, flat = len(shaped[0]), joined if shaped == cores else "".join(shaped)
    cells: Sequence[str] = flat
    if any(isinstance(row, list) for row in rows):
        symbols = filter(" ".__ne__, chain.from_iterable(rows))
        cells = [char if char == " " else next(symbols) for char in flat]

    def locate_cell(index: int) -> Place:
        row, col = divmod(index, cols)
        before = flat[index - col : index]
        return locate(kept[row], None if flat[index] == " " else col - before.count(" "))

    present = (written | ({" "} if " " in flat else set())) if cells is flat else frozenset(cells)
    return Grid(cells, cols, present, separator, locate_cell, notes)


def _wall_test(written: frozenset[str], options: ReadOptions) -> Callable[[str], bool]:
    """A first guess at the walls, before any legend is chosen."""
    if options.wall:
        return options.wall.__contains__
    if options.floor:
        return lambda char: char not in options.floor and char not in ANY_MARK and char != " "
    return ((ANY_WALL & written) or {PATH}).__contains__


def _without_blanks(
    rows: list[str], cores: list[str], separator: str, locate: Locator
) -> tuple[Sequence[int], list[str], list[str]]:
    """Where the floor is written out, blanks are layout, and every row must be whole."""
    kept = [row for row, core in enumerate(cores) if core]
    if separator.strip(" "):  # an empty first field is a missing cell, where a space is an indent
        indent = min(_indent(rows[row]) for row in kept)
        cores = [row[indent:].rstrip(" ") for row in rows]
    shaped = [cores[row] for row in kept]
    lengths = Counter(map(len, shaped))
    if len(lengths) > 1:
        cols = max(lengths, key=lambda length: (lengths[length], length))
        odd = next(row for row in kept if len(cores[row]) != cols)
        problem = f"this row has {len(cores[odd])} cells, where the others have {cols}"
        raise MazeError.at(*locate(odd, None), f"{problem}; make the rows equally long")
    gaps = kept[-1] - kept[0] + 1 - len(kept)
    return kept, shaped, [f"skipped the blank lines between rows ({gaps})"] if gaps else []


def _with_blank_floor(
    rows: list[str], cores: list[str], is_wall: Callable[[str], bool], has_written_floor: bool
) -> tuple[Sequence[int], list[str], list[str]]:
    """Where floor is a space, short rows are padded, and blanks at the edges may be cells."""
    if rows == cores and len(set(map(len, rows))) == 1:
        return range(len(rows)), rows, []
    filled = [row for row, core in enumerate(cores) if core]
    left = min([_indent(rows[row]) for row in filled])
    right = max([len(rows[row].rstrip(" ")) for row in filled])
    top, bottom, notes = filled[0], filled[-1] + 1, []

    full = len(rows[top])
    while top > 0 and len(rows[top - 1]) >= right:
        top -= 1
    while bottom < len(rows) and len(rows[bottom]) >= right:
        bottom += 1

    def closed(col: int) -> bool:
        side = [rows[row][col : col + 1] or " " for row in sorted({top, *filled, bottom - 1})]
        corners = side[0] + side[-1]
        walled = " " not in corners and any(map(is_wall, corners))
        return walled and 2 * sum(map(is_wall, side)) > len(side)

    may_be_floor = not has_written_floor and all(len(rows[row]) == full for row in filled)
    if may_be_floor and (left or right < full):
        edges = left if closed(left) else 0, right if closed(right - 1) else full
        if edges != (left, right):
            notes.append("read the spaces at the side as floor, since no wall closes it")
        left, right = edges
    kept: Sequence[int] = range(top, bottom)
    double_spaced = filled == list(kept[::2]) and not any(rows[top + 1 : bottom : 2])
    if double_spaced and len(filled) > 2 and closed(left) and closed(right - 1):
        kept = filled
        notes.append("skipped the blank line after each row")
    check_size(len(kept), right - left)
    return kept, [rows[row][left:right].ljust(right - left) for row in kept], notes


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip(" "))
