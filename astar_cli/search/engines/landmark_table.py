# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The distances between every cell and a few landmarks, and the H that follows from them.

This is ALT (Goldberg and Harrelson, 2005). For any landmark L, the triangle inequality gives

    d(cell, goal) >= d(L, goal) - d(L, cell)    and    d(cell, goal) >= d(cell, L) - d(goal, L).

The distances are 32-bit whole numbers. It is each step's cost that is rounded down, and never a
sum, so they are the exact distances of a map that is nowhere dearer than the real one. H is
therefore consistent. It stays so when a distance is cut off at FARTHEST.
"""

from __future__ import annotations

from array import array
from collections.abc import MutableSequence, Sequence

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Bound
from astar_cli.search.engines.open_lists import RoughBuckets

UNREACHED = (1 << 30) - 1  # any two distances or costs add up within 32 bits
FARTHEST = UNREACHED - 1
ROUNDING = 1 + 2.0**-51  # or 0.29 × 100 would be rounded down to 28
DIAGONALS = 0b10100101  # the directions, as bits
SPAN = 32  # usual steps, which the open list's buckets cover
MOST_GROUPS = 8  # of goals, each of which is measured to


class LandmarkTable:
    """A row of `count` distances for each cell: `outward` from the landmarks, and `inward` to them.

    Every move must be reversible, and a wall must have none. `prices` are those of a straight and a
    diagonal step in the table's units. Where the way back costs what the way there does, but for
    the cells at its ends, one buffer serves as both: the table `is_symmetric`.
    """

    def __init__(
        self,
        moves: bytes,
        cols: int,
        prices: tuple[float, float],
        cell_costs: Sequence[float] | None,
        count: int,
        is_symmetric: bool,
        usual_cost: float,
    ) -> None:
        self.moves, self.size, self.count = bytearray(moves), len(moves), count
        self.offsets = [down * cols + right for down, right in directions.STEPS]
        self.straight_price, self.diagonal_price = prices
        # The cost of a step into each cell.
        self.straight, self.diagonal = zeros("i", self.size), zeros("i", self.size)
        self.set_costs(cell_costs)
        self.is_symmetric = is_symmetric
        self.outward = zeros("i", self.size * count, dense=True)
        self.inward = self.outward if is_symmetric else zeros("i", self.size * count, dense=True)
        self.open_list = RoughBuckets(SPAN * self.diagonal_price * usual_cost, self.size)
        self.is_open = zeros("B", self.size)

    def set_costs(self, cell_costs: Sequence[float] | None) -> None:
        for cell in range(self.size):
            cost = 1.0 if cell_costs is None else cell_costs[cell]
            if self.moves[cell]:
                self.set_cost(cell, cost)

    def set_cost(self, cell: int, cost: float) -> None:
        self.straight[cell] = rounded_down(self.straight_price * cost)
        self.diagonal[cell] = rounded_down(self.diagonal_price * cost)

    def measure(self, number: int, landmarks: Sequence[int]) -> None:
        """Fill in one column. It has a landmark in each piece of the map."""
        self.fill(self.outward, number, landmarks, False)
        if not self.is_symmetric:
            self.fill(self.inward, number, landmarks, True)

    def fill(
        self, table: MutableSequence[int], number: int, landmarks: Sequence[int], inward: bool
    ) -> None:
        column = zeros("i", self.size, dense=True)  # apart from the table, it fits in the cache
        for cell in range(self.size):
            column[cell] = UNREACHED
        self.open_list.clear()
        for landmark in landmarks:
            column[landmark] = 0
            self.open(landmark, 0)
        self.flood(column, 1, inward)
        for cell in range(self.size):
            table[cell * self.count + number] = column[cell]

    def open(self, cell: int, distance: int) -> None:
        self.is_open[cell] = True
        self.open_list.push(cell, distance)

    def flood(self, column: MutableSequence[int], stride: int, inward: bool) -> None:
        """Dijkstra's algorithm from the open cells. A cell's distance is at cell × `stride`.

        A cell that leaves the open list a little too soon is opened again.
        """
        while (cell := self.open_list.pop()) >= 0:
            if not self.is_open[cell]:
                continue
            self.is_open[cell] = False
            moves, here = self.moves[cell], column[cell * stride]
            for direction in range(8):
                if moves >> direction & 1:
                    neighbour = cell + self.offsets[direction]
                    entered = cell if inward else neighbour
                    is_diagonal = DIAGONALS >> direction & 1
                    cost = self.diagonal[entered] if is_diagonal else self.straight[entered]
                    distance = min(here + cost, FARTHEST)
                    if distance < column[neighbour * stride]:
                        column[neighbour * stride] = distance
                        self.open(neighbour, distance)

    def is_shortcut(self, cell: int, moves: int, cost: float) -> bool:
        """Whether a cell has a move that the table does not know of, or is cheaper."""
        return bool(
            moves & ~self.moves[cell]
            or rounded_down(self.straight_price * cost) < self.straight[cell]
            or rounded_down(self.diagonal_price * cost) < self.diagonal[cell]
        )

    def add_shortcuts(self, shortcuts: Sequence[tuple[int, int, float]]) -> None:
        """Take in the moves and costs of some cells, and lower the distances that they shorten."""
        near = set()
        for cell, moves, cost in shortcuts:
            known = self.straight[cell], self.diagonal[cell]
            self.set_cost(cell, cost)
            if self.moves[cell]:
                self.straight[cell] = min(self.straight[cell], known[0])
                self.diagonal[cell] = min(self.diagonal[cell], known[1])
            self.moves[cell] |= moves
            near.add(cell)
            for direction in range(8):
                if self.moves[cell] >> direction & 1:
                    near.add(cell + self.offsets[direction])
        for number in range(self.count):
            self.repair(self.outward[number:], near, False)
            if not self.is_symmetric:
                self.repair(self.inward[number:], near, True)

    def repair(self, column: MutableSequence[int], cells: set[int], inward: bool) -> None:
        self.open_list.clear()
        for cell in cells:
            if column[cell * self.count] != UNREACHED:
                self.open(cell, column[cell * self.count])
        self.flood(column, self.count, inward)

    def reaches(self, cell: int) -> bool:
        return self.outward[cell * self.count] != UNREACHED

    def excess(self, cell: int) -> int:
        """By how much `inward` overstates the way from a cell, but for a constant of the landmark.

        The way out pays for the cell, and the way back does not.
        """
        return self.straight[cell] if self.is_symmetric else 0


class LandmarkBound(Bound):
    """The least that the way from a cell to the nearest goal can cost, by a table.

    Many goals are put in groups. Of a group's distances, those count that give the lowest bound.
    So many of the table's `units` are `worth` so many of the engine's. If its costs are `whole`, so
    is the bound.
    """

    def __init__(
        self, table: LandmarkTable, goals: Sequence[int], units: float, worth: float, whole: bool
    ) -> None:
        self.table, self.units, self.worth, self.whole = table, units, worth, whole
        if min(goals) < 0 or max(goals) >= self.table.size:
            raise ValueError("the goals must be on the grid")
        goals = sorted([goal for goal in goals if self.table.reaches(goal)])
        self.groups = min(len(goals), MOST_GROUPS)
        self.outward = zeros("i", self.groups * self.table.count)
        self.inward = zeros("i", self.groups * self.table.count)
        last_group = -1
        for rank, goal in enumerate(goals):
            group = rank * self.groups // len(goals)
            self.add_goal(goal, group, group != last_group)
            last_group = group

    def add_goal(self, goal: int, group: int, is_first: bool) -> None:
        table = self.table
        for number in range(table.count):
            slot = group * table.count + number
            outward = table.outward[goal * table.count + number]
            inward = table.inward[goal * table.count + number] - table.excess(goal)
            self.outward[slot] = outward if is_first else min(self.outward[slot], outward)
            self.inward[slot] = inward if is_first else max(self.inward[slot], inward)

    def at(self, cell: int) -> float:
        if self.groups == 0 or not self.table.reaches(cell):
            return 0
        least = self.to_group(cell, 0)
        for group in range(1, self.groups):
            least = min(least, self.to_group(cell, group))
        h = least * self.worth / self.units
        return h // 1 if self.whole else h

    def to_group(self, cell: int, group: int) -> int:
        count, excess = self.table.count, self.table.excess(cell)
        row, goal_row = cell * count, group * count
        best = 0
        for number in range(count):
            ahead = self.outward[goal_row + number] - self.table.outward[row + number]
            behind = self.table.inward[row + number] - excess - self.inward[goal_row + number]
            best = max(best, max(ahead, behind))
        return best


def rounded_down(cost: float) -> int:
    return int(min(cost * ROUNDING, FARTHEST))


def place_landmarks(moves: bytes, cols: int, count: int) -> tuple[list[array[int]], int]:
    """For each column a landmark in each piece of the map; and the most steps that a piece is deep.

    A landmark serves the routes that lead straight towards it or away, so they go round the rim.
    """
    offsets = [down * cols + right for down, right in directions.STEPS]
    queue, seen = zeros("i", len(moves)), zeros("B", len(moves))
    columns = [array("i") for _ in range(count)]
    deepest = 0
    for first in range(len(moves)):
        if seen[first] or not moves[first]:
            continue
        queue[0], seen[first] = first, True
        head, size, depth, layer_end = 0, 1, 0, 0
        while head < size:  # breadth first
            if head == layer_end:
                depth, layer_end = depth + 1, size
            cell, head = queue[head], head + 1
            for direction in range(8):
                neighbour = cell + offsets[direction]
                if moves[cell] >> direction & 1 and not seen[neighbour]:
                    queue[size], seen[neighbour] = neighbour, True
                    size += 1
        deepest = max(deepest, depth)
        add_rim(queue[:size], cols, columns)
    return columns, deepest


def add_rim(piece: Sequence[int], cols: int, columns: list[array[int]]) -> None:
    """Give each column the cell that is nearest to its own point on the piece's bounding box."""
    top = bottom = piece[0] // cols
    left = right = piece[0] % cols
    for index in range(len(piece)):
        row, col = piece[index] // cols, piece[index] % cols
        bottom, left, right = max(bottom, row), min(left, col), max(right, col)
    for number in range(len(columns)):
        sides = 4.0 * number / len(columns)  # how far round, clockwise from the top left
        row = top + int((bottom - top) * (share(sides - 1) - share(sides - 3)))
        col = left + int((right - left) * (share(sides) - share(sides - 2)))
        columns[number].append(nearest_to(piece, cols, row, col))


def share(amount: float) -> float:
    return min(max(amount, 0.0), 1.0)


def nearest_to(piece: Sequence[int], cols: int, row: int, col: int) -> int:
    nearest, least = 0, float("inf")
    for index in range(len(piece)):
        down, right = piece[index] // cols - row, piece[index] % cols - col
        if down * down + right * right < least:
            nearest, least = piece[index], down * down + right * right
    return nearest
