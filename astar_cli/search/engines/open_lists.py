# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Open lists: a binary heap, which serves any search, and buckets in front of one."""

from __future__ import annotations

from astar_cli.buffers import zeros

CELL_BITS = 31
CELL_MASK = 0x7FFFFFFF

MOST_BUCKETS = 8192
FEW_CELLS = 8  # so few are sorted sooner than empty buckets are passed over
LAST_BUCKET = 2.0**52  # past here doubles cannot count them
NO_NODE = 0

# Multiplying a lone bit by this de Bruijn sequence leaves a different top six bits for each.
DE_BRUIJN = 0x03F79D71B4CB0A89
WORD = 0xFFFFFFFFFFFFFFFF
BIT_NUMBER = sorted(range(64), key=lambda bit: (DE_BRUIJN << bit & WORD) >> 58)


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


class Buckets(Heap):
    """Gives cells in just the order that the heap does, but sorts only a few at a time.

    A ring of buckets covers the next `span` of F. Each is an unsorted list of nodes, which goes
    into the heap when its turn comes. An F that the ring does not cover goes there at once. Where
    the newest goes first, cells that come with the F in hand, `level`, need only a stack: `tied`.
    """

    def __init__(self, newest_first: bool, span: float, cells: int) -> None:
        # A front is about as long as the root of the cells, and most buckets should be empty.
        self.count = min(64 << cells.bit_length() // 2, MOST_BUCKETS)
        self.buckets_an_f = (self.count - 2) / span
        self.firsts = zeros("i", self.count)
        self.occupied = zeros("Q", self.count // 64)  # a bit a bucket
        self.node_fs, self.node_tickets, self.links = zeros("d", 1), zeros("q", 1), zeros("i", 1)
        self.bucket = self.waiting = 0  # the bucket in hand, and the nodes in those after it
        self.free = self.tied = NO_NODE
        super().__init__(newest_first)

    def clear(self) -> None:
        while self.tied != NO_NODE:
            self.tied = self.release(self.tied)
        while self.waiting:
            node = self.next_bucket()
            while node != NO_NODE:
                node, self.waiting = self.release(node), self.waiting - 1
        self.bucket, self.level = 0, -1.0
        Heap.clear(self)

    def push(self, cell: int, f: float) -> None:
        bucket = f * self.buckets_an_f
        if f == self.level and self.newest_first:
            self.tied = self.new_node(f, cell, self.tied)
        elif self.bucket + 1 <= bucket < self.bucket + self.count and (
            self.size + self.waiting >= FEW_CELLS
        ):
            self.add_to_bucket(int(bucket), f, self.ticket(cell))
        else:
            self.insert(f, self.ticket(cell))

    def add_to_bucket(self, bucket: int, f: float, ticket: int) -> None:
        slot, bit = bucket & (self.count - 1), 1
        self.firsts[slot] = self.new_node(f, ticket, self.firsts[slot])
        self.occupied[slot >> 6] |= bit << (slot & 63)
        self.waiting += 1

    def pop(self) -> int:
        if self.tied != NO_NODE:
            if self.size and self.least() < self.level:
                return Heap.pop(self)
            node, self.tied = self.tied, self.release(self.tied)
            return self.cell_of(self.node_tickets[node])
        if self.size == 0 or self.least() * self.buckets_an_f >= self.bucket + 1:
            node = self.next_bucket() if self.waiting else NO_NODE
            if self.size == 0 and node != NO_NODE and self.links[node] == NO_NODE:
                self.release(node)  # it is alone, and needs no sorting
                self.level, self.waiting = self.node_fs[node], self.waiting - 1
                return self.cell_of(self.node_tickets[node])
            if self.size and node == NO_NODE:
                self.bucket = int(min(self.least() * self.buckets_an_f, LAST_BUCKET))
            while node != NO_NODE:
                self.insert(self.node_fs[node], self.node_tickets[node])
                node, self.waiting = self.release(node), self.waiting - 1
        self.level = self.least()
        return Heap.pop(self)

    def next_bucket(self) -> int:
        """Empty the next bucket that holds any nodes, and give the first of them."""
        bucket = self.bucket + 1
        word = self.occupied[(bucket & (self.count - 1)) >> 6] >> (bucket & 63)
        while not word:
            bucket = (bucket | 63) + 1
            word = self.occupied[(bucket & (self.count - 1)) >> 6]
        lowest_bit = word & (~word + 1)
        self.bucket = bucket + BIT_NUMBER[(lowest_bit * DE_BRUIJN & WORD) >> 58]
        slot = self.bucket & (self.count - 1)
        self.occupied[slot >> 6] ^= lowest_bit << (bucket & 63)
        node, self.firsts[slot] = self.firsts[slot], NO_NODE
        return node

    def new_node(self, f: float, ticket: int, following: int) -> int:
        if self.free == NO_NODE:
            self.add_nodes()
        node, self.free = self.free, self.links[self.free]
        self.node_fs[node], self.node_tickets[node], self.links[node] = f, ticket, following
        return node

    def release(self, node: int) -> int:
        """Free a node, and give the one after it."""
        following, self.links[node], self.free = self.links[node], self.free, node
        return following

    def add_nodes(self) -> None:
        count = len(self.links)
        room = max(2 * count, 64)
        fs, tickets, links = zeros("d", room), zeros("q", room), zeros("i", room)
        fs[:count], tickets[:count], links[:count] = self.node_fs, self.node_tickets, self.links
        for node in range(count, room - 1):
            links[node] = node + 1
        self.node_fs, self.node_tickets, self.links, self.free = fs, tickets, links, count
