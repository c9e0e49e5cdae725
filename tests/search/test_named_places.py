"""From Python, a query takes every place that the flags take, with the same meaning."""

import pytest

from astar_cli import MazeError, Solver, check, compare, parse, reach, solve, trace

GRID = "S..a.\n.###.\n.x.x.\n.###.\nb...E"
LINES = "+--+--+--+\n|S       |\n+--+  +  +\n       E |\n+--+--+--+"
KNOWN = {"wall": "#"}


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        (GRID, {"start": "top-right"}),
        (GRID, {"start": "centre", "goal": "Bottom-Left"}),
        (GRID, {"start": "2,2", "goal": "edge"}),
        (GRID, {"start": "edge", "goal": (2, 2)}),
        (GRID, {"goal": "edge"}),
        (GRID, {"start": "a", "goal": "b"}),
        (GRID, {"start": "A"}),
        (GRID, {"start": "x", "goal": "x"}),
        (GRID, {"start": "a", "goal": "a..b"}),
        (GRID, {"start": (2, 1), "goal": "x"}),
        (GRID, {"goal": [(2, 2), "b", "top-right"]}),
        (LINES, {"start": "E", "goal": "S"}),
        (LINES, {"goal": "edge"}),
    ],
)
def test_a_place_means_the_same_in_a_query_as_in_reading(text, ends):
    flags = KNOWN if text is GRID else {}
    expected, found = solve(parse(text, **flags, **ends)), solve(parse(text, **flags), **ends)
    assert (found.starts, found.goals) == (expected.starts, expected.goals)
    assert found.path == expected.path


def test_every_function_takes_named_places():
    maze, ends = parse(GRID, **KNOWN), {"start": "top-right", "goal": "b"}
    assert Solver(maze).solve("top-right", "b", via="centre").via == ((2, 2),)
    assert solve(maze, via=["a", (2, 2)]).via == ((0, 3), (2, 2))
    assert check(maze, "WWWWSSSS", **ends)
    assert reach(maze, start="centre").starts == ((2, 2),)
    assert next(iter(trace(maze, **ends))).closed.cell == (0, 4)
    assert {row.solution.start for row in compare(maze, **ends)} == {(0, 4)}


@pytest.mark.parametrize(
    ("ends", "message"),
    [
        ({"start": "1,2m"}, "only a robot's map"),
        ({"start": "1,1"}, "on a wall"),
        ({"start": "edge", "goal": "edge"}, "cannot be both"),
        ({"via": "x"}, "names 2 cells"),
        ({"goal": "no such place"}, "goal= is ROW,COL"),
    ],
)
def test_a_place_that_names_no_end_is_refused(ends, message):
    with pytest.raises(MazeError, match=message):
        solve(parse(GRID, **KNOWN), **ends)
