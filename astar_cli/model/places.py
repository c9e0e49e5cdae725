"""The ways to name a place in a maze, as `--start`, `--goal`, `--via` and `--require` do."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count
from operator import index
from typing import Any, TypeGuard

from astar_cli.errors import MazeError, quoted
from astar_cli.model.maze import FLOOR, WALL, Cell, Maze
from astar_cli.options.symbols import is_range, symbol_range

CORNER_NAMES = ("top-left", "top-right", "bottom-left", "bottom-right")
CENTRE_NAMES = ("centre", "center")
EDGE = "edge"
KINDS_OF_PLACE = (
    "ROW,COL, a symbol, a range such as a..z, X,Ym on a robot's map, or one of "
    "top-left, top-right, bottom-left, bottom-right, centre, edge"
)
FARTHEST = 1e12  # metres

_NAMES = (*CORNER_NAMES, *CENTRE_NAMES, EDGE)
_WORD = r"[^\s,]+"  # a symbol of several characters

# A cell; a symbol or a range of them; a name, such as a corner's or the edge; or X,Ym.
Place = Cell | str


def read_places(flag: str, places: Any) -> tuple[Place, ...]:
    """The places of a flag that repeats, given as one place or as several."""
    if places is None:
        return ()
    if isinstance(places, str) or not isinstance(places, Iterable):
        return (read_place(flag, places),)
    several: list[Any] = list(places)
    if several and not isinstance(several[0], Iterable):  # the row and the column of one cell
        several = [several]
    return tuple(read_place(flag, place) for place in several)


def read_place(flag: str, place: Place) -> Place:
    """A place as people write it, checked and tidied."""
    if isinstance(place, str):
        if place.lower() in _NAMES:
            return place.lower()
        if _metres(place) or is_range(place) or len(place) == 1 or re.fullmatch(_WORD, place):
            return place
    try:
        if isinstance(place, str):
            row, col = map(int, place.strip("()[] ").split(","))
        else:
            row, col = map(index, place)
    except (TypeError, ValueError):
        raise MazeError(f"--{flag} is {KINDS_OF_PLACE}; not {quoted(str(place))}") from None
    return row, col


def is_symbol(place: Place | None) -> TypeGuard[str]:
    """Whether a place is given by what its cells hold, and not by position."""
    return isinstance(place, str) and place not in _NAMES and not is_cell(place)


def is_cell(text: str) -> bool:
    """Whether a flag's value is written with a comma, as ROW,COL and X,Ym are."""
    return "," in text and len(text) > 1


def cell_at(maze: Maze, place: Place | None) -> Cell | None:
    """The cell of a place that is given by position, and not by a symbol."""
    if not isinstance(place, str):
        return place
    if point := _metres(place):
        return _cell_in_frame(maze, place, point)
    if place in CENTRE_NAMES:
        cell = (maze.rows - 1) // 2, (maze.cols - 1) // 2
    elif place in CORNER_NAMES:
        row = 0 if "top" in place else maze.rows - 1
        col = 0 if "left" in place else maze.cols - 1
        cell = row, col
    else:
        return None
    if maze.format == "image":  # nobody can tell which pixel is the first of a picture's floor
        return nearest_floor(maze, cell) or cell
    return cell


def cells_at(maze: Maze, place: Place) -> list[Cell]:
    """Every cell that a place names, in reading order."""
    if cell := cell_at(maze, place):
        return [cell]
    if place == EDGE:
        return list(edge_cells(maze))
    symbols = set(symbol_range(str(place)) or [place])
    holds = (tile.strip() in symbols for tile in maze.appearance.tiles or ())
    return list(dict.fromkeys(cell_of_block(maze, block) for block in compress(count(), holds)))


