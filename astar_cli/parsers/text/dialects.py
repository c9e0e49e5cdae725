"""How a line is split into cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.parsers.text.captions import (
    LONGEST_CAPTION,
    sample_of,
)
from astar_cli.parsers.text.grid import symbol_of

WHITESPACE = " "  # the delimiter that stands for any run of spaces and tabs
UNIT_SEPARATOR = "\x1f"  # the delimiter of cells that come from an array, and not from a line

# Characters in evenly spaced columns: so many may be no chance, and so many surely are none.
PERHAPS_ALIGNED, SURELY_ALIGNED = 6, 10

_COMMONEST = b"#%XxW .o*0123456789SEGABPse,"


class Dialect(NamedTuple):
    """Cells with a `delimiter` between them, or else a character every `stride` from `offset`."""

    delimiter: str = ""
    stride: int = 1
    offset: int = 0
    named: frozenset[str] = frozenset()  # by flags, so that a quote or a semicolon is a cell

    def cells(self, line: str) -> Sequence[str]:
        """The cells of a line, as written. A line that is out of step is one long cell."""
        if not self.delimiter:
            row = line[self.offset :: self.stride]
            return row if self.stride == 1 or non_spaces(row) == non_spaces(line) else [line]
        if self.delimiter == WHITESPACE:
            return line.split()
        if self.delimiter == "|":  # the rows of a Markdown table begin and end with a bar
            line = line.strip().removeprefix("|").removesuffix("|")
        elif self.delimiter == "," and ";" not in self.named:  # MATLAB's rows end with one
            line = line.strip().removesuffix(";")
        if not self._has_quoted_cells(line):
            return line.split(self.delimiter)
        import csv  # only quoted cells need it

        try:
            return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True))
        except csv.Error:
            return [line]

    def _has_quoted_cells(self, line: str) -> bool:
        """A quote is a cell if it is never closed, or if it is named and stands alone."""
        if '"' not in line or line.count('"') % 2 or self.delimiter in (UNIT_SEPARATOR, '"'):
            return False
        return not ('"' in self.named and '"' in map(str.strip, line.split(self.delimiter)))

    def symbols(self, line: str) -> Sequence[str]:
        """The cells of a line, each in its normal form."""
        cells = self.cells(line)
        return list(map(symbol_of, cells)) if self.delimiter else cells

    def widths(self, line: str) -> set[int]:
        """How many cells a line has, with and without the blanks at its ends."""
        trimmed = line.strip(" \t")
        if self.delimiter != "|":
            trimmed = trimmed.removesuffix(self.delimiter)
        return {len(self.cells(line)), len(self.cells(" " * self.offset + trimmed))}

    def columns(self, line: str) -> list[int]:
        """The column at which each cell that is not blank begins."""
        if self.delimiter in ("", WHITESPACE):
            pattern = r"\S+" if self.delimiter else r"\S"
        else:
            delimiter = re.escape(self.delimiter)
            pattern = rf"[^{delimiter}\s][^{delimiter}]*"
        return [cell.start() for cell in re.finditer(pattern, line)]

    def separator(self, line: str) -> str:
        """What to draw between cells, to look like `line`."""
        if self.delimiter in ("", WHITESPACE):
            return " " * (self.stride - 1) or self.delimiter
        if self.delimiter in ("|", UNIT_SEPARATOR):
            return ", "
        inner, spaced = line.strip().removesuffix(self.delimiter), f"{self.delimiter} "
        return spaced if 0 < inner.count(self.delimiter) == inner.count(spaced) else self.delimiter


PACKED = Dialect()


def even_spacing(line: str) -> Dialect | None:
    """The dialect of a full row: three or more characters with equal gaps between them."""
    match = re.fullmatch(r"(\s*)\S( +)\S(?:\2\S)+\s*", line)
    if not match:
        return None
    stride = len(match[2]) + 1
    return Dialect(stride=stride, offset=len(match[1]) % stride)


def plain_dialect(lines: list[str]) -> Dialect | None:
    """The dialect of a rectangle of the commonest symbols, in which every line is a row.

    This is only a short cut for batches. It gives what the rules would, or else None.
    """
    if len(set(map(len, lines))) != 1 or len(first := lines[0]) <= len("10 10"):  # a size line
        return None
    rows = lines if len(first) < LONGEST_CAPTION else sample_of(lines)
    text = "".join(rows)
    if text.encode().translate(None, _COMMONEST) or not all(map(str.strip, lines)):
        return None
    gap = ", " if first[1:3] == ", " else first[1]
    if gap in ", " and all(gap.join(row[:: len(gap) + 1]) == row for row in rows):
        if "," in gap:
            return Dialect(",")
        is_sure = " " not in first[::2] and non_spaces(text) >= SURELY_ALIGNED
        return Dialect(stride=2) if is_sure else None
    is_walled = any(3 * wall in first and 3 * wall in lines[-1] for wall in "#%XW")
    return PACKED if "," not in text and (is_walled or " " not in text) else None


def non_spaces(text: str) -> int:
    return len(text) - text.count(" ")
