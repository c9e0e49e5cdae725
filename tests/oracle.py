"""Plain, slow searches that share no code with the product, and random mazes to run them on.

A grid is a list of rows, each cell the cost of entering it or None for a wall.
"""

import heapq
import math
from itertools import pairwise, product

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


HEADINGS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1), None: None}


def free_cells(grid):
    return [cell for cell in cells(grid) if is_free(grid, *cell)]


def right_angles(heading, step):
    """The size of a turn: 1 for 90 degrees."""
    if heading is None:
        return 0
    degrees = round(math.degrees(math.atan2(*step) - math.atan2(*heading))) % 360
    return min(degrees, 360 - degrees) / 90


def left_for(grid, size=1, radius=0):
    """The grid without the cells that a wide mover cannot stand on."""
    walls = [cell for cell in cells(grid) if not is_free(grid, *cell)]

    def fits(row, col):
        covered = product(range(row, row + size), range(col, col + size))
        return all(is_free(grid, *cell) for cell in covered) and all(
            math.dist(wall, (row, col)) > radius for wall in walls
        )

    return [[v if fits(r, c) else None for c, v in enumerate(row)] for r, row in enumerate(grid)]


def with_margin(grid, margin):
    """The grid with each cell's cost raised for being near a wall."""
    walls = [cell for cell in cells(grid) if not is_free(grid, *cell)]

    def factor(cell):
        nearest = min([margin, *(math.dist(wall, cell) for wall in walls)])
        return 1 + 4 * (margin - nearest) / margin

    return [[v and v * factor((r, c)) for c, v in enumerate(row)] for r, row in enumerate(grid)]


def journeys(grid, start, via=(), wanted=(), turn_cost=0, facing=None, **rules):
    """Dijkstra over every state: the least cost and then turns of each cell, once the stops have
    been made in order and all the `wanted` cells visited."""
    best, seen, frontier = {}, set(), [(0, 0, 0, start, HEADINGS[facing] or (), 0, tuple(wanted))]
    while frontier:
        _, turns, cost, cell, heading, stops, left = heapq.heappop(frontier)
        while stops < len(via) and via[stops] == cell:
            stops += 1
        left = tuple(goal for goal in left if goal != cell)
        if (cell, heading, stops, left) in seen:
            continue
        seen.add((cell, heading, stops, left))
        if stops == len(via) and not left:
            best.setdefault(cell, (cost, turns))
        for neighbour, price in moves(grid, cell, **rules):
            step = (neighbour[0] - cell[0], neighbour[1] - cell[1])
            angle = right_angles(heading or None, step)
            total = cost + price + turn_cost * angle
            entry = round(total, 9), turns + (angle > 0), total, neighbour, step, stops, left
            heapq.heappush(frontier, entry)
    return best


def drive(grid, path, turn_cost=0, facing=None, **rules):
    """The cost of each step of a path with its turn, and the count of turns."""
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    angles = [right_angles(a, b) for a, b in pairwise([HEADINGS[facing], *steps])]
    prices = [walk(grid, pair, **rules) for pair in pairwise(path)]
    return [p + turn_cost * a for p, a in zip(prices, angles)], sum(a > 0 for a in angles)


def in_sight(grid, a, b):
    """Whether the line between two centres touches no wall's square, not even its corner."""
    down, right = b[0] - a[0], b[1] - a[1]
    box = product(*(range(min(ends), max(ends) + 1) for ends in zip(a, b)))
    return all(
        is_free(grid, row, col)
        for row, col in box
        if 2 * abs((row - a[0]) * right - (col - a[1]) * down) <= abs(down) + abs(right)
    )


def uninformed(grid, start, goal, order, depth_first, **rules):
    """The courses' graph search: the cells in the order they are closed, and the path."""
    fringe, closed = [[start]], []
    while fringe:
        path = fringe.pop(-1 if depth_first else 0)
        if path[-1] not in closed:
            closed.append(path[-1])
            if path[-1] == goal:
                return closed, path
            legal = dict(moves(grid, path[-1], **rules))
            around = ((path[-1][0] + down, path[-1][1] + right) for down, right in order)
            fringe += [[*path, cell] for cell in around if cell in legal]
    return closed, []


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


def distance_to_line(point, first, last):
    length = math.dist(first, last) or 1
    along = sum((p - a) * (b - a) for p, a, b in zip(point, first, last)) / length**2
    share = min(max(along, 0), 1)
    return math.dist(point, [a + share * (b - a) for a, b in zip(first, last)])
