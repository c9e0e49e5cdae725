"""The route to draw on a picture. A shortest path hugs the walls, so this keeps to the middle."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from astar_cli.maze import WALL, Maze
from astar_cli.search.solver import solve
from astar_cli.solution import Solution

# The middle of a corridor is as far from a wall as this share of the floor is, at most.
MIDDLE_PERCENTILE = 95
# On open ground the route strays from the path by no more than this share of the picture.
MOST_STRAYING = 0.1
LEAST_ROOM = 2  # pixels from a wall; a narrower corridor has no middle


def centred_route(solution: Solution) -> Sequence[int]:
    """Flat indexes of a route through the same corridors and stops as the path, 8-way."""
    maze, path = solution.maze, solution.path.indexes
    floor = np.frombuffer(maze.ground, np.uint8).reshape(maze.rows, maze.cols) != WALL
    if len(path) < 2 or not _has_room(floor):
        return path
    clearance = ndimage.distance_transform_edt(np.pad(floor, 1))[1:-1, 1:-1]
    widest = np.percentile(clearance[floor], MIDDLE_PERCENTILE)
    widest = max(LEAST_ROOM, min(widest, MOST_STRAYING * max(floor.shape)))
    corners = solution.rules.corners if solution.rules.connectivity == 8 else "avoid"
    route = [path[0]]
    for leg in _legs(solution):
        route += _centred_leg(leg, clearance, widest, corners)[1:]
    return route


def _has_room(floor: NDArray[np.bool_]) -> bool:
    return bool(ndimage.minimum_filter(floor, 2 * LEAST_ROOM - 1, mode="constant").any())


def _legs(solution: Solution) -> list[NDArray[np.intp]]:
    """The path, cut at its stops."""
    path = np.asarray(solution.path.indexes, np.intp)
    cuts = sorted({0, *solution.stop_steps, len(path) - 1})
    return [path[first : last + 1] for first, last in pairwise(cuts)]


def _centred_leg(
    leg: NDArray[np.intp], clearance: NDArray[np.float64], widest: float, corners: str
) -> list[int]:
    """The cheapest way along `leg`'s corridors, where a pixel costs more the nearer a wall is."""
    reach = round(2 * widest)
    rows, cols = np.unravel_index(leg, clearance.shape)
    top, left = max(rows.min() - reach, 0), max(cols.min() - reach, 0)
    room = clearance[top : rows.max() + reach + 1, left : cols.max() + reach + 1]
    rows, cols = rows - top, cols - left

    corridors = np.zeros(room.shape, bool)
    corridors[rows, cols] = True
    corridors = ndimage.binary_dilation(corridors, iterations=reach, mask=room > 0)
    costs = np.ones(room.shape)
    costs[corridors] += (widest / np.minimum(room[corridors], widest)) ** 2

    height, width = room.shape
    maze = Maze(height, width, corridors.tobytes(), costs=memoryview(costs.ravel()))  # type: ignore[arg-type]
    start, goal = (int(rows[0]), int(cols[0])), (int(rows[-1]), int(cols[-1]))
    centred = solve(maze, start=start, goal=goal, connectivity=8, corners=corners)
    rows, cols = np.unravel_index(np.asarray(centred.path.indexes), room.shape)
    indexes: list[int] = ((rows + top) * clearance.shape[1] + cols + left).tolist()
    return indexes
