"""Choose who reads an input: a format with a signature, the text reader, or a plugin."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from astar_cli.appearance import NOT_SHOWN
from astar_cli.directions import PORTAL
from astar_cli.errors import MazeError, printable, quoted
from astar_cli.features import Link
from astar_cli.maze import Maze
from astar_cli.parsers.formats import PICTURES, PICTURES_AND_MAPS, SIGNED, TEXT_FORMATS, TextFormat
from astar_cli.parsers.places import add_links, is_symbol, portal_cell
from astar_cli.parsers.source import Parser, ReadOptions, Several, Source
from astar_cli.parsers.text.layout.scoring import WORDS, look_of, sample_of
from astar_cli.parsers.text.reader import TextReader

# How each begins, what it is, and what to do instead.
_NOT_READ = (
    (b"%PDF-", "a PDF", "export the page as a PNG"),
    (b"PK\3\4", "a workbook or another ZIP archive", "save the sheet as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "an Office workbook or document", "save it as CSV or as plain text"),
    (b"\x93NUMPY", "a NumPy array", "save it with numpy.savetxt"),
    (b"\x1f\x8b", "a gzip archive", "unpack it"),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
    (b"<svg", "an SVG drawing", "export it as a PNG"),
    (b"<?xml", "XML, but no Tiled map", "export it as a PNG, or as rows of text"),
    (b"version 1", "a list of scenarios, not a maze", "run it with astar bench"),
)
# The first words of a report, under its grid.
VERDICT = rb"\n(?:(?:Shortest path|Partial path|Path): [\d,]+ steps?, cost|No path from \d)"
_LONGEST_REPORT = 1 << 16


def all_parsers() -> Iterator[Parser | TextFormat]:
    """The built-in formats and then, only if the caller reads on, the plugins."""
    yield from SIGNED
    yield from TEXT_FORMATS
    yield from _plugins()


def parser_named(name: str) -> Parser | TextFormat:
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


def parser_of(source: Source) -> Parser | TextFormat | None:
    """The format that is named, or whose signature the input has. Other text has None."""
    if source.options.format:
        return parser_named(source.options.format)
    return next((signed for signed in SIGNED if signed.recognises(source)), None)


def find_mazes(source: Source) -> Maze | Several:
    options, parser = source.options, parser_of(source)
    if parser not in PICTURES_AND_MAPS:
        _refuse_own_output(source)
        if options.layers or options.threshold is not None or options.cells:
            raise MazeError("--layer, --threshold and --cells apply only to pictures and maps")
    found: Maze | Several
    if parser is None:
        found = _unsigned(source)
    elif isinstance(parser, TextFormat):
        found = _text_reader(source).mazes
    else:
        found = parser.parse(source)
    if not options.portals:
        return found
    mazes = found if isinstance(found, list) else [lambda: found]
    return [partial(_with_portals, read, options) for read in mazes]


def _with_portals(read: Callable[[], Maze], options: ReadOptions) -> Maze:
    """The maze, with the portals that are given by position. Those fit any format."""
    maze = read()
    links = [
        Link(portal_cell(maze, source), portal_cell(maze, target), PORTAL)
        for source, target in options.portals
        if target and not (is_symbol(source) or is_symbol(target))
    ]
    add_links(maze, links)
    return maze


def _unsigned(source: Source) -> Maze | Several:
    # Plugins are slow to look up, so they wait until the text proves to be no usual maze.
    found: Maze | Several | MazeError
    try:
        reader = _text_reader(source)
        found = reader.mazes[0]() if len(reader.mazes) == 1 else reader.mazes
        if (
            isinstance(found, Maze)
            and reader.is_usual
            and not (found.legend and found.legend.inferred)
        ):
            return found
    except MazeError as error:
        found = _plainer(source) or error
    plugin_faults = []
    for plugin in _plugins():
        try:
            is_claimed = plugin.recognises(source)
        except MazeError as error:
            plugin_faults.append(error.message)
            continue
        if is_claimed:
            return plugin.parse(source)
    if isinstance(found, MazeError):
        raise found.reworded("; also, ".join([found.message, *plugin_faults]))
    return found


def _plugins() -> Iterator[Parser]:
    from astar_cli.parsers.plugins import plugins

    yield from plugins()


def _text_reader(source: Source) -> TextReader:
    for signature, what, advice in _NOT_READ:
        if source.data.startswith(signature):
            raise MazeError(f"this is {what}; {advice}")
    return TextReader(source)


def _plainer(source: Source) -> MazeError | None:
    """What the input seems to be, if no remark about its cells could help."""
    if source.data.startswith(tuple(signature for signature, _, _ in _NOT_READ)):
        return None
    sample = sample_of(source.lines)
    if any("\0" in line for line in sample):
        return MazeError(f"this is neither UTF-8 text nor a picture in {PICTURES}; save it as one")
    is_words = all(look_of(line, source.options.named) == WORDS for line in sample)
    if is_words and re.search(r"\w\w [a-z]{3}", "".join(sample)) and not source.glimpses(b"[{;"):
        return MazeError(
            "no grid was found, only words; if the letters are cells, name the walls with --wall"
        )
    return None


def _refuse_own_output(source: Source) -> None:
    """What `solve` prints may hide part of the maze. It then says so under the grid."""
    if NOT_SHOWN.encode() in (end := source.data[-_LONGEST_REPORT:]):
        what = end.partition(NOT_SHOWN.encode())[2].partition(b")")[0][:80].decode(errors="replace")
        raise MazeError(f"this drawing does not show{printable(what)}; solve the original maze")
    if b"ath" in end and re.search(VERDICT, end):
        raise MazeError("this is a report of astar solve; print it with --no-stats to read it back")
