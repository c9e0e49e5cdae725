"""`check` accepts a route in every form that `solve` prints, and finds the first bad step."""

import csv
import json
from contextlib import suppress
from random import Random

import oracle
import pytest
from shell import astar, records

from astar_cli import Checker, Maze, MazeError, check, draw, generate, parse, solve

RING = "S..\n.#.\n..E"
THIN = "+---+---+\n| S | E |\n+   +   +\n|       |\n+---+---+"
RULES = [
    {},
    {"connectivity": 8},
    {"connectivity": 8, "corners": "avoid", "step_costs": (10, 14)},
    {"turn_cost": 3, "facing": "N"},
    {"connectivity": 8, "fewest_turns": True},
    {"size": 2},
    {"radius": 1},
    {"visit_all": True},
]


def random_solutions(rng, count, **rules):
    while count:
        grid, start, goal = oracle.random_grid(rng, least=2, costs=rng.choice([(1,), (1, 2, 9)]))
        rows = oracle.as_text(grid, start, goal)
        free = [c for c in oracle.cells(grid) if oracle.is_free(grid, *c) and c != start]
        for row, col in rng.sample(free, min(2, len(free))) if rules.get("visit_all") else ():
            rows[row][col] = "E"
        with suppress(MazeError):  # a wide mover may not fit on its ends
            maze = parse("\n".join(map("".join, rows)), format="tiles")
            yield grid, maze, solve(maze, **rules)
            count -= 1


def forms_of(solution):
    def listed(cells):
        return "".join(f"{row},{col}\n" for row, col in cells or ())

    record = {"status": solution.status, "path": list(solution.path) or None}
    written = [listed(solution.path), listed(solution.waypoints), json.dumps(record)]
    drawn = [draw(solution), draw(solution, stats=True)]
    return [solution, *written, solution.moves or "", solution.commands or "", *drawn]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_form_of_a_solution_is_accepted(rules):
    for _, maze, solution in random_solutions(Random(str(rules)), 40, **rules):
        checker = Checker(maze, **rules)
        for answer in forms_of(solution):
            found = checker.check(answer)
            assert (found.status, found.cost) == ("shortest", solution.cost), (draw(maze), answer)


FEATURES = {
    "portals": ("pp", {"portal": "p"}, {}),
    "diagonal portals": ("ppqq", {"portal": ["p", "q"]}, {"connectivity": 8}),
    "doors": ("Dk", {"door": "D=k"}, {}),
    "ice": ("~~~~~~", {"ice": "~"}, {}),
    "one-way": (">v<^", {"one_way": "^v<>"}, {}),
    "wrap": ("", {}, {"wrap": True}),
    "diagonal wrap": ("", {}, {"wrap": True, "connectivity": 8}),
    "storeys": ("", {"stack": True}, {}),
    "starts": ("SS", {"start": "S"}, {}),
    "all": (
        "SppDk~~",
        {"start": "S", "portal": "p", "door": "D=k", "ice": "~", "stack": True},
        {"wrap": True},
    ),
}


@pytest.mark.parametrize("name", FEATURES)
def test_every_form_is_accepted_under_the_rules_of_a_maze(name):
    symbols, reading, rules = FEATURES[name]
    rng = Random(name)
    for _ in range(25):
        cells = [*"SE", *symbols, *"#" * 9]
        cells += "." * (36 - len(cells))
        rng.shuffle(cells)
        rows = ["".join(cells[first : first + 6]) for first in range(0, 36, 6)]
        if "stack" in reading:
            rows.insert(3, "")
        maze = parse("\n".join(rows), format="tiles", **reading)
        solution, checker = solve(maze, **rules), Checker(maze, **rules)
        for answer in forms_of(solution):
            found = checker.check(answer)
            assert (found.status, found.cost) == ("shortest", solution.cost), (rows, answer)


PORTALS = parse("S.p#..\n####pE", portal="p")
STOREYS = parse("S.#E\n\n#...", stack=True)


