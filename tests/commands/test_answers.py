"""Written answers in the styles that students use: right, wrong and in doubt."""

import tracemalloc
from itertools import groupby

import pytest

from astar_cli import Checker, Maze, MazeError, check, parse, solve

MAZE = """\
#S#####
#   # #
### # #
#     #
# ###E#"""
SHORTEST = "DRRDDRRD"
DETOUR = "DRRDDLRRRD"
INTO_A_WALL = "DRRRDDRD"  # at step 4
STOPS_SHORT = "DRRDDRR"
OVERSHOOTS = "DRRDDRRDD"  # at step 9

WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}
COMPASS = {"U": "North", "D": "South", "L": "West", "R": "East"}
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
NUMBERS = ["zero", "one", "two", "three"]

checker = Checker(parse(MAZE))


def each(moves, form, separator):
    """Every move in a form, where {0} is its letter, {1} its word and {2} its number."""
    return separator.join(form.format(m, WORDS[m], n) for n, m in enumerate(moves, 1))


def counted(moves, form, separator):
    """Every run in a form, where {0} is its letter, {1} its word, and {2} or {3} its length."""
    runs = [(move, len(list(run))) for move, run in groupby(moves)]
    return separator.join(form.format(m, WORDS[m], n, NUMBERS[n]) for m, n in runs)


def cells(moves):
    path = [(0, 1)]
    for down, right in map(STEPS.get, moves):
        path.append((path[-1][0] + down, path[-1][1] + right))
    return path


def listed(moves, form, separator):
    return separator.join(form.format(*cell, n) for n, cell in enumerate(cells(moves), 1))


def spelled(moves, alphabet):
    return moves.translate(str.maketrans("UDLR", alphabet))


STYLES = {
    "letters": lambda m: m,
    "lower case": lambda m: m.lower(),
    "compass": lambda m: spelled(m, "NSWE"),
    "compass, apart": lambda m: " ".join(spelled(m, "nswe")),
    "arrows": lambda m: spelled(m, "↑↓←→"),
    "emoji": lambda m: "\ufe0f ".join(spelled(m, "⬆⬇⬅➡")),
    "carets": lambda m: spelled(m, "^v<>"),
    "commas": lambda m: ", ".join(m),
    "dashes": lambda m: "-".join(m),
    "pointers": lambda m: " -> ".join(m),
    "arrows between": lambda m: " → ".join(m),
    "a letter a line": lambda m: "\r\n".join(m),
    "wrapped": lambda m: f"{m[:4]}\n{m[4:]}",
    "in groups": lambda m: f"{m[:3]} {m[3:6]} {m[6:]}",
    "a Python list": lambda m: str([COMPASS[move] for move in m]),
    "a dict": lambda m: str({"path": list(m)}),
    "words": lambda m: each(m, "{1}", " "),
    "a sentence": lambda m: each(m, "{1}", ", ").capitalize() + ".",
    "hyphenated words": lambda m: each(m, "{1}", "-"),
    "constants": lambda m: each(m, "MOVE_{1}", "\n").upper(),
    "a numbered list": lambda m: each(m, "{2}. {1}", "\n"),
    "numbered steps": lambda m: each(m, "Step {2}: go {1}", "\n"),
    "bullets": lambda m: each(m, "- {1}", "\n"),
    "R2": lambda m: counted(m, "{0}{2}", " "),
    "R2D2": lambda m: counted(m, "{0}{2}", ""),
    "2R": lambda m: counted(m, "{2}{0}", " "),
    "R x2": lambda m: counted(m, "{0} x{2}", ", "),
    "Rx2": lambda m: counted(m, "{0}x{2}", " "),
    "2xR": lambda m: counted(m, "{2}x{0}", " "),
    "right (2)": lambda m: counted(m, "{1} ({2})", " "),
    "right 2": lambda m: counted(m, "{1} {2}", ", "),
    "no count for one": lambda m: counted(m, "{1} {2}", ", ").replace(" 1", ""),
    "2 steps right": lambda m: counted(m, "{2} steps {1}", " then "),
    "prose": lambda m: "First go " + counted(m, "{1} {3}", ", and then ") + ".",
    "lines of prose": lambda m: counted(m, "Move {2} squares {1}.", "\n"),
    "cells": lambda m: listed(m, "{},{}", "\n"),
    "cells in a line": lambda m: listed(m, "{},{}", " "),
    "cells with spaces": lambda m: listed(m, "{} {}", "\n"),
    "cells with semicolons": lambda m: listed(m, "{};{}", "\n"),
    "tuples": lambda m: str(cells(m)),
    "no start": lambda m: str(cells(m)[1:]),
    "cells and pointers": lambda m: listed(m, "({}, {})", " -> "),
    "cells and dashes": lambda m: listed(m, "{},{}", "-"),
    "numbered cells": lambda m: listed(m, "{2}) [{0}, {1}]", "\n"),
    "steps between cells": lambda m: "\n".join(map("{} to {}".format, cells(m), cells(m)[1:])),
}

