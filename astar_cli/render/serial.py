"""Records as JSON lines and CSV rows."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from astar_cli.errors import printable


def json_line(record: Mapping[str, Any]) -> Iterator[str]:
    """The pieces of one line. A value that is an iterator gives a long list, a part at a time."""
    from json import dumps

    if "source" in record:  # a name's bytes may not be UTF-8, and strict readers refuse surrogates
        name = record["source"].encode(errors="surrogateescape").decode(errors="backslashreplace")
        record = {**record, "source": name}
    if not any(hasattr(value, "__next__") for value in record.values()):
        yield dumps(record) + "\n"
        return
    for number, (key, value) in enumerate(record.items()):
        yield f"{', ' if number else '{'}{dumps(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (", " * bool(n) + dumps(part)[1:-1] for n, part in enumerate(value))
            yield "]"
        else:
            yield dumps(value)
    yield "}\n"


def csv_line(fields: Iterable[Hashable]) -> str:
    return ",".join(map(_csv_field, fields)) + "\n"


@lru_cache(maxsize=1024, typed=True)  # most fields of a batch repeat
def _csv_field(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return str(value).lower()
    text = printable(value)
    if text.lstrip().startswith(("=", "+", "-", "@")):  # a spreadsheet would run it as a formula
        text = f"'{text}"
    # The quotes around a semicolon are for spreadsheets that split on it.
    if "," in text or '"' in text or ";" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
