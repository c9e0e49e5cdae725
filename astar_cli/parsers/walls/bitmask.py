"""Grids whose cells are their own walls: four bits each, or a matrix for each of two sides."""

from itertools import permutations

from astar_cli.errors import MazeError
from astar_cli.model.maze import FLOOR, WALL, Maze
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.cells import split_layout
from astar_cli.parsers.text.finder import MOST_OPENINGS
from astar_cli.parsers.text.grid import MISSING_CELL, SymbolGrid
from astar_cli.parsers.text.layouts import Layout
from astar_cli.parsers.walls.lattice import Sides, build, inverted, only_reading

# Smaller grids of costs could agree by chance, the more so if the border need not be closed.
FEWEST_CELLS = 6
FEWEST_CELLS_WITH_OPENINGS = 12


def read_bitmask(grid: SymbolGrid, options: ReadOptions) -> Maze | None:
    """The maze, if one order and sense of the bits makes neighbours agree and closes the border."""
    if MISSING_CELL in grid.codes:
        return None
    cells, is_asked_for = len(grid.codes), bool(options.format)
    is_binary = all(len(symbol) == 4 and symbol.isdigit() for symbol in grid.symbols)
    try:
        masks = {s: int(s, 2 if is_binary else 10 if s.isdigit() else 16) for s in grid.symbols}
    except ValueError:
        return None
    if max(masks.values()) > 15 or (cells < FEWEST_CELLS and not is_asked_for):
        return None
    # Every side has its own bit, so along the top one bit must be all but constant.
    top = [masks[grid.at(index)] for index in range(grid.cols)]
    counts = [sum(mask >> bit & 1 for mask in top) for bit in range(4)]
    if all(MOST_OPENINGS < count < grid.cols - MOST_OPENINGS for count in counts):
        return None
    bits = [
        grid.coded({s: FLOOR if mask >> bit & 1 else WALL for s, mask in masks.items()})
        for bit in range(4)
    ]
    may_have_openings = cells >= FEWEST_CELLS_WITH_OPENINGS or is_asked_for
    sides = only_reading(readings_of(bits, grid.cols), MOST_OPENINGS if may_have_openings else 0)
    return sides and build(sides, grid.margin, options)


def readings_of(bits: list[bytes], cols: int, any_order: bool = True) -> list[Sides]:
    """North, south, west and east, with set bits as walls and as gaps."""
    readings = []
    for sense in (bits, [inverted(side) for side in bits]):
        for north, south, west, east in permutations(sense) if any_order else [sense]:
            readings.append(Sides(north, south, west, east, cols))
    return readings


def read_matrices(layouts: list[Layout], options: ReadOptions) -> Maze | None:
    """The maze, if one matrix is its right walls and the other its bottom walls."""
    try:
        first, second = (split_layout(layout, options) for layout in layouts)
    except MazeError:
        return None
    is_alike = (first.rows, first.cols) == (second.rows, second.cols)
    if not is_alike or first.symbols | second.symbols != {"0", "1"} or options.maze:
        return None
    planes = [grid.coded({"0": FLOOR, "1": WALL}) for grid in (first, second)]
    cols, wall = first.cols, bytes([WALL])
    readings = [
        Sides(wall * cols + south[:-cols], south, wall + east[:-1], east, cols)
        for east, south in permutations(planes)
    ]
    # Two mazes with outer walls would fit both ways round.
    closed = [sides for sides in readings if not sides.openings()]
    if len(closed) != 1 or all(FLOOR not in plane[:cols] for plane in planes):
        return None
    margin = first.margin._replace(numbers=[*first.margin.numbers, *second.margin.numbers])
    return build(closed[0], margin.noting(*second.margin.notes), options)
