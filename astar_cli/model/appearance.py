"""How a maze was written down, and what its symbols were taken to mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, printable

if TYPE_CHECKING:
    from astar_cli.model.kinds import Kind

# Begins the line under a drawing that would not read back as the same maze, so that it is refused.
NOT_SHOWN = "(not shown:"

MANY_COSTS = "other numbers"  # the one symbol of all the costs, where there are too many for a code


def symbol_text(symbol: str) -> str:
    """A symbol in a report."""
    return "space" if symbol == " " else printable(symbol)


def symbol_name(symbol: str) -> str:
    """A symbol in a question."""
    return f"'{printable(symbol)}'" if symbol.strip(" ") else "the space"


class Paint(NamedTuple):
    """How something looks. It sets both its text and its background, to suit dark and light."""

    fill: str  # in pictures and overviews
    style: str  # of a character on the terminal, in Rich's notation
    glyph: str = ""  # replaces the maze's own character, so that colour is never needed
    shape: str = ""  # a mechanic's "dot" or "square" stands on a cell; with neither, it shades it


class Appearance(NamedTuple):
    """How to draw a maze as its author did."""

    tiles: Sequence[str] | None = None  # the text of each of `Maze.blocks`; None draws solid walls
    separator: str = ""
    header: tuple[str, ...] = ()
    floor: str = " "
    path: str = "*"
    start: str = "S"
    goal: str = "E"
    erased: tuple[str, ...] = ()  # marks and earlier paths, which are drawn afresh
    picture: Callable[[], Any] | None = None  # gives the Pillow image that the maze was read from
    margin: bytes | None = None  # non-zero for the blocks round the maze, which print leaves blank
    tile_picture: Callable[[], Any] | None = None  # or one with a colour for each kind of tile
    kind_at: Callable[[Cell], "Kind"] | None = None  # where the legend does not tell


class Legend(NamedTuple):
    """What the symbols of a file were taken to mean."""

    wall: list[str]
    floor: list[str]
    start: str | None
    goal: list[str]
    costs: dict[str, float]
    inferred: bool = False  # whether a meaning came from evidence, or fell under "the rest"
    starts: list[str] | None = None  # where several symbols mark starts; `start` is the first
    claimed: Mapping[str, Any] = {}  # the symbols of the mechanics in use, by their keys in JSON


class SymbolMeaning(NamedTuple):
    """One symbol of a grid. Its meaning is None where it is in doubt.

    A meaning is wall, floor, start, goal, cost, water, or one of a mechanic's; or line, for a
    stroke of a wall between cells, which takes no flag.
    """

    symbol: str
    cells: int
    meaning: str | None


class SymbolsInDoubt(MazeError):
    """A grid was found, but what some of its symbols mean, or where an end is, must be told."""

    meanings: Sequence[SymbolMeaning] = ()  # of every symbol, in reading order
    missing_ends: Sequence[str] = ()  # of "start" and "goal", those that no flag or mark places
    listing: str = ""  # of the meanings, for where there is no room for a table
    tiles: Sequence[str] = ()  # the symbol of each cell, row after row
    cols: int = 1
    separator: str = ""  # between the cells of a row

    @property
    def rows(self) -> list[Sequence[str]]:
        """The symbols of each row."""
        return [self.tiles[top : top + self.cols] for top in range(0, len(self.tiles), self.cols)]

    @property
    def clauses(self) -> tuple[str, ...]:
        return (self.problem, self.listing, *self.advice) if self.listing else super().clauses
