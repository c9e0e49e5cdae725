"""Whether the cells of one symbol, such as `*`, are a path that was drawn in."""

from collections.abc import Iterator

from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.legend.flood import flood
from astar_cli.parsers.text.legend.marks import Marks, given_indexes

FEWEST_CELLS = 4  # a shorter bent line from end to end may as well be the only wall


class Trail:
    def __init__(self, grid: Grid, symbol: str, marks: Marks, options: ReadOptions) -> None:
        self._grid, self._symbol, self._cells = grid, symbol, grid.count(symbol)
        start_first = sorted(marks.symbols, key=lambda mark: (mark != marks.start_glyph, mark))
        self._ends = [index for mark in start_first for index in grid.find(mark)]
        self._ends += [i for i in given_indexes(grid, options) if grid.at(i) == symbol]
        self._ground = grid.coded(dict.fromkeys([symbol, *marks.symbols], 1))

    def is_path(self) -> bool:
        """Whether the cells lead from the ends and never fork. A piece may be missing."""
        if self.spans_the_ends():
            return True
        stars = self._grid.coded({self._symbol: 1})
        return all(count <= 2 for count in self._neighbours(stars)) and self._is_attached()

    def is_surely_path(self) -> bool:
        """Whether the cells lead from one end to another, and are too many to do so by chance."""
        if not self._spans(diagonals=False):
            return False
        is_straight = len({end // self._grid.cols for end in self._ends}) == 1 < self._cells
        return self._cells >= FEWEST_CELLS or is_straight or 0 not in self._ground

    def may_be_path(self) -> bool:
        """Whether the cells could be a path, if not a shortest one: none is a dead end."""
        has_no_dead_end = all(count >= 2 for count in self._neighbours(self._ground))
        return self.spans_the_ends() or (has_no_dead_end and self._is_attached())

    def spans_the_ends(self) -> bool:
        return self._spans(diagonals=False) or self._spans(diagonals=True)

    def cells_between_ends(self) -> int:
        """The fewest of the cells that lead from the first end to another, or less than 0."""
        depths = flood(self._ground, self._grid.cols, self._ends[:1], False)
        return min(filter(None, (depths[end] for end in self._ends[1:])), default=0) - 2

    def _spans(self, diagonals: bool) -> bool:
        depths = flood(self._ground, self._grid.cols, self._ends[:1], diagonals)
        return any(depths[end] == self._cells + 2 for end in self._ends)

    def _is_attached(self) -> bool:
        depths = flood(self._ground, self._grid.cols, self._ends, True)
        is_outer_wall = self._grid.is_bordered_by(self._symbol)
        return not is_outer_wall and all(map(depths.__getitem__, self._grid.find(self._symbol)))

    def _neighbours(self, ground: bytes) -> Iterator[int]:
        """For each cell, how many of the four beside it are set in `ground`."""
        cols = self._grid.cols
        for cell in self._grid.find(self._symbol):
            across = ground[cell - (cell % cols > 0) : cell + 1 + (cell % cols < cols - 1)]
            down = ground[cell - cols * (cell >= cols) : cell + cols + 1 : cols]
            yield sum(across) + sum(down) - 2
