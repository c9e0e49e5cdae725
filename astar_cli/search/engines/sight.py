# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Straight lines in place of a path's steps."""

from __future__ import annotations

import math
from collections.abc import Sequence

from astar_cli import directions

# Assigned rather than imported, so that Cython copies them into C variables.
NORTH, WEST, EAST, SOUTH = directions.NORTH, directions.WEST, directions.EAST, directions.SOUTH

ROUNDING = 1e-12  # a line may be just as near to a wall as its margin allows


class LineOfSight:
    """Which cells a straight line may join.

    A line crosses only sides of cells that `moves` allow, and stays more than `radius` from the
    centre of every wall in `ground`. It comes no nearer to one than `margin`, or than the cells
    that it replaces. For a margin, `squares` are those of each cell's distance to a wall.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        ground: bytes,
        cols: int,
        radius: float = 0,
        margin: float = 0,
        squares: Sequence[float] = (),
    ) -> None:
        self.moves, self.ground, self.radius = moves, ground, radius
        self.rows, self.cols = len(ground) // cols, cols
        self.margin = margin
        if margin:
            self.squares = squares

    def smooth(self, path: Sequence[int]) -> list[int]:
        """Cells of the path, from first to last, each in sight of the next or a step from it."""
        corners, step = [0], 0
        while step < len(path) - 1:
            step = self.farthest_in_sight(path, step)
            while len(corners) > 1 and self.joins(path, corners[len(corners) - 2], step):
                corners.pop()
            corners.append(step)
        return [path[step] for step in corners]

    def farthest_in_sight(self, path: Sequence[int], step: int) -> int:
        """The last step, if it is in sight from `step`, or else one where the path leaves sight.

        Looking twice as far each time, and then bisecting, draws few lines however long they are.
        """
        seen, hidden = step + 1, len(path) - 1
        if self.joins(path, step, hidden):
            return hidden
        while seen + 1 < hidden:
            ahead = min(2 * seen - step, (seen + hidden) // 2)
            if self.joins(path, step, ahead):
                seen = ahead
            else:
                hidden = ahead
        return seen

    def joins(self, path: Sequence[int], first: int, last: int) -> bool:
        """Whether a line may replace the steps between two places in the path."""
        cell, target = path[first], path[last]
        if not self.crosses_open_sides(cell, target):
            return False
        radius = max(self.radius, self.margin_along(path, first, last))
        return radius == 0 or self.keeps_radius(cell, target, radius)

    def margin_along(self, path: Sequence[int], first: int, last: int) -> float:
        """As much of the margin as the cells between two places in the path keep."""
        if self.margin == 0:
            return 0
        down = path[last] // self.cols - path[first] // self.cols
        right = path[last] % self.cols - path[first] % self.cols
        if abs(down) == abs(right) == last - first:
            return 0  # the line is these diagonal steps, which may pass nearer than their cells
        least = self.margin * self.margin
        for step in range(first, last + 1):
            least = min(least, self.squares[path[step]])
        return math.sqrt(least) * (1 - ROUNDING)

    def crosses_open_sides(self, cell: int, target: int) -> bool:
        """Whether each side of a cell that the line between two centres touches may be crossed."""
        cols = self.cols
        down, right = target // cols - cell // cols, target % cols - cell % cols
        vertical = 1 << (SOUTH if down > 0 else NORTH)
        horizontal = 1 << (EAST if right > 0 else WEST)
        row_step = cols if down > 0 else -cols
        col_step = 1 if right > 0 else -1
        lead = abs(right) - abs(down)  # above 0 if the line leaves this column before this row
        while cell != target:
            if lead >= 0 and not self.moves[cell] & horizontal:
                return False
            if lead <= 0 and not self.moves[cell] & vertical:
                return False
            if lead > 0:
                cell, lead = cell + col_step, lead - 2 * abs(down)
            elif lead < 0:
                cell, lead = cell + row_step, lead + 2 * abs(right)
            elif (
                self.moves[cell + col_step] & vertical and self.moves[cell + row_step] & horizontal
            ):
                cell, lead = cell + row_step + col_step, 2 * (abs(right) - abs(down))
            else:
                return False
        return True

    def keeps_radius(self, cell: int, target: int, radius: float) -> bool:
        """Whether no wall's centre lies in the band beside the line. Its two ends are clear."""
        first_row, first_col = cell // self.cols, cell % self.cols
        down, right = target // self.cols - first_row, target % self.cols - first_col
        length_squared = float(down) * down + float(right) * right
        half_band = radius * length_squared**0.5  # the radius, times the length
        extent = int(min(radius, max(self.rows, self.cols)))
        top = max(first_row + min(down, 0) - extent, 0)
        bottom = min(first_row + max(down, 0) + extent, self.rows - 1)
        for row in range(top, bottom + 1):
            below = float(row - first_row)
            low = float(max(first_col + min(right, 0) - extent, 0))
            high = float(min(first_col + max(right, 0) + extent, self.cols - 1))
            if down:
                crossing = first_col + below * right / down
                low = max(low, crossing - half_band / abs(down))
                high = min(high, crossing + half_band / abs(down) + 1, self.cols - 1.0)
            first, last = int(min(low, self.cols)), int(max(high, -1.0))
            for col in range(first, last + 1):
                if not self.ground[row * self.cols + col]:
                    beside = float(col - first_col)
                    along = below * down + beside * right
                    across = abs(below * right - beside * down)
                    if 0 < along < length_squared and across <= half_band:
                        return False
        return True
