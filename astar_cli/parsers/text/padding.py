"""Refuse a route through the hole that a row which was cut short leaves in the outer wall.

Editors strip trailing spaces, so a short row is padded with floor. The padding does no harm unless
the route enters it, and if an end lies in it, it is the way out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import compress, count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.model.solution import Solution
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import SOME_LINES

if TYPE_CHECKING:
    from astar_cli.model.results import Reach

Step = tuple[Cell, Cell]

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
    for width, number in walled.most_common(1):
        # The top or the bottom may itself be the row that was cut.
        level = max(sum(map(row.count, walls)) for row in (rows[0], rows[-1]))
        if number >= WALLED_SIDE * len(rows) and level >= WALLED_SIDE * width:
            return {index: len(row) for index, row in enumerate(rows) if len(row) < width}
    return {}


def guard_holes(maze: Maze, holes: Sequence[Hole], options: ReadOptions) -> None:
    """Have each route checked. With no goal to look for, any hole may be the way out."""
    if holes and not options.lines and (maze.goals or options.needs_goal):
        check = _HoleCheck(holes)
        maze.verify, maze.verify_reach = check.verify, check.verify_reach


class _HoleCheck(NamedTuple):
    holes: Sequence[Hole]

    def verify(self, solution: Solution, search: object) -> Solution:
        if not solution.rules.wrap:  # a gap in the side is a tunnel
            path = solution.path
            self._refuse(solution.maze, path, pairwise(path), [*solution.starts, *solution.goals])
        return solution

    def verify_reach(self, reach: Reach) -> None:
        if not reach.rules.wrap:
            maze = reach.maze
            cells = {divmod(index, maze.cols) for index in compress(count(), reach.reached)}
            steps = (((row - 1, col), (row, col)) for row, col in cells if (row - 1, col) in cells)
            self._refuse(maze, cells, steps, [*reach.starts, *reach.required, *reach.exits])

    def _refuse(
        self, maze: Maze, cells: Iterable[Cell], steps: Iterable[Step], ends: Iterable[Cell]
    ) -> None:
        crossed = set(_blocks_crossed(maze, cells, steps))
        end_blocks = set(map(maze.block_index, (*maze.starts, *maze.goals, *ends)))
        for blocks, error in self.holes:
            if end_blocks.isdisjoint(blocks) and not crossed.isdisjoint(blocks):
                raise error


def _blocks_crossed(maze: Maze, cells: Iterable[Cell], steps: Iterable[Step]) -> Iterator[int]:
    """The cells and, where walls are thin, the gaps that the steps in one column go through."""
    yield from map(maze.block_index, cells)
    if maze.lattice:
        for here, there in steps:
            if here[1] == there[1] and abs(here[0] - there[0]) == 1:
                yield (maze.block_index(here) + maze.block_index(there)) // 2
