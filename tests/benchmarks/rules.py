"""Mazes with rules: the whole `astar` process beside a script that does the same job."""

import csv
from random import Random
from string import ascii_lowercase

from harness import ASTAR, PEERS, faster, main, median_of, row

from astar_cli import Maze, draw, generate, reach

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


if __name__ == "__main__":
    main(keys, ice)
