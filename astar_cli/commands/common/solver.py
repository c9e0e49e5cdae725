"""The solver that commands and Python callers get. The maze's reader checks each of its routes."""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING, Any

from astar_cli.model.maze import Maze, Verify
from astar_cli.model.solution import Solution
from astar_cli.options.places import Ends
from astar_cli.options.rules import Rules
from astar_cli.options.settings import constructor_of, signature_of
from astar_cli.parsers.options import ReadOptions
from astar_cli.search import solver as search
from astar_cli.search.query import Cells, Progress, as_places, has_text

if TYPE_CHECKING:
    from astar_cli.model.results import Reach


class OnMaze(Rules, kw_only=False):
    maze: Maze


class Solver(search.Solver):
    """A maze, as it is now, prepared for any number of queries. Threads take turns at it."""

    @constructor_of(OnMaze)
    def __init__(self, maze: Maze, **flags: Any) -> None:
        super().__init__(maze, **flags)
        self._verify: Verify[Solution] | None = maze.verify
        self._verify_reach = maze.verify_reach

    def solve(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        via: Cells = (),
        partial: bool = False,
        max_cost: float | None = None,
        progress: Progress = None,
    ) -> Solution:
        if self.maze.reread:
            maze, start, goal = read_for_ends(self.maze, start, goal, partial=partial)
            if maze is not self.maze:
                solver = Solver(maze, **self.rules.as_dict())
                return solver.solve(via=via, partial=partial, max_cost=max_cost, progress=progress)
        solution = super().solve(
            start, goal, via=via, partial=partial, max_cost=max_cost, progress=progress
        )
        if self._verify is None:
            return solution
        # The reader compares a route with others, which must not vanish for costing a little more.
        again = functools.partial(_again, solution, partial)
        checked = self._verify(
            solution, functools.partial(again, max_cost=math.inf) if solution else again
        )
        if checked is not solution and solution.rules.is_capped:
            return again(checked.maze)
        return checked

    def reach(self, start: Cells | None = None, **query: Any) -> Reach:
        found = super().reach(start, **query)
        if self._verify_reach:
            self._verify_reach(found)
        return found


def read_for_ends(
    maze: Maze,
    start: Cells | None,
    goal: Cells | None,
    partial: bool = False,
    needs_goal: bool = True,
) -> tuple[Maze, Cells | None, Cells | None]:
    """The maze and the ends to search with. A picture is read again if an end is a name.

    Which pixel is top-left, and whether the margin is floor, only its reader can say.
    """
    start = None if start is None else as_places(Ends.start, start)
    goal = None if goal is None else as_places(Ends.goal, goal)
    if not (maze.reread and has_text((*(start or ()), *(goal or ())))):
        return maze, start, goal
    other = maze.reread(ReadOptions(start=start, goal=goal, partial=partial, needs_goal=needs_goal))
    other.rules, other.via, other.features = maze.rules, maze.via, maze.features
    return other, None, None


def _again(solution: Solution, partial: bool, other: Maze, **flags: Any) -> Solution:
    """The same query under the same rules, on another reading of the maze."""
    solver = Solver(other, **solution.rules.as_dict() | flags)
    return solver.solve(solution.starts, solution.goals, via=solution.via, partial=partial)


class QueryArguments(OnMaze):
    start: Cells | None = None
    goal: Cells | None = None
    via: Cells = ()


class SolveArguments(QueryArguments):
    partial: bool = False


@signature_of(SolveArguments)
def solve(
    maze: Maze,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    partial: bool = False,
    **flags: Any,
) -> Solution:
    """Find a path through `maze`. With no flags it is a shortest one under the format's rules."""
    return Solver(maze, **flags).solve(start, goal, via=via, partial=partial)
