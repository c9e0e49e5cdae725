# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The loops over every cell of a grid or a path that come before and after a search.

Like the kernel, this is Python typed by a .pxd, and it trusts its callers within this package.
"""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli import rules
from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import Search
from astar_cli.solution import CLOSED, OPEN

ROW_STEPS, COL_STEPS = rules.ROW_STEPS, rules.COL_STEPS


def like_neighbours(ground: bytes | bytearray, rows: int, cols: int, directions: int) -> bytearray:
    """For each cell, which of `directions` lead to a cell of the same ground."""
    if len(ground) != rows * cols:
        raise ValueError("a grid needs one byte of ground for each cell")
    result = bytearray(len(ground))
    alike = result
    for row in range(rows):
        for direction in range(8):
            down, right = ROW_STEPS[direction], COL_STEPS[direction]
            bit, offset = directions & 1 << direction, down * cols + right
            if bit and 0 <= row + down < rows:
                for cell in range(row * cols + (right < 0), (row + 1) * cols - (right > 0)):
                    alike[cell] |= bit if ground[cell + offset] == ground[cell] else 0
    return result


def cost_range(costs: Sequence[float], ground: bytes) -> tuple[float, float]:
    """The least and the greatest cost of a cell that is no wall."""
    if len(costs) != len(ground):
        raise ValueError("a grid needs one cost for each cell")
    least, greatest = float("inf"), 0.0
    for cell in range(len(ground)):
        if ground[cell]:
            least, greatest = min(least, costs[cell]), max(greatest, costs[cell])
    return least, greatest


def g_along(
    path: Sequence[int], cols: int, straight: float, diagonal: float, costs: Sequence[float] | None
) -> Sequence[float]:
    """The cost of each part of a path that begins at its start."""
    result: Sequence[float]
    g = result = zeros("d", len(path))
    for step in range(1, len(path)):
        cell, before = path[step], path[step - 1]
        is_straight = cell // cols == before // cols or cell % cols == before % cols
        price = straight if is_straight else diagonal
        g[step] = g[step - 1] + (price if costs is None else price * costs[cell])
    return result


def estimates(goals: Goals, cells: Sequence[int]) -> list[float]:
    """H for each of `cells`."""
    return [goals.estimate(cell // goals.cols, cell % goals.cols) for cell in cells]


def explored(search: Search, ground: bytes) -> bytearray:
    """The ground, with OPEN or CLOSED in place of each cell that the search has reached."""
    result = bytearray(ground)
    cells = result
    for cell in range(search.size):
        if search.state[cell] >= search.open_state:
            cells[cell] = CLOSED if search.state[cell] >= search.closed_state else OPEN
    return result


def closest(search: Search, goals: Goals) -> int:
    """The closed cell that is nearest to a goal; of equals, the first in reading order."""
    best, least = search.start, float("inf")
    for cell in range(search.size):
        if search.state[cell] >= search.closed_state:
            h = goals.estimate(cell // search.cols, cell % search.cols)
            if h < least:
                best, least = cell, h
    return best


def fewest_walls(
    ground: bytes, moves: bytearray, cols: int, start: int, goals: set[int]
) -> list[int] | None:
    """The walls on a route that crosses the fewest, or None.

    It floods all the floor in reach, then steps into every wall that it touched, and floods on.
    """
    flood, walls = zeros("i", len(ground)), zeros("i", len(ground))
    came_by = bytearray(len(ground))  # the direction plus 1, and 0 until the cell is reached
    flood[0], came_by[start] = start, 1
    head, tail, touched = 0, 1, 0
    while head < tail and flood[head] not in goals:
        cell = flood[head]
        for direction in range(8):
            neighbour = cell + ROW_STEPS[direction] * cols + COL_STEPS[direction]
            if moves[cell] >> direction & 1 and not came_by[neighbour]:
                came_by[neighbour] = direction + 1
                if ground[neighbour]:
                    flood[tail], tail = neighbour, tail + 1
                else:
                    walls[touched], touched = neighbour, touched + 1
        head += 1
        if head == tail:
            flood[tail : tail + touched] = walls[:touched]
            tail, touched = tail + touched, 0
    if head == tail:
        return None
    crossed, cell = [], flood[head]
    while cell != start:
        if not ground[cell]:
            crossed.append(cell)
        direction = came_by[cell] - 1
        cell -= ROW_STEPS[direction] * cols + COL_STEPS[direction]
    crossed.reverse()
    return crossed
