"""Turn a scene into the shapes of a picture."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Iterator
from itertools import accumulate, compress, groupby
from typing import NamedTuple

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError, Message, printable
from astar_cli.model.maze import WALL
from astar_cli.options.output import Showing
from astar_cli.render.honeycomb import honeycomb
from astar_cli.render.layout import tiled, titled, with_colour_key, with_rulers
from astar_cli.render.marking import banded, downsampled, mark, overlay
from astar_cli.render.scene import Scene, fences
from astar_cli.render.shapes import (
    CHARACTER_WIDTH,
    FONT_SIZE,
    Dot,
    Ground,
    Picture,
    Point,
    Polyline,
    Shape,
    Text,
)
from astar_cli.render.theme import BLACK, PAINTS, PART_WALL, TERRAIN, WHITE, Role

LARGEST_CELL = 40
SMALLEST_LABELLED_MARK = 5  # in radius
LEAST_MARK, HALO = 0.01, 0.02  # radii, as shares of the picture's longer side
MOST_SCORED_CELLS = 40_000
MOST_LEGIBLE_CELLS = 200  # a side, beyond which nobody follows the walls by eye
MOST_HEXAGONS, SMALLEST_HEXAGON = 300, 6  # a side; and pixels across
FRAME_COLOUR = "#b2b2b2"
HALOS = {Role.START: "#c8ffc8", Role.GOAL: "#ffd0d0"}  # pale enough to be read back as floor


class Style(NamedTuple):
    """How large to draw a maze, and for what."""

    side: int = 1000  # to aim for, though a block is never less than a pixel
    most_blocks: int | None = None  # a side; a larger maze is downsampled
    for_print: bool = False  # thin walls where they can be, and ends that need no colour
    framed: bool = False  # so that open floor is not lost in the white around it


def picture_of(scene: Scene, style: Style, with_key: bool = True) -> Picture:
    """The maze, with a panel for each storey, and the colour key beneath."""
    geometry = _Geometry(scene, style)
    panels = [geometry.storey(rows) for rows in scene.storeys]
    picture = panels[0]
    if len(panels) > 1:
        picture = tiled(panels, [[f"Storey {n + 1}"] for n in range(len(panels))])
    if scene.maze.rules.hex and not geometry.draws_hexagons:
        picture = titled(picture, ["", "The hexagons are too small to draw, and show as squares"])
    if geometry.factor > 1:
        picture = titled(picture, ["", f"Shrunk {geometry.factor} times; walls are blurred"])
    return with_colour_key(picture, scene.colour_key) if with_key else picture


class _Geometry:
    """The size and the place of each block of a scene."""

    def __init__(self, scene: Scene, style: Style) -> None:
        self.scene, self.style = scene, style
        maze, storeys = scene.maze, scene.storeys
        if scene.scores and maze.rows * maze.cols > MOST_SCORED_CELLS:
            advice = Message("use {}", Showing.show.set_to("explored"))
            raise MazeError(f"scores fit in {MOST_SCORED_CELLS:,} cells", advice)
        self.codes = _ground_codes(scene)
        if style.for_print and (margin := maze.appearance.margin):
            mark(self.codes, compress(range(len(margin)), margin), Role.FLOOR)

        # Storeys are tiled in a rough square, and share the picture's side between them.
        longest = max(len(storeys[0]), scene.width)
        longest = max(longest, math.isqrt(len(storeys) * len(storeys[0]) * scene.width))
        self.factor = 1  # blocks a side that are drawn as one
        if style.most_blocks and not scene.scores:
            self.factor = math.ceil(longest / style.most_blocks)

        self.thin_rows, self.thin_cols = self._thin_lines()
        cells = longest // 2 if self.thin_rows else math.ceil(longest / self.factor)
        self.cell = max(1, min(LARGEST_CELL, style.side // max(cells, 1)))
        if style.for_print:
            self.cell = max(self.cell, 16)  # the page scales it, and walls must be thinner
        if scene.scores:
            self.cell = max(LARGEST_CELL, 8 * max(map(len, scene.scores.values())) + 12)
        self.draws_hexagons = bool(maze.rules.hex) and longest <= MOST_HEXAGONS
        if self.draws_hexagons:
            self.cell = max(self.cell + self.cell % 2, SMALLEST_HEXAGON)
        self.xs = self._edges(range(scene.width), self.thin_cols)

    def _thin_lines(self) -> tuple[set[int], set[int]]:
        """The rows and the columns of blocks that are only as thick as a wall."""
        scene = self.scene
        if self.factor > 1 or scene.maze.rules.hex:
            return set(), set()
        if scene.maze.lattice is not None:
            return set(range(0, scene.height, 2)), set(range(0, scene.width, 2))
        if self.style.for_print and not (scene.scores or scene.maze.appearance.picture):
            return _wall_lines(scene.maze.ground, scene.width)
        return set(), set()

    def _edges(self, blocks: range, thin: set[int]) -> list[int]:
        sizes = []
        for block in blocks[:: self.factor]:
            if block not in thin:
                sizes.append(self.cell)
            elif block - 1 in thin or block + 1 in thin:  # half of a double wall
                sizes.append(max(1, self.cell // 16))
            else:
                sizes.append(max(1, self.cell // 8))
        return [0, *accumulate(sizes)]

    def storey(self, rows: range) -> Picture:
        """The ground, the route, the marks and the text of some rows of blocks."""
        scene = self.scene
        blocks = range(rows.start * scene.width, rows.stop * scene.width)
        if self.draws_hexagons:
            picture, centre = honeycomb(scene.maze, self.codes, self.cell)
        else:
            picture, centre = self._squares(rows, blocks)
        picture.shapes.extend(self._fences(blocks, centre))
        picture.shapes.extend(self._route(picture, blocks, centre))
        picture.shapes.extend(self._marks(picture, blocks, centre))
        for index, score in scene.scores.items():
            if index in blocks:
                colour = _text_colour(scene.roles[index])
                picture.shapes.append(Text(centre(index), score, FONT_SIZE, colour, True))
        return self._ruled(picture, blocks, centre) if scene.has_rulers else picture

    def _squares(self, rows: range, blocks: range) -> tuple[Picture, Callable[[int], Point]]:
        """The ground in its frame, and a way to find the centre of each block."""
        scene = self.scene
        codes = self.codes[blocks.start : blocks.stop]
        if self.factor > 1:
            codes = downsampled(codes, scene.width, self.factor, PART_WALL[0])
        xs, ys = self.xs, self._edges(rows, self.thin_rows)
        # Print has the walls as they were read, and not the image that they came from.
        original = None if self.style.for_print else scene.maze.appearance.picture
        picture = Picture(xs[-1], ys[-1], [Ground(codes, xs, ys, original)])

        def centre(index: int) -> Point:
            row, col = divmod(index - blocks.start, scene.width)
            row, col = row // self.factor, col // self.factor
            return (xs[col] + xs[col + 1]) / 2, (ys[row] + ys[row + 1]) / 2

        for index, role in self._haloed_ends(picture, blocks).items():
            radius = HALO * max(picture.width, picture.height)
            picture.shapes.insert(0, Dot(centre(index), radius, HALOS[role], HALOS[role]))
        if self.style.framed or scene.has_rulers or len(scene.storeys) > 1:
            right, bottom = picture.width - 0.5, picture.height - 0.5
            corners = [(0.5, 0.5), (right, 0.5), (right, bottom), (0.5, bottom), (0.5, 0.5)]
            frame = Polyline(corners, 1, FRAME_COLOUR)
            if original:
                picture.shapes.append(frame)
            else:
                picture.shapes.insert(0, frame)  # beneath the walls, so as not to thin them
        return picture, centre

    def _ruled(self, picture: Picture, blocks: range, centre: Callable[[int], Point]) -> Picture:
        """The storey with its cells numbered as in ROW,COL."""
        maze = self.scene.maze
        rows = [row for row in range(maze.rows) if maze.block_index((row, 0)) in blocks]
        ys = {row: centre(maze.block_index((row, 0)))[1] for row in rows}
        xs = {col: centre(maze.block_index((rows[0], col)))[0] for col in range(maze.cols)}
        return with_rulers(picture, ys, xs)

    def _fences(self, blocks: range, centre: Callable[[int], Point]) -> Iterator[Shape]:
        """A line along the edge between each two cells that a thin wall parts."""
        maze, half = self.scene.maze, self.cell / 2
        for here, there in fences(maze):
            if maze.block_index(here) in blocks:
                x, y = centre(maze.block_index(here))
                first = (x + half, y - half) if here[0] == there[0] else (x - half, y + half)
                edge = [first, (x + half, y + half)]
                yield Polyline(edge, max(1, self.cell // 8), PAINTS[Role.WALL].fill)

    def _route(
        self, picture: Picture, blocks: range, centre: Callable[[int], Point]
    ) -> Iterator[Shape]:
        # Thick enough to see when the whole is in view, but never so thick as to hide a wall.
        visible = max(picture.width, picture.height) // 150
        corridor = self.cell * self.scene.corridor // self.factor
        width = max(1, self.cell // 4, min(visible, corridor * 2 // 5))
        colour = PAINTS[Role.PATH].fill
        for line in self.scene.lines:
            if line[0] not in blocks:
                continue
            points = _bends(map(centre, line))
            if len(points) > 1:
                yield Polyline(points, width, colour)
            if len(self.scene.lines) > 1:  # to show where it breaks off and goes on
                yield Dot(points[0], width, colour, colour)
                yield Dot(points[-1], width, colour, colour)

    def _marks(
        self, picture: Picture, blocks: range, centre: Callable[[int], Point]
    ) -> Iterator[Shape]:
        """The ends and the other marks, and the labels on them or on the floor."""
        scene, (width, height, _) = self.scene, picture
        radius = max(self.cell * (0.45 if scene.scores else 0.36), max(width, height) * LEAST_MARK)
        radius = min(radius, width / 2, height / 2)
        shrunk = dict.fromkeys(self._haloed_ends(picture, blocks), 0.45 * self.cell)

        def place(index: int) -> Point:
            """A mark at the edge is moved in, so that it stays whole."""
            (x, y), inset = centre(index), shrunk.get(index, radius)
            return min(max(x, inset), width - inset), min(max(y, inset), height - inset)

        labels = scene.labels | scene.symbols
        for role, indexes in scene.stacked:
            # A wall to open is filled in, and needs a dot only where its block is too small to see.
            if role == Role.PATH or (role == Role.BREACH and radius <= self.cell / 2):
                continue
            size = radius / 2 if role == Role.WAYPOINT else radius
            dots = {place(index): shrunk.get(index, size) for index in indexes if index in blocks}
            for point, size in dots.items():
                yield Dot(point, size, PAINTS[role].fill, is_square=PAINTS[role].shape == "square")
            if self.style.for_print and role in (Role.START, Role.GOAL):
                labels = dict.fromkeys(indexes, "S" if role == Role.START else "E") | labels

        if self.factor > 1:
            return
        for index, label in labels.items():
            room = shrunk.get(index, radius)
            if index in blocks and index not in scene.scores and room >= SMALLEST_LABELLED_MARK:
                text = printable(label)
                size = min(1.4 * room, 1.7 * room / (CHARACTER_WIDTH * len(text)))
                yield Text(place(index), text, size, _text_colour(scene.roles[index]), True)

    def _haloed_ends(self, picture: Picture, blocks: range) -> dict[int, Role]:
        """The ends whose discs would hide a wall, if they were large enough to find.

        Each keeps to its cell, and gets a halo beneath the walls, which only plain floor shows.
        """
        cells = max(picture.width, picture.height) / self.cell
        disc_fits = cells * LEAST_MARK <= 0.45
        if disc_fits or cells > MOST_LEGIBLE_CELLS or self.scene.maze.appearance.picture:
            return {}
        return {
            index: role
            for role in HALOS
            for index in self.scene.layers.get(role, ())
            if index in blocks and self.codes[index] == Role.FLOOR
        }


def _text_colour(code: int) -> str:
    """Black on a light fill and white on a dark one."""
    red, green, blue = bytes.fromhex(PAINTS[code].fill[1:])
    return BLACK if 0.3 * red + 0.6 * green + 0.1 * blue > 128 else WHITE


def _bends(points: Iterator[Point]) -> list[Point]:
    """The same line, without its repeated points or those in the middle of a straight stretch."""
    kept: list[Point] = []
    for (x, y), _ in groupby(points):
        if len(kept) > 1:
            (x0, y0), (x1, y1) = kept[-2:]
            is_in_line = (x1 - x0) * (y - y1) == (y1 - y0) * (x - x1)
            turns_back = (x1 - x0) * (x - x1) + (y1 - y0) * (y - y1) < 0
            if is_in_line and not turns_back:
                kept.pop()
        kept.append((x, y))
    return kept


def _wall_lines(ground: bytes, width: int) -> tuple[set[int], set[int]]:
    """In a maze of corridors, the rows and the columns along which its walls run. Else none.

    Such a maze has wall wherever two of those lines cross, and floor everywhere off them.
    """
    wall_run = bytes([WALL]) * 3  # two corners and the wall between them
    rows = [ground[top : top + width] for top in range(0, len(ground), width)]
    thin_rows = {number for number, row in enumerate(rows) if wall_run in row}
    thin_cols = {col for col in range(width) if wall_run in ground[col::width]}
    wide_cols = set(range(width)) - thin_cols
    for number, row in enumerate(rows):
        if number in thin_rows:
            fits = all(row[col] == WALL for col in thin_cols)
        else:
            fits = all(row[col] != WALL for col in wide_cols)
        if not fits:
            return set(), set()
    return (thin_rows, thin_cols) if thin_rows and thin_cols else (set(), set())


_ALL_BUT_FLOOR = byte_table({code: code for code in PAINTS if code != Role.FLOOR})


def _ground_codes(scene: Scene) -> bytearray:
    """Each block's code in PAINTS. Floor is browner where it costs more or lies higher."""
    maze, codes = scene.maze, scene.shading.copy()
    if maze.lattice is None and (terrain := terrain_codes(scene)):
        overlay(codes, terrain)
        # The terrain covered every shade, so put back all but that of plain floor.
        overlay(codes, scene.shading.translate(_ALL_BUT_FLOOR))
    mark(codes, scene.layers.get(Role.BREACH, ()), Role.BREACH)
    return codes


def terrain_codes(scene: Scene) -> bytearray | None:
    """A shade for each cell, or None if all the floor is alike.

    The shades are equal steps of the relief, or of the logarithm of the cost.
    """
    maze, relief = scene.maze, scene.relief
    values = maze.costs if relief is None else relief
    if values is None:
        return None
    levels = set(compress(values, maze.ground))  # leaves out walls, whose ground is 0
    if relief is None:
        levels.discard(0)  # a cost of 0 has no logarithm, and gets no shade
    if len(levels) < 2:
        return None
    low, high = min(levels), max(levels)
    shares = [n / len(TERRAIN) for n in range(len(TERRAIN))]
    if relief is None:
        edges = [low * (high / low) ** share for share in shares]
    else:
        edges = [low + (high - low) * share for share in shares]
    return banded(array("d", values), array("d", [*edges, math.inf]), TERRAIN[0])
