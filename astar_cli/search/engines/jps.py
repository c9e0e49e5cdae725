# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Jump point search (Harabor and Grastien, 2011 and 2014), for 8-way grids of uniform cost.

Open ground has many equally short paths. Following only those that take their diagonal steps
first, a search can run straight past every cell where no wall forces a turn. It is the kernel's A*
with jumps in place of single steps. Like the kernel, it is Python typed by a .pxd.
"""

from __future__ import annotations

from functools import cache

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.directions import EAST, NORTH, SOUTH, STEPS, WEST
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.heap import Heap
from astar_cli.search.engines.kernel import Search

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS

COMPASS = (NORTH, WEST, EAST, SOUTH)

# The straight directions that make up each diagonal one.
VERTICAL = [SOUTH if down > 0 else NORTH for down, _ in STEPS]
HORIZONTAL = [EAST if right > 0 else WEST for _, right in STEPS]

# Multiplying a lone bit by this de Bruijn sequence leaves a different top six bits for each.
DE_BRUIJN = 0x03F79D71B4CB0A89
WORD = 0xFFFFFFFFFFFFFFFF
BIT_NUMBER = sorted(range(64), key=lambda bit: (DE_BRUIJN << bit & WORD) >> 58)


class JumpSearch(Search):
    """A* whose neighbours are the next cells at which a shortest path may have to turn.

    For each straight direction `stops` has a bit a cell, in the order of travel, set where a run
    must stop: at a forced turn, a dead end or a goal. One word of it covers 64 steps.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        avoids_corners: bool,
        weights: tuple[float, float],
        open_list: Heap,
    ) -> None:
        super().__init__(moves, cols, step_costs, None, weights, open_list)
        self.onward = onward_table(avoids_corners)
        # Where a diagonal costs just one or two straight steps, an odd way into a cell can tie with
        # the proper one and hide its turns. So from each cell that is closed, every way is tried.
        self.prunes = step_costs[0] < step_costs[1] < 2 * step_costs[0]
        self.came_from = zeros("i", self.size)
        self.stops = zeros("Q", len(COMPASS) * self.size // 64 + 1)
        self.origins, self.row_strides, self.col_strides = [0] * 8, [0] * 8, [0] * 8
        self.jumped_from = -1  # while the path is walked back: where the jump in hand began
        self.goal_stops: frozenset[int] = frozenset()
        rows = self.size // cols
        for number, direction in enumerate(COMPASS):
            sign = ROW_STEPS[direction] + COL_STEPS[direction]
            self.origins[direction] = number * self.size + (0 if sign > 0 else self.size - 1)
            self.row_strides[direction] = sign * (1 if ROW_STEPS[direction] else cols)
            self.col_strides[direction] = sign * (rows if ROW_STEPS[direction] else 1)
            self.mark_stops(direction, rows)

    def mark_stops(self, direction: int, rows: int) -> None:
        for row in range(rows):
            for col in range(self.cols):
                self.mark_stop(row, col, direction, False)

    def mark_stop(self, row: int, col: int, direction: int, is_goal: bool) -> None:
        only_onward = self.ways_on(row * self.cols + col, direction) == 1 << direction
        stop, bit = is_goal or not only_onward, self.bit(row, col, direction)
        differs = (self.stops[bit >> 6] >> (bit & 63) & 1) ^ stop
        self.stops[bit >> 6] ^= differs << (bit & 63)

    def begin(self, start: int, goals: Goals) -> None:
        Search.begin(self, start, goals)
        for cell in self.goal_stops | goals.cells:
            for direction in COMPASS:
                self.mark_stop(cell // self.cols, cell % self.cols, direction, cell in goals.cells)
        self.goal_stops = goals.cells

    def changed(self, cell: int) -> None:
        for direction in COMPASS:
            self.mark_stop(cell // self.cols, cell % self.cols, direction, False)

    def expand(self, cell: int) -> None:
        row, col, g = cell // self.cols, cell % self.cols, self.g[cell]
        moves = self.moves[cell]
        if self.prunes and cell != self.start:
            moves = self.ways_on(cell, self.came_by(cell))
        while moves:
            direction = self.first_direction[moves]
            moves &= moves - 1
            if ROW_STEPS[direction] and COL_STEPS[direction]:
                self.run_diagonally(cell, row, col, g, direction)
            else:
                self.run_straight(cell, row, col, g, direction)

    def run_diagonally(self, cell: int, row: int, col: int, g: float, direction: int) -> None:
        """Step along a diagonal, and from each cell run along both of its straight parts."""
        vertical, horizontal = VERTICAL[direction], HORIZONTAL[direction]
        unforced = 1 << direction | 1 << vertical | 1 << horizontal
        ways = 1 << direction
        while ways >> direction & 1:
            cell += self.offsets[direction]
            row, col = row + ROW_STEPS[direction], col + COL_STEPS[direction]
            g += self.prices[direction]
            ways = self.ways_on(cell, direction)
            if ways & ~unforced or self.is_goal(cell):
                self.land(cell, row, col, g, direction)
                break
            if ways >> vertical & 1:
                self.run_straight(cell, row, col, g, vertical)
            if ways >> horizontal & 1:
                self.run_straight(cell, row, col, g, horizontal)

    def run_straight(self, cell: int, row: int, col: int, g: float, direction: int) -> None:
        """Run to the next stop, and open it unless it is a dead end."""
        steps = self.steps_to_stop(self.bit(row, col, direction))
        cell += steps * self.offsets[direction]
        if self.ways_on(cell, direction) or self.is_goal(cell):
            row, col = row + steps * ROW_STEPS[direction], col + steps * COL_STEPS[direction]
            self.land(cell, row, col, g + steps * self.prices[direction], direction)

    def steps_to_stop(self, bit: int) -> int:
        ahead = bit + 1
        word = self.stops[ahead >> 6] >> (ahead & 63)
        while not word:
            ahead = (ahead | 63) + 1
            word = self.stops[ahead >> 6]
        lowest_bit = word & (~word + 1)
        return ahead + BIT_NUMBER[(lowest_bit * DE_BRUIJN & WORD) >> 58] - bit

    def land(self, cell: int, row: int, col: int, g: float, direction: int) -> None:
        if self.relax(cell, row, col, g, direction):
            self.came_from[cell] = self.current

    def ways_on(self, cell: int, came_by: int) -> int:
        return self.onward[came_by << 8 | self.moves[cell]]

    def bit(self, row: int, col: int, direction: int) -> int:
        along = row * self.row_strides[direction] + col * self.col_strides[direction]
        return self.origins[direction] + along

    def step_back(self, cell: int) -> int:
        """The cell before `cell` on the path. Each jump was a diagonal run, then a straight one."""
        if cell == self.start:
            return -1
        if cell == self.current or cell == self.jumped_from:
            self.jumped_from = self.came_from[cell]
        rows = cell // self.cols - self.jumped_from // self.cols
        cols = cell % self.cols - self.jumped_from % self.cols
        down = (rows > 0) - (rows < 0) if abs(rows) >= abs(cols) else 0
        right = (cols > 0) - (cols < 0) if abs(cols) >= abs(rows) else 0
        return cell - down * self.cols - right


@cache
def onward_table(avoids_corners: bool) -> bytes:
    """For each direction of arrival and each set of legal moves, the moves worth making."""
    table = bytearray()
    for down, right in STEPS:
        natural = _bits((down, right), (down, 0), (0, right))
        # Each turn is forced when the move that it is paired with is blocked.
        if down and right:
            turns = [
                (_bits((-down, 0)), _bits((-down, right))),
                (_bits((0, -right)), _bits((down, -right))),
            ]
            turns = [] if avoids_corners else turns
        else:
            turns = []
            for row, col in ((right, down), (-right, -down)):
                side, ahead = _bits((row, col)), _bits((row + down, col + right))
                behind = _bits((row - down, col - right))
                turns.append((behind, side | ahead) if avoids_corners else (side, ahead))
        for moves in range(256):
            forced = sum([turn for blocked, turn in turns if not moves & blocked])
            table.append(moves & (natural | forced))
    return bytes(table)


def _bits(*steps: tuple[int, int]) -> int:
    return sum({1 << STEPS.index(step) for step in steps if step in STEPS})
