# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Conversion of rows of numbers, arrays and 2-D buffers into the flat buffers of a maze."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from astar_cli.errors import MazeError

WALL_COST = math.inf

SizeCheck = Callable[[int, int], None]


class NumberTable(NamedTuple):
    """A grid of numbers, row after row."""

    rows: int
    cols: int
    values: Sequence[float]  # a buffer of doubles, with nan for None


def read_table(table: Any, check_size: SizeCheck) -> NumberTable:
    """The numbers of `table`. `check_size` is given its shape before they are copied."""
    # This comes before iteration, which for a data frame gives its columns or their names.
    if hasattr(table, "__array__"):
        return _from_array(table, check_size)
    if hasattr(table, "toarray"):
        raise MazeError(
            "a sparse array does not say what its empty cells are", "pass its toarray()"
        )
    try:
        view = memoryview(table)
    except TypeError:
        return _from_rows(table, check_size)
    if view.format == "O":
        return _from_rows(table, check_size)
    return _from_buffer(view, check_size)


def _from_array(table: Any, check_size: SizeCheck) -> NumberTable:
    """NumPy does the conversion, since only it knows all its types and its masks."""
    import numpy as np

    try:
        array = np.asanyarray(table)
    except (TypeError, ValueError, RuntimeError) as error:
        raise MazeError(f"this {type(table).__name__} gives no array: {error}") from error
    rows, cols = _checked_shape(array.shape, check_size)
    if array.dtype.kind == "O":
        return _from_rows(array.tolist(), check_size)
    if array.dtype.kind not in "biuf":
        raise MazeError(f"a cell is a number or None, and this array holds {array.dtype.name}")
    doubles = array.astype("d", order="C", copy=not array.flags.aligned)
    if hasattr(doubles, "filled"):
        doubles = doubles.filled(math.nan)
    return NumberTable(rows, cols, memoryview(doubles.data).cast("B").cast("d"))


def _from_buffer(view: memoryview, check_size: SizeCheck) -> NumberTable:
    rows, cols = _checked_shape(view.shape or (), check_size)
    code = view.format.lstrip("@=<>!")
    byte_order = view.format.removesuffix(code)
    try:
        numbers = struct.unpack(f"{byte_order}{rows * cols}{code}", view.tobytes())
    except struct.error:
        raise MazeError("a cell is a number or None, and this buffer holds neither") from None
    return NumberTable(rows, cols, _doubles(numbers))


def _checked_shape(shape: Sequence[int], check_size: SizeCheck) -> tuple[int, int]:
    if len(shape) != 2:
        raise MazeError(f"a maze is rows of cells, so it has 2 dimensions, not {len(shape)}")
    check_size(shape[0], shape[1])
    return shape[0], shape[1]


def _from_rows(table: Any, check_size: SizeCheck) -> NumberTable:
    rows = [_items(row, "a row") for row in _items(table, "the maze")]
    if len(set(map(len, rows))) > 1:
        raise MazeError("the rows of a maze must be equally long")
    cols = len(rows[0]) if rows else 0
    check_size(len(rows), cols)
    cells = [math.nan if cell is None else cell for row in rows for cell in row]
    return NumberTable(len(rows), cols, _doubles(cells))


def _items(collection: Any, what: str) -> list[Any]:
    """The items of a list or the like. A mapping would give its keys, and a set has no order."""
    if isinstance(collection, str):
        raise MazeError(f"a cell is a number or None, but {what} is text", "use parse for text")
    if isinstance(collection, Iterable) and not isinstance(collection, Mapping | Set):
        try:
            return list(collection)
        except TypeError:  # such as an array of no dimensions
            pass
    kind = type(collection).__name__
    raise MazeError(
        f"a maze is rows of cells, as lists or a 2-D array, but {what} is of type {kind}"
    )


def _doubles(numbers: Sequence[float]) -> Sequence[float]:
    try:
        return memoryview(struct.pack(f"{len(numbers)}d", *numbers)).cast("d")
    except (struct.error, OverflowError, TypeError):
        raise MazeError("a maze is rows of cells, and a cell is a number or None") from None


def priced_cells(values: Sequence[float], least: float, most: float) -> tuple[bytes, int, bool]:
    """The ground of a grid of costs, how many costs are out of range, and whether all are 1.

    The ground is a byte a cell: 0 where the cost is inf or nan, and else 1.
    """
    result = bytearray(len(values))
    ground = result  # the same bytes, as a typed view when compiled
    out_of_range = not_one = 0
    for cell in range(len(values)):
        cost = values[cell]
        # No branches here: the processor would mispredict them on scattered walls.
        is_floor = cost < WALL_COST
        ground[cell] = is_floor
        out_of_range += is_floor & ((cost < least) | (cost > most))
        not_one += is_floor & (cost != 1)
    return bytes(result), out_of_range, not_one == 0


def zero_cells(values: Sequence[float]) -> bytes:
    """A byte a cell that is 1 where the value is zero."""
    result = bytearray(len(values))
    is_zero = result  # the same bytes, as a typed view when compiled
    for cell in range(len(values)):
        is_zero[cell] = values[cell] == 0
    return bytes(result)
