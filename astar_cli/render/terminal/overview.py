"""Draw a scene that is too big for the terminal, several blocks to a character."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, product, zip_longest

from astar_cli.render.scene import Scene
from astar_cli.render.terminal.glyphs import glyph_of
from astar_cli.render.terminal.screen import Line, Span
from astar_cli.render.theme import FAINT, MARKS, PAINTS, Role

LEAST_CORRIDOR = 2  # in dots; between narrower corridors, walls are only noise
SOLID = 0.9  # the share of wall at which a character is filled even so
MOSTLY = 2 / 3  # with more wall than this, it is the floor that is thin and must not be lost
WALL_INK, PATH_INK = "color(244)", "bold color(208)"

# A Braille character is two dots across and four down, and has a bit for each.
_BLANK = 0x2800
_DOTS = dict(zip(product(range(4), range(2)), (1, 8, 2, 16, 4, 32, 64, 128)))
_MARKS = MARKS[:0:-1]  # from the top down, without the path
_SHADES = [code for code in PAINTS if code > Role.FLOOR and code not in MARKS]

Range = tuple[int, int]


def in_half_blocks(scene: Scene, coloured: bool) -> Iterator[Line]:
    """Every block, two to a character."""
    rows = (scene.roles[top : top + scene.width] for top in range(0, len(scene.roles), scene.width))
    for upper, lower in zip_longest(rows, rows, fillvalue=b""):
        yield _merged(_halves(scene, *pair, coloured) for pair in zip_longest(upper, lower))


def in_dots(scene: Scene, coloured: bool, columns: int, lines: int) -> Iterator[Line]:
    """The route as a thin line, among as much of the walls as can be told apart."""
    to_fit_down = scene.height / (4 * max(lines, 1))
    scale = max(1, scene.width / (2 * columns), to_fit_down)
    # Text is drawn twice as tall as it is wide anyway, so it may use the lines that are spare.
    scale_down = scale if scene.maze.appearance.picture else max(1, scale / 2, to_fit_down)
    across, down = _ranges(scene.width, scale), _ranges(scene.height, scale_down)
    wall_share = None
    if scene.corridor >= LEAST_CORRIDOR * scale:
        is_mostly_wall = scene.roles.count(Role.WALL) > MOSTLY * len(scene.roles)
        wall_share = 1 / 2 if is_mostly_wall else 1 / (2 * scale)  # half a line across a dot
    for top in range(0, len(down), 4):
        yield _merged(
            _character(scene, down[top : top + 4], across[left : left + 2], wall_share, coloured)
            for left in range(0, len(across), 2)
        )
    left_out = "" if wall_share else ", without the walls"
    yield [(f"Shrunk to fit{left_out}; --save or a pipe gets every cell.", FAINT)]


def _halves(scene: Scene, upper: int, lower: int | None, coloured: bool) -> Span:
    for role in _MARKS if coloured else (*_MARKS, Role.PATH, *reversed(_SHADES)):
        if role in (upper, lower) and (glyph := glyph_of(role, scene.maze)):
            return glyph[0], PAINTS[role].style
    if coloured:
        return "▀", PAINTS[upper].fill + ("" if lower is None else f" on {PAINTS[lower].fill}")
    return " ▀▄█"[(upper == Role.WALL) + 2 * (lower == Role.WALL)], ""


def _character(
    scene: Scene, down: list[Range], across: list[Range], wall_share: float | None, coloured: bool
) -> Span:
    """The topmost of what some dots hold: a mark, the route, or walls. A shade goes behind.

    A dot is wall if `wall_share` of it is. Without one, only solid wall and the rim are drawn.
    """
    dots = {
        _DOTS[row, col]: _blocks(scene, rows, cols)
        for (row, rows), (col, cols) in product(enumerate(down), enumerate(across))
    }
    whole = b"".join(dots.values())
    if role := next(filter(whole.__contains__, _MARKS), None):
        return glyph_of(role, scene.maze)[0], PAINTS[role].style
    shade = max(filter(whole.__contains__, _SHADES), key=whole.count, default=None)
    behind = f" on {PAINTS[shade].fill}" if shade else ""
    if route := sum(bit for bit, blocks in dots.items() if Role.PATH in blocks):
        among_dots = wall_share and not coloured
        return scene.maze.appearance.path if among_dots else chr(_BLANK + route), PATH_INK + behind
    if shade and not coloured and PAINTS[shade].glyph:
        return PAINTS[shade].glyph, ""
    if wall_share:
        walls = sum(bit for bit, b in dots.items() if b.count(Role.WALL) >= wall_share * len(b))
    elif whole.count(Role.WALL) >= SOLID * len(whole):
        walls = sum(dots)
    else:
        walls = _rim(scene, down, across)
    return chr(_BLANK + walls) if walls else " ", WALL_INK + behind


def _rim(scene: Scene, down: list[Range], across: list[Range]) -> int:
    """The dots that lie at the edge of the scene."""
    return sum(
        _DOTS[row, col]
        for (row, (top, bottom)), (col, (left, right)) in product(
            enumerate(down), enumerate(across)
        )
        if 0 in (top, left) or bottom == scene.height or right == scene.width
    )


def _ranges(length: int, scale: float) -> list[Range]:
    dots = max(1, round(length / scale))
    return list(pairwise(dot * length // dots for dot in range(dots + 1)))


def _blocks(scene: Scene, rows: Range, cols: Range) -> bytes:
    roles, width, (left, right) = scene.roles, scene.width, cols
    return b"".join([roles[row * width + left : row * width + right] for row in range(*rows)])


def _merged(spans: Iterable[Span]) -> Line:
    alike = groupby(spans, key=lambda span: span[1])
    return [("".join(text for text, _ in run), style) for style, run in alike]
