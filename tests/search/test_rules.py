"""Worked examples of the rules of a maze, users' own rules, and what is refused."""

import math
import pickle
import re
from collections import deque
from random import Random

import numpy
import oracle
import pytest

from astar_cli import Maze, MazeError, Rule, Solver, check, explain, parse, reach, solve, trace
from astar_cli.search.engines import state_graph

FIELD = Maze.from_rows([[1] * 7] * 3, start=(0, 0), goals=[(0, 6)])
KEYS = parse("#######\n#bA.BE#\n#aS####\n#######", door="A..B=a..b")
PORTAL = parse("1S......E1", portal="1")


class AtMostThreeStraight(Rule):
    start = (None, 0)

    def step(self, state, here, there):
        way = there[0] - here[0], there[1] - here[1]
        run = state[1] + 1 if way == state[0] else 1
        return (way, run) if run <= 3 else None


class Toll(Rule):
    def cost(self, state, here, there):
        return 2.5 if there == (0, 3) else 0


class EvenSteps(Rule):
    start = 0

    def step(self, state, here, there):
        return 1 - state

    def accepts(self, state):
        return state == 0


def test_keys_are_listed_in_the_order_in_which_they_are_picked_up():
    solution = solve(KEYS)
    assert (solution.moves, solution.keys) == ("LURRRR", ["a", "b"])
    assert solve(FIELD).keys is None


def test_a_route_through_a_link_in_each_of_its_forms():
    solution = solve(parse("S.1#...\n###1..E", portal="1"), facing="E")
    assert (solution.moves, solution.commands, solution.turns) == ("RRPRRR", "F2 P F3", 0)
    assert solution.waypoints == [(0, 0), (0, 2), (1, 3), (1, 6)]
    assert solution.route.segments == [[(0, 0), (0, 1), (0, 2)], [(1, 3), (1, 4), (1, 5), (1, 6)]]
    assert [link[:2] for link in solution.route.links] == [((0, 2), (1, 3))]
    assert (solution.cost, solution.length) == (6, 5)


def test_a_wrapped_route_is_drawn_in_pieces():
    solution = solve(parse(".S#E."), wrap=True)
    assert (solution.moves, solution.route.links) == ("LLL", [])
    assert solution.route.segments == [[(0, 1), (0, 0)], [(0, 4), (0, 3)]]


def test_wrap_given_to_parse_keeps_a_blank_edge_column_and_holds_for_the_search():
    solution = solve(parse(" S#E\n  #", wrap=True))
    assert (solution.maze.cols, solution.moves) == (4, "LL")


@pytest.mark.parametrize(("right", "cost"), [(" ", 1), ("|", 2)])
def test_among_thin_walls_an_edge_wraps_only_where_both_sides_are_open(right, cost):
    maze = parse(f"+---+---+---+\n  S       E {right}\n+---+---+---+")
    assert solve(maze, wrap=True).cost == cost


def test_only_auto_and_zero_are_sure_across_a_portal():
    found = [solve(PORTAL, heuristic=name) for name in ("auto", "zero", "manhattan")]
    assert [(each.cost, each.optimal) for each in found] == [(3, True), (3, True), (7, False)]
    assert found[0].figures()["h"] == [3, 2, 1, 0]


@pytest.mark.parametrize(("climb", "moves"), [("0.1", "RR"), ("0.1,0.05", "DRRU"), ("0", None)])
def test_heights_limit_each_step(climb, moves):
    maze = parse("0.3,0.4,0.33\n0.31,0.32,0.33", climb=climb, start=(0, 0), goal=(0, 2))
    assert solve(maze).moves == moves


def test_a_locked_door_ends_a_slide_and_an_open_one_does_not():
    reading = {"wall": "#", "ice": "~", "door": "D=k"}
    assert solve(parse("S~~D.\n##E##", **reading)).moves == "RRD"
    assert not solve(parse("Sk~D~\n##E##", **reading))


def test_the_door_that_bars_the_way_is_named():
    maze = parse("#A#####\n#S.B.E#\n#######\n#ab####", door="A..B=a..b")
    why = explain(solve(maze))
    assert (why.locked_door, why.reachable, why.walls_to_open) == (((1, 3), "B", "b"), 2, None)


def test_reach_names_the_door_that_bars_a_required_cell():
    maze = parse("S.D.k$", door="D=k", goal="$")
    assert reach(maze, require="$").locked_door == ((0, 2), "D", "k")
    assert reach(maze, require=(0, 1)).locked_door is None


