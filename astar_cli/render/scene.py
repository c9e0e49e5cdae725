"""What to draw, whatever it is drawn on: a maze's blocks, and the part that each one plays."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from astar_cli.maze import WALL, Cell, Maze
from astar_cli.render.formatting import figure_format
from astar_cli.render.marking import mark, overlay
from astar_cli.render.theme import PAINTS, Role

Site = Cell | tuple[Cell, Cell]  # a cell, or the thin wall between two
CORRIDOR_SAMPLES = 41

_RUN = b"|".join(re.escape(bytes([code])) + b"+" for code in PAINTS)


def runs(codes: bytearray) -> Iterator[tuple[int, int, int]]:
    """Each run of one code, with where it starts and stops."""
    return ((codes[run.start()], *run.span()) for run in re.finditer(_RUN, codes))


def glyph_of(code: int, maze: Maze) -> str:
    if code in (Role.PATH, Role.WAYPOINT, Role.STOP):  # alike, so that the drawing reads back
        return maze.appearance.path
    own: dict[int, str] = {Role.START: maze.appearance.start, Role.GOAL: maze.appearance.goal}
    return own.get(code) or PAINTS[code].glyph


class Scene:
    """A maze under shades, a route and marks. It is given cells, and gives `Maze.blocks`."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        blocks, self.height, self.width = maze.blocks
        self.shading = bytearray(
            blocks
        )  # for each block, the code in PAINTS of its ground or shade
        self.layers: dict[Role, Sequence[int]] = {}
        self.line: Sequence[int] = ()  # the route, for what can draw at any angle
        self.figures: dict[int, str] = {}
        self.key: dict[int, str] = {}  # what the codes mean that do not go without saying

    def shade(self, codes: bytes | bytearray) -> None:
        """Give each cell its code, unless that is 0."""
        maze = self.maze
        if maze.lattice is not None:
            cells, codes = codes, bytearray(len(self.shading))
            for row in range(maze.rows):
                first, top = maze.block_index((row, 0)), row * maze.cols
                codes[first : first + 2 * maze.cols : 2] = cells[top : top + maze.cols]
        overlay(self.shading, codes)

    def follow(self, route: Sequence[int]) -> None:
        """Draw the route through these cells, which are given by index."""
        if self.maze.lattice is not None and route:
            cells = list(map(self._block, route))
            route = [cells[0], *(i for a, b in pairwise(cells) for i in ((a + b) // 2, b))]
        self.line = self.layers[Role.PATH] = route

    def straighten(self, waypoints: Sequence[Cell]) -> None:
        self.mark(Role.WAYPOINT, waypoints)
        self.line = self.layers[Role.WAYPOINT]

    def mark(self, role: Role, sites: Sequence[Site], meaning: str | None = None) -> None:
        sides = ([site] if isinstance(site[0], int) else site for site in sites)
        self.layers[role] = [sum(map(self.maze.block_index, s)) // len(s) for s in sides]
        if meaning and sites:
            self.key[role] = meaning

    def write(self, figures: Mapping[int, float]) -> None:
        """Write a number in some cells, which are given by index."""
        written = figure_format(figures.values(), decimals=1)
        self.figures = {self._block(index): written(value) for index, value in figures.items()}

    @property
    def stacked(self) -> list[tuple[Role, Sequence[int]]]:
        """The layers, from the bottom up."""
        return sorted(self.layers.items())

    @cached_property
    def roles(self) -> bytearray:
        """The topmost code of each block."""
        roles = self.shading.copy()
        for role, indexes in self.stacked:
            mark(roles, indexes, role)
        return roles

    @cached_property
    def corridor(self) -> int:
        """How many blocks wide the floor typically is, along the route or at the marks."""
        places = self.line or [index for layer in self.layers.values() for index in layer] or [0]
        widths = sorted(map(self._floor_width, places[:: len(places) // CORRIDOR_SAMPLES + 1]))
        return widths[len(widths) // 2]

    def _floor_width(self, index: int) -> int:
        blocks, (row, col) = self.maze.blocks[0], divmod(index, self.width)
        across, down = blocks[index - col : index - col + self.width], blocks[col :: self.width]
        return max(1, min(_floor_run(across, col), _floor_run(down, row)))

    def _block(self, index: int) -> int:
        return self.maze.block_index(divmod(index, self.maze.cols))


def _floor_run(ground: bytes, at: int) -> int:
    return (ground + bytes([WALL])).index(WALL, at) - ground.rfind(WALL, 0, at) - 1
