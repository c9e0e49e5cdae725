"""A picture as shapes, in pixels from the top left. PNG, GIF, SVG and PDF all draw these."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from astar_cli.render.scene import runs
from astar_cli.render.theme import BLACK, PART_WALL, WHITE, Role

FONT_SIZE = 13
CHARACTER_WIDTH = 0.6  # as a share of the font's size

Point = tuple[float, float]


class Ground(NamedTuple):
    """A grid of filled blocks. `xs` and `ys` are their edges, from 0."""

    codes: bytes | bytearray  # in PAINTS, row after row
    xs: Sequence[int]
    ys: Sequence[int]
    # Gives the Pillow image that the maze was read from, which replaces plain wall and floor.
    original: Callable[[], Any] | None

    def rectangles(self) -> dict[int, list[tuple[int, int, int, int]]]:
        """For each code that needs painting, the left, top, width and height of its runs."""
        hidden = {Role.FLOOR, Role.WALL, *PART_WALL} if self.original else {Role.FLOOR}
        width = len(self.xs) - 1
        found: dict[int, list[tuple[int, int, int, int]]] = {}
        for row, (top, bottom) in enumerate(pairwise(self.ys)):
            for code, start, stop in runs(self.codes[row * width : (row + 1) * width]):
                if code not in hidden:
                    left, right = self.xs[start], self.xs[stop]
                    found.setdefault(code, []).append((left, top, right - left, bottom - top))
        return found


class Polygons(NamedTuple):
    """Copies of one polygon, whose `corners` are measured from each of its `centres`."""

    corners: Sequence[Point]
    centres: Sequence[Point]
    colour: str
    outline: str

    def each(self) -> Iterator[list[Point]]:
        for x, y in self.centres:
            yield [(x + right, y + down) for right, down in self.corners]


class Polyline(NamedTuple):
    points: Sequence[Point]
    width: int
    colour: str


class Dot(NamedTuple):
    """A disc, or a square that would just hold it."""

    centre: Point
    radius: float
    colour: str
    outline: str = WHITE
    is_square: bool = False


class Text(NamedTuple):
    """One line of text. `place` is its centre, or else the middle of its left edge."""

    place: Point
    text: str
    size: float
    colour: str = BLACK
    is_centred: bool = False


class Inset(NamedTuple):
    """A picture within another."""

    corner: Point
    picture: Picture


Shape = Ground | Polygons | Polyline | Dot | Text | Inset


class Picture(NamedTuple):
    """Shapes on white, from the bottom up."""

    width: int
    height: int
    shapes: list[Shape]

    @property
    def font_size(self) -> int:
        """For text that is legible when the whole is in view, and does not dwarf a narrow strip."""
        shorter, longer = sorted((self.width, self.height))
        return max(FONT_SIZE, min(longer // 60, shorter // 8))

    def texts(self) -> Iterator[str]:
        for shape in self.shapes:
            if isinstance(shape, Text):
                yield shape.text
            elif isinstance(shape, Inset):
                yield from shape.picture.texts()
