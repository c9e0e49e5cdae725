"""The explanation of a failure is true, and its walls are the fewest."""

import math
from itertools import combinations
from random import Random

import oracle
import pytest

from astar_cli import Maze, Rule, draw, explain, parse, solve
from astar_cli.model.solution import CLOSED, UNSEEN
from astar_cli.search.diagnosis import diagnose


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


def report(maze, **flags):
    return draw(solve(maze, **flags), stats=True)


def test_a_goal_without_room_is_not_said_to_be_out_of_a_points_reach():
    text = report(parse("S...\n....\n...E"), size=2, partial=True)
    assert "The mover has no room to stand at 2,3." in text
    assert "Not even a point" not in text


def test_not_even_a_point_is_said_just_if_the_oracle_agrees():
    rng, said = Random(1), set()
    for _ in range(200):
        grid = [[None if rng.random() < 0.25 else 1 for _ in range(6)] for _ in range(4)]
        grid[0][:2] = grid[1][:2] = 1, 1
        goals = rng.sample(oracle.free_cells(grid), 2)
        rules = {"connectivity": rng.choice([4, 8]), "corners": rng.choice(["avoid", "cut"])}
        maze = Maze.from_rows(grid, start=(0, 0), goals=goals)
        if not (found := solve(maze, size=2, partial=True, **rules)):
            is_sealed = not oracle.distances(grid, (0, 0), **rules).keys() & goals
            assert ("Not even a point" in draw(found, stats=True)) == is_sealed, grid
            said.add(is_sealed)
    assert said == {True, False}


def test_with_several_starts_the_walls_to_open_give_one_route():
    rng, failures = Random(2), 0
    for _ in range(150):
        grid = [[None if rng.random() < 0.55 else 1 for _ in range(5)] for _ in range(4)]
        cells = rng.sample(oracle.cells(grid), 5)
        for row, col in cells:
            grid[row][col] = 1
        starts, places = cells[:2], cells[2:]
        ask = rng.choice([{"via": places[:2], "goal": places[2]}, {"goal": places, "visit_all": 1}])
        if found := explain(solve(Maze.from_rows(grid), start=starts, **ask)):
            failures += 1
            for row, col in found.walls_to_open:
                grid[row][col] = 1
            assert any(oracle.distances(grid, start).keys() >= {*places} for start in starts), grid
    assert failures > 50


def test_water_is_blamed_only_where_it_is_in_the_way():
    ask = {"start": [(0, 0), (0, 6)], "via": (0, 1), "goal": (0, 5)}
    assert "Opening 1 wall would solve it: 0,3" in report(parse("...#...", wall="#"), **ask)
    assert "water" in report(parse("type octile\nheight 1\nwidth 7\nmap\n...W..."), **ask)


def test_the_stops_are_not_blamed_for_a_rule_or_a_heuristic():
    class Never(Rule):
        def accepts(self, state):
            return False

    maze = parse("S..E")
    assert "the rule accepts no route" in why(maze, via=(0, 1), rule=Never()).problem
    text = report(maze, heuristic=lambda cell, goal: math.inf)
    assert "the heuristic is infinite" in text
    assert "water" not in text


@pytest.mark.parametrize("flag", ["fewest_turns", "all_shortest"])
def test_flags_that_need_a_shortest_path_keep_the_advice(flag):
    found = explain(solve(parse("S#\n#E"), **{flag: True}))
    assert found.solvable_with == "--connectivity 8 --corners squeeze"
