"""Doors, portals, ice, storeys and the rest, mixed at random, against a plain Dijkstra."""

from functools import cache
from itertools import islice, product
from random import Random

import pytest
from rules_oracle import Level, random_level

from astar_cli import Solver, check, explain, parse, reach, solve
from astar_cli.search.judge import Judge

SEEDS = range(4)


def levels(name, count=60):
    """Levels, each with its maze, the oracle's nodes, and the rank of its best route or None."""
    rng = Random(name)
    for _ in range(count):
        level = random_level(rng)
        best, entered = level.dijkstra()
        ranks = [level.rank(*best[node]) for node in best if level.is_end(node)]
        yield level, parse(level.text, **level.reading), best, entered, min(ranks, default=None)


def solved(level, maze, **flags):
    return solve(maze, start=level.starts, goal=level.goals, via=level.via, **level.flags | flags)


def as_moves(level, names):
    return (" " if level.flags["connectivity"] == 8 else "").join(names)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("algorithm", ["astar", "dijkstra"])
def test_solve_finds_one_of_the_shortest_paths(seed, algorithm):
    for level, maze, best, _, least in levels(f"solve {seed} {algorithm}"):
        solution = solved(level, maze, algorithm=algorithm)
        assert bool(solution) == (least is not None), level
        if solution:
            assert level.rank(solution.cost, solution.turns) == least, level
            assert solution.optimal
            assert any(
                (solution.path, solution.moves) == (cells, as_moves(level, names))
                for cells, names in level.shortest_paths(best, least)
            )
            scores = solution.figures()
            assert scores["g"][-1] == pytest.approx(sum(solution.route.costs)) == solution.cost
            assert max(scores["f"]) == pytest.approx(solution.cost)  # so H never overestimated


def uneven_heuristic(level, share):
    """For each cell and goal, a random `share` of the oracle's cost with every key held."""
    rows = [row.replace("~", ".") for row in level.rows]
    flags = level.flags | {"turn_cost": 0, "facing": None, "visit_all": False, "return_": False}

    class Unlocked(Level):
        def may_enter(self, cell, keys):
            return self.symbol(cell) != "#"

    @cache
    def costs_from(cell):
        relaxed = level._replace(rows=rows, starts=[cell], via=[], flags=flags)
        return Unlocked(*relaxed).dijkstra()[1]

    return cache(lambda cell, goal: share() * costs_from(cell).get(goal, 0))


def test_any_heuristic_that_never_overestimates_gives_a_shortest_path():
    rng = Random(1)
    for level, maze, _, _, least in levels("own", count=40):
        heuristic = uneven_heuristic(level, lambda: rng.choice([0, 1]))
        solution = solved(level, maze, heuristic=heuristic, fewest_turns=False)
        assert solution.cost == pytest.approx(least and least[0]), level


def test_a_heuristic_that_overestimates_still_gives_the_cost_of_its_route():
    rng = Random(1)
    for level, maze, _, _, least in levels("over"):
        heuristic = cache(lambda cell, goal: rng.choice([0, 5, 50, 500]) * rng.random())
        solution = solved(level, maze, heuristic=heuristic, fewest_turns=False)
        assert bool(solution) == (least is not None), level
        if solution:
            verdict = Judge(solved(level, maze)).moves(solution.route.directions)
            assert verdict.cost <= solution.cost + 1e-9, level
            assert verdict.cost == pytest.approx(solution.cost) or len(level.starts) > 1


@pytest.mark.parametrize("flags", [{"algorithm": a} for a in ("greedy", "bfs", "dfs")])
def test_a_search_without_a_guarantee_finds_a_legal_route_if_there_is_one(flags):
    for level, maze, _, _, least in levels(str(flags)):
        no_turns = {"turn_cost": 0, "fewest_turns": False}
        solution = solved(level, maze, **no_turns | flags)
        assert bool(solution) == (least is not None), level
        if solution:
            verdict = Judge(solved(level, maze, **no_turns)).cells(solution.path)
            assert verdict.status == "shortest" or not solution.optimal
            assert verdict.status != "illegal"


@pytest.mark.parametrize("seed", SEEDS)
def test_all_shortest_counts_every_path(seed):
    counts = set()
    for level, maze, best, _, least in levels(f"count {seed}", count=100):
        solution = solved(level, maze, all_shortest=True)
        if least is None:
            assert (solution.path_count, solution.on_shortest) == (None, None)
            continue
        paths = list(level.shortest_paths(best, least))
        assert solution.path_count == len(paths), level
        assert solution.on_shortest == sorted({cell for cells, _ in paths for cell in cells})
        counts.add(len(paths))
    assert len(counts) > 3


