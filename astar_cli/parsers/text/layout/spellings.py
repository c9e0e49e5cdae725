"""The ways in which a line can spell a row of cells."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from astar_cli.parsers.text.grid import symbol_of

BLANKS = " "  # the delimiter that stands for any run of spaces and tabs
JOINT = "\x1f"  # the delimiter of cells that were never text, such as those of JSON


class Spelling(NamedTuple):
    """Cells with a `delimiter` between them, or else a character every `pitch` from `offset`."""

    delimiter: str = ""
    pitch: int = 1
    offset: int = 0

    def cells(self, line: str) -> Sequence[str]:
        """The cells of a line, as written. A line that is out of step is one long cell."""
        if not self.delimiter:
            row = line[self.offset :: self.pitch]
            return row if self.pitch == 1 or ink(row) == ink(line) else [line]
        if self.delimiter in ",|":  # the rows of a matrix end in `;`, and those of a table in bars
            line = line.strip().removeprefix("|").removesuffix(self.delimiter.replace(",", ";"))
        if '"' not in line or self.delimiter in (BLANKS, JOINT):
            return line.split(self.delimiter.strip(BLANKS) or None)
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

    def columns(self, line: str) -> list[int]:
        """Where each cell that is not blank begins."""
        rest = {"": "", BLANKS: r"\S*"}.get(self.delimiter, f"[^{self.delimiter}]*")
        return [cell.start() for cell in re.finditer(rf"[^{self.delimiter}\s]{rest}", line)]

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
    written = set("".join(map(str.strip, lines)).replace("\t\t", "\t ")) - named
    yield from (Spelling(char) for char in ";\t,|" if char in written)
    yield from sorted(filter(None, map(evenly_spaced, lines)))[:1]
    yield from map(Spelling, written & {BLANKS})


def evenly_spaced(line: str) -> Spelling | None:
    """The spelling of a line of three or more characters with equal gaps between them."""
    match = re.fullmatch(r"(\s*)(\S( +))\S(?:\3\S)+\s*", line)
    return match and Spelling(pitch=len(match[2]), offset=len(match[1]) % len(match[2]))


def ink(text: str) -> int:
    return len(text) - text.count(" ")