@pytest.mark.parametrize(
    ("text", "flags", "problem"),
    [
        (
            "S>E",
            {"visit_all": True, "return_": True},
            "no single route visits them all and returns",
        ),
        ("E<S>E", {"visit_all": True}, "no single route visits them all"),
        ("ES>.", {"via": (0, 3)}, "0,0 can be reached, but not after the stops before it"),
        ("S~~.", {"goal": (0, 1)}, "the mover can slide over 0,1, but cannot stop there"),
        ("SE", {"rule": EvenSteps()}, "the rule accepts no route that ends there"),
    ],
)
def test_a_failure_at_a_cell_that_can_be_entered_is_explained(text, flags, problem):
    why = explain(solve(parse(text, one_way="<>", ice="~"), **flags))
    assert why.problem.endswith(problem)


def test_a_trace_follows_links_and_begins_with_every_start():
    steps = list(trace(PORTAL))
    assert [(step.closed.cell, step.closed.parent) for step in steps[-2:]] == [
        ((0, 9), (0, 0)),
        ((0, 8), (0, 9)),
    ]
    assert len(steps) == solve(PORTAL).expanded
    first = next(trace(FIELD, start=[(0, 0), (2, 5)], open_list=True))
    assert (first.closed.cell, first.open_list[-1].cell) == ((2, 5), (0, 0))


def test_a_huge_count_of_paths_is_exact():
    maze = Maze.from_rows([[1] * 60] * 50, start=(0, 0), goals=[(49, 59)])
    solution = solve(maze, all_shortest=True)
    assert (solution.path_count, len(solution.on_shortest)) == (math.comb(108, 49), 3000)


def vault(rng, keys):
    rows = [[rng.choice("...#") for _ in range(9)] for _ in range(7)]
    for symbol, (row, col) in zip(f"@{keys}{keys.upper()}", rng.sample(oracle.cells(rows), 20)):
        rows[row][col] = symbol
    return rows


def bfs_with_keys(rows, keys):
    """Each cell and set of keys, with its fewest steps, from the nearest on."""
    [start] = [cell for cell in oracle.cells(rows) if rows[cell[0]][cell[1]] == "@"]
    grid = [[None if symbol == "#" else 1 for symbol in row] for row in rows]
    steps, queue = {(start, frozenset()): 0}, deque([(start, frozenset())])
    while queue:
        cell, held = node = queue.popleft()
        yield node, steps[node]
        for (row, col), _ in oracle.moves(grid, cell):
            symbol = rows[row][col]
            after = (row, col), held | {symbol} & {*keys}
            if after not in steps and not (symbol.isupper() and symbol.lower() not in held):
                steps[after] = steps[node] + 1
                queue.append(after)


def fewest_steps_to_every_key(rows, keys):
    return next((steps for (_, held), steps in bfs_with_keys(rows, keys) if held == {*keys}), None)


def test_collecting_many_keys_takes_as_few_steps_as_bfs_finds():
    rng, costs = Random(1), []
    for _ in range(25):
        rows = vault(rng, "abcdefg")
        text = "\n".join(map("".join, rows))
        maze = parse(text, wall="#", door="A..Z=a..z", start="@", goal="a..z")
        solution = solve(maze, visit_all=True)
        assert solution.cost == fewest_steps_to_every_key(rows, "abcdefg")
        assert not solution or check(maze, solution, visit_all=True)
        costs.append(solution.cost)
    assert 0 < costs.count(None) < 20


def test_reach_among_many_keys_gives_the_costs_that_bfs_finds():
    rng = Random(2)
    for _ in range(25):
        rows = vault(rng, "abcdefg")
        steps = {}
        for (cell, _), count in bfs_with_keys(rows, "abcdefg"):
            steps.setdefault(cell, count)
        within = rng.choice([None, rng.choice(list(steps.values()))])
        steps = {cell: n for cell, n in steps.items() if within is None or n <= within}
        maze = parse("\n".join(map("".join, rows)), wall="#", door="A..Z=a..z", start="@")
        found = reach(maze, within=within, require=oracle.cells(rows))
        assert found.distances == [[steps.get((r, c)) for c in range(9)] for r in range(7)]
        assert found.missed == [cell for cell in oracle.cells(rows) if cell not in steps]


def test_reach_does_not_meet_every_cell_with_every_set_of_keys(monkeypatch):
    rows = ["@.a.b.c.d.e.f.g.h...", *["." * 20] * 18, "#" * 19 + ".", "...........HGFEDCBA."]
    maze = parse("\n".join(rows), wall="#", door="A..Z=a..z", start="@")
    monkeypatch.setattr("astar_cli.search.state_space.MOST_NODES", 17 * 2**8)
    assert reach(maze).cost((20, 0)) == 19 + 20 + 19


