# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A* over a flat grid, in which a cell is the number row × cols + col.

This is plain Python. kernel.pxd gives it C types, and Cython compiles it where it can. Compiled, it
checks no index, so `Search` checks what it is given. `moves` must never lead off the grid.
"""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence

from astar_cli import directions
from astar_cli.buffers import copy_of, zeros
from astar_cli.model.solution import CLOSED, OPEN
from astar_cli.search.engines import CLOSED_BIT, DIRECTION_BITS, LAST_QUERY, NEXT_QUERY
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.open_lists import Heap

COMPILED = not __file__.endswith(".py")

# Assigned rather than imported, so that Cython copies them into C arrays.
ROW_STEPS, COL_STEPS = directions.ROW_STEPS, directions.COL_STEPS

NOWHERE = -1
INFINITE = float("inf")


class Search:
    """Best-first search, prepared once for a grid and then run for any number of queries.

    `moves` holds each cell's legal directions. A step costs one of `step_costs`, times the
    `cell_costs` of the cell entered, if there are any. The open cell with the lowest
    F = g_weight × G + h_weight × H goes first, which makes this A*, Dijkstra or greedy search.
    """

    def __init__(
        self,
        moves: bytes | bytearray,
        cols: int,
        step_costs: tuple[float, float],
        cell_costs: Sequence[float] | None = None,
        weights: tuple[float, float] = (1, 1),
        open_list: Heap | None = None,
        order: tuple[int, ...] = directions.READING_ORDER,
    ) -> None:
        if cell_costs is not None and len(cell_costs) != len(moves):
            raise ValueError("a grid needs one cost for each cell")
        self.moves, self.cols, self.size = moves, cols, len(moves)
        self.uniform = cell_costs is None
        if cell_costs is not None:
            self.cell_costs = cell_costs
        self.offsets = [down * cols + right for down, right in directions.STEPS]
        self.prices = [step_costs[abs(down * right)] for down, right in directions.STEPS]
        self.g_weight, self.h_weight = weights
        self.open_list = Heap(newest_first=True) if open_list is None else open_list
        self.first_direction = directions.first_directions(order)
        self.g, self.state = zeros("d", self.size), zeros("H", self.size, dense=True)
        # A path is put together at the end of these, from its last cell back to its first.
        self.trail = self.trail_buffer = zeros("i", self.size)
        self.trail_steps = self.trail_steps_buffer = zeros("B", self.size)
        self.open_state = self.closed_state = 0
        self.finished, self.found = True, False

    def begin(self, start: int, goals: Goals) -> None:
        """Forget the last query, and open the start of a new one."""
        if not 0 <= start < self.size or goals.size != self.size or goals.cols != self.cols:
            raise ValueError("the start and the goals must be on the grid")
        if self.open_state == LAST_QUERY:
            self.state, self.open_state = zeros("H", self.size, dense=True), 0
        self.open_state += NEXT_QUERY
        self.closed_state = self.open_state + CLOSED_BIT
        self.start, self.goals, self.current = start, goals, NOWHERE
        self.expanded = self.opened = 0
        self.finished = self.found = False
        self.f_limit = INFINITE
        self.open_list.clear()
        self.relax(start, start // self.cols, start % self.cols, 0, 0)

    def stop_beyond(self, f_limit: float) -> None:
        """In the query just begun, close no cell whose F is above `f_limit`."""
        self.f_limit, self.finished = f_limit, self.priority(self.start) > f_limit

    def changed(self, cell: int) -> None:
        """Take note, between queries, that the moves or the cost of `cell` have changed."""

    def run(self, expansions: int) -> bool:
        """Close up to `expansions` more cells. True once a goal is closed or no cell is open."""
        while expansions > 0 and not self.finished:
            cell = self.open_list.pop()
            if cell == NOWHERE:
                self.finished = True
            elif self.state[cell] < self.closed_state:  # else an entry from before it was improved
                self.state[cell] += CLOSED_BIT
                self.current = cell
                self.expanded += 1
                expansions -= 1
                if self.is_goal(cell):
                    self.finished = self.found = True
                else:
                    self.expand(cell)
        return self.finished

    def expand(self, cell: int) -> None:
        """Offer each neighbour, in order, the way through `cell`."""
        row, col, g = cell // self.cols, cell % self.cols, self.g[cell]
        moves = self.moves[cell]
        while moves:
            direction = self.first_direction[moves]
            moves -= 1 << direction
            neighbour = cell + self.offsets[direction]
            price = self.step_cost(neighbour, direction)
            down, right = ROW_STEPS[direction], COL_STEPS[direction]
            self.relax(neighbour, row + down, col + right, g + price, direction)

    def step_cost(self, into: int, direction: int) -> float:
        price = self.prices[direction]
        return price if self.uniform else price * self.cell_costs[into]

    def relax(self, cell: int, row: int, col: int, g: float, direction: int) -> bool:
        """Open `cell` at cost `g`, unless it is closed or is already open as cheaply."""
        state = self.state[cell]
        if state < self.open_state:
            self.opened += 1
        elif state >= self.closed_state or self.g[cell] <= g:
            return False
        self.g[cell] = g
        self.state[cell] = self.open_state + direction
        f = self.f(g, row, col)
        if f <= self.f_limit:
            self.open_list.push(cell, f)
        return True

    def f(self, g: float, row: int, col: int) -> float:
        return self.g_weight * g + self.h_weight * self.goals.estimate(row, col)

    def is_goal(self, cell: int) -> bool:
        return cell == self.goals.first or (self.goals.count > 1 and cell in self.goals.cells)

    def came_by(self, cell: int) -> int:
        return self.state[cell] & DIRECTION_BITS

    def parent(self, cell: int) -> int:
        """The cell from which `cell` was reached, or NOWHERE."""
        reached = 0 <= cell < self.size and self.state[cell] >= self.open_state > 0
        if not reached or cell == self.start:
            return NOWHERE
        return cell - self.offsets[self.came_by(cell)]

    def priority(self, cell: int) -> float:
        """The F by which an open cell waits its turn."""
        if not 0 <= cell < self.size:
            raise ValueError("the cell must be on the grid")
        return self.f(self.g[cell], cell // self.cols, cell % self.cols)

    def h(self, cell: int) -> float:
        return self.goals.estimate(cell // self.cols, cell % self.cols)

    def cell_of(self, node: int) -> int:
        """In this engine a node is a cell."""
        return node

    def children(self) -> list[int]:
        """The neighbours that the last cell closed has opened or improved, in that order."""
        children, moves = [], self.moves[self.current]
        while moves:
            direction = self.first_direction[moves]
            moves -= 1 << direction
            if self.parent(self.current + self.offsets[direction]) == self.current:
                children.append(self.current + self.offsets[direction])
        return children

    def explored(self) -> bytearray:
        """For each cell, whether the search has left it UNSEEN, OPEN or CLOSED."""
        result = bytearray(self.size)
        cells = result
        for cell in range(self.size):
            if self.state[cell] >= self.open_state:
                cells[cell] = CLOSED if self.state[cell] >= self.closed_state else OPEN
        return result

    def cheapest_nodes(self) -> dict[int, int]:
        return {cell: cell for cell in range(self.size) if self.state[cell] >= self.open_state}

    def least_costs(self) -> MutableSequence[float]:
        """For each cell, its G if it is closed, or else infinity."""
        costs = result = zeros("d", self.size, dense=True)
        for cell in range(self.size):
            costs[cell] = self.g[cell] if self.is_closed(cell) else INFINITE
        return result

    def is_closed(self, cell: int) -> bool:
        return 0 <= cell < self.size and self.state[cell] >= self.closed_state

    def cost(self) -> float | None:
        """That of the path, or None if no goal was reached."""
        return self.g[self.current] if self.found else None

    def path(self) -> tuple[Sequence[int], bytes]:
        """The cells from the start to the goal that was found, and the direction of each step."""
        if not self.found:
            raise ValueError("no goal has been found")
        first = self.trace_back()
        return copy_of(self.trail_buffer[first:]), bytes(self.trail_steps_buffer[first + 1 :])

    def trace_back(self) -> int:
        """Write the path into the trail, and give the place of its first cell."""
        cell, place = self.current, self.size - 1
        while cell != self.start:
            direction = self.came_by(cell)
            self.trail[place], self.trail_steps[place] = cell, direction
            cell -= self.offsets[direction]
            place -= 1
        self.trail[place] = cell
        return place
