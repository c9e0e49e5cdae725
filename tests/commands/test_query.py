"""`query` answers each line of a file or a pipe, whatever came before it."""

import io
import json
import os
import subprocess
import tracemalloc
from random import Random

import oracle
import pytest
from shell import ROOT, astar, on_terminal, person_running, started, unix_only

from astar_cli import Maze, MazeError, Solver, draw, generate
from astar_cli.commands.query.requests import LONGEST_LINE, RequestReader, as_text, lines_of

MAP = "mazes/no-path.txt"
PAIR = {"start": (1, 2), "goal": (3, 4)}


def answers(requests, *flags, map=MAP):
    lines = [each if isinstance(each, str) else json.dumps(each) for each in requests]
    result = astar("query", map, *flags, stdin="\n".join(lines))
    return [json.loads(line) for line in result.stdout.splitlines()], result


def test_a_conversation_through_pipes_agrees_with_the_oracle(tmp_path):
    rng = Random(1)
    grid = [[rng.randint(1, 9) for _ in range(8)] for _ in range(6)]
    (path := tmp_path / "map.csv").write_text("\n".join(",".join(map(str, row)) for row in grid))
    with started("query", path, stdin=subprocess.PIPE, text=True) as process:

        def ask(request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        statuses = set()
        for number in range(60):
            (row, col), cost = rng.choice(oracle.cells(grid)), rng.choice([None, None, 3])
            grid[row][col] = cost
            assert ask({"update": [[row, col, cost]]})["status"] == "updated"
            start, goal = rng.choices(oracle.free_cells(grid), k=2)
            answer = ask({"id": [number], "start": start, "goal": goal})
            assert (answer["line"], answer["id"]) == (2 * number + 2, [number])
            assert answer["cost"] == oracle.distances(grid, start).get(goal)
            if answer["path"]:
                assert oracle.walk(grid, list(map(tuple, answer["path"]))) == answer["cost"]
            statuses.add(answer["status"])
        process.stdin.close()
        assert (process.wait(), statuses) == (1, {"solved", "unsolvable"})


def test_an_answer_has_every_key():
    [solved, updated], result = answers(["", "1,1 2,1", {"id": "door", "update": []}])
    assert solved == {
        **{"line": 2, "id": None, "status": "solved", "start": [1, 1], "goal": [2, 1]},
        **{"cost": 1, "steps": 1, "expanded": 2, "path": [[1, 1], [2, 1]], "error": None},
    }
    assert updated == dict.fromkeys(solved) | {"line": 3, "id": "door", "status": "updated"}
    assert (result.returncode, result.stderr) == (0, "")


def test_the_forms_of_a_search():
    requests = [
        ({}, "unsolvable", None),
        ({"goal": [4.0, 1.0], "start": None}, "solved", 3),
        ({"goal": [[4, 4], [3, 1]]}, "solved", 2),
        ({"start": "3,1", "goal": ["S", [4, 4]]}, "solved", 2),
        ({"goal": [3, 1], "via": [[1, 3], "4,1"]}, "solved", 8),
        ({"goal": [3, 1], "max_cost": 1.5}, "unsolvable", None),
        ({"partial": True}, "partial", 6),
        ({"update": [[1, 4, 2]]}, "updated", None),
        ({"start": "E", "goal": "S"}, "solved", 12),
    ]
    found, _ = answers([request for request, *_ in requests])
    assert [(each["status"], each["cost"]) for each in found] == [row[1:] for row in requests]


def test_the_flags_hold_for_the_keys_that_a_request_leaves_out():
    flags = "--goal", "4,1", "--via", "1,2", "--max-cost", 4, "--partial"
    found, _ = answers([{}, {"partial": False}, {"max_cost": 5}, {"via": []}], *flags)
    assert [each["status"] for each in found] == ["partial", "unsolvable", "solved", "solved"]
    assert [each["cost"] for each in found] == [4, None, 5, 3]


def test_a_bad_line_gets_its_error_and_changes_nothing():
    bad = {
        "1,1 3": "four whole numbers",
        "1,1,,3,1": "four whole numbers",
        "1,1 3,1.5": "goal_col is a whole number",
        "0,0 3,1": "the start 0,0 is on a wall",
        "1,1 -1,1": "outside the grid",
        '{"start": [1, 1]': "not valid JSON",
        '{"id": NaN}': "out of range",
        '{"id": ' + "[" * 100_000: "nested too deeply",
        '{"gaol": [3, 1]}': "unknown key 'gaol'",
        '{"goal": [true, true]}': "goal is a cell",
        '{"goal": []}': "goal is a cell",
        '{"goal": ["3", "1"]}': "a cell or two symbols",
        '{"partial": "no"}': "true or false",
        '{"max_cost": -1}': "a number from 0",
        '{"update": [2, 1, null]}': "a list of [row, col, cost]",
        '{"update": [[2, 1]]}': "a list of [row, col, cost]",
        '{"update": [[2, 1, null], [1, 2, 0]]}': "a cost above 0",
        '{"update": [[2, 1, null], [9, 9, 1]]}': "outside the grid",
        '{"update": [[2, 1, null]], "goal": [3, 1]}': "either an update or a search",
        " " * LONGEST_LINE + "1,1 3,1": "the limit is 1,000,000 characters",
        "\x1b[2J": "'\\x1b[2J' is not a request",
    }
    [*failed, last], result = answers([*bad, "1,1 3,1"])
    for answer, cause in zip(failed, bad.values(), strict=True):
        assert answer["status"] == "error"
        assert cause in answer["error"]
    assert (last["line"], last["cost"], result.returncode) == (len(bad) + 1, 2, 2)
    assert "<stdin>: line 4: the start 0,0 is on a wall" in result.stderr
    assert result.stderr.endswith("the answers have 1 more error\n")


def test_print_gives_one_line_for_each_request():
    requests = '1,1 3,1\n\n{}\n{"update": []}\nwhat\n1,1 1,1\n'
    assert astar("query", MAP, "--print", "cost", stdin=requests).stdout == "2\n\n\n\n0\n"
    assert astar("query", MAP, "--print", "moves", stdin=requests).stdout == "DD\n\n\n\n\n"


def test_an_id_stays_text_in_csv():
    requests = '{"id": "=A1", "goal": [2, 1]}\n{"id": {"a": 1}, "update": []}'
    assert astar("query", MAP, "--csv", stdin=requests).stdout.splitlines()[1:] == [
        "1,'=A1,solved,1,1,2,1,1,1,2,",
        '2,"{""a"": 1}",updated,,,,,,,,',
    ]


def requests_in(data):
    lines = lines_of(as_text(io.BufferedReader(io.BytesIO(data))))
    return [request for request in map(RequestReader().read, lines) if request is not None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "sheet",
    [
        "1 2\t3;4",
        "start_row,start_col,goal_row,goal_col\r\n1,2,3,4\r\n,,,\r\n",
        'sep=;\r"Goal_Col";"GOAL_ROW";"start col";"start row";;\r"4";"3";"2";"1";;\r',
        "start_col\tstart_row\tgoal_col\tgoal_row\n2.0\t1.0\t4.0\t3.0\n",
        ',start_row,note,start_col,goal_row,goal_col\n0,1,"5,6",2,3,4\n',
        "1.000e+00 2.000e+00 3.000e+00 4.000e+00\n",
    ],
)
def test_a_sheet_as_it_is_saved(sheet, encoding):
    assert requests_in(sheet.encode(encoding)) == [PAIR]


def test_further_columns_give_the_keys_that_they_name():
    header = b"ID,start_row,start_col,goal_row,goal_col,max cost,partial\n"
    more = {"id": "orc", "max_cost": "7", "partial": True}
    assert requests_in(header + b"orc,1,2,3,4,7,TRUE\n,1,2,3,4,,") == [PAIR | more, PAIR]
    with pytest.raises(MazeError, match="more cells than its header"):
        requests_in(header + b"1,5,1,2,3,4,7,TRUE")


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_line_that_is_too_long_is_not_kept():
    text = as_text(io.BufferedReader(io.BytesIO(b"1" * 30 * LONGEST_LINE + b"\nnext")))
    lengths = []
    assert peak_of(lambda: lengths.extend(map(len, lines_of(text)))) < 5 * LONGEST_LINE
    assert lengths == [LONGEST_LINE + 1, 4]


def test_updates_do_not_pile_up():
    solver = Solver(Maze.from_rows([[1] * 50] * 50))
    solver.update({(0, 0): 2})

    def update():
        for row in range(50):
            solver.update({(row, col): 2 for col in range(50)})

    assert peak_of(update) < 100_000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-"], "cannot both come from stdin"),
        (["missing.txt"], "missing.txt: no such file"),
        (["mazes"], "mazes: this is a folder"),
        ([MAP, "missing.csv"], "missing.csv: no such file"),
        ([MAP, "--csv", "--print", "cost"], "cannot be used together"),
    ],
)
def test_what_stops_the_whole_run(arguments, cause):
    result = astar("query", *arguments, stdin="1,1 3,1\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


@unix_only
def test_at_a_terminal_one_ctrl_d_ends_it():
    with person_running("query", MAP, cwd=ROOT) as person:
        person.sees("type a request a line")
        os.write(person.terminal, b"\x04")
        assert person.exit_status() == 0


@unix_only
def test_a_file_of_requests_shows_progress_on_a_terminal(tmp_path):
    (tmp_path / "maze.txt").write_text(draw(generate(301, 301, seed=1)))
    (tmp_path / "pairs.txt").write_text("1,1 299,299\n" * 100_000)
    files = tmp_path / "maze.txt", tmp_path / "pairs.txt"
    with on_terminal("query", *files, "--print", "cost") as (_, read):
        assert " of 100,000 lines" in read(until=" of 100,000 lines")
