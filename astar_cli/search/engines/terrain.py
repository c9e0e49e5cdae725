# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The kernel's A* on strips, for terrain of any costs. It closes the same cells in order."""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.buffers import zeros
from astar_cli.search.engines.heap import Heap
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.states import CLOSED_BIT
from astar_cli.search.engines.strips import StripSearch


class TerrainSearch(StripSearch):
    """`cost_and_g` holds the two side by side for each place, since they are read together."""

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float],
        open_list: Heap,
    ) -> None:
        super().__init__(moves, cols, step_costs, cell_costs, open_list)
        self.cost_and_g = zeros("d", 2 * self.places, True)
        self.copy_cells()

    def copy_run(self, cell: int, place: int, count: int) -> None:
        StripSearch.copy_run(self, cell, place, count)
        for step in range(count):
            self.cost_and_g[2 * (place + step)] = self.cell_costs[cell + step]

    def open_start(self, place: int) -> None:
        self.open_list.clear()
        self.open_list.push(place, 0)
        self.cost_and_g[2 * place + 1] = 0

    def run(self, expansions: int) -> bool:
        if self.goals.count != 1:
            return Search.run(self, expansions)
        until = self.expanded + expansions
        while self.expanded < until and not self.finished:
            place = self.open_list.pop()
            if place < 0:
                self.finished = True
            elif self.marks[place] < self.closed_state:  # else an entry from before it was improved
                self.close(place)
        return self.finished

    def close(self, place: int) -> None:
        self.marks[place] += CLOSED_BIT
        strip, g = place // self.strip_size, self.cost_and_g[2 * place + 1]
        row = (place - strip * self.strip_size) >> self.shift
        col = strip * self.width + (place & (self.width - 1))
        self.current = row * self.cols + col
        self.expanded += 1
        if self.current == self.goals.first:
            self.finished = self.found = True
            self.g[self.current] = g
        else:
            self.offer_neighbours(place, row, col, g)

    def offer_neighbours(self, place: int, row: int, col: int, g: float) -> None:
        """Written out, so that the processor learns to predict each direction on its own."""
        moves, in_strip = self.ways[place], place & (self.width - 1)
        above, below = place - self.width, place + self.width
        left, right = self.lefts[in_strip], self.rights[in_strip]
        if moves & 1:
            self.offer(above - left, row - 1, col - 1, g, 0)
        if moves & 2:
            self.offer(above, row - 1, col, g, 1)
        if moves & 4:
            self.offer(above + right, row - 1, col + 1, g, 2)
        if moves & 8:
            self.offer(place - left, row, col - 1, g, 3)
        if moves & 16:
            self.offer(place + right, row, col + 1, g, 4)
        if moves & 32:
            self.offer(below - left, row + 1, col - 1, g, 5)
        if moves & 64:
            self.offer(below, row + 1, col, g, 6)
        if moves & 128:
            self.offer(below + right, row + 1, col + 1, g, 7)

    def offer(self, place: int, row: int, col: int, parent_g: float, direction: int) -> None:
        """As `Search.relax`."""
        g = parent_g + self.prices[direction] * self.cost_and_g[2 * place]
        is_new, is_cheaper = self.marks[place] < self.open_state, g < self.cost_and_g[2 * place + 1]
        if is_new | is_cheaper:
            self.open(place, row, col, g, direction)

    def open(self, place: int, row: int, col: int, g: float, direction: int) -> None:
        mark = self.marks[place]
        if mark < self.closed_state:  # a way to a closed cell can seem cheaper, by rounding
            self.opened += mark < self.open_state
            self.cost_and_g[2 * place + 1], self.marks[place] = g, self.open_state + direction
            self.open_list.push(place, g + self.goals.estimate(row, col))
