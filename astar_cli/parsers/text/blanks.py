"""Which of the blanks in and around the rows are floor, and which are only layout."""

from collections import Counter
from collections.abc import Sequence, Set

from astar_cli.errors import Message
from astar_cli.model.maze import check_size
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    USE_LINES,
    uneven_row,
)
from astar_cli.parsers.text.dialects import WHITESPACE
from astar_cli.parsers.text.grid import (
    FLOOR_LIKE,
    MARK_LIKE,
    MISSING_CELL,
    WALL_LIKE,
    characters_in,
)
from astar_cli.parsers.text.layouts import EVEN_THE_ROWS, FEWEST_ROWS, Layout, Rectangle

WALLED_SIDE = 2 / 3  # the share of a side that must be wall, for it to be an outer wall


class Blanks:
    """Decides which of the blanks in and around the rows are floor, and which are only layout.

    Symbols have no meanings yet, so marks, floor and walls are only what they are likely to be.
    """

    def __init__(
        self, rows: list[str], trimmed: list[str], layout: Layout, options: ReadOptions
    ) -> None:
        self._rows, self._trimmed, self._layout, self._options = rows, trimmed, layout, options
        self._filled = [index for index, row in enumerate(trimmed) if row]
        self._have_one_length = len({len(rows[index]) for index in self._filled}) == 1

        written = characters_in("".join(trimmed))
        self._has_inner_spaces = " " in written or " " in options.named
        self._marks = MARK_LIKE | options.start_symbols | options.goal_symbols
        if {"P", "%"} <= written:  # Pacman's dots are goals, and its floor is space
            self._marks |= {"."}
        others = written - self._marks - {" "}
        self._floors = others - set(options.wall or WALL_LIKE) - set("*+")  # a path is no floor
        if options.floor and not options.wall:
            self._floors &= set(options.floor)
        # An unknown symbol may be either.
        self._walls = others - (self._floors & (FLOOR_LIKE | set(options.floor)))
        if len(self._walls) > 1:
            self._walls -= {"*"}  # it is a path, beside another wall

    def rectangle(self) -> Rectangle:
        widths = Counter(len(self._trimmed[index]) for index in self._filled)
        ends = {len(self._rows[index].rstrip(" ")) for index in self._filled}
        is_padded = self._have_one_length and (len(widths) > 1 or len(ends) > 1)
        has_blank_floor = self._has_inner_spaces or is_padded or not self._floors
        if self._options.lines:
            return self._padded(has_blank_floor)
        if has_blank_floor:
            return self._with_blank_floor()
        return self._with_written_floor(max(widths, key=lambda width: (widths[width], width)))

    def _padded(self, has_blank_floor: bool) -> Rectangle:
        """Under --lines every row is kept as it is, and short ones are filled up."""
        rows = self._rows
        if self._layout.dialect.stride > 1 and not has_blank_floor:  # spaces only separate
            rows = self._trimmed
        cols = max(map(len, rows))
        check_size(len(rows), cols)
        has_spaces = " " in self._options.named or any(" " in row for row in rows)
        filler = " " if has_blank_floor and has_spaces else MISSING_CELL
        return Rectangle("".join([row.ljust(cols, filler) for row in rows]), range(len(rows)))

    def _with_written_floor(self, cols: int) -> Rectangle:
        """Blanks are only layout, and every row must be whole."""
        filled: Sequence[int] = self._filled
        if self._layout.storeys > 1:  # the storeys were counted with all their rows
            filled = range(len(self._rows))
        for index in filled:
            if len(self._trimmed[index]) != cols:
                problem = uneven_row(len(self._trimmed[index]), cols)
                raise self._layout.error_at(index, problem, EVEN_THE_ROWS)
        blank_lines = filled[-1] - filled[0] + 1 - len(filled)
        notes = [f"skipped the blank lines between rows ({blank_lines})"] if blank_lines else []
        return Rectangle("".join(self._trimmed), filled, notes)

    def _with_blank_floor(self) -> Rectangle:
        """Short rows are padded with floor, and blanks at the edges may be floor too."""
        rows, filled = self._rows, self._filled
        self._check_overhang()
        left = min(len(rows[index]) - len(rows[index].lstrip(" ")) for index in filled)
        right = max(len(rows[index].rstrip(" ")) for index in filled)
        drawn = [index for index, row in enumerate(rows) if len(row) >= right or row.strip(" ")]
        if self._layout.storeys > 1:  # the storeys were counted with all their rows
            drawn = list(range(len(rows)))
        kept, notes = range(drawn[0], drawn[-1] + 1), []
        if (drawn[0], drawn[-1]) != (filled[0], filled[-1]):
            self._check_spacer(drawn)
            notes.append("read the blank rows at the top or the bottom as floor")
        is_closed = self._is_wall(left, drawn), self._is_wall(right - 1, drawn)
        is_double_spaced = not any(rows[index] for index in kept[1::2])
        if is_double_spaced and is_closed[0] and len(filled) >= FEWEST_ROWS:
            kept = kept[::2]
            notes.append("skipped the blank line after each row")
        if (sides := self._sides(left, right, *is_closed)) != (left, right):
            left, right = sides
            notes.append("read the blanks at the side as floor")
        check_size(len(kept), right - left)
        written = [rows[index][left:right] for index in kept]
        cells = "".join([row.ljust(right - left) for row in written])
        short_rows, delimiter = rows_cut_short(written, self._walls), self._layout.dialect.delimiter
        for row in short_rows:
            if delimiter.strip(" ") and self._layout.rows[kept[row]][1].endswith(delimiter):
                short_rows[row] -= 1  # the cut took the cell after the delimiter
        return Rectangle(cells, kept, notes, short_rows)

    def _sides(
        self, left: int, right: int, closed_left: bool, closed_right: bool
    ) -> tuple[int, int]:
        """The columns that are cells, given those that are written in."""
        longest = max(len(self._rows[index]) for index in self._filled)
        if self._options.wrap and not (closed_left and closed_right):  # the way round is there
            return 0, longest
        if self._blank_cells_are_written():
            return 0, longest
        if self._floors and not self._has_inner_spaces:
            return left, right
        if self._have_one_length:  # nothing was trimmed, so the spaces were meant
            return left if closed_left else 0, right if closed_right else longest
        if left > 0 and not closed_left:
            problem = "the spaces before every row could be an indent or floor"
            advice = Message("remove them if they are an indent, and else {}", USE_LINES)
            raise self._layout.error_at(self._filled[0], problem, advice)
        return left, right

    def _blank_cells_are_written(self) -> bool:
        """A space between delimiters is a cell. Only empty cells may be a spreadsheet's margin."""
        delimiter = self._layout.dialect.delimiter
        if delimiter in ("", WHITESPACE):
            return False
        return all("" not in text.split(delimiter) for _, text in self._layout.rows if text)

    def _is_wall(self, col: int, rows: list[int]) -> bool:
        """Whether a column is an outer wall: solid, or part of a border that is mostly wall."""
        side = "".join(self._rows[index][col : col + 1] or " " for index in rows)
        walls = self._walls
        if walls.issuperset(side):
            return True
        width = max(map(len, self._trimmed))
        top, bottom = (self._trimmed[self._filled[end]].ljust(width) for end in (0, -1))
        border = side, top, bottom
        is_mostly_wall = all(2 * sum(map(part.count, walls)) > len(part) for part in border)
        return is_mostly_wall and side == side.strip()

    def _check_overhang(self) -> None:
        """One row that sticks out, by more than a mark, would widen the maze by a typo."""
        rows, filled = self._rows, self._filled
        lengths = Counter(len(rows[index]) for index in filled)
        odd, cols = max(filled, key=lambda index: len(rows[index])), min(lengths)
        if lengths[cols] == len(filled) - 1 > 1 and set(rows[odd][cols:]) - self._marks - {" "}:
            raise self._layout.error_at(odd, uneven_row(len(rows[odd]), cols), EVEN_THE_ROWS)

    def _check_spacer(self, drawn: list[int]) -> None:
        """A spreadsheet writes the empty row beside a title just as it writes a row of floor."""
        layout = self._layout
        blank = drawn[0] if drawn[0] != self._filled[0] else drawn[-1]
        is_only_delimiters = set(layout.rows[blank][1]) == {layout.dialect.delimiter}
        if is_only_delimiters and layout.margin.notes:
            raise layout.error_at(blank, "this empty row could be floor, or a gap beside a title")


def rows_cut_short(rows: Sequence[str], walls: Set[str]) -> dict[int, int]:
    """The length of each row that stops before the outer wall, if the maze has one."""
    trimmed = [row.rstrip(" ") for row in rows]
    walled = Counter(len(row) for row in trimmed if row[-1:] in walls)
    for width, times in walled.most_common(1):
        # The top or the bottom may itself be the row that was cut.
        level = max(sum(map(row.count, walls)) for row in (rows[0], rows[-1]))
        if times >= WALLED_SIDE * len(rows) and level >= WALLED_SIDE * width:
            return {index: len(row) for index, row in enumerate(rows) if len(row) < width}
    return {}
