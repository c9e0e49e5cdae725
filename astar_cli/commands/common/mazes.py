"""Read maze files under a command's options, each over the astar.toml of its folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Generic

from astar_cli.commands.common.inputs import STDIN, Reader
from astar_cli.model.maze import Maze
from astar_cli.options.kinds import Argument
from astar_cli.options.places import Via
from astar_cli.options.reading import CONFIG_NAME, ConfigChoice
from astar_cli.options.rules import DEFAULT_RULES, OwnRule, Rules, Steps, resolve_rules
from astar_cli.options.settings import Options, Settings
from astar_cli.parsers import files_named_in, signed_format
from astar_cli.parsers.config import Config, Resolved, config_in, read_config
from astar_cli.parsers.detect import format_named
from astar_cli.parsers.options import Meaning


class Paths(Settings):
    paths: Argument[tuple[str, ...]] = Argument("[PATH]...")


class MazeOptions(Meaning, ConfigChoice, Steps, OwnRule):
    """What every command that reads a maze takes, besides its ends."""


class MazeFiles(Generic[Options]):
    """It refuses at once any options that would be wrong for every maze."""

    def __init__(self, options: Options, needs_ends: bool = True) -> None:
        self._options, self._choice = options, ConfigChoice.of(options)
        self.reader, self._needs_ends = Reader(), needs_ends
        self.plain = Resolved(options, needs_ends=needs_ends)  # for a maze with no config file
        resolve_rules(DEFAULT_RULES, **self.plain.search)
        if self.plain.reading.format:
            format_named(self.plain.reading.format)
        named = self._choice.config
        self._named_config = None if named is None else read_config(named)
        self._configs: dict[str, Config | None] = {}  # by folder
        self._resolved: dict[tuple[str, str], Resolved[Options]] = {}  # by config, format

    def options_for(self, path: str, data: bytes) -> Resolved[Options]:
        """The options for the file at `path`, which holds `data`."""
        config = self._config_for(path)
        if config is None:
            return self.plain
        format = signed_format(data, self.plain.reading)
        if (config.path, format.name) not in self._resolved:
            resolved = Resolved(self._options, config, format, self._needs_ends)
            self._resolved[config.path, format.name] = resolved
        return self._resolved[config.path, format.name]

    def files_behind(self, path: str) -> Iterator[str]:
        """Every file that reading the maze at `path` will read."""
        yield path
        yield self._choice.config or os.path.join(os.path.dirname(path), CONFIG_NAME)
        yield from files_named_in(self.reader.peek(path), self.plain.reading, file_name(path))

    def _config_for(self, path: str) -> Config | None:
        if self._named_config or self._choice.no_config or path == STDIN:
            return self._named_config
        folder = os.path.dirname(path)
        if folder not in self._configs:
            self._configs[folder] = config_in(folder)
        return self._configs[folder]


def as_taken_by(options_type: type[Settings], maze: Maze) -> Maze:
    """The maze without those of its own rules and stops that a command has no option for.

    They come from astar.toml, whose keys a function passes over just as its command does.
    """
    if not isinstance(maze, Maze):  # the solver says what to use instead
        return maze
    taken = maze.copy()
    taken.rules = Rules.of(options_type.of(maze.rules))
    if not options_type.takes(Via.via):
        taken.via = ()
    return taken


def file_name(path: str) -> str | None:
    return None if path == STDIN else path
