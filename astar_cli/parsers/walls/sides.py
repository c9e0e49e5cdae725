"""Cells that are records: rows of a CSV or objects in JSON, which name their walled sides."""

import csv
import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import isqrt
from typing import Any

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import FLOOR, WALL, Maze
from astar_cli.options.places import Ends
from astar_cli.options.settings import CELL
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import Margin, end_named
from astar_cli.parsers.walls.bitmask import readings_of
from astar_cli.parsers.walls.lattice import Sides, build, only_reading

Record = Mapping[str, Any]

_SIDES = ("n|north|top|up|t|u", "s|south|bottom|down|b|d", "w|west|left|l", "e|east|right|r")
_PLACE = "(?i)(?:[xyij]|row|col|column)(?:_?coord\\w*)?|cell|pos|position"
_SOLID = "(?i)(?:is_?)?(?:wall|blocked|obstacle|solid)"
_MARKS = {"S": "start", "E": "goal", "G": "goal"}
_NO = {"0", "false", "no", "none", "null", "open", ""}


def read_table(lines: list[str], options: ReadOptions) -> Maze | None:
    """The maze, if the lines are a table with a row for each cell and a column for each side."""
    if _is_micromouse_table(lines):
        lines = ["x y north east south west", *lines]
    lines = [line for line in lines if line.strip(" \t,;")]
    delimiter = next((char for char in ",;\t" if char in "".join(lines[:1])), " ")
    rows = csv.reader(map(str.strip, lines), delimiter=delimiter, skipinitialspace=True)
    try:
        names = [name.strip() for name in next(rows, [])]
        if not _side_keys(names) or not any(re.fullmatch(_PLACE, name) for name in names):
            return None
        records = [dict(zip(names, row)) for row in rows]
    except csv.Error:
        return None
    return _read_sides(_placed(records), Margin(), options) if records else None


def _is_micromouse_table(lines: Sequence[str]) -> bool:
    """Whether the lines are x, y and four walls for each cell of a square, with no headings."""
    if len(lines) < 2 or not lines[0].startswith("0 0 ") or not lines[1].startswith("0 1 "):
        return False
    rows = [line.split() for line in lines if line.strip()]
    side = isqrt(len(rows))
    places = [[str(x), str(y)] for x in range(side) for y in range(side)]
    is_square = side > 2 and [row[:2] for row in rows] == places
    return is_square and all(len(row) == len("xyNESW") for row in rows)


def read_cells(rows: list[Any], margin: Margin, options: ReadOptions) -> Maze | list[list[str]]:
    """Rows of objects or of lists: the maze if they are sides, and else the symbol of each."""
    records = [[*map(_flattened, row)] for row in rows]
    if not _side_keys(list(records[0][0] if records[0] else ())):
        return [[*map(_symbol, row)] for row in records]
    if len(records) == 1 and any(re.fullmatch(_PLACE, key) for key in records[0][0]):
        return _read_sides(_placed(records[0]), margin, options)
    cells = {(r, c): record for r, row in enumerate(records) for c, record in enumerate(row)}
    return _read_sides(cells, margin, options)


def _flattened(cell: Any) -> Record:
    """A cell's keys, with those of its `walls`. A list of four is sides in some order."""
    if isinstance(cell, list) and len(cell) == 4:
        return dict(zip("nswe", cell)) | {"unordered": True}
    if not isinstance(cell, dict):
        raise MazeError(
            "something else stands among the rows of cells",
            "a maze is one array, of rows of cells of one kind",
        )
    walls = [v for key, v in cell.items() if "wall" in key.lower() and isinstance(v, dict | list)]
    return {**cell, **_flattened(walls[0])} if walls else cell


def _side_keys(keys: Sequence[str]) -> list[str]:
    """The keys for north, south, west and east, if all four are there."""
    bare = {re.sub("wall|has|is|open|[ _]", "", key.lower()): key for key in keys}
    found = [next((bare[n] for n in names.split("|") if n in bare), None) for names in _SIDES]
    return [] if None in found else list(filter(None, found))


