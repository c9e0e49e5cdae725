"""Tell the rows of a grid from the titles, rules and numbers that are written around them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from astar_cli.errors import quoted
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    BLANK,
    CELLS,
    LONGEST_CAPTION,
    NUMBERS,
    PADDING,
    RULE,
    WORDS,
    Line,
    kind_of,
    layout_error,
    numbers_in,
    sample_of,
)
from astar_cli.parsers.text.dialect_rules import row_weights
from astar_cli.parsers.text.dialects import PACKED, WHITESPACE, Dialect
from astar_cli.parsers.text.grid import FLOOR_LIKE, MARK_LIKE, WALL_LIKE, number

ROW = "r"  # the role of a row. Any other line's role is its kind, from captions.py

# Familiarity is the share of a line's characters that the rows have too.
USUAL_SYMBOL_CREDIT = 1 / 4  # for a mark, or a usual wall or floor that the rows do not have
LEAST_FAMILIARITY = {
    # (the line's kind, whether it is as wide as the rows): the familiarity that makes it a row
    (CELLS, True): 0,
    (CELLS, False): 1 / 4,
    (WORDS, True): 1 / 3,
    (WORDS, False): 3 / 4,
}
RULE_SLACK = 2  # a rule this near to the rows' width may be an outer wall

_BEFORE_OR_AFTER_LABEL = r": +|(?<! ) +(?://|<-|# \w)"
_PLAINLY_A_TITLE = r"""(?x)
      [A-Z][a-z]+[-_#]?\d*\W?  # Level1
    | \w+[:=]\w* | \[\w+\]     # rows=4, [map]
    | .*\S[ ]\S.*              # several words
"""


class RowProfile:
    """What the rows of a text have in common: a dialect, a width and an alphabet."""

    def __init__(self, lines: Sequence[str], dialect: Dialect, options: ReadOptions) -> None:
        self.dialect = dialect
        self._named = frozenset() if dialect.delimiter else options.named
        sample = sample_of(lines)
        self.cols = self._commonest_width(sample)
        text = self._text_of_sure_rows(sample)
        self._alphabet = options.named | set(text)
        if not self._alphabet.isdisjoint("23456789"):  # among costs, any number is at home
            self._alphabet |= set("0123456789.-" if dialect.delimiter else "0123456789")
        # A title's S is no sign of a row merely because the start is an S too.
        self._marks = {mark for mark in MARK_LIKE - options.named if text.count(mark) == 1}

    def _commonest_width(self, sample: list[str]) -> int:
        """Each line votes with its length, but a likely title, banner or size only once."""
        votes: dict[int, float] = defaultdict(float)
        heads = [line[:LONGEST_CAPTION] for line in sample]
        for line, head, weight in zip(sample, heads, row_weights(heads)):
            if not head.strip("#* "):  # a banner is often wider than the maze
                weight = 1
            elif kind_of(head, self._named) == CELLS and not any(map(str.isdigit, head)):
                weight = len(head.strip())  # its spaces may be floor
            elif kind_of(head) == NUMBERS:
                weight /= 2  # so that a size and two ends do not outvote a few sparse rows
            for width in self.dialect.widths(line):
                votes[width] += weight
        return max(votes, key=lambda width: (votes[width], width > 1, -width))

    def _text_of_sure_rows(self, sample: list[str]) -> str:
        """The lines of full width. Words and numbers count only if most such lines are alike."""
        full = [line[:LONGEST_CAPTION] for line in sample if self.fits(line)]
        kinds = [self._kind(line) for line in full]
        trusted = {kind for kind in kinds if kind == CELLS or 2 * kinds.count(kind) > len(kinds)}
        return "".join(line.strip() for line, kind in zip(full, kinds) if kind in trusted)

    def fits(self, line: str) -> bool:
        """Whether a line is as wide as the rows."""
        return len(line) >= LONGEST_CAPTION or self.cols in self.dialect.widths(line)

    def is_in_alphabet(self, line: str) -> bool:
        """Whether a line holds only characters that the rows have."""
        return self._alphabet.issuperset(line.strip(PADDING))

    def may_be_a_row(self, line: str) -> bool:
        """Whether a caption has only the rows' characters, or is numbers and as wide as a row."""
        if self.is_in_alphabet(line):
            return True
        if kind_of(line) != NUMBERS or not self.fits(line):
            return False
        if self.dialect == PACKED:  # `1 1` suggests that the grid is spaced after all
            return not re.fullmatch(r"\d( \d)+", line)
        return " " not in self.dialect.symbols(line)  # a blank cell might be dropped as an indent

    def roles(self, lines: list[str]) -> str:
        """The role of each line, a character each."""
        roles = [self._role(line) for line in lines]
        for index in [index for index, role in enumerate(roles) if role == WORDS]:
            for side in (-1, 1):
                if self._decorates(lines, index, side):
                    roles[index + side] = RULE
        return "".join(roles)

    def check_title(self, line: Line) -> None:
        """Refuse a line of letters that touches a packed grid and is exactly as wide."""
        text = line[1].strip()
        is_as_wide = self.dialect == PACKED and len(text) == self.cols
        if is_as_wide and not re.fullmatch(_PLAINLY_A_TITLE, text):
            raise layout_error(line[0], f"{quoted(text)} could be a title or a row")

    def _role(self, line: str) -> str:
        if not line.strip(PADDING):
            return BLANK
        if len(line) >= LONGEST_CAPTION or (self.is_in_alphabet(line) and self.fits(line)):
            return ROW
        kind = self._kind(line)
        if kind == NUMBERS:
            is_row = self._numbers_are_a_row(line)
        elif kind == RULE:
            is_row = self._rule_is_a_row(line)
        else:
            is_row = (
                self._is_all_marks(line) or self._is_walled(line) or self._is_familiar(line, kind)
            )
        return ROW if is_row else kind

    def _kind(self, line: str) -> str:
        """Numbers that are a cell each are cells, unless they are a pair."""
        numbers = 1 if self.dialect == PACKED else self.cols
        may_be_a_pair = numbers == 2 and self.dialect.delimiter != ";"
        if not may_be_a_pair and len(numbers_in(line)) == numbers and self.fits(line):
            return CELLS
        return kind_of(line, self._named)

    def _numbers_are_a_row(self, line: str) -> bool:
        """A mistyped row stays a row, so that it is refused and not lost. So do headings."""
        numbers = numbers_in(line)
        if numbers[:3] == [0, 1, 2]:
            return True
        if len(numbers) <= 2 or self.cols in numbers[:2]:  # a pair, or the size
            return False
        has_space_for_delimiter = len(numbers) == self.cols == len(self.dialect.cells(line)) + 1
        return self.is_in_alphabet(line.replace(" ", "") if has_space_for_delimiter else line)

    def _rule_is_a_row(self, line: str) -> bool:
        """Dashes about as wide as the rows may be a wall between bars, or a row of floor."""
        if abs(len(line.strip()) - self.cols) > RULE_SLACK:
            return False
        has_other_floor = not self._alphabet.isdisjoint(FLOOR_LIKE | {" "})
        return "|" in self._alphabet or self.is_in_alphabet(line) or not has_other_floor

    def _is_all_marks(self, line: str) -> bool:
        """A row such as ESE only looks like a word."""
        letters = set(line.strip()) - self._alphabet
        return self.fits(line) and line.isupper() and letters <= MARK_LIKE

    def _is_walled(self, line: str) -> bool:
        """Letters between two walls are cells. A title in a box has spaces around it."""
        text = line.strip(PADDING)
        is_between_walls = text[0] == text[-1] and text[0] in WALL_LIKE & self._alphabet
        return is_between_walls and self.fits(line) and text[1:-1] == text[1:-1].strip()

    def _is_familiar(self, line: str, kind: str) -> bool:
        """A row with a label beside it stays a row, so that it is refused and not lost."""
        parts = [part for part in re.split(_BEFORE_OR_AFTER_LABEL, line) if self.fits(part)]
        familiarity = max(map(self._familiarity, [line, *parts]))
        return familiarity >= LEAST_FAMILIARITY[kind, self.fits(line)]

    def _familiarity(self, line: str) -> float:
        """The share of a line that is short cells or numbers, or else the rows' characters."""
        if self.dialect.delimiter not in ("", WHITESPACE) and self.fits(line):
            symbols = [symbol for symbol in self.dialect.symbols(line) if symbol != " "]
            credits = [float(len(s) == 1 or number(s) is not None) for s in symbols]
            if sum(credits) == 0 and len(symbols) == self.cols:  # a table's row of words
                return 1
        else:
            ignored = self._alphabet & set(PADDING)
            if kind_of(line) == CELLS:
                ignored |= {" "}
            credits = [self._credit(char) for char in line.strip() if char not in ignored]
        return sum(credits) / len(credits) if credits else 0

    def _credit(self, char: str) -> float:
        if char in self._alphabet and char not in self._marks:
            return 1
        is_usual = char in WALL_LIKE or char in FLOOR_LIKE or char in MARK_LIKE
        return USUAL_SYMBOL_CREDIT if is_usual else 0

    def _decorates(self, lines: list[str], index: int, side: int) -> bool:
        """Whether the line above or below a title is its underline, its box or a comment mark."""

        def line_at(distance: int) -> str:
            place = index + side * distance
            return lines[place].rstrip() if 0 <= place < len(lines) else ""

        opposite, title, line, beyond = map(line_at, (-1, 0, 1, 2))
        indent = len(title) - len(title.lstrip())
        if not (rule := re.fullmatch(r"([-=~^*#.])\1*", line[indent:])):
            return False
        if not beyond:  # no rows follow that it could be the first of
            return True
        is_banner = opposite == line and title[0] == rule[1]
        is_box = is_banner and title[-1] == rule[1]
        if rule[1] in "#*." and len(line) in (self.cols, len(beyond)) and not is_box:
            return False  # it is the maze's outer wall
        return is_banner or len(line) == len(title) or title.startswith(f"{line} ")
