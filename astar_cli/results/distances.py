"""The least cost from one cell to every other."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from astar_cli.maze import Cell, Maze
from astar_cli.rules import Rules


class Distances(NamedTuple):
    """Flat buffers of one item a cell, so that a large map stays small until rows are asked for."""

    maze: Maze
    rules: Rules
    start: Cell
    within: float | None
    reached: bytes | bytearray  # 1 for each cell in reach, else 0
    g: Sequence[float]  # for those cells, a number in proportion to the cost
    in_user_units: Callable[[Iterable[float]], list[float]]
    farthest: Cell  # of equals, the first in reading order

    @property
    def reachable(self) -> int:
        return self.reached.count(1)

    @property
    def max_cost(self) -> float:
        return self.in_user_units([self.g[self.maze.index(self.farthest)]])[0]

    def cost(self, cell: Cell) -> float | None:
        """None for a cell that is out of reach."""
        index = self.maze.index(cell)
        if self.maze.contains(cell) and self.reached[index]:
            return self.in_user_units([self.g[index]])[0]
        return None

    def rows(self) -> Iterator[list[float | None]]:
        for first in range(0, len(self.reached), self.maze.cols):
            row = slice(first, first + self.maze.cols)
            costs = iter(self.in_user_units(compress(self.g[row], self.reached[row])))
            yield [next(costs) if reached else None for reached in self.reached[row]]
