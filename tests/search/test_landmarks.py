"""`-H landmarks` finds what other searches do, and expands fewer cells."""

import math
import pickle
from array import array
from random import Random

import oracle
import pytest

from astar_cli import Maze, MazeError, Rule, Solver, compare, parse, solve, trace
from astar_cli.model.solution import CLOSED
from astar_cli.search import landmarks
from astar_cli.search.grid import Grid
from astar_cli.search.stepper import exploration

CELL_COSTS = {
    "uniform": (1,),
    "small": (1, 2, 9),
    "large": (3, 700, 12_345_678_901),
    "decimal": (0.1, 0.29, 7.5),
    "endless": (1 / 3, math.pi, math.e),
    "outliers": (0.001, 0.002, 0.003, 0.007, 1e12),
    "tiny": (1e-90, 3e-90),
}
MOVING = [
    {},
    {"step_costs": (0.3, 0.5)},
    {"connectivity": 8},
    {"connectivity": 8, "corners": "avoid", "step_costs": (10, 14)},
    {"connectivity": 8, "corners": "squeeze", "step_costs": (3, 4)},
]


def terrain(side, costs=range(1, 10)):
    rng = Random(side)
    return [[rng.choice(costs) for _ in range(side)] for _ in range(side)]


def check_query(solver, grid, rng, rules):
    """A random query costs what the oracle says, and no step lowers H by more than it costs."""
    free = oracle.free_cells(grid)
    start, goals = rng.choice(free), rng.choices(free, k=rng.choice([1, 1, 1, 2, 12]))
    reached = oracle.distances(grid, start, **rules)
    best = min((reached[goal] for goal in goals if goal in reached), default=None)
    solution = solver.solve(start, goals)
    assert bool(solution) == (best is not None)
    if solution:
        assert solution.cost == pytest.approx(best, rel=1e-12, abs=0)
        assert solution.optimal
        assert oracle.walk(grid, solution.path, **rules) == pytest.approx(best, rel=1e-12, abs=0)
    searched = Grid.of(solution)
    estimate = searched.goals(map(searched.maze.index, goals)).estimate
    h = {cell: searched.pricing.scaled(estimate(*cell)) for cell in free}
    assert not any(h[goal] for goal in goals)
    for cell in free:
        for neighbour, price in oracle.moves(grid, cell, **rules):
            assert h[cell] <= (price + h[neighbour]) * (1 + 1e-14)
    return solution


@pytest.mark.parametrize("kind", CELL_COSTS)
@pytest.mark.parametrize("rules", MOVING)
def test_paths_are_shortest_across_updates(kind, rules):
    rng, costs = Random(f"{kind}{rules}"), CELL_COSTS[kind]
    for _ in range(3):
        grid, _, _ = oracle.random_grid(rng, least=8, most=14, costs=costs)
        solver = Solver(Maze.from_rows(grid), heuristic="landmarks", **rules)
        for turn in range(10):
            check_query(solver, grid, rng, rules)
            new_costs = [None, *costs, *([costs[0] / 2, costs[0] * 3] if turn > 6 else [])]
            changes = {rng.choice(oracle.cells(grid)): rng.choice(new_costs) for _ in range(2)}
            solver.update(changes)
            for (row, col), cost in changes.items():
                grid[row][col] = cost


@pytest.mark.parametrize("rules", MOVING)
def test_cells_may_cost_nothing(rules):
    rng = Random(str(rules))
    for costs in 3 * [(0,), (0, 0, 0, 1), (0, 2.5, 4)]:
        grid, _, _ = oracle.random_grid(rng, least=4, costs=costs)
        maze = Maze.from_rows([[cost if cost is None else 1 for cost in row] for row in grid])
        maze.costs = memoryview(array("d", [cost or 0 for row in grid for cost in row]))
        check_query(Solver(maze, heuristic="landmarks", **rules), grid, rng, rules)


