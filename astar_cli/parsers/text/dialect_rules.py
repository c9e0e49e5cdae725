"""The rules that tell which dialect a text uses."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from astar_cli.directions import STEPS
from astar_cli.errors import MazeError, Message
from astar_cli.options.reading import Reading
from astar_cli.options.symbols import characters
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    CELLS,
    LONGEST_CAPTION,
    NUMBERS,
    RULE,
    SOME_LINES,
    WORDS,
    kind_of,
    layout_error,
    numbers_in,
    sample_of,
)
from astar_cli.parsers.text.dialects import (
    PACKED,
    PERHAPS_ALIGNED,
    SURELY_ALIGNED,
    WHITESPACE,
    Dialect,
    even_spacing,
    non_spaces,
)
from astar_cli.parsers.text.grid import FLOOR_LIKE, MARK_LIKE, WALL_LIKE, number

LEAST_CELL_SHARE = 2 / 3  # of the pieces between delimiters, that must look like cells
LEAST_FLOOR_SHARE = 1 / 4  # of the cells, for the floor to count as written out
_WALLS_AND_FLOOR = frozenset({-1, 0, 1})
_TITLE_WEIGHT = 1 / 100
_CELL = r"""(?x)
      [^,;|\t]                           # one character
    | [01]{4} | 0x..?                    # a cell's own walls
    | [^\W\d]+\d* | \d{1,3}[A-Za-z]      # a word or a code: wall, K1, 2a
    | \d+,\d{3}                          # 1,000, which is refused later as unclear
"""


def find_dialect(lines: Sequence[str], options: ReadOptions) -> Dialect:
    """The dialect that --delimiter gives, or else that of the first rule that applies."""
    if options.delimiter is not None and options.delimiter != WHITESPACE:
        return Dialect(options.delimiter, named=options.named) if options.delimiter else PACKED
    sample = _Sample(sample_of(lines), options)
    if not sample.rows:
        return PACKED
    if options.delimiter == WHITESPACE:
        return _spaced(sample)
    for rule in _RULES:
        if dialect := rule(sample):
            return dialect
    if _may_be_two_by_two(sample.rows, lines):
        raise _packed_or_spaced(sample, Dialect(stride=2))
    return PACKED


def _spaced(sample: "_Sample") -> Dialect:
    """For --delimiter space: a run of spaces is one separator, unless it holds blank cells."""
    is_written_out = sample.has_written_floor() and sample.has_one_count()
    columns = sample.columns()
    if is_written_out or not columns or not sample.has_blank_cells():
        return Dialect(WHITESPACE)
    if columns.stride % 2 == 0 and not sample.spacing():  # blank cells hide the true spacing
        return Dialect(stride=2, offset=columns.offset % 2)
    return columns


class _Sample:
    """Some lines of a text, each with a weight that says how surely it is a row."""

    def __init__(self, lines: list[str], options: ReadOptions) -> None:
        self.named, self._values = options.named, options.symbol_values
        self._symbols = options.named | options.start_symbols | options.goal_symbols
        self._walls = characters(options.wall)
        if re.search(r"[-\d]\d", options.wall):  # --wall 100 or -1 says nothing of 0 and 1
            self._walls -= set("0123456789")
        self._not_floor = self._walls | options.goal_symbols
        lines = [_first_cells(line) for line in lines]
        if options.lines and not options.has_storeys:  # every line is known to be a row
            self._weights = [(line, 1.0 + non_spaces(line)) for line in lines]
        else:
            self._weights = list(zip(lines, row_weights(lines)))
        # Sizes, pairs and titles weigh 1 at most, and are the rows only if nothing else is.
        self.rows = [line for line, weight in self._weights if weight > 1]
        self.rows = self.rows or [line for line, weight in self._weights if weight == 1] or lines
        self.size = sum(map(non_spaces, self.rows))

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether the lines that pass a test hold at least half of the weight."""
        passed = sum(weight for line, weight in self._weights if test(line))
        return passed > 0 and 2 * passed >= sum(weight for _, weight in self._weights)

    def is_named_as_a_cell(self, delimiter: str) -> bool:
        """In a table, the comma of a list such as `.,K` only parts the items of the list."""
        if delimiter not in self.named:
            return False
        if delimiter not in ",;" or any(value != value.strip(delimiter) for value in self._values):
            return True
        dialect = Dialect(delimiter, named=self.named)
        return not (self.has_one_count(delimiter) and self.splits_into_cells(dialect, share=1))

    def splits_into_cells(self, dialect: Dialect, share: float = LEAST_CELL_SHARE) -> bool:
        """Whether a dialect splits most lines, and what it makes of them looks like cells."""
        if not self.mostly(lambda line: len(dialect.cells(line)) > 1):
            return False
        pieces: list[str] = []
        for row in self.rows:
            pieces += dialect.symbols(row.rstrip().removesuffix(dialect.delimiter))
        cells = [piece for piece in pieces if piece in self._symbols or _looks_like_a_cell(piece)]
        return len(cells) >= share * len(pieces)

    def has_one_count(self, delimiter: str | None = None) -> bool:
        """Whether a delimiter, or else whitespace, splits every row into as many pieces."""
        return len({len(row.split(delimiter)) for row in self.rows}) == 1

    def spacing(self) -> Dialect | None:
        """The narrowest spacing of a full row, unless the other rows show a narrower one."""
        spacing = min(filter(None, map(even_spacing, self.rows)), default=None)
        return spacing if self.columns() in (None, spacing) else None

    def columns(self) -> Dialect | None:
        """The widest spacing, if any, that every character is in step with."""
        columns = {cell.start() for row in self.rows for cell in re.finditer("[^ ]", row)}
        first = min(columns, default=0)
        stride = math.gcd(*(column - first for column in columns))
        return Dialect(stride=stride, offset=first % stride) if stride > 1 else None

    def out_of_step(self, spacing: Dialect) -> list[str]:
        """The rows with a character between the columns."""
        return [row for row in self.rows if not isinstance(spacing.cells(row), str)]

    def has_blank_cells(self) -> bool:
        """Whether some spaces do more than separate: gaps or indents differ, or no floor shows."""
        gaps = {gap for row in self.rows for gap in re.findall(r"(?<=\S) +(?=\S)", row)}
        indents = {len(row) - len(row.lstrip()) for row in self.rows}
        written = set("".join(self.rows)) - WALL_LIKE - MARK_LIKE - self._walls - set(" *")
        return len(gaps) > 1 or len(indents) > 1 or not written

    def has_written_floor(self) -> bool:
        """Whether enough cells are floor, costs or words for spaces to be only separators."""
        if " " in self.named:
            return False
        cells = [cell for row in self.rows for cell in row.split()]
        floors = [cell for cell in cells if _may_be_floor(cell) and cell not in self._not_floor]
        return len(floors) > LEAST_FLOOR_SHARE * len(cells)


