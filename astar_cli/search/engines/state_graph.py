# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The graph of nodes (cell, state), whose `list_successors` is the one definition of a legal move.

The rules themselves are Python, in search/state_space.py. What the built-in ones do to a state
depends only on the kind of cell entered, on the move, and in a slide on the kind of cell ahead. So
each such transition is worked out once, on first need, and then looked up.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, Protocol

from astar_cli import directions
from astar_cli.buffers import doubled, zeros
from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.search.engines import BLOCKED_AHEAD, FORBIDDEN, FREE_AHEAD, NO_SLIDE
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.graph import Graph
from astar_cli.search.engines.hash_map import HashMap
from astar_cli.search.engines.open_lists import Heap

LINK = directions.LINK  # assigned rather than imported, so that it is a C variable

MOST_STATES = 1_000_000
MOST_KINDS = 500_000
KIND_BITS = 19  # a transition's key packs a state, two kinds of cell and a move into 63 bits

INFINITE = float("inf")


class SearchTooLarge(MazeError):
    """A search has passed its limit of nodes or of states."""


class Target:
    """Some cells that a search heads for, and H to the nearest of them."""

    def estimate(self, cell: int) -> float:
        raise NotImplementedError


class MetricTarget(Target):
    """H is a distance across an empty grid."""

    def __init__(self, goals: Goals) -> None:
        self.goals = goals

    def estimate(self, cell: int) -> float:
        return self.goals.estimate(cell // self.goals.cols, cell % self.goals.cols)


class TableTarget(Target):
    """H has been worked out for every cell."""

    def __init__(self, table: Sequence[float]) -> None:
        self.table = table

    def estimate(self, cell: int) -> float:
        return self.table[cell]


class NearbyTarget(Target):
    """H is exact for the `most_cells` that are nearest to the goals, and beyond them is `radius`.

    It is `Graph.distances` on a reversed graph, but touches nothing of the map's size.
    """

    def __init__(self, graph: Graph, goals: Sequence[int], most_cells: int) -> None:
        self.slots, self.distances = HashMap(), zeros("d", most_cells)
        self.radius = self.flood(graph, goals, most_cells)

    def flood(self, graph: Graph, goals: Sequence[int], most_cells: int) -> float:
        """Dijkstra's algorithm. It gives the least distance that a cell left out can have."""
        open_list = Heap(True)
        for cell in goals:
            if not 0 <= cell < graph.size:
                raise ValueError("the goals must be on the grid")
            open_list.push(cell, 0)
        while open_list.size and self.slots.count < most_cells:
            distance = open_list.least()
            cell = open_list.pop()
            if self.slots.get(cell) >= 0:
                continue
            self.distances[self.slots.count] = distance
            self.slots.add(cell, self.slots.count)
            for edge in range(graph.list_edges(cell)):
                neighbour, cost = graph.edge_cells[edge], distance + graph.edge_costs[edge]
                if cost <= graph.limit and self.slots.get(neighbour) < 0:
                    open_list.push(neighbour, cost)
        return open_list.least() if open_list.size else INFINITE

    def estimate(self, cell: int) -> float:
        slot = self.slots.get(cell)
        return self.radius if slot < 0 else self.distances[slot]


class StateInfo:
    """What the search needs to know of a state.

    States of one `family` differ only in their heading. `stage` counts the stops made. H is the
    estimate to the nearest of `targets`, plus `rest`. `aim` is the one cell that must be reached
    next, if the mover has to turn unless it faces that cell; or else -1.

    Under a user's rule, a state is a pair of the numbers `built_in` and `own`.
    """

    def __init__(
        self,
        is_final: bool,
        heading: int,
        family: int,
        stage: int,
        targets: list[Target],
        rest: float,
        aim: int,
    ) -> None:
        self.is_final, self.heading, self.family, self.stage = is_final, heading, family, stage
        self.targets, self.rest, self.aim = targets, rest, aim
        self.built_in = self.own = 0

    def paired(self, built_in: int, own: int) -> StateInfo:
        twin = StateInfo(
            self.is_final, self.heading, self.family, self.stage, self.targets, self.rest, self.aim
        )
        twin.built_in, twin.own = built_in, own
        return twin

    def estimate(self, cell: int) -> float:
        if not self.targets:
            return self.rest
        nearest = INFINITE
        for target in self.targets:
            nearest = min(nearest, target.estimate(cell))
        return nearest + self.rest


class StateRules(Protocol):
    """The rules, as this graph asks about them."""

    kinds: Sequence[int]  # for each cell, a number that it shares with those that act alike
    slides: bytes | None
    uses_moves: bool  # whether a transition depends on the direction of a step
    exchange_rate: tuple[float, float]  # so many of the engine's units for so many of the user's

    def transition(
        self, state: Any, here: int, there: int, move: int, is_free_ahead: bool
    ) -> tuple[Any, float] | None:
        """The next state and the extra cost, or None if the move is forbidden."""

    def describe(self, state: Any) -> StateInfo: ...

    def may_end(self, own_state: Any, cell: Cell) -> bool:
        """Whether a user's rule lets a route end where the built-in ones do."""

    def unfinished(self, state: Any) -> Any:
        """The same state, but not final."""


class StateGraph:
    """States are numbered as they turn up. With `allowed`, no other cell may be entered."""

    def __init__(self, graph: Graph, rules: StateRules, allowed: bytes | None = None) -> None:
        for buffer in rules.kinds, rules.slides, allowed:
            if buffer is not None and len(buffer) != graph.size:
                raise ValueError("a grid needs one item for each cell")
        self.graph, self.rules, self.kinds = graph, rules, rules.kinds
        self.has_slides, self.slides = rules.slides is not None, rules.slides or b"\0"
        self.is_confined, self.allowed = allowed is not None, allowed or b"\0"
        self.uses_moves = rules.uses_moves
        self.states: list[Any] = []
        self.infos: list[StateInfo] = []
        self.numbers: dict[Hashable, int] = {}
        self.transitions = HashMap()
        self.transition_states, self.transition_costs = zeros("i", 64), zeros("d", 64)
        most = graph.most_edges
        self.next_cells, self.next_states = zeros("i", most), zeros("i", most)
        self.next_moves, self.next_costs = zeros("i", most), zeros("d", most)

    def number(self, state: Hashable) -> int:
        return self.built_in_number(state)

    def own_state(self, state: int) -> Any:
        """The part of a state that belongs to a user's rule."""
        return None

    def built_in_number(self, state: Hashable) -> int:
        number = self.numbers.get(state)
        if number is None:
            number = self.numbers[state] = self.add_state(state, self.rules.describe(state))
        return number

    def add_state(self, state: Hashable, info: StateInfo) -> int:
        if len(self.states) >= MOST_STATES:
            raise SearchTooLarge(
                f"the search has passed its limit of {MOST_STATES:,} states",
                "use fewer keys, goals or rules",
            )
        self.states.append(state)
        self.infos.append(info)
        return len(self.states) - 1

    def successors(self, cell: int, state: int) -> list[tuple[int, int, int, float]]:
        """The move, cell, state and cost of each legal move from a node."""
        if not (0 <= cell < self.graph.size and 0 <= state < len(self.states)):
            raise ValueError("there is no such node")
        return [
            (self.next_moves[n], self.next_cells[n], self.next_states[n], self.next_costs[n])
            for n in range(self.list_successors(cell, state))
        ]

    def list_successors(self, cell: int, state: int) -> int:
        """Write the legal moves from a node into the four `next_` buffers, and give their count."""
        graph, count = self.graph, 0
        for edge in range(graph.list_edges(cell)):
            there, move = graph.edge_cells[edge], graph.edge_moves[edge]
            if self.is_confined and not self.allowed[there]:
                continue
            transition = self.transition(state, cell, there, move, self.kind_ahead(there, move))
            if self.transition_states[transition] != FORBIDDEN:
                self.next_cells[count], self.next_moves[count] = there, move
                self.next_states[count] = self.transition_states[transition]
                self.next_costs[count] = graph.edge_costs[edge] + self.transition_costs[transition]
                count += 1
        return count

    def transition(self, state: int, here: int, there: int, move: int, ahead: int) -> int:
        """Where in the `transition_` buffers the outcome of a move is."""
        key = state
        key = key << KIND_BITS | self.kinds[there]
        key = key << KIND_BITS | ahead
        key = key << 4 | (move if self.uses_moves else 0)
        transition = self.transitions.get(key)
        if transition < 0:
            transition = self.transitions.count
            self.ask_rules(transition, state, here, there, move, ahead)
            self.transitions.add(key, transition)
        return transition

    def kind_ahead(self, cell: int, move: int) -> int:
        """What decides whether a slide goes on."""
        if not self.has_slides or not self.slides[cell] or move >= LINK:
            return NO_SLIDE
        if not self.graph.moves[cell] >> move & 1:
            return BLOCKED_AHEAD
        return FREE_AHEAD + self.kinds[self.graph.neighbour(cell, move)]

    def ask_rules(
        self, transition: int, state: int, here: int, there: int, move: int, ahead: int
    ) -> None:
        if transition == len(self.transition_states):
            self.transition_states = doubled(self.transition_states)
            self.transition_costs = doubled(self.transition_costs)
        outcome = self.rules.transition(self.states[state], here, there, move, ahead >= FREE_AHEAD)
        if outcome is None:
            self.transition_states[transition] = FORBIDDEN
        else:
            self.transition_states[transition] = self.built_in_number(outcome[0])
            self.transition_costs[transition] = outcome[1]
