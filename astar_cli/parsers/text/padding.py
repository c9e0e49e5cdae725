"""Refuse a route through the hole that a row which was cut short leaves in the outer wall.

Editors strip trailing spaces, so a short row is padded with floor. The padding does no harm unless
the route enters it, and if an end lies in it, it is the way out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.model.solution import Solution
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import SOME_LINES

WALLED_SIDE = 2 / 3  # the share of a side that must be wall, for it to be an outer wall

CUT_SHORT = (  # the problem and its advice
    "this row stops short of the outer wall, and the route goes through the gap",
    Message("complete the row, or give {} if the rest of it is floor", SOME_LINES),
)


class Hole(NamedTuple):
    """The padding of one row, as indexes of `Maze.blocks`, and the refusal that names its line."""

    blocks: range
    error: MazeError


def rows_cut_short(rows: Sequence[str], walls: Set[str]) -> dict[int, int]:
    """The length of each row that stops before the outer wall, if the maze has one."""
    trimmed = [row.rstrip(" ") for row in rows]
    walled = Counter(len(row) for row in trimmed if row[-1:] in walls)
    for width, count in walled.most_common(1):
        # The top or the bottom may itself be the row that was cut.
        level = max(sum(map(row.count, walls)) for row in (rows[0], rows[-1]))
        if count >= WALLED_SIDE * len(rows) and level >= WALLED_SIDE * width:
            return {index: len(row) for index, row in enumerate(rows) if len(row) < width}
    return {}


def guard_holes(maze: Maze, holes: Sequence[Hole], options: ReadOptions) -> None:
    """Have each route checked. With no goal to look for, any hole may be the way out."""
    if holes and not options.lines and (maze.goals or options.needs_goal):
        maze.verify = _HoleCheck(holes).verify


class _HoleCheck(NamedTuple):
    holes: Sequence[Hole]

    def verify(self, solution: Solution, search: object) -> Solution:
        if solution.rules.wrap:  # a gap in the side is a tunnel
            return solution
        maze, crossed = solution.maze, set(_blocks_crossed(solution))
        ends = {*maze.starts, *maze.goals, *solution.starts, *solution.goals}
        end_blocks = set(map(maze.block_index, ends))
        for blocks, error in self.holes:
            if end_blocks.isdisjoint(blocks) and not crossed.isdisjoint(blocks):
                raise error
        return solution


def _blocks_crossed(solution: Solution) -> Iterator[int]:
    """The route's cells and, where walls are thin, the gaps between those in one column."""
    maze = solution.maze
    yield from map(maze.block_index, solution.path)
    if maze.lattice:
        for here, there in pairwise(solution.path):
            if here[1] == there[1] and abs(here[0] - there[0]) == 1:
                yield (maze.block_index(here) + maze.block_index(there)) // 2
