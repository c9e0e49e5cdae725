# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A breadth-first flood, to try out a reading of a maze. Python, typed by a .pxd."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from astar_cli.buffers import zeros


def flood(ground: bytes, cols: int, sources: Iterable[int], diagonals: bool) -> Sequence[int]:
    """For each cell, 1 more than its steps from a source over non-zero ground, or else 0."""
    rows = len(ground) // cols
    result = zeros("i", len(ground))
    depths, queue, head, tail = result, zeros("i", len(ground)), 0, 0
    for cell in sources:
        if 0 <= cell < rows * cols and not depths[cell]:
            depths[cell], queue[tail], tail = 1, cell, tail + 1
    while head < tail:
        cell, head = queue[head], head + 1
        row, col = cell // cols, cell % cols
        for near_row in range(max(row - 1, 0), min(row + 2, rows)):
            for near_col in range(max(col - 1, 0), min(col + 2, cols)):
                near = near_row * cols + near_col
                is_step = diagonals or near_row == row or near_col == col
                if is_step and ground[near] and not depths[near]:
                    depths[near], queue[tail], tail = depths[cell] + 1, near, tail + 1
    return result
