"""Read a maze from a file or a text, under its flags and the astar.toml beside it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError, reason
from astar_cli.model.maze import Maze
from astar_cli.model.places import Place, stops
from astar_cli.options.symbols import Pairs, Values
from astar_cli.parsers.config import (
    CONFIG_NAME,
    READING_KEYWORDS,
    Config,
    ConfigError,
    parse_config,
    read_options,
    search_flags,
)
from astar_cli.parsers.detect import VERDICT, find_mazes, parser_of
from astar_cli.parsers.source import ReadOptions, Several, Source, read_limited

if TYPE_CHECKING:
    from typing import TypedDict

    from typing_extensions import Unpack

    class ReadFlags(TypedDict, total=False):
        format: str | None
        lines: str | tuple[int, int] | None
        delimiter: str | None
        maze: int | None
        wall: Values
        floor: Values
        costs: Pairs
        start: Place | Iterable[Place] | None
        goal: Place | Iterable[Place] | None
        door: Pairs
        portal: Pairs
        one_way: Pairs
        ice: Values
        climb: str | float | tuple[float, float] | None
        wrap: bool
        stack: bool
        stairs: Pairs
        layer: str | Iterable[str]
        threshold: int | None
        cells: bool


def load(
    path: str | os.PathLike[str],
    *,
    config: bool | str | os.PathLike[str] = True,
    **flags: Unpack[ReadFlags],
) -> Maze:
    """The maze in a file. Its ends may be missing.

    The astar.toml in the file's folder gives the flags that are not given here, and its flags for
    moving and searching become the maze's rules. `config` names another file, or is False for none.
    """
    name = os.fspath(path)
    options = _options_of("load", flags)
    if config is True:
        found = config_in(os.path.dirname(name))
    else:
        found = read_config(os.fspath(config)) if config else None
    try:
        data = read_file(name)
        if found is None:
            return _wrapped_if_asked(read(data, options, name), options)
        overrides = {key: value for key, value in flags.items() if value is not None}
        merged = found.under(overrides, signed_format(data, options))
        merged.pop("require", None)  # it belongs to a query
        maze = read(data, read_options(merged), name)
        maze.rules = maze.rules.with_flags(**search_flags(merged))
        maze.via = tuple(stops(maze, merged.get("via", ())))
        maze.notes.append(found.note)
        return maze
    except MazeError as error:
        raise error.in_file(name) from error.__cause__


def parse(text: str | bytes, **flags: Unpack[ReadFlags]) -> Maze:
    """The maze in a text, or in a file's bytes. Its ends may be missing."""
    if not isinstance(text, str | bytes | bytearray):
        raise MazeError("parse takes one text; join its lines, or use Maze.from_rows for numbers")
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    options = _options_of("parse", flags)
    return _wrapped_if_asked(read(data, options), options)


def _wrapped_if_asked(maze: Maze, options: ReadOptions) -> Maze:
    """`wrap` is a keyword of reading too, since it makes the blanks at an open edge cells."""
    if options.wrap:
        maze.rules = maze.rules.with_flags(wrap=True)
    return maze


def _options_of(function: str, flags: ReadFlags) -> ReadOptions:
    if unknown := flags.keys() - READING_KEYWORDS - {"wrap"}:
        raise TypeError(f"{function}() got an unexpected keyword argument {min(unknown)!r}")
    return ReadOptions.checked(**flags)


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb", buffering=0) as stream:
            return read_limited(stream)
    except IsADirectoryError:
        raise MazeError("this is a folder, not a file") from None
    except OSError as error:
        raise MazeError(reason(error)) from error


def config_in(folder: str) -> Config | None:
    """The astar.toml of a folder, if it has one."""
    path = os.path.join(folder, CONFIG_NAME)
    return read_config(path) if os.path.isfile(path) else None


def read_config(path: str) -> Config:
    try:
        return Config(path, parse_config(read_file(path)))
    except MazeError as error:
        raise ConfigError(error.message).in_file(path) from error.__cause__


def signed_format(data: bytes, options: ReadOptions) -> str | None:
    """The name of the input's format, if that is given or known before the input is read."""
    parser = parser_of(Source(data, options))
    return parser.name if parser else None


def files_named_in(data: bytes, options: ReadOptions, path: str | None) -> list[str]:
    """The files that a map refers to, such as a ROS map's picture. Other formats have none."""
    from astar_cli.parsers.maps import named_files

    return named_files(signed_format(data, options) or "", Source(data, options, path))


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
