"""The line under a drawing that would not read back as the same maze."""

from collections.abc import Sequence

from astar_cli.appearance import NOT_SHOWN
from astar_cli.maze import FLOOR, WATER, Maze


def caveat(maze: Maze, path: Sequence[int], goals: Sequence[int]) -> str | None:
    """The line to print under a route whose glyphs cover something that the answer depends on.

    `path` and `goals` are indexes of cells.
    """
    costs, ground, covered = maze.costs, maze.ground, (path, goals)
    if len(path) == 1:
        what = "the goal, which is at the start"
    elif costs is not None and any(costs[cell] != 1 for cells in covered for cell in cells):
        what = "the costs under the path"
    elif maze.format == "movingai" and any(ground[c] == WATER for cells in covered for c in cells):
        what = "the water under the path"
    elif (
        maze.format in ("ab", "se", "matrix") and ground.count(FLOOR) <= len(path) + len(goals) - 1
    ):
        what = "any floor, by which the format is known"
    else:
        return None
    return f"{NOT_SHOWN} {what})"
