"""A user's `successors` and `is_goal`, against a plain Dijkstra over the same states."""

import io
import math
import pickle
from heapq import heappop, heappush
from itertools import count, product
from random import Random

import numpy
import pytest

from astar_cli import (
    Maze,
    MazeError,
    Rule,
    Solver,
    check,
    draw,
    explain,
    parse,
    reach,
    save,
    solve,
)

ROWS, COLS, STATES = 4, 5, 3
CELLS = list(product(range(ROWS), range(COLS)))
FIELD = parse("S....\n.#...\n....E")


class Table(Rule):
    """Random moves, among them waits, free ones, and ones onto walls and off the grid."""

    start = 0

    def __init__(self, rng):
        def move(row, col):
            there = row + rng.randint(-2, 2), col + rng.randint(-2, 2)
            return there, rng.randrange(STATES), rng.choice([0, 1, 1, 2, 0.25, 7])

        self.moves = {
            (state, cell): [move(*cell) for _ in range(rng.choice([2, 3, 4, 30]))]
            for state in range(STATES)
            for cell in CELLS
        }

    def successors(self, state, here):
        return self.moves[state, here]


def random_case(seed):
    rng = Random(seed)
    costs = rng.choice([[1], [3], [1, 2, 0.5]])
    rows = [[rng.choice([None, *costs * 4]) for _ in range(COLS)] for _ in range(ROWS)]
    floor = [(row, col) for row, col in CELLS if rows[row][col]]
    return rng, Maze.from_rows(rows), floor, Table(rng)


def dijkstra(rule, floor, starts, via=(), to_visit=()):
    """The least cost of each (cell, state, stops made, goals left)."""

    def node(cell, state, made, left):
        while made < len(via) and via[made] == cell:
            made += 1
        return cell, state, made, left - {cell}

    order, costs = count(), {}
    heap = [(0, next(order), node(start, rule.start, 0, frozenset(to_visit))) for start in starts]
    while heap:
        g, _, here = heappop(heap)
        if here not in costs:
            costs[here] = g
            for there, state, cost in rule.successors(here[1], here[0]):
                if there in floor:
                    heappush(heap, (g + cost, next(order), node(there, state, *here[2:])))
    return costs


def assert_follows(rule, solution):
    nodes = list(zip(solution.path, solution.states, strict=True))
    assert solution.states[0] == rule.start
    for (here, state), after, cost in zip(nodes, nodes[1:], solution.route.costs):
        assert (*after, cost) in rule.successors(state, here)


@pytest.mark.parametrize("has_own_goal", [False, True])
@pytest.mark.parametrize(
    "flags",
    [{}, {"connectivity": 8}, {"step_costs": (10, 14)}, {"ties": "oldest"}, {"max_cost": 2}],
)
def test_costs_are_those_of_a_plain_dijkstra(flags, has_own_goal):
    statuses = set()
    for seed in range(30):
        rng, maze, floor, rule = random_case(seed)
        starts, goals, via = (rng.sample(floor, rng.randint(n, 2)) for n in (1, 1, 0))
        ends = set(product(goals, range(STATES)))
        if has_own_goal:
            ends, goals = {(goals[0], 1), (goals[-1], 2)}, None
            rule.is_goal = lambda state, cell, ends=ends: (cell, state) in ends
        costs = dijkstra(rule, floor, starts, via)
        ways = [g for node, g in costs.items() if node[:2] in ends and node[2] == len(via)]
        least = min((g for g in ways if g <= flags.get("max_cost", math.inf)), default=None)
        query = {"start": starts, "goal": goals, "via": via, "rule": rule}
        solution = solve(maze, **query, **flags)
        assert (solution.cost, bool(solution)) == (least, least is not None), seed
        statuses.add(solution.status)
        if solution:
            assert solution.optimal
            assert_follows(rule, solution)
            assert check(maze, list(solution.path), **query).status == "shortest"
        else:
            assert solution.states is None
            assert "No path" in draw(solution, stats=True)
    assert statuses == {"solved", "unsolvable"}


@pytest.mark.parametrize(
    "flags",
    [*({"algorithm": name} for name in ("bfs", "dfs", "greedy")), {"heuristic": "manhattan"}],
)
def test_other_searches_find_a_legal_route_and_promise_nothing(flags):
    for seed in range(20):
        _, maze, floor, rule = random_case(seed)
        solution = solve(maze, start=floor[0], goal=floor[-1], rule=rule, **flags)
        assert bool(solution) == any(n[0] == floor[-1] for n in dijkstra(rule, floor, floor[:1]))
        if solution:
            assert solution.optimal is False
            assert_follows(rule, solution)


