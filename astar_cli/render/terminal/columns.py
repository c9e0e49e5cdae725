"""Numbers and cells as text, and text in columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from astar_cli.maze import Cell
from astar_cli.render.terminal.screen import Line, Span
from astar_cli.render.theme import STRONG


def cell_text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def cost_text(cost: float) -> str:
    if isinstance(cost, int):
        return str(cost)
    return f"{cost:.3f}".rstrip("0").rstrip(".") if 1 <= cost < 1e15 else f"{cost:.4g}"


def figure_format(values: Iterable[float], decimals: int = 2) -> Callable[[float], str]:
    """A way to write `values` whose decimal points line up."""
    fractions = [value for value in values if not isinstance(value, int)]
    if not fractions or not 0.1 <= min(fractions) < 1e15:
        return cost_text
    return f"{{:.{decimals + (min(fractions) < 1)}f}}".format


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(seconds: float) -> str:
    return (
        f"{seconds:.2f} s"
        if seconds >= 1
        else f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
    )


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
