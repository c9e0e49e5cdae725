"""Quick signs that walls run between the cells, so that their readers load only when needed."""

from collections.abc import Sequence
from math import isqrt

from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.layout.scoring import SAMPLED, WALL_LIKE, sample_of

_HEX = frozenset("0123456789abcdefABCDEF")
MOST_BLOCKS = 1 / 3  # of what is drawn, for its lines to be the walls
FEWEST_KINDS_OF_CELL = 3  # with fewer, a grid is a matrix of walls and floor


def is_line_drawing(lines: Sequence[str], options: ReadOptions) -> bool:
    text = "".join(sample_of(lines))
    if text.isascii() and "-" not in text:
        return False
    drawn = set(text) - options.named
    if sum(map(text.count, drawn & WALL_LIKE)) > MOST_BLOCKS * len(text.replace(" ", "")):
        return False  # the walls are blocks, and the lines are something else
    if any("\u2500" <= char < "\u2580" for char in drawn):
        return True
    return "-" in drawn and ("|" in drawn or ("+" in drawn and drawn <= set("+- SEAB")))


def is_underscore_drawing(lines: Sequence[str], options: ReadOptions) -> bool:
    """Whether a line of underscores roofs rows that have bars."""
    top, *rows = sample_of(lines[:SAMPLED]) or [""]
    if "_" not in top or "|" in top or not options.named.isdisjoint("_|"):
        return False
    return "|" in "".join(rows) and "-" not in top + "".join(rows)


def may_list_sides(grid: Grid, options: ReadOptions) -> bool:
    if options.wall or options.floor or options.costs or len(grid.symbols) < FEWEST_KINDS_OF_CELL:
        return False
    return all(set(symbol.removeprefix("0x")) <= _HEX for symbol in grid.symbols)


def is_micromouse_table(lines: Sequence[str]) -> bool:
    """Whether the lines are x, y and four walls for each cell of a square, with no headings."""
    if len(lines) < 2 or not lines[0].startswith("0 0 ") or not lines[1].startswith("0 1 "):
        return False
    rows, side = [line.split() for line in lines if line.strip()], isqrt(len(lines))
    places = [[str(x), str(y)] for x in range(side) for y in range(side)]
    is_square = side > 2 and [row[:2] for row in rows] == places
    return is_square and all(len(row) == len("xyNESW") for row in rows)
