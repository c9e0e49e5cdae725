"""Cells, their tiling, and the eight directions in reading order. A set of those fits in a byte."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

Cell = tuple[int, int]  # row and column, from 0 at the top left


def cell_text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


COMPASS = ("NW", "N", "NE", "W", "E", "SW", "S", "SE")
ROW_STEPS = (-1, -1, -1, 0, 0, 1, 1, 1)
COL_STEPS = (-1, 0, 1, -1, 1, -1, 0, 1)
STEPS = tuple(zip(ROW_STEPS, COL_STEPS))
READING_ORDER = tuple(range(8))
NORTH, WEST, EAST, SOUTH = map(COMPASS.index, "NWES")
DIAGONALS = tuple(map(COMPASS.index, ("NW", "NE", "SW", "SE")))

# The two straight directions that make up a diagonal one. A straight one is both of its own.
VERTICAL = tuple(NORTH if down < 0 else SOUTH if down else n for n, down in enumerate(ROW_STEPS))
HORIZONTAL = tuple(WEST if right < 0 else EAST if right else n for n, right in enumerate(COL_STEPS))

NO_HEADING = 8  # from which no step is a turn

# The moves that take a link. They are numbered on from the directions.
LINKS = LINK, NEXT_STOREY, PREVIOUS_STOREY = 9, 10, 11
# Those that only a user's rule makes: to a cell that is no neighbour, and to the same cell.
JUMP, WAIT = 12, 13

MOVE_NAMES = dict(enumerate(("UL", "U", "UR", "L", "R", "DL", "D", "DR")))
MOVE_NAMES |= {LINK: "P", NEXT_STOREY: "+", PREVIOUS_STOREY: "-", JUMP: "J", WAIT: "."}

_CLOCKWISE = tuple(map(COMPASS.index, ("N", "NE", "E", "SE", "S", "SW", "W", "NW")))


def turn(heading: int, direction: int) -> int:
    """The turn from `heading` to `direction`, in eighths of a circle to the right: -3 to 4."""
    if heading == NO_HEADING:
        return 0
    return (_CLOCKWISE.index(direction) - _CLOCKWISE.index(heading) + 3) % 8 - 3


@lru_cache
def turn_prices(eighth: float) -> tuple[float, ...]:
    """The price of each turn, at 8 × heading + direction."""
    return tuple(eighth * abs(turn(*divmod(key, 8))) for key in range(8 * (NO_HEADING + 1)))


def direction_set(directions: Iterable[int]) -> int:
    return sum({1 << direction for direction in directions})


STRAIGHT, ANY_DIRECTION = direction_set((NORTH, WEST, EAST, SOUTH)), direction_set(READING_ORDER)


@lru_cache
def first_directions(order: tuple[int, ...]) -> bytes:
    """For each set of directions, the one that comes first in `order`."""
    table = bytearray(256)
    for directions in range(256):
        for direction in order:
            if directions >> direction & 1:
                table[directions] = direction
                break
    return bytes(table)


class Tiling:
    """The shape of the cells: their neighbours, distances and centres. This one is of squares.

    A step is always stored as one of the eight directions, which say how it changes the row and
    the column. Its *heading* is the way that it looks in a drawing, and among squares is the same.
    """

    # The lines that are shifted by half a cell: rows (0) or columns (1), and even (0) or odd (1).
    stagger: tuple[int, int] | None = None
    # Between the centres of neighbours that differ in row and column.
    diagonal_length = math.sqrt(2)
    heuristics: tuple[str, ...] = ("manhattan", "octile", "chebyshev", "euclidean", "zero")
    # The fast engines work H out from rows and columns. The kernel and the general engine ask.
    allows_fast_engines = True

    def only_neighbours(self, moves: bytes | bytearray, cols: int) -> bytes | bytearray:
        """Each cell's set of directions, less those that lead to no neighbour."""
        return moves

    def directions(self, cell: Cell) -> Mapping[int, int]:
        """For each heading that leads from a cell to a neighbour, the direction of that step."""
        return _SAME_DIRECTIONS

    def headings(self, cells: Iterable[Cell], directions: bytes) -> bytes:
        """Those of some moves, each made from one of `cells`. A link is left as it is."""
        return directions

    def centre(self, cell: Cell) -> tuple[float, float]:
        """How many rows down and how many columns across the middle of a cell is."""
        return cell

    def to_axial(self, cell: Cell) -> Cell:
        """A cell in coordinates that each step along a straight line changes alike."""
        return cell

    def from_axial(self, place: Cell) -> Cell:
        return place


_SAME_DIRECTIONS = dict(enumerate(READING_ORDER))
SQUARES = Tiling()