def cell_of_block(maze: Maze, block: int) -> Cell:
    """The cell that an index of `maze.blocks` is in, or is nearest to."""
    row, col = divmod(block, maze.blocks[2])
    if maze.lattice is None:
        return row, col
    return min(row // 2, maze.rows - 1), min(col // 2, maze.cols - 1)


def stops(maze: Maze, places: Iterable[Place]) -> list[Cell]:
    """One cell for each place of --via, in order."""
    found = []
    for place in places:
        cells = cells_named(maze, "via", place)
        if len(cells) > 1:
            advice = "give each stop as ROW,COL, or make them all goals and use --visit-all"
            raise MazeError(f"--via {quoted(str(place))} names {len(cells):,} cells; {advice}")
        found.append(floor_cell(maze, "via", cells[0]))
    return found


def cells_named(maze: Maze, flag: str, place: Place) -> list[Cell]:
    """The cells of a flag's value, which must name at least one."""
    cells = cells_at(maze, read_place(flag, place))
    if not cells:
        raise MazeError(f"no cell holds {quoted(str(place))}; --{flag} is {KINDS_OF_PLACE}")
    return cells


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
    here, nearby = f"{cell[0]},{cell[1]} (as ROW,COL)", f"{floor[0]},{floor[1]}"
    if maze.frame:
        here = f"{maze.frame.place(cell)} (cell {cell[0]},{cell[1]})"
        nearby = f"{maze.frame.place(floor)} (cell {nearby})"
    raise MazeError(f"the {end} {here} is {where}; the nearest floor is {nearby}")


def place_given_ends(
    maze: Maze,
    starts: Place | Iterable[Place] | None,
    goals: Iterable[Place],
    checked: Callable[[str, Cell], Cell],
) -> None:
    """Let the ends that flags give, once `checked`, take the place of a file's own."""
    starts, goals = read_places("start", starts), tuple(goals)
    if starts:
        maze.starts = tuple(checked("start", cell) for cell in positions(maze, starts))
    if goals:
        maze.goals = tuple(checked("goal", cell) for cell in positions(maze, goals))
    add_edge(maze, starts, goals)


def positions(maze: Maze, places: Iterable[Place]) -> list[Cell]:
    """The cells of those places that are one cell each, given by position."""
    cells = (cell_at(maze, place) for place in places)
    return list(dict.fromkeys(cell for cell in cells if cell))


def add_edge(maze: Maze, starts: Sequence[Place], goals: Sequence[Place]) -> None:
    """Add the border's floor to the end that names the edge, but for the other end's cells."""
    if EDGE in goals:
        maze.goals = _with_edge(maze, "goal", maze.goals, maze.starts)
    if EDGE in starts:
        maze.starts = _with_edge(maze, "start", maze.starts, maze.goals)


def _with_edge(
    maze: Maze, end: str, own: Sequence[Cell], others: Sequence[Cell]
) -> tuple[Cell, ...]:
    taken = set(others)
    cells = dict.fromkeys([*own, *(cell for cell in edge_cells(maze) if cell not in taken)])
    if not cells:
        besides = " but at the other end" if taken.intersection(edge_cells(maze)) else ""
        raise MazeError(f"--{end} edge: the border has no opening{besides}; give another --{end}")
    return tuple(cells)


def edge_cells(maze: Maze) -> Iterator[Cell]:
    """The floor on the border of each storey. Behind a thin outer wall, only at its gaps."""
    height = maze.rows // maze.features.storeys
    for row in range(maze.rows):
        is_top_or_bottom = row % height in (0, height - 1)
        for col in range(maze.cols) if is_top_or_bottom else sorted({0, maze.cols - 1}):
            if maze.is_open((row, col)) and _opens_outwards(maze, (row, col)):
                yield row, col


def _opens_outwards(maze: Maze, cell: Cell) -> bool:
    if maze.lattice is None:
        return True
    (row, col), block, width = cell, maze.block_index(cell), 2 * maze.cols + 1
    outer_sides = (
        (row == 0, block - width),
        (row == maze.rows - 1, block + width),
        (col == 0, block - 1),
        (col == maze.cols - 1, block + 1),
    )
    return any(is_outer and maze.lattice[side] != WALL for is_outer, side in outer_sides)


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
