"""Draw a maze or a result, as text or as a picture."""

from __future__ import annotations

import os
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

import astar_cli
from astar_cli.appearance import NOT_SHOWN
from astar_cli.errors import MazeError, printable, reason
from astar_cli.jobs import scenes
from astar_cli.maze import Maze
from astar_cli.parsers import parse
from astar_cli.render.caveat import caveat
from astar_cli.render.grid import draw_grid
from astar_cli.render.reports import check_report, reach_report, solve_report
from astar_cli.render.scene import Scene
from astar_cli.render.screen import Screen
from astar_cli.render.theme import FAINT
from astar_cli.results.explanations import Why
from astar_cli.search.solver import solve
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.results.check import Assessment
    from astar_cli.results.reach import Reach

    Subject = Maze | Solution | Assessment | Reach

SUFFIXES = (".png", ".svg", ".gif", ".pdf")
NARROW = 6  # columns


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
    """The grid as the commands print it and, with `stats`, the words and figures beneath.

    `show` is "g", "h", "f" or "explored". `color` is true or the name of one of Rich's colour
    systems. `size` is the columns and lines of a terminal to fit.
    """
    screen = Screen("256" if color is True else color or None, size)
    if isinstance(subject, Maze) and subject.appearance.tiles and not (color or size or show):
        return _as_written(subject)
    if hasattr(subject, "timed"):
        subject, why, time = subject
    why = _explained(subject, why) if stats else None
    scene = _scene(subject, why, show, to_look_at=size is not None)
    if not stats or isinstance(subject, Maze):
        lines = draw_grid(scene, screen)
    elif isinstance(subject, Solution):
        lines = solve_report(
            subject, scene, screen, why=why, show=show, all_steps=all_steps, time=time
        )
    elif isinstance(subject, astar_cli.Assessment):
        lines = check_report(subject, scene, screen)
    else:
        lines = reach_report(subject, scene, screen)
    text = "".join(screen.text(lines))
    if stats or size or not isinstance(subject, Solution):
        return text
    if warning := _caveat(subject, text):
        text += "".join(screen.text([[(warning, FAINT)]]))
    return text


def save(
    subject: Subject,
    path: str | os.PathLike[str],
    *,
    show: str | None = None,
    speed: float = 1,
    why: Why | None = None,
) -> None:
    """Write a .png or an .svg, or a .gif that plays a solution's search at `speed`."""
    from astar_cli.render.atomic import write_file

    name = os.fspath(path)
    if hasattr(subject, "timed"):
        subject, why, _ = subject
    try:
        write_file(name, _picture(subject, _explained(subject, why), name.lower(), show, speed))
    except (OSError, MazeError) as error:
        raise MazeError(f"cannot save {printable(name)}: {reason(error)}") from None


def _caveat(solution: Solution, grid: str) -> str | None:
    """A bare grid may be read again, so it says if it hides what that would need."""
    maze = solution.maze
    path = solution.path.indexes if solution.path else [maze.index(solution.start)]
    if hidden := caveat(maze, path, list(map(maze.index, solution.goals))):
        return hidden
    # Spaces in a narrow grid may pass for gaps between cells, and stars in the way for a path.
    has_star_walls = bool(maze.legend and "*" in maze.legend.wall and not solution.path)
    if has_star_walls or (maze.cols <= NARROW and " " in grid):
        with suppress(MazeError):
            again = parse(grid)
            is_other = again.cols != maze.cols or (has_star_walls and again.ground != maze.ground)
            rules = solution.rules._asdict()
            if is_other and solve(again, goal=again.goals, **rules).cost != solution.cost:
                return f"{NOT_SHOWN} which characters are {'walls' if has_star_walls else 'cells'})"
    return None


def _as_written(maze: Maze) -> str:
    tiles, separator, width = maze.appearance.tiles or "", maze.appearance.separator, maze.blocks[2]
    rows = (separator.join(tiles[top : top + width]) for top in range(0, len(tiles), width))
    return "".join(f"{line}\n" for line in (*maze.appearance.header, *rows))


def _picture(subject: Subject, why: Why | None, name: str, show: str | None, speed: float) -> bytes:
    if name.endswith(".svg"):
        from astar_cli.render.svg import svg

        return svg(_scene(subject, why, show, to_look_at=True))
    if name.endswith(".png"):
        return bytes(_raster().png(_scene(subject, why, show, to_look_at=True)))
    if name.endswith(".gif") and isinstance(subject, Solution):
        from astar_cli.jobs.animate import film

        return bytes(_raster().gif(film(subject, why, show), speed))
    raise MazeError("a picture is a .png or an .svg, or a .gif of a search")


def _raster() -> ModuleType:
    try:
        return import_module("astar_cli.render.raster")
    except ImportError:
        advice = "in astar's source folder, install '.[images]' in place of '.'"
        raise MazeError(f"a PNG or a GIF (unlike an SVG) needs Pillow; {advice}") from None


def _explained(subject: Subject, why: Why | None) -> Why | None:
    if why is None and isinstance(subject, Solution) and not subject:
        return astar_cli.explain(subject)
    return why


def _scene(subject: Subject, why: Why | None, show: str | None, to_look_at: bool) -> Scene:
    if isinstance(subject, Solution):
        return scenes.solution_scene(subject, why, show, to_look_at)
    if show:
        raise MazeError("only a solution has a search to show")
    if isinstance(subject, astar_cli.Assessment):
        return scenes.assessment_scene(subject)
    if isinstance(subject, astar_cli.Reach):
        return scenes.reach_scene(subject)
    if isinstance(subject, Maze):
        return scenes.maze_scene(subject)
    raise TypeError(f"cannot draw a {type(subject).__name__}")


def notebook_picture(subject: Subject) -> dict[str, str]:
    return {"image/svg+xml": _picture(subject, None, ".svg", None, 1).decode()}
