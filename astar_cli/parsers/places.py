"""The ways to name a place in a maze, as `--start`, `--goal`, `--via` and `--require` do."""

import math
from collections.abc import Callable, Iterable
from itertools import compress, count
from operator import index

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import FLOOR, Cell, Maze

CORNER_NAMES = ("top-left", "top-right", "bottom-left", "bottom-right")
CENTRE_NAMES = ("centre", "center")
FARTHEST = 1e12  # metres

Place = Cell | str  # a cell, a character to look for, a name such as a corner's, or X,Ym


def read_place(flag: str, end: Place) -> Place:
    """A place as people write it, checked and tidied."""
    if isinstance(end, str) and (len(end) == 1 or end.lower() in CORNER_NAMES + CENTRE_NAMES):
        return end if len(end) == 1 else end.lower()
    if isinstance(end, str) and _metres(end):
        return end
    try:
        row, col = (
            map(int, end.strip("()[] ").split(",")) if isinstance(end, str) else map(index, end)
        )
    except (TypeError, ValueError):
        names = ", ".join((*CORNER_NAMES, CENTRE_NAMES[0]))
        allowed = f"ROW,COL, one character, X,Ym on a robot's map, or one of {names}"
        raise MazeError(f"--{flag} is {allowed}; not {quoted(str(end))}") from None
    return row, col


def is_symbol(place: Place | None) -> bool:
    return isinstance(place, str) and len(place) == 1


def cell_at(maze: Maze, place: Place | None) -> Cell | None:
    """The cell of a place that is given by position, and not by a symbol."""
    if not isinstance(place, str):
        return place
    if point := _metres(place):
        return _cell_in_frame(maze, place, point)
    if place in CENTRE_NAMES:
        cell = (maze.rows - 1) // 2, (maze.cols - 1) // 2
    elif place in CORNER_NAMES:
        cell = (0 if "top" in place else maze.rows - 1), (0 if "left" in place else maze.cols - 1)
    else:
        return None
    # Nobody can tell which pixel is the first of a picture's floor.
    return (nearest_floor(maze, cell) or cell) if maze.format == "image" else cell


def cells_at(maze: Maze, place: Place) -> list[Cell]:
    """Every cell that a place names, in reading order."""
    if cell := cell_at(maze, place):
        return [cell]
    holds = (tile.strip() == place for tile in maze.appearance.tiles or ())
    blocks = (divmod(block, maze.blocks[2]) for block in compress(count(), holds))
    return [(row // 2, col // 2) if maze.lattice else (row, col) for row, col in blocks]


def nearest_floor(maze: Maze, cell: Cell) -> Cell | None:
    """The floor cell that is nearest in a straight line; of equals, the first."""
    found = []
    for row in range(maze.rows):
        first, here = maze.index((row, 0)), maze.index((row, cell[1]))
        before = maze.ground.rfind(FLOOR, first, here)
        after = maze.ground.find(FLOOR, here, first + maze.cols)
        found += [(row, side - first) for side in (before, after) if side >= 0]
    return min(found, key=lambda floor: math.dist(floor, cell), default=None)


def floor_cell(
    maze: Maze, end: str, cell: Cell, partial: bool = False, where: str = "on a wall"
) -> Cell:
    """`cell`, if an end can be there. Where cells are too small to count, say where it could be."""
    if partial and end == "goal" and maze.contains(cell):
        return cell
    if not maze.contains(cell) or maze.is_open(cell) or not (floor := nearest_floor(maze, cell)):
        return maze.checked_end(end, cell)
    nearby = f"{floor[0]},{floor[1]}"
    if maze.frame:
        x, y = maze.frame.point(floor)
        nearby += f", or {round(x, 4):.10g},{round(y, 4):.10g}m"
    raise MazeError(
        f"the {end} {cell[0]},{cell[1]} (as ROW,COL) is {where}; the nearest floor is {nearby}"
    )


def place_given_ends(
    maze: Maze, start: Place | None, goals: Iterable[Place], checked: Callable[[str, Cell], Cell]
) -> None:
    """Let the ends that flags give, once `checked`, take the place of a file's own."""
    if cell := cell_at(maze, start):
        maze.start = checked("start", cell)
    cells = filter(None, (cell_at(maze, goal) for goal in goals))
    maze.goals = tuple(checked("goal", cell) for cell in cells) or maze.goals


def _metres(place: str) -> tuple[float, float] | None:
    """The x and y of `X,Ym`."""
    if not place.rstrip(")] ").endswith("m"):
        return None
    try:
        x, y = (
            float(part.strip("()[] ").removesuffix("m").strip(")]")) for part in place.split(",")
        )
    except ValueError:
        return None
    return (x, y) if abs(x) < FARTHEST and abs(y) < FARTHEST else None


def _cell_in_frame(maze: Maze, place: str, point: tuple[float, float]) -> Cell:
    if maze.frame is None:
        raise MazeError(f"{quoted(place)} is in metres, which only a ROS map has; give ROW,COL")
    cell = maze.frame.cell(*point)
    if not maze.contains(cell):
        corners = [(row, col) for row in (0, maze.rows - 1) for col in (0, maze.cols - 1)]
        xs, ys = zip(*map(maze.frame.point, corners))
        extent = f"x from {min(xs):.2f} to {max(xs):.2f}, and y from {min(ys):.2f} to {max(ys):.2f}"
        raise MazeError(f"{quoted(place)} is off the map, which has {extent}")
    return cell
