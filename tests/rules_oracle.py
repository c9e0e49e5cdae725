"""Random levels with every rule, and a plain Dijkstra for them that shares no code with astar.

It works on the level's characters, and takes a whole slide on ice as one move.
"""

import heapq
import math
from itertools import count, product
from typing import NamedTuple

from oracle import HEADINGS, right_angles

WAYS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
DIAGONALS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
EXITS = {"^": ["U"], "v": ["D"], "<": ["L"], ">": ["R"], "L": ["U", "R", "DL"]}
READING = {
    "wall": "#",
    "door": "A..B=a..b",
    "portal": ["1", "o=O"],
    "one_way": ["^v<>", "L=N,E,SW"],
    "ice": "~",
    "costs": {"m": 3},
    "delimiter": "none",
}


class Node(NamedTuple):
    cell: tuple
    keys: frozenset
    heading: tuple | None
    stops: int
    unvisited: frozenset
    home: tuple | None


class Level(NamedTuple):
    rows: list
    storey_rows: int
    joined_by: str | None  # "stack", "stairs" or None
    starts: list
    goals: list
    via: list
    flags: dict  # astar's keywords for moving

    @property
    def text(self):
        storeys = range(0, len(self.rows), self.storey_rows)
        return "\n\n".join("\n".join(self.rows[top : top + self.storey_rows]) for top in storeys)

    @property
    def reading(self):
        joins = {"stack": {"stack": True}, "stairs": {"stairs": "H"}, None: {}}
        return READING | joins[self.joined_by] | {"start": self.starts, "goal": self.goals}

    def symbol(self, cell):
        return "#" if cell is None else self.rows[cell[0]][cell[1]]

    def find(self, symbol):
        cells = product(range(len(self.rows)), range(len(self.rows[0])))
        return [cell for cell in cells if self.symbol(cell) == symbol]

    def beside(self, cell, down, right):
        storey, row = divmod(cell[0], self.storey_rows)
        row, col, cols = row + down, cell[1] + right, len(self.rows[0])
        if self.flags["wrap"]:
            row, col = row % self.storey_rows, col % cols
        inside = 0 <= row < self.storey_rows and 0 <= col < cols
        return (storey * self.storey_rows + row, col) if inside else None

    def may_enter(self, cell, keys):
        symbol = self.symbol(cell)
        return symbol != "#" and (symbol not in "AB" or symbol.lower() in keys)

    def step(self, cell, keys, name):
        """Where one step on the grid leads, if it is legal."""
        down, right = (WAYS | DIAGONALS)[name]
        there = self.beside(cell, down, right)
        if name not in EXITS.get(self.symbol(cell), [name]) or not self.may_enter(there, keys):
            return None
        if down and right:
            sides = self.beside(cell, down, 0), self.beside(cell, 0, right)
            free = sum(self.symbol(side) not in "#AB" for side in sides)
            if free < {"avoid": 2, "cut": 1, "squeeze": 0}[self.flags["corners"]]:
                return None
        return there

    def links(self, cell):
        symbol = self.symbol(cell)
        if symbol == "1":
            yield from (("P", twin) for twin in self.find("1") if twin != cell)
        if symbol == "o":
            yield "P", self.find("O")[0]
        for name, rows in ("+", self.storey_rows), ("-", -self.storey_rows):
            there = cell[0] + rows, cell[1]
            if 0 <= there[0] < len(self.rows) and (
                self.joined_by == "stack" or symbol == self.symbol(there) == "H"
            ):
                yield name, there

    def price(self, name, cell):
        step = self.flags["step_costs"][name in DIAGONALS]
        return step * (3 if self.symbol(cell) == "m" else 1)

    def stopping_at(self, node, cell, heading):
        stops = node.stops
        while stops < len(self.via) and self.via[stops] == cell:
            stops += 1
        keys = node.keys | ({self.symbol(cell)} & {"a", "b"})
        return Node(cell, keys, heading, stops, node.unvisited - {cell}, node.home)

    def first_nodes(self):
        unvisited = frozenset(self.goals if self.flags["visit_all"] else ())
        for start in self.starts:
            node = Node(start, frozenset(), None, 0, unvisited, self.flags["return_"] and start)
            yield self.stopping_at(node, start, HEADINGS[self.flags["facing"]])

    def is_end(self, node):
        if node.unvisited or node.stops < len(self.via):
            return False
        return node.cell == node.home if node.home else node.cell in self.goals

    def moves(self, node):
        """The steps, each a name, a cell and a cost; the turns; and the node where it stops."""
        for name, there in self.links(node.cell):
            if self.may_enter(there, node.keys):
                steps = [(name, there, self.price(name, there))]
                yield steps, 0, self.stopping_at(node, there, node.heading)
        for name, way in (WAYS | DIAGONALS if self.flags["connectivity"] == 8 else WAYS).items():
            angle, cell, steps = right_angles(node.heading, way), node.cell, []
            while (not steps or self.symbol(cell) == "~") and len(steps) < 99:
                if (there := self.step(cell, node.keys, name)) is None:
                    break
                turning = 0 if steps else angle * self.flags["turn_cost"]
                steps.append((name, there, self.price(name, there) + turning))
                cell = there
            if steps:  # a slide round the world never stops
                yield (
                    steps,
                    angle > 0,
                    self.stopping_at(node, cell, way) if len(steps) < 99 else None,
                )

    def rank(self, cost, turns):
        return round(cost, 9), turns if self.flags["fewest_turns"] else 0

    def dijkstra(self):
        """The least cost and turns of each node, and the least cost of entering each cell."""
        best, entered, order = {}, dict.fromkeys(self.starts, 0), count()
        frontier = [((0, 0), next(order), 0, 0, node) for node in self.first_nodes()]
        while frontier:
            *_, cost, turns, node = heapq.heappop(frontier)
            if node in best:
                continue
            best[node] = cost, turns
            for steps, turned, after in self.moves(node):
                total = cost
                for _, cell, price in steps:
                    total += price
                    entered[cell] = min(entered.get(cell, math.inf), total)
                if after:
                    score = total, turns + turned
                    heapq.heappush(frontier, (self.rank(*score), next(order), *score, after))
        return best, entered

    def traps(self):
        """The least cost of stopping at each cell in a state from which no goal can be reached."""
        best, onward, order = {}, {}, count()
        frontier = [(0, next(order), node) for node in self.first_nodes()]
        while frontier:
            cost, _, node = heapq.heappop(frontier)
            if node not in best:
                moves = [] if self.is_end(node) else [m for m in self.moves(node) if m[2]]
                best[node], onward[node] = cost, {after for *_, after in moves}
                for steps, _, after in moves:
                    total = cost + sum(price for *_, price in steps)
                    heapq.heappush(frontier, (total, next(order), after))
        safe = set(filter(self.is_end, best))
        while more := {node for node in best.keys() - safe if onward[node] & safe}:
            safe |= more
        return {node.cell: cost for node, cost in reversed(best.items()) if node not in safe}

    def shortest_paths(self, best, least):
        """Every shortest path, as its cells and its moves."""

        def onward(node, cost, turns, cells, names):
            if self.rank(cost, turns) != self.rank(*best[node]) or cost > least[0] + 1e-6:
                return
            if self.is_end(node) and self.rank(cost, turns) == least:
                yield cells, names
                return
            for steps, turned, after in self.moves(node):
                if after:
                    more_names, more_cells, prices = zip(*steps)
                    longer = cells + more_cells, names + more_names
                    yield from onward(after, cost + sum(prices), turns + turned, *longer)

        for node in self.first_nodes():
            yield from onward(node, 0, 0, (node.cell,), ())


