# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The general engine: A* over nodes (cell, state), for every maze that is not plain.

It is the kernel's loop, with the successors of a `StateGraph` in place of a cell's neighbours. It
assumes neither that a move joins neighbouring cells nor that it can be reversed.
"""

from __future__ import annotations

from collections.abc import Hashable, MutableSequence, Sequence

from astar_cli import directions
from astar_cli.buffers import doubled, zeros
from astar_cli.model.solution import CLOSED, OPEN
from astar_cli.search.engines.hash_map import HashMap
from astar_cli.search.engines.open_lists import Heap
from astar_cli.search.engines.state_graph import SearchTooLarge, StateGraph, StateInfo

# Assigned rather than imported, so that Cython copies them into C variables.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS
NO_HEADING, LINK = directions.NO_HEADING, directions.LINK

MOST_NODES = 50_000_000

NOWHERE = -1
INFINITE = float("inf")


class StateSearch:
    """One best-first search. Nodes are numbered in the order in which they are opened.

    `keeps` says which of two ways to an open node is kept: the "cheapest", or for BFS and DFS the
    "first" and the "latest". Two costs are equal if they differ by at most the share `tolerance`.
    If it `counts_turns`, equal costs are ranked by their turns. Once a stop has been made, nodes
    before that stop are dropped if their F is more than `stop_margin` above the F there. If it
    `reopens`, a cheaper way to a closed node opens it again, which an inconsistent H calls for.

    `first_nodes` has an item for each cell. It may be left as an earlier search has written it.
    """

    def __init__(
        self,
        graph: StateGraph,
        weights: tuple[float, float],
        open_list: Heap,
        first_nodes: MutableSequence[int],
        *,
        keeps: str,
        reopens: bool,
        tolerance: float,
        counts_turns: bool,
        eighth_turn: float,
        least_turn_cost: float,
        stop_margin: float,
        most_nodes: int,
    ) -> None:
        self.graph, self.size, self.cols = graph, graph.graph.size, graph.graph.cols
        self.g_weight, self.h_weight = weights
        self.open_list, self.tied = open_list, Heap(open_list.newest_first)
        self.keeps_cheapest, self.keeps_latest = keeps == "cheapest", keeps == "latest"
        self.reopens, self.tolerance, self.counts_turns = reopens, tolerance, counts_turns
        self.least_turn_cost, self.stop_margin = least_turn_cost, stop_margin
        self.turn_prices = directions.turn_prices(eighth_turn)
        self.most_nodes = most_nodes
        if len(first_nodes) != self.size:
            raise ValueError("a grid needs one item for each cell")
        # Many cells only ever have one node, so the first is kept by cell.
        self.first_nodes, self.later_nodes = first_nodes, HashMap()
        self.cells, self.states = zeros("i", 64), zeros("i", 64)
        self.g, self.turns, self.parents = zeros("d", 64), zeros("i", 64), zeros("i", 64)
        self.came_by, self.closed = zeros("B", 64), zeros("B", 64)
        self.arrivals: list[int] = []  # the final nodes, in the order in which they were closed
        self.stage_limits: list[float] = []  # the greatest F that matters before each stop made
        self.f_min, self.f_limit, self.stops_at_goal = -1.0, INFINITE, True
        self.current, self.expanded, self.opened = NOWHERE, 0, 0
        self.finished = self.found = False

    def add_start(self, cell: int, state: Hashable, g: float = 0) -> None:
        if not 0 <= cell < self.size:
            raise ValueError("a start must be on the grid")
        self.relax(cell, self.graph.number(state), g, 0, NOWHERE, 0)

    def stop_beyond(self, f_limit: float) -> None:
        """Close no node whose F is above `f_limit`."""
        self.f_limit = f_limit

    def go_on_to(self, f_limit: float) -> None:
        """Let `run` go past goals, until every node with an F up to `f_limit` is closed."""
        if self.stops_at_goal and self.found:
            self.expand(self.current)
            self.finished = False
        self.f_limit, self.stops_at_goal = self.with_tolerance(f_limit), False

    def run(self, expansions: int) -> bool:
        """Close up to `expansions` more nodes. True once the search is over."""
        while expansions > 0 and not self.finished:
            node = self.pop()
            if node == NOWHERE:
                self.finished = True
            elif self.closed[node]:  # an entry from before it was improved
                continue
            elif self.f_limit < INFINITE and self.priority(node) > self.f_limit:
                self.finished = True
            elif not self.is_left_behind(node):
                self.close(node)
                expansions -= 1
        return self.finished

    def close(self, node: int) -> None:
        self.closed[node], self.current = 1, node
        self.expanded += 1
        info = self.info(node)
        while len(self.stage_limits) < info.stage:
            self.stage_limits.append(self.with_tolerance(self.priority(node) + self.stop_margin))
        if info.is_final:
            self.arrivals.append(node)
            self.found, self.finished = True, self.stops_at_goal
        if not self.finished:
            self.expand(node)

    def expand(self, node: int) -> None:
        """Offer each successor the way through `node`."""
        graph = self.graph
        for n in range(graph.list_successors(self.cell_of(node), self.state_of(node))):
            g, move = self.g[node] + graph.next_costs[n], graph.next_moves[n]
            turns = self.turns_after(node, move)
            self.relax(graph.next_cells[n], graph.next_states[n], g, turns, node, move)

    def relax(self, cell: int, state: int, g: float, turns: int, parent: int, move: int) -> bool:
        """Open a node at cost `g`, unless it is hopeless, stays closed or has as good a way."""
        node = self.first_node(cell)
        if node != NOWHERE and self.states[node] != state:
            if self.dominates(node, state, g):
                return False
            node = self.later_nodes.get(node_key(cell, state))
        if node != NOWHERE and not self.improves(node, g, turns):
            return False
        info: StateInfo = self.graph.infos[state]
        h = info.estimate(cell)
        if h == INFINITE and parent != NOWHERE:
            return False
        if node == NOWHERE:
            node = self.add_node(cell, state)
        self.g[node], self.parents[node], self.came_by[node] = g, parent, move
        self.closed[node] = 0
        if self.counts_turns:
            self.turns[node] = turns
        self.push(node, self.f(node, h))
        return True

    def dominates(self, first: int, state: int, g: float) -> bool:
        """Whether a cell's first node could turn into this state, and still be cheaper."""
        rival = self.info(first)
        info: StateInfo = self.graph.infos[state]
        if info.heading == NO_HEADING or rival.family != info.family or rival.own != info.own:
            return False
        turning = self.turn_prices[8 * rival.heading + info.heading]
        return self.with_tolerance(self.g[first] + turning) < g

    def improves(self, node: int, g: float, turns: int) -> bool:
        if self.closed[node]:
            return self.reopens and self.with_tolerance(g) < self.g[node]
        if not self.keeps_cheapest:
            return self.keeps_latest
        if self.counts_turns and self.are_equal(g, self.g[node]):
            return turns < self.turns[node]
        return g < self.g[node]

    def add_node(self, cell: int, state: int) -> int:
        if self.opened >= self.most_nodes:
            raise SearchTooLarge(
                f"the search has passed its limit of {self.most_nodes:,} nodes; "
                "use a smaller maze, or fewer keys, goals or rules"
            )
        if self.opened == len(self.closed):
            self.cells, self.states = doubled(self.cells), doubled(self.states)
            self.g, self.parents = doubled(self.g), doubled(self.parents)
            self.came_by, self.closed = doubled(self.came_by), doubled(self.closed)
            if self.counts_turns:
                self.turns = doubled(self.turns)
        node = self.opened
        self.cells[node], self.states[node] = cell, state
        if self.first_node(cell) == NOWHERE:
            self.first_nodes[cell] = node
        else:
            self.later_nodes.add(node_key(cell, state), node)
        self.opened += 1
        return node

    def first_node(self, cell: int) -> int:
        """The first node on a cell, or NOWHERE. An item from an earlier search does not match."""
        node = self.first_nodes[cell]
        return node if node < self.opened and self.cells[node] == cell else NOWHERE

    def find(self, cell: int, state: int) -> int:
        """The node of a cell and a state, or NOWHERE."""
        first = self.first_node(cell)
        if first == NOWHERE or self.states[first] == state:
            return first
        return self.later_nodes.get(node_key(cell, state))

    def is_left_behind(self, node: int) -> bool:
        """Whether a stop that is still ahead of `node` has been made by a better way."""
        stage = self.info(node).stage
        return stage < len(self.stage_limits) and self.priority(node) > self.stage_limits[stage]

    # The open list. To rank by turns, the nodes with the lowest F wait in a heap of their own.

    def push(self, node: int, f: float) -> None:
        if self.counts_turns and f <= self.f_min:
            self.push_tied(node)
        else:
            self.open_list.push(node, f)

    def pop(self) -> int:
        if not self.counts_turns:
            return self.open_list.pop()
        if self.tied.size == 0 and self.open_list.size:
            self.f_min = self.with_tolerance(self.open_list.least())
            while self.open_list.size and self.open_list.least() <= self.f_min:
                self.push_tied(self.open_list.pop())
        return self.tied.pop()

    def push_tied(self, node: int) -> None:
        self.tied.push(node, self.turns[node] + self.must_turn(node))

    # Scores.

    def f(self, node: int, h: float) -> float:
        if h == INFINITE:  # a start from which no goal can be reached
            return 0
        if self.least_turn_cost and self.must_turn(node):
            h += self.least_turn_cost
        return self.g_weight * self.g[node] + self.h_weight * h

    def priority(self, node: int) -> float:
        """The F by which an open node waits its turn."""
        return self.f(node, self.info(node).estimate(self.cell_of(node)))

    def h(self, node: int) -> float:
        h = self.info(node).estimate(self.cell_of(node))
        return 0 if h == INFINITE else h

    def must_turn(self, node: int) -> bool:
        """Whether the cell to be reached next is not straight ahead, which adds a turn to H."""
        info, cell = self.info(node), self.cell_of(node)
        if info.aim == NOWHERE or info.heading == NO_HEADING:
            return False
        down = info.aim // self.cols - cell // self.cols
        right = info.aim % self.cols - cell % self.cols
        steps = max(down, -down, right, -right)
        return down != steps * ROW_STEPS[info.heading] or right != steps * COL_STEPS[info.heading]

    def turns_after(self, node: int, move: int) -> int:
        if not self.counts_turns:
            return 0
        heading = self.info(node).heading
        is_turn = move < LINK and heading != NO_HEADING and move != heading
        return self.turns[node] + is_turn

    def with_tolerance(self, amount: float) -> float:
        return amount * (1 + self.tolerance)

    def are_equal(self, first: float, second: float) -> bool:
        return first <= self.with_tolerance(second) and second <= self.with_tolerance(first)

    # What has been found. A node must be one that this search has given out.

    def cell_of(self, node: int) -> int:
        return self.cells[node]

    def state_of(self, node: int) -> int:
        return self.states[node]

    def info(self, node: int) -> StateInfo:
        return self.graph.infos[self.state_of(node)]

    def parent(self, node: int) -> int:
        return self.parents[node]

    def is_start(self, node: int) -> bool:
        return self.parent(node) == NOWHERE

    def turns_of(self, node: int) -> int:
        return self.turns[node] if self.counts_turns else 0

    def best_arrivals(self) -> list[int]:
        """The final nodes that are as good as the first."""
        best = self.arrivals[0]
        return [
            node
            for node in self.arrivals
            if self.are_equal(self.g[node], self.g[best])
            and self.turns_of(node) == self.turns_of(best)
        ]

    def tight_successors(self, node: int) -> list[int]:
        """For each move from `node` that is a best way to a closed node, that node."""
        graph, found = self.graph, []
        for n in range(graph.list_successors(self.cell_of(node), self.state_of(node))):
            other = self.find(graph.next_cells[n], graph.next_states[n])
            if other == NOWHERE or not self.closed[other]:
                continue
            is_cheapest = self.are_equal(self.g[node] + graph.next_costs[n], self.g[other])
            if is_cheapest and self.turns_after(node, graph.next_moves[n]) == self.turns_of(other):
                found.append(other)
        return found

    def children(self) -> list[int]:
        """The nodes that the last one closed has opened or improved, in that order."""
        graph, node = self.graph, self.current
        found: dict[int, None] = {}  # two moves may lead to one node
        for n in range(graph.list_successors(self.cell_of(node), self.state_of(node))):
            child = self.find(graph.next_cells[n], graph.next_states[n])
            if child != NOWHERE and self.parents[child] == node and not self.closed[child]:
                found[child] = None
        return list(found)

    def path_to(self, last: int) -> tuple[Sequence[int], bytes, Sequence[float], Sequence[float]]:
        """The cells from a start to a node, the moves between them, and G and H at each."""
        length, node = 0, last
        while node != NOWHERE:
            length, node = length + 1, self.parents[node]
        buffers = zeros("i", length), zeros("B", length), zeros("d", length), zeros("d", length)
        cells, moves, g, h = buffers
        node = last
        for step in range(length - 1, -1, -1):
            cells[step], moves[step] = self.cell_of(node), self.came_by[node]
            g[step], h[step] = self.g[node], self.h(node)
            node = self.parents[node]
        return buffers[0], bytes(buffers[1][1:]), buffers[2], buffers[3]

    def stop_steps(self, last: int) -> list[int]:
        """For each stop on the way to a node, the step at which it was made."""
        stages, node = [], last
        while node != NOWHERE:
            stages.append(self.info(node).stage)
            node = self.parents[node]
        steps: list[int] = []
        for step, stage in enumerate(reversed(stages)):
            steps += [step] * (stage - len(steps))
        return steps

    def own_states_to(self, last: int) -> list[object]:
        """The state of a user's rule at each cell of the way to a node."""
        states, node = [], last
        while node != NOWHERE:
            states.append(self.graph.own_state(self.state_of(node)))
            node = self.parents[node]
        return states[::-1]

    def explored(self, only_final: bool = False) -> bytearray:
        """For each cell, the farthest that any of its nodes has got: UNSEEN, OPEN or CLOSED."""
        result = bytearray(self.size)
        cells = result
        for node in range(self.opened):
            if only_final and not self.info(node).is_final:
                continue
            cell = self.cell_of(node)
            cells[cell] = CLOSED if self.closed[node] or cells[cell] == CLOSED else OPEN
        return result

    def cheapest_nodes(self) -> dict[int, int]:
        """For each cell that has been reached, its node with the least G."""
        cheapest: dict[int, int] = {}
        for node in range(self.opened):
            rival = cheapest.get(self.cell_of(node), NOWHERE)
            if rival == NOWHERE or self.g[node] < self.g[rival]:
                cheapest[self.cell_of(node)] = node
        return cheapest

    def least_costs(self, only_final: bool = False) -> MutableSequence[float]:
        """For each cell, the least G of its closed nodes, or infinity."""
        costs = result = zeros("d", self.size, dense=True)
        for cell in range(self.size):
            costs[cell] = INFINITE
        for node in range(self.opened):
            if self.closed[node] and (not only_final or self.info(node).is_final):
                cell = self.cell_of(node)
                costs[cell] = min(costs[cell], self.g[node])
        return result


def node_key(cell: int, state: int) -> int:
    return state << 32 | cell