@pytest.mark.parametrize("seed", SEEDS)
def test_reach_gives_the_least_cost_of_entering_each_cell(seed):
    for level, maze, _, entered, _ in levels(f"reach {seed}"):
        moving = level.flags | {"visit_all": False, "return_": False}
        rows = reach(maze, start=level.starts, **moving).distances
        found = {
            (r, c): v for r, row in enumerate(rows) for c, v in enumerate(row) if v is not None
        }
        assert found == pytest.approx(entered), level
        within = sorted(found.values())[len(found) // 2]
        near = reach(maze, start=level.starts, within=within, **moving)
        assert near.reachable == sum(cost <= within + 1e-9 for cost in entered.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_required_cell_is_missed_unless_the_oracle_can_stop_on_it(seed):
    rng, slid_over = Random(seed), 0
    for level, maze, best, entered, _ in levels(f"require {seed}"):
        moving = level.flags | {"visit_all": False, "return_": False}
        cells = list(product(range(maze.rows), range(maze.cols)))
        within = rng.choice([None, rng.choice(list(entered.values()))])
        ends = {node.cell for node in best if within is None or best[node][0] <= within + 1e-9}
        found = reach(maze, start=level.starts, require=cells, within=within, **moving)
        assert found.missed == [cell for cell in cells if cell not in ends], level
        slid_over += any(found.cost(cell) for cell in found.missed)
    assert slid_over


@pytest.mark.parametrize("seed", SEEDS)
def test_a_failure_is_explained_and_a_partial_route_is_legal(seed):
    failures = 0
    for level, maze, best, entered, least in levels(f"fail {seed}", count=100):
        if least is not None:
            continue
        failures += 1
        why = explain(solved(level, maze))
        assert why.reachable == len(entered), level
        assert why.closest in {node.cell for node in best}
        if why.locked_door:
            assert level.symbol(why.locked_door.cell) == why.locked_door.symbol
            assert not entered.keys() & level.find(why.locked_door.key)
        if not level.flags["visit_all"]:
            partial = solved(level, maze, partial=True)
            made = max(node.stops for node in best)
            ends = [best[node] for node in best if (node.cell, node.stops) == (why.closest, made)]
            assert (partial.status, partial.goal) == ("partial", why.closest)
            assert partial.cost == pytest.approx(min(ends)[0])
    assert failures > 10


@pytest.mark.parametrize("seed", SEEDS)
def test_check_follows_a_random_walk_as_the_oracle_does(seed):
    rng, statuses = Random(seed), set()
    for level, maze, _, _, least in levels(f"check {seed}", count=100):
        if len(level.starts) > 1 or level.flags["visit_all"]:
            continue
        [node], cost, turns, names = level.first_nodes(), 0, 0, []
        while len(names) < 40 and not (names and level.is_end(node)):
            if not (moves := [move for move in level.moves(node) if move[2]]):
                break
            steps, turned, node = rng.choice(moves)
            names += [name for name, _, _ in steps]
            cost, turns = cost + sum(price for _, _, price in steps), turns + turned
        if not names:
            continue
        answer = "moves: " + " ".join(names)
        verdict = check(maze, answer, goal=level.goals, via=level.via, **level.flags)
        statuses.add(verdict.status)
        assert verdict.step is None, level
        if level.is_end(node):
            assert verdict.cost == pytest.approx(cost)
            assert verdict.status == ("shortest" if level.rank(cost, turns) == least else "longer")
        else:
            assert verdict.status == "illegal"
    assert statuses == {"shortest", "longer", "illegal"}


@pytest.mark.parametrize("seed", SEEDS)
def test_check_refuses_exactly_the_first_moves_that_the_oracle_lacks(seed):
    codes = dict(zip(["UL", "U", "UR", "L", "R", "DL", "D", "DR", "", "P", "+", "-"], range(12)))
    for level, maze, *_ in levels(f"first {seed}"):
        judge = Judge(solved(level, maze))
        legal = {steps[0][0] for node in level.first_nodes() for steps, *_ in level.moves(node)}
        taken = {name for name, code in codes.items() if name and not judge.moves([code]).step}
        assert taken == legal, level


@pytest.mark.parametrize("seed", SEEDS)
def test_a_drawing_is_shortest_just_if_a_shortest_path_covers_its_marks(seed):
    rng, statuses = Random(seed), set()
    for level, maze, best, _, least in levels(f"drawing {seed}"):
        if least is None:
            continue
        cells = product(range(maze.rows), range(maze.cols))
        free = [cell for cell in cells if level.symbol(cell) != "#"]
        paths = [set(cells) for cells, _ in islice(level.shortest_paths(best, least), 5000)]
        judge = Judge(solved(level, maze))
        unmarked = {*level.starts, *level.goals, *level.via}
        unmarked |= {cell for cell in free if level.symbol(cell) in "aAbB1oOH^v<>L"}
        for marks in rng.choice(paths), rng.choice(paths) | {rng.choice(free)}:
            is_covered = any(marks <= path <= marks | unmarked for path in paths)
            verdict = judge.marks(set(map(maze.index, marks)))
            assert verdict.status == ("shortest" if is_covered else "longer"), level
            statuses.add(verdict.status)
    assert statuses == {"shortest", "longer"}


def test_an_updated_solver_keeps_the_rules():
    rng = Random(1)
    for level, maze, *_ in levels("update", count=40):
        if not (floor := sorted({*level.find(".")} - {*level.starts, *level.goals, *level.via})):
            continue
        row, col = rng.choice(floor)
        solver = Solver(maze, **level.flags)
        solver.update({(row, col): None})
        level.rows[row] = f"{level.rows[row][:col]}#{level.rows[row][col + 1 :]}"
        costs = [cost for node, (cost, _) in level.dijkstra()[0].items() if level.is_end(node)]
        found = solver.solve(level.starts, level.goals, via=level.via)
        assert found.cost == pytest.approx(min(costs, default=None))
