"""Bytes to maze: choose a parser, and run it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError, printable, reason
from astar_cli.maze import Maze
from astar_cli.parsers.detect import VERDICT, find_mazes
from astar_cli.parsers.detect import all_parsers as all_parsers
from astar_cli.parsers.detect import parser_named as parser_named
from astar_cli.parsers.places import Place
from astar_cli.parsers.source import ReadOptions, Several, Source, read_limited

if TYPE_CHECKING:
    from typing import TypedDict

    from typing_extensions import Unpack

    class ReadFlags(TypedDict, total=False):
        format: str | None
        wall: str | Iterable[str] | None
        floor: str | Iterable[str] | None
        costs: Mapping[str, float] | Iterable[str] | None
        start: Place | None
        goal: Place | Iterable[Place] | None
        maze: int | None
        layer: str | Iterable[str]
        threshold: int | None
        cells: bool


def load(path: str | os.PathLike[str], **flags: Unpack[ReadFlags]) -> Maze:
    """The maze in a file. Its ends may be missing."""
    options = ReadOptions.checked(**flags)
    try:
        return read(read_file(path), options, os.fspath(path))
    except MazeError as error:
        raise error.reworded(f"{printable(os.fspath(path))}: {error}") from error.__cause__


def parse(text: str | bytes, **flags: Unpack[ReadFlags]) -> Maze:
    """The maze in a text, or in a file's bytes. Its ends may be missing."""
    if not isinstance(text, str | bytes | bytearray):
        raise MazeError("parse takes one text; join its lines, or use Maze.from_rows for numbers")
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return read(data, ReadOptions.checked(**flags))


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb", buffering=0) as stream:
            return read_limited(stream)
    except IsADirectoryError:
        raise MazeError("this is a folder, and no files were read from it") from None
    except OSError as error:
        raise MazeError(reason(error)) from error


def read(data: bytes, options: ReadOptions, path: str | None = None) -> Maze:
    """The one maze in `data`, or the one that `options` picks."""
    mazes = read_each(data, options, path)
    if len(mazes) > 1:
        raise MazeError(f"the file holds {len(mazes):,} mazes; pick one with --maze N, from 1")
    return mazes[0]()


def read_each(data: bytes, options: ReadOptions, path: str | None = None) -> Several:
    """The mazes in `data`, or only the one that `options` picks."""
    found = find_mazes(Source(data, options, path))
    mazes = found if isinstance(found, list) else [lambda: found]
    if options.maze is None:
        return mazes
    if not 1 <= options.maze <= len(mazes):
        raise MazeError(f"--maze counts from 1, and the file holds {len(mazes):,}")
    return [mazes[options.maze - 1]]


def read_tiles(data: bytes, like: Maze, options: ReadOptions) -> Sequence[str]:
    """The text of each block of a drawing of the maze `like`, whatever has been drawn in it."""
    from astar_cli.parsers.text.drawings import tiles_in

    return tiles_in(Source(re.split(VERDICT, data)[0], options), like)
