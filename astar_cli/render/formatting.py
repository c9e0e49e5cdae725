"""Cells, costs, counts, times and legends, as people read them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence

from astar_cli.mechanics import MECHANICS
from astar_cli.model.appearance import Legend, symbol_text
from astar_cli.model.maze import Maze

MOST_SYMBOLS = 20
LONGEST_COUNT = 10**24  # a greater one is rounded


def cost_text(cost: float) -> str:
    if isinstance(cost, int):
        return str(cost)
    if 1 <= cost < 1e15:
        return f"{cost:.3f}".rstrip("0").rstrip(".")
    return f"{cost:.4g}"


def score_format(values: Iterable[float], decimals: int = 2) -> Callable[[float], str]:
    """A function that writes any of `values` so that their decimal points line up."""
    fractions = [value for value in values if not isinstance(value, int)]
    if not fractions or not 0.1 <= min(fractions) < 1e15:
        return cost_text
    if min(fractions) < 1:
        decimals += 1
    return lambda value: f"{value:.{decimals}f}"


def band_width(greatest: float, bands: int) -> float:
    """The least round width at which so many bands cover 0 to `greatest`."""
    unit = 10.0 ** math.floor(math.log10(greatest / bands)) if greatest else 1
    widths = (step * unit for step in (1, 2, 3, 4, 5, 6, 8, 10, 20))
    width = next(width for width in widths if width * bands > greatest)
    return max(width, 1) if isinstance(greatest, int) else width


def counted(number: int, noun: str) -> str:
    """Such as "1 wall", "1,200 walls" or "about 3.14e+500 paths"."""
    if number >= LONGEST_COUNT:
        from decimal import Decimal  # a float would overflow

        return f"about {Decimal(number):.2e} {noun}s"
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    if seconds >= 0.01:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds * 1000:.2f} ms"


def first_few(names: Sequence[str], most: int) -> str:
    """The names with spaces between, and an ellipsis in place of any past `most`."""
    shown = " ".join(names[:most])
    return f"{shown} ..." if len(names) > most else shown


def legend_text(legend: Legend) -> str:
    """Such as "wall #, floor space, start S, goal E"."""
    kinds = {
        "wall": legend.wall,
        "floor": legend.floor,
        "start": legend.starts or ([legend.start] if legend.start else []),
        "goal": legend.goal,
        "cost": [f"{symbol}={cost_text(cost)}" for symbol, cost in legend.costs.items()],
    }
    for mechanic in MECHANICS:
        for key, word in mechanic.legend_words.items():
            kinds[word] = _entries(legend.claimed.get(key, []))
    return ", ".join(
        f"{kind} {first_few(list(map(symbol_text, symbols)), MOST_SYMBOLS)}"
        for kind, symbols in kinds.items()
        if symbols
    )


def _entries(symbols: list[str] | dict[str, str | list[str]]) -> list[str]:
    """Some symbols, each with its value if it has one, as in D=k or L=N,E."""
    if isinstance(symbols, list):
        return symbols
    return [
        f"{symbol}={value if isinstance(value, str) else ','.join(value)}"
        for symbol, value in symbols.items()
    ]


def legend_notes(maze: Maze) -> list[str]:
    """What the symbols were taken to mean, if any of that was inferred."""
    if maze.legend and maze.legend.inferred:
        return [f"read as {legend_text(maze.legend)}"]
    return []
