"""How well a spelling explains a text. Every threshold of the layout is here."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from astar_cli.parsers.flags import characters
from astar_cli.parsers.text.grid import number
from astar_cli.parsers.text.layout.spellings import (
    BLANKS,
    DELIMITERS,
    PACKED,
    Spelling,
    even_spacing,
)
from astar_cli.parsers.text.margin import PADDING

if TYPE_CHECKING:
    from astar_cli.parsers.text.layout.candidates import Candidate

# What symbols look like. These are fixed, so that a new legend cannot change how files are split.
WALL_LIKE = frozenset("#%@XxW█")
FLOOR_LIKE = frozenset(".·-_oO0")
MARK_LIKE = frozenset("SEGFTABPsegftabp")

# Which lines are rows.
LONGEST_CAPTION = 1000  # a longer line is a row
MOST_LETTERS = 6  # more different letters than hexadecimal has are prose
SHARED_BY_A_ROW = 1 / 2  # of an odd line's characters, with the other rows
SHARED_IF_WORDY = 3 / 4  # the same, for a line of another width that holds a word
RULE_SLACK = 2  # a line of dashes this near to the rows' width may be an outer wall
NARROWEST_RUN = 3  # lines of so many numbers are rows, not pairs, when they follow one another
FEWEST_LABELS, SURELY_LABELS = 3, 5  # cells that count up, for them to be headings

# How they are spelled.
MOST_SLIPS = 1  # rows of a spaced grid in which walls touch
LEAST_FLOOR = 1 / 4  # of the cells, for uneven spaces to be only separators
PACKED_CREDIT = 0.7  # any text can be read as packed, so that proves least
DOUBTFUL_CREDIT = 0.5  # for a row of another width, a word as a cell, or a grid with no floor
CLOSE_RIVAL = 0.95  # of the best score

_GLANCE = 128  # characters; no title begins with so many that could all be cells
_COMMONEST = b"#%XxW .o*0123456789SEGABPse,\n"


def score(candidate: Candidate) -> float:
    """How much of the text is regular rows, of cells that a legend could explain."""
    spelling, rows = candidate.spelling, candidate.sampled_rows()
    credits = {row: row_credit(candidate, row) for row in rows}
    slips = sum(credits[row] < DOUBTFUL_CREDIT and bool(re.search(r"(\S)\1", row)) for row in rows)
    is_spaced = spelling.delimiter == BLANKS or spelling.pitch > 1
    if (spelling.delimiter and candidate.cols < 2) or (is_spaced and slips > MOST_SLIPS):
        return 0
    total = sum(weight(row) * credits[row] for row in rows)
    if spelling.delimiter == BLANKS and not _has_written_floor(candidate, rows):
        return DOUBTFUL_CREDIT * total
    return PACKED_CREDIT * total if spelling == PACKED else total


def row_credit(candidate: Candidate, row: str) -> float:
    spelling, cells = candidate.spelling, candidate.spelling.head(row)
    credit = sum(len(cell) * cell_credit(spelling, cell) for cell in cells) / len("".join(cells))
    if spelling == PACKED and ({*cells} & {*",;\t"} - candidate.named or even_spacing(row)):
        credit = DOUBTFUL_CREDIT  # its separators would be cells
    may_be_ragged = candidate.has_blanks and spelling.delimiter in ("", "\t")
    return credit if may_be_ragged or candidate.fits(row) else DOUBTFUL_CREDIT * credit


def cell_credit(spelling: Spelling, cell: str) -> float:
    if len(cell) == 1:
        return spelling == PACKED or cell not in DELIMITERS
    if re.fullmatch("[01]{4}|-?inf|nan|null", cell):
        return 1
    if spelling.delimiter in ("", BLANKS):  # what is no number is a clump of packed cells
        return number(cell) is not None and not cell.startswith("111")
    return 1 if re.fullmatch(r"[\d.,e+-]*\d", cell) else DOUBTFUL_CREDIT * cell.isalnum()


def weight(line: str) -> int:
    """How much of a line is neither blank nor a delimiter."""
    head = line[:LONGEST_CAPTION]
    return len(head) - sum(map(head.count, PADDING))


def unrivalled_spelling(lines: list[str]) -> Spelling | None:
    """The spelling of a rectangle of the commonest symbols, which leaves nothing to score."""
    if not lines or len(first := lines[0]) <= len("10 10") or len(set(map(len, lines))) > 1:
        return None  # a line as short as that may be the size
    text = "\n".join([line[:_GLANCE] for line in lines])
    if text.encode().translate(None, _COMMONEST) or not all(map(str.strip, lines)):
        return None
    if first[1] in " ," and {line[1::2] for line in lines} == {first[1] * (len(first) // 2)}:
        return Spelling(",") if first[1] == "," else even_spacing(first)
    is_walled = any(run in first and run in lines[-1] for run in ("###", "%%%", "XXX", "WWW"))
    return PACKED if "," not in text and (is_walled or " " not in text) else None


def _has_written_floor(candidate: Candidate, rows: list[str]) -> bool:
    cells = [cell for row in rows for cell in candidate.spelling.head(row)]
    options = candidate.options
    floors = FLOOR_LIKE - options.start_symbols - options.goal_symbols | characters(options.floor)
    if any(map(str.isdigit, cells)):
        floors |= {"*"}  # a path among numbers
    written = sum(cell in floors or cell[-1].isdigit() for cell in cells)
    return " " not in candidate.named and written > LEAST_FLOOR * len(cells)
