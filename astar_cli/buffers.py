"""Flat buffers of one item a cell, made and converted without a Python loop over the cells."""

from __future__ import annotations

import struct
from collections import deque
from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from itertools import repeat
from typing import Any, Literal, TypeVar, overload

Item = TypeVar("Item")

_WORTH_MAPPING = 1 << 20


@overload
def zeros(typecode: Literal["d"], count: int) -> MutableSequence[float]: ...
@overload
def zeros(typecode: Literal["H", "i", "q", "Q"], count: int) -> MutableSequence[int]: ...
def zeros(typecode: Any, count: int) -> Any:
    """A zeroed buffer of `array` type `typecode`. A large one takes memory only where written."""
    size = struct.calcsize(typecode) * count
    if size < _WORTH_MAPPING:
        return memoryview(bytearray(size)).cast(typecode)
    import mmap

    try:
        return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY)).cast(typecode)
    except OSError as error:
        raise MemoryError from error


def byte_table(changes: Mapping[int, int], default: int = 0) -> bytes:
    """A table for `bytes.translate`."""
    table = bytearray([default]) * 256
    for old, new in changes.items():
        table[old] = new
    return bytes(table)


def as_doubles(codes: bytes, values: Mapping[int, float]) -> Sequence[float]:
    """`values[code]` for each code, assembled one byte of the doubles at a time."""
    packed = {code: struct.pack("d", value) for code, value in values.items()}
    doubles = bytearray(8 * len(codes))
    for place in range(8):
        table = byte_table({code: double[place] for code, double in packed.items()})
        if any(table):
            doubles[place::8] = codes.translate(table)
    return memoryview(doubles).cast("d")


def stamp(buffer: MutableSequence[Item], indexes: Iterable[int], item: Item) -> None:
    """Put `item` at each of `indexes`."""
    deque(map(buffer.__setitem__, indexes, repeat(item)), maxlen=0)
