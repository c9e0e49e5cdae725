"""Whether the cells of one symbol, such as `*`, are a path that was drawn in."""

from itertools import compress

from astar_cli.directions import ANY_DIRECTION, STEPS, STRAIGHT
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import SymbolGrid
from astar_cli.parsers.text.legend.marks import Marks, given_indexes
from astar_cli.regions import flood_fill, like_neighbours

SHORTEST_BENT_PATH = 4  # cells; a shorter bent line from end to end may as well be the only wall

_COUNT_OF_BITS = bytes(directions.bit_count() for directions in range(256))


class Trail:
    """The cells of one symbol, and how they lie between the ends."""

    def __init__(self, grid: SymbolGrid, symbol: str, marks: Marks, options: ReadOptions) -> None:
        self._grid, self._symbol = grid, symbol
        start_first = sorted(marks.symbols, key=lambda mark: (mark != marks.start_glyph, mark))
        self._ends = [index for mark in start_first for index in grid.find(mark)]
        self._ends += [index for index in given_indexes(grid, options) if grid.at(index) == symbol]
        self._cells = grid.coded({symbol: 1})
        self._cells_and_ends = grid.coded(dict.fromkeys([symbol, *marks.symbols], 1))

    def is_path(self) -> bool:
        """Whether the cells lead from the ends and never fork. A piece may be missing."""
        if self.spans_the_ends():
            return True
        return max(self._neighbour_counts(self._cells)) <= 2 and self.hangs_on_the_ends()

    def is_surely_path(self) -> bool:
        """Whether the cells lead from one end to another, and are too many to do so by chance."""
        if not self._is_chain(STRAIGHT):
            return False
        length = self._cells.count(1)
        is_one_row = len({end // self._grid.cols for end in self._ends}) == 1
        fills_the_grid = 0 not in self._cells_and_ends
        return length >= SHORTEST_BENT_PATH or (is_one_row and length > 1) or fills_the_grid

    def may_be_path(self) -> bool:
        """Whether the cells could be a path, if not a shortest one: none is a dead end."""
        if self.spans_the_ends():
            return True
        return min(self._neighbour_counts(self._cells_and_ends)) >= 2 and self.hangs_on_the_ends()

    def spans_the_ends(self) -> bool:
        """Whether the cells are one line from the first end to another, with no short cut."""
        return self._is_chain(STRAIGHT) or self._is_chain(ANY_DIRECTION)

    def _is_chain(self, directions: int) -> bool:
        if len(self._ends) < 2:
            return False
        start, chain = self._ends[0], bytearray(self._cells)
        chain[start] = 1
        moves = self._moves(chain, directions)
        counts = moves.translate(_COUNT_OF_BITS)
        if counts[start] != 1 or max(compress(counts, chain)) > 2:
            return False
        if flood_fill(moves, self._grid.cols, [start]) != chain:
            return False
        last = next(cell for cell in self._grid.find(self._symbol) if counts[cell] == 1)
        return any(self._touched(chain, end, directions) == [last] for end in self._ends[1:])

    def _touched(self, chain: bytearray, cell: int, directions: int) -> list[int]:
        """The cells of `chain` that are beside `cell`."""
        rows, cols = self._grid.rows, self._grid.cols
        touched = []
        for direction, (down, right) in enumerate(STEPS):
            row, col = cell // cols + down, cell % cols + right
            is_inside = 0 <= row < rows and 0 <= col < cols
            if directions >> direction & 1 and is_inside and chain[row * cols + col]:
                touched.append(row * cols + col)
        return touched

    def hangs_on_the_ends(self) -> bool:
        """Whether every cell is joined to an end. An outer wall is too, so it is ruled out."""
        if self._grid.is_bordered_by(self._symbol):
            return False
        moves = self._moves(self._cells_and_ends, ANY_DIRECTION)
        return all(compress(flood_fill(moves, self._grid.cols, self._ends), self._cells))

    def _neighbour_counts(self, ground: bytes) -> bytes:
        """For each cell of the trail, how many of the four beside it are set in `ground`."""
        counts = self._moves(ground, STRAIGHT).translate(_COUNT_OF_BITS)
        return bytes(compress(counts, self._cells))

    def _moves(self, ground: bytes | bytearray, directions: int) -> bytearray:
        return like_neighbours(ground, self._grid.rows, self._grid.cols, directions)
