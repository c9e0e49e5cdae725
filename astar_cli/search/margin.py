"""`--margin`: cells near a wall cost more, so that a route keeps away from walls where it can."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import WALL, Maze
from astar_cli.options.rules import Rules
from astar_cli.search.engines.transforms import into_margin_costs, squared_distances
from astar_cli.search.pricing import MARGIN_SURCHARGE


def squares_to_walls(maze: Maze) -> MutableSequence[float]:
    """For each cell, the square of the distance to the nearest wall on its storey."""
    walls = maze.ground.translate(byte_table({WALL: 1}))
    return squared_distances(walls, maze.cols, maze.rows // maze.features.storeys)


def costs_with_margin(maze: Maze, rules: Rules) -> Sequence[float]:
    if maze.lattice is not None:
        raise MazeError(Message("{} needs walls that are cells, and these are lines", Rules.margin))
    if rules.wrap:
        problem = "{} measures no distance over an edge, so it does not work with {}"
        raise MazeError(Message(problem, Rules.margin, Rules.wrap))
    costs = squares_to_walls(maze)
    into_margin_costs(costs, maze.costs, float(rules.margin), MARGIN_SURCHARGE)
    return costs
