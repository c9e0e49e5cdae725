"""A search, a step at a time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from astar_cli.maze import Maze
from astar_cli.results import Expansion
from astar_cli.search.solver import Solver
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from astar_cli.rules import SearchFlags
    from astar_cli.search.query import Cells
    from astar_cli.search.stepper import Stepper


class Trace(Iterator[Expansion]):
    """The steps of a search, each made only when it is asked for."""

    def __init__(self, stepper: Stepper, open_list: bool, limit: int | None) -> None:
        self._stepper, self._steps = stepper, islice(stepper.expansions(open_list), limit)

    def __next__(self) -> Expansion:
        return next(self._steps)

    @property
    def solution(self) -> Solution:
        """What the steps so far have found."""
        return self._stepper.solution()

    @property
    def status(self) -> str:
        return self.solution.status if self._stepper.finished else "stopped"


def trace(
    maze: Maze,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    open_list: bool = False,
    limit: int | None = None,
    **flags: Unpack[SearchFlags],
) -> Trace:
    """Each step of the search, up to `limit`, with the whole `open_list` if that is asked for."""
    return Trace(Solver(maze, **flags).stepper(start, goal), open_list, limit)
