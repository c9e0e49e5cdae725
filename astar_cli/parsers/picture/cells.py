"""Recover the cells of a square maze from its picture."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from astar_cli.directions import Cell
from astar_cli.parsers.picture.masks import Edges, Mask, bounding_box, runs, stroke_width
from astar_cli.parsers.picture.reading import Reading

MIN_CELLS = 2  # along a side
MIN_BLOCK = 0.6  # corridors; smaller blocks could redraw anything
OBLONG = 2  # how many times as long as it is wide a cell may be
IN_STEP = 0.6  # how well the walls must keep to a stride, from 0 to 1
NEARLY_BEST = 0.8  # walls that keep to a stride keep to half of it too
SLACK = 0.2  # of a corridor: how far a wall may be drawn from its place
FLAW = 0.2  # the share of a wall, a gap or a block that may be drawn otherwise
MAX_COVERED = 0.1  # the share of a cell that may be covered


class CellGrid(NamedTuple):
    """A maze as blocks. In a lattice every other band is a line of walls, as in `Maze`."""

    walls: Mask
    bands: tuple[Edges, Edges]
    is_lattice: bool

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = (side // 2 if self.is_lattice else side for side in self.walls.shape)
        return rows, cols

    def pixel(self, cell: Cell) -> Cell:
        """The middle of a cell."""
        row, col = (int(self._middles(axis)[cell[axis]]) for axis in (0, 1))
        return row, col

    def pixels(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        """The middles of many cells, each a row and a column."""
        return np.column_stack([self._middles(axis)[cells[:, axis]] for axis in (0, 1)])

    def cell(self, pixel: Cell) -> Cell:
        """The cell nearest to a pixel."""
        row, col = (int(abs(self._middles(axis) - pixel[axis]).argmin()) for axis in (0, 1))
        return row, col

    def _middles(self, axis: int) -> Edges:
        edges = self.bands[axis]
        middles = (edges[:-1] + edges[1:] - 1) // 2
        return middles[1::2] if self.is_lattice else middles


def find_grid(reading: Reading) -> CellGrid | None:
    """The cells that redraw the picture: with walls between them, or else as solid blocks."""
    if board := reading.board:
        rows, cols = ((edges[:-1] + edges[1:]) // 2 for edges in board.edges)
        return _grid_of_blocks(reading.walls[np.ix_(rows, cols)], board.edges)
    outline = reading.outline if reading.is_maze else None
    spots = [spot for spot in reading.spots if not outline or outline.inside[spot.middle]]
    if len(spots) > 2:
        return None  # they are obstacles, which `reading.walls` lacks
    walls = outline.inside & ~outline.floor if outline else reading.walls.copy()
    for dot in reading.dots:
        dot.paint(walls, False)
    boxes = []
    if not outline:
        boxes.append((slice(0, None), slice(0, None)))
    if reading.outline:
        boxes.append(bounding_box(walls))
    for box in boxes:
        grid = _lattice(walls[box], reading.corridor) or _blocks(walls[box], reading.corridor)
        if grid and _is_squarish(grid):
            rows, cols = (band + side.start for band, side in zip(grid.bands, box))
            return grid._replace(bands=(rows, cols))
    return None


def _lattice(walls: Mask, corridor: int) -> CellGrid | None:
    """The cells with thin walls between them that redraw the picture, if any do."""
    thickness = stroke_width(walls)
    reach = thickness / 2 + int(SLACK * corridor)
    bands = []
    for lines in (walls.T, walls):
        length = lines.shape[1]
        firsts, lengths = runs(lines)
        middles = (firsts + lengths / 2)[lengths < thickness + corridor / 2]
        count = next(_counts(middles - thickness / 2, length - thickness), None)
        if count is None:
            return None
        posts = np.linspace(thickness / 2, length - thickness / 2, count + 1)
        bands.append(np.add.outer(posts, [-reach, reach]).ravel().round().clip(0, length))
    rows, cols = (band.astype(np.intp) for band in bands)
    if min(np.diff(rows).min(), np.diff(cols).min()) < 1:
        return None
    # A wall is whole if it is there, however thinly, all along its side of the cell.
    across = _shares(np.logical_or.reduceat(walls, rows[:-1], 0), cols, 1)
    down = _shares(np.logical_or.reduceat(walls, cols[:-1], 1), rows, 0)
    shares = _shares(_shares(walls, cols, 1), rows, 0)
    posts, cells = shares[::2, ::2] > 0, shares[1::2, 1::2]
    shares[::2, 1::2] = across[::2, 1::2]
    shares[1::2, ::2] = down[1::2, ::2]
    shares[::2, ::2] = posts
    blocks = shares > 0.5
    # Every wall ends in a post.
    beside = np.pad(blocks, 1)
    joined = beside[:-2:2, 1::2] | beside[2::2, 1::2] | beside[1::2, :-2:2] | beside[1::2, 2::2]
    if cells.max() > MAX_COVERED or abs(shares - blocks).max() > FLAW or (joined & ~posts).any():
        return None
    return CellGrid(blocks, (rows, cols), is_lattice=True)


def _blocks(walls: Mask, corridor: int) -> CellGrid | None:
    """The solid blocks that redraw the picture, if any do."""
    bands = []
    for lines in (walls.T, walls):
        length = lines.shape[1]
        # The middle of a run of blocks is on a half block, however much blur has grown the walls.
        middles = np.concatenate([first + run / 2 for first, run in map(runs, (lines, ~lines))])
        count = next((halves // 2 for halves in _counts(middles, length) if halves % 2 == 0), 0)
        if not MIN_CELLS <= count <= length / (MIN_BLOCK * corridor):
            return None
        bands.append(np.linspace(0, length, count + 1).round().astype(np.intp))
    rows, cols = bands
    if stroke_width(walls) < MIN_BLOCK * min(np.diff(rows).min(), np.diff(cols).min()):
        return None  # thin walls would pass for the blur between blocks
    shares = _shares(_shares(walls, _cores(cols), 1)[:, ::2], _cores(rows), 0)[::2]
    blocks = shares > 0.5
    if abs(shares - blocks).max() > FLAW:
        return None
    return _grid_of_blocks(blocks, (rows, cols))


def _grid_of_blocks(blocks: Mask, bands: tuple[Edges, Edges]) -> CellGrid:
    """Blocks are a lattice where every other one is a post, and those between them are cells."""
    is_odd = all(side % 2 for side in blocks.shape)
    is_lattice = is_odd and blocks[::2, ::2].all() and not blocks[1::2, 1::2].any()
    return CellGrid(blocks, bands, bool(is_lattice))


def _is_squarish(grid: CellGrid) -> bool:
    shorter, longer = sorted(band[-1] / side for band, side in zip(grid.bands, grid.shape))
    return bool(longer <= OBLONG * shorter)


def _counts(places: NDArray[np.float64], span: int) -> Iterator[int]:
    """Into how many equal steps `span` may divide, for `places` to fall between them.

    These are the peaks of the Fourier transform of the places, the lowest frequency first.
    """
    if not places.size or span < MIN_CELLS:
        return
    halves = np.bincount(np.rint(2 * places).astype(np.intp) % (2 * span), minlength=2 * span)
    in_step = np.fft.fft(halves).real / places.size
    in_step = np.append(in_step, 1)[MIN_CELLS:]  # at a pixel a step, all is in step
    coarse = in_step[: span // 2].max(initial=0)
    for count in np.flatnonzero(in_step >= max(IN_STEP, NEARLY_BEST * coarse)):
        yield MIN_CELLS + int(count)


def _cores(edges: Edges) -> Edges:
    """Bands that are by turns the middle of a block, and the blur between two."""
    slack = (SLACK * np.diff(edges)).round().astype(np.intp)
    return np.column_stack([edges[:-1] + slack, edges[1:] - slack]).ravel()


def _shares(values: Mask | NDArray[np.float32], edges: Edges, axis: int) -> NDArray[np.float32]:
    """The mean over each band."""
    within = values[: edges[-1]] if axis == 0 else values[:, : edges[-1]]
    sums: NDArray[np.float32] = np.add.reduceat(within, edges[:-1], axis, np.float32)
    sums /= np.expand_dims(np.maximum(np.diff(edges), 1), 1 - axis)
    return sums
