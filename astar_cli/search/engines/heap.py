# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The open list that serves any search: a binary heap."""

from __future__ import annotations

from astar_cli.buffers import zeros

CELL_BITS = 31
CELL_MASK = 0x7FFFFFFF


class Heap:
    """Cells in order of F, and among equals by when they came.

    An entry is an F and a ticket: the turn in which the cell came, with the cell in the low bits.
    """

    def __init__(self, newest_first: bool) -> None:
        self.newest_first, self.turn_step = newest_first, -1 if newest_first else 1
        self.room = 64
        self.fs, self.tickets = zeros("d", self.room), zeros("q", self.room)
        self.clear()

    def clear(self) -> None:
        self.size = self.turn = 0

    def push(self, cell: int, f: float) -> None:
        self.insert(f, self.ticket(cell))

    def ticket(self, cell: int) -> int:
        self.turn += self.turn_step
        return (self.turn << CELL_BITS) + cell

    def cell_of(self, ticket: int) -> int:
        return ticket & CELL_MASK

    def insert(self, f: float, ticket: int) -> None:
        if self.size == self.room:
            self.grow()
        self.size += 1
        self.rise(self.size - 1, f, ticket)

    def pop(self) -> int:
        """The cell with the lowest F, or -1."""
        if self.size == 0:
            return -1
        cell = self.cell_of(self.tickets[0])
        self.size -= 1
        # The last entry belongs near the bottom, so the gap sinks all the way before it is filled.
        gap, child = 0, 1
        while child < self.size:
            if child + 1 < self.size:
                child += self.precedes(self.fs[child + 1], self.tickets[child + 1], child)
            self.fs[gap], self.tickets[gap] = self.fs[child], self.tickets[child]
            gap, child = child, 2 * child + 1
        self.rise(gap, self.fs[self.size], self.tickets[self.size])
        return cell

    def least(self) -> float:
        """The lowest F. There must be an entry."""
        return self.fs[0]

    def rise(self, gap: int, f: float, ticket: int) -> None:
        """Put an entry in the gap, or as far above it as it belongs."""
        while gap > 0 and self.precedes(f, ticket, (gap - 1) >> 1):
            parent = (gap - 1) >> 1
            self.fs[gap], self.tickets[gap] = self.fs[parent], self.tickets[parent]
            gap = parent
        self.fs[gap], self.tickets[gap] = f, ticket

    def precedes(self, f: float, ticket: int, slot: int) -> bool:
        return (f < self.fs[slot]) | ((f == self.fs[slot]) & (ticket < self.tickets[slot]))

    def grow(self) -> None:
        fs, tickets = zeros("d", 2 * self.room), zeros("q", 2 * self.room)
        fs[: self.room], tickets[: self.room] = self.fs, self.tickets
        self.fs, self.tickets, self.room = fs, tickets, 2 * self.room
