"""Python's `load` and `parse`: a maze under its keywords and the astar.toml beside it."""

from __future__ import annotations

import os
from typing import Any

from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.model.places import stops
from astar_cli.options.places import Ends, Partial, Via
from astar_cli.options.rules import Rules
from astar_cli.options.settings import signature_of
from astar_cli.parsers import read, signed_format
from astar_cli.parsers.config import Resolved, config_in, read_config
from astar_cli.parsers.formats import TEXT
from astar_cli.parsers.options import Meaning, ReadOptions
from astar_cli.parsers.source import read_file

ConfigName = bool | str | os.PathLike[str]


class Keywords(Ends, Meaning):
    """Those of `load` and `parse`."""


class Loaded(Keywords, Rules, Via, Partial):
    """All that astar.toml can say of a maze. The rest of its keys belong to a query."""


class LoadArguments(Keywords, kw_only=False):
    path: str | os.PathLike[str]
    config: ConfigName = True


@signature_of(LoadArguments)
def load(path: str | os.PathLike[str], *, config: ConfigName = True, **flags: Any) -> Maze:
    """The maze in a file. Its ends may be missing.

    The astar.toml in the file's folder gives the flags that are not given here, and its flags for
    moving and searching become the maze's rules. `config` names another file, or is False for none.
    """
    name = os.fspath(path)
    options = Loaded.of(Keywords(**flags))
    if config is True:
        found = config_in(os.path.dirname(name))
    else:
        found = read_config(os.fspath(config)) if config else None
    try:
        data = read_file(name)
        format = signed_format(data, ReadOptions.of(options)) if found else TEXT
        return _read_with_rules(data, Resolved(options, found, format), name)
    except MazeError as error:
        raise error.in_file(name) from error.__cause__


class ParseArguments(Keywords, kw_only=False):
    text: str | bytes


@signature_of(ParseArguments)
def parse(text: str | bytes, **flags: Any) -> Maze:
    """The maze in a text, or in a file's bytes. Its ends may be missing."""
    if not isinstance(text, str | bytes | bytearray):
        raise MazeError("parse takes one text", "join its lines, or use Maze.from_rows for numbers")
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return _read_with_rules(data, Resolved(Loaded.of(Keywords(**flags))))


def _read_with_rules(data: bytes, resolved: Resolved[Loaded], path: str | None = None) -> Maze:
    maze = read(data, resolved.reading, path)
    if resolved.search:
        maze.rules = Rules.of(maze.rules, resolved.options)
    if resolved.options.via:
        maze.via = tuple(stops(maze, resolved.options.via))
    if resolved.note:
        maze.notes.append(resolved.note)
    return maze
