"""Searches among hexagons, against a plain Dijkstra in axial coordinates."""

import math
import pickle
import random
from itertools import groupby, pairwise, permutations

import pytest
from hex_oracle import (
    LAYOUTS,
    as_text,
    centre,
    dijkstra,
    distance,
    free_cells,
    least_costs,
    neighbours,
    random_grid,
    steps_from,
)

from astar_cli import (
    Maze,
    MazeError,
    Rule,
    Solver,
    check,
    compare,
    explain,
    load,
    parse,
    reach,
    solve,
    trace,
)

COSTS = [(1,), (2,), (1, 2, 5), (0.5, 1, 3.25)]


@pytest.fixture(params=LAYOUTS)
def layout(request):
    return request.param


def cases(layout, count, **shape):
    """A random grid, its maze with a start and a goal, and the least costs from that start."""
    rng = random.Random(layout)
    for _ in range(count):
        grid = random_grid(rng, rng.choice(COSTS), **shape)
        start, goal = rng.sample(free_cells(grid), 2)
        maze = Maze.from_rows(grid, start=start, goals=[goal])
        yield rng, grid, maze, least_costs(grid, start, layout)


def assert_walks(solution, grid, layout):
    """Its moves lead along its path, and add up to its cost."""
    path, moves = solution.path, solution.moves.split()
    assert [neighbours(cell, layout)[move] for cell, move in zip(path, moves)] == path[1:]
    assert solution.cost == sum(grid[row][col] for row, col in path[1:])


@pytest.mark.parametrize(
    "flags",
    [
        {},
        {"ties": "oldest"},
        {"algorithm": "dijkstra"},
        *({"heuristic": name} for name in ("hex", "euclidean", "zero", "landmarks")),
        {"heuristic": lambda cell, goal: 0},
        {"rule": Rule()},
    ],
)
def test_the_path_is_a_shortest_one(layout, flags):
    for _, grid, maze, least in cases(layout, 40):
        solution = solve(maze, hex=layout, **flags)
        assert solution.cost == least.get(maze.goals[0])
        if solution:
            assert solution.optimal or callable(flags["heuristic"])
            assert_walks(solution, grid, layout)


@pytest.mark.parametrize("heuristic", ["auto", "landmarks"])
def test_on_grids_large_enough_for_the_fast_engines(layout, heuristic):
    rng = random.Random(layout)
    for costs in COSTS[0], COSTS[2]:
        grid = [rng.choices([None, *costs * 3], k=67) for _ in range(65)]
        start, *goals = rng.sample(free_cells(grid), 8)
        least = least_costs(grid, start, layout)
        solver = Solver(Maze.from_rows(grid), hex=layout, heuristic=heuristic)
        assert [solver.solve(start, goal).cost for goal in goals] == list(map(least.get, goals))


def test_other_searches_give_a_legal_path_and_claim_no_more(layout):
    for _, grid, maze, least in cases(layout, 30):
        rows = compare(maze, hex=layout, weight=2)
        assert {row.solution.rules.heuristic for row in rows} == {"hex", "euclidean", "zero"}
        for solution in (row.solution for row in rows):
            assert bool(solution) == (maze.goals[0] in least)
            if solution:
                assert_walks(solution, grid, layout)
                assert solution.cost == least[maze.goals[0]] or not solution.optimal


def test_h_is_the_distance_to_the_nearest_goal(layout):
    rng, maze = random.Random(layout), Maze.from_rows([[1] * 11] * 12)
    measures = {
        "auto": lambda a, b: distance(a, b, layout),
        "euclidean": lambda a, b: math.dist(centre(a, layout), centre(b, layout)),
    }
    for count in [1, 2, 3, 20] * 5:
        start, *goals = rng.sample(free_cells([[1] * 11] * 12), count + 1)
        for name, measure in measures.items():
            found = solve(maze, start=start, goal=goals, hex=layout, heuristic=name)
            assert found.cost == min(distance(start, goal, layout) for goal in goals)
            nearest = [min(measure(cell, goal) for goal in goals) for cell in found.path]
            assert found.score("h") == pytest.approx(nearest)


def test_turns_waypoints_and_length_follow_the_hexagons(layout):
    for _, _, maze, _ in cases(layout, 30):
        if solution := solve(maze, hex=layout):
            runs = [len(list(run)) for _, run in groupby(solution.moves.split())]
            bends = [solution.path[sum(runs[:n])] for n in range(len(runs) + 1)]
            assert (solution.turns, solution.waypoints) == (len(runs) - 1, bends)
            assert solution.length == solution.steps
            assert pickle.loads(pickle.dumps(solution)).moves == solution.moves


def test_stops_tours_and_several_starts(layout):
    for rng, grid, maze, least in cases(layout, 30):
        places = rng.sample(sorted(least), min(len(least), 4))
        table = {cell: least_costs(grid, cell, layout) for cell in (maze.start, *places)}

        def cost_of(*cells, table=table):
            return sum(table[here][there] for here, there in pairwise(cells))

        by_stops = solve(maze, via=places[:-1], goal=places[-1], hex=layout)
        assert by_stops.cost == cost_of(maze.start, *places)
        for home in [], [maze.start]:
            tour = solve(maze, goal=places, visit_all=True, return_=bool(home), hex=layout)
            assert tour.cost == min(cost_of(maze.start, *p, *home) for p in permutations(places))
        from_any = solve(maze, start=places, goal=maze.start, hex=layout)
        assert from_any.cost == min(cost_of(place, maze.start) for place in places)


