"""Files that once gave a wrong answer, or that no flag could read."""

import pytest

from astar_cli import MazeError, parse, solve

CONTEST = "2 1 4\nS...\n\n...E\n\n1 1 3\nS.E\n\n0 0 0\n"


def test_a_row_of_bars_is_a_wall_and_no_row_of_empty_cells():
    text = "|||||\n|S|E|\n|   |\n|||||\n"
    assert solve(parse(text)).cost == solve(parse(text, wall="|")).cost == 4


@pytest.mark.parametrize(
    "caption", ["# 1 = path, 0 = wall", "Legend: 1 is open", "Wall: 0", "'0' means an obstacle"]
)
def test_a_caption_that_contradicts_the_usual_meaning_is_not_passed_over(caption):
    text = f"{caption}\nS 0 E\n1 0 1\n1 1 1\n"
    with pytest.raises(MazeError, match="a line beside the grid says"):
        parse(text)
    assert solve(parse(text, wall="0")).cost == 6


@pytest.mark.parametrize("caption", ["# 1 = wall, 0 = open", "Maze 0: walls and traps"])
def test_a_caption_that_agrees_or_says_nothing_is_passed_over(caption):
    assert solve(parse(f"{caption}\nS 0 E\n1 0 1\n1 1 1\n")).cost == 2


def test_the_mazes_of_a_contest_may_differ_in_width():
    assert [solve(parse(CONTEST, stack=True, maze=n)).cost for n in (1, 2)] == [4, 2]


def test_a_goal_on_the_only_start_takes_no_steps():
    assert solve(parse("S..E", goal=(0, 0))).path == [(0, 0)]
