"""The cells that a place names in a maze."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import FLOOR, WALL, Maze
from astar_cli.options.places import (
    CENTRE_NAMES,
    CORNER_NAMES,
    EDGE,
    KINDS_OF_PLACE,
    Place,
    Via,
    point_in_metres,
    read_place,
)
from astar_cli.options.settings import AnyOption
from astar_cli.options.symbols import symbol_range


def cell_at(maze: Maze, place: Place | None) -> Cell | None:
    """The cell of a place that is given by position, and not by a symbol."""
    if not isinstance(place, str):
        return place
    if point := point_in_metres(place):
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
    blocks = sorted(chain.from_iterable(blocks_holding(maze, str(place)).values()))
    return list(dict.fromkeys(cell_of_block(maze, block) for block in blocks))


def blocks_holding(maze: Maze, place: str) -> dict[str, list[int]]:
    """Where a symbol, or each of a range, is among `maze.blocks`, if it is there at all."""
    symbols = set(symbol_range(place) or [place])
    found: dict[str, list[int]] = {}
    for block, symbol in enumerate(map(str.strip, maze.appearance.tiles or ())):
        if symbol in symbols:
            found.setdefault(symbol, []).append(block)
    return found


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
        cells = cells_named(maze, Via.via, place)
        if len(cells) > 1:
            advice = "give each stop as ROW,COL, or make them all goals and use --visit-all"
            raise MazeError(f"--via {quoted(str(place))} names {len(cells):,} cells; {advice}")
        found.append(floor_cell(maze, "via", cells[0]))
    return found


def cells_named(maze: Maze, option: AnyOption, place: Place) -> list[Cell]:
    """The cells of a flag's value, which must name at least one."""
    cells = cells_at(maze, read_place(option, place))
    if not cells:
        raise no_cell(option, str(place))
    return cells


def no_cell(option: AnyOption, symbol: str) -> MazeError:
    return MazeError(f"no cell holds {quoted(symbol)}", Message("{} is {}", option, KINDS_OF_PLACE))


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
    starts: Sequence[Place],
    goals: Sequence[Place],
    checked: Callable[[str, Cell], Cell],
) -> None:
    """Let the ends that flags give, once `checked`, take the place of a file's own."""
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
