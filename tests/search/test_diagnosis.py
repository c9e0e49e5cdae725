"""The explanation of a failure is true, and its walls are the fewest."""

from itertools import combinations
from random import Random

import oracle
import pytest

from astar_cli import Maze, parse, solve
from astar_cli.search.diagnosis import diagnose
from astar_cli.solution import CLOSED, UNSEEN


def why(maze, **flags):
    return diagnose(solve(maze, **flags))


@pytest.mark.parametrize(
    ("connectivity", "corners", "algorithm"),
    [(4, "squeeze", "astar"), (8, "avoid", "astar"), (8, "cut", "jps"), (8, "squeeze", "greedy")],
)
def test_opening_the_walls_solves_it_and_no_fewer_would(connectivity, corners, algorithm):
    rng, rules, sizes = Random(corners), {"connectivity": connectivity, "corners": corners}, set()

    def solved_without(walls):
        opened = [
            [1 if (r, c) in walls else v for c, v in enumerate(row)] for r, row in enumerate(grid)
        ]
        return goal in oracle.distances(opened, start, **rules)

    for _ in range(120):
        grid = [[None if rng.random() < 0.65 else 1 for _ in range(5)] for _ in range(4)]
        start, goal = (rng.randrange(4), 0), (rng.randrange(4), 4)
        grid[start[0]][0] = grid[goal[0]][4] = 1
        if solved_without([]):
            continue
        found = why(Maze.from_rows(grid, start=start, goals=[goal]), algorithm=algorithm, **rules)
        reached = oracle.distances(grid, start, **rules)
        assert found.reachable == len(reached)
        empty = oracle.distances([[1] * 5] * 4, goal, **rules)
        assert empty[found.closest] == pytest.approx(min(empty[cell] for cell in reached))
        assert found.closest in reached
        assert solved_without(found.walls_to_open)
        walls = [cell for cell in oracle.cells(grid) if not oracle.is_free(grid, *cell)]
        assert not any(map(solved_without, combinations(walls, len(found.walls_to_open) - 1)))
        sizes.add(len(found.walls_to_open))
    assert sizes >= {1, 2}


def test_thin_walls_are_named_by_the_cells_on_either_side():
    maze = parse("+-+-+-+\n|S| | |\n+-+ +-+\n| | |E|\n+-+-+-+")
    assert why(maze).walls_to_open == [((0, 0), (0, 1)), ((1, 1), (1, 2))]


def test_water_is_no_wall_to_open():
    maze = parse("type octile\nheight 1\nwidth 3\nmap\nAWB")
    assert why(maze)[:3] == (1, (0, 0), None)
    assert (
        why(parse("type octile\nheight 1\nwidth 3\nmap\nW@W", start=(0, 0), goal=(0, 2)))[2] is None
    )


@pytest.mark.parametrize("mover", [{"size": 2}, {"size": 3}, {"radius": 1.5}])
def test_a_wide_mover_is_told_which_gap_is_too_narrow(mover):
    maze = parse(".....#......\n.S...#..E...\n............\n.....#......")
    for ends in {}, {"start": (1, 8), "goal": (1, 1)}:
        found = why(maze, **mover, **ends)
        assert (found.gap, found.walls_to_open) == ((2, 5), None)


def test_no_gap_is_blamed_where_a_point_could_not_pass_either():
    assert why(parse("S.#E.\n..#.."), size=2).gap is None


def test_the_walls_to_open_let_every_stop_and_goal_be_reached():
    maze = parse("E#.S.#.#E")
    assert why(maze, visit_all=True).walls_to_open == [(0, 1), (0, 5), (0, 7)]
    found = why(maze, via=[(0, 2), (0, 6)], goal=(0, 0))
    assert (found.closest, found.walls_to_open) == ((0, 4), [(0, 5), (0, 1)])
    assert found.region == bytes([UNSEEN] * 2 + [CLOSED] * 3 + [UNSEEN] * 4)
