"""Settle what is floor, once it is known where the ends are."""

from __future__ import annotations

from astar_cli.maze import Cell
from astar_cli.parsers.picture.masks import Mask, Parts
from astar_cli.parsers.picture.plan import Plan

NOOK = 0.25  # square corridors; less floor than this, walled in, is a flaw in a wall
LEAST_NOOK_CORRIDOR = 4  # pixels


def open_ground(plan: Plan, ends: list[Cell], notes: list[str]) -> Mask:
    """The floor with every spot on it, but not the margin outside an outer wall."""
    if plan.outline is None:
        return ~plan.walls
    inside = plan.outline.inside
    stands_clear = not (inside[[0, -1]].any() and inside[:, [0, -1]].any())
    if not plan.is_maze and not (stands_clear and all(inside[end] for end in ends)):
        return ~plan.walls  # the outline is only that of some obstacles
    if not (inside | plan.walls).all():
        notes.append("left out the margin outside the outer wall")
    return plan.outline.floor.copy()


def floor_of(plan: Plan, ends: list[Cell], lacks_ends: bool, notes: list[str]) -> Mask:
    """The floor. A spot or dot under an end is a mark, as is a maze's pair; others are walls."""
    floor = open_ground(plan, ends, notes)
    if any(plan.walls[end] for end in ends):
        for dot in (dot for dot in plan.dots if any(map(dot.holds, ends))):
            dot.paint(floor, True)
    spots = [spot for spot in plan.spots if floor[spot.middle]]
    are_marks = (len(spots) == 2 and plan.is_maze) or (len(spots) <= 2 and lacks_ends)
    obstacles = [] if are_marks else [spot for spot in spots if not any(map(spot.holds, ends))]
    for spot in obstacles:
        floor[spot.box] &= ~(spot.mask & (plan.tone.lightness[spot.box] < plan.tone.threshold))
    if obstacles:
        notes.append(f"read coloured spots as walls ({len(obstacles)})")
    if plan.is_maze and plan.corridor >= LEAST_NOOK_CORRIDOR:
        rooms = Parts(floor)
        floor = rooms.where(rooms.areas >= NOOK * plan.corridor**2)
    return floor
