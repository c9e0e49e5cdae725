"""The ways in which a line can spell a row of cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from astar_cli.parsers.text.grid import symbol_of

BLANKS = " "  # the delimiter that stands for any run of spaces and tabs
JOINT = "\x1f"  # the delimiter of cells that were never text, such as those of JSON
DELIMITERS = ";\t,|"


class Spelling(NamedTuple):
    """Cells with a `delimiter` between them, or else a character every `pitch` from `offset`."""

    delimiter: str = ""
    pitch: int = 1
    offset: int = 0

    @classmethod
    def even(cls, line: str) -> "Spelling | None":
        """The spelling of a line of three or more characters with equal gaps between them."""
        match = re.fullmatch(r"(\s*)(\S( +))\S(?:\3\S)+\s*", line)
        return match and cls(pitch=len(match[2]), offset=len(match[1]) % len(match[2]))

    def cells(self, line: str) -> Sequence[str]:
        """The cells of a line, as written. A line that is out of step is one long cell."""
        if not self.delimiter:
            row = line[self.offset :: self.pitch]
            return row if self.pitch == 1 or _visible(row) == _visible(line) else [line]
        if self.delimiter == BLANKS:
            return line.split()
        if self.delimiter == "|":
            line = line.strip().removeprefix("|").removesuffix("|")
        elif self.delimiter == ",":
            line = line.rstrip().removesuffix(";")  # which ends the row of a matrix
        if '"' not in line or self.delimiter == JOINT:
            return line.split(self.delimiter)
        import csv

        try:
            return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True))
        except csv.Error:
            return [line]

    def symbols(self, line: str) -> Sequence[str]:
        return [*map(symbol_of, self.cells(line))] if self.delimiter else self.cells(line)

    def widths(self, line: str) -> set[int]:
        """How many cells a line has, with and without the blanks at its ends."""
        bare = " " * self.offset + line.strip(" \t").removesuffix(self.delimiter.strip("|"))
        return {len(self.cells(line)), len(self.cells(bare))}

    def column_of(self, line: str, nth: int) -> int | None:
        """Where the `nth` of a line's cells that are not blank begins."""
        rest = {"": "", BLANKS: r"\S*"}.get(self.delimiter, f"[^{self.delimiter}]*")
        starts = (cell.start() for cell in re.finditer(rf"[^{self.delimiter}\s]{rest}", line))
        return next(islice(starts, nth, None), None)

    def separator(self, line: str) -> str:
        """What to draw between cells, to look like `line`."""
        if self.delimiter in ("", BLANKS):
            return self.delimiter or " " * (self.pitch - 1)
        inner = line.strip().removesuffix(self.delimiter)
        is_spaced = 0 < inner.count(self.delimiter) == inner.count(f"{self.delimiter} ")
        return ", " if self.delimiter in ("|", JOINT) else self.delimiter + " " * is_spaced


PACKED = Spelling()


def spellings_of(lines: Sequence[str], named: frozenset[str] = frozenset()) -> Iterator[Spelling]:
    """Every spelling that the lines give some sign of. Any text can be packed."""
    yield PACKED
    text = "\n".join(map(str.strip, lines))
    yield from (Spelling(char) for char in DELIMITERS if char in text and char not in named)
    yield from sorted(filter(None, map(Spelling.even, lines)))[:1]
    if (" " in text or "\t\t" in text) and " " not in named:
        yield Spelling(BLANKS)


def _visible(text: str) -> int:
    return len(text) - text.count(" ") - text.count("\t")
