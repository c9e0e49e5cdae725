"""What `bench` finds."""

from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.maze import Cell


class Mismatch(NamedTuple):
    """A scenario whose cost is not the published one."""

    line: int
    start: Cell
    goal: Cell
    published: float
    cost: float | None
    found: str  # the cost, or why there is none


class Tally(NamedTuple):
    """All that came of one scenario file."""

    scenarios: int
    mismatches: Sequence[Mismatch]
    expanded: int
    seconds: float

    @property
    def status(self) -> str:
        return "mismatch" if self.mismatches else "match"
