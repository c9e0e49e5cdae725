"""What the jobs find, beyond a `Solution`."""

from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.maze import Cell, Maze
from astar_cli.solution import Exploration, Solution, Why


class Outcome(NamedTuple):
    """All that came of one input, as far as it got."""

    source: str
    maze: Maze | None = None
    solution: Solution | None = None
    error: str | None = None
    why: Why | None = None
    exploration: Exploration | None = None

    @property
    def status(self) -> str:
        return "error" if self.solution is None else "solved" if self.solution else "unsolvable"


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

    source: str
    scenarios: int = 0
    mismatches: Sequence[Mismatch] = ()
    expanded: int = 0
    seconds: float = 0
    error: str | None = None

    @property
    def status(self) -> str:
        return "error" if self.error else "mismatch" if self.mismatches else "match"
