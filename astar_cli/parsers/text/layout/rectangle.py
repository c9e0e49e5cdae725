"""Make rows into a rectangle, by deciding which blanks are floor and which are only layout."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.flags import characters
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Position, characters_in
from astar_cli.parsers.text.layout.scoring import MARK_LIKE, WALL_LIKE

Locator = Callable[[int], Position | None]  # where in the file a row is


class Rectangle(NamedTuple):
    codes: str
    cols: int
    kept: Sequence[int]  # which of the given rows each of its own is
    notes: Sequence[str] = ()


def make_rectangle(
    rows: Sequence[str], separator: str, locate: Locator, options: ReadOptions
) -> Rectangle:
    cores = [row.strip(" ") for row in rows]
    if not any(cores):
        raise MazeError("the maze is empty")
    joined = "".join(cores)
    if rows == cores and len(set(map(len, rows))) == 1:
        return Rectangle(joined, len(rows[0]), range(len(rows)))
    written, floors = characters_in(joined), characters(options.floor)
    marks = MARK_LIKE | {" "} | options.start_symbols | options.goal_symbols
    walls = characters(options.wall) or (written - floors - marks if floors else None)
    walls = walls or WALL_LIKE & written or {"*"}
    has_written_floor = bool(written - walls - marks - {"*", "+"})
    is_padded = len({len(row) for row, core in zip(rows, cores) if core}) == 1
    blanks_make_it_whole = is_padded and len(set(map(len, filter(None, cores)))) > 1
    if " " in written or " " in options.named or blanks_make_it_whole or not has_written_floor:
        return _with_blank_floor(rows, walls.__contains__, is_padded and not has_written_floor)
    if separator.strip(" "):  # an empty first field is a missing cell, where a space is an indent
        indent = min(_indent(row) for row, core in zip(rows, cores) if core)
        cores = [row[indent:].rstrip(" ") for row in rows]
    return _without_blanks(cores, locate)


def _without_blanks(rows: list[str], locate: Locator) -> Rectangle:
    """Where the floor is written out, blanks are layout, and every row must be whole."""
    kept = [number for number, row in enumerate(rows) if row]
    lengths = Counter(len(rows[row]) for row in kept)
    cols = max(lengths, key=lambda length: (lengths[length], length))
    for odd in (row for row in kept if len(rows[row]) != cols):
        cells = len(rows[odd])
        problem = f"has {cells} cell{'s' * (cells != 1)}, where the others have {cols}"
        problem += "; make the rows equally long"
        if position := locate(odd):
            raise MazeError.at(*position, f"this row {problem}")
        raise MazeError(f"row {odd}, from 0, {problem}")
    gaps = kept[-1] - kept[0] + 1 - len(kept)
    notes = [f"skipped the blank lines between rows ({gaps})"] if gaps else []
    return Rectangle("".join(rows), cols, kept, notes)


def _with_blank_floor(
    rows: Sequence[str], is_wall: Callable[[str], bool], sides_may_be_floor: bool
) -> Rectangle:
    """Where floor is a space, short rows are padded, and blanks at the edges may be cells."""
    filled = [number for number, row in enumerate(rows) if row.strip(" ")]
    left = min([_indent(rows[row]) for row in filled])
    right = max([len(rows[row].rstrip(" ")) for row in filled])
    top, bottom, full, notes = filled[0], filled[-1] + 1, len(rows[filled[0]]), []
    while top > 0 and len(rows[top - 1]) >= right:
        top -= 1
    while bottom < len(rows) and len(rows[bottom]) >= right:
        bottom += 1

    def closed(col: int) -> bool:
        side = [rows[row][col : col + 1] or " " for row in sorted({top, *filled, bottom - 1})]
        corners = side[0] + side[-1]
        is_walled = " " not in corners and any(map(is_wall, corners))
        return is_walled and 2 * sum(map(is_wall, side)) > len(side)

    if sides_may_be_floor and (left or right < full):
        edges = left if closed(left) else 0, right if closed(right - 1) else full
        if edges != (left, right):
            notes.append("read the spaces at the side as floor, since no wall closes it")
        left, right = edges
    kept: Sequence[int] = range(top, bottom)
    is_double_spaced = filled == list(kept[::2]) and not any(rows[top + 1 : bottom : 2])
    if is_double_spaced and len(filled) > 2 and closed(left) and closed(right - 1):
        kept = filled
        notes.append("skipped the blank line after each row")
    check_size(len(kept), right - left)
    codes = "".join([rows[row][left:right].ljust(right - left) for row in kept])
    return Rectangle(codes, right - left, kept, notes)


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip(" "))
