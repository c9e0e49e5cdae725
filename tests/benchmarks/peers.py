"""What astar is measured beside. Run as a script, it is the whole-process peers."""

import sys


def numpy_script(path):
    """The least that a user of pyastar2d would write to solve one big maze."""
    import numpy
    import pyastar2d

    with open(path, "rb") as file:
        data = file.read()
    width = data.index(b"\n") + 1
    cells = numpy.frombuffer(data, numpy.uint8).reshape(-1, width)[:, :-1]
    weights = numpy.where(cells == ord("#"), numpy.float32("inf"), numpy.float32(1))
    ends = divmod(data.index(b"S"), width), divmod(data.index(b"E"), width)
    print(len(pyastar2d.astar_path(weights, *ends)) - 1)


def csv_script(path):
    """The same for a CSV of costs, from corner to corner."""
    import numpy
    import pyastar2d

    weights = numpy.loadtxt(path, numpy.float32, delimiter=",")
    cells = pyastar2d.astar_path(weights, (0, 0), (len(weights) - 1, len(weights[0]) - 1))
    print(weights[tuple(cells[1:].T)].sum(dtype=float))


def pairs_script(path, pairs):
    """The same for each line of a file of starts and goals."""
    import numpy
    import pyastar2d

    weights = numpy.loadtxt(path, numpy.float32, delimiter=",")
    with open(pairs) as file:
        for line in file:
            start, goal = (tuple(map(int, end.split(","))) for end in line.split())
            cells = pyastar2d.astar_path(weights, start, goal)
            print(weights[tuple(cells[1:].T)].sum(dtype=float))


def keys_script(path):
    """A tight BFS over (cell, key bits): the fewest steps that collect every key."""
    with open(path) as file:
        text = file.read()
    width = text.index("\n") + 1
    needs = [1 << ord(c) - ord("A") if c.isupper() else (c in "#\n") << 26 for c in text]
    gives = [1 << ord(c) - ord("a") if c.islower() else 0 for c in text]
    every_key, frontier, steps = sum(gives), [(text.index("@"), 0)], 0
    seen = set(frontier)
    while frontier:
        steps, last, frontier = steps + 1, frontier, []
        for cell, keys in last:
            for neighbour in cell - 1, cell + 1, cell - width, cell + width:
                if needs[neighbour] & ~keys:
                    continue
                node = neighbour, keys | gives[neighbour]
                if node not in seen:
                    if node[1] == every_key:
                        print(steps, len(seen))
                        return
                    seen.add(node)
                    frontier.append(node)


def ice_script(path):
    """Dijkstra over the cells where a slide ends, in a field with a wall all round."""
    from heapq import heappop, heappush

    with open(path) as file:
        text = file.read()
    width, goal = text.index("\n") + 1, text.index("E")
    frontier, closed = [(0, text.index("S"))], set()
    while frontier:
        steps, cell = heappop(frontier)
        if cell == goal:
            print(steps)
            return
        if cell in closed:
            continue
        closed.add(cell)
        for offset in -1, 1, -width, width:
            end = cell + offset
            while text[end] == ".":
                end += offset
            if text[end] == "#":
                end -= offset
            if end not in closed:
                heappush(frontier, (steps + (end - cell) // offset, end))


def pathfinding_script(*paths):
    """The least that a user of python-pathfinding would write to solve many small mazes."""
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    for path in paths:
        with open(path) as file:
            text = file.read()
        rows = text.splitlines()
        grid = Grid(matrix=[[char != "#" for char in row] for row in rows])
        ends = (divmod(text.index(mark), len(rows[0]) + 1) for mark in "SE")
        found, _ = AStarFinder().find_path(*(grid.node(col, row) for row, col in ends), grid)
        print(len(found) - 1)


def pyastar2d_finder(free):
    """Each finder takes rows of booleans, and gives a function from two cells to a path."""
    import numpy
    import pyastar2d

    weights = numpy.where(free, numpy.float32(1), numpy.float32("inf"))
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal)


def w9_finder(free):
    return w9_terrain_finder([[1 if cell else -1 for cell in row] for row in free])


def w9_terrain_finder(costs):
    from w9_pathfinding import envs, pf

    grid = envs.Grid(
        costs,
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=2**0.5,
    )
    finder = pf.AStar(grid)
    return lambda start, goal: finder.find_path(start[::-1], goal[::-1])


def pathfinding_finder(free):
    from pathfinding.core.diagonal_movement import DiagonalMovement
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    grid = Grid(matrix=free)
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def find(start, goal):
        nodes, _ = finder.find_path(grid.node(*start[::-1]), grid.node(*goal[::-1]), grid)
        return [(node.y, node.x) for node in nodes]

    return find


if __name__ == "__main__":
    globals()[f"{sys.argv[1]}_script"](*sys.argv[2:])
