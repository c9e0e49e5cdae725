"""With `max_cost`, exactly the routes that cost at most so much count."""

import math
import pickle
from random import Random

import oracle
import pytest
from rules_oracle import random_level
from shell import astar, records

from astar_cli import Maze, MazeError, Solver, check, compare, explain, load, parse, reach, solve
from astar_cli.search.grid import Grid
from astar_cli.search.heuristics import relaxed_region

EIGHT = {"connectivity": 8}
SHORTEST_SEARCHES = [
    ({}, (1,)),
    (EIGHT, (1,)),
    (EIGHT | {"step_costs": (0.1, 0.15)}, (0.3,)),
    ({}, (1, 2, 9)),
    (EIGHT, (0.1, 0.7, 2.3)),
    (EIGHT | {"algorithm": "jps"}, (1,)),
    ({"algorithm": "dijkstra"}, (1, 5)),
    (EIGHT | {"heuristic": "euclidean", "ties": "oldest"}, (1, 3)),
    ({"all_shortest": True}, (1, 2)),
    ({"heuristic": "landmarks"}, (1, 2, 9)),
    (EIGHT | {"heuristic": "landmarks"}, (0.1, 0.7)),
]
OTHER_SEARCHES = [
    {"algorithm": "greedy"},
    {"algorithm": "bfs"},
    {"algorithm": "dfs"},
    {"weight": 3},
    {"heuristic": "manhattan"},
    {"heuristic": lambda cell, goal: 7 * abs(cell[0] - goal[0])},
]


def moving(flags):
    return {name: flags[name] for name in ("connectivity", "step_costs") if name in flags}


def within(cost, cap):
    return cost <= cap + 1e-9


@pytest.mark.parametrize(("flags", "costs"), SHORTEST_SEARCHES)
def test_the_cap_is_included_and_anything_less_is_not(flags, costs):
    rng = Random(1)
    for most in [9] * 40 + [80]:
        grid, start, goal = oracle.random_grid(rng, most, costs, least=most - 8)
        solver = Solver(Maze.from_rows(grid), **flags)
        least = oracle.distances(grid, start, **moving(flags)).get(goal)
        free = solver.solve(start, goal)
        if least is None:
            assert solver.solve(start, goal, max_cost=1e9).status == "unsolvable"
            continue
        for cap in least, free.cost, least + 0.5:
            assert solver.solve(start, goal, max_cost=cap).path == free.path
        for cap in {least * (1 - 1e-9), least / 2, 0} - {least}:
            assert solver.solve(start, goal, max_cost=cap).status == "unsolvable"
        assert solver.solve(start, goal).path == free.path


@pytest.mark.parametrize("flags", OTHER_SEARCHES)
def test_a_search_that_may_miss_the_shortest_path_loses_no_route(flags):
    rng, replaced = Random(2), 0
    for _ in range(60):
        grid, start, goal = oracle.random_grid(rng, 9, (1, 2, 9))
        solver = Solver(Maze.from_rows(grid), **EIGHT | flags)
        if not (own := solver.solve(start, goal)):
            continue
        least = oracle.distances(grid, start, **EIGHT)[goal]
        assert solver.solve(start, goal, max_cost=own.cost).path == own.path
        assert solver.solve(start, goal, max_cost=least).cost == pytest.approx(least)
        assert not solver.solve(start, goal, max_cost=least - 1e-6)
        replaced += not within(own.cost, least)
    assert replaced


@pytest.mark.parametrize("algorithm", ["astar", "greedy"])
def test_a_partial_route_goes_as_near_as_it_can_for_the_cost(algorithm):
    rng = Random(3)
    for _ in range(150):
        grid, start, goal = oracle.random_grid(rng, 7, (1, 2))
        via = rng.choices(oracle.free_cells(grid), k=rng.choice([0, 1, 2]))
        cap, turn_cost = rng.randint(0, 20), rng.choice([0, 0, 2])
        flags = {"algorithm": algorithm, "turn_cost": turn_cost, "max_cost": cap}
        found = solve(Maze.from_rows(grid), start=start, goal=goal, via=via, partial=True, **flags)
        for made, aim in enumerate([*via, goal]):
            journeys = oracle.journeys(grid, start, via[:made], turn_cost=turn_cost)
            ends = {cell: cost for cell, (cost, _) in journeys.items() if cost <= cap}
            if aim not in ends:
                break
        assert found.status == ("solved" if aim in ends else "partial")
        assert found.cost <= cap
        if not found:
            rank = {end: (abs(end[0] - aim[0]) + abs(end[1] - aim[1]), ends[end]) for end in ends}
            assert rank[found.goal] == (min(rank.values())[0], found.cost) == min(rank.values())


