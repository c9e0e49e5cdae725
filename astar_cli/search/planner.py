"""Every query but one plain search: stops, tours, partial routes, and mazes with rules."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from itertools import accumulate, compress, count

from astar_cli.buffers import copy_of
from astar_cli.directions import Cell
from astar_cli.model.features import Features
from astar_cli.model.maze import FLOOR, Maze
from astar_cli.model.route import Path
from astar_cli.model.solution import Solution
from astar_cli.options.rules import SHORTEST
from astar_cli.search.all_shortest import count_paths
from astar_cli.search.engines.general import StateSearch
from astar_cli.search.engines.goals import Goals, nearest_cells
from astar_cli.search.engines.kernel import Search
from astar_cli.search.floods import reachable
from astar_cli.search.grid import Grid
from astar_cli.search.heuristics import Heuristic
from astar_cli.search.pricing import CostRange, Pricing
from astar_cli.search.query import EXPANSIONS_PER_RUN, Progress, Query, RawRoute
from astar_cli.search.selection import plain_engine
from astar_cli.search.state_rules import Itinerary, OwnGoal, Stops, Tour, has_rule_states
from astar_cli.search.state_space import StateSpace
from astar_cli.search.tours import plan_tour
from astar_cli.search.workspace import Workspace

# A search near the goal looks at so many cells, and then at four times as many, up to a share of
# the map. On a map with few cells, measuring it all is as quick.
FIRST_NEARBY_CELLS, MOST_NEARBY_SHARE = 32, 1 / 32
LEAST_CELLS_FOR_NEARBY = 4096


class Planner:
    """Finds routes on one grid, and counts the work.

    `kernel` is its engine if it is plain. It and the `workspace` may come from earlier queries.
    """

    def __init__(
        self,
        grid: Grid,
        kernel: Search | None = None,
        progress: Progress = None,
        workspace: Workspace | None = None,
    ) -> None:
        self._grid, self._kernel, self._progress = grid, kernel, progress
        self._workspace = workspace or Workspace(grid)
        self.expanded = self.opened = 0

    def answer(self, query: Query, snapshot: Grid) -> Solution:
        """The solution keeps the grid `snapshot`, which is the same as this planner's is now."""
        if self._grid.rules.visit_all:
            return self._tour(query, snapshot)
        found = self.follow(query.starts, itinerary_of(self._grid, query))
        if found:
            return self._solution(query, snapshot, found)
        made = stops_in_reach(self._grid, query.starts, query.via)
        goals = () if self._grid.rules.has_own_goal else query.goals
        missed = query.via[len(made) : len(made) + 1] or goals
        if query.partial:
            end = closest(self._grid, query.starts, made, missed)
            planner = Planner(self._grid, self._kernel, self._progress, self._workspace)
            found = planner.follow(query.starts, Stops(made, [end]), must_be_accepted=False)
        return query.solution(snapshot, found, self.expanded, self.opened, missed)

    def _tour(self, query: Query, snapshot: Grid) -> Solution:
        grid, found, is_best = self._grid, None, True
        if has_rule_states(grid) or grid.rules.all_shortest:
            found = self.follow(query.starts, itinerary_of(grid, query))
        elif missed := self._out_of_reach(query):
            self.follow(query.starts, Stops((), missed[:1]))  # for the count of what it can reach
        elif plan := plan_tour(grid, query.starts, query.goals, self._progress):
            found = self.follow(plan.starts, Stops(plan.stops[:-1], plan.stops[-1:]))
            is_best = plan.is_best
        if found is None:
            missed = self._out_of_reach(query) or query.goals
            return query.solution(snapshot, None, self.expanded, self.opened, missed)
        solution = self._solution(query, snapshot, found)
        solution.optimal = grid.optimal and is_best
        return solution

    def _out_of_reach(self, query: Query) -> tuple[Cell, ...]:
        region = reachable(self._grid, query.starts, stopped=True)
        return tuple(goal for goal in query.goals if not region[self._grid.maze.index(goal)])

    def _solution(self, query: Query, snapshot: Grid, found: RawRoute) -> Solution:
        solution = query.solution(snapshot, found, self.expanded, self.opened)
        if snapshot.rules.all_shortest:
            solution.path_count, cells = count_paths(self._general)
            solution.on_shortest = Path(cells, snapshot.cols)
        return solution

    def follow(
        self, starts: Sequence[Cell], itinerary: Itinerary, must_be_accepted: bool = True
    ) -> RawRoute | None:
        """The best route from any of `starts` that does all that the itinerary asks."""
        if self._grid.is_plain and len(starts) == 1 and isinstance(itinerary, Stops):
            return self._leg_by_leg(starts[0], itinerary)
        search = self._search_nearby(starts, itinerary, must_be_accepted)
        search = search or self._search_all(starts, itinerary, must_be_accepted)
        if search is None:
            return None
        self._general = search
        self._run(search)
        return found_by(self._grid, search) if search.found else None

    def _search_nearby(
        self, starts: Sequence[Cell], itinerary: Itinerary, must_be_accepted: bool
    ) -> StateSearch | None:
        """A finished search that has flooded only around its targets, if that settles the query.

        It closes no node whose H is unmeasured, so more of a flood would not have changed it.
        """
        grid, most_cells = self._grid, FIRST_NEARBY_CELLS
        size = grid.rows * grid.cols
        needs_floods = grid.rules.heuristic == "auto" or grid.features.rules
        if not needs_floods or isinstance(itinerary, Tour) or size < LEAST_CELLS_FOR_NEARBY:
            return None
        while most_cells <= MOST_NEARBY_SHARE * size:
            heuristic = Heuristic(grid, starts, itinerary, self._workspace, most_cells)
            space = StateSpace(grid, itinerary, heuristic, must_be_accepted, self._workspace)
            search = space.search(starts)
            search.stop_beyond(min(heuristic.horizon, grid.f_limit))
            while search.expanded < most_cells and not search.finished:
                search.run(min(most_cells, EXPANSIONS_PER_RUN))
            if search.found or (search.finished and heuristic.horizon >= grid.f_limit):
                return search
            most_cells *= 4
        return None

    def _search_all(
        self, starts: Sequence[Cell], itinerary: Itinerary, must_be_accepted: bool
    ) -> StateSearch | None:
        """A search of the whole map, not yet run; or None if a coarse one has found no route."""
        heuristic = Heuristic(self._grid, starts, itinerary, self._workspace)
        space = StateSpace(self._grid, itinerary, heuristic, must_be_accepted, self._workspace)
        if coarse := space.coarse_search(starts):
            self._run(coarse)
            if not coarse.found:
                return None
            space.keep_to(coarse)
        return space.search(starts)

    def _leg_by_leg(self, start: Cell, stops: Stops) -> RawRoute | None:
        """In a plain maze the best route is made of the best legs."""
        grid, index = self._grid, self._grid.maze.index
        kernel = self._kernel = self._kernel or plain_engine(grid)
        here, g = index(start), 0.0
        cells: list[bytes] = []
        directions: list[bytes] = []
        for targets in [*([stop] for stop in stops.via), stops.goals or ()]:
            kernel.begin(here, grid.goals(map(index, targets)))
            kernel.stop_beyond(grid.f_limit - g)
            self._run(kernel)
            if not kernel.found:
                return None
            leg_cells, leg_directions = kernel.path()
            cells.append(bytes(leg_cells[1:] if cells else leg_cells))
            directions.append(leg_directions)
            here, g = kernel.current, g + kernel.g[kernel.current]
        stop_steps = tuple(accumulate(map(len, directions[:-1])))
        return RawRoute(copy_of(b"".join(cells)), b"".join(directions), g, stop_steps)

    def _run(self, search: Search | StateSearch) -> None:
        while not search.run(EXPANSIONS_PER_RUN):
            if self._progress:
                self._progress(self.expanded + search.expanded)
        self.expanded += search.expanded
        self.opened += search.opened


