"""Cells that have been split apart but not yet given a meaning."""

import math
import re
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import compress, count
from typing import NamedTuple

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError

Place = tuple[int, int | None]  # a line and a column of the file, from 0

_WORDS = {"true": "1", "false": "0", "": " "}


class Grid(NamedTuple):
    """A rectangle of symbols, row after row: one str, or a list if any symbol is longer."""

    cells: Sequence[str]
    cols: int
    symbols: frozenset[str]
    separator: str
    locate: Callable[[int], Place]  # where in the file a cell is
    notes: Sequence[str] = ()
    coordinates: MazeError | None = None  # what to say if an end is left to a header's numbers

    @property
    def rows(self) -> int:
        return len(self.cells) // self.cols

    def find(self, symbol: str) -> Iterator[int]:
        """The indexes of the cells that hold `symbol`."""
        index = -1
        try:
            while True:
                yield (index := self.cells.index(symbol, index + 1))
        except ValueError:
            return

    def first_of(self, symbols: Set[str]) -> int:
        return next(compress(count(), map(symbols.__contains__, self.cells)))

    def error_at(self, index: int, message: str) -> MazeError:
        return MazeError.at(*self.locate(index), message)

    def coded(self, codes: dict[str, int]) -> bytes:
        """A byte a cell. `codes` covers every symbol, with values below 128."""
        if isinstance(self.cells, str):
            table = {ord(symbol): codes[symbol] for symbol in self.symbols}
            if self.cells.isascii():
                return self.cells.encode().translate(byte_table(table))
            return self.cells.translate(table).encode()
        return bytes(map(codes.__getitem__, self.cells))


def symbols_in(cells: Sequence[str]) -> frozenset[str]:
    if not (isinstance(cells, str) and cells.isascii()):
        return frozenset(cells)
    found: set[str] = set()
    rest = cells.encode()
    while rest:  # striking out what is known beats hashing every cell
        sample = bytes({*rest[:: len(rest) // 61 + 1]})
        found.update(sample.decode())
        rest = rest.translate(None, sample)
    return frozenset(found)


def is_text(symbol: str) -> bool:
    """Whether a symbol is safe to draw, and was not mangled on its way in."""
    return symbol.isprintable() and symbol != "\ufffd"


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


def unquoted(string: str) -> str:
    """What is between a string's quotes. JSON writes a block, for one, as an escape."""
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), string[1:-1])


class Spellings(dict[str, str]):
    """The one symbol for each way of writing it: `1.0`, `"1"` and `1e0` are all `1`."""

    def __init__(self, decimal_comma: bool = False) -> None:
        self._decimal_comma = decimal_comma

    def row(self, tokens: list[str]) -> Sequence[str]:
        """A row's symbols: as one str, which is far smaller, unless some symbol is longer."""
        symbols = list(map(self.__getitem__, tokens))
        packed = "".join(symbols)
        return packed if len(packed) == len(symbols) else symbols

    def __missing__(self, written: str) -> str:
        symbol = written.strip()
        if len(symbol) > 1 and symbol[0] == symbol[-1] in "'\"":
            symbol = unquoted(symbol)
        if len(symbol) != 1:
            whole, comma, decimals = symbol.partition(",")
            # 1,000 could be one or a thousand, so it is left to be refused.
            decimal = comma and self._decimal_comma and (len(decimals) != 3 or whole == "0")
            value = number(f"{whole}.{decimals}" if decimal else symbol)
            if value is not None:
                symbol = repr(value + 0.0).removesuffix(".0")
            symbol = _WORDS.get(symbol.lower(), symbol)
        self[written] = symbol
        return symbol
