"""Binary masks: connected components, run lengths and morphology."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from astar_cli.directions import Cell

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]
Points = NDArray[np.intp]  # a row and a column on each line
Edges = NDArray[np.intp]  # where each band of pixels begins, and where the last one ends

SAMPLED_LINES = 300  # each way; enough to measure a width
# Most of a maze's floor lies in runs along a corridor. The runs across one are the shortest.
ACROSS_QUANTILE = 0.15
OCTAGON_SLANT = 1 - 0.5**0.5  # of its radius: how far a regular one reaches along each diagonal


class Components:
    """The connected components of a mask, labelled from 1. The background has the label 0."""

    def __init__(self, mask: Mask, diagonals: bool = False) -> None:
        self.labels: NDArray[np.int32]
        self.labels, self.count = ndimage.label(mask, np.ones((3, 3)) if diagonals else None)

    @cached_property
    def areas(self) -> NDArray[np.intp]:
        """By label: the number of pixels, which is 0 for the background."""
        # Counting runs is quicker than counting pixels.
        flat = self.labels.ravel()
        firsts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
        lengths = np.diff(firsts, append=flat.size)
        areas = np.bincount(flat[firsts], lengths, self.count + 1).astype(np.intp)
        areas[0] = 0
        return areas

    @cached_property
    def boxes(self) -> list[Box]:
        """From label 1 on."""
        boxes: list[Box] = ndimage.find_objects(self.labels)
        return boxes

    @cached_property
    def bounds(self) -> NDArray[np.intp]:
        """By label: the top, left, bottom and right, the last two exclusive."""
        bounds = [(rows.start, cols.start, rows.stop, cols.stop) for rows, cols in self.boxes]
        return np.array([(0, 0, 0, 0), *bounds])

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """By label: the height and the width."""
        return self.bounds[:, 2:] - self.bounds[:, :2]

    @cached_property
    def perimeters(self) -> NDArray[np.intp]:
        """By label: the length of the edge, in sides of pixels."""
        mask = self.labels > 0
        tops, lefts = mask.copy(), mask.copy()
        tops[1:] &= ~mask[:-1]
        lefts[:, 1:] &= ~mask[:, :-1]
        return 2 * (self.overlap(tops) + self.overlap(lefts))

    def overlap(self, mask: Mask) -> NDArray[np.intp]:
        """By label: how many pixels are in `mask`."""
        return np.bincount(self.labels[mask], minlength=self.count + 1)

    def select(self, chosen: Mask) -> Mask:
        """The pixels of the components that are chosen, by label."""
        return np.concatenate([[False], chosen[1:]])[self.labels]


def bounding_box(mask: Mask) -> Box:
    """The box round a mask, or the whole picture if it is empty."""
    rows, cols = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
    if not rows.size:
        return slice(0, mask.shape[0]), slice(0, mask.shape[1])
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def widened(box: Box, by: int) -> Box:
    rows, cols = (slice(max(side.start - by, 0), side.stop + by) for side in box)
    return rows, cols


def around(cell: Cell, radius: int) -> Box:
    row, col = cell
    return widened((slice(row, row + 1), slice(col, col + 1)), radius)


def runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first column and the length of each run in a sample of the rows."""
    sample = mask[:: max(1, len(mask) // SAMPLED_LINES)]
    _, edges = np.nonzero(np.diff(sample, axis=1, prepend=False, append=False))
    return edges[::2], edges[1::2] - edges[::2]


def stroke_width(mask: Mask) -> int:
    """How wide the corridors or the walls in a mask usually are."""
    enclosed = []
    for lines in (mask, mask.T):
        firsts, lengths = runs(lines)
        enclosed.append(lengths[(firsts > 0) & (firsts + lengths < lines.shape[1])])
    lengths = np.sort(np.concatenate(enclosed))
    if not lengths.size:
        return int(min(mask.shape)) if mask.any() else 1
    covered = lengths.cumsum()
    return int(lengths[np.searchsorted(covered, ACROSS_QUANTILE * covered[-1])])


def corridor_width(walls: Mask) -> int:
    """How wide the floor between the walls usually is."""
    return stroke_width(~walls[bounding_box(walls)])


def extents(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first and the last column of the mask in each row. An empty row's are in reverse."""
    width, is_used = mask.shape[1], mask.any(axis=1)
    first = np.where(is_used, mask.argmax(axis=1), width)
    last = np.where(is_used, width - 1 - mask[:, ::-1].argmax(axis=1), -1)
    return first, last


def between(mask: Mask) -> Mask:
    """The pixels with some of the mask on both sides, along their row or along their column."""
    rows, cols = (np.arange(length, dtype=np.int32) for length in mask.shape)
    left, right = np.array(extents(mask), np.int32)
    top, bottom = np.array(extents(mask.T), np.int32)
    in_row = (left[:, None] <= cols) & (cols <= right[:, None])
    in_column = (top <= rows[:, None]) & (rows[:, None] <= bottom)
    filled: Mask = in_row | in_column
    return filled


def exterior(mask: Mask) -> Mask:
    """The pixels round a mask: not between any of it, nor enclosed by pixels that are."""
    gaps = Components(np.pad(~between(mask), 1, constant_values=True)).labels
    outside: Mask = gaps[1:-1, 1:-1] == gaps[0, 0]
    return outside


def dilated(mask: Mask, radius: int) -> Mask:
    """The mask grown by an octagon, which is round enough and many times quicker than a disc."""
    slant = min(round(radius * OCTAGON_SLANT), (radius - 1) // 2)
    straight = radius - 2 * slant
    grown = mask.copy()
    for down, right, reach in ((0, 1, straight), (1, 0, straight), (1, 1, slant), (1, -1, slant)):
        done = 0
        while step := min(2 * done + 1, reach - done):  # each pass triples the length of a line
            here, there = zip(_overlap(down * step), _overlap(right * step))
            before = grown.copy()
            grown[here] |= before[there]
            grown[there] |= before[here]
            done += step
    return grown


def _overlap(shift: int) -> tuple[slice, slice]:
    """The parts of a line, and of its copy moved along by `shift`, that lie on each other."""
    head, tail = slice(0, -abs(shift) or None), slice(abs(shift), None)
    return (tail, head) if shift > 0 else (head, tail)


def closed(mask: Mask, size: tuple[int, int]) -> Mask:
    """Morphological closing: every gap is filled that a rectangle of this size does not fit in."""
    odd = [side | 1 for side in size]  # only an odd side has a middle pixel
    padded = np.pad(mask, max(odd))
    filled: Mask = ndimage.minimum_filter(ndimage.maximum_filter(padded, odd), odd)
    return filled[max(odd) : -max(odd), max(odd) : -max(odd)]


def boundary(mask: Mask) -> Mask:
    """The pixels of a mask that lie beside its outside, or at the picture's edge."""
    edge = mask.copy()
    edge[1:-1, 1:-1] &= ~(mask[:-2, 1:-1] & mask[2:, 1:-1] & mask[1:-1, :-2] & mask[1:-1, 2:])
    return edge


def perimeter(mask: Mask) -> int:
    """The length of a mask's edge, in sides of pixels."""
    padded = np.pad(mask, 1)
    return sum(int(np.count_nonzero(np.diff(padded, axis=axis))) for axis in (0, 1))


def nearest(pixels: NDArray[np.intp], point: tuple[float, float]) -> Cell:
    """The one of these rows and columns that is nearest to `point`; of equals, the first."""
    row, col = pixels[((pixels - point) ** 2).sum(axis=1).argmin()]
    return int(row), int(col)
