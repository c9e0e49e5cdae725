"""Where things go in a picture, in pixels. PNG, GIF and SVG all draw from this."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError
from astar_cli.render.marking import banded, mark, overlay
from astar_cli.render.scene import Scene
from astar_cli.render.theme import INK, MARKS, PAINTS, TERRAIN, Role

SIDE = 1000  # that a picture aims for
LARGEST_CELL = 40
MOST_FIGURES = 40_000
FONT_SIZE = 13
LETTER = 0.6  # the width of a character, as a share of the font's size
NARROWEST_KEY = 300
PAPER = PAINTS[Role.FLOOR].fill

Point = tuple[float, float]


class Dot(NamedTuple):
    centre: Point
    radius: float
    colour: str


class KeyEntry(NamedTuple):
    """A swatch, which is `Layout.key_font` square, and the text to its right."""

    corner: Point
    colour: str
    text: str


class Layout:
    def __init__(self, scene: Scene, side: int = SIDE) -> None:
        self.scene, maze = scene, scene.maze
        self.cell = max(1, min(LARGEST_CELL, side // max(maze.rows, maze.cols)))
        if scene.figures:
            if maze.rows * maze.cols > MOST_FIGURES:
                raise MazeError(f"figures fit in {MOST_FIGURES:,} cells; use --show explored")
            self.cell = max(LARGEST_CELL, 8 * max(map(len, scene.figures.values())) + 12)
        sizes = (max(1, self.cell // 8), self.cell) if maze.lattice else (self.cell, self.cell)
        # The edges of the blocks, across and down.
        self.xs = [0, *accumulate(sizes[col % 2] for col in range(scene.width))]
        self.ys = [0, *accumulate(sizes[row % 2] for row in range(scene.height))]
        self.size = self.xs[-1], self.ys[-1]
        # Thick enough to see when the whole is in view, but never so thick as to hide a wall.
        visible = max(self.size) // 150
        self.stroke = max(1, self.cell // 4, min(visible, self.cell * scene.corridor * 2 // 5))
        self.route = [self.centre(index) for index in scene.line]
        self.key_font = max(FONT_SIZE, max(self.size) // 60)
        self.key, self.page = self._place_key()

    def centre(self, index: int) -> Point:
        row, col = divmod(index, self.scene.width)
        return (self.xs[col] + self.xs[col + 1]) / 2, (self.ys[row] + self.ys[row + 1]) / 2

    def fills(self) -> bytearray:
        """Each block's code in PAINTS. Dearer floor is browner."""
        scene, fills = self.scene, self.scene.shading.copy()
        if scene.maze.costs is not None and scene.maze.lattice is None:
            overlay(fills, _terrain(scene.maze.costs, scene.maze.ground))
            overlay(fills, scene.shading.translate(_ALL_BUT_FLOOR))
        mark(fills, scene.layers.get(Role.BREACH, ()), Role.BREACH)
        return fills

    def dots(self) -> Iterator[Dot]:
        """The ends and the other marks. One at the edge is moved in, so that it stays whole."""
        width, height = self.size
        radius = max(self.cell * (0.45 if self.scene.figures else 0.36), max(self.size) / 100)
        radius = min(radius, width / 2, height / 2)
        for role, indexes in self.scene.stacked:
            if role == Role.PATH or (role == Role.BREACH and radius <= self.cell / 2):
                continue
            for x, y in map(self.centre, indexes):
                inside = min(max(x, radius), width - radius), min(max(y, radius), height - radius)
                yield Dot(
                    inside, radius / 2 if role == Role.WAYPOINT else radius, PAINTS[role].fill
                )

    def labels(self) -> Iterator[tuple[Point, str, str]]:
        """The centre, text and colour of each figure."""
        for index, text in self.scene.figures.items():
            yield self.centre(index), text, PAPER if self.scene.roles[index] in MARKS[1:] else INK

    def _place_key(self) -> tuple[list[KeyEntry], tuple[int, int]]:
        """The key in rows beneath the maze, and the size of the two together."""
        if not self.scene.key:
            return [], self.size
        font, width = self.key_font, max(self.size[0], NARROWEST_KEY)
        entries, x, y = [], font, self.size[1] + font
        for code, text in self.scene.key.items():
            length = math.ceil(font * (2.5 + LETTER * len(text)))
            if x + length > width and x > font:
                x, y = font, y + 2 * font
            entries.append(KeyEntry((x, y), PAINTS[code].fill, text))
            x += length
            width = max(width, x)
        return entries, (width, y + 2 * font)


_ALL_BUT_FLOOR = byte_table({code: code for code in PAINTS if code != Role.FLOOR})


def _terrain(costs: Sequence[float], ground: bytes) -> bytearray:
    """A shade for each cell that has a cost, in equal steps of its logarithm."""
    prices = set(compress(costs, ground)) - {0} or {1}
    low, high = min(prices), max(prices)
    edges = [low * (high / low) ** (n / len(TERRAIN)) for n in range(len(TERRAIN))]
    return banded(
        array("d", costs), array("d", [*edges, math.inf] if low < high else []), TERRAIN[0]
    )
