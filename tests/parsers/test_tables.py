"""Tables whose floor is blank, with labels or without: each is read right, or refused."""

from contextlib import suppress
from itertools import product
from random import Random

import oracle
import pytest

from astar_cli import MazeError, parse, solve

TABLES = 300


def markdown(rows):
    lines = ["| " + " | ".join(cell or " " for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def spaced(rows):
    return "\n".join(" ".join(cell or " " for cell in row) for row in rows)


def delimited(delimiter):
    return lambda rows: "\n".join(map(delimiter.join, rows))


def labelled(rows, headings, first):
    numbered = ([str(number), *row] for number, row in enumerate(rows, first))
    return [["", *headings[: len(rows[0])]], *numbered]


LABELS = {
    "none": lambda rows: rows,
    "letters": lambda rows: labelled(rows, "ABCDEF", 1),
    "numbers": lambda rows: labelled(rows, "012345", 0),
}
STYLES = {"markdown": markdown, "spaced": spaced, "csv": delimited(","), "tabs": delimited("\t")}
# With no labels, blanks between spaces are too few signs, and a blank first row is no header.
CASES = sorted(set(product(STYLES, LABELS)) - {("spaced", "none"), ("markdown", "none")})


@pytest.mark.parametrize(("style", "labels"), CASES)
def test_a_table_with_blank_floor_is_read_right_or_refused(style, labels):
    rng, read = Random(style + labels), 0
    for _ in range(TABLES):
        height, width = rng.randint(3, 6), rng.randint(3, 6)
        grid = [rng.choices([1, None], [3, 1], k=width) for _ in range(height)]
        start, goal = rng.sample(list(product(range(height), range(width))), 2)
        rows = [["" if cell else "#" for cell in row] for row in grid]
        for (row, col), mark in (start, "S"), (goal, "E"):
            grid[row][col], rows[row][col] = 1, mark
        text = STYLES[style](LABELS[labels](rows)) + "\n"
        with suppress(MazeError):
            assert solve(parse(text)).cost == oracle.distances(grid, start).get(goal), text
            read += 1
    assert read > TABLES / 3


def test_tabs_that_hold_empty_cells_do_not_align_the_others():
    assert solve(parse("S\t\t#\n\t#\tE\n\t\t\n")).cost == 5


def test_the_place_of_the_row_numbers_is_no_floor():
    maze = parse("  A B\n1 S X\n2 X X\n3   E\n")
    assert (maze.cols, solve(maze).cost) == (2, None)


def test_a_last_row_that_is_its_number_alone_is_not_lost():
    with pytest.raises(MazeError, match="fewer cells than labels"):
        parse(",0,1,2\n0,S,,#\n1,,#,E\n2,,,\n")
    assert solve(parse(",0,1,2\n0,S,.,#\n1,.,#,E\n2,.,.,.\n")).cost == 5


def test_a_second_row_of_dashes_may_be_floor():
    with pytest.raises(MazeError, match="a row of floor, or the table's rule"):
        parse("| - | S |\n| - | - |\n| # | E |\n")
    assert solve(parse("| - | S |\n|---|---|\n| - | - |\n| # | E |\n")).cost == 2


def test_a_row_of_unusual_whitespace_has_no_row_number():
    with pytest.raises(MazeError):
        parse("1(2 3\n\x1f\n4] 1e91990nan", lines="1..3")
