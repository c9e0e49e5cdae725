"""The rules with a state that say where a route must go: stops in order, and tours.

Each is a `Rule`, as a user would write one. The search remembers what these do, so they also say
which cells are alike to them.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from astar_cli.directions import Cell
from astar_cli.model.features import CellRule
from astar_cli.search.grid import Grid


def has_rule_states(grid: Grid) -> bool:
    """Whether what a mover has done before can affect a move, apart from heading and sliding."""
    return bool(grid.rules.rule or grid.features.rules)


class Stops(CellRule):
    """Stops in order, and then any of the goals. The state is the number of stops made.

    With None for `goals`, a route may end anywhere.
    """

    start = 0

    def __init__(self, via: Sequence[Cell], goals: Collection[Cell] | None) -> None:
        self.via, self.goals = via, goals
        self._ends = frozenset(goals or ())
        self.kinds = {**dict.fromkeys(self._ends, "goal"), **{stop: stop for stop in via}}

    def step(self, state: int, here: Cell, there: Cell) -> int:
        while state < len(self.via) and self.via[state] == there:
            state += 1
        return state

    def ends_at(self, state: int, cell: Cell) -> bool:
        return state == len(self.via) and (self.goals is None or cell in self._ends)


class OwnGoal(Stops):
    """Stops in order, and then wherever a user's `is_goal` says. `goals` serve only for H."""

    def ends_at(self, state: int, cell: Cell) -> bool:
        return state == len(self.via)


class Tour(CellRule):
    """Every goal in any order, and then back to the start if that is one of `homes`.

    The state has a bit for each goal that has been visited, and the home if there is one.
    """

    def __init__(self, goals: Collection[Cell], homes: Collection[Cell] = ()) -> None:
        self.goals, self.homes = list(dict.fromkeys(goals)), frozenset(homes)
        self._bits = {goal: 1 << number for number, goal in enumerate(self.goals)}
        self._every_goal = (1 << len(self.goals)) - 1
        self.kinds = {cell: cell for cell in (*goals, *homes)}

    def start_at(self, cell: Cell) -> tuple[int, Cell | None]:
        return self._bits.get(cell, 0), cell if cell in self.homes else None

    def step(
        self, state: tuple[int, Cell | None], here: Cell, there: Cell
    ) -> tuple[int, Cell | None]:
        visited, home = state
        return visited | self._bits.get(there, 0), home

    def ends_at(self, state: tuple[int, Cell | None], cell: Cell) -> bool:
        visited, home = state
        if visited != self._every_goal:
            return False
        return cell == home if home else cell in self._bits

    def unvisited(self, state: tuple[int, Cell | None]) -> list[int]:
        """The places in `goals` of those that are still to be visited."""
        return [number for number in range(len(self.goals)) if not state[0] >> number & 1]


Itinerary = Stops | Tour
