"""The ways in which a line can spell a row of cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from astar_cli.parsers.text.grid import number, spelled

BLANKS = " "  # the delimiter that stands for any run of spaces and tabs
JOINT = "\x1f"  # the delimiter of cells that were never text, such as those of JSON
DELIMITERS = ";\t,|"
CELLS_IN_STEP = 3  # how many evenly spaced cells it takes to suggest that all are

_SAMPLED = 20  # lines of a text, and cells of a line
_WORDS = {"true": "1", "false": "0", "": " ", "none": "null", "null": "null", "nan": "nan"}


class Spelling(NamedTuple):
    """Cells with a `delimiter` between them, or else a character every `pitch` from `offset`."""

    delimiter: str = ""
    pitch: int = 1
    offset: int = 0

    def cells(self, line: str) -> Sequence[str]:
        """The cells of a line, as written. A line that is out of step is one long cell."""
        if not self.delimiter:
            row = line[self.offset :: self.pitch]
            return row if self.pitch == 1 or _visible(row) == _visible(line) else [line]
        if self.delimiter == BLANKS:
            return line.split()
        line = self.trimmed(line)
        if '"' not in line or self.delimiter not in DELIMITERS:
            return line.split(self.delimiter)
        import csv

        try:
            return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True))
        except csv.Error:
            return [line]

    def width(self, line: str) -> int:
        """How many cells a line has, without its indent."""
        if not self.delimiter:
            return len(self._replace(offset=0).cells(line.strip()))
        return (
            len(self.cells(line.removesuffix(self.delimiter)))
            if self.delimiter != "\t" or "\t" in line.strip()
            else 1
        )

    def head(self, line: str, most: int = _SAMPLED) -> list[str]:
        """The first symbols of a line: enough to judge it by."""
        start = line[: 32 * most].removesuffix(self.delimiter)
        cells = self.cells(start if self.delimiter else start.strip("\t"))[:most]
        return [*(map(self.symbol, cells) if self.delimiter else cells)] or [" "]

    def trimmed(self, line: str) -> str:
        """A line without the bars around a table's row, or the semicolon that ends a matrix's."""
        if self.delimiter == "|":
            return line.strip().removeprefix("|").removesuffix("|")
        return line.rstrip().removesuffix(";") if self.delimiter == "," else line

    def symbol(self, cell: str) -> str:
        """The one symbol for each way of writing it: `1.0`, `"1"` and `True` are all `1`."""
        if len(text := cell.strip()) == 1:
            return text
        if len(text) > 1 and text[0] == text[-1] in "'\"":
            text = text[1:-1]
        if len(text := unescaped(text)) == 1:
            return text
        whole, comma, decimals = text.partition(",")
        # 1,000 could be one or a thousand, so it is left to be refused.
        if comma and self.delimiter != "," and (len(decimals) != 3 or whole == "0"):
            value = number(f"{whole}.{decimals}")
        else:
            value = number(text)
        return _WORDS.get(text.lower(), text) if value is None else spelled(value)

    def column_of(self, line: str, nth: int) -> int | None:
        """Where the `nth` of a line's cells that are not blank begins."""
        patterns = {"": r"\S", BLANKS: r"\S+"}
        cell = patterns.get(self.delimiter, rf"[^{self.delimiter}\s][^{self.delimiter}]*")
        match = next(islice(re.finditer(cell, line), nth, None), None)
        return match.start() if match else None

    def separator(self, line: str) -> str:
        """What to draw between cells, to look like `line`."""
        if self.delimiter in ("", BLANKS):
            return self.delimiter or " " * (self.pitch - 1)
        if self.delimiter in ("|", JOINT):
            return ", "
        inner = line.strip().removesuffix(self.delimiter)
        is_spaced = 0 < inner.count(self.delimiter) == inner.count(f"{self.delimiter} ")
        return self.delimiter + " " * is_spaced


PACKED = Spelling()


def unescaped(string: str) -> str:
    """JSON writes a block, for one, as an escape."""
    if "\\" not in string:
        return string
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), string)


def sample_of(lines: Sequence[str]) -> list[str]:
    """Enough lines, from all over, to tell how the rest are written."""
    filled = [line for line in lines if line and not line.isspace()]
    return filled[:: len(filled) // _SAMPLED | 1]  # odd, since a drawing's lines alternate


def spellings_of(sample: Sequence[str]) -> Iterator[Spelling]:
    """Every spelling that the lines give some sign of. Any text can be packed, so that is last."""
    text = "\n".join(map(str.strip, sample))
    yield from (Spelling(delimiter) for delimiter in DELIMITERS if delimiter in text)
    if (" " in text or "\t\t" in text) and sum("##" in line for line in sample) < _SAMPLED // 2:
        if spaced := min(filter(None, map(even_spacing, sample)), default=None):
            yield spaced
        yield Spelling(BLANKS)
    yield PACKED


def even_spacing(line: str) -> Spelling | None:
    row = line.strip()
    pitch = len(row) - len(row[1:].lstrip())
    cells = row[:: pitch or 1]
    if pitch > 1 and len(cells) == _visible(cells) == _visible(row) >= CELLS_IN_STEP:
        return Spelling(pitch=pitch, offset=line.index(row) % pitch)
    return None


def _visible(text: str) -> int:
    return len(text) - text.count(" ") - text.count("\t")
