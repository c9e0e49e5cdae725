"""The text of each block of a scene, in the maze's own characters, and what goes between them."""

from collections.abc import Iterable, Sequence
from itertools import compress, count

from astar_cli.buffers import byte_table
from astar_cli.maze import WALL, Maze
from astar_cli.render.marking import mark
from astar_cli.render.scene import Scene
from astar_cli.render.terminal.columns import width_of
from astar_cli.render.theme import HEAT, MARKS, PAINTS, Role


def glyph_of(code: int, maze: Maze) -> str:
    if code in (Role.PATH, Role.WAYPOINT, Role.STOP):  # alike, so that the drawing reads back
        return maze.appearance.path
    own: dict[int, str] = {Role.START: maze.appearance.start, Role.GOAL: maze.appearance.goal}
    return own.get(code) or PAINTS[code].glyph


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
