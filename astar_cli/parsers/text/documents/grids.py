"""Mazes in JSON, or in the same shapes in source code. Keys say what they hold."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.documents.literals import Entries, is_flat, json_entries, python_entries
from astar_cli.parsers.text.grid import Grid, Position
from astar_cli.parsers.text.layout.arrays import INNERMOST, NO_GRID, TOKEN
from astar_cli.parsers.text.layout.blocks import PICK_ONE
from astar_cli.parsers.text.layout.candidates import has_word
from astar_cli.parsers.text.layout.cells import split_rows
from astar_cli.parsers.text.layout.choice import best_candidate
from astar_cli.parsers.text.layout.spellings import JOINT, Spelling, sample_of
from astar_cli.parsers.text.margin import Margin, NumberLine, Pair, end_named

_GRID_KEY = "maze|grid|map|board|cell|tile|data|layout|matri|level|rows|field|world"
_WALLS_KEY = "wall|obstacle|block"
_ZERO_IS_WALL = r"(?i)'walls?': '?0\b(?!\.)|'0': 'wall"
_DEEPEST = 5  # objects within objects
_AXES = {"row": 0, "r": 0, "y": 0, "col": 1, "column": 1, "c": 1, "x": 1}


class Found(NamedTuple):
    """The mazes of a file, each as its cells or already built, and not read until called for."""

    mazes: list[Callable[[], Grid | Maze]]
    doubt: MazeError | None = None  # what to say if they might not be several mazes


def find_documents(text: str, is_code: Callable[[], bool], options: ReadOptions) -> Found | None:
    """The mazes, if the text is JSON, or Python that holds a grid."""
    entries = json_entries(text)
    is_json = entries is not None and bool(re.match(r'\s*(?:\{|\[\s*(?:[\[{]|"[^"]{2}))', text))
    entries = entries if is_json else python_entries(text) if is_code() else None
    found = [*_search(entries or [], [], 0)]
    if not found:
        values = [value for _, value in entries or () if isinstance(value, list | dict)]
        if is_json or not all(map(is_flat, values)):
            shapes = "rows of cells, strings, or a list of cells with a width"
            raise MazeError(f"no grid was found among the arrays; a grid is {shapes}")
        return None
    if named := [each for each in found if re.search(_GRID_KEY, each[0].lower())]:
        found = named + [each for each in found if re.search("cost|weight", each[0].lower())]
    mazes = [partial(_read, rows, beside, text, options) for _, rows, beside in found]
    names = {re.sub(r"\d", "", name) for name, _, _ in found}
    if len(found) == 1 or (len(names) == 1 and names != {""}):
        return Found([*mazes])
    listed = " and ".join(quoted(name) for name, _, _ in found[:2] if name) or "them"
    problem = f"the file holds more than one array; keep just one of {listed}"
    return Found([*mazes], MazeError(f"{problem}, or {PICK_ONE}"))


def _search(entries: Entries, outer: Entries, depth: int) -> Iterator[tuple[str, Any, Entries]]:
    """Each grid, with its key and the entries that stand beside it."""
    width = next((v for key, v in entries if re.fullmatch("(?i)width|cols|columns|w", key)), None)
    for key, value in entries if depth < _DEEPEST else ():
        if end_named(key) or re.search(NO_GRID, key.lower()):
            continue
        beside = [entry for entry in (*outer, *entries) if entry[1] is not value]
        if isinstance(value, dict):
            inner = _search([*value.items()], beside, depth + 1)
            yield from ((name or key, rows, near) for name, rows, near in inner)
        elif (rows := _as_rows(key, value, width)) is not None:
            yield key, rows, beside
        elif isinstance(value, list) and not is_flat(value):
            for item in value:
                yield from _search([(key or "maze" * isinstance(item, dict), item)], [], depth + 1)


def _as_rows(key: str, value: Any, width: Any) -> list[Any] | None:
    """A value as rows, if it is a grid."""
    is_named = not key or bool(re.search(_GRID_KEY, key.lower()))
    if isinstance(value, str) and is_named and "\n" in value.strip():
        return value.strip("\n").split("\n")
    if not isinstance(value, list) or not value:
        return None
    if all(isinstance(row, str) and len(row) > 1 for row in value):
        return value if is_named or not all(map(has_word, value)) else None
    if all(isinstance(row, list) for row in value):
        is_pairs = len(key) > 1 and not is_named and all(len(row) == 2 for row in value)
        depth = [cell for row in value for cell in row[:1] if isinstance(cell, list)]
        has_sides = all(len(cell) == 4 for cell in depth) and not re.search("s$", key)
        return value if any(value) and not is_pairs and (not depth or has_sides) else None
    if is_flat(value) and type(width) is int and 0 < width <= len(value) and is_named:
        return [value[top : top + width] for top in range(0, len(value), width)]
    has_sides = all(isinstance(cell, dict) and _pair(cell) for cell in value)
    return [value] if has_sides and is_named and len(value[0]) > 2 else None


def _read(rows: list[Any], beside: Entries, text: str, options: ReadOptions) -> Grid | Maze:
    _check_other_keys(beside, options)
    margin = _margin(beside)
    if isinstance(rows[0], str):
        spelling = best_candidate(sample_of(rows) or rows, options).spelling
        return split_rows(rows, spelling, lambda *_: None, margin, options)
    if not all(is_flat(row) for row in rows if row):
        from astar_cli.parsers.walls.sides import read_cells

        if isinstance(cells := read_cells(rows, margin, options), Maze):
            return cells
        rows, margin = cells, margin._replace(is_usual=False)
    lines = [JOINT.join(map(str, row)) for row in rows]
    return split_rows(lines, Spelling(JOINT), partial(_locate, text, rows), margin, options)


def _locate(text: str, rows: list[Any], row: int, nth: int | None) -> Position | None:
    """Where a cell is, if each row has brackets of its own."""
    groups = [[*TOKEN.finditer(text, *group.span(1))] for group in INNERMOST.finditer(text)]
    widths, wanted = [*map(len, groups)], [*map(len, rows)]
    top = next((n for n in range(len(groups)) if widths[n : n + len(rows)] == wanted), None)
    filled = [] if top is None else [cell for cell in groups[top + row] if cell[0].strip("\"' ")]
    for cell in filled[nth or 0 :][:1]:
        column = cell.start() - text.rfind("\n", 0, cell.start()) - 1
        return text.count("\n", 0, cell.start()), None if nth is None else column
    return None


def _check_other_keys(entries: Entries, options: ReadOptions) -> None:
    """Refuse what would change the maze, but is not read."""
    for key, value in entries:
        is_about_walls = re.search(_WALLS_KEY, key.lower())
        if is_about_walls and isinstance(value, list) and value and not is_flat(value):
            raise MazeError(f"{quoted(key)} lists walls beside the grid; draw them in it")
        if re.search(_ZERO_IS_WALL, str({key: value})[:999]) and not (
            options.wall or options.floor
        ):
            raise MazeError(f"{quoted(key)} says that 0 is a wall; if so, add --wall 0")
        if "cost" in key.lower() and isinstance(value, dict) and not options.costs:
            raise MazeError(f"{quoted(key)} is not read; give each cost as --cost SYMBOL=N")


def _margin(entries: Entries) -> Margin:
    """The ends that keys give. Other pairs may be ends too, so nothing is guessed beside them."""
    ends: list[tuple[str, Pair | str]] = []
    numbers, axes = [], dict[str, dict[str, Any]]()
    for key, value in entries:
        if value in (None, [], *"SEGAB"):  # a letter is the end's mark, which is in the grid
            continue
        axis = re.fullmatch("(?i)(.+?)_?(row|col|column|x|y)", key)
        if end := end_named(key):
            several = value if isinstance(value, list) and not is_flat(value) else [value]
            ends += [(end, _pair(each) or quoted(f"{key}: {each}")) for each in several]
        elif axis and (end := end_named(axis[1])):
            axes.setdefault(end, {})[axis[2]] = value
        elif (is_flat(value) or isinstance(value, dict)) and (pair := _pair(value)):
            numbers.append(NumberLine(None, f"{pair.first} {pair.second}"))
        elif isinstance(value, dict) and not re.search("(?i)legend|symbol", key):
            is_another_maze = any(_search([*value.items()], [], 1))
            ends += [] if is_another_maze else _margin([*value.items()]).ends
    ends += [(end, _pair(parts) or quoted(str(parts))) for end, parts in axes.items()]
    return Margin(numbers=numbers, ends=ends, is_binding=True, is_usual=not entries)


def _pair(value: Any) -> Pair | None:
    if isinstance(value, dict):
        axes = {_AXES[key.lower()]: each for key, each in value.items() if key.lower() in _AXES}
        pair = _pair([axes.get(0), axes.get(1)])
        return pair and pair._replace(certain=True)
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    match = re.fullmatch(r"(?a)[(\[]?(-?\d{1,9})(?:\.0)?, ?(-?\d{1,9})(?:\.0)?[)\]]?", text)
    return Pair(int(match[1]), int(match[2])) if match else None
