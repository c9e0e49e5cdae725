"""Parsers that other packages register. Looking them up is slow, so it is done last."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points

from astar_cli.errors import MazeError, printable, reason
from astar_cli.maze import Maze
from astar_cli.parsers.ends import place_ends
from astar_cli.parsers.source import Parser, Source

GROUP = "astar_cli.parsers"


class BrokenPlugin(MazeError):
    """The fault is in a plugin, not in the input."""


class Plugin:
    """A registered parser, loaded on first use and kept from crashing the program."""

    def __init__(self, entry: EntryPoint) -> None:
        self.name, self._entry = entry.name, entry

    @property
    def summary(self) -> str:
        try:
            lines = (self._parser.__doc__ or "").strip().splitlines()
        except BrokenPlugin as error:
            return str(error)
        return printable(f"plugin: {lines[0] if lines else self._entry.value}")

    def recognises(self, source: Source) -> bool:
        with self._guarded():
            return bool(self._parser.recognises(source))

    def parse(self, source: Source) -> Maze:
        options = source.options
        if options.start_symbols or options.goal_symbols:
            raise MazeError(f"with the {self.name} plugin, give --start and --goal as ROW,COL")
        with self._guarded():
            maze = self._parser.parse(source)
            if not isinstance(maze, Maze):
                raise TypeError(f"parse() returned {type(maze).__name__}, not a Maze")
        maze.format = self.name
        if options.goals:
            maze.goals = ()
        place_ends(maze, options)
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
            raise BrokenPlugin(f"{problem}; mend or uninstall it") from error


@cache
def plugins() -> list[Plugin]:
    return [Plugin(entry) for entry in sorted(entry_points(group=GROUP), key=lambda e: e.name)]
