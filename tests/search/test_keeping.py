"""Solvers and solutions stay right, whatever happens around them."""

import math
import pickle
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from random import Random

import oracle
import pytest

from astar_cli import Maze, MazeError, Rules, Solver, parse, solve
from astar_cli.buffers import zeros
from astar_cli.search.diagnosis import diagnose
from astar_cli.search.stepper import exploration


def described(solution):
    names = ("status", "cost", "path", "moves", "turns", "waypoints", "length", "expanded")
    return [getattr(solution, name) for name in names], solution.figures()


def test_threads_may_share_a_solver():
    solver, rng = Solver(Maze.from_rows([[1] * 30] * 30), algorithm="dijkstra"), Random(1)
    goals = [(rng.randrange(30), rng.randrange(30)) for _ in range(400)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            costs = list(pool.map(lambda goal: solver.solve((0, 0), goal).cost, goals))
    finally:
        sys.setswitchinterval(interval)
    assert costs == [row + col for row, col in goals]


def is_interrupted(work, allocations):
    """Press Ctrl-C at one of the work's allocations, where compiled code calls back into Python."""
    counted = count()

    def profile(frame, event, _):
        if event == "call" and frame.f_code is zeros.__code__ and next(counted) == allocations:
            raise KeyboardInterrupt

    sys.setprofile(profile)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


@pytest.mark.parametrize("costs", [(1, 2, 9), (1, 1.37, 2.9, 7.1)])
@pytest.mark.parametrize("flags", [{}, {"order": "NSEW"}])
def test_a_solver_survives_ctrl_c_whenever_its_engine_grows(costs, flags):
    rng = Random(1)
    maze = Maze.from_rows([rng.choices(costs, k=70) for _ in range(70)], start=(0, 0))
    maze.goals = ((69, 69),)
    expected = solve(maze, **flags).cost
    for allocations in count():
        solver = Solver(maze, **flags)
        if not is_interrupted(solver.solve, allocations):
            break
        assert solver.solve().cost == expected
    assert allocations > 0


def test_a_solver_survives_ctrl_c_during_an_update():
    for allocations in count():
        solver = Solver(Maze.from_rows([[1, 2, 1], [1, 2, 1]], start=(0, 0), goals=[(0, 2)]))
        if not is_interrupted(partial(solver.update, {(0, 1): 7.5}), allocations):
            break
        assert solver.solve().cost == 3
    assert (allocations > 0, solver.solve().cost) == (True, 5)


def test_an_update_of_its_cost_leaves_water_as_water():
    solver = Solver(parse("type octile\nheight 1\nwidth 4\nmap\nABWW"))
    solver.update({(0, 2): 5})
    assert not solver.solve((0, 1), (0, 2))
    assert solver.solve((0, 3), (0, 2)).cost == 5
    solver.update({(0, 2): None})
    solver.update({(0, 2): 1})
    assert solver.solve((0, 3), (0, 2)).cost == 1


def test_changing_a_maze_or_its_buffers_affects_no_solver_or_solution():
    ground, costs = bytearray(b"\1\0\1\1\1\1"), array("d", [1, 1, 2, 3, 4, 5])
    maze = Maze(2, 3, ground, costs=memoryview(costs))
    solver = Solver(maze)
    kept = solver.solve((0, 0), (0, 2))
    ground[1], costs[4] = 1, 100
    assert solve(maze, start=(0, 0), goal=(0, 2)).cost == 14
    maze.ground, maze.costs = ground, costs
    assert solver.solve((0, 0), (0, 2)).cost == 14
    assert kept.figures()["g"] == [0, 3, 7, 12, 14]
    with pytest.raises(MazeError, match="on a wall"):
        solver.solve((0, 1), (0, 2))
    later = solve(maze, start=(1, 0), goal=(1, 1))
    costs[4] = 7
    assert later.figures()["g"] == [0, 100]


def test_a_failure_is_explained_and_shown_after_later_queries():
    solver = Solver(parse("S.#..\n..#.E"))
    failure = solver.solve()
    assert solver.solve((0, 3), (1, 4))
    assert diagnose(failure)[:3] == (4, (1, 1), [(1, 2)])
    assert exploration(failure, "g").values == {0: 0, 1: 1, 5: 1, 6: 2}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"connectivity": 8, "step_costs": (1, 3)}, "diagonal <= 2"),
        ({"connectivity": 6}, "one of 4, 8"),
        ({"algorithm": "best"}, "one of astar, dijkstra, greedy, jps, bfs, dfs"),
        ({"weight": 0}, "from 1"),
    ],
)
def test_a_mazes_own_rules_are_checked_like_flags(rules, message):
    with pytest.raises(MazeError, match=message):
        Rules(**rules)


