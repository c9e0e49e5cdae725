"""One character for each symbol, so that a grid of any symbols is a single string."""

from astar_cli.parsers.text.grid import symbol_of
from astar_cli.parsers.text.layout.spellings import Spelling

_SPARE_CODES = [chr(code) for code in range(1, 32)]  # control characters, which are never cells


class TooManySymbols(Exception):
    """There is no code left. The argument is the symbol that wanted one."""


class Codes(dict[str, str]):
    """The code for each way of writing a cell, with the `names` of those that are not symbols."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._of_symbol: dict[str, str] = {}
        self.names: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        symbol = symbol_of(cell)
        self[cell] = symbol if len(symbol) == 1 and symbol.isprintable() else self.spare(symbol)
        return self[cell]

    def spare(self, symbol: str) -> str:
        if symbol not in self._of_symbol:
            if len(self.names) == len(_SPARE_CODES):
                raise TooManySymbols(symbol)
            self._of_symbol[symbol] = _SPARE_CODES[len(self.names)]
            self.names[self._of_symbol[symbol]] = symbol
        return self._of_symbol[symbol]

    def row(self, line: str) -> str:
        # Single characters and -1, which is all that most big tables hold, need no split.
        wall = self["-1"] if "-1" in line else " "
        short, delimiter = line.replace("-1", wall), self._spelling.delimiter
        cells = short[::2]
        is_tight = len(short) % 2 and short[1::2] == delimiter * (len(cells) - 1)
        is_plain = not any(map(cells.__contains__, delimiter + '";'))
        if is_tight and is_plain and cells.replace(wall, "").isprintable():
            return cells
        return "".join(map(self.__getitem__, self._spelling.cells(line)))
