"""Plain, slow searches that share no code with the product, and random mazes to run them on.

A grid is a list of rows, each cell the cost of entering it or None for a wall.
"""

import heapq
import math
from itertools import pairwise

NEIGHBOURS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def random_grid(rng, most=9, costs=(1,), least=1):
    rows, cols = rng.randint(least, most), rng.randint(max(least, 2), most)
    density = rng.choice([0, 0.1, 0.2, 0.3, 0.45])
    grid = [
        [None if rng.random() < density else rng.choice(costs) for _ in range(cols)]
        for _ in range(rows)
    ]
    start, goal = rng.sample(cells(grid), 2)
    for row, col in (start, goal):
        grid[row][col] = grid[row][col] or rng.choice(costs)
    return grid, start, goal


def cells(grid):
    return [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]


def is_free(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] is not None


def moves(grid, cell, connectivity=4, corners="cut", step_costs=(1, 2**0.5)):
    """Each legal neighbour, in reading order, with the cost of the step."""
    row, col = cell
    for down, right in NEIGHBOURS:
        if not is_free(grid, row + down, col + right):
            continue
        if down and right:
            sides = is_free(grid, row + down, col) + is_free(grid, row, col + right)
            if connectivity == 4 or sides < {"avoid": 2, "cut": 1, "squeeze": 0}[corners]:
                continue
        price = step_costs[1] if down and right else step_costs[0]
        yield (row + down, col + right), price * grid[row + down][col + right]


def distances(grid, start, **rules):
    """Dijkstra: the least cost of each cell that can be reached."""
    settled, frontier = {}, [(0, start)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell not in settled:
            settled[cell] = cost
            for neighbour, price in moves(grid, cell, **rules):
                heapq.heappush(frontier, (cost + price, neighbour))
    return settled


def walk(grid, path, **rules):
    """The cost of a path. An illegal step raises KeyError."""
    return sum(dict(moves(grid, a, **rules))[b] for a, b in pairwise(path))


def closing_order(grid, start, goal, h, newest, **rules):
    """Textbook A*, with a list for the open list: the cells in the order it closes them."""
    g, open_list, closed = {start: 0}, [start], []
    while open_list and goal not in closed:
        cell = min(reversed(open_list) if newest else open_list, key=lambda c: g[c] + h(c))
        open_list.remove(cell)
        closed.append(cell)
        for neighbour, price in moves(grid, cell, **rules):
            if neighbour not in closed and g[cell] + price < g.get(neighbour, math.inf):
                g[neighbour] = g[cell] + price
                open_list = [c for c in open_list if c != neighbour] + [neighbour]
    return closed


def as_text(grid, start=None, goal=None, wall="#", floor=".", marks="SE"):
    """The grid as rows of symbols."""
    named = {start: marks[0], goal: marks[1]}
    return [
        [
            named.get((r, c), wall if v is None else floor if v == 1 else str(v))
            for c, v in enumerate(row)
        ]
        for r, row in enumerate(grid)
    ]
