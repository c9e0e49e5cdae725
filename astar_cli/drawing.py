"""`draw` and `save`, which take any result, and leave it to the command that gives such results."""

from __future__ import annotations

import os
import warnings
from base64 import b64encode
from collections.abc import Iterable
from typing import IO

from astar_cli.commands.check.report import (
    answer_verdict,
    assessment_figure,
    assessment_scene,
    check_report,
)
from astar_cli.commands.compare import Panels
from astar_cli.commands.reach import reach_report, reach_scene, reach_verdict
from astar_cli.commands.solve.explain import explain
from astar_cli.commands.solve.figure import SolutionFigure
from astar_cli.commands.solve.report import solution_text, solution_verdict
from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.model.results import Assessment, Comparison, Reach, Why
from astar_cli.model.solution import Solution
from astar_cli.options.output import Showing
from astar_cli.render.geometry import Style
from astar_cli.render.grid import draw_grid
from astar_cli.render.layout import Heading, titled
from astar_cli.render.pictures import (
    Figure,
    PathName,
    SceneFigure,
    font_note,
    pdf_page,
    save_pdf,
    save_picture,
)
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import maze_scene, maze_text
from astar_cli.render.screen import Line, Screen, plain_text

Subject = Maze | Solution | Assessment | Reach

NOTEBOOK = Style(side=600, most_blocks=900, framed=True)  # small, since a notebook holds it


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
    show = _checked_show(subject, show)
    if isinstance(subject, Solution):
        why = (why or explain(subject)) if stats else None
        text = solution_text(
            subject, screen, why=why, stats=stats, show=show, all_steps=all_steps, time=time
        )
        return "".join(text)
    if isinstance(subject, Maze) and not (color or size):
        return maze_text(subject)
    if stats and isinstance(subject, Assessment):
        lines = check_report(subject, screen)
    elif stats and isinstance(subject, Reach):
        lines = reach_report(subject, screen)
    else:
        lines = draw_grid(_scene(subject), screen)
    return "".join(screen.text(lines))


def save(
    subject: Subject | Comparison | Iterable[Subject],
    path: PathName | IO[bytes],
    *,
    title: str = "",
    show: str | None = None,
    speed: float = 1,
    why: Why | None = None,
) -> None:
    """Write a .png, an .svg or a .pdf, or a .gif that plays a solution's search at `speed`.

    A binary stream gets a PNG. A comparison gets a panel for each search, and in a PDF a list gets
    a page for each item. `title` heads each page or picture. `why` saves explaining again why there
    is no path.
    """
    speed, heading = Showing.speed.read(speed), Heading(title)
    if isinstance(subject, Iterable) and not isinstance(subject, Comparison):
        if not str(path).lower().endswith(".pdf") or not isinstance(path, str | os.PathLike):
            raise MazeError("only a .pdf holds several mazes")
        missing = save_pdf([pdf_page(_figure(each, show), heading) for each in subject], path)
    else:
        missing = save_picture(_figure(subject, show, speed, why), path, heading)
    if missing:
        warnings.warn(font_note(missing), stacklevel=2)


def notebook_picture(subject: Subject) -> dict[str, str]:
    """A small picture under the first line of its report, keyed by MIME type."""
    from astar_cli.render.raster import png

    picture = _figure(subject, None).picture(NOTEBOOK)
    if verdict := _verdict(subject):
        picture = titled(picture, [plain_text(verdict)])
    return {"image/png": b64encode(png(picture)).decode()}


def _checked_show(subject: object, show: str | None) -> str | None:
    if show and not isinstance(subject, Solution | Comparison):
        raise MazeError("only a solution has a search to show")
    return Showing(show=show).show


def _figure(
    subject: Subject | Comparison, show: str | None, speed: float = 1, why: Why | None = None
) -> Figure:
    show = _checked_show(subject, show)
    if isinstance(subject, Solution):
        return SolutionFigure(subject, why, show, speed)
    if isinstance(subject, Comparison):
        return Panels(subject, show)
    if isinstance(subject, Assessment):
        return assessment_figure(subject)
    return SceneFigure(_scene(subject))


def _scene(subject: Maze | Assessment | Reach) -> Scene:
    if isinstance(subject, Assessment):
        return assessment_scene(subject)
    if isinstance(subject, Reach):
        return reach_scene(subject)
    if isinstance(subject, Maze):
        return maze_scene(subject)
    raise TypeError(f"cannot draw a {type(subject).__name__}")


def _verdict(subject: Subject) -> Line | None:
    if isinstance(subject, Solution):
        return solution_verdict(subject)
    if isinstance(subject, Assessment):
        return answer_verdict(subject)
    return reach_verdict(subject) if isinstance(subject, Reach) else None