def test_a_long_tour_takes_one_way_streets_in_an_order_that_can_be_walked():
    maze = parse("gggggg<gggggg<gggggS", one_way="<", goal="g", floor=".")
    assert (solve(maze, visit_all=True).cost, solve(maze, visit_all=True).optimal) == (19, False)
    assert not solve(maze, visit_all=True, return_=True)


def test_a_long_tour_that_returns_goes_round_a_ring():
    ring = [[1] * 9, *([1, *[None] * 7, 1] for _ in range(7)), [1] * 9]
    goals = oracle.free_cells(ring)[1:]
    tour = solve(Maze.from_rows(ring), start=(0, 0), goal=goals, visit_all=True, return_=True)
    assert (tour.cost, tour.goal) == (32, (0, 0))


def test_many_stops_with_a_turn_cost_do_not_search_the_map_once_for_each():
    maze = Maze.from_rows([[1] * 40] * 40, start=(0, 0), goals=[(30, 30)])
    solution = solve(maze, via=[(n, n) for n in range(1, 30)], turn_cost=1)
    assert solution.cost == 60 + 30
    assert solution.expanded < 40 * 40


def test_a_users_rule_forbids_steps():
    solution = solve(FIELD, rule=AtMostThreeStraight())
    assert (solution.cost, solution.optimal) == (8, True)
    assert "RRRR" not in solution.moves
    verdict = check(FIELD, "RRRRRR", rule=AtMostThreeStraight())
    assert (verdict.step, verdict.problem) == (4, "the rule forbids 0,3 to 0,4")
    assert reach(FIELD, rule=AtMostThreeStraight()).distances[0] == [0, 1, 2, 3, 6, 7, 8]


def test_a_users_rule_adds_costs():
    assert solve(FIELD, rule=Toll()).cost == 8
    narrow = solve(parse("S.....E"), rule=Toll(), step_costs=(0.5, 0.7))
    assert (narrow.cost, narrow.route.costs) == (5.5, [0.5, 0.5, 3, 0.5, 0.5, 0.5])
    assert solve(FIELD, rule=Toll(), algorithm="bfs").optimal is False


def test_a_cost_may_be_set_on_the_instance():
    rule = Rule()
    rule.cost = Toll().cost
    assert solve(parse("S.....E"), rule=rule).cost == 8.5
    rule.cost = lambda state, here, there: 0.25
    assert solve(FIELD, rule=rule).cost == check(FIELD, "RRRRRR", rule=rule).cost == 7.5
    assert reach(FIELD, rule=rule).cost((0, 2)) == 2.5
    assert solve(FIELD, rule=rule, algorithm="bfs").optimal is False
    rule.cost = 2
    with pytest.raises(MazeError, match=r"a function of \(state, here, there\), not 2"):
        solve(FIELD, rule=rule)


@pytest.mark.parametrize("truth", [bool, numpy.bool_])
def test_a_step_may_return_false_only_where_that_is_a_state(truth):
    class Fence(Rule):
        def step(self, state, here, there):
            return truth(there != (0, 3))

    rule = Fence()
    for ask in solve, reach, lambda maze, rule: check(maze, "RRRRRR", rule=rule):
        with pytest.raises(MazeError, match="return None to forbid"):
            ask(FIELD, rule=rule)
    for rule.start in truth(True), 0:
        assert solve(FIELD, rule=rule).cost == 6


def test_a_users_rule_decides_where_a_route_may_end():
    assert not solve(FIELD, goal=(0, 5), rule=EvenSteps())
    assert solve(FIELD, goal=(0, 5), rule=EvenSteps(), connectivity=8).steps == 6
    assert "does not accept" in check(FIELD, "RRRRR", goal=(0, 5), rule=EvenSteps()).problem


def test_a_tour_under_a_users_rule_must_be_accepted_at_a_goal():
    class FourSteps(Rule):
        start = 0

        def step(self, state, here, there):
            return min(state + 1, 4)

        def accepts(self, state):
            return state == 4

    flags = {"visit_all": True, "rule": FourSteps()}
    statuses = [check(parse("S..E.."), route, **flags).status for route in ("RRRR", "RRRRL")]
    assert statuses == ["illegal", "shortest"]


def test_a_partial_route_gets_near_across_edges_and_storeys():
    assert solve(parse("E###S..#"), wrap=True, partial=True).goal == (0, 6)
    storeys = parse("S#.\n.#.\n.#.\n\n##E\n###\n###", stack=True)
    assert solve(storeys, partial=True).goal == (0, 0)


