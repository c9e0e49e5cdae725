# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Straight lines in place of a path's steps."""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli import directions

# Assigned rather than imported, so that Cython copies them into C variables.
NORTH, WEST, EAST, SOUTH = directions.NORTH, directions.WEST, directions.EAST, directions.SOUTH


def smooth(path: Sequence[int], moves: bytes | bytearray, cols: int) -> list[int]:
    """Cells of the path, from first to last, each in sight of the next or a step from it."""
    corners, step = [path[0]], 0
    while step < len(path) - 1:
        step = far_in_sight(path, step, moves, cols)
        while len(corners) > 1 and in_sight(corners[len(corners) - 2], path[step], moves, cols):
            corners.pop()
        corners.append(path[step])
    return corners


def far_in_sight(path: Sequence[int], step: int, moves: bytes | bytearray, cols: int) -> int:
    """The last step, if it is in sight from `step`, or else one where the path goes out of sight.

    Looking twice as far each time, and then bisecting, draws few lines however long they are.
    """
    seen, hidden = step + 1, len(path) - 1
    if in_sight(path[step], path[hidden], moves, cols):
        return hidden
    while seen + 1 < hidden:
        ahead = min(2 * seen - step, (seen + hidden) // 2)
        if in_sight(path[step], path[ahead], moves, cols):
            seen = ahead
        else:
            hidden = ahead
    return seen


def in_sight(cell: int, target: int, moves: bytes | bytearray, cols: int) -> bool:
    """Whether each side of a cell that the line between two centres touches may be crossed."""
    down, right = target // cols - cell // cols, target % cols - cell % cols
    vertical, horizontal = 1 << (SOUTH if down > 0 else NORTH), 1 << (EAST if right > 0 else WEST)
    row_step, col_step = cols if down > 0 else -cols, 1 if right > 0 else -1
    lead = abs(right) - abs(down)  # above 0 if the line leaves this column before this row
    while cell != target:
        if (lead >= 0 and not moves[cell] & horizontal) or (
            lead <= 0 and not moves[cell] & vertical
        ):
            return False
        if lead > 0:
            cell, lead = cell + col_step, lead - 2 * abs(down)
        elif lead < 0:
            cell, lead = cell + row_step, lead + 2 * abs(right)
        elif moves[cell + col_step] & vertical and moves[cell + row_step] & horizontal:
            cell, lead = cell + row_step + col_step, 2 * (abs(right) - abs(down))
        else:
            return False
    return True
