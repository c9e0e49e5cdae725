"""Choose who reads an input: a format with a signature, the text reader, or a plugin."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from astar_cli.errors import MazeError, Message, printable, quoted
from astar_cli.model.appearance import NOT_SHOWN
from astar_cli.model.maze import Maze
from astar_cli.options.output import Records
from astar_cli.options.reading import Reading, Symbols
from astar_cli.parsers.formats import SIGNED, TEXT, UNSIGNED, Format
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.signatures import PICTURES
from astar_cli.parsers.source import Several, Source
from astar_cli.parsers.text.captions import USE_LINES, WORDS, kind_of, sample_of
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
VERDICT = (
    rb"\n(?:(?:Shortest path|Partial path|Path): [\d,]+ steps?, cost|No path (?:from|within) \d)"
)
_LONGEST_REPORT = 1 << 16


def all_formats() -> Iterator[Format]:
    """The built-in formats and then, only if the caller reads on, the plugins."""
    yield from SIGNED
    yield from UNSIGNED
    yield from _plugins()


def format_named(name: str) -> Format:
    for format in all_formats():
        if format.name.lower() == name.lower():
            return format
    for view in (Records.json, Records.csv):
        if name.lower() == view.name:
            problem = "{} names the input's format, and {} input is detected by itself"
            advice = f"for {name} output, use {view}"
            raise MazeError(Message(problem, Reading.format, name), advice)
    known = ", ".join(format.name for format in all_formats())
    advice = Message("{} is one of {}", Reading.format, known)
    raise MazeError(f"there is no format {quoted(name)}", advice)


def format_of(source: Source) -> Format:
    """The format that is named, or whose signature the input has, or else `TEXT`."""
    if source.options.format:
        return format_named(source.options.format)
    return next((signed for signed in SIGNED if signed.recognises(source)), TEXT)


def find_mazes(source: Source) -> Maze | Several:
    """The maze of an input, or a way to read each of its mazes."""
    options, format = source.options, format_of(source)
    if format.is_text:
        _refuse_own_output(source)
    if format in UNSIGNED:
        _refuse_other_files(source)
    found = _read_text_or_ask_plugins(source) if format is TEXT else _read_as(format, source)
    if not any(mechanic.takes_cells for mechanic in options.mechanics):
        return found
    mazes = found if isinstance(found, list) else [lambda: found]
    return [partial(_read_with_given_cells, read, options) for read in mazes]


def _read_as(format: Format, source: Source) -> Maze | Several:
    format.refuse_other_options(source.options)
    return format.parse(source)


def _read_with_given_cells(read: Callable[[], Maze], options: ReadOptions) -> Maze:
    """A mechanic that is given cells needs no symbols, so it fits any format."""
    from astar_cli.mechanics.placing import place

    maze = read()
    for mechanic in (each(options) for each in options.mechanics):
        place(maze, mechanic, mechanic.compile_cells(maze))
    return maze


def _read_text_or_ask_plugins(source: Source) -> Maze | Several:
    """Plugins are slow to look up, so they are asked only if the text is no usual maze."""
    TEXT.refuse_other_options(source.options)
    try:
        _refuse_other_files(source)
        reader = TextReader(source)
        mazes = reader.mazes()
        found = mazes[0]() if len(mazes) == 1 else mazes
    except MazeError as error:
        plugin, faults = _claiming_plugin(source)
        if plugin:
            return _read_as(plugin, source)
        refusal = _not_a_grid(source) or error
        raise refusal.with_advice(*(Message("also, {}", fault) for fault in faults)) from None
    if isinstance(found, Maze) and reader.is_usual and not (found.legend and found.legend.inferred):
        return found
    plugin, _ = _claiming_plugin(source)
    return _read_as(plugin, source) if plugin else found


def _claiming_plugin(source: Source) -> tuple[Format | None, list[str]]:
    """The first plugin that recognises the input, and the faults of any that failed to answer."""
    faults: list[str] = []
    for plugin in _plugins():
        try:
            if plugin.recognises(source):
                return plugin, faults
        except MazeError as error:
            faults.append(error.message)
    return None, faults


def _plugins() -> Sequence[Format]:
    from astar_cli.parsers.plugins import plugins

    return plugins()


def _refuse_other_files(source: Source) -> None:
    if refusal := _other_file(source):
        raise refusal


def _other_file(source: Source) -> MazeError | None:
    """The refusal of a well-known kind of file that is not read."""
    if not source.options.lines:
        for signature, what, advice in _NOT_READ:
            if source.data.startswith(signature):
                return MazeError(f"this is {what}", advice)
    return None


def _not_a_grid(source: Source) -> MazeError | None:
    """A plainer error for binary data and for prose, where no remark about cells could help."""
    options = source.options
    if _other_file(source) or options.lines:
        return None
    sample = sample_of(source.lines)
    if any("\0" in line for line in sample):
        return MazeError(
            f"this is neither UTF-8 text nor a picture in {PICTURES}", "save it as one"
        )
    if options.delimiter is not None or source.glimpses(b"[{;"):
        return None
    is_words = all(kind_of(line, options.named) == WORDS for line in sample)
    if is_words and re.search(r"\w\w [a-z]{3}", "".join(sample)):
        advice = "if the letters are cells, name the walls with {}, or {}"
        return MazeError("no grid was found, only words", Message(advice, Symbols.wall, USE_LINES))
    return None


def _refuse_own_output(source: Source) -> None:
    """What `solve` prints may hide part of the maze. It then says so under the grid."""
    end = source.data[-_LONGEST_REPORT:]
    if NOT_SHOWN.encode() in end:
        caveat = end.partition(NOT_SHOWN.encode())[2].partition(b")")[0]
        hidden = printable(caveat[:80].decode(errors="replace"))
        raise MazeError(f"this drawing does not show{hidden}", "solve the original maze")
    if b"ath" in end and re.search(VERDICT, end):
        advice = "print it with --no-stats to read it back"  # a flag of that command alone
        raise MazeError("this is a report of astar solve", advice)
