"""Make rows into a rectangle, by deciding which blanks are floor and which are only layout."""

from collections import Counter
from collections.abc import Sequence

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.flags import characters
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import characters_in
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import FEWEST_ROWS, MARK_LIKE, WALL_LIKE
from astar_cli.parsers.text.margin import uneven

Rectangle = tuple[str, Sequence[int], list[str]]  # its cells, which rows it kept, and notes


def make_rectangle(rows: list[str], layout: Layout, options: ReadOptions) -> Rectangle:
    cores = [row.strip(" ") for row in rows]
    if not any(cores):
        raise MazeError("the maze is empty")
    if rows == cores and len(set(map(len, rows))) == 1:
        return "".join(rows), range(len(rows)), []
    written, floors = characters_in("".join(cores)), characters(options.floor)
    marks = MARK_LIKE | {" "} | options.start_symbols | options.goal_symbols
    marks |= {"."} if {"P", "%"} <= written else set()  # Pacman's goal
    walls = characters(options.wall) or (written - floors - marks if floors else None)
    walls = walls or WALL_LIKE & written or {"*"}
    has_written_floor = bool(written - walls - marks - {"*", "+"})
    filled = [number for number, core in enumerate(cores) if core]
    widths = Counter(len(cores[row]) for row in filled)
    is_padded = len({len(rows[row]) for row in filled}) == 1
    if " " in written | options.named or (is_padded and len(widths) > 1) or not has_written_floor:
        return _with_blank_floor(rows, filled, set(walls), is_padded and not has_written_floor)
    # The floor is written out, so blanks are layout, and every row must be whole.
    cols = max(widths, key=lambda width: (widths[width], width))
    for odd in (row for row in filled if len(cores[row]) != cols):
        raise layout.error_at(odd, uneven(len(cores[odd]), cols))
    gaps = filled[-1] - filled[0] + 1 - len(filled)
    return "".join(cores), filled, [f"skipped the blank lines between rows ({gaps})"] * bool(gaps)


def _with_blank_floor(
    rows: list[str], filled: list[int], walls: set[str], sides_may_be_floor: bool
) -> Rectangle:
    """Where floor is a space, short rows are padded, and blanks at the edges may be cells."""
    left = min(len(rows[row]) - len(rows[row].lstrip(" ")) for row in filled)
    right = max(len(rows[row].rstrip(" ")) for row in filled)
    top, bottom, notes = filled[0], filled[-1] + 1, []
    while top > 0 and len(rows[top - 1]) >= right:
        top -= 1
    while bottom < len(rows) and len(rows[bottom]) >= right:
        bottom += 1

    def closed(col: int) -> bool:
        side = [rows[row][col : col + 1] or " " for row in sorted({top, *filled, bottom - 1})]
        is_walled = 2 * sum(cell in walls for cell in side) > len(side)
        return is_walled and " " not in (side[0], side[-1])

    edges = left if closed(left) else 0, right if closed(right - 1) else len(rows[filled[0]])
    if sides_may_be_floor and edges != (left, right):
        left, right = edges
        notes.append("read the spaces at the side as floor, since no wall closes it")
    kept = range(top, bottom)
    if top < filled[0] or bottom > filled[-1] + 1:
        notes.append("read the blank rows at the top or the bottom as floor")
    is_double_spaced = filled == list(kept[::2]) and not any(rows[top + 1 : bottom : 2])
    if is_double_spaced and len(filled) >= FEWEST_ROWS and closed(left):
        kept = kept[::2]
        notes.append("skipped the blank line after each row")
    check_size(len(kept), right - left)
    return "".join([rows[row][left:right].ljust(right - left) for row in kept]), kept, notes
