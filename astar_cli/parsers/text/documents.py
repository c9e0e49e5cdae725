"""Find the grids among the literals of JSON or of code, and read the keys beside them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import Maze
from astar_cli.options.reading import Symbols
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    CELLS,
    USE_LINES,
    WORDS,
    Line,
    Margin,
    NumberLine,
    Pair,
    end_named,
    kind_of,
    layout_error,
    margin_of,
    numbers_in,
    said_in,
)
from astar_cli.parsers.text.dialect_rules import find_dialect
from astar_cli.parsers.text.dialects import UNIT_SEPARATOR, Dialect
from astar_cli.parsers.text.layouts import SEVERAL_OR_STOREYS, Layout, with_storeys
from astar_cli.parsers.text.literals import (
    Cells,
    Entries,
    GridNotFound,
    first_array,
    is_flat,
    read_literals,
)
from astar_cli.parsers.walls.sides import read_cells

DEEPEST_GRID = 5  # objects within objects
SIDES = 4  # of a cell

_GRID_KEY = "(?i)maze|grid|map|board|cell|tile|data|layout|matri|level|rows|field|world"
_OTHER_ARRAY_KEY = (
    r"\bd[xyrc]\b|path|route|solution|visited|dir|move|step|edge|colou?r|delta|neighb"
)
_WIDTH_KEY = "(?i)width|cols|columns|w"
_WALLS_KEY = "(?i)wall|obstacle|block"
_ZERO_IS_WALL = r"(?i)'walls?': '?0\b(?!\.)|'0': 'wall"
_AXES = {"row": 0, "r": 0, "y": 0, "col": 1, "column": 1, "c": 1, "x": 1}
_ARRAY_BEGINS = r"""(?mx)
      ^[ \t-]*(?:[a-z&][\w.!]*)?[\[{(]              # a bracket that begins a line
    | (?:[=:>]|<-|return|default)[^\n]{0,80}[\[{(]  # or a value
    | (?:^|=[ \t]*)(?:\"\"\"|'''|`)                 # a string of several lines
"""
_INNERMOST = r"""(?s)[\[{(][^\[\]{}()]*[\]})]|\"\"\".*?\"\"\"|'''.*?'''|`[^`]*`"""


class _Array(NamedTuple):
    """A value that is a grid, with its key and the entries that stand beside it."""

    key: str
    rows: list[Any]
    beside: Entries


class Found(NamedTuple):
    """The mazes of a document, each as a layout or already built, and read when called for."""

    mazes: list[Callable[[], Layout | Maze]]
    doubt: MazeError | None = None  # the refusal to give if they might not be several mazes


def read_document(lines: list[Line], options: ReadOptions) -> Found | None:
    """The mazes of a text, if it is JSON or code. None if its rows are just its lines."""
    text = "\n".join(text for _, text in lines)
    # What a flag names is a cell. Quotes and parentheses may still be cells inside an array.
    has_array = options.delimiter != "" and ("[" in text or "{" in text)
    syntax = "[]{}`" if has_array else "[]{}`()\"'"
    if not options.named.isdisjoint(syntax) or not _is_mostly_literals(text):
        return None
    try:
        document = read_literals(text, lines[0][0])
    except MazeError as error:
        if options.delimiter == "" and not re.search(r"""[\[{]\s*["']""", text):
            return None  # no rows are strings, so the brackets are cells
        # The lines were picked as the array, so the code on them is known to leave it alone.
        if options.lines and (picked := first_array(text)):
            document = picked
        elif options.lines and isinstance(error, GridNotFound):
            problem = "these lines have brackets, but are no array"
            advice = "write just the cells of each row, as in S.# or S,0,1"
            raise MazeError(problem, advice) from None
        else:
            raise
    arrays = list(_search(document.entries, [], 0, options))
    if any(re.search(_GRID_KEY, array.key) for array in arrays):  # the others are something else
        arrays = [array for array in arrays if re.search(f"{_GRID_KEY}|cost|weight", array.key)]
    if arrays:
        found = _found(arrays, document.captions, options)
        if said := said_in([line for line in lines if line[1].lstrip().startswith(("#", "//"))]):
            return found._replace(mazes=[partial(_commented, read, said) for read in found.mazes])
        return found
    containers = [entry for entry in document.entries if isinstance(entry[1], list | dict)]
    are_rows = any(not key for key, _ in containers) and all(is_flat(v) for _, v in containers)
    if any(not _pair_of(value) for _, value in containers) and not are_rows:
        shapes = "rows of cells, strings, or a list of cells with a width"
        problem = "no grid was found among the arrays"
        raise MazeError(problem, f"a grid is {shapes}", Message("if it is there, {}", USE_LINES))
    return None


def _commented(read: Callable[[], Layout | Maze], said: list[tuple[str, bool]]) -> Layout | Maze:
    """A comment that says which symbol is the wall counts as a caption would."""
    layout = read()
    if isinstance(layout, Maze):
        return layout
    return layout._replace(margin=layout.margin._replace(said=[*layout.margin.said, *said]))


def _is_mostly_literals(text: str) -> bool:
    """Whether brackets hold the bulk of the cells. A plain grid may have a list beside it."""
    if not re.search(_ARRAY_BEGINS, text):
        return False
    rest = text
    for _ in range(DEEPEST_GRID):
        rest, count = re.subn(_INNERMOST, "=", rest)
        if count == 0:
            break
    bare = [line.strip() for line in rest.split("\n") if not re.search(r"[\[\]{}=]", line)]
    rows = [line for line in bare if kind_of(line) == CELLS or len(numbers_in(line)) > 2]
    outside = sum(map(len, rows))
    return len(text) - len(rest) > 2 * outside or not outside


def _found(arrays: list[_Array], captions: list[Line], options: ReadOptions) -> Found:
    """`level1` and `level2` are a series of mazes, but `maze` and `costs` may be one."""
    names = {re.sub(r"\d", "", array.key) for array in arrays}
    has_costs = any(re.search("(?i)cost|weight", name) for name in names)
    if options.has_storeys and (len(names) == 1 or not has_costs):
        return Found([partial(_read, arrays, captions, options)])
    mazes = [partial(_read, [array], captions, options) for array in arrays]
    if len(arrays) == 1 or (len(names) == 1 and names != {""}):
        return Found(list(mazes))
    problem = "the file holds more than one array"
    if names != {""}:
        problem += f", {quoted(', '.join(sorted(filter(None, names))))}"
    advice = Message("{}, or {}", SEVERAL_OR_STOREYS, USE_LINES)
    return Found(list(mazes), MazeError(problem, advice))


def _search(entries: Entries, outer: Entries, depth: int, options: ReadOptions) -> Iterator[_Array]:
    """Each grid in these entries, or in the objects and lists within them."""
    widths = (value for key, value in entries if re.fullmatch(_WIDTH_KEY, key))
    width = next((value for value in widths if type(value) is int), 0)
    for key, value in entries:
        if depth == DEEPEST_GRID or end_named(key) or re.search(_OTHER_ARRAY_KEY, key.lower()):
            continue
        if not isinstance(value, str | list | dict):
            continue
        rows = None if options.has_storeys and _is_storeys(value) else _as_rows(key, value, width)
        if not rows and (isinstance(value, str) or is_flat(value)):
            continue
        beside = [entry for entry in (*outer, *entries) if entry[1] is not value]
        if rows:
            yield _Array(key, rows, beside)
        elif isinstance(value, dict):
            yield from _search(list(value.items()), beside, depth + 1, options)
        else:  # each item is a maze with keys of its own, or else a storey
            shared = beside if options.has_storeys else []
            for item in value:
                yield from _search([(key, item)], shared, depth + 1, options)


def _is_storeys(value: Any) -> bool:
    """Whether a value is a list of grids, each of lists or of strings."""
    match value:
        case [Cells(), *_]:
            return False
        case [[list(), *_], *_]:
            return True
        case [[*rows], *_]:
            return all(isinstance(row, str) and len(row) > 1 for row in rows)
    return False


def _may_be_four_sides(cell: list[Any], key: str) -> bool:
    """A list of four is one cell's walls, unless a plural such as `levels` makes it a row."""
    return len(cell) == SIDES and not key.endswith("s")


def _as_rows(key: str, value: Any, width: int) -> list[Any] | None:
    """A value as rows, if it is a grid. Words and pairs are one only under a key that says so."""
    is_named = len(key) < 2 or re.search(_GRID_KEY, key)
    match value:
        case str() if "\n" in value.strip():
            lines = value.strip("\n").rstrip(" ").removesuffix("\n").split("\n")
            kinds = [kind_of(line) for line in lines if line.strip()]
            return lines if (key and is_named) or 2 * kinds.count(WORDS) < len(kinds) else None
        case [*cells] if is_named and is_flat(value) and _are_cells(value):
            if key and 0 < width <= len(cells):
                return [cells[first : first + width] for first in range(0, len(cells), width)]
            if isinstance(value, Cells) and len(value.lines) > 1 and len(value.lines[0]) > 1:
                return value.lines
        case Cells():
            return None
        case [*rows] if all(isinstance(row, str) and len(row) > 1 for row in rows):
            return rows if is_named or set(map(kind_of, rows)) != {WORDS} else None
        case [[list(cell), *_], *_] if not _may_be_four_sides(cell, key):
            return None  # several grids
        case [[str(row), *_], *_] if re.fullmatch(r"(?=.*[#. ].*[#. ])\D{3,}", row):
            return None  # several grids of strings
        case [*rows] if all(isinstance(row, list) for row in rows):
            return rows if any(rows) and (is_named or set(map(len, rows)) != {2}) else None
        case [dict(cell), *_] if is_named and _pair_of(cell) and len(cell) > 2:
            return [value]  # cells that know their own places
        case [*items] if len({isinstance(item, list) for item in items}) > 1 and is_named:
            raise layout_error(None, "not every item of the array is a row", "write each row out")
    return None


def _are_cells(flat: list[Any]) -> bool:
    """Whether a flat list holds cells, and not rows that are strings."""
    return isinstance(flat, Cells) or not all(isinstance(row, str) and row[1:] for row in flat)


def _read(storeys: list[_Array], captions: list[Line], options: ReadOptions) -> Layout | Maze:
    """The layout of one array, or of one a storey. Cells that list their walls are a maze."""
    if len({len(storey.rows) for storey in storeys}) > 1:
        raise layout_error(None, "the storeys differ in height", "make them all one size")
    beside = storeys[0].beside
    _check_other_keys(beside, options)
    margin = _margin(beside, captions, options)
    rows = [row for storey in storeys for row in storey.rows]
    dialect = Dialect(UNIT_SEPARATOR)
    if all(isinstance(row, str) for row in rows):
        lines, dialect = rows, find_dialect(rows, options)
    else:
        if not all(is_flat(row) for row in rows if row):
            cells = read_cells(rows, margin, options)
            if isinstance(cells, Maze):
                return cells
            rows, margin = cells, margin._replace(is_usual=False)
        if [] in rows:
            raise layout_error(None, f"row {rows.index([])} is empty", "write each row out")
        lines = [UNIT_SEPARATOR.join(map(str, row)) for row in rows]
    layout = Layout(list(enumerate(lines)), dialect, margin, has_lines=False)
    return with_storeys(layout, len(storeys))


def _check_other_keys(entries: Entries, options: ReadOptions) -> None:
    """Refuse keys that would change the maze, but are not read."""
    for key, value in entries:
        is_list_of_cells = isinstance(value, list) and value and not is_flat(value)
        if is_list_of_cells and re.search(_WALLS_KEY, key):
            raise MazeError(f"{quoted(key)} lists walls beside the grid", "draw them in it")
        if isinstance(value, list):
            continue
        is_told = options.wall or options.floor
        if not is_told and re.search(_ZERO_IS_WALL, str({key: value})[:999]):
            advice = Message("if so, add {}", Symbols.wall.set_to("0"))
            raise MazeError(f"{quoted(key)} says that 0 is a wall", advice)
        if "cost" in key.lower() and isinstance(value, dict) and not options.costs:
            advice = Message("give each cost as {}", Symbols.costs.set_to("SYMBOL=N"))
            raise MazeError(f"{quoted(key)} is not read", advice)


def _margin(entries: Entries, captions: list[Line], options: ReadOptions) -> Margin:
    """What the keys and the captions say. A pair under an unknown key is not taken for an end."""
    numbers = [NumberLine(line, text) for line, text in captions if numbers_in(text)]
    margin = margin_of([caption for caption in captions if not numbers_in(caption[1])], numbers)
    pairs = [(key, _pair_of(value)) for key, value in entries if not end_named(key)]
    numbers += [NumberLine(None, f"{pair.first} {pair.second}") for _, pair in pairs if pair]
    return margin._replace(
        ends=[*margin.ends, *_ends_of_keys(entries)],
        has_keys=True,
        may_hold_bare_ends=not any(key for key, pair in pairs if pair),
        is_usual=not entries,
    )


def _ends_of_keys(entries: Entries) -> list[tuple[str, Pair | str]]:
    """The ends under keys such as `start`, `goals`, or `startX` with `startY`."""
    ends: list[tuple[str, Pair | str]] = []
    axes: dict[str, dict[str, Any]] = {}
    for key, value in entries:
        if value in (None, [], *"SEGAB"):  # a letter is the end's mark, which is in the grid
            continue
        axis = re.fullmatch("(?i)(.+?)_?(row|col|column|x|y)", key)
        if end := end_named(key):
            several = value if isinstance(value, list) and not is_flat(value) else [value]
            ends += [(end, _pair_of(each) or quoted(f"{key}: {each}")) for each in several]
        elif axis and (end := end_named(axis[1])):
            axes.setdefault(end, {})[axis[2]] = value
        elif isinstance(value, dict) and not re.search("(?i)legend|symbol", key):
            lists = " ".join(name for name in value if isinstance(value[name], list))
            if not re.search(_GRID_KEY, lists):  # else it is another maze, with its own ends
                ends += _ends_of_keys(list(value.items()))
    return ends + [(end, _pair_of(parts) or quoted(str(parts))) for end, parts in axes.items()]


def _pair_of(value: Any) -> Pair | None:
    """A value as a pair: `[1, 2]`, `"1,2"`, or an object with keys for the row and the column."""
    if isinstance(value, dict):
        axes = {_AXES[key.lower()]: each for key, each in value.items() if key.lower() in _AXES}
        pair = _pair_of([axes.get(0), axes.get(1)])
        return pair and pair._replace(certain=True)
    if isinstance(value, list):
        value = ",".join(map(str, value)) if len(value) == 2 and is_flat(value) else ""
    match = re.fullmatch(r"(?a)[(\[]?(-?\d{1,9})(?:\.0)?, ?(-?\d{1,9})(?:\.0)?[)\]]?", str(value))
    return Pair(int(match[1]), int(match[2])) if match else None
