"""astar.toml: flags that a folder of mazes states once, and how a caller's are laid over them.

Its values become the text that would be typed on the command line, and are read by the same code.
"""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, Generic, NamedTuple

from astar_cli.errors import MazeError, printable, quoted
from astar_cli.options.places import (
    Coverage,
    Ends,
    Partial,
    Places,
    Via,
    is_cell,
    is_symbol,
    read_place,
)
from astar_cli.options.reading import CONFIG_NAME, Reading
from astar_cli.options.rules import Rules
from astar_cli.options.settings import AnyOption, Options, Settings
from astar_cli.parsers.detect import format_named
from astar_cli.parsers.formats import FOR_GROUND, TAKING_CELLS, TEXT, Format
from astar_cli.parsers.options import Meaning, ReadOptions
from astar_cli.parsers.source import Source, read_file


class Stored(Ends, Coverage, Meaning, Rules, Via, Partial):
    """What astar.toml can set. Nothing here chooses the output or writes a file."""


KEYS = {option.key: option for option in Stored.options.values() if option.section}


class Config(NamedTuple):
    path: str
    options: Stored

    def for_format(self, format: Format) -> Stored:
        """The options that have a use in a format."""
        usable: dict[str, Any] = {}
        for name, value in self.options.given.items():
            usable[name] = _usable_part(Stored.options[name], value, format)
        return Stored(**usable)


def _usable_part(option: AnyOption, value: Any, format: Format) -> Any:
    """What a format can use of a key's value, if anything."""
    if option is Reading.format:  # pictures and maps are known by their signatures
        return value if format.is_text and format_named(value).is_text else None
    if option in TAKING_CELLS and option in format.lacks:
        return tuple(filter(is_cell, value))
    if option in format.lacks:
        return None
    if option in FOR_GROUND:
        return tuple(filter(format.is_ground, value))
    if isinstance(option, Places) and not format.has_symbols:
        return tuple(place for place in value if not names_symbols(place))
    return value


class Resolved(Generic[Options]):
    """The options for one maze: a caller's, laid over those of a config file.

    The keys that are no options of the caller's are passed over.
    """

    def __init__(
        self,
        options: Options,
        config: Config | None = None,
        format: Format = TEXT,
        needs_ends: bool = False,
    ) -> None:
        stored = config.for_format(format) if config else Stored()
        self.options = options.of(stored, options)
        self.search = Rules.of(self.options).given  # as keywords for a solver
        self.note = config and f"using the flags in {printable(config.path)}"

        on_floor = Via.via, Coverage.require, Coverage.escape
        asked_for = [place for option in on_floor for place in self.options.value_of(option)]
        self.reading = ReadOptions.of(
            self.options,
            stops=(*asked_for, *_replaced_ends(stored, self.options, options)),
            needs_goal=options.takes(Ends.goal),
            needs_ends=needs_ends,
        )
        if not self.reading.needs_goal:  # the symbols that the file calls goals are still floor
            self.reading = self.reading.replace(goal=tuple(filter(is_symbol, stored.goal)))


def _replaced_ends(stored: Stored, resolved: Settings, own: Settings) -> list[str]:
    """The symbol of an end that is replaced is still floor, unless it is now named as a wall."""
    overruled = own.in_use(Ends.start, Ends.goal)
    replaced = [end for option in overruled for end in stored.value_of(option)]
    walls = resolved.value_of(Meaning.wall)
    return sorted(end for end in replaced if is_symbol(end) and end not in walls)


def names_symbols(place: str) -> bool:
    return is_symbol(read_place(Ends.goal, place))


def config_in(folder: str) -> Config | None:
    """The astar.toml of a folder, if it has one."""
    path = os.path.join(folder, CONFIG_NAME)
    return read_config(path) if os.path.isfile(path) else None


def read_config(path: str) -> Config:
    try:
        return Config(path, parse_config(read_file(path)))
    except MazeError as error:
        keys = {option.flag: key for key, option in KEYS.items()}
        raise error.with_keys(keys).in_file(path) from error.__cause__


def parse_config(data: bytes) -> Stored:
    """The options in a config file. Every value is checked, whether or not it will be used."""
    keywords: dict[str, Any] = {}
    for key, value in _parse_toml(data).items():
        if key not in KEYS:
            raise _unknown_key(key, value)
        keywords[KEYS[key].name] = KEYS[key].from_toml(value)
    options = Stored(**keywords)
    if options.format:
        format_named(options.format)
    return options


def _parse_toml(data: bytes) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    try:
        return tomllib.loads("\n".join(Source(data, ReadOptions()).lines) + "\n")
    except (ValueError, RecursionError) as error:
        problem = printable(str(error))
        advice = "give each key once, and put text in single quotes, as in wall = '#'"
        raise MazeError(f"this is not valid TOML: {problem}", advice) from None


def _unknown_key(key: str, value: object) -> MazeError:
    from astar_cli.options.spelling import option_meant

    if isinstance(value, dict):
        return MazeError(
            f"unknown table {quoted(key)}", "put the keys at the top, under no heading"
        )
    if meant := option_meant(key, KEYS.values()):
        return MazeError(f"unknown key {quoted(key)}", f"did you mean '{meant[0].key}'?")
    return MazeError(
        f"unknown key {quoted(key)}",
        "the keys are the long names of the flags for reading, moving and searching, "
        "and not of those for output",
    )


def as_toml(flags: Mapping[str, Iterable[str]]) -> str:
    """The text of a config file, from the values of flags by their long names."""
    lines = []
    for key, values in flags.items():
        strings = [_toml_string(value) for value in values]
        written = strings[0] if len(strings) == 1 else f"[{', '.join(strings)}]"
        lines.append(f"{key} = {written}\n")
    return "".join(lines)


def _toml_string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'