REMARKS = [
    "{}",
    "\n\n  {}  \n\n",
    *(f"{name}\n{{}}" for name in ("Ed", "Sue", "Drew", "Lulu", "Wes", "Ned", "Rudd", "Renee")),
    *(f"{{}}\n\n{name}" for name in ("Sue", "- Len", "Thanks!", "by Sam W")),
    "Sue L.\n{}",
    "D. N. Smith\n{}",
    "Drew Dawson, 7D\n{}",
    "Name: Al West\nClass 7D\nDate: 12,03\n{}",
    "Name: WES   Answer: {}",
    "Homework - maze 1\n\n{}\n\nit took me 8 steps",
    "Answer: {}",
    "Shortest path:\n{}",
    "path = {}",
    "Q1: {}",
    "My answer is {}",
    "The route we found is {}",
    "The shortest path from S to E is {}",
    "Path from (0,1) to (4,5): {}",
    "Start: (0, 1)\nGoal: (4, 5)\nRoute: {}",
    "Moves (U/D/L/R): {}",
    "Answer (8 steps): {}",
    "YES\n8\n{}",
    "{}\n8 steps",
    "{}\nLength: 8\nVisited 1,204 nodes in 0.03 s",
    "{} = 8 moves",
    "{}, 8 steps in total",
    "{} (cost 8)",
    "```\n{}\n```",
]


def verdict(answer, checker=checker):
    try:
        found = checker.check(answer)
    except MazeError as error:
        return f"unreadable: {error}"
    return f"{found.status} {found.cost if found.step is None else found.step}"


@pytest.mark.parametrize("style", STYLES)
def test_a_route_gets_its_mark_in_every_style_and_among_any_remarks(style):
    marks = {
        SHORTEST: "shortest 8",
        DETOUR: "longer 10",
        INTO_A_WALL: "illegal 4",
        STOPS_SHORT: "illegal None",
        OVERSHOOTS: "illegal 9",
    }
    if style == "no start":
        del marks[STOPS_SHORT]  # it could be a right answer that leaves out both ends
    for remark in REMARKS:
        for moves, mark in marks.items():
            route = STYLES[style](moves)
            if "\n" in route and not remark.strip().startswith("{}") and "\n{}" not in remark:
                route = "\n" + route
            answer = remark.format(route)
            assert verdict(answer) == mark, answer


