"""Every open list closes the same cells in the same order, which is the textbook's."""

from itertools import product
from random import Random

import oracle
import pytest

from astar_cli import Maze, Solver, trace
from astar_cli.search import selection
from astar_cli.search.engines.kernel import Search
from astar_cli.search.engines.multi_queue import MultiQueueSearch
from astar_cli.search.engines.open_lists import Heap
from astar_cli.search.engines.terrain import DialSearch, TerrainSearch
from astar_cli.search.grid import Grid
from astar_cli.search.query import Query
from astar_cli.search.selection import plain_engine

MOVEMENTS = [(4, "cut"), (8, "avoid"), (8, "cut"), (8, "squeeze")]
DISTANCES = {
    "manhattan": lambda rows, cols: 10 * (rows + cols),
    "octile": lambda rows, cols: 10 * max(rows, cols) + 4 * min(rows, cols),
    "chebyshev": lambda rows, cols: 10 * max(rows, cols),
    "zero": lambda rows, cols: 0,
}


@pytest.fixture(autouse=True)
def buckets_on_small_grids_too(monkeypatch):
    monkeypatch.setattr(selection, "LEAST_CELLS_FOR_BUCKETS", 0)


def closings(grid, search):
    """Each cell closed, with the count of cells opened by then; the path; and its cost."""
    Query(grid, None, None).begin(grid, search)
    steps = []
    while not search.finished:
        search.run(1)
        if search.expanded > len(steps):
            cell = search.current
            steps.append((cell, search.opened))
    return steps, search.found and search.path(), search.cost()


def engine_like_the_kernel(maze, **flags):
    """The engine that is chosen, once it has closed the same cells as the kernel on its heap."""
    grid = Grid.checked(maze, **flags)
    chosen = plain_engine(grid)
    kernel = Search(
        grid.moves,
        grid.cols,
        grid.pricing.step_costs,
        grid.cell_costs,
        open_list=Heap(grid.rules.ties == "newest"),
    )
    expected = closings(grid, kernel)
    assert closings(grid, chosen) == closings(grid, chosen) == expected
    return chosen


@pytest.mark.parametrize(("connectivity", "corners"), MOVEMENTS)
@pytest.mark.parametrize(
    "step_costs", ["exact", (10, 14), (1, 1), (1, 2), (2, 3), (3, 4), (1, 1.9)]
)
def test_the_queues_and_the_heap_agree(connectivity, corners, step_costs):
    rng = Random(f"{connectivity}{corners}{step_costs}")
    for heuristic in 8 * ["auto", "octile", "chebyshev", "zero"]:
        grid, start, goal = oracle.random_grid(rng, most=16)
        maze = Maze.from_rows(grid, start=start, goals=[goal])
        engine = engine_like_the_kernel(
            maze,
            connectivity=connectivity,
            corners=corners,
            step_costs=step_costs,
            heuristic=heuristic,
        )
        assert isinstance(engine, MultiQueueSearch)


@pytest.mark.parametrize(
    ("costs", "step_costs", "ties", "expected"),
    [
        ((1, 2, 9), (1, 1), "newest", DialSearch),
        ((1, 1, 1, 2), (2, 3), "newest", DialSearch),
        ((1, 254), (1, 1), "newest", DialSearch),
        ((126, 127, 128), (1, 1), "newest", DialSearch),
        ((1, 255), (1, 1), "newest", TerrainSearch),
        ((1, 2, 9), (1, 1), "oldest", TerrainSearch),
        ((0.1, 0.1, 0.1, 0.1, 0.3), (1, 1), "newest", TerrainSearch),
        ((0.1, 0.2, 0.3), "exact", "newest", TerrainSearch),
        ([n / 997 for n in range(997, 9000)], (10, 14), "newest", TerrainSearch),
        ((1, 1.5, 1e4, 1e12), "exact", "oldest", TerrainSearch),
    ],
)
def test_the_terrain_engines_and_the_heap_agree(costs, step_costs, ties, expected):
    rng, engines = Random(f"{costs}"), set()
    for (connectivity, corners), goals in product(3 * MOVEMENTS, [1, 1, 4]):
        grid, start, goal = oracle.random_grid(rng, most=40, costs=costs)
        others = rng.choices(oracle.free_cells(grid), k=goals - 1)
        engine = engine_like_the_kernel(
            Maze.from_rows(grid, start=start, goals=[goal, *others]),
            connectivity=connectivity,
            corners=corners,
            step_costs=step_costs,
            heuristic=rng.choice(["auto", "auto", "chebyshev", "zero"]),
            ties=ties,
        )
        engines.add(type(engine))
    assert engines - {MultiQueueSearch, Search} == {expected}  # a tiny grid may come out uniform


