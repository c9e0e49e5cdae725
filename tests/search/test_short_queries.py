"""A short query under rules floods only around its goal, and a solver keeps what is per map."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from astar_cli import Rule, Solver, parse
from astar_cli.search import heuristics, planner
from astar_cli.search.grid import Grid

SIDE = 16
READINGS = {
    "portals": {"portal": ["1", "o=O"], "floor": ".Dk~>"},
    "doors": {"door": "D=k", "floor": ".1oO~>"},
    "all": {"portal": ["1", "o=O"], "door": "D=k", "ice": "~", "one_way": ">", "wrap": True},
}


class Parity(Rule):
    start = 0

    def step(self, state, here, there):
        return 1 - state

    def accepts(self, state):
        return state == 0


def random_maze(rng, reading):
    symbols = [*"11oooOk", *rng.choices(".....#,D~>", k=SIDE * SIDE - 7)]
    rng.shuffle(symbols)
    rows = ["".join(symbols[row * SIDE :][:SIDE]) for row in range(SIDE)]
    return parse("\n".join(rows), wall="#", costs={",": 2.5}, **READINGS[reading])


def random_queries(rng, maze, count):
    floor = [divmod(cell, SIDE) for cell, ground in enumerate(maze.ground) if ground]
    for _ in range(count):
        start = rng.choice(floor)
        near = [cell for cell in floor if abs(cell[0] - start[0]) + abs(cell[1] - start[1]) < 4]
        yield {
            "start": start,
            "goal": rng.choices(near, k=rng.randint(1, 2)),
            "via": rng.choices(near, k=rng.choice([0, 0, 1])),
            "max_cost": rng.choice([None, None, 4]),
        }


@pytest.fixture
def nearby(monkeypatch):
    """Search nearby on small maps too."""
    monkeypatch.setattr(planner, "LEAST_CELLS_FOR_NEARBY", 0)
    monkeypatch.setattr(planner, "FIRST_NEARBY_CELLS", 4)
    monkeypatch.setattr(planner, "MOST_NEARBY_SHARE", 1)


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize(
    "flags",
    [
        {},
        {"connectivity": 8, "fewest_turns": True},
        {"turn_cost": 2},
        {"all_shortest": True},
        {"algorithm": "dijkstra"},
        {"rule": Parity()},
    ],
)
def test_it_finds_what_a_search_of_the_whole_map_does(reading, flags, request):
    rng = Random(reading)
    maze = random_maze(rng, reading)
    queries = list(random_queries(rng, maze, 25))
    expected = [Solver(maze, **flags).solve(**query) for query in queries]
    request.getfixturevalue("nearby")
    solver = Solver(maze, **flags)
    for query, whole in zip(queries, expected):
        found = solver.solve(**query)
        assert (found.cost, found.path_count) == (pytest.approx(whole.cost), whole.path_count)
        if found and reading == "portals":  # with no door that stays shut, H is the same
            assert (found.path, found.expanded) == (whole.path, whole.expanded)
            assert found.figures() == whole.figures()
    assert 0 < sum(map(bool, expected)) < len(expected)


@pytest.mark.parametrize("flags", [{"weight": 2}, {"algorithm": "greedy"}])
def test_a_search_that_may_not_be_shortest_takes_the_same_path(flags, request):
    maze = random_maze(rng := Random(1), "portals")
    queries = list(random_queries(rng, maze, 40))
    expected = [Solver(maze, **flags).solve(**query).path for query in queries]
    request.getfixturevalue("nearby")
    solver = Solver(maze, **flags)
    assert [solver.solve(**query).path for query in queries] == expected


def large_maze(**reading):
    rows = ["1.D.k.~>" + "." * 72, *["." * 80] * 78, "." * 79 + "1"]
    return parse("\n".join(rows), **{"floor": ".1Dk~>"} | reading)


@pytest.mark.parametrize(
    "reading",
    [
        {"portal": "1", "floor": ".Dk~>"},
        {"door": "D=k", "floor": ".1~>"},
        {"ice": "~", "one_way": ">", "floor": ".1Dk"},
        {"wrap": True},
    ],
)
def test_a_later_short_query_builds_no_graph_and_floods_no_whole_map(reading, monkeypatch):
    solver = Solver(large_maze(**reading))
    solver.solve((9, 9), (9, 10))
    monkeypatch.delattr(Grid, "graph")
    monkeypatch.delattr(heuristics, "TableTarget")
    assert solver.solve((40, 40), (42, 41), via=(41, 40)).cost == 3


def test_what_is_kept_follows_an_update():
    solver = Solver(large_maze(portal="1", floor=".Dk~>"))
    assert solver.solve((0, 1), (79, 78)).moves == "LPL"
    solver.update({(79, 79): 4})
    assert solver.solve((0, 1), (79, 78)).figures()["h"] == [6, 5, 1, 0]
    solver.update({(0, 0): None})
    assert solver.solve((0, 1), (79, 78)).cost == 79 + 77


def test_ctrl_c_in_a_search_leaves_nothing_half_done():
    class Interrupted(Rule):
        presses = 1

        def step(self, state, here, there):
            if there == (9, 11) and self.presses:
                self.presses = 0
                raise KeyboardInterrupt
            return state

    solver = Solver(large_maze(wrap=True), rule=Interrupted())
    with pytest.raises(KeyboardInterrupt):
        solver.solve((9, 9), (9, 12), via=(9, 10))
    assert solver.solve((9, 9), (9, 13)).moves == "RRRR"


def test_threads_may_solve_and_reach_with_one_solver():
    maze = large_maze(wrap=True)
    solver = Solver(maze, rule=Parity())

    def ask(n):
        goal = n % 80, n % 7
        return solver.solve((n % 80, 0), goal).cost, solver.reach(goal, within=2).reachable

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(ask, range(0, 7 * 12, 7))) + list(pool.map(ask, range(2, 86, 7)))
    assert answers == [(0, 13)] * 12 + [(2, 13)] * 12
