"""The flags of routes: what they print, draw and refuse."""

import pytest
from shell import astar, records

HOOK = "S#E\n..."


@pytest.mark.parametrize(
    ("flags", "printed"),
    [
        ("--print cells", "0,0\n1,0\n1,1\n1,2\n0,2\n"),
        ("--print waypoints", "0,0\n1,0\n1,2\n0,2\n"),
        ("--print moves", "DRRU\n"),
        ("--print moves -c 8", "DR UR\n"),
        ("--print commands", "F1 L F2 L F1\n"),
        ("--print commands --facing e -c 8", "R45 F1 L F1\n"),
    ],
)
def test_print_gives_the_route_alone(flags, printed):
    assert astar("solve", *flags.split(), stdin=HOOK).stdout == printed


def test_print_names_each_of_several_mazes_and_says_which_has_no_path():
    result = astar("solve", "-", "mazes/no-path.txt", "--print", "moves", stdin=HOOK)
    assert (result.returncode, result.stdout) == (1, "<stdin>\tDRRU\n")
    assert result.stderr == "astar: mazes/no-path.txt: note: there is no path\n"


@pytest.mark.parametrize(
    ("maze", "flags", "status", "lines"),
    [
        (
            HOOK,
            "--turn-cost 10 --facing N",
            0,
            [
                "Shortest path: 4 steps, cost 44, 3 turns",
                "and cost 1; turn cost 10, facing N",
            ],
        ),
        (
            "S..#E",
            "--partial",
            1,
            ["S*!?E", "Partial path: 2 steps, cost 2 (to 0,2; no path to 0,4)"],
        ),
        ("SE#.", "--via 0,3", 1, ["No path from 0,0 to the stop 0,3"]),
        ("E.S#E", "--visit-all", 1, ["No path from 0,2 to 0,4"]),
        ("S.k\n.E.", "--via k", 0, ["S**", "Shortest path: 4 steps, cost 4"]),
        ("S..#...\n.....E.\n...#...", "--size 2", 1, ["? Too wide for the gap at 1,3."]),
        ("S...\n...E", "--smooth", 0, ["Smoothed: 2 waypoints, 3.162 cells long"]),
    ],
)
def test_the_report_says_what_kind_of_route_it_is(maze, flags, status, lines):
    result = astar("solve", *flags.split(), stdin=maze)
    assert result.returncode == status
    assert [line for line in lines if line not in result.stdout] == []


def test_a_partial_route_is_a_record_with_its_path_and_why():
    [record] = records("solve", "--partial", stdin="S..#E")
    assert (record["status"], record["goal"], record["moves"]) == ("partial", [0, 2], "RR")
    assert record["why"] == {
        "reachable": 3,
        "closest": [0, 2],
        "walls_to_open": [[0, 3]],
        "solvable_with": None,
        "gap": None,
        "locked_door": None,
        "problem": None,
    }


def test_a_smoothed_route_is_saved_as_its_straight_lines(tmp_path):
    astar("solve", "--smooth", "--save", tmp_path / "a.svg", stdin="S...\n...E")
    assert 'points="20.0,20.0 140.0,60.0"' in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--via . ", "names 3 cells"),
        ("--via k", "no cell holds"),
        ("--via 1,1 --show g", "shows one search"),
        ("--visit-all --animate", "shows one search"),
        ("--print moves --json", "cannot be used together"),
        ("--size 0", "--size"),
        ("--radius 0.3m", "metres"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(flags, reason):
    result = astar("solve", *flags.split(), stdin=HOOK)
    assert (result.returncode, result.stdout) == (2, "")
    assert reason in result.stderr


def test_moves_say_that_they_are_not_the_smoothed_route():
    result = astar("solve", "--smooth", "--print", "moves", stdin="S.E")
    assert (result.stdout, "--print waypoints" in result.stderr) == ("RR\n", True)
