"""Draw a scene as text: in the maze's own characters, or smaller if a terminal needs that."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from astar_cli.buffers import byte_table
from astar_cli.model.maze import WALL, Maze
from astar_cli.options.output import Saving
from astar_cli.render.marking import mark
from astar_cli.render.scene import Scene, fences, glyph_of, runs
from astar_cli.render.screen import FAINT, Line, Screen, width_of
from astar_cli.render.theme import HEAT, MARKS, PAINTS, Role


class FittedGrid(NamedTuple):
    """A grid for a terminal, and what it lost in fitting."""

    lines: list[Line]
    shrunk: str | None = None  # how, if it is not in the maze's own characters
    lacks_scores: bool = False

    def note(self) -> str | None:
        """What the reader should know of the above, with the way to get everything."""
        if self.lacks_scores:
            return f"Scores do not fit the terminal; a pipe or {Saving.save} gets them."
        if self.shrunk:
            return f"{self.shrunk}; a pipe or {Saving.save} gets it in full."
        return None


def as_written(maze: Maze) -> str:
    """A maze that was read from text, with its own marks."""
    lines = _in_characters(Scene(maze), Screen(), maze.appearance.tiles or "")
    return "".join(Screen().text(lines))


def draw_grid(scene: Scene, screen: Screen) -> Iterable[Line]:
    """The grid alone. A pipe gets every cell."""
    if screen.size is None:
        return _in_characters(scene, screen, *_tiles(scene, screen))
    grid = fit_grid(scene, screen, screen.size[1] - 1)
    note = grid.note()
    return [*grid.lines, [(note, FAINT)]] if note else grid.lines


def fit_grid(scene: Scene, screen: Screen, room: int, may_scroll: bool = True) -> FittedGrid:
    """The largest form of the grid that fits a terminal's width and `room` lines.

    A maze scrolls sooner than lose its walls. A picture with wide corridors can afford to shrink.
    """
    from astar_cli.render import overview

    assert screen.size is not None
    columns, coloured = screen.size[0], screen.colours is not None
    is_picture = scene.maze.appearance.picture is not None
    scrolls = may_scroll and not (is_picture and scene.corridor > 1)
    gaps = len(scene.storeys) - 1
    fits_down = sum(map(len, scene.storeys)) + gaps + len(scene.maze.appearance.header) <= room
    halves_fit_down = sum((len(rows) + 1) // 2 for rows in scene.storeys) + gaps <= room
    lacks_scores = bool(scene.scores) and not scores_fit(scene, screen)

    scrolls_as_text = scrolls and not (halves_fit_down or is_picture)
    shrunk = "Shrunk to fit"
    if scene.maze.rules.hex:
        if lines := _staggered_to_fit(scene, screen, None if may_scroll else room):
            return FittedGrid(lines, None, lacks_scores)
        shrunk = "Shrunk to fit, without the stagger"
    elif scene.width <= columns and (fits_down or scores_fit(scene, screen) or scrolls_as_text):
        tiles, separator = _tiles(scene, screen)
        if width_of(separator.join(tiles[: scene.width])) <= columns:
            lines = list(_in_characters(scene, screen, tiles, separator))
            return FittedGrid(lines, None, lacks_scores)
    if scene.width <= 2 * columns and (halves_fit_down or scrolls):
        across = 1 if scene.width <= columns else 2
        lines = list(overview.in_blocks(scene, coloured, across))
        return FittedGrid(lines, shrunk, lacks_scores)
    lines, has_walls = overview.in_dots(scene, coloured, columns, room - 1)
    return FittedGrid(lines, shrunk if has_walls else "Shrunk, without the walls", lacks_scores)


def _staggered_to_fit(scene: Scene, screen: Screen, room: int | None) -> list[Line] | None:
    """Hexagons in the maze's own characters, if a terminal has the width and `room` for them."""
    from astar_cli.render.stagger import staggered, staggered_size

    assert screen.size is not None
    if scene.width > screen.size[0]:
        return None
    tiles, _ = _tiles(scene, screen)
    columns, lines = staggered_size(scene, width_of(tiles[0]))
    if columns > screen.size[0] or (room is not None and lines > room):
        return None
    return staggered(scene, tiles)


def scores_fit(scene: Scene, screen: Screen) -> bool:
    """Whether there are scores to write, and room for them."""
    if not scene.scores or not screen.size:
        return bool(scene.scores)
    cols, columns = scene.maze.cols, screen.size[0]
    if scene.width > columns:
        return False
    if scene.maze.lattice:
        return cols * (_score_width(scene) + 2) + 1 <= columns
    if scene.maze.rules.hex:
        from astar_cli.render.stagger import staggered_size

        return staggered_size(scene, _score_width(scene))[0] <= columns
    return cols * (_score_width(scene) + 1) - 1 <= columns


def bare_tiles(maze: Maze) -> Sequence[str]:
    """The maze's own text without its marks, or solid blocks if it has no text."""
    tiles, erased, floor = maze.appearance.tiles, maze.appearance.erased, maze.appearance.floor
    if tiles is None:
        return _solid_tiles(maze)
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


def _solid_tiles(maze: Maze) -> str:
    """Blocks for walls, and a line in the cells on either side of a fence."""
    drawn = bytearray(maze.blocks[0].translate(byte_table({WALL: ord("#")}, ord(" "))))
    for here, there in fences(maze):
        before, after = b"><" if here[0] == there[0] else b"v^"
        drawn[maze.block_index(here)], drawn[maze.block_index(there)] = before, after
    text = drawn.decode()
    for stand_in, glyph in zip("#><v^", "█▕▏▁▔"):
        text = text.replace(stand_in, glyph)
    return text


