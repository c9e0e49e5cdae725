"""Cells, costs, counts, times and legends, as people read them."""

import math
from collections.abc import Callable, Iterable, Sequence

from astar_cli.appearance import Legend
from astar_cli.errors import printable
from astar_cli.maze import Cell

MOST_SYMBOLS = 20
METRE_DECIMALS = 6


def cell_text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def rounded_point(point: tuple[float, float]) -> tuple[float, float]:
    """A point in metres, without the noise of its arithmetic or a minus on 0."""
    return round(point[0], METRE_DECIMALS) + 0.0, round(point[1], METRE_DECIMALS) + 0.0


def point_text(point: tuple[float, float]) -> str:
    return "{:.15g},{:.15g}m".format(*rounded_point(point))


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


def band_width(greatest: float, bands: int) -> float:
    """The least round width at which so many bands hold all from 0 to `greatest`."""
    unit = 10.0 ** math.floor(math.log10(greatest / bands)) if greatest else 1
    widths = (step * unit for step in (1, 2, 3, 4, 5, 6, 8, 10, 20))
    width = next(width for width in widths if width * bands > greatest)
    return max(width, 1) if isinstance(greatest, int) else width


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(seconds: float) -> str:
    return (
        f"{seconds:.2f} s"
        if seconds >= 1
        else f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
    )


def legend_text(legend: Legend) -> str:
    def listed(symbols: Sequence[str]) -> str:
        names = ["space" if symbol == " " else printable(symbol) for symbol in symbols]
        return " ".join(names[:MOST_SYMBOLS]) + " ..." * (len(names) > MOST_SYMBOLS)

    kinds = {
        "wall": legend.wall,
        "floor": legend.floor,
        "start": [legend.start] if legend.start else [],
        "goal": legend.goal,
        "cost": [f"{symbol}={cost_text(cost)}" for symbol, cost in legend.costs.items()],
    }
    return ", ".join(f"{kind} {listed(symbols)}" for kind, symbols in kinds.items() if symbols)