@pytest.mark.parametrize(
    ("maze", "answer", "expected"),
    [
        (PORTALS, "rrpr", "shortest None"),
        (PORTALS, "right 2, P, right", "shortest None"),
        (PORTALS, "F2 P F1", "shortest None"),
        (PORTALS, "0,0 0,2 1,4 1,5", "shortest None"),
        (PORTALS, "RRPPPR", "longer None"),
        (PORTALS, "RPR", "illegal 2"),
        (PORTALS, "0,0 0,1 1,4 1,5", "illegal 2"),
        (STOREYS, "Homework - maze 2\nR+RR-", "shortest None"),
        (STOREYS, "E + E2 -", "shortest None"),
        (STOREYS, "(0,0) - (0,1) - (1,1) - (1,3) - (0,3)", "shortest None"),
        (STOREYS, "R-RR+", "illegal 2"),
    ],
)
def test_links_in_moves_commands_and_cells(maze, answer, expected):
    found = check(maze, answer)
    assert f"{found.status} {found.step}" == expected


def test_a_list_with_a_line_for_each_row_of_an_open_maze_is_no_drawing():
    maze = Maze.from_rows([[1] * 100] * 100, start=(0, 50), goals=[(99, 50)])
    path = list(solve(maze).path)
    assert check(maze, path).status == "shortest"
    assert check(maze, ["Name: Al", *path]).status == "shortest"
    assert check(maze, ["D"] * 99 + ["R"]).problem.startswith("it stops at 99,51")
    with pytest.raises(MazeError, match="only as x,y"):
        check(maze, [(col, row) for row, col in path])


def test_words_are_no_drawing_of_an_open_maze_but_one_mark_is():
    maze = Maze.from_rows([[1] * 5] * 2, start=(0, 0), goals=[(1, 4)])
    with pytest.raises(MazeError, match="cannot read 'hello'"):
        check(maze, ["hello", "world"])
    assert check(maze, ["xxx", "  xxx"]).status == "shortest"


@pytest.mark.parametrize(("text", "cost"), [("p#p\nS##", 2), ("E.p\nS.p", 1)])
def test_up_is_a_word_or_a_move_and_a_portal(text, cost):
    found = check(parse(text, portal="p", goal="0,2" if cost == 2 else "E"), "UP")
    assert (found.status, found.cost) == ("shortest", cost)


def test_a_report_with_a_link_mark_is_read():
    maze = parse(".E\n..\n..\n\npp\nS.\n..", stack=True, portal="p")
    assert check(maze, draw(solve(maze), stats=True)).status == "shortest"


def test_the_line_about_what_a_drawing_hides_is_passed_over():
    maze = parse("SE\n..", costs={"E": 3}, goal="0,1")
    assert "(not shown:" in draw(solve(maze))
    assert check(maze, draw(solve(maze))).status == "shortest"


def test_a_report_of_no_path_is_wrong_where_there_is_one():
    assert check(parse("SE\n.."), draw(solve(parse("S#\n#E")), stats=True)).status == "illegal"


def test_a_picture_is_called_one():
    with pytest.raises(MazeError, match="this is a picture"):
        check(parse(RING), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_ends_that_flags_placed_are_no_marks():
    solution = solve(parse("0 1 0\n0 1 0", start="0,0", goal="1,2"))
    assert check(solution.maze, draw(solution)).status == "shortest"  # there is no path


def test_moves_under_the_maze_in_another_spelling_are_not_ignored():
    with pytest.raises(MazeError, match="the drawing has no marks"):
        check(parse(RING), "S,.,.\n.,#,.\n.,.,E\n\nRRDD")


def test_an_answer_may_begin_at_any_start():
    checker = Checker(parse("S.E..S", start="S"))
    marks = [checker.check(answer).status for answer in ("RR", "LLL", "0,4 0,3 0,2", "0,3 0,2")]
    assert marks == ["shortest", "longer", "longer", "illegal"]


@pytest.mark.parametrize("connectivity", [4, 8])
def test_a_route_with_one_step_altered_is_judged_as_the_oracle_judges_it(connectivity):
    rng = Random(connectivity)
    names = dict(zip(oracle.NEIGHBOURS, ["UL", "U", "UR", "L", "R", "DL", "D", "DR"]))
    allowed = [step for step in names if connectivity == 8 or 0 in step]
    for grid, maze, solution in random_solutions(rng, 300, connectivity=connectivity):
        if not solution:
            continue
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in zip(solution.path, solution.path[1:])]
        at = rng.randrange(len(steps))
        steps[at] = rng.choice([step for step in allowed if step != steps[at]])
        cell, first_bad = solution.start, None
        for number, (down, right) in enumerate(steps, 1):
            before, cell = cell, (cell[0] + down, cell[1] + right)
            if cell not in dict(oracle.moves(grid, before, connectivity)):
                first_bad = number
                break
        found = check(maze, " ".join(map(names.get, steps)), connectivity=connectivity)
        assert (found.status, found.step, found.cost) == ("illegal", first_bad, None)