def _rows_have_as_many_delimiters(sample: _Sample) -> Dialect | None:
    """Whatever the cells look like, it is no chance if all rows have the same number of them."""
    first = sample.rows[0].strip(" ;")
    held = [delimiter for delimiter in ";\t," if delimiter in first]
    if len(held) != 1 or (delimiter := held[0]) in sample.named or delimiter == "\t":
        return None
    is_repeated = len(sample.rows) > 1 and first.count(delimiter) > 1
    is_regular = is_repeated and sample.has_one_count(delimiter)
    return Dialect(delimiter, named=sample.named) if is_regular else None


def _walls_touch(sample: _Sample) -> Dialect | None:
    """Walls side by side are packed cells. In just one row, they may be a typo."""
    touching = [row for row in sample.rows if any(2 * wall in row for wall in WALL_LIKE)]
    return PACKED if sum(kind_of(row) == CELLS for row in touching) > 1 else None


def _punctuation_separates(sample: _Sample) -> Dialect | None:
    """Semicolons and tabs come before commas, since beside them a comma is a decimal point."""
    for delimiter in ";\t,|":
        if sample.is_named_as_a_cell(delimiter) or not sample.mostly(_holds(delimiter)):
            continue
        if delimiter == "|" and any(re.fullmatch(r"\s*\|{3,}\s*", row) for row in sample.rows):
            return PACKED  # a row of nothing but bars is a wall
        if delimiter == "\t" and _tabs_align(sample):
            return Dialect(WHITESPACE)
        if sample.splits_into_cells(dialect := Dialect(delimiter, named=sample.named)):
            return dialect
    return None


def _holds(delimiter: str) -> Callable[[str], bool]:
    """A test for a delimiter in a line. One tab at either end is only an indent."""
    return lambda line: delimiter in line.strip() or line.count(delimiter) > 1


def _tabs_align(sample: _Sample) -> bool:
    """Whether runs of tabs line cells up, and do not enclose empty ones."""
    by_runs = {len(row.split()) for row in sample.rows}
    by_tabs = {len(row.strip().split("\t")) for row in sample.rows}
    if len(by_tabs) > 1 and sample.has_one_count("\t"):  # a spreadsheet writes every empty cell
        return False
    if len(by_runs) > 1 or by_runs in (by_tabs, {1}) or "\t\t" not in "".join(sample.rows):
        return False
    if len(by_tabs) == 1:
        raise _two_widths(min(by_tabs), min(by_runs), "tab", "space")
    return True


