"""Find the floor that is meant by an end which flags give."""

from __future__ import annotations

import numpy as np

from astar_cli.directions import Cell
from astar_cli.options.places import Ends
from astar_cli.options.settings import AnyOption
from astar_cli.parsers.picture.binarise import UNEVEN_LIGHT
from astar_cli.parsers.picture.leaks import NARROW
from astar_cli.parsers.picture.masks import (
    Components,
    Mask,
    around,
    bounding_box,
    closed,
    dilated,
    nearest,
)
from astar_cli.parsers.picture.outline import CONVEX_WINDING, WALL_WINDING
from astar_cli.parsers.picture.reading import MIN_ROOM, Reading

BAR = 2  # corridors; a narrower strip beside a maze is a toolbar, however many buttons it has
ARROW = 2  # corridors; what is no longer than this may stand in an opening


def within_maze(reading: Reading, given: list[Cell]) -> Mask:
    """The floor that a name such as top-left may mean: none in a margin, a frame or a toolbar."""
    floor = reading.open_ground(given, [])
    margin = reading.open_margin(Components(reading.walls, diagonals=True), given)
    if margin is not None:
        floor &= ~margin
    if reading.binary.note == UNEVEN_LIGHT:
        floor = _on_paper(floor, reading.corridor)
    rooms = Components(floor)
    winding = rooms.perimeters / np.maximum(2 * rooms.sizes.sum(axis=1), 1)
    if not (winding > WALL_WINDING).any():
        return floor
    # Any other room beside the winding ones may be a part of the maze that is walled off.
    rows, cols = bounding_box(rooms.select(winding > WALL_WINDING))
    is_within = np.bincount(rooms.labels[rows, cols].ravel(), minlength=rooms.count + 1) > 0
    is_frame = (rooms.sizes > (rows.stop - rows.start, cols.stop - cols.start)).all(axis=1)
    is_bar = (winding < CONVEX_WINDING) | (rooms.sizes.min(axis=1) < BAR * reading.corridor)
    return rooms.select(is_within | ~(is_frame | is_bar))


def _on_paper(floor: Mask, corridor: int) -> Mask:
    """A photograph's floor, less the rim of the paper and light patches of what that lies on."""
    side = int(NARROW * corridor)
    wide = ~closed(~floor, (side, side))
    sheets = Components(dilated(wide, corridor // 2 + 1))
    paper: Mask = sheets.labels == sheets.overlap(wide).argmax()
    return wide & paper


def opening_faced(reading: Reading, pixel: Cell) -> Cell | None:
    """The opening near a pixel outside the outer wall, unless a wall stands between the two."""
    opening = reading.opening_near(pixel)
    if opening is None or reading.outline is None:
        return None
    steps = abs(np.subtract(opening, pixel)).sum() + 1
    line = tuple(np.linspace(pixel, opening, steps).round().astype(int).T)
    walls = Components(reading.walls, diagonals=True)
    crossed = walls.labels[line][reading.outline.inside[line]]
    return opening if (walls.sizes[crossed] <= ARROW * reading.corridor).all() else None


def floor_beside(floor: Mask, pixel: Cell, corridor: int) -> Cell | None:
    """The nearest floor within half a corridor, unless floor beyond a wall is about as near."""
    box = around(pixel, corridor)
    corner = np.array([side.start for side in box])
    rooms = Components(floor[box])
    # The inside of an icon is no place to go to.
    candidates = np.argwhere(rooms.select(rooms.areas >= MIN_ROOM * corridor**2))
    distances = np.hypot(*(candidates + corner - pixel).T)
    if not distances.size or distances.min() > corridor / 2:
        return None
    rivals = rooms.labels[tuple(candidates[distances <= distances.min() + 1].T)]
    if rivals.min() != rivals.max():
        return None
    return nearest(candidates + corner, pixel)


def point_name(option: AnyOption) -> str:
    """What a note calls the point that an option gives."""
    return option.name if option in (Ends.start, Ends.goal) else f"{option} point"
