# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The fast engine for cells of one cost: FIFO queues in place of the heap.

It closes the same cells as the kernel, in order. It assumes a plain maze, whose moves can all be
reversed, and an H that never overestimates. With several goals it leaves the search to the kernel.

A step raises F by one of at most six amounts, and which one depends only on the direction of the
step and the bearing of the goal. Cells are closed in order of F, so those opened with the same rise
are in order already, and each rise needs only a queue. Cells with the lowest F, `f_min`, wait on a
stack. When that is empty, the next F is at the head of some queue.

An entry of the stack or of a queue is a cell, with the moves to try from it in the low 8 bits.
Looking those up when the cell is opened hides some of the wait for memory.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product

from astar_cli.buffers import zeros
from astar_cli.directions import STEPS
from astar_cli.options.rules import Metric
from astar_cli.search.engines import CLOSED_BIT
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.open_lists import Heap

NEVER = float("inf")
LOW_BITS = 0xFFFFFFFF


class MultiQueueSearch(Search):
    """A* with small whole-number prices and a metric that never overestimates.

    Two ways to an open cell never differ by more than two steps, so the low 32 bits of G tell which
    is cheaper. Keeping only those halves the memory. `g` is filled in for the goal alone.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        open_list: Heap,
        metric: Metric,
    ) -> None:
        super().__init__(moves, cols, step_costs, open_list=open_list)
        self.straight, self.diagonal = map(int, step_costs)
        self.low_g = zeros("I", self.size, dense=True)
        rises, self.queue_for = queue_table(step_costs, metric)
        self.count, self.rises = len(rises), (rises + (NEVER,) * 8)[:8]
        self.stack = zeros("q", self.size + 1)  # a cell has at most one entry for each F
        self.capacity = 64  # of each queue, which is a circular buffer; a power of two
        self.entries = zeros("q", self.count * self.capacity)
        self.fs = zeros("d", self.count * self.capacity)

    def begin(self, start: int, goals: Goals) -> None:
        Search.begin(self, start, goals)
        self.heads, self.tails = [0] * 8, [0] * 8
        self.stack[0], self.height, self.low_g[start] = entry_of(start, self.moves[start]), 1, 0
        self.f_min = goals.estimate(start // self.cols, start % self.cols)

    def run(self, expansions: int) -> bool:
        if self.goals.count > 1:  # then F can rise by any amount
            return Search.run(self, expansions)
        until = self.expanded + expansions
        while self.expanded < until and not self.finished:
            if self.height == 0:
                self.finished = not self.advance() or self.f_min > self.f_limit
                continue
            self.height -= 1
            entry = self.stack[self.height]
            cell, moves = entry >> 8, entry & 0xFF
            self.state[cell] += CLOSED_BIT
            self.current = cell
            self.expanded += 1
            if cell == self.goals.first:
                self.finished = self.found = True
                self.g[cell] = self.f_min
            else:
                self.offer_neighbours(cell, moves)
        return self.finished

    def offer_neighbours(self, cell: int, moves: int) -> None:
        """Written out, so that the processor learns to predict each direction on its own."""
        towards = bearing(cell // self.cols - self.goals.row, cell % self.cols - self.goals.col)
        g = self.low_g[cell]
        straight, diagonal = g + self.straight, g + self.diagonal
        above, below = cell - self.cols, cell + self.cols
        if moves & 1:
            self.offer(above - 1, diagonal, 0, towards)
        if moves & 2:
            self.offer(above, straight, 1, towards)
        if moves & 4:
            self.offer(above + 1, diagonal, 2, towards)
        if moves & 8:
            self.offer(cell - 1, straight, 3, towards)
        if moves & 16:
            self.offer(cell + 1, straight, 4, towards)
        if moves & 32:
            self.offer(below - 1, diagonal, 5, towards)
        if moves & 64:
            self.offer(below, straight, 6, towards)
        if moves & 128:
            self.offer(below + 1, diagonal, 7, towards)

    def offer(self, cell: int, g: int, direction: int, towards: int) -> bool:
        """As `Search.relax`, where `towards` is the parent's `bearing` of the goal.

        `g` has only its low 32 bits, so the top bit of a difference tells that it is below zero.
        Queue 0 is for steps that leave F as it is, and is the stack.
        """
        state = self.state[cell]
        if state < self.open_state:
            self.opened += 1
        elif state >= self.closed_state or not (g - self.low_g[cell]) >> 31 & 1:
            return False
        self.low_g[cell], self.state[cell] = g & LOW_BITS, self.open_state + direction
        entry = entry_of(cell, BEYOND_PARENT[direction][self.moves[cell]])
        queue = self.queue_for[8 * towards + direction]
        if queue == 0:
            self.stack[self.height] = entry
            self.height += 1
            return True
        tail = self.tails[queue]
        if tail - self.heads[queue] == self.capacity:
            self.grow()
        slot = queue * self.capacity + (tail & (self.capacity - 1))
        self.entries[slot], self.fs[slot] = entry, self.f_min + self.rises[queue]
        self.tails[queue] = tail + 1
        return True

    def advance(self) -> bool:
        """Stack the cells with the next lowest F. False if there are none."""
        f, height, mask = NEVER, 0, self.capacity - 1
        for queue in range(1, self.count):
            if self.heads[queue] != self.tails[queue]:
                f = min(f, self.fs[queue * self.capacity + (self.heads[queue] & mask)])
        for queue in range(self.count - 1, 0, -1):  # of equal F, the greater rise came in earlier
            first, head, tail = queue * self.capacity, self.heads[queue], self.tails[queue]
            while head != tail and self.fs[first + (head & mask)] == f:
                entry = self.stack[height] = self.entries[first + (head & mask)]
                is_open = self.state[entry >> 8] < self.closed_state  # else it was improved
                height += is_open
                head += 1
            self.heads[queue] = head
        self.f_min, self.height = f, height
        return f != NEVER

    def grow(self) -> None:
        entries, fs = zeros("q", 2 * len(self.entries)), zeros("d", 2 * len(self.fs))
        capacity = 2 * self.capacity
        for queue in range(1, self.count):
            for position in range(self.heads[queue], self.tails[queue]):
                old = queue * self.capacity + position % self.capacity
                slot = queue * capacity + position % capacity
                entries[slot], fs[slot] = self.entries[old], self.fs[old]
        self.entries, self.fs, self.capacity = entries, fs, capacity


def entry_of(cell: int, moves: int) -> int:
    return cell << 8 | moves


def bearing(rows: int, cols: int) -> int:
    """A number below 45, shared by the offsets from the goal at which each step changes H alike."""
    up, left = (rows >= 0) + (rows > 0), (cols >= 0) + (cols > 0)
    steepness = abs(rows) - abs(cols)
    return 15 * up + 5 * left + (0 if steepness < -2 else 4 if steepness > 2 else steepness + 2)


@lru_cache
def queue_table(step_costs: tuple[float, float], metric: Metric) -> tuple[tuple[float, ...], bytes]:
    """The amounts by which F can rise, from 0 up, and the queue for each bearing and direction."""
    origin = Goals([0], 1, 1, metric)
    rise_of = {}
    for row, col in product(range(-3, 4), repeat=2):
        for direction, (down, right) in enumerate(STEPS):
            change = origin.estimate(row + down, col + right) - origin.estimate(row, col)
            rise = step_costs[abs(down * right)] + change
            rise_of[8 * bearing(row, col) + direction] = max(rise, 0)  # below 0 only if illegal
    rises = tuple(sorted({0, *rise_of.values()}))
    return rises, bytes([rises.index(rise_of.get(key, 0)) for key in range(8 * 45)])


def beyond_parent(came_by: int) -> list[int]:
    """For each set of legal moves, those that do not lead to a cell that the parent could reach.

    Two steps never beat one, so such a cell cannot be improved from here.
    """
    down, right = STEPS[came_by]
    bit = {step: 1 << direction for direction, step in enumerate(STEPS)}
    table = list(range(256))
    for row, col in STEPS:
        from_parent = abs(row + down), abs(col + right)
        if max(from_parent) <= 1:
            # A diagonal step from the parent passes two cells, of which ours is one. It was
            # surely legal only if we can step to the other, so that move must be in the set.
            needed_move = bit[row - down, col - right] if sum(from_parent) == 2 else 0
            covered = bit[row, col]
            for moves in range(256):
                if moves & needed_move == needed_move:
                    table[moves] &= ~covered
    return table


BEYOND_PARENT = [beyond_parent(direction) for direction in range(8)]