def _characters_are_evenly_spaced(sample: _Sample) -> Dialect | None:
    """A full row sets the columns. Where spaces are cells too, a few characters prove nothing."""
    spacing = sample.spacing()
    if not spacing:
        return None
    slips = sample.out_of_step(spacing)
    separated = Dialect(WHITESPACE, spacing.stride)
    is_written_out = sample.has_written_floor() or (sample.has_one_count() and not slips)
    if is_written_out and not sample.has_blank_cells() and sample.splits_into_cells(separated):
        return separated
    if slips:
        # Under a full top row or over a full bottom row, one slip is a typo, to be refused later.
        indent = min(len(row) - len(row.lstrip()) for row in sample.rows)
        edges = [row for row in (sample.rows[0], sample.rows[-1]) if row[indent] != " "]
        is_framed = len(sample.rows) > 2 and spacing in map(even_spacing, edges)
        is_typo = len(slips) == 1 and is_framed and not sample.has_written_floor()
        return spacing if is_typo else None
    are_all_full = len(sample.rows) > 1 and all(map(even_spacing, sample.rows))
    is_large = sample.size >= SURELY_ALIGNED
    if are_all_full or is_large or sample.has_written_floor() or _has_path(sample, spacing):
        return spacing
    raise _packed_or_spaced(sample, spacing)


def _has_path(sample: _Sample, spacing: Dialect) -> bool:
    """Whether stars are a drawn path, whose steps across would fill the gaps of a packed grid."""
    cells = {
        (row, col): cell
        for row, line in enumerate(sample.rows)
        for col, cell in enumerate(spacing.cells(line))
        if cell != " "
    }
    stars = [place for place, cell in cells.items() if cell == "*"]
    if not stars or "*" in sample.named:
        return False
    if set(cells.values()) - MARK_LIKE - {"*"}:  # something else is the wall
        return True
    # A wall of stars has a loose end, and a path has none.
    return all(sum((row + y, col + x) in cells for y, x in STEPS) > 1 for row, col in stars)


def _spaces_are_cells(sample: _Sample) -> bool:
    """Lines of one length are packed if one has no gap, or if they differ widely in their gaps."""
    if len(sample.rows) < 2 or len(set(map(len, sample.rows))) > 1:
        return False
    counts = {len(row.split()) for row in sample.rows}
    return len(counts) > 2 or any(row.split() == [row] for row in sample.rows)


def _are_numbered(rows: list[str]) -> bool:
    """Whether only the first cells are digits, and rise as the numbers of some rows would."""
    firsts = [cell for row in rows for cell in row.split()[:1]]
    others = "".join(cell for row in rows for cell in row.split()[1:])
    are_rising = len(firsts) > 1 and all(map(str.isdigit, firsts)) and firsts == sorted(set(firsts))
    return are_rising and not any(map(str.isdigit, others))


def _whitespace_separates(sample: _Sample) -> Dialect | None:
    """Uneven gaps are only separators if the floor is written out and the rows agree in length."""
    dialect, text = Dialect(WHITESPACE), "".join(sample.rows)
    if _spaces_are_cells(sample):
        return None
    if _are_numbered(sample.rows) and sample.has_blank_cells() and (columns := sample.columns()):
        return Dialect(stride=2, offset=columns.offset % 2)  # the numbers are no written floor
    if not (sample.splits_into_cells(dialect) and sample.has_written_floor()):
        return None
    cells = [cell for row in sample.rows for cell in row.split()]
    if len(set(filter(str.isdigit, text))) == 1 and any(cell[1:].isdigit() for cell in cells):
        # 1 and 11 are packed walls, unless a minus or a point shows that they are numbers.
        return dialect if re.search(r"-\d|\d\.\d", text) else None
    width = Counter(len(row.split()) for row in sample.rows).most_common(1)[0][0]
    is_regular = sample.mostly(lambda line: len(line.split()) == width)
    return dialect if is_regular or None not in map(number, cells) else None


def _columns_between_are_empty(sample: _Sample) -> Dialect | None:
    """With no full row, such a grid may be packed or spaced, and the two have different paths."""
    if sample.size < PERHAPS_ALIGNED or not (columns := sample.columns()):
        return None
    if columns.stride == 2 and _has_path(sample, columns):
        return columns
    raise _packed_or_spaced(sample, columns)


_RULES: tuple[Callable[[_Sample], Dialect | None], ...] = (
    _rows_have_as_many_delimiters,
    _walls_touch,
    _punctuation_separates,
    _characters_are_evenly_spaced,
    _whitespace_separates,
    _columns_between_are_empty,
)


