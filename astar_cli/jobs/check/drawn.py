"""Find the marks of a route that is drawn into its maze, and have them judged."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from itertools import compress, count

from astar_cli.errors import MazeError
from astar_cli.maze import WALL, Maze
from astar_cli.render.grid import bare_tiles
from astar_cli.render.theme import PAINTS, Role
from astar_cli.results.check import Assessment
from astar_cli.search.judge import Judge

# What astar itself draws beside a path.
_NOT_MARKS = {
    PAINTS[role].glyph
    for role in (Role.OPEN, Role.CLOSED, Role.CLOSEST, Role.BREACH, Role.ON_SHORTEST)
}


def judge_drawing(tiles: Sequence[str], judge: Judge, maze: Maze) -> Assessment:
    """Any new symbol is a mark. But beside a whole route of stars, others are notes."""
    marks = _new_symbols(tiles, maze)
    stars = {block for block in marks if maze.appearance.path in tiles[block]}
    if not stars or stars == marks:
        return judge.marks(marks)
    by_stars = judge.marks(stars)
    if by_stars.status != "illegal":
        return by_stars
    by_all = judge.marks(marks)
    return by_stars if by_all.status == "illegal" else by_all


def _new_symbols(tiles: Sequence[str], maze: Maze) -> set[int]:
    """The blocks where the drawing has something that is neither floor nor the maze's own."""
    look, ground = maze.appearance, maze.blocks[0]
    changed = list(compress(count(), map(operator.ne, tiles, bare_tiles(maze))))
    lost_walls = sum(ground[block] == WALL and look.path not in tiles[block] for block in changed)
    has_words = any(len(tiles[block]) > 1 and tiles[block].isalpha() for block in changed)
    if has_words or lost_walls > 1 + ground.count(WALL) / 2:
        raise MazeError("this is not a drawing of the maze")
    unmarked = _NOT_MARKS | {"", look.floor.strip(), *look.erased}
    return {
        block
        for block in changed
        if look.path in tiles[block] or tiles[block].strip() not in unmarked
    }
