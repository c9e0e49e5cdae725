"""The geometry of Tiled's hexagonal maps. Places in pixels are complex numbers, x + yj."""

from itertools import product

from astar_cli.directions import Cell
from astar_cli.hexagons import Hexagons
from astar_cli.parsers.maps.shapes import stretched
from astar_cli.parsers.maps.tmx import Document, pair

_AXES = {"y": "r", "x": "q"}
_PARITIES = {"even": 0, "odd": 1}


class HexagonalMap:
    def __init__(self, tile_map: Document) -> None:
        self._axis = _AXES[tile_map.get("staggeraxis", "y")]
        self._parity = _PARITIES[tile_map.get("staggerindex", "odd")]
        size = self._tile_size = pair(tile_map, "tilewidth", "tileheight")
        side = float(tile_map.get("hexsidelength", 0))
        # From one line to the next is less than a tile, since their points interlock.
        if self._axis == "r":
            self._pitch = complex(size.real, (size.imag + side) / 2)
        else:
            self._pitch = complex((size.real + side) / 2, size.imag)
        self._tiling = Hexagons(self.layout_from((0, 0)))

    def layout_from(self, corner: Cell) -> str:
        """The layout of a maze whose cell 0,0 is this tile, as in an infinite map."""
        line = corner[0] if self._axis == "r" else corner[1]
        return f"{'odd' if (self._parity + line) % 2 else 'even'}-{self._axis}"

    def squared(self, point: complex) -> complex:
        """Where the middle of the hexagon under a point would be, were the map orthogonal."""
        row, col = int(point.imag // self._pitch.imag), int(point.real // self._pitch.real)
        near = product((row, row - 1), (col, col - 1))
        row, col = min(near, key=lambda cell: abs(self._middle(cell) - point))
        return stretched(complex(col + 0.5, row + 0.5), self._tile_size)

    def _middle(self, cell: Cell) -> complex:
        down, across = self._tiling.centre(cell)
        return stretched(complex(across, down), self._pitch) + self._tile_size / 2
