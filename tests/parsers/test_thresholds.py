"""For each threshold of the layout rules, a file on either side of it."""

import re
from random import Random

import oracle
import pytest
from examples import BOX, CORNERS, outcome, refusal
from test_spellings import LEGENDS, SPELLINGS, contents

from astar_cli import MazeError, parse
from astar_cli.parsers.text import reader


def pandas(odd_heading):
    headings = [9 if n == odd_heading else n for n in range(30)]
    return "\n".join(",".join(map(str, row)) for row in (headings, [0] * 30, [0] * 30))


def nested(depth):
    return '{"a":' * depth + '["S.E"]' + "}" * depth


def two_boxes(top):
    return "\n\n".join([f"{top}\n#..........#\n############"] * 2)


def two_sized(captions):
    return f"2 3\n{captions}...\n.#.\n" * 2


# What the threshold decides, and for each file its format, size and cost, or words of its refusal.
SIDES = {
    "headings are judged by their first twenty": {
        pandas(25): "matrix 2x30 30",
        pandas(15): "could be a wall",
    },
    "a line of a thousand characters is a row": {
        "A title".ljust(999, "!") + "\n" + BOX: "tiles 4x5 4",
        "A title".ljust(1000, "!") + "\n" + BOX: "line 1",
    },
    "a usual symbol makes a line a little like a row": {
        "Stage\n" + BOX: "tiles 4x5 4",
        "sq0e\n0000\n0x00": "line 1, column 2",
    },
    "cells of another width are a row if a quarter are familiar": {
        BOX + "#~~~~~": "tiles 4x5 4",
        BOX + "#~~~": "'~' .3.",
    },
    "cells of the full width are always a row": {
        "~~~~~\n" + BOX: "'~' .5.",
        "#S#E#\n~~~~~\n" + "#...#\n" * 60: "'~' .5.",
        "#...#\n" * 60 + "#S#E#\n~~~~~": "'~' .5.",
    },
    "words of another width are a row if three quarters are familiar": {
        "###hi#ho\n" + BOX: "tiles 4x5 4",
        "###hi###\n" + BOX: "line 1: this row has 8 cells",
    },
    "words of the full width are a row if a third are familiar": {
        "Hello\n" + BOX: "tiles 4x5 4",
        "#hilo\n" + BOX: "a title or a row",
        "#hi#?\n" + BOX: "'h' .1.",
    },
    "dashes within two of the width may be a row": {
        "---\n-S-#-\n---E-": "line 1: this row has 3 cells",
        "---\n-S-#--\n---E--": "tiles 2x6 3",
    },
    "three labels that are out of place are headings": {
        "0,1\n2,3\n4,5": "could be a wall",
        "0,1,2\n5,1,2\n1,1,1": "terrain 2x3 3",
    },
    "five labels are headings anywhere": {
        "0,1,2,3\n0,2,2,2\n0,0,0,0": "could be a wall",
        "0,1,2,3,4\n0,2,2,2,2\n0,0,0,0,0": "line 2",
    },
    "three rows show double spacing": {
        "#S#\n\n#E#": "line 2: .*stops short.*remove it if it is no row",
        "#S#\n\n# #\n\n#E#": "tiles 3x3 2",
    },
    "a size stands within three lines of its block": {
        two_sized("Left\nRight\n"): "holds 2 mazes",
        two_sized("Left\nRight\nDown\n"): "has rows on both sides",
    },
    "a closed border has two openings at most": {
        two_boxes("#.#.########"): "holds 2 mazes",
        two_boxes("#.#.#.######"): "has rows on both sides",
    },
    "a closed border is a quarter open at most": {
        two_boxes("#......#####"): "holds 2 mazes",
        two_boxes("#.......####"): "has rows on both sides",
    },
    "walls that touch in one row are a typo, and in two are packed": {
        "# # # # #\n# S ##  #\n#     E #\n# # # # #\n# # # # #": "line 2.*out of step",
        "# # # # #\n# S ##  #\n#  ## E #\n# # # # #\n# # # # #": "tiles 5x9 None",
    },
    "uneven spaces only separate if a quarter of the cells are floor": {
        "S  . # #\n # .  # E": "tiles 2x9 None",
        "S  . # .\n # .  . E": "tiles 2x4 4",
    },
    "six characters in line may be spaced": {
        "S   #\n  #   #\n#": "no goal",
        "S   #\n  #   #\n#     E": "could have 7 cells or 4",
    },
    "ten characters in line with a full row are spaced": {
        "# # # #\nS     #\n#   E #": "could have 7 cells or 4",
        "# # # #\nS     #\n# # E #": "tiles 3x4 3",
    },
    "numbers of one digit are packed walls": {
        "S 10 E\n2 1 2": "terrain 2x3 6",
        "111 111\n1     1\n111 111": "could be a wall or a cost",
    },
    "a line holds a size and two ends at most": {
        "2 4 0 0 1 3\nS...\n.##.": "tiles 2x4 4",
        "2 4 0 0 1 3 1\nS...\n.##.": "no goal",
    },
    "a line of numbers is eighty characters at most": {
        "9".ljust(79) + "5\n" + BOX: "nor the size",
        "9".ljust(80) + "5\n" + BOX: "tiles 4x5 4",
    },
    "lines are the walls unless a third of a drawing is blocks": {
        "+-+-+\n|S|#|\n+#+#+\n|E|#|\n+#+-+": "^[^+]*'#' has no known meaning",
        "+-#-+\n|S#E|\n#####": r"'\+'.*'\|'.* have no known meaning",
    },
    "a grid is within five objects": {nested(4): "tiles 1x3 2", nested(5): "no grid"},
}


