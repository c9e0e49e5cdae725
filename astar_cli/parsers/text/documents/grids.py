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
from astar_cli.parsers.text.documents.literals import Entries, is_flat
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.layout.arrays import NO_GRID
from astar_cli.parsers.text.layout.cells import split_layout
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import WORDS, best_of, look_of, sample_of
from astar_cli.parsers.text.layout.spellings import JOINT, Spelling
from astar_cli.parsers.text.margin import PICK_ONE

_DEEPEST = 5  # objects within objects
_WIDTH = "(?i)width|cols|columns|w"


class Found(NamedTuple):
    """The mazes of a file, each as its cells or already built, and not read until called for."""

    mazes: list[Callable[[], Grid | Maze]]
    doubt: MazeError | None = None  # what to say if they might not be several mazes


def find_grids(entries: Entries, options: ReadOptions) -> Found | None:
    """The mazes of a document. A key such as `maze` rules out grids that are called otherwise."""
    found = [*_search(entries, [], 0)]
    if any(re.search(GRID_KEY, key) for key, _, _ in found):
        found = [each for each in found if re.search(f"{GRID_KEY}|cost|weight", each[0])]
    if found:  # `level1` and `level2` are a series, but `maze` and `costs` may be one maze
        names = {re.sub(r"\d", "", key) or f"#{n}" for n, (key, _, _) in enumerate(found, 1)}
        problem = f"the file holds more than one array, {quoted(', '.join(sorted(names)))}"
        doubt = MazeError(f"{problem}; keep one, or {PICK_ONE}") if len(names) > 1 else None
        return Found([partial(_read, *each[1:], options) for each in found], doubt)
    if any(isinstance(value, list | dict) and not is_flat(value) for _, value in entries):
        shapes = "rows of cells, strings, or a list of cells with a width"
        raise MazeError(f"no grid was found among the arrays; a grid is {shapes}")
    return None


def _search(entries: Entries, outer: Entries, depth: int) -> Iterator[tuple[str, Any, Entries]]:
    """Each grid, with its key and the entries that stand beside it."""
    width = next((v for key, v in entries if re.fullmatch(_WIDTH, key) and type(v) is int), 0)
    for key, value in entries:
        if depth == _DEEPEST or end_named(key) or re.search(NO_GRID, key.lower()):
            continue
        beside = [entry for entry in (*outer, *entries) if entry[1] is not value]
        if rows := _as_rows(key, value, width):
            yield key, rows, beside
        elif isinstance(value, dict):
            yield from _search([*value.items()], beside, depth + 1)
        elif isinstance(value, list) and not is_flat(value):
            for item in value:
                yield from _search([(key, item)], [], depth + 1)


def _as_rows(key: str, value: Any, width: int) -> list[Any] | None:
    """A value as rows, if it is a grid. Words and pairs are one only under a key that says so."""
    is_named = len(key) < 2 or re.search(GRID_KEY, key)
    match value:
        case str() if is_named and "\n" in value.strip():
            return value.strip("\n").split("\n")
        case [*rows] if all(isinstance(row, str) and len(row) > 1 for row in rows):
            return rows if is_named or set(map(look_of, rows)) != {WORDS} else None
        case [[list(cell), *_], *_] if len(cell) != len("NESW") or key.endswith("s"):
            return None  # several grids
        case [*rows] if all(isinstance(row, list) for row in rows):
            return rows if any(rows) and (is_named or set(map(len, rows)) != {2}) else None
        case [dict(cell), *_] if is_named and pair_of(cell) and len(cell) > 2:
            return [value]
        case [*cells] if is_named and is_flat(cells) and 0 < width <= len(cells):
            return [cells[top : top + width] for top in range(0, len(cells), width)]
    return None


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
