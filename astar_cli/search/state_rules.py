"""The built-in rules that have a state: keys, stops in order, and tours.

Each is a `Rule`, as a user would write one. The search remembers what these do, so they also say
which cells are alike to them.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping, Sequence

from astar_cli.directions import Cell
from astar_cli.model.features import Features
from astar_cli.options.rule import Rule
from astar_cli.search.grid import Grid


class CellRule(Rule):
    """A rule whose `step` and `cost` depend only on the state and on the kind of cell entered.

    On a cell that `kinds` does not list, `step` must keep the state and `cost` must be 0.
    """

    kinds: Mapping[Cell, Hashable]  # cells that are not listed are all of one kind

    def start_at(self, cell: Cell) -> Hashable:
        """The state of a mover that begins on `cell`."""
        state: Hashable = self.step(self.start, cell, cell)
        return state

    def objection(self, there: Cell) -> str:
        """Why `step` forbids entering a cell, for `check`."""
        return f"the rules forbid entering {there[0]},{there[1]}"


class Keys(CellRule):
    """A door opens for its key. The state has a bit for each key that is held and has a door."""

    start = 0

    def __init__(self, features: Features) -> None:
        self._doors = features.doors
        names = sorted({door.key for door in features.doors.values()})
        bits = {name: 1 << number for number, name in enumerate(names)}
        self._needs = {cell: bits[door.key] for cell, door in features.doors.items()}
        self._gives = {cell: bits[key] for cell, key in features.keys.items() if key in bits}
        cells = self._needs.keys() | self._gives.keys()
        self.kinds = {cell: (self._needs.get(cell), self._gives.get(cell)) for cell in cells}

    def step(self, state: int, here: Cell, there: Cell) -> int | None:
        if self._needs.get(there, 0) & ~state:
            return None
        return state | self._gives.get(there, 0)

    def start_at(self, cell: Cell) -> int:
        return self._gives.get(cell, 0)

    def objection(self, there: Cell) -> str:
        return f"the door at {there[0]},{there[1]} needs the key {self._doors[there].key}"


def rules_of(features: Features) -> list[CellRule]:
    """The rules that a maze's features call for."""
    return [Keys(features)] if features.doors else []


def has_rule_states(grid: Grid) -> bool:
    """Whether what a mover has done before can affect a move, apart from its heading and ice."""
    return bool(grid.rules.rule or rules_of(grid.features))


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
