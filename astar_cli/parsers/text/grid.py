"""Cells that have been split apart but not yet given a meaning."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError
from astar_cli.parsers.ends import WALLED_BORDER
from astar_cli.parsers.text.margin import Margin

if TYPE_CHECKING:
    from astar_cli.parsers.text.numbers import Numbers

Position = tuple[int, int | None]  # a line and a column of the file, from 0

# The one symbol of all the costs, where there are too many for a symbol each.
MANY_COSTS = "other numbers"
_WORDS = {"true": "1", "false": "0", "": " ", "none": "null", "null": "null", "nan": "nan"}
_SLAB = 1 << 16  # characters that are worked on together, within the cache


class Grid:
    """A rectangle of symbols, kept row after row as `codes`, a character a cell.

    A symbol is its own code unless `names` spells it out.
    """

    def __init__(
        self,
        codes: str,
        cols: int,
        locate: Callable[[int], Position | None],
        *,
        separator: str = "",
        margin: Margin | None = None,
        names: Mapping[str, str] | None = None,
        numbers: Numbers | None = None,
    ) -> None:
        self.codes, self.rows, self.cols = codes, len(codes) // cols, cols
        self.separator, self.margin, self._locate = separator, margin or Margin(), locate
        self.names, self.numbers = names or {}, numbers
        self._code_of = {self.names.get(code, code): code for code in characters_in(codes)}
        self.symbols = frozenset(self._code_of)

    def at(self, index: int) -> str:
        return self.names.get(self.codes[index], self.codes[index])

    def count(self, symbol: str) -> int:
        return self.codes.count(self._code_of[symbol])

    def stands_once(self, symbol: str) -> bool:
        return len([*islice(self.find(symbol), 2)]) == 1

    def find(self, symbol: str) -> Iterator[int]:
        """The indexes of the cells that hold `symbol`."""
        code, index = self._code_of[symbol], -1
        while (index := self.codes.find(code, index + 1)) >= 0:
            yield index

    def first_of(self, symbols: Iterable[str]) -> int:
        return min(next(self.find(symbol)) for symbol in symbols)

    def is_bordered_by(self, symbol: str, most_gaps: float = math.inf) -> bool:
        codes, cols = self.codes, self.cols
        if symbol not in self.symbols or min(self.rows, cols) < 3:
            return False
        left, right = codes[cols:-cols:cols], codes[2 * cols - 1 : -cols : cols]
        ring, code = codes[:cols] + right + codes[-cols:][::-1] + left[::-1], self._code_of[symbol]
        gaps = sum(map(bool, ring.split(code)))
        return ring.count(code) >= WALLED_BORDER * len(ring) and gaps <= most_gaps

    def coded(self, values: Mapping[str, int]) -> bytes:
        """A byte a cell: the value, below 128, of its symbol, or else 0."""
        table = {ord(code): values.get(symbol, 0) for symbol, code in self._code_of.items()}
        if not self.codes.isascii():
            return self.codes.translate(table).encode()
        coded, as_bytes = io.BytesIO(), byte_table(table)
        coded.writelines(slab.translate(as_bytes) for slab in _slabs(self.codes))
        return coded.getvalue()

    def error_at(self, index: int, message: str) -> MazeError:
        if position := self._locate(index):
            return MazeError.at(*position, message)
        return MazeError(f"cell {index // self.cols},{index % self.cols}: {message}")

    @cached_property
    def tiles(self) -> Sequence[str]:
        """The text of each cell."""
        return Tiles(self) if self.names else self.codes


class Tiles(Sequence[str]):
    """The symbols of a grid that has long ones, spelled out only if they are drawn."""

    def __init__(self, grid: Grid) -> None:
        self._codes, self._names, self._numbers = grid.codes, grid.names, grid.numbers

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, index: Any) -> Any:
        return self._spelled[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self._spelled)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._spelled,)

    @cached_property
    def _spelled(self) -> list[str]:
        symbols = list(map(self._names.get, self._codes, self._codes))
        values, shared = self._numbers or ((), "")
        for index, (code, value) in enumerate(zip(self._codes, values)):
            if code in shared:
                symbols[index] = spelled(value)
        return symbols


def characters_in(text: str) -> set[str]:
    if not text.isascii():
        return set(text)
    found = b""
    for rest in _slabs(text):
        while rest := rest.translate(None, found):  # striking out beats hashing every cell
            found += bytes({*rest[:: len(rest) // 61 + 1]})
    return set(found.decode())


def _slabs(text: str) -> Iterator[bytes]:
    return (text[top : top + _SLAB].encode() for top in range(0, len(text), _SLAB))


def is_text(symbol: str) -> bool:
    """Whether a symbol is safe to draw, and was not mangled on its way in."""
    return symbol.isprintable() and "\ufffd" not in symbol


def number(symbol: str) -> float | None:
    """The value of a symbol that is a number. `007` is none: it is three packed cells."""
    digits = symbol.lstrip("+-")
    if len(symbol) == 1:
        return float(symbol) if "0" <= symbol <= "9" else None
    if not symbol.isascii() or "_" in symbol or (digits[:1] == "0" and digits[1:2].isdigit()):
        return None
    try:
        value = float(symbol)
    except ValueError:
        return None
    return None if math.isnan(value) else value


def spelled(value: float) -> str:
    """The one symbol of a number."""
    return repr(value + 0.0).removesuffix(".0")


@lru_cache
def symbol_of(cell: str) -> str:
    """The one symbol for each way of writing it: `1.0`, `"1"` and `True` are all `1`."""
    if len(text := cell.strip()) > 1 and text[0] == text[-1] in "'\"":
        text = text[1:-1]
    if len(text) == 1 or len(text := unescaped(text)) == 1:
        return text
    # 1,5 has a decimal comma. 1,000 could be one or a thousand, so it is left to be refused.
    is_decimal = "," in text and re.fullmatch(r"0,\d+|-?\d+,(?!\d{3}$)\d+", text)
    value = number(text.replace(",", ".") if is_decimal else text)
    return _WORDS.get(text.lower(), text) if value is None else spelled(value)


def unescaped(string: str) -> str:
    """JSON writes a block, for one, as an escape."""
    if "\\" not in string:
        return string
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), string)
