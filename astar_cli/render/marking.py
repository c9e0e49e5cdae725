# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The drawing loops that may run over millions of cells. Python, typed for Cython by a .pxd.

A block's code is 0 for a wall, 1 for plain floor, and higher for a shade or a mark.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def mark(blocks: bytearray, indexes: Iterable[int], code: int) -> None:
    """Put `code` at each of `indexes`."""
    size = len(blocks)
    for index in indexes:
        if 0 <= index < size:
            blocks[index] = code


def overlay(blocks: bytearray, codes: bytes | bytearray) -> None:
    """Copy the non-zero `codes` over `blocks`, but not over walls."""
    for index in range(min(len(blocks), len(codes))):
        if codes[index] and blocks[index]:
            blocks[index] = codes[index]


def banded(values: Sequence[float], edges: Sequence[float], first: int) -> bytearray:
    """For each value, `first` plus the number of its band between `edges`, or 0 if it has none."""
    codes = bytearray(len(values))
    for index in range(len(values)):
        for band in range(len(edges) - 1):
            if edges[band] <= values[index] < edges[band + 1]:
                codes[index] = first + band
    return codes


def downsampled(blocks: bytes | bytearray, width: int, factor: int, first_grey: int) -> bytearray:
    """One code for each square of `factor` blocks a side.

    It is the square's topmost shade, or else one of three greys for how much of it is wall.
    """
    height = len(blocks) // width
    codes = bytearray()
    for down in range((height + factor - 1) // factor):
        for across in range((width + factor - 1) // factor):
            walls = area = topmost = 0
            for row in range(down * factor, min((down + 1) * factor, height)):
                for col in range(across * factor, min((across + 1) * factor, width)):
                    area += 1
                    walls += blocks[row * width + col] == 0
                    topmost = max(topmost, blocks[row * width + col])
            if walls == 0 or walls == area or topmost > 1:
                codes.append(topmost)
            else:
                codes.append(first_grey + 3 * walls // area)
    return codes
