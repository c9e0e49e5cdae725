"""Save a figure as a picture: into a file or a stream, or as a page of a PDF."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from astar_cli.errors import MazeError, Message, printable, quoted, reason
from astar_cli.render.atomic import write_file
from astar_cli.render.font import missing_letters
from astar_cli.render.geometry import Style, picture_of
from astar_cli.render.layout import Heading, Page, headed
from astar_cli.render.scene import Scene
from astar_cli.render.shapes import Picture
from astar_cli.render.svg import svg

SUFFIXES = (".png", ".svg", ".gif", ".pdf")
_KINDS = "a picture is a .png, an .svg or a .pdf, or a .gif of one search"

FULL_SIZE = Style()
PRINTED = Style(for_print=True)
GIF_FRAME = Style(side=640, most_blocks=1280)

PathName = str | os.PathLike[str]


class Figure:
    """Something that can be saved as a picture."""

    mark = ""  # that an answer earned, to stand above it
    speed: float = 1  # of its frames

    def picture(self, style: Style) -> Picture:
        raise NotImplementedError

    def frames(self) -> Iterable[Scene]:
        """Those of a GIF."""
        raise MazeError(_KINDS)


class SceneFigure(Figure):
    def __init__(self, scene: Scene, mark: str = "") -> None:
        self._scene, self.mark = scene, mark

    def picture(self, style: Style) -> Picture:
        return picture_of(self._scene, style)


def save_picture(figure: Figure, path: PathName | IO[bytes], heading: Heading) -> str:
    """Write the kind of picture that the name says, and return the letters that the font lacked."""
    if isinstance(path, str | os.PathLike):
        with _saving(path) as name:
            data, text = _encoded(figure, name[-4:].lower(), heading)
            write_file(name, data)
    elif isinstance(path, io.TextIOBase) or not hasattr(path, "write"):
        raise MazeError('a picture goes to a path or a binary stream, as from open(..., "wb")')
    else:
        data, text = _encoded(figure, ".png", heading)
        path.write(data)
    return missing_letters(text)


def pdf_page(figure: Figure, heading: Heading) -> Page:
    """One page for `save_pdf`, so that a batch need not keep its results."""
    return Page(figure.picture(PRINTED), heading._replace(mark=figure.mark))


def save_pdf(pages: Sequence[Page], path: PathName) -> str:
    """Write the pages, and return the letters that the font lacked."""
    with _saving(path) as name:
        data, text = _pdf(pages)
        write_file(name, data)
    return missing_letters(text)


def font_note(missing: str) -> str:
    letters = quoted("".join(dict.fromkeys(missing)), most=12)
    return f"the font lacks {letters}, so the picture has '?' there; an .svg keeps any letter"


@contextmanager
def _saving(path: PathName) -> Iterator[str]:
    """Give the file's name, and put it in any error."""
    name = os.fspath(path)
    try:
        yield name
    except MazeError as error:
        problem = Message("cannot save {}: {}", printable(name), error.problem)
        raise MazeError(problem, *error.advice) from None
    except OSError as error:
        raise MazeError(f"cannot save {printable(name)}: {reason(error)}") from None


def _encoded(figure: Figure, suffix: str, heading: Heading) -> tuple[bytes, str]:
    """The bytes of a file with this suffix, and the text that it sets in the font."""
    if suffix == ".pdf":
        return _pdf([pdf_page(figure, heading)])
    heading = heading._replace(mark=figure.mark)
    if suffix == ".svg":
        return svg(headed(figure.picture(FULL_SIZE), heading)), ""
    from astar_cli.render import raster  # it loads Pillow

    if suffix == ".png":
        picture = headed(figure.picture(FULL_SIZE), heading)
        return raster.png(picture), "".join(picture.texts())
    if suffix == ".gif":
        frames = [headed(picture_of(scene, GIF_FRAME), heading) for scene in figure.frames()]
        return raster.gif(frames, figure.speed), "".join(frames[-1].texts())
    raise MazeError(_KINDS)


def _pdf(pages: Sequence[Page]) -> tuple[bytes, str]:
    from astar_cli.render.pdf import pdf  # ReportLab is slow to import

    if not pages:
        raise MazeError("there is no maze to draw")
    texts = [text for page in pages for text in (*page.heading, *page.picture.texts())]
    return pdf(pages), printable("".join(texts))
