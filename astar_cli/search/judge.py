"""Judge someone's route by the successors that the search uses, and say where it goes wrong."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from typing import NamedTuple

from astar_cli.buffers import ints_from
from astar_cli.directions import COMPASS, LINK, MOVE_NAMES, NO_HEADING, STEPS, Cell, cell_text
from astar_cli.errors import MazeError
from astar_cli.mechanics.base import mechanics_of
from astar_cli.model.maze import WALL
from astar_cli.model.regions import wrapped_neighbour
from astar_cli.model.results import Assessment
from astar_cli.model.route import Path, Route
from astar_cli.model.solution import Solution
from astar_cli.search.all_shortest import path_covering
from astar_cli.search.engines.general import StateSearch
from astar_cli.search.engines.salesman import is_better
from astar_cli.search.engines.state_graph import SearchTooLarge
from astar_cli.search.grid import Grid
from astar_cli.search.planner import itinerary_of
from astar_cli.search.query import EXPANSIONS_PER_RUN
from astar_cli.search.state_rules import Stops
from astar_cli.search.state_space import STOPPED, State, StateSpace, informed_space

MOST_NODES_ON_MARKS = 2_000_000  # and a few for each mark


class _Walk(NamedTuple):
    """A legal route so far, as a linked list from its last step."""

    cell: int
    state: int
    g: float = 0
    turns: int = 0
    move: int = 0
    before: _Walk | None = None


class Judge:
    """Compares answers with a solution that is known to be shortest."""

    def __init__(self, shortest: Solution) -> None:
        self._shortest, self._grid, self._maze = shortest, Grid.of(shortest), shortest.maze
        self._space = StateSpace(self._grid, itinerary_of(self._grid, shortest))
        self._graph = self._space.graph()

    def moves(self, moves: Iterable[int]) -> Assessment:
        """Judge headings and link moves, from whichever start suits them best."""
        walks = [self._begin(start) for start in self._shortest.starts]
        for step, move in enumerate(moves, 1):
            longer = self._extend(walks, lambda taken, _, move=move: taken == move)  # type: ignore[misc]
            if not longer:
                return self._bad_move(walks[0], step, move)
            walks = longer
        return self._verdict(walks)

    def cells(self, cells: Iterable[Cell]) -> Assessment:
        """Judge every cell of a route, from its start."""
        starts, route = self._shortest.starts, map(_as_cell, cells)
        first = next(route, starts[0])
        if first not in starts:
            start = f"the start {cell_text(starts[0])}" if len(starts) == 1 else "a start"
            problem = f"it begins at {cell_text(first)}, not at {start}"
            return self._illegal(self._begin(starts[0]), problem, 1, first)
        walks = [self._begin(first)]
        for step, cell in enumerate(route, 1):
            index = self._maze.index(cell) if self._maze.contains(cell) else None
            longer = self._extend(walks, lambda _, there, index=index: there == index)  # type: ignore[misc]
            if not longer:
                return self._bad_cell(walks[0], step, cell)
            walks = longer
        return self._verdict(walks)

    def marks(self, blocks: Collection[int]) -> Assessment:
        """Judge a drawing, given the places in `Maze.blocks` that it marks. Marks have no order."""
        ground = self._maze.blocks[0]
        on_walls = {block for block in blocks if ground[block] == WALL}
        under = (self._cells_under(block) for block in blocks if block not in on_walls)
        marks = {self._maze.index(cell) for cells in under for cell in cells}
        stops = set(map(self._maze.index, self._shortest.via))  # they are drawn as the path is
        if not (self._shortest or on_walls or marks - stops):
            return self._verdict([self._begin(self._shortest.start)])
        try:
            if on_walls:
                return self._mark_on_wall(min(on_walls), marks)
            return self._judge_marks(marks)
        except SearchTooLarge:
            raise MazeError(
                "there are too many ways along the marks to tell which was meant",
                "give the route as moves or as cells",
            ) from None

    # Walking.

    def _begin(self, start: Cell) -> _Walk:
        return _Walk(self._maze.index(start), self._graph.number(self._space.start_state(start)))

    def _state(self, walk: _Walk) -> State:
        state: State = self._graph.states[walk.state]
        return state

    def _extend(self, walks: list[_Walk], fits: Callable[[int, int], bool]) -> list[_Walk]:
        """Each walk, one step longer by each legal move and cell that `fits`.

        There are several only where an answer is ambiguous, as when a portal's twin is next door.
        """
        best: dict[tuple[int, int], _Walk] = {}
        headings = self._grid.rules.tiling.headings
        for walk in walks:
            here = [self._cell(walk)]
            for move, cell, state, cost in self._graph.successors(walk.cell, walk.state):
                if fits(headings(here, bytes([move]))[0], cell):
                    is_turn = move < LINK and self._state(walk).heading not in (NO_HEADING, move)
                    longer = _Walk(cell, state, walk.g + cost, walk.turns + is_turn, move, walk)
                    best[cell, state] = self._better(longer, best.get((cell, state)))
        return list(best.values())

    def _better(self, walk: _Walk, rival: _Walk | None) -> _Walk:
        tolerance = self._grid.pricing.tolerance
        if rival is None or is_better(walk.g, walk.turns, rival.g, rival.turns, tolerance):
            return walk
        return rival

    def _route(self, last: _Walk) -> Route:
        walks = [last]
        while walks[-1].before is not None:
            walks.append(walks[-1].before)
        walks.reverse()
        cells, moves = ints_from(walk.cell for walk in walks), bytes(w.move for w in walks[1:])
        return self._grid.route(Path(cells, self._grid.cols), moves, [walk.g for walk in walks])

    # Verdicts.

    def _verdict(self, walks: list[_Walk]) -> Assessment:
        shortest, best = self._shortest, None
        if not shortest and walks[0].before is None:  # it rightly says that there is no path
            return Assessment("shortest", self._route(walks[0]), shortest)
        for walk in walks:
            if self._left_undone(walk) is None:
                best = self._better(walk, best)
        if best is None and walks[0].before is None:
            return self._illegal(walks[0], "it gives no route, and there is one")
        if best is None:
            return self._illegal(walks[0], self._left_undone(walks[0]))
        route, cost = self._route(best), self._grid.pricing.total(best.g)
        least = math.inf if shortest.cost is None else shortest.cost
        tolerance = self._grid.pricing.tolerance
        if tolerance:  # each step may add a rounding error
            tolerance = max(tolerance, len(route.path) * math.ulp(1))
        if cost > least * (1 + tolerance):
            return Assessment("longer", route, shortest, cost)
        if shortest.rules.fewest_turns and route.turns > (shortest.turns or 0):
            turns = "1 turn" if route.turns == 1 else f"{route.turns:,} turns"
            problem = f"it has {turns}, where {shortest.turns} would do"
            return Assessment("longer", route, shortest, cost, problem=problem)
        return Assessment("shortest", route, shortest, cost)

    def _illegal(
        self, walk: _Walk, problem: str | None, step: int | None = None, fault: Cell | None = None
    ) -> Assessment:
        if fault is None or not self._maze.contains(fault):
            fault = self._cell(walk)
        return Assessment("illegal", self._route(walk), self._shortest, None, step, problem, fault)

    def _cell(self, walk: _Walk) -> Cell:
        return divmod(walk.cell, self._grid.cols)

    def _left_undone(self, walk: _Walk) -> str | None:
        """Why a legal walk is not a whole route, if it is not."""
        state, cell, itinerary = self._state(walk), self._cell(walk), self._space.itinerary
        if state.is_final:
            return None
        if state.slide != STOPPED:
            return f"it ends at {cell_text(cell)}, where the mover is still sliding"
        if isinstance(itinerary, Stops):
            if not itinerary.ends_at(state.itinerary_state, cell):
                return self._missed_stop(walk, itinerary)
        elif unvisited := itinerary.unvisited(state.itinerary_state):
            problem = f"it never visits the goal {cell_text(itinerary.goals[unvisited[0]])}"
            return f"{problem}, nor {len(unvisited) - 1:,} more" if len(unvisited) > 1 else problem
        elif (home := state.itinerary_state[1]) and cell != home:
            return f"it stops at {cell_text(cell)}, and does not return to {cell_text(home)}"
        if not isinstance(itinerary, Stops) and self._was_complete(walk):
            return None  # a tour may go on after its last goal
        return f"the rule does not accept the route as it ends at {cell_text(cell)}"

    def _missed_stop(self, walk: _Walk, stops: Stops) -> str:
        made, path, goals = (
            self._state(walk).itinerary_state,
            self._route(walk).path,
            self._shortest.goals,
        )
        if made < len(stops.via):
            problem = f"it misses the stop {cell_text(stops.via[made])}"
            return f"{problem} in its turn" if stops.via[made] in path else problem
        goal = f"the goal {cell_text(goals[0])}" if len(goals) == 1 else "a goal"
        relation = "past" if self._was_complete(walk) else "short of"
        return f"it stops at {cell_text(path[-1])}, {relation} {goal}"

    def _was_complete(self, walk: _Walk) -> bool:
        """Whether the walk could have ended at an earlier step."""
        earlier = walk.before
        while earlier is not None and not self._state(earlier).is_final:
            earlier = earlier.before
        return earlier is not None

    # Why a step is not legal.

    def _bad_move(self, walk: _Walk, step: int, move: int) -> Assessment:
        here = self._cell(walk)
        if move < LINK:
            directions = self._grid.rules.tiling.directions(here)
            if move not in directions:
                moves = " ".join(map(MOVE_NAMES.__getitem__, directions))
                return self._illegal(walk, f"{MOVE_NAMES[move]} is none of the moves {moves}", step)
            there = self._ahead(here, directions[move])
            return self._illegal(walk, self._objection(walk, directions[move], there), step, there)
        for link_move, target in self._links_from(here):
            if link_move == move:
                return self._illegal(walk, self._objection(walk, move, target), step, target)
        link = "portal" if move == LINK else "way to that storey"
        return self._illegal(walk, f"there is no {link} at {cell_text(here)}", step)

    def _bad_cell(self, walk: _Walk, step: int, there: Cell) -> Assessment:
        here = self._cell(walk)
        if self._grid.rules.has_own_moves:
            return self._illegal(walk, _why_no_successor(self._grid, here, there), step, there)
        directions = self._grid.rules.tiling.directions(here).values()
        steps = [(direction, self._ahead(here, direction)) for direction in directions]
        for move, target in chain(self._links_from(here), steps):
            if target == there:
                return self._illegal(walk, self._objection(walk, move, there), step, there)
        problem = f"{cell_text(here)} to {cell_text(there)} is more than one step"
        if here == there:
            problem = f"it stays at {cell_text(here)}"
        return self._illegal(walk, problem, step, there)

    def _ahead(self, cell: Cell, direction: int) -> Cell:
        grid = self._grid
        if not grid.rules.wrap:
            return cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]
        storey_rows, index = grid.rows // grid.features.storeys, self._maze.index(cell)
        return divmod(wrapped_neighbour(index, direction, storey_rows, grid.cols), grid.cols)

    def _links_from(self, cell: Cell) -> list[tuple[int, Cell]]:
        edges = self._graph.graph.edges(self._maze.index(cell))
        return [(move, divmod(end, self._grid.cols)) for move, end in edges if move >= LINK]

    def _objection(self, walk: _Walk, move: int, there: Cell) -> str:
        state, here = self._state(walk), self._cell(walk)
        if move < LINK and not self._grid.moves[walk.cell] >> move & 1:
            return _why_blocked(self._grid, here, move, there)
        if state.slide not in (STOPPED, move):
            return f"the mover is still sliding {COMPASS[state.slide]} at {cell_text(here)}"
        for rule, rule_state in zip(self._space.built_in, state.rule_states):
            if rule.step(rule_state, here, there) is None:
                return rule.objection(there)
        return f"the rule forbids {cell_text(here)} to {cell_text(there)}"

    # Drawings.

    def _cells_under(self, block: int) -> list[Cell]:
        """The cell of a block or, among thin walls, the cells on either side of it."""
        maze = self._maze
        row, col = divmod(block, maze.blocks[2])
        if maze.lattice is None:
            return [(row, col)]
        around = {(r, c) for r in ((row - 1) // 2, row // 2) for c in ((col - 1) // 2, col // 2)}
        return sorted(filter(maze.contains, around))

    def _mark_on_wall(self, block: int, marks: set[int]) -> Assessment:
        cells = self._cells_under(block)
        if len(cells) == 2:
            where = f"between {cell_text(cells[0])} and {cell_text(cells[1])}"
        else:
            where = f"{'beside' if self._maze.lattice else 'at'} {cell_text(cells[0])}"
        route = self._farthest_route(self._search_along(marks))
        problem = f"the mark {where} is on a wall"
        return Assessment("illegal", route, self._shortest, problem=problem, fault=cells[0])

    def _farthest_route(self, search: StateSearch) -> Route:
        last = max(search.cheapest_nodes().values(), key=search.g.__getitem__)
        return self.cells(self._cells_to(search, last)).route

    def _judge_marks(self, marks: set[int]) -> Assessment:
        search = self._search_along(marks)
        if not search.found:
            route = self._farthest_route(search)
            end = route.path[-1]
            problem = f"no legal route stays on the marks; they lead as far as {cell_text(end)}"
            if self._shortest.via or self._shortest.rules.visit_all:
                problem = "no legal route stays on the marks and makes every stop"
            return Assessment("illegal", route, self._shortest, problem=problem, fault=end)
        cheapest = self.cells(self._cells_to(search, search.current))
        spare = marks.difference(cheapest.route.path.indexes)
        if not spare:
            return cheapest
        has_free_moves = self._grid.pricing.costs.cheapest == 0
        if cheapest and (covering := path_covering(search, marks, has_free_moves)):
            return self.cells(divmod(cell, self._grid.cols) for cell in covering)
        fault = divmod(min(spare), self._grid.cols)
        problem = f"the best route along the marks does not need the one at {cell_text(fault)}"
        if len(spare) > 1:
            problem += f", nor {len(spare) - 1:,} more"
        return Assessment("longer", cheapest.route, self._shortest, problem=problem, fault=fault)

    def _search_along(self, marks: set[int]) -> StateSearch:
        """A search that enters only marks, and cells whose own symbols a drawing may leave."""
        grid, shortest, features = self._grid, self._shortest, self._grid.features
        allowed = bytearray(grid.rows * grid.cols)
        unmarked = [c for each in mechanics_of(self._maze) for c in each.left_unmarked(self._maze)]
        link_ends = [end for link in features.links for end in (link.source, link.target)]
        ends = (*shortest.starts, *shortest.via, *shortest.goals)
        for cell in (*ends, *unmarked, *link_ends):
            allowed[self._maze.index(cell)] = 1
        for mark in marks:
            allowed[mark] = 1
        itinerary = self._space.itinerary
        if isinstance(itinerary, Stops):  # without H, so that a failure shows how far it gets
            space = StateSpace(grid, itinerary)
        else:
            space = informed_space(grid, shortest.starts, itinerary)
        most_nodes = MOST_NODES_ON_MARKS + 8 * len(marks)
        search = space.search(shortest.starts, space.graph(bytes(allowed)), most_nodes)
        while not search.run(EXPANSIONS_PER_RUN):
            pass
        return search

    def _cells_to(self, search: StateSearch, node: int) -> list[Cell]:
        return [divmod(cell, self._grid.cols) for cell in search.path_to(node)[0]]


def _why_blocked(grid: Grid, here: Cell, direction: int, there: Cell) -> str:
    """Why a step is not in the byte of legal moves."""
    maze, rules, features = grid.maze, grid.rules, grid.features
    step, (down, right) = f"{cell_text(here)} to {cell_text(there)}", STEPS[direction]
    storey_rows = maze.rows // features.storeys
    if not maze.contains(there) or here[0] // storey_rows != there[0] // storey_rows:
        return f"{step} leaves the grid"
    if not maze.is_open(there):
        return f"{cell_text(there)} is a wall"
    if down and right and rules.connectivity == 4:
        return f"{step} is diagonal, and moves are 4-way"
    if maze.ground[maze.index(there)] != maze.ground[maze.index(here)]:
        return f"{step} goes between land and water"
    if features.exits and not features.exits[maze.index(here)] >> direction & 1:
        objections = (
            each.exit_objection(maze, here, direction, there) for each in mechanics_of(maze)
        )
        return next(filter(None, objections), f"{step} goes through a wall")
    side = maze.block_index(here) + down * maze.blocks[2] + right
    if maze.lattice and (rules.wrap or maze.lattice[side] == WALL):
        return f"{step} goes through a wall"
    if not (down and right and grid.clearance.is_open(there)):
        return f"the mover has no room at {cell_text(there)}"
    return f"{step} {'cuts a corner' if rules.corners == 'avoid' else 'squeezes between corners'}"


def _why_no_successor(grid: Grid, here: Cell, there: Cell) -> str:
    step = f"{cell_text(here)} to {cell_text(there)}"
    if not grid.maze.contains(there):
        return f"{step} leaves the grid"
    if not grid.maze.is_open(there):
        return f"{cell_text(there)} is a wall"
    if here == there:
        return f"the rule allows no wait at {cell_text(here)}"
    return f"the rule has no move from {step}"


def _as_cell(cell: Cell) -> Cell:
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise MazeError(f"a route is cells, each (row, col), not {cell!r}") from None
    return row, col
