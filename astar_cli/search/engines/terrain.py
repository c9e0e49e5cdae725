# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Fast engines for cells of different costs. They close the same cells as the kernel, in order.

They assume a plain maze and an H that never overestimates. With several goals they leave the search
to the kernel.

Both use a tiled memory layout. On terrain a search spreads as one long front. With the cells stored
row after row, each row of the front lies on a page of memory of its own, and waiting for those
takes most of the time. So the grid is cut into narrow upright strips, stored one after another. A
cell's number in that order is its *place*.
"""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.buffers import zeros
from astar_cli.search.engines import CLOSED_BIT, DIRECTION_BITS, NEXT_QUERY
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.open_lists import Heap

WIDEST_SHIFT = 4  # a strip is 2 to this power wide
GREATEST_RISE = 255  # with more, passing over empty stacks would take too long
SHORTEST_STACK = 16


class TiledSearch(Search):
    """The layout that both engines share. It fills in `g` for the goal alone.

    `tiled_state` and `tiled_moves` are the kernel's `state` and `moves`, by place.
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
        self.place_count = self.strip_size * ((cols + self.width - 1) >> self.shift)
        self.tiled_moves = zeros("B", self.place_count, dense=True)
        # How far away the place to the left or right is, from each column of a strip.
        across = self.strip_size - self.width + 1
        self.lefts = [across] + [1] * 15
        self.rights = [across if col == self.width - 1 else 1 for col in range(16)]

    def copy_cells(self) -> None:
        for row in range(self.size // self.cols):
            for strip in range(self.place_count // self.strip_size):
                col = strip * self.width
                cell = row * self.cols + col
                self.copy_run(cell, self.place_of(cell), min(self.width, self.cols - col))

    def copy_run(self, cell: int, place: int, count: int) -> None:
        """Copy what the engine needs of some cells that are side by side in one strip."""
        for step in range(count):
            self.tiled_moves[place + step] = self.moves[cell + step]

    def changed(self, cell: int) -> None:
        self.copy_run(cell, self.place_of(cell), 1)

    def place_of(self, cell: int) -> int:
        row, col = cell // self.cols, cell % self.cols
        return (col >> self.shift) * self.strip_size + row * self.width + (col & (self.width - 1))

    def begin(self, start: int, goals: Goals) -> None:
        Search.begin(self, start, goals)
        if self.open_state == NEXT_QUERY:  # the kernel's count of queries has begun again
            self.tiled_state = zeros("H", self.place_count, dense=True)
        if goals.count == 1:
            self.tiled_state[self.place_of(start)] = self.open_state
            self.open_start(self.place_of(start))

    def open_start(self, place: int) -> None:
        raise NotImplementedError

    def came_by(self, cell: int) -> int:
        if self.goals.count != 1:
            return Search.came_by(self, cell)
        return self.tiled_state[self.place_of(cell)] & DIRECTION_BITS


class TerrainSearch(TiledSearch):
    """For any costs. `cost_and_g` holds the two side by side, since they are read together."""

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float],
        open_list: Heap,
    ) -> None:
        super().__init__(moves, cols, step_costs, cell_costs, open_list)
        self.cost_and_g = zeros("d", 2 * self.place_count, dense=True)
        self.copy_cells()

    def copy_run(self, cell: int, place: int, count: int) -> None:
        TiledSearch.copy_run(self, cell, place, count)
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
            elif self.tiled_state[place] < self.closed_state:  # else a stale entry
                self.close(place)
        return self.finished

    def close(self, place: int) -> None:
        self.tiled_state[place] += CLOSED_BIT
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
        moves, in_strip = self.tiled_moves[place], place & (self.width - 1)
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
        is_new = self.tiled_state[place] < self.open_state
        is_cheaper = g < self.cost_and_g[2 * place + 1]
        if is_new | is_cheaper:
            self.open(place, row, col, g, direction)

    def open(self, place: int, row: int, col: int, g: float, direction: int) -> None:
        mark = self.tiled_state[place]
        if mark < self.closed_state:  # a way to a closed cell can seem cheaper, by rounding
            self.opened += mark < self.open_state
            self.cost_and_g[2 * place + 1], self.tiled_state[place] = g, self.open_state + direction
            f = g + self.goals.estimate(row, col)
            if f <= self.f_limit:
                self.open_list.push(place, f)


