"""The quickest engine and open list that do what a grid's rules ask."""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli.directions import READING_ORDER
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.multi_queue import MultiQueueSearch
from astar_cli.search.engines.open_lists import Buckets, Heap
from astar_cli.search.grid import Grid
from astar_cli.search.pricing import Pricing

LEAST_CELLS_FOR_BUCKETS = 4096  # on fewer, setting them up takes longer than they save
_USUAL_JUMP = 32  # steps


def plain_engine(grid: Grid, keeps_g: bool = False) -> Search:
    """The kernel, or an engine that closes the same cells sooner but keeps only the goal's G."""
    rules, pricing = grid.rules, grid.pricing
    if grid.algorithm.jumps:
        return _jump_points(grid)
    if grid.algorithm.keeps != "cheapest":
        return _uninformed(grid)
    layout = grid.moves, grid.cols, pricing.step_costs
    newest_first = rules.ties == "newest"
    if not grid.optimal or rules.weight != 1:
        return Search(*layout, grid.cell_costs, grid.weights, Heap(newest_first), rules.directions)
    open_list = rising_open_list(grid, pricing.usual_rise)
    if rules.directions != READING_ORDER or keeps_g or not rules.tiling.allows_fast_engines:
        return Search(*layout, grid.cell_costs, grid.weights, open_list, rules.directions)
    if grid.cell_costs is not None:
        return _terrain(grid, grid.cell_costs, open_list)
    if pricing.exact and newest_first and not rules.uses_landmarks:  # its queues need a metric
        return MultiQueueSearch(*layout, open_list, pricing.metric)
    return Search(*layout, open_list=open_list)


def general_open_list(grid: Grid) -> Heap:
    """The general engine's. Buckets pay only where F never falls, and cannot rank by turns."""
    rules, pricing = grid.rules, grid.pricing
    if grid.algorithm.keeps != "cheapest":
        return Heap(newest_first=grid.algorithm.keeps == "latest")
    if rules.fewest_turns or not grid.optimal:
        return Heap(rules.ties == "newest")
    return rising_open_list(grid, 2 * pricing.usual_rise + 4 * pricing.eighth_turn)


def still_serves(search: Search, old: Pricing, new: Pricing) -> bool:
    """Whether an engine is still right once the range of the cells' costs has widened."""
    from astar_cli.search.engines.terrain import DialSearch

    return not old.uniform and old.exact == new.exact and not isinstance(search, DialSearch)


def rising_open_list(grid: Grid, span: float) -> Heap:
    """For a search in which F never falls, and seldom rises by more than `span` at once."""
    newest_first = grid.rules.ties == "newest"
    if len(grid.moves) < LEAST_CELLS_FOR_BUCKETS:
        return Heap(newest_first)
    return Buckets(newest_first, span, len(grid.moves))


def _terrain(grid: Grid, cell_costs: Sequence[float], open_list: Heap) -> Search:
    from astar_cli.search.engines.terrain import GREATEST_RISE, DialSearch, TerrainSearch

    pricing = grid.pricing
    layout = grid.moves, grid.cols, pricing.step_costs, cell_costs, open_list
    if pricing.exact and open_list.newest_first and pricing.greatest_rise <= GREATEST_RISE:
        return DialSearch(*layout, int(pricing.greatest_rise))
    return TerrainSearch(*layout)


def _jump_points(grid: Grid) -> Search:
    from astar_cli.search.engines.jps import JumpSearch

    layout = grid.moves, grid.cols, grid.pricing.step_costs
    open_list = rising_open_list(grid, _USUAL_JUMP * grid.pricing.usual_rise)
    return JumpSearch(*layout, grid.rules.corners == "avoid", grid.weights, open_list)


def _uninformed(grid: Grid) -> Search:
    from astar_cli.search.engines.uninformed import UninformedSearch

    layout = grid.moves, grid.cols, grid.pricing.step_costs
    depth_first = grid.algorithm.keeps == "latest"
    return UninformedSearch(*layout, grid.cell_costs, depth_first, grid.rules.directions)