def test_a_drawing_must_mark_the_cells_beside_a_levels_fence():
    fence = '<object id="1" x="0" y="16"><polyline points="0,0 32,0"/></object>'
    level = f"""<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
        <objectgroup name="walls">{fence}</objectgroup></map>"""
    maze = parse(level, start=(0, 0), goal=(1, 0))
    assert check(maze, "S**\nE**").status == "shortest"
    assert check(maze, "S *\nE *").status == "illegal"


def test_rounding_does_not_make_a_very_long_route_longer():
    half = 50_000
    one_way, other = [0.1] * half + [0.3] * half, [0.3] * half + [0.1] * half
    rows = [[1, *one_way, 1], [1, *[None] * 2 * half, 1], [1, *other, 1]]
    maze = Maze.from_rows(rows, start=(1, 0), goals=[(1, 2 * half + 1)])
    assert check(maze, f"U1 R{2 * half + 1} D1") and check(maze, f"D1 R{2 * half + 1} U1")


def test_a_users_rule_ends_a_slide():
    maze = parse("S~~~~~\n###E##", wall="#", ice="~")
    assert (solve(maze).moves, solve(maze, rule=AtMostThreeStraight()).moves) == (None, "RRRD")


def test_a_users_heuristic_is_used_and_promises_nothing():
    solution = solve(FIELD, heuristic=lambda cell, goal: abs(goal[1] - cell[1]) / 2)
    assert (solution.cost, solution.optimal) == (6, False)
    assert solution.figures()["h"] == [3, 2.5, 2, 1.5, 1, 0.5, 0]


def test_a_cell_is_reopened_under_an_inconsistent_heuristic():
    maze = Maze.from_rows([[1, 1, None], [3, 1, 9]], start=(0, 0), goals=[(1, 2)])

    def heuristic(cell, goal):
        return 10 if cell == (0, 1) else 0

    assert solve(maze, heuristic=heuristic).cost == 11
    steps = list(trace(maze, heuristic=heuristic))
    closed = [(step.closed.cell, step.closed.g) for step in steps]
    assert closed == [((0, 0), 0), ((1, 0), 3), ((1, 1), 4), ((0, 1), 1), ((1, 1), 2), ((1, 2), 11)]
    assert [entry.cell for entry in steps[3].opens] == [(1, 1)]


@pytest.mark.parametrize("connectivity", [4, 8])
def test_an_inconsistent_heuristic_gives_the_oracles_cost_on_terrain(connectivity):
    rng = Random(connectivity)
    for _ in range(20):
        grid = [[rng.choice([1, 2, 9]) for _ in range(5)] for _ in range(5)]
        costs = {
            c: oracle.distances(grid, c, connectivity=connectivity) for c in oracle.cells(grid)
        }
        informed = rng.sample(list(costs), 8)

        def heuristic(cell, goal, costs=costs, informed=informed):
            return costs[cell][goal] if cell in informed else 0

        maze = Maze.from_rows(grid, start=(0, 0), goals=[(4, 0)])
        found = solve(maze, via=(3, 4), heuristic=heuristic, connectivity=connectivity)
        assert found.cost == pytest.approx(costs[0, 0][3, 4] + costs[3, 4][4, 0]), grid


def test_a_users_heuristic_may_count_the_turns():
    maze = Maze.from_rows([[1, 1, 1], [2, 1, 1]], start=(0, 0), goals=[(1, 2)])

    def heuristic(cell, goal):
        return 7 if cell == (0, 1) else 0  # two steps and a turn

    assert solve(maze, heuristic=heuristic, turn_cost=5).cost == 8


def test_an_exception_in_a_rule_reaches_the_user_and_leaves_the_solver_usable():
    class Fragile(Rule):
        is_broken = True

        def step(self, state, here, there):
            if self.is_broken and there == (0, 3):
                raise ZeroDivisionError("mine")
            return state

    rule = Fragile()
    solver = Solver(FIELD, rule=rule)
    with pytest.raises(ZeroDivisionError, match="mine"):
        solver.solve()
    rule.is_broken = False
    assert solver.solve().cost == 6


