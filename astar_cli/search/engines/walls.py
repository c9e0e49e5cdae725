# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The cells that can be reached, and the walls around them."""

from __future__ import annotations

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS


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
    ground: bytes | bytearray,
    moves: bytes | bytearray,
    cols: int,
    starts: set[int],
    goals: set[int],
) -> list[int] | None:
    """The walls on a route that crosses the fewest, or None.

    It floods all the floor in reach, then steps into every wall that it touched, and floods on.
    """
    flood, walls = zeros("i", len(ground)), zeros("i", len(ground))
    came_by = bytearray(len(ground))  # the direction plus 1, and 0 until the cell is reached
    head, tail, touched = 0, 0, 0
    for cell in sorted(starts):
        flood[tail], came_by[cell] = cell, 1
        tail += 1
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
    while cell not in starts:
        if not ground[cell]:
            crossed.append(cell)
        direction = came_by[cell] - 1
        cell -= ROW_STEPS[direction] * cols + COL_STEPS[direction]
    crossed.reverse()
    return crossed
