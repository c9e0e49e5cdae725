"""The one exception that bad input raises, and how to quote the input in it."""

from __future__ import annotations

from collections.abc import Sequence


class MazeError(ValueError):
    """Input that cannot be used. The message gives the cause and, if there is one, the way out.

    `line` and `column` count from 1, and are None where the fault has no place in a file.
    """

    source: str | None = None  # the file's name, if the message is to begin with it
    line: int | None = None
    column: int | None = None
    # Each symbol whose meaning is in doubt, with its count, and how to settle them.
    symbols: Sequence[tuple[str, int]] = ()
    advice: str | None = None

    @classmethod
    def at(cls, line: int, column: int | None, message: str) -> MazeError:
        """An error at a place in a file, given from 0 and told from 1."""
        place = f"line {line + 1}" if column is None else f"line {line + 1}, column {column + 1}"
        error = cls(f"{place}: {message}")
        error.line, error.column = line + 1, None if column is None else column + 1
        return error

    @property
    def message(self) -> str:
        """The message as it was written, with flags. Use it to print or to nest this error."""
        return self._prefix + super().__str__()

    def __str__(self) -> str:
        return self.message

    @property
    def _prefix(self) -> str:
        return "" if self.source is None else f"{printable(self.source)}: "

    def in_file(self, source: str) -> MazeError:
        """A copy of this error whose message begins with a file's name."""
        error = self.reworded(self.message)
        error.source = source
        return error

    def reworded(self, message: str) -> MazeError:
        """A copy of this error with another message."""
        error = type(self)(message)
        vars(error).update(vars(self), source=None)
        return error


def printable(text: str) -> str:
    """Spell out control characters and undecodable bytes, so that a terminal shows them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escaped(char) for char in text)


def _escaped(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # how Python keeps a file name's bytes that are not UTF-8
        return f"\\x{ord(char) - 0xDC00:02x}"
    return ascii(char)[1:-1]


def quoted(text: str, most: int = 40) -> str:
    """A piece of the input, short and safe enough for a message."""
    return f"'{printable(text[:most])}{'...' if len(text) > most else ''}'"


def reason(error: BaseException) -> str:
    """Why something failed, in one line."""
    if isinstance(error, MazeError):
        return error.message
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller maze, or allow the process more"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return printable(f"{type(error).__name__}: {error}")
