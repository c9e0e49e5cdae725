# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Breadth-first and depth-first search, which take no notice of G or H."""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.open_lists import Heap

FORGOTTEN = float("inf")


class UninformedSearch(Search):
    """The kernel with F = 0 for every cell, so that its open list is a queue or a stack.

    In a queue a cell keeps the first way found to it. On a stack it takes the latest.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float] | None,
        depth_first: bool,
        order: tuple[int, ...],
    ) -> None:
        super().__init__(moves, cols, step_costs, cell_costs, (0, 0), Heap(depth_first), order)
        self.depth_first = depth_first

    def expand(self, cell: int) -> None:
        moves = self.moves[cell]
        while moves:
            direction = self.first_direction[moves]
            moves -= 1 << direction
            neighbour = cell + self.offsets[direction]
            state = self.state[neighbour]
            if state < self.open_state or (self.depth_first and state < self.closed_state):
                self.g[neighbour] = FORGOTTEN
                g = self.g[cell] + self.step_cost(neighbour, direction)
                self.relax(neighbour, neighbour // self.cols, neighbour % self.cols, g, direction)
