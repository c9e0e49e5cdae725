"""`-H landmarks`: the size and the units of a grid's table, and keeping it right under updates."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from astar_cli.buffers import both, byte_table
from astar_cli.costs import GREATEST_TOTAL
from astar_cli.model.maze import WALL, Maze
from astar_cli.options.rules import Rules
from astar_cli.search.engines.goals import Bound
from astar_cli.search.engines.landmark_table import LandmarkBound, LandmarkTable, place_landmarks
from astar_cli.search.moves import mover_extent
from astar_cli.search.pricing import Pricing

MOST_LANDMARKS, FEWEST_LANDMARKS = 16, 2
MOST_BYTES = 256 << 20  # of distances. A map on which they would take more gets fewer landmarks.

_TABLE_RANGE = 1e9  # the distances that the table can hold
_SAMPLES = 1000
_OUTLIER = 10  # times the median cost. The units are chosen as if no cell cost more.

Shortcut = tuple[int, int, float]  # a cell's index, its moves and its cost


class Layout(NamedTuple):
    """What landmarks need of a grid. A cycle with the grid would keep their table in memory."""

    maze: Maze
    clearance: Maze
    moves: bytes | bytearray
    rules: Rules
    pricing: Pricing

    @property
    def cell_costs(self) -> Sequence[float] | None:
        if self.rules.margin:
            return self.clearance.costs
        return None if self.pricing.uniform else self.maze.costs


class Landmarks:
    """The table of a grid, with the shortcuts that updates have made since. It is built on demand.

    A dearer cell or a new wall leaves H a lower bound, so the table takes no notice of it. After a
    shortcut the table is repaired, and passes to a new `Landmarks`. A solution keeps the old one,
    which can build the same table again, as one that was pickled does.
    """

    def __init__(self, layout: Layout, shortcuts: list[Shortcut] | None = None) -> None:
        self._layout, self._shortcuts = layout, shortcuts or []
        self._count = len(self._shortcuts)  # later ones add to the list
        self._cells_checked = 0

    def __reduce__(self) -> tuple[object, ...]:
        return Landmarks, (self._layout, self._shortcuts[: self._count])

    def bound(self, goals: Sequence[int]) -> Bound:
        table, digits = self._table_and_digits
        pricing = self._layout.pricing
        units, worth = 10.0 ** max(digits, 0), pricing.step_costs[0] * 10.0 ** max(-digits, 0)
        return LandmarkBound(table, goals, units, worth, pricing.exact)

    @cached_property
    def _table_and_digits(self) -> tuple[LandmarkTable, int]:
        table, digits = _build(self._layout)
        table.add_shortcuts(self._shortcuts[: self._count])
        return table, digits

    def updated(self, live: Layout, changed: Sequence[int]) -> Landmarks | None:
        """The landmarks once some cells have changed, or None if it is time for new ones."""
        extent = mover_extent(live.rules) + 1  # as far as a change can alter a move
        self._cells_checked += len(changed) * (2 * extent + 1) ** 2
        has_paid_for_new_table = self._cells_checked > len(live.moves)
        if has_paid_for_new_table or _pricing_kind(live) != _pricing_kind(self._layout):
            return None
        table, _ = self._table_and_digits
        found = [each for each in _around(live, changed, extent) if table.is_shortcut(*each)]
        if not found:
            return self
        self._shortcuts[self._count :] = found
        later = Landmarks(self._layout, self._shortcuts)
        later._table_and_digits, later._cells_checked = self._table_and_digits, self._cells_checked
        del self._table_and_digits
        table.add_shortcuts(found)
        return later


def _build(layout: Layout) -> tuple[LandmarkTable, int]:
    """The table, and how many decimals of a cell's cost it keeps."""
    moves = both(
        layout.moves, layout.clearance.ground.translate(byte_table({WALL: 0}, default=255))
    )
    is_symmetric = layout.rules.connectivity == 4 or layout.pricing.uniform
    bytes_each = len(moves) * (4 if is_symmetric else 8)
    count = max(FEWEST_LANDMARKS, min(MOST_LANDMARKS, MOST_BYTES // bytes_each))
    cols = layout.maze.cols
    columns, depth = place_landmarks(moves, cols, count)
    straight, diagonal = layout.pricing.step_costs
    usual = _usual_cost(layout, moves)
    longest = 2 * max(depth, 1) * usual * diagonal / straight
    room = min(_TABLE_RANGE, GREATEST_TOTAL / straight) if layout.pricing.exact else _TABLE_RANGE
    digits = math.floor(math.log10(room / longest))
    prices = 10.0**digits, 10.0**digits * diagonal / straight
    table = LandmarkTable(moves, cols, prices, layout.cell_costs, count, is_symmetric, usual)
    for number, landmarks in enumerate(columns):
        table.measure(number, landmarks)
    return table, digits


def _usual_cost(layout: Layout, moves: bytes) -> float:
    """The most that a cell costs, outliers apart. It is above 0."""
    if layout.cell_costs is None:
        return 1
    step = len(moves) // _SAMPLES | 1
    sample = sorted(filter(None, compress(layout.cell_costs[::step], moves[::step])))
    if not sample:
        return layout.pricing.costs.greatest or 1
    return min(sample[-1], _OUTLIER * sample[len(sample) // 2])


def _pricing_kind(layout: Layout) -> tuple[object, ...]:
    return layout.pricing.uniform, layout.pricing.exact, layout.pricing.step_costs


def _around(layout: Layout, cells: Iterable[int], extent: int) -> Iterable[Shortcut]:
    """The cells within `extent` of these that can be moved from, as they are now."""
    rows, cols = layout.maze.rows, layout.maze.cols
    for row, col in (divmod(cell, cols) for cell in cells):
        for r in range(max(row - extent, 0), min(row + extent + 1, rows)):
            for c in range(max(col - extent, 0), min(col + extent + 1, cols)):
                cell = r * cols + c
                if layout.moves[cell] and layout.clearance.ground[cell] != WALL:
                    cost = 1 if layout.cell_costs is None else layout.cell_costs[cell]
                    yield cell, layout.moves[cell], cost
