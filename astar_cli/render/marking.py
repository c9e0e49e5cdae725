# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Put a mark on each cell of a path, which may have millions. Python, typed by a .pxd."""

from __future__ import annotations

from collections.abc import Iterable


def mark(blocks: bytearray, indexes: Iterable[int], code: int) -> None:
    """Put `code` at each of `indexes`."""
    size = len(blocks)
    for index in indexes:
        if 0 <= index < size:
            blocks[index] = code
