"""Draw a maze or a result, as text or as a picture."""

from __future__ import annotations

import os
from collections.abc import Iterable
from importlib import import_module
from itertools import chain
from types import ModuleType

from astar_cli.errors import MazeError, printable, reason
from astar_cli.jobs import scenes
from astar_cli.maze import Maze
from astar_cli.render.scene import Scene
from astar_cli.render.terminal.caveat import caveat
from astar_cli.render.terminal.grid import draw_grid
from astar_cli.render.terminal.reports import check, reach, solve
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.theme import FAINT
from astar_cli.results import Finding
from astar_cli.results.check import Assessment
from astar_cli.results.reach import Reach
from astar_cli.solution import Solution

Subject = Maze | Solution | Finding | Assessment | Reach


def draw(
    subject: Subject,
    *,
    stats: bool = False,
    show: str | None = None,
    all_steps: bool = False,
    color: bool | str = False,
    size: tuple[int, int] | None = None,
) -> str:
    """The grid as the commands print it and, with `stats`, the words and figures beneath.

    `show` is "g", "h", "f" or "explored". `color` is true or the name of one of Rich's colour
    systems. `size` is the columns and lines of a terminal to fit.
    """
    screen = Screen("256" if color is True else color or None, size)
    if isinstance(subject, Maze) and subject.appearance.tiles and not (color or size or show):
        return _as_written(subject)
    subject = _complete(subject, explained=stats)
    scene = _scene(subject, show, to_look_at=size is not None)
    lines: Iterable[Line]
    if not stats or isinstance(subject, Maze | Solution):
        lines = chain(draw_grid(scene, screen), _caveats(subject) if size is None else [])
    elif isinstance(subject, Finding):
        lines = solve.report(subject, scene, screen, show, all_steps)
    elif isinstance(subject, Assessment):
        lines = check.report(subject, scene, screen)
    else:
        lines = reach.report(subject, scene, screen)
    return "".join(screen.text(lines))


def save(
    subject: Subject, path: str | os.PathLike[str], *, show: str | None = None, speed: float = 1
) -> None:
    """Write a .png or an .svg, or a .gif that plays a solution's search at `speed`."""
    from astar_cli.render.files import write_file

    name = os.fspath(path)
    try:
        write_file(name, _picture(_complete(subject, explained=True), name.lower(), show, speed))
    except (OSError, MazeError) as error:
        raise MazeError(f"cannot save {printable(name)}: {reason(error)}") from None


def _caveats(subject: Subject) -> list[Line]:
    """A bare grid may be read again, so it says if its route hides what that would need."""
    if not isinstance(subject, Finding):
        return []
    solution, maze = subject.solution, subject.solution.maze
    path = solution.path.indexes if solution.path else [maze.index(solution.start)]
    text = caveat(maze, path, list(map(maze.index, solution.goals)))
    return [[(text, FAINT)]] if text else []


def _as_written(maze: Maze) -> str:
    tiles, separator, width = maze.appearance.tiles or "", maze.appearance.separator, maze.blocks[2]
    rows = (separator.join(tiles[top : top + width]) for top in range(0, len(tiles), width))
    return "".join(f"{line}\n" for line in (*maze.appearance.header, *rows))


def _picture(subject: Subject, name: str, show: str | None, speed: float) -> bytes:
    if name.endswith(".svg"):
        from astar_cli.render.pictures.svg import svg

        return svg(_scene(subject, show, to_look_at=True))
    if name.endswith(".png"):
        return bytes(_raster().png(_scene(subject, show, to_look_at=True)))
    if name.endswith(".gif") and isinstance(subject, Finding):
        from astar_cli.jobs.animate import film

        return bytes(_raster().gif(film(subject, show), speed))
    raise MazeError("a picture is a .png or an .svg, or a .gif of a search")


def _raster() -> ModuleType:
    try:
        return import_module("astar_cli.render.pictures.raster")
    except ImportError:
        raise MazeError.without_pillow("a PNG or a GIF (unlike an SVG)") from None


def _complete(subject: Subject, explained: bool) -> Subject:
    """A solution as a finding, which says why there is no path only if that will be told."""
    if isinstance(subject, Solution):
        subject = Finding(subject)
    if not isinstance(subject, Finding) or subject.solution:
        return subject
    from astar_cli.jobs.explain import explain

    return subject._replace(why=(subject.why or explain(subject.solution)) if explained else None)


def _scene(subject: Subject, show: str | None, to_look_at: bool) -> Scene:
    if isinstance(subject, Finding):
        return scenes.solution_scene(subject, show, to_look_at)
    if show:
        raise MazeError("only a solution has a search to show")
    if isinstance(subject, Assessment):
        return scenes.assessment_scene(subject)
    if isinstance(subject, Reach):
        return scenes.reach_scene(subject)
    if isinstance(subject, Maze):
        return scenes.maze_scene(subject)
    raise TypeError(f"cannot draw a {type(subject).__name__}")
