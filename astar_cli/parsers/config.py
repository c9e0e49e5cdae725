"""astar.toml: flags that a folder of mazes states once.

Its values become the text that would be typed on the command line, and are parsed by the same code.
"""

import re
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, cast

from astar_cli.errors import MazeError, printable, quoted
from astar_cli.model.places import is_cell, is_symbol, read_place
from astar_cli.options.rules import Rules, SearchFlags
from astar_cli.options.symbols import values_of
from astar_cli.parsers.detect import parser_named
from astar_cli.parsers.source import ReadOptions, Source

CONFIG_NAME = "astar.toml"

Flags = Mapping[str, Any]  # by the names of their Python keywords


class ConfigError(MazeError):
    """A fault in a config file, and not in the maze beside it."""


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise MazeError('takes one value, as in "text" or 5')
    return str(value)


def _name(value: object) -> str:
    return _text(value).lower()


def _whole_number(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", _text(value)):
        raise MazeError("takes a whole number")
    return int(_text(value))


def _brightness(value: object) -> int:
    if not 1 <= _whole_number(value) <= 255:
        raise MazeError("is from 1 to 255")
    return _whole_number(value)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise MazeError("is true or false, without quotes")
    return value


def _comma_list(value: object) -> str:
    return ",".join(map(_text, value)) if isinstance(value, list) else _text(value)


def _repeated(value: object) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    try:
        return tuple(map(_text, values))
    except MazeError:
        raise MazeError('takes a text or a list of them, as in "a" or ["a", "b"]') from None


def _pairs(value: object) -> tuple[str, ...]:
    """`["D=k"]`, or the same as a table."""
    if isinstance(value, dict):
        return tuple(f"{symbol}={_comma_list(other)}" for symbol, other in value.items())
    return _repeated(value)


def _places(value: object) -> tuple[str, ...]:
    """A list of numbers is refused, since `[2, 3]` could be a cell or two symbols."""
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        raise MazeError('takes a cell as "2,3", and several cells or symbols as ["2", "3"]')
    return _repeated(value)


# Each key, with the function that turns its TOML value into that of the flag.
_READING_KEYS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(("start", "goal"), _places),
    **dict.fromkeys(("wall", "floor", "ice", "layer"), _repeated),
    **dict.fromkeys(("cost", "door", "portal", "one-way", "stairs"), _pairs),
    **dict.fromkeys(("format", "lines", "delimiter"), _text),
    "maze": _whole_number,
    "threshold": _brightness,
    **dict.fromkeys(("cells", "stack"), _switch),
    "climb": _comma_list,
}
KEYS: dict[str, Callable[[object], Any]] = {
    **_READING_KEYS,
    **dict.fromkeys(("via", "require"), _places),
    **dict.fromkeys(("corners", "algorithm", "heuristic", "ties"), _name),
    **dict.fromkeys(("radius", "turn-cost", "weight", "within"), _text),
    **dict.fromkeys(("connectivity", "size"), _whole_number),
    **dict.fromkeys(("step-costs", "order"), _comma_list),
    **dict.fromkeys(("wrap", "fewest-turns", "visit-all", "return"), _switch),
    **dict.fromkeys(("partial", "smooth", "all-shortest"), _switch),
    "facing": lambda value: _text(value).upper(),
}


def keyword(key: str) -> str:
    """The Python keyword for a flag's long name."""
    return {"cost": "costs", "return": "return_"}.get(key, key.replace("-", "_"))


READING_KEYWORDS = frozenset(map(keyword, _READING_KEYS))


def given(flags: Flags) -> dict[str, Any]:
    """Without the flags that are absent. A switch that is off counts as absent."""
    present = {}
    for name, value in flags.items():
        is_empty = isinstance(value, tuple | list) and not value
        if not (value is None or value is False or is_empty):
            present[name] = value
    return present


def read_options(flags: Flags, **needs: Any) -> ReadOptions:
    """The reading flags among `flags`, parsed. `needs` are more keywords of ReadOptions."""
    return ReadOptions.checked(
        **{name: value for name, value in flags.items() if name in READING_KEYWORDS},
        stops=(*flags.get("via", ()), *flags.get("require", ()), *flags.get("replaced_ends", ())),
        partial=flags.get("partial", False),
        wrap=flags.get("wrap", False),
        **needs,
    )


