"""A mover wider than a point. It takes cells away, and the search runs on what is left."""

from __future__ import annotations

import math

from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR, WALL, Maze, cells_of
from astar_cli.rules import Rules
from astar_cli.search.engines.transforms import farther_than, square_corners, squared_distances

# A wall at just the radius counts, even if that is 0.3 / 0.05 or a square root, and so was rounded.
_ROUNDING = 1e-12
_IS_WALL = bytes([1]) + bytes(255)


def standing_room(maze: Maze, rules: Rules) -> Maze:
    """The maze with a wall wherever the mover cannot stand."""
    if maze.lattice is not None:
        if rules.radius:
            raise MazeError("--radius needs walls that are cells, and these are lines; use --size")
        return _among_thin_walls(maze, rules.size)
    if rules.radius:
        squares = squared_distances(maze.ground.translate(_IS_WALL), maze.cols)
        left = farther_than(maze.ground, squares, padded_radius(rules) ** 2)
    else:
        left = square_corners(maze.ground, maze.cols, min(rules.size, maze.cols + 1))
    return Maze(maze.rows, maze.cols, bytes(left))


def _among_thin_walls(maze: Maze, size: int) -> Maze:
    """A mover covers its cells and the gaps between them. A post is only where walls meet."""
    lattice, height, width = maze.blocks
    blocks = bytearray(lattice)
    for top in range(0, height * width, 2 * width):
        blocks[top : top + width : 2] = bytes([FLOOR]) * (maze.cols + 1)
    blocks[-width:], blocks[width - 1 :: width] = bytes([WALL]) * width, bytes([WALL]) * height
    left = bytes(square_corners(blocks, width, min(2 * size - 1, width)))
    return Maze(maze.rows, maze.cols, cells_of(left, maze.cols), lattice=left)


def padded_radius(rules: Rules) -> float:
    return float(rules.radius) * (1 + _ROUNDING)


def reach(rules: Rules) -> int:
    """How many rows or columns away a wall can take a cell."""
    return rules.size - 1 + math.ceil(float(rules.radius))
