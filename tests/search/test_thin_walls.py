"""Mazes whose walls run between the cells, under every flag that takes them."""

from itertools import pairwise, product
from random import Random

import oracle
import pytest

from astar_cli import MazeError, Solver, parse, solve


def random_walls(rng):
    """The size, and the pairs of cells that have a wall between them. The border has gaps too."""
    rows, cols, density = rng.randint(2, 6), rng.randint(2, 6), rng.choice([0.05, 0.15, 0.3])
    walls = set()
    for row, col in product(range(-1, rows), range(-1, cols)):
        for other in (row + 1, col), (row, col + 1):
            on_border = min(row, col) < 0 or other[0] == rows or other[1] == cols
            if rng.random() < (0.9 if on_border else density):
                walls.add(((row, col), other))
    return rows, cols, walls


def drawn(rows, cols, walls):
    lines = []
    for row in range(rows + 1):
        tops = ["---" if ((row - 1, c), (row, c)) in walls else "   " for c in range(cols)]
        sides = ["|" if ((row, c - 1), (row, c)) in walls else " " for c in range(cols + 1)]
        lines += ["+" + "+".join(tops) + "+", "   ".join(sides)]
    return "\n".join(lines[:-1])


def doubled_grid(rows, cols, walls, size):
    """A grid for the oracle, with a cell for each place of the mover and for each step between."""

    def is_clear(top, left, bottom, right):
        covered = set(product(range(top, bottom + size), range(left, right + size)))
        inside = bottom + size <= rows and right + size <= cols
        return inside and not any(a in covered and b in covered for a, b in walls)

    def block(row, col):
        is_post = row % 2 and col % 2
        if is_post or not is_clear(row // 2, col // 2, (row + 1) // 2, (col + 1) // 2):
            return None
        return 0.5

    return [[block(row, col) for col in range(2 * cols - 1)] for row in range(2 * rows - 1)]


def doubled(cell):
    return 2 * cell[0], 2 * cell[1]


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize(
    "flags",
    [
        {},
        {"algorithm": "bfs"},
        {"algorithm": "dijkstra", "order": "NSEW"},
        {"smooth": True},
        {"fewest_turns": True},
        {"turn_cost": 3, "facing": "S"},
        {"visit_all": True},
    ],
)
def test_routes_among_thin_walls_agree_with_the_oracle(size, flags):
    rng, solved = Random(f"{size}{flags}"), 0
    turning = {name: flags[name] for name in flags.keys() & {"turn_cost", "facing"}}
    for _ in range(60):
        rows, cols, walls = random_walls(rng)
        grid = doubled_grid(rows, cols, walls, size)
        free = [(r // 2, c // 2) for r, c in oracle.free_cells(grid) if r % 2 == c % 2 == 0]
        if not free:
            continue
        start, *goals = rng.choices(free, k=3)
        via = [] if "visit_all" in flags else rng.choices(free, k=rng.randrange(2))
        maze = parse(drawn(rows, cols, walls), format="lines", start=start, goal=goals)
        solver = Solver(maze, size=size, **flags)
        solution = solver.solve(via=via)
        wanted = [*map(doubled, goals)] if "visit_all" in flags else []
        best = oracle.journeys(grid, doubled(start), [*map(doubled, via)], wanted, **turning)
        costs = [best[doubled(goal)][0] for goal in goals if doubled(goal) in best]
        assert solution.cost == min(costs, default=None)
        for (row, col), (next_row, next_col) in pairwise(solution.path):
            assert oracle.is_free(grid, row + next_row, col + next_col)
        reached = oracle.journeys(grid, doubled(start), **turning)
        assert solver.distances() == [
            [reached.get((2 * row, 2 * col), [None])[0] for col in range(cols)]
            for row in range(rows)
        ]
        nearest = solver.solve(via=via, partial=True) if "visit_all" not in flags else solution
        assert all(doubled(cell) in reached for cell in nearest.path)
        solved += bool(solution)
    assert solved > 10


def test_a_wide_mover_does_not_step_where_a_wall_cuts_through_it():
    maze = parse("+-+-+-+\n|S E  |\n+ + +-+\n|     |\n+-+-+-+")
    assert solve(maze, size=2, partial=True).path == [(0, 0)]
    with pytest.raises(MazeError, match="no room"):
        solve(maze, size=2)
