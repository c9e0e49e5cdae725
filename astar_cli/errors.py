"""The exception that bad input raises, and the wording of its messages.

A message names options as objects, through `Message`, and has the user's own text `quoted`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing_extensions import Self


class Message(str):
    """Text that names options: `Message("drop {}", Rules.weight)`. Each part fills a `{}`.

    As a string it has flags, such as `--weight`, and `for_python` has keywords, such as `weight=`.
    A part may be a message itself. An f-string would keep only the flags.
    """

    for_python: str
    colours: tuple[str, ...]  # those that it names, as #rrggbb, for a terminal to show
    _made_of: tuple[str, tuple[object, ...]] | None = None

    def __new__(cls, template: str, *parts: object) -> Message:
        keywords = (getattr(part, "for_python", part) for part in parts)
        colours = (colour for part in parts if isinstance(part, Message) for colour in part.colours)
        message = cls.either(template.format(*parts), template.format(*keywords), *colours)
        message._made_of = template, parts
        return message

    @classmethod
    def either(cls, for_shell: str, for_python: str, *colours: str) -> Message:
        message = str.__new__(cls, for_shell)
        message.for_python, message.colours = for_python, colours
        return message

    @classmethod
    def colour(cls, rrggbb: str) -> Message:
        return cls.either(rrggbb, rrggbb, rrggbb)

    @classmethod
    def joined(cls, separator: str, parts: Iterable[object]) -> Message:
        parts = list(parts)
        return cls(separator.join(["{}"] * len(parts)), *parts)

    def __reduce__(self) -> tuple[object, ...]:
        return Message.either, (str(self), self.for_python, *self.colours)


class MazeError(ValueError):
    """Input that cannot be used: the `problem`, and any pieces of `advice`.

    `line` and `column` count from 1, and are None where the fault has no place in a file.
    """

    source: str | None = None  # the file's name, if the message is to begin with it
    line: int | None = None
    column: int | None = None
    cell: tuple[int, int] | None = None  # the one at fault, for a drawing to mark

    def __init__(self, problem: str = "", *advice: str) -> None:
        super().__init__(problem, *advice)
        self.problem, self.advice = problem, advice

    @classmethod
    def at(cls, line: int, column: int | None, problem: str, *advice: str) -> Self:
        """An error at a place in a file, which is given from 0 and reported from 1."""
        error = cls(problem, *advice)
        error.line, error.column = line + 1, None if column is None else column + 1
        return error

    @property
    def place(self) -> str:
        """What the message begins with: the file and the line, as far as they are known."""
        source = "" if self.source is None else f"{printable(self.source)}: "
        if self.line is None:
            return source
        column = "" if self.column is None else f", column {self.column}"
        return f"{source}line {self.line}{column}: "

    @property
    def clauses(self) -> tuple[str, ...]:
        return self.problem, *self.advice

    @property
    def message(self) -> Message:
        """All of it in one line, with the command line's flags."""
        return Message("{}{}", self.place, Message.joined("; ", self.clauses))

    def __str__(self) -> str:
        return self.message.for_python

    def copy(self) -> Self:
        """The same error without its traceback, which holds on to much memory."""
        error = type(self)(self.problem, *self.advice)
        vars(error).update(vars(self))
        return error

    def in_file(self, source: str) -> Self:
        """A copy whose message begins with a file's name, unless it names a file already."""
        error = self.copy()
        error.source = self.source or source
        return error

    def about(self, cell: tuple[int, int]) -> Self:
        self.cell = cell
        return self

    def with_advice(self, *more: str) -> Self:
        error = self.copy()
        error.advice += more
        return error

    def with_keys(self, keys: Mapping[str, str]) -> Self:
        """A copy that names options as a file does. `keys` has the key for each flag."""
        error = self.copy()
        error.problem = _with_keys(self.problem, keys)
        error.advice = tuple(_with_keys(piece, keys) for piece in self.advice)
        return error


def _with_keys(part: Any, keys: Mapping[str, str]) -> Any:
    if isinstance(part, Message) and part._made_of:
        template, parts = part._made_of
        return Message(template, *(_with_keys(each, keys) for each in parts))
    return keys.get(getattr(part, "flag", ""), part)


def printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that a terminal shows them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escaped(char) for char in text)


def _escaped(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # how Python keeps a file name's bytes that are not UTF-8
        return f"\\x{ord(char) - 0xDC00:02x}"
    return ascii(char)[1:-1]


def quoted(text: str, most: int = 40) -> str:
    """The user's own text for a message: in quotes, escaped, and cut to `most` characters."""
    ellipsis = "..." if len(text) > most else ""
    return f"'{printable(text[:most])}{ellipsis}'"


def reason(error: BaseException) -> str:
    """The cause of any exception in one line, as the command line prints it."""
    if isinstance(error, MazeError):
        return error.message
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller maze, or allow the process more"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return printable(f"{type(error).__name__}: {error}")
