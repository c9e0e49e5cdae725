"""Replay a search: on the terminal in real time, or as the frames of a GIF."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from astar_cli.commands.solve.scene import route_segments, shade_search, solution_scene
from astar_cli.model.results import Why
from astar_cli.model.solution import Solution
from astar_cli.render.atomic import deferred_signals
from astar_cli.render.grid import fit_grid
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import query_scene
from astar_cli.render.screen import FAINT, Line, Screen, is_terminal
from astar_cli.search.stepper import Stepper

FRAME_SECONDS = 1 / 30
SEARCH_SECONDS, PATH_SECONDS, PAUSE_SECONDS = 3.0, 0.8, 0.4
SLOWEST_STEP_SECONDS = 0.2
LONGEST_FRAME_SECONDS = 1.0  # a longer gap is a pause by Ctrl-Z, which the animation waits out
SEARCH_FRAMES, PATH_FRAMES = 48, 12

# Given a number of steps, a pace yields how many of them each frame shows.
Pace = Callable[[int], Iterable[int]]


def play(solution: Solution, screen: Screen, speed: float, show: str | None) -> None:
    """Animate the search, if stdout is a terminal that can redraw."""
    if not is_terminal(sys.stdout):
        return
    columns, lines = screen.size or (0, 0)
    if solution.maze.rows * solution.maze.cols > columns * lines:
        show = None  # the scores could not fit, so no frame should wait for them
    search_pace = partial(_by_clock, SEARCH_SECONDS, speed)
    path_pace = partial(_by_clock, PATH_SECONDS, speed)

    def frames() -> Iterator[list[Line]]:
        frame: list[Line] = []
        for scene, counts in _replay(solution, show, search_pace, path_pace):
            grid = fit_grid(scene, screen, lines - 2, may_scroll=False)
            frame = [*grid.lines, [(counts, FAINT)]]
            yield frame
        for _ in range(round(PAUSE_SECONDS / speed / FRAME_SECONDS)):
            time.sleep(FRAME_SECONDS)
            yield frame

    _show_frames(frames(), coloured=screen.colours is not None)


def film(solution: Solution, why: Why | None, show: str | None) -> Iterator[Scene]:
    """The frames of a GIF. The last is the result."""
    last = solution_scene(solution, why, show or "explored")
    search_pace, path_pace = partial(_by_frames, SEARCH_FRAMES), partial(_by_frames, PATH_FRAMES)
    for scene, _ in _replay(solution, show, search_pace, path_pace):
        scene.colour_key = last.colour_key  # so that every frame is the same size
        yield scene
    yield last


def _replay(
    solution: Solution, show: str | None, search_pace: Pace, path_pace: Pace
) -> Iterator[tuple[Scene, str]]:
    """The search as it spreads and then the route as it grows, each with the counts so far."""
    search, segments = Stepper.replaying(solution), route_segments(solution)

    def frame(route_cells: int) -> tuple[Scene, str]:
        scene = query_scene(solution)
        shade_search(scene, search.exploration(None if show == "explored" else show))
        scene.follow(_first_cells(segments, route_cells))
        return scene, f"{search.expanded:,} closed, {search.opened - search.expanded:,} open"

    for due in search_pace(solution.expanded):
        if search.finished:  # a partial route's count includes a second search
            break
        search.run(due - search.expanded)
        yield frame(0)
    yield from map(frame, path_pace(sum(map(len, segments))))


def _first_cells(segments: Iterable[Sequence[int]], cells: int) -> Iterator[Sequence[int]]:
    for segment in segments:
        if cells > 0:
            yield segment[:cells]
        cells -= len(segment)


def _by_clock(seconds: float, speed: float, steps: int) -> Iterator[int]:
    """A pace that ends on time, however long each frame takes to draw."""
    duration = min(seconds, steps * SLOWEST_STEP_SECONDS) / speed
    elapsed, done = 0.0, 0
    while done < steps:
        began = time.monotonic()
        done = min(steps, 1 + int(steps * elapsed / duration))
        yield done
        time.sleep(FRAME_SECONDS)
        elapsed += min(time.monotonic() - began, LONGEST_FRAME_SECONDS)


def _by_frames(frames: int, steps: int) -> list[int]:
    """A pace that spreads the steps evenly over at most so many frames."""
    frames = min(frames, steps)
    return [math.ceil(steps * (frame + 1) / frames) for frame in range(frames)]


def _show_frames(frames: Iterator[list[Line]], coloured: bool) -> None:
    """Show frames on the alternate screen. A signal acts only once the terminal is restored."""
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console = Console(force_terminal=True, no_color=not coloured)
    for first in frames:  # this loop goes round again only after Ctrl-Z
        with (
            deferred_signals() as held,
            Live(console=console, screen=True, auto_refresh=False) as live,
        ):
            for frame in chain([first], frames):
                lines = (Text.assemble(*line) for line in frame)
                live.update(Text("\n", no_wrap=True).join(lines), refresh=True)
                if held:
                    break
