"""Worked examples of each feature of a route, and what is refused."""

import math
from array import array
from itertools import pairwise, permutations
from random import Random

import oracle
import pytest

from astar_cli import Maze, MazeError, Solver, parse, solve, trace
from astar_cli.model.metres import MapFrame
from astar_cli.options.rules import HEURISTICS
from astar_cli.search.engines.salesman import good_order
from astar_cli.search.grid import Grid
from astar_cli.search.solver import unsupported_reason
from astar_cli.search.stepper import exploration

OPEN = Maze.from_rows([[1] * 4] * 3, start=(0, 0), goals=[(1, 2)])
ROOMS = parse("+-+-+-+-+\n|S  |E  |\n+ + + + +\n|       |\n+ + + + +\n|       |\n+-+-+-+-+")


def test_a_route_in_each_of_its_forms():
    solution = solve(parse("S#E\n..."))
    assert (solution.moves, solution.commands, solution.turns) == ("DRRU", "F1 L F2 L F1", 2)
    assert (solution.waypoints, solution.length) == ([(0, 0), (1, 0), (1, 2), (0, 2)], 4)
    faced = solve(parse("S#E\n..."), facing="N")
    assert (faced.commands, faced.turns, faced.cost) == ("R180 F1 L F2 L F1", 3, 4)
    slanted = solve(parse("S.#\n##.\n##E"), connectivity=8, corners="squeeze", facing="N")
    assert (slanted.moves, slanted.commands) == ("R DR D", "R F1 R45 F1 R45 F1")
    assert slanted.length == pytest.approx(2 + math.sqrt(2))


def test_a_route_of_no_steps_and_no_route():
    names = ("moves", "commands", "turns", "waypoints", "length")
    still, none = solve(OPEN, goal=(0, 0), facing="E"), solve(parse("S#E"))
    assert [getattr(still, name) for name in names] == ["", "", 0, [(0, 0)], 0]
    assert [getattr(none, name) for name in ("route", *names)] == [None] * 6


def test_h_counts_the_legs_that_are_still_to_come():
    solution = solve(parse("..S.E"), via=(0, 0), turn_cost=5)
    assert solution.figures()["g"] == [0, 1, 2, 13, 14, 15, 16]
    assert solution.figures()["h"] == [6, 5, 4, 3, 2, 1, 0]
    assert solution.figures(slice(2, 4))["f"] == [6, 16]


def test_fewest_turns_on_open_ground_heads_straight_for_the_goal():
    maze = Maze.from_rows([[1] * 200] * 200, start=(0, 0), goals=[(199, 150)])
    for solution in solve(maze, fewest_turns=True), solve(maze, turn_cost=1):
        assert solution.turns == 1
        assert solution.expanded < 3 * solution.steps


@pytest.mark.parametrize("algorithm", ["bfs", "dfs"])
def test_bfs_and_dfs_are_those_of_the_courses(algorithm):
    rng = Random(algorithm)
    names = dict(zip(["NW", "N", "NE", "W", "E", "SW", "S", "SE"], oracle.NEIGHBOURS))
    for connectivity in 40 * [4, 8]:
        grid, start, goal = oracle.random_grid(rng, most=7, costs=rng.choice([(1,), (1, 5)]))
        order, rules = rng.sample(sorted(names), 8), {"connectivity": connectivity}
        maze = Maze.from_rows(grid, start=start, goals=[goal])
        solver = Solver(maze, algorithm=algorithm, order=",".join(order), **rules)
        steps = list(map(names.get, order))
        closed, path = oracle.uninformed(grid, start, goal, steps, algorithm == "dfs", **rules)
        assert [step.closed.cell for step in trace(maze, **solver.rules.as_dict())] == closed
        solution = solver.solve()
        assert (solution.path, solution.expanded) == (path, len(closed))
        if solution:
            assert solution.cost == pytest.approx(oracle.walk(grid, path, **rules))
            uniform = len({cost for row in grid for cost in row} - {None}) == 1
            assert solution.optimal == (algorithm == "bfs" and connectivity == 4 and uniform)


def test_order_settles_the_ties_of_a_star_and_of_its_trace():
    assert [solve(OPEN, order=order).moves for order in ("NSEW", "newS")] == ["RRD", "DRR"]
    first = next(trace(OPEN, order="NSEW"))
    assert [listed.cell for listed in first.opens] == [(1, 0), (0, 1)]


