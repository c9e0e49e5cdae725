# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The cells that can be reached, and the walls around them."""

from __future__ import annotations

from astar_cli import rules
from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import Search
from astar_cli.solution import CLOSED, OPEN

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = rules.ROW_STEPS, rules.COL_STEPS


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
