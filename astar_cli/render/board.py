"""Draw a scene in the maze's own characters."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count

from astar_cli.buffers import byte_table
from astar_cli.maze import FLOOR, WALL, Maze
from astar_cli.render.scene import Scene
from astar_cli.render.screen import Line, Screen
from astar_cli.render.stamps import stamp
from astar_cli.render.theme import FAINT, GOAL, PAINTS, PATH, START, WARNING
from astar_cli.solution import CLOSED, OPEN


def draw_board(scene: Scene, screen: Screen, fit_height: bool = False) -> Iterator[Line]:
    """Every cell, or an overview if the rows would not fit the terminal."""
    look = scene.maze.look
    columns, lines = screen.size or (0, 0)
    most_lines = lines - 2 - len(look.header) if fit_height else scene.height
    if not screen.size or (scene.width <= columns and scene.height <= most_lines):
        tiles, separator = _with_figures(scene) if scene.figures else _with_glyphs(scene)
        if not screen.size or _display_width(separator.join(tiles[: scene.width])) <= columns:
            yield from ([(line, FAINT)] for line in look.header)
            for top in range(0, len(tiles), scene.width):
                row = tiles[top : top + scene.width]
                if screen.colours:
                    yield _coloured(row, scene.roles[top : top + scene.width], separator)
                else:
                    yield [(_joined(row, separator), "")]
            return
    from astar_cli.render.overview import draw_overview

    scale = max(
        -(-scene.width // columns),
        -(-scene.height // (2 * max(most_lines, 1))) if fit_height else 1,
    )
    yield from draw_overview(scene, scale, screen.colours is not None)
    fitted = "Fitted to the terminal" + (f" at 1:{scale}" if scale > 1 else " in half blocks")
    lost = "figure" if scene.exploration and scene.exploration.figure else "cell"
    yield [(f"{fitted}; a pipe or --save gets every {lost}.", WARNING)]


def glyph_of(role: int, maze: Maze) -> str:
    own = {PATH: maze.look.path, START: maze.look.start, GOAL: maze.look.goal}
    return own.get(role) or PAINTS[role].glyph


def _with_glyphs(scene: Scene) -> tuple[Sequence[str], str]:
    """The maze's tiles, with a glyph on each that plays a part."""
    tiles = _bare_tiles(scene.maze)
    layers: list[tuple[int, Iterable[int]]] = [*scene.layers]
    if scene.exploration:
        for role in (OPEN, CLOSED):
            layers.insert(
                0, (role, compress(count(), scene.shading.translate(byte_table({role: 1}))))
            )
    glyphs = {role: glyph_of(role, scene.maze) for role, _ in layers}
    separator = scene.maze.look.separator
    if isinstance(tiles, str) and tiles.isascii() and "".join(glyphs.values()).isascii():
        packed = bytearray(tiles, "ascii")  # a byte a cell, where a list takes eight
        for role, indexes in layers:
            stamp(packed, indexes, ord(glyphs[role]))
        return packed.decode(), separator
    drawn = list(tiles)
    for role, indexes in layers:
        for index in indexes:
            drawn[index] = glyphs[role]
    if scene.maze.lattice:
        return list(map(str.center, drawn, map(len, tiles))), separator
    return _aligned(drawn), separator


def _with_figures(scene: Scene) -> tuple[Sequence[str], str]:
    """A number on each tile that the search reached. Other digits would mislead, so they go."""
    maze, figures, roles = scene.maze, scene.figures, scene.roles
    thin = maze.lattice is not None
    width = max(map(len, figures.values())) + 1
    drawn = []
    for index, tile in enumerate(_bare_tiles(maze)):
        role = roles[index]
        if role >= PATH or index in figures:
            text = (glyph_of(role, maze) if role >= PATH else "") + figures.get(index, "")
        elif role == FLOOR:
            text = " " if thin else "."
        else:
            is_plain = tile.isascii() or _display_width(tile[0]) == 1
            text = (tile[0] if is_plain and not tile[-1].isdigit() else "#") * (width + thin)
        if thin and index % scene.width % 2 == 0:
            drawn.append(" " if role == PATH else text[0])
        else:
            drawn.append(text.rjust(width).ljust(width + thin))
    return drawn, "" if thin else " "


def _bare_tiles(maze: Maze) -> Sequence[str]:
    """The maze's own text without its marks, or solid blocks if it has no text."""
    tiles, erased, floor = maze.look.tiles, maze.look.erased, maze.look.floor
    if tiles is None:
        return (
            maze.blocks[0]
            .translate(byte_table({WALL: ord("#")}, ord(" ")))
            .decode()
            .replace("#", "█")
        )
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
    widths = {tile: _display_width(tile) for tile in set(tiles)}
    widest = max(widths.values())
    padded = {tile: " " * (widest - width) + tile for tile, width in widths.items()}
    return tiles if widest == 1 else list(map(padded.__getitem__, tiles))


def _display_width(text: str) -> int:
    if text.isascii():
        return len(text.expandtabs())
    from rich.cells import cell_len

    return cell_len(text.expandtabs())


def _joined(tiles: Sequence[str], separator: str) -> str:
    return tiles if isinstance(tiles, str) and not separator else separator.join(tiles)


def _coloured(tiles: Sequence[str], roles: bytearray, separator: str) -> Line:
    """A span for each run of one role, which is far quicker than a span a cell."""
    line = []
    for run in re.finditer(rb"(?s)(.)\1*", roles):
        text, style = _joined(tiles[run.start() : run.end()], separator), PAINTS[run[1][0]].style
        is_last = run.end() == len(roles)
        line.append((text if is_last else text + separator, style))
    return line