def _is_set(value: Any) -> bool:
    return str(value).strip().lower() not in _NO


def _end_of(record: Record) -> str | None:
    """Which end a cell is, by a key such as `isStart` or by a value such as `S`."""
    for key, value in record.items():
        if (end := end_named(key)) and _is_set(value):
            return end
        if isinstance(value, str) and (end := _MARKS.get(value.strip()) or end_named(value)):
            return end
    return None


def _symbol(record: Record) -> str:
    solid = [value for key, value in record.items() if re.fullmatch(_SOLID, key)]
    if any(re.search("(?i)cost|weight", key) for key in record):
        raise MazeError("costs in the keys of cells are not read", "give the grid as rows of costs")
    if len(solid) != 1:
        keys = quoted(", ".join(record))
        raise MazeError(
            f"a cell with the keys {keys} is not read", "give it `wall`, or its four sides"
        )
    return "#" if _is_set(solid[0]) else {"start": "S", "goal": "E", None: "."}[_end_of(record)]


def _placed(records: Sequence[Record]) -> dict[Cell, Record]:
    """Each record under its two coordinates, the row first if the keys say which that is."""
    keys = [key for key in records[0] if re.fullmatch(_PLACE, key)]
    keys.sort(key=lambda key: key[0].lower() in "xjc")
    cells = {}
    for record in records:
        place = re.findall(r"(?a)\d{1,9}", " ".join(str(record.get(key)) for key in keys))
        if len(place) != 2 or (cell := (int(place[0]), int(place[1]))) in cells:
            raise MazeError(
                f"the cell {quoted(' '.join(place))} is listed twice, or is not a row and a column"
            )
        cells[cell] = record
    return cells


def _read_sides(cells: dict[Cell, Record], margin: Margin, options: ReadOptions) -> Maze:
    firsts, seconds = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
    keys = _side_keys(list(next(iter(cells.values()))))
    has_all_sides = keys and all(key in cell for cell in cells.values() for key in keys)
    if len(cells) != len(firsts) * len(seconds) or not has_all_sides:
        raise MazeError("some cells or sides are missing", "list all four sides of every cell")
    orders = _readings(cells, firsts, seconds, keys)
    if (sides := only_reading(list(orders))) is None:
        raise MazeError("neighbours disagree about the walls between them, or the border is open")
    ends = [(_end_of(cell), divmod(n, sides.cols)) for n, cell in enumerate(orders[sides])]
    starts = [cell for end, cell in ends if end == "start"]
    if len(starts) > 1 and not options.start:
        advice = Message("choose with {}", Ends.start.set_to(CELL))
        raise MazeError("more than one cell is the start", advice)
    goals = tuple(cell for end, cell in ends if end == "goal")
    return build(sides, margin, options, min(starts, default=None), goals)


def _readings(
    cells: dict[Cell, Record], firsts: list[int], seconds: list[int], keys: list[str]
) -> dict[Sides, list[Record]]:
    """Each way that the axes may run and that a value may mean wall, with its cells in order."""
    readings: dict[Sides, list[Record]] = {}
    is_unordered = "unordered" in next(iter(cells.values()))
    turns = [(False, 1, 1)] if is_unordered else product((False, True), (1, -1), (1, -1))
    for is_swapped, down, across in turns:
        rows, cols = (seconds, firsts) if is_swapped else (firsts, seconds)
        places = product(rows[::down], cols[::across])
        records = [cells[(c, r) if is_swapped else (r, c)] for r, c in places]
        planes = [bytes(WALL if _is_set(r[key]) else FLOOR for r in records) for key in keys]
        for sides in readings_of(planes, len(cols), any_order=is_unordered):
            readings.setdefault(sides, records)
    return readings
