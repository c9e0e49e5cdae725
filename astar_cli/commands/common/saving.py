"""Where `--save` puts pictures: in one file, on the pages of a PDF, or in a folder."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import Any

from astar_cli.commands.common.inputs import STDIN, file_identity
from astar_cli.commands.common.pictures import SUFFIXES, font_note, pdf_page, save_pdf, save_picture
from astar_cli.errors import MazeError, printable, reason
from astar_cli.render.layout import Heading, Page
from astar_cli.render.messages import tell


class Pictures:
    """The pictures of the inputs in `paths`. None is ever written over a `protected` file.

    In a folder they are PNGs that keep the inputs' names, and the folders between them.
    """

    def __init__(
        self,
        target: str,
        paths: Sequence[str],
        several: bool,
        protected: Iterable[str],
        title: str | None,
    ) -> None:
        self._title = title or ""
        self._target = target
        self._protected = {mark for path in protected for mark in _marks(path)}
        is_folder = os.path.isdir(target) or target.endswith(("/", os.sep))
        is_file = target.lower().endswith(SUFFIXES) and not (several and is_folder)
        self._has_pages = is_file and several and target.lower().endswith(".pdf")
        if is_file and several and not self._has_pages:
            raise MazeError("for several mazes, --save takes a .pdf, or a folder as in solved/")
        if not target or not (is_file or is_folder or several):
            kinds = ", ".join(SUFFIXES)
            raise MazeError(f"--save writes one of {kinds}; end the name with one, or with /")
        if is_file:
            self._refuse_input(target, "name")
        self._names = None if is_file else _picture_names(paths)

    def draw(
        self,
        subject: Any,
        path: str,
        number: str,
        name: str,
        speed: float = 1,
        error: MazeError | None = None,
        **how: Any,
    ) -> Page | str:
        """Save a result of the input at `path`, and return what `finish` needs of it.

        That is its page in a PDF of several, or else the letters that the font lacked.
        `number` is as in "#2" for one of the input's mazes, or empty. With an `error`, the input is
        an answer that cannot be read, and the subject is its maze.
        """
        heading = Heading(self._title, name, f"Unreadable: {error.message}" if error else "")
        if self._has_pages:
            return pdf_page(subject, heading, **how)
        picture = self._target
        if self._names is not None:
            picture = os.path.join(self._target, f"{self._names[path]}{number}.png")
            self._refuse_input(picture, "folder")
            _make_folder_of(picture)
        return save_picture(subject, picture, heading, speed=speed, **how)

    def finish(self, drawn: Sequence[Page | str], color: str = "auto") -> None:
        """Write the PDF, if `draw` has returned any pages, and tell once of any missing letters."""
        missing = "".join(each for each in drawn if isinstance(each, str))
        if pages := [each for each in drawn if isinstance(each, Page)]:
            missing = save_pdf(pages, self._target)
        if missing:
            tell(font_note(missing), self._target, color)

    def _refuse_input(self, picture: str, what: str) -> None:
        if not self._protected.isdisjoint(_marks(picture)):
            problem = f"--save would write over {printable(picture)}, which is an input"
            raise MazeError(f"{problem}; choose another {what}")


def _marks(path: str) -> list[object]:
    """What a file is known by. Its real path serves even if it does not exist yet."""
    marks: list[object] = []
    if path != STDIN and "\0" not in path:
        marks.append(os.path.realpath(path))
    if identity := file_identity(path):
        marks.append(identity)
    return marks


def _make_folder_of(picture: str) -> None:
    try:
        os.makedirs(os.path.dirname(picture) or ".", exist_ok=True)
    except OSError as error:
        raise MazeError(f"cannot save {printable(picture)}: {reason(error)}") from None


def _picture_names(paths: Sequence[str]) -> dict[str, str]:
    """A name for each input, below the folder that holds them all.

    The suffixes are dropped unless two names would then clash. Any that still do are numbered.
    """
    files = {path: os.path.abspath(path) for path in paths if path != STDIN}
    names = {}
    if files:
        root = os.path.commonpath([os.path.dirname(file) for file in files.values()])
        names = {file: os.path.relpath(file, root) for file in files.values()}
    if STDIN in paths:
        files[STDIN] = STDIN
        names[STDIN] = "stdin"

    stems = {file: os.path.splitext(name)[0] for file, name in names.items()}
    chosen = _made_distinct(stems)
    if chosen != stems:
        chosen = _made_distinct(names)
    return {path: chosen[file] for path, file in files.items()}


def _made_distinct(names: dict[str, str]) -> dict[str, str]:
    """The names, with ~2, ~3 and so on added to those that could give another's picture.

    Any file may hold several mazes, so `a` claims `a#1` too. Many disks ignore case.
    """
    distinct = {}
    taken: set[str] = set()
    for file, name in sorted(names.items(), key=lambda item: len(item[1])):
        candidate, copies = name, 1
        while {candidate.casefold(), re.sub(r"#\d+$", "", candidate.casefold())} & taken:
            copies += 1
            candidate = f"{name}~{copies}"
        taken.add(candidate.casefold())
        distinct[file] = candidate
    return distinct
