# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A hash map from integers to integers, in a flat buffer, which is far smaller than a dict."""

from __future__ import annotations

from astar_cli.buffers import zeros

FIRST_BITS = 6

GOLDEN_RATIO = 0x9E3779B97F4A7C15  # times 2^64, for Fibonacci hashing
LOW_64_BITS = 0xFFFFFFFFFFFFFFFF


class HashMap:
    """Open addressing with linear probing, at most three-quarters full. Nothing may be negative.

    There are 2^bits slots. Each is a key and then its value plus 1, which is 0 if it is empty.
    """

    def __init__(self) -> None:
        self.count, self.bits = 0, FIRST_BITS
        self.slots = zeros("q", 2 << self.bits)

    def get(self, key: int) -> int:
        """The value of a key, or -1."""
        return self.slots[self.place_of(key) + 1] - 1

    def add(self, key: int, value: int) -> None:
        """Add a key that is new."""
        if 8 * self.count >= 3 * len(self.slots):
            self.grow()
        place = self.place_of(key)
        self.slots[place], self.slots[place + 1] = key, value + 1
        self.count += 1

    def place_of(self, key: int) -> int:
        """Where a key's slot begins, or the empty one where it belongs."""
        mixed = key * GOLDEN_RATIO & LOW_64_BITS
        place = 2 * (mixed >> (64 - self.bits))
        while self.slots[place + 1] and self.slots[place] != key:
            place = (place + 2) & (len(self.slots) - 1)
        return place

    def grow(self) -> None:
        old = self.slots
        self.slots, self.bits = zeros("q", 2 * len(old), dense=True), self.bits + 1
        for old_place in range(0, len(old), 2):
            if old[old_place + 1]:
                place = self.place_of(old[old_place])
                self.slots[place], self.slots[place + 1] = old[old_place], old[old_place + 1]
