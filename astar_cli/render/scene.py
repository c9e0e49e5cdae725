"""A scene: a maze under shades, a route and marks. Text and pictures are both drawn from it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, count, pairwise

from astar_cli.buffers import byte_table
from astar_cli.directions import ANY_DIRECTION, EAST, NORTH, SOUTH, WEST, Cell
from astar_cli.model.appearance import Paint
from astar_cli.model.maze import WALL, Maze
from astar_cli.render.formatting import score_format
from astar_cli.render.marking import mark, overlay
from astar_cli.render.theme import CODES, GROUND_SHADES, PAINTS, Role

Site = Cell | tuple[Cell, Cell]  # a cell, or the thin wall between two
CORRIDOR_SAMPLES = 41
SMALL_MAZE = 50  # cells a side, up to which a picture has room to number them all

_RUN = b"|".join(re.escape(bytes([code])) + b"+" for code in PAINTS)


def runs(codes: bytes | bytearray) -> Iterator[tuple[int, int, int]]:
    """Each run of one code, as the code, its start and its stop."""
    return ((codes[run.start()], *run.span()) for run in re.finditer(_RUN, codes))


def glyph_of(code: int, maze: Maze) -> str:
    """The character for a role or a shade. The path and the ends use the maze's own."""
    if code in (Role.PATH, Role.WAYPOINT, Role.STOP):  # all alike, so that the drawing reads back
        return maze.appearance.path
    if code == Role.START:
        return maze.appearance.start
    if code == Role.GOAL:
        return maze.appearance.goal
    return PAINTS[code].glyph


def fences(maze: Maze) -> Iterator[tuple[Cell, Cell]]:
    """In a game level, the neighbouring floor cells that a wall thinner than a cell parts.

    The second of each pair is to the east or to the south of the first.
    """
    exits = maze.features.exits
    if exits is None or maze.appearance.tiles is not None:
        return
    restricted = exits.translate(byte_table({ANY_DIRECTION: 0}, default=1))
    for index in compress(count(), restricted):
        row, col = here = divmod(index, maze.cols)
        for there, out, back in (((row, col + 1), EAST, WEST), ((row + 1, col), SOUTH, NORTH)):
            if maze.is_open(here) and maze.is_open(there):
                can_cross = exits[index] >> out & 1 or exits[maze.index(there)] >> back & 1
                if not can_cross:
                    yield here, there


