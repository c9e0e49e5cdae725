# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The cells that can be reached, and the walls around them."""

from __future__ import annotations

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.results.explanations import CLOSED, OPEN
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import Search

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS


def explored(search: Search) -> bytearray:
    """For each cell, whether the search has left it UNSEEN, OPEN or CLOSED."""
    result = bytearray(search.size)
    states = result
    for cell in range(search.size):
        if search.state[cell] >= search.open_state:
            states[cell] = CLOSED if search.state[cell] >= search.closed_state else OPEN
    return result


def closed_within(search: Search, limit: float, tolerance: float) -> tuple[bytearray, int]:
    """A byte a cell that is 1 if it was closed with a G of at most `limit`, and the first of the
    dearest such cells."""
    result = bytearray(search.size)
    within, farthest, greatest = result, search.start, -1.0
    for cell in range(search.size):
        if search.state[cell] >= search.closed_state and search.g[cell] <= limit:
            within[cell] = 1
            if search.g[cell] > greatest + tolerance * greatest:
                farthest, greatest = cell, search.g[cell]
    return result, farthest


def nearest_cells(region: bytearray, goals: Goals, tolerance: float) -> list[int]:
    """The cells of the region with the least H."""
    nearest: list[int] = []
    least = float("inf")
    for cell in range(min(len(region), goals.size)):
        if region[cell]:
            h = goals.estimate(cell // goals.cols, cell % goals.cols)
            if h + tolerance * h < least:
                nearest, least = [], h
            if h <= least + tolerance * least:
                nearest.append(cell)
    return nearest


def fewest_walls(
    ground: bytes | bytearray, moves: bytes | bytearray, cols: int, start: int, goals: set[int]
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
