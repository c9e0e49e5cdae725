"""Ten times the pixels should cost about ten times the time, to solve a picture and save it."""

import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from drawn_mazes import drawn, rings, saved, squares

from astar_cli import parse, save, solve

MEGAPIXELS = (0.4, 4)
RUNS = 3
MOST = 16

# Each gives a picture with about this many pixels along a side.
PICTURES = {
    "more cells": lambda side: saved(drawn(squares, side // 20, pitch=20).image),
    "finer pixels": lambda side: saved(drawn(squares, 20, side / 20, side / 200).image),
    "round, JPEG": lambda side: saved(drawn(rings, 20, side / 22, side / 200).image, "JPEG"),
    "dark ground": lambda side: saved(
        drawn(squares, side // 20, pitch=20, ink="white", paper="navy").image
    ),
}


def seconds(data, folder):
    began = time.process_time()
    solution = solve(parse(data))
    save(solution, Path(folder) / "solved.png")
    assert solution
    return time.process_time() - began


def main():
    print(f"{'picture':14}{'0.4 MP':>9}{'4 MP':>9}{'ratio':>7}")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for name, picture in PICTURES.items():
            files = [picture(round(1000 * size**0.5) - 60) for size in MEGAPIXELS]
            runs = [[seconds(data, folder) for data in files] for _ in range(RUNS)]
            small, large = map(min, zip(*runs))
            ratios.append(large / small)
            print(f"{name:14}{small:8.2f}s{large:8.2f}s{ratios[-1]:7.1f}")
    return max(ratios) > MOST


if __name__ == "__main__":
    sys.exit(main())
