"""Reading the files that a map names, and reporting a damaged one."""

import os
import stat
from collections.abc import Container, Iterator
from contextlib import contextmanager

from astar_cli.errors import MazeError, printable, quoted, reason
from astar_cli.parsers.source import MOST_BYTES, Source, read_limited

LONGEST_NAME = 120  # characters of a path that a message gives


class Folder:
    """The folder of a map. All that is read from it counts towards the limit for one input."""

    def __init__(self, source: Source) -> None:
        self._path = os.path.dirname(source.path or "")
        self._bytes_left = MOST_BYTES

    def path_of(self, name: str) -> str:
        return os.path.join(self._path, name)

    def has(self, name: str) -> bool:
        return os.path.exists(self.path_of(name))

    def read(self, name: str) -> bytes:
        path = self.path_of(name)
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):  # a pipe or a device might never end
                raise MazeError("it is not a plain file")
            self._bytes_left -= status.st_size
            if self._bytes_left < 0:
                raise MazeError("it is too large", "the limit for a map's files is 1 GiB")
            with open(path, "rb", buffering=0) as stream:
                return read_limited(stream)
        except (OSError, ValueError) as error:
            raise MazeError(f"cannot read {quoted(path, LONGEST_NAME)}: {reason(error)}") from None


def texts_under(document: object, keys: Container[str]) -> Iterator[tuple[str, str]]:
    """Each of these keys that holds text, at any depth of a JSON document, with that text."""
    if isinstance(document, list):
        for item in document:
            if isinstance(item, list | dict):
                yield from texts_under(item, keys)
    elif isinstance(document, dict):
        for key, value in document.items():
            if key in keys and isinstance(value, str) and value:
                yield key, value
            else:
                yield from texts_under(value, keys)


@contextmanager
def well_formed(kind: str) -> Iterator[None]:
    """Report what a missing or mistyped field raises as a fault of the file."""
    try:
        yield
    except MazeError:
        raise
    except KeyError as error:
        raise MazeError(
            f"this {kind} lacks {quoted(str(error.args[0]))}", "save it again"
        ) from None
    except RecursionError:
        raise MazeError(f"this {kind} is nested too deeply") from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
        problem = printable(str(error)[:LONGEST_NAME])
        raise MazeError(f"this {kind} is damaged ({problem})", "save it again") from None
