"""Under one spelling, tell the rows of a text from its titles, sizes and other lines."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout.scoring import (
    FEWEST_LABELS,
    FLOOR_LIKE,
    LONGEST_CAPTION,
    MARK_LIKE,
    MOST_LETTERS,
    NARROWEST_RUN,
    RULE_SLACK,
    SHARED_BY_A_ROW,
    SHARED_IF_WORDY,
    WALL_LIKE,
    cell_credit,
    weight,
)
from astar_cli.parsers.text.layout.spellings import PACKED, Spelling
from astar_cli.parsers.text.margin import PADDING, numbers_in

_RULES = "-=~_^─═"
_CELL_WORDS = {"INF", "INFINITY", "NAN", "NULL", "NONE", "TRUE", "FALSE"}
_MARK_PAIRS = [{"A", "B"}, {"P"}, *({"S", goal} for goal in "EGFT")]
# Such as Box, Ex. 2 and #3.
_SHORT_TITLE = r"(?!True|None|Inf)[A-Z]([a-z])(?!\1)(?:[a-z]{1,2}|\.)(?: \d+)?:?|#+ ?\d+|\d+[.):]"

_BLANK_OR_RULE = rf"[{PADDING}]*(?:([{_RULES}`])\1\1+)?[{PADDING}]*"


class Role(Enum):
    BLANK = auto()
    ROW = auto()
    NUMBERS = auto()  # a size, a count or coordinates
    CAPTION = auto()  # words, or a rule
    STRAY = auto()  # anything else, such as a terminator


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


class Candidate:
    """One spelling of a text, with the width and the alphabet that its rows would then have."""

    def __init__(self, spelling: Spelling, sample: Sequence[str], options: ReadOptions) -> None:
        self.spelling, self.options, self.named = spelling, options, options.named
        self._sample = sample
        lines = [line for line in sample if not re.fullmatch(_BLANK_OR_RULE, line[:80])] or sample
        widths = {line: spelling.width(line) for line in lines}
        times = Counter(map(widths.get, lines))
        wordy = {line for line in lines if has_word(line, self.named)}
        titles = {line for line in wordy if times[widths[line]] == 1 or is_prose(line)}
        likely = [line for line in lines if line not in titles] or lines
        with_gaps = [line for line in likely if " " in line.strip()]
        if spelling == PACKED and with_gaps == likely[:1] != likely and numbers_in(likely[0]):
            likely = likely[1:]  # a size, which may happen to be as long as a row
        votes: Counter[int] = Counter()
        for line in reversed(likely):
            votes[widths[line]] += weight(line) * min(times[widths[line]], 2)
        self.cols = max(votes, key=votes.__getitem__)

        # Lines of words, or of a few numbers, show the alphabet only if most rows are like them.
        plain = [line for line in likely if line not in wordy and not numbers_in(line)]
        full = [line for line in likely if widths[line] == self.cols]
        choices = [x for x in full if x in plain], [x for x in full if x not in wordy], full
        sure = next(rows for rows in choices if 2 * len(rows) >= len(full))
        seen = Counter(
            char for line in (*sure, *sure, *plain) for char in set(line[:LONGEST_CAPTION])
        )
        self._alphabet = {char for char in seen if seen[char] > 1} | self.named
        if spelling.delimiter and not self._alphabet.isdisjoint("23456789"):
            self._alphabet.update("0123456789.-")
        self._surely_rows = {line for line in choices[0] if len(set(line)) > 1} & {*sure}

        rows = [*sure, *plain]
        is_padded = len(set(map(len, rows))) < len(set(map(widths.get, rows)))
        self._padded_length = len(sure[0]) if is_padded and not spelling.delimiter else 0
        has_gaps = any(" " in spelling.head(row.strip(" ")) for row in rows)
        self.has_blanks = has_gaps or bool(self._padded_length)

    def roles(self, lines: Sequence[str]) -> list[Role]:
        neighbours = zip(["", *lines], [*lines[1:], ""])
        return list(map(self._role, lines, neighbours))

    def sampled_rows(self) -> list[str]:
        roles = self.roles(self._sample)
        return [line for line, role in zip(self._sample, roles) if role is Role.ROW]

    def fits(self, line: str) -> bool:
        """Whether a line is as wide as the rows, with or without its blank ends."""
        widths = self.spelling.width(line), len(self.spelling.cells(line))
        return self.cols in widths or len(line) == self._padded_length

    def cells_in(self, line: str) -> int:
        """How many cells a line of numbers has, if it is spelled as a row would be; else 0."""
        is_alike = self._alphabet.issuperset(line.strip(PADDING)) and line.strip() != str(self.cols)
        return self.spelling.width(line) if is_alike else 0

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
        fits, visible = self.fits(line), [char for char in text if char not in PADDING]
        shared = sum(char in self._alphabet for char in visible) / len(visible)
        # Three letters together are no marks, but a word or a list of moves such as SSEE.
        usual = self._alphabet | WALL_LIKE | FLOOR_LIKE | MARK_LIKE
        usual -= MARK_LIKE - self.named if re.search("[A-Za-z]{3}", text) else set()
        known = sum(char in usual for char in visible) / len(visible)
        if not has_word(text, self.named):
            has_floor = self.has_blanks and " " in self.spelling.head(line)
            return Role.ROW if fits or has_floor or known >= SHARED_BY_A_ROW else Role.STRAY
        if self.spelling.delimiter:  # a row of a table may have words in a cell or two
            cells = self.spelling.head(text)
            known = sum(cell_credit(self.spelling, cell) for cell in cells) / len(cells)
        elif " " in text:
            known = shared
        is_row = shared >= SHARED_IF_WORDY or (fits and shared and known > SHARED_BY_A_ROW)
        return Role.ROW if is_row else Role.CAPTION

    def _are_cells(self, line: str, numbers: list[int], neighbours: Sequence[str]) -> bool:
        width = self.spelling.width(line)
        has_width = self.cols in numbers or (self._padded_length or None) in numbers
        is_ragged = self.has_blanks and not (self.spelling.delimiter or has_width or "," in line)
        if is_ragged and line.startswith(" ") and len(line) in (self.cols, self._padded_length):
            return True
        if width == self.cols:
            is_one_a_cell = len(numbers) == (1 if self.spelling == PACKED else width)
            is_size = len(numbers) == 2 and self.cols in numbers
            return (is_one_a_cell and not is_size) or is_ragged or bool(self.cells_in(line))
        if numbers[:FEWEST_LABELS] == [0, 1, 2]:
            return True
        is_in_run = width >= NARROWEST_RUN and width in map(self.spelling.width, neighbours)
        return bool(self.cells_in(line)) and (is_in_run or is_ragged or self.fits(line))

    def _is_rule(self, text: str, neighbours: Sequence[str]) -> bool:
        """Whether this is a title's underline, or a rule that parts the grid from other text."""
        if text[0] not in _RULES + "*#" or text.strip(text[0]) or text[0] in self.named:
            return False
        wordy = [other for other in neighbours if has_word(other, self.named)]
        titles = [other.strip(PADDING) for other in wordy if self._role(other, []) is not Role.ROW]
        underlines = len(text) in map(len, titles) or any(t.startswith(f"{text} ") for t in titles)
        if text[0] not in _RULES:  # these are more often walls
            return underlines and len(text) != self.cols
        is_foreign = text[0] not in self._alphabet
        if not any(map(str.strip, neighbours)):
            return is_foreign or len(text) != self.cols
        if is_foreign and "|" not in self._alphabet and all(map(str.strip, neighbours)):
            return True
        is_unlike = is_foreign or abs(len(text) - self.cols) > RULE_SLACK
        return underlines or (bool(titles) and is_unlike)
