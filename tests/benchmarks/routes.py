"""What the features of a route cost, each beside the plain search."""

import math
from functools import partial
from itertools import product

import numpy
from harness import best_of, main, slower

from astar_cli import Maze, Solver, generate, solve
from astar_cli.search.diagnosis import diagnose


def turns(_):
    """Among scattered walls plain A* all but walks to the goal, so those rows have no bound."""
    for style, most in ("perfect", 20), ("braided", 20), ("scattered", math.inf):
        maze = generate(1001, 1001, seed=1, style=style)
        solvers = Solver(maze), Solver(maze, fewest_turns=True), Solver(maze, turn_cost=2)
        plain, fewest, priced = best_of(5, *(solver.solve for solver in solvers))
        assert fewest.result.cost == plain.result.cost
        assert priced.result.cost <= fewest.result.cost + 2 * fewest.result.turns
        yield slower(f"--fewest-turns, a {style} 1001x1001, times A*'s time", fewest, plain, most)
        yield slower("--turn-cost 2, the same", priced, plain, most)


def radius(_):
    maze = Maze.from_walls(numpy.random.default_rng(1).random((2000, 2000)) < 1e-4)
    flags = {"radius": 50}, {"radius": 2}, {"margin": 50}
    wide, narrow, soft = best_of(3, *(partial(Solver, maze, **each) for each in flags))
    yield slower("preparing 2000x2000 for --radius 50, times that for 2", wide, narrow, 2)
    yield slower("the same for --margin 50, times that for --radius 50", soft, wide, 2.5)


def smoothing(_):
    def smoother(side):
        """A path that winds to and fro, up a corridor that is two cells wide."""
        walls = numpy.zeros((side, side), bool)
        walls[2::6, :-2] = walls[5::6, 2:] = True
        solution = solve(Maze.from_walls(walls), start=(0, 0), goal=(side - 1, 0), smooth=True)
        return solution.steps, partial(solution.grid.smoothed, solution.path, ())

    (few, short), (many, long) = smoother(175), smoother(553)
    assert many > 100_000
    work = f"--smooth on {many:,} steps, times that on {few:,}"
    yield slower(work, *best_of(20, long, short), 15)


def explained(maze, **flags):
    solution = solve(maze, **flags)
    if not solution:
        diagnose(solution)
    return solution


def many_goals(_):
    """A slanted row of goals, which are all about as near; in the open, and then walled off."""
    goals = [(899 - n, 50 + n) for n in range(850)]
    slant = numpy.add(*numpy.indices((900, 900)))
    for walls, connectivity in product((slant < 0, abs(slant - 940) < 2), (4, 8)):
        maze = Maze.from_walls(walls, start=(0, 0), goals=goals)
        search = partial(explained, maze, connectivity=connectivity)
        astar, dijkstra = best_of(5, search, partial(search, algorithm="dijkstra"))
        assert astar.result.cost == dijkstra.result.cost
        work = f"850 goals, {connectivity}-way{'' if astar.result else ', explaining no path'}"
        yield slower(f"{work}, times Dijkstra's time", astar, dijkstra, 2)


if __name__ == "__main__":
    main(turns, radius, smoothing, many_goals)
