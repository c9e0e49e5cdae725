"""Drop the column headings and row numbers that pandas and spreadsheets put around a grid."""

from collections.abc import Sequence
from string import ascii_letters, ascii_uppercase

from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import FEWEST_LABELS, SURELY_LABELS
from astar_cli.parsers.text.layout.spellings import BLANKS, sample_of
from astar_cli.parsers.text.margin import PADDING


def without_headings(layout: Layout, options: ReadOptions) -> Layout:
    """The layout with its labels blanked out, and a note of it."""
    (rows, spelling, margin), filled = layout, [r for r in layout.rows if r[1].strip(PADDING)]
    lines = [text for _, text in filled[: SURELY_LABELS + 1]]
    heads, *below = [
        spelling.head(text, 1 if n else SURELY_LABELS + 1) for n, text in enumerate(lines)
    ] or [[]]
    firsts, corner = [row[0] for row in below], [] if _count_up(heads) else heads[:1]
    heads = heads[len(corner) :]
    if not below or not (_count_up(heads) or _count_up(firsts)):
        return layout
    body = {
        s for text in sample_of([text for _, text in filled[1:]]) for s in spelling.head(text)[1:]
    }
    is_short = len(spelling.cells(filled[0][1])) < len(spelling.cells(filled[1][1]))
    has_corner = is_short or bool(corner and not corner[0].isdigit())
    has_both = has_corner and _count_up(heads) and _count_up(firsts)
    has_headings = has_both or (not corner and _are_labels(heads, body, options))
    firsts = firsts if has_headings else [*corner, *heads][:1] + firsts
    is_numbered = has_both or (len(firsts) > FEWEST_LABELS and _are_labels(firsts, body, options))
    if has_headings:
        rows = rows[rows.index(filled[0]) + 1 :]
    if is_numbered:
        rows = [(line, _without_first(text, spelling.delimiter or BLANKS)) for line, text in rows]
    if dropped := ["the column headings"] * has_headings + ["the row numbers"] * is_numbered:
        margin = margin.noting(f"skipped {' and '.join(dropped)}")
    elif heads[:3] == ["0", "1", "2"] and not corner:
        margin = margin.noting("read the first line as a row; if it is headings, remove it")
    return Layout(rows, spelling, margin)


def _are_labels(labels: Sequence[str], body: set[str], options: ReadOptions) -> bool:
    """Whether a run such as 0, 1, 2 is labels, and not cells that happen to count up."""
    if len(labels) < FEWEST_LABELS or not _count_up(labels):
        return False
    if not labels[0].isdigit() or (labels[0] == "0" and len(labels) >= SURELY_LABELS):
        return True
    is_terrain = "0" not in body and any(symbol[0].isdigit() for symbol in body)
    # Labels are out of place among the cells: a 2 in a matrix, or a 0 among costs.
    foreign = set(labels) - body & ({"0"} if is_terrain else set(labels) - {"0", "1"})
    return bool(foreign) and options.named.isdisjoint(foreign) and (is_terrain or "2" in foreign)


def _count_up(labels: Sequence[str]) -> bool:
    """Whether these count up from the first: 0, 1, 2 or c1, c2, c3 or A, B, C."""
    numbers = [label.lstrip(ascii_letters + "_") for label in labels]
    counts = [[str(first + n) for n in range(len(labels))] for first in (0, 1)]
    return len(labels) > 1 and (
        numbers in counts or ascii_uppercase.startswith("".join(labels).upper())
    )


def _without_first(line: str, delimiter: str) -> str:
    """A line with spaces for its first cell, so that the others stay in their columns."""
    stop = line.find(delimiter, len(line) - len(line.lstrip(" |"))) + 1 or len(line)
    return " " * stop + line[stop:]
