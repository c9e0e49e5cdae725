"""What a parser is given, the input and the reading options, and what it must provide."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from typing import IO, Protocol

import webencodings

from astar_cli.errors import MazeError, reason
from astar_cli.model.maze import MOST_CELLS, Maze, check_size
from astar_cli.parsers.options import ReadOptions

MOST_BYTES = 2**30

Several = list[Callable[[], Maze]]  # the mazes of one file, each read only when it is called for

_GLIMPSE = 1 << 18

# What editors and web pages slip in, and what was meant.
_LOOK_ALIKES = {
    "\r\r\n": "\n",
    "\xa0": " ",
    "\u3000": " ",
    "\u2212": "-",
    "\ufeff": "",
    "\u200b": "",
    "\ufe0f": "",
    "\x1a": "",
}


class Source:
    """One input, as `data` or as `lines` of text, with the `options` to read it by."""

    def __init__(self, data: bytes, options: ReadOptions, path: str | None = None) -> None:
        _check_length(len(data))
        self.path = path  # of the file, for a format that names others beside it
        self.data, self.options = data, options
        self._ends = data if len(data) < 2 * _GLIMPSE else data[:_GLIMPSE] + data[-_GLIMPSE:]

    @cached_property
    def lines(self) -> list[str]:
        text: str = webencodings.decode(self.data, "utf-8")[0]
        for unseen, meant in _LOOK_ALIKES.items():
            if unseen[0] in text:
                text = text.replace(unseen, meant)
        if len(text) > MOST_CELLS:
            check_size(text.count("\n") or 1, 1)
        return text.splitlines()

    def glimpses(self, characters: bytes) -> bool:
        """Whether any of these is near either end: enough to rule a dialect out of a huge file."""
        for character in characters:  # noqa: SIM110, since a loop takes half the time
            if character in self._ends:
                return True
        return False


class Parser(Protocol):
    """What a plugin provides, to add a format."""

    @property
    def name(self) -> str: ...

    def recognises(self, source: Source) -> bool:
        """Whether the input is in this format."""

    def parse(self, source: Source) -> Maze:
        """The maze, or a `MazeError` that says what is wrong."""


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb", buffering=0) as stream:
            return read_limited(stream)
    except IsADirectoryError:
        raise MazeError("this is a folder, not a file") from None
    except OSError as error:
        raise MazeError(reason(error)) from error


def read_limited(stream: IO[bytes]) -> bytes:
    """All of `stream`, unless it is past the limit or has no end."""
    expected = os.fstat(stream.fileno()).st_size  # 0 for a pipe
    chunks, size = [], 0
    _check_length(expected)
    while chunk := stream.read(max(expected - size, 1 << 16)):
        chunks.append(chunk)
        _check_length(size := size + len(chunk))
    return b"".join(chunks)


def _check_length(size: int) -> None:
    if size > MOST_BYTES:
        raise MazeError("the input is too large", "the limit is 1 GiB")