def itinerary_of(grid: Grid, query: Query | Solution) -> Itinerary:
    if grid.rules.visit_all:
        return Tour(query.goals, query.starts if grid.rules.return_ else ())
    if grid.rules.has_own_goal:
        return OwnGoal(query.via, query.goals)
    return Stops(query.via, query.goals)


def found_by(grid: Grid, search: StateSearch) -> RawRoute:
    """The route that the general engine has found."""
    node = search.current
    cells, directions, g, h = search.path_to(node)
    states = search.own_states_to(node) if grid.rules.rule else None
    return RawRoute(cells, directions, g[-1], tuple(search.stop_steps(node)), (g, h), states)


def stops_in_reach(grid: Grid, starts: Sequence[Cell], via: Sequence[Cell]) -> Sequence[Cell]:
    """As many of the stops as can be made in order."""
    region = None
    for number, stop in enumerate(via):
        if region is None or grid.complication or grid.rules.is_capped or len(starts) > 1:
            region = reachable(grid, starts, via[:number], stopped=True)
        if not region[grid.maze.index(stop)]:
            return via[:number]
    return via


def closest(
    grid: Grid, starts: Sequence[Cell], via: Sequence[Cell], goals: Collection[Cell]
) -> Cell:
    """The cell nearest to a goal on which a route by the stops can end; of equals, the cheapest."""
    exact = grid.searched_by(**SHORTEST, all_shortest=False)
    region = reachable(grid, starts, via, stopped=True)
    nearest = _nearest(exact, region, list(map(grid.maze.index, goals)))
    cells = [divmod(cell, grid.cols) for cell in nearest]
    if len(cells) == 1:
        return cells[0]
    found = Planner(exact).follow(starts, Stops(via, cells), must_be_accepted=False)
    assert found
    return divmod(found.cells[-1], grid.cols)


def _nearest(grid: Grid, region: bytearray, goals: list[int]) -> list[int]:
    """The cells of a region that would be nearest to a goal if there were no walls or costs."""
    steps = Pricing(grid.rules, CostRange())
    aim = Goals(goals, grid.rows, grid.cols, steps.metric, stagger=grid.rules.tiling.stagger)
    nearest = nearest_cells(region, aim, steps.tolerance)
    if grid.has_shortcuts:
        features, size = grid.features, len(region)
        empty = Maze(grid.rows, grid.cols, bytes([FLOOR]) * size)
        empty.features = Features(
            links=features.links, storeys=features.storeys, stacked=features.stacked
        )
        graph = Grid(empty, grid.rules, CostRange()).graph()
        graph.reverse()
        # The way is no longer than that across the grid, unless it leads to another storey.
        for limit in aim.estimate(*divmod(nearest[0], grid.cols)), math.inf:
            graph.limit = limit + steps.step_costs[0]  # a step more, for rounding
            distances = graph.distances(goals, bytes(size))
            least = min(compress(distances, region)) * (1 + steps.tolerance)
            if least < math.inf:
                return [cell for cell in compress(count(), region) if distances[cell] <= least]
    return nearest
