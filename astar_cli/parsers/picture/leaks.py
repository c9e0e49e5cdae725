"""Find where a route leaks through a wall: at a crack, or between the characters of a text."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from astar_cli.parsers.picture.binarise import BLUR
from astar_cli.parsers.picture.masks import (
    Components,
    Mask,
    Points,
    bounding_box,
    closed,
    dilated,
    runs,
    stroke_width,
    widened,
)
from astar_cli.parsers.picture.reading import Reading

NARROW = 1 / 3  # corridors; a gap that is no wider is a leak
MAX_LEAK = 5  # times the thickness of the walls; a wider gap is a door
MAX_SQUEEZE = 2  # corridors: how far a route may run with no clearance, as into a corner
PLUMP = 0.4  # the least share of its box that a dot, an arrow or a sprite fills
MAX_ORNAMENT = 4  # corridors across

MIN_LINES = 3  # of a text
MIN_CHARACTERS = 12
EVEN_LINES = 0.7  # the least share of the lines that are evenly spaced
TEXT_SHARE = 0.6  # the least share of the walls' length that is characters
# The widest gaps between neighbouring characters, as shares of the height of a line.
GAP_BETWEEN_LINES, GAP_IN_LINE = 0.9, 0.4

_COMPASS = np.array([(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)])


def leak_radius(reading: Reading) -> int:
    """The radius of a disc that fits every corridor, and no leak. It is 0 where none does."""
    thickness = max(stroke_width(reading.walls), 2)
    return int(min(NARROW * reading.corridor, MAX_LEAK * thickness) / 2)


def find_leak(reading: Reading, pieces: Components, floor: Mask, route: Points) -> int | None:
    """The step at which a route leaks, if it does. `pieces` are those of the walls."""
    radius = leak_radius(reading)
    if radius == 0:
        return None
    # A portal or a wrapped edge parts the route into stretches.
    jumps = np.flatnonzero(abs(np.diff(route, axis=0)).max(axis=1, initial=0) > 1) + 1
    for first, last in pairwise([0, *jumps, len(route)]):
        stretch = route[first:last]
        if _narrow_step(floor, stretch, radius, reading.corridor) is None:
            continue
        # To squeeze past a dot or a sprite is no leak.
        cleared = floor | _ornaments(reading, pieces)
        if (step := _narrow_step(cleared, stretch, radius, reading.corridor)) is not None:
            return int(first) + step
    return None


def _narrow_step(floor: Mask, route: Points, radius: int, corridor: int) -> int | None:
    """The step at which a disc could not follow the route, if there is one."""
    reach = 3 * radius + 2  # a shortest route hugs the walls, and the disc must keep off them
    (top, left), (bottom, right) = route.min(axis=0), route.max(axis=0) + 1
    box = widened((slice(top, bottom), slice(left, right)), reach + radius)
    floor, route = floor[box], route - [side.start for side in box]

    band = np.zeros_like(floor)
    band[tuple(route.T)] = True
    band = ndimage.binary_dilation(band, iterations=reach, mask=floor)
    # The disc can move within each of these regions, and not from one to another.
    regions = Components(band & ~dilated(~floor, radius)).labels
    stride = max(1, radius // 3)  # steps that are this close see the same region
    region_at = _nearest_labels(regions, floor, route[::stride], 2 * radius)
    region_at = region_at.repeat(stride)[: len(route)]

    clear_steps = np.flatnonzero(region_at)
    squeezes = np.diff(clear_steps, prepend=-1, append=len(route))
    if squeezes.max() > MAX_SQUEEZE * corridor:
        longest = squeezes.argmax()
        return int(np.append(clear_steps, len(route))[longest] - squeezes[longest] // 2)
    if not clear_steps.size or region_at[clear_steps[0]] == region_at[clear_steps[-1]]:
        return None
    before = np.flatnonzero(region_at == region_at[clear_steps[0]])[-1]
    after = clear_steps[clear_steps > before][0]
    return int(before + after) // 2


def _nearest_labels(
    labels: NDArray[np.int32], floor: Mask, points: Points, reach: int
) -> NDArray[np.int32]:
    """For each point, the first label in a straight line over floor from it, or else 0."""
    found: NDArray[np.int32] = labels[tuple(points.T)]
    last_pixel = np.subtract(floor.shape, 1)
    in_sight = np.ones((len(_COMPASS), len(points)), bool)
    for distance in range(1, reach + 1):
        waiting = np.flatnonzero(found == 0)
        for direction, offset in enumerate(_COMPASS * distance):
            there = tuple((points[waiting] + offset).clip(0, last_pixel).T)
            in_sight[direction, waiting] &= floor[there]
            seen = np.where(in_sight[direction, waiting], labels[there], 0)
            found[waiting] = np.maximum(found[waiting], seen)
    return found


def _ornaments(reading: Reading, pieces: Components) -> Mask:
    """The spots, and the small plump shapes that stand free of the walls, such as arrows."""
    shorter, longer = pieces.sizes.min(axis=1), pieces.sizes.max(axis=1)
    is_plump = (pieces.areas >= PLUMP * shorter * longer) & (longer <= 3 * shorter)
    fits = (shorter >= NARROW * reading.corridor) & (longer <= MAX_ORNAMENT * reading.corridor)
    # What cracks cut off a wall is as wide as the wall, and no thicker.
    stroke = stroke_width(reading.walls)
    thickness = 2 * pieces.areas / np.maximum(pieces.perimeters, 1)
    is_broken_wall = (shorter >= 0.75 * stroke) & (thickness <= stroke)
    ornaments = pieces.select(is_plump & fits & ~is_broken_wall)
    for spot in reading.spots:
        ornaments[spot.box] |= dilated(spot.mask, BLUR) if reading.binary.noisy else spot.mask
    return ornaments


def walls_of_text(walls: Mask, pieces: Components) -> Mask | None:
    """If the walls are lines of text, its characters with the gaps between neighbours filled."""
    is_character = MIN_LINES * pieces.sizes[:, 0] < len(walls[bounding_box(walls)])
    is_character[0] = False
    length = pieces.perimeters[is_character].sum()
    if is_character.sum() < MIN_CHARACTERS or length < TEXT_SHARE * pieces.perimeters.sum():
        return None
    characters = pieces.select(is_character)
    tops, heights = runs(np.atleast_2d(characters.any(axis=1)))
    if len(tops) < MIN_LINES:
        return None
    spacings = np.diff(tops + heights / 2)
    line_height = np.median(spacings)
    is_even = (abs(spacings - line_height) <= line_height / 4).mean() >= EVEN_LINES
    thickness = 2 * pieces.areas[is_character].sum() / length
    if not is_even or 3 * thickness > np.median(heights):
        return None  # not in lines, or not drawn with thin strokes
    for label in np.flatnonzero(is_character):
        characters[pieces.boxes[label - 1]] = True
    down, across = round(GAP_BETWEEN_LINES * line_height), round(GAP_IN_LINE * line_height)
    return closed(characters, (down, 1)) | closed(characters, (1, across))
