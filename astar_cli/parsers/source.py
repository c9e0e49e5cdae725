"""What a parser is given, and what it must provide."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import IO, Any, NamedTuple, Protocol

import webencodings

from astar_cli.errors import MazeError
from astar_cli.maze import MOST_CELLS, Maze, check_size
from astar_cli.parsers.flags import BETWEEN_VALUES, characters, joined, read_costs
from astar_cli.parsers.places import Place, is_symbol, read_place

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


class ReadOptions(NamedTuple):
    """The reading flags. `wall` and `floor` hold all of their values, a line each."""

    format: str | None = None
    wall: str = ""
    floor: str = ""
    start: Place | None = None
    goals: tuple[Place, ...] = ()
    stops: tuple[Place, ...] = ()  # other places that will be asked for, so their symbols are floor
    maze: int | None = None  # which of a file's mazes, from 1
    layers: tuple[str, ...] = ()
    threshold: int | None = None
    cells: bool = False
    partial: bool = False  # a goal may be on a wall
    needs_goal: bool = True
    costs: tuple[tuple[str, float], ...] = ()

    @classmethod
    def checked(
        cls,
        format: str | None = None,
        wall: str | Iterable[str] | None = None,
        floor: str | Iterable[str] | None = None,
        start: Place | None = None,
        goal: Place | Iterable[Place] | None = None,
        stops: Iterable[Place] = (),
        maze: int | None = None,
        layer: str | Iterable[str] = (),
        threshold: int | None = None,
        cells: bool = False,
        partial: bool = False,
        needs_goal: bool = True,
        costs: Mapping[str, float] | Iterable[str] | None = None,
    ) -> "ReadOptions":
        """Options from flags as people give them. `goal` is one end or several."""
        if format == "":
            raise MazeError("--format cannot be empty")
        goals: list[Any] = [] if goal is None else [goal] if isinstance(goal, str) else list(goal)
        if goals and not isinstance(goals[0], Iterable):
            goals = [goals]
        return cls(
            format=format,
            wall=joined("wall", wall),
            floor=joined("floor", floor),
            costs=read_costs(costs),
            start=None if start is None else read_place("start", start),
            goals=tuple(read_place("goal", end) for end in goals),
            stops=tuple(read_place("via", stop) for stop in stops),
            maze=maze,
            layers=(layer,) if isinstance(layer, str) else tuple(layer),
            threshold=threshold,
            cells=cells,
            partial=partial,
            needs_goal=needs_goal,
        )

    @property
    def start_symbols(self) -> frozenset[str]:
        return _symbols(self.start)

    @property
    def goal_symbols(self) -> frozenset[str]:
        return _symbols(*self.goals)

    @property
    def seeks_goal(self) -> bool:
        """Whether it falls to the file to say where the goal is."""
        return self.needs_goal and not self.goals

    @property
    def stop_symbols(self) -> frozenset[str]:
        return _symbols(*self.stops)

    @property
    def named(self) -> frozenset[str]:
        """Every character that a flag gives a meaning to."""
        if not (self.wall or self.floor or self.costs or self.start or self.goals or self.stops):
            return frozenset()
        values = BETWEEN_VALUES.join([self.wall, self.floor, *dict(self.costs)])
        return characters(values) | _symbols(self.start, *self.goals, *self.stops)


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
        """Whether any of these is near either end: enough to rule a spelling out of a huge file."""
        for character in characters:  # noqa: SIM110, since a loop takes half the time
            if character in self._ends:
                return True
        return False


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


@lru_cache
def _symbols(*ends: Place | None) -> frozenset[str]:
    return frozenset(end for end in ends if isinstance(end, str) and is_symbol(end))
