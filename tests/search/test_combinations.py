"""Every feature of a route, alone and with the others, against brute force."""

import math
from itertools import accumulate, pairwise, permutations
from random import Random
from typing import NamedTuple

import oracle
import pytest

from astar_cli import Maze, Solver, solve
from astar_cli.search.diagnosis import diagnose
from astar_cli.search.judge import Judge

CELL_COSTS = [(1,), (1,), (2.5,), (1, 2, 3), (0.1, 0.2, 0.3), (0, 1)]
STEP_COSTS = [(1, math.sqrt(2)), (10, 14), (1, 1), (0.1, 0.2)]


class Case(NamedTuple):
    solver: Solver
    left: list  # the grid that is left for the mover
    start: tuple
    goals: list
    via: list
    moving: dict  # the oracle's rules
    turning: dict

    def best(self):
        """The least cost and turns of each cell, as the end of a journey."""
        wanted = self.goals if self.solver.rules.visit_all else ()
        return oracle.journeys(
            self.left, self.start, self.via, wanted, **self.moving | self.turning
        )


def cases(seed, count=60, stops=0, goals=(1, 1, 3), **flags):
    rng = Random(str(seed))
    while count:
        costs = rng.choice(CELL_COSTS[:3] if flags.get("smooth") else CELL_COSTS)
        grid, _, _ = oracle.random_grid(rng, most=7, least=2, costs=costs)
        mover = rng.choice([{}, {}, {}, {"size": 2}, {"radius": rng.choice([1, 1.5])}])
        left = oracle.left_for(grid, **mover)
        if not (free := oracle.free_cells(left)):
            continue
        moving = {
            "connectivity": rng.choice([4, 8]),
            "corners": rng.choice(["avoid", "cut", "squeeze"]),
            "step_costs": rng.choice(STEP_COSTS),
        }
        turning = {
            "turn_cost": rng.choice([0, 0, 0.3, 1, 7, 1000]),
            "facing": rng.choice(list(oracle.HEADINGS)),
        }
        searching = {
            "fewest_turns": rng.random() < 0.5,
            "heuristic": rng.choice(["auto", "auto", "euclidean", "zero"]),
            "ties": rng.choice(["newest", "oldest"]),
            "order": rng.choice([None, "S,SW,W,NW,N,NE,E,SE"]),
        }
        values = [value for row in grid for value in row]
        ground = bytes(value is not None for value in values)
        maze = Maze(len(grid), len(grid[0]), ground, costs=[value or 0 for value in values])
        solver = Solver(maze, **mover | moving | turning | searching | flags)
        for _ in range(2):
            ends = rng.choice(free), rng.choices(free, k=rng.choice(goals))
            yield Case(solver, left, *ends, rng.choices(free, k=stops), moving, turning)
        count -= 1


def check_route(case, solution, cost, turns):
    path = list(solution.path)
    costs, turned = oracle.drive(case.left, path, **case.moving | case.turning)
    assert path[0] == case.start
    assert solution.cost == pytest.approx(cost) == sum(costs)
    assert solution.route.costs == pytest.approx(costs)
    assert solution.turns == turned
    assert turned == turns or not case.solver.rules.fewest_turns
    g, h, f = solution.figures().values()
    assert g == pytest.approx(list(accumulate(costs, initial=0)))
    assert f == pytest.approx([a + b for a, b in zip(g, h)])
    assert not solution or max(f) == pytest.approx(cost)  # so H never overestimated


