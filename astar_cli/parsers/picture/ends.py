"""Choose a picture's ends among its spots and openings, or say what was found instead."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image

from astar_cli.directions import Cell
from astar_cli.parsers.picture.binarise import FloorFlags
from astar_cli.parsers.picture.masks import Components, nearest
from astar_cli.parsers.picture.reading import Reading, readings
from astar_cli.parsers.picture.spots import Spot

ALIKE = 1.5  # how many times the area of one of a pair of marks the other may have
SAME_PLACE = 1.5  # corridors between an opening and an end that is in it
LISTED = 5  # places that a message gives


class End(NamedTuple):
    """A place that the picture offers as a start or a goal."""

    cell: Cell
    kind: str
    spot: Spot | None = None


def guess_ends(reading: Reading, missing: list[str], given: list[Cell]) -> dict[str, End]:
    """The `missing` ends by name; or none, if the picture leaves a doubt."""
    if not missing:
        return {}
    ends = _unoccupied(reading, _spot_ends(reading), given)
    if len(ends) > 2 or _may_be_stray(reading, ends):
        ends = []
    if len(ends) < len(missing):
        ends += _unmarked_ends(reading, ends, given, len(missing) - len(ends))
    if len(ends) < len(missing):
        return {}
    ends.sort(key=lambda end: not _suits_start(end))
    if missing == ["goal"]:
        return {"goal": ends[-1]}
    return dict(zip(missing, ends))


def _suits_start(end: End) -> bool:
    """A green spot is the start, and so is a plain dot beside a spot of any other colour."""
    return end.spot is not None and (end.spot.green or end.kind == "dot")


def other_openings(reading: Reading, taken: list[Cell]) -> list[Cell]:
    """The openings that no end is in yet."""
    openings = [End(cell, "opening in the border") for cell in reading.openings]
    return [end.cell for end in _unoccupied(reading, openings, taken)]


def describe_candidates(reading: Reading, as_cell: Callable[[Cell], Cell]) -> str:
    """The openings and spots, in words."""

    def listed(noun: str, pixels: list[Cell]) -> str:
        if not pixels:
            return f"no {noun}"
        places = " ".join(f"{row},{col}" for row, col in map(as_cell, pixels[:LISTED]))
        if len(pixels) == 1:
            return f"1 {noun}, at {places}"
        more = " ..." if len(pixels) > LISTED else ""
        return f"{len(pixels)} {noun}s, at {places}{more}"

    openings = listed("opening", reading.openings) if reading.outline else "no outer wall"
    return f"{openings}, and {listed('coloured spot', [spot.middle for spot in reading.spots])}"


def _spot_ends(reading: Reading) -> list[End]:
    """The spots in the maze, and the openings that a spot outside it points to."""
    if not reading.is_maze or not reading.outline:
        return [End(spot.middle, "coloured spot", spot) for spot in reading.spots]
    ends: list[End] = []
    for spot in reading.spots:
        if reading.outline.floor[spot.middle]:
            end = End(spot.middle, "coloured spot", spot)
        elif opening := reading.opening_near(spot.middle, spot.radius):
            end = End(opening, "marked opening")
        else:
            continue
        if all(math.dist(end.cell, other.cell) >= reading.corridor for other in ends):
            ends.append(end)  # nearer ones are the parts of one mark, such as a word
    return ends


def _may_be_stray(reading: Reading, ends: list[End]) -> bool:
    """Whether the picture has other colours, and these two ends are not a pair."""
    spots = [end.spot for end in ends if end.spot]
    if len(reading.spots) <= 2 or len(ends) != 2 or not spots:
        return False
    return len(spots) == 1 or not _are_alike(*spots)


def _unmarked_ends(
    reading: Reading, marked: list[End], given: list[Cell], wanted: int
) -> list[End]:
    """The first kind of place of which there are just as many as are wanted."""
    taken = [*given, *(end.cell for end in marked)]
    openings = [End(cell, "opening in the border") for cell in reading.openings]
    if len(openings) == 1 and reading.outline and reading.outline.centre:
        centre = nearest(np.argwhere(reading.outline.floor), reading.outline.centre)
        if len(_unoccupied(reading, openings, taken)) < wanted:
            openings.append(End(centre, "centre"))
    if len(free := _unoccupied(reading, openings, taken)) == wanted:
        return free
    dots = _unoccupied(reading, [End(dot.middle, "dot", dot) for dot in reading.dots], taken)
    pair = [end.spot for end in marked + dots if end.spot]
    are_marks = _are_alike(*pair) if len(pair) == 2 else not openings
    return dots if len(dots) == wanted and are_marks else []


def _are_alike(one: Spot, other: Spot) -> bool:
    """Whether two spots are of about one size."""
    return max(one.area, other.area) <= ALIKE * min(one.area, other.area)


def _unoccupied(reading: Reading, ends: list[End], taken: list[Cell]) -> list[End]:
    """Those of `ends` that are not where an end already is."""

    def is_at(end: End, cell: Cell) -> bool:
        if end.spot:
            return end.spot.holds(cell)
        return math.dist(end.cell, cell) < int(SAME_PLACE * reading.corridor)

    return [end for end in ends if not any(is_at(end, cell) for cell in taken)]


def other_floor(
    picture: Image.Image, flags: FloorFlags, reading: Reading, ends: list[Cell], missing: list[str]
) -> str | None:
    """The --floor that swaps wall and floor, if it joins these ends and any that are `missing`."""
    if flags.side or flags.names_colours:
        return None
    side = "light" if reading.binary.is_dark else "dark"
    other = next(readings(picture, flags._replace(side=side), ends))
    guessed = guess_ends(other, missing, ends)
    ends = ends + [end.cell for end in guessed.values()]
    rooms = Components(other.floor(ends, bool(missing), [])).labels
    joined = {int(rooms[end]) for end in ends}
    is_joined = len(joined) == 1 and 0 not in joined and len(guessed) == len(missing)
    return side if is_joined else None