@pytest.mark.parametrize(
    "flags",
    [
        {"size": 2},
        {"radius": 1, "connectivity": 8},
        {"turn_cost": 1.5, "facing": "N"},
        {"fewest_turns": True, "connectivity": 8},
        {"all_shortest": True},
        {"all_shortest": True, "connectivity": 8, "step_costs": (3, 4)},
        {"all_shortest": True, "connectivity": 8},
        {"visit_all": True, "return_": True},
        {"visit_all": True, "all_shortest": True},
        {"max_cost": 9},
        {"margin": 1.5},
        {"ties": "oldest", "order": "WESN"},
    ],
    ids=str,
)
def test_other_flags_give_the_same_answers(flags):
    rng = Random(str(flags))

    def answer(solver, *ends, **query):
        try:
            found = solver.solve(*ends, **query)
        except MazeError as error:
            return error.message
        turns = found.turns if "fewest_turns" in flags else None
        return found.status, round(found.cost or 0, 9), found.path_count, turns

    for costs in (1,), (1, 2, 3), (0.1, 0.2, 0.7):
        grid = terrain(14, [None, *costs * (12 // len(costs))])
        maze = Maze.from_rows(grid)
        ours, plain = Solver(maze, heuristic="landmarks", **flags), Solver(maze, **flags)
        for _ in range(12):
            cells = rng.sample(oracle.free_cells(grid), 5)
            ends = cells[: rng.randint(1, 2)], cells[2 : rng.randint(3, 4)]
            query = {} if "visit_all" in flags else rng.choice([{}, {"via": cells[4]}])
            assert answer(ours, *ends, **query) == answer(plain, *ends, **query)
            row, col = rng.choice(oracle.cells(grid))
            grid[row][col] = rng.choice(costs)
            ours.update({(row, col): grid[row][col]})
            plain.update({(row, col): grid[row][col]})


@pytest.mark.parametrize("kind", CELL_COSTS)
def test_a_map_large_enough_for_buckets_costs_the_same(kind):
    rng, costs = Random(kind), CELL_COSTS[kind]
    grid = terrain(66, [None, *costs * 4])
    rules = rng.choice(MOVING)
    solver = Solver(Maze.from_rows(grid), heuristic="landmarks", **rules)
    changes = {rng.choice(oracle.cells(grid)): costs[0] for _ in range(60)}
    solver.update(changes)
    for (row, col), cost in changes.items():
        grid[row][col] = cost
    check_query(solver, grid, rng, rules)


def test_jump_points_take_landmarks():
    rng, rules = Random(1), {"connectivity": 8}
    for _ in range(20):
        grid, _, _ = oracle.random_grid(rng, least=6, most=14)
        solver = Solver(Maze.from_rows(grid), algorithm="jps", heuristic="landmarks", **rules)
        check_query(solver, grid, rng, rules)


def test_a_partial_route_heads_for_a_wall():
    solution = Solver(parse("S.#.\n..#E"), heuristic="landmarks").solve(goal=(1, 2), partial=True)
    assert (solution.status, solution.path[-1]) == ("partial", (1, 1))
    assert solution.figures()["h"] == [3, 2, 1]


def test_h_is_exact_along_a_corridor_in_both_directions():
    solver = Solver(Maze.from_rows([[1, 0.29, 7, 2]]), heuristic="landmarks")
    assert solver.solve((0, 0), (0, 3)).figures()["h"] == [9.29, 9, 2, 0]
    assert solver.solve((0, 3), (0, 0)).figures()["h"] == [8.29, 1.29, 1, 0]


def test_a_trace_goes_straight_round_a_wall():
    steps = trace(parse("..S#E\n.###.\n....."), heuristic="landmarks")
    assert [(step.closed.h, step.closed.f) for step in steps] == [
        (h, 10) for h in range(10, -1, -1)
    ]


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("costs", [range(1, 10), (0, 0.5, 3.25, 8), (*range(1, 30), 1e15)])
def test_each_piece_of_a_map_has_fewer_cells_expanded(connectivity, costs):
    grid = terrain(41, [cost or 0.001 for cost in costs])
    for row in grid:
        row[20] = None
    maze = Maze.from_rows(grid)
    ours, plain = (
        Solver(maze, connectivity=connectivity, heuristic=h) for h in ("landmarks", "auto")
    )
    for ends in ((3, 2), (36, 17)), ((37, 24), (4, 37)):
        assert 3 * ours.solve(*ends).expanded < plain.solve(*ends).expanded
    assert not ours.solve((3, 2), (4, 37))


def test_old_and_pickled_results_replay_their_own_search():
    rng, solutions = Random(2), []
    solver = Solver(Maze.from_rows(terrain(24)), heuristic="landmarks")
    for _ in range(4):
        solution = solver.solve((1, 2), (22, 20))
        solutions.append((solution, solution.figures(), exploration(solution, "h")))
        solver.update({cell: rng.choice([1, 9]) for cell in list(solution.path)[5:35:3]})
    for solution, figures, explored in solutions:
        for twin in solution, pickle.loads(pickle.dumps(solution)):
            assert twin.figures() == figures
            assert exploration(twin, "h") == explored
        assert explored.states.count(CLOSED) == solution.expanded


def test_small_updates_build_no_new_table(monkeypatch):
    builds, build = [], landmarks._build
    monkeypatch.setattr(landmarks, "_build", lambda grid: builds.append(1) or build(grid))
    grid = terrain(20)
    for row in grid:
        row[10] = None
    solver = Solver(Maze.from_rows(grid), heuristic="landmarks")
    assert not solver.solve((0, 0), (19, 19))
    for cost in 5, None, 9, 1:
        solver.update({(7, 10): cost})
        grid[7][10] = cost
        assert solver.solve((0, 0), (19, 19)).cost == oracle.distances(grid, (0, 0)).get((19, 19))
    assert len(builds) == 1


def test_a_large_map_gets_fewer_landmarks(monkeypatch):
    grid, ends = terrain(30), ((25, 3), (2, 20))
    with_all = Solver(Maze.from_rows(grid), heuristic="landmarks").solve(*ends)
    monkeypatch.setattr(landmarks, "MOST_BYTES", 1)
    with_two = Solver(Maze.from_rows(grid), heuristic="landmarks").solve(*ends)
    assert with_two.cost == with_all.cost
    assert with_two.expanded > with_all.expanded


@pytest.mark.parametrize(
    ("maze", "flags", "reason"),
    [
        (parse("S.E"), {"wrap": True}, "do not work with wrap"),
        (parse("S.E"), {"rule": Rule()}, "do not work with a Rule"),
        (parse("S*#*E", portal="*"), {}, "do not work with portals"),
        (parse("S.E"), {"algorithm": "bfs"}, "uses no heuristic"),
    ],
)
def test_what_landmarks_cannot_measure_is_refused(maze, flags, reason):
    with pytest.raises(MazeError, match=reason):
        solve(maze, heuristic="landmarks", **flags)


def test_compare_lists_landmarks_only_by_name():
    maze = parse("S.E")
    assert "landmarks" not in [row.solution.rules.heuristic for row in compare(maze)]
    [row] = compare(maze, heuristic="landmarks")
    assert (row.solution.rules.heuristic, row.excess) == ("landmarks", 0)
