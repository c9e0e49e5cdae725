"""Where a robot's map lies in the world."""

import math
from typing import NamedTuple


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
        """The cell that holds a point. It may be off the map."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        across = (x - self.x) * cos + (y - self.y) * sin
        up = (y - self.y) * cos - (x - self.x) * sin
        row = self.rows - 1 - math.floor(up / self.resolution)
        return row, math.floor(across / self.resolution)
