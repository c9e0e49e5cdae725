"""What is asked of a grid: its starts, stops and goals, checked."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message
from astar_cli.model.ends import place_ends
from astar_cli.model.maze import Maze
from astar_cli.model.places import floor_cell, stops
from astar_cli.model.route import Path
from astar_cli.model.solution import Solution
from astar_cli.options.places import Ends, Partial, Place, Via
from astar_cli.options.rules import Rules, use_astar
from astar_cli.options.settings import CELL, AnyOption
from astar_cli.search.engines.kernel import COMPILED, Search
from astar_cli.search.grid import Grid

Cells = Place | Iterable[Place]  # one or several: each a cell, or a text as the flags take it
Places = tuple[Any, ...]  # as a caller gave them, not yet checked
Progress = Callable[[int], object] | None  # called now and then with the count of cells expanded

# Signals are handled, and progress is shown, only between runs of this many expansions.
EXPANSIONS_PER_RUN = 50_000 if COMPILED else 5_000

MOST_TOUR_GOALS = 2000  # each takes a search of its own, and a row of a square table


class RawRoute(NamedTuple):
    """A route as an engine gives it, with costs in the engine's units."""

    cells: Sequence[int]
    directions: bytes
    cost: float
    stop_steps: tuple[int, ...] = ()
    g_and_h: tuple[Sequence[float], Sequence[float]] | None = None  # the general engine's
    states: list[Any] | None = None  # of a user's rule


_NO_ROUTE = RawRoute((), b"", 0)


class Query:
    """A missing end, and missing stops, are the maze's own."""

    def __init__(
        self,
        grid: Grid,
        start: Cells | None,
        goal: Cells | None,
        via: Cells = (),
        partial: bool = False,
    ) -> None:
        self.began, maze, rules = perf_counter(), grid.maze, grid.rules
        starts = maze.starts if start is None else as_places(Ends.start, start)
        goals = maze.goals if goal is None else as_places(Ends.goal, goal)
        via = as_places(Via.via, via) or maze.via
        if has_text((*starts, *goals, *via)):
            starts, goals, via = _cells_of(maze, starts, goals, via, partial)
        if not goals and not rules.has_own_goal:
            raise _unmarked(maze, Ends.goal) if starts else _unmarked(maze, Ends.start, Ends.goal)
        self.starts, self.partial = _with_room(grid, starts), partial
        if goal is None and maze.wants_all_goals and not (rules.visit_all or rules.has_own_goal):
            advice = "give {} to eat them all, or {} for the nearest"
            raise MazeError(
                f"this layout has {len(goals):,} dots",
                Message(advice, Rules.visit_all, Ends.goal.set_to(".")),
            )
        self.goals = tuple([maze.checked_end(Ends.goal, goal, partial) for goal in goals])
        self.via = tuple([_standing_on(grid, Via.via, stop) for stop in via]) if via else ()
        if len(self.starts) > 1 and rules.algorithm == "jps":
            raise MazeError("jps takes one start", use_astar())
        if rules.visit_all:
            self._check_tour()
        if partial and rules.has_own_goal:
            problem = "{} heads for a cell, and a rule's is_goal names none"
            raise MazeError(Message(problem, Partial.partial))
        if rules.wide and not (partial or rules.has_own_goal):
            cramped = [goal for goal in self.goals if not grid.clearance.is_open(goal)]
            if cramped and (rules.visit_all or len(cramped) == len(self.goals)):
                raise _no_clearance(grid, Ends.goal, cramped[0])
        # Whether one search by the kernel, or by a fast engine, answers it.
        self.is_plain = (
            grid.is_plain and len(self.starts) == 1 and not (self.via or rules.visit_all)
        )

    def _check_tour(self) -> None:
        if self.via:
            problem = "{} fixes the order of stops and {} chooses it"
            raise MazeError(Message(problem, Via.via, Rules.visit_all), "give one")
        if self.partial:
            problem = "{} heads for one goal and {} for them all"
            raise MazeError(Message(problem, Partial.partial, Rules.visit_all), "give one")
        for name, cells in ("goals", set(self.goals) - set(self.starts)), ("starts", self.starts):
            if len(cells) > MOST_TOUR_GOALS:
                limit = f"at most {MOST_TOUR_GOALS:,} {name}, not {len(cells):,}"
                raise MazeError(Message("{} takes {}", Rules.visit_all, limit))

    def begin(self, grid: Grid, search: Search) -> None:
        """Start the one search that answers a plain query."""
        cols, (row, col) = grid.cols, self.starts[0]
        search.begin(row * cols + col, grid.goals([row * cols + col for row, col in self.goals]))
        if grid.rules.is_capped:
            search.stop_beyond(grid.f_limit)

    def result(self, grid: Grid, search: Search) -> Solution:
        """What that search has found so far."""
        cost = search.cost()
        if cost is None:
            return self.solution(grid, None, search.expanded, search.opened, self.goals)
        cells, directions = search.path()
        found = RawRoute(cells, directions, cost)
        return self.solution(grid, found, search.expanded, search.opened)

    def solution(
        self,
        grid: Grid,
        found: RawRoute | None,
        expanded: int,
        opened: int,
        missed: tuple[Cell, ...] = (),
    ) -> Solution:
        cells, directions, g, stop_steps, g_and_h, states = found or _NO_ROUTE
        path = Path(cells, grid.cols)
        cost = grid.pricing.total(g) if found else None
        optimal = grid.optimal if found else None
        seconds = perf_counter() - self.began
        # By position, since so many keywords would take a twentieth of a short query's time.
        return Solution(
            grid,
            self.starts,
            self.goals,
            self.via,
            path,
            directions,
            cost,
            optimal,
            expanded,
            opened,
            seconds,
            stop_steps,
            missed,
            g_and_h,
            states,
        )


