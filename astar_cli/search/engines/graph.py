# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A maze as a graph: its steps, wrapped edges and links, before any rule with a state applies."""

from __future__ import annotations

from collections.abc import Collection, Iterable, MutableSequence, Sequence

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.model.regions import wrapped_neighbour
from astar_cli.search.engines.open_lists import Heap

# Assigned rather than imported, so that Cython copies them into C variables.
NEXT_STOREY, PREVIOUS_STOREY = directions.NEXT_STOREY, directions.PREVIOUS_STOREY

INFINITE = float("inf")

Links = dict[int, list[tuple[int, int, float]]]  # for a cell, each link's move, far end and cost


class Graph:
    """The edges out of each cell. `list_edges` writes them into the three `edge_` buffers.

    Unless the grid `wraps`, `moves` must never lead off it. Links must end on it.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        ground: bytes,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float] | None,
        *,
        order: tuple[int, ...],
        links: Links,
        storeys: int,
        stacked: bool,
        wraps: bool,
    ) -> None:
        self.moves, self.ground, self.cols, self.size = moves, ground, cols, len(moves)
        self.uniform = cell_costs is None
        if cell_costs is not None:
            self.cell_costs = cell_costs
        self.offsets = [down * cols + right for down, right in directions.STEPS]
        self.prices = [step_costs[abs(down * right)] for down, right in directions.STEPS]
        self.storey_price = step_costs[0]
        self.first_direction = directions.first_directions(order)
        self.storey_size, self.stacked, self.wraps = self.size // storeys, stacked, wraps
        self.is_reversed, self.limit = False, INFINITE
        self.set_links(links)

    def set_links(self, links: Links) -> None:
        self.links, self.has_links = links, zeros("B", self.size)
        for cell in links:
            self.has_links[cell] = 1
        self.most_edges = 8 + 2 + max(map(len, links.values()), default=0)
        self.edge_cells, self.edge_moves = zeros("i", self.most_edges), zeros("i", self.most_edges)
        self.edge_costs = zeros("d", self.most_edges)

    def neighbour(self, cell: int, direction: int) -> int:
        if self.wraps:
            return wrapped_neighbour(cell, direction, self.storey_size // self.cols, self.cols)
        return cell + self.offsets[direction]

    def edges(self, cell: int) -> list[tuple[int, int]]:
        """The move and the far end of each edge out of a cell."""
        if not 0 <= cell < self.size:
            raise ValueError("the cell must be on the grid")
        return [(self.edge_moves[n], self.edge_cells[n]) for n in range(self.list_edges(cell))]

    def list_edges(self, cell: int) -> int:
        """List the steps out of `cell` in order, and then its links. Give their count."""
        self.edge_count = 0
        moves = self.moves[cell]
        while moves:
            direction = self.first_direction[moves]
            moves -= 1 << direction
            self.add_step(cell, self.neighbour(cell, direction), direction, self.prices[direction])
        if self.has_links[cell]:
            for move, target, cost in self.links[cell]:
                self.add_edge(target, move, cost)
        if self.stacked:
            self.join_storey(cell, cell + self.storey_size, NEXT_STOREY)
            self.join_storey(cell, cell - self.storey_size, PREVIOUS_STOREY)
        return self.edge_count

    def join_storey(self, cell: int, target: int, move: int) -> None:
        if 0 <= target < self.size and self.ground[target] == self.ground[cell]:
            self.add_step(cell, target, move, self.storey_price)

    def add_step(self, cell: int, target: int, move: int, price: float) -> None:
        if not self.uniform:
            price *= self.cell_costs[cell if self.is_reversed else target]
        self.add_edge(target, move, price)

    def add_edge(self, target: int, move: int, cost: float) -> None:
        edge = self.edge_count
        self.edge_cells[edge], self.edge_moves[edge], self.edge_costs[edge] = target, move, cost
        self.edge_count += 1

    def reverse(self) -> None:
        """Turn every edge round, so that `distances` gives the costs to the sources."""
        moves = bytearray(self.size)
        for cell in range(self.size):
            for direction in range(8):
                if self.moves[cell] >> direction & 1:
                    moves[self.neighbour(cell, direction)] |= 1 << (7 - direction)
        links: Links = {}
        for source, ends in self.links.items():
            for move, target, cost in ends:
                links.setdefault(target, []).append((move, source, cost))
        self.moves, self.is_reversed = moves, not self.is_reversed
        self.set_links(links)

    def distances(
        self, sources: Iterable[int], dead_ends: bytes, open_list: Heap | None = None
    ) -> MutableSequence[float]:
        """Dijkstra's algorithm: each cell's least cost from a source, or infinity past `limit`.

        A cell that is set in `dead_ends` can be entered but not left, unless it is a source.
        """
        if len(dead_ends) != self.size:
            raise ValueError("a grid needs one byte for each cell")
        g = result = zeros("d", self.size, dense=True)
        for cell in range(self.size):
            g[cell] = INFINITE
        open_list, closed = open_list or Heap(True), bytearray(dead_ends)
        for cell in sources:
            if not 0 <= cell < self.size:
                raise ValueError("a source must be on the grid")
            g[cell], closed[cell] = 0, 0
            open_list.push(cell, 0)
        while (cell := open_list.pop()) >= 0:
            if closed[cell]:
                continue
            closed[cell] = 1
            for edge in range(self.list_edges(cell)):
                target, cost = self.edge_cells[edge], g[cell] + self.edge_costs[edge]
                if cost < g[target] and cost <= self.limit:
                    g[target] = cost
                    open_list.push(target, cost)
        return result

    def contract(self, places: Collection[int]) -> None:
        """Keep only `places`, joined by a link for each best way that passes no other of them."""
        is_place = bytearray(self.size)
        for place in places:
            is_place[place] = 1
        links: Links = {}
        for place in places:
            g = self.distances([place], bytes(is_place))
            ends = [end for end in places if end != place and g[end] < INFINITE]
            links[place] = [(directions.LINK, end, g[end]) for end in ends]
        self.moves, self.stacked = bytes(self.size), False
        self.set_links(links)
