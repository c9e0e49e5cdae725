"""Read a route that is written out: as cells, as moves, as commands or as a JSON record."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from astar_cli.errors import MazeError
from astar_cli.maze import Cell
from astar_cli.parsers.places import cell_at, read_place
from astar_cli.solution import Solution

Step = tuple[int, int]

# Clockwise from north, so that a right turn of 45 degrees is one place on.
COMPASS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
_AS_COMPASS = str.maketrans("UDLR^V<>↑↓←→", "NSWE" * 3)
_WORD = re.compile("(?:(UP|DOWN|NORTH|SOUTH)[-_]?)?(LEFT|RIGHT|WEST|EAST)?")
_LABEL = re.compile(r"(?im)^ *(?:(?:path|route|moves|answer|solution) ?[:=]|row, ?col(?:umn)?\b)")
# A line such as "Name: Al", a judge's YES and count, a claim that there is no path, and the like.
_REMARK = re.compile(
    r"(?im)^[a-z][a-z ]{2,20}:.*|\A\s*YES\s+\d+$|\A\s*(?:no(?: path)?|none|impossible|-1)\.?\s*\Z"
    r"|\(\d+ (?:steps?|moves?)\)|^\d+[.)] (?=[a-z])|\b(?:go|move|then)\b"
)
_PAIR = re.compile(r"-?\d{1,9}(?: ?, ?|[ \t]+)-?\d{1,9}|[-\d.]+,[-\d.]+m")
_COMMAND = re.compile(r"F(\d{0,9})|([LR])(45|90|135|180)?")


def written_routes(text: str, shortest: Solution) -> list[list[Cell]] | None:
    """Each route that the text could mean, which is nearly always one. None if it is no route."""
    text = bare_route(text)
    words = re.findall(r"""[^\s,;'"()\[\].]+""", text.upper().replace("->", " "))
    if any(word[0] == "F" for word in words) and all(map(_COMMAND.fullmatch, words)):
        facing = shortest.rules.facing
        return [_obey(words, heading, shortest) for heading in ([facing] if facing else COMPASS)]
    if (cells := written_cells(text, shortest)) is not None:
        return [listed_route(cells, shortest)]
    words = _counted_out(words, most=max(shortest.maze.rows, shortest.maze.cols))
    steps = _moves(words, diagonals=shortest.rules.connectivity == 8)
    return None if steps is None else [_walk(shortest.start, steps)]


def bare_route(text: str) -> str:
    """The text without its label and remarks, or the route of a record."""
    if re.match(r'\s*{\s*"', text):
        return _route_of_record(text)
    return _REMARK.sub("", _LABEL.sub("", text))


def listed_route(cells: Sequence[Cell], shortest: Solution) -> list[Cell]:
    """Every cell of a list, which may leave out the start, or give only the ends and the bends."""
    if not cells or (cells[0] != shortest.start and _apart(shortest.start, cells[0]) == 1):
        cells = [shortest.start, *cells]
    lines = [_direction(*pair) for pair in pairwise(cells)]
    if None in lines and shortest.rules.smooth:
        raise MazeError("lines at any angle are not steps; give the cells or the moves")
    are_bends = None not in lines and all(first != second for first, second in pairwise(lines))
    if not (are_bends and all(map(shortest.maze.contains, cells))):
        return list(cells)
    runs = ([line] * _apart(*pair) for line, pair in zip(lines, pairwise(cells)) if line)
    return _walk(cells[0], (step for run in runs for step in run))


def _route_of_record(text: str) -> str:
    try:
        record: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError):
        raise MazeError("this is not one whole JSON record") from None
    if record.get("status") == "error" or not record.keys() & {"path", "moves"}:
        raise MazeError("the record has no path or moves")
    return json.dumps(record.get("path") or record.get("moves") or [])


def _counted_out(words: list[str], most: int) -> list[str]:
    """R2, 2R and RIGHT 2 as a word a move. A count above `most` leaves the grid just as well."""
    parts = re.findall(r"\d{1,9}|[^\d\s]+", " ".join(words))
    first, second = parts[::2], parts[1::2]
    names, counts = (second, first) if parts and parts[0].isdecimal() else (first, second)
    if len(names) != len(counts) or not all(map(str.isdecimal, counts)):
        return words
    return [name for name, count in zip(names, counts) for _ in range(min(int(count), most))]


def _moves(words: list[str], diagonals: bool) -> list[Step] | None:
    """With `diagonals`, DR is one move if every word is one. Otherwise each letter is."""
    spelled = [_WORD.fullmatch(word) for word in words]
    words = [
        "".join(part[:1] for part in match.groups("")) if match else word
        for word, match in zip(words, spelled)
    ]
    names = [word.translate(_AS_COMPASS) for word in words]
    if (diagonals or any(spelled)) and all(name in COMPASS for name in names):
        return [COMPASS[name] for name in names]
    letters = "".join(names)
    return [COMPASS[letter] for letter in letters] if COMPASS.keys() >= set(letters) else None


def _obey(commands: list[str], facing: str, shortest: Solution) -> list[Cell]:
    heading, headings = list(COMPASS).index(facing), list(COMPASS.values())
    route, maze = [shortest.start], shortest.maze
    for command in filter(None, map(_COMMAND.fullmatch, commands)):
        cells, side, degrees = command.groups()
        if side:
            heading += int(degrees or 90) // 45 * (1 if side == "R" else -1)
        elif maze.contains(route[-1]):  # once it is off the grid, the rest cannot matter
            count = min(int(cells or 1), max(maze.rows, maze.cols))
            route += _walk(route[-1], [headings[heading % 8]] * count)[1:]
    return route


def written_cells(text: str, shortest: Solution) -> list[Cell] | None:
    groups = filter(None, (part.strip(", \t") for part in re.split(r"[][();\n]|->|→", text)))
    pairs = [p for group in groups for p in ([group] if _PAIR.fullmatch(group) else group.split())]
    if not all(map(_PAIR.fullmatch, pairs)):
        return None
    places = (read_place("answer", ",".join(pair.replace(",", " ").split())) for pair in pairs)
    return [cell for place in places if (cell := cell_at(shortest.maze, place))]


def _walk(start: Cell, steps: Iterable[Step]) -> list[Cell]:
    return list(accumulate(steps, lambda at, by: (at[0] + by[0], at[1] + by[1]), initial=start))


def _apart(first: Cell, second: Cell) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def _direction(first: Cell, second: Cell) -> Step | None:
    """The step that leads from one cell to the other, if one does when it is repeated."""
    down, right, steps = second[0] - first[0], second[1] - first[1], _apart(first, second)
    return (down // steps, right // steps) if steps and not down % steps + right % steps else None
