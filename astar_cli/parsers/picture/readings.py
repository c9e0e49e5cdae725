"""The ways to read a picture, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from PIL import Image

from astar_cli.maze import Cell
from astar_cli.parsers.picture.clutter import grouted
from astar_cli.parsers.picture.floor import (
    HALF_TONE,
    Levels,
    Tone,
    dark_floor,
    light_floor,
    light_parts,
)
from astar_cli.parsers.picture.masks import (
    Parts,
    bounding_box,
    closed,
    corridor_width,
    rim,
    stroke_width,
)
from astar_cli.parsers.picture.plan import Plan
from astar_cli.parsers.picture.spots import TINTED, chroma_of, coloured_spots

# How many times as wide as the light strokes the dark ones are, where the light ones...
AS_BROAD = 0.7  # may be walls
BROAD = 1.5  # are likely to be
HAIRLINE = 4  # are too thin to be corridors
RULED = 0.1  # the most of the floor that one square of a grid holds
LEAST_RULED = 4  # pixels across a square
UNRULED = 0.25  # the least share of the lines that are walls, and not grid
BLURRED_CORRIDOR = 12  # pixels; blur cannot close a wider one
SAME_MAZE = 3  # how many times as wide the corridors may get when colours are taken for floor


def readings(
    picture: Image.Image, floor: str | None, threshold: int | None, given: list[Cell]
) -> Iterator[Plan]:
    """The reading of a picture, and then others for when that one does not join the ends.

    `floor` is "light" or "dark" if that is known, and `given` are pixels that are to be floor.
    """
    chroma = chroma_of(picture)

    def plan_of(tone: Tone) -> Plan:
        walls = grouted(tone.walls())
        spots = coloured_spots(picture, chroma, tone.lightness, corridor_width(walls))
        return Plan(tone, walls, spots, given)

    first = plan_of((dark_floor if floor == "dark" else light_floor)(picture, threshold))
    breadth = _dark_breadth(picture) if floor is None else 0
    if breadth >= BROAD or (breadth >= AS_BROAD and not (first.is_maze and first.openings)):
        dark = plan_of(dark_floor(picture, threshold))
        first = dark if _is_dark(first, dark, breadth, given) else first
    yield first
    if threshold is not None:
        return
    yield from _without_colours(first, chroma, given)
    yield from _without_ruling(first, given)
    if first.corridor <= BLURRED_CORRIDOR:
        yield from map(plan_of, first.tone.sharper())


def _without_colours(first: Plan, chroma: Levels, given: list[Cell]) -> Iterator[Plan]:
    """Where the black walls are a maze by themselves, a colour is a mark on its floor."""
    tinted = chroma >= TINTED
    if not tinted.any():
        return
    plan = Plan(first.tone, first.walls & ~tinted, first.spots * (len(first.spots) <= 2), given)
    if plan.is_walled and (not first.is_maze or plan.corridor <= SAME_MAZE * first.corridor):
        plan.notes.append("read the colours as floor")
        yield plan


def _without_ruling(first: Plan, given: list[Cell]) -> Iterator[Plan]:
    """Where every square is closed in, the lines that are fainter or thinner are only a grid."""
    if first.corridor < LEAST_RULED or _largest_room(first) > RULED:
        return
    thinnest = first.corridor // 2
    dark = first.walls & closed(first.tone.lightness < HALF_TONE, thinnest)
    thick = ~closed(~first.walls, thinnest)
    for walls in (dark, thick):
        plan = Plan(first.tone, walls, first.spots, given)
        if walls.sum() >= UNRULED * first.walls.sum() and _largest_room(plan) > RULED:
            plan.notes.append("read the lines of the grid as floor")
            yield plan
            return


def _largest_room(plan: Plan) -> float:
    """The share of the floor that is in its largest part."""
    areas = Parts(plan.outline.floor if plan.outline else ~plan.walls).areas
    return float(areas.max() / max(areas.sum(), 1))


def _dark_breadth(picture: Image.Image) -> float:
    """How many times as wide as the light strokes the dark ones are."""
    light = light_parts(picture)
    light = light[bounding_box(light)]
    return 0 if light.mean() > 1 / (1 + AS_BROAD) else stroke_width(~light) / stroke_width(light)


def _is_dark(light: Plan, dark: Plan, breadth: float, given: list[Cell]) -> bool:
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


def _is_framed(plan: Plan) -> bool:
    """Whether most of the picture's edge is wall that is no part of the maze."""
    edge = rim(np.ones_like(plan.walls))
    return bool(plan.outline and (plan.walls & ~plan.outline.inside)[edge].mean() > 0.5)


def _has_way_through(plan: Plan) -> bool:
    if not plan.outline or len(plan.openings) != 2:
        return False
    rooms = Parts(plan.outline.floor).labels
    return bool(rooms[plan.openings[0]] == rooms[plan.openings[1]])
