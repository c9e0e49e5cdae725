"""Drop the column headings and row numbers that pandas and spreadsheets put around a grid."""

from collections.abc import Sequence
from string import ascii_letters, ascii_uppercase


def without_labels(rows: Sequence[Sequence[str]]) -> tuple[Sequence[Sequence[str]], int]:
    """The rows with the heading row blanked out, and how many columns were dropped, 0 or 1."""
    top = next((number for number, row in enumerate(rows) if any(map(str.strip, row))), 0)
    heads = [head for head in rows[top][:100] if head != " "]
    rest = [row for row in rows[top + 1 :] if any(map(str.strip, row))] if _run_on(heads) else []
    if len(heads) < 3 or not rest:
        return rows, 0
    columns = sum(head != " " for head in rows[top])
    numbered = _run_on([row[0] for row in rest]) and max(map(len, rest)) == columns + 1
    if heads[0] == "1" and not numbered:  # 1, 2, 3 is as likely a row of costs
        return rows, 0
    return [""] * (top + 1) + [row[numbered:] for row in rows[top + 1 :]], numbered


def _run_on(labels: list[str]) -> bool:
    """Whether these count up from the first: 0, 1, 2 or c1, c2, c3 or A, B, C."""
    numbers = [label.lstrip(ascii_letters + "_") for label in labels]
    counts = ([str(first + n) for n in range(len(labels))] for first in (0, 1))
    return numbers in counts or "".join(labels[:26]) == ascii_uppercase[: len(labels)]