@pytest.mark.parametrize("seed", range(3))
def test_under_rules_with_stops_tours_and_turns(seed):
    rng = Random(seed)
    for _ in range(50):
        level = random_level(rng)
        best, entered = level.dijkstra()
        least = min((best[node][0] for node in best if level.is_end(node)), default=None)
        solver = Solver(parse(level.text, **level.reading), **level.flags)
        query = {"start": level.starts, "goal": level.goals, "via": level.via}
        if least is not None:
            assert solver.solve(**query, max_cost=least).cost == pytest.approx(least), level
        if least == 0:
            continue
        cap = (least or 30) * rng.choice([0.31, 1 - 1e-6])
        failure = solver.solve(**query, max_cost=cap)
        assert failure.status == "unsolvable", level
        assert explain(failure).reachable == sum(within(cost, cap) for cost in entered.values())
        if not level.flags["visit_all"]:
            assert solver.solve(**query, max_cost=cap, partial=True).cost <= cap


@pytest.mark.parametrize(
    ("flags", "costs"),
    [
        *SHORTEST_SEARCHES,
        *((flags, (1,)) for flags in OTHER_SEARCHES),
        ({"turn_cost": 1}, (1,)),
        ({"visit_all": True}, (1,)),
        ({"via": (58, 58)}, (1,)),
        ({"partial": True}, (1,)),
    ],
)
def test_a_goal_that_is_walled_off_floods_nothing(flags, costs):
    rng = Random(4)
    grid = [[rng.choice(costs) for _ in range(120)] for _ in range(120)]
    for down, right in oracle.NEIGHBOURS:
        grid[60 + down][63 + right] = None
    near = sorted(oracle.distances(grid, (60, 60), **moving(flags)).values())
    cap = near[200] + 1e-6
    failure = solve(Maze.from_rows(grid), start=(60, 60), goal=(60, 63), max_cost=cap, **flags)
    why = explain(failure)
    assert not failure
    assert 0 < failure.expanded < 800
    assert why.reachable <= sum(cost <= cap for cost in near)
    assert (why.walls_to_open, why.solvable_with) == (None, None)


def test_the_floods_that_rules_need_stop_at_the_cap():
    maze = parse("Sa" + "." * 50 + "AE", start="S", goal="E", floor=".", door="A=a")
    region, shut = relaxed_region(Grid.checked(maze, max_cost=9), maze.starts)
    assert (region.count(1), shut.count(1)) == (10, 0)


def test_a_query_replaces_the_cap_of_its_solver_across_updates():
    solver = Solver(parse("S....E", start="S", goal="E", floor="."), max_cost=4)
    assert [bool(solver.solve(max_cost=cap)) for cap in (None, 5, math.inf, 0)] == [0, 1, 1, 0]
    solver.update({(0, 2): 0.5, (0, 3): 0.5})
    assert solver.solve().cost == 4
    assert pickle.loads(pickle.dumps(solver.solve(max_cost=3))).rules.max_cost == 3
    assert solver.reach().reachable == 6
    for bad in -1, math.nan, "far":
        with pytest.raises(MazeError, match="max_cost= is a number from 0"):
            solver.solve(max_cost=bad)


def test_the_key_in_astar_toml_caps_solve_alone(tmp_path):
    (path := tmp_path / "row.txt").write_text("#######\n#S...E#\n#######\n")
    (tmp_path / "astar.toml").write_text("max-cost = 3")
    assert records("solve", path)[0]["status"] == "unsolvable"
    assert records("solve", path, "--max-cost", 4)[0]["cost"] == 4
    maze = load(path)
    assert not solve(maze)
    assert check(maze, "RRRR")
    assert reach(maze).reachable == 5
    assert compare(maze).status == "solved"


def test_the_report_says_that_there_is_no_path_within_the_cap():
    maze = "#######\n#S...E#\n#######\n"
    result = astar("solve", "--max-cost", 2.5, stdin=maze)
    assert result.returncode == 1
    assert "#S░! E#" in result.stdout.replace(".", " ")
    assert "No path within 2.5 from 1,1 to 1,5" in result.stdout
    assert "3 cells can be reached within 2.5." in result.stdout
    assert "Opening" not in result.stdout


def test_a_tour_that_is_not_surely_the_best_does_not_claim_that_there_is_none():
    maze, goals = Maze.from_rows([[1] * 17]), [(0, col) for col in range(17) if col != 8]
    many = solve(maze, start=(0, 8), goal=goals, visit_all=True, max_cost=23)
    few = solve(maze, start=(0, 8), goal=goals[::15], visit_all=True, max_cost=23)
    assert "there may be such a tour" in explain(many).problem
    assert explain(few).problem == "each goal is within 23, but no tour of them all is"