def test_a_new_heuristic_that_overestimates_cannot_claim_to_be_shortest(monkeypatch):
    monkeypatch.setitem(HEURISTICS, "chebyshev", lambda straight, *_: (3 * straight, 0, 0))
    assert solve(OPEN, heuristic="chebyshev", step_costs=(77, 77)).optimal is False


@pytest.mark.parametrize(
    "mover", [{"size": 3}, {"size": 99}, *({"radius": math.sqrt(n)} for n in (1, 2, 5, 13, 999))]
)
def test_the_cells_taken_away_are_those_that_the_mover_cannot_stand_on(mover):
    rng = Random(str(mover))
    for density in 0, 0.01, 0.03, 0.2:
        grid = [[None if rng.random() < density else 1 for _ in range(17)] for _ in range(13)]
        left = oracle.left_for(grid, **mover)
        taken = bytes(bool(grid[r][c]) and not left[r][c] for r, c in oracle.cells(grid))
        assert Grid.checked(Maze.from_rows(grid), **mover).without_clearance == taken


@pytest.mark.parametrize("rows", [3, 6])
@pytest.mark.parametrize("thin", [False, True])
def test_a_mover_as_wide_as_the_grid_fits_and_a_wider_one_does_not(rows, thin):
    maze = Maze.from_rows([[1] * 3] * rows)
    if thin:
        maze = parse("\n+ + + +\n".join(["|     |"] * rows).join(["+-+-+-+\n", "\n+-+-+-+"]))
    ends = {"start": (0, 0), "goal": (rows - 3, 0)}
    assert solve(maze, size=3, **ends).cost == rows - 3
    with pytest.raises(MazeError, match="start 0,0 has no room for a 4x4"):
        solve(maze, size=4, **ends)


def test_a_radius_in_metres_needs_a_frame():
    maze = Maze.from_rows([[None, *[1] * 9]], start=(0, 9), goals=[(0, 7)])
    with pytest.raises(MazeError, match="no scale in metres"):
        solve(maze, radius="0.3m")
    maze.frame = MapFrame(x=0, y=0, yaw=0, resolution=0.05, rows=1)
    solution = solve(maze, radius="0.3m")
    assert (solution.rules.radius, solution.without_clearance) == (6, bytes([0, *[1] * 6, 0, 0, 0]))


def test_a_wide_mover_keeps_out_of_water():
    maze = parse("type octile\nheight 3\nwidth 5\nmap\nA..B.\n..W..\n.....")
    assert solve(maze, size=2).status == "unsolvable"


def test_the_features_respect_thin_walls():
    assert solve(ROOMS, size=2).moves == "DRRU"
    assert solve(ROOMS, smooth=True).waypoints == [(0, 0), (1, 2), (0, 2)]
    assert solve(ROOMS, turn_cost=10, via=(2, 3)).cost == 38


@pytest.mark.parametrize("text", ["S#\n.E", "S.\n#E", "E#\n.S", ".S\nE#"])
def test_a_line_may_not_touch_a_corner_but_a_step_may(text):
    assert len(solve(parse(text), smooth=True).waypoints) == 3
    assert len(solve(parse(text), smooth=True, connectivity=8).waypoints) == 2


@pytest.mark.parametrize("middle", ["+ + +\n| |E|", "+ +-+\n|  E|"])
def test_a_line_may_not_touch_the_end_of_a_thin_wall(middle):
    assert len(solve(parse(f"+-+-+\n|S  |\n{middle}\n+-+-+"), smooth=True).waypoints) == 3


def test_goals_that_the_mover_does_not_fit_on_are_passed_over():
    assert solve(OPEN, size=2, goal=[(2, 0), (1, 2)]).goal == (1, 2)
    assert solve(OPEN, size=2, goal=(2, 3), partial=True).goal == (1, 2)


def test_fifteen_goals_are_toured_exactly_and_more_are_toured_well():
    """Around a ring the best tour is known: to the far end, one way or the other."""
    ring = [[1] * 12, *([1, *[None] * 10, 1] for _ in range(10)), [1] * 12]
    solver = Solver(Maze.from_rows(ring), visit_all=True)
    top, side = [(0, col) for col in range(2, 12)], [(row, 0) for row in (1, 3, 4, 5, 6, 7)]
    exact, good = solver.solve((0, 0), top + side[:5]), solver.solve((0, 0), top + side)
    assert (exact.cost, exact.optimal) == (2 * 6 + 11, True)
    assert (good.cost, good.optimal) == (2 * 7 + 11, False)


