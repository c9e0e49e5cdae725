"""Draw a scene on the terminal or into a pipe, in the best form that fits."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count

from astar_cli.buffers import byte_table
from astar_cli.maze import WALL, Maze
from astar_cli.render import overview
from astar_cli.render.marking import mark
from astar_cli.render.scene import Scene, glyph_of, runs
from astar_cli.render.screen import Line, Screen, line_width, width_of
from astar_cli.render.theme import FAINT, HEAT, MARKS, PAINTS, WARNING, Role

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
    return scene.width <= screen.size[0] and width_with_figures(scene) <= screen.size[0]


def _tiles(scene: Scene, screen: Screen) -> tuple[Sequence[str], str]:
    return (with_figures if figures_fit(scene, screen) else with_glyphs)(scene)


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


def with_glyphs(scene: Scene) -> tuple[Sequence[str], str]:
    """The maze's tiles, with a glyph on each that plays a part."""
    tiles, separator = bare_tiles(scene.maze), scene.maze.appearance.separator
    if HEAT[0] in scene.key:
        tiles = _without_numbers(tiles, scene.maze)
    layers: list[tuple[int, Iterable[int]]] = [
        (code, compress(count(), scene.shading.translate(byte_table({code: 1}))))
        for code in scene.key
        if PAINTS[code].glyph and code in scene.shading
    ]
    layers += scene.stacked
    glyphs = {code: glyph_of(code, scene.maze) for code, _ in layers}
    if isinstance(tiles, str) and tiles.isascii() and all(map(_is_a_byte, glyphs.values())):
        packed = bytearray(tiles, "ascii")  # a byte a cell, where a list takes eight
        for code, indexes in layers:
            mark(packed, indexes, ord(glyphs[code]))
        return packed.decode(), separator
    drawn = list(tiles)
    for code, indexes in layers:
        for index in indexes:
            drawn[index] = glyphs[code]
    if scene.maze.lattice:
        return list(map(str.center, drawn, map(len, tiles))), separator
    return _aligned(drawn), separator


def with_figures(scene: Scene) -> tuple[Sequence[str], str]:
    """A number on each tile that the search reached. Other digits would mislead, so they go."""
    maze, figures, roles, width = scene.maze, scene.figures, scene.roles, _figure_width(scene)
    blank, padding, separator = (" ", 1, "") if maze.lattice else (".", 0, " ")
    drawn = []
    for index, (tile, role) in enumerate(zip(bare_tiles(maze), roles)):
        if role in MARKS or index in figures:
            text = (glyph_of(role, maze) if role in MARKS else "") + figures.get(index, "")
        elif role in (Role.FLOOR, Role.TOO_TIGHT):
            text = blank
        else:
            is_plain = width_of(tile[0]) == 1 and not tile[-1].isdigit()
            text = (tile[0] if is_plain else "#") * (width + padding)
        if maze.lattice and index % scene.width % 2 == 0:  # a post, or between two cells
            drawn.append(" " if role == Role.PATH else text[0])
        else:
            drawn.append(text.rjust(width).ljust(width + padding))
    return drawn, separator


def width_with_figures(scene: Scene) -> int:
    cols, width = scene.maze.cols, _figure_width(scene)
    return cols * (width + 2) + 1 if scene.maze.lattice else cols * (width + 1) - 1


def bare_tiles(maze: Maze) -> Sequence[str]:
    """The maze's own text without its marks, or solid blocks if it has no text."""
    tiles, erased, floor = maze.appearance.tiles, maze.appearance.erased, maze.appearance.floor
    if tiles is None:
        walls = maze.blocks[0].translate(byte_table({WALL: ord("#")}, ord(" ")))
        return walls.decode().replace("#", "█")
    if isinstance(tiles, str):
        for symbol in erased:
            tiles = tiles.replace(symbol, floor)
        return tiles
    if maze.lattice:
        blanks = dict.fromkeys(map(ord, erased), " ")
        bare = {tile: tile.translate(blanks) for tile in set(tiles)}
    else:
        bare = dict.fromkeys(erased, floor)
    return list(map(bare.get, tiles, tiles))


def _without_numbers(tiles: Sequence[str], maze: Maze) -> Sequence[str]:
    """Plain tiles in place of numbers, which would be taken for those of a heat map."""
    if maze.lattice or not any(tile[-1].isdigit() for tile in set(tiles)):
        return tiles
    return maze.ground.translate(byte_table({WALL: ord("#")}, ord("."))).decode()


def _is_a_byte(glyph: str) -> bool:
    return len(glyph.encode()) == 1


def _figure_width(scene: Scene) -> int:
    return 1 + max(map(len, scene.figures.values()))  # a glyph may go in front


def _aligned(tiles: list[str]) -> list[str]:
    """Each tile padded to the widest, be that a long number or a double-width character."""
    widths = {tile: width_of(tile) for tile in set(tiles)}
    widest = max(widths.values())
    padded = {tile: " " * (widest - width) + tile for tile, width in widths.items()}
    return tiles if widest == 1 else list(map(padded.__getitem__, tiles))