def test_a_drawing_with_a_mark_taken_out_is_illegal():
    for seed in range(20):
        solution = solve(generate(9, 11, seed=seed, style="braided"))
        row, col = Random(seed).choice(solution.path[1:-1])
        lines = [list(line) for line in draw(solution).splitlines()]
        lines[row][col] = " "
        assert check(solution.maze, "\n".join(map("".join, lines))).status == "illegal"


@pytest.mark.parametrize(
    ("maze", "answer", "flags", "expected"),
    [
        (RING, "rrdd", {}, "shortest 4 None"),
        (RING, "S S E E", {}, "shortest 4 None"),
        (RING, "Path: right, right, down, down.", {}, "shortest 4 None"),
        (RING, "['South', 'South', 'East', 'East']", {}, "shortest 4 None"),
        (RING, "→→↓↓", {}, "shortest 4 None"),
        (
            RING,
            "east south-east south",
            {"connectivity": 8, "step_costs": (2, 3)},
            "shortest 7 None",
        ),
        (RING, "[(0, 1), (0, 2), (1, 2), (2, 2)]", {}, "shortest 4 None"),
        (RING, "(0,0) -> (1,0) -> (2,0) -> (2,1) -> (2,2)", {}, "shortest 4 None"),
        (RING, "row,col\r\n0,0\r\n0,2\r\n2,2\r\n".encode("utf-16"), {}, "shortest 4 None"),
        (RING, '{\n  "moves": "DDRR"\n}', {}, "shortest 4 None"),
        (RING, "S..\no#.\nooE", {}, "shortest 4 None"),
        (RING, "Name: Al Ng\nRRDD (4 steps)\nLength: 4", {}, "shortest 4 None"),
        (RING, "YES\n4\nRRDD", {}, "shortest 4 None"),
        (RING, "R2 D2", {}, "shortest 4 None"),
        (RING, "2D2R", {}, "shortest 4 None"),
        (RING, "1. Go right 2\n2. Go down 2", {}, "shortest 4 None"),
        (RING, ["R", "R", "D", "D"], {}, "shortest 4 None"),
        ("S#E", "No path", {}, "shortest None None"),
        (RING, "RLRRDD", {}, "longer 6 None"),
        (RING, "RRD", {}, "illegal None None it stops at 1,2, short of the goal 2,2"),
        (RING, "", {}, "illegal None None it gives no route, and there is one"),
        (RING, "RDDR", {}, "illegal None 2 1,1 is a wall"),
        (RING, "0,0 0,1 0,2 2,2", {}, "illegal None 3 0,2 to 2,2 is more than one step"),
        (RING, "F999999999", {"facing": "E"}, "illegal None 3 0,2 to 0,3 leaves the grid"),
        (RING, "S*.\n.*.\n.*E", {}, "illegal None None the mark at 1,1 is on a wall"),
        (RING, "S**\n.#.\n..E", {}, "illegal None None no legal route stays on the marks"),
        (RING, "S**\n.#*\n*.E", {}, "longer None None the best route along the marks does"),
        (RING, "RRDD", {"via": [(2, 0)]}, "illegal None None it misses the stop 2,0"),
        (RING, "DDRR", {"turn_cost": 5, "facing": "E"}, "longer 14 None"),
        ("S..\n...\n..E", "RDRD", {"fewest_turns": True}, "longer 4 None it has 3 turns"),
        ("S..\n...\n..E", "S**\n***\n**E", {}, "longer None None"),
        ("E.S.E", "E*S*E", {"visit_all": True}, "shortest 6 None"),
        ("S#E", "", {}, "shortest None None"),
        ("S#E", "S*E", {}, "illegal None None the mark at 0,1 is on a wall"),
        (THIN, THIN.replace("|       |", "| *   * |"), {}, "shortest 3 None"),
        (
            THIN,
            THIN.replace("S | E", "S * E"),
            {},
            "illegal None None the mark between 0,0 and 0,1",
        ),
    ],
)
def test_answers_as_people_write_them(maze, answer, flags, expected):
    found = check(parse(maze), answer, **flags)
    assert f"{found.status} {found.cost} {found.step} {found.problem}".startswith(expected)
    assert bool(found) == (found.status == "shortest")


