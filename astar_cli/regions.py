# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Which neighbours each cell has."""

from __future__ import annotations

from astar_cli import directions

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS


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
