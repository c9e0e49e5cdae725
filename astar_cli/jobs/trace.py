"""A search, a step at a time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from astar_cli.maze import Maze
from astar_cli.rules import SearchFlags
from astar_cli.search import trace as stepping
from astar_cli.search.solver import WatchedSolver
from astar_cli.solution import Expansion, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Trace:
    def __init__(self, solver: WatchedSolver, open_list: bool, limit: int | None) -> None:
        self._solver, self._steps, self._limit = solver, stepping.Trace(solver, open_list), limit

    def __iter__(self) -> Iterator[Expansion]:
        return islice(self._steps, self._limit)

    @property
    def solution(self) -> Solution:
        return self._steps.query.solution()

    @property
    def status(self) -> str:
        if not self._solver.search.finished:
            return "stopped"
        return "solved" if self.solution else "unsolvable"


def trace(
    maze: Maze, *, open_list: bool = False, limit: int | None = None, **flags: Unpack[SearchFlags]
) -> Trace:
    return Trace(WatchedSolver(maze, **flags), open_list, limit)
