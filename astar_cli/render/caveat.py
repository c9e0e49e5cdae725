"""The line under a drawing that would not read back as the same maze."""

from collections.abc import Sequence

from astar_cli.appearance import NOT_SHOWN
from astar_cli.maze import FLOOR, WATER, Maze
from astar_cli.rules import Rules


def caveat(maze: Maze, path: Sequence[int], goals: Sequence[int]) -> str | None:
    """The line to print under a route whose glyphs cover something that the answer depends on.

    `path` and `goals` are indexes of cells. With no route, `path` is the start alone.
    """
    costs, ground, entered = maze.costs, maze.ground, (path[1:], goals)
    if path[0] in goals:
        what = "the goal, which is at the start"
    elif maze.appearance.tiles is None and (costs or maze.lattice or maze.rules != Rules()):
        what = "the format, with its own costs and moves"  # it is drawn as plain blocks
    elif costs is not None and any(costs[cell] != 1 for cells in entered for cell in cells):
        what = "the costs under the path"
    elif maze.format == "movingai" and any(
        ground[c] == WATER for cells in (path, goals) for c in cells
    ):
        what = "the water under the path"
    elif _is_known_by_floor(maze, len(path) > 2) and ground.count(FLOOR) <= len(
        {*path[:1], *path[-1:], *goals}
    ) + max(len(path) - 2, 0):
        what = "any floor, by which the format is known"
    else:
        return None
    return f"{NOT_SHOWN} {what})"


def _is_known_by_floor(maze: Maze, has_stars: bool) -> bool:
    """Whether the walls, the marks and a path would not suffice to tell the format."""
    walls = maze.legend.wall if maze.legend else []
    if maze.format == "matrix":
        return "-1" in walls or (not has_stars and bool(walls or maze.appearance.separator))
    if maze.format == "se":
        return not (has_stars and "x" in walls and maze.appearance.start == "s")
    return "%" not in walls if maze.format == "ab" else "*" in walls and not has_stars
