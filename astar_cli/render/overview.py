"""Draw a scene that is too big for the terminal, with several blocks to a character."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from astar_cli.render.scene import Scene, glyph_of
from astar_cli.render.screen import Line, Span, merged
from astar_cli.render.theme import MARKS, PAINTS, Role

SAMPLED_ROWS = 16
SOLID = 0.9  # the share of wall that fills a character, where finer walls are left out
WALL_STYLE, PATH_STYLE = "color(244)", "bold color(202)"

# Indexed by a bit for each quarter: top left, top right, bottom left, bottom right.
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
# A Braille character is two dots across and four down, and has a bit for each.
BRAILLE = 0x2800
BRAILLE_BITS = dict(zip(product(range(4), range(2)), (1, 8, 2, 16, 4, 32, 64, 128)))

_SHADES = [code for code in PAINTS if code > Role.FLOOR and code not in MARKS]
_WALL = bytes([Role.WALL])


def in_blocks(scene: Scene, coloured: bool, across: int) -> Iterator[Line]:
    """Every block, with two down and one or two `across` in each character."""
    for storey in scene.storeys:
        if storey.start:
            yield []
        for top in storey[::2]:
            rows = range(top, min(top + 2, storey.stop))
            line = []
            for left in range(0, scene.width, across):
                cols = left, min(left + across - 1, scene.width - 1)
                quarters = [row * scene.width + col for row in rows for col in cols]
                line.append(_quadrant_character(scene, quarters, coloured))
            yield merged(line)


def _quadrant_character(scene: Scene, quarters: list[int], coloured: bool) -> Span:
    """A character has two colours: one for its lowest code, and one for all the rest."""
    codes = [scene.roles[index] for index in quarters]
    lowest, topmost = min(codes), max(codes)
    if mark := _topmost_mark(scene, quarters):
        return mark
    if coloured:
        if len(codes) == 2 and lowest == topmost:  # an odd last row
            return "▀", PAINTS[lowest].fill
        bits = sum(1 << place for place, code in enumerate(codes) if code == lowest)
        return _QUADRANTS[bits], f"{PAINTS[lowest].fill} on {PAINTS[topmost].fill}"
    if Role.PATH in codes:
        return glyph_of(Role.PATH, scene.maze)[0], ""
    if topmost in _SHADES and PAINTS[topmost].glyph:
        return PAINTS[topmost].glyph, ""
    bits = sum(1 << place for place, code in enumerate(codes) if code == Role.WALL)
    return _QUADRANTS[bits], ""


def _topmost_mark(scene: Scene, indexes: Iterable[int]) -> Span | None:
    """The glyph of the topmost mark on some blocks, other than the path."""
    marked = [index for index in indexes if scene.roles[index] in MARKS[1:]]
    if not marked:
        return None
    index = max(marked, key=scene.roles.__getitem__)
    glyph = scene.glyph_at(index) or PAINTS[Role.LINK].glyph
    return glyph[0], PAINTS[scene.roles[index]].style


def in_dots(scene: Scene, coloured: bool, columns: int, lines: int) -> tuple[list[Line], bool]:
    """The route as a line of Braille dots, and whether the walls could be drawn around it."""
    thickness = _wall_thickness(scene)
    storeys, cols = _window(scene, margin=min(thickness, scene.corridor))
    lines_each = max(1, (lines + 1) // len(storeys) - 1)  # a blank line parts the storeys
    to_fit_down = len(storeys[0]) / (4 * lines_each)
    scale = max(1, len(cols) / (2 * columns), to_fit_down)
    # Text is drawn twice as tall as it is wide anyway, so it may use the lines that are spare.
    scale_down = scale if scene.maze.appearance.picture else max(1, scale / 2, to_fit_down)
    # A thin wall may take two dots from the floor, and a corridor needs one of its own.
    has_walls = scene.corridor >= (scale if thickness >= scale else 2 * scale)
    # A dot is wall if half of a wall crosses it.
    wall_share = min(1, thickness / scale) / 2 if has_walls else None

    drawn: list[Line] = []
    across = _split(cols, scale)
    for rows in storeys:
        if drawn:
            drawn.append([])
        dots, down = _Dots(scene, rows, cols, wall_share, coloured), _split(rows, scale_down)
        for top in range(0, len(down), 4):
            characters = (
                dots.character(down[top : top + 4], across[left : left + 2])
                for left in range(0, len(across), 2)
            )
            drawn.append(merged(characters))
    return drawn, has_walls


class _Dots(NamedTuple):
    """A dot is wall if `wall_share` of it is. Without a share, only solid wall and the rim are."""

    scene: Scene
    rows: range
    cols: range
    wall_share: float | None
    coloured: bool

    def character(self, down: list[range], across: list[range]) -> Span:
        """The topmost of what some dots hold: a mark, the route, or walls. A shade goes behind."""
        scene = self.scene
        areas = {
            BRAILLE_BITS[row, col]: (rows, cols)
            for (row, rows), (col, cols) in product(enumerate(down), enumerate(across))
        }
        dots = {bit: _codes_in(scene, *area) for bit, area in areas.items()}
        whole = b"".join(dots.values())
        if any(role in whole for role in MARKS[1:]):
            cells = (cell for area in areas.values() for cell in product(*area))
            if mark := _topmost_mark(scene, (row * scene.width + col for row, col in cells)):
                return mark

        shade = max((Role.FLOOR, *_SHADES), key=whole.count)
        behind = "" if shade == Role.FLOOR else f" on {PAINTS[shade].fill}"
        if route := sum(bit for bit, codes in dots.items() if Role.PATH in codes):
            if self.wall_share and not self.coloured:  # its dots would look like the walls'
                return scene.maze.appearance.path, ""
            return chr(BRAILLE + route), PATH_STYLE + behind
        if not self.coloured and PAINTS[shade].glyph:
            return PAINTS[shade].glyph, ""

        if share := self.wall_share:
            walls = [bit for bit, dot in dots.items() if dot.count(Role.WALL) >= share * len(dot)]
        elif whole.count(Role.WALL) >= SOLID * len(whole):
            walls = list(dots)
        else:
            walls = [bit for bit, area in areas.items() if self._is_at_rim(*area)]
        return chr(BRAILLE + sum(walls)) if walls else " ", WALL_STYLE + behind

    def _is_at_rim(self, rows: range, cols: range) -> bool:
        if rows.start == self.rows.start or rows.stop == self.rows.stop:
            return True
        return cols.start == self.cols.start or cols.stop == self.cols.stop


def _wall_thickness(scene: Scene) -> int:
    """How many blocks thick the thinner walls are, judging by a few rows."""
    rows = [_row(scene, n) for n in range(0, scene.height, scene.height // SAMPLED_ROWS + 1)]
    widths = sorted(len(run) for row in rows for run in re.findall(_WALL + b"+", row))
    return widths[len(widths) // 4] if widths else 1


def _window(scene: Scene, margin: int) -> tuple[list[range], range]:
    """The rows of each storey to draw, and the columns. A map's solid surroundings are left out."""
    top, bottom, left, right = scene.height, 0, scene.width, 0
    for number in range(scene.height):
        row = _row(scene, number)
        if row.strip(_WALL):
            top, bottom = min(top, number), number + 1
            left = min(left, len(row) - len(row.lstrip(_WALL)))
            right = max(right, len(row.rstrip(_WALL)))
    if len(scene.storeys) > 1 or bottom == 0:
        return scene.storeys, range(scene.width)
    rows = range(max(top - margin, 0), min(bottom + margin, scene.height))
    return [rows], range(max(left - margin, 0), min(right + margin, scene.width))


def _row(scene: Scene, number: int) -> bytearray:
    return scene.roles[number * scene.width : (number + 1) * scene.width]


def _split(blocks: range, scale: float) -> list[range]:
    """The blocks of each dot, about `scale` in each."""
    dots = max(1, round(len(blocks) / scale))
    edges = (blocks.start + dot * len(blocks) // dots for dot in range(dots + 1))
    return [range(*pair) for pair in pairwise(edges)]


def _codes_in(scene: Scene, rows: range, cols: range) -> bytes:
    roles, width = scene.roles, scene.width
    return b"".join([roles[row * width + cols.start : row * width + cols.stop] for row in rows])
