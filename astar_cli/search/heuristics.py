"""H for the general engine: the estimate to the next target, plus one for all that follows it."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from astar_cli.buffers import byte_table, doubles_from
from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.model.maze import WALL
from astar_cli.options.rules import OwnHeuristic
from astar_cli.search.engines.costs import keep_within
from astar_cli.search.engines.salesman import spanning_tree_cost
from astar_cli.search.engines.state_graph import MetricTarget, NearbyTarget, TableTarget, Target
from astar_cli.search.grid import Grid
from astar_cli.search.selection import rising_open_list
from astar_cli.search.state_rules import Itinerary, Stops, Tour
from astar_cli.search.workspace import Workspace

MOST_TABLE_ENTRIES = 2**25  # of exact distances, for several targets; past that H is 0
_JUST_UNDER = 1 - 1e-9  # by more than any tolerance of rounding

Estimate = tuple[list[Target], float]  # H is the least of the targets' estimates, plus the number


class Heuristic:
    """What is left of an itinerary from each of its states, as a lower bound.

    With `most_cells`, `auto` measures only so many cells around each target, and takes no rule's
    obstacles into account. Every node whose F is at most `horizon` then has a measured H.
    """

    def __init__(
        self,
        grid: Grid,
        starts: Collection[Cell],
        itinerary: Itinerary,
        workspace: Workspace,
        most_cells: int | None = None,
    ) -> None:
        self._workspace, self._most_cells, self.horizon = workspace, most_cells, math.inf
        self._grid, self._starts, self._itinerary = grid, starts, itinerary
        self._tour_estimates: dict[Any, Estimate] = {}
        places: list[Collection[Cell]]
        if isinstance(itinerary, Stops):
            places = [*([stop] for stop in itinerary.via), itinerary.goals or ()]
        else:
            self._homes = list(itinerary.homes)
            places = [[cell] for cell in (*itinerary.goals, *self._homes)]
        entries = len(places) * grid.rows * grid.cols
        is_too_large = len(places) > 1 and entries > MOST_TABLE_ENTRIES
        self._is_zero = grid.rules.heuristic == "zero"
        self._is_zero |= not all(places) and not callable(grid.rules.heuristic)
        self._is_zero |= grid.rules.heuristic == "auto" and is_too_large
        self._places = places
        self._targets = [] if self._is_zero else [self._target(cells) for cells in places]

    def estimate(self, state: Any) -> Estimate:
        if self._is_zero:
            return [], 0
        if isinstance(self._itinerary, Stops):
            return [self._targets[state]], self._beyond_stops[state]
        if state not in self._tour_estimates:
            self._tour_estimates[state] = self._rest_of_tour(self._itinerary, state)
        return self._tour_estimates[state]

    def aim(self, state: Any) -> int:
        """The one cell that must be reached next, if only a straight line avoids a turn; or -1."""
        grid = self._grid
        if self._is_zero or grid.has_shortcuts or not isinstance(self._itinerary, Stops):
            return -1
        if callable(grid.rules.heuristic):  # it may have counted that turn already
            return -1
        cells = self._places[state]
        return grid.maze.index(next(iter(cells))) if len(cells) == 1 else -1

    @cached_property
    def _beyond_stops(self) -> list[float]:
        """For each stop, the estimates from it on through the others, to a goal."""
        beyond = [0.0]
        for number in range(len(self._places) - 1, 0, -1):
            [stop] = self._places[number - 1]
            beyond.append(beyond[-1] + self._targets[number].estimate(self._grid.maze.index(stop)))
        return beyond[::-1]

    def _rest_of_tour(self, tour: Tour, state: tuple[int, Cell | None]) -> Estimate:
        """To the nearest unvisited goal, along a spanning tree of them all, and then home."""
        unvisited, places = tour.unvisited(state), len(self._places)
        home = None if state[1] is None else len(tour.goals) + self._homes.index(state[1])
        if not unvisited:
            return ([] if home is None else [self._targets[home]]), 0
        rest = spanning_tree_cost(self._between_places, places, unvisited)
        if home is not None:
            rest += min(self._between_places[goal * places + home] for goal in unvisited)
        return [self._targets[goal] for goal in unvisited], rest

    @cached_property
    def _between_places(self) -> Sequence[float]:
        cells = [self._grid.maze.index(cell) for [cell] in self._places]
        table: Sequence[float] = doubles_from(
            target.estimate(cell) for cell in cells for target in self._targets
        )
        return table

    def _target(self, cells: Collection[Cell]) -> Target:
        grid, heuristic = self._grid, self._grid.rules.heuristic
        if callable(heuristic):
            return _OwnTarget(heuristic, cells, grid)
        indexes = list(map(grid.maze.index, cells))
        if heuristic != "auto":
            return MetricTarget(grid.goals(indexes))
        graph = self._workspace.backward_graph
        graph.limit = grid.f_limit
        if self._most_cells is None:
            open_list = rising_open_list(grid, grid.pricing.usual_rise)
            return TableTarget(graph.distances(indexes, self._shut_for_good, open_list))
        target = NearbyTarget(graph, indexes, len(indexes) + self._most_cells)
        self.horizon = min(self.horizon, target.radius * _JUST_UNDER)
        return target

    @cached_property
    def _shut_for_good(self) -> bytes:
        if not self._grid.features.rules:
            return bytes(self._grid.rows * self._grid.cols)
        return relaxed_region(self._grid, self._starts)[1]


def relaxed_region(grid: Grid, starts: Collection[Cell]) -> tuple[bytearray, bytes]:
    """The cells that a route might enter, and those that stay shut to all, as a byte a cell.

    It takes no notice of slides, nor of the order in which cells are met, so no route does better.
    """
    if grid.rules.has_own_moves:  # they may lead anywhere
        ground = grid.maze.ground
        return bytearray(ground.translate(byte_table({WALL: 0}, default=1))), bytes(len(ground))
    index, graph = grid.maze.index, grid.graph()

    def shut_after(region: bytes | bytearray) -> set[int]:
        obstacles = grid.features.obstacles(lambda cell: region[index(cell)])
        return {index(cell) for cell in obstacles if cell not in starts}

    shut = shut_after(bytes(graph.size))
    while True:
        barred = bytearray(graph.size)
        for cell in shut:
            barred[cell] = 1
        region = keep_within(graph.distances(map(index, starts), bytes(barred)), math.inf)
        for cell in shut:
            region[cell] = 0
        still_shut = shut & shut_after(region)
        if still_shut == shut:
            return region, bytes(barred)
        shut = still_shut


class _OwnTarget(Target):
    """H comes from the user's function."""

    def __init__(self, heuristic: OwnHeuristic, goals: Collection[Cell], grid: Grid) -> None:
        self._heuristic, self._grid = heuristic, grid
        self._goals: Collection[Any] = goals or [None]  # a rule's `is_goal` needs none

    def estimate(self, cell: int) -> float:
        position = divmod(cell, self._grid.cols)
        h = min([self._heuristic(position, goal) for goal in self._goals])
        if h is None or not h >= 0:
            raise MazeError(f"a heuristic must give a number from 0, not {h!r}")
        return self._grid.pricing.in_kernel_units(h)
