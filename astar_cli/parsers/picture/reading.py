"""One reading of a picture, as walls, spots and an outer wall."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from PIL import Image

from astar_cli.maze import Cell
from astar_cli.parsers.picture.binarise import (
    MID_GREY,
    Binarisation,
    Levels,
    dark_floor,
    light_floor,
    light_parts,
)
from astar_cli.parsers.picture.masks import (
    Components,
    Mask,
    boundary,
    bounding_box,
    closed,
    corridor_width,
    perimeter,
    stroke_width,
)
from astar_cli.parsers.picture.outline import (
    MOST_OPENINGS,
    Outline,
    clear_edge_strips,
    find_outline,
    grouted,
    without_frame,
)
from astar_cli.parsers.picture.spots import TINTED, Spot, chroma_of, coloured_spots, plain_dots

LEAST_CORRIDORS = (2, 4)  # across a maze, and along it; with fewer it is a room, or an obstacle
MOST_OPEN = 0.15  # of the length of a maze's outer wall, unless that is round
DOORSTEP = 3  # corridors; what is this near an opening belongs to it
FRAMED_WALLS = 0.2  # the least share of the walls' length that is left when a frame is taken away

NOOK = 0.25  # square corridors; less floor than this, walled in, is a flaw in a wall
LEAST_NOOK_CORRIDOR = 4  # pixels

# How many times as wide as the light strokes the dark ones are, where the light ones...
AS_BROAD = 0.7  # may be walls
BROAD = 1.5  # are likely to be
HAIRLINE = 4  # are too thin to be corridors
RULED = 0.1  # the most of the floor that one square of a grid holds
LEAST_RULED = 4  # pixels across a square
UNRULED = 0.25  # the least share of the lines that are walls, and not grid
BLURRED_CORRIDOR = 12  # pixels; blur cannot close a wider one
SAME_MAZE = 3  # how many times as wide the corridors may get when colours are taken for floor


class Reading:
    """Spots are left out of `walls`, since only the ends can tell whether they are marks.

    `given` are the pixels that flags put an end on.
    """

    def __init__(
        self, binary: Binarisation, walls: Mask, spots: list[Spot], given: list[Cell]
    ) -> None:
        self.binary, self.walls, self.spots = binary, walls, spots
        self.notes = [binary.note] if binary.note else []
        for spot in spots:
            spot.paint(walls, False)
        self.corridor = corridor_width(walls)
        clear_edge_strips(walls, self.corridor)
        self.outline = find_outline(walls, self.corridor)
        if self.outline and not self.outline.openings:
            self._look_within_frame([*given, *(spot.middle for spot in spots)])

    @property
    def openings(self) -> list[Cell]:
        return self.outline.openings if self.outline else []

    @cached_property
    def is_maze(self) -> bool:
        """Whether there are corridors within an outer wall, and not just obstacles."""
        return _is_maze(self.outline, self.corridor)

    @property
    def is_walled(self) -> bool:
        """Whether it is a maze with no more openings than it needs."""
        return self.is_maze and len(self.openings) <= 2

    @cached_property
    def dots(self) -> list[Spot]:
        return plain_dots(self.walls, self.binary.lightness, self.corridor) if self.is_maze else []

    def blocks(self, cell: Cell) -> bool:
        """Whether a pixel is on a wall, and not just on a dot."""
        return bool(self.walls[cell]) and not any(dot.holds(cell) for dot in self.dots)

    def opening_near(self, cell: Cell, radius: float = 0) -> Cell | None:
        """The opening that something of this radius stands before."""
        opening = min(self.openings, key=lambda each: math.dist(each, cell), default=None)
        reach = DOORSTEP * self.corridor + radius
        return opening if opening and math.dist(opening, cell) <= reach else None

    def _look_within_frame(self, places: list[Cell]) -> None:
        """Where a closed wall only frames a maze, take that maze's outline instead."""
        inner = without_frame(self.walls)
        if perimeter(inner) < FRAMED_WALLS * perimeter(self.walls):
            return
        corridor = corridor_width(inner)
        framed = find_outline(inner, corridor)
        if not framed or not _is_maze(framed, corridor) or len(framed.openings) > 2:
            return
        if framed.openings or all(framed.inside[place] for place in places):
            self.outline, self.corridor = framed, corridor


def _is_maze(outline: Outline | None, corridor: int) -> bool:
    if outline is None or len(outline.openings) > MOST_OPENINGS:
        return False
    if outline.open_share > MOST_OPEN and not outline.centre:
        return False
    sides = sorted(outline.inside[bounding_box(outline.inside)].shape)
    return all(side >= least * corridor for side, least in zip(sides, LEAST_CORRIDORS))


def open_ground(reading: Reading, ends: list[Cell], notes: list[str]) -> Mask:
    """The floor with every spot on it, but not the margin outside an outer wall."""
    if reading.outline is None:
        return ~reading.walls
    inside = reading.outline.inside
    stands_clear = not (inside[[0, -1]].any() and inside[:, [0, -1]].any())
    if not reading.is_maze and not (stands_clear and all(inside[end] for end in ends)):
        return ~reading.walls  # the outline is only that of some obstacles
    if not (inside | reading.walls).all():
        notes.append("left out the margin outside the outer wall")
    return reading.outline.floor.copy()


