"""Draw a scene on the terminal or into a pipe, in the best form that fits."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

from astar_cli.render.scene import Scene, runs
from astar_cli.render.terminal import glyphs
from astar_cli.render.terminal.columns import line_width, width_of
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.theme import FAINT, PAINTS, WARNING

LEAST_ROOM = 12  # lines that a grid may take, however much else there is to say


def draw_grid(
    scene: Scene, screen: Screen, room: int | None = None, may_scroll: bool = True
) -> Iterator[Line]:
    """Every cell in the maze's own characters, or a smaller form if that does not fit a terminal.

    `room` is the lines that it should keep to. It scrolls sooner than leave out walls.
    """
    if screen.size is None:
        yield from _in_characters(scene, screen, *_tiles(scene, screen))
        return
    from astar_cli.render.terminal import overview

    columns, room = screen.size[0], screen.size[1] - 1 if room is None else room
    fits_across = scene.width <= columns
    halves_fit = fits_across and scene.height <= 2 * (room - 1)
    is_picture = scene.maze.appearance.picture is not None
    scrolls = may_scroll and fits_across and not (is_picture and scene.corridor > 1)
    fits_down = scene.height + len(scene.maze.appearance.header) <= room
    tiles, scrolls_as_text = None, scrolls and not (halves_fit or is_picture)
    if fits_across and (fits_down or figures_fit(scene, screen) or scrolls_as_text):
        tiles, separator = _tiles(scene, screen)
    if tiles and width_of(separator.join(tiles[: scene.width])) <= columns:
        yield from _in_characters(scene, screen, tiles, separator)
    elif halves_fit or scrolls:
        yield from overview.in_half_blocks(scene, screen.colours is not None)
        yield [("Drawn in half blocks to fit; a pipe gets the maze's own characters.", FAINT)]
    else:
        yield from overview.in_dots(scene, screen.colours is not None, columns, room - 1)
    if scene.figures and not figures_fit(scene, screen):
        yield [("The figures do not fit the terminal; a pipe or --save gets them.", WARNING)]


def above(words: Sequence[Line], scene: Scene, screen: Screen) -> Iterator[Line]:
    """The grid over some words, with a gap if a terminal has room for it and the prompt."""
    if screen.size is None:
        return chain(draw_grid(scene, screen), [[]], words)
    room = screen.size[1] - 1 - lines_taken(words, screen)
    grid = list(draw_grid(scene, screen, max(room, LEAST_ROOM)))
    return iter([*grid, *words] if len(grid) == room else [*grid, [], *words])


def lines_taken(lines: Sequence[Line], screen: Screen) -> int:
    """How many lines of a terminal these fill, once the long ones have wrapped."""
    columns = screen.size[0] if screen.size else math.inf
    return sum(max(1, math.ceil(line_width(line) / columns)) for line in lines)


def figures_fit(scene: Scene, screen: Screen) -> bool:
    """Whether there are figures to write, and room for them."""
    if not scene.figures or not screen.size:
        return bool(scene.figures)
    return scene.width <= screen.size[0] and glyphs.width_with_figures(scene) <= screen.size[0]


def _tiles(scene: Scene, screen: Screen) -> tuple[Sequence[str], str]:
    return (glyphs.with_figures if figures_fit(scene, screen) else glyphs.with_glyphs)(scene)


def _in_characters(
    scene: Scene, screen: Screen, tiles: Sequence[str], separator: str
) -> Iterator[Line]:
    yield from ([(line, FAINT)] for line in scene.maze.appearance.header)
    for top in range(0, len(tiles), scene.width):
        row = slice(top, top + scene.width)
        if screen.colours:
            yield _coloured(tiles[row], scene.roles[row], separator)
        else:
            yield [(_joined(tiles[row], separator), "")]


def _joined(row: Sequence[str], separator: str) -> str:
    return row if isinstance(row, str) and not separator else separator.join(row)


def _coloured(row: Sequence[str], roles: bytearray, separator: str) -> Line:
    """A span for each run of one role, which is far quicker than a span a cell."""
    return [
        (_joined(row[start:stop], separator) + separator * (stop < len(row)), PAINTS[role].style)
        for role, start, stop in runs(roles)
    ]
