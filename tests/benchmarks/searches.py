"""`Solver.solve` beside other libraries, on Moving AI maps or on generated ones."""

import math
import sys
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import geometric_mean

import peers
from harness import best_of, row

if "--interpreted" in sys.argv:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from conftest import SourceFirst

    sys.meta_path.insert(0, SourceFirst)

from astar_cli import Solver, generate, load
from astar_cli.commands.bench import read_scenarios
from astar_cli.commands.generate.carving import STYLES
from astar_cli.search.engines.kernel import COMPILED

MAPS = ["brc202d", "Aftershock", "maze512-1-0", "maze512-32-0", "random512-10-0", "16room_000"]
QUERIES = 40
EIGHT_WAY = {"connectivity": 8, "corners": "avoid"}
COMPILED_ROWS = [
    ("4-way A*", "pyastar2d", peers.pyastar2d_finder, {"connectivity": 4}, 4),
    ("8-way A*", "w9-pathfinding", peers.w9_finder, EIGHT_WAY, 5),
    ("8-way jps", "w9-pathfinding", peers.w9_finder, EIGHT_WAY | {"algorithm": "jps"}, 42),
]
INTERPRETED_ROWS = [
    ("8-way A*, interpreted", "python-pathfinding", peers.pathfinding_finder, EIGHT_WAY, 2)
]


def published(folder):
    """The six usual maps if the folder has them, or else every map that has scenarios."""
    paths = [Path(folder, f"{name}.map.scen") for name in MAPS]
    for path in paths if all(map(Path.exists, paths)) else sorted(Path(folder).glob("*.map.scen")):
        scenarios = read_scenarios(path.read_bytes())
        spread = [scenarios[n * len(scenarios) // QUERIES] for n in range(QUERIES)]
        yield (
            path.name.partition(".")[0],
            load(path.with_suffix("")),
            [(s.start, s.goal) for s in spread],
        )


def generated():
    for style in STYLES:
        maze, rng = generate(511, 511, seed=1, style=style, density=0.2), Random(1)
        route = list(Solver(maze).solve().path)
        yield style, maze, [tuple(rng.sample(route, 2)) for _ in range(QUERIES)]


def ratio_on(name, maze, queries, finder, flags):
    free = [
        list(maze.ground[top : top + maze.cols]) for top in range(0, len(maze.ground), maze.cols)
    ]
    solver, find = best_of(1, lambda: Solver(maze, **flags), lambda: finder(free))

    def solve_all():
        solutions = (solver.result.solve(start, goal) for start, goal in queries)
        return [(solution.cost, solution.path[-1]) for solution in solutions]

    ours, theirs = best_of(
        5 if COMPILED else 1, solve_all, lambda: [find.result(*query) for query in queries]
    )
    for (cost, _), path in zip(ours.result, theirs.result, strict=True):
        assert math.isclose(cost, sum(math.dist(a, b) for a, b in pairwise(path)), rel_tol=1e-9)
    each = [f"{1000 * run.seconds / len(queries):.3f}" for run in (ours, theirs)]
    detail = (
        f"a query {each[0]} ms beside {each[1]}; "
        f"preparing {1000 * solver.seconds:.1f} ms beside {1000 * find.seconds:.1f}"
    )
    ratio = theirs.seconds / ours.seconds
    return ratio, row(f"  {name}", ratio, detail, least=1)


def main(folder=None):
    maps, held = list(published(folder) if folder else generated()), []
    for work, peer, finder, flags, least in COMPILED_ROWS if COMPILED else INTERPRETED_ROWS:
        print(f"{work}, beside {peer}", flush=True)
        ratios, each_holds = zip(*(ratio_on(*case, finder, flags) for case in maps))
        # The floors were set for the published maps.
        mean_holds = row("  geometric mean", geometric_mean(ratios), "", least if folder else 0)
        held += [*each_holds, mean_holds]
    return all(held)


if __name__ == "__main__":
    sys.exit(not main(*(word for word in sys.argv[1:] if word != "--interpreted")))
