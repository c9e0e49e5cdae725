"""The whole `astar` process beside scripts that do the same job. Unix only."""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ASTAR = str(Path(sys.executable).with_name("astar"))
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]
SIDE, SMALL_MAZES = 4001, 2000


def run(command):
    """Seconds, peak bytes and the start of stdout."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read(1 << 20)
        while process.stdout.read(1 << 20):
            pass
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - began, peak, output


def side_by_side(repeats, *commands):
    """Each command's median seconds, peak bytes and stdout. They take turns."""
    rounds = [[run(command) for command in commands] for _ in range(repeats)]
    return [(statistics.median(r[0] for r in runs), *runs[-1][1:]) for runs in zip(*rounds)]


def same_costs(ours, theirs):
    costs = [row["cost"] for row in csv.DictReader(ours.decode().splitlines())]
    assert costs == theirs.decode().split()


def report(work, figure, holds, detail):
    print(f"{work:58}{figure:>7}   {detail}{'' if holds else '   SHORT'}", flush=True)
    return holds


def faster(work, ours, theirs, least):
    ratio = theirs / ours
    return report(work, f"{ratio:.1f}x", ratio >= least, f"{ours:.2f} s beside {theirs:.2f}")


def huge_maze(folder):
    """How much of a perfect maze is searched is luck, so the times of three are added up."""
    runs = []
    for seed in "123":
        with (path := folder / "huge.txt").open("wb") as file:
            command = [ASTAR, "generate", f"{SIDE}x{SIDE}", "--seed", seed]
            subprocess.run(command, stdout=file, check=True)
        solve = [ASTAR, "solve", path]
        runs.append(side_by_side(5, [*solve, "--csv"], [*PEERS, "numpy", path]))
        runs[-1] += side_by_side(5, solve)
        same_costs(runs[-1][0][2], runs[-1][1][2])
    ours, theirs, drawn = (statistics.mean(run[0] for run in side) for side in zip(*runs))
    yield faster(f"{SIDE}x{SIDE}, beside NumPy and pyastar2d", ours, theirs, 1.5)
    each, peer = (max(run[side][1] for run in runs) / SIDE**2 for side in (0, 1))
    yield report("its peak memory, bytes a cell", f"{each:.1f}", each <= 16, f"beside {peer:.1f}")
    work = "drawing it into a pipe, as a share of --csv's time"
    yield report(work, f"{drawn / ours:.2f}", True, f"{drawn:.2f} s")


def small_mazes(folder):
    from astar_cli.jobs.generate import generate
    from astar_cli.parsers.text.legends import LEGENDS

    paths = [folder / f"{seed:04}.txt" for seed in range(SMALL_MAZES)]
    for seed, path in enumerate(paths):
        path.write_text("\n".join(generate(41, 41, LEGENDS[-1], seed)) + "\n")
    ours, theirs = side_by_side(
        3, [ASTAR, "solve", "--csv", "-j", "1", *paths], [*PEERS, "pathfinding", *paths]
    )
    same_costs(ours[2], theirs[2])
    work = f"{SMALL_MAZES:,} mazes of 41x41, beside python-pathfinding"
    yield faster(work, ours[0], theirs[0], 8)


def start_up(_):
    tiny = Path(__file__).parents[2] / "mazes" / "wall.txt"
    ours, bare = side_by_side(
        60, [ASTAR, "solve", tiny, "--json"], [sys.executable, "-c", "import click"]
    )
    ratio, detail = ours[0] / bare[0], f"{1000 * ours[0]:.0f} ms beside {1000 * bare[0]:.0f}"
    yield report(
        "a tiny maze, as a share of `import click`'s time", f"{ratio:.2f}", ratio <= 1.4, detail
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = [
            holds for job in (huge_maze, small_mazes, start_up) for holds in job(Path(scratch))
        ]
    sys.exit(not all(results))
