"""Text in columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from astar_cli.render.terminal.screen import Line, Span
from astar_cli.render.theme import STRONG

GUTTER = 3


def row(fields: Sequence[str | Span], formats: Sequence[str], style: str = "") -> Line:
    """A line of a table. Each format is an alignment and a width, such as `>6`."""
    spans = [(field, style) if isinstance(field, str) else field for field in fields]
    while spans and not spans[-1][0]:
        spans.pop()
    line = [(format(text, spec) + "  ", look) for (text, look), spec in zip(spans, formats)]
    return [*line[:-1], *((text.rstrip(), look) for text, look in line[-1:])]


def table(
    heads: Sequence[str], aligns: str, rows: Sequence[Sequence[str | Span]]
) -> Iterator[Line]:
    """A table whose columns are as wide as they need to be. `aligns` has a `<` or `>` for each."""
    texts = [[f if isinstance(f, str) else f[0] for f in fields] for fields in (heads, *rows)]
    formats = [f"{align}{max(map(len, column))}" for align, column in zip(aligns, zip(*texts))]
    yield row(heads, formats, STRONG)
    for fields in rows:
        yield row(fields, formats)


def width_of(text: str) -> int:
    """How many columns of a terminal `text` takes."""
    if text.isascii():
        return len(text.expandtabs())
    from rich.cells import cell_len

    return cell_len(text.expandtabs())


def line_width(line: Line) -> int:
    return width_of("".join(text for text, _ in line))


def side_by_side(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    blank: Line = []
    edge = max(map(line_width, left)) + GUTTER
    return [
        [*first, (" " * (edge - line_width(first)), ""), *second] if second else first
        for first, second in zip_longest(left, right, fillvalue=blank)
    ]
