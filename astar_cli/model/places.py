"""The cells that a place names in a maze."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import FLOOR, WALL, Maze
from astar_cli.options.places import (
    CENTRE_NAMES,
    CORNER_NAMES,
    EDGE,
    KINDS_OF_PLACE,
    Ends,
    Place,
    Via,
    point_in_metres,
    read_place,
)
from astar_cli.options.rules import Rules
from astar_cli.options.settings import CELL, AnyOption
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
    # Nobody can tell which pixel is the first of a picture's floor. A robot's map has true corners.
    if maze.is_picture and not maze.frame:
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
    """One cell for each place of a stop, in order."""
    found = []
    for place in places:
        cells = cells_named(maze, Via.via, place)
        if len(cells) > 1:
            advice = "give each stop as {}, or make them all goals and use {}"
            problem = Message("{} {} names {:,} cells", Via.via, quoted(str(place)), len(cells))
            raise MazeError(problem, Message(advice, CELL, Rules.visit_all))
        found.append(floor_cell(maze, Via.via, cells[0]))
    return found


def cells_named(maze: Maze, option: AnyOption, place: Place) -> list[Cell]:
    """The cells of a flag's value, which must name at least one."""
    place = read_place(option, place)
    cells = maze.locate(option, place) if maze.locate else cells_at(maze, place)
    if not cells and place == EDGE:
        problem = Message("{}: the border has no opening", option.set_to(EDGE))
        raise MazeError(problem, Message("give it as {}", CELL))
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
    maze: Maze, end: AnyOption, cell: Cell, partial: bool = False, where: str = "on a wall"
) -> Cell:
    """`cell`, if an end can be there. Where cells are too small to count, say where it could be."""
    if partial and end is Ends.goal and maze.contains(cell):
        return cell
    if not maze.contains(cell) or maze.is_open(cell) or not (floor := nearest_floor(maze, cell)):
        return maze.checked_end(end, cell)
    here, nearby = f"{cell_text(cell)} (as ROW,COL)", cell_text(floor)
    if maze.frame:
        here = f"{maze.frame.place(cell)} (cell {cell_text(cell)})"
        nearby = f"{maze.frame.place(floor)} (cell {nearby})"
    problem = Message("the {} {} is {}", end.name, here, where)
    raise MazeError(problem, f"the nearest floor is {nearby}")


def positions(maze: Maze, places: Iterable[Place]) -> Collection[Cell]:
    """The cells of those places that are one cell each, given by position."""
    cells = (cell_at(maze, place) for place in places)
    return dict.fromkeys(cell for cell in cells if cell)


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
        problem = f"{quoted(place)} is in metres, which only a robot's map has"
        raise MazeError(problem, Message("give {}", CELL))
    cell = maze.frame.cell(*point)
    if not maze.contains(cell):
        corners = [(row, col) for row in (0, maze.rows - 1) for col in (0, maze.cols - 1)]
        xs, ys = zip(*map(maze.frame.point, corners))
        extent = f"x from {min(xs):.2f} to {max(xs):.2f}, and y from {min(ys):.2f} to {max(ys):.2f}"
        raise MazeError(f"{quoted(place)} is off the map, which has {extent}")
    return cell
