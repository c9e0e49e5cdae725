"""The ways to name a place in a maze, as `--start`, `--goal`, `--via` and `--require` do."""

from itertools import compress, count
from operator import index

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Cell, Maze

CORNER_NAMES = ("top-left", "top-right", "bottom-left", "bottom-right")

Place = Cell | str  # a cell, a character to look for, or a name such as a corner's


def read_place(flag: str, end: Place) -> Place:
    """A place as people write it, checked and tidied."""
    if isinstance(end, str) and (len(end) == 1 or end.lower() in CORNER_NAMES):
        return end if len(end) == 1 else end.lower()
    try:
        row, col = (
            map(int, end.strip("()[] ").split(",")) if isinstance(end, str) else map(index, end)
        )
    except (TypeError, ValueError):
        allowed = f"ROW,COL, one character, or one of {', '.join(CORNER_NAMES)}"
        raise MazeError(f"--{flag} is {allowed}; not {quoted(str(end))}") from None
    return row, col


def is_symbol(place: Place | None) -> bool:
    return isinstance(place, str) and len(place) == 1


def cell_at(maze: Maze, place: Place | None) -> Cell | None:
    """The cell of a place that is given by position, and not by a symbol."""
    if not isinstance(place, str):
        return place
    if place in CORNER_NAMES:
        return (0 if "top" in place else maze.rows - 1), (0 if "left" in place else maze.cols - 1)
    return None


def cells_at(maze: Maze, place: Place) -> list[Cell]:
    """Every cell that a place names, in reading order."""
    if cell := cell_at(maze, place):
        return [cell]
    holds = (tile.strip() == place for tile in maze.appearance.tiles or ())
    blocks = (divmod(block, maze.blocks[2]) for block in compress(count(), holds))
    return [(row // 2, col // 2) if maze.lattice else (row, col) for row, col in blocks]
