# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""How far a jump point search can run from each cell in each direction, worked out beforehand.

An entry is a byte: twice the steps, plus 1 if the run ends where a path may have to turn and not at
a dead end. LONGEST_RUN steps means at least that many.
"""

from __future__ import annotations

from functools import cache

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.directions import STEPS, direction_set

LONGEST_RUN = 127
TURN_AFTER_ONE_STEP = 3

# Assigned rather than imported, so that Cython copies them into C arrays.
VERTICAL, HORIZONTAL = directions.VERTICAL, directions.HORIZONTAL
# A diagonal run stops where a straight one would find a turn, so those are measured first.
STRAIGHT_FIRST = sorted(range(8), key=lambda direction: all(STEPS[direction]))


class Jumps:
    """`runs` has eight entries a cell. `onward` is the table that `onward_table` gives."""

    def __init__(self, moves: bytes | bytearray, cols: int, avoids_corners: bool) -> None:
        self.moves, self.size, self.longest_run = moves, len(moves), LONGEST_RUN
        self.offsets = [down * cols + right for down, right in STEPS]
        self.onward = onward_table(avoids_corners)
        self.runs = zeros("B", 8 * self.size, True)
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
