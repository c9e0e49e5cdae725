"""Find the spots that may mark the ends in a picture."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from astar_cli.directions import Cell
from astar_cli.parsers.picture.binarise import BLUR, MID_GREY
from astar_cli.parsers.picture.colours import COLOURED, TINTED, Levels, Pixels
from astar_cli.parsers.picture.masks import Box, Components, Mask, boundary, nearest, widened

STRONGER = 2.5  # how many times as strong as the ground a spot of its hue must be
SAME_HUE = 24  # of 256 round the colour wheel
GREEN = range(50, 125)
BROAD_HUES = 3  # the ground's, the walls' and a drawn route's
COMPACT = 0.25  # the least share of the square round it that a spot fills
SPARSE = 0.5  # the most of its box that the walls of a small coloured maze fill
SPECK = 1 / 16  # of the largest spot; JPEG leaves smaller ones
MAX_WIDTH = 2.5  # corridors: a spot is no wider than this,
MAX_SHARE = 1 / 8  # or than this share of the picture
FRINGE = 0.3  # corridors; beside coloured walls, a smaller patch is their fringe
MAX_SPOTS = 60  # with more, the colour is in the walls
MIN_DISC_FILL, MAX_DISC_FILL = 0.65, 0.88  # of the square round it; a true disc fills π/4
MIN_DISC = 5  # pixels across


class Spot(NamedTuple):
    """A dot: the pixels of `mask`, which lies over `box` of the picture."""

    box: Box
    mask: Mask
    middle: Cell
    green: bool = False

    @property
    def area(self) -> int:
        return int(self.mask.sum())

    @property
    def radius(self) -> float:
        return math.hypot(*self.mask.shape) / 2

    def holds(self, cell: Cell) -> bool:
        row, col = cell[0] - self.box[0].start, cell[1] - self.box[1].start
        height, width = self.mask.shape
        return 0 <= row < height and 0 <= col < width and bool(self.mask[row, col])

    def paint(self, mask: Mask, value: bool) -> None:
        mask[self.box][self.mask] = value


def coloured_spots(
    picture: Image.Image, chroma: Levels, lightness: Levels, corridor: int
) -> list[Spot]:
    """The dots of a colour that neither the walls nor the ground have, any green one first."""
    if chroma.max() < COLOURED:
        return []
    hues = np.asarray(picture.convert("HSV").getchannel("H"))
    largest = max(MAX_WIDTH * corridor, MAX_SHARE * max(picture.size))
    backdrop = _backdrop(hues, chroma, largest)
    patches = Components((chroma >= COLOURED) & ~backdrop, diagonals=True)
    least = (FRINGE * corridor) ** 2 if (chroma[backdrop] >= COLOURED).any() else 0
    labels = np.flatnonzero(_sizeable(patches, largest) & (patches.areas >= least))
    if len(labels) > MAX_SPOTS:
        return []
    spots = []
    for label in labels:
        box = widened(patches.boxes[label - 1], BLUR)
        patch = patches.labels[box] == label
        # JPEG bleeds colour into the walls beside a spot, but more weakly.
        core = patch & (chroma[box] >= np.median(chroma[box][patch]) / 2)
        spot = _spot(box, core, lightness)
        spots.append(spot._replace(green=int(hues[spot.middle]) in GREEN))
    return sorted(spots, key=lambda spot: (not spot.green, spot.middle))


def are_start_and_goal(spots: list[Spot]) -> bool:
    """Whether there is just a green spot and one other, which are marks wherever the ends are."""
    return sorted(spot.green for spot in spots) == [False, True]


def tile_spot(box: Box, colour: Pixels) -> Spot:
    """A whole tile as a spot."""
    rows, cols = box
    middle = int(rows.start + rows.stop - 1) // 2, int(cols.start + cols.stop - 1) // 2
    hue = np.asarray(Image.fromarray(colour.reshape(1, 1, 3)).convert("HSV"))[0, 0, 0]
    mask = np.ones((rows.stop - rows.start, cols.stop - cols.start), bool)
    return Spot(box, mask, middle, green=int(hue) in GREEN)


def plain_dots(walls: Mask, lightness: Levels, corridor: int) -> list[Spot]:
    """The discs, of any colour, that stand free in a corridor."""
    marks = Components(walls, diagonals=True)
    longer, shorter = marks.sizes.max(axis=1), marks.sizes.min(axis=1)
    fill = marks.areas / np.maximum(longer, 1) ** 2
    fits = (shorter >= max(MIN_DISC, corridor / 4)) & (longer <= corridor)
    labels = np.flatnonzero(fits & (fill > MIN_DISC_FILL) & (fill < MAX_DISC_FILL))
    dots = []
    for label in labels[:MAX_SPOTS]:
        box = marks.boxes[label - 1]
        if not walls[box][[0, 0, -1, -1], [0, -1, 0, -1]].any():  # a disc reaches no corner
            box = widened(box, BLUR)
            dots.append(_spot(box, marks.labels[box] == label, lightness))
    return dots


def _backdrop(hues: Levels, chroma: Levels, largest: float) -> Mask:
    """The pixels in the colours of the ground, the walls, and whatever else is no dot."""
    backdrop, edge = np.zeros(hues.shape, bool), boundary(np.ones(hues.shape, bool))
    for _ in range(BROAD_HUES):
        tinted = (chroma >= TINTED) & ~backdrop
        patches = Components(tinted, diagonals=True)
        are_many = _sizeable(patches, largest).sum() > MAX_SPOTS
        is_large = (patches.sizes.max(axis=1) > largest) & (patches.overlap(edge) == 0)
        is_maze = is_large & (patches.areas < SPARSE * patches.sizes.prod(axis=1))
        broad = tinted if are_many else patches.select(is_maze | ~_compact(patches))
        if broad.sum() <= sum(hues.shape):
            break
        hue = np.uint8(np.bincount(hues[broad]).argmax())
        alike = np.minimum(hues - hue, hue - hues) <= SAME_HUE  # the differences wrap round
        backdrop |= alike & (chroma <= STRONGER * np.median(chroma[broad & alike]))
    return backdrop


def _compact(patches: Components) -> Mask:
    """By label: whether a patch is a dot, as opposed to a wall, a line or the ground."""
    side = patches.sizes.max(axis=1)
    is_small: Mask = (side > 0) & (2 * side <= max(patches.labels.shape))
    is_solid: Mask = patches.areas >= COMPACT * side**2
    return is_small & is_solid


def _sizeable(patches: Components, largest: float) -> Mask:
    """By label: whether a patch is a dot, and neither a speck nor part of the backdrop."""
    compact = _compact(patches) & (patches.sizes.max(axis=1) <= largest)
    sizeable: Mask = compact & (patches.areas >= SPECK * patches.areas[compact].max(initial=0))
    return sizeable


def _spot(box: Box, core: Mask, lightness: Levels) -> Spot:
    """A spot with its highlights and its blurred boundary, but no wall that it touches."""
    pixels = np.argwhere(core) + [side.start for side in box]
    mask = ndimage.binary_fill_holes(core)
    if len(pixels) > BLUR**2:  # at a pixel a cell, what lies beside a spot is no boundary
        blob = ndimage.binary_propagation(mask, mask=mask | (lightness[box] < MID_GREY))
        if not (blob & boundary(np.ones_like(blob))).any():  # it stands free, so it is all one spot
            mask = blob
        blur = ndimage.maximum_filter(mask, 2 * BLUR - 1)
        mask |= blur & (lightness[box] >= MID_GREY)
    return Spot(box, mask, nearest(pixels, pixels.mean(axis=0)))
