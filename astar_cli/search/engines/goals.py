# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Where a search is heading, and H: the estimate of the cost from a cell to the nearest goal."""

from __future__ import annotations

from collections.abc import Iterable, MutableSequence, Sequence

from astar_cli.buffers import zeros
from astar_cli.options.rules import Metric

# The tree may visit one node for this many cells, by when a table would have been as quick.
CELLS_A_VISIT = 8


class Bound:
    """A second estimate, from more knowledge of the map than a metric has."""

    def at(self, cell: int) -> float:
        """The least that the way from `cell` to a goal can cost."""
        return 0


class Goals:
    """One goal or many, with the metric that measures the way to them.

    Many goals are kept in a binary tree of bounding boxes. Node n has the children 2n and 2n + 1,
    and the goals are the leaves, so the nearest is found without measuring to most of them. Where
    many are equally near that fails, so once the tree has done enough work, H is worked out for
    every cell at once. With no goals, a search floods all that it can reach.

    With a `bound`, H is the greater of that and the metric's distance.

    With a `stagger` (see `Tiling`) the cells are hexagons. The tree then serves for any number of
    goals, and holds doubled coordinates: a cell's line, and its place along that in half cells.
    """

    def __init__(
        self,
        cells: Iterable[int],
        rows: int,
        cols: int,
        metric: Metric,
        bound: Bound | None = None,
        stagger: tuple[int, int] | None = None,
    ) -> None:
        self.cells, self.size, self.cols = frozenset(cells), rows * cols, cols
        self.count, self.first = len(self.cells), -1
        for cell in self.cells:
            if not 0 <= cell < self.size:
                raise ValueError("the goals must be on the grid")
            self.first = cell
        self.row, self.col = self.first // cols, self.first % cols
        self.longer, self.shorter, self.direct = metric
        self.is_staggered = stagger is not None
        if stagger is not None:
            self.shifts_columns, self.shifted_parity = stagger
        self.measures_many = self.count > (0 if self.is_staggered else 1) and any(metric)
        self.bound, self.is_simple = bound, bound is None and not self.measures_many
        self.visits_left, self.has_table = self.size // CELLS_A_VISIT, False
        if self.measures_many:
            self.build_tree()

    def estimate(self, row: int, col: int) -> float:
        if self.is_simple:
            return self.estimate_to_one(row, col)
        h = (
            self.estimate_to_many(row, col)
            if self.measures_many
            else self.estimate_to_one(row, col)
        )
        return h if self.bound is None else max(h, self.bound.at(row * self.cols + col))

    def estimate_to_one(self, row: int, col: int) -> float:
        return self.distance(abs(float(row - self.row)), abs(float(col - self.col)))

    def estimate_to_many(self, row: int, col: int) -> float:
        if self.is_staggered:
            row, col = self.line_of(row, col), self.along_line(row, col)
        if self.visits_left > 0 or self.is_staggered:  # the table is of squares
            return self.nearest(1, row, col, self.to_box(self.count, row, col))
        if not self.has_table:
            self.build_table()
        h = self.table[row * self.cols + col]
        return self.direct * h**0.5 if self.direct else h

    def distance(self, rows: float, cols: float) -> float:
        if self.direct:
            return self.direct * (rows * rows + cols * cols) ** 0.5  # type: ignore[no-any-return]
        return self.longer * max(rows, cols) + self.shorter * min(rows, cols)

    def line_of(self, row: int, col: int) -> int:
        return col if self.shifts_columns else row

    def along_line(self, row: int, col: int) -> int:
        is_shifted = self.line_of(row, col) % 2 == self.shifted_parity
        return 2 * (row if self.shifts_columns else col) + is_shifted

    def hex_distance(self, lines: float, halves: float) -> float:
        """Each step to the next line also goes half a cell along it."""
        if self.direct:
            return self.direct * (3 * lines * lines + halves * halves) ** 0.5 / 2  # type: ignore[no-any-return]
        return self.longer * max(lines, (lines + halves) / 2)

    def nearest(self, node: int, row: int, col: int, best: float) -> float:
        """The distance to the nearest goal under `node`, or `best` if that is less."""
        self.visits_left -= 1
        if node >= self.count:
            return min(best, self.to_box(node, row, col))
        near, far = 2 * node, 2 * node + 1
        to_near, to_far = self.to_box(near, row, col), self.to_box(far, row, col)
        if to_far < to_near:
            near, far, to_near, to_far = far, near, to_far, to_near
        if to_near < best:
            best = self.nearest(near, row, col, best)
        if to_far < best:
            best = self.nearest(far, row, col, best)
        return best

    def to_box(self, node: int, row: int, col: int) -> float:
        rows = max(self.top[node] - row, row - self.bottom[node], 0)
        cols = max(self.left[node] - col, col - self.right[node], 0)
        return self.hex_distance(rows, cols) if self.is_staggered else self.distance(rows, cols)

    def build_tree(self) -> None:
        self.top, self.bottom = zeros("i", 2 * self.count), zeros("i", 2 * self.count)
        self.left, self.right = zeros("i", 2 * self.count), zeros("i", 2 * self.count)
        for node, cell in enumerate(sorted(self.cells, key=self.z_order), self.count):
            row, col = cell // self.cols, cell % self.cols
            if self.is_staggered:
                row, col = self.line_of(row, col), self.along_line(row, col)
            self.top[node] = self.bottom[node] = row
            self.left[node] = self.right[node] = col
        for node in range(self.count - 1, 0, -1):
            self.top[node] = min(self.top[2 * node], self.top[2 * node + 1])
            self.bottom[node] = max(self.bottom[2 * node], self.bottom[2 * node + 1])
            self.left[node] = min(self.left[2 * node], self.left[2 * node + 1])
            self.right[node] = max(self.right[2 * node], self.right[2 * node + 1])

    def build_table(self) -> None:
        from astar_cli.search.engines.transforms import chamfer_distances, squared_distances

        sources = bytearray(self.size)
        for cell in self.cells:
            sources[cell] = 1
        if self.direct:
            self.table = squared_distances(sources, self.cols, self.size // self.cols)
        else:
            diagonal = self.longer + self.shorter
            self.table = chamfer_distances(sources, self.cols, self.longer, diagonal)
        self.has_table = True

    def z_order(self, cell: int) -> int:
        """The bits of the row and column, interleaved. Sorting by it keeps near goals together."""
        row, col, order = cell // self.cols, cell % self.cols, 0
        for bit in range(30, -1, -1):
            order = order << 2 | (row >> bit & 1) << 1 | col >> bit & 1
        return order


def nearest_cells(region: bytearray, goals: Goals, tolerance: float) -> list[int]:
    """The cells of the region with the least H."""
    nearest: list[int] = []
    least = float("inf")
    for cell in range(min(len(region), goals.size)):
        if region[cell]:
            h = goals.estimate(cell // goals.cols, cell % goals.cols)
            if h + tolerance * h < least:
                nearest, least = [], h
            if h <= least + tolerance * least:
                nearest.append(cell)
    return nearest


def estimate_each(
    goals: Goals, cells: Sequence[int], h: MutableSequence[float], beyond: float = 0
) -> None:
    """Fill in H for each of `cells`, with the estimate for what lies `beyond` the goals."""
    for step in range(min(len(cells), len(h))):
        h[step] = goals.estimate(cells[step] // goals.cols, cells[step] % goals.cols) + beyond
