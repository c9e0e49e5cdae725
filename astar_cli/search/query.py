"""What is asked of a grid: its ends and stops, checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import TYPE_CHECKING, Any

from astar_cli.errors import MazeError
from astar_cli.maze import Cell, Maze
from astar_cli.route import Route
from astar_cli.search.engines.kernel import COMPILED, Search
from astar_cli.search.grid import Grid
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.search.journeys import Planner

Cells = Cell | Iterable[Cell]  # one or several
Progress = Callable[[int], object] | None  # called now and then with the count of cells expanded

# Signals are handled, and progress is shown, only between runs of this many expansions.
STRIDE = 50_000 if COMPILED else 5_000


class Query:
    """A start, stops and goals. A missing end is the maze's own."""

    def __init__(
        self,
        grid: Grid,
        start: Cell | None,
        goal: Cells | None,
        via: Cells = (),
        partial: bool = False,
    ) -> None:
        self.began, maze, rules = perf_counter(), grid.maze, grid.rules
        start = maze.start if start is None else start
        goals = maze.goals if goal is None else _as_cells("goal", goal)
        if start is None or not goals:
            missing = [
                end for end, lacks in (("start", start is None), ("goal", not goals)) if lacks
            ]
            raise unmarked(maze, *missing)
        if goal is None and maze.wants_all_goals and not rules.visit_all:
            raise MazeError(
                f"this layout has {len(goals):,} dots; "
                "give --visit-all to eat them all, or --goal . for the nearest"
            )
        self.start, self.partial = standing_on(grid, "start", start), partial
        self.goals = tuple([maze.checked_end("goal", goal, partial) for goal in goals])
        self.via = tuple([standing_on(grid, "via", stop) for stop in _as_cells("via", via)])
        if rules.visit_all and self.via:
            raise MazeError("--via fixes the order of stops and --visit-all chooses it; give one")
        if rules.visit_all and partial:
            raise MazeError("--partial heads for one goal and --visit-all for them all; give one")
        if rules.wide and not partial:
            cramped = [goal for goal in self.goals if not grid.room.is_open(goal)]
            if cramped and (rules.visit_all or len(cramped) == len(self.goals)):
                raise _no_room(grid, "goal", cramped[0])

    def begin(self, grid: Grid, search: Search) -> None:
        """Start the one search that answers a query with no stops."""
        cols, (row, col) = grid.cols, self.start
        search.begin(row * cols + col, grid.goals([row * cols + col for row, col in self.goals]))

    def result(self, grid: Grid, search: Search) -> Solution:
        """What that search has found so far."""
        if not search.found:
            return self.solution(grid, None, None, search, self.goals)
        return self.solution(grid, grid.route(*search.path()), search.cost(), search, ())

    def solution(
        self,
        grid: Grid,
        route: Route | None,
        g: float | None,
        effort: Search | Planner,
        missed: tuple[Cell, ...],
        stop_steps: tuple[int, ...] = (),
    ) -> Solution:
        return Solution(
            grid=grid,
            starts=(self.start,),
            goals=self.goals,
            via=self.via,
            route=route,
            cost=None if g is None else grid.pricing.total(g),
            optimal=None if g is None else grid.optimal,
            expanded=effort.expanded,
            opened=effort.opened,
            stop_steps=stop_steps,
            missed=missed,
            seconds=perf_counter() - self.began,
        )


def unmarked(maze: Maze, *ends: str) -> MazeError:
    return MazeError(
        maze.ends_advice
        or f"no {' or '.join(ends)} is marked; give {' and '.join(f'--{end}' for end in ends)} "
        "as ROW,COL, a character, or a corner such as top-left"
    )


def standing_on(grid: Grid, end: str, cell: Cell) -> Cell:
    """`cell`, if the mover can stand on it."""
    cell = grid.maze.checked_end(end, cell)
    if grid.room is not grid.maze and not grid.room.is_open(cell):
        raise _no_room(grid, end, cell)
    return cell


def _no_room(grid: Grid, end: str, cell: Cell) -> MazeError:
    rules = grid.rules
    if rules.radius:
        problem = f"is within --radius {rules.radius} of a wall"
    else:
        problem = f"has no room for a {rules.size}x{rules.size} mover, placed by its top left cell"
    nearest = ", or --partial to get as near as can be" * (end == "goal" and not rules.visit_all)
    return MazeError(f"the {end} {cell[0]},{cell[1]} {problem}; give another --{end}{nearest}")


def _as_cells(name: str, cells: Cells) -> tuple[Cell, ...]:
    if isinstance(cells, str) or not hasattr(cells, "__iter__"):
        raise MazeError(f"the {name} must be a cell, (row, col), or several, not {cells!r}")
    parts: tuple[Any, ...] = tuple(cells)
    return parts if not parts or hasattr(parts[0], "__iter__") else (parts,)
