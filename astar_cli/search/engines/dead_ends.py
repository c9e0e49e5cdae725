# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Of the nodes (cell, state) that a mover can get to, those from which no route can end.

One flood meets every node and notes each edge, and a second goes back along the edges from the
final nodes. A route ends at a final node, so the first flood does not go on from there.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from astar_cli.buffers import doubled, zeros
from astar_cli.search.engines.hash_map import HashMap
from astar_cli.search.engines.open_lists import Heap
from astar_cli.search.engines.state_graph import StateGraph

NOWHERE = -1
INFINITE = float("inf")


class DeadEnds:
    """Add the starts, `run` to the end, and then `flood_back`. Nodes are numbered as they turn up.

    Each of the graph's states says whether it `is_final`, and whether the mover `is_stopped`.
    """

    def __init__(self, graph: StateGraph) -> None:
        self.graph, self.size = graph, graph.graph.size
        # Many cells only ever have one node, so the first is kept by cell, as its number plus 1.
        self.first_nodes, self.later_nodes = zeros("i", self.size), HashMap()
        self.cells, self.states, self.pending = zeros("i", 64), zeros("i", 64), zeros("i", 64)
        # The edges into each node are a linked list, from its last edge to each earlier one.
        self.last_edges = zeros("i", 64)
        self.sources, self.earlier_edges = zeros("i", 64), zeros("i", 64)
        self.starts: list[int] = []
        self.is_final, self.is_stopped = bytearray(), bytearray()  # by state
        self.count = self.edge_count = self.oldest = self.top = 0
        self.resting_states = 0  # those in which the mover has stopped, and the route goes on

    def add_start(self, cell: int, state: Hashable) -> None:
        if not 0 <= cell < self.size:
            raise ValueError("a start must be on the grid")
        self.starts.append(self.node(cell, self.graph.number(state)))

    def node(self, cell: int, state: int) -> int:
        """The number of a node. A new one waits to be expanded."""
        first = self.first_nodes[cell] - 1
        if first == NOWHERE:
            self.first_nodes[cell] = self.count + 1
            return self.add_node(cell, state)
        if self.states[first] == state:
            return first
        key = state
        key = key << 32 | cell
        node = self.later_nodes.get(key)
        if node == NOWHERE:
            node = self.add_node(cell, state)
            self.later_nodes.add(key, node)
        return node

    def add_node(self, cell: int, state: int) -> int:
        node = self.count
        if node == len(self.cells):
            self.cells, self.states = doubled(self.cells), doubled(self.states)
            self.pending, self.last_edges = doubled(self.pending), doubled(self.last_edges)
        self.cells[node], self.states[node], self.last_edges[node] = cell, state, NOWHERE
        self.count += 1
        while len(self.is_final) <= state:
            described = self.graph.states[len(self.is_final)]
            self.is_final.append(described.is_final)
            self.is_stopped.append(described.is_stopped)
            self.resting_states += described.is_stopped and not described.is_final
        if not self.is_final[state]:
            self.pending[self.top] = node
            self.top += 1
        return node

    def run(self, expansions: int, depth_first: bool) -> bool:
        """Expand up to `expansions` more nodes. True once there are none left."""
        while expansions > 0 and self.oldest < self.top:
            if depth_first:
                self.top -= 1
                node = self.pending[self.top]
            else:
                node = self.pending[self.oldest]
                self.oldest += 1
            for _, cell, state, _ in self.graph.successors(self.cells[node], self.states[node]):
                self.add_edge(node, self.node(cell, state))
            expansions -= 1
        return self.oldest == self.top

    def add_edge(self, source: int, target: int) -> None:
        edge = self.edge_count
        if edge == len(self.sources):
            self.sources, self.earlier_edges = doubled(self.sources), doubled(self.earlier_edges)
        self.sources[edge], self.earlier_edges[edge] = source, self.last_edges[target]
        self.last_edges[target] = edge
        self.edge_count += 1

    def flood_back(self) -> bool:
        """Mark each node from which a route can end. True if the mover can stop at any other."""
        self.can_end, stack, height = zeros("B", self.count), self.pending, 0
        for node in range(self.count):
            if self.is_final[self.states[node]]:
                self.can_end[node], stack[height] = 1, node
                height += 1
        while height:
            height -= 1
            edge = self.last_edges[stack[height]]
            while edge != NOWHERE:
                node, edge = self.sources[edge], self.earlier_edges[edge]
                if not self.can_end[node]:
                    self.can_end[node], stack[height] = 1, node
                    height += 1
        for node in range(self.count):  # noqa: SIM110, since Cython cannot compile a closure here
            if self.is_trap(node):
                return True
        return False

    def is_trap(self, node: int) -> bool:
        return not self.can_end[node] and self.is_stopped[self.states[node]] != 0

    def traps_within(self, limit: float) -> tuple[bytearray, int]:
        """Dijkstra's algorithm: a byte a cell, which is 1 for a trap, and the node of the nearest.

        Only the nodes that cost at most `limit` count.
        """
        self.g, self.parents = zeros("d", self.count), zeros("i", self.count)
        self.came_by = zeros("B", self.count)
        for node in range(self.count):
            self.g[node], self.parents[node] = INFINITE, NOWHERE
        open_list, closed = Heap(False), bytearray(self.count)
        for node in self.starts:
            self.g[node] = 0
            open_list.push(node, 0)
        traps, nearest = bytearray(self.size), NOWHERE
        while open_list.size:
            node = open_list.pop()
            if closed[node] or self.is_final[self.states[node]]:
                continue
            closed[node] = 1
            if self.is_trap(node):
                traps[self.cells[node]] = 1
                nearest = node if nearest == NOWHERE else nearest
            for move, cell, state, cost in self.graph.successors(
                self.cells[node], self.states[node]
            ):
                child, g = self.node(cell, state), self.g[node] + cost
                if child >= len(self.g):
                    raise ValueError("a rule must give the same answer to the same step")
                if g < self.g[child] and g <= limit:
                    self.g[child], self.parents[child], self.came_by[child] = g, node, move
                    open_list.push(child, g)
        return traps, nearest

    def path_to(self, node: int) -> tuple[list[int], bytes, Sequence[float]]:
        """The cells from a start to a node, the moves between them, and G at each."""
        cells, moves, g = [], [], []
        while node != NOWHERE:
            cells.append(self.cells[node])
            moves.append(self.came_by[node])
            g.append(self.g[node])
            node = self.parents[node]
        return cells[::-1], bytes(moves[::-1][1:]), g[::-1]
