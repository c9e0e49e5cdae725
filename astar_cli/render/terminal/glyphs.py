"""The text of each block of a scene, in the maze's own characters, and what goes between them."""

from collections.abc import Iterable, Sequence
from itertools import compress, count

from astar_cli.buffers import byte_table
from astar_cli.maze import FLOOR, WALL, Maze
from astar_cli.render.marking import mark
from astar_cli.render.scene import Scene
from astar_cli.render.theme import GOAL, PAINTS, PATH, START
from astar_cli.solution import CLOSED, OPEN


def glyph_of(role: int, maze: Maze) -> str:
    own = {PATH: maze.appearance.path, START: maze.appearance.start, GOAL: maze.appearance.goal}
    return own.get(role) or PAINTS[role].glyph


def with_glyphs(scene: Scene) -> tuple[Sequence[str], str]:
    """The maze's tiles, with a glyph on each that plays a part."""
    tiles, separator = _bare(scene.maze), scene.maze.appearance.separator
    layers: list[tuple[int, Iterable[int]]] = []
    for state in (OPEN, CLOSED) if scene.exploration else ():
        layers.append((state, compress(count(), scene.shading.translate(byte_table({state: 1})))))
    layers += scene.layers
    glyphs = {role: glyph_of(role, scene.maze) for role, _ in layers}
    if isinstance(tiles, str) and tiles.isascii() and "".join(glyphs.values()).isascii():
        packed = bytearray(tiles, "ascii")  # a byte a cell, where a list takes eight
        for role, indexes in layers:
            mark(packed, indexes, ord(glyphs[role]))
        return packed.decode(), separator
    drawn = list(tiles)
    for role, indexes in layers:
        for index in indexes:
            drawn[index] = glyphs[role]
    if scene.maze.lattice:
        return list(map(str.center, drawn, map(len, tiles))), separator
    return _aligned(drawn), separator


def with_figures(scene: Scene) -> tuple[Sequence[str], str]:
    """A number on each tile that the search reached. Other digits would mislead, so they go."""
    maze, figures, roles, width = scene.maze, scene.figures, scene.roles, _figure_width(scene)
    blank, padding, separator = (" ", 1, "") if maze.lattice else (".", 0, " ")
    drawn = []
    for index, (tile, role) in enumerate(zip(_bare(maze), roles)):
        if role >= PATH or index in figures:
            text = (glyph_of(role, maze) if role >= PATH else "") + figures.get(index, "")
        elif role == FLOOR:
            text = blank
        else:
            is_plain = width_of(tile[0]) == 1 and not tile[-1].isdigit()
            text = (tile[0] if is_plain else "#") * (width + padding)
        if maze.lattice and index % scene.width % 2 == 0:  # a post, or between two cells
            drawn.append(" " if role == PATH else text[0])
        else:
            drawn.append(text.rjust(width).ljust(width + padding))
    return drawn, separator


def width_with_figures(scene: Scene) -> int:
    cols, width = scene.maze.cols, _figure_width(scene)
    return cols * (width + 2) + 1 if scene.maze.lattice else cols * (width + 1) - 1


def width_of(text: str) -> int:
    """How many columns of a terminal `text` takes."""
    if text.isascii():
        return len(text.expandtabs())
    from rich.cells import cell_len

    return cell_len(text.expandtabs())


def _figure_width(scene: Scene) -> int:
    return 1 + max(map(len, scene.figures.values()))  # a glyph may go in front


def _bare(maze: Maze) -> Sequence[str]:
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


def _aligned(tiles: list[str]) -> list[str]:
    """Each tile padded to the widest, be that a long number or a double-width character."""
    widths = {tile: width_of(tile) for tile in set(tiles)}
    widest = max(widths.values())
    padded = {tile: " " * (widest - width) + tile for tile, width in widths.items()}
    return tiles if widest == 1 else list(map(padded.__getitem__, tiles))
