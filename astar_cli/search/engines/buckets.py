# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The open list for costs of any kind: buckets of nearly equal F, in front of a small heap."""

from __future__ import annotations

from astar_cli.buffers import zeros
from astar_cli.search.engines.heap import Heap

MOST_BUCKETS = 8192
FEW_CELLS = 8  # so few are sorted sooner than empty buckets are passed over
LAST_BUCKET = 2.0**52  # past here doubles cannot count them
NO_NODE = 0

# Multiplying a lone bit by this de Bruijn sequence leaves a different top six bits for each.
DE_BRUIJN = 0x03F79D71B4CB0A89
WORD = 0xFFFFFFFFFFFFFFFF
BIT_NUMBER = sorted(range(64), key=lambda bit: (DE_BRUIJN << bit & WORD) >> 58)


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