def test_reach_tours_and_partial_routes_agree_with_it():
    for seed in range(30):
        rng, maze, floor, rule = random_case(seed)
        start, *goals = rng.sample(floor, 4)
        costs, within = dijkstra(rule, floor, [start], to_visit=goals), rng.choice([None, 1.25])
        least = {node[0]: g for node, g in reversed(costs.items())}
        near = {cell: g for cell, g in least.items() if within is None or g <= within}
        found = reach(maze, start=start, within=within, require=goals, rule=rule)
        assert {cell: found.cost(cell) for cell in CELLS} == dict.fromkeys(CELLS) | near
        assert set(found.missed) == set(goals) - set(near)
        tour = solve(maze, start=start, goal=goals, visit_all=True, rule=rule)
        assert tour.cost == min((g for node, g in costs.items() if not node[3]), default=None)
        partial = solve(maze, start=start, goal=goals[0], partial=True, rule=rule)
        nearest = min(abs(r - goals[0][0]) + abs(c - goals[0][1]) for r, c in least)
        assert sum(abs(a - b) for a, b in zip(partial.goal, goals[0])) == nearest
        assert partial.cost == least[partial.goal]


def test_traps_are_the_cells_of_nodes_that_lead_to_no_exit():
    with_traps = 0
    for seed in range(30):
        rng, maze, floor, rule = random_case(seed)
        start, way_out = rng.sample(floor, 2)
        rule.is_goal = lambda state, cell: True  # only an exit counts
        for state in range(STATES):
            rule.moves[state, way_out] = []
        traps = set()
        for cell, state, *_ in dijkstra(rule, floor, [start]):
            rule.start = state
            if all(node[0] != way_out for node in dijkstra(rule, floor, [cell])):
                traps.add(cell)
        rule.start = 0
        assert reach(maze, start=start, escape=way_out, rule=rule).traps == sorted(traps), seed
        with_traps += bool(traps)
    assert 0 < with_traps < 30


class Script(Rule):
    """One move from each cell of a route to the next."""

    start = 0

    def __init__(self, *cells):
        self.cells = cells

    def successors(self, state, here):
        return [(cell, state + 1, 1) for cell in self.cells[state : state + 1]]


WINDING = Script((0, 1), (0, 1), (0, 1), (0, 2), (1, 3), (2, 0), (2, 4))


def test_waits_and_jumps_in_each_form_of_a_route():
    solution = solve(FIELD, rule=WINDING)
    assert (solution.moves, solution.commands) == ("R..RJJJ", "F1 . . F1 J J J")
    assert (solution.steps, solution.turns, solution.length) == (7, 0, 2)
    assert solution.waypoints == [(0, 0), (0, 1), (0, 2), (1, 3), (2, 0), (2, 4)]
    assert solve(FIELD, rule=WINDING, connectivity=8).moves == "R . . R DR J J"
    assert pickle.loads(pickle.dumps(solution)).states == list(range(8))
    assert solve(FIELD).states is None


def test_a_drawing_marks_only_the_cells_that_the_mover_stands_on():
    solution = solve(FIELD, rule=WINDING)
    assert draw(solution) == "S**..\n.#.*.\n*...E\n"
    report = draw(solution, stats=True)
    assert "Links taken: 0,2 to 1,3; 1,3 to 2,0; 2,0 to 2,4" in report
    assert "The rule gives the moves" in report
    save(solution, picture := io.BytesIO())
    assert picture.getvalue().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("cells", "step", "problem"),
    [
        ([(0, 0), (0, 1), (0, 2)], 2, "the rule has no move from 0,1 to 0,2"),
        ([(0, 0), (0, 0)], 1, "the rule allows no wait at 0,0"),
        ([(0, 0), (1, 1)], 1, "1,1 is a wall"),
        ([(0, 0), (-1, 0)], 1, "0,0 to -1,0 leaves the grid"),
        ("(0, 0), (0, 1), (0, 1)", None, "it stops at 0,1, short of the goal 2,4"),
    ],
)
def test_check_says_where_a_list_of_cells_goes_wrong(cells, step, problem):
    verdict = check(FIELD, cells, rule=WINDING)
    assert (verdict.status, verdict.step, verdict.problem) == ("illegal", step, problem)


@pytest.mark.parametrize("answer", ["R..RJJJ", "RRRRDD", "S**..\n.#.*.\n*...E", "0,0 0,1,2"])
def test_check_takes_only_cells(answer):
    with pytest.raises(MazeError, match="an answer is a list of cells"):
        check(FIELD, answer, rule=WINDING)