def floor_of(reading: Reading, ends: list[Cell], lacks_ends: bool, notes: list[str]) -> Mask:
    """The floor. A spot or dot under an end is a mark, as is a maze's pair; others are walls."""
    floor = open_ground(reading, ends, notes)
    if any(reading.walls[end] for end in ends):
        for dot in (dot for dot in reading.dots if any(map(dot.holds, ends))):
            dot.paint(floor, True)
    spots = [spot for spot in reading.spots if floor[spot.middle]]
    are_marks = (len(spots) == 2 and reading.is_maze) or (len(spots) <= 2 and lacks_ends)
    obstacles = [] if are_marks else [spot for spot in spots if not any(map(spot.holds, ends))]
    for spot in obstacles:
        floor[spot.box] &= ~(
            spot.mask & (reading.binary.lightness[spot.box] < reading.binary.threshold)
        )
    if obstacles:
        notes.append(f"read coloured spots as walls ({len(obstacles)})")
    if reading.is_maze and reading.corridor >= LEAST_NOOK_CORRIDOR:
        rooms = Components(floor)
        floor = rooms.where(rooms.areas >= NOOK * reading.corridor**2)
    return floor


def readings(
    picture: Image.Image, floor: str | None, threshold: int | None, given: list[Cell]
) -> Iterator[Reading]:
    """The reading of a picture, and then others for when that one does not join the ends.

    `floor` is "light" or "dark" if that is known, and `given` are pixels that are to be floor.
    """
    chroma = chroma_of(picture)

    def reading_of(binary: Binarisation) -> Reading:
        walls = grouted(binary.walls())
        spots = coloured_spots(picture, chroma, binary.lightness, corridor_width(walls))
        return Reading(binary, walls, spots, given)

    first = reading_of((dark_floor if floor == "dark" else light_floor)(picture, threshold))
    breadth = _dark_breadth(picture) if floor is None else 0
    if breadth >= BROAD or (breadth >= AS_BROAD and not (first.is_maze and first.openings)):
        dark = reading_of(dark_floor(picture, threshold))
        first = dark if _is_dark(first, dark, breadth, given) else first
    yield first
    if threshold is not None:
        return
    yield from _without_colours(first, chroma, given)
    yield from _without_ruling(first, given)
    if first.corridor <= BLURRED_CORRIDOR:
        yield from map(reading_of, first.binary.sharper())


def _without_colours(first: Reading, chroma: Levels, given: list[Cell]) -> Iterator[Reading]:
    """Where the black walls are a maze by themselves, a colour is a mark on its floor."""
    tinted = chroma >= TINTED
    if not tinted.any():
        return
    reading = Reading(
        first.binary, first.walls & ~tinted, first.spots * (len(first.spots) <= 2), given
    )
    if reading.is_walled and (not first.is_maze or reading.corridor <= SAME_MAZE * first.corridor):
        reading.notes.append("read the colours as floor")
        yield reading


def _without_ruling(first: Reading, given: list[Cell]) -> Iterator[Reading]:
    """Where every square is closed in, the lines that are fainter or thinner are only a grid."""
    if first.corridor < LEAST_RULED or _largest_room(first) > RULED:
        return
    thinnest = first.corridor // 2
    dark = first.walls & closed(first.binary.lightness < MID_GREY, thinnest)
    thick = ~closed(~first.walls, thinnest)
    for walls in (dark, thick):
        reading = Reading(first.binary, walls, first.spots, given)
        if walls.sum() >= UNRULED * first.walls.sum() and _largest_room(reading) > RULED:
            reading.notes.append("read the lines of the grid as floor")
            yield reading
            return


def _largest_room(reading: Reading) -> float:
    """The share of the floor that is in its largest part."""
    areas = Components(reading.outline.floor if reading.outline else ~reading.walls).areas
    return float(areas.max() / max(areas.sum(), 1))


def _dark_breadth(picture: Image.Image) -> float:
    """How many times as wide as the light strokes the dark ones are."""
    light = light_parts(picture)
    light = light[bounding_box(light)]
    return 0 if light.mean() > 1 / (1 + AS_BROAD) else stroke_width(~light) / stroke_width(light)


def _is_dark(light: Reading, dark: Reading, breadth: float, given: list[Cell]) -> bool:
    """Whether the floor is the dark ground. Walls are thin, and they close a maze in."""
    is_regular = dark.is_walled and dark.outline is not None and dark.outline.is_regular
    if any(map(dark.blocks, given)) and not any(map(light.blocks, given)):
        return breadth >= HAIRLINE and is_regular
    # What looks like the margin within a frame may be the outer wall of a light maze.
    if light.is_maze and light.openings and not _is_framed(light):
        return dark.is_walled and breadth >= (BROAD if dark.openings else HAIRLINE)
    if breadth >= BROAD:
        return dark.is_walled or breadth >= HAIRLINE or any(map(light.blocks, given))
    return is_regular and (not light.is_walled or _has_way_through(dark))


def _is_framed(reading: Reading) -> bool:
    """Whether most of the picture's edge is wall that is no part of the maze."""
    edge = boundary(np.ones_like(reading.walls))
    return bool(reading.outline and (reading.walls & ~reading.outline.inside)[edge].mean() > 0.5)


def _has_way_through(reading: Reading) -> bool:
    if not reading.outline or len(reading.openings) != 2:
        return False
    rooms = Components(reading.outline.floor).labels
    return bool(rooms[reading.openings[0]] == rooms[reading.openings[1]])
