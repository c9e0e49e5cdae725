"""Make mazes. A seed gives the same maze on every Python, since only `random()` is drawn on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR, WALL, Maze, check_size
from astar_cli.parsers import parse
from astar_cli.parsers.text.legend.legends import LEGENDS, Legend

STYLES = ("perfect", "braided", "scattered")
DENSITY = 0.3
FORMATS = {legend.name: legend for legend in LEGENDS}

_START, _GOAL = 2, 3

Chance = Callable[[], float]


def generate(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    style: str = "perfect",
    density: float = DENSITY,
    format: str = "tiles",
) -> Maze:
    """A maze that can be solved, of exactly this size. The same seed gives the same maze."""
    if style not in STYLES or format not in FORMATS or not 0 <= density <= 1:
        choices = f"a style of {', '.join(STYLES)}, a format of {', '.join(FORMATS)}"
        raise MazeError(f"a maze is made with {choices}, and a density from 0 to 1")
    return parse(
        "\n".join(_lines(rows, cols, FORMATS[format], seed, style, density)), format=format
    )


def _lines(
    rows: int,
    cols: int,
    legend: Legend,
    seed: int | None,
    style: str,
    density: float,
) -> Iterator[str]:
    """The lines of a walled maze, with its start in the top wall and its goal in the bottom one."""
    if min(rows, cols) < 3:
        raise MazeError("a maze with a wall around it needs at least 3x3")
    check_size(rows, cols)
    chance = Random(seed).random
    if style == "scattered":
        grid = _scatter(rows, cols, density, chance)
    else:
        grid = _corridors(rows, cols, style == "braided", chance)
    grid[0][1], grid[-1][-2] = _START, _GOAL
    start, goals = legend.marks[0]
    symbols = {WALL: legend.walls[0], FLOOR: legend.floors[0], _START: start, _GOAL: goals[0]}
    spelled = {code: symbol + legend.separator for code, symbol in symbols.items()}
    return (row.decode().translate(spelled).removesuffix(legend.separator) for row in grid)


def _corridors(rows: int, cols: int, braided: bool, chance: Chance) -> list[bytearray]:
    """Rooms at odd rows and columns. An even size stretches the corridors across one line."""
    height, width = rows - 1 + rows % 2, cols - 1 + cols % 2
    ground = _dig(height, width, chance)
    if braided:
        _open_dead_ends(ground, height, width, chance)
    ground[-2] = FLOOR
    grid = [ground[top : top + width] for top in range(0, len(ground), width)]
    if height < rows:
        grid.insert(2, grid[2].copy())
    if width < cols:
        for number, row in enumerate(grid):
            # With one column of rooms, the bottom two rows widen to reach the goal.
            row.insert(2, row[2] if width > 3 else row[1] * (number == rows - 2))
        grid[-1][1] = WALL
    return grid


def _dig(height: int, width: int, chance: Chance) -> bytearray:
    """Walk to a random undug room, and back up when there is none: one route joins any two."""
    ground = bytearray(height * width)
    undug = bytearray(len(ground) + 2 * width)  # the spare rows are those beyond either edge
    for top in range(width, len(ground) - width, 2 * width):
        undug[top + 1 : top + width : 2] = b"\1" * (width // 2)
    steps = (-2 * width, -2, 2, 2 * width)
    room, trail = width + 1, []
    ground[room], undug[room] = FLOOR, 0
    while True:
        if ways := [step for step in steps if undug[room + step]]:
            step = ways[int(chance() * len(ways))]
            if len(ways) > 1:
                trail.append(room)
            room += step
            ground[room] = ground[room - step // 2] = FLOOR
            undug[room] = 0
        elif trail:
            room = trail.pop()
        else:
            return ground


def _open_dead_ends(ground: bytearray, height: int, width: int, chance: Chance) -> None:
    for row in range(1, height, 2):
        for room in range(row * width + 1, (row + 1) * width, 2):
            if (
                ground[room - width] + ground[room - 1] + ground[room + 1] + ground[room + width]
                == 1
            ):
                col = room - row * width
                inner = {-width: row > 1, -1: col > 1, 1: col < width - 2, width: row < height - 2}
                walls = [room + side for side in inner if inner[side] and not ground[room + side]]
                if walls:
                    ground[walls[int(chance() * len(walls))]] = FLOOR


def _scatter(rows: int, cols: int, density: float, chance: Chance) -> list[bytearray]:
    """Walls at random, with a random staircase from the start to the goal kept clear."""
    inside = range(cols - 2)
    grid = [
        bytearray([WALL, *[chance() >= density for _ in inside], WALL]) for _ in range(rows - 2)
    ]
    grid = [bytearray(cols), *grid, bytearray(cols)]
    row = col = 1
    while True:
        grid[row][col] = FLOOR
        down, right = rows - 2 - row, cols - 2 - col
        if not down + right:
            return grid
        if chance() * (down + right) < down:
            row += 1
        else:
            col += 1