def test_a_search_without_end_is_refused_at_the_limit(monkeypatch):
    class Clock(Rule):
        start = 0

        def step(self, state, here, there):
            return state + 1

    monkeypatch.setattr("astar_cli.search.state_space.MOST_NODES", 500)
    with pytest.raises(MazeError, match="limit of 500 nodes"):
        solve(parse("S...#E"), rule=Clock())
    monkeypatch.setattr(state_graph, "MOST_STATES", 50)
    with pytest.raises(MazeError, match="limit of 50 states"):
        solve(parse("S...#E"), rule=Clock())
    assert reach(parse("S...#E"), rule=Clock(), within=9).reachable == 4


class Rebate(Rule):
    def cost(self, state, here, there):
        return -1


@pytest.mark.parametrize(
    ("maze", "flags", "message"),
    [
        (KEYS, {"algorithm": "jps", "connectivity": 8}, "jps leaps .* with doors"),
        (PORTAL, {"size": 2}, "--size does not work with portals"),
        (FIELD, {"radius": 1, "wrap": True}, "--radius does not work with --wrap"),
        (PORTAL, {"smooth": True}, "--smooth does not work with portals"),
        (FIELD, {"smooth": True, "rule": Toll()}, "--smooth does not work with a Rule"),
        (FIELD, {"algorithm": "jps", "connectivity": 8, "start": [(0, 0), (1, 1)]}, "one start"),
        (FIELD, {"algorithm": "jps", "connectivity": 8, "all_shortest": True}, "cannot count"),
        (FIELD, {"all_shortest": True, "weight": 2}, "which this search may miss"),
        (PORTAL, {"all_shortest": True, "heuristic": "manhattan"}, "which this search may miss"),
        (parse("S~E", costs={"~": 0}), {"all_shortest": True}, "every step to cost something"),
        (FIELD, {"return_": True}, "add --visit-all"),
        (FIELD, {"rule": Toll}, "an instance"),
        (FIELD, {"rule": Rebate()}, "a number from 0, not -1"),
        (FIELD, {"heuristic": lambda cell, goal: math.nan}, "a number from 0, not nan"),
    ],
)
def test_what_cannot_work_with_the_rules_is_refused_with_the_reason(maze, flags, message):
    with pytest.raises(MazeError) as refusal:
        solve(maze, **flags)
    assert re.search(message, refusal.value.message)


@pytest.mark.parametrize(
    ("text", "reading", "answer", "step", "problem"),
    [
        ("kSDE", {"door": "D=k"}, "RR", 1, "the door at 0,2 needs the key k"),
        ("S<E", {"one_way": "<"}, "RR", 2, "0,1 cannot be left to the E"),
        ("S~~\n#E#", {"ice": "~"}, "RD", 2, "the mover is still sliding E at 0,1"),
        ("S~~\n##E", {"ice": "~"}, "R", None, "it ends at 0,1, where the mover is still sliding"),
        ("SbE\nabb", {"climb": "0"}, "RR", 1, "0,0 to 0,1 rises by 1, which is too much"),
        ("S1#1E", {"portal": "1"}, "PR", 1, "there is no portal at 0,0"),
    ],
)
def test_check_names_the_rule_that_an_answer_breaks(text, reading, answer, step, problem):
    verdict = check(parse(text, **reading), answer)
    assert (verdict.status, verdict.step, verdict.problem) == ("illegal", step, problem)


@pytest.mark.parametrize("maze", [KEYS, PORTAL, parse("Sab\nccE", climb="1")])
def test_results_under_rules_can_be_pickled(maze):
    solution, costs = solve(maze, turn_cost=1, all_shortest=True), reach(maze)
    twin, twin_costs = pickle.loads(pickle.dumps((solution, costs)))
    for name in "moves", "path", "keys", "path_count", "on_shortest":
        assert getattr(twin, name) == getattr(solution, name)
    assert (twin.figures(), twin.route.costs) == (solution.figures(), solution.route.costs)
    assert (twin_costs.distances, twin_costs.max_cost) == (costs.distances, costs.max_cost)


def test_results_become_arrays_and_have_short_reprs():
    maze = parse("S.#.\n..#E")
    costs = reach(maze, connectivity=8, require=(1, 3))
    expected = [[0, 1, math.inf, math.inf], [1, math.sqrt(2), math.inf, math.inf]]
    assert numpy.asarray(costs) == pytest.approx(numpy.array(expected))
    assert repr(costs) == f"<Reach reachable=4 max_cost={math.sqrt(2)} missed=1>"
    assert repr(check(FIELD, "RRRRRR")) == "<Assessment shortest cost=6 shortest=6>"
    path = solve(maze, goal=(1, 1)).path
    assert numpy.asarray(path).tolist() == [list(cell) for cell in path]
    assert numpy.asarray(solve(maze).path).shape == (0, 2)
