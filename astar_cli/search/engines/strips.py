# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""What the two terrain engines share: a grid laid out in narrow upright strips.

On terrain a search spreads as one long front. With the cells stored row after row, each row of the
front lies on a page of memory of its own, and waiting for those takes most of the time. In strips,
cells that are near on the grid are near in memory. A cell's number in that order is its *place*.
"""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.heap import Heap
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.states import DIRECTION_BITS, NEXT_QUERY

WIDEST_SHIFT = 4  # a strip is 2 to this power wide


class StripSearch(Search):
    """A* for one goal, with a metric that never overestimates. Many goals are left to the kernel.

    Its `marks` and `ways` are the kernel's `state` and `moves`, by place. It fills in `g` for the
    goal alone.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float],
        open_list: Heap,
    ) -> None:
        super().__init__(moves, cols, step_costs, cell_costs, (1, 1), open_list)
        self.shift = min(cols.bit_length() - 1, WIDEST_SHIFT)
        self.width = 1 << self.shift
        self.strip_size = self.size // cols * self.width
        self.places = self.strip_size * ((cols + self.width - 1) >> self.shift)
        self.ways = zeros("B", self.places, True)
        # How far away the place to the left or right is, from each column of a strip.
        across = self.strip_size - self.width + 1
        self.lefts = [across] + [1] * 15
        self.rights = [across if col == self.width - 1 else 1 for col in range(16)]

    def copy_cells(self) -> None:
        for row in range(self.size // self.cols):
            for strip in range(self.places // self.strip_size):
                col = strip * self.width
                cell = row * self.cols + col
                self.copy_run(cell, self.place_of(cell), min(self.width, self.cols - col))

    def copy_run(self, cell: int, place: int, count: int) -> None:
        """Copy what the engine needs of some cells that are side by side in one strip."""
        for step in range(count):
            self.ways[place + step] = self.moves[cell + step]

    def changed(self, cell: int) -> None:
        self.copy_run(cell, self.place_of(cell), 1)

    def place_of(self, cell: int) -> int:
        row, col = cell // self.cols, cell % self.cols
        return (col >> self.shift) * self.strip_size + row * self.width + (col & (self.width - 1))

    def begin(self, start: int, goals: Goals) -> None:
        Search.begin(self, start, goals)
        if self.open_state == NEXT_QUERY:  # the kernel's count of queries has begun again
            self.marks = zeros("H", self.places, True)
        if goals.count == 1:
            self.marks[self.place_of(start)] = self.open_state
            self.open_start(self.place_of(start))

    def open_start(self, place: int) -> None:
        raise NotImplementedError

    def came_by(self, cell: int) -> int:
        if self.goals.count != 1:
            return Search.came_by(self, cell)
        return self.marks[self.place_of(cell)] & DIRECTION_BITS
