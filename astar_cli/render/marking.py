# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The loops of drawing that may run over millions of cells. Python, typed by a .pxd."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def mark(blocks: bytearray, indexes: Iterable[int], code: int) -> None:
    """Put `code` at each of `indexes`."""
    size = len(blocks)
    for index in indexes:
        if 0 <= index < size:
            blocks[index] = code


def overlay(blocks: bytearray, codes: bytes | bytearray) -> None:
    """Put each of `codes` in the same place in `blocks`, unless it is 0 or that is 0, a wall."""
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
