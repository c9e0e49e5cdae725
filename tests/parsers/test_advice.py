"""A refusal gives only the advice that fits, and following it gives the right answer."""

import shlex
from random import Random

import oracle
import pytest
from examples import refusal

from astar_cli import MazeError, parse, solve

KEYWORDS = {"--wall": "wall", "--floor": "floor", "--cost": "costs"}
GROUNDS = [("#", "."), ("#", " "), ("X", "O"), ("1", "0"), ("-1", "0"), ("%", "-"), ("-1", "1")]


def flags_in(advice):
    words = shlex.split(advice.partition(", add ")[2].replace("--wall=", "--wall "))
    flags = {}
    for flag, value in zip(words[::2], words[1::2]):
        flags.setdefault(KEYWORDS[flag], []).append(value)
    return flags


def test_following_the_advice_for_a_stray_symbol_gives_the_right_cost():
    rng, followed = Random(1), 0
    for _ in range(400):
        wall, floor = rng.choice(GROUNDS)
        grid, start, goal = oracle.random_grid(rng, least=4, costs=rng.choice([(1,), (1, 1, 4)]))
        grid[goal[0]][goal[1]] = 1  # its mark hides any other cost
        rows = [list(row) for row in oracle.as_text(grid, start, goal, wall=wall, floor=floor)]
        cells = [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]
        strays = rng.sample([cell for cell in cells if cell not in (start, goal)], 3)
        stray = rng.choice("~$?K&!")
        for row, col in strays:
            rows[row][col] = stray
        separator = "," if wall == "-1" else rng.choice(["", ","])
        text = "\n".join(map(separator.join, rows))
        try:
            parse(text)
            continue
        except MazeError as error:
            advice = error.advice
        for opening, cost in ("if it is a wall", None), ("if it is floor", 1), ("if it has a", 3):
            for piece in [piece for piece in advice if piece.startswith(opening)]:
                for row, col in strays:
                    grid[row][col] = cost
                flags = flags_in(piece.replace("=N", "=3").replace("--floor=", "--floor "))
                try:
                    found = solve(parse(text, **flags)).cost
                except MazeError:
                    continue
                assert found == oracle.distances(grid, start).get(goal), (text, piece)
                followed += 1
    assert followed > 600


def test_one_stray_symbol_is_offered_three_flags():
    assert refusal("S~~E\n.##.\n....").advice[:3] == (
        "if it is a wall, add --wall '#~'",
        "if it is floor, add --floor '.~'",
        "if it has a cost, add --cost '~=N'",
    )


def test_a_level_with_symbols_of_its_own_is_asked_for_its_ends_and_its_ground():
    error = refusal("#####\n#@.$#\n#$.>#\n#####")
    assert error.problem == (
        "'$', '>' have no known meaning, and '@' could be a wall, an item or a mark"
    )
    assert error.advice == (
        "give --start and --goal as ROW,COL, a symbol, or a corner such as top-left",
        "name all the walls with --wall and all the floor with --floor",
    )


def test_a_lone_symbol_may_be_the_missing_end():
    with pytest.raises(MazeError, match=r"if it is the goal, add goal='\$'"):
        solve(parse(".#$\n.##\n#.#", start=(0, 0)))


def test_a_second_start_is_offered_only_a_choice():
    (advice,) = refusal("S.S\n.#E").advice
    assert advice == "choose one start with --start ROW,COL, or any with --start S"


def test_a_line_drawing_is_offered_no_cost():
    assert "--cost" not in refusal("+-+-+-+-+\n|S ~ ~ E|\n+-+-+-+-+").message


@pytest.mark.parametrize(
    "title", ["Solving mazes [part 1]", "How solve(maze) works", "{Draft} Mazes"]
)
def test_an_article_is_told_that_the_grid_cannot_be_found(title):
    text = f"{title}\n\nHere is the maze that we will use:\n\nmaze = [\n[0, 1],\n[0, 0],\n]\n"
    refusal(text, "^the grid cannot be found.*--lines")
    assert solve(parse(text, lines="6..7", start=(0, 0), goal=(1, 1))).cost == 2


def test_a_sentence_after_an_array_is_not_called_code():
    refusal("maze = [[0, 1], [0, 0]]\nThen we call solve(maze) on it.", "^the grid cannot be found")
