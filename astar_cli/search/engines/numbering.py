# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A hash table that numbers its keys from 0, in the order in which they are added."""

from __future__ import annotations

from astar_cli.buffers import doubled, zeros

MISSING = -1
FIRST_CAPACITY = 64

GOLDEN_RATIO = 0x9E3779B97F4A7C15  # times 2^64, for Fibonacci hashing
LOW_64_BITS = 0xFFFFFFFFFFFFFFFF


class Numbering:
    """Keys are integers of up to 63 bits. `keys[number]` gives a key back.

    Open addressing with double hashing, at most half full. A slot holds a number plus 1. Keys that
    differ only in their low four bits get neighbouring slots, so a row of cells shares cache lines.
    """

    def __init__(self) -> None:
        self.count, self.capacity = 0, FIRST_CAPACITY
        self.keys, self.slots = zeros("q", self.capacity), zeros("i", 2 * self.capacity)

    def find(self, key: int) -> int:
        """The number of a key, or MISSING."""
        return self.slots[self.slot_of(key)] - 1

    def add(self, key: int) -> int:
        """Give a new key the next number."""
        if self.count == self.capacity:
            self.grow()
        self.keys[self.count] = key
        self.count += 1
        self.slots[self.slot_of(key)] = self.count
        return self.count - 1

    def slot_of(self, key: int) -> int:
        """The slot that holds a key, or the empty one where it belongs."""
        mixed = (key >> 4) * GOLDEN_RATIO & LOW_64_BITS
        mask = 2 * self.capacity - 1
        slot = ((mixed >> 36) + (key & 15)) & mask
        stride = (mixed >> 20) | 1
        while self.slots[slot] and self.keys[self.slots[slot] - 1] != key:
            slot = (slot + stride) & mask
        return slot

    def grow(self) -> None:
        self.keys, self.capacity = doubled(self.keys), 2 * self.capacity
        self.slots = zeros("i", 2 * self.capacity, True)
        for number in range(self.count):
            self.slots[self.slot_of(self.keys[number])] = number + 1
