"""Changes to a solver's map, in time that follows the change.

The engine works on buffers that are changed in place. A solution must not see that, so it keeps the
first maze and how many changes had been made, and makes its own maze from those if it is asked.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, cast

from astar_cli.buffers import as_doubles, doubles_from
from astar_cli.costs import LEAST_COST
from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.model.appearance import Appearance
from astar_cli.model.maze import FLOOR, WALL, Maze
from astar_cli.options.kinds import number_within
from astar_cli.search.engines.kernel import Search
from astar_cli.search.grid import Grid
from astar_cli.search.moves import mover_extent
from astar_cli.search.pricing import CostRange
from astar_cli.search.selection import plain_engine, still_serves

Change = tuple[int, int, float]  # a cell's index, its ground and its cost

# Copying this many cells takes less time than one change, which takes less memory than they do.
CELLS_A_CHANGE = 100


class LiveMap:
    """`grid` and `search` are the map as it is, and `snapshot` the same for a solution to keep."""

    def __init__(self, grid: Grid) -> None:
        if grid.maze.lattice is not None:
            raise MazeError("update changes cells, and the walls of this maze run between them")
        self.snapshot, self._first = grid, grid.maze
        self._first_ground = grid.maze.ground  # so that water is water again once it is reopened
        self._changes: list[Change] = []
        self.grid = Grid(_writable(grid.maze), grid.rules, grid.pricing.costs)
        self.grid.maze.appearance = grid.maze.appearance  # a query may name its places by symbol
        is_own_clearance = grid.rules.wide or grid.rules.margin
        self.grid.clearance = _writable(grid.clearance) if is_own_clearance else self.grid.maze
        self.grid.moves = bytearray(grid.moves)
        self.search: Search | None = plain_engine(self.grid) if grid.is_plain else None

    def update(self, cells: Mapping[Cell, float | None]) -> None:
        old = self.grid
        changes = [self._checked(cell, cost) for cell, cost in dict(cells).items()]
        costs = old.pricing.costs
        for _, ground, cost in changes:
            costs = costs if ground == WALL else costs.including(cost)
        if costs != old.pricing.costs:
            self.grid = old.with_costs(costs)
        _apply(old.maze, changes)
        if self.search:
            pricing = self.grid.pricing
            if self.grid is not old and not still_serves(self.search, old.pricing, pricing):
                self.search = plain_engine(self.grid)
            for index, _, _ in changes:
                self.search.changed(index)
        self._repair_moves([index for index, _, _ in changes])
        self._changes += changes
        if len(self._changes) > len(old.moves) // CELLS_A_CHANGE:
            self._first, self._changes = old.maze.copy(), []
        landmarks = self.snapshot.landmarks
        self.snapshot = _Version(self._first, self._changes, self.grid)
        if landmarks:
            landmarks = landmarks.updated(self.grid.layout(), [each[0] for each in changes])
            self.snapshot.landmarks = landmarks or self.snapshot.new_landmarks()
            self.grid.landmarks = self.snapshot.landmarks

    def _checked(self, cell: Cell, cost: float | None) -> Change:
        maze = self.grid.maze
        try:
            index = maze.checked_index(cell)
        except MazeError as error:  # its advice is about flags
            raise MazeError(error.problem) from None
        if cost is None or cost != cost or cost == math.inf:
            return index, WALL, 0
        if (number := number_within(cost, least=LEAST_COST)) is None:
            wall = Message.either("null", "None, inf or nan")
            problem = "the cell {},{} takes a cost above 0, or {} for a wall"
            raise MazeError(Message(problem, *cell, wall))
        return index, self._first_ground[index] or FLOOR, number

    def _repair_moves(self, indexes: list[int]) -> None:
        grid = self.grid
        if grid.features.name() or grid.rules.wrap:  # a window would not see them
            fresh = Grid(grid.maze, grid.rules, grid.pricing.costs)
            grid.clearance, grid.moves = fresh.clearance, fresh.moves
            return
        extent = mover_extent(grid.rules) + 1  # as far as a change can alter a move
        if len(indexes) * (4 * extent + 1) ** 2 >= len(grid.moves):
            # One window that covers the whole map is then quicker than many.
            indexes, extent = indexes[:1], max(grid.rows, grid.cols)
        for index in indexes:
            self._repair_around(*divmod(index, grid.cols), extent)

    def _repair_around(self, row: int, col: int, extent: int) -> None:
        """Prepare a window of the map on its own, and copy back all but its rim."""
        grid = self.grid
        rows, cols = _span(row, 2 * extent, grid.rows), _span(col, 2 * extent, grid.cols)
        # It begins on an even row and column, so that the same lines of hexagons are shifted.
        rows, cols = (range(span.start - span.start % 2, span.stop) for span in (rows, cols))
        ground = (
            grid.maze.ground[r * grid.cols + cols.start : r * grid.cols + cols.stop] for r in rows
        )
        window = Grid(Maze(len(rows), len(cols), b"".join(ground)), grid.rules, CostRange())
        moves, clear = cast(bytearray, grid.moves), cast(bytearray, grid.clearance.ground)
        costs, factors = cast(Any, grid.clearance.costs), cast(Any, window.clearance.costs)
        for r in _span(row, extent, grid.rows):
            for c in _span(col, extent, grid.cols):
                cell, inside = r * grid.cols + c, (r - rows.start) * len(cols) + c - cols.start
                clear[cell] = window.clearance.ground[inside]
                is_changed = moves[cell] != window.moves[inside]
                moves[cell] = window.moves[inside]
                if grid.rules.margin:  # the window's cells cost 1, so its costs are the factors
                    own = 1 if grid.maze.costs is None else grid.maze.costs[cell]
                    costs[cell], is_changed = own * factors[inside], True
                if is_changed and self.search:
                    self.search.changed(cell)


class _Version(Grid):
    """A grid as it was after some of the changes."""

    def __init__(self, first: Maze, changes: list[Change], live: Grid) -> None:
        super().__init__(first, live.rules, live.pricing.costs)
        self._changes, self._count = changes, len(changes)

    @cached_property
    def maze(self) -> Maze:
        maze: Maze = _writable(self._maze)
        _apply(maze, self._changes[: self._count])
        return maze.copy()


def _span(middle: int, extent: int, size: int) -> range:
    return range(max(middle - extent, 0), min(middle + extent + 1, size))


def _writable(maze: Maze) -> Any:
    """A copy whose buffers can be changed. It is drawn plainly, as its own tiles would be stale."""
    twin: Any = maze.copy()
    twin.ground, twin.appearance = bytearray(maze.ground), Appearance()
    twin.verify = twin.verify_reach = twin.reread = twin.locate = None
    twin.costs = None if maze.costs is None else doubles_from(maze.costs)
    return twin


def _apply(maze: Any, changes: Iterable[Change]) -> None:
    for index, ground, cost in changes:
        maze.ground[index] = ground
        if ground != WALL and cost != 1 and maze.costs is None:
            maze.costs = doubles_from(as_doubles(bytes(len(maze.ground)), {0: 1}))
        if ground != WALL and maze.costs is not None:
            maze.costs[index] = cost
