"""Parsers that other packages register. Looking them up is slow, so it is done last."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points

from astar_cli.appearance import Appearance
from astar_cli.errors import MazeError, printable, quoted, reason
from astar_cli.maze import Maze
from astar_cli.parsers.ends import place_ends
from astar_cli.parsers.places import cells_at
from astar_cli.parsers.source import Parser, Source
from astar_cli.parsers.text.drawings import tiles_in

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
        if options.goals:
            maze.goals = ()
        if options.start_symbols or options.goal_symbols:
            self._place_symbols(maze, source)
        place_ends(maze, options)
        return maze

    def _place_symbols(self, maze: Maze, source: Source) -> None:
        """Find the ends that flags give by character: in the maze's tiles, or else in its text."""
        drawn, options = copy(maze), source.options
        if maze.appearance.tiles is None:
            with suppress(MazeError):
                drawn.appearance = Appearance(tiles_in(source, maze))
        for end, symbols in (("start", options.start_symbols), ("goal", options.goal_symbols)):
            for symbol in sorted(symbols):
                cells = [maze.checked_end(end, cell) for cell in cells_at(drawn, symbol)]
                if not cells or (end == "start" and len(cells) > 1):
                    problem = (
                        f"{len(cells) or 'no'} cells of the {self.name} plugin's maze hold that"
                    )
                    raise MazeError(f"--{end} {quoted(symbol)}: {problem}; give it as ROW,COL")
                if end == "start":
                    maze.start = cells[0]
                else:
                    maze.goals += tuple(cells)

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
