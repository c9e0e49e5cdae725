"""The order in which to visit every goal, where the legs between goals do not affect each other.

With doors or a user's rule they do, and the general engine searches over the goals visited instead.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from astar_cli.buffers import doubles_from, ints_from
from astar_cli.directions import Cell
from astar_cli.search.engines.salesman import good_order, held_karp, is_better
from astar_cli.search.floods import run_until, uninformed_grid
from astar_cli.search.grid import Grid
from astar_cli.search.query import Progress
from astar_cli.search.selection import plain_engine
from astar_cli.search.state_rules import Stops
from astar_cli.search.state_space import State, StateSpace

MOST_GOALS_IN_BEST_ORDER = 15

Pose = tuple[Cell, State | None]  # a way to stand on a cell; in a plain maze there is only one
Leg = tuple[float, int]  # its cost and its turns

_NO_LEG: Leg = (math.inf, 0)


class TourPlan(NamedTuple):
    cost: float
    turns: int
    starts: Sequence[Cell]
    stops: list[Cell]  # the goals in order, and then the start if the tour returns
    is_best: bool


def plan_tour(
    grid: Grid, starts: Sequence[Cell], goals: Collection[Cell], progress: Progress
) -> TourPlan | None:
    """The best tour that can be found, or None if no order of the goals can be walked."""
    homes = list(starts) if grid.rules.return_ else []
    others = [goal for goal in dict.fromkeys(goals) if (goal,) != tuple(starts)]
    if len(starts) == 1 and len(others) < 2:
        return TourPlan(0, 0, starts, [*others, *homes] or [starts[0]], True)
    is_exact = len(others) <= MOST_GOALS_IN_BEST_ORDER
    flags: dict[str, Any] = {} if is_exact else {"turn_cost": 0, "fewest_turns": False}
    legs = _Legs(uninformed_grid(grid, **flags), starts, [*others, *homes], progress)
    order_from = _best_order if is_exact else _good_order
    best, tolerance = None, grid.pricing.tolerance
    # A tour that returns ends at the start that it left, so each start is tried by itself.
    for origin in [[home] for home in homes] or [list(starts)]:
        plan = order_from(legs, origin, others)
        if plan.cost == math.inf:
            continue
        if best is None or is_better(plan.cost, plan.turns, best.cost, best.turns, tolerance):
            best = plan
    return best


class _Legs:
    """The best ways from some poses to the poses at `places` that are worth arriving in."""

    def __init__(
        self, grid: Grid, starts: Sequence[Cell], places: list[Cell], progress: Progress
    ) -> None:
        self.grid, self._places, self._progress = grid, set(places), progress
        self._kernel = (
            plain_engine(grid, keeps_g=True) if grid.is_plain and len(starts) == 1 else None
        )
        if self._kernel is None:
            self._space = StateSpace(grid, Stops((), places))
            self._graph = self._space.graph()

    def start_pose(self, cell: Cell) -> Pose:
        return cell, None if self._kernel else self._space.start_state(cell)

    def out_of(self, poses: Sequence[Pose]) -> dict[Pose, Leg]:
        if kernel := self._kernel:
            indexes = {place: self.grid.maze.index(place) for place in self._places}
            kernel.begin(self.grid.maze.index(poses[0][0]), self.grid.goals(()))
            run_until(kernel, lambda: all(map(kernel.is_closed, indexes.values())), self._progress)
            return {(place, None): (kernel.g[index], 0) for place, index in indexes.items()}
        search = self._space.search((), self._graph)
        for cell, state in poses:
            search.add_start(self.grid.maze.index(cell), state)
        search.go_on_to(math.inf)

        def has_reached_all() -> bool:
            return len(set(map(search.cell_of, search.arrivals))) == len(self._places)

        run_until(search, has_reached_all, self._progress)
        # A more expensive arrival may face the better way, but that is worth a U-turn at most.
        u_turn, tolerance = 4 * self.grid.pricing.eighth_turn, self.grid.pricing.tolerance
        search.go_on_to(max(map(search.g.__getitem__, search.arrivals), default=0) + u_turn)
        run_until(search, lambda: False, self._progress)
        legs: dict[Pose, Leg] = {}
        cheapest: dict[Cell, float] = {}
        for node in search.arrivals:
            cell, g = divmod(search.cell_of(node), self.grid.cols), search.g[node]
            if g <= (cheapest.setdefault(cell, g) + u_turn) * (1 + tolerance):
                legs[cell, self._graph.states[search.state_of(node)]] = g, search.turns_of(node)
        return legs


def _best_order(legs: _Legs, starts: list[Cell], goals: list[Cell]) -> TourPlan:
    """By Held and Karp. Each heading with which a goal is worth reaching is a place of its own."""
    home = starts[0] if legs.grid.rules.return_ else None
    rows = [legs.out_of([legs.start_pose(start) for start in starts])]
    poses: list[Pose] = []
    for row in rows:  # which grows as new poses are found
        for pose in row:
            if pose[0] in goals and pose not in poses:
                poses.append(pose)
                rows.append(legs.out_of([pose]))
    if {cell for cell, _ in poses} != set(goals):
        return TourPlan(math.inf, 0, starts, [], True)
    table: list[Leg] = []
    for row in rows:
        ways_home = [leg for (cell, _), leg in row.items() if cell == home]
        table.append((0, 0) if home is None else min(ways_home, default=_NO_LEG))
        table += [row.get(pose, _NO_LEG) for pose in poses]
    cost, turns, order = held_karp(
        doubles_from(cost for cost, _ in table),
        ints_from(turns for _, turns in table),
        ints_from([0, *(goals.index(cell) for cell, _ in poses)]),
        legs.grid.pricing.tolerance,
    )
    stops = [goals[number] for number in order]
    return TourPlan(cost, turns, starts, stops if home is None else [*stops, home], True)


def _good_order(legs: _Legs, starts: list[Cell], goals: list[Cell]) -> TourPlan:
    """By local search, which takes no notice of turns."""
    returns, places = legs.grid.rules.return_, [starts[0], *goals]
    rows = []
    for origin in [starts, *([goal] for goal in goals)]:
        arrivals = legs.out_of([legs.start_pose(cell) for cell in origin])
        costs = {cell: cost for (cell, _), (cost, _) in arrivals.items()}
        rows.append(doubles_from(costs.get(place, math.inf) for place in places))
    if not returns:  # nothing leads back to the start, and those legs must not look expensive
        for number, row in enumerate(rows):
            row[0] = rows[0][number]
    longest = max((cost for row in rows for cost in row if cost < math.inf), default=0)
    finite = doubles_from(min(cost, longest) for row in rows for cost in row)
    order = good_order(finite, len(places), returns)[1:]
    # Where some ways lead one way only, a goal must come before all that cannot lead back to it.
    order.sort(key=lambda place: rows[place][1:].tolist().count(math.inf))
    if returns:
        order.append(0)
    cost = sum(rows[here][there] for here, there in zip([0, *order], order))
    return TourPlan(cost, 0, starts, [places[place] for place in order], False)
