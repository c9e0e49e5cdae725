"""Cells, and the eight directions in reading order. A set of directions fits in a byte."""

from collections.abc import Iterable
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
    for direction in reversed(order):
        for directions in range(256):
            if directions >> direction & 1:
                table[directions] = direction
    return bytes(table)
