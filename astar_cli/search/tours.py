"""The order in which to visit every goal."""

from __future__ import annotations

import math
from collections.abc import Iterable

from astar_cli.buffers import doubles_from, ints_from, zeros
from astar_cli.directions import NO_HEADING
from astar_cli.errors import MazeError
from astar_cli.search.distances import Flood
from astar_cli.search.engines.headings import HeadingSearch
from astar_cli.search.engines.salesman import good_order, held_karp, is_better
from astar_cli.search.grid import Grid
from astar_cli.search.query import Progress

MOST_GOALS_IN_BEST_ORDER = 15
MOST_GOALS = 2000  # each takes a search of its own, and a row of a square table

Pose = tuple[int, int]  # a cell and a heading


def plan_tour(
    grid: Grid, start: int, goals: Iterable[int], progress: Progress
) -> tuple[list[int], bool]:
    """The goals, which must be in reach, in order; and whether that is sure to be the best."""
    others = [goal for goal in dict.fromkeys(goals) if goal != start]
    if len(others) > MOST_GOALS:
        raise MazeError(f"--visit-all takes at most {MOST_GOALS:,} goals, not {len(others):,}")
    if len(others) < 2:
        return others or [start], True
    if len(others) <= MOST_GOALS_IN_BEST_ORDER:
        return _best_order(Flood(grid, progress), start, others), True
    flood, places = Flood(grid, progress, turn_cost=0, fewest_turns=False), [start, *others]
    costs = zeros("d", len(places) ** 2)
    for row, place in enumerate(places):
        _reach_all(flood, place, places)
        row_of_costs = doubles_from(map(flood.search.g.__getitem__, places))
        costs[row * len(places) : (row + 1) * len(places)] = row_of_costs
    return [places[place] for place in good_order(costs, len(places))[1:]], False


def _best_order(flood: Flood, start: int, goals: list[int]) -> list[int]:
    """Each heading with which a goal is worth reaching makes a place of its own."""
    poses, rows = [(start, flood.grid.rules.heading)], []
    for pose in poses:  # which grows as new ones are found
        rows.append(_legs_from(flood, pose, goals))
        poses += [arrival for arrival in rows[-1] if arrival not in poses]
    legs = [row.get(pose, (math.inf, 0)) for row in rows for pose in poses]
    costs, turns = doubles_from(leg[0] for leg in legs), ints_from(leg[1] for leg in legs)
    goal_at = ints_from([0, *(goals.index(cell) for cell, _ in poses[1:])])
    return [goals[goal] for goal in held_karp(costs, turns, goal_at, flood.grid.pricing.tolerance)]


def _legs_from(flood: Flood, pose: Pose, goals: list[int]) -> dict[Pose, tuple[float, int]]:
    """The cost and the turns of the best way to each pose at another goal."""
    search, pricing = flood.search, flood.grid.pricing
    others = [goal for goal in goals if goal != pose[0]]
    if not isinstance(search, HeadingSearch):
        _reach_all(flood, pose[0], others)
        return {(goal, NO_HEADING): (search.g[goal], 0) for goal in others}
    search.face(pose[1], every_heading=True)
    _reach_all(flood, pose[0], others)
    after_a_u_turn = max(search.g[goal] for goal in others) + 4 * pricing.eighth_turn
    flood.run_past(after_a_u_turn * (1 + pricing.tolerance))
    legs: dict[Pose, tuple[float, int]] = {}
    for _, cell, heading, g, turns in search.arrivals(set(others)):
        rival, rival_turns = legs.get((cell, heading), (math.inf, 0))
        if is_better(g, turns, rival, rival_turns, pricing.tolerance):
            legs[cell, heading] = g, turns
    return legs


def _reach_all(flood: Flood, start: int, cells: list[int]) -> None:
    flood.begin(start)
    flood.run_until(lambda: all(map(flood.search.is_closed, cells)))
