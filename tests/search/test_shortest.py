"""Paths are legal and as cheap as a plain Dijkstra's, under every set of rules."""

import math
from itertools import product
from random import Random

import oracle
import pytest

from astar_cli import Maze, Solver, parse, solve
from astar_cli.search.grid import Grid

MOVEMENTS = [(4, "cut"), (8, "avoid"), (8, "cut"), (8, "squeeze")]
STEP_COSTS = [(1, math.sqrt(2)), (10, 14), (1, 1), (1, 2), (1, 1.4), (2, 3), (0.3, math.pi / 7)]
CELL_COSTS = [(1,), (3,), (1, 2, 9), (0.1, 0.25, 7.5)]
ADMISSIBLE = ["auto", "octile", "chebyshev", "euclidean", "zero"]


def check(solution, grid, start, goals, rules):
    reached = oracle.distances(grid, start, **rules)
    best = min((reached[goal] for goal in goals if goal in reached), default=None)
    if best is None:
        assert (bool(solution), solution.cost, solution.steps) == (False, None, None)
        assert solution.path == []
        return
    assert solution.optimal
    assert solution.cost == pytest.approx(best, rel=1e-9)
    assert solution.path[0] == start
    assert solution.path[-1] == solution.goal
    assert solution.goal in goals
    assert oracle.walk(grid, solution.path, **rules) == pytest.approx(best, rel=1e-9)


@pytest.mark.parametrize(("connectivity", "corners"), MOVEMENTS)
@pytest.mark.parametrize("step_costs", STEP_COSTS)
def test_every_admissible_search_finds_a_cheapest_path(connectivity, corners, step_costs):
    rng = Random(f"{connectivity}{corners}{step_costs}")
    rules = {"connectivity": connectivity, "corners": corners, "step_costs": step_costs}
    for costs, heuristic, ties in 2 * [*product(CELL_COSTS, ADMISSIBLE, ["newest", "oldest"])]:
        grid, start, goal = oracle.random_grid(rng, costs=costs)
        maze = Maze.from_rows(grid, start=start, goals=[goal])
        solution = solve(maze, heuristic=heuristic, ties=ties, **rules)
        check(solution, grid, start, [goal], rules)
        if solution:
            g, h, f = solution.figures().values()
            walked = [oracle.walk(grid, solution.path[: n + 1], **rules) for n in range(len(g))]
            assert g == pytest.approx(walked)
            assert f == pytest.approx([a + b for a, b in zip(g, h)])
            assert max(f) == pytest.approx(solution.cost)  # so H never overestimated


@pytest.mark.parametrize("corners", ["avoid", "cut", "squeeze"])
@pytest.mark.parametrize("step_costs", STEP_COSTS)
def test_jump_point_search_costs_the_same(corners, step_costs):
    rng = Random(f"{corners}{step_costs}")
    rules = {"connectivity": 8, "corners": corners, "step_costs": step_costs}
    for _ in range(25):
        grid, _, _ = oracle.random_grid(rng, most=14)
        free = [cell for cell in oracle.cells(grid) if oracle.is_free(grid, *cell)]
        flags = {"heuristic": rng.choice(ADMISSIBLE), "ties": rng.choice(["newest", "oldest"])}
        solver = Solver(Maze.from_rows(grid), algorithm="jps", **flags, **rules)
        for _ in range(4):
            start, goals = rng.choice(free), rng.choices(free, k=rng.choice([1, 1, 3]))
            check(solver.solve(start, goals), grid, start, goals, rules)


@pytest.mark.parametrize("shape", [(3, 300), (300, 3), (1, 127), (1, 128), (1, 254), (140, 135)])
def test_jumps_are_longer_than_a_table_can_hold(shape):
    rng, rules = Random(1), {"connectivity": 8, "corners": "avoid"}
    grid = [
        [None if rng.random() < 1 / max(shape) ** 1.4 else 1 for _ in range(shape[1])]
        for _ in range(shape[0])
    ]
    free = [cell for cell in oracle.cells(grid) if oracle.is_free(grid, *cell)]
    solver = Solver(Maze.from_rows(grid), algorithm="jps", **rules)
    for start, goal in [(free[0], free[-1]), (free[-1], free[0]), rng.sample(free, 2)]:
        check(solver.solve(start, goal), grid, start, [goal], rules)


@pytest.mark.parametrize("heuristic", ADMISSIBLE)
def test_the_cheapest_of_several_goals_wins(heuristic):
    rng, rules = Random(heuristic), {"connectivity": 8, "corners": "cut"}
    for _ in range(40):
        grid, start, _ = oracle.random_grid(rng, most=14, costs=rng.choice(CELL_COSTS))
        free = [cell for cell in oracle.cells(grid) if oracle.is_free(grid, *cell)]
        solver = Solver(Maze.from_rows(grid), heuristic=heuristic, **rules)
        for count in (rng.randint(2, 12), 1, 2):
            goals = rng.choices(free, k=count)
            check(solver.solve(start, goals), grid, start, goals, rules)


@pytest.mark.parametrize(
    ("heuristic", "distance"),
    [
        ("manhattan", lambda rows, cols: rows + cols),
        ("octile", lambda rows, cols: max(rows, cols) + (2**0.5 - 1) * min(rows, cols)),
        ("chebyshev", max),
        ("euclidean", math.hypot),
    ],
)
def test_h_is_the_distance_to_the_nearest_goal_by_the_tree_and_then_the_table(heuristic, distance):
    rng, grid = Random(2), [[1] * 23 for _ in range(17)]
    prepared = Grid.checked(Maze.from_rows(grid), heuristic=heuristic)
    for count in (2, 3, 7, 33):
        ends = rng.sample(oracle.cells(grid), count)
        goals, cells = prepared.goals(map(prepared.maze.index, ends)), 2 * oracle.cells(grid)
        nearest = [min(distance(abs(r - a), abs(c - b)) for a, b in ends) for r, c in cells]
        estimates = prepared.pricing.in_user_units(goals.estimate(*cell) for cell in cells)
        assert estimates == pytest.approx(nearest)


@pytest.mark.parametrize(
    "flags", [{"algorithm": "greedy"}, {"weight": 2.5}, {"heuristic": "manhattan"}]
)
def test_a_search_without_a_guarantee_says_so_and_stays_legal(flags):
    rng, rules, longer = Random(3), {"connectivity": 8, "step_costs": (10, 14)}, 0
    for _ in range(150):
        grid, start, goal = oracle.random_grid(rng, most=20, least=10)
        solution = solve(Maze.from_rows(grid), start=start, goal=goal, **flags, **rules)
        best = oracle.distances(grid, start, **rules).get(goal)
        assert bool(solution) == (best is not None)
        if solution:
            assert solution.optimal is False
            assert solution.cost == oracle.walk(grid, solution.path, **rules)
            longer += solution.cost > best
    assert longer


def test_jps_survives_ties_between_a_diagonal_and_two_straight_steps():
    rows = [
        "S###########",
        "..........##",
        "#####..##.#.",
        "######......",
        "#######....#",
        "#########.E#",
        "########..##",
    ]
    flags = {"connectivity": 8, "step_costs": (1, 2), "heuristic": "chebyshev"}
    assert solve(parse("\n".join(rows)), algorithm="jps", **flags).cost == 15
