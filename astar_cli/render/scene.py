"""What to draw, whatever it is drawn on: a maze's blocks, and the part that each one plays."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from astar_cli.maze import Cell, Maze
from astar_cli.render.marking import mark
from astar_cli.render.terminal.columns import figure_format
from astar_cli.render.theme import BREACH, CLOSEST, GOAL, PATH, START
from astar_cli.results import Outcome
from astar_cli.solution import Exploration, Why

_RUN = b"|".join(re.escape(bytes([code])) + b"+" for code in range(32))


def runs(codes: bytearray) -> Iterator[tuple[int, int, int]]:
    """Each run of one role or fill, with where it starts and stops."""
    return ((codes[run.start()], *run.span()) for run in re.finditer(_RUN, codes))


class Scene:
    """A maze under layers. Each layer is a role and its indexes in `Maze.blocks`."""

    def __init__(
        self,
        maze: Maze,
        start: Cell,
        goals: Sequence[Cell],
        path: Sequence[int],
        exploration: Exploration | None = None,
        why: Why | None = None,
    ) -> None:
        self.maze, self.exploration = maze, exploration
        self.figure = exploration.figure if exploration else None
        _, self.height, self.width = maze.blocks
        self.path = path
        if maze.lattice and path:
            cells = list(map(self._block, path))
            self.path = [cells[0], *(i for a, b in pairwise(cells) for i in ((a + b) // 2, b))]
        self.layers: list[tuple[int, Sequence[int]]] = [(PATH, self.path)]
        if why:
            self.layers.append((CLOSEST, [maze.block_index(why.closest)]))
            self.layers.append((BREACH, [self._wall(wall) for wall in why.walls_to_open or ()]))
        self.layers.append((GOAL, list(map(maze.block_index, goals))))
        self.layers.append((START, [maze.block_index(start)]))

    @classmethod
    def of(cls, outcome: Outcome) -> Scene:
        solution = outcome.solution
        assert solution is not None
        ends = solution.start, solution.goals
        return cls(solution.maze, *ends, solution.path.indexes, outcome.exploration, outcome.why)

    @cached_property
    def shading(self) -> bytes | bytearray:
        """The ground of each block, or the state that the search left it in."""
        blocks = self.maze.blocks[0]
        if self.exploration is None:
            return blocks
        if self.maze.lattice is None:
            return self.exploration.states
        shaded, cols = bytearray(blocks), self.maze.cols
        for row in range(self.maze.rows):
            first = self.maze.block_index((row, 0))
            shaded[first : first + 2 * cols : 2] = self.exploration.states[
                row * cols : (row + 1) * cols
            ]
        return shaded

    @cached_property
    def roles(self) -> bytearray:
        """The topmost role of each block."""
        roles = bytearray(self.shading)
        for role, indexes in self.layers:
            mark(roles, indexes, role)
        return roles

    @cached_property
    def figures(self) -> dict[int, str]:
        """The number to write in each block that has one."""
        values = (self.exploration and self.exploration.values) or {}
        written = figure_format(values.values(), decimals=1)
        return {self._block(index): written(value) for index, value in values.items()}

    def _block(self, index: int) -> int:
        return self.maze.block_index(divmod(index, self.maze.cols))

    def _wall(self, wall: Cell | tuple[Cell, Cell]) -> int:
        sides = [wall] if isinstance(wall[0], int) else wall
        return sum(map(self.maze.block_index, sides)) // len(sides)