@pytest.mark.parametrize("connectivity", [4, 8])
def test_they_agree_when_both_must_grow(connectivity):
    grid = [[None if row == 80 and col > 3 else 1 for col in range(110)] for row in range(90)]
    maze = Maze.from_rows(grid, start=(2, 50), goals=[(88, 100)])
    assert isinstance(engine_like_the_kernel(maze, connectivity=connectivity), MultiQueueSearch)


@pytest.mark.parametrize("heuristic", DISTANCES)
@pytest.mark.parametrize("ties", ["newest", "oldest"])
def test_the_order_is_the_textbooks(heuristic, ties):
    rng = Random(heuristic + ties)
    for connectivity, corners in 10 * MOVEMENTS:
        rules = {"connectivity": connectivity, "corners": corners, "step_costs": (10, 14)}
        grid, start, goal = oracle.random_grid(rng)

        def h(cell, goal=goal):
            return DISTANCES[heuristic](abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))

        solver = Solver(
            Maze.from_rows(grid, start=start, goals=[goal]), heuristic=heuristic, ties=ties, **rules
        )
        expected = oracle.closing_order(grid, start, goal, h, ties == "newest", **rules)
        assert [
            step.closed.cell for step in trace(solver.maze, **solver.rules.as_dict())
        ] == expected
        assert solver.solve().expanded == len(expected)


@pytest.mark.parametrize(
    "flags",
    [
        {},
        {"algorithm": "greedy"},
        {"algorithm": "bfs"},
        {"algorithm": "dfs"},
        {"weight": 1.5},
        {"heuristic": "euclidean"},
    ],
)
@pytest.mark.parametrize("ties", ["newest", "oldest"])
def test_a_traced_open_list_begins_with_the_next_cell_closed(flags, ties):
    rng = Random(f"{flags}{ties}")
    for connectivity in 40 * [4, 8]:
        grid, start, goal = oracle.random_grid(
            rng, costs=rng.choice([(1,), (1, 4), (0.1, 0.2, 0.3)])
        )
        solver = Solver(
            Maze.from_rows(grid, start=start, goals=[goal]),
            connectivity=connectivity,
            ties=ties,
            **flags,
        )
        steps = list(trace(solver.maze, open_list=True, **solver.rules.as_dict()))
        assert [step.open_list[0] for step in steps[:-1]] == [step.closed for step in steps[1:]]


def test_root_two_ties_are_real_ties():
    """Every cell of the parallelogram has the same F, so with exact sums one path is followed."""
    solution = Solver(Maze.from_rows([[1] * 300] * 120), connectivity=8, ties="newest").solve(
        (0, 0), (119, 299)
    )
    assert solution.expanded == 300


def test_the_queues_stay_exact_when_g_outgrows_32_bits():
    rng = Random(4)
    grid = [[None if rng.random() < 0.1 else 1 for _ in range(400)] for _ in range(12)]
    grid[0][0] = grid[11][399] = 1
    solver = Solver(Maze.from_rows(grid, start=(0, 0), goals=[(11, 399)]), connectivity=8)
    assert isinstance(engine_like_the_kernel(solver.maze, connectivity=8), MultiQueueSearch)
    assert solver.solve().cost == pytest.approx(
        oracle.distances(grid, (0, 0), connectivity=8)[11, 399]
    )
