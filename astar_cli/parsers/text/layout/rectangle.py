"""Make rows into a rectangle, by deciding which blanks are floor and which are only layout."""

from collections import Counter
from collections.abc import Sequence

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import characters_in
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import FEWEST_ROWS, MARK_LIKE, WALL_LIKE
from astar_cli.parsers.text.margin import uneven

Rectangle = tuple[str, Sequence[int], list[str]]  # its cells, which rows it kept, and notes


def make_rectangle(rows: list[str], layout: Layout, options: ReadOptions) -> Rectangle:
    cores = [row.strip(" ") for row in rows]
    if not (filled := [n for n, core in enumerate(cores) if core]):
        raise MazeError("the maze is empty")
    if rows == cores and len(set(map(len, rows))) == 1:
        return "".join(rows), filled, []
    written = characters_in("".join(cores))
    marks = MARK_LIKE | options.start_symbols | options.goal_symbols
    marks |= {"."} if {"P", "%"} <= written else set()  # Pacman's goal
    may_be_floor = written & set(options.floor) if options.floor and not options.wall else written
    floors = may_be_floor - marks - set(options.wall or WALL_LIKE) - set(" *+")
    lengths = Counter(len(rows[n]) for n in filled)
    widths, is_padded = Counter(len(cores[n]) for n in filled), len(lengths) == 1
    if " " in written | options.named or (is_padded and len(widths) > 1) or not floors:
        odd, cols = max(filled, key=lambda n: len(rows[n])), min(lengths)
        if lengths[cols] == len(filled) - 1 > 1 and set(rows[odd][cols:]) - marks - {" "}:
            raise layout.error_at(odd, uneven(len(rows[odd]), cols))  # it alone sticks out
        return _with_blank_floor(rows, filled, written - marks - floors, is_padded and not floors)
    # The floor is written out, so blanks are layout, and every row must be whole.
    cols = max(widths, key=lambda width: (widths[width], width))
    for odd in (n for n in filled if len(cores[n]) != cols):
        raise layout.error_at(odd, uneven(len(cores[odd]), cols))
    gaps = filled[-1] - filled[0] + 1 - len(filled)
    return "".join(cores), filled, [f"skipped the blank lines between rows ({gaps})"] * bool(gaps)


def _with_blank_floor(
    rows: list[str], filled: list[int], walls: set[str], sides_may_be_floor: bool
) -> Rectangle:
    """Where floor is a space, short rows are padded, and blanks at the edges may be cells."""
    left = min(len(rows[n]) - len(rows[n].lstrip(" ")) for n in filled)
    right = max(len(rows[n].rstrip(" ")) for n in filled)
    drawn = sorted({*filled, *(n for n, row in enumerate(rows) if len(row) >= right)})
    kept, notes = range(drawn[0], drawn[-1] + 1), []

    def closed(col: int) -> bool:
        side = "".join(rows[n][col : col + 1] or " " for n in drawn)
        return side == side.strip() and 2 * sum(map(side.count, walls - {" "})) > len(side)

    edges = left if closed(left) else 0, right if closed(right - 1) else len(rows[filled[0]])
    if sides_may_be_floor and edges != (left, right):
        left, right = edges
        notes.append("read the spaces at the side as floor, since no wall closes it")
    if (drawn[0], drawn[-1]) != (filled[0], filled[-1]):
        notes.append("read the blank rows at the top or the bottom as floor")
    if len(filled) >= FEWEST_ROWS and not any(rows[n] for n in kept[1::2]) and closed(left):
        kept = kept[::2]
        notes.append("skipped the blank line after each row")
    check_size(len(kept), right - left)
    return "".join([rows[n][left:right].ljust(right - left) for n in kept]), kept, notes
