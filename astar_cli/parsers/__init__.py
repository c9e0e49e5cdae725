"""Read a maze from a file or a text, under its flags and the astar.toml beside it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.model.places import stops
from astar_cli.options.places import Ends, Partial, Via
from astar_cli.options.rules import Rules
from astar_cli.options.settings import NUMBER, signature_of
from astar_cli.parsers.config import Resolved, config_in, read_config
from astar_cli.parsers.detect import VERDICT, find_mazes, format_of
from astar_cli.parsers.formats import TEXT, Format
from astar_cli.parsers.options import Meaning, ReadOptions
from astar_cli.parsers.source import Several, Source, read_file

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


def signed_format(data: bytes, options: ReadOptions) -> Format:
    """The input's format, if that is given or known before the input is read, and else `TEXT`."""
    return format_of(Source(data, options))


def files_named_in(data: bytes, options: ReadOptions, path: str | None) -> list[str]:
    """The files that a map refers to, such as a ROS map's picture, whether they exist or not.

    Of a damaged map, this gives what comes before the damage. Reading the map reports that.
    """
    from astar_cli.parsers.maps.files import well_formed

    source, paths = Source(data, options, path), []
    format = format_of(source)
    if format.names_files:
        with suppress(MazeError), well_formed("map"):
            for named in format.module().named_files(source):
                paths.append(named)
    return paths


def read(data: bytes, options: ReadOptions, path: str | None = None) -> Maze:
    """The one maze in `data`, or the one that `options` picks."""
    mazes = read_each(data, options, path)
    if len(mazes) > 1:
        advice = Message("pick one with {}, from 1", ReadOptions.maze.set_to(NUMBER))
        raise MazeError(f"the file holds {len(mazes):,} mazes", advice)
    return mazes[0]()


def read_provisionally(data: bytes, options: ReadOptions, path: str | None) -> Maze | None:
    """A picture, a map or a level that is refused for its ends or its walls, to be looked at.

    It is read under as many of the options as can be obeyed. Any other refused input gives None.
    """
    if signed_format(data, options).is_text:
        return None
    options = options.replace(is_provisional=True)
    without_ends = options.replace(start=(), goal=())
    ends_alone = (options.replace(goal=()), options.replace(start=()))
    for fewer in dict.fromkeys(
        (options, *ends_alone, without_ends, without_ends.replace(wall="", floor=""))
    ):
        with suppress(MazeError):
            return read(data, fewer, path)
    return None


def read_each(data: bytes, options: ReadOptions, path: str | None = None) -> Several:
    """The mazes in `data`, or only the one that `options` picks."""
    found = find_mazes(Source(data, options, path))
    mazes = found if isinstance(found, list) else [lambda: found]
    if options.maze is None:
        return mazes
    if not 1 <= options.maze <= len(mazes):
        problem = Message("{} counts from 1, and the file holds {:,}", ReadOptions.maze, len(mazes))
        raise MazeError(problem)
    return [mazes[options.maze - 1]]


def read_tiles(data: bytes, like: Maze, options: ReadOptions) -> Sequence[str]:
    """The text of each block of a drawing of the maze `like`, whatever has been drawn in it."""
    from astar_cli.parsers.text.drawings import tiles_in

    return tiles_in(Source(re.split(VERDICT, data)[0], options), like)
