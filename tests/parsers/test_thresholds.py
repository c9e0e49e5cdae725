"""For each threshold of the reader, a file on either side of it."""

import re
from random import Random

import oracle
import pytest
from examples import BOX, CORNERS, outcome
from test_spellings import LEGENDS, SPELLINGS, contents

from astar_cli import MazeError, parse
from astar_cli.parsers.text import layouts


def pandas(odd_heading):
    headings = [9 if n == odd_heading else n for n in range(30)]
    return "\n".join(",".join(map(str, row)) for row in (headings, [0] * 30, [0] * 30))


def walled(gaps):
    """Walls of an unknown symbol, with `gaps` in the top one."""
    return ("▓." * gaps).ljust(12, "▓") + "\n▓S........E▓\n▓..........▓\n" + "▓" * 12


def nested(depth):
    return '{"a":' * depth + '["S.E"]' + "}" * depth


TWO_SIZED = "2 3\n{0}...\n.#.\n2 3\n{0}...\n.#."
OPEN_BOXES = "\n\n".join(["{}\n#..........#\n############"] * 2)

# Each file's format, size and cost, or some words of its refusal.
SIDES = {
    "SAMPLED": {pandas(25): "matrix 2x30 30", pandas(15): "could be a wall"},
    "LONGEST_CAPTION": {
        "A title".ljust(999, "!") + "\n" + BOX: "tiles 4x5 4",
        "A title".ljust(1000, "!") + "\n" + BOX: "line 1",
    },
    "UNSEEN_CREDIT": {"Stage\n" + BOX: "tiles 4x5 4", "sq0e\n0000\n0x00": "line 1, column 2"},
    "LEAST_FAMILIARITY": {
        BOX + "#~~~~~": "tiles 4x5 4",
        BOX + "#~~~": "'~' .3.",
        "~~~~~\n" + BOX: "'~' .5.",
        "#S#E#\n~~~~~\n" + "#...#\n" * 60: "'~' .5.",
        "#...#\n" * 60 + "#S#E#\n~~~~~": "'~' .5.",
        "###hi#ho\n" + BOX: "tiles 4x5 4",
        "###hi###\n" + BOX: "line 1: this row has 8 cells",
        "Hello\n" + BOX: "tiles 4x5 4",
        "#hi#?\n" + BOX: "'h' .1.",
    },
    "RULE_SLACK": {
        "---\n-S-#-\n---E-": "line 1: this row has 3 cells",
        "---\n-S-#--\n---E--": "tiles 2x6 3",
    },
    "FEWEST_LABELS": {"0,1\n2,3\n4,5": "could be a wall", "0,1,2\n5,1,2\n1,1,1": "terrain 2x3 3"},
    "SURELY_LABELS": {
        "0,1,2,3\n0,2,2,2\n0,0,0,0": "could be a wall",
        "0,1,2,3,4\n0,2,2,2,2\n0,0,0,0,0": "line 2",
    },
    "FEWEST_ROWS": {
        "#S#\n\n#E#": "tiles 3x3 2",
        "#S#\n\n# #\n\n#E#": "tiles 3x3 2",
    },
    "SIZE_REACH": {
        TWO_SIZED.format("Left\nRight\n"): "holds 2 mazes",
        TWO_SIZED.format("Left\nRight\nDown\n"): "has rows on both sides",
    },
    "MOST_OPENINGS": {
        OPEN_BOXES.format(*["#.#.########"] * 2): "holds 2 mazes",
        OPEN_BOXES.format(*["#.#.#.######"] * 2): "has rows on both sides",
    },
    "MOST_OPEN": {
        OPEN_BOXES.format(*["#......#####"] * 2): "holds 2 mazes",
        OPEN_BOXES.format(*["#.......####"] * 2): "has rows on both sides",
    },
    "MOST_SLIPS": {
        "# # # # #\n# S ##  #\n#     E #\n# # # # #\n# # # # #": "line 2.*out of step",
        "# # # # #\n# S ##  #\n#  ## E #\n# # # # #\n# # # # #": "tiles 5x9 None",
    },
    "LEAST_FLOOR": {"S  . # #\n # .  # E": "tiles 2x9 None", "S  . # .\n # .  . E": "tiles 2x4 4"},
    "PACKED_CREDIT": {
        "S 10 E\n2 1 2": "terrain 2x3 6",
        "111 111\n1     1\n111 111": "could be a wall or a cost",
    },
    "DOUBTFUL_CREDIT": {
        "10 20 30 40\n10 20 30 40\n10 20 30\n10 20 30 40 50": "line 3: this row has 3 cells",
        "S  #  #\n #   #E\n    #  ": "tiles 3x7 None",
    },
    "CLOSE_RIVAL": {"S\t\t.\n.\t\tE": "could have . cells or .", "S\t.\n.\tE": "tiles 2x2 2"},
    # Beyond the layout
    "MOST_NUMBERS": {
        "2 4 0 0 1 3\nS...\n.##.": "tiles 2x4 4",
        "2 4 0 0 1 3 1\nS...\n.##.": "no goal",
    },
    "LONGEST_NUMBERS": {
        "9".ljust(79) + "5\n" + BOX: "nor the size",
        "9".ljust(80) + "5\n" + BOX: "tiles 4x5 4",
    },
    "MOST_BLOCKS": {
        "+-+-+\n|S|#|\n+ +-+\n|E|#|\n+-+-+": "'#' has no known meaning",
        "+-+-+\n|S|#|\n+#+#+\n|E|#|\n+#+-+": "^[^+]*'#' has no known meaning",
        "+-#-+\n|S#E|\n#####": r"'\+'.*'\|'.* have no known meaning",
    },
    "MOST_GAPS": {walled(4): "tiles 4x12 9", walled(5): "'▓'"},
    "DEEPEST": {nested(4): "tiles 1x3 2", nested(5): "no grid"},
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
    monkeypatch.setattr("astar_cli.maze.MOST_CELLS", 4000)
    monkeypatch.setattr("astar_cli.parsers.source.MOST_CELLS", 4000)
    assert parse("\n".join([" ".join([f"{2:.18e}"] * 40)] * 100)).cols == 40
    with pytest.raises(MazeError, match="too large"):
        parse("A title. " * 40 + "\n" + "#\n" * 399)


def test_an_error_in_a_bracketed_row_gives_its_true_column():
    with pytest.raises(MazeError, match="line 2, column 155"):
        parse("[0, 0],\n" + " " * 150 + "[0, ?]")


def test_the_short_cut_for_plain_rectangles_agrees_with_the_rules(monkeypatch):
    def read(text):
        try:
            return contents(parse(text))
        except MazeError as error:
            return str(error)

    rng, texts = Random(1), []
    for _ in range(600):
        grid, start, goal = oracle.random_grid(rng, least=3)
        wall = [[None] * len(grid[0])] * (rng.random() < 0.5)
        start, goal = ((row + len(wall), col) for row, col in (start, goal))
        legend = rng.choice([*LEGENDS.values(), {"floor": " "}, {"floor": " "}])
        rows = oracle.as_text([*wall, *grid, *wall], start, goal, **legend)
        texts.append(
            SPELLINGS[rng.choice(["packed", "spaced", "commas", "commas and spaces"])](rows)
        )
    assert sum(bool(layouts.plain_dialect(text.split("\n"))) for text in texts) > 200
    quickly = [*map(read, texts)]
    monkeypatch.setattr(layouts, "plain_dialect", lambda lines: None)
    assert [*map(read, texts)] == quickly
