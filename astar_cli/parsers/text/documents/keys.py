"""What the keys beside a grid say: its ends, and anything else that would change the maze."""

import re
from typing import Any

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.captions import NumberLine, Pair, end_named
from astar_cli.parsers.text.documents.literals import Entries, is_flat
from astar_cli.parsers.text.margin import Margin

GRID_KEY = "(?i)maze|grid|map|board|cell|tile|data|layout|matri|level|rows|field|world"
_WALLS_KEY = "wall|obstacle|block"
_ZERO_IS_WALL = r"(?i)'walls?': '?0\b(?!\.)|'0': 'wall"
_AXES = {"row": 0, "r": 0, "y": 0, "col": 1, "column": 1, "c": 1, "x": 1}


def check_other_keys(entries: Entries, options: ReadOptions) -> None:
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


def margin_of_keys(entries: Entries) -> Margin:
    """The ends that keys give. Other pairs may be ends too, so nothing is guessed beside them."""
    ends: list[tuple[str, Pair | str]] = []
    numbers, axes = [], dict[str, dict[str, Any]]()
    for key, value in entries:
        if value in (None, [], *"SEGAB"):  # a letter is the end's mark, which is in the grid
            continue
        axis = re.fullmatch("(?i)(.+?)_?(row|col|column|x|y)", key)
        if end := end_named(key):
            several = value if isinstance(value, list) and not is_flat(value) else [value]
            ends += [(end, pair_of(each) or quoted(f"{key}: {each}")) for each in several]
        elif axis and (end := end_named(axis[1])):
            axes.setdefault(end, {})[axis[2]] = value
        elif (is_flat(value) or isinstance(value, dict)) and (pair := pair_of(value)):
            numbers.append(NumberLine(None, f"{pair.first} {pair.second}"))
        elif isinstance(value, dict) and not re.search("(?i)legend|symbol", key):
            lists = " ".join(name for name in value if isinstance(value[name], list))
            is_another_maze = re.search(GRID_KEY, lists)
            ends += [] if is_another_maze else margin_of_keys([*value.items()]).ends
    ends += [(end, pair_of(parts) or quoted(str(parts))) for end, parts in axes.items()]
    return Margin(numbers=numbers, ends=ends, is_binding=True, is_usual=not entries)


def pair_of(value: Any) -> Pair | None:
    if isinstance(value, dict):
        axes = {_AXES[key.lower()]: each for key, each in value.items() if key.lower() in _AXES}
        pair = pair_of([axes.get(0), axes.get(1)])
        return pair and pair._replace(certain=True)
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    match = re.fullmatch(r"(?a)[(\[]?(-?\d{1,9})(?:\.0)?, ?(-?\d{1,9})(?:\.0)?[)\]]?", text)
    return Pair(int(match[1]), int(match[2])) if match else None
