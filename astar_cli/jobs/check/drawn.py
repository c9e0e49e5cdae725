"""Read a route that is drawn into its maze. Marks have no order, so one must be found."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from itertools import compress, count, islice

from astar_cli.directions import STEPS
from astar_cli.errors import MazeError
from astar_cli.maze import WALL, Cell, Maze
from astar_cli.render.terminal.glyphs import bare_tiles
from astar_cli.render.theme import PAINTS, Role
from astar_cli.search.solver import solve
from astar_cli.solution import Solution

MOST_TRAILS = 200  # orders that are tried for marks that touch

_NOT_MARKS = {PAINTS[role].glyph for role in (Role.OPEN, Role.CLOSED, Role.CLOSEST, Role.BREACH)}
_STRAIGHT_FIRST = sorted(STEPS, key=all)


class Drawing:
    """The marks that a drawing has and its maze does not, as cells and as gaps between cells."""

    def __init__(self, tiles: Sequence[str], shortest: Solution) -> None:
        self._shortest, maze = shortest, shortest.maze
        self._blocks = _marked_blocks(tiles, maze)
        places = (divmod(block, maze.blocks[2]) for block in self._blocks)
        if maze.lattice:
            places = ((row // 2, col // 2) for row, col in places if row % 2 and col % 2)
        self.cells = set(places) - {shortest.start, *shortest.goals}

    def routes(self) -> Iterator[list[Cell]]:
        """Orders in which the marks may have been drawn, the likeliest first."""
        if self.cells == set(self._shortest.path) - {self._shortest.start, *self._shortest.goals}:
            yield list(self._shortest.path) or [self._shortest.start]
            return
        if cheapest := self._cheapest():
            yield cheapest
        yield from islice(self._trails(), MOST_TRAILS)

    def _cheapest(self) -> list[Cell] | None:
        """The best route that keeps to the marks, if there is one. It may pass a cell twice."""
        shortest, maze = self._shortest, self._shortest.maze
        usual = maze.costs or [1] * len(maze.ground)
        allowed = set(map(maze.index, {shortest.start, *shortest.goals, *self.cells}))
        # Other cells are made dear and not walled up, so that corners and movers are as they were.
        dear = 1 + 4 * sum(usual[index] for index in allowed) + (shortest.cost or 0)
        costs = [cost if index in allowed else dear for index, cost in enumerate(usual)]
        marked = Maze(maze.rows, maze.cols, maze.ground, costs=costs, lattice=maze.lattice)
        rules = shortest.rules._replace(smooth=False)._asdict()
        found = solve(marked, start=shortest.start, goal=shortest.goals, via=shortest.via, **rules)
        return list(found.path) if found and allowed.issuperset(found.path.indexes) else None

    def _trails(self) -> Iterator[list[Cell]]:
        """Each walk from the start over the marks, none of them twice, as far as it goes."""
        trail, unused = [self._shortest.start], self.cells | set(self._shortest.goals)
        unused -= {trail[0]}
        untried, has_grown = [self._next_to(trail[0], unused)], True
        while untried:
            if untried[-1]:
                trail.append(untried[-1].pop())
                unused.remove(trail[-1])
                untried.append(self._next_to(trail[-1], unused))
                has_grown = True
            else:
                if has_grown:
                    yield trail.copy()
                unused.add(trail.pop())
                untried.pop()
                has_grown = False

    def _next_to(self, cell: Cell, unused: set[Cell]) -> list[Cell]:
        """The marks that may follow `cell`, with the likeliest last."""
        around = [(cell[0] + down, cell[1] + right) for down, right in _STRAIGHT_FIRST]
        found = [other for other in around if other in unused and self._joins(cell, other)]
        return sorted(found, key=self._shortest.goals.__contains__)[::-1]

    def _joins(self, cell: Cell, other: Cell) -> bool:
        maze = self._shortest.maze
        if maze.lattice is None:
            return True
        gap = (maze.block_index(cell) + maze.block_index(other)) // 2
        return gap in self._blocks or maze.lattice[gap] != WALL


def _marked_blocks(tiles: Sequence[str], maze: Maze) -> set[int]:
    """Where the path's own glyph is. If it is nowhere, where anything new is that is not floor."""
    look, bare = maze.appearance, bare_tiles(maze)
    changed = {n: tiles[n] for n in compress(count(), map(operator.ne, tiles, bare))}
    walls = maze.blocks[0].count(WALL)
    lost = sum(maze.blocks[0][n] == WALL and look.path not in tile for n, tile in changed.items())
    if lost > 1 + walls / 2 or any(len(tile) > 1 and tile.isalpha() for tile in changed.values()):
        raise MazeError("this is not a drawing of the maze")
    unmarked = _NOT_MARKS | {"", look.floor.strip(), *look.erased}
    with_glyph = {n for n, tile in changed.items() if look.path in tile}
    return with_glyph or {n for n, tile in changed.items() if tile.strip() not in unmarked}
