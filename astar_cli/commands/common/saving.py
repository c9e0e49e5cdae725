"""Where `--save` puts pictures: in one file, on the pages of a PDF, or in a folder."""

import os
import re
from collections.abc import Iterable, Sequence

from astar_cli.commands.common.inputs import STDIN, file_identity
from astar_cli.errors import MazeError, Message, printable, reason
from astar_cli.options.output import Output
from astar_cli.render.layout import Heading, Page
from astar_cli.render.messages import tell
from astar_cli.render.pictures import SUFFIXES, Figure, font_note, pdf_page, save_pdf, save_picture

Drawn = Page | str  # a page for a PDF of several, or else the letters that the font lacked


class Pictures:
    """The pictures of the inputs in `paths`. None is ever written over a `protected` file.

    In a folder they are PNGs that keep the inputs' names, and the folders between them.
    """

    def __init__(
        self, output: Output, paths: Sequence[str], several: bool, protected: Iterable[str]
    ) -> None:
        target = self._target = output.save or ""
        self._output = output
        self._protected = {mark for path in protected for mark in _marks(path)}
        is_folder = os.path.isdir(target) or target.endswith(("/", os.sep))
        is_file = target.lower().endswith(SUFFIXES) and not (several and is_folder)
        self._has_pages = is_file and several and target.lower().endswith(".pdf")
        if is_file and several and not self._has_pages:
            allowed = "a .pdf, or a folder as in solved/"
            raise MazeError(Message("for several mazes, {} takes {}", Output.save, allowed))
        if not target or not (is_file or is_folder or several):
            problem = Message("{} writes one of {}", Output.save, ", ".join(SUFFIXES))
            raise MazeError(problem, "end the name with one, or with /")
        if is_file:
            self._refuse_input(target, "name")
        self._names = None if is_file else _picture_names(paths)

    def draw(self, figure: Figure, path: str, number: str, name: str) -> Drawn:
        """Save a figure of the input at `path`, and return what `finish` needs of it.

        `number` is as in "#2" for one of the input's mazes, or empty.
        """
        heading = Heading(self._output.title, name)
        if self._has_pages:
            return pdf_page(figure, heading)
        picture = self._target
        if self._names is not None:
            picture = os.path.join(self._target, f"{self._names[path]}{number}.png")
            self._refuse_input(picture, "folder")
            _make_folder_of(picture)
        return save_picture(figure, picture, heading)

    def finish(self, drawn: Sequence[Drawn]) -> None:
        """Write the PDF, if `draw` has returned any pages, and tell once of any missing letters."""
        missing = "".join(each for each in drawn if isinstance(each, str))
        if pages := [each for each in drawn if isinstance(each, Page)]:
            missing = save_pdf(pages, self._target)
        if missing and not self._output.quiet:
            tell(font_note(missing), self._target, self._output.color)

    def _refuse_input(self, picture: str, what: str) -> None:
        if not self._protected.isdisjoint(_marks(picture)):
            name = printable(picture)
            problem = Message("{} would write over {}, which is an input", Output.save, name)
            raise MazeError(problem, f"choose another {what}")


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
