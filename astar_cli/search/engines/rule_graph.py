# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The state graph under a user's `Rule`, which must be asked about every move.

Its states, called *own* here, are numbered in a dict. A node's state is a pair of numbers, for a
built-in state and an own one, so what the built-in rules do is still looked up.
"""

from __future__ import annotations

import reprlib
from collections.abc import Hashable, Iterator
from operator import index
from typing import Any

from astar_cli.buffers import doubled
from astar_cli.costs import GREATEST_COST
from astar_cli.directions import JUMP, STEPS, WAIT, Cell
from astar_cli.errors import MazeError
from astar_cli.model.maze import WALL
from astar_cli.options.rule import Rule, defines
from astar_cli.search.engines import BLOCKED_AHEAD, FORBIDDEN, FREE_AHEAD, NO_SLIDE
from astar_cli.search.engines.graph import Graph
from astar_cli.search.engines.hash_map import HashMap
from astar_cli.search.engines.state_graph import StateGraph, StateInfo, StateRules

NOWHERE = -1


class RuleGraph(StateGraph):
    """The grid's moves, as the rule's `step` allows them and its `cost` prices them."""

    def __init__(self, graph: Graph, rules: StateRules, allowed: bytes | None, rule: Rule) -> None:
        super().__init__(graph, rules, allowed)
        self.rule, self.step = rule, rule.step
        self.cost = rule.cost if defines(rule, "cost") else None
        self.may_end = rules.may_end
        self.units, self.worth = rules.exchange_rate
        self.false_is_a_state = is_bool(rule.start) or hasattr(rule.start, "__index__")
        self.own_states: list[Any] = []
        self.own_numbers: dict[Hashable, int] = {}
        self.pairs, self.unfinished = HashMap(), HashMap()

    def number(self, state: Hashable) -> int:
        """That of a built-in state, with the rule at its start."""
        return self.pair(self.built_in_number(state), self.own_number(self.rule.start))

    def own_state(self, state: int) -> Any:
        info: StateInfo = self.infos[state]
        return self.own_states[info.own]

    def list_successors(self, cell: int, state: int) -> int:
        graph, count = self.graph, 0
        info: StateInfo = self.infos[state]
        before, here = self.own_states[info.own], self.position(cell)
        for edge in range(graph.list_edges(cell)):
            target, move = graph.edge_cells[edge], graph.edge_moves[edge]
            if self.is_confined and not self.allowed[target]:
                continue
            ahead = self.kind_ahead(target, move)
            transition = self.transition(info.built_in, cell, target, move, ahead)
            if self.transition_states[transition] == FORBIDDEN:
                continue
            there = self.position(target)
            after = self.step(before, here, there)
            if after is None:
                continue
            own = info.own if after is before else self.number_of_step(after)
            if ahead >= FREE_AHEAD and self.ends_slide(after, target, move):
                transition = self.transition(info.built_in, cell, target, move, BLOCKED_AHEAD)
            extra = self.transition_costs[transition]
            if self.cost is not None:
                extra += self.price(self.cost(before, here, there))
            self.next_cells[count], self.next_moves[count] = target, move
            self.next_states[count] = self.arrive(self.transition_states[transition], own, target)
            self.next_costs[count] = graph.edge_costs[edge] + extra
            count += 1
        return count

    def position(self, cell: int) -> Cell:
        return cell // self.graph.cols, cell % self.graph.cols

    def ends_slide(self, own_state: Any, cell: int, move: int) -> bool:
        ahead = self.graph.neighbour(cell, move)
        return self.step(own_state, self.position(cell), self.position(ahead)) is None

    def arrive(self, built_in: int, own: int, cell: int) -> int:
        """The state on a cell. It is final only if the rule too lets a route end there."""
        info: StateInfo = self.infos[built_in]
        if info.is_final and not self.may_end(self.own_states[own], self.position(cell)):
            if self.unfinished.get(built_in) < 0:
                twin = self.rules.unfinished(self.states[built_in])
                self.unfinished.add(built_in, self.built_in_number(twin))
            built_in = self.unfinished.get(built_in)
        return self.pair(built_in, own)

    def pair(self, built_in: int, own: int) -> int:
        key = built_in
        key = key << 32 | own
        number = self.pairs.get(key)
        if number < 0:
            info: StateInfo = self.infos[built_in]
            number = self.add_state(self.states[built_in], info.paired(built_in, own))
            self.pairs.add(key, number)
        return number

    # What the rule gives is checked here.

    def own_number(self, own_state: Any) -> int:
        try:
            number = self.own_numbers.get(own_state)
        except TypeError:
            raise MazeError(
                f"a rule's state must be hashable, and {reprlib.repr(own_state)} is not",
                "use a tuple for a list, and a frozenset for a set",
            ) from None
        if number is None:
            number = self.own_numbers[own_state] = len(self.own_states)
            self.own_states.append(own_state)
        return number

    def number_of_step(self, own_state: Any) -> int:
        number = self.own_number(own_state)
        if not self.false_is_a_state and not own_state and is_bool(own_state):
            raise MazeError(
                "a rule's step returned False",
                "return None to forbid a step, and the next state to allow it",
            )
        return number

    def price(self, cost: Any) -> float:
        """A cost in the engine's units."""
        try:
            amount = -1.0 if isinstance(cost, str) else float(cost)
        except (TypeError, ValueError, OverflowError):
            amount = -1.0
        if not 0 <= amount <= GREATEST_COST:
            raise MazeError(f"a rule's cost must be a number from 0, not {reprlib.repr(cost)}")
        return amount * self.units / self.worth


