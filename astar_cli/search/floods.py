"""Searches with no goal: what can be reached, and at what cost."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any

from astar_cli.buffers import byte_table
from astar_cli.directions import Cell
from astar_cli.model.regions import flood_fill
from astar_cli.model.results import Reach
from astar_cli.model.solution import CLOSED, UNSEEN
from astar_cli.options.places import Coverage
from astar_cli.search.engines.costs import keep_within, most_expensive
from astar_cli.search.engines.general import StateSearch
from astar_cli.search.engines.kernel import Search
from astar_cli.search.grid import Grid
from astar_cli.search.heuristics import relaxed_region
from astar_cli.search.query import EXPANSIONS_PER_RUN, Progress
from astar_cli.search.selection import plain_engine
from astar_cli.search.state_rules import Stops, has_rule_states
from astar_cli.search.state_space import StateSpace

_FIRST_RUN = 256
_IS_REACHED = byte_table({UNSEEN: 0}, default=1)
_IS_CLOSED = byte_table({CLOSED: 1})


def uninformed_grid(grid: Grid, algorithm: str = "dijkstra", **flags: Any) -> Grid:
    """A copy of the grid that searches with H = 0."""
    return grid.searched_by(
        algorithm=algorithm, heuristic="zero", weight=1, all_shortest=False, **flags
    )


def run_until(
    search: Search | StateSearch, is_done: Callable[[], bool], progress: Progress
) -> None:
    """Ask `is_done` seldom, as it may be slow, but never spread much farther than is needed."""
    ask_at = 0
    while not search.run(min(max(search.expanded, _FIRST_RUN), EXPANSIONS_PER_RUN)):
        if search.expanded >= ask_at:
            if is_done():
                return
            ask_at = search.expanded * 5 // 4
        if progress:
            progress(search.expanded)


def reachable(
    grid: Grid, starts: Collection[Cell], via: Sequence[Cell] = (), stopped: bool = False
) -> bytearray:
    """A byte a cell, which is 1 if a route can enter it, or can end on it `stopped` after `via`.

    The stops themselves must be in reach. Only routes within the grid's `max_cost` count.
    """
    if grid.rules.is_capped:
        return _reachable_within(grid, tuple(starts), via, stopped)
    if not grid.complication and (len(starts) == 1 or not via):
        return flood_fill(grid.moves, grid.cols, map(grid.maze.index, starts))
    # Depth first, the search collects every key before it tries the smaller sets of them.
    grid = uninformed_grid(grid, "dfs", turn_cost=0, fewest_turns=False)
    search = StateSpace(grid, Stops(via, None), must_be_accepted=False).search(starts)
    search.go_on_to(math.inf)
    most = relaxed_region(grid, starts)[0].count(1)

    def region() -> bytearray:
        return search.explored(stopped).translate(_IS_REACHED)

    run_until(search, lambda: region().count(1) == most, None)
    return region()


def _reachable_within(
    grid: Grid, starts: tuple[Cell, ...], via: Sequence[Cell], stopped: bool
) -> bytearray:
    if not via and not (stopped and grid.features.slides):
        return bytearray(reach(grid, starts, grid.rules.max_cost, (), None).reached)
    grid = uninformed_grid(grid, fewest_turns=False)
    search = StateSpace(grid, Stops(via, None), must_be_accepted=False).search(starts)
    search.go_on_to(grid.f_limit)
    run_until(search, lambda: False, None)
    return search.explored(stopped).translate(_IS_CLOSED)


def reach(
    grid: Grid,
    starts: tuple[Cell, ...],
    within: float | None,
    required: Sequence[Cell],
    progress: Progress,
) -> Reach:
    """Dijkstra's algorithm, as far as the cost `within`. A required cell counts as a goal does."""
    flooded = uninformed_grid(grid, fewest_turns=False)
    pricing, limit = flooded.pricing, math.inf
    if within is not None:
        within = Coverage.within.read(within)
        limit = pricing.greatest_within(within)
    if flooded.is_plain and len(starts) == 1:
        g = ending_g = _plain_costs(flooded, starts[0], limit, progress)
    elif coarse := StateSpace(flooded, Stops((), ())).coarse_search(starts):
        # There is then no slide and no user's rule, so a route can end wherever it can go.
        g = ending_g = _costs_from_coarse(flooded, starts, coarse, limit, progress)
    else:
        g, ending_g = _general_costs(flooded, starts, required, limit, progress)
    ending_costs = {cell: ending_g[grid.maze.index(cell)] for cell in required}
    missed = [cell for cell, cost in ending_costs.items() if cost == math.inf or cost > limit]
    reached = keep_within(g, limit)
    farthest = most_expensive(g, pricing.tolerance)
    pricing.total(g[farthest])  # refuses what cannot be added exactly
    return Reach(
        maze=grid.maze,
        rules=grid.rules,
        starts=starts,
        within=within,
        reached=reached,
        g=g,
        units=pricing,
        farthest=divmod(farthest, grid.cols),
        required=required,
        missed=missed,
    )


def _plain_costs(grid: Grid, start: Cell, limit: float, progress: Progress) -> Any:
    search = plain_engine(grid, keeps_g=True)
    search.begin(grid.maze.index(start), grid.goals(()))
    run_until(search, lambda: search.g[search.current] > limit, progress)
    return search.least_costs()


def _costs_from_coarse(
    grid: Grid, starts: Sequence[Cell], coarse: StateSearch, limit: float, progress: Progress
) -> Any:
    """The coarse search prices the rules' cells, and one flood from those prices the rest."""
    space, region = StateSpace(grid, Stops((), ())), relaxed_region(grid, starts)[0]
    places = [place for place in space.places(starts) if region[place]]
    coarse.go_on_to(limit)
    run_until(coarse, lambda: coarse.explored().count(CLOSED) == len(places), progress)
    g = coarse.least_costs()
    # The flood enters none of those, so one state serves it throughout.
    between = bytes(kind == 0 for kind in space.kinds)
    flood, state = space.search((), space.graph(between)), space.start_state(starts[0])
    for place in places:
        if g[place] < math.inf:
            flood.add_start(place, state, g[place])
    flood.go_on_to(limit)
    run_until(flood, lambda: False, progress)
    return flood.least_costs()


def _general_costs(
    grid: Grid, starts: Sequence[Cell], goals: Sequence[Cell], limit: float, progress: Progress
) -> tuple[Any, Any]:
    """The least cost of entering each cell, and of a route that ends on each of `goals`."""
    space = StateSpace(grid, Stops((), goals))
    search = space.search(starts)
    search.go_on_to(limit)
    if has_rule_states(grid):
        # There may be no end of states, but the search can stop once it has all that it may get.
        region = relaxed_region(grid, starts)[0]
        cells, ends = region.count(1), sum(region[grid.maze.index(goal)] for goal in set(goals))

        def is_done() -> bool:
            arrived = set(map(search.cell_of, search.arrivals))
            return len(arrived) == ends and search.explored().count(CLOSED) == cells

        run_until(search, is_done, progress)
    else:
        run_until(search, lambda: False, progress)
    return search.least_costs(), search.least_costs(only_final=True)
