"""Many queries on one map: the whole `astar query` process beside other ways to ask them."""

import os
import subprocess
from functools import partial
from random import Random

import numpy
from harness import ASTAR, PEERS, best_of, faster, main, median_of, slower
from terrain import FLOAT32_ERROR, decimal, whole

from astar_cli import Maze, Solver, draw, generate, load


def random_pairs(maze, count):
    rng = Random(1)
    cells = ((row, col) for row in range(maze.rows) for col in range(maze.cols))
    floor = list(filter(maze.is_open, cells))
    return [(rng.choice(floor), rng.choice(floor)) for _ in range(count)]


def write_pairs(path, pairs):
    path.write_text("".join("{},{} {},{}\n".format(*start, *goal) for start, goal in pairs))
    return path


def command(folder):
    (path := folder / "maze.txt").write_text(draw(generate(300, 300, seed=1)))
    maze = load(path)
    pairs, solver = random_pairs(maze, 5000), Solver(maze)
    requests = write_pairs(folder / "pairs.txt", pairs)
    query = [ASTAR, "query", path, requests, "--print", "cost"]
    ours, loop = best_of(
        3,
        lambda: subprocess.check_output(query, text=True),
        lambda: [solver.solve(start, goal).cost for start, goal in pairs],
        clock=lambda: sum(os.times()[:4]),  # the processor time of a child counts too
    )
    assert ours.result.split() == list(map(str, loop.result))
    yield slower("query, 5,000 pairs on 300x300, times a Solver's loop", ours, loop, 1.5)


def landmarks(folder):
    path = folder / "terrain.csv"
    for name, make, spelling in ("whole", whole, "%d"), ("decimal", decimal, "%.3f"):
        numpy.savetxt(path, make(500), spelling, delimiter=",")
        requests = write_pairs(folder / "pairs.txt", random_pairs(Maze.from_rows(make(500)), 2000))
        query = [ASTAR, "query", path, requests, "-H", "landmarks", "--print", "cost"]
        [ours], [theirs] = median_of(3, query), median_of(1, [*PEERS, "pairs", path, requests])
        costs = (numpy.array(run.result.split(), float) for run in (ours, theirs))
        numpy.testing.assert_allclose(*costs, rtol=FLOAT32_ERROR)
        work = f"query -H landmarks, 2,000 pairs, {name} costs, beside pyastar2d"
        yield faster(work, ours, theirs, 7)


def landmark_searches(_):
    """Where they pay, and where they do not."""
    rocks = numpy.where(numpy.random.default_rng(1).random((500, 500)) < 0.05, numpy.inf, 1)
    for name, maze, flags in (
        ("costs 1 to 9", Maze.from_rows(whole(500)), {}),
        ("three decimals", Maze.from_rows(decimal(500)), {}),
        ("costs 1 to 9, 8-way", Maze.from_rows(whole(500)), {"connectivity": 8}),
        ("a perfect maze", generate(501, 501, seed=1), {}),
        ("5% rocks", Maze.from_rows(rocks), {}),
        ("5% rocks, 8-way", Maze.from_rows(rocks), {"connectivity": 8}),
    ):
        pairs = random_pairs(maze, 200)
        solvers = Solver(maze, heuristic="landmarks", **flags), Solver(maze, **flags)
        ours, plain = best_of(2, *(partial(_costs, solver, pairs) for solver in solvers))
        numpy.testing.assert_allclose(ours.result, plain.result, rtol=1e-12)
        yield faster(f"landmarks, the searches alone, beside auto: {name}", ours, plain)


def _costs(solver, pairs):
    return [solver.solve(start, goal).cost or 0 for start, goal in pairs]


if __name__ == "__main__":
    main(landmarks, landmark_searches, command)
