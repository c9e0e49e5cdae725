# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Which cells are joined: each cell's neighbours, the flood fill, and the walls in between."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from astar_cli import directions
from astar_cli.buffers import zeros

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS

UPWARD, DOWNWARD = 0b00000111, 0b11100000  # NW, N, NE and SW, S, SE
LEFTWARD, RIGHTWARD = 0b00101001, 0b10010100  # NW, W, SW and NE, E, SE

ROUNDING = 1e-15


def like_neighbours(ground: bytes | bytearray, rows: int, cols: int, wanted: int) -> bytearray:
    """For each cell, which of the `wanted` directions lead to a cell of the same ground."""
    if len(ground) != rows * cols:
        raise ValueError("a grid needs one byte of ground for each cell")
    result = bytearray(len(ground))
    alike = result
    for row in range(rows):
        for direction in range(8):
            down, right = ROW_STEPS[direction], COL_STEPS[direction]
            bit, offset = wanted & 1 << direction, down * cols + right
            if bit and 0 <= row + down < rows:
                for cell in range(row * cols + (right < 0), (row + 1) * cols - (right > 0)):
                    alike[cell] |= bit if ground[cell + offset] == ground[cell] else 0
    return result


def wrapped_neighbour(cell: int, direction: int, storey_rows: int, cols: int) -> int:
    """The next cell in a direction, where the opposite edges of each storey are joined."""
    row, col = cell // cols, cell % cols
    top = row - row % storey_rows
    next_row = top + (row - top + ROW_STEPS[direction] + storey_rows) % storey_rows
    return next_row * cols + (col + COL_STEPS[direction] + cols) % cols


def climbable(
    heights: Sequence[float], storey_rows: int, cols: int, rise: float, fall: float
) -> bytearray:
    """For each cell, the directions in which a step rises and falls by no more than is allowed."""
    result = bytearray(len(heights))
    allowed = result
    for cell in range(len(heights)):
        for direction in range(8):
            here = heights[cell]
            there = heights[wrapped_neighbour(cell, direction, storey_rows, cols)]
            slack = ROUNDING * max(abs(here), abs(there))  # 0.4 - 0.3 is more than 0.1
            if -fall - slack <= there - here <= rise + slack:
                allowed[cell] |= 1 << direction
    return result


def leads_off_grid(moves: bytes | bytearray, cols: int) -> bool:
    """Whether a cell on an edge of the grid has a move over that edge."""
    size, outward = len(moves), 0
    for col in range(cols):
        outward |= moves[col] & UPWARD | moves[size - cols + col] & DOWNWARD
    for first in range(0, size, cols):
        outward |= moves[first] & LEFTWARD | moves[first + cols - 1] & RIGHTWARD
    return outward != 0


def flood_fill(moves: bytes | bytearray, cols: int, sources: Iterable[int]) -> bytearray:
    """A byte a cell, which is 1 if `moves` lead there from one of the `sources`.

    `moves` holds each cell's set of directions, as `like_neighbours` gives them.
    """
    result = bytearray(len(moves))
    region, stack, height = result, zeros("i", len(moves)), 0
    for cell in sources:
        if not 0 <= cell < len(moves):
            raise ValueError("a source must be on the grid")
        if not region[cell]:
            region[cell], stack[height] = 1, cell
            height += 1
    while height:
        height -= 1
        cell = stack[height]
        for direction in range(8):
            neighbour = cell + ROW_STEPS[direction] * cols + COL_STEPS[direction]
            if moves[cell] >> direction & 1 and not region[neighbour]:
                region[neighbour], stack[height] = 1, neighbour
                height += 1
    return result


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
