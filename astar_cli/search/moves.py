"""Which steps are legal, as a byte for each cell with a bit for each direction.

Walls, corners, edges and the features' exits all end up in it, so no engine looks at them. A mover
wider than a cell first takes away the cells where it has no clearance.
"""

from __future__ import annotations

import math
from functools import cache

from astar_cli.buffers import both
from astar_cli.directions import ANY_DIRECTION, EAST, NORTH, SOUTH, STEPS, STRAIGHT, WEST
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import FLOOR, WALL, Maze, cells_of
from astar_cli.model.regions import leads_off_grid, like_neighbours, wrapped_neighbour
from astar_cli.options.rules import CORNERS, Rules

_BIT = {step: 1 << direction for direction, step in enumerate(STEPS)}
# A wall at just the radius counts, even if that is 0.3 / 0.05 or a square root, and so was rounded.
_ROUNDING = 1e-12
_IS_WALL = bytes([1]) + bytes(255)


def legal_moves(maze: Maze, rules: Rules) -> bytes | bytearray:
    features = maze.features
    if maze.rows % features.storeys or len(features.exits or maze.ground) != len(maze.ground):
        raise MazeError(f"the features do not fit {maze.rows} x {maze.cols} cells")
    moves: bytes | bytearray
    if maze.lattice:
        moves = both(_neighbours(maze, STRAIGHT, rules.wrap), _gaps(maze, rules))
    elif rules.connectivity == 4:
        moves = _neighbours(maze, STRAIGHT, rules.wrap)
    elif rules.connectivity == 6:
        around = _neighbours(maze, ANY_DIRECTION, rules.wrap)
        moves = rules.tiling.only_neighbours(around, maze.cols)
    else:
        moves = _past_corners(_neighbours(maze, ANY_DIRECTION, rules.wrap), maze, rules)
    if features.exits is not None:
        moves = both(moves, features.exits)
    if not rules.wrap and leads_off_grid(moves, maze.cols):
        raise ValueError("a move leads off the grid")  # compiled code would read past its buffers
    return moves


def _neighbours(maze: Maze, wanted: int, wraps: bool) -> bytearray:
    """For each cell, which of the `wanted` directions lead to like ground on the same storey."""
    storeys, cols = maze.features.storeys, maze.cols
    if storeys == 1 and not wraps:
        return like_neighbours(maze.ground, maze.rows, cols, wanted)
    rows = maze.rows // storeys
    neighbours_on = _wrapped_neighbours if wraps else like_neighbours
    neighbours = bytearray()
    for first in range(0, len(maze.ground), rows * cols):
        neighbours += neighbours_on(maze.ground[first : first + rows * cols], rows, cols, wanted)
    return neighbours


def _wrapped_neighbours(ground: bytes, rows: int, cols: int, wanted: int) -> bytearray:
    """Surround the grid with copies of its opposite edges, and cut those off again afterwards."""
    lines = [ground[first : first + cols] for first in range(0, len(ground), cols)]
    padded = b"".join(line[-1:] + line + line[:1] for line in [lines[-1], *lines, lines[0]])
    width = cols + 2
    neighbours = like_neighbours(padded, rows + 2, width, wanted)
    firsts = range(width + 1, (rows + 1) * width, width)
    return bytearray().join(neighbours[first : first + cols] for first in firsts)


def _gaps(maze: Maze, rules: Rules) -> bytes:
    """For each cell among thin walls, the sides that are open."""
    if rules.connectivity == 8:
        advice = Message("drop {}", Rules.connectivity.set_to(8))
        raise MazeError("walls drawn between cells allow only 4-way moves", advice)
    lattice, height, width = maze.blocks
    if rules.wrap:
        if maze.features.storeys > 1:
            problem = "{} does not work with storeys whose walls are drawn between cells"
            raise MazeError(Message(problem, Rules.wrap))
        blocks = bytearray(lattice)  # a way over the edge must be open on both sides
        blocks[:width] = blocks[-width:] = both(lattice[:width], lattice[-width:])
        sides = both(lattice[::width], lattice[width - 1 :: width])
        blocks[::width] = blocks[width - 1 :: width] = sides
        lattice = bytes(blocks)
    return cells_of(like_neighbours(lattice, height, width, STRAIGHT), maze.cols)


def _past_corners(neighbours: bytearray, maze: Maze, rules: Rules) -> bytes | bytearray:
    """The neighbours, less the diagonal steps that have too few free cells beside them."""
    table = _corner_table(CORNERS[rules.corners])
    moves = neighbours.translate(table)
    towards_blocks: dict[int, int] = {}
    storey_rows = maze.rows // maze.features.storeys
    for block in map(maze.index, maze.features.blocks_corners):
        for direction in NORTH, WEST, EAST, SOUTH:
            cell = wrapped_neighbour(block, 7 - direction, storey_rows, maze.cols)
            towards_blocks[cell] = towards_blocks.get(cell, 0) | 1 << direction
    for cell, blocked in towards_blocks.items():
        moves[cell] = table[neighbours[cell] & ~blocked] | neighbours[cell] & STRAIGHT
    return moves


@cache
def _corner_table(free_sides: int) -> bytes:
    """For each set of free neighbours, those that remain when a diagonal needs `free_sides`."""
    table = bytearray(range(256))
    for (down, right), diagonal in _BIT.items():
        if down and right:
            sides = _BIT[down, 0] | _BIT[0, right]
            for free in range(256):
                if (free & sides).bit_count() < free_sides:
                    table[free] &= ~diagonal
    return bytes(table)


def with_clearance(maze: Maze, rules: Rules) -> Maze:
    """The maze with a wall wherever the mover cannot stand."""
    from astar_cli.search.engines.transforms import farther_than, square_corners, squared_distances

    if maze.lattice is not None:
        if rules.radius:
            problem = Message("{} needs walls that are cells, and these are lines", Rules.radius)
            raise MazeError(problem, Message("use {}", Rules.size))
        return _among_thin_walls(maze, rules.size)
    if rules.radius:
        squares = squared_distances(maze.ground.translate(_IS_WALL), maze.cols, maze.rows)
        left = farther_than(maze.ground, squares, padded_radius(rules) ** 2)
    else:
        left = square_corners(maze.ground, maze.cols, min(rules.size, maze.cols + 1))
    return Maze(maze.rows, maze.cols, bytes(left))


def _among_thin_walls(maze: Maze, size: int) -> Maze:
    """A mover covers its cells and the gaps between them. A post is only where walls meet."""
    from astar_cli.search.engines.transforms import square_corners

    lattice, height, width = maze.blocks
    blocks = bytearray(lattice)
    for top in range(0, height * width, 2 * width):
        blocks[top : top + width : 2] = bytes([FLOOR]) * (maze.cols + 1)
    blocks[-width:], blocks[width - 1 :: width] = bytes([WALL]) * width, bytes([WALL]) * height
    left = bytes(square_corners(blocks, width, min(2 * size - 1, width)))
    return Maze(maze.rows, maze.cols, cells_of(left, maze.cols), lattice=left)


def padded_radius(rules: Rules) -> float:
    """The radius, and a little more for its rounding."""
    return float(rules.radius) * (1 + _ROUNDING)


def mover_extent(rules: Rules) -> int:
    """How many rows or columns away a wall can take a cell, or add to its cost."""
    return max(rules.size - 1, math.ceil(float(rules.radius)), math.ceil(float(rules.margin)))
