"""What a parser is given, and what it must provide."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import index
from typing import IO, Any, NamedTuple, Protocol, TypeVar

import webencodings

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import MOST_CELLS, Cell, Maze, check_size

MOST_BYTES = 2**30
CORNER_NAMES = ("top-left", "top-right", "bottom-left", "bottom-right")

End = Cell | str  # a cell, a character to look for, or the name of a corner
Result = TypeVar("Result")

_GLIMPSE = 1 << 18

# What editors and web pages slip in, and what was meant.
_LOOK_ALIKES = {
    "\r\r\n": "\n",
    "\xa0": " ",
    "\u2212": "-",
    "\ufeff": "",
    "\u200b": "",
    "\ufe0f": "",
    "\x1a": "",
}


class ReadOptions(NamedTuple):
    """The reading flags."""

    format: str | None = None
    wall: str = ""
    floor: str = ""
    start: End | None = None
    goals: tuple[End, ...] = ()

    @classmethod
    def checked(
        cls,
        format: str | None = None,
        wall: str | None = None,
        floor: str | None = None,
        start: End | None = None,
        goal: End | Iterable[End] | None = None,
    ) -> "ReadOptions":
        """Options from flags as people give them. `goal` is one end or several."""
        if "" in (format, wall, floor):
            raise MazeError("--format, --wall and --floor cannot be empty")
        goals: list[Any] = [] if goal is None else [goal] if isinstance(goal, str) else list(goal)
        if goals and not isinstance(goals[0], Iterable):
            goals = [goals]
        return cls(
            format,
            wall or "",
            floor or "",
            None if start is None else _read_end("start", start),
            tuple(_read_end("goal", end) for end in goals),
        )

    @property
    def start_symbols(self) -> set[str]:
        return _symbols([self.start])

    @property
    def goal_symbols(self) -> set[str]:
        return _symbols(self.goals)

    @property
    def named(self) -> set[str]:
        """Every character that a flag gives a meaning to."""
        return {*self.wall, *self.floor} | _symbols([self.start, *self.goals])


class Source:
    """One input, as `data` or as `lines` of text, with the `options` to read it by."""

    def __init__(self, data: bytes, options: ReadOptions) -> None:
        _check_length(len(data))
        self.data, self.options = data, options
        self._ends = data if len(data) < 2 * _GLIMPSE else data[:_GLIMPSE] + data[-_GLIMPSE:]
        self._results: dict[object, Any] = {}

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
        """Whether any of these is near either end: enough to rule a spelling out of a huge file."""
        return any(map(self._ends.__contains__, characters))

    def once(self, step: Callable[["Source"], Result]) -> Result:
        """`step(self)`, worked out once however many parsers ask for it."""
        if step not in self._results:
            try:
                self._results[step] = step(self)
            except MazeError as error:
                self._results[step] = MazeError(*error.args)
        result: Result = self._results[step]
        if isinstance(result, MazeError):
            raise MazeError(*result.args)
        return result


class Parser(Protocol):
    """A format. Built-in parsers and plugins alike provide these three."""

    @property
    def name(self) -> str: ...

    def recognises(self, source: Source) -> bool:
        """Is this input mine?"""

    def parse(self, source: Source) -> Maze:
        """The maze, or a `MazeError` that says what is wrong."""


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
        raise MazeError("the input is too large; the limit is 1 GiB")


def _read_end(flag: str, end: End) -> End:
    if isinstance(end, str) and (len(end) == 1 or end.lower() in CORNER_NAMES):
        return end if len(end) == 1 else end.lower()
    try:
        row, col = (
            map(int, end.strip("()[] ").split(",")) if isinstance(end, str) else map(index, end)
        )
    except (TypeError, ValueError):
        allowed = f"ROW,COL, one character, or one of {', '.join(CORNER_NAMES)}"
        raise MazeError(f"--{flag} is {allowed}; not {quoted(str(end))}") from None
    return row, col


def _symbols(ends: Iterable[End | None]) -> set[str]:
    return {end for end in ends if isinstance(end, str) and len(end) == 1}
