# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The kernel's A* without the heap, for terrain of small whole costs. It closes the same cells.

A step raises F by a small whole number, so every open cell's F is among the next few. Each of those
has a stack, and the stacks go round in a ring (Dial, 1969).
"""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.heap import Heap
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.states import CLOSED_BIT

GREATEST_RISE = 127  # so that the low byte of F tells which of two ways is cheaper


class RingSearch(Search):
    """A* with whole prices, a metric that never overestimates, and F rising by `greatest_rise`
    at most. `g` is filled in for the goal alone."""

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float],
        open_list: Heap,
        greatest_rise: int,
    ) -> None:
        if greatest_rise > GREATEST_RISE:
            raise ValueError("the costs are too great for the ring")
        super().__init__(moves, cols, step_costs, cell_costs, (1, 1), open_list)
        self.straight, self.diagonal = map(int, step_costs)
        self.low_f, self.small_costs = zeros("B", self.size, True), zeros("B", self.size, True)
        for cell in range(self.size):
            self.copy_cost(cell)
        self.wrap = (1 << greatest_rise.bit_length()) - 1
        self.room = 64
        self.stacks = zeros("i", (self.wrap + 1) * self.room)

    def copy_cost(self, cell: int) -> None:
        cost = self.cell_costs[cell]
        self.small_costs[cell] = int(cost) if 0 <= cost <= 255 else 0  # a wall's may be anything

    def changed(self, cell: int) -> None:
        self.copy_cost(cell)

    def begin(self, start: int, goals: Goals) -> None:
        Search.begin(self, start, goals)
        self.longer, self.shorter = int(goals.longer), int(goals.shorter)
        self.level = int(goals.estimate(start // self.cols, start % self.cols))  # the F in hand
        self.heights = [0] * 128
        stack = self.level & self.wrap
        self.stacks[stack * self.room], self.heights[stack] = start, 1
        self.low_f[start] = self.level & 255

    def run(self, expansions: int) -> bool:
        if self.goals.count > 1:
            return Search.run(self, expansions)
        until = self.expanded + expansions
        while self.expanded < until and not self.finished:
            stack = self.level & self.wrap
            if self.heights[stack] == 0:
                self.finished = self.expanded == self.opened
                self.level += 1
                continue
            self.heights[stack] -= 1
            cell = self.stacks[stack * self.room + self.heights[stack]]
            if self.state[cell] < self.closed_state:  # else an entry from before it was improved
                self.state[cell] += CLOSED_BIT
                self.current = cell
                self.expanded += 1
                if cell == self.goals.first:
                    self.finished = self.found = True
                    self.g[cell] = self.level
                else:
                    self.offer_neighbours(cell)
        return self.finished

    def offer_neighbours(self, cell: int) -> None:
        moves = self.moves[cell]
        rows, cols = cell // self.cols - self.goals.row, cell % self.cols - self.goals.col
        g = self.level - self.h(rows, cols)
        above, below = cell - self.cols, cell + self.cols
        if moves & 1:
            self.offer(above - 1, self.diagonal, g + self.h(rows - 1, cols - 1), 0)
        if moves & 2:
            self.offer(above, self.straight, g + self.h(rows - 1, cols), 1)
        if moves & 4:
            self.offer(above + 1, self.diagonal, g + self.h(rows - 1, cols + 1), 2)
        if moves & 8:
            self.offer(cell - 1, self.straight, g + self.h(rows, cols - 1), 3)
        if moves & 16:
            self.offer(cell + 1, self.straight, g + self.h(rows, cols + 1), 4)
        if moves & 32:
            self.offer(below - 1, self.diagonal, g + self.h(rows + 1, cols - 1), 5)
        if moves & 64:
            self.offer(below, self.straight, g + self.h(rows + 1, cols), 6)
        if moves & 128:
            self.offer(below + 1, self.diagonal, g + self.h(rows + 1, cols + 1), 7)

    def h(self, rows: int, cols: int) -> int:
        rows, cols = abs(rows), abs(cols)
        return self.longer * max(rows, cols) + self.shorter * min(rows, cols)

    def offer(self, cell: int, price: int, f_if_free: int, direction: int) -> None:
        """As `Search.relax`, but with no branch, since on rough ground none can be predicted."""
        f = f_if_free + price * self.small_costs[cell]
        state, low_f = self.state[cell], self.low_f[cell]
        is_new = state < self.open_state
        is_better = is_new | ((state < self.closed_state) & ((f - low_f) >> 7 & 1))
        self.opened += is_new
        self.state[cell] = state + is_better * (self.open_state + direction - state)
        self.low_f[cell] = (low_f + is_better * (f - low_f)) & 255
        stack = f & self.wrap
        height = self.heights[stack]
        self.stacks[stack * self.room + height] = cell
        self.heights[stack] = height + is_better
        if height + 1 == self.room:
            self.grow()

    def grow(self) -> None:
        room = 2 * self.room + 16
        stacks = zeros("i", (self.wrap + 1) * room)
        for stack in range(self.wrap + 1):
            for height in range(self.heights[stack]):
                stacks[stack * room + height] = self.stacks[stack * self.room + height]
        self.stacks, self.room = stacks, room
