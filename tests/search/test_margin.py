"""`--margin`, against a plain Dijkstra on costs that the test raises itself."""

import math
import pickle
import random
from itertools import pairwise

import oracle
import pytest
from rules_oracle import Level, random_level
from shell import astar

from astar_cli import Maze, MazeError, Solver, check, load, parse, reach, solve

MARGINS = [0.5, 1.5, 2, 3.2, 5, 40]


def as_met(grid, margin, size=1, radius=0):
    """The grid as the mover meets it. The margin is from the walls, whatever its width."""
    left, costs = oracle.left_for(grid, size, radius), oracle.with_margin(grid, margin)
    return [[free and cost for free, cost in zip(*rows)] for rows in zip(left, costs)]


def random_flags(rng):
    mover = rng.choice([{}, {}, {"radius": 1}, {"size": 2}]) | {"margin": rng.choice(MARGINS)}
    steps = {"connectivity": rng.choice([4, 8]), "step_costs": rng.choice([(1, 2**0.5), (10, 14)])}
    return mover, steps | {"corners": rng.choice(["avoid", "cut", "squeeze"])}


def test_a_cell_costs_what_the_formula_says():
    found = reach(Maze.from_rows([[None, 1, 1, 2, 1, 1, 1]]), start=(0, 6), margin=4)
    assert found.distances == [[None, 13, 9, 6, 2, 1, 0]]


@pytest.mark.parametrize("seed", range(4))
def test_solve_reach_and_check_agree_with_dijkstra(seed):
    rng = random.Random(seed)
    for _ in range(50):
        grid, _, _ = oracle.random_grid(rng, costs=rng.choice([(1,), (2,), (1, 3, 0.5)]))
        mover, steps = random_flags(rng)
        met = as_met(grid, **mover)
        if not (free := oracle.free_cells(met)):
            continue
        start, goal, *via = rng.choices(free, k=rng.choice([2, 2, 3]))
        maze = Maze.from_rows(grid, start=start, goals=[goal])
        flags = mover | steps | {"turn_cost": rng.choice([0, 0, 2])}
        least = oracle.journeys(met, start, turn_cost=flags["turn_cost"], **steps)
        found = reach(maze, **flags)
        assert found.reachable == len(least)
        assert [found.cost(cell) for cell in least] == pytest.approx([c for c, _ in least.values()])

        best = oracle.journeys(met, start, via, turn_cost=flags["turn_cost"], **steps).get(goal)
        for method in {}, {"algorithm": "dijkstra"}, {"heuristic": "landmarks"}:
            solution = pickle.loads(pickle.dumps(solve(maze, via=via, **flags, **method)))
            assert solution.cost == (best and pytest.approx(best[0]))
        if best:
            assert sum(solution.route.costs) == pytest.approx(best[0])
            assert check(maze, list(solution.path), via=via, **flags).status == "shortest"


@pytest.mark.parametrize("heuristic", ["auto", "landmarks"])
@pytest.mark.parametrize("seed", range(3))
def test_updates_move_the_margin_with_the_walls(seed, heuristic):
    rng = random.Random(seed)
    grid = [[None if rng.random() < 0.05 else 1 for _ in range(22)] for _ in range(20)]
    mover, steps = random_flags(rng)
    mover["margin"] = [1.5, 2.5, 6][seed]
    solver, earlier = Solver(Maze.from_rows(grid), heuristic=heuristic, **mover, **steps), []
    for _ in range(10):
        walls = [cell for cell in oracle.cells(grid) if not oracle.is_free(grid, *cell)]
        row, col = rng.choice(rng.choice([walls, oracle.cells(grid)]))
        grid[row][col] = rng.choice([None, 1, 1, 3, 0.5])
        solver.update({(row, col): grid[row][col]})
        met = as_met(grid, **mover)
        start, *goals = rng.sample(oracle.free_cells(met), 20)
        least = oracle.distances(met, start, **steps)
        for goal in goals:
            solution = solver.solve(start, goal)
            assert solution.cost == pytest.approx(least.get(goal))
        earlier.append(solution)
    for solution in filter(None, earlier):
        assert sum(solution.route.costs) == pytest.approx(solution.cost)