def test_diagonals_cost_what_python_makes_of_root_two():
    solver = Solver(Maze.from_rows([[1] * 70] * 30), connectivity=8)
    expected = [[abs(r - c) + min(r, c) * math.sqrt(2) for c in range(70)] for r in range(30)]
    assert solver.distances((0, 0)) == expected
    assert [solver.solve((0, 0), (row, 69)).cost for row in range(30)] == [r[69] for r in expected]
    root = math.sqrt(2)
    assert solver.solve((0, 0), (1, 1)).figures() == {
        "g": [0, root],
        "h": [root, 0],
        "f": [root] * 2,
    }


@pytest.mark.parametrize(
    ("maze", "flags"),
    [
        (Maze.from_rows([[1, 2.5, 1], [3, None, 1]]), {"turn_cost": 2, "via": (1, 0)}),
        (parse("...\n.#."), {"connectivity": 8, "smooth": True}),
        (parse(".#.\n.#."), {}),
        (parse("1,2,3\n4,5,6"), {}),
    ],
)
def test_mazes_solutions_and_paths_can_be_pickled(maze, flags):
    query = {"start": (0, 0), "goal": (1, 2), **flags}
    solution = solve(maze, **query)
    expected = described(solution)
    assert described(pickle.loads(pickle.dumps(solution))) == expected
    assert described(solve(pickle.loads(pickle.dumps(maze)), **query)) == expected
    assert pickle.loads(pickle.dumps(solution.path)) == solution.path


@pytest.mark.parametrize(
    ("flags", "costs"),
    [
        ({}, (1,)),
        ({}, (1, 1, 1, 2, 7)),
        ({}, [1.1**n for n in range(-40, 80)]),
        ({"fewest_turns": True}, range(1, 900)),
        ({"connectivity": 8, "corners": "avoid"}, (1, 1, 0.5, 300)),
        ({"connectivity": 8, "algorithm": "jps", "corners": "avoid"}, (1,)),
        ({"connectivity": 8, "algorithm": "jps"}, (1,)),
        ({"connectivity": 8, "size": 2}, (1, 3)),
        ({"radius": 1.5, "smooth": True}, (1,)),
    ],
)
def test_an_updated_solver_answers_for_the_new_map_and_old_solutions_for_theirs(flags, costs):
    rng = Random(f"{flags}{costs}")
    moving = {name: flags[name] for name in flags.keys() & {"connectivity", "corners"}}
    mover = {name: flags[name] for name in flags.keys() & {"size", "radius"}}
    for rows, cols in (14, 16), (3, 4), (20, 2), (9, 1):
        grid, maze = [[1] * cols for _ in range(rows)], Maze.from_rows([[1] * cols] * rows)
        solver, kept = Solver(maze, **flags), []
        for _ in range(20):
            cells = rng.choices(oracle.cells(grid), k=rng.choice([1, 1, 1, 6]))
            changes = {cell: rng.choice([None, rng.choice(costs)]) for cell in cells}
            solver.update(changes)
            for (row, col), cost in changes.items():
                grid[row][col] = cost
            left = oracle.left_for(grid, **mover)
            if free := oracle.free_cells(left):
                start, goal = rng.choices(free, k=2)
                solution, best = solver.solve(start, goal), oracle.distances(left, start, **moving)
                assert solution.cost == pytest.approx(best.get(goal))
                assert oracle.walk(left, solution.path, **moving) == pytest.approx(
                    best.get(goal, 0)
                )
                kept.append((solution, Maze.from_rows(grid).ground))
        for solution, ground in kept:
            assert solution.maze.ground == ground
            assert solution.figures()["g"][-1:] == [solution.cost] * bool(solution)
        assert maze.ground == bytes([1]) * rows * cols


@pytest.mark.parametrize(("side", "updates", "queries"), [(135, 3, 8), (25, 12, 60)])
def test_mended_jumps_are_those_of_a_fresh_solver(side, updates, queries):
    rng, grid = Random(5), [[1] * side for _ in range(side)]
    flags = {"connectivity": 8, "algorithm": "jps"}
    solver = Solver(Maze.from_rows(grid), **flags)
    cells = rng.sample(oracle.cells(grid), updates)
    for row, col in *cells, cells[0]:
        grid[row][col] = None if grid[row][col] else 1
        solver.update({(row, col): grid[row][col]})
    fresh, free = Solver(Maze.from_rows(grid), **flags), oracle.free_cells(grid)
    for ends in (rng.sample(free, 2) for _ in range(queries)):
        assert described(solver.solve(*ends)) == described(fresh.solve(*ends))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({(0, 1): None, (0, 9): 1}, "0,9 is outside"),
        ({(0, 1): None, (0, 2): 0}, "above 0"),
        ({(0, 1): None, (0, 2): 2}, "jps needs every cell to cost the same"),
    ],
)
def test_an_update_that_is_refused_changes_nothing(changes, message):
    solver = Solver(Maze.from_rows([[1, 1, 1]]), connectivity=8, algorithm="jps")
    with pytest.raises(MazeError, match=message):
        solver.update(changes)
    assert solver.solve((0, 0), (0, 2)).cost == 2