def _in_characters(
    scene: Scene, screen: Screen, tiles: Sequence[str], separator: str | None = None
) -> Iterator[Line]:
    """A line for each row of tiles, and a blank one between storeys.

    Rows of hexagons are indented if their cells are separated, which is as they can be read back.
    """
    if separator is None:
        separator = scene.maze.appearance.separator
    for heading in scene.maze.appearance.header:
        yield [(heading, FAINT)]
    for storey in scene.storeys:
        if storey.start:
            yield []
        for number in storey:
            row = slice(number * scene.width, (number + 1) * scene.width)
            line: Line = []
            if separator and (shift := scene.maze.rules.tiling.centre((number, 0))[1]):
                line.append((" " * int(shift * (width_of(tiles[0]) + len(separator))), ""))
            if screen.colours:
                yield line + _coloured(tiles[row], scene.roles[row], separator)
            else:
                yield [*line, (_joined(tiles[row], separator), "")]


def _joined(row: Sequence[str], separator: str) -> str:
    return row if isinstance(row, str) and not separator else separator.join(row)


def _coloured(row: Sequence[str], roles: bytearray, separator: str) -> Line:
    """A span for each run of one role, which is far quicker than a span for each cell."""
    line = []
    for role, start, stop in runs(roles):
        text = _joined(row[start:stop], separator)
        line.append((text + separator if stop < len(row) else text, PAINTS[role].style))
    return line


def _tiles(scene: Scene, screen: Screen) -> tuple[Sequence[str], str]:
    """The text of each block, and what goes between blocks."""
    if scores_fit(scene, screen):
        return _with_scores(scene), "" if scene.maze.lattice else " "
    return _with_glyphs(scene), scene.maze.appearance.separator


def _with_glyphs(scene: Scene) -> Sequence[str]:
    """The maze's tiles, with a glyph on each that is shaded or marked."""
    maze, tiles = scene.maze, bare_tiles(scene.maze)
    if HEAT[0] in scene.colour_key:
        tiles = _without_numbers(tiles, maze)
    layers: list[tuple[str, Iterable[int]]] = []  # from the bottom up
    for code in scene.colour_key:
        if code not in MARKS and PAINTS[code].glyph and code in scene.shading:
            is_shaded = scene.shading.translate(byte_table({code: 1}))
            layers.append((PAINTS[code].glyph, compress(count(), is_shaded)))
    for role, indexes in scene.stacked:
        if indexes and (glyph := glyph_of(role, maze)):
            layers.append((glyph, indexes))
    layers += [(scene.glyph_at(index), [index]) for index in scene.symbols]

    is_ascii = isinstance(tiles, str) and tiles.isascii()
    if is_ascii and all(len(glyph.encode()) == 1 for glyph, _ in layers):
        packed = bytearray(str(tiles), "ascii")  # a byte a cell, where a list takes eight
        for glyph, blocks in layers:
            mark(packed, blocks, ord(glyph))
        return packed.decode()
    drawn = list(tiles)
    for glyph, blocks in layers:
        for index in blocks:
            drawn[index] = glyph
    if maze.lattice:
        return list(map(str.center, drawn, map(len, tiles)))
    return _aligned(drawn)


def _without_numbers(tiles: Sequence[str], maze: Maze) -> Sequence[str]:
    """Plain tiles in place of numbers, which would be taken for those of a heat map."""
    if maze.lattice or not any(tile[-1].isdigit() for tile in set(tiles)):
        return tiles
    return maze.ground.translate(byte_table({WALL: ord("#")}, ord("."))).decode()


def _aligned(tiles: list[str]) -> list[str]:
    """Each tile padded to the widest, be that a long number or a double-width character."""
    widths = {tile: width_of(tile) for tile in set(tiles)}
    widest = max(widths.values())
    if widest == 1:
        return tiles
    padded = {tile: " " * (widest - width) + tile for tile, width in widths.items()}
    return list(map(padded.__getitem__, tiles))


def _with_scores(scene: Scene) -> Sequence[str]:
    """A score on each tile that the search reached. Other digits would mislead, so they go."""
    maze, width = scene.maze, _score_width(scene)
    blank, padding = (" ", 1) if maze.lattice else (".", 0)
    drawn = []
    for index, (tile, role) in enumerate(zip(bare_tiles(maze), scene.roles)):
        score = scene.scores.get(index, "")
        if role in MARKS:
            glyph = scene.glyph_at(index)[:1]
            text = (glyph if not glyph.isdigit() else PAINTS[Role.LINK].glyph) + score or blank
        elif score or role not in (Role.WALL, Role.WATER):
            text = score or blank
        else:
            is_plain = width_of(tile[0]) == 1 and not tile[-1].isdigit()
            text = (tile[0] if is_plain else "#") * (width + padding)
        if maze.lattice and index % scene.width % 2 == 0:  # a post, or between two cells
            drawn.append(" " if role == Role.PATH else text[0])
        else:
            drawn.append(text.rjust(width).ljust(width + padding))
    return drawn


def _score_width(scene: Scene) -> int:
    return 1 + max(map(len, scene.scores.values()))  # a glyph may go in front