class Scene:
    """What to draw. Its methods take cells, and its attributes hold indexes of `Maze.blocks`."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        blocks, self.height, self.width = maze.blocks
        self.shading = bytearray(blocks)  # the code in PAINTS of each block's ground or shade
        self.layers: dict[int, Sequence[int]] = {}
        self.lines: list[Sequence[int]] = []  # the route, in the pieces that a picture joins up
        self.symbols: dict[int, str] = {}  # such as those of doors, which no glyph covers
        self.labels: dict[int, str] = {}  # written in a picture only
        self.relief: Sequence[float] | None = None  # for each cell, a level to shade it by
        self.scores: dict[int, str] = {}
        self.colour_key: dict[int, str] = {}  # the meaning of each code that needs explaining
        # Whether a picture numbers the rows and the columns, which it can at any size.
        self.has_rulers = max(maze.rows // maze.features.storeys, maze.cols) <= SMALL_MAZE

    def shade(self, codes: bytes | bytearray) -> None:
        """Give each cell its code, unless that is 0."""
        maze = self.maze
        if maze.lattice is not None:
            cells, codes = codes, bytearray(len(self.shading))
            for row in range(maze.rows):
                first, top = maze.block_index((row, 0)), row * maze.cols
                codes[first : first + 2 * maze.cols : 2] = cells[top : top + maze.cols]
        overlay(self.shading, codes)
        for code in GROUND_SHADES:
            if code in self.colour_key and code not in self.shading:
                del self.colour_key[code]

    def shade_with(self, paint: Paint, mask: bytes, meaning: str) -> None:
        """Give a mechanic's shade to the cells that are 1 in `mask`."""
        self.colour_key[CODES[paint]] = meaning
        self.shade(mask.translate(byte_table({1: CODES[paint]})))

    def mark_with(self, paint: Paint, cells: Iterable[Cell], meaning: str) -> None:
        """Put a mechanic's mark on some cells."""
        self.mark(CODES[paint], cells, meaning)

    def follow(self, segments: Iterable[Sequence[int]]) -> None:
        """Draw a route. Each segment is the indexes of cells that are joined by ordinary steps."""
        self.lines = [self._blocks_along(segment) for segment in segments if segment]
        if len(self.lines) == 1:
            self.layers[Role.PATH] = self.lines[0]  # not copied, since it may be very long
        else:
            self.layers[Role.PATH] = [index for line in self.lines for index in line]

    def straighten(self, waypoints: Sequence[Cell]) -> None:
        """In a picture, draw straight lines between these cells in place of the route."""
        self.mark(Role.WAYPOINT, waypoints)
        self.lines = [self.layers[Role.WAYPOINT]]

    def mark(self, role: int, sites: Iterable[Site], meaning: str | None = None) -> None:
        """Put a mark on some cells or thin walls, and its `meaning` in the colour key."""
        self.layers[role] = [self._block_at(site) for site in sites]
        if meaning and self.layers[role]:
            self.colour_key[role] = meaning

    def write(self, scores: Mapping[int, float]) -> None:
        """Write a number in some cells, which are given by index."""
        written = score_format(scores.values(), decimals=1)
        self.scores = {self._block(index): written(value) for index, value in scores.items()}

    @property
    def stacked(self) -> list[tuple[int, Sequence[int]]]:
        """The layers, from the bottom up."""
        return sorted(self.layers.items())

    @property
    def storeys(self) -> list[range]:
        """The rows of blocks in each storey. Thin-walled storeys share the wall between them."""
        storeys = self.maze.features.storeys
        shared = 0 if self.maze.lattice is None else 1
        height = (self.height - shared) // storeys
        return [range(n * height, (n + 1) * height + shared) for n in range(storeys)]

    @cached_property
    def roles(self) -> bytearray:
        """The topmost code of each block."""
        roles = self.shading.copy()
        for role, indexes in self.stacked:
            mark(roles, indexes, role)
        return roles

    def glyph_at(self, index: int) -> str:
        """The character for whatever is topmost on a block."""
        role = self.roles[index]
        if index in self.symbols and role != Role.FAULT:
            return self.symbols[index]
        return glyph_of(role, self.maze)

    @cached_property
    def corridor(self) -> int:
        """How many blocks wide the floor typically is, along the route or at the marks."""
        if self.lines:
            places = max(self.lines, key=len)
        else:
            places = [index for layer in self.layers.values() for index in layer] or [0]
        sample = places[:: len(places) // CORRIDOR_SAMPLES + 1]
        widths = sorted(map(self._floor_width, sample))
        return widths[len(widths) // 2]

    def _floor_width(self, index: int) -> int:
        blocks = self.maze.blocks[0]
        row, col = divmod(index, self.width)
        across = blocks[row * self.width : (row + 1) * self.width]
        down = blocks[col :: self.width]
        return max(1, min(_floor_run(across, col), _floor_run(down, row)))

    def _block(self, index: int) -> int:
        return self.maze.block_index(divmod(index, self.maze.cols))

    def _block_at(self, site: Site) -> int:
        if isinstance(site[0], int):
            return self.maze.block_index(site)
        return sum(map(self.maze.block_index, site)) // 2

    def _blocks_along(self, cells: Sequence[int]) -> Sequence[int]:
        """Among thin walls, a step also passes through the block between its two cells."""
        if self.maze.lattice is None:
            return cells
        blocks = [self._block(cells[0])]
        for here, there in pairwise(map(self._block, cells)):
            blocks += [(here + there) // 2, there]
        return blocks


def _floor_run(ground: bytes, at: int) -> int:
    """The length of the run of floor that holds `at`."""
    wall_after = (ground + bytes([WALL])).index(WALL, at)
    wall_before = ground.rfind(WALL, 0, at)
    return wall_after - wall_before - 1
