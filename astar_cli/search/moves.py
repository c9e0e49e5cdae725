"""The one place that decides which moves are legal."""

from __future__ import annotations

from functools import cache

from astar_cli.buffers import both
from astar_cli.directions import ANY_DIRECTION, STEPS, STRAIGHT
from astar_cli.errors import MazeError
from astar_cli.maze import Maze, cells_of
from astar_cli.regions import leads_off_grid, like_neighbours
from astar_cli.rules import CORNERS, Rules

_BIT = {step: 1 << direction for direction, step in enumerate(STEPS)}


def legal_moves(maze: Maze, rules: Rules) -> bytes | bytearray:
    """A byte a cell with a bit for each legal direction, which keeps walls out of the search."""
    moves = _between_thin_walls(maze, rules) if maze.lattice else _between_cells(maze, rules)
    if leads_off_grid(moves, maze.cols):  # the compiled engines would read past their buffers
        raise ValueError("a move leads off the grid")
    return moves


def _between_thin_walls(maze: Maze, rules: Rules) -> bytes:
    """A step needs an open gap, and a free cell beyond it."""
    if rules.connectivity == 8:
        raise MazeError("walls drawn between cells allow only 4-way moves; drop -c 8")
    gaps = cells_of(like_neighbours(*maze.blocks, STRAIGHT), maze.cols)
    return both(gaps, like_neighbours(maze.ground, maze.rows, maze.cols, STRAIGHT))


def _between_cells(maze: Maze, rules: Rules) -> bytes | bytearray:
    if rules.connectivity == 4:
        return like_neighbours(maze.ground, maze.rows, maze.cols, STRAIGHT)
    neighbours = like_neighbours(maze.ground, maze.rows, maze.cols, ANY_DIRECTION)
    return neighbours.translate(_corner_table(CORNERS[rules.corners]))


@cache
def _corner_table(free_sides: int) -> bytes:
    """For each set of free neighbours, those that remain when a diagonal needs `free_sides`."""
    allowed = dict.fromkeys((free for free in range(256) if free & STRAIGHT == free), ANY_DIRECTION)
    for (down, right), bit in _BIT.items():
        for free in allowed if down and right else ():
            if (free & (_BIT[down, 0] | _BIT[0, right])).bit_count() < free_sides:
                allowed[free] &= ~bit
    return bytes([free & allowed[free & STRAIGHT] for free in range(256)])
