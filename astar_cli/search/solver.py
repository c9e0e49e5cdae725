"""The door to the kernel: a maze and its rules go in, and solutions come out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError
from astar_cli.maze import Cell, Maze
from astar_cli.rules import Rules, SearchFlags
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import COMPILED, Search
from astar_cli.search.engines.lanes import LaneSearch
from astar_cli.search.moves import legal_moves
from astar_cli.search.pricing import GREATEST_TOTAL, Pricing
from astar_cli.search.scoring import Scoring
from astar_cli.solution import Path, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Signals are handled, and progress is shown, only between runs of this many expansions.
STRIDE = 50_000 if COMPILED else 5_000


class Solver:
    """A maze prepared for any number of queries, one at a time."""

    keeps_every_g = False

    def __init__(self, maze: Maze, **flags: Unpack[SearchFlags]) -> None:
        self.maze = maze
        self.rules = maze.rules.with_flags(**flags)
        self.pricing = Pricing(maze, self.rules)
        self.search = _kernel_for(maze, self.rules, self.pricing, self.keeps_every_g)

    def solve(
        self,
        start: Cell | None = None,
        goal: Cell | Iterable[Cell] | None = None,
        *,
        progress: Callable[[int], object] | None = None,
    ) -> Solution:
        """Find a path to `goal`, or to the cheapest of several. A missing end is the maze's own.

        During a long search, `progress` is called with the count of cells expanded so far.
        """
        query = Query(self, start, goal)
        while not self.search.run(STRIDE):
            if progress:
                progress(self.search.expanded)
        return query.solution()


class WatchedSolver(Solver):
    """The same search in the same order, on the open list that keeps each cell's G to be read."""

    keeps_every_g = True


class Query:
    """One journey. Making it starts the solver's kernel, which the caller then runs."""

    def __init__(
        self, solver: Solver, start: Cell | None = None, goal: Cell | Iterable[Cell] | None = None
    ) -> None:
        self._began = perf_counter()
        self._solver, maze, pricing = solver, solver.maze, solver.pricing
        self.start, self.goals = _ends(maze, start, goal)
        target = Goals(map(maze.index, self.goals), maze.rows, maze.cols, pricing.metric)
        self.scorer = Scoring(solver.rules, pricing, target, maze.cols)
        solver.search.begin(maze.index(self.start), target)

    def solution(self) -> Solution:
        """What the kernel has found so far."""
        solver, search, cost = self._solver, self._solver.search, None
        if search.found:
            [cost] = solver.pricing.in_user_units([search.g[search.current]])
            if cost >= GREATEST_TOTAL:
                problem = "the path costs 2^53 or more, too much to add exactly"
                raise MazeError(f"{problem}; scale the costs down")
        found = self.start, self.goals, Path(search.path(), solver.maze.cols), cost
        effort = search.expanded, search.opened, perf_counter() - self._began
        return Solution(solver.maze, solver.rules, *found, *effort, self.scorer)


def solve(
    maze: Maze,
    *,
    start: Cell | None = None,
    goal: Cell | Iterable[Cell] | None = None,
    **flags: Unpack[SearchFlags],
) -> Solution:
    """Find a path through `maze`. With no flags it is a shortest one under the format's rules."""
    return Solver(maze, **flags).solve(start, goal)


def jps_obstacle(maze: Maze, rules: Rules, pricing: Pricing) -> str | None:
    """Why jump point search does not apply, if it does not."""
    if pricing.cell_costs is not None:
        return "jps needs every cell to cost the same; use -a astar"
    if rules.connectivity != 8:
        return f"jps needs 8-way moves; {'' if maze.lattice else 'add -c 8, or '}use -a astar"
    if not rules.optimal:  # its pruning holds only along shortest paths, so it could miss them all
        return "jps needs an H that never overestimates; drop --weight and -H, or use -a astar"
    return None


def _kernel_for(maze: Maze, rules: Rules, pricing: Pricing, keeps_every_g: bool) -> Search:
    grid = legal_moves(maze, rules), maze.cols, pricing.step_costs
    weights, newest_first = (rules.g_weight, rules.weight), rules.ties == "newest"
    if rules.algorithm == "jps":
        if obstacle := jps_obstacle(maze, rules, pricing):
            raise MazeError(obstacle)
        from astar_cli.search.engines.jps import JumpSearch

        return JumpSearch(*grid, rules.corners == "avoid", weights, newest_first)
    _, _, direct = pricing.metric
    few_rises = pricing.exact and not direct and weights == (1, 1)
    if few_rises and rules.optimal and newest_first and not keeps_every_g:
        return LaneSearch(*grid, pricing.metric)
    return Search(*grid, pricing.cell_costs, weights, newest_first)


def _ends(
    maze: Maze, start: Cell | None, goal: Cell | Iterable[Cell] | None
) -> tuple[Cell, tuple[Cell, ...]]:
    start = maze.start if start is None else start
    if goal is None and maze.wants_all_goals:
        raise MazeError(
            f"this layout has {len(maze.goals):,} dots; "
            "give --visit-all to eat them all, or --goal . for the nearest"
        )
    goals = maze.goals if goal is None else _as_cells(goal)
    if start is None or not goals:
        missing = [end for end, known in (("start", start), ("goal", goals)) if not known]
        flags = " and ".join(f"--{end}" for end in missing)
        raise MazeError(
            f"no {' or '.join(missing)} is marked; give {flags} as ROW,COL, "
            "a character, or a corner such as top-left"
        )
    return maze.checked_end("start", start), tuple([maze.checked_end("goal", g) for g in goals])


def _as_cells(goal: Cell | Iterable[Cell]) -> tuple[Cell, ...]:
    if isinstance(goal, str) or not isinstance(goal, Iterable):
        raise MazeError(f"the goal must be a cell, (row, col), or several, not {goal!r}")
    parts = tuple(goal)
    return parts if not parts or isinstance(parts[0], Iterable) else (parts,)  # type: ignore[return-value]
