"""Read a table of more different numbers than there are codes, straight into doubles."""

from array import array
from collections.abc import Mapping, MutableSequence, Sequence
from functools import cache
from typing import NamedTuple

from astar_cli.buffers import zeros
from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.flags import number_list
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.codes import Codes, TooManySymbols
from astar_cli.parsers.text.scanner import Scanner, reprice
from astar_cli.parsers.text.grid import MANY_COSTS, Grid, number, symbol_of
from astar_cli.parsers.text.layout.spellings import BLANKS, JOINT, Spelling
from astar_cli.rules import GREATEST_COST, LEAST_COST


class Numbers(NamedTuple):
    """The value of each cell, where there are too many different ones for a code each."""

    values: MutableSequence[float]
    shared: str  # the codes that stand for many

    def aligned(self, codes: str) -> "Numbers":
        """From the values of the cells that are not blank, those of all."""
        if " " not in codes:
            return self
        rest = iter(self.values)
        return self._replace(values=array("d", (1 if c == " " else next(rest) for c in codes)))


def scan_rows(
    lines: Sequence[str], spelling: Spelling, codes: Codes, options: ReadOptions
) -> tuple[list[str], Numbers]:
    """Each row's codes, and the value of each cell that is not blank.

    All the costs share a code, as do all the numbers in a range that a flag names.
    """
    try:
        return _scan(lines, spelling, codes, options)
    except TooManySymbols as error:
        problem = f"{quoted(error.args[0])} is one of many symbols that are no costs"
        advice = "name the walls among numbers with a range, as in --wall -inf..0"
        raise MazeError(f"{problem}; {advice}") from None


def _scan(
    lines: Sequence[str], spelling: Spelling, codes: Codes, options: ReadOptions
) -> tuple[list[str], Numbers]:
    values = [*options.wall.splitlines(), *options.floor.splitlines(), *dict(options.costs)]
    spans = {item: span for value in values for item, span in (number_list(value) or {}).items()}
    spans = {item: span for item, span in spans.items() if span[0] <= span[1]}
    spans[MANY_COSTS] = LEAST_COST, GREATEST_COST
    shared = "".join(map(codes.spare, spans))

    @cache
    def code_of(symbol: str) -> int:
        return ord(codes[symbol] if symbol.isascii() else codes.spare(symbol))

    def read_cell(cell: bytes) -> tuple[int, float]:
        """The code of a cell that is no plain decimal, or else 0 and its value."""
        symbol = symbol_of(cell.decode(errors="replace"))
        value = number(symbol)
        return (code_of(symbol), 1) if value is None else (0, value)

    numbers = zeros("d", sum(map(len, lines)) // 2 + len(lines), dense=True)
    bounds = array("d", [bound for span in spans.values() for bound in span])
    scanner = Scanner(numbers, bounds, shared.encode(), read_cell, lambda n: code_of(repr(n)))
    rows = []
    for line in lines:
        if '"' in line or line.rstrip().endswith((";", "|")):
            text, delimiter = JOINT.join(spelling.cells(line)), JOINT
        else:
            text, delimiter = line, spelling.delimiter
        if delimiter == BLANKS:
            text = text.replace("\t", " ")
        rows.append(scanner.row(text.encode(errors="replace"), ord(delimiter)).decode())
    return rows, Numbers(numbers[: scanner.filled], shared)


def repriced(grid: Grid, costs: Mapping[str, float]) -> Sequence[float]:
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
