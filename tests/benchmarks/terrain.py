"""Cells of random costs, from corner to corner, beside pyastar2d and w9-pathfinding."""

import csv
import math
from functools import partial
from itertools import pairwise

import numpy
import peers
import pyastar2d
from harness import ASTAR, PEERS, best_of, faster, main, median_of

from astar_cli import Maze, Solver, solve

SIDES = (500, 1500)
# pyastar2d adds in float32, so on decimals its path may be dearer by this share.
FLOAT32_ERROR = 1e-5


def whole(side):
    return numpy.random.default_rng(1).integers(1, 10, (side, side))


def decimal(side):
    return numpy.random.default_rng(1).uniform(1, 10, (side, side)).round(3)


def in_memory(name, costs, alone, with_preparing):
    weights, start, goal = costs.astype(numpy.float32), (0, 0), (len(costs) - 1,) * 2
    solver = Solver(Maze.from_rows(weights))
    searched, prepared, theirs = best_of(
        15 if len(costs) < 1000 else 3,
        partial(solver.solve, start, goal),
        lambda: solve(Maze.from_rows(weights), start=start, goal=goal),
        partial(pyastar2d.astar_path, weights, start, goal),
    )
    cost = weights[tuple(theirs.result[1:].T)].sum(dtype=float)
    assert searched.result.cost == prepared.result.cost
    assert math.isclose(searched.result.cost, cost, rel_tol=FLOAT32_ERROR)
    work = f"{name}, {len(costs)}x{len(costs)}"
    yield faster(f"{work}, search alone, beside pyastar2d", searched, theirs, alone)
    yield faster(f"{work}, from an array", prepared, theirs, with_preparing)


def arrays(_):
    for side in SIDES:
        yield from in_memory("costs 1 to 9", whole(side), alone=3.5, with_preparing=2.5)
    for side in SIDES:
        yield from in_memory("three decimals", decimal(side), alone=1.5, with_preparing=1.2)


def files(folder):
    path, ends = folder / "terrain.csv", ["--start", "top-left", "--goal", "bottom-right"]
    for name, make, spelling, least in (
        ("costs 1 to 9", whole, "%d", 2),
        ("three decimals", decimal, "%.3f", 1),
    ):
        numpy.savetxt(path, make(SIDES[-1]), spelling, delimiter=",")
        ours, theirs = median_of(3, [ASTAR, "solve", path, *ends, "--csv"], [*PEERS, "csv", path])
        [record] = csv.DictReader(ours.result.splitlines())
        assert math.isclose(float(record["cost"]), float(theirs.result), rel_tol=FLOAT32_ERROR)
        yield faster(f"{name}, a CSV, beside numpy.loadtxt and pyastar2d", ours, theirs, least)


def eight_way(_):
    costs = whole(SIDES[0])
    solver = Solver(Maze.from_rows(costs), connectivity=8, corners="avoid")
    find, ends = peers.w9_terrain_finder(costs.tolist()), ((0, 0), (len(costs) - 1,) * 2)
    ours, theirs = best_of(3, partial(solver.solve, *ends), partial(find, *ends))
    cost = sum(math.dist(a, b) * costs[b[::-1]] for a, b in pairwise(theirs.result))
    assert math.isclose(ours.result.cost, cost)
    yield faster("costs 1 to 9, 500x500, 8-way, beside w9-pathfinding", ours, theirs, 1.5)


if __name__ == "__main__":
    main(arrays, eight_way, files)
