"""Requests as `astar query` reads them: JSON objects, and the rows of a sheet of pairs."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from typing import Any

import webencodings

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, quoted

LONGEST_LINE = 1_000_000  # characters

KEYS = ("id", "start", "goal", "via", "partial", "max_cost", "update")
KEYS_BY_FLAG = {"--" + key.replace("_", "-"): quoted(key) for key in KEYS}
COLUMNS = ("start_row", "start_col", "goal_row", "goal_col")

Request = dict[str, Any]  # by KEYS, as it was written

_PADDING = ' \t\n,;"\ufeff\x1a'  # all that an empty row of a sheet holds
_NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)")  # NumPy writes 3 as 3.0e+00
_PAIR = re.compile(r"""["']?(?:\s*[,;]\s*|\s+)["']?""".join([_NUMBER.pattern] * 4))
_DELIMITERS = "\t;, "


def as_text(stream: BufferedReader) -> TextIOWrapper:
    """UTF-8, or what a byte order mark says."""
    encoding = webencodings.decode(stream.peek(3)[:3], "utf-8")[1]
    return TextIOWrapper(stream, encoding.codec_info.name, errors="replace")


def lines_of(text: TextIOWrapper) -> Iterator[str]:
    """Each line as soon as it is whole. Of one that is too long, only enough to tell that."""
    while line := text.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)


class RequestReader:
    """It remembers the last header, which says what is in each column of the rows beneath."""

    def __init__(self) -> None:
        self._columns: tuple[str, ...] = COLUMNS
        self._delimiter = ","

    def read(self, line: str) -> Request | None:
        """The request on a line, or None for a blank line or a header."""
        if len(line) > LONGEST_LINE:
            raise MazeError(f"the line is too long; the limit is {LONGEST_LINE:,} characters")
        line = line.lstrip("\ufeff")
        content = line.strip(_PADDING)
        if not content or content.isspace() or content == "sep=":  # Excel's hint of a delimiter
            return None
        if content.startswith("{"):
            return _json_object(line)
        if len(self._columns) == len(COLUMNS) and (numbers := _PAIR.fullmatch(content)):
            return _pair(dict(zip(self._columns, numbers.groups())))
        if self._take_header(line.rstrip(_DELIMITERS)):
            return None
        if len(self._columns) > len(COLUMNS):
            return self._row(line)
        raise MazeError(
            f"{quoted(line)} is not a request",
            f"give a JSON object, or four whole numbers: {', '.join(self._columns)}",
        )

    def _take_header(self, line: str) -> bool:
        for delimiter in _DELIMITERS:
            names = tuple(re.sub("[ -]", "_", cell.lower()) for cell in _cells(line, delimiter))
            if all(names.count(name) == 1 for name in COLUMNS):
                self._columns, self._delimiter = names, delimiter
                return True
        return False

    def _row(self, line: str) -> Request:
        """A row with more than the four columns. Those that name no key are passed over."""
        cells = _cells(line, self._delimiter)
        if any(cells[len(self._columns) :]):
            raise MazeError("the row has more cells than its header")
        row: dict[str, Any] = {name: cell for name, cell in zip(self._columns, cells) if cell}
        if "partial" in row:
            row["partial"] = {"true": True, "false": False}.get(row["partial"].lower(), "")
        return {key: row[key] for key in KEYS if key in row} | _pair(row)


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise MazeError(f"the row cannot be read: {error}") from None
    return [cell.strip() for cell in cells]


def _pair(row: dict[str, str]) -> Request:
    numbers = []
    for name in COLUMNS:
        text = row.get(name, "")
        if not (_NUMBER.fullmatch(text) and float(text).is_integer()):
            raise MazeError(f"{name} is a whole number, not {quoted(text)}")
        numbers.append(int(float(text)))
    return {"start": tuple(numbers[:2]), "goal": tuple(numbers[2:])}


def _json_object(line: str) -> Request:
    try:
        request = json.loads(line)
        if isinstance(request, dict):
            json.dumps(request.get("id"), allow_nan=False)  # the answer must be JSON too
            return request
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        raise MazeError(problem, "write each request on one line") from None
    except (ValueError, RecursionError):
        raise MazeError("the request has a number out of range, or is nested too deeply") from None
    raise MazeError("a request in JSON is an object, without quotes around it")


def search_in(request: Request) -> dict[str, Any]:
    """The keywords for `Solver.solve`. A key that is null is not given."""
    keywords = {}
    for key, value in request.items():
        if key not in KEYS:
            raise MazeError(f"unknown key {quoted(key)}", f"the keys are {', '.join(KEYS)}")
        if value is None or key == "id":
            continue
        if key == "partial" and not isinstance(value, bool):
            raise MazeError("partial is true or false")
        if key == "max_cost" and isinstance(value, bool):
            raise MazeError("max_cost is a number")
        keywords[key] = _places(key, value) if key in ("start", "goal", "via") else value
    return keywords


def _places(key: str, value: Any) -> Any:
    if isinstance(value, str | tuple):  # text, or a cell from a sheet
        return value
    if cell := _cell(value):
        return cell
    if isinstance(value, list) and (value or key == "via"):
        if len(value) == 2 and all(isinstance(part, str) and part.isdigit() for part in value):
            problem = f"{key} {json.dumps(value)} could be a cell or two symbols"
            raise MazeError(problem, "write a cell's numbers without quotes")
        places = [place if isinstance(place, str) else _cell(place) for place in value]
        if all(places):
            return places
    allowed = 'a cell as [row, col], text such as "top-left", or a list of those'
    raise MazeError(f"{key} is {allowed}; not {quoted(json.dumps(value))}")


def changes_in(request: Request) -> dict[Cell, float | None]:
    """The cells for `Solver.update`."""
    if search_in(request).keys() != {"update"}:
        raise MazeError("a request is either an update or a search", "give each a line of its own")
    form = "update is a list of [row, col, cost], with null as the cost of a wall"
    if not isinstance(request["update"], list):
        raise MazeError(form)
    changes = {}
    for change in request["update"]:
        cell = _cell(change[:-1]) if isinstance(change, list) else None
        if cell is None or isinstance(change[-1], bool | str):
            raise MazeError(f"{form}; not {quoted(json.dumps(change))}")
        changes[cell] = change[-1]
    return changes


def _cell(value: Any) -> Cell | None:
    if isinstance(value, list) and len(value) == 2 and all(map(_is_whole, value)):
        return int(value[0]), int(value[1])
    return None


def _is_whole(value: object) -> bool:
    """Some languages write every number with a point."""
    return type(value) is int or (isinstance(value, float) and value.is_integer())
