# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A* over (cell, heading), for when turns have a price or are to be as few as can be.

Each way found to a cell is a *label*: its heading, G, count of turns and parent. A label is dropped
if the cell's best one could turn to its heading and be no worse, so most cells keep only one.
"""

from __future__ import annotations

from collections.abc import Sequence

from astar_cli import directions
from astar_cli.buffers import zeros
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.heap import Heap
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.states import CLOSED_BIT

# Assigned rather than imported, so that Cython copies them into C variables.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS
NO_HEADING = directions.NO_HEADING

NO_LABEL = -1
ENDLESS = float("inf")

# The fields of a label, which lie side by side in `labels`.
CELL, HEADING, TURNS, PARENT, FIELDS = range(5)


class HeadingSearch(Search):
    """Closes labels in order of F and, if it `counts_turns`, among equals in order of turns.

    Two values of F are equal if they differ by at most the share `tolerance`. The labels with the F
    in hand wait in a heap of their own, `tied`. The kernel's `g` holds the least G of each cell,
    and `opened` and `expanded` count labels.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float] | None,
        weights: tuple[float, float],
        newest_first: bool,
        order: tuple[int, ...],
        *,
        eighth_turn: float,
        counts_turns: bool,
        tolerance: float,
        facing: int,
    ) -> None:
        super().__init__(moves, cols, step_costs, cell_costs, weights, Heap(newest_first), order)
        self.turn_prices = directions.turn_prices(eighth_turn)
        self.least_turn, self.u_turn = eighth_turn, 4 * eighth_turn
        self.counts_turns, self.tolerance = counts_turns, tolerance
        self.facing, self.every_heading = facing, False
        self.tied = Heap(newest_first)
        self.best, self.closed_headings = zeros("i", self.size), zeros("H", self.size)
        self.room = 64
        self.labels, self.label_g = zeros("i", FIELDS * self.room), zeros("d", self.room)

    def face(self, heading: int, every_heading: bool) -> None:
        """Set the heading that the next queries start with, and whether they go on past the best
        arrival to find those with other headings, which a further leg might do better from."""
        if not 0 <= heading <= NO_HEADING:
            raise ValueError("there is no such heading")
        self.facing, self.every_heading = heading, every_heading

    def begin(self, start: int, goals: Goals) -> None:
        Search.begin(self, start, goals)
        self.open_list.clear()
        self.tied.clear()
        self.count, self.arrival, self.level, self.last_level = 0, NO_LABEL, -1.0, ENDLESS
        self.closed_headings[start] = 0
        self.best[start] = self.add_label(start, self.facing, 0, 0, NO_LABEL)

    def run(self, expansions: int) -> bool:
        while expansions > 0 and not self.finished:
            label = self.tied.pop()
            if label == NO_LABEL:
                self.finished = not self.advance()
            elif self.close(label):
                expansions -= 1
                if not self.is_goal(self.current):
                    self.extend(label)
                elif not self.found:
                    self.found, self.arrival = True, label
                    self.finished = not self.every_heading
                    self.last_level = self.with_tolerance(self.level + self.u_turn)
        return self.finished

    def advance(self) -> bool:
        """Take the next lowest F in hand. False if there is none that matters."""
        if self.open_list.size == 0 or self.open_list.least() > self.last_level:
            return False
        self.level = self.with_tolerance(self.open_list.least())
        while self.open_list.size and self.open_list.least() <= self.level:
            self.tie(self.open_list.pop())
        return True

    def tie(self, label: int) -> None:
        turns = 0
        if self.counts_turns:
            cell, heading = self.field(label, CELL), self.field(label, HEADING)
            turns = self.field(label, TURNS) + self.must_turn(cell, heading)
        self.tied.push(label, turns)

    def close(self, label: int) -> bool:
        """False if the label has been outdone since it was opened."""
        cell, heading = self.field(label, CELL), self.field(label, HEADING)
        if self.closed_headings[cell] >> heading & 1 or not self.matters(label):
            return False
        self.closed_headings[cell] |= 1 << heading
        self.state[cell] |= CLOSED_BIT
        self.current = cell
        self.expanded += 1
        return True

    def matters(self, label: int) -> bool:
        cell, heading = self.field(label, CELL), self.field(label, HEADING)
        g, turns = self.label_g[label], self.field(label, TURNS)
        return label == self.best[cell] or not self.is_outdone(cell, heading, g, turns)

    def extend(self, label: int) -> None:
        cell, heading = self.field(label, CELL), self.field(label, HEADING)
        moves = self.moves[cell]
        if self.field(label, PARENT) != NO_LABEL:
            moves &= ~(1 << (7 - heading))  # going straight back never helps
        while moves:
            direction = self.first_direction[moves]
            moves -= 1 << direction
            neighbour = cell + self.offsets[direction]
            price = self.step_cost(neighbour, direction) + self.turn_prices[8 * heading + direction]
            turns = self.field(label, TURNS) + (heading != direction and heading != NO_HEADING)
            self.offer(neighbour, direction, self.label_g[label] + price, turns, label)

    def offer(self, cell: int, heading: int, g: float, turns: int, parent: int) -> None:
        if self.state[cell] < self.open_state:
            self.state[cell], self.closed_headings[cell] = self.open_state, 0
            self.best[cell], self.g[cell] = self.add_label(cell, heading, g, turns, parent), g
        elif not (
            self.closed_headings[cell] >> heading & 1 or self.is_outdone(cell, heading, g, turns)
        ):
            label = self.add_label(cell, heading, g, turns, parent)
            if g < self.g[cell] or (g == self.g[cell] and turns < self.best_field(cell, TURNS)):
                self.best[cell], self.g[cell] = label, g

    def is_outdone(self, cell: int, heading: int, g: float, turns: int) -> bool:
        """Whether the cell's best label is as good, once it has turned to `heading`."""
        faced = self.best_field(cell, HEADING)
        rival = self.g[cell] + self.turn_prices[8 * faced + heading]
        if rival > self.with_tolerance(g):
            return False
        if not self.counts_turns or self.with_tolerance(rival) < g:
            return True
        return self.best_field(cell, TURNS) + (faced != heading and faced != NO_HEADING) <= turns

    def add_label(self, cell: int, heading: int, g: float, turns: int, parent: int) -> int:
        if self.count == self.room:
            self.grow()
        label, first = self.count, FIELDS * self.count
        self.opened = self.count = label + 1
        self.labels[first + CELL], self.labels[first + HEADING] = cell, heading
        self.labels[first + TURNS], self.labels[first + PARENT] = turns, parent
        self.label_g[label] = g
        f = self.f(g, cell // self.cols, cell % self.cols)
        if self.least_turn and self.must_turn(cell, heading):
            f += self.h_weight * self.least_turn
        if f <= self.level:
            self.tie(label)
        else:
            self.open_list.push(label, f)
        return label

    def must_turn(self, cell: int, heading: int) -> bool:
        """Whether there is one goal, and it is not straight ahead. That adds a turn to H."""
        if self.goals.count != 1 or heading == NO_HEADING or not self.h_weight:
            return False
        down, right = self.goals.row - cell // self.cols, self.goals.col - cell % self.cols
        steps = max(abs(down), abs(right))
        return down != steps * ROW_STEPS[heading] or right != steps * COL_STEPS[heading]

    def with_tolerance(self, amount: float) -> float:
        return amount + self.tolerance * amount

    def field(self, label: int, field: int) -> int:
        return self.labels[FIELDS * label + field]

    def best_field(self, cell: int, field: int) -> int:
        return self.field(self.best[cell], field)

    def grow(self) -> None:
        labels, label_g = zeros("i", 2 * FIELDS * self.room), zeros("d", 2 * self.room)
        labels[: FIELDS * self.room], label_g[: self.room] = self.labels, self.label_g
        self.labels, self.label_g, self.room = labels, label_g, 2 * self.room

    def arrivals(self, cells: set[int]) -> list[tuple[int, int, int, float, int]]:
        """The labels that matter at any of `cells`: their number, cell, heading, G and turns."""
        found = []
        for label in range(self.count):
            cell, heading = self.field(label, CELL), self.field(label, HEADING)
            if cell in cells and self.matters(label):
                found.append((label, cell, heading, self.label_g[label], self.field(label, TURNS)))
        return found

    def path(self) -> tuple[Sequence[int], bytes]:
        return self.path_to(self.arrival)

    def path_to(self, last: int) -> tuple[Sequence[int], bytes]:
        length, label = 0, last
        while 0 <= label < self.count:
            length, label = length + 1, self.field(label, PARENT)
        cells = result = zeros("i", length)
        steps = bytearray(length)
        for step in range(length - 1, -1, -1):
            steps[step] = self.field(last, HEADING)
            cells[step], last = self.field(last, CELL), self.field(last, PARENT)
        return result, bytes(steps[1:])
