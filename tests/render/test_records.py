"""What scripts get: JSON, CSV, `--print` and the table of a batch."""

import json
from decimal import Decimal

import pytest
from shell import astar, records

from astar_cli import draw, parse, solve
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.solve import Solve, Solved
from astar_cli.commands.solve.options import SolveOptions
from astar_cli.render.records import csv_line, json_line


def test_the_keys_for_rules_are_null_where_they_do_not_apply():
    [record] = records("solve", stdin="S.E")
    assert [record[key] for key in ("storeys", "keys", "path_count", "on_shortest")] == [None] * 4


def test_keys_are_listed_in_the_order_picked_up():
    [record] = records("solve", "--door", "A..B=a..b", stdin="a.B.S.b.A.E")
    assert record["keys"] == ["b", "a"]


def test_a_locked_door_is_part_of_why():
    [record] = records("solve", "--door", "D=k", stdin="S.D.E#k")
    assert record["why"]["locked_door"] == {"cell": [0, 2], "symbol": "D", "key": "k"}


def test_a_locked_door_is_in_the_record_and_the_table_of_reach():
    arguments, maze = ["reach", "--door", "D=k", "--require", "0,4"], "S.D.E#k"
    [record] = records(*arguments, stdin=maze)
    assert record["locked_door"] == {"cell": [0, 2], "symbol": "D", "key": "k"}
    assert "(door D stays locked)" in astar(*arguments, "--table", stdin=maze).stdout


@pytest.mark.parametrize("command", ["solve", "reach"])
def test_storeys_are_counted(command):
    [record] = records(command, "--stack", stdin="S.#\n###\n\n#..\n##E")
    assert record["storeys"] == 2


def test_the_count_of_paths_is_in_every_view():
    arguments, maze = ["solve", "--all-shortest"], "S.\n.E"
    [record] = records(*arguments, stdin=maze)
    assert (record["path_count"], record["on_shortest"]) == (2, [[0, 0], [0, 1], [1, 0], [1, 1]])
    lines = astar(*arguments, "--csv", stdin=maze).stdout.splitlines()
    assert [line.split(",")[-1] for line in lines] == ["path_count", "2"]
    assert "(2 shortest paths)" in astar(*arguments, "--table", stdin=maze).stdout


def test_a_count_of_thousands_of_digits_is_whole_in_records_and_rounded_in_words():
    solution = solve(parse("S.\n.E"), all_shortest=True)
    solution.path_count = count = 3 * 10**5000 + 7
    outcome, command = Outcome("big"), Solve(SolveOptions())
    outcome.result = Solved(solution, None)
    [record], [row] = (command.records(outcome, as_json) for as_json in (True, False))
    assert json.loads("".join(json_line(record)), parse_int=Decimal)["path_count"] == count
    assert Decimal(csv_line(row.values()).split(",")[-1]) == count
    assert "There are about 3.00e+5000 shortest paths" in draw(solution, stats=True)


@pytest.mark.parametrize(("flags", "cost"), [([], "2"), (["-c", "8"], "1.4142135623730951")])
def test_the_cost_alone_is_printed_in_full(flags, cost):
    assert astar("solve", "--print", "cost", *flags, stdin="S.\n.E").stdout == f"{cost}\n"


def test_an_answer_that_cannot_be_read_is_unreadable_and_not_failed(tmp_path):
    for name, text in {"maze": "S.E", "right": "RR", "garbled": "R R 7,x ?"}.items():
        (tmp_path / name).write_text(text)
    lines = astar("check", "maze", "right", "garbled", cwd=tmp_path).stdout.splitlines()
    assert lines[2].split() == ["unreadable", "garbled"]
    assert lines[-1] == "2 answers: 1 shortest, 1 unreadable"