@pytest.mark.parametrize(
    "answer",
    [
        "DRRDDRRD (8)",
        "DRRDDRRD 8",
        "8 DRRDDRRD",
        "DRRDDRRD - 9 steps",
        "D R R D D R R D (8 steps)",
        "down, right, right, down, down, right, right, down 8 steps",
        "DRRDDRRD is my answer",
        "No way to cut the corner, so DRRDDRRD",
        "**DRRDDRRD**",
        "Sue - DRRDDRRD",
        "DR2D2R2D1",
        "D R2 D2 R2 D",
        "down, right twice, down 2 times, right twice, down",
        "S -> D -> R -> R -> D -> D -> R -> R -> D -> E",
        "Start, down, right 2, down 2, right 2, down, end",
        "Start at (0,1), go down, right 2, down 2, right 2, down",
        "(0,1) (1,1) (1,3) (3,3) (3,5) (4,5)",
        "row,col\n0,1\n1,1\n1,3\n3,3\n3,5\n4,5",
        "F1 L F2 R F2 L F2 R F1",
        f"{MAZE}\n\nAnswer: DRRDDRRD",
        "  " + MAZE.replace("\n", "\n  ") + "\nDRRDDRRD",
        '{"moves": "DRRDDRRD"}',
    ],
)
def test_other_right_answers(answer):
    assert verdict(answer) == "shortest 8"


@pytest.mark.parametrize(
    ("answer", "line", "says"),
    [
        ("Sue\nDRRXDRRD", 2, "'DRRXDRRD'"),
        ("Drrddrrd", 1, "'Drrddrrd'"),
        ("D, r, r, d, d, r, r, d", 1, "'D' is not written like"),
        ("Name: Al\nI dont know sorry\nAl", 2, "'I dont know sorry' as a route"),
        ("Name: Al", 1, "as a route"),
        ("Answer:", 1, "as a route"),
        ("8", 1, "as a route"),
        ("???", 1, "as a route"),
        ("down\nrigth 2\ndown 2\nright 2\ndown", 2, "'rigth'"),
        ("dwon\nright 2\ndown 2\nright 2\ndown", 1, "'dwon'"),
        ("unten, right 2, down 2, right 2, down", 1, "'unten'"),
        ("down\nright 2\ndown 2\nright 2\nunten", 5, "'unten'"),
        ("DRRDDRRD dwon", 1, "'dwon'"),
        ("down, right 2, down 2, right 2, down, lef 1", 1, "'lef'"),
        ("R.D.\nDRRDDRRD", 1, "whether 'R' is part"),
        ("01 11 12 13 23 33 34 35 45", 1, "as a route"),
        ("DRRDDRRD and back", 1, "'back'"),
        ("DRRDDRRD x2", 1, ""),
        ("down, (right right down down) x2", 1, "repeats"),
        ("down, right 2, down 2, right to the wall", 1, "'wall'"),
        ("down, right 2\ndown 2 (oops)\nright 2, down", 2, "'oops'"),
        ("DRRD ... RRD", 1, "'...'"),
        ("DRRDDRR\nthen down", 2, "'down' is not written like"),
        ("Al West\nDRRDDRRD", 1, "'West'"),
        ("LULU\nDRRDDRRD", 1, "whether 'LULU' is part"),
        ("SEESSEES\n\nWES", 3, "whether 'WES' is part"),
        ("DRRR\nDRRDDRRD", 1, "whether 'DRRR' is part"),
        ("First try: DRRR\nSecond try: DRRDDRRD", 2, "'Second'"),
        ("S S E E S S E E S E", 1, "the start or a move south"),
        ("D R R D D R R D 9", 1, "one move or all"),
        ("1 D\n2 R\n3 R\n4 D\n5 D\n6 R\n7 R\n8 D", 1, "numbers it"),
        ("down right 2 down 2 right 2 down", 1, "which move '2' counts"),
        ("v -> -> v v -> -> v", 1, "'->'"),
        ("D R R D DR R D", 1, "two moves or a diagonal"),
        ("down-right, right, down 2, right 2, down", 1, "two moves or a diagonal"),
        ("No path\nDRRDDRRD", 1, "a route is given too"),
        ("B1 B2 C2 D2 D3 D4 E4 F4 F5", 1, ""),
        ("Sue\n(1,0) (1,1) (3,1) (3,3) (5,3) (5,4)", 2, "fit only as x,y;"),
        ("(1,2) (2,2) (2,4) (4,4) (4,6) (5,6)", 1, "fit only as counted from 1"),
        ("(2,1) (2,2) (4,2) (4,4) (6,4) (6,5)", 1, "fit only as x,y counted from 1"),
        (str(cells(SHORTEST)[::-1]), 1, "from the goal to the start"),
        (str(cells(SHORTEST)[1:-1]), 1, "leave out both ends"),
        ("0,1\n1,1\n1,3\n3\n3,5\n4,5", 4, "'3' as a cell"),
        ("0,1\n1,1\n1,3\n3,3\n3,5\n4.5", 6, "'4'"),
        ("F1 L F2 U F2", 1, "'U' as a command"),
        ("Sue\n#S#####\n#***# #\n###*# # #\n#  ***#\n# ###E#", 4, "does not match the 5x7 maze"),
    ],
)
def test_what_cannot_be_read_for_sure_is_unreadable_at_its_line(answer, line, says):
    found = verdict(answer)
    assert found.startswith(f"unreadable: line {line}: ")
    assert says in found


