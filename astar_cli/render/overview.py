"""Draw a scene that is too big for the terminal, several blocks to a character."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, product, zip_longest
from typing import NamedTuple

from astar_cli.render.scene import Scene, glyph_of
from astar_cli.render.screen import Line, Span
from astar_cli.render.theme import FAINT, MARKS, PAINTS, Role

SAMPLED_ROWS = 16
SOLID = 0.9  # the share of wall that fills a character, where finer walls are left out
WALL_INK, PATH_INK = "color(244)", "bold color(202)"

# A Braille character is two dots across and four down, and has a bit for each.
_BLANK = 0x2800
_DOTS = dict(zip(product(range(4), range(2)), (1, 8, 2, 16, 4, 32, 64, 128)))
_MARKS = MARKS[:0:-1]  # from the top down, without the path
_SHADES = [code for code in PAINTS if code > Role.FLOOR and code not in MARKS]

_WALL = bytes([Role.WALL])

Range = tuple[int, int]


def in_half_blocks(scene: Scene, coloured: bool) -> Iterator[Line]:
    """Every block, two to a character."""
    rows = iter(_rows(scene))
    for upper, lower in zip_longest(rows, rows, fillvalue=b""):
        yield _merged(_halves(scene, *pair, coloured) for pair in zip_longest(upper, lower))


def in_dots(scene: Scene, coloured: bool, columns: int, lines: int) -> Iterator[Line]:
    """The route as a thin line, among as much of the walls as can be told apart."""
    thickness = _wall_thickness(scene)
    rows, cols = _window(scene, margin=min(thickness, scene.corridor))
    to_fit_down = len(rows) / (4 * max(lines, 1))
    scale = max(1, len(cols) / (2 * columns), to_fit_down)
    # Text is drawn twice as tall as it is wide anyway, so it may use the lines that are spare.
    scale_down = scale if scene.maze.appearance.picture else max(1, scale / 2, to_fit_down)
    across, down = _ranges(cols, scale), _ranges(rows, scale_down)
    # A dot is wall if half of a wall crosses it. A thin one may take two dots from the floor.
    is_legible = scene.corridor >= (scale if thickness >= scale else 2 * scale)
    grid = _Dots(scene, rows, cols, min(1, thickness / scale) / 2 if is_legible else None, coloured)
    for top in range(0, len(down), 4):
        yield _merged(
            grid.character(down[top : top + 4], across[left : left + 2])
            for left in range(0, len(across), 2)
        )
    left_out = "" if is_legible else ", without the walls"
    yield [(f"Shrunk to fit{left_out}; --save or a pipe gets every cell.", FAINT)]


def _halves(scene: Scene, upper: int, lower: int | None, coloured: bool) -> Span:
    for role in _MARKS if coloured else (*_MARKS, Role.PATH, *reversed(_SHADES)):
        if role in (upper, lower) and (glyph := glyph_of(role, scene.maze)):
            return glyph[0], PAINTS[role].style
    if coloured:
        return "▀", PAINTS[upper].fill + ("" if lower is None else f" on {PAINTS[lower].fill}")
    return " ▀▄█"[(upper == Role.WALL) + 2 * (lower == Role.WALL)], ""


class _Dots(NamedTuple):
    """A dot is wall if `wall_share` of it is. Without one, only solid wall and the rim are."""

    scene: Scene
    rows: range
    cols: range
    wall_share: float | None
    coloured: bool

    def character(self, down: list[Range], across: list[Range]) -> Span:
        """The topmost of what some dots hold: a mark, the route, or walls. A shade goes behind."""
        scene, places = self.scene, product(enumerate(down), enumerate(across))
        areas = {_DOTS[row, col]: (rows, cols) for (row, rows), (col, cols) in places}
        dots = {bit: _blocks(scene, *area) for bit, area in areas.items()}
        whole = b"".join(dots.values())
        if role := next(filter(whole.__contains__, _MARKS), None):
            return glyph_of(role, scene.maze)[0], PAINTS[role].style
        commonest = max((Role.FLOOR, *_SHADES), key=whole.count)
        shade = None if commonest == Role.FLOOR else commonest
        behind = f" on {PAINTS[shade].fill}" if shade else ""
        if route := sum(bit for bit, blocks in dots.items() if Role.PATH in blocks):
            among_dots = self.wall_share and not self.coloured
            text = scene.maze.appearance.path if among_dots else chr(_BLANK + route)
            return text, PATH_INK + behind
        if shade and not self.coloured and PAINTS[shade].glyph:
            return PAINTS[shade].glyph, ""
        if share := self.wall_share:
            walls = sum(bit for bit, b in dots.items() if b.count(Role.WALL) >= share * len(b))
        elif whole.count(Role.WALL) >= SOLID * len(whole):
            walls = sum(dots)
        else:
            walls = sum(bit for bit, area in areas.items() if self._is_at_rim(*area))
        return chr(_BLANK + walls) if walls else " ", WALL_INK + behind

    def _is_at_rim(self, rows: Range, cols: Range) -> bool:
        edges = (self.rows.start, self.rows.stop, self.cols.start, self.cols.stop)
        return any(map(operator.eq, (*rows, *cols), edges))


def _wall_thickness(scene: Scene) -> int:
    """How many blocks thick the thinner walls are, judging by a few rows."""
    rows = _rows(scene)[:: scene.height // SAMPLED_ROWS + 1]
    widths = sorted(len(run) for row in rows for run in re.findall(_WALL + b"+", row))
    return widths[len(widths) // 4] if widths else 1


def _window(scene: Scene, margin: int) -> tuple[range, range]:
    """The rows and columns that hold more than wall, which leaves out a map's unknown ground."""
    rows = {number: row for number, row in enumerate(_rows(scene)) if row.strip(_WALL)}
    left = min((len(row) - len(row.lstrip(_WALL)) for row in rows.values()), default=0)
    right = max((len(row.rstrip(_WALL)) for row in rows.values()), default=scene.width)
    top, bottom = min(rows, default=0), max(rows, default=scene.height) + 1
    down, across = range(scene.height), range(scene.width)
    return down[max(top - margin, 0) : bottom + margin], across[
        max(left - margin, 0) : right + margin
    ]


def _rows(scene: Scene) -> list[bytearray]:
    return [scene.roles[top : top + scene.width] for top in range(0, len(scene.roles), scene.width)]


def _ranges(blocks: range, scale: float) -> list[Range]:
    dots = max(1, round(len(blocks) / scale))
    return list(pairwise(blocks.start + dot * len(blocks) // dots for dot in range(dots + 1)))


def _blocks(scene: Scene, rows: Range, cols: Range) -> bytes:
    roles, width, (left, right) = scene.roles, scene.width, cols
    return b"".join([roles[row * width + left : row * width + right] for row in range(*rows)])


def _merged(spans: Iterable[Span]) -> Line:
    alike = groupby(spans, key=lambda span: span[1])
    return [("".join(text for text, _ in run), style) for style, run in alike]
