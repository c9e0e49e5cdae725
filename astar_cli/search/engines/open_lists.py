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

    An entry is an F and a tag: a sequence number, with the cell in the low bits. In the general
    engine a "cell" is the number of a node.
    """

    def __init__(self, newest_first: bool) -> None:
        self.newest_first, self.sequence_step = newest_first, -1 if newest_first else 1
        self.capacity = 64
        self.fs, self.tags = zeros("d", self.capacity), zeros("q", self.capacity)
        self.clear()

    def clear(self) -> None:
        self.size = self.sequence = 0

    def push(self, cell: int, f: float) -> None:
        self.insert(f, self.new_tag(cell))

    def new_tag(self, cell: int) -> int:
        self.sequence += self.sequence_step
        return (self.sequence << CELL_BITS) + cell

    def cell_of(self, tag: int) -> int:
        return tag & CELL_MASK

    def insert(self, f: float, tag: int) -> None:
        if self.size == self.capacity:
            self.grow()
        self.size += 1
        self.rise(self.size - 1, f, tag)

    def pop(self) -> int:
        """The cell with the lowest F, or -1."""
        if self.size == 0:
            return -1
        cell = self.cell_of(self.tags[0])
        self.size -= 1
        # The last entry belongs near the bottom, so the gap sinks all the way before it is filled.
        gap, child = 0, 1
        while child < self.size:
            if child + 1 < self.size:
                child += self.precedes(self.fs[child + 1], self.tags[child + 1], child)
            self.fs[gap], self.tags[gap] = self.fs[child], self.tags[child]
            gap, child = child, 2 * child + 1
        self.rise(gap, self.fs[self.size], self.tags[self.size])
        return cell

    def least(self) -> float:
        """The lowest F. There must be an entry."""
        return self.fs[0]

    def rise(self, gap: int, f: float, tag: int) -> None:
        """Put an entry in the gap, or as far above it as it belongs."""
        while gap > 0 and self.precedes(f, tag, (gap - 1) >> 1):
            parent = (gap - 1) >> 1
            self.fs[gap], self.tags[gap] = self.fs[parent], self.tags[parent]
            gap = parent
        self.fs[gap], self.tags[gap] = f, tag

    def precedes(self, f: float, tag: int, slot: int) -> bool:
        return (f < self.fs[slot]) | ((f == self.fs[slot]) & (tag < self.tags[slot]))

    def grow(self) -> None:
        fs, tags = zeros("d", 2 * self.capacity), zeros("q", 2 * self.capacity)
        fs[: self.capacity], tags[: self.capacity] = self.fs, self.tags
        self.fs, self.tags, self.capacity = fs, tags, 2 * self.capacity


class Buckets(Heap):
    """Gives cells in just the order that the heap does, but sorts only a few at a time.

    A ring of buckets covers the next `span` of F. Each is an unsorted list of nodes, which goes
    into the heap when its turn comes. An F that the ring does not cover goes there at once. Where
    the newest goes first, cells that come with the lowest F, `f_min`, need only a stack: `tied`.
    """

    def __init__(self, newest_first: bool, span: float, cells: int) -> None:
        # A front is about as long as the root of the cells, and most buckets should be empty.
        self.count = min(64 << cells.bit_length() // 2, MOST_BUCKETS)
        self.buckets_per_f = (self.count - 2) / span
        self.firsts = zeros("i", self.count)
        self.occupied = zeros("Q", self.count // 64)  # a bit a bucket
        self.node_fs, self.node_tags, self.links = zeros("d", 1), zeros("q", 1), zeros("i", 1)
        self.bucket = self.waiting = 0  # the current bucket, and the nodes in those after it
        self.free = self.tied = NO_NODE
        super().__init__(newest_first)

    def clear(self) -> None:
        while self.tied != NO_NODE:
            self.tied = self.release(self.tied)
        while self.waiting:
            node = self.next_bucket()
            while node != NO_NODE:
                node, self.waiting = self.release(node), self.waiting - 1
        self.bucket, self.f_min = 0, -1.0
        Heap.clear(self)

    def push(self, cell: int, f: float) -> None:
        bucket = f * self.buckets_per_f
        if f == self.f_min and self.newest_first:
            self.tied = self.new_node(f, cell, self.tied)
        elif self.bucket + 1 <= bucket < self.bucket + self.count and (
            self.size + self.waiting >= FEW_CELLS
        ):
            self.add_to_bucket(int(bucket), f, self.new_tag(cell))
        else:
            self.insert(f, self.new_tag(cell))

    def add_to_bucket(self, bucket: int, f: float, tag: int) -> None:
        slot, bit = bucket & (self.count - 1), 1
        self.firsts[slot] = self.new_node(f, tag, self.firsts[slot])
        self.occupied[slot >> 6] |= bit << (slot & 63)
        self.waiting += 1

    def pop(self) -> int:
        if self.tied != NO_NODE:
            if self.size and self.least() < self.f_min:
                return Heap.pop(self)
            node, self.tied = self.tied, self.release(self.tied)
            return self.cell_of(self.node_tags[node])
        if self.size == 0 or self.least() * self.buckets_per_f >= self.bucket + 1:
            node = self.next_bucket() if self.waiting else NO_NODE
            if self.size == 0 and node != NO_NODE and self.links[node] == NO_NODE:
                self.release(node)  # it is alone, and needs no sorting
                self.f_min, self.waiting = self.node_fs[node], self.waiting - 1
                return self.cell_of(self.node_tags[node])
            if self.size and node == NO_NODE:
                self.bucket = int(min(self.least() * self.buckets_per_f, LAST_BUCKET))
            while node != NO_NODE:
                self.insert(self.node_fs[node], self.node_tags[node])
                node, self.waiting = self.release(node), self.waiting - 1
        self.f_min = self.least()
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

    def new_node(self, f: float, tag: int, following: int) -> int:
        if self.free == NO_NODE:
            self.add_nodes()
        node, self.free = self.free, self.links[self.free]
        self.node_fs[node], self.node_tags[node], self.links[node] = f, tag, following
        return node

    def release(self, node: int) -> int:
        """Free a node, and give the one after it."""
        following, self.links[node], self.free = self.links[node], self.free, node
        return following

    def add_nodes(self) -> None:
        count = len(self.links)
        capacity = max(2 * count, 64)
        fs, tags, links = zeros("d", capacity), zeros("q", capacity), zeros("i", capacity)
        fs[:count], tags[:count], links[:count] = self.node_fs, self.node_tags, self.links
        for node in range(count, capacity - 1):
            links[node] = node + 1
        self.node_fs, self.node_tags, self.links, self.free = fs, tags, links, count


class RoughBuckets(Buckets):
    """Gives the cells of a bucket in any order. That suits a flood that can reopen them."""

    def __init__(self, span: float, cells: int) -> None:
        super().__init__(False, span, cells)

    def pop(self) -> int:
        if self.tied == NO_NODE:
            if not self.waiting:
                return Buckets.pop(self)
            node = self.tied = self.next_bucket()
            while node != NO_NODE:
                node, self.waiting = self.links[node], self.waiting - 1
        if self.size and self.least() * self.buckets_per_f < self.bucket:
            return Heap.pop(self)
        node, self.tied = self.tied, self.release(self.tied)
        return self.cell_of(self.node_tags[node])
