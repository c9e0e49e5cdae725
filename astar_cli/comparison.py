"""Searches compared with each other, by `compare`, or with published costs, by `bench`."""

from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.maze import Cell
from astar_cli.rules import Rules
from astar_cli.solution import Solution


class Entrant(NamedTuple):
    """One search of a comparison, and how much more its path costs than the shortest."""

    solution: Solution
    excess: float | None


class Comparison(list[Entrant]):
    """Several searches of one maze. They share its status and its rules for moving."""

    @property
    def status(self) -> str:
        return self[0].solution.status

    @property
    def rules(self) -> Rules:
        return self[0].solution.rules


class Mismatch(NamedTuple):
    """A scenario whose cost is not the published one."""

    line: int  # from 1
    start: Cell
    goal: Cell
    published: float
    cost: float | None
    found: str  # the cost, or why there is none


class Tally(NamedTuple):
    """The totals of one scenario file."""

    scenarios: int
    mismatches: Sequence[Mismatch]
    expanded: int
    seconds: float

    @property
    def status(self) -> str:
        return "mismatch" if self.mismatches else "match"
