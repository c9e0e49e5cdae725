"""Where things go in a picture, in pixels. PNG and SVG both draw from this."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import accumulate

from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR
from astar_cli.render.scene import Scene
from astar_cli.render.theme import BREACH, PAINTS, PATH

SIDE = 1000  # that a picture aims for
LARGEST_CELL = 40
MOST_FIGURES = 40_000
FONT_SIZE = 13
INK = "#1c1c1c"

# Dearer floor is browner. These codes follow on from the roles.
_TERRAIN = dict(enumerate(("#fffaf0", "#f5e8d0", "#ead5b0", "#dcc094", "#cba878", "#b89060"), 16))
FILLS = {role: paint.fill for role, paint in PAINTS.items()} | _TERRAIN

Point = tuple[float, float]


class Layout:
    def __init__(self, scene: Scene) -> None:
        self._scene, maze = scene, scene.maze
        self.cell = max(1, min(LARGEST_CELL, SIDE // max(maze.rows, maze.cols)))
        if scene.figure:
            if maze.rows * maze.cols > MOST_FIGURES:
                raise MazeError(f"figures fit in {MOST_FIGURES:,} cells; use --show explored")
            self.cell = max(LARGEST_CELL, 8 * max(map(len, scene.figures.values())) + 12)
        sizes = (max(1, self.cell // 8), self.cell) if maze.lattice else (self.cell, self.cell)
        # The edges of the blocks, across and down.
        self.xs = [0, *accumulate(sizes[col % 2] for col in range(scene.width))]
        self.ys = [0, *accumulate(sizes[row % 2] for row in range(scene.height))]
        self.size = self.xs[-1], self.ys[-1]
        # A huge grid is zoomed in on, so its path stays in its cells. A huge picture is not.
        seen_whole = maze.appearance.picture or max(self.size) <= 2 * SIDE
        self.stroke = max(1, self.cell // 4, max(self.size) // 200 if seen_whole else 0)
        self.route = [self.centre(index) for index in scene.path]

    def centre(self, index: int) -> Point:
        row, col = divmod(index, self._scene.width)
        return (self.xs[col] + self.xs[col + 1]) / 2, (self.ys[row] + self.ys[row + 1]) / 2

    def fills(self) -> bytearray:
        """Each block's key in FILLS."""
        scene, costs = self._scene, self._scene.maze.costs
        fills = bytearray(scene.shading)
        if costs is not None:
            low, high = math.log(min(filter(None, costs))), math.log(max(costs))
            shades = (len(_TERRAIN) - 1) / (high - low or 1)
            for index, cost in enumerate(costs):
                if fills[index] == FLOOR:
                    fills[index] = min(_TERRAIN) + round(shades * (math.log(cost) - low))
        for role, indexes in scene.layers:
            for index in indexes if role == BREACH else ():
                fills[index] = BREACH
        return fills

    def dots(self) -> Iterator[tuple[Point, float, str]]:
        """The centre, radius and colour of each end, and of each cell that explains a failure."""
        radius = max(self.cell * (0.45 if self._scene.figures else 0.36), max(self.size) / 150)
        for role, indexes in self._scene.layers:
            if role != PATH and (role != BREACH or radius > self.cell / 2):
                yield from ((self.centre(index), radius, FILLS[role]) for index in indexes)

    def labels(self) -> Iterator[tuple[Point, str, str]]:
        """The centre, text and colour of each figure."""
        for index, text in self._scene.figures.items():
            yield self.centre(index), text, FILLS[FLOOR] if self._scene.roles[index] > PATH else INK