@pytest.mark.parametrize("threshold", SIDES)
def test_each_side_of_a_threshold(threshold):
    for text, expected in SIDES[threshold].items():
        try:
            found = outcome(text, **({} if re.search("[Ss]", text[-99:]) else CORNERS))
        except MazeError as error:
            found = error.message
        assert re.search(expected, found), text[:99]


def test_lines_are_refused_unsplit_only_if_no_numbers_could_be_that_long(monkeypatch):
    monkeypatch.setattr("astar_cli.model.maze.MOST_CELLS", 4000)
    monkeypatch.setattr("astar_cli.parsers.source.MOST_CELLS", 4000)
    assert parse("\n".join([" ".join([f"{2:.18e}"] * 40)] * 100)).cols == 40
    refusal("A title. " * 40 + "\n" + "#\n" * 399, "too large")


def test_an_error_in_a_bracketed_row_gives_its_true_column():
    refusal("[0, 0],\n" + " " * 150 + "[0, ?]", "line 2, column 155")


def test_the_short_cut_for_plain_rectangles_agrees_with_the_rules(monkeypatch):
    def read(text):
        try:
            return contents(parse(text))
        except MazeError as error:
            return error.message

    rng, texts = Random(1), []
    for _ in range(600):
        grid, start, goal = oracle.random_grid(rng, least=3)
        wall = [[None] * len(grid[0])] if rng.random() < 0.5 else []
        start, goal = ((row + len(wall), col) for row, col in (start, goal))
        legend = rng.choice([*LEGENDS.values(), {"floor": " "}, {"floor": " "}])
        rows = oracle.as_text([*wall, *grid, *wall], start, goal, **legend)
        spelling = rng.choice(["packed", "spaced", "commas", "commas and spaces"])
        texts.append(SPELLINGS[spelling](rows))
    assert sum(bool(reader.plain_dialect(text.split("\n"))) for text in texts) > 200
    quickly = list(map(read, texts))
    monkeypatch.setattr(reader, "plain_dialect", lambda lines: None)
    assert list(map(read, texts)) == quickly
