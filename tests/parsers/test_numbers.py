"""Tables of more different costs than there are symbols, against Python's own `float`."""

import json
import pickle
from random import Random

import pytest
from examples import CORNERS, refusal

from astar_cli import draw, parse

FORMATS = ["{:.3f}", "{:.6f}", "{:.0f}", "{:.13f}", "{!r}", "{:.18e}", '"{:.2f}"', " {:.1f} "]


def table(rng, cell_format="{:.3f}"):
    numbers = ([1 + rng.random() * 10 ** rng.randint(1, 4) for _ in range(12)] for _ in range(12))
    return [[*map(cell_format.format, row)] for row in numbers]


def written(rows, separator=","):
    return "\n".join(map(separator.join, rows))


@pytest.mark.parametrize("cell_format", FORMATS)
@pytest.mark.parametrize("separator", [",", ";", "\t", "  ", ", "])
def test_every_cost_is_the_nearest_double(cell_format, separator):
    rows = table(Random(cell_format), cell_format)
    maze = parse(written(rows, separator))
    assert (maze.format, maze.cols) == ("terrain", 12)
    assert list(maze.costs) == [float(cell.strip('"')) for row in rows for cell in row]


def test_decimal_commas_and_json():
    rows = table(Random(1), "{:.2f}")
    costs = [[*map(float, row)] for row in rows]
    for text in (written(rows, ";").replace(".", ","), json.dumps(costs)):
        assert list(parse(text).costs) == [cost for row in costs for cost in row]


def test_marks_walls_and_flags_work_among_them():
    rows = table(Random(2))
    rows[0][:9] = "S", "-1", "inf", "0.25", "0.75", "nan", "⚑", "3.000", "-7.5"
    flags = {"wall": ["0.2..0.3", "nan", "-9..-2"], "costs": {"0.75": 40}, "goal": "⚑"}
    maze = parse(written(rows), **flags)
    assert list(maze.ground[:9]) == [1, 0, 0, 0, 1, 0, 1, 1, 0]
    assert [maze.costs[cell] for cell in (4, 6, 7, 9)] == [40, 1, 3, float(rows[0][9])]
    assert (maze.start, maze.goals) == ((0, 0), ((0, 6),))
    assert draw(pickle.loads(pickle.dumps(maze))).startswith("S,-1,inf,0.25,0.75,nan,⚑,3,-7.5,")


def test_blank_walls_keep_the_costs_in_place():
    rows = table(Random(3))
    rows[1][1] = ""
    maze = parse(written(rows), wall=" ")
    assert (maze.ground[13], maze.costs[14]) == (0, float(rows[1][2]))


@pytest.mark.parametrize("cell", ["0", "-2", "007", "1.2.3", "nan", "1e200", ""])
def test_what_is_no_cost_is_refused_at_its_place(cell):
    rows = table(Random(4))
    rows[5][3] = cell
    assert refusal(written(rows), **CORNERS).line == 6


def test_many_negative_numbers_are_pointed_to_a_range():
    rows = table(Random(5), "-{:.3f}")
    rows[0][0] = rows[-1][-1] = "2"
    refusal(written(rows), r"--wall=-inf\.\.0")
    assert parse(written(rows), wall="-inf..0").ground.count(1) == 2
