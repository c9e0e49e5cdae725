"""The quickest engine that does what a grid's rules ask. Each is imported when it is chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.open_lists import Heap
from astar_cli.search.pricing import Pricing

if TYPE_CHECKING:
    from astar_cli.search.grid import Grid

LEAST_CELLS_FOR_BUCKETS = 4096  # on fewer, setting them up takes longer than they save
_USUAL_JUMP = 32  # steps


def best_first(grid: Grid, keeps_g: bool) -> Search:
    """The kernel, or an engine that closes the same cells sooner."""
    rules, pricing = grid.rules, grid.pricing
    layout = grid.moves, grid.cols, pricing.step_costs
    newest_first = rules.ties == "newest"
    if not grid.optimal or rules.weight != 1:
        return Search(*layout, grid.cell_costs, grid.weights, Heap(newest_first), rules.directions)
    open_list = _open_list(grid, pricing.usual_rise)
    if rules.order or keeps_g:
        return Search(*layout, grid.cell_costs, grid.weights, open_list, rules.directions)
    if grid.cell_costs is not None:
        return _terrain(grid, grid.cell_costs, open_list)
    if pricing.exact and newest_first:
        from astar_cli.search.engines.multi_queue import LaneSearch

        return LaneSearch(*layout, open_list, pricing.metric)
    return Search(*layout, open_list=open_list)


def general_open_list(grid: Grid) -> Heap:
    """The general engine's. Buckets pay only where F never falls, and cannot rank by turns."""
    rules = grid.rules
    if grid.algorithm.keeps != "cheapest":
        return Heap(newest_first=grid.algorithm.keeps == "latest")
    if rules.fewest_turns or not grid.optimal:
        return Heap(rules.ties == "newest")
    return _open_list(grid, 2 * grid.pricing.usual_rise + 4 * grid.pricing.eighth_turn)


def _open_list(grid: Grid, span: float) -> Heap:
    """For a search in which F never falls, and seldom rises by more than `span` at once."""
    newest_first = grid.rules.ties == "newest"
    if len(grid.moves) < LEAST_CELLS_FOR_BUCKETS:
        return Heap(newest_first)
    from astar_cli.search.engines.open_lists import Buckets

    return Buckets(newest_first, span, len(grid.moves))


def _terrain(grid: Grid, cell_costs: Sequence[float], open_list: Heap) -> Search:
    from astar_cli.search.engines.terrain import GREATEST_RISE, RingSearch

    pricing = grid.pricing
    layout = grid.moves, grid.cols, pricing.step_costs, cell_costs, open_list
    if pricing.exact and open_list.newest_first and pricing.greatest_rise <= GREATEST_RISE:
        return RingSearch(*layout, int(pricing.greatest_rise))
    from astar_cli.search.engines.terrain import TerrainSearch

    return TerrainSearch(*layout)


def still_serves(search: Search, old: Pricing, new: Pricing) -> bool:
    """Whether an engine is still right once the range of the cells' costs has widened."""
    from astar_cli.search.engines.terrain import RingSearch

    return not old.uniform and old.exact == new.exact and not isinstance(search, RingSearch)


def jump_points(grid: Grid, keeps_g: bool) -> Search:
    from astar_cli.search.engines.jps import JumpSearch

    layout = grid.moves, grid.cols, grid.pricing.step_costs
    open_list = _open_list(grid, _USUAL_JUMP * grid.pricing.usual_rise)
    return JumpSearch(*layout, grid.rules.corners == "avoid", grid.weights, open_list)


def uninformed(grid: Grid, depth_first: bool) -> Search:
    from astar_cli.search.engines.uninformed import UninformedSearch

    layout = grid.moves, grid.cols, grid.pricing.step_costs
    return UninformedSearch(*layout, grid.cell_costs, depth_first, grid.rules.directions)