def _may_be_two_by_two(rows: list[str], lines: Sequence[str]) -> bool:
    """Whether two rows such as `S #` and `# E` may have two cells each, or three.

    A size line settles that. With one end above the other, both readings cost the same.
    """
    if len(rows) != 2 or not all(re.fullmatch(r"\S \S", row) for row in rows):
        return False
    if (rows[0], rows[1]) not in pairwise(lines) or any(map(numbers_in, lines)):
        return False
    return not any(set(column) <= MARK_LIKE for column in zip(*rows))


def _packed_or_spaced(sample: _Sample, spacing: Dialect) -> MazeError:
    longest = max(sample.rows, key=len)
    return _two_widths(len(longest), len(spacing.cells(longest)), "none", "space")


def _two_widths(width: int, other: int, delimiter: str, other_delimiter: str) -> MazeError:
    first, second = map(Reading.delimiter.set_to, (delimiter, other_delimiter))
    choice = Message("add {} for {}, or {} for {}", first, width, second, other)
    advice = Message("{}, and {} if only some lines are rows", choice, SOME_LINES)
    return layout_error(None, f"the rows could have {width} cells or {other}", advice)


def _first_cells(line: str) -> str:
    """As much of a line as it is judged by, without a cell that is cut in two."""
    if len(line) <= LONGEST_CAPTION:
        return line
    return re.sub(r"[\s,;|]+[^\s,;|]{0,32}$", "", line[:LONGEST_CAPTION]) or line[:LONGEST_CAPTION]


def row_weights(lines: list[str]) -> list[float]:
    """For each line, how much it counts towards what the rows are like.

    A row counts by its characters, a size or a pair 1, and a title next to nothing. Lines of words
    are taken for rows only if they resemble each other, and there are no plainer rows.
    """
    weights = []
    has_plain_rows = sum(kind_of(line) == CELLS and len(line) > 2 for line in lines) > 1
    for line in lines:
        kind, numbers = kind_of(line), numbers_in(line)
        if kind == WORDS:
            is_row = not has_plain_rows and sum(_resembles(line, other) for other in lines) > 1
            weights.append(non_spaces(line) if is_row else _TITLE_WEIGHT)
        elif kind == RULE:
            weights.append(_TITLE_WEIGHT)
        elif kind == NUMBERS and _is_size_or_pair(numbers, lines):
            weights.append(1)
        else:
            # One character alone may end the input, but among spaces it is a sparse row.
            weights.append(max(non_spaces(line), min(len(line), 2)))
    return weights


def _is_size_or_pair(numbers: list[int], lines: list[str]) -> bool:
    """A long number is packed cells, and three or more are a row if another line has as many."""
    if len(numbers) == 1:
        return numbers[0] < 100
    if set(numbers) <= _WALLS_AND_FLOOR and len(set(map(len, lines))) == 1:
        # A row of walls and floor, among rows with blanks or marks.
        return len(numbers) == 2 and not _pairs_are_rows(lines)
    return len(numbers) == 2 or sum(_pieces(line) == len(numbers) for line in lines) < 2


def _pairs_are_rows(lines: list[str]) -> bool:
    """Pairs are rows all together or not at all, and then are delimited as the other lines are."""
    if len({(line.count(","), line.count("\t")) for line in lines}) > 1:
        return False
    for numbers in map(numbers_in, lines):
        is_other_pair = len(numbers) == 2 and not set(numbers) <= _WALLS_AND_FLOOR
        if is_other_pair or (len(numbers) == 1 and _is_size_or_pair(numbers, lines)):
            return False
    return True


def _pieces(line: str) -> int:
    """How many cells a line has, if it may be a row of numbers."""
    return len(re.findall(r"[^\s,;]+", line)) if re.search(r"\d", line) else 0


def _resembles(line: str, other: str) -> bool:
    """Whether two lines have as many words and mostly the same characters, as rows of words do."""
    shared, either = set(line) & set(other), set(line) | set(other)
    return len(line.split()) == len(other.split()) and 3 * len(shared) >= 2 * len(either)


@lru_cache
def _looks_like_a_cell(symbol: str) -> bool:
    if re.fullmatch(r"([^\W\d])\1+|111+", symbol) and symbol != "1111":  # packed walls, or bits
        return False
    return number(symbol) is not None or bool(re.fullmatch(_CELL, symbol))


def _may_be_floor(cell: str) -> bool:
    """Whether a cell is a usual floor, a number or a word."""
    text = cell.strip("'\"")
    return text in FLOOR_LIKE or text[-1:].isdigit() or (text.isalpha() and len(set(text)) > 2)
