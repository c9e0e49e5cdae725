"""The built-in formats, how each is recognised, and the order in which they are tried."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from astar_cli.errors import MazeError, quoted
from astar_cli.model.maze import Maze
from astar_cli.options.places import is_symbol
from astar_cli.options.rules import Rules
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.source import Parser, Source
from astar_cli.parsers.text.legend.legends import LEGENDS, MOVING_AI, FormatLegend

PICTURES = "PNG, BMP, JPEG, GIF, WebP, TIFF or PGM"
ROBOT_RULES = Rules(connectivity=8, corners="avoid")

_HEAD = 1 << 13  # bytes in which a signature is sought
_MAGIC = {
    "Png": (b"\x89PNG",),
    "Jpeg": (b"\xff\xd8\xff",),
    "Gif": (b"GIF87a", b"GIF89a"),
    "Tiff": (b"II*\0", b"MM\0*"),
}
_ROS_KEYS = (b"image", b"resolution", b"origin", b"occupied_thresh", b"free_thresh")
# The libraries of the extras, by the names that they are imported by.
_LIBRARIES = {
    "PIL": "Pillow",
    "numpy": "NumPy",
    "scipy": "SciPy",
    "yaml": "PyYAML",
    "backports": "backports.zstd",
}


class TextFormat(NamedTuple):
    """A format with no signature. One reader tells all of these apart."""

    name: str
    summary: str
    rules: Rules = Rules()


class LazyParser(NamedTuple):
    """A format with a signature. Its reader is imported only when it is needed."""

    name: str
    module: str
    recognises: Callable[[Source], bool]
    summary: str
    extra: str | None = None  # the install extra with the libraries that it needs
    takes: tuple[str, ...] = ()  # the reading flags that apply, if it needs an extra
    rules: Rules = Rules()

    def parse(self, source: Source) -> Maze:
        if self.extra:
            _refuse_other_flags(source.options, self)
        elif source.options.lines or source.options.delimiter:
            problem = f"the header of the {self.name} format says where its cells are"
            raise MazeError(f"{problem}; leave out --lines and --delimiter")
        try:
            module = import_module(f"astar_cli.parsers.{self.module}")
        except ImportError as error:
            if not (library := _LIBRARIES.get(str(error.name).partition(".")[0])):
                raise
            raise MazeError(
                f"the {self.name} format needs {library}; "
                f"in astar's source folder, install '.[{self.extra}]' in place of '.'"
            ) from None
        maze: Maze = module.parse(source)
        return maze


def _refuse_other_flags(options: ReadOptions, parser: LazyParser) -> None:
    options.refuse_text_flags(f"the {parser.name} format")
    given = {
        "--wall": options.wall,
        "--floor": options.floor,
        "--cost": options.costs,
        "--layer": options.layer,
        "--threshold": options.threshold is not None,
        "--cells": options.cells,
    }
    for flag, value in given.items():
        if value and flag not in parser.takes:
            problem = f"{flag} does not apply to the {parser.name} format"
            raise MazeError(f"{problem}; it takes {', '.join(parser.takes)}")
    for symbol in filter(is_symbol, (*options.start, *options.goal, *options.stops)):
        problem = f"the {parser.name} format has no symbols, such as {quoted(symbol)}"
        raise MazeError(f"{problem}; give a place as ROW,COL")


def picture_plugin(data: bytes) -> str | None:
    """The name of the Pillow plugin that reads `data`, if it is a picture."""
    head = data[:16]
    if head[:2] in (b"P1", b"P2", b"P3", b"P4", b"P5", b"P6") and head[2:3].isspace():
        return "Ppm"
    if head.startswith(b"BM") and b"\0" in head:
        return "Bmp"
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return "WebP"
    return next((name for name, magic in _MAGIC.items() if head.startswith(magic)), None)


def _head(source: Source) -> bytes:
    """The first bytes of a text, with those of UTF-16 reduced to ASCII."""
    return source.data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def _is_image(source: Source) -> bool:
    return picture_plugin(source.data) is not None


def _is_ros(source: Source) -> bool:
    if not source.glimpses(b":"):
        return False
    head = _head(source)
    keys = {key for key in _ROS_KEYS if key + b":" in head or key + b" :" in head}
    return len(keys) > 1 and keys != {b"resolution", b"origin"}  # those two may head a grid


def _is_tiled(source: Source) -> bool:
    if not source.glimpses(b"<{"):
        return False
    head = _head(source)
    if head.startswith(b"<"):
        return b"tilewidth" in head and (b"<map" in head or b"<tileset" in head)
    if not head.startswith(b"{") or b'"tilewidth"' not in source.data:
        return False
    return b'"layers"' in source.data or b'"tilecount"' in source.data


def _is_ldtk(source: Source) -> bool:
    head = _head(source) if source.glimpses(b"{") else b""
    return head.startswith(b"{") and (b'"LDtk' in head or b'"layerInstances"' in source.data)


def moving_ai_header(source: Source) -> int | None:
    """The line on which a Moving AI header begins."""
    if source.glimpses(b"yY"):
        for number, line in enumerate(source.lines[:10]):
            if line[:80].lower().split() == ["type", "octile"]:
                return number
    return None


def _is_moving_ai(source: Source) -> bool:
    return not source.options.lines and moving_ai_header(source) is not None


def _summary(legend: FormatLegend) -> str:
    def listed(symbols: tuple[str, ...]) -> str:
        return " ".join("space" if symbol == " " else symbol for symbol in symbols)

    start, goals = legend.marks[0]
    parts = [f"walls {listed(legend.walls)}", f"floor {listed(legend.floors)}"]
    if legend.numbers_are_costs:
        parts.append("numbers are costs")
    if legend.water:
        parts.append(f"water {legend.water}")
    return "; ".join([*parts, f"{start} to {goals[0]}"])


PICTURES_AND_MAPS = (
    LazyParser(
        "image",
        "picture.image",
        _is_image,
        f"{PICTURES}; spots or openings are the ends",
        extra="images",
        takes=("--wall", "--floor", "--threshold", "--cells"),
    ),
    LazyParser(
        "ros",
        "maps.ros",
        _is_ros,
        "map_server YAML and its picture; ends in metres",
        extra="maps",
        takes=("--floor",),
        rules=ROBOT_RULES,
    ),
    LazyParser(
        "tiled",
        "maps.tiled",
        _is_tiled,
        ".tmx or .tmj; walls are tiles or shapes",
        extra="maps",
        takes=("--layer", "--wall", "--floor"),
    ),
    LazyParser(
        "ldtk",
        "maps.ldtk",
        _is_ldtk,
        "IntGrid layers; each level is a maze",
        extra="maps",
        takes=("--layer", "--wall", "--floor"),
    ),
)
SIGNED = (
    *PICTURES_AND_MAPS,
    LazyParser(
        "movingai",
        "movingai",
        _is_moving_ai,
        _summary(MOVING_AI),
        rules=MOVING_AI.rules,
    ),
)
TEXT_FORMATS = (
    TextFormat("lines", "walls between cells: +--+, o---o, |__| or box drawing; S to E"),
    TextFormat("bitmask", "cells that list their own walls: four bits each, or named sides"),
    *(TextFormat(legend.name, _summary(legend), legend.rules) for legend in LEGENDS),
)


def describe(parser: Parser | TextFormat) -> tuple[str, Rules | None]:
    """A format's legend in a line, and its own rules if they are known before reading a file."""
    if isinstance(parser, TextFormat | LazyParser):
        return parser.summary, parser.rules
    return str(getattr(parser, "summary", "")), None
