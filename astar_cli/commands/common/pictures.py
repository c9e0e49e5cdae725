"""Draw a maze or a result as a picture: into a file or a stream, or for a notebook."""

from __future__ import annotations

import io
import os
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from astar_cli.commands.common.scenes import Subject, explained, scene_of, solution_scene
from astar_cli.commands.solve.animate import film
from astar_cli.errors import MazeError, printable, quoted, reason
from astar_cli.model.results import Assessment, Comparison, Why
from astar_cli.model.solution import Solution
from astar_cli.render import reports
from astar_cli.render.atomic import write_file
from astar_cli.render.font import missing_letters
from astar_cli.render.geometry import Style, picture_of
from astar_cli.render.layout import Heading, Page, headed, tiled, titled, with_colour_key
from astar_cli.render.shapes import Picture
from astar_cli.render.svg import svg

SUFFIXES = (".png", ".svg", ".gif", ".pdf")

FULL_SIZE = Style()
PRINTED = Style(for_print=True)
GIF_FRAME = Style(side=640, most_blocks=1280)
PANEL_SIDE = 640
NOTEBOOK = Style(side=600, most_blocks=900, framed=True)  # small, since a notebook holds it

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
    missing = save_picture(subject, path, Heading(title), show=show, speed=speed, why=why)
    if missing:
        warnings.warn(font_note(missing), stacklevel=2)


def save_picture(
    subject: Subject | Comparison | Iterable[Subject],
    path: FileName | IO[bytes],
    heading: Heading,
    *,
    show: str | None = None,
    speed: float = 1,
    why: Why | None = None,
) -> str:
    """Do as `save`, and return the letters that the font lacked."""
    if not speed > 0:
        raise MazeError(f"--speed must be above 0, not {speed}")
    if isinstance(path, str | os.PathLike):
        with _saving(path) as name:
            data, text = _encoded(subject, name[-4:].lower(), heading, show, speed, why)
            write_file(name, data)
    elif isinstance(path, io.TextIOBase) or not hasattr(path, "write"):
        raise MazeError('a picture goes to a path or a binary stream, as from open(..., "wb")')
    else:
        data, text = _encoded(subject, ".png", heading, show, speed, why)
        path.write(data)
    return missing_letters(text)


def pdf_page(
    subject: Subject | Comparison,
    heading: Heading,
    *,
    show: str | None = None,
    why: Why | None = None,
) -> Page:
    """One page for `save_pdf`, so that a batch need not keep its results."""
    return Page(_picture(subject, PRINTED, show, why), _with_mark(heading, subject))


def save_pdf(pages: Sequence[Page], path: FileName) -> str:
    """Write the pages, and return the letters that the font lacked."""
    with _saving(path) as name:
        data, text = _pdf(pages)
        write_file(name, data)
    return missing_letters(text)


def font_note(missing: str) -> str:
    letters = quoted("".join(dict.fromkeys(missing)), most=12)
    return f"the font lacks {letters}, so the picture has '?' there; an .svg keeps any letter"


def notebook_picture(subject: Subject) -> dict[str, str]:
    """A small picture under its headline, keyed by MIME type."""
    from astar_cli.render.raster import png

    picture = _picture(subject, NOTEBOOK, None, None)
    if headline := reports.headline(subject):
        picture = titled(picture, [headline])
    return {"image/png": b64encode(png(picture)).decode()}


@contextmanager
def _saving(path: FileName) -> Iterator[str]:
    """Give the file's name, and put it in any error."""
    name = os.fspath(path)
    try:
        yield name
    except (OSError, MazeError) as error:
        raise MazeError(f"cannot save {printable(name)}: {reason(error)}") from None


def _encoded(
    subject: Subject | Comparison | Iterable[Subject],
    suffix: str,
    heading: Heading,
    show: str | None,
    speed: float,
    why: Why | None,
) -> tuple[bytes, str]:
    """The bytes of a file with this suffix, and the text that it sets in the font."""
    if isinstance(subject, Iterable) and not isinstance(subject, Comparison):
        if suffix != ".pdf":
            raise MazeError("only a .pdf holds several mazes")
        return _pdf([pdf_page(each, heading, show=show) for each in subject])
    if suffix == ".pdf":
        return _pdf([pdf_page(subject, heading, show=show, why=why)])
    heading = _with_mark(heading, subject)
    if suffix == ".svg":
        return svg(headed(_picture(subject, FULL_SIZE, show, why), heading)), ""
    from astar_cli.render import raster  # it loads Pillow

    if suffix == ".png":
        picture = headed(_picture(subject, FULL_SIZE, show, why), heading)
        return raster.png(picture), "".join(picture.texts())
    if suffix == ".gif" and isinstance(subject, Solution):
        scenes = film(subject, explained(subject, why), show)
        frames = [headed(picture_of(scene, GIF_FRAME), heading) for scene in scenes]
        return raster.gif(frames, speed), "".join(frames[-1].texts())
    raise MazeError("a picture is a .png, an .svg or a .pdf, or a .gif of one search")


def _with_mark(heading: Heading, subject: object) -> Heading:
    if isinstance(subject, Assessment):
        return heading._replace(mark=reports.headline(subject) or "")
    return heading


def _pdf(pages: Sequence[Page]) -> tuple[bytes, str]:
    from astar_cli.render.pdf import pdf  # ReportLab is slow to import

    if not pages:
        raise MazeError("there is no maze to draw")
    texts = [text for page in pages for text in (*page.heading, *page.picture.texts())]
    return pdf(pages), printable("".join(texts))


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
