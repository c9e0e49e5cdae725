"""Drop the column headings and row numbers that pandas and spreadsheets put around a grid."""

import re
from collections.abc import Sequence

from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import FEWEST_LABELS, SAMPLED, SURELY_LABELS
from astar_cli.parsers.text.margin import PADDING

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def without_headings(layout: Layout, named: frozenset[str]) -> Layout:
    rows, spelling, margin, _ = layout
    filled = [row for row in rows if row[1].strip(PADDING)][:SAMPLED]
    heads, *below = [spelling.symbols(text) or " " for _, text in filled]
    firsts, body = [row[0] for row in below], {cell for row in below for cell in row[1:SAMPLED]}

    def are_labels(run: Sequence[str]) -> bool:
        """Whether a run such as 0, 1, 2 is long, or out of place among the cells."""
        is_terrain = "0" not in body and any(symbol[0].isdigit() for symbol in body)
        is_foreign = ("0" if is_terrain else "2") in set(run) - body - named
        is_sure = is_foreign or run[0].isalpha() or (run[0] == "0" and len(run) >= SURELY_LABELS)
        return is_sure and bool(body) and len(run) >= FEWEST_LABELS and _count_up(run)

    is_short = any(len(heads) < len(row) for row in below)
    has_corner = (is_short and _count_up(heads)) or (
        not heads[0].isdigit() and _count_up(heads[1:])
    )
    has_both = has_corner and (_count_up(firsts) or _count_up(firsts[::-1]))  # as on a chessboard
    if has_headings := has_both or are_labels(heads):
        rows = rows[rows.index(filled[0]) + 1 :]
        margin = margin.noting("skipped the column headings")
    elif [*heads[:3]] in (["0", "1", "2"], [str(len(below)), "2"]):
        doubt = "headings" if heads[2:] else "the size"
        margin = margin.noting(f"read the first line as a row; if it is {doubt}, remove it")
    if has_both or are_labels(firsts if has_headings else [heads[0], *firsts]):
        first = rf"^[ |]*[^{spelling.delimiter or ' '}]*.?"  # blanked, so that no column moves
        rows = [(line, re.sub(first, lambda cell: " " * len(cell[0]), text)) for line, text in rows]
        margin = margin.noting("skipped the row numbers")
    return layout._replace(rows=rows, margin=margin)


def _count_up(labels: Sequence[str]) -> bool:
    """Whether these count up from the first: 0, 1, 2 or c1, c2, c3 or A, B, C."""
    numbers = [label.upper().lstrip(_LETTERS + "_") for label in labels[:SAMPLED]]
    counts = [[str(first + n) for n in range(len(numbers))] for first in (0, 1)]
    is_lettered = _LETTERS.startswith("".join(labels[:SAMPLED]).upper())
    return len(labels) > 1 and (numbers in counts or is_lettered)
