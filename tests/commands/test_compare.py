"""The searches that `compare` runs, and their order."""

import pytest

from astar_cli import Maze, MazeError, Rules, compare, parse

# Straight on costs 19 in 3 steps, and the way round costs 5.
SWAMP = parse("S99E\n....", format="tiles")


def rows(**keywords):
    return [
        f"{solution.rules.algorithm} {solution.rules.heuristic} x{solution.rules.weight} +{excess}"
        for solution, excess in compare(SWAMP, **keywords)
    ]


def test_one_algorithm_is_one_row():
    assert rows(algorithm="dijkstra") == ["dijkstra zero x1 +0"]


def test_rows_come_in_the_order_given_and_once_each():
    assert rows(algorithm=["greedy", "bfs", "astar", "bfs"], heuristic=["octile", "manhattan"]) == [
        "greedy octile x1 +14",
        "greedy manhattan x1 +14",
        "bfs zero x1 +14",
        "astar octile x1 +0",
        "astar manhattan x1 +0",
    ]


def test_names_in_another_case_and_aliases_are_no_repeats():
    assert rows(algorithm=["UCS", "dijkstra", "AStar"], heuristic=["Zero", "zero"]) == [
        "dijkstra zero x1 +0",
        "astar zero x1 +0",
    ]


@pytest.mark.parametrize("own", [{"algorithm": "bfs"}, {"heuristic": "octile"}])
def test_the_search_that_a_mazes_own_rules_name_changes_no_row(own):
    def names(rules, **keywords):
        maze = Maze.from_rows([[1, 1]], start=(0, 0), goals=[(0, 1)], rules=rules)
        return [solution.rules for solution, _ in compare(maze, **keywords)]

    assert names(Rules(**own)) == names(Rules())
    assert names(Rules(**own), algorithm="dfs") == names(Rules(), algorithm="dfs")


def test_heuristics_alone_are_those_of_astar():
    assert rows(heuristic=("zero", "octile")) == ["astar zero x1 +0", "astar octile x1 +0"]


def test_the_excess_is_over_the_shortest_even_if_no_row_finds_it():
    assert rows(algorithm="bfs") == ["bfs zero x1 +14"]


def test_a_weight_goes_to_the_rows_that_can_use_it():
    assert rows(algorithm=["astar", "bfs"], weight=2) == [
        "astar manhattan x2 +0",
        "bfs zero x1 +14",
    ]


def test_with_no_path_there_is_no_excess():
    assert {excess for _, excess in compare(parse("S#E"))} == {None}


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"algorithm": ["astar", "jps"]}, "jps needs"),
        ({"algorithm": "magic"}, "is one of"),
        ({"algorithm": "bfs", "heuristic": "octile"}, "uses a heuristic"),
        ({"algorithm": "bfs", "weight": 2}, "uses a weight"),
    ],
)
def test_a_search_that_was_asked_for_is_never_dropped_silently(keywords, message):
    with pytest.raises(MazeError, match=message):
        compare(SWAMP, **keywords)


def test_every_search_gets_the_cells_of_an_iterator():
    cells = {"start": iter([(1, 0)]), "goal": iter([(1, 3)]), "via": iter([(0, 0)])}
    found = compare(SWAMP, algorithm=["astar", "dijkstra"], **cells)
    assert [solution.moves for solution, _ in found] == ["UDRRR", "UDRRR"]