def test_all_shortest_paths_are_counted(layout):
    for _, grid, maze, least in cases(layout, 40, walls=0.1):
        _, ways = dijkstra(maze.start, lambda cell, grid=grid: steps_from(grid, cell, layout))
        if maze.goals[0] in least:
            assert solve(maze, hex=layout, all_shortest=True).path_count == ways[maze.goals[0]]


def test_reach_trace_and_max_cost(layout):
    for rng, _, maze, least in cases(layout, 30):
        limit, goal = rng.randint(1, 8), maze.goals[0]
        near = {cell: cost for cell, cost in least.items() if cost <= limit}
        found = reach(maze, hex=layout, within=limit)
        assert ({cell: found.cost(cell) for cell in near}, found.reachable) == (near, len(near))
        assert solve(maze, hex=layout, max_cost=limit).cost == near.get(goal)
        for step in trace(maze, hex=layout):
            assert step.closed.g == least[step.closed.cell]
            assert {each.cell for each in step.opens} <= {
                *neighbours(step.closed.cell, layout).values()
            }


@pytest.mark.parametrize("heuristic", ["auto", "landmarks"])
def test_updates(layout, heuristic):
    rng = random.Random(layout)
    grid = [rng.choices([None, 1, 1], k=15) for _ in range(14)]
    solver = Solver(Maze.from_rows(grid), hex=layout, heuristic=heuristic)
    for turn in range(60):
        row, col = rng.randrange(14), rng.randrange(15)
        grid[row][col] = rng.choice([None, 1] if turn < 30 else [None, 1, 0.5, 4])
        solver.update({(row, col): grid[row][col]})
        start, *goals = rng.sample(free_cells(grid), 4)
        least = least_costs(grid, start, layout)
        assert [solver.solve(start, goal).cost for goal in goals] == list(map(least.get, goals))


def test_wrapped_edges(layout):
    for _, grid, maze, _ in cases(layout, 60):
        if (maze.rows if layout.endswith("r") else maze.cols) % 2:
            with pytest.raises(MazeError, match="even in number"):
                solve(maze, hex=layout, wrap=True)
            continue
        solution = solve(maze, hex=layout, wrap=True)
        assert solution.cost == least_costs(grid, maze.start, layout, True).get(maze.goals[0])
        if solution:
            for answer in solution.moves, solution.path:
                assert check(maze, answer, hex=layout, wrap=True).status == "shortest"


def test_doors_portals_and_traps(layout):
    rng = random.Random(layout)
    for _ in range(40):
        rows = [rng.choices("#..", k=7) for _ in range(6)]
        start, goal, door, key, inlet, outlet = cells = rng.sample(free_cells([[1] * 7] * 6), 6)
        for (row, col), symbol in zip(cells, "SEDkoO"):
            rows[row][col] = symbol
        grid = [[symbol != "#" for symbol in row] for row in rows]

        def successors(node, grid=grid, door=door, key=key, links={inlet: [(outlet, 1)]}):  # noqa: B006
            cell, has_key = node
            for there, price in [*steps_from(grid, cell, layout), *links.get(cell, [])]:
                if has_key or there != door:
                    yield (there, has_key or there == key), price

        least, _ = dijkstra((start, False), successors)
        maze = parse(as_text(rows, layout), hex=layout, door="D=k", portal="o=O")
        solution = solve(maze)
        assert solution.cost == min((g for (c, _), g in least.items() if c == goal), default=None)
        if solution:
            assert check(maze, solution.moves).status == "shortest"

        def before_the_goal(node, goal=goal, successors=successors):
            return [] if node[0] == goal else successors(node)

        traps = {
            node[0]
            for node in dijkstra((start, False), before_the_goal)[0]
            if all(cell != goal for cell, _ in dijkstra(node, successors)[0])
        }
        assert list(reach(maze, escape=[goal]).traps) == sorted(traps)


def test_a_rule_may_give_the_goal_but_not_the_moves(layout):
    class LastRow(Rule):
        def is_goal(self, state, cell):
            return cell[0] == maze.rows - 1

    class Stay(Rule):
        def successors(self, state, here):
            return []

    for _, _, maze, least in cases(layout, 20):
        nearest = min((g for (row, _), g in least.items() if row == maze.rows - 1), default=None)
        assert solve(maze, hex=layout, rule=LastRow()).cost == nearest
    with pytest.raises(MazeError, match=r"successors .* do not work with hex="):
        solve(maze, hex=layout, rule=Stay())