def checked_starts(grid: Grid, start: Cells | None) -> tuple[Cell, ...]:
    """The starts of a search that has no goal."""
    starts = grid.maze.starts if start is None else as_places(Ends.start, start)
    if has_text(starts):
        starts, _, _ = _cells_of(grid.maze, starts, (), (), partial=False)
    return _with_room(grid, starts)


def _cells_of(
    maze: Maze, starts: Places, goals: Places, via: Places, partial: bool
) -> tuple[tuple[Cell, ...], ...]:
    """The starts, the goals and the stops, where some are written as the flags take them."""
    given = Ends(start=starts, goal=goals)
    settle = functools.partial(floor_cell, maze, partial=partial)
    return *place_ends(maze, given.start, given.goal, settle), tuple(stops(maze, via))


def _with_room(grid: Grid, given: Sequence[Cell]) -> tuple[Cell, ...]:
    """The starts that the mover can stand on. There must be one."""
    maze = grid.maze
    if not given:
        raise _unmarked(maze, Ends.start)
    if len(given) == 1:
        return (_standing_on(grid, Ends.start, given[0]),)
    starts = list(dict.fromkeys(maze.checked_end(Ends.start, cell) for cell in given))
    with_clearance = tuple(filter(grid.clearance.is_open, starts))
    if not with_clearance:
        raise _no_clearance(grid, Ends.start, starts[0])
    return with_clearance


def _unmarked(maze: Maze, *ends: AnyOption) -> MazeError:
    if maze.ends_error:
        return maze.ends_error.copy()
    advice = "give {} as {}, {}or a corner such as top-left"
    return MazeError(
        f"no {' or '.join(end.name for end in ends)} is marked",
        Message(advice, Message.joined(" and ", ends), CELL, "a symbol, " if maze.legend else ""),
    )


def _standing_on(grid: Grid, end: AnyOption, cell: Cell) -> Cell:
    """`cell`, if the mover can stand on it."""
    cell = grid.maze.checked_end(end, cell)
    if grid.clearance is not grid.maze and not grid.clearance.is_open(cell):
        raise _no_clearance(grid, end, cell)
    return cell


def _no_clearance(grid: Grid, end: AnyOption, cell: Cell) -> MazeError:
    rules, frame = grid.rules, grid.maze.frame
    place, radius = cell_text(cell), rules.radius
    if frame:
        x, y = frame.point(cell)
        place = f"{round(x, 4):.10g},{round(y, 4):.10g}m (cell {place})"
        radius = f"{float(rules.radius) * frame.resolution:.10g}m"
    if rules.radius:
        problem: str = Message("is within {} of a wall", Rules.radius.set_to(radius))
    else:
        problem = f"has no room for a {rules.size}x{rules.size} mover, placed by its top left cell"
    advice = Message("give another {}", end)
    if end is Ends.goal and not rules.visit_all:
        advice = Message("{}, or {} to get as near as possible", advice, Partial.partial)
    return MazeError(Message("the {} {} {}", end.name, place, problem), advice)


def as_places(end: AnyOption, cells: Cells) -> Places:
    """One place or several, as a tuple of them."""
    parts: Any = cells
    if not isinstance(parts, tuple):
        if isinstance(parts, str):
            return (parts,)
        if not hasattr(parts, "__iter__"):
            raise MazeError(f"the {end.name} must be a cell, (row, col), or several, not {cells!r}")
        parts = tuple(parts)
    return parts if not parts or hasattr(parts[0], "__iter__") else (parts,)


def has_text(places: Places) -> bool:
    """Whether any of these is more than a plain cell."""
    for place in places:  # noqa: SIM110, since a loop takes a third of the time
        if isinstance(place, str):
            return True
    return False