class SuccessorGraph(RuleGraph):
    """The moves that the rule's `successors` gives. Of the built-in rules, only stops apply."""

    def __init__(self, graph: Graph, rules: StateRules, rule: Rule, connectivity: int) -> None:
        super().__init__(graph, rules, None, rule)
        self.own_successors = rule.successors
        self.rows, self.cols = graph.size // graph.cols, graph.cols
        moves = [
            JUMP if down and right and connectivity == 4 else direction
            for direction, (down, right) in enumerate(STEPS)
        ]
        moves.insert(4, WAIT)
        self.nearby_moves = moves  # to each of the 3x3 cells around the mover

    def list_successors(self, cell: int, state: int) -> int:
        info: StateInfo = self.infos[state]
        before, count = self.own_states[info.own], 0
        for successor in self.moves_from(before, cell):
            try:
                there, after, cost = successor
            except (TypeError, ValueError):
                raise bad_successors("(there, next_state, cost) for each move", successor) from None
            target = self.target_of(there)
            if target == NOWHERE:
                continue
            if count == len(self.next_cells):
                self.make_room()
            own = info.own if after is before else self.own_number(after)
            move = self.move_between(cell, target)
            transition = self.transition(info.built_in, cell, target, move, NO_SLIDE)
            built_in = self.transition_states[transition]
            self.next_cells[count], self.next_moves[count] = target, move
            self.next_states[count] = self.arrive(built_in, own, target)
            self.next_costs[count] = self.price(cost)
            count += 1
        return count

    def moves_from(self, own_state: Any, cell: int) -> Iterator[Any]:
        moves = self.own_successors(own_state, self.position(cell))
        try:
            return iter(moves)
        except TypeError:
            raise bad_successors("a list of moves, or yield them", moves) from None

    def target_of(self, there: Any) -> int:
        """The number of a cell, or NOWHERE for a wall or a place off the grid."""
        try:
            row, col = there
            if type(row) is not int or type(col) is not int:
                row, col = index(row), index(col)
            return self.floor_at(row, col)
        except OverflowError:  # too far off the grid for a C int
            return NOWHERE
        except (TypeError, ValueError):
            raise bad_successors("a cell, (row, col), to move to", there) from None

    def floor_at(self, row: int, col: int) -> int:
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            return NOWHERE
        cell = row * self.cols + col
        return NOWHERE if self.graph.ground[cell] == WALL else cell

    def move_between(self, cell: int, target: int) -> int:
        down, right = target // self.cols - cell // self.cols, target % self.cols - cell % self.cols
        if -1 <= down <= 1 and -1 <= right <= 1:
            return self.nearby_moves[3 * (down + 1) + right + 1]
        return JUMP

    def make_room(self) -> None:
        self.next_cells, self.next_states = doubled(self.next_cells), doubled(self.next_states)
        self.next_moves, self.next_costs = doubled(self.next_moves), doubled(self.next_costs)


def bad_successors(wanted: str, given: object) -> MazeError:
    return MazeError(f"a rule's successors must give {wanted}, not {reprlib.repr(given)}")


def is_bool(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # Python's or NumPy's