def random_level(rng):
    storeys = rng.choice([1, 1, 1, 2])
    height, cols = rng.randint(2, 5 if storeys == 1 else 3), rng.randint(3, 6)
    symbols = "." * rng.choice([3, 9, 30]) + "#" * rng.choice([1, 2, 4])
    for group in "aAbBAB", "~~~~~", "^v<>L", "m":
        if rng.random() < 0.45:
            symbols += group
    rows = [rng.choices(symbols, k=cols) for _ in range(storeys * height)]
    cells = rng.sample(list(product(range(len(rows)), range(cols))), 6)
    for pair in "11", "oO":
        if rng.random() < 0.3:
            for symbol in pair:
                row, col = cells.pop()
                rows[row][col] = symbol
    joined_by = rng.choice(["stack", "stairs"]) if storeys > 1 else None
    row, col = cells.pop()
    if joined_by == "stairs" and {rows[row % height + top][col] for top in (0, height)} <= {
        *symbols
    }:
        rows[row % height][col] = rows[row % height + height][col] = "H"
    else:
        rows[row][col] = "."
    free = [(r, c) for r, line in enumerate(rows) for c, symbol in enumerate(line) if symbol != "#"]
    visit_all = rng.random() < 0.3
    flags = {
        "connectivity": rng.choice([4, 4, 8]),
        "corners": rng.choice(["avoid", "cut", "squeeze"]),
        "step_costs": rng.choice([(1, math.sqrt(2)), (10, 14), (1, 1), (0.1, 0.15)]),
        "wrap": rng.random() < 0.25,
        "turn_cost": rng.choice([0, 0, 0, 0.3, 7]),
        "facing": rng.choice(list(HEADINGS)),
        "fewest_turns": rng.random() < 0.2,
        "visit_all": visit_all,
        "return_": visit_all and rng.random() < 0.5,
    }
    starts = sorted(set(rng.choices(free, k=rng.choice([1, 1, 3]))))
    goals = sorted(set(rng.choices(free, k=rng.choice([1, 1, 3]))))
    via = [] if visit_all else rng.choices(free, k=rng.choice([0, 0, 2]))
    return Level(list(map("".join, rows)), height, joined_by, starts, goals, via, flags)
