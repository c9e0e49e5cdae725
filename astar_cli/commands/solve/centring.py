"""The route to draw on a picture. A shortest path hugs the walls, so this keeps to the middle."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from astar_cli.commands.common.solver import solve
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.solution import Solution
from astar_cli.parsers.picture.masks import (
    Mask,
    bounding_box,
    corridor_width,
    dilated,
    stroke_width,
)

# On open ground the route keeps no further from a wall than this share of the picture.
MAX_CLEARANCE = 0.1
TILE = 512  # pixels; distances are measured a tile at a time, and only beside the path


def centred_route(solution: Solution) -> Sequence[int]:
    """Flat indexes of a route through the same corridors and stops as the path, 8-way."""
    maze, path = solution.maze, solution.path.indexes
    walls = np.frombuffer(maze.ground, np.uint8).reshape(maze.rows, maze.cols) == WALL
    if len(path) < 2 or dilated(walls, 1).all():  # no corridor is wide enough to have a middle
        return path
    # Where the walls are one solid block, no corridor lies between them.
    corridor = stroke_width(~walls) if walls[bounding_box(walls)].all() else corridor_width(walls)
    widest = int(min(corridor / 2, MAX_CLEARANCE * max(walls.shape))) + 1
    corners = solution.rules.corners if solution.rules.connectivity == 8 else "avoid"
    route = [path[0]]
    for first, last in pairwise(sorted({0, *solution.stop_steps, len(path) - 1})):
        route += _centred_leg(np.asarray(path[first : last + 1]), walls, widest, corners)[1:]
    return route


def _centred_leg(leg: NDArray[np.intp], walls: Mask, widest: int, corners: str) -> list[int]:
    """The cheapest way along `leg`'s corridors, where a pixel costs more the nearer a wall is."""
    reach, margin = 2 * widest, 3 * widest
    rows, cols = np.unravel_index(leg, walls.shape)
    top, left = max(rows.min() - margin, 0), max(cols.min() - margin, 0)
    floor = ~walls[top : rows.max() + margin + 1, left : cols.max() + margin + 1]
    rows, cols = rows - top, cols - left

    corridors = np.zeros_like(floor)
    corridors[rows, cols] = True
    corridors = ndimage.binary_dilation(corridors, iterations=reach, mask=floor)
    costs = _costs(floor, corridors, widest)

    height, width = floor.shape
    maze = Maze(height, width, corridors.tobytes(), costs=memoryview(costs.ravel()))  # type: ignore[arg-type]
    start, goal = (int(rows[0]), int(cols[0])), (int(rows[-1]), int(cols[-1]))
    centred = solve(maze, start=start, goal=goal, connectivity=8, corners=corners)
    rows, cols = np.unravel_index(np.asarray(centred.path.indexes), floor.shape)
    indexes: list[int] = ((rows + top) * walls.shape[1] + cols + left).tolist()
    return indexes


def _costs(floor: Mask, wanted: Mask, widest: int) -> NDArray[np.float64]:
    """For the `wanted` pixels, 1 + (widest / distance to a wall)², which is 2 at the least."""
    costs, bordered, side = np.ones(floor.shape), np.pad(floor, widest), max(TILE, 4 * widest)
    for top, left in product(*(range(0, length, side) for length in floor.shape)):
        tile = slice(top, top + side), slice(left, left + side)
        if wanted[tile].any():
            around = bordered[top : top + side + 2 * widest, left : left + side + 2 * widest]
            distance = ndimage.distance_transform_edt(np.pad(around, 1))
            within = distance[widest + 1 : -widest - 1, widest + 1 : -widest - 1]
            costs[tile] += (widest / within.clip(1, widest)) ** 2
    return costs