class DialSearch(TiledSearch):
    """For small whole costs: a bucket queue (Dial, 1969) in place of the heap.

    A step raises F by a small whole number, so every open cell's F is among the next few after
    `f_min`. Each of those has a stack, and the stacks are reused in a circle. `cost_and_g` holds 16
    bits of each for each place: two ways to a cell never differ by much, so the low bits of G tell
    which is cheaper, and those of F which stack it goes on.
    """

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
            raise ValueError("the costs are too great for a bucket queue")
        super().__init__(moves, cols, step_costs, cell_costs, open_list)
        self.whole_prices = [int(price) for price in self.prices]
        self.cost_and_g = zeros("H", 2 * self.place_count, dense=True)
        self.bucket_mask, self.capacity = (1 << greatest_rise.bit_length()) - 1, SHORTEST_STACK
        self.copy_cells()
        self.stacks = zeros("i", (self.bucket_mask + 1) * self.capacity)

    def copy_run(self, cell: int, place: int, count: int) -> None:
        TiledSearch.copy_run(self, cell, place, count)
        for step in range(count):
            cost = self.cell_costs[cell + step]  # a wall's may be anything
            self.cost_and_g[2 * (place + step)] = int(cost) if 0 <= cost <= self.bucket_mask else 0

    def open_start(self, place: int) -> None:
        self.longer, self.shorter = int(self.goals.longer), int(self.goals.shorter)
        self.f_min = self.whole_h(self.start // self.cols, self.start % self.cols)
        self.heights, self.crowded = [0] * 256, False
        self.cost_and_g[2 * place + 1] = 0
        self.push(place, self.f_min)

    def run(self, expansions: int) -> bool:
        if self.goals.count != 1:
            return Search.run(self, expansions)
        until = self.expanded + expansions
        while self.expanded < until and not self.finished:
            stack = self.f_min & self.bucket_mask
            if self.crowded:
                self.grow()
            elif self.heights[stack] == 0:
                self.f_min += 1
                self.finished = self.expanded == self.opened or self.f_min > self.f_limit
            else:
                self.heights[stack] -= 1
                place = self.stacks[stack * self.capacity + self.heights[stack]]
                if self.tiled_state[place] < self.closed_state:  # else a stale entry
                    self.close(place)
        return self.finished

    def close(self, place: int) -> None:
        self.tiled_state[place] += CLOSED_BIT
        strip = place // self.strip_size
        row = (place - strip * self.strip_size) >> self.shift
        col = strip * self.width + (place & (self.width - 1))
        self.current = row * self.cols + col
        self.expanded += 1
        if self.current == self.goals.first:
            self.finished = self.found = True
            self.g[self.current] = self.f_min
        else:
            self.offer_neighbours(place, row, col, self.cost_and_g[2 * place + 1])

    def offer_neighbours(self, place: int, row: int, col: int, g: int) -> None:
        moves, in_strip = self.tiled_moves[place], place & (self.width - 1)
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
        if self.tiled_state[place] < self.open_state:
            self.opened += 1
        elif not (g - self.cost_and_g[2 * place + 1]) & 0x8000:
            return False
        self.cost_and_g[2 * place + 1] = g & 0xFFFF
        self.tiled_state[place] = self.open_state + direction
        self.push(place, g + self.whole_h(row, col))
        return True

    def whole_h(self, row: int, col: int) -> int:
        down, right = row - self.goals.row, col - self.goals.col
        rows, cols = max(down, -down), max(right, -right)  # Cython's `abs` checks for overflow
        h = self.longer * max(rows, cols) + self.shorter * min(rows, cols)
        if self.goals.bound is None:
            return h
        bound = int(self.goals.bound.at(row * self.cols + col))
        return max(h, bound)

    def push(self, place: int, f: int) -> None:
        stack = f & self.bucket_mask
        height = self.heights[stack]
        self.stacks[stack * self.capacity + height], self.heights[stack] = place, height + 1
        if height + 9 >= self.capacity:  # the neighbours of one more cell might not fit
            self.crowded = True

    def grow(self) -> None:
        # Not a power of two, or all the stacks would share cache lines.
        capacity = 2 * self.capacity + SHORTEST_STACK
        stacks = zeros("i", (self.bucket_mask + 1) * capacity)
        for stack in range(self.bucket_mask + 1):
            for height in range(self.heights[stack]):
                stacks[stack * capacity + height] = self.stacks[stack * self.capacity + height]
        self.stacks, self.capacity, self.crowded = stacks, capacity, False
