"""Play a search again: on the terminal by the clock, or as a film of so many frames."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator

from astar_cli.jobs.scenes import ends_scene, route_to_look_at, shade_search, solution_scene
from astar_cli.render.grid import draw_grid
from astar_cli.render.scene import Scene
from astar_cli.render.screen import Line, Screen, is_terminal
from astar_cli.render.theme import FAINT
from astar_cli.results.explanations import Why
from astar_cli.search.stepper import Stepper
from astar_cli.solution import Solution

FRAME = 1 / 30
SEARCH_SECONDS, PATH_SECONDS, PAUSE_SECONDS = 3.0, 0.8, 0.4
SLOWEST_STEP = 0.2
LONGEST_FRAME = 1.0  # a longer gap is a pause by Ctrl-Z, which the animation waits out
SEARCH_FRAMES, PATH_FRAMES = 48, 12

Pace = Callable[[int], Iterable[int]]  # from a total to rising counts that end at it


def play(solution: Solution, screen: Screen, speed: float, show: str | None) -> None:
    """Play the search, if stdout is a terminal that can."""
    if not is_terminal(sys.stdout):
        return
    from astar_cli.render import animation

    columns, lines = screen.size or (0, 0)
    if solution.maze.rows * solution.maze.cols > columns * lines:
        show = None  # figures could not fit, so no frame should wait for them

    def frames() -> Iterator[list[Line]]:
        paces = _by_clock(SEARCH_SECONDS, speed), _by_clock(PATH_SECONDS, speed)
        frame: list[Line] = []
        for scene, counts in _replay(solution, show, *paces):
            frame = [*draw_grid(scene, screen, lines - 1, may_scroll=False), [(counts, FAINT)]]
            yield frame
        for _ in range(round(PAUSE_SECONDS / speed / FRAME)):
            time.sleep(FRAME)
            yield frame

    animation.play(frames(), coloured=screen.colours is not None)


def film(solution: Solution, why: Why | None, show: str | None) -> Iterator[Scene]:
    """The frames of a GIF. The last is the result."""
    last = solution_scene(solution, why, show or "explored", to_look_at=True)
    paces = _by_frames(SEARCH_FRAMES), _by_frames(PATH_FRAMES)
    for scene, _ in _replay(solution, show, *paces):
        scene.key = last.key  # so that every frame is the same size
        yield scene
    yield last


def _replay(
    solution: Solution, show: str | None, search_pace: Pace, path_pace: Pace
) -> Iterator[tuple[Scene, str]]:
    """The search as it spreads and then the route as it grows, each with the counts so far."""
    search, route = Stepper.replaying(solution), route_to_look_at(solution)

    def frame(steps: int) -> tuple[Scene, str]:
        scene = ends_scene(solution)
        shade_search(scene, search.exploration(None if show == "explored" else show))
        scene.follow(route[:steps])
        return scene, f"{search.expanded:,} closed, {search.opened - search.expanded:,} open"

    for due in search_pace(solution.expanded):
        if search.finished:  # a partial route's count takes in a second search
            break
        search.run(due - search.expanded)
        yield frame(0)
    yield from map(frame, path_pace(len(route)))


def _by_clock(seconds: float, speed: float) -> Pace:
    """On time, however long each frame takes to draw."""

    def counts(total: int) -> Iterator[int]:
        duration = min(seconds, total * SLOWEST_STEP) / speed
        elapsed, done = 0.0, 0
        while done < total:
            began = time.monotonic()
            yield (done := min(total, 1 + int(total * elapsed / duration)))
            time.sleep(FRAME)
            elapsed += min(time.monotonic() - began, LONGEST_FRAME)

    return counts


def _by_frames(frames: int) -> Pace:
    return lambda total: sorted({math.ceil(total * (n + 1) / frames) for n in range(frames)} - {0})
