"""Hexagons in axial coordinates, and a plain Dijkstra on them. It uses nothing of astar's.

A grid is rows of the cost of entering each cell, with None for a wall.
"""

import heapq
import math

LAYOUTS = ["odd-r", "even-r", "odd-q", "even-q"]

# The steps in q and r, where the hexagons have a point at the top, and where they have a side.
POINTY = {"R": (1, 0), "UR": (1, -1), "UL": (0, -1), "L": (-1, 0), "DL": (-1, 1), "DR": (0, 1)}
FLAT = {"DR": (1, 0), "UR": (1, -1), "U": (0, -1), "UL": (-1, 0), "DL": (-1, 1), "D": (0, 1)}


def _slide(line, layout):
    return line // 2 if layout.startswith("odd") else -(-line // 2)


def axial(cell, layout):
    row, col = cell
    if layout.endswith("r"):
        return col - _slide(row, layout), row
    return col, row - _slide(col, layout)


def neighbours(cell, layout):
    """The cell that each move leads to, on the grid or off it."""
    q, r = axial(cell, layout)
    if layout.endswith("r"):
        return {m: (r + dr, q + dq + _slide(r + dr, layout)) for m, (dq, dr) in POINTY.items()}
    return {m: (r + dr + _slide(q + dq, layout), q + dq) for m, (dq, dr) in FLAT.items()}


def distance(first, second, layout):
    (q, r), (other_q, other_r) = axial(first, layout), axial(second, layout)
    return max(abs(q - other_q), abs(r - other_r), abs(q + r - other_q - other_r))


def centre(cell, layout):
    """Its x and y, where neighbours are 1 apart."""
    q, r = axial(cell, layout)
    return (q + r / 2, r * 3**0.5 / 2) if layout.endswith("r") else (q * 3**0.5 / 2, r + q / 2)


def free_cells(grid):
    return [(r, c) for r, row in enumerate(grid) for c, cost in enumerate(row) if cost]


def random_grid(rng, costs=(1,), most=9, walls=0.3):
    """At least two of its cells are free."""
    while True:
        rows, cols = rng.randint(1, most), rng.randint(1, most)
        cells = [None if rng.random() < walls else rng.choice(costs) for _ in range(rows * cols)]
        grid = [cells[top : top + cols] for top in range(0, len(cells), cols)]
        if len(free_cells(grid)) > 1:
            return grid


def steps_from(grid, cell, layout, wrap=False):
    rows, cols = len(grid), len(grid[0])
    for row, col in neighbours(cell, layout).values():
        if (wrap or (0 <= row < rows and 0 <= col < cols)) and grid[row % rows][col % cols]:
            yield (row % rows, col % cols), grid[row % rows][col % cols]


def dijkstra(start, successors):
    """The least cost of each node, and how many ways there are at that cost."""
    costs, ways, frontier = {start: 0}, {start: 1}, [(0, start)]
    while frontier:
        cost, node = heapq.heappop(frontier)
        if cost > costs[node]:
            continue
        for other, price in successors(node):
            if cost + price < costs.get(other, math.inf):
                costs[other], ways[other] = cost + price, 0
                heapq.heappush(frontier, (cost + price, other))
            if cost + price == costs[other]:
                ways[other] += ways[node]
    return costs, ways


def least_costs(grid, start, layout, wrap=False):
    return dijkstra(start, lambda cell: steps_from(grid, cell, layout, wrap))[0]


def as_text(rows, layout, separator=" ", indent=" "):
    """Rows of symbols, with those that the layout shifts indented."""
    shifted = {"odd-r": 1, "even-r": 0}.get(layout)
    lines = (indent * (n % 2 == shifted) + separator.join(row) for n, row in enumerate(rows))
    return "\n".join(lines) + "\n"