def test_a_tour_of_many_goals_visits_them_all_by_legal_steps():
    rng = Random(1)
    grid = [[rng.choice([1, 2, 3]) for _ in range(12)] for _ in range(12)]
    goals = rng.sample(oracle.cells(grid), 30)
    solution = solve(Maze.from_rows(grid), start=(0, 0), goal=goals, visit_all=True, turn_cost=1)
    assert set(goals) <= set(solution.path)
    assert solution.cost == sum(oracle.drive(grid, solution.path, turn_cost=1)[0])


def test_the_good_order_is_near_the_best():
    rng, excess = Random(2), []
    for _ in range(20):
        points = [(rng.random(), rng.random()) for _ in range(7)]

        def length(order, points=points):
            return sum(math.dist(points[a], points[b]) for a, b in pairwise(order))

        order = good_order(array("d", [math.dist(a, b) for a in points for b in points]), 7)
        assert (order[0], sorted(order)) == (0, list(range(7)))
        excess.append(length(order) / min(length((0, *p)) for p in permutations(range(1, 7))))
    assert sum(excess) / len(excess) < 1.02


@pytest.mark.parametrize(
    ("maze", "flags", "message"),
    [
        (OPEN, {"turn_cost": -1}, "turn_cost= is a number from 0"),
        (OPEN, {"turn_cost": 2**53, "facing": "W"}, "2\\^53 or more"),
        (OPEN, {"facing": "up"}, "one of N, E, S, W"),
        (OPEN, {"size": 1.5}, "whole number"),
        (OPEN, {"radius": "wide"}, "radius= is a number"),
        (OPEN, {"smooth": "no"}, "smooth is True or False"),
        (OPEN, {"order": "NSE"}, "each direction once"),
        (OPEN, {"order": "NSEW", "connectivity": 8}, "all eight"),
        (OPEN, {"algorithm": "bfs", "turn_cost": 1}, "bfs takes no notice of turns"),
        (OPEN, {"algorithm": "dfs", "heuristic": "octile"}, "dfs uses no heuristic"),
        (OPEN, {"fewest_turns": True, "weight": 2}, "among shortest paths"),
        (OPEN, {"size": 2, "radius": 1}, "square or round"),
        (OPEN, {"size": 2, "goal": (2, 3)}, "goal 2,3 has no room for a 2x2.*partial=True"),
        (OPEN, {"size": 2, "via": (2, 3)}, "via 2,3 has no room"),
        (OPEN, {"via": (9, 9)}, "via 9,9 is outside"),
        (OPEN, {"via": (1, 1), "visit_all": True}, "give one"),
        (OPEN, {"partial": True, "visit_all": True}, "give one"),
        (parse("#S..E"), {"radius": 1}, "start 0,1 is within radius=1 of a wall"),
        (parse("S2\n3E"), {"smooth": True}, "every cell to cost the same"),
        (ROOMS, {"radius": 1}, "use size="),
        (ROOMS, {"size": 3}, "start 0,0 has no room"),
        (
            Maze.from_rows([[1] * 2002], start=(0, 0), goals=[(0, n) for n in range(2002)]),
            {"visit_all": True},
            "at most 2,000 goals, not 2,001",
        ),
    ],
)
def test_what_does_not_go_together_is_refused_with_the_reason(maze, flags, message):
    with pytest.raises(MazeError, match=message):
        solve(maze, **flags)


def test_the_table_says_why_an_algorithm_does_not_fit():
    assert unsupported_reason(OPEN, algorithm="bfs") is None
    assert "8-way" in unsupported_reason(OPEN, algorithm="jps")


def test_what_cannot_be_watched_is_refused_with_the_reason():
    with pytest.raises(MazeError, match="via= takes many searches"):
        exploration(solve(OPEN, via=(2, 0)))
    with pytest.raises(MazeError, match="visit_all=True takes many searches"):
        exploration(solve(parse("S#E"), visit_all=True))
    with pytest.raises(MazeError, match="many headings"):
        trace(OPEN, turn_cost=1)
    with pytest.raises(MazeError, match="leaps over"):
        trace(OPEN, algorithm="jps", connectivity=8)


def test_a_search_that_minds_turns_shows_the_least_g_of_each_cell():
    shown = exploration(solve(parse("S.\n.E"), turn_cost=5, facing="E"), "g")
    assert shown.values == {0: 0, 1: 1, 2: 6, 3: 7}
