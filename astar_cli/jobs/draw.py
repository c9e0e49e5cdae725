"""Draw a maze or a result as text."""

from __future__ import annotations

from astar_cli.errors import MazeError
from astar_cli.jobs.scenes import Subject, explained, scene_of
from astar_cli.maze import Maze
from astar_cli.render import reports
from astar_cli.render.grid import as_written, draw_grid
from astar_cli.render.scene import Scene
from astar_cli.render.screen import FAINT, Screen
from astar_cli.render.theme import Role
from astar_cli.results import Assessment, Reach, Why
from astar_cli.solution import Solution


def draw(
    subject: Subject,
    *,
    stats: bool = False,
    show: str | None = None,
    all_steps: bool = False,
    color: bool | str = False,
    size: tuple[int, int] | None = None,
    why: Why | None = None,
    time: bool = False,
) -> str:
    """The grid as the commands print it and, with `stats`, the report beneath.

    `show` is "g", "h", "f" or "explored". `color` is true or the name of one of Rich's colour
    systems. `size` is the columns and lines of a terminal to fit. `why` saves explaining again
    why there is no path, and `time` adds the search time to the report.
    """
    if size is not None and min(size) < 1:
        raise MazeError(f"size is a terminal's columns and lines, each at least 1, not {size}")
    screen = Screen("256" if color is True else color or None, size)
    if isinstance(subject, Maze) and subject.appearance.tiles and not (color or size or show):
        return as_written(subject)
    why = explained(subject, why) if stats else None
    scene = scene_of(subject, why, show, centred=size is not None)

    if stats and isinstance(subject, Solution):
        lines = reports.solve_report(subject, scene, screen, why, show, all_steps, time)
    elif stats and isinstance(subject, Assessment):
        lines = reports.check_report(subject, scene, screen)
    elif stats and isinstance(subject, Reach):
        lines = reports.reach_report(subject, scene, screen)
    elif isinstance(subject, Solution) and size is None:
        return _bare_drawing(subject, scene, screen)
    else:
        lines = draw_grid(scene, screen)
    return "".join(screen.text(lines))


def _bare_drawing(solution: Solution, scene: Scene, screen: Screen) -> str:
    """A grid that may be piped back in, so it holds no glyph that the reader would not know."""
    from astar_cli.jobs.readback import not_shown_line

    scene.layers.pop(Role.LINK, None)
    drawing = "".join(screen.text(draw_grid(scene, screen)))
    if line := not_shown_line(solution, scene, drawing):
        drawing += "".join(screen.text([[(line, FAINT)]]))
    return drawing
