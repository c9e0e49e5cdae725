"""`--hex` on the command line."""

import json

from shell import astar, records

MAZE = "mazes/rules/hexagons.txt", "--hex", "odd-r"


def test_records_name_the_layout():
    [solved], [reached] = records("solve", *MAZE), records("reach", *MAZE)
    assert (solved["hex"], solved["connectivity"], solved["heuristic"]) == ("odd-r", 6, "hex")
    assert (solved["cost"], reached["hex"]) == (16, "odd-r")
    assert records("solve", "mazes/wall.txt")[0]["hex"] is None


def test_query_keeps_the_hexagons_under_updates():
    requests = '0,0 3,8\n{"update": [[2, 4, 1]]}\n0,0 3,8\n'
    answers = map(json.loads, astar("query", *MAZE, stdin=requests).stdout.splitlines())
    assert [answer["cost"] for answer in answers] == [16, None, 12]