def least(journeys):
    return min(journeys, key=lambda best: (round(best[0], 9), best[1]), default=None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("stops", [0, 1, 3])
def test_stops_and_turns_are_as_cheap_as_brute_force_finds(seed, stops):
    for case in cases((seed, stops), stops=stops):
        solution, best = case.solver.solve(case.start, case.goals, via=case.via), case.best()
        expected = least(best[goal] for goal in case.goals if goal in best)
        assert solution.status == ("solved" if expected else "unsolvable")
        if expected:
            check_route(case, solution, *expected)
            assert solution.optimal
            assert solution.goal in case.goals
            assert [solution.path[step] for step in solution.stop_steps] == case.via
            assert Judge(solution).cells(solution.path).status == "shortest"


@pytest.mark.parametrize("seed", range(3))
def test_a_tour_is_as_cheap_as_brute_force_finds(seed):
    for case in cases(seed, count=30, goals=(1, 2, 3, 4), visit_all=True):
        solution, expected = case.solver.solve(case.start, case.goals), least(case.best().values())
        assert bool(solution) == bool(expected)
        if expected:
            check_route(case, solution, *expected)
            assert solution.optimal
            assert set(case.goals) <= set(solution.path)


def test_a_tour_with_turns_is_the_best_order_of_stops(monkeypatch):
    """A flood that stops as soon as it may must still wait for the dearer headings."""
    monkeypatch.setattr("astar_cli.search.floods.EXPANSIONS_PER_RUN", 1)
    rng = Random(1)
    for _ in range(80):
        grid = [[None if rng.random() < 0.15 else 1 for _ in range(8)] for _ in range(8)]
        start, *goals = rng.sample(oracle.free_cells(grid), 4)
        tour = solve(Maze.from_rows(grid), start=start, goal=goals, visit_all=True, turn_cost=9)
        solver = Solver(Maze.from_rows(grid), turn_cost=9)
        costs = [solver.solve(start, last, via=via).cost for *via, last in permutations(goals)]
        assert tour.cost == (None if None in costs else min(costs))


@pytest.mark.parametrize("connectivity", [4, 8])
def test_rounding_hides_no_straighter_path(connectivity):
    rng = Random(connectivity)
    for _ in range(40):
        grid, start, goal = oracle.random_grid(rng, 12, costs=(0.1,) * 9 + (0.7,), least=8)
        rules = {"connectivity": connectivity}
        solution = solve(Maze.from_rows(grid), start=start, goal=goal, fewest_turns=True, **rules)
        assert solution.turns == oracle.journeys(grid, start, **rules).get(goal, (None, None))[1]


@pytest.mark.parametrize("stops", [0, 2])
def test_a_partial_path_ends_at_the_cheapest_of_the_nearest_cells(stops):
    rng, checked = Random(stops), 0
    for case in cases(stops, count=150, stops=stops):
        goals = rng.sample(oracle.cells(case.left), 2)
        solution = case.solver.solve(case.start, goals, via=case.via, partial=True)
        reached, made = oracle.distances(case.left, case.start, **case.moving), []
        for stop in case.via:
            if stop not in reached:
                goals = [stop]
                break
            made.append(stop)
        assert solution.status == ("solved" if reached.keys() & goals else "partial")
        if solution:
            continue
        empty = [[1] * len(case.left[0]) for _ in case.left]
        to_goals = [oracle.distances(empty, goal, **case.moving) for goal in goals]
        away = {cell: round(min(to[cell] for to in to_goals), 9) for cell in reached}
        nearest = [cell for cell in reached if away[cell] == min(away.values())]
        best = case._replace(via=made).best()
        check_route(case, solution, *least(map(best.get, nearest)))
        assert solution.goal in nearest
        assert diagnose(solution).closest == solution.goal
        checked += 1
    assert checked > 30


@pytest.mark.parametrize("stops", [0, 2])
def test_smoothed_lines_touch_no_wall_and_skip_no_stop(stops):
    for case in cases(stops, count=200, stops=stops, smooth=True):
        solution = case.solver.solve(case.start, case.goals, via=case.via)
        if not solution:
            continue
        corners, steps = list(solution.waypoints), set(pairwise(solution.path))
        assert (corners[0], corners[-1]) == (case.start, solution.goal)
        assert set(case.via) <= set(corners)
        assert all(line in steps or oracle.in_sight(case.left, *line) for line in pairwise(corners))
        assert solution.length == pytest.approx(sum(math.dist(*line) for line in pairwise(corners)))
        assert solution.length <= solution.path.length + 1e-9
        if not stops and not case.solver.rules.radius:
            assert not any(oracle.in_sight(case.left, *pair) for pair in zip(corners, corners[2:]))
            assert len(corners) <= 2 or not oracle.in_sight(case.left, case.start, solution.goal)


@pytest.mark.parametrize("radius", [0.9, 1.4, 1.9, 2.9, 3])
def test_smoothed_lines_keep_the_radius_and_are_not_broken_needlessly(radius):
    rng, lines = Random(radius), 0
    for _ in range(60):
        grid = [[None if rng.random() < 0.015 else 1 for _ in range(20)] for _ in range(20)]
        walls = set(oracle.cells(grid)).difference(oracle.free_cells(grid))
        left = oracle.left_for(grid, radius=radius)
        start, goal = rng.sample(oracle.free_cells(left), 2)
        solution = solve(Maze.from_rows(grid), start=start, goal=goal, radius=radius, smooth=True)

        def is_clear(line, walls=walls):
            return all(oracle.distance_to_line(wall, *line) > radius for wall in walls)

        corners, steps = list(solution.waypoints or ()), set(pairwise(solution.path))
        assert all(line in steps or is_clear(line) for line in pairwise(corners))
        if oracle.in_sight(left, start, goal) and is_clear((start, goal)):
            assert corners == [start, goal]
        lines += len(corners) > 2
    assert lines > 5


@pytest.mark.parametrize("seed", range(2))
def test_distances_agree_on_every_cell(seed):
    for case in cases(seed):
        costs = {cell: cost for cell, (cost, _) in case.best().items()}
        rows = case.solver.distances(case.start)
        found = {(r, c): rows[r][c] for r, c in oracle.cells(rows) if rows[r][c] is not None}
        assert found == pytest.approx(costs)
        within = sorted(found.values())[len(found) // 2]
        near = {cell: cost for cell, cost in found.items() if round(cost, 9) <= round(within, 9)}
        reach = case.solver.reach(case.start, within=within)
        assert [reach.cost(cell) for cell in oracle.cells(rows)] == list(
            map(near.get, oracle.cells(rows))
        )
        assert (reach.reachable, reach.max_cost) == (len(near), pytest.approx(within))
        assert reach.farthest == next(cell for cell in near if near[cell] == pytest.approx(within))


@pytest.mark.parametrize("flags", [{"algorithm": "greedy"}, {"weight": 3}])
def test_a_search_without_a_guarantee_still_makes_its_stops_and_pays_for_its_turns(flags):
    for case in cases(flags, stops=2, fewest_turns=False, heuristic="auto", **flags):
        solution = case.solver.solve(case.start, case.goals, via=case.via)
        assert bool(solution) == bool(case.best().keys() & case.goals)
        if solution:
            costs, _ = oracle.drive(case.left, solution.path, **case.moving | case.turning)
            assert (solution.cost, solution.optimal) == (pytest.approx(sum(costs)), False)
            assert [solution.path[step] for step in solution.stop_steps] == case.via


@pytest.mark.parametrize("stops", [0, 2])
def test_a_wandering_route_is_judged_as_the_oracle_judges_it(stops):
    rng, verdicts = Random(stops), set()
    for case in cases(stops, count=150, stops=stops):
        shortest = case.solver.solve(case.start, case.goals, via=case.via)
        cells = list(shortest.path) or [case.start]
        if step := rng.randrange(len(cells)):
            down, right = rng.choice(oracle.NEIGHBOURS)
            cells[step] = cells[step][0] + down, cells[step][1] + right
        legal = [b in dict(oracle.moves(case.left, a, **case.moving)) for a, b in pairwise(cells)]
        bad = legal.index(False) + 1 if False in legal else None
        costs, turns = oracle.drive(case.left, cells[:bad], **case.moving | case.turning)
        verdict = Judge(shortest).cells(cells)
        assert (verdict.step, verdict.route.path) == (bad, cells[:bad])
        assert verdict.route.costs == pytest.approx(costs)
        if shortest and verdict.status != "illegal":
            assert cells[-1] in case.goals
            assert verdict.cost == pytest.approx(sum(costs))
            as_straight = turns == shortest.turns or not shortest.rules.fewest_turns
            assert bool(verdict) == (sum(costs) == pytest.approx(shortest.cost) and as_straight)
        verdicts.add((bad is None, verdict.status))
    assert len(verdicts) == 4  # a bad step, ending short, longer and shortest
