"""Draw a scene that is too big for the terminal, two pixels to a character."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, zip_longest

from astar_cli.maze import FLOOR, WALL, WATER
from astar_cli.render.scene import Scene
from astar_cli.render.terminal.glyphs import glyph_of
from astar_cli.render.terminal.screen import Line, Span
from astar_cli.render.theme import BREACH, CLOSEST, GOAL, PAINTS, PATH, START
from astar_cli.solution import CLOSED, OPEN

# A pixel shows the first of these that it holds, so the route survives any scale.
_PRECEDENCE = (START, GOAL, BREACH, CLOSEST, PATH, OPEN, CLOSED, WATER, FLOOR, WALL)
_SHADES = 7  # odd, so that the half-wall ground of a labyrinth does not flicker between two

Pixel = tuple[int, int]  # a role, and how much of it is wall, from 0 to _SHADES


def draw_overview(scene: Scene, scale: int, coloured: bool) -> Iterator[Line]:
    """Each pixel stands for `scale` by `scale` blocks."""
    rows = (_pixels(scene, top, scale) for top in range(0, scene.height, scale))
    for upper, lower in zip_longest(rows, rows):
        spans = [_character(scene, *pair, coloured) for pair in zip_longest(upper, lower or ())]
        runs = groupby(spans, key=lambda span: span[1])
        yield [("".join(text for text, _ in run), style) for style, run in runs]


def _pixels(scene: Scene, top: int, scale: int) -> list[Pixel]:
    width = scene.width
    band = [scene.roles[row * width : (row + 1) * width] for row in range(top, top + scale)]
    pixels = []
    for left in range(0, width, scale):
        blocks = b"".join([row[left : left + scale] for row in band])
        role = next(filter(blocks.__contains__, _PRECEDENCE))
        pixels.append((role, -(-_SHADES * blocks.count(WALL) // len(blocks))))
    return pixels


def _character(scene: Scene, upper: Pixel, lower: Pixel | None, coloured: bool) -> Span:
    role = min(upper[0], (lower or upper)[0], key=_PRECEDENCE.index)
    if role > PATH or (not coloured and role >= OPEN):
        return glyph_of(role, scene.maze), PAINTS[role].style
    if coloured:
        return "▀", f"{_fill(upper)} on {_fill(lower)}" if lower else _fill(upper)
    shades = upper[1], lower[1] if lower else 0
    solid = (shades[0] >= _SHADES - 1) + 2 * (shades[1] >= _SHADES - 1)
    return " ▀▄█"[solid] if solid or not any(shades) else "·", ""


def _fill(pixel: Pixel) -> str:
    """A role's colour. Floor darkens with the share of wall in it."""
    role, shade = pixel
    if role != FLOOR:
        return PAINTS[role].fill
    floor, wall = (int(PAINTS[ground].fill[1:3], 16) for ground in (FLOOR, WALL))
    return "#" + f"{floor + (wall - floor) * shade // (_SHADES + 1):02x}" * 3
