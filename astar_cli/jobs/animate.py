"""Play a search on the terminal."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator

from astar_cli.render.scene import Scene
from astar_cli.render.terminal.grid import draw_grid
from astar_cli.render.terminal.screen import Screen
from astar_cli.render.theme import FAINT
from astar_cli.search.solver import Query, Solver, WatchedSolver
from astar_cli.search.trace import exploration
from astar_cli.solution import Solution

FRAME = 1 / 30
SEARCH_SECONDS, PATH_SECONDS, PAUSE_SECONDS = 3.0, 0.8, 0.4
SLOWEST_STEP = 0.2


def play(solution: Solution, screen: Screen, speed: float, figure: str | None) -> None:
    """Run the search that found `solution` again, paced by the clock, and then draw its path."""
    maze, ends = solution.maze, (solution.start, solution.goals)
    if screen.size and maze.rows * maze.cols > math.prod(screen.size):
        figure = None  # they could not fit, so no frame should wait for them
    solver = (WatchedSolver if figure else Solver)(maze, **solution.rules._asdict())
    query, search = Query(solver, *ends), solver.search
    with screen.taken_over() as show:

        def frame(steps: int) -> None:
            reached = exploration(solver, query.scorer, figure)
            scene = Scene(maze, *ends, solution.path.indexes[:steps], reached)
            counts = f"{search.expanded:,} closed, {search.opened - search.expanded:,} open"
            show([*draw_grid(scene, screen, fit_height=True), [(counts, FAINT)]])

        for due in _paced(solution.expanded, SEARCH_SECONDS, speed):
            search.run(due - search.expanded)
            frame(0)
        for due in _paced(len(solution.path), PATH_SECONDS, speed):
            frame(due)
        time.sleep(PAUSE_SECONDS / speed)


def _paced(total: int, seconds: float, speed: float) -> Iterator[int]:
    """Rising counts that end at `total` on time, however long each takes to draw."""
    duration = min(seconds, total * SLOWEST_STEP) / speed
    began, done = time.monotonic(), 0
    while done < total:
        due = min(total, 1 + int(total * (time.monotonic() - began) / duration))
        if due > done:
            yield (done := due)
        time.sleep(FRAME)
