"""One reading of a picture, as walls, spots and an outer wall."""

from __future__ import annotations

import math
from functools import cached_property

from astar_cli.maze import Cell
from astar_cli.parsers.picture.clutter import clear_edge_strips, without_frame
from astar_cli.parsers.picture.floor import Tone
from astar_cli.parsers.picture.masks import Mask, bounding_box, corridor_width, perimeter
from astar_cli.parsers.picture.outline import MOST_OPENINGS, Outline, find_outline
from astar_cli.parsers.picture.spots import Spot, plain_dots

LEAST_CORRIDORS = (2, 4)  # across a maze, and along it; with fewer it is a room, or an obstacle
MOST_OPEN = 0.15  # of the length of a maze's outer wall, unless that is round
DOORSTEP = 3  # corridors; what is this near an opening belongs to it
FRAMED_WALLS = 0.2  # the least share of the walls' length that is left when a frame is taken away


class Plan:
    """Spots are left out of `walls`, since only the ends can tell whether they are marks.

    `given` are the pixels that flags put an end on.
    """

    def __init__(self, tone: Tone, walls: Mask, spots: list[Spot], given: list[Cell]) -> None:
        self.tone, self.walls, self.spots = tone, walls, spots
        self.notes = [tone.note] if tone.note else []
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
        return plain_dots(self.walls, self.tone.lightness, self.corridor) if self.is_maze else []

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
