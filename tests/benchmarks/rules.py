"""Mazes with rules, beside a script that does the same job."""

import csv
import math
from heapq import heappop, heappush
from random import Random
from string import ascii_lowercase

from harness import ASTAR, PEERS, best_of, faster, main, median_of, row, slower

from astar_cli import Maze, Rule, Solver, draw, generate, parse, reach, solve

VAULT_SEED = 2


def vault(seed):
    """An 81x81 maze with 26 keys, each placed where the doors of earlier keys alone bar the way."""
    rng, maze = Random(seed), generate(81, 81, seed=seed)
    rows = [["#" if char in "#SE" else "." for char in line] for line in draw(maze).splitlines()]
    rows[41][41] = "@"

    def floor_in_reach():
        walls = [[char == "#" or char.isupper() for char in line] for line in rows]
        costs = reach(Maze.from_walls(walls, start=(41, 41))).distances
        cells = ((r, c) for r in range(81) for c in range(81) if rows[r][c] == ".")
        return sorted((costs[r][c], r, c) for r, c in cells if costs[r][c])

    for key in ascii_lowercase:  # from the last key to be found back to the first
        floor = floor_in_reach()
        _, r, c = rng.choice(floor[len(floor) * 2 // 3 :])
        rows[r][c] = key.upper()
        _, r, c = rng.choice(floor_in_reach())
        rows[r][c] = key
    return as_text(rows)


def as_text(rows):
    return "".join("".join(line) + "\n" for line in rows)


def cost_of(run):
    [record] = csv.DictReader(run.result.splitlines())
    return record["cost"]


def keys(folder):
    (path := folder / "vault.txt").write_text(vault(VAULT_SEED))
    flags = ["--door", "A..Z=a..z", "--start", "@", "--goal", "a..z", "--visit-all", "--csv"]
    ours, theirs = median_of(3, [ASTAR, "solve", path, *flags], [*PEERS, "keys", path])
    steps, nodes = theirs.result.split()
    assert cost_of(ours) == steps
    yield faster(f"26 keys, beside a Python BFS over {int(nodes):,} nodes", ours, theirs, 10)
    peaks = f"{ours.peak >> 20} MB beside {theirs.peak >> 20}"
    yield row("its peak memory, times that of the BFS", ours.peak / theirs.peak, peaks, most=1)


def ice(folder):
    rng, side = Random(1), 1001
    rows = [["#" if rng.random() < 0.03 else "." for _ in range(side)] for _ in range(side)]
    for line in rows:
        line[0] = line[-1] = "#"
    rows[0] = rows[-1] = ["#"] * side
    rows[1][1], rows[-2][-2] = "S", "E"
    (path := folder / "ice.txt").write_text(as_text(rows))
    ours, theirs = median_of(
        5, [ASTAR, "solve", path, "--ice", ".", "--csv"], [*PEERS, "ice", path]
    )
    assert cost_of(ours) == theirs.result.strip()
    yield faster("ice, 1001x1001 with 3% rocks, beside a Python Dijkstra", ours, theirs, 3)


class AtMostThreeStraight(Rule):
    start = (None, 0)

    def step(self, state, here, there):
        way = there[0] - here[0], there[1] - here[1]
        run = state[1] + 1 if way == state[0] else 1
        return (way, run) if run <= 3 else None


def three_straight_script(costs):
    side, start = len(costs), (0, 0, None, 0)
    best, heap = {start: 0}, [(0, start)]
    while heap:
        g, node = heappop(heap)
        row, col, last, run = node
        if row == col == side - 1:
            return g
        if g > best[node]:
            continue
        for way in (-1, 0), (0, -1), (0, 1), (1, 0):
            r, c, longer = row + way[0], col + way[1], run + 1 if way == last else 1
            if 0 <= r < side and 0 <= c < side and longer <= 3:
                after, cost = (r, c, way, longer), g + costs[r][c]
                if cost < best.get(after, math.inf):
                    best[after] = cost
                    heappush(heap, (cost, after))
    return None


def random_costs(side):
    rng = Random(1)
    costs = [[rng.randint(1, 9) for _ in range(side)] for _ in range(side)]
    return costs, Maze.from_rows(costs, start=(0, 0), goals=[(side - 1, side - 1)])


def step(folder):
    costs, maze = random_costs(141)
    ours, theirs = best_of(
        3, lambda: solve(maze, rule=AtMostThreeStraight()), lambda: three_straight_script(costs)
    )
    assert ours.result.cost == theirs.result
    yield faster("a Rule's step, 141x141 costs, beside a heapq Dijkstra", ours, theirs, 1)


LEAPS = (1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)


class Knight(Rule):
    """It may not make one leap twice in a row, and pays for the cell that it leaves."""

    def __init__(self, costs):
        self.costs = costs

    def successors(self, last, here):
        row, col = here
        cost = self.costs[row][col]
        for leap in LEAPS:
            if leap != last:
                yield (row + leap[0], col + leap[1]), leap, cost


def knight_script(costs):
    side, start = len(costs), (0, 0, ())
    best, heap = {start: 0}, [(0, start)]
    while heap:
        g, node = heappop(heap)
        row, col, last = node
        if row == col == side - 1:
            return g
        if g > best[node]:
            continue
        cost = g + costs[row][col]
        for leap in LEAPS:
            r, c = row + leap[0], col + leap[1]
            if 0 <= r < side and 0 <= c < side and leap != last:
                after = r, c, leap
                if cost < best.get(after, math.inf):
                    best[after] = cost
                    heappush(heap, (cost, after))
    return None


def successors(folder):
    costs, maze = random_costs(101)
    ours, theirs = best_of(3, lambda: solve(maze, rule=Knight(costs)), lambda: knight_script(costs))
    assert ours.result.cost == theirs.result
    yield faster("a Rule's successors, 101x101 costs, beside a heapq Dijkstra", ours, theirs, 1)


def one_step_queries(side):
    """Among a portal, and a door with its key, in every hundredth row."""
    rows = [["."] * side for _ in range(side)]
    for line in rows[::100]:
        line[10], line[20], line[30] = "o", "D", "k"
    rows[-1][-1] = "O"
    solver = Solver(parse(as_text(rows), portal="o=O", door="D=k"))
    starts = [(row, col) for row in range(0, 300, 10) for col in range(9, 299, 10) if col != 19]
    return lambda: sum(solver.solve((row, col), (row, col + 1)).cost for row, col in starts)


def short_queries(folder):
    large, small = best_of(5, one_step_queries(950), one_step_queries(300))
    assert large.result == small.result == 840
    yield slower("840 steps among portals and doors: 950x950, beside 300x300", large, small, 2)


if __name__ == "__main__":
    main(keys, ice, step, successors, short_queries)
