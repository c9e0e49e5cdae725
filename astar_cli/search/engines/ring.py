# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The kernel's A* on strips and without a heap, for terrain of small whole costs.

A step raises F by a small whole number, so every open cell's F is among the next few. Each of those
has a stack, and the stacks go round in a ring (Dial, 1969). It closes the same cells in order.
"""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.buffers import zeros
from astar_cli.search.engines.heap import Heap
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.states import CLOSED_BIT
from astar_cli.search.engines.strips import StripSearch

GREATEST_RISE = 255  # with more, passing over empty stacks would take too long
SHORTEST_STACK = 16


class RingSearch(StripSearch):
    """`level` is the F in hand. `cost_and_g` holds 16 bits of each for each place: two ways to a
    cell never differ by much, so the low bits of G tell which is cheaper."""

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
        super().__init__(moves, cols, step_costs, cell_costs, open_list)
        self.whole_prices = [int(price) for price in self.prices]
        self.cost_and_g = zeros("H", 2 * self.places, True)
        self.wrap, self.room = (1 << greatest_rise.bit_length()) - 1, SHORTEST_STACK
        self.copy_cells()
        self.stacks = zeros("i", (self.wrap + 1) * self.room)

    def copy_run(self, cell: int, place: int, count: int) -> None:
        StripSearch.copy_run(self, cell, place, count)
        for step in range(count):
            cost = self.cell_costs[cell + step]  # a wall's may be anything
            self.cost_and_g[2 * (place + step)] = int(cost) if 0 <= cost <= self.wrap else 0

    def open_start(self, place: int) -> None:
        self.longer, self.shorter = int(self.goals.longer), int(self.goals.shorter)
        self.level = self.whole_h(self.start // self.cols, self.start % self.cols)
        self.heights, self.crowded = [0] * 256, False
        self.cost_and_g[2 * place + 1] = 0
        self.push(place, self.level)

    def run(self, expansions: int) -> bool:
        if self.goals.count != 1:
            return Search.run(self, expansions)
        until = self.expanded + expansions
        while self.expanded < until and not self.finished:
            stack = self.level & self.wrap
            if self.crowded:
                self.grow()
            elif self.heights[stack] == 0:
                self.finished = self.expanded == self.opened
                self.level += 1
            else:
                self.heights[stack] -= 1
                place = self.stacks[stack * self.room + self.heights[stack]]
                if self.marks[place] < self.closed_state:  # else it was improved, and has left
                    self.close(place)
        return self.finished

    def close(self, place: int) -> None:
        self.marks[place] += CLOSED_BIT
        strip = place // self.strip_size
        row = (place - strip * self.strip_size) >> self.shift
        col = strip * self.width + (place & (self.width - 1))
        self.current = row * self.cols + col
        self.expanded += 1
        if self.current == self.goals.first:
            self.finished = self.found = True
            self.g[self.current] = self.level
        else:
            self.offer_neighbours(place, row, col, self.level - self.whole_h(row, col))

    def offer_neighbours(self, place: int, row: int, col: int, g: int) -> None:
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

    def offer(self, place: int, row: int, col: int, parent_g: int, direction: int) -> bool:
        """As `Search.relax`. The top bit of a difference is set when it is below zero."""
        g = parent_g + self.whole_prices[direction] * self.cost_and_g[2 * place]
        if self.marks[place] < self.open_state:
            self.opened += 1
        elif not (g - self.cost_and_g[2 * place + 1]) & 0x8000:
            return False
        self.cost_and_g[2 * place + 1], self.marks[place] = g & 0xFFFF, self.open_state + direction
        self.push(place, g + self.whole_h(row, col))
        return True

    def whole_h(self, row: int, col: int) -> int:
        down, right = row - self.goals.row, col - self.goals.col
        rows, cols = max(down, -down), max(right, -right)  # Cython's `abs` checks for overflow
        return self.longer * max(rows, cols) + self.shorter * min(rows, cols)

    def push(self, place: int, f: int) -> None:
        stack = f & self.wrap
        height = self.heights[stack]
        self.stacks[stack * self.room + height], self.heights[stack] = place, height + 1
        if height + 9 >= self.room:  # the neighbours of one more cell might not fit
            self.crowded = True

    def grow(self) -> None:
        room = 2 * self.room + SHORTEST_STACK  # no power of two, or all would share cache lines
        stacks = zeros("i", (self.wrap + 1) * room)
        for stack in range(self.wrap + 1):
            for height in range(self.heights[stack]):
                stacks[stack * room + height] = self.stacks[stack * self.room + height]
        self.stacks, self.room, self.crowded = stacks, room, False
