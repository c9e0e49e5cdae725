# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""Jump point search (Harabor and Grastien, 2011 and 2014), for plain 8-way mazes of one cost.

Open ground has many equally short paths. Following only those that take their diagonal steps
first, a search can run straight past every cell where no wall forces a turn. It is the kernel's A*
with jumps in place of single steps.
"""

from __future__ import annotations

from bisect import bisect
from functools import cache

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.directions import STEPS, direction_set
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.open_lists import Heap

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS
VERTICAL, HORIZONTAL = directions.VERTICAL, directions.HORIZONTAL
# A diagonal run stops where a straight one would find a turn, so those are measured first.
STRAIGHT_FIRST = sorted(range(8), key=lambda direction: all(STEPS[direction]))

NO_GOAL = 1 << 30  # steps, which is more than any run
LONGEST_RUN = 127
TURN_AFTER_ONE_STEP = 3


class JumpSearch(Search):
    """A* whose neighbours are the next cells at which a shortest path may have to turn."""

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
        self.jumps = Jumps(moves, cols, avoids_corners)
        # Where a diagonal costs just one or two straight steps, an odd way into a cell can tie with
        # the proper one and hide its turns. So from each cell that is closed, every way is tried.
        self.prunes = step_costs[0] < step_costs[1] < 2 * step_costs[0]
        self.came_from = zeros("i", self.size)

    def changed(self, cell: int) -> None:
        self.jumps.changed(cell)

    def begin(self, start: int, goals: Goals) -> None:
        Search.begin(self, start, goals)
        if goals.count > 1:
            self.goals_in_row: dict[int, list[int]] = {}
            self.goals_in_col: dict[int, list[int]] = {}
            for cell in sorted(goals.cells):
                self.goals_in_row.setdefault(cell // self.cols, []).append(cell % self.cols)
                self.goals_in_col.setdefault(cell % self.cols, []).append(cell // self.cols)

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
        """Go along a diagonal, and run along its straight parts where they may find something."""
        vertical, horizontal = VERTICAL[direction], HORIZONTAL[direction]
        unforced = 1 << direction | 1 << vertical | 1 << horizontal
        while steps := self.jumps.runs[8 * cell + direction] >> 1:
            steps = min(steps, self.steps_to_goals_line(row, col, direction))
            cell += steps * self.offsets[direction]
            row, col = row + steps * ROW_STEPS[direction], col + steps * COL_STEPS[direction]
            g += steps * self.prices[direction]
            if self.ways_on(cell, direction) & ~unforced or self.is_goal(cell):
                self.land(cell, row, col, g, direction)
                break
            self.run_straight(cell, row, col, g, vertical)
            self.run_straight(cell, row, col, g, horizontal)

    def run_straight(self, cell: int, row: int, col: int, g: float, direction: int) -> None:
        """Run to the next goal or turn, and open it."""
        run = self.jumps.runs[8 * cell + direction]
        to_goal = self.steps_to_goal(row, col, direction)
        if run & 1 or to_goal != NO_GOAL:
            steps = 0
            while run >> 1 == self.jumps.longest_run:
                steps += self.jumps.longest_run - 1
                run = self.jumps.runs[8 * (cell + steps * self.offsets[direction]) + direction]
            steps = min(steps + (run >> 1), to_goal)
            if run & 1 or steps == to_goal:
                row, col = row + steps * ROW_STEPS[direction], col + steps * COL_STEPS[direction]
                cell += steps * self.offsets[direction]
                self.land(cell, row, col, g + steps * self.prices[direction], direction)

    def steps_to_goal(self, row: int, col: int, direction: int) -> int:
        """To the next goal straight ahead, through any walls."""
        down, right = ROW_STEPS[direction], COL_STEPS[direction]
        if self.goals.count > 1:
            if down:
                return next_along(self.goals_in_col.get(col), row, down)
            return next_along(self.goals_in_row.get(row), col, right)
        rows, cols = self.goals.row - row, self.goals.col - col
        steps = rows * down + cols * right
        return steps if (rows * right == cols * down) & (steps > 0) else NO_GOAL

    def steps_to_goals_line(self, row: int, col: int, direction: int) -> int:
        """Along a diagonal, to where a goal may be straight ahead."""
        if self.goals.count > 1:
            return 1
        steps = min(
            (self.goals.row - row) * ROW_STEPS[direction],
            (self.goals.col - col) * COL_STEPS[direction],
        )
        return steps if steps > 0 else NO_GOAL

    def land(self, cell: int, row: int, col: int, g: float, direction: int) -> None:
        if self.relax(cell, row, col, g, direction):
            self.came_from[cell] = self.current

    def ways_on(self, cell: int, came_by: int) -> int:
        return self.jumps.onward[came_by << 8 | self.moves[cell]]

    def trace_back(self) -> int:
        """Each jump was a diagonal run and then a straight one, either of which may be empty."""
        cell, place = self.current, self.size - 1
        while cell != self.start:
            origin, last_direction = self.came_from[cell], self.came_by(cell)
            down = cell // self.cols - origin // self.cols
            right = cell % self.cols - origin % self.cols
            diagonal = (5 if down > 0 else 0) + (2 if right > 0 else 0)  # NW, NE, SW or SE
            diagonal_steps = min(abs(down), abs(right))
            straight_steps = max(abs(down), abs(right)) - diagonal_steps
            cell = self.write_run(cell, place, last_direction, straight_steps)
            cell = self.write_run(cell, place - straight_steps, diagonal, diagonal_steps)
            place -= straight_steps + diagonal_steps
        self.trail[place] = cell
        return place

    def write_run(self, last: int, place: int, direction: int, steps: int) -> int:
        """Write a run into the trail, back from its `last` cell. Give the cell before the run."""
        offset = self.offsets[direction]
        for step in range(steps):
            self.trail[place - step] = last - step * offset
            self.trail_steps[place - step] = direction
        return last - steps * offset


def next_along(line: list[int] | None, position: int, sign: int) -> int:
    """The steps from `position` to the next number of a sorted list, upwards or downwards."""
    if line is None:
        return NO_GOAL
    index = bisect(line, position) if sign > 0 else bisect(line, position - 1) - 1
    return abs(line[index] - position) if 0 <= index < len(line) else NO_GOAL


class Jumps:
    """How far the search can run from each cell in each direction, worked out beforehand (JPS+).

    `runs` has a byte for each: twice the steps, plus 1 if the run ends where a path may have to
    turn and not at a dead end. LONGEST_RUN steps means at least that many.
    """

    def __init__(self, moves: bytes | bytearray, cols: int, avoids_corners: bool) -> None:
        self.moves, self.size, self.longest_run = moves, len(moves), LONGEST_RUN
        self.offsets = [down * cols + right for down, right in STEPS]
        self.onward = onward_table(avoids_corners)
        self.runs = zeros("B", 8 * self.size, dense=True)
        for number in range(8):
            self.measure_all(STRAIGHT_FIRST[number])

    def measure_all(self, direction: int) -> None:
        """Each run is one step longer than the run from the cell ahead, so that one comes first."""
        for number in range(self.size):
            cell = number if direction < 4 else self.size - 1 - number
            self.runs[8 * cell + direction] = self.measure(cell, direction)

    def measure(self, cell: int, direction: int) -> int:
        if not self.moves[cell] >> direction & 1:
            return 0
        ahead = cell + self.offsets[direction]
        vertical, horizontal = VERTICAL[direction], HORIZONTAL[direction]
        unforced = 1 << direction | 1 << vertical | 1 << horizontal
        turns = self.onward[direction << 8 | self.moves[ahead]] & ~unforced
        if vertical != horizontal:
            turns |= (self.runs[8 * ahead + vertical] | self.runs[8 * ahead + horizontal]) & 1
        run = self.runs[8 * ahead + direction]
        if run >> 1 < LONGEST_RUN:
            run += 2
        elif vertical != horizontal:
            run = 2 * LONGEST_RUN  # its end is looked for later, which keeps a change local
        return TURN_AFTER_ONE_STEP if turns else run

    def changed(self, cell: int) -> None:
        """Measure again the runs that start at a cell whose moves have changed, or pass it."""
        for number in range(8):
            direction = STRAIGHT_FIRST[number]
            self.runs[8 * cell + direction] = self.measure(cell, direction)
            self.measure_behind(cell, direction)

    def measure_behind(self, cell: int, direction: int) -> None:
        while self.offsets[direction] and 0 <= cell - self.offsets[direction] < self.size:
            cell -= self.offsets[direction]
            old, new = self.runs[8 * cell + direction], self.measure(cell, direction)
            if old == new:
                break
            self.runs[8 * cell + direction] = new
            if (old ^ new) & 1 and VERTICAL[direction] == HORIZONTAL[direction]:
                for number in range(4, 8):
                    self.measure_behind(cell, STRAIGHT_FIRST[number])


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
    return direction_set(STEPS.index(step) for step in steps if step in STEPS)
