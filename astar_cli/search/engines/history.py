# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A log of all that a search puts on its open list, from which any step can be looked up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from astar_cli.buffers import doubled, zeros
from astar_cli.model.solution import CLOSED, OPEN, UNSEEN
from astar_cli.search.engines.kernel import Search

NONE = 0  # entries are numbered from 1
NEVER = 0x7FFFFFFF


class History:
    """The log of a search that has just begun, and that has one node for each cell.

    An entry is made when a cell is opened or improved. It is on the open list from the step that
    `made` it until the step that `ended` it, by closing the cell or by making a better entry.
    Room is made at once for a search in which about so many cells are `opened`.
    """

    def __init__(self, search: Any, cells: int, opened: int) -> None:
        self.search, self.newest_first = search, search.open_list.newest_first
        self.latest = zeros("i", cells)  # for each cell, its last entry
        room = opened + opened // 4 + 2  # some cells are improved too
        self.closed = zeros("i", room)  # for each step, the entry that it closed
        self.nodes, self.earlier, self.ages = zeros("i", room), zeros("i", room), zeros("i", room)
        self.made, self.ended = zeros("i", room), zeros("i", room)
        self.g, self.f = zeros("d", room), zeros("d", room)
        self.steps = self.entries = 0
        self.add_nodes(search.cheapest_nodes().values())

    def record(self, expansions: int) -> bool:
        """Log up to so many more steps. True once the search is over."""
        for _ in range(expansions):  # noqa: SIM110, since a generator does not compile here
            if not self.step():
                return True
        return False

    def step(self) -> bool:
        """Log a step. False if there are no more."""
        search = self.search
        is_over = search.run(1)
        if search.expanded > self.steps:
            self.close(search.cell_of(search.current))
        if not is_over:
            self.add_nodes(search.children())
        return not is_over

    def add_nodes(self, nodes: Iterable[int]) -> None:
        search = self.search
        for node in nodes:
            self.add(node, search.cell_of(node), search.g[node], search.priority(node))

    def close(self, cell: int) -> None:
        self.steps += 1
        if self.steps == len(self.closed):
            self.closed = doubled(self.closed)
        self.closed[self.steps] = self.latest[cell]
        self.ended[self.latest[cell]] = self.steps

    def add(self, node: int, cell: int, g: float, f: float) -> None:
        self.entries += 1
        if self.entries == len(self.nodes):
            self.nodes, self.earlier = doubled(self.nodes), doubled(self.earlier)
            self.made, self.ended = doubled(self.made), doubled(self.ended)
            self.g, self.f, self.ages = doubled(self.g), doubled(self.f), doubled(self.ages)
        entry, earlier = self.entries, self.latest[cell]
        self.latest[cell], self.earlier[entry], self.nodes[entry] = entry, earlier, node
        self.made[entry], self.ended[entry] = self.steps, NEVER
        self.g[entry], self.f[entry] = g, f
        self.ages[entry] = -entry if self.newest_first else entry
        if self.ended[earlier] == NEVER:
            self.ended[earlier] = self.steps
            # With an unchanged F, as in greedy search, the oldest entry keeps its place.
            if not self.newest_first and self.f[earlier] == self.f[entry]:
                self.ages[entry] = self.ages[earlier]

    def state_at(self, cell: int, step: int) -> int:
        """Whether a cell was UNSEEN, OPEN or CLOSED after a step."""
        entry = self.entry_at(cell, step)
        if entry == NONE:
            return UNSEEN
        return CLOSED if self.ended[entry] <= step else OPEN

    def entry_at(self, cell: int, step: int) -> int:
        """A cell's entry as it stood after a step, or NONE."""
        entry = self.latest[cell] if 0 <= cell < len(self.latest) else NONE
        while entry != NONE and self.made[entry] > step:
            entry = self.earlier[entry]
        return entry

    def open_list(self, step: int, most: int) -> tuple[list[int], int]:
        """The first entries of the open list after a step, in order, and its whole length."""
        head: list[int] = []
        length, last = 0, NONE
        for entry in range(1, self.entries + 1):
            if self.ended[entry] <= step:
                continue
            if self.made[entry] > step:
                break
            length += 1
            if length <= most or self.precedes(entry, last):
                place = len(head)
                while place and self.precedes(entry, head[place - 1]):
                    place -= 1
                head.insert(place, entry)
                del head[most:]
                last = head[len(head) - 1]
        return head, length

    def precedes(self, entry: int, other: int) -> bool:
        if self.f[entry] == self.f[other]:
            return self.ages[entry] < self.ages[other]
        return self.f[entry] < self.f[other]


class KernelHistory(History):
    """The same log, several times sooner, since compiled code calls the kernel directly."""

    def __init__(self, search: Search, cells: int, opened: int) -> None:
        super().__init__(search, cells, opened)
        self.kernel = search

    def step(self) -> bool:
        kernel = self.kernel
        is_over = kernel.run(1)
        if kernel.expanded > self.steps:
            self.close(kernel.current)
        moves = 0 if is_over else kernel.moves[kernel.current]
        while moves:
            direction = kernel.first_direction[moves]
            moves -= 1 << direction
            cell = kernel.current + kernel.offsets[direction]
            if kernel.parent(cell) == kernel.current:
                self.add(cell, cell, kernel.g[cell], kernel.priority(cell))
        return not is_over
