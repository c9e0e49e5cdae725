"""Maze generation.

A seed gives the same maze on every Python and in every release. So only `Random.random()` is
used, whose sequence Python guarantees, and the order of its calls must never change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random

from astar_cli.errors import MazeError
from astar_cli.model.maze import FLOOR, MOST_CELLS, WALL, check_size
from astar_cli.parsers.text.legend.legends import LEGENDS

STYLES = ("perfect", "braided", "scattered")
DENSITY = 0.3
FORMATS = (*(legend.name for legend in LEGENDS), "lines")

_START, _GOAL = 2, 3  # in a grid, beside WALL and FLOOR

Blocks = list[bytearray]  # rows of WALL and FLOOR
RandomFloat = Callable[[], float]


def carved(rows: int, cols: int, seed: int | None, style: str, density: float, format: str) -> str:
    random = Random(seed).random
    if format == "lines":
        lines = _draw_lines(_thin_walled(rows, cols, style, density, random))
    else:
        lines = _draw_symbols(_thick_walled(rows, cols, style, density, random), format)
    return "\n".join(lines)


def _thick_walled(rows: int, cols: int, style: str, density: float, random: RandomFloat) -> Blocks:
    """A maze whose walls are cells, with its start in the top wall and its goal in the bottom."""
    if min(rows, cols) < 3:
        raise MazeError("a maze with a wall around it needs at least 3x3")
    check_size(rows, cols)
    if style == "scattered":
        grid = _scattered_blocks(rows, cols, density, random)
    else:
        odd_rows, odd_cols = rows - 1 + rows % 2, cols - 1 + cols % 2
        grid = _corridors(odd_rows, odd_cols, style, random)
        _stretch(grid, rows, cols)
    grid[0][1], grid[-1][-2] = _START, _GOAL
    return grid


def _thin_walled(rows: int, cols: int, style: str, density: float, random: RandomFloat) -> Blocks:
    """The lattice of a maze whose walls run between cells, with its ends in opposite corners."""
    if min(rows, cols) < 1 or rows * cols < 2:
        raise MazeError("a maze needs at least two cells, for its start and its goal")
    height, width = 2 * rows + 1, 2 * cols + 1
    if height * width > MOST_CELLS:
        raise MazeError(
            f"{rows:,} x {cols:,} cells is too large", "with lines the limit is 8,191 squared"
        )
    if style == "scattered":
        lattice = _scattered_lines(rows, cols, density, random)
    else:
        lattice = _corridors(height, width, style, random)
    lattice[1][1], lattice[-2][-2] = _START, _GOAL
    return lattice


def _corridors(height: int, width: int, style: str, random: RandomFloat) -> Blocks:
    """A perfect or braided maze of odd size. Its rooms are at odd rows and columns."""
    ground = _carve(height, width, random)
    if style == "braided":
        _open_dead_ends(ground, height, width, random)
    return [ground[top : top + width] for top in range(0, len(ground), width)]


def _carve(height: int, width: int, random: RandomFloat) -> bytearray:
    """A random spanning tree of the rooms, by depth-first search (the recursive backtracker)."""
    ground = bytearray(height * width)
    # Two spare rows stand for those beyond the bottom and, by negative indexes, beyond the top.
    unvisited = bytearray(len(ground) + 2 * width)
    for top in range(width, len(ground) - width, 2 * width):
        unvisited[top + 1 : top + width : 2] = b"\1" * (width // 2)
    steps = (-2 * width, -2, 2, 2 * width)
    room = width + 1
    ground[room], unvisited[room] = FLOOR, False
    junctions = []
    while True:
        if choices := [step for step in steps if unvisited[room + step]]:
            step = choices[int(random() * len(choices))]
            if len(choices) > 1:
                junctions.append(room)
            room += step
            ground[room] = ground[room - step // 2] = FLOOR
            unvisited[room] = False
        elif junctions:
            room = junctions.pop()
        else:
            return ground


def _open_dead_ends(ground: bytearray, height: int, width: int, random: RandomFloat) -> None:
    """Remove one inner wall of each room that has a single exit."""
    for row in range(1, height, 2):
        for col in range(1, width, 2):
            room = row * width + col
            up, left, right, down = room - width, room - 1, room + 1, room + width
            if ground[up] + ground[left] + ground[right] + ground[down] != 1:
                continue
            is_inner = {up: row > 1, left: col > 1, right: col < width - 2, down: row < height - 2}
            walls = [side for side in is_inner if is_inner[side] and ground[side] == WALL]
            if walls:
                ground[walls[int(random() * len(walls))]] = FLOOR


def _stretch(grid: Blocks, rows: int, cols: int) -> None:
    """Reach an even size by doubling the first inner row, or column, of walls."""
    if len(grid) < rows:
        copied = grid[2].copy()
        if len(grid) == 3:  # that row is the bottom wall, and the goal will lie below it
            copied[-2] = FLOOR
        grid.insert(2, copied)
    if len(grid[0]) < cols:
        for row in grid:
            row.insert(2, row[2])
        if cols == 4:  # that column was the right wall, and the goal will lie below it
            grid[-2][2] = FLOOR


def _scattered_blocks(rows: int, cols: int, density: float, random: RandomFloat) -> Blocks:
    """Wall cells at random, with one route kept clear."""
    grid = [bytearray(cols)]
    for _ in range(rows - 2):
        inside = [WALL if random() < density else FLOOR for _ in range(cols - 2)]
        grid.append(bytearray([WALL, *inside, WALL]))
    grid.append(bytearray(cols))
    for row, col in _staircase(rows - 2, cols - 2, random):
        grid[row + 1][col + 1] = FLOOR
    return grid


def _scattered_lines(rows: int, cols: int, density: float, random: RandomFloat) -> Blocks:
    """A lattice with walls between cells at random, and one route kept clear."""
    lattice = [bytearray(2 * cols + 1) for _ in range(2 * rows + 1)]
    for row in range(1, 2 * rows):
        for col in range(1, 2 * cols):
            is_room = row % 2 == col % 2 == 1
            is_between_rooms = row % 2 != col % 2
            if is_room or (is_between_rooms and random() >= density):
                lattice[row][col] = FLOOR
    for (row, col), (next_row, next_col) in pairwise(_staircase(rows, cols, random)):
        lattice[row + next_row + 1][col + next_col + 1] = FLOOR
    return lattice


def _staircase(rows: int, cols: int, random: RandomFloat) -> Iterator[tuple[int, int]]:
    """The cells of a random route from top left to bottom right that only goes down and right."""
    row = col = 0
    yield row, col
    while (row, col) != (rows - 1, cols - 1):
        down, right = rows - 1 - row, cols - 1 - col
        if random() * (down + right) < down:
            row += 1
        else:
            col += 1
        yield row, col


def _draw_symbols(grid: Blocks, format: str) -> Iterator[str]:
    """The lines of a grid in one of the character formats."""
    legend = next(legend for legend in LEGENDS if legend.name == format)
    start, goals = legend.marks[0]
    symbols = {WALL: legend.walls[0], FLOOR: legend.floors[0], _START: start, _GOAL: goals[0]}
    table = {code: symbol + legend.separator for code, symbol in symbols.items()}
    for row in grid:
        yield row.decode().translate(table).removesuffix(legend.separator)


def _draw_lines(lattice: Blocks) -> Iterator[str]:
    """The lines of a lattice, drawn with `+---+` and `|`."""
    across = {WALL: "---", FLOOR: "   "}
    upright = {WALL: "|", FLOOR: " "}
    rooms = {FLOOR: "   ", _START: " S ", _GOAL: " E "}
    for number, row in enumerate(lattice):
        if number % 2 == 0:
            yield "+" + "".join(across[wall] + "+" for wall in row[1::2])
        else:
            pairs = zip(row[1::2], row[2::2])
            yield "|" + "".join(rooms[room] + upright[wall] for room, wall in pairs)
