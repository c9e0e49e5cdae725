"""Drop the column headings and row numbers that pandas and spreadsheets put around a grid."""

import re
from collections.abc import Sequence

from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import symbol_of
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import FEWEST_LABELS, SAMPLED, SURELY_LABELS
from astar_cli.parsers.text.margin import PADDING

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def without_headings(layout: Layout, options: ReadOptions) -> Layout:
    rows, spelling, margin, _ = layout
    filled = [row for row in rows if row[1].strip(PADDING)][:SAMPLED]
    table = [spelling.cells(text) or [""] for _, text in filled]
    heads, *below = [[*map(symbol_of, cells[:SAMPLED])] for cells in table]
    firsts, body = [row[0] for row in below], {cell for row in below for cell in row[1:]}
    is_short = len(table[0]) < max(map(len, table))
    has_corner = not heads[0].isdigit() and _count_up(heads[1:])
    is_numbered = _count_up(firsts) or _count_up(firsts[::-1])  # downwards, on a chessboard
    has_both = is_numbered and (has_corner or (is_short and _count_up(heads)))
    if has_headings := has_both or _are_labels(heads, body, options):
        rows = rows[rows.index(filled[0]) + 1 :]
        margin = margin.noting("skipped the column headings")
    elif heads[:3] == ["0", "1", "2"] or heads == [str(len(below)), "2"]:
        doubt = "headings" if heads[2:] else "the size"
        margin = margin.noting(f"read the first line as a row; if it is {doubt}, remove it")
    firsts = firsts if has_headings else heads[:1] + firsts
    if has_both or (len(firsts) > FEWEST_LABELS and _are_labels(firsts, body, options)):
        first = rf"^[ |]*[^{spelling.delimiter or ' '}]*.?"  # blanked, so that no column moves
        rows = [(line, re.sub(first, lambda cell: " " * len(cell[0]), text)) for line, text in rows]
        margin = margin.noting("skipped the row numbers")
    return layout._replace(rows=rows, margin=margin)


def _are_labels(labels: Sequence[str], body: set[str], options: ReadOptions) -> bool:
    """Whether a run such as 0, 1, 2 is labels: it is long, or out of place among the cells."""
    if len(labels) < FEWEST_LABELS or not body or not _count_up(labels):
        return False
    is_terrain = "0" not in body and any(symbol[0].isdigit() for symbol in body)
    is_foreign = ("0" if is_terrain else "2") in set(labels) - body - options.named
    is_long = labels[0] == "0" and len(labels) >= SURELY_LABELS
    return is_foreign or is_long or not labels[0].isdigit()


def _count_up(labels: Sequence[str]) -> bool:
    """Whether these count up from the first: 0, 1, 2 or c1, c2, c3 or A, B, C."""
    numbers = [label.upper().lstrip(_LETTERS + "_") for label in labels]
    counts = [[str(first + n) for n in range(len(labels))] for first in (0, 1)]
    is_lettered = _LETTERS.startswith("".join(labels).upper())
    return len(labels) > 1 and (numbers in counts or is_lettered)
