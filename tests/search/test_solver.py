"""The Python API's contract, its limits, and the faults that other pathfinders are known for."""

import math
import sys
from importlib import import_module
from pathlib import Path
from threading import Thread

import pytest

import astar_cli
from astar_cli import Maze, MazeError, Solver, parse, solve
from astar_cli.search.engines import kernel

OPEN = Maze.from_rows([[1, 1, 1], [1, None, 1]])


def test_the_kernel_runs_in_the_mode_asked_for(kernel_mode):
    root = Path(astar_cli.__file__).parents[1]
    sources = (types.relative_to(root).with_suffix("") for types in root.glob("astar_cli/**/*.pxd"))
    modules = [import_module(".".join(source.parts)) for source in sources]
    compiled = {not module.__file__.endswith(".py") for module in modules}
    assert compiled == {kernel.COMPILED}
    if kernel_mode:
        assert compiled == {kernel_mode == "compiled"}


def test_the_example_of_the_readme():
    solution = solve(parse("%%%%%%%\n%ooooo%\n%oo#oo%\n%Ao#oB%\n%oo#oo%\n%ooooo%\n%%%%%%%"))
    assert (solution.cost, solution.steps, solution.expanded, solution.opened) == (56, 4, 9, 18)
    assert solution.path == [(3, 1), (2, 2), (1, 3), (2, 4), (3, 5)]
    assert solution.path[-2:] == [(2, 4), (3, 5)]
    assert solution.figures()["h"] == [40, 34, 28, 14, 0]


@pytest.mark.parametrize(
    ("pitfall", "text", "flags", "cost"),
    [
        ("stops on first seeing the goal", "S.\n.9", {"goal": (1, 1)}, 100),
        ("never improves an open cell", "S...\n#.#E", {}, 34),
        ("manhattan with diagonals", "...#..E\n.......\n.#.....\nS......", {}, 72),
        ("charges for the start", "9..E", {"start": (0, 0)}, 30),
        ("takes a dear cell for a wall", "S2E\n.#.\n...", {"connectivity": 4}, 30),
        ("leaks through a diagonal wall", "S#\n#E", {}, None),
        ("will not squeeze when asked", "S#\n#E", {"corners": "squeeze"}, 14),
        ("cuts a corner when told not to", "S#\n.E", {"corners": "avoid"}, 20),
        ("wraps round the edge", ".#S\nE#.", {"corners": "squeeze"}, None),
        ("swaps rows and columns", "S\n.\n.\nE", {}, 30),
        ("loses a one-step path", "SE", {}, 10),
        ("fails when start is goal", "SE", {"goal": (0, 0)}, 0),
    ],
)
def test_pitfalls(pitfall, text, flags, cost):
    flags = {"connectivity": 8, "step_costs": (10, 14), **flags}
    assert solve(parse(text, format="tiles"), **flags).cost == cost


def test_the_heuristic_is_scaled_by_the_cheapest_cell():
    maze = Maze.from_rows([[1] * 6, [0.1] * 6])
    assert solve(maze, start=(0, 0), goal=(0, 5)).cost == 1.6


def test_whole_costs_stay_exact_past_32_bits_and_are_refused_past_53():
    assert (
        solve(Maze.from_rows([[1, 2**51, 2**51, 1]]), start=(0, 0), goal=(0, 3)).cost == 2**52 + 1
    )
    with pytest.raises(MazeError, match="2\\^53"):
        solve(Maze.from_rows([[1, 2**52, 2**52, 1]]), start=(0, 0), goal=(0, 3))
    detour = Maze.from_rows([[1, 1e99, 1], [1, 1, 1]])
    assert solve(detour, start=(0, 0), goal=(0, 2)).cost == 4


@pytest.mark.parametrize("unvisited", [None, 2, 2.5])
def test_a_solver_outlasts_its_query_counter_and_keeps_old_solutions_whole(unvisited):
    solver = Solver(Maze.from_rows([[1, 1, 1, unvisited], [1, None, 1, None]]))
    first = solver.solve((1, 0), (1, 2))
    assert {solver.solve((0, n % 3), (0, 0)).cost - n % 3 for n in range(9000)} == {0}
    assert first.path == [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2)]
    assert first.figures()["g"] == [0, 1, 2, 3, 4]


def test_a_long_search_reports_progress():
    counts = []
    Solver(Maze.from_rows([[1] * 250] * 250), algorithm="dijkstra").solve(
        (0, 0), (249, 249), progress=counts.append
    )
    assert counts
    assert counts == sorted(set(counts))