class LevelWithMargin(Level):
    def price(self, name, cell):
        storey = cell[0] // self.storey_rows
        walls = [wall for wall in self.find("#") if wall[0] // self.storey_rows == storey]
        margin = self.flags["margin"]
        nearest = min([margin, *(math.dist(wall, cell) for wall in walls)])
        return super().price(name, cell) * (1 + 4 * (margin - nearest) / margin)


@pytest.mark.parametrize("seed", range(2))
def test_it_combines_with_every_rule(seed):
    rng = random.Random(seed)
    for _ in range(50):
        level = LevelWithMargin(*random_level(rng))
        level.flags.update(wrap=False, margin=rng.choice(MARGINS))
        best, _ = level.dijkstra()
        least = min((cost for node, (cost, _) in best.items() if level.is_end(node)), default=None)
        solution = solve(parse(level.text, **level.reading), via=level.via, **level.flags)
        assert solution.cost == pytest.approx(least)


def room_along(walls, cells):
    """How near the lines from cell to cell come to a wall."""
    return min(oracle.distance_to_line(wall, *line) for wall in walls for line in pairwise(cells))


@pytest.mark.parametrize("seed", range(3))
def test_a_line_keeps_the_margin_or_as_much_as_its_steps(seed):
    rng, saved = random.Random(seed), 0
    for _ in range(40):
        grid = [[None if rng.random() < 0.06 else 1 for _ in range(16)] for _ in range(14)]
        walls = [cell for cell in oracle.cells(grid) if not oracle.is_free(grid, *cell)]
        margin, radius = rng.choice(MARGINS), rng.choice([0, 0, 1])
        start, goal = rng.sample(oracle.free_cells(oracle.left_for(grid, radius=radius)), 2)
        flags = {"margin": margin, "radius": radius, "connectivity": rng.choice([4, 8])}
        solution = solve(Maze.from_rows(grid), start=start, goal=goal, smooth=True, **flags)
        path = list(solution.path)
        for first, last in pairwise(solution.waypoints or ()):
            steps = path[path.index(first) : path.index(last) + 1]
            room = room_along(walls, [first, last])
            assert room >= min(margin, room_along(walls, steps)) - 1e-9
            assert len(steps) == 2 or (room > radius and oracle.in_sight(grid, first, last))
        if solution:
            saved += len(solution.route.waypoints) - len(solution.waypoints)
    assert saved > 20


def test_a_straight_run_beside_a_wall_is_one_line():
    corridor = parse("#########\n#S.....E#\n#########")
    assert solve(corridor, margin=3, smooth=True).waypoints == [(1, 1), (1, 7)]
    slant = Maze.from_walls([[abs(row - col) == 3 for col in range(9)] for row in range(9)])
    solution = solve(slant, start=(1, 1), goal=(7, 7), connectivity=8, margin=5, smooth=True)
    assert solution.waypoints == [(1, 1), (7, 7)]


def test_metres_are_cells_by_the_scale_of_the_map():
    office, ends = load("mazes/office.yaml"), {"start": "-1.5,2m", "goal": "4,0.5m"}
    in_metres = solve(office, margin="0.5m", **ends)
    assert in_metres.rules.margin == 10
    assert in_metres.cost == solve(office, margin=10, **ends).cost > solve(office, **ends).cost
    with pytest.raises(MazeError, match=r"for metres, write margin='0\.5m'"):
        solve(office, margin=0.5, **ends)


@pytest.mark.parametrize(
    ("text", "flags", "reason"),
    [
        ("S.#\n..E", {"margin": -1}, "margin= is a number of cells"),
        ("S.#\n..E", {"margin": "1m"}, "no scale in metres; give margin= in cells"),
        ("S.#\n..E", {"wrap": True}, "margin= measures no distance over an edge"),
        ("S.#\n..E", {"algorithm": "jps", "connectivity": 8}, "the same, unlike margin="),
        ("S5#\n1.E", {"smooth": True}, "every cell to cost the same"),
        ("+-+-+\n|S E|\n+-+-+", {}, "margin= needs walls that are cells"),
    ],
)
def test_what_does_not_fit_is_refused(text, flags, reason):
    with pytest.raises(MazeError, match=reason):
        Solver(parse(text, format=None if "+" in text else "tiles"), **{"margin": 2} | flags)


def test_astar_toml_sets_it_and_the_report_names_it(tmp_path):
    (tmp_path / "hall.txt").write_text("#####\nS...E\n.....\n.....")
    (tmp_path / "astar.toml").write_text("margin = 2")
    assert "margin 2" in astar("solve", tmp_path / "hall.txt").stdout
    assert astar("solve", tmp_path / "hall.txt", "--print", "moves").stdout == "DRRRRU\n"
