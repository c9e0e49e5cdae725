"""Rasterisation: the cells whose centres a shape covers, and the steps that cross it.

A point is the complex number x + yj, with y downwards. A shape includes its outline.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from astar_cli.directions import ANY_DIRECTION, STEPS
from astar_cli.errors import MazeError

Points = NDArray[np.complex128]
PointOrPoints = TypeVar("PointOrPoints", complex, Points)
Floats = NDArray[np.float64]
Indexes = NDArray[np.int64]
Mask = NDArray[np.bool_]
# For each cell, the set of directions whose steps are barred, and COVERED.
Raster = NDArray[np.uint16]

COVERED = 1 << 8
ELLIPSE_SIDES = 64
TOLERANCE = 1e-6  # in cells: a shape this near a point touches it
MOST_CROSSINGS = 2**23  # of the shapes' edges with the rows, columns or diagonals of the grid
MOST_STAMP_CELLS = 2**16  # that the shapes of one tile may span
MOST_STAMPED = 2**32  # those cells, times the copies of the tile


class Shape(NamedTuple):
    """A filled polygon, or a polyline."""

    points: Points
    filled: bool

    @property
    def middle(self) -> complex:
        """The centre of its bounding box."""
        x, y = self.points.real, self.points.imag
        return complex(x.min() + x.max(), y.min() + y.max()) / 2

    def moved(self, offset: complex) -> "Shape":
        return Shape(self.points + offset, self.filled)

    def with_points(self, points: Points) -> "Shape":
        return Shape(points, self.filled)


def rectangle(size: complex) -> Shape:
    """A rectangle with its top left corner at 0."""
    corners = np.array([0, size.real, size, size.imag * 1j])
    return Shape(corners, filled=bool(size.real and size.imag))


def ellipse(size: complex) -> Shape:
    """The ellipse that fits `rectangle(size)`, as a polygon."""
    circle = np.exp(2j * np.pi * np.arange(ELLIPSE_SIDES) / ELLIPSE_SIDES)
    return Shape(stretched(circle + (1 + 1j), size / 2), filled=bool(size.real and size.imag))


def capsule(size: complex) -> Shape:
    """`rectangle(size)` with its two shorter sides rounded to half circles, as a polygon."""
    radius = min(size.real, size.imag) / 2
    arc = radius * np.exp(1j * np.linspace(0, np.pi / 2, ELLIPSE_SIDES // 4 + 1))
    centres = rectangle(size - 2 * radius * (1 + 1j)).moved(radius * (1 + 1j)).points
    corners = [centre + arc * turn for centre, turn in zip(centres, (-1, -1j, 1, 1j))]
    return Shape(np.concatenate(corners), filled=bool(radius))


def stretched(points: PointOrPoints, scale: complex) -> PointOrPoints:
    """The points with each x multiplied by the x of `scale`, and each y by its y."""
    x, y = points.real * scale.real, points.imag * scale.imag
    return x + 1j * y


def rasterise(shapes: Sequence[Shape], rows: int, cols: int) -> Raster:
    """What the shapes cover and bar, where the centre of cell r,c is the point c + rj."""
    raster = np.zeros((rows, cols), np.uint16)
    if not shapes:
        return raster
    edges = _Edges.of(shapes)
    raster[_interior(edges, rows, cols)] = COVERED
    for step in ((0, 1), (1, 0), (1, 1), (-1, 1)):
        _bar_steps(raster, edges, step)
    return raster


def exits_of(raster: Raster, walls: Mask, wrap: bool) -> bytes | None:
    """For each cell, the directions in which it may be left; None if the walls say it all."""
    if not (raster & ANY_DIRECTION).any():
        return None
    rows, cols = walls.shape
    cells = np.where(walls, raster | COVERED, raster)
    padded = np.pad(cells, 1, "wrap") if wrap else np.pad(cells, 1, constant_values=COVERED)
    barred = np.zeros(walls.shape, np.uint8)
    for direction, (down, right) in enumerate(STEPS):
        targets = padded[1 + down :, 1 + right :][:rows, :cols]
        # Across a wrapped edge, each cell knows only of the shapes on its own side.
        there, back = 1 << direction, 1 << STEPS.index((-down, -right))
        is_crossed = (cells & there != 0) | (targets & back != 0)
        barred[is_crossed & ~walls & (targets & COVERED == 0)] |= there
    return (~barred).tobytes() if barred.any() else None


class _Edges(NamedTuple):
    """The straight edges of several shapes."""

    starts: Points
    ends: Points
    owners: Indexes  # the number of each edge's shape
    filled: Mask  # whether that shape is filled

    @classmethod
    def of(cls, shapes: Sequence[Shape]) -> "_Edges":
        starts = np.concatenate([shape.points for shape in shapes])
        if not (np.abs(starts) < 1e12).all():
            raise ValueError("a shape has no finite place")
        counts = np.array([len(shape.points) for shape in shapes])
        filled = np.array([shape.filled for shape in shapes])
        lasts = np.cumsum(counts) - 1
        ends = np.roll(starts, -1)
        # A polygon's last edge closes it. A polyline's has no length.
        ends[lasts] = starts[np.where(filled, lasts - counts + 1, lasts)]
        owners = np.repeat(np.arange(len(shapes)), counts)
        return cls(starts, ends, owners, filled[owners])


def _interior(edges: _Edges, rows: int, cols: int) -> Mask:
    """The centres inside the polygons, by scan lines and the even-odd rule."""
    starts, ends, owners = (column[edges.filled] for column in edges[:3])
    top, bottom = np.minimum(starts.imag, ends.imag), np.maximum(starts.imag, ends.imag)
    edge, row = _whole_numbers(np.ceil(top), np.ceil(bottom) - 1, range(rows))
    run = ends[edge] - starts[edge]
    x = starts.real[edge] + (row - starts.imag[edge]) * run.real / run.imag

    # Along one row, a polygon's crossings lead in and out by turns.
    order = np.lexsort((x, row, owners[edge]))
    row, col = row[order], np.ceil(x[order]).clip(0, cols).astype(np.int64)
    depth = np.zeros((rows, cols + 1), np.int32)
    np.add.at(depth, (row[0::2], col[0::2]), 1)
    np.add.at(depth, (row[1::2], col[1::2]), -1)
    return depth.cumsum(axis=1, dtype=np.int32)[:, :cols] > 0


def _bar_steps(raster: Raster, edges: _Edges, step: tuple[int, int]) -> None:
    """Mark what the edges touch on the lines that run through the centres in one direction."""
    down, right = step
    edge, row, col, fraction = _crossings(edges, step, *raster.shape)
    at_centre = fraction < TOLERANCE
    _mark(raster, row[at_centre], col[at_centre], COVERED)

    crossed = ~at_centre
    if down and right:
        # To graze the corner of a covered cell is to cut a wall's corner, as --corners may allow.
        beside_wall = _is_covered(raster, row + down, col) | _is_covered(raster, row, col + right)
        crossed &= ~(edges.filled[edge] & (np.abs(fraction - 0.5) < TOLERANCE) & beside_wall)
    row, col = row[crossed], col[crossed]
    _mark(raster, row, col, 1 << STEPS.index(step))
    _mark(raster, row + down, col + right, 1 << STEPS.index((-down, -right)))


def _crossings(
    edges: _Edges, step: tuple[int, int], rows: int, cols: int
) -> tuple[Indexes, Indexes, Indexes, Floats]:
    """Where edges meet steps in one direction.

    For each meeting: the edge, the row and column where the step begins, and how far along it is.
    """
    down, right = step

    def along_and_across(points: Points) -> tuple[Floats, Floats]:
        """Coordinates in which a step adds 1 to the first, and the second numbers its line."""
        if right:
            return points.real, points.imag - down * points.real
        return points.imag, points.real

    (u0, v0), (u1, v1) = along_and_across(edges.starts), along_and_across(edges.ends)
    lines = range(-cols, rows + cols)
    edge, line = _whole_numbers(
        np.ceil(np.minimum(v0, v1) - TOLERANCE), np.floor(np.maximum(v0, v1) + TOLERANCE), lines
    )
    # An edge that lies on a line meets it at its start. The next edge has its end.
    rise = (v1 - v0)[edge]
    share = np.divide(line - v0[edge], rise, out=np.zeros(len(edge)), where=abs(rise) > TOLERANCE)
    u = u0[edge] + share.clip(0, 1) * (u1 - u0)[edge]
    whole = np.floor(u + TOLERANCE).astype(np.int64)
    if right:
        return edge, line + down * whole, whole, u - whole
    return edge, whole, line, u - whole


def _whole_numbers(firsts: Floats, lasts: Floats, within: range) -> tuple[Indexes, Indexes]:
    """Every whole number of each range from first to last, after the index of that range."""
    lows = np.maximum(firsts, within.start).astype(np.int64)
    highs = np.minimum(lasts, within.stop - 1).astype(np.int64)
    counts = np.maximum(highs - lows + 1, 0)
    if counts.sum() > MOST_CROSSINGS:
        raise MazeError(
            "the shapes' outlines are too long", f"the limit is {MOST_CROSSINGS:,} tiles"
        )
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, lows[owner] + np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]


def _inside(raster: Raster, row: Indexes, col: Indexes) -> Mask:
    rows, cols = raster.shape
    inside: Mask = (row >= 0) & (row < rows) & (col >= 0) & (col < cols)
    return inside


def _is_covered(raster: Raster, row: Indexes, col: Indexes) -> Mask:
    covered = _inside(raster, row, col)
    covered[covered] = raster[row[covered], col[covered]] & COVERED != 0
    return covered


def _mark(raster: Raster, row: Indexes, col: Indexes, bits: int) -> None:
    inside = _inside(raster, row, col)
    raster[row[inside], col[inside]] |= bits


def stamp(raster: Raster, shapes: Sequence[Shape], rows: Indexes, cols: Indexes) -> None:
    """Add the shapes once for each row and column given, moved by that many cells."""
    points = np.concatenate([shape.points for shape in shapes])
    top, left = (int(np.floor(axis.min())) - 1 for axis in (points.imag, points.real))
    bottom, right = (int(np.ceil(axis.max())) + 1 for axis in (points.imag, points.real))
    height, width = bottom - top + 1, right - left + 1
    if height * width > MOST_STAMP_CELLS or height * width * len(rows) > MOST_STAMPED:
        raise MazeError("a tile's collision shapes are too large for the map's grid")
    moved = [shape.moved(-complex(left, top)) for shape in shapes]
    pattern = rasterise(moved, height, width)
    for row, col in np.argwhere(pattern):
        _mark(raster, rows + top + row, cols + left + col, pattern[row, col])