@pytest.mark.parametrize(
    "claim",
    [
        "",
        "[]",
        "No path",
        "NO",
        "-1",
        "None",
        "Impossible!",
        "Sue\nAnswer: no solution",
        "There is no path from S to E.",
        "there's no way through, the wall blocks it",
        "The maze cannot be solved.",
        "The goal is unreachable",
        "No path exists",
    ],
)
def test_a_claim_that_there_is_no_path_is_right_only_where_there_is_none(claim):
    assert verdict(claim, Checker(parse("S#E"))) == "shortest None"
    assert verdict(claim) == "illegal None"


@pytest.mark.parametrize(
    "answer",
    ["no idea", "Name: Al", "Path:", "It is not impossible", "No, I give up", "Directions: ?"],
)
def test_nothing_else_is_such_a_claim(answer):
    assert verdict(answer, Checker(parse("S#E"))).startswith("unreadable")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("DR DR", "shortest 28"),
        ("south-east, southeast", "shortest 28"),
        ("↘↘", "shortest 28"),
        ("SE2", "shortest 28"),
        ("R DR D", "longer 34"),
        ("RRDD", "longer 40"),
        ("RD RD", "unreadable"),
        ("south east, south east", "unreadable"),
    ],
)
def test_diagonals(answer, expected):
    eight_way = Checker(parse("S..\n...\n..E"), connectivity=8, step_costs=(10, 14))
    assert verdict(answer, eight_way).startswith(expected)


def test_a_count_takes_no_memory_past_the_first_bad_step():
    wide = Checker(Maze.from_rows([[1] * 1000] * 50, start=(0, 0), goals=[(49, 999)]))
    tracemalloc.start()
    found = wide.check("R999 " * 20_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found.status, found.step) == ("illegal", 1000)
    assert peak < 30_000_000  # its 20 million steps would take gigabytes


def test_an_endless_legal_route_is_refused(monkeypatch):
    monkeypatch.setattr("astar_cli.commands.check.written.MOST_STEPS", 100)
    with pytest.raises(MazeError, match="too long"):
        check(parse("S.......E"), "R7 L7 " * 20)


@pytest.mark.parametrize(
    "answer",
    [
        "R2 D R2 D (6 moves)",
        "right 2, down, right 2, down - 6 steps",
        "right 2, down 1, right 2, down (6 steps)",
        "S  #.\n.#   \n...#E",
    ],
)
def test_a_total_after_counted_moves_and_erased_floor_are_understood(answer):
    assert check(parse("S..#.\n.#...\n...#E"), answer).status == "shortest"


def test_a_total_that_may_count_the_last_move_is_unreadable():
    with pytest.raises(MazeError, match="counts one move or all of them"):
        check(parse("S..#.\n.#...\n...#E"), "right 2, down, right 2, down 6")


def test_moves_across_storeys_and_waypoints_across_edges_are_read_as_they_are_printed():
    assert check(parse("S.#\n###\n\n#.#\n#.E", stack=True), "R+DR").status == "shortest"
    flags = {"wrap": True, "visit_all": True, "return_": True}
    waypoints = solve(parse("S.E."), **flags).waypoints
    assert check(parse("S.E."), waypoints, **flags).status == "shortest"
