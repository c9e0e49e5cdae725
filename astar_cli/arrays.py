# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Tables of numbers, as rows or as any 2-D buffer, into the flat buffers of a maze."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from astar_cli.errors import MazeError

ENDLESS = math.inf

SizeCheck = Callable[[int, int], None]


class Table(NamedTuple):
    rows: int
    cols: int
    values: Sequence[float]  # a buffer of doubles, with nan for None


def read_table(table: Any, check_size: SizeCheck) -> Table:
    """The numbers of `table`. `check_size` is given its shape before they are copied."""
    try:
        if hasattr(table, "astype") and table.dtype.kind in "biuf":
            return _from_numpy(table, check_size)
        view = _view_of(table)
        return _from_lists(table, check_size) if view is None else _from_view(view, check_size)
    except MazeError:
        raise
    except (TypeError, ValueError, OverflowError, struct.error):
        raise MazeError("a maze is rows of cells, and a cell is a number or None") from None


def _from_numpy(array: Any, check_size: SizeCheck) -> Table:
    """NumPy converts its own arrays, for only it knows all their types, and its masks."""
    rows, cols = array.shape
    check_size(rows, cols)
    doubles = array.astype("d", order="C", copy=not array.flags.aligned)
    if hasattr(doubles, "filled"):
        doubles = doubles.filled(math.nan)
    return Table(rows, cols, memoryview(doubles).cast("B").cast("d"))


def _view_of(table: Any) -> memoryview | None:
    try:
        view = memoryview(table)
    except TypeError:
        return None
    return None if view.format == "O" else view


def _from_view(view: memoryview, check_size: SizeCheck) -> Table:
    rows, cols = view.shape or ()
    check_size(rows, cols)
    code = view.format.lstrip("@=<>!")
    byte_order = view.format.removesuffix(code)
    numbers = struct.unpack(f"{byte_order}{rows * cols}{code}", view.tobytes())
    return Table(rows, cols, _doubles(numbers))


def _from_lists(table: Any, check_size: SizeCheck) -> Table:
    rows = [list(row) for row in table]
    if len(set(map(len, rows))) > 1:
        raise MazeError("the rows of a maze must be equally long")
    cols = len(rows[0]) if rows else 0
    check_size(len(rows), cols)
    cells = [math.nan if cell is None else cell for row in rows for cell in row]
    return Table(len(rows), cols, _doubles(cells))


def _doubles(numbers: Sequence[float]) -> Sequence[float]:
    return memoryview(struct.pack(f"{len(numbers)}d", *numbers)).cast("d")


def priced_cells(values: Sequence[float], least: float, most: float) -> tuple[bytes, int, bool]:
    """A byte a cell that is 1 unless it is inf or nan; how many of those cost less than `least` or
    more than `most`; and whether they all cost 1."""
    result = bytearray(len(values))
    priced, strays, others = result, 0, 0
    for cell in range(len(values)):
        cost = values[cell]
        priced[cell] = has_cost = cost < ENDLESS
        strays += has_cost & ((cost < least) | (cost > most))
        others += has_cost & (cost != 1)
    return bytes(result), strays, others == 0


def zero_cells(values: Sequence[float]) -> bytes:
    """A byte a cell that is 1 where it is zero."""
    result = bytearray(len(values))
    zero = result
    for cell in range(len(values)):
        zero[cell] = values[cell] == 0
    return bytes(result)
