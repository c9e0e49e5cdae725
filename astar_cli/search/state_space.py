"""All the rules with a state, combined, and the general engine set up to search under them."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any, NamedTuple

from astar_cli.directions import LINK, NO_HEADING, Cell, turn
from astar_cli.options.rule import defines
from astar_cli.search.engines.general import MOST_NODES, StateSearch
from astar_cli.search.engines.state_graph import StateGraph, StateInfo, Target
from astar_cli.search.grid import Grid
from astar_cli.search.heuristics import Heuristic
from astar_cli.search.selection import general_open_list
from astar_cli.search.state_rules import Itinerary, OwnGoal, Stops, Tour, has_rule_states
from astar_cli.search.workspace import Workspace

STOPPED = -1
MOST_COARSE_PLACES = 1000  # past that, each would have too many links


class State(NamedTuple):
    """All that a mover must remember, besides its cell and the state of a user's rule."""

    rule_states: tuple[Any, ...]  # the state of each of the space's `built_in` rules
    heading: int  # NO_HEADING throughout, unless turns matter
    slide: int  # the direction in which it is sliding, or STOPPED
    itinerary_state: Any  # the state of the itinerary
    is_final: bool  # whether the route may end here

    @property
    def is_stopped(self) -> bool:
        return self.slide == STOPPED


