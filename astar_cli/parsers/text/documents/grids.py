"""Find the grids among the values of a document."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.captions import end_named
from astar_cli.parsers.text.documents.keys import (
    GRID_KEY,
    check_other_keys,
    margin_of_keys,
    pair_of,
)
from astar_cli.parsers.text.documents.literals import Entries, is_flat, json_entries, python_entries
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.layout.arrays import NO_GRID
from astar_cli.parsers.text.layout.cells import split_layout
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import best_of, look_of, sample_of
from astar_cli.parsers.text.layout.spellings import JOINT, Spelling
from astar_cli.parsers.text.margin import PICK_ONE

_DEEPEST = 5  # objects within objects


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
    if named := [each for each in found if re.search(GRID_KEY, each[0].lower())]:
        found = named + [each for each in found if re.search("cost|weight", each[0].lower())]
    mazes = [partial(_read, rows, beside, options) for _, rows, beside in found]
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
    is_named = not key or bool(re.search(GRID_KEY, key.lower()))
    if isinstance(value, str) and is_named and "\n" in value.strip():
        return value.strip("\n").split("\n")
    if not isinstance(value, list) or not value:
        return None
    if all(isinstance(row, str) and len(row) > 1 for row in value):
        return value if is_named or set(map(look_of, value)) != {"words"} else None
    if all(isinstance(row, list) for row in value):
        is_pairs = len(key) > 1 and not is_named and all(len(row) == 2 for row in value)
        depth = [cell for row in value for cell in row[:1] if isinstance(cell, list)]
        has_sides = all(len(cell) == 4 for cell in depth) and not re.search("s$", key)
        return value if any(value) and not is_pairs and (not depth or has_sides) else None
    if is_flat(value) and type(width) is int and 0 < width <= len(value) and is_named:
        return [value[top : top + width] for top in range(0, len(value), width)]
    has_sides = all(isinstance(cell, dict) and pair_of(cell) for cell in value)
    return [value] if has_sides and is_named and len(value[0]) > 2 else None


def _read(rows: list[Any], beside: Entries, options: ReadOptions) -> Grid | Maze:
    check_other_keys(beside, options)
    margin, spelling = margin_of_keys(beside), Spelling(JOINT)
    if isinstance(rows[0], str):
        spelling = best_of(sample_of(rows) or rows, options).spelling
    elif not all(is_flat(row) for row in rows if row):
        from astar_cli.parsers.walls.sides import read_cells

        if isinstance(cells := read_cells(rows, margin, options), Maze):
            return cells
        rows, margin = cells, margin._replace(is_usual=False)
    lines = [row if isinstance(row, str) else JOINT.join(map(str, row)) for row in rows]
    return split_layout(Layout([*enumerate(lines)], spelling, margin, has_lines=False), options)
