"""What `compare` finds."""

from typing import NamedTuple

from astar_cli.rules import Rules
from astar_cli.solution import Solution


class Entrant(NamedTuple):
    """One search of a comparison, and how much dearer its path is than the shortest."""

    solution: Solution
    excess: float | None


class Comparison(list[Entrant]):
    @property
    def status(self) -> str:
        return self[0].solution.status

    @property
    def rules(self) -> Rules:
        return self[0].solution.rules
