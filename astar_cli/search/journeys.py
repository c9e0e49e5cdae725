"""Queries that take several searches: stops in order, a tour, or a path to the nearest cell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from astar_cli.buffers import copy_of
from astar_cli.directions import NO_HEADING
from astar_cli.maze import Cell
from astar_cli.regions import flood_fill
from astar_cli.search.algorithms import SHORTEST
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.headings import HeadingSearch
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.salesman import is_better
from astar_cli.search.engines.walls import nearest_cells
from astar_cli.search.grid import Grid
from astar_cli.search.pricing import CostRange, Pricing
from astar_cli.search.query import STRIDE, Progress, Query
from astar_cli.solution import Solution

Stage = Sequence[int]  # the cells of which a leg must reach one


class Journey(NamedTuple):
    """Legs, each starting on the cell where the last one ended."""

    end: int
    heading: int
    g: float = 0
    turns: int = 0
    legs: tuple[tuple[Sequence[int], bytes], ...] = ()


class Planner:
    """Runs one engine for leg after leg, and counts its work."""

    def __init__(self, grid: Grid, search: Search, progress: Progress = None) -> None:
        self._grid, self._search, self._progress = grid, search, progress
        self.expanded = self.opened = 0

    def through(self, start: int, stages: Sequence[Stage]) -> Journey:
        """The best journey through as many of the stages as can be reached.

        Where turns matter, the best way to a stop may leave the mover facing the wrong way. So the
        best journey is kept for each heading.
        """
        journeys = [Journey(start, self._grid.rules.heading)]
        for number, stage in enumerate(stages, 1):
            by_heading: dict[int, list[Journey]] = {}
            for journey in journeys:
                for longer in self._extended(journey, stage, is_last=number == len(stages)):
                    by_heading.setdefault(longer.heading, []).append(longer)
            if not by_heading:
                break
            journeys = list(map(self._best, by_heading.values()))
        return self._best(journeys)

    def _best(self, journeys: list[Journey]) -> Journey:
        best, tolerance = journeys[0], self._grid.pricing.tolerance
        for journey in journeys:
            if is_better(journey.g, journey.turns, best.g, best.turns, tolerance):
                best = journey
        return best

    def _extended(self, so_far: Journey, stage: Stage, is_last: bool) -> list[Journey]:
        search = self._search
        if isinstance(search, HeadingSearch):
            search.face(so_far.heading, every_heading=not is_last)
        search.begin(so_far.end, self._grid.goals(stage))
        while not search.run(STRIDE):
            if self._progress:
                self._progress(self.expanded + search.expanded)
        self.expanded, self.opened = self.expanded + search.expanded, self.opened + search.opened
        if not search.found:
            return []
        if isinstance(search, HeadingSearch):
            arrivals = search.arrivals(set(stage))
            legs = [(search.path_to(arrival[0]), *arrival[1:]) for arrival in arrivals]
        else:
            legs = [(search.path(), search.current, NO_HEADING, search.g[search.current], 0)]
        return [
            Journey(end, heading, so_far.g + g, so_far.turns + turns, (*so_far.legs, cells))
            for cells, end, heading, g, turns in legs
        ]


def travel(grid: Grid, kept: Grid, search: Search, query: Query, progress: Progress) -> Solution:
    """Answer `query` with an engine of `grid`. The solution keeps `kept`, which is the same now."""
    index, planner = grid.maze.index, Planner(grid, search, progress)
    start, goals = index(query.start), list(map(index, query.goals))
    stages: list[Stage] = [*([index(stop)] for stop in query.via), goals]
    is_best_order = True
    if grid.rules.visit_all:
        from astar_cli.search.tours import plan_tour

        region = flood_fill(grid.moves, grid.cols, [start])
        if cut_off := tuple(goal for goal in query.goals if not region[index(goal)]):
            planner.through(start, [[index(cut_off[0])]])  # for the count of what it can reach
            return query.solution(kept, None, None, planner, cut_off)
        order, is_best_order = plan_tour(grid, start, goals, progress)
        stages = [[goal] for goal in order]
    journey = planner.through(start, stages)
    missed: tuple[Cell, ...] = ()
    if (done := len(journey.legs)) < len(stages):
        missed = tuple(divmod(cell, grid.cols) for cell in stages[done])
        if not query.partial:
            return query.solution(kept, None, None, planner, missed)
        region = flood_fill(grid.moves, grid.cols, [start])
        end = closest(grid, start, stages[:done], stages[done], region)
        journey = Planner(grid, search, progress).through(start, [*stages[:done], [end]])
    first, *rest = (cells for cells, _ in journey.legs)
    cells = copy_of(b"".join(map(bytes, [first, *(leg[1:] for leg in rest)])))
    stop_steps = tuple(accumulate(len(steps) for _, steps in journey.legs[:-1]))
    route = kept.route(cells, b"".join(steps for _, steps in journey.legs))
    solution = query.solution(kept, route, journey.g, planner, missed, stop_steps)
    solution.optimal = grid.optimal and is_best_order
    return solution


def closest(
    grid: Grid, start: int, stops: Sequence[Stage], goals: Iterable[int], region: bytearray
) -> int:
    """The cell of `region` nearest to a goal; of equals, the cheapest to reach by the stops."""
    exact = grid.searched_by(**SHORTEST)
    steps = Pricing(exact.rules, CostRange())  # nearness takes no account of what cells cost
    cells = nearest_cells(region, Goals(goals, grid.rows, grid.cols, steps.metric), steps.tolerance)
    if len(cells) == 1:
        return cells[0]
    return Planner(exact, exact.engine()).through(start, [*stops, cells]).end
