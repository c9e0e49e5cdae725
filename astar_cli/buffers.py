"""Flat buffers of one item a cell, made and converted without a Python loop over the cells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from contextlib import suppress
from typing import Any, Literal, overload

WholeType = Literal["B", "H", "i", "I", "q", "Q"]
_ITEM_SIZES = {"B": 1, "H": 2, "i": 4, "I": 4, "q": 8, "Q": 8, "d": 8}
_WORTH_MAPPING = 1 << 20


@overload
def zeros(typecode: Literal["d"], count: int, dense: bool = False) -> MutableSequence[float]: ...
@overload
def zeros(typecode: WholeType, count: int, dense: bool = False) -> MutableSequence[int]: ...
def zeros(typecode: Any, count: int, dense: bool = False) -> Any:
    """A zeroed buffer of `array` type `typecode`. A large one takes memory only where written.

    One that is `dense` will be written all over, so it asks for that memory in larger pieces.
    """
    size = _ITEM_SIZES[typecode] * count
    if size < _WORTH_MAPPING:
        return memoryview(bytearray(size)).cast(typecode)
    import mmap

    try:
        memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError from error
    if dense and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory).cast(typecode)


def doubled(buffer: Any) -> Any:
    """A buffer of twice the length, which begins with the items of this one."""
    old: Any = memoryview(buffer)
    new = zeros(old.format, 2 * len(old), dense=True)
    new[: len(old)] = old
    return new


def byte_table(changes: Mapping[int, int], default: int = 0) -> bytes:
    """A table for `bytes.translate`."""
    table = bytearray([default]) * 256
    for old, new in changes.items():
        table[old] = new
    return bytes(table)


def both(first: bytes | bytearray, second: bytes | bytearray) -> bytes:
    """The bits that are set in both, byte by byte."""
    common = int.from_bytes(first, "little") & int.from_bytes(second, "little")
    return common.to_bytes(len(first), "little")


def as_doubles(codes: bytes, values: Mapping[int, float]) -> Sequence[float]:
    """`values[code]` for each code, assembled one byte of the doubles at a time."""
    from struct import pack

    packed = {code: pack("d", value) for code, value in values.items()}
    doubles = bytearray(8 * len(codes))
    for place in range(8):
        table = byte_table({code: double[place] for code, double in packed.items()})
        if any(table):
            doubles[place::8] = codes.translate(table)
    return memoryview(doubles).cast("d")


def copy_of(indexes: Any) -> Sequence[int]:
    """A buffer of C ints, copied at once."""
    return memoryview(bytes(indexes)).cast("i")


def ints_from(numbers: Iterable[int]) -> Sequence[int]:
    """A buffer of C ints that can be pickled."""
    from array import array

    return array("i", numbers)


def picklable_doubles(numbers: Iterable[float]) -> Sequence[float]:
    from array import array

    return array("d", numbers)


def doubles_from(numbers: Any) -> Any:
    """A new, writable buffer of doubles, from another such or from any numbers."""
    if not (isinstance(numbers, memoryview) and numbers.format == "d"):
        from array import array

        is_doubles = isinstance(numbers, array) and numbers.typecode == "d"
        numbers = memoryview(numbers if is_doubles else array("d", iter(numbers)))
    doubles = zeros("d", len(numbers), dense=True)
    doubles[:] = numbers
    return doubles
