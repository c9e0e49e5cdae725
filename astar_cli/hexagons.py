"""The tiling of hexagons, in offset coordinates: every other row or column is shifted."""

from collections.abc import Iterable, Mapping

from astar_cli.buffers import both
from astar_cli.directions import COMPASS, Cell, Tiling, direction_set

ROWS, COLUMNS = 0, 1

# Each heading with its direction: from a line that is not shifted, and from one that is.
_DIRECTIONS = {
    ROWS: (
        {"NW": "NW", "NE": "N", "W": "W", "E": "E", "SW": "SW", "SE": "S"},
        {"NW": "N", "NE": "NE", "W": "W", "E": "E", "SW": "S", "SE": "SE"},
    ),
    COLUMNS: (
        {"NW": "NW", "N": "N", "NE": "NE", "SW": "W", "S": "S", "SE": "E"},
        {"NW": "W", "N": "N", "NE": "E", "SW": "SW", "S": "S", "SE": "SE"},
    ),
}


class Hexagons(Tiling):
    """A `layout` such as odd-r names the rows that are shifted right, or the columns down."""

    diagonal_length = 1
    heuristics = ("hex", "euclidean", "zero")
    allows_fast_engines = False

    def __init__(self, layout: str) -> None:
        self._axis = ROWS if layout.endswith("r") else COLUMNS
        self._parity = int(layout.startswith("odd"))
        self.stagger = self._axis, self._parity
        self._directions = [
            {COMPASS.index(heading): COMPASS.index(step) for heading, step in steps.items()}
            for steps in _DIRECTIONS[self._axis]
        ]
        self._headings = [
            {step: heading for heading, step in steps.items()} for steps in self._directions
        ]

    def _is_shifted(self, cell: Cell) -> bool:
        return cell[self._axis] % 2 == self._parity

    def only_neighbours(self, moves: bytes | bytearray, cols: int) -> bytes | bytearray:
        two_rows = bytearray()
        for row in 0, 1:
            pair = bytes(direction_set(self.directions((row, col)).values()) for col in (0, 1))
            two_rows += (pair * cols)[:cols]
        return both(moves, (two_rows * (len(moves) // len(two_rows) + 1))[: len(moves)])

    def directions(self, cell: Cell) -> Mapping[int, int]:
        return self._directions[self._is_shifted(cell)]

    def headings(self, cells: Iterable[Cell], directions: bytes) -> bytes:
        steps = zip(cells, directions)
        return bytes(self._headings[self._is_shifted(cell)].get(move, move) for cell, move in steps)

    def centre(self, cell: Cell) -> tuple[float, float]:
        (row, col), shift = cell, self._is_shifted(cell) / 2
        return (row, col + shift) if self._axis == ROWS else (row + shift, col)

    def to_axial(self, cell: Cell) -> Cell:
        return self._slanted(cell, -1)

    def from_axial(self, place: Cell) -> Cell:
        return self._slanted(place, 1)

    def _slanted(self, cell: Cell, sign: int) -> Cell:
        """Slide each line along itself, by one cell more for every two lines."""
        (row, col), slide = cell, sign * ((cell[self._axis] + 1 - self._parity) // 2)
        return (row, col + slide) if self._axis == ROWS else (row + slide, col)