@pytest.mark.parametrize("answer", [None, 4, {"moves": "RRDD"}, [1, 2]])
def test_an_answer_of_another_type_is_refused(answer):
    with pytest.raises(MazeError, match="cells or moves, not"):
        check(parse(RING), answer)


def test_any_bytes_get_a_verdict_or_a_clear_error():
    rng, statuses = Random(1), set()
    pieces = [*"UDLRF019,-[]{}()\"': \n*.#SEm", '{"path":', '{"moves":', "null", "1e9", "9" * 30]
    for checker in map(Checker, (parse(RING), parse(THIN))):
        seeds = [*forms_of(solve(parse(RING)))[1:], draw(solve(parse(THIN)))]
        for _ in range(1500):
            data = bytearray(rng.choice(seeds).encode())
            for _ in range(rng.randint(1, 4)):
                at = rng.randint(0, len(data))
                piece = rng.choice([rng.randbytes(1), *[rng.choice(pieces).encode()] * 4])
                data[at : at + rng.choice([0, 1, 9])] = piece
            try:
                found = checker.check(bytes(data))
                assert draw(found, stats=True).replace("\n", "").isprintable()
                statuses.add(found.status)
            except MazeError as error:
                assert str(error).isprintable()
                statuses.add("error")
    assert statuses >= {"shortest", "illegal", "error"}


@pytest.fixture
def course(tmp_path):
    answers = {"ann": "RRDD", "bo": "RLRRDD", "cy": "RDDR", "di": "no idea"}
    (tmp_path / "answers").mkdir()
    for name, text in answers.items():
        (tmp_path / "answers" / name).write_text(text)
    (tmp_path / "maze").write_text(RING)
    return tmp_path


def test_a_folder_of_answers_gives_a_table_or_records(course):
    assert astar("check", "maze", "answers", cwd=course).stdout.replace("\\", "/").splitlines() == [
        "status         cost  shortest   step  file",
        "shortest          4         4         answers/ann",
        "longer            6         4         answers/bo",
        "illegal                     4      2  answers/cy  (1,1 is a wall)",
        "unreadable                            answers/di",
        "",
        "4 answers: 1 shortest, 1 longer, 1 illegal, 1 unreadable",
    ]
    found = records("check", "maze", "answers", cwd=course)
    assert list(found[2].values())[1:] == ["illegal", None, 4, 2, "1,1 is a wall", None]
    rows = csv.DictReader(
        astar("check", "maze", "answers", "--csv", cwd=course).stdout.splitlines()
    )
    assert [(row["status"], row["cost"]) for row in rows][:2] == [
        ("shortest", "4"),
        ("longer", "6"),
    ]
    statuses = [
        astar("check", "maze", f"answers/{n}", cwd=course) for n in ("ann", "bo", "cy", "di")
    ]
    assert [result.returncode for result in statuses] == [0, 1, 1, 2]


def test_a_lone_answer_is_drawn_with_its_fault(course):
    assert astar("check", "maze", "-", stdin="RDD", cwd=course).stdout.splitlines() == [
        *("S*.", ".!.", "..E", ""),
        "Illegal at step 2: 1,1 is a wall",
        "Steps go up, down, left or right and cost 1; the shortest costs 4",
    ]


def test_the_shortest_is_the_true_one_whatever_search_is_named():
    flags = ["mazes/tutorial.txt", "-a", "dfs"]
    [record] = records("check", *flags, "-", stdin=astar("solve", *flags, "--json").stdout)
    assert (record["status"], record["cost"], record["shortest"]) == ("longer", 242, 116)


def test_a_maze_that_cannot_be_read_is_one_record():
    [record] = records("check", "gone", "mazes")
    assert (record["source"], record["status"]) == ("gone", "error")


def test_a_report_in_the_words_of_an_earlier_release_is_an_answer():
    report = (
        "S*E\n\nShortest path: 2 steps, cost 2\n"
        "tiles format, 4-way, step cost 1, manhattan; 3 cells expanded, 3 opened\n"
    )
    assert check(parse("S.E"), report).status == "shortest"
