"""Read a table of more different numbers than there are codes, straight into doubles."""

import sys
from array import array
from collections.abc import Mapping, Sequence
from functools import cache

from astar_cli.buffers import zeros
from astar_cli.costs import GREATEST_COST, LEAST_COST
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.appearance import MANY_COSTS
from astar_cli.options.reading import Symbols
from astar_cli.options.symbols import Range, number_list
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import USE_LINES
from astar_cli.parsers.text.dialects import UNIT_SEPARATOR, WHITESPACE, Dialect
from astar_cli.parsers.text.grid import (
    CONTROL_CODES,
    Codes,
    Numbers,
    SymbolGrid,
    TooManySymbols,
    number,
    symbol_of,
)
from astar_cli.parsers.text.scanner import Scanner, reprice


def scan_rows(
    lines: Sequence[str], dialect: Dialect, options: ReadOptions
) -> tuple[list[str], Codes, Numbers]:
    """Each row as a string of codes, and the value of each cell that is not blank.

    All the costs share a code, as do all the numbers in a range that a flag names.
    """
    try:
        return _scan(lines, dialect, options)
    except TooManySymbols as error:
        problem = f"{quoted(error.args[0])} is one of too many different cells that are not costs"
        example = Symbols.wall.set_to("-inf..0")
        advice = Message("name walls with a range, as in {}, or {}", example, USE_LINES)
        raise MazeError(problem, advice) from None


def _shared_ranges(options: ReadOptions) -> dict[str, Range]:
    """The ranges of numbers that get one code each, narrowest first, under their symbols."""
    ranges = {}
    for value in options.symbol_values:
        for item, (least, greatest) in (number_list(value) or {}).items():
            if least <= greatest:  # nan and null are no ranges
                ranges[item] = least, greatest
    ranges = dict(sorted(ranges.items(), key=lambda item: item[1][0] != item[1][1]))
    if options.numbers_are_claimed:  # any finite number is a height
        ranges[MANY_COSTS] = -sys.float_info.max, sys.float_info.max
    else:
        ranges[MANY_COSTS] = LEAST_COST, GREATEST_COST
    return ranges


def _scan(
    lines: Sequence[str], dialect: Dialect, options: ReadOptions
) -> tuple[list[str], Codes, Numbers]:
    codes, ranges = Codes(most=CONTROL_CODES), _shared_ranges(options)  # a code must be one byte
    shared = "".join(map(codes.spare, ranges))

    @cache
    def code_of(symbol: str) -> int:
        return ord(codes[symbol] if symbol.isascii() else codes.spare(symbol))

    def read_cell(cell: bytes) -> tuple[int, float]:
        """The code of a cell that is no number, or else 0 and its value."""
        symbol = symbol_of(cell.decode(errors="replace"))
        value = number(symbol)
        return (code_of(symbol), 1) if value is None else (0, value)

    values = zeros("d", sum(map(len, lines)) // 2 + len(lines), dense=True)
    bounds = array("d", [bound for span in ranges.values() for bound in span])
    scanner = Scanner(values, bounds, shared.encode(), read_cell, lambda n: code_of(repr(n)))
    rows = []
    for line in lines:
        text, delimiter = line, dialect.delimiter
        if '"' in line or delimiter not in " ,\t" + UNIT_SEPARATOR or line.rstrip().endswith(";"):
            text, delimiter = UNIT_SEPARATOR.join(dialect.cells(line)), UNIT_SEPARATOR
        elif delimiter == WHITESPACE:
            text = text.replace("\t", " ")
        rows.append(scanner.row(text.encode(errors="replace"), ord(delimiter)).decode())
    return rows, codes, Numbers(values[: scanner.filled], shared)


def repriced(grid: SymbolGrid, costs: Mapping[str, float]) -> Sequence[float]:
    """The grid's numbers, with each symbol but `MANY_COSTS` at its own cost, or else at 1."""
    assert grid.numbers is not None
    changed = sorted(s for s in grid.symbols - {MANY_COSTS} if costs.get(s, 1) != number(s))
    if not changed:
        return grid.numbers.values
    numbers = zeros("d", len(grid.codes), dense=True)
    numbers[:] = grid.numbers.values
    kinds = grid.coded({symbol: kind for kind, symbol in enumerate(changed, 1)})
    reprice(numbers, kinds, array("d", [0, *(costs.get(symbol, 1) for symbol in changed)]))
    return numbers
