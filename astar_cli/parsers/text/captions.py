"""Tell a caption from a row of the grid, by comparing it with the lines that hold no words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import number
from astar_cli.parsers.text.legends import ANY_FLOOR, ANY_MARK, ANY_WALL, MARKS

LONGEST_CAPTION = 1000
PADDING = ' \t,;"'  # what a spreadsheet adds to a line

_CELL_WORDS = {"INF", "INFINITY", "NAN", "TRUE", "FALSE"}
_MARK_SETS = [{start, goal} for start, goals in MARKS for goal in goals] + [{"P"}]
_DIGITS = frozenset("0123456789")
_RULES = "=-~_^─═"
_WHOLE = r"-?(?:0|[1-9][0-9]{0,8})"
_NUMBERS = rf"{_WHOLE}(?:(?: ?[x×] ?|[\s,;]+){_WHOLE}){{0,5}}"
_DECORATION = r"^# |[()\[\]]|\b[A-Za-z] ?[=:]"  # as in "# 3 4", "(3, 4)" and "N = 3, M = 4"
_SHORT_TITLE = r"[A-Z][a-z]{1,3}\.?(?: \d+)?:?|#+ ?\d+|\d+[.):]"  # as in "Box", "Ex. 2" and "#3"

Shape = tuple[int, int]  # how many separate parts a line has, and how long it is


def sample_of(lines: Sequence[str], most: int = 40) -> list[str]:
    """Enough lines, from both ends, to tell how the rest are written. Very long ones are cut."""
    ends = lines if len(lines) <= most else [*lines[: most // 2], *lines[-most // 2 :]]
    return [line[:20_000] for line in ends if line.strip()]


def has_word(line: str, named: set[str]) -> bool:
    """Whether some run of letters is more than walls, floor, a pair of marks or one odd symbol."""
    for run in re.findall(r"[^\W\d_]{2,}", line[:LONGEST_CAPTION]):
        letters = set("".join(set(run) - named).upper()) - set("OXW")
        explained = len(letters) == 1 or any(letters <= marks for marks in _MARK_SETS)
        if not explained and run.upper() not in _CELL_WORDS:
            return True
    return False


class Judge:
    """Answers for the lines of one file. In doubt a line is a row, and so is checked as one."""

    def __init__(self, lines: list[str], options: ReadOptions) -> None:
        self._lines, self._named = lines, options.named
        self._any_letter_is_a_cell = bool(options.wall) != bool(options.floor)

    def is_title(self, line: str) -> bool:
        if not has_word(line, self._named):
            return self._is_short_title(line.strip(PADDING))
        if not self._rows:
            return False
        visible = [char for char in line if char not in PADDING]
        shared = sum(char in self._alphabet for char in visible) / len(visible)
        if not self._is_shaped_like_a_row(line):
            return shared < 3 / 4
        fields = [field.strip(PADDING) for field in re.split(r"[,;\t]", line)]
        if 2 * sum(len(field) == 1 or number(field) is not None for field in fields) > len(fields):
            return False  # a row of a table, with words in a cell or two
        if self._any_letter_is_a_cell and line.strip() == "".join(visible):
            return False
        known = self._alphabet | self._named | ANY_WALL | ANY_FLOOR | ANY_MARK
        one_typo = shared > 0 and sum(char not in known for char in visible) <= 1
        return shared < 1 / 2 and not one_typo

    def _is_short_title(self, text: str) -> bool:
        """A title spelled wholly in characters that could be cells, but that no row here uses."""
        if len(text) > 12 or not re.fullmatch(_SHORT_TITLE, text):
            return False
        unused = set(text) - self._alphabet - ANY_MARK - self._named - {" "}
        is_odd_length = len(text) != self._typical[1]
        return bool(self._alphabet) and len(unused) + (text[1] in ANY_MARK) + is_odd_length > 1

    def is_rule(self, line: str, neighbours: list[str]) -> bool:
        """Whether this is a title's underline, or a rule that parts the grid from other text."""
        text = line.strip(PADDING)
        if text[0] not in _RULES + "*#" or text.strip(text[0]) or text[0] in self._named:
            return False
        titles = [other.strip(PADDING) for other in neighbours if self.is_title(other)]
        matches_title, as_wide = len(text) in map(len, titles), len(text) == self._typical[1]
        if text[0] not in _RULES:  # these are more often walls
            return not as_wide and (matches_title or bool(titles and text[0] not in self._alphabet))
        if text[0] not in self._alphabet:
            return bool(titles) or 3 <= len(text) != self._typical[1] > 0
        stands_apart = not all(map(str.strip, neighbours)) and len(text) >= 3
        return matches_title or (not as_wide and (bool(titles) or stands_apart))

    def is_header(self, line: str) -> bool:
        """Whether this is a few whole numbers that do not look like a row."""
        text = line.strip().rstrip(PADDING)
        numbers = re.findall(r"[0-9]+", text) if _is_numbers(text) else []
        if not numbers or not self._rows or numbers[:3] == ["0", "1", "2"]:  # column headings
            return False
        parts, length = _shape(text)
        rows_have_digits = not _DIGITS.isdisjoint(self._alphabet)
        if len(numbers) == 2 and not rows_have_digits and str(len(self._rows) - 1) in numbers:
            return True
        as_long = length == self._typical[1]
        if parts == self._typical[0] and (as_long or (parts > 1 and rows_have_digits)):
            return False
        return not (as_long and self._alphabet.issuperset(text))

    def could_be_cells(self, header: str) -> bool:
        """Whether a header might instead be a row that was cut short."""
        return self._has_costs or self._alphabet.issuperset(set(header) & _DIGITS)

    def _is_shaped_like_a_row(self, line: str) -> bool:
        parts, length = _shape(line)
        if (
            0
            < line.count(",") + line.count(";")
            in {r.count(",") + r.count(";") for r in self._rows}
        ):
            return True
        separated = parts == self._typical[0] > 1 and (
            " " not in self._alphabet or 2 * parts > self._typical[1] or self._has_costs
        )
        return separated or any(length == _shape(row)[1] for row in self._rows)

    @cached_property
    def _rows(self) -> list[str]:
        rows = [line.strip(PADDING) for line in sample_of(self._lines, 400)]
        return [row for row in rows if row.strip(_RULES + "`") and not has_word(row, self._named)]

    @cached_property
    def _typical(self) -> Shape:
        """The shape of a row: that which the most text has."""
        weights: Counter[Shape] = Counter()
        for row in reversed(self._rows):
            weights[_shape(row)] += len(row)
        return weights.most_common(1)[0][0] if weights else (0, 0)

    @cached_property
    def _alphabet(self) -> set[str]:
        """The characters of the lines that are surely rows."""
        rows = self._rows
        sure = [row for row in rows if not (_is_numbers(row) or re.fullmatch(_SHORT_TITLE, row))]
        if 2 * len(sure) <= len(rows):  # a narrow grid of numbers
            sure += [
                row
                for row in rows
                if _shape(row)[0] == self._typical[0] > 1 or _shape(row) == self._typical
            ]
        return set("".join(sure))

    @cached_property
    def _has_costs(self) -> bool:
        return not self._alphabet.isdisjoint("23456789")


def _is_numbers(text: str) -> bool:
    if len(text) > 80 or _DIGITS.isdisjoint(text):
        return False
    return bool(re.fullmatch(_NUMBERS, re.sub(_DECORATION, " ", text).strip()))


def _shape(line: str) -> Shape:
    text = line.strip(PADDING)
    parted = text.replace(";", " ") if ";" in text else text.replace(",", " ")
    return len(parted.split()), len(text)
