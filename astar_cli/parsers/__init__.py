"""Bytes to maze: choose a parser, and run it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError, printable, quoted, reason
from astar_cli.maze import Maze
from astar_cli.parsers.formats import BUILT_IN
from astar_cli.parsers.places import Place
from astar_cli.parsers.signatures import PICTURES
from astar_cli.parsers.source import Parser, ReadOptions, Several, Source, read_limited
from astar_cli.parsers.text.captions import has_word, sample_of
from astar_cli.parsers.text.characters import nearest_parser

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
    source = Source(data, options, path)
    parser = parser_named(options.format) if options.format else _detect(source)
    found: Maze | Several = parser.parse(source)
    mazes = found if isinstance(found, list) else [lambda: found]
    if options.maze is None:
        return mazes
    if not 1 <= options.maze <= len(mazes):
        raise MazeError(f"--maze counts from 1, and the file holds {len(mazes):,}")
    return [mazes[options.maze - 1]]


def all_parsers() -> Iterator[Parser]:
    """The built-in parsers and then, only if the caller reads on, the plugins."""
    yield from BUILT_IN
    from astar_cli.parsers.plugins import plugins

    yield from plugins()


def parser_named(name: str) -> Parser:
    for parser in all_parsers():
        if parser.name.lower() == name.lower():
            return parser
    if name.lower() in ("json", "csv"):
        raise MazeError(
            f"--format names the input's format, and {name} input is detected by itself; "
            f"for {name} output, use --{name.lower()}"
        )
    known = ", ".join(parser.name for parser in all_parsers())
    raise MazeError(f"there is no format {quoted(name)}; --format is one of {known}")


def _detect(source: Source) -> Parser:
    """The first parser to claim the input. If none does, say what comes closest to being right."""
    plugin_faults = []
    for parser in all_parsers():
        try:
            if parser.recognises(source):
                return parser
        except MazeError as error:
            if parser not in BUILT_IN:
                plugin_faults.append(str(error))
    try:
        nearest = nearest_parser(source)
        nearest.parse(source)
    except MazeError as error:
        cause = _not_a_maze(source) or str(error)
        raise MazeError("; also, ".join([cause, *plugin_faults])) from None
    return nearest


def _not_a_maze(source: Source) -> str | None:
    """What the input seems to be, if no remark about its cells could help."""
    sample = sample_of(source.lines)
    if any("\0" in line for line in sample):
        return f"this is neither UTF-8 text nor a picture in {PICTURES}; save it as one"
    if sample and sample[0].startswith("version 1"):
        return "this is a list of scenarios, not a maze; run it with astar bench"
    if sample and all(has_word(line, source.options.named) for line in sample):
        return "no grid was found, only words; if the letters are cells, name the walls with --wall"
    return None
