"""A grid of symbols that have no meaning yet, and how each cell is spelled as a symbol."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableSequence, Sequence
from functools import cached_property, lru_cache
from itertools import islice, repeat
from typing import Any, NamedTuple, TypeVar

from astar_cli.buffers import byte_table, doubles_from
from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.parsers.ends import WALLED_BORDER
from astar_cli.parsers.text.captions import Margin

Position = tuple[int, int | None]  # a line and a column of the file, from 0

# What symbols usually are. These are fixed, so that a new legend cannot change how files are split.
WALL_LIKE = frozenset("#%@XxW█")
FLOOR_LIKE = frozenset(".·-_oO0")
MARK_LIKE = frozenset("SEGFTABPsegftabp")

MISSING_CELL = "\0"  # the code that pads a short row. It is no symbol, and always a wall
MOST_LONG_SYMBOLS = 1000  # different ones of several characters, numbers aside

CONTROL_CODES = 31  # control characters are never cells, so they are free to be codes
_PRIVATE_USE = 0xF0000  # and so are these
_WORDS = {"true": "1", "false": "0", "": " ", "none": "null", "null": "null", "nan": "nan"}
_CHUNK = 1 << 16  # characters that are worked on together, so that they stay in the cache

Value = TypeVar("Value")


class TooManySymbols(Exception):
    """There is no code left. The argument is the symbol that needed one."""


class Codes(dict[str, str]):
    """One character for each way of writing a cell, so that any grid is a single string.

    A symbol of one character is its own code. `names` spells out the other codes.
    """

    def __init__(self, most: int = MOST_LONG_SYMBOLS) -> None:
        self._most = most
        self._of_symbol: dict[str, str] = {}
        self.names: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        symbol = symbol_of(cell)
        self[cell] = symbol if len(symbol) == 1 and symbol.isprintable() else self.spare(symbol)
        return self[cell]

    def spare(self, symbol: str) -> str:
        """A code for `symbol` that is not itself a symbol."""
        if symbol not in self._of_symbol:
            count = len(self.names)
            if count >= self._most or (count >= CONTROL_CODES and self._are_mostly_numbers()):
                raise TooManySymbols(symbol)
            code = chr(count + 1 if count < CONTROL_CODES else _PRIVATE_USE + count)
            self._of_symbol[symbol], self.names[code] = code, symbol
        return self._of_symbol[symbol]

    def _are_mostly_numbers(self) -> bool:
        """Many numbers are quicker to read as doubles than as symbols."""
        first = list(islice(self._of_symbol, CONTROL_CODES))
        return 2 * sum(number(symbol) is not None for symbol in first) > len(first)


class Numbers(NamedTuple):
    """The value of each cell, where there are too many different ones for a code each."""

    values: MutableSequence[float]
    shared: str  # the codes that stand for many numbers

    def aligned(self, codes: str) -> Numbers:
        """From the values of the cells that are written, those of all the cells."""
        blanks = " " + MISSING_CELL
        if not any(blank in codes for blank in blanks):
            return self
        written = iter(self.values)
        values = doubles_from(1 if code in blanks else next(written) for code in codes)
        return self._replace(values=values)


class SymbolGrid:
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
        storeys: int = 1,
        is_padded: bool = False,
        short_rows: Mapping[int, int] | None = None,
    ) -> None:
        self.codes, self.rows, self.cols = codes, len(codes) // cols, cols
        self.separator, self.margin, self._locate = separator, margin or Margin(), locate
        self.names, self.numbers, self.storeys = names or {}, numbers, storeys
        self.short_rows = short_rows or {}  # the length of each that stops before the outer wall
        held = characters_in(codes)
        self._is_padded = is_padded and MISSING_CELL in held
        if self._is_padded:
            held.remove(MISSING_CELL)
        self._code_of = {self.names.get(code, code): code for code in held}
        self.symbols = frozenset(self._code_of)

    def at(self, index: int) -> str:
        """The symbol of a cell."""
        return self.names.get(self.codes[index], self.codes[index])

    def count(self, symbol: str) -> int:
        return self.codes.count(self._code_of[symbol])

    def is_unique(self, symbol: str) -> bool:
        """Whether `symbol` occurs just once."""
        return len(list(islice(self.find(symbol), 2))) == 1

    def find(self, symbol: str) -> Iterator[int]:
        """The indexes of the cells that hold `symbol`."""
        code, index = self._code_of[symbol], -1
        while (index := self.codes.find(code, index + 1)) >= 0:
            yield index

    def cells_of(self, symbol: str) -> list[Cell]:
        """The cells that hold `symbol`, if any do."""
        if symbol not in self.symbols:
            return []
        return [divmod(index, self.cols) for index in self.find(symbol)]

    def first_of(self, symbols: Iterable[str]) -> int:
        """The index of the first cell that holds one of `symbols`."""
        return min(next(self.find(symbol)) for symbol in symbols)

    def is_bordered_by(self, symbol: str, most_gaps: float = math.inf) -> bool:
        """Whether `symbol` is most of the border, with no more than `most_gaps` gaps in it."""
        codes, cols = self.codes, self.cols
        if symbol not in self.symbols or min(self.rows, cols) < 3:
            return False
        left, right = codes[cols:-cols:cols], codes[2 * cols - 1 : -cols : cols]
        ring, code = codes[:cols] + right + codes[-cols:][::-1] + left[::-1], self._code_of[symbol]
        ring = ring.replace(MISSING_CELL, code)
        gaps = sum(map(bool, ring.split(code)))
        return ring.count(code) >= WALLED_BORDER * len(ring) and gaps <= most_gaps

    def values(self, by_symbol: Mapping[str, Value], default: Value) -> Iterator[Value]:
        """For each cell, the value of its symbol."""
        held = by_symbol.keys() & self.symbols
        by_code = {self.codes[self.first_of([symbol])]: by_symbol[symbol] for symbol in held}
        return map(by_code.get, self.codes, repeat(default))

    def coded(self, values: Mapping[str, int]) -> bytes:
        """A byte a cell: the value, below 128, of its symbol, or else 0."""
        table = {ord(code): values.get(symbol, 0) for symbol, code in self._code_of.items()}
        if not self.codes.isascii():
            return self.codes.translate(table).encode()
        coded, as_bytes = io.BytesIO(), byte_table(table)
        coded.writelines(chunk.translate(as_bytes) for chunk in _chunks(self.codes))
        return coded.getvalue()

    def error_at(self, index: int, problem: str, *advice: str) -> MazeError:
        """An error at a cell: at its line and column if it has them, and else at its ROW,COL."""
        if position := self._locate(index):
            return MazeError.at(*position, problem, *advice)
        return MazeError(Message("cell {},{}: {}", *divmod(index, self.cols), problem), *advice)

    @cached_property
    def tiles(self) -> Sequence[str]:
        """The text of each cell."""
        return self.tiles_padded_with(" ")

    def tiles_padded_with(self, wall: str) -> Sequence[str]:
        """The text of each cell, with `wall` for the cells that pad short rows."""
        names = {**self.names, MISSING_CELL: wall} if self._is_padded else self.names
        return Tiles(self.codes, names, self.numbers) if names else self.codes


class Tiles(Sequence[str]):
    """The symbols of a grid that has long ones, spelled out only if they are drawn."""

    def __init__(self, codes: str, names: Mapping[str, str], numbers: Numbers | None) -> None:
        self._codes, self._names, self._numbers = codes, names, numbers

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
    """`set(text)`, but many times faster on millions of cells."""
    if not text.isascii():
        return set(text)
    found = b""
    for rest in _chunks(text):
        # Delete the characters found so far, and sample what is left, until nothing is.
        while rest := rest.translate(None, found):
            found += bytes({*rest[:: len(rest) // 61 + 1]})
    return set(found.decode())


def _chunks(text: str) -> Iterator[bytes]:
    return (text[top : top + _CHUNK].encode() for top in range(0, len(text), _CHUNK))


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
    """A string with its \\uXXXX escapes read, which is how JSON writes a block such as █."""
    if "\\" not in string:
        return string
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), string)
