"""The colour at a cell of a picture, and the flags that make that colour wall or floor."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from astar_cli.directions import Cell
from astar_cli.model.kinds import Kind
from astar_cli.parsers.picture.binarise import FloorFlags
from astar_cli.parsers.picture.cells import CellGrid
from astar_cli.parsers.picture.colours import (
    SAME_COLOUR,
    Colour,
    as_hex,
    difference,
    main_colours,
    rgb_pixels,
)
from astar_cli.parsers.picture.reading import Reading


def colour_at(
    shown: Callable[[], Image.Image],
    reading: Reading,
    flags: FloorFlags,
    grid: CellGrid | None,
    cell: Cell,
) -> Kind:
    """The flags name every main colour, and leave the others as they were read."""
    picture = shown()
    pixels = rgb_pixels(picture)
    is_wall = dict.fromkeys(flags.wall_colours, True) | dict.fromkeys(flags.floor_colours, False)
    for each in [] if is_wall else main_colours(picture):
        is_wall[each] = bool(reading.walls[difference(pixels, each) <= SAME_COLOUR].mean() > 0.5)
    pixel, board = grid.pixel(cell) if grid else cell, reading.board
    tile = board and board.tile_at(pixel)  # its colour counts, and not that of a mark on it
    colour: Colour = tuple(map(int, board.colours[tile] if board and tile else pixels[pixel]))
    distances = difference(np.array(list(is_wall), np.uint8), colour)
    if distances.min() <= SAME_COLOUR:
        colour = list(is_wall)[distances.argmin()]

    def naming(as_wall: bool) -> dict[str, list[str]]:
        meanings = is_wall | {colour: as_wall}
        if len(set(meanings.values())) == 1:  # so wall and floor were the wrong way round
            meanings = dict.fromkeys(meanings, not as_wall) | {colour: as_wall}
        return {
            "wall": [str(as_hex(each)) for each in meanings if meanings[each]],
            "floor": [str(as_hex(each)) for each in meanings if not meanings[each]],
        }

    return Kind(as_hex(colour), naming(True), naming(False))
