"""How well a spelling explains a text, line by line. The thresholds of the layout are here."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from astar_cli.parsers.flags import characters
from astar_cli.parsers.margin import PADDING, numbers_in
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import number
from astar_cli.parsers.text.spellings import BLANKS, DELIMITERS, PACKED, Spelling, even_spacing

# What symbols look like. These are fixed, so that a new legend cannot change how files are split.
WALL_LIKE = frozenset("#%@XxW█")
FLOOR_LIKE = frozenset(".·-_oO0")
MARK_LIKE = frozenset("SEGFTABPsegftabp")

LONGEST_CAPTION = 1000  # a longer line is a row
MOST_LETTERS = 6  # more different letters than hexadecimal has are prose
SHARED_BY_A_ROW = 1 / 2  # of an odd line's characters, with the other rows
SHARED_IF_WORDY = 3 / 4  # the same, for a line of another width that holds a word
RULE_SLACK = 2  # a line of dashes this near to the rows' width may be an outer wall
NARROWEST_RUN = 3  # lines of so many numbers are rows, not pairs, when they follow one another
MOST_SLIPS = 1  # rows of a spaced grid in which walls touch
LEAST_FLOOR = 1 / 4  # of the cells, for uneven spaces to be only separators
FEWEST_LABELS, SURELY_LABELS = 3, 5  # cells that count up, for them to be headings

# A row scores its length, times each of these that applies.
PACKED_CREDIT = 0.7  # any text can be read as packed, so that proves least
MISFIT_CREDIT = 0.5  # its width is not that of the other rows
DOUBTFUL_CREDIT = 0.5  # a cell is a word or a delimiter, or dropping the spaces leaves no floor
CLOSE_RIVAL = 0.95  # of the best score

_RULES = "-=~_^─═"
_COMMONEST = b"#%XxW .o*0123456789SEGABPse,\n"
_CELL_WORDS = {"INF", "INFINITY", "NAN", "NULL", "NONE", "TRUE", "FALSE"}
_MARK_PAIRS = [{"A", "B"}, {"P"}, *({"S", goal} for goal in "EGFT")]
# Such as Box, Ex. 2 and #3.
_SHORT_TITLE = r"(?!True|None|Inf)[A-Z]([a-z])(?!\1)(?:[a-z]{1,2}|\.)(?: \d+)?:?|#+ ?\d+|\d+[.):]"

Role = Enum("Role", "BLANK ROW NUMBERS CAPTION STRAY")  # a stray is, say, a terminator


@lru_cache
def has_word(line: str, named: frozenset[str] = frozenset()) -> bool:
    """Whether some run of letters is more than walls, floor, a pair of marks or one odd symbol."""
    if re.fullmatch(r"\s*(?:[\da-f]+|[\dA-F]+)\s*", line[:LONGEST_CAPTION]):
        return False
    for run in re.findall(r"[^\W\d_]{2,}", line[:LONGEST_CAPTION]):
        letters = set("".join(set(run) - named).upper()) - set("OXW")
        is_cells = len(letters) == 1 or any(letters <= marks for marks in _MARK_PAIRS)
        if not is_cells and run.upper() not in _CELL_WORDS:
            return True
    return line[:1] not in named and bool(re.fullmatch(_SHORT_TITLE, line.strip(PADDING)))


def is_prose(line: str) -> bool:
    words = set(re.findall(r"[^\W\d_]{2,}", line[:LONGEST_CAPTION].upper())) - _CELL_WORDS
    is_remark = re.search(r"\s[a-z]{3}|^\w{3,} ?[:=]", line[:LONGEST_CAPTION]) and has_word(line)
    return bool(is_remark) or len(set("".join(words))) > MOST_LETTERS


def unrivalled_spelling(lines: list[str]) -> Spelling | None:
    """The spelling of a rectangle of the commonest symbols, which leaves nothing to score."""
    if not lines or len(first := lines[0]) <= len("10 10") or len(set(map(len, lines))) > 1:
        return None
    text = "\n".join([line[:LONGEST_CAPTION] for line in lines])
    if text.encode().translate(None, _COMMONEST) or not all(map(str.strip, lines)):
        return None
    if first[1] in " ," and {line[1::2] for line in lines} == {first[1] * (len(first) // 2)}:
        return Spelling(",") if first[1] == "," else even_spacing(first)
    is_walled = all(re.search(r"([#%XW])\1\1", line) for line in (first, lines[-1]))
    return PACKED if "," not in text and (is_walled or " " not in text) else None


def _weight(line: str) -> int:
    """How much of a line is neither blank nor a delimiter."""
    head = line[:LONGEST_CAPTION]
    return len(head) - sum(map(head.count, PADDING))


class Candidate:
    """One spelling of a text, with the width and the alphabet that its rows would then have."""

    def __init__(self, spelling: Spelling, sample: Sequence[str], options: ReadOptions) -> None:
        self.spelling, self._options, self._named = spelling, options, options.named
        lines = [
            line
            for line in sample
            if not re.fullmatch(rf"[{PADDING}]*(?:([{_RULES}`])\1\1+)?[{PADDING}]*", line[:80])
        ] or sample
        widths = {line: spelling.width(line) for line in lines}
        wordy = {line for line in widths if has_word(line, self._named)}
        times = Counter(map(widths.get, lines))
        odd = {line for line in wordy if times[widths[line]] == 1 or is_prose(line)}
        likely = [line for line in lines if line not in odd] or lines
        weights: Counter[int] = Counter()
        for line in reversed(likely):
            weights[widths[line]] += _weight(line) * min(times[widths[line]], 2)
        self.cols = max(weights, key=weights.__getitem__)
        # Lines of words, or of a few numbers, show the alphabet only if most rows are like them.
        plain = [line for line in likely if line not in wordy and not numbers_in(line)]
        full = [line for line in likely if widths[line] == self.cols]
        choices = (
            [line for line in full if line in plain],
            [line for line in full if line not in wordy],
        )
        sure = next((lines for lines in choices if 2 * len(lines) >= len(full)), full)
        seen = Counter(char for line in plain for char in set(line[:LONGEST_CAPTION]))
        self._alphabet = {char for line in sure for char in set(line[:LONGEST_CAPTION])}
        self._alphabet |= {char for char in seen if seen[char] > 1} | self._named
        if spelling.delimiter and not self._alphabet.isdisjoint("23456789"):
            self._alphabet.update("0123456789.-")
        rows = [*sure, *plain]
        is_padded = not spelling.delimiter and len(set(map(len, rows))) < len(
            set(map(widths.get, rows))
        )
        self._padded_length = len(sure[0]) if is_padded else None
        self.has_blanks = is_padded or any(" " in spelling.head(row.strip(" ")) for row in rows)
        self._sample, self._surely_rows = (
            sample,
            {line for line in sure if line in plain and len(set(line)) > 1},
        )

    def score(self) -> float:
        """How much of the text is regular rows, of cells that a legend could explain."""
        rows, credit = self._rows(), PACKED_CREDIT if self.spelling == PACKED else 1
        if self.spelling.delimiter == BLANKS and not self._has_written_floor(rows):
            credit = DOUBTFUL_CREDIT
        credits = [*map(self._row_credit, rows)]
        solid = [
            row for row, c in zip(rows, credits) if c < MISFIT_CREDIT and re.search(r"(\S)\1", row)
        ]
        is_spaced = self.spelling.delimiter == BLANKS or self.spelling.pitch > 1
        if (self.spelling.delimiter and self.cols < 2) or (is_spaced and len(solid) > MOST_SLIPS):
            return 0
        return credit * sum(_weight(row) * c for row, c in zip(rows, credits))

    def is_regular(self) -> bool:
        return all(self._fits(row) and self._row_credit(row) for row in self._rows())

    def roles(self, lines: Sequence[str]) -> list[Role]:
        return [
            self._role(line, near) for line, *near in zip(lines, ["", *lines], [*lines[1:], ""])
        ]

    def cells_in(self, line: str) -> int:
        """How many cells a line of numbers has, if it is spelled as a row would be; else 0."""
        is_alike = self._alphabet.issuperset(line.strip(PADDING)) and line.strip() != str(self.cols)
        return self.spelling.width(line) if is_alike else 0

    def _rows(self) -> list[str]:
        return [
            row for row, role in zip(self._sample, self.roles(self._sample)) if role is Role.ROW
        ]

    def _role(self, line: str, neighbours: Sequence[str]) -> Role:
        """What a line is. In doubt it is a row, and so is checked as one."""
        if len(text := line.strip(PADDING)) > LONGEST_CAPTION or line in self._surely_rows:
            return Role.ROW
        if not text:
            return Role.BLANK
        if text.startswith("```") or self._is_rule(text, neighbours):
            return Role.CAPTION
        if numbers := numbers_in(text):
            return Role.ROW if self._are_cells(line, numbers, neighbours) else Role.NUMBERS
        fits, visible = self._fits(line), [char for char in text if char not in PADDING]
        shared = sum(char in self._alphabet for char in visible) / len(visible)
        # Three letters together are no marks, but a word or a list of moves such as SSEE.
        usual = self._alphabet | WALL_LIKE | FLOOR_LIKE | MARK_LIKE
        usual -= MARK_LIKE - self._named if re.search("[A-Za-z]{3}", text) else set()
        known = sum(char in usual for char in visible) / len(visible)
        if not has_word(text, self._named):
            has_floor = self.has_blanks and " " in self.spelling.head(line)
            return Role.ROW if fits or has_floor or known >= SHARED_BY_A_ROW else Role.STRAY
        if self.spelling.delimiter:  # a row of a table may have words in a cell or two
            known = sum(map(self._cell_credit, cells := self.spelling.head(text))) / len(cells)
        elif " " in text:
            known = shared
        is_row = shared >= SHARED_IF_WORDY or (fits and shared and known > SHARED_BY_A_ROW)
        return Role.ROW if is_row else Role.CAPTION

    def _are_cells(self, line: str, numbers: list[int], neighbours: Sequence[str]) -> bool:
        width = self.spelling.width(line)
        is_ragged = self.has_blanks and not self.spelling.delimiter and self.cols not in numbers
        if width == self.cols:
            is_one_a_cell = len(numbers) == (1 if self.spelling == PACKED else width)
            is_size = len(numbers) == 2 and self.cols in numbers
            return (is_one_a_cell and not is_size) or is_ragged or bool(self.cells_in(line))
        if numbers[:FEWEST_LABELS] == [0, 1, 2]:
            return True
        is_in_run = width >= NARROWEST_RUN and width in map(self.spelling.width, neighbours)
        return bool(self.cells_in(line)) and (is_in_run or is_ragged or self._fits(line))

    def _is_rule(self, text: str, neighbours: Sequence[str]) -> bool:
        """Whether this is a title's underline, or a rule that parts the grid from other text."""
        if text[0] not in _RULES + "*#" or text.strip(text[0]) or text[0] in self._named:
            return False
        wordy = [other for other in neighbours if has_word(other, self._named)]
        titles = [other.strip(PADDING) for other in wordy if self._role(other, []) is not Role.ROW]
        underlines = len(text) in map(len, titles) or any(t.startswith(f"{text} ") for t in titles)
        if text[0] not in _RULES:  # these are more often walls
            return underlines and len(text) != self.cols
        is_foreign = text[0] not in self._alphabet
        if not any(map(str.strip, neighbours)):
            return is_foreign or len(text) != self.cols
        if is_foreign and "|" not in self._alphabet and all(map(str.strip, neighbours)):
            return True
        return underlines or (
            bool(titles) and (is_foreign or abs(len(text) - self.cols) > RULE_SLACK)
        )

    def _row_credit(self, row: str) -> float:
        cells = self.spelling.head(row)
        explained = sum(len(cell) * self._cell_credit(cell) for cell in cells) / len("".join(cells))
        if self.spelling == PACKED and ({*cells} & {*",;\t"} - self._named or even_spacing(row)):
            explained = DOUBTFUL_CREDIT
        may_be_ragged = self.has_blanks and self.spelling.delimiter in ("", "\t")
        return explained * (1 if may_be_ragged or self._fits(row) else MISFIT_CREDIT)

    def _cell_credit(self, cell: str) -> float:
        if len(cell) == 1:
            return self.spelling == PACKED or cell not in DELIMITERS
        if self.spelling.delimiter in ("", BLANKS) and not re.fullmatch("[01]{4}|nan|null", cell):
            return number(cell) is not None and not cell.startswith("111")  # else a clump of wall
        return (
            1
            if re.fullmatch(r"[\d.,e+-]*\d|-?inf|nan|null", cell)
            else DOUBTFUL_CREDIT * cell.isalnum()
        )

    def _has_written_floor(self, rows: list[str]) -> bool:
        floors = FLOOR_LIKE | characters(self._options.floor)
        cells = [cell for row in rows for cell in self.spelling.head(row)]
        floors |= {"*"} if any(map(str.isdigit, cells)) else set()  # a path among numbers
        written = sum(cell in floors or cell[-1].isdigit() for cell in cells)
        return " " not in self._named and written > LEAST_FLOOR * len(cells)

    def _fits(self, line: str) -> bool:
        """Whether a line is as wide as the rows, with or without its blank ends."""
        widths = self.spelling.width(line), len(self.spelling.cells(line))
        return self.cols in widths or len(line) == self._padded_length
