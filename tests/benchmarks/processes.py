"""The whole `astar` process beside scripts that do the same job."""

import csv
import statistics
import subprocess
import sys
from pathlib import Path

from harness import ASTAR, PEERS, Run, faster, main, median_of, row, slower

from astar_cli import draw, generate

SIDE, SMALL_MAZES = 4001, 2000


def same_costs(ours, theirs):
    costs = [record["cost"] for record in csv.DictReader(ours.result.splitlines())]
    assert costs == theirs.result.split()


def huge_maze(folder):
    """How much of a perfect maze is searched is luck, so the times of three are added up."""
    runs = []
    for seed in "123":
        with (path := folder / "huge.txt").open("wb") as file:
            command = [ASTAR, "generate", f"{SIDE}x{SIDE}", "--seed", seed]
            subprocess.run(command, stdout=file, check=True)
        solve = [ASTAR, "solve", path]
        runs.append(median_of(9, [*solve, "--csv"], [*PEERS, "numpy", path], solve))
        same_costs(*runs[-1][:2])
    ours, theirs, drawn = (
        Run(statistics.mean(run.seconds for run in side), None, max(run.peak for run in side))
        for side in zip(*runs)
    )
    yield faster(f"{SIDE}x{SIDE}, beside NumPy and pyastar2d", ours, theirs, 1.5)
    peer = f"beside {theirs.peak / SIDE**2:.1f}"
    yield row("its peak memory, bytes a cell", ours.peak / SIDE**2, peer, most=16)
    yield slower("drawing it into a pipe, times --csv's time", drawn, ours)


def with_marks_inside(text):
    """A maze with its border closed, and each end moved one cell in."""
    top, first, *middle, last, _ = text.splitlines()
    wall = "#" * len(top)
    return "\n".join([wall, f"#S{first[2:]}", *middle, f"{last[:-2]}E#", wall]) + "\n"


def small_mazes(folder):
    texts = [draw(generate(41, 41, seed=seed)) for seed in range(SMALL_MAZES)]
    paths = [folder / f"{number:04}.txt" for number in range(SMALL_MAZES)]
    for ends, write, least in (("in the border", str, 8), ("inside", with_marks_inside, 10)):
        for path, text in zip(paths, texts):
            path.write_text(write(text))
        ours, theirs = median_of(
            5, [ASTAR, "solve", "--csv", "-j", "1", *paths], [*PEERS, "pathfinding", *paths]
        )
        same_costs(ours, theirs)
        work = f"{SMALL_MAZES:,} of 41x41, ends {ends}, beside python-pathfinding"
        yield faster(work, ours, theirs, least)


def start_up(_):
    tiny = Path(__file__).parents[2] / "mazes" / "wall.txt"
    runs = median_of(150, [ASTAR, "solve", tiny, "--json"], [sys.executable, "-c", "import click"])
    yield slower("a tiny maze, times `import click`'s time", *runs, 1.5)


if __name__ == "__main__":
    main(huge_maze, small_mazes, start_up)
