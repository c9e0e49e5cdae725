"""What the general engine needs of a map, kept from one query to the next."""

from __future__ import annotations

from collections.abc import Hashable, MutableSequence, Sequence
from functools import cached_property

from astar_cli.buffers import zeros
from astar_cli.errors import MazeError
from astar_cli.model.features import CellRule
from astar_cli.search.engines.graph import Graph
from astar_cli.search.engines.state_graph import MOST_KINDS
from astar_cli.search.grid import Grid


class Workspace:
    """Each part is made on first use. It serves one search at a time, until the map changes."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._kind_count = 0
        self._covered: dict[int, int] = {}  # the map's own kinds, under the last itinerary's cells

    @cached_property
    def graph(self) -> Graph:
        return self._grid.graph()

    @cached_property
    def backward_graph(self) -> Graph:
        graph = self._grid.graph()
        graph.reverse()
        return graph

    @cached_property
    def first_nodes(self) -> MutableSequence[int]:
        return zeros("i", self._grid.rows * self._grid.cols)

    def kinds(self, itinerary: CellRule) -> Sequence[int]:
        """For each cell, a number that it shares with those that every rule treats alike.

        They hold until it is asked again.
        """
        kinds, index = self._kinds, self._grid.maze.index
        for cell, kind in self._covered.items():
            kinds[cell] = kind
        self._covered = {index(place): kinds[index(place)] for place in itinerary.kinds}
        numbers: dict[Hashable, int] = {}
        for place, role in itinerary.kinds.items():
            number = numbers.setdefault((kinds[index(place)], role), len(numbers) + 1)
            kinds[index(place)] = self._kind_count + number
        if self._kind_count + len(numbers) > MOST_KINDS:
            raise MazeError(f"a search takes at most {MOST_KINDS:,} kinds of cell, stops included")
        return kinds

    @cached_property
    def _kinds(self) -> MutableSequence[int]:
        grid, rules = self._grid, self._grid.features.rules
        kinds = zeros("i", grid.rows * grid.cols)
        numbers: dict[Hashable, int] = {}
        for cell in {cell for rule in rules for cell in rule.kinds}:
            kind = tuple([rule.kinds.get(cell) for rule in rules])
            kinds[grid.maze.index(cell)] = numbers.setdefault(kind, len(numbers) + 1)
        self._kind_count = len(numbers)
        return kinds
