"""Draw a maze or a result as a picture: into a file or a stream, or for a notebook."""

from __future__ import annotations

import io
import os
from base64 import b64encode
from collections.abc import Callable, Iterable
from importlib import import_module
from types import ModuleType
from typing import IO

from astar_cli.errors import MazeError, printable, reason
from astar_cli.jobs.animate import film
from astar_cli.jobs.scenes import Subject, explained, scene_of, solution_scene
from astar_cli.render import pdf, reports
from astar_cli.render.atomic import write_file
from astar_cli.render.geometry import Style, picture_of
from astar_cli.render.layout import Heading, headed, tiled, titled, with_colour_key
from astar_cli.render.shapes import Picture
from astar_cli.render.svg import svg
from astar_cli.results import Assessment, Comparison, Why
from astar_cli.solution import Solution

SUFFIXES = (".png", ".svg", ".gif", ".pdf")

FULL_SIZE = Style()
PRINTED = Style(for_print=True)
GIF_FRAME = Style(side=640, most_blocks=1280)
PANEL_SIDE = 640
# A notebook holds its pictures, and an SVG grows with every block.
NOTEBOOK_PNG = Style(side=600, most_blocks=900, framed=True)
NOTEBOOK_SVG = Style(side=600, most_blocks=300, framed=True)

FileName = str | os.PathLike[str]


def save(
    subject: Subject | Comparison | Iterable[Subject],
    path: FileName | IO[bytes],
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
    save_picture(subject, path, Heading(title), show=show, speed=speed, why=why)


def save_picture(
    subject: Subject | Comparison | Iterable[Subject],
    path: FileName | IO[bytes],
    heading: Heading,
    *,
    show: str | None = None,
    speed: float = 1,
    why: Why | None = None,
) -> None:
    if not speed > 0:
        raise MazeError(f"--speed must be above 0, not {speed}")
    if isinstance(path, str | os.PathLike):
        suffix = os.fspath(path)[-4:].lower()
        _write(path, lambda: _encoded(subject, suffix, heading, show, speed, why))
    elif isinstance(path, io.TextIOBase) or not hasattr(path, "write"):
        raise MazeError('a picture goes to a path or a binary stream, as from open(..., "wb")')
    else:
        path.write(_encoded(subject, ".png", heading, show, speed, why))


def pdf_page(
    subject: Subject | Comparison,
    heading: Heading,
    *,
    show: str | None = None,
    why: Why | None = None,
) -> pdf.PdfPage:
    """One page for `save_pdf`, so that a batch need not keep its results."""
    return pdf.page(_picture(subject, PRINTED, show, why), _with_mark(heading, subject))


def save_pdf(pages: Iterable[pdf.PdfPage], path: FileName) -> None:
    _write(path, lambda: _pdf(pages))


def notebook_picture(subject: Subject) -> dict[str, str]:
    """A small picture under its headline, keyed by MIME type. Without Pillow it is an SVG."""
    try:
        raster = _raster()
    except MazeError:
        raster = None
    picture = _picture(subject, NOTEBOOK_PNG if raster else NOTEBOOK_SVG, None, None)
    if headline := reports.headline(subject):
        picture = titled(picture, [headline])
    if raster:
        return {"image/png": b64encode(raster.png(picture)).decode()}
    return {"image/svg+xml": svg(picture).decode()}


def _write(path: FileName, data: Callable[[], bytes]) -> None:
    name = os.fspath(path)
    try:
        write_file(name, data())
    except (OSError, MazeError) as error:
        raise MazeError(f"cannot save {printable(name)}: {reason(error)}") from None


def _encoded(
    subject: Subject | Comparison | Iterable[Subject],
    suffix: str,
    heading: Heading,
    show: str | None,
    speed: float,
    why: Why | None,
) -> bytes:
    """The bytes of a file with this suffix."""
    if isinstance(subject, Iterable) and not isinstance(subject, Comparison):
        if suffix != ".pdf":
            raise MazeError("only a .pdf holds several mazes")
        return _pdf(pdf_page(each, heading, show=show) for each in subject)
    if suffix == ".pdf":
        return _pdf([pdf_page(subject, heading, show=show, why=why)])
    heading = _with_mark(heading, subject)
    if suffix == ".svg":
        return svg(headed(_picture(subject, FULL_SIZE, show, why), heading))
    if suffix == ".png":
        return bytes(_raster().png(headed(_picture(subject, FULL_SIZE, show, why), heading)))
    if suffix == ".gif" and isinstance(subject, Solution):
        scenes = film(subject, explained(subject, why), show)
        frames = (headed(picture_of(scene, GIF_FRAME), heading) for scene in scenes)
        return bytes(_raster().gif(frames, speed))
    raise MazeError("a picture is a .png, an .svg or a .pdf, or a .gif of one search")


def _with_mark(heading: Heading, subject: object) -> Heading:
    if isinstance(subject, Assessment):
        return heading._replace(mark=reports.headline(subject) or "")
    return heading


def _pdf(pages: Iterable[pdf.PdfPage]) -> bytes:
    pages = list(pages)
    if not pages:
        raise MazeError("there is no maze to draw")
    return pdf.pdf(pages)


def _picture(
    subject: Subject | Comparison, style: Style, show: str | None, why: Why | None
) -> Picture:
    if isinstance(subject, Comparison):
        return _panels(subject, style._replace(side=PANEL_SIDE, framed=True), show or "explored")
    return picture_of(scene_of(subject, explained(subject, why), show), style)


def _panels(comparison: Comparison, style: Style, show: str) -> Picture:
    """A titled panel for each search, over one colour key."""
    panels, titles, colour_key = [], [], {}
    for solution, _ in comparison:
        is_one_search = not (solution.via or solution.rules.visit_all)
        scene = solution_scene(solution, None, show if is_one_search else None)
        panels.append(picture_of(scene, style, with_key=False))
        titles.append(reports.panel_title(solution))
        colour_key.update(scene.colour_key)
    return with_colour_key(tiled(panels, titles), colour_key)


def _raster() -> ModuleType:
    try:
        return import_module("astar_cli.render.raster")
    except ImportError:
        advice = "in astar's source folder, install '.[images]' in place of '.'"
        raise MazeError(
            f"a PNG or a GIF needs Pillow (an SVG or a PDF does not); {advice}"
        ) from None
