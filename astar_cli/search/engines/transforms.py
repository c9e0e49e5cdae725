# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Distance transforms: a number for every cell, in time that is linear in the cells."""

from __future__ import annotations

import math
from collections.abc import MutableSequence, Sequence

from astar_cli.buffers import zeros

FAR = float("inf")


def squared_distances(
    sources: bytes | bytearray, cols: int, storey_rows: int
) -> MutableSequence[float]:
    """The square of the straight-line distance to the nearest cell that is set in `sources`.

    After Felzenszwalb and Huttenlocher (2012): first down the columns, and then along each row,
    where each column offers a parabola and the lowest one wins. Storeys are measured apart.
    """
    squares = result = zeros("d", len(sources), dense=True)
    for top in range(0, len(sources), storey_rows * cols):
        end = top + storey_rows * cols
        for cell in range(top, end):
            above = FAR if cell < top + cols else squares[cell - cols]
            squares[cell] = 0 if sources[cell] else above + 1
        for cell in range(end - cols - 1, top - 1, -1):
            squares[cell] = min(squares[cell], squares[cell + cols] + 1)
    # The lower envelope: each parabola's column, its value at column 0, and where it takes over.
    centres, heights, starts = zeros("d", cols), zeros("d", cols), zeros("d", cols)
    for first in range(0, len(sources), cols):
        count = 0
        for col in range(cols):
            centre, start = float(col), -FAR
            height = squares[first + col] * squares[first + col] + centre * centre
            if height == FAR:
                continue
            while count:
                start = (height - heights[count - 1]) / (2 * (centre - centres[count - 1]))
                if start > starts[count - 1]:
                    break
                count -= 1
            centres[count], heights[count], starts[count] = centre, height, start
            count += 1
        for col in range(cols - 1 if count else -1, -1, -1):
            while starts[count - 1] > col:
                count -= 1
            squares[first + col] = heights[count - 1] + col * (col - 2 * centres[count - 1])
    return result


def chamfer_distances(
    sources: bytes | bytearray, cols: int, straight: float, diagonal: float
) -> MutableSequence[float]:
    """The cost of the steps to the nearest cell that is set in `sources`, through any walls."""
    size = len(sources)
    costs = result = zeros("d", size, dense=True)
    for cell in range(size):
        costs[cell] = 0 if sources[cell] else FAR
    for first in range(0, size, cols):
        if first > 0:
            spread_from_row(costs, first - cols, first, cols, straight, diagonal)
        for cell in range(first + 1, first + cols):
            costs[cell] = min(costs[cell], costs[cell - 1] + straight)
    for first in range(size - cols, -1, -cols):
        if first + cols < size:
            spread_from_row(costs, first + cols, first, cols, straight, diagonal)
        for cell in range(first + cols - 2, first - 1, -1):
            costs[cell] = min(costs[cell], costs[cell + 1] + straight)
    return result


def spread_from_row(
    costs: MutableSequence[float],
    source: int,
    row: int,
    cols: int,
    straight: float,
    diagonal: float,
) -> None:
    """`source` and `row` are the first cells of two rows that touch."""
    for col in range(cols):
        costs[row + col] = min(costs[row + col], costs[source + col] + straight)
    for col in range(1, cols):
        costs[row + col] = min(costs[row + col], costs[source + col - 1] + diagonal)
    for col in range(cols - 1):
        costs[row + col] = min(costs[row + col], costs[source + col + 1] + diagonal)


def farther_than(ground: bytes, squares: Sequence[float], limit: float) -> bytearray:
    """The ground, with a wall wherever `squares` is at most `limit`."""
    result = bytearray(len(ground))
    left = result
    for cell in range(len(ground)):
        left[cell] = ground[cell] if squares[cell] > limit else 0
    return result


def into_margin_costs(
    squares: MutableSequence[float], costs: Sequence[float] | None, margin: float, surcharge: float
) -> None:
    """Replace each squared distance by the cell's cost, which without `costs` is 1, plus a share.

    The share falls from `surcharge` at distance 0 to none at `margin`.
    """
    for cell in range(len(squares)):
        shortfall = max(margin - math.sqrt(squares[cell]), 0.0)
        own = 1.0 if costs is None else costs[cell]
        squares[cell] = own * (1 + surcharge * shortfall / margin)


def square_corners(ground: bytes | bytearray, cols: int, side: int) -> bytearray:
    """The ground, with a wall wherever no square of one ground has its top left cell."""
    result = bytearray(len(ground))
    left, sides = result, zeros("i", cols + 1)  # the largest squares in the row below
    for first in range(len(ground) - cols, -1, -cols):
        below_right = 0
        for col in range(cols - 1, -1, -1):
            cell, below = first + col, sides[col]
            inner = min(below, below_right, sides[col + 1])
            kind = ground[cell]
            if inner and not kind == ground[cell + 1] == ground[cell + cols]:
                inner = 0
            if inner and kind != ground[cell + cols + 1]:
                inner = 0
            sides[col], below_right = inner + 1, below
            left[cell] = kind if inner + 1 >= side else 0
    return result
