"""What a format is, and the built-in ones in the order in which they are tried."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.mechanics import MECHANICS, Mechanics
from astar_cli.model.maze import Maze
from astar_cli.options.places import is_symbol
from astar_cli.options.reading import Reading, Symbols
from astar_cli.options.rules import DEFAULT_RULES, Rules
from astar_cli.options.settings import CELL, AnyOption
from astar_cli.parsers import signatures
from astar_cli.parsers.ends import complete_ends
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.source import Several, Source
from astar_cli.parsers.text.legend.legends import LEGENDS, MOVING_AI, FormatLegend

# The options that only some formats take. All take the ends, and whatever else is not here.
PARTICULAR = tuple(
    option
    for group in (Symbols, Mechanics, Reading)
    for option in group.options.values()
    if option is not Reading.format
)
FOR_GROUND = (Symbols.wall, Symbols.floor)
FOR_ROWS = (Reading.lines, Reading.delimiter, Reading.maze)
FOR_SYMBOLS = (*Symbols.options.values(), *Mechanics.options.values())
TAKING_CELLS = tuple(mechanic.option() for mechanic in MECHANICS if mechanic.takes_cells)

# The libraries of the extras, by the names that they are imported by.
_LIBRARIES = {"numpy": "NumPy", "scipy": "SciPy", "yaml": "PyYAML", "backports": "backports.zstd"}


def _is_shade(value: str) -> bool:
    return re.fullmatch(r"#[0-9a-f]{6}|dark|light", value.lower()) is not None


def _is_unknown(value: str) -> bool:
    return value.lower() == "unknown"


def _is_symbols(value: str) -> bool:
    return not (_is_shade(value) or _is_unknown(value))


def _is_tiles(value: str) -> bool:
    """Whether a value is the numbers or the names of tiles."""
    return _is_symbols(value) and re.fullmatch(r"[-\d., ]*\d|\w[\w -]{2,}", value) is not None


class Format:
    """A format, and the options that it `takes`. Any other is refused, or passed over as a key.

    Its `module`, under `parsers`, is imported only when it is needed. It has `parse(source)`, and
    `named_files(source)` if the format `names_files`. The maze then gets the format's name and the
    ends that flags give, unless the module `finishes` it. `extra` installs the libraries that it
    needs. `is_ground` tells which values of the wall and floor keys are meant for it.

    If it `has_symbols`, an end may be given as one. Its maze then needs the symbol of each cell:
    `maze.appearance = Appearance(tiles, erased=("S", "E"))`. A plugin's may come from its text.
    """

    def __init__(
        self,
        name: str,
        summary: str,
        *,
        module: str,
        signature: Callable[[Source], bool] | None = None,
        takes: Sequence[AnyOption] = (),
        is_ground: Callable[[str], bool] = _is_symbols,
        has_symbols: bool = False,
        finishes: bool = False,
        names_files: bool = False,
        extra: str | None = None,
        rules: Rules | None = DEFAULT_RULES,
    ) -> None:
        self.name, self._summary, self.rules = name, summary, rules
        self.takes, self.is_ground, self.has_symbols = takes, is_ground, has_symbols
        self.lacks = [option for option in PARTICULAR if option not in takes]
        self._module, self._signature, self._extra = module, signature, extra
        self.names_files, self._finishes = names_files, finishes

    @property
    def summary(self) -> str:
        return self._summary

    @property
    def is_text(self) -> bool:
        """Whether its maze is written out as text, which pictures and maps are not."""
        return self.has_symbols or Reading.lines in self.takes

    def recognises(self, source: Source) -> bool:
        return self._signature is not None and self._signature(source)

    def parse(self, source: Source) -> Maze | Several:
        found: Maze | Several = self.module().parse(source)
        if isinstance(found, Maze) and not self._finishes:
            found.format = self.name
            complete_ends(found, source.options)
        return found

    def module(self) -> ModuleType:
        try:
            return import_module(f"astar_cli.parsers.{self._module}")
        except ImportError as error:
            if not (library := _LIBRARIES.get(str(error.name).partition(".")[0])):
                raise
            raise MazeError(
                f"the {self.name} format needs {library}",
                f"in astar's source folder, install '.[{self._extra}]' in place of '.'",
            ) from None

    def refuse_other_options(self, options: ReadOptions) -> None:
        for option in options.in_use(*self.lacks):
            if not _suits_any_format(option, options):
                problem = Message("{} does not apply to the {} format", option, self.name)
                raise MazeError(problem, self._instead_of(option))
        if not self.has_symbols:
            for symbol in filter(is_symbol, (*options.start, *options.goal, *options.stops)):
                raise MazeError(
                    f"the {self.name} format has no symbols, such as {quoted(symbol)}",
                    Message("give a place as {}", CELL),
                )

    def _instead_of(self, option: AnyOption) -> str:
        if option in TAKING_CELLS:
            return Message("join two cells with {}", option.set_to("ROW,COL=ROW,COL"))
        if self.is_text or not self.takes:
            return "leave it out"
        return Message("it takes {}", Message.joined(", ", self.takes))


def _suits_any_format(option: AnyOption, options: ReadOptions) -> bool:
    """Every file has a first maze, and a rule that names only cells needs no symbols."""
    names_only_cells = option in options.rule_flags and option not in options.symbol_rule_flags
    return option is Reading.maze or names_only_cells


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


ROBOT_RULES = Rules(connectivity=8, corners="avoid")

SIGNED = (
    Format(
        "image",
        f"{signatures.PICTURES}; spots or openings are the ends",
        takes=(*FOR_GROUND, Reading.threshold, Reading.cells),
        is_ground=_is_shade,
        finishes=True,
        module="picture.image",
        signature=signatures.is_image,
        extra="images",
    ),
    Format(
        "ros",
        "map_server YAML and its picture; ends in metres",
        takes=(Symbols.floor,),
        is_ground=_is_unknown,
        finishes=True,
        module="maps.ros",
        signature=signatures.is_ros,
        names_files=True,
        extra="maps",
        rules=ROBOT_RULES,
    ),
    Format(
        "tiled",
        ".tmx or .tmj; walls are tiles or shapes",
        takes=(Reading.layer, *FOR_GROUND),
        is_ground=_is_tiles,
        finishes=True,
        module="maps.tiled",
        signature=signatures.is_tiled,
        names_files=True,
        extra="maps",
    ),
    Format(
        "ldtk",
        "IntGrid layers; each level is a maze",
        takes=(Reading.layer, *FOR_GROUND, Reading.maze),
        is_ground=_is_tiles,
        finishes=True,
        module="maps.ldtk",
        signature=signatures.is_ldtk,
        names_files=True,
        extra="maps",
    ),
    Format(
        "movingai",
        _summary(MOVING_AI),
        takes=(Reading.lines, Reading.maze, *FOR_SYMBOLS),
        has_symbols=True,
        finishes=True,
        module="movingai",
        signature=signatures.is_moving_ai,
        rules=MOVING_AI.rules,
    ),
)


def _text_format(
    name: str,
    summary: str,
    takes: Sequence[AnyOption] = (*FOR_ROWS, *FOR_SYMBOLS),
    has_symbols: bool = True,
    rules: Rules = DEFAULT_RULES,
) -> Format:
    return Format(
        name,
        summary,
        module="text.reader",
        takes=takes,
        has_symbols=has_symbols,
        finishes=True,
        rules=rules,
    )


# The rest have no signature. One reader tells them apart, and until it has, they are just `TEXT`.
TEXT = _text_format("text", "any of those below")
LINES = _text_format(
    "lines",
    "walls between cells: +--+, o---o, |__| or box drawing; S to E",
    takes=(*FOR_ROWS, *FOR_GROUND, *Mechanics.options.values()),
)
BITMASK = _text_format(
    "bitmask",
    "cells that list their own walls: four bits each, or named sides",
    takes=FOR_ROWS,
    has_symbols=False,
)
UNSIGNED = (
    LINES,
    BITMASK,
    *(_text_format(legend.name, _summary(legend), rules=legend.rules) for legend in LEGENDS),
)
