# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Turn millions of decimals into doubles, without an object for each. Python, typed by a .pxd."""

from __future__ import annotations

from array import array
from collections.abc import Callable, MutableSequence, Sequence

SPACE, MINUS, POINT, ZERO, NINE = b" -.09"
# So many digits make an exact double, as does a power of ten, and one division rounds correctly.
EXACT_DIGITS = 15


class Scanner:
    """Fills `numbers` with the value of each cell that is not blank.

    A digit is its own code. Any other number has the one in `codes` of the first pair of `bounds`
    that it lies within, or else `code_of` it. What is no plain decimal is left to `read_cell`.
    """

    def __init__(
        self,
        numbers: MutableSequence[float],
        bounds: Sequence[float],
        codes: bytes,
        read_cell: Callable[[bytes], tuple[int, float]],
        code_of: Callable[[float], int],
    ) -> None:
        self.numbers, self.bounds, self.codes, self.filled = numbers, bounds, codes, 0
        self.read_cell, self.code_of = read_cell, code_of
        self.powers = array("d", [10**power for power in range(EXACT_DIGITS + 1)])

    def row(self, line: bytes, delimiter: int) -> bytearray:
        """The code of each cell. If the delimiter is a space, a run of them is one."""
        size, at, cells = len(line), 0, 0
        row = bytearray(size + 1)
        while at <= size:
            while at < size and line[at] == SPACE:
                at += 1
            if at == size and delimiter == SPACE:
                break
            begin = at
            is_negative = at < size and line[at] == MINUS
            at += is_negative
            first, point, digits = at, -1, 0
            while at < size and at - first <= EXACT_DIGITS:
                byte = line[at]
                if ZERO <= byte <= NINE:
                    digits = 10 * digits + (byte - ZERO)
                elif byte == POINT and point < 0:
                    point = at
                else:
                    break
                at += 1
            whole = (at if point < 0 else point) - first
            is_plain = at - first <= EXACT_DIGITS and (at == size or line[at] == delimiter)
            if is_plain and (whole == 1 or (whole > 1 and line[first] != ZERO)):
                value = digits / self.powers[0 if point < 0 else at - point - 1]
                code, value = 0, -value if is_negative else value
            else:
                while at < size and line[at] != delimiter:
                    at += 1
                code, value = self.read_cell(line[begin:at])
            row[cells] = code or self.classify(value)
            if code != SPACE:
                self.numbers[self.filled] = value
                self.filled += 1
            cells, at = cells + 1, at + 1
        return row[:cells]

    def classify(self, value: float) -> int:
        if 0 <= value <= 9:
            digit = int(value)
            if digit == value:
                return ZERO + digit
        for span in range(len(self.codes)):
            if self.bounds[2 * span] <= value <= self.bounds[2 * span + 1]:
                return self.codes[span]
        return self.code_of(value)


def reprice(costs: MutableSequence[float], kinds: bytes, prices: Sequence[float]) -> None:
    """Give each cell the price of its kind. Those of kind 0 keep their costs."""
    for cell in range(min(len(kinds), len(costs))):
        if kinds[cell]:
            costs[cell] = prices[kinds[cell]]
