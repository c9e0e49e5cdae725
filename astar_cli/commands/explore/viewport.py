"""Which part of a maze is on the screen, and how large. Places are blocks, as in `Maze.blocks`."""

import math
from typing import NamedTuple

from PIL import Image

from astar_cli.hexagons import ROWS
from astar_cli.model.maze import Maze

Size = tuple[int, int]  # columns and lines
Box = tuple[int, int, int, int]  # left, top, right and bottom
BOX_LINES = 3  # for G, H and F
ZOOM_STEP = 1.5


class Zoom(NamedTuple):
    """The characters that a cell takes. Below one, several share a character."""

    across: float
    down: float


HALVES, DOTS = Zoom(1, 1 / 2), Zoom(1 / 2, 1 / 4)  # a cell is half a character, or a Braille dot


class Axis(NamedTuple):
    """Even and odd blocks have a size each, since among thin walls the even ones are the walls."""

    blocks: int
    even: float
    odd: float
    stagger: int = 0  # the characters by which every other line of hexagons is shifted
    origin: int = 0  # how many characters lie before the screen's edge

    def start(self, block: int) -> float:
        return block // 2 * (self.even + self.odd) + block % 2 * self.even - self.origin

    def middle(self, block: int) -> int:
        return math.floor((self.start(block) + self.start(block + 1)) / 2)

    def block_at(self, place: float) -> int:
        pairs, rest = divmod(place + self.origin, self.even + self.odd)
        return 2 * int(pairs) + (rest >= self.even)

    def nearest(self, character: int) -> int:
        return max(0, min(self.block_at(character + 0.49), self.blocks - 1))

    def visible(self, room: int) -> range:
        return range(
            max(0, self.block_at(-self.stagger)), min(self.blocks, self.block_at(room - 0.01) + 1)
        )

    @property
    def length(self) -> int:
        return math.ceil(self.start(self.blocks) + self.stagger + self.origin - 1e-9)

    def moved(self, by: float, room: int) -> "Axis":
        """Panned, but never off the maze. A maze that fits is centred."""
        if self.length <= room:
            return self._replace(origin=(self.length - room + 1) // 2)
        return self._replace(origin=max(0, min(round(self.origin + by), self.length - room)))

    def showing(self, block: int, room: int, margin: float) -> "Axis":
        """Panned as little as shows a block, with a share of the room as a margin."""
        first = self.start(block) - margin * room
        last = self.start(block + 1) + self.stagger + margin * room
        return self.moved(first if first < 0 else max(0, last - room), room)


class Viewport:
    """It shows the whole maze as large as it can, until the person zooms or pans."""

    def __init__(self) -> None:
        self.size: Size = (1, 1)
        self.zoom = HALVES
        self.x = self.y = Axis(1, 1, 1)
        self._zooms = [HALVES]
        self._chosen: int | None = None

    def arrange(self, maze: Maze, digits: int, size: Size) -> None:
        """Take a new maze or a new size. A box has room for scores of so many `digits`."""
        self._maze, self.size, self._zooms = maze, size, zooms(maze, digits, size)
        if self._chosen is not None:
            self._take(self._chosen)
            return
        self._take(self._zooms.index(fitting_zoom(maze, digits, size)))
        left, top, right, bottom = _extent(maze)
        x, y = self.x.start(left) + self.x.start(right), self.y.start(top) + self.y.start(bottom)
        self._pan((x - size[0]) / 2, (y - size[1]) / 2)

    def zoom_by(self, levels: int, block: tuple[int, int]) -> None:
        """Zoom in or out, and keep a block where it is."""
        x, y = self.x.middle(block[1]), self.y.middle(block[0])
        self._chosen = max(0, self._zooms.index(self.zoom) - levels)
        self._take(self._chosen)
        self._pan(self.x.middle(block[1]) - x, self.y.middle(block[0]) - y)
        self.reveal(block, margin=0)

    def _take(self, level: int) -> None:
        self.zoom = self._zooms[min(level, len(self._zooms) - 1)]
        x, y = _axes(self._maze, self.zoom)
        self.x, self.y = x._replace(origin=self.x.origin), y._replace(origin=self.y.origin)
        self._pan(0, 0)

    def pan(self, right: float, down: float) -> None:
        self._chosen = self._zooms.index(self.zoom)
        self._pan(right, down)

    def _pan(self, right: float, down: float) -> None:
        self.x, self.y = self.x.moved(right, self.size[0]), self.y.moved(down, self.size[1])

    def reveal(self, block: tuple[int, int], margin: float = 1 / 6) -> None:
        self.x = self.x.showing(block[1], self.size[0], margin)
        self.y = self.y.showing(block[0], self.size[1], margin)

    def block_at(self, x: int, y: int) -> tuple[int, int]:
        right, down = self.shift(self.y.nearest(y), self.x.nearest(x))
        return self.y.nearest(y - down), self.x.nearest(x - right)

    def shift(self, row: int, col: int) -> tuple[int, int]:
        """How many characters right and down a hexagon is drawn from where a square would be."""
        is_shifted = self._maze.rules.tiling.centre((row, col)) != (row, col)
        return (self.x.stagger, self.y.stagger) if is_shifted else (0, 0)

    def area(self, row: int, col: int) -> Box:
        """The characters of a block, where that takes one or more."""
        x, y = self.shift(row, col)
        left, right = x + int(self.x.start(col)), x + int(self.x.start(col + 1))
        return left, y + int(self.y.start(row)), right, y + int(self.y.start(row + 1))


def zooms(maze: Maze, digits: int, size: Size) -> list[Zoom]:
    """From the largest boxes down to one at which the whole maze fits."""
    boxes = [Zoom(digits + 9, 5), Zoom(digits + 5, BOX_LINES), Zoom(digits + 2, BOX_LINES)]
    _, height, width = maze.blocks
    whole, known = _to_fit((0, 0, width, height), size), _to_fit(_extent(maze), size)
    scales = {whole, *(known * ZOOM_STEP**power for power in range(-20, 20))}
    shrunk = [Zoom(each, each / 2) for each in scales if whole <= each < DOTS.across]
    return [*boxes, Zoom(4, 2), Zoom(2, 1), HALVES, DOTS, *sorted(shrunk, reverse=True)]


def fitting_zoom(maze: Maze, digits: int, size: Size) -> Zoom:
    left, top, right, bottom = _extent(maze)
    *larger, least = zooms(maze, digits, size)
    for zoom in larger:
        x, y = _axes(maze, zoom)
        width = x.start(right) - x.start(left) + x.stagger
        height = y.start(bottom) - y.start(top) + y.stagger
        if round(width, 6) <= size[0] and round(height, 6) <= size[1]:
            return zoom
    return least


def _to_fit(box: Box, size: Size) -> float:
    left, top, right, bottom = box
    return min(size[0] / (right - left), 2 * size[1] / (bottom - top))


def _extent(maze: Maze) -> Box:
    """All of a maze; but of a robot's map, the known ground with a margin for its walls."""
    ground, height, width = maze.blocks
    floor = Image.frombuffer("L", (width, height), ground).getbbox() if maze.frame else None
    if floor is None:
        return 0, 0, width, height
    left, top, right, bottom = floor
    margin = max(right - left, bottom - top) // 30 + 1
    return (
        max(0, left - margin),
        max(0, top - margin),
        min(width, right + margin),
        min(height, bottom + margin),
    )


def _axes(maze: Maze, zoom: Zoom) -> tuple[Axis, Axis]:
    _, height, width = maze.blocks
    wall = zoom if maze.lattice is None else Zoom(min(zoom.across, 2), min(zoom.down, 1))
    x, y = Axis(width, wall.across, zoom.across), Axis(height, wall.down, zoom.down)
    if (stagger := maze.rules.tiling.stagger) is None:
        return x, y
    if stagger[0] == ROWS:
        return x._replace(stagger=int(zoom.across / 2)), y
    return x, y._replace(stagger=int(zoom.down / 2))
