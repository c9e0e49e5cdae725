"""Split lines into cells, whether they are packed, evenly spaced or separated."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from os.path import commonprefix
from typing import NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.source import ReadOptions, Source
from astar_cli.parsers.text.body import Body, find_body
from astar_cli.parsers.text.captions import sample_of
from astar_cli.parsers.text.grid import Grid, Place, Spellings, number
from astar_cli.parsers.text.labels import without_labels
from astar_cli.parsers.text.legends import ANY_FLOOR, ANY_WALL, PATH
from astar_cli.parsers.text.rectangle import make_rectangle

_LONGEST_NUMBER = 32  # with its space; numpy.savetxt writes 25
_QUOTED_ROW = r'\s*"[^"]*"[\s,;+]*'


class Split(NamedTuple):
    """Rows of symbols, a row a line, with the pattern that finds each symbol again for an error."""

    rows: Sequence[Sequence[str]]
    separator: str
    pattern: str = r"\S"


def split_grid(source: Source) -> Grid:
    """The grid in `source`, in whichever spelling it has."""
    if source.glimpses(b"[{("):
        from astar_cli.parsers.text.arrays import read_array

        if grid := read_array(source):
            return grid
    body, options = source.once(find_body), source.options
    body = _without_quotes(body)
    sample = sample_of(body.lines)
    if not sample:
        raise MazeError("the input is empty but for a title or a code fence")
    split = _delimited(body, sample, options) or _blank_separated(body, sample, options)
    rows, separator, pattern = split
    unlabelled, dropped = without_labels(rows) if separator else (rows, 0)

    def locate(row: int, nth: int | None) -> Place:
        found = re.finditer(pattern, body.lines[row])
        match = None if nth is None else next(islice(found, nth + dropped, None), None)
        return body.first + row, match and match.start()

    grid = make_rectangle(unlabelled, separator, locate, options)
    notes, coordinates = body.read_headers(grid.rows, grid.cols)
    if separator and grid.cols <= 3 and [*grid.cells[:2]] == [str(grid.rows - 1), str(grid.cols)]:
        notes.append("read the first line of numbers as a row; if it is the size, remove it")
    if unlabelled is not rows:
        notes.append("skipped the column headings" + " and the row numbers" * dropped)
    return grid._replace(notes=[*notes, *grid.notes], coordinates=coordinates)


def _without_quotes(body: Body) -> Body:
    """Each row may be a string, as in a one-column CSV or in code that adds strings up."""
    if all('"' in line and re.fullmatch(_QUOTED_ROW, line) for line in sample_of(body.lines)):
        return body._replace(
            lines=[line.partition('"')[2].rpartition('"')[0] for line in body.lines]
        )
    return body


def _delimiter(sample: list[str], options: ReadOptions) -> str | None:
    """The one inside most rows. A comma comes last: beside the others it is a decimal point."""
    text = "\n".join(sample)
    for delimiter in ";\t,":
        if delimiter in text and delimiter not in options.named:
            rows = [line.strip().removesuffix(";").replace(",\t", ",") for line in sample]
            telling = [row for row in rows if len(row) > 1] or rows
            if 2 * sum(delimiter in row for row in telling) >= len(telling):
                return delimiter
    return None


def _delimited(body: Body, sample: list[str], options: ReadOptions) -> Split | None:
    """Cells with a comma, a semicolon or a tab between them."""
    delimiter = _delimiter(sample, options)
    if delimiter is None:
        return None
    check_size(len(body.lines), max(line.count(delimiter) for line in body.lines))

    def fields(line: str) -> list[str]:
        line = line.rstrip().removesuffix(";") if delimiter == "," else line
        if '"' not in line:
            return line.split(delimiter)
        import csv

        try:
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            return [line]  # one unknown symbol, which is refused with its place

    text = "\n".join(map(str.strip, sample))
    is_spaced = 0 < text.count(f"{delimiter} ") >= text.count(delimiter) - len(sample)
    separator = f"{delimiter} " if is_spaced else delimiter
    rows = list(_spell(body.lines, fields, Spellings(decimal_comma=delimiter != ",")))
    return Split(rows, separator, rf"[^{delimiter}\s][^{delimiter}]*")


def _blank_separated(body: Body, sample: list[str], options: ReadOptions) -> Split:
    """Cells with nothing between them, or only spaces."""
    lines = body.lines
    if "\t" in "".join(sample):
        indent = commonprefix([line[: len(line) - len(line.lstrip())] for line in sample])
        lines = [line.removeprefix(indent).rstrip("\t") for line in lines]
        sample = sample_of(lines)
    longest = max(map(len, lines))
    text = "\n".join(map(str.strip, sample))
    # Walls that touch, more often than typos would explain, are packed.
    if " " not in text or any(text.count(2 * wall) > 2 for wall in ANY_WALL if wall in text):
        check_size(len(lines), longest)
        return Split(lines, "")
    pitch = _pitch(sample)
    check_size(len(lines), longest // (pitch or _LONGEST_NUMBER) or 1)
    if pitch:
        indent_width = min(len(line) - len(line.lstrip()) for line in lines if line.strip())
        rows = [line[indent_width % pitch :: pitch] for line in lines]
        stray = next((n for n, row in enumerate(rows) if _visible(row) != _visible(lines[n])), None)
        if stray is None:
            return Split(rows, " " * (pitch - 1))
    if _are_tokens(sample, options):
        return Split(list(_spell(lines, str.split, Spellings(decimal_comma=True))), " ", r"\S+")
    if pitch and stray is not None and _is_bordered(sample, pitch):
        spacing = f"the other rows have a cell every {pitch} columns, and this one is out of step"
        raise MazeError.at(body.first + stray, None, spacing)
    check_size(len(lines), longest)
    return Split(lines, "")


def _pitch(sample: list[str]) -> int:
    """The distance between cells in the tightest row of three or more evenly spaced ones, or 0."""
    return min(filter(None, map(_row_pitch, sample)), default=0)


def _row_pitch(line: str) -> int:
    row = line.strip()
    pitch = len(row) - len(row[1:].lstrip())
    cells = row[::pitch]
    return pitch if pitch > 1 and len(cells) == _visible(cells) == _visible(row) >= 3 else 0


def _visible(text: str) -> int:
    return len(text) - text.count(" ")


def _is_bordered(sample: list[str], pitch: int) -> bool:
    return len(sample) > 2 and _row_pitch(sample[0]) == pitch == _row_pitch(sample[-1])


def _are_tokens(sample: list[str], options: ReadOptions) -> bool:
    """Whether the spaces, though uneven, only separate: the floor is written, and stands alone."""
    rows = [line.split() for line in sample]
    tokens = Counter(token for row in rows for token in row[:200])
    runs_of_wall = any(len(token) > 1 and set(token) == {options.wall} for token in tokens)
    if " " in options.floor or (runs_of_wall and len(set(map(len, rows))) > 1):
        return False
    spellings, total = Spellings(decimal_comma=True), tokens.total()
    numbers = floors = clumped = 0
    for token, times in tokens.items():
        symbol = spellings[token]
        numbers += times * (number(symbol) is not None or (symbol == PATH and "-1" in tokens))
        floors += times * (symbol in ANY_FLOOR or symbol in options.floor)
        clumped += times * len(symbol) * (len(symbol) > 1 and number(symbol) is None)
    # A typo may run two cells together, but a packed maze is mostly clumps.
    if 3 * clumped > total + 3 * (numbers > clumped):
        return False
    return 2 * numbers >= total > len(rows) or 4 * floors >= total >= 2.5 * len(rows)


def _spell(
    lines: list[str], fields: Callable[[str], list[str]], spellings: Spellings
) -> Iterator[Sequence[str]]:
    for tokens in map(fields, lines):
        check_size(len(lines), len(tokens) or 1)
        yield spellings.row(tokens)
