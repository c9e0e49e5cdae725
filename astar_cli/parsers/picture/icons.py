"""Find the dot or the icon, in the walls' own colour, that an end is given on."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from astar_cli.directions import Cell
from astar_cli.parsers.picture.masks import Components, Mask, around, dilated, nearest, stroke_width
from astar_cli.parsers.picture.spots import MIN_DISC, Spot

ROUND_SIZES = (0.6, 1.5)  # corridors across; slanting walls make a corridor measure narrow
WHOLE_CELL = 0.9  # square corridors; what covers more is a whole cell, of wall or of floor
RIM = 1.2  # times the radius of a disc: how far out the floor round it is sought
HUG = 1 / 4  # of that rim, for floor that curves round it; floor beyond a wall has under a fifth


def icon_at(walls: Mask, pixel: Cell, corridor: int) -> Spot | None:
    """What is drawn over `pixel`, if it is no wider than a corridor and can be told from walls."""
    if corridor < MIN_DISC:
        return None
    box = around(pixel, 2 * corridor)
    here = pixel[0] - box[0].start, pixel[1] - box[1].start
    ink = _filled(walls[box], corridor)
    if not ink[here]:
        return None
    mask = _free_piece(ink, here, corridor)
    if mask is None and 3 * stroke_width(walls) < corridor:  # a thick wall's tip is a disc too
        mask = _disc(ink, here, corridor)
    return None if mask is None else Spot(box, mask, pixel)


def _filled(walls: Mask, corridor: int) -> Mask:
    """The walls with the inside of any ring, which is smaller than a cell and no sliver."""
    rooms = Components(~walls)
    is_plump = 2 * rooms.areas > rooms.sizes.max(axis=1) ** 2
    return walls | rooms.select(is_plump & (rooms.areas <= WHOLE_CELL * corridor**2))


def _free_piece(ink: Mask, pixel: Cell, corridor: int) -> Mask | None:
    """The shape at a pixel, if it stands free in a corridor."""
    pieces = Components(ink, diagonals=True)
    label = pieces.labels[pixel]
    shorter, longer = sorted(pieces.sizes[label])
    if (
        shorter < corridor / 4
        or longer > corridor
        or pieces.areas[label] > WHOLE_CELL * corridor**2
    ):
        return None
    piece: Mask = pieces.labels == label
    return piece


def _disc(ink: Mask, pixel: Cell, corridor: int) -> Mask | None:
    """The disc at a pixel, less what parts it from the floor beyond any wall that it touches."""
    rows, cols = np.indices(ink.shape)
    depths = ndimage.distance_transform_edt(ink)
    depths[np.hypot(rows - pixel[0], cols - pixel[1]) >= depths] = 0  # circles that miss the pixel
    radius, (least, most) = depths.max(), ROUND_SIZES
    if not least * corridor <= 2 * radius <= most * corridor:
        return None
    row, col = nearest(np.argwhere(depths == radius), pixel)
    distances = np.hypot(rows - row, cols - col)
    disc = distances <= RIM * radius + 0.5
    arcs = Components(disc & ~ink, diagonals=True)
    rim = disc & (distances > RIM * radius - 0.5)
    hugs = arcs.overlap(rim) >= HUG * rim.sum()
    if not hugs[1:].any():
        return None
    # Keep the ink beside any other floor, so that no wall is opened.
    others = ~ink & ~ndimage.binary_dilation(arcs.select(hugs), iterations=3, mask=~ink)
    mask: Mask = (distances <= radius + 1.5) & ~dilated(others, 1)
    return mask
