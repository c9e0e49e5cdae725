"""What a verdict says of each kind of fault."""

import pytest

from astar_cli import parse, solve
from astar_cli.search.judge import Judge


@pytest.mark.parametrize(
    ("text", "flags", "cells", "step", "problem"),
    [
        ("S.E", {}, "01 02", 1, "it begins at 0,1, not at the start 0,0"),
        ("S.E", {}, "00 02", 1, "0,0 to 0,2 is more than one step"),
        ("S.E", {}, "00 01 01", 2, "it stays at 0,1"),
        ("S.E", {}, "00 10", 1, "0,0 to 1,0 leaves the grid"),
        ("S#E", {}, "00 01", 1, "0,1 is a wall"),
        ("S.\n.E", {}, "00 11", 1, "0,0 to 1,1 is diagonal, and moves are 4-way"),
        ("S#\n.E", {"connectivity": 8, "corners": "avoid"}, "00 11", 1, "0,0 to 1,1 cuts a corner"),
        ("S#\n#E", {"connectivity": 8}, "00 11", 1, "0,0 to 1,1 squeezes between corners"),
        ("+-+-+\n|S|E|\n+-+-+", {}, "00 01", 1, "0,0 to 0,1 goes through a wall"),
        (
            "type octile\nheight 1\nwidth 3\nmap\nAWB",
            {},
            "00 01",
            1,
            "0,0 to 0,1 goes between land and water",
        ),
        ("SE.\n...", {"size": 2}, "00 10", 1, "the mover has no room at 1,0"),
        ("S.E", {}, "00 01", None, "it stops at 0,1, short of the goal 0,2"),
        ("S.E", {}, "", None, "it gives no route, and there is one"),
        ("SE.", {}, "00 01 02", None, "it stops at 0,2, past the goal 0,1"),
        ("ESE", {"visit_all": True}, "01 02", None, "it never visits the goal 0,0"),
        ("ESE", {"visit_all": True}, "01 02 01 00", None, None),
    ],
)
def test_a_verdict_names_the_first_fault(text, flags, cells, step, problem):
    route = [(int(row), int(col)) for row, col in cells.split()]
    verdict = Judge(solve(parse(text), **flags)).cells(route)
    assert (verdict.step, verdict.problem) == (step, problem)


def test_stops_must_be_made_in_their_order():
    maze, route = parse("S..E"), [(0, 0), (0, 1), (0, 2), (0, 3)]
    assert Judge(solve(maze, via=[(0, 1), (0, 2)])).cells(route).problem is None
    verdict = Judge(solve(maze, via=[(0, 2), (0, 1)])).cells(route)
    assert verdict.problem == "it misses the stop 0,1 in its turn"
