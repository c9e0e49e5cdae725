"""Read the mazes in some bytes. `loading.py` has the functions for Python's callers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.options.settings import NUMBER
from astar_cli.parsers.detect import VERDICT, find_mazes, format_of
from astar_cli.parsers.formats import Format
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.source import Several, Source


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
