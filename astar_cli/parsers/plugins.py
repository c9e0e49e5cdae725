"""Parsers that other packages register. Looking them up is slow, so it is done last."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points

from astar_cli.errors import MazeError, printable, reason
from astar_cli.model.appearance import Appearance
from astar_cli.model.ends import EndCells, find_symbols
from astar_cli.model.maze import Maze
from astar_cli.options.reading import Reading, Symbols
from astar_cli.parsers.ends import complete_ends
from astar_cli.parsers.formats import Format
from astar_cli.parsers.source import Parser, Source
from astar_cli.parsers.text.drawings import tiles_in

GROUP = "astar_cli.parsers"


class BrokenPlugin(MazeError):
    """The fault is in a plugin, not in the input."""


class Plugin(Format):
    """A registered parser, loaded on first use and kept from crashing the program."""

    def __init__(self, entry: EntryPoint) -> None:
        takes = (*Symbols.options.values(), Reading.maze)
        super().__init__(
            entry.name, "", module="plugins", takes=takes, has_symbols=True, rules=None
        )
        self._entry = entry

    @property
    def summary(self) -> str:
        try:
            lines = (self._parser.__doc__ or "").strip().splitlines()
        except BrokenPlugin as error:
            return error.message
        return printable(f"plugin: {lines[0] if lines else self._entry.value}")

    def recognises(self, source: Source) -> bool:
        with self._guarded():
            return bool(self._parser.recognises(source))

    def parse(self, source: Source) -> Maze:
        options = source.options
        with self._guarded():
            maze = self._parser.parse(source)
            if not isinstance(maze, Maze):
                raise TypeError(f"parse() returned {type(maze).__name__}, not a Maze")
        maze.format = self.name
        complete_ends(maze, options, marked=_find_symbols(maze, source))
        return maze

    @cached_property
    def _parser(self) -> Parser:
        with self._guarded():
            loaded = self._entry.load()
            parser: Parser = loaded() if isinstance(loaded, type) else loaded
            if not (callable(parser.recognises) and callable(parser.parse)):
                raise TypeError("recognises and parse must be methods")
            return parser

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (MazeError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            problem = f"the {self.name} plugin is broken ({reason(error)})"
            raise BrokenPlugin(problem, "fix or uninstall it") from error


def _find_symbols(maze: Maze, source: Source) -> EndCells:
    """The ends that flags give by symbol: in the maze's tiles, or else in its text."""
    drawn, options = copy(maze), source.options
    if maze.appearance.tiles is None and (options.start_symbols or options.goal_symbols):
        with suppress(MazeError):
            drawn.appearance = Appearance(tiles_in(source, maze))
    return find_symbols(drawn, options.start, options.goal)


@cache
def plugins() -> list[Plugin]:
    return [Plugin(entry) for entry in sorted(entry_points(group=GROUP), key=lambda e: e.name)]