def search_flags(flags: Flags) -> SearchFlags:
    return cast(SearchFlags, {name: flags[name] for name in Rules._fields if name in flags})


class Config(NamedTuple):
    """A config file, with its flags."""

    path: str
    flags: Flags

    @property
    def note(self) -> str:
        return f"using the flags in {printable(self.path)}"

    def under(self, overrides: Flags, format: str | None) -> dict[str, Any]:
        """The flags for a format, with `overrides` in place of their keys.

        The symbol of an end that is replaced is still floor, unless it is now named as a wall.
        """
        own = self.for_format(format)
        flags = {**own, **overrides}
        replaced = [
            end for name in overrides.keys() & {"start", "goal"} for end in own.get(name, ())
        ]
        walls = "".join(values_of("wall", flags.get("wall") or None))
        symbols = [end for end in replaced if names_symbols(end) and end not in walls]
        return {**flags, "replaced_ends": tuple(sorted(symbols))}

    def for_format(self, format: str | None) -> Flags:
        """The flags that have a use in a format. None stands for any text."""
        if format not in _FORMAT_KEYS:
            format = None
        usable = {}
        for name, value in self.flags.items():
            if name in ("wall", "floor"):
                usable[name] = tuple(item for item in value if _fits_format(item, format))
            elif name in ("start", "goal", "via", "require") and format:
                usable[name] = tuple(place for place in value if not names_symbols(place))
            elif name == "portal" and format:
                usable[name] = tuple(link for link in value if is_cell(link))
            elif name == "format" and value.lower() in _FORMAT_KEYS:
                continue  # these are known by their signatures
            elif name not in READING_KEYWORDS or _takes(format, name):
                usable[name] = value
        return given(usable)


# The reading keys of the formats that are not text, besides the ends, the walls and the floor.
_FORMAT_KEYS = {
    "image": ("threshold", "cells"),
    "ros": (),
    "tiled": ("layer",),
    "ldtk": ("layer", "maze"),
}


def _takes(format: str | None, name: str) -> bool:
    if format is None:
        return name not in ("threshold", "cells", "layer")
    return name in _FORMAT_KEYS[format]


def _fits_format(symbols: str, format: str | None) -> bool:
    """Whether a value of `wall` or `floor` is meant for this format."""
    if re.fullmatch(r"#[0-9a-f]{6}|dark|light", symbols.lower()):
        return format == "image"
    if symbols.lower() == "unknown":
        return format == "ros"
    if format in ("tiled", "ldtk"):  # they take the numbers or the names of tiles
        return re.fullmatch(r"[-\d., ]*\d|\w[\w -]{2,}", symbols) is not None
    return format is None


def names_symbols(place: str) -> bool:
    return is_symbol(read_place("goal", place))


def parse_config(data: bytes) -> Flags:
    """The flags in a config file. Every value is checked, whether or not it will be used."""
    table = _parse_toml(data)
    flags = given({keyword(key): _parse_value(key, value) for key, value in table.items()})
    options = read_options(flags)
    if options.format:
        parser_named(options.format)
    Rules().with_flags(**search_flags(flags))
    return flags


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
        raise MazeError(f"this is not valid TOML: {problem}; {advice}") from None


def _parse_value(key: str, value: object) -> Any:
    if key not in KEYS and isinstance(value, dict):
        raise MazeError(f"unknown table {quoted(key)}; put the keys at the top, under no heading")
    if key not in KEYS:
        raise MazeError(_unknown_key(key))
    try:
        return KEYS[key](value)
    except MazeError as error:
        raise MazeError(f"{key} {error.message}") from None


def _unknown_key(key: str) -> str:
    from difflib import get_close_matches

    similar = get_close_matches(key.lower(), KEYS, n=1, cutoff=0.75)
    if similar:
        return f"unknown key {quoted(key)}; did you mean '{similar[0]}'?"
    return (
        f"unknown key {quoted(key)}; the keys are the long names of the flags for reading, "
        "moving and searching, and not of those for output"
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
