"""What a parser is given, the input and the reading options, and what it must provide."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import IO, NamedTuple, Protocol

import webencodings

import astar_cli.options.symbols as flags
from astar_cli.errors import MazeError
from astar_cli.model.maze import MOST_CELLS, Maze, check_size
from astar_cli.model.places import EDGE, Place, is_symbol, read_place, read_places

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
    lines: tuple[int, int | None] | None = None  # the first and the last, from 1; None is the end
    delimiter: str | None = None  # "" where each character is a cell
    maze: int | None = None  # which of a file's mazes, from 1

    wall: str = ""
    floor: str = ""
    costs: tuple[tuple[str, float], ...] = ()

    starts: tuple[Place, ...] = ()
    goals: tuple[Place, ...] = ()
    stops: tuple[Place, ...] = ()  # other places that will be asked for, so their symbols are floor
    partial: bool = False  # a goal may be on a wall
    needs_goal: bool = True
    needs_ends: bool = False  # the caller cannot give an end later, so a missing one is refused

    doors: tuple[tuple[str, str], ...] = ()  # each with its key
    portals: tuple[tuple[str, str | None], ...] = ()  # from and to, or symbols that occur twice
    one_ways: tuple[tuple[str, int], ...] = ()  # each with its set of directions
    ice: tuple[str, ...] = ()
    climb: tuple[float, float] | None = None  # the greatest rise and the greatest fall
    wrap: bool = False  # opposite edges will be joined, so blank edges are cells
    stack: bool = False
    stairs: tuple[tuple[str, str | None], ...] = ()  # from and to, or symbols in the same place

    layers: tuple[str, ...] = ()
    threshold: int | None = None
    cells: bool = False

    @classmethod
    def checked(
        cls,
        *,
        format: str | None = None,
        lines: str | tuple[int, int] | None = None,
        delimiter: str | None = None,
        maze: int | None = None,
        wall: flags.Values = None,
        floor: flags.Values = None,
        costs: flags.Pairs = None,
        start: Place | Iterable[Place] | None = None,
        goal: Place | Iterable[Place] | None = None,
        stops: Iterable[Place] = (),
        partial: bool = False,
        needs_goal: bool = True,
        needs_ends: bool = False,
        door: flags.Pairs = None,
        portal: flags.Pairs = None,
        one_way: flags.Pairs = None,
        ice: flags.Values = None,
        climb: str | float | tuple[float, float] | None = None,
        wrap: bool = False,
        stack: bool = False,
        stairs: flags.Pairs = None,
        layer: str | Iterable[str] = (),
        threshold: int | None = None,
        cells: bool = False,
    ) -> "ReadOptions":
        """Options from flags as people give them. One that repeats takes a value or several."""
        if format == "":
            raise MazeError("--format cannot be empty")
        options = cls(
            format=format,
            lines=flags.read_line_range(lines),
            delimiter=flags.read_delimiter(delimiter),
            maze=maze,
            wall=flags.BETWEEN_VALUES.join(flags.values_of("wall", wall)),
            floor=flags.BETWEEN_VALUES.join(flags.values_of("floor", floor)),
            costs=flags.read_costs(costs),
            starts=read_places("start", start),
            goals=read_places("goal", goal),
            stops=tuple(read_place("via", stop) for stop in stops),
            partial=partial,
            needs_goal=needs_goal,
            needs_ends=needs_ends,
            doors=flags.read_doors(door),
            portals=flags.read_links("portal", portal),
            one_ways=flags.read_one_ways(one_way),
            ice=tuple(flags.values_of("ice", ice)),
            climb=flags.read_climb(climb),
            wrap=bool(wrap),
            stack=bool(stack),
            stairs=flags.read_links("stairs", stairs),
            layers=(layer,) if isinstance(layer, str) else tuple(layer),
            threshold=threshold,
            cells=cells,
        )
        options._check_together()
        return options

    def _check_together(self) -> None:
        if self.climb:
            for flag in self.rule_flags:
                if flag in ("--door", "--portal", "--one-way", "--ice"):
                    problem = "every floor cell is a height"
                    raise MazeError(f"--climb and {flag} cannot be used together; {problem}")
        if self.stack and self.stairs:
            problem = "--stack joins storeys at all their floor, and --stairs only at stairs"
            raise MazeError(f"{problem}; give one")
        if EDGE in self.starts and EDGE in self.goals:
            raise MazeError("edge cannot be both the start and the goal; give one as ROW,COL")

    @property
    def has_storeys(self) -> bool:
        return self.stack or bool(self.stairs)

    @property
    def rule_flags(self) -> list[str]:
        """The flags for rules of the maze that are given."""
        given = {
            "--door": self.doors,
            "--portal": self.portals,
            "--one-way": self.one_ways,
            "--ice": self.ice,
            "--climb": self.climb,
            "--stack": self.stack,
            "--stairs": self.stairs,
        }
        return [flag for flag, value in given.items() if value]

    @property
    def symbol_rule_flags(self) -> list[str]:
        """Those of `rule_flags` that need a grid of symbols. A portal between cells needs none."""
        given = self.rule_flags
        if self.portals and not any(
            target is None or is_symbol(source) or is_symbol(target)
            for source, target in self.portals
        ):
            given.remove("--portal")
        return given

    def refuse_text_flags(self, what: str) -> None:
        """Refuse the flags that need a grid of symbols, which `what` is not."""
        given = self.symbol_rule_flags
        if self.lines:
            given.append("--lines")
        if self.delimiter is not None:
            given.append("--delimiter")
        for flag in given:
            problem = f"{flag} needs a text grid of symbols, which {what} is not"
            if flag == "--portal":
                raise MazeError(f"{problem}; join two cells with --portal ROW,COL=ROW,COL")
            raise MazeError(f"{problem}; leave it out")

    @property
    def seeks_goal(self) -> bool:
        """Whether it falls to the file to say where the goal is."""
        return self.needs_goal and not self.goals

    @property
    def start_symbols(self) -> frozenset[str]:
        return _symbols(self.starts)

    @property
    def goal_symbols(self) -> frozenset[str]:
        return _symbols(self.goals)

    @property
    def symbol_values(self) -> list[str]:
        """Each symbol, list or range that any flag names."""
        return [*self._list_values(), *self._single_values()]

    @property
    def names_symbols(self) -> bool:
        return _names_symbols(self)

    @property
    def named(self) -> frozenset[str]:
        """Every character that a flag gives a meaning to."""
        return _named_symbols(self)

    def _list_values(self) -> list[str]:
        """The values that may each list several symbols."""
        unpaired = [left for left, right in (*self.portals, *self.stairs) if right is None]
        ground = [*self.wall.splitlines(), *self.floor.splitlines(), *dict(self.costs)]
        return [*ground, *dict(self.one_ways), *self.ice, *unpaired]

    def _single_values(self) -> list[str]:
        """The values that are each one symbol or one range."""
        pairs = [pair for pair in (*self.doors, *self.portals, *self.stairs) if pair[1]]
        sides = [side for pair in pairs for side in pair]
        return [*filter(is_symbol, (*self.starts, *self.goals, *self.stops, *sides))]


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
    """A format. Built-in parsers and plugins alike provide these three."""

    @property
    def name(self) -> str: ...

    def recognises(self, source: Source) -> bool:
        """Whether the input is in this format."""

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
def _symbols(places: tuple[Place, ...]) -> frozenset[str]:
    """The symbols among some places, with each range spelled out."""
    values = [place for place in places if is_symbol(place)]
    return frozenset(symbol for value in values for symbol in flags.symbol_range(value) or [value])


@lru_cache
def _names_symbols(options: ReadOptions) -> bool:
    return bool(options.symbol_values or options.climb)


@lru_cache
def _named_symbols(options: ReadOptions) -> frozenset[str]:
    lists = options._list_values()
    if options.climb:
        lists += ["a..z", "0..9"]
    characters = flags.characters(flags.BETWEEN_VALUES.join(lists))
    singles = _symbols(tuple(options._single_values()))
    return characters.union(symbol for symbol in singles if len(symbol) == 1)
