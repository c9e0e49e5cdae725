"""Refuse a route through the hole that a row which was cut short leaves in the outer wall.

Editors strip trailing spaces, so a short row is padded with floor. The padding does no harm unless
the route enters it, and if an end lies in it, it is the way out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.model.solution import Solution
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import SOME_LINES
from astar_cli.parsers.text.grid import SymbolGrid

if TYPE_CHECKING:
    from astar_cli.model.results import Reach

Step = tuple[Cell, Cell]


CUT_SHORT: tuple[str, str] = (  # the problem and its advice
    "this row stops short of the outer wall, and the route goes through the gap",
    Message("complete the row, or give {} if the rest of it is floor", SOME_LINES),
)


class Hole(NamedTuple):
    """The padding of one row, as indexes of `Maze.blocks`, and the refusal that names its line."""

    blocks: range
    error: MazeError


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


def holes_in(grid: SymbolGrid) -> list[Hole]:
    """The padding of the rows that were cut short."""
    holes = []
    for row, length in grid.short_rows.items():
        padding = range(row * grid.cols + length, (row + 1) * grid.cols)
        problem, advice = CUT_SHORT
        if length == 0:  # where no other row has a space, picking the lines would make it a wall
            advice = "fill the line with spaces if it is floor, or remove it if it is no row"
        holes.append(Hole(padding, grid.error_at(padding.start, problem, advice)))
    return holes
