"""Score each line as a row, and each spelling by its rows. The layout's thresholds are all here."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from astar_cli.errors import MazeError
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import number
from astar_cli.parsers.text.layout.spellings import (
    BLANKS,
    PACKED,
    Spelling,
    evenly_spaced,
    ink,
    spellings_of,
)
from astar_cli.parsers.text.margin import PADDING, numbers_in

# What a line may be. Each is one letter, so that the roles of all the lines are a string.
ROW, BLANK, NUMBERS, RULE, WORDS, CELLS = "r n-wc"
# What symbols look like. These are fixed, so that a new legend cannot change how files are split.
WALL_LIKE = frozenset("#%@XxW█")
FLOOR_LIKE = frozenset(".·-_oO0")
MARK_LIKE = frozenset("SEGFTABPsegftabp")

ARRAY_BULK = 2  # how many times the other rows the bracketed ones must be, to be the maze
LONGEST_NUMBER = 32  # with its space; numpy.savetxt writes 25
SAMPLED = 20  # lines, from all over a text
LONGEST_CAPTION = 1000  # a line as long is a row, and is judged by this much of it
UNSEEN_CREDIT = 1 / 4  # for a mark, or a usual symbol that the rows do not have; theirs count 1
# The least familiarity of a row, by its look: if it has another width than the rest, and if not.
LEAST_FAMILIARITY = {CELLS: (1 / 4, 0), WORDS: (3 / 4, 1 / 3)}
RULE_SLACK = 2  # a rule this near to the rows' width may be an outer wall
FEWEST_LABELS, SURELY_LABELS = 3, 5  # cells that count up, for them to be headings
FEWEST_ROWS = 3  # of a block, for it to be closed, double-spaced or out of step
SIZE_REACH = 3  # lines above a block, within which its size stands
MOST_OPENINGS, MOST_OPEN = 2, 1 / 4  # in a closed border, and their share of its top and bottom
MOST_SLIPS = 1  # rows of a separated grid in which walls touch
LEAST_FLOOR = 1 / 4  # of the cells, for uneven spaces to be only separators
PACKED_CREDIT = 0.7  # any text can be read as packed, so that proves least
DOUBTFUL_CREDIT = 0.5  # for a row of another width or spacing, or a grid with no floor
CLOSE_RIVAL = 0.95  # of the best score

# With O, X and W taken out: one letter repeated, two marks, or what a cell may be called.
_NO_WORD = r"(?i)(\w)\1*|[segftab]{2}|inf|infinity|nan|null|nne|true|false"
_HEX_OR_OXW = r"^[\da-f]+$|^[\dA-F]+$|[OoXxWw]"
_LABEL_GAP = r": +|(?<! ) +(?://|<-|# \w)"
_SHORT_TITLE = r"[A-Z]([a-z])(?!\1)[a-z.](?: \d+)?:?|#+ ?\d+"  # such as Box, Ex. 2 and #3


def sample_of(lines: Sequence[str]) -> list[str]:
    filled = [line for line in filter(None, lines) if line.strip(PADDING)]
    return filled[:: len(filled) // SAMPLED | 1]  # odd, since a drawing's lines alternate


@lru_cache
def look_of(line: str, named: frozenset[str] = frozenset()) -> str:
    """What a line seems to be by itself: numbers, a rule, words or cells."""
    if numbers_in(text := line[:LONGEST_CAPTION].strip(PADDING)):
        return NUMBERS
    text = text.translate(dict.fromkeys(map(ord, named)))
    if re.fullmatch(r"([-=_─═])\1\1+|```.*", text):
        return RULE
    runs = set(re.findall(r"[^\W\d_]{2,}", re.sub(_HEX_OR_OXW, "", text)))
    has_word = re.fullmatch(_SHORT_TITLE, text) or not all(re.fullmatch(_NO_WORD, r) for r in runs)
    return WORDS if has_word else CELLS


class Candidate:
    """One spelling of a text, with the width and the alphabet that its rows would then have."""

    def __init__(self, spelling: Spelling, sample: Sequence[str], options: ReadOptions) -> None:
        self.spelling, self._sample, self._goals = spelling, sample, options.goal_symbols
        named = options.named
        self._letters = frozenset() if spelling.delimiter else named  # which make no words
        votes: Counter[int] = Counter()
        for line in sample:  # by its ink, unless it may be a caption, a banner or a pair
            is_plain = look_of(line, self._letters) == CELLS and line.strip("#* ")
            weight = ink(line) if is_plain or len(numbers_in(line)) not in (0, 2) else 1
            votes.update(dict.fromkeys(spelling.widths(line), weight))
        self.cols = max(votes, key=lambda width: (votes[width], -width))
        # Words and numbers show what cells look like only if most lines of the width are such.
        full = [line[:LONGEST_CAPTION] for line in sample if self.fits(line)]
        looks = [*map(self._look, full)]
        trusted = {CELLS, *(look for look in looks if 2 * looks.count(look) > len(looks))}
        text = "".join(line.strip() for line, look in zip(full, looks) if look in trusted)
        self._alphabet = named | set(text)
        if not self._alphabet.isdisjoint("23456789"):  # among costs, any number is at home
            self._alphabet |= set("0123456789" + ".-" * bool(spelling.delimiter))
        self._marks = {mark for mark in MARK_LIKE - named if text.count(mark) == 1}

    def fits(self, line: str) -> bool:
        return len(line) >= LONGEST_CAPTION or self.cols in self.spelling.widths(line)

    def is_alike(self, line: str) -> bool:
        return self._alphabet.issuperset(line.strip(PADDING))

    def roles(self, lines: list[str]) -> str:
        """The role of each line, with whatever decorates a title counted as a rule."""
        roles, padded = [*map(self._role, lines)], ["", "", *lines, "", ""]
        for n in [n for n, role in enumerate(roles) if role == WORDS]:
            for side in -1, 1:
                if self._underlines(*(padded[n + 2 + side * m].rstrip() for m in (-1, 0, 1, 2))):
                    roles[n + side] = RULE
        return "".join(roles)

    def _underlines(self, opposite: str, title: str, line: str, beyond: str) -> bool:
        """Whether the line beside a title is its underline, its box or a bare comment mark."""
        if not (rule := re.fullmatch(r"([-=~^*#.])\1*", line[_indent(title) :])):
            return False
        is_banner = opposite == line and title[0] == rule[1]
        is_boxed = is_banner and title[-1] == rule[1]
        is_wall = rule[1] in "#*." and len(line) in (self.cols, len(beyond)) and not is_boxed
        matches = is_banner or len(line) == len(title) or title.startswith(f"{line} ")
        return not beyond or (matches and not is_wall)

    def _role(self, line: str) -> str:
        """A line is a row, unless it makes more sense as what it looks like."""
        if not line.strip(PADDING):
            return BLANK
        if len(line) >= LONGEST_CAPTION or (self.is_alike(line) and self.fits(line)):
            return ROW
        if (look := self._look(line)) == NUMBERS:
            held = numbers_in(line)
            is_size_or_pair = self.cols in held[:2] or len(held) <= 2
            is_mistyped = len(held) == self.cols == len(self.spelling.cells(line)) + 1
            may_be_cells = self.is_alike(line.replace(" ", "") if is_mistyped else line)
            is_row = held[:3] == [0, 1, 2] or (may_be_cells and not is_size_or_pair)
        elif look == RULE:
            may_be_floor = self.is_alike(line) or self._alphabet.isdisjoint(FLOOR_LIKE | {" "})
            is_about_as_wide = abs(len(line.strip()) - self.cols) <= RULE_SLACK
            is_row = is_about_as_wide and (may_be_floor or "|" in self._alphabet)
        else:  # a row with a label beside it stays a row, so that it is refused as one
            parts = [*filter(self.fits, re.split(_LABEL_GAP, line)), line]
            is_row = max(map(self._familiarity, parts)) >= LEAST_FAMILIARITY[look][self.fits(line)]
        return ROW if is_row else look

    def score(self) -> float:
        """How much of the text is cells that a legend could explain, in regular rows."""
        rows = [line[:LONGEST_CAPTION] for line in self._sample if self._role(line) == ROW]
        cells = [symbol for row in rows for symbol in self.spelling.symbols(row)]
        # A word may be a cell, but not if it is a whole line that would not split.
        odd = [ink(c) for c in cells if not (_is_cell(c) or (c.isalpha() and c not in rows))]
        written = sum(map(ink, rows))
        if self.spelling == PACKED:
            spaced = (row for row in rows if evenly_spaced(row) and any(map(_is_floor, row)))
            return PACKED_CREDIT * (written - sum(odd) - DOUBTFUL_CREDIT * sum(map(ink, spaced)))
        if self.spelling.pitch > 1:  # a row out of step is a typo only within a full top or bottom
            edges = [row for row in rows[:1] + rows[-1:] if _indent(row) == min(map(_indent, rows))]
            is_framed = len(rows) >= FEWEST_ROWS and self.spelling in map(evenly_spaced, edges)
            return written - DOUBTFUL_CREDIT * sum(odd) if len(odd) <= MOST_SLIPS * is_framed else 0
        uneven = (row for row in rows if not self.fits(row))
        credit = written - sum(odd) - DOUBTFUL_CREDIT * sum(map(ink, uneven))
        floor = _mean(_is_floor(cell) and cell not in self._goals for cell in cells)
        has_floor = self.spelling.delimiter != BLANKS or floor > LEAST_FLOOR
        return credit * (1 if has_floor else DOUBTFUL_CREDIT) if self.cols > 1 else 0

    def _look(self, line: str) -> str:
        """Numbers that are a cell each are cells, unless they are a pair."""
        wanted = 1 if self.spelling == PACKED else self.cols
        may_be_a_pair = wanted == 2 and self.spelling.delimiter != ";"
        is_cells = not may_be_a_pair and len(numbers_in(line)) == wanted
        return CELLS if is_cells and self.fits(line) else look_of(line, self._letters)

    def _familiarity(self, line: str) -> float:
        """The share of a line that is cells, or else characters that the rows have."""
        if self.spelling.delimiter.strip(BLANKS) and self.fits(line):
            return _mean(_is_cell(s) for s in self.spelling.symbols(line) if s != " ")
        usual = dict.fromkeys(WALL_LIKE | FLOOR_LIKE | MARK_LIKE, UNSEEN_CREDIT)
        credits = usual | dict.fromkeys(self._alphabet - self._marks, 1)
        gaps = credits.keys() & PADDING | set(" " * (look_of(line) == CELLS))
        return _mean(credits.get(char, 0) for char in line.strip() if char not in gaps)


def best_of(sample: list[str], options: ReadOptions, known: Spelling | None = None) -> Candidate:
    """The candidate that scores highest, unless a close rival makes other cells of the text."""
    touching = (line for line in sample if any(2 * wall in line for wall in WALL_LIKE))
    if known or sum(look_of(line) == CELLS for line in touching) > MOST_SLIPS:
        return Candidate(known or PACKED, sample, options)
    candidates = [Candidate(each, sample, options) for each in spellings_of(sample, options.named)]
    scores = {candidate: candidate.score() for candidate in candidates}
    best = max(scores, key=scores.__getitem__)
    for rival, score in scores.items():
        if score > CLOSE_RIVAL * scores[best] and rival.cols != best.cols:
            problem = f"the rows could have {best.cols} cells or {rival.cols}"
            raise MazeError(f"{problem}; put one space or one comma between all of the cells")
    return best


@lru_cache
def _is_cell(symbol: str) -> bool:
    is_number = number(symbol) is not None and not symbol.startswith("111")  # or packed walls
    return is_number or bool(re.fullmatch("[^,;|\t]|[01]{4}|0x..?", symbol))


def _is_floor(symbol: str) -> bool:
    return symbol in FLOOR_LIKE or symbol[-1].isdigit() or symbol[1:].islower()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _mean(values: Iterable[float]) -> float:
    return sum(listed := list(values)) / (len(listed) or 1)
