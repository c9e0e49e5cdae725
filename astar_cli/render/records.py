"""Output for scripts: JSON lines and CSV rows."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from astar_cli.errors import printable
from astar_cli.mechanics import MECHANICS
from astar_cli.model.appearance import Legend
from astar_cli.model.maze import Maze

Record = dict[str, Any]

LONGEST_LIST = 1 << 15  # a longer one is made a part at a time, as it is written
_UNCLAIMED = {key: None for mechanic in MECHANICS for key in mechanic.legend_words}
_CELL_KEYS = ("start", "goal", "farthest")  # in CSV, each is two columns


def with_keys(record: Record, keys: Sequence[str]) -> Record:
    """The record with just these keys. A cell also serves for two, as `start_row`, `start_col`."""
    for name in _CELL_KEYS:
        if record.get(name):
            record[f"{name}_row"], record[f"{name}_col"] = record[name]
    return dict(zip(keys, map(record.get, keys)))


def maze_fields(maze: Maze, as_json: bool) -> Record:
    fields: Record = {"format": maze.format, "rows": maze.rows, "cols": maze.cols}
    fields["notes"] = maze.notes
    if maze.features.storeys > 1 or maze.features.stacked:
        fields["storeys"] = maze.features.storeys
    if as_json and maze.legend:
        fields["legend"] = _legend_fields(maze.legend)
    return fields


def _legend_fields(legend: Legend) -> Record:
    fields = legend._asdict()
    del fields["inferred"], fields["claimed"]
    return {**fields, **_UNCLAIMED, **legend.claimed}


def in_parts(length: int, part: Callable[[slice], list[Any]]) -> list[Any] | Iterator[list[Any]]:
    """A short list whole, or the parts of a long one for `json_line` to join."""
    if length <= LONGEST_LIST:
        return part(slice(None))
    return (part(slice(first, first + LONGEST_LIST)) for first in range(0, length, LONGEST_LIST))


def json_line(record: Mapping[str, Any]) -> Iterator[str]:
    """The pieces of one line. A value that is an iterator gives the parts of a long list."""
    from json import dumps

    if "source" in record:  # a name's bytes may not be UTF-8, and strict readers refuse surrogates
        name = record["source"].encode(errors="surrogateescape").decode(errors="backslashreplace")
        record = {**record, "source": name}
    has_long_list = any(hasattr(value, "__next__") for value in record.values())
    if not has_long_list and not record.get("path_count"):
        yield dumps(record) + "\n"
        return
    for number, (key, value) in enumerate(record.items()):
        yield f"{', ' if number else '{'}{dumps(key)}: "
        if isinstance(value, Iterator):
            yield "["
            for place, part in enumerate(value):
                yield (", " if place else "") + dumps(part)[1:-1]
            yield "]"
        else:
            yield _digits(value) if type(value) is int else dumps(value)
    yield "}\n"


def csv_line(fields: Iterable[Hashable]) -> str:
    return ",".join(map(_csv_field, fields)) + "\n"


@lru_cache(maxsize=1024, typed=True)  # most fields of a batch repeat
def _csv_field(value: object) -> str:
    if value is None:
        return ""
    if type(value) is int:
        return _digits(value)
    if not isinstance(value, str):
        return str(value).lower()
    text = printable(value)
    if text.lstrip().startswith(("=", "+", "-", "@")):  # a spreadsheet would run it as a formula
        text = f"'{text}"
    # The quotes around a semicolon are for spreadsheets that split on it.
    if "," in text or '"' in text or ";" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _digits(number: int) -> str:
    """An integer in full. A count of paths can have more digits than `str` will write."""
    if number.bit_length() <= 64:
        return str(number)
    from decimal import Decimal

    return str(Decimal(number))