def test_heights(layout):
    rng = random.Random(layout)
    for _ in range(20):
        rows = [rng.choices("1357", k=6) for _ in range(5)]

        def successors(cell, rows=rows):
            for (row, col), _ in steps_from(rows, cell, layout):
                if int(rows[row][col]) - int(rows[cell[0]][cell[1]]) <= 2:
                    yield (row, col), 1

        maze = parse(as_text(rows, layout), hex=layout, climb=2, start=(0, 0), goal=(4, 5))
        assert solve(maze).cost == dijkstra((0, 0), successors)[0].get((4, 5))


def test_what_is_said_of_no_path_is_true(layout):
    failures = 0
    for _, grid, maze, least in cases(layout, 80, walls=0.55):
        if (goal := maze.goals[0]) in least:
            continue
        failures += 1
        why = explain(solve(maze, hex=layout))
        assert (why.reachable, why.solvable_with) == (len(least), None)
        assert distance(why.closest, goal, layout) == min(distance(c, goal, layout) for c in least)
        assert solve(maze, hex=layout, partial=True).goal == why.closest
        walls_dear = [[1 if cost else 1000 for cost in row] for row in grid]
        assert len(why.walls_to_open) == least_costs(walls_dear, maze.start, layout)[goal] // 1000
        for row, col in why.walls_to_open:
            grid[row][col] = 1
        assert goal in least_costs(grid, maze.start, layout)
    assert failures > 10


def test_check_marks_random_walks(layout):
    for rng, grid, maze, least in cases(layout, 60, most=5, walls=0.15):
        path, moves = [maze.start], []
        for _ in range(rng.randint(1, 5)):
            move, cell = rng.choice(sorted(neighbours(path[-1], layout).items()))
            path, moves = [*path, cell], [*moves, move]
        is_legal = set(path) <= set(free_cells(grid))
        goal = path[-1] if is_legal else maze.goals[0]
        status = "illegal"
        if is_legal:
            cost = sum(grid[row][col] for row, col in path[1:])
            status = "shortest" if cost == least[goal] else "longer"
            bends = [cell for cell, a, b in zip(path, ["", *moves], [*moves, ""]) if a != b]
            assert check(maze, bends, goal=goal, hex=layout).status == status
            assert check(maze, path, goal=goal, hex=layout).status == status
        assert check(maze, " ".join(moves), goal=goal, hex=layout).status == status


def test_check_says_what_is_no_step_among_hexagons():
    maze = parse("S..\n...\n..E\n", hex="odd-r")
    assert check(maze, "D D R R").problem == "D is none of the moves UL UR L R DL DR"
    assert check(maze, "0,0 1,1 2,2").problem == "0,0 to 1,1 is more than one step"
    with pytest.raises(MazeError, match="angles of squares"):
        check(maze, "F1 R45 F2")
    with pytest.raises(MazeError, match="angles of squares"):
        _ = solve(maze).commands


def test_every_step_costs_a_straight_one_whatever_the_format():
    solution = solve(parse("A o o\n o % o\no o B\n", hex="odd-r"))
    assert (solution.cost, solution.rules.connectivity) == (30, 6)
    assert solve(parse("S..\n...\n..E\n"), hex="odd-r", step_costs=(2, 3)).cost == 6


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        *(({"connectivity": count}, "six neighbours") for count in (4, 8)),
        ({"corners": "avoid"}, "no corner to cut"),
        *(({name: 2}, "measures in squares") for name in ("size", "radius", "margin")),
        ({"smooth": True}, "measures in squares"),
        ({"turn_cost": 1}, "directions of squares"),
        ({"facing": "E"}, "directions of squares"),
        ({"fewest_turns": True}, "directions of squares"),
        ({"order": "NSEW"}, "directions of squares"),
        ({"algorithm": "jps"}, "leaps over squares"),
        *(
            ({"heuristic": name}, "does not measure hexagons")
            for name in ("manhattan", "octile", "chebyshev")
        ),
    ],
)
def test_flags_for_squares_are_refused(flags, reason):
    with pytest.raises(MazeError, match=reason):
        solve(parse("S..\n...\n..E\n", hex="odd-r"), **flags)


def test_flags_for_hexagons_are_refused_among_squares():
    with pytest.raises(MazeError, match="does not measure square cells"):
        solve(parse("S..\n...\n..E\n"), heuristic="hex")
    with pytest.raises(MazeError, match="for hexagons give hex='odd-r'"):
        solve(parse("S..\n...\n..E\n"), connectivity=6)


@pytest.mark.parametrize(
    ("name", "flags", "what"),
    [
        ("lines.txt", {}, "walls drawn between cells"),
        ("bitmask.txt", {}, "walls drawn between cells"),
        ("picture.png", {}, "the pixels of a picture"),
        ("office.yaml", {}, "the pixels of a picture"),
        ("rules/ice.txt", {"ice": "~"}, "ice"),
        ("rules/one-way.txt", {"one_way": "^v<>"}, "one-way cells"),
        ("rules/storeys.txt", {"stairs": "H"}, "storeys"),
    ],
)
def test_mazes_that_need_squares_are_refused(name, flags, what, request):
    with pytest.raises(MazeError, match=f"does not work with {what}"):
        solve(load(request.config.rootpath / "mazes" / name, hex="odd-q", **flags))