class ThreeSteps(Rule):
    start = 0

    def step(self, state, here, there):
        return min(state + 1, 4)

    def is_goal(self, state, cell):
        return state == 3 and cell[1] == 3


def test_is_goal_works_with_the_grids_steps_and_the_built_in_rules():
    maze = parse("S1#1.\n.....", portal="1")
    assert not solve(maze, rule=ThreeSteps(), via=(1, 0))
    solution = solve(maze, rule=ThreeSteps(), turn_cost=1, all_shortest=True)
    assert (solution.moves, solution.states, solution.path_count) == ("RPD", [0, 1, 2, 3], 1)
    assert check(maze, "RPD", rule=ThreeSteps())
    assert "does not accept" in check(maze, "RP", rule=ThreeSteps()).problem
    assert draw(solution, show="g").startswith("S0")


def test_a_start_may_be_the_goal_and_accepts_still_counts():
    rule = Rule()
    rule.is_goal = lambda state, cell: True
    assert solve(FIELD, rule=rule).path == [(0, 0)]
    rule.accepts = lambda state: False
    failure = solve(FIELD, rule=rule)
    assert (bool(failure), explain(failure).reachable) == (False, 14)
    assert "No path from 0,0 to a goal of the rule" in draw(failure, stats=True)


@pytest.mark.parametrize(("text", "goal"), [("S....", None), ("S...E", (0, 4))])
def test_h_is_zero_unless_a_heuristic_is_given(text, goal):
    asked = set()

    def heuristic(cell, goal):
        asked.add(goal)
        return abs(3 - cell[1])

    assert solve(parse(text), rule=ThreeSteps()).figures()["h"] == [0, 0, 0, 0]
    informed = solve(parse(text), rule=ThreeSteps(), heuristic=heuristic)
    assert (informed.figures()["h"], asked) == ([3, 2, 1, 0], {goal})


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([((0, 1), 0, -1)], "a number from 0, not -1"),
        ([((0, 1), 0, math.nan)], "a number from 0, not nan"),
        ([((0, 1), 0, math.inf)], "a number from 0, not inf"),
        ([((0, 1), 0, "1")], "a number from 0, not '1'"),
        ([((0, 1), [0], 1)], r"must be hashable, and \[0\] is not"),
        ([(None, 0, 1)], "a cell, .* not None"),
        ([((0, 1.0), 0, 1)], r"a cell, .* not \(0, 1.0\)"),
        ([(0, 1)], r"\(there, next_state, cost\) for each move, not \(0, 1\)"),
        (None, "a list of moves, or yield them, not None"),
    ],
)
def test_a_bad_move_gets_one_error_and_leaves_the_solver_usable(moves, message):
    rule = Rule()
    given = [moves]
    rule.successors = lambda state, here: given[0]
    solver = Solver(FIELD, rule=rule)
    with pytest.raises(MazeError, match=message):
        solver.solve()
    given[0] = [((10**30, 0), 0, 1), (numpy.array([2, 4]), None, numpy.float32(1.5))]
    assert solver.solve().cost == 1.5


def test_an_unhashable_state_from_step_is_refused_too():
    rule = Rule()
    rule.step = lambda state, here, there: {there}
    with pytest.raises(MazeError, match="must be hashable"):
        solve(FIELD, rule=rule)


def test_the_rules_own_exception_reaches_the_caller():
    class Broken(Rule):
        def successors(self, state, here):
            yield here, len(None), 1

    with pytest.raises(TypeError, match="has no len"):
        solve(FIELD, rule=Broken())


def test_a_move_onto_a_wall_that_an_update_has_built_is_dropped():
    solver = Solver(FIELD, rule=WINDING)
    assert solver.solve()
    solver.update({(1, 3): None})
    assert not solver.solve()


@pytest.mark.parametrize(
    ("maze", "flags", "message"),
    [
        (parse("SkDE", door="D=k"), {}, "do not work with doors"),
        (parse("+--+--+\n|S  E |\n+--+--+"), {}, "walls drawn between cells"),
        (FIELD, {"wrap": True}, "do not work with wrap="),
        (FIELD, {"turn_cost": 1}, "do not work with turn_cost="),
        (FIELD, {"margin": 2}, "do not work with margin="),
        (FIELD, {"size": 2}, "do not work with size="),
        (FIELD, {"all_shortest": True}, "does not work with a rule's successors"),
        (FIELD, {"rule": ThreeSteps(), "visit_all": True}, "is_goal replaces the goals"),
        (FIELD, {"rule": ThreeSteps(), "partial": True}, "is_goal names none"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_reason(maze, flags, message):
    with pytest.raises(MazeError, match=message):
        solve(maze, **{"rule": WINDING} | flags)