class StateSpace:
    """How each move changes a `State`. Without a `heuristic`, H is 0.

    A user's rule decides whether a route may end only if it `must_be_accepted`. Its searches
    share a `Workspace`, so each must be over before the next begins.
    """

    def __init__(
        self,
        grid: Grid,
        itinerary: Itinerary,
        heuristic: Heuristic | None = None,
        must_be_accepted: bool = True,
        workspace: Workspace | None = None,
    ) -> None:
        self.grid, self.itinerary, self._heuristic = grid, itinerary, heuristic
        self.built_in = grid.features.rules
        self._own = grid.rules.rule
        self._asks_for_goal = isinstance(itinerary, OwnGoal)
        self._priced = [n for n, rule in enumerate(self.built_in) if defines(rule, "cost")]
        self._must_be_accepted, self._minds_turns = must_be_accepted, grid.rules.minds_turns
        workspace = self._workspace = workspace or Workspace(grid)
        self._graph, self.kinds = workspace.graph, workspace.kinds(itinerary)
        self.slides = grid.features.slides
        self.uses_moves = self._minds_turns or self.slides is not None
        self.exchange_rate = grid.pricing.exchange_rate
        self._only_states: set[tuple[Any, Any]] | None = None
        self._families: dict[State, int] = {}

    def start_state(self, cell: Cell) -> State:
        rule_states = tuple([rule.start_at(cell) for rule in self.built_in])
        heading = self.grid.rules.heading if self._minds_turns else NO_HEADING
        itinerary_state = self.itinerary.start_at(cell)
        is_final = self._ends(rule_states, itinerary_state, cell)
        if is_final and self._own:
            is_final = self.may_end(self._own.start, cell)
        return State(rule_states, heading, STOPPED, itinerary_state, is_final)

    def transition(
        self, state: State, here: int, there: int, move: int, is_free_ahead: bool
    ) -> tuple[State, float] | None:
        """The state after a move and its extra cost, or None if the move is forbidden.

        It `is_free_ahead` if the mover slides on, unless a built-in rule forbids the next step.
        """
        if state.slide != STOPPED and move != state.slide:
            return None
        source, target = divmod(here, self.grid.cols), divmod(there, self.grid.cols)
        rule_states = self._step(state.rule_states, source, target)
        if rule_states is None:
            return None
        extra = self._extra_cost(state.rule_states, source, target) if self._priced else 0
        heading = state.heading
        if self._minds_turns and move < LINK:
            extra += self.grid.pricing.eighth_turn * abs(turn(heading, move))
            heading = move
        if is_free_ahead and self._slides_on(rule_states, there, move):
            return State(rule_states, heading, move, state.itinerary_state, False), extra
        itinerary_state = self.itinerary.step(state.itinerary_state, source, target)
        if (
            self._only_states is not None
            and (rule_states, itinerary_state) not in self._only_states
        ):
            return None
        is_final = self._ends(rule_states, itinerary_state, target)
        return State(rule_states, heading, STOPPED, itinerary_state, is_final), extra

    def _step(
        self, rule_states: tuple[Any, ...], here: Cell, there: Cell
    ) -> tuple[Any, ...] | None:
        after = []
        for rule, rule_state in zip(self.built_in, rule_states):
            rule_state = rule.step(rule_state, here, there)
            if rule_state is None:
                return None
            after.append(rule_state)
        return tuple(after)

    def _extra_cost(self, rule_states: tuple[Any, ...], here: Cell, there: Cell) -> float:
        total = sum(self.built_in[n].cost(rule_states[n], here, there) for n in self._priced)
        return self.grid.pricing.in_kernel_units(total)

    def _slides_on(self, rule_states: tuple[Any, ...], cell: int, move: int) -> bool:
        ahead, cols = self._graph.neighbour(cell, move), self.grid.cols
        return self._step(rule_states, divmod(cell, cols), divmod(ahead, cols)) is not None

    def _ends(self, rule_states: tuple[Any, ...], itinerary_state: Any, cell: Cell) -> bool:
        if not self.itinerary.ends_at(itinerary_state, cell):
            return False
        if not self._must_be_accepted:
            return True
        return all(rule.accepts(rule_state) for rule, rule_state in zip(self.built_in, rule_states))

    def may_end(self, own_state: Any, cell: Cell) -> bool:
        """Whether the user's rule lets a route end where the built-in ones do."""
        assert self._own
        if self._asks_for_goal and not self._own.is_goal(own_state, cell):
            return False
        return not self._must_be_accepted or bool(self._own.accepts(own_state))

    def unfinished(self, state: State) -> State:
        return state._replace(is_final=False)

    def describe(self, state: State) -> StateInfo:
        stage = state.itinerary_state if isinstance(self.itinerary, Stops) else 0
        targets: list[Target] = []
        rest, aim = 0.0, -1
        if self._heuristic:
            targets, rest = self._heuristic.estimate(state.itinerary_state)
            aim = self._heuristic.aim(state.itinerary_state)
        family = self._families.setdefault(state._replace(heading=NO_HEADING), len(self._families))
        return StateInfo(
            is_final=state.is_final,
            heading=state.heading,
            family=family,
            stage=stage,
            targets=targets,
            rest=rest,
            aim=aim,
        )

    def graph(self, allowed: bytes | None = None) -> StateGraph:
        """The nodes and their successors. With `allowed`, only those cells may be entered."""
        if self._own is None:
            return StateGraph(self._graph, self, allowed)
        from astar_cli.search.engines.rule_graph import RuleGraph, SuccessorGraph

        if self.grid.rules.has_own_moves:
            return SuccessorGraph(self._graph, self, self._own, self.grid.rules.connectivity)
        return RuleGraph(self._graph, self, allowed, self._own)

    def places(self, starts: Collection[Cell]) -> list[int]:
        """The starts, and the cells on which a built-in rule acts."""
        cells = {cell for rule in (*self.built_in, self.itinerary) for cell in rule.kinds}
        return sorted(map(self.grid.maze.index, cells | {*starts}))

    def coarse_search(self, starts: Collection[Cell]) -> StateSearch | None:
        """A search among the rules' cells, stops and goals alone, where that is exact and pays.

        With many keys there are thousands of states, and it saves meeting every cell in each. It
        is exact if nothing happens on the cells in between.
        """
        grid, itinerary = self.grid, self.itinerary
        if self.uses_moves or self._own or grid.rules.all_shortest or not grid.optimal:
            return None
        if grid.algorithm.keeps != "cheapest":
            return None
        places = self.places(starts)
        state_bits = sum(rule.state_bits for rule in self.built_in)
        if isinstance(itinerary, Tour):
            state_bits += len(itinerary.goals)
        # It takes a flood from each place, where the full search may take one for each state.
        if len(places) >= min(2**state_bits, MOST_COARSE_PLACES):
            return None
        graph = grid.graph()
        graph.contract(places)
        return self.search(starts, StateGraph(graph, self))

    def keep_to(self, coarse: StateSearch) -> None:
        """From now on, allow only the states on the route that a coarse search has found."""
        self._only_states, node = set(), coarse.current
        while node >= 0:
            state = coarse.graph.states[coarse.state_of(node)]
            self._only_states.add((state.rule_states, state.itinerary_state))
            node = coarse.parent(node)

    def search(
        self,
        starts: Collection[Cell],
        graph: StateGraph | None = None,
        most_nodes: int | None = None,
    ) -> StateSearch:
        """A search by the grid's algorithm, with its starts open."""
        grid = self.grid
        # If ways to a stop differ only in their heading, none is worth more than a U-turn.
        stop_margin = math.inf if has_rule_states(grid) else 4 * grid.pricing.eighth_turn
        search = StateSearch(
            graph or self.graph(),
            grid.weights,
            general_open_list(grid),
            self._workspace.first_nodes,
            keeps=grid.algorithm.keeps,
            reopens=callable(grid.rules.heuristic) and grid.algorithm.uses_g,
            tolerance=grid.pricing.tolerance,
            counts_turns=grid.rules.fewest_turns,
            eighth_turn=grid.pricing.eighth_turn,
            least_turn_cost=grid.pricing.eighth_turn * (2 if grid.rules.connectivity == 4 else 1),
            stop_margin=stop_margin,
            most_nodes=most_nodes or MOST_NODES,
        )
        search.stop_beyond(grid.f_limit)
        for start in starts:
            search.add_start(grid.maze.index(start), self.start_state(start))
        return search


def informed_space(grid: Grid, starts: Collection[Cell], itinerary: Itinerary) -> StateSpace:
    """A state space whose H is the grid's heuristic."""
    workspace = Workspace(grid)
    heuristic = Heuristic(grid, starts, itinerary, workspace)
    return StateSpace(grid, itinerary, heuristic, workspace=workspace)
