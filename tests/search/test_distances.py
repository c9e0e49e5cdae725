"""The bound on a flood."""

from astar_cli import Maze, Solver


def test_within_is_inclusive_for_decimals_as_they_are_shown():
    solver = Solver(Maze.from_rows([[1, 0.1, 0.2, 0.000001]]))
    assert solver.distances((0, 0), within=0.3) == [[0, 0.1, 0.3, None]]
    assert Solver(Maze.from_rows([[1, 2**50, 1]])).reach((0, 0), within=2**50).reachable == 2


def test_a_bounded_flood_stops_early():
    counts = []
    solver = Solver(Maze.from_rows([[1] * 300] * 300))
    assert solver.reach((0, 0), within=30, progress=counts.append).reachable == 31 * 32 // 2
    assert 0 < max(counts) < 1000