@pytest.mark.parametrize("callback", ["progress", "heuristic"])
def test_a_callback_that_uses_its_own_solver_is_refused_and_the_search_goes_on(callback):
    refusals, costs = [], []

    def meddle(*_):
        for use in lambda: solver.solve((0, 0), (0, 1)), lambda: solver.update({(0, 1): None}):
            try:
                use()
            except MazeError as error:
                refusals.append(str(error))
        return 0

    if callback == "progress":
        solver = Solver(Maze.from_rows([[1] * 60_000]))
    else:
        solver = Solver(Maze.from_rows([[1] * 5]), heuristic=meddle)
    last = solver.maze.cols - 1

    def search_twice():
        costs.extend(solver.solve((0, 0), (0, last), progress=meddle).cost for _ in range(2))

    thread = Thread(target=search_twice, daemon=True)  # so that a deadlock fails, and does not hang
    thread.start()
    thread.join(30)
    assert costs == [last, last]
    assert len(refusals) >= 4
    assert all("a Solver of its own" in refusal for refusal in refusals)


def test_a_long_path_needs_no_recursion():
    length = 3 * sys.getrecursionlimit()
    assert (
        solve(Maze.from_rows([[1] * length]), start=(0, 0), goal=(0, length - 1)).steps
        == length - 1
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"start": (1, 1)}, "start 1,1 is on a wall"),
        ({"goal": (2, 0)}, "outside the grid.*goal=.0, 2."),
        ({"goal": (-1, 0)}, "outside the grid"),
        ({"start": (0.5, 0)}, "must be a cell"),
        ({"goal": "Z"}, "no cell holds 'Z'; goal= is"),
        ({"goal": []}, "no goal"),
        ({"connectivity": 6}, "one of 4, 8"),
        ({"step_costs": (1, 3)}, "diagonal <= 2"),
        ({"step_costs": (math.nan, 1)}, "0 < straight"),
        ({"step_costs": "ten"}, "STRAIGHT,DIAGONAL"),
        ({"weight": 0.5}, "from 1"),
        ({"weight": math.inf}, "from 1"),
        ({"algorithm": "dijkstra", "heuristic": "octile"}, "no heuristic"),
        ({"algorithm": "greedy", "weight": 2}, "not use both"),
        ({"algorithm": "jps"}, "8-way"),
        ({"algorithm": "jps", "connectivity": 8, "weight": 2}, "never overestimates"),
        ({"algorithm": "jps", "connectivity": 8, "heuristic": "manhattan"}, "never overestimates"),
    ],
)
def test_bad_arguments_are_refused_before_the_search(flags, message):
    with pytest.raises(MazeError, match=message):
        solve(OPEN, **{"start": (0, 0), "goal": (0, 2), **flags})


def test_a_maze_that_wants_all_its_goals_is_not_solved_for_the_nearest():
    maze = Maze.from_rows([[1] * 4], start=(0, 1), goals=[(0, 0), (0, 3)])
    maze.wants_all_goals = True
    with pytest.raises(MazeError, match=r"2 dots; give visit_all=True .* or goal='\.' for"):
        solve(maze)
    assert solve(maze, goal=maze.goals).cost == 1


def test_jps_refuses_terrain():
    with pytest.raises(MazeError, match="cost the same"):
        solve(parse("S2\n3E"), connectivity=8, algorithm="jps")


@pytest.mark.parametrize("rows", [[], [[]], [[1], [1, 1]], [[0]], [[-1]], [["#"]], [1, 2], 5])
def test_from_rows_refuses_what_is_no_maze(rows):
    with pytest.raises(MazeError):
        Maze.from_rows(rows)


@pytest.mark.parametrize("bad", [(0, 1), (5, 5), "far"])
def test_from_rows_blames_the_end_that_is_at_fault(bad):
    with pytest.raises(MazeError, match=r"^the goal "):
        Maze.from_rows([[1, None, 1]], start=(0, 0), goals=[(0, 2), bad])
    with pytest.raises(MazeError, match=r"^the start "):
        Maze.from_rows([[1, None, 1]], start=bad, goals=[(0, 2)])


@pytest.mark.parametrize(
    "parts",
    [
        {"ground": b"\1"},
        {"ground": b"\1" * 4, "lattice": b"\1" * 9},
        {"ground": b"\1" * 4, "costs": [1.0]},
    ],
)
def test_buffers_of_the_wrong_size_never_reach_the_kernel(parts):
    with pytest.raises(MazeError, match="size"):
        Maze(2, 2, **parts)


def test_the_constructor_takes_any_sequence_of_costs_from_zero():
    assert solve(Maze(2, 2, b"\1" * 4, costs=[1, 0, 1, 2]), start=(0, 0), goal=(1, 1)).cost == 2
    assert solve(Maze(1, 3, b"\1\1\1", costs=[0, 0, 0]), start=(0, 0), goal=(0, 2)).cost == 0
    assert solve(Maze(1, 3, b"\1\1\1", costs=[1, 2, 3]), start=(0, 0), goal=(0, 2)).cost == 5
    with pytest.raises(MazeError, match="cost must lie"):
        solve(Maze(1, 3, b"\1\1\1", costs=[1, -5, 3]), start=(0, 0), goal=(0, 2))
