"""Where a robot's map lies in the world."""

import math
from typing import NamedTuple

_DECIMALS = 6


class MapFrame(NamedTuple):
    """The pose of a map's bottom left corner, and the side of a cell, in metres and radians."""

    x: float
    y: float
    yaw: float
    resolution: float
    rows: int

    def point(self, cell: tuple[int, int]) -> tuple[float, float]:
        """The x and y of a cell's centre."""
        across = (cell[1] + 0.5) * self.resolution
        up = (self.rows - cell[0] - 0.5) * self.resolution
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return self.x + across * cos - up * sin, self.y + across * sin + up * cos

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The cell that holds a point. It may be off the map.

        A cell includes its left and bottom edges.
        """
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        across = (x - self.x) * cos + (y - self.y) * sin
        up = (y - self.y) * cos - (x - self.x) * sin
        return self.rows - 1 - self._whole_cells(up), self._whole_cells(across)

    def place(self, cell: tuple[int, int]) -> str:
        """A cell's centre as a flag takes it: X,Ym."""
        x, y = (round(metres, _DECIMALS) + 0.0 for metres in self.point(cell))  # never -0
        return f"{x:.15g},{y:.15g}m"

    def _whole_cells(self, metres: float) -> int:
        # In floating point 0.15 / 0.05 is just under 3.
        return math.floor(round(metres / self.resolution, _DECIMALS))
