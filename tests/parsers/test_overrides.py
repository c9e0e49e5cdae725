"""--lines, --delimiter, storeys and wrapping: the cells are exactly where the user says."""

import json
import tracemalloc
from random import Random

import pytest
from examples import CORNERS, refusal

from astar_cli import draw, parse, solve
from astar_cli.parsers import read, read_each, read_tiles
from astar_cli.parsers.options import ReadOptions

DOUBLED = "\n".join(
    "".join(cell + cell.replace("S", " ").replace("E", " ") for cell in row)
    for row in ("#######", "#S#   #", "# # # #", "# # # #", "#   #E#", "#######")
)


def walls(text, **flags):
    """The maze as rows of # and . with a slash between them."""
    maze = read(text.encode(), ReadOptions(**flags))
    cells = "".join("." if kind else "#" for kind in maze.ground)
    return "/".join(cells[top : top + maze.cols] for top in range(0, len(cells), maze.cols))


@pytest.mark.parametrize(
    ("text", "lines", "expected"),
    [
        ("....\nS.#.\n.#.E\n####", "2..3", "..#./.#.."),
        ("1 2\nS.#\n..E\n\n\n", "2..", "..#/..."),
        # Nothing is skipped: not headings, a blank line, an indent or a row that looks like a word.
        ("A,B,C\n0,1,0", "1..2", ".../.#."),
        ("S.#\n\n..E", "1..3", "..#/###/..."),
        ("  ###\n  S E", "1..2", "..###/....."),
        ("Hurry\nS.#.E", "1..2", "...../..#.."),
        # Short rows are padded with floor only where floor is a space.
        ("S.#.\n.\n..#E", "1..3", "..#./.###/..#."),
        ("S ###\n#\n ## E", "1..3", "..###/#..../.##.."),
        ("0,0,1\n0\n0,1,0", "1..3", "..#/.##/.#."),
        ("0,0,1\n\n0,1,0", "1..3", "..#/###/.#."),
        ("  0 0 1\n  0\n  0 1 0", "1..3", "..#/.##/.#."),
        ("[[0, 0, 1],\n [0], [0, 1, 0]]", "1..2", "..#/.##/.#."),
        ("type octile\nheight 9\nwidth 9\nmap\n.@.\n..", "5..6", ".#./..#"),
    ],
)
def test_exactly_the_given_lines_are_the_rows(text, lines, expected):
    flags = {"wall": "#1"} if text[0] in "AH" else {}
    assert walls(text, lines=lines, **flags) == expected


def test_no_ends_are_read_from_other_lines():
    text = "0 0\n0 4\n.#...\n...#."
    assert parse(text).start == (0, 0)
    assert parse(text, lines="3..4").start is None


def test_an_error_among_given_lines_has_its_line_in_the_file():
    assert refusal("x\ny\nS.#\n.?E", lines="3..4").line == 4


def test_lines_past_the_end_are_refused():
    refusal("S.\n.E", "past the last line of the file, line 2", lines="1..3")


def test_padding_is_drawn_as_a_wall_and_reads_back():
    drawing = draw(solve(parse("S0010\n0\n0000E", lines="1..3")))
    assert drawing.splitlines()[1] == "*1111"
    assert solve(parse(drawing)).cost == 6


def test_short_rows_of_many_numbers_keep_their_costs_in_place():
    rows = [[row * 10 + col + 0.5 for col in range(8)] for row in range(1, 9)]
    del rows[2][5:]
    maze = parse("\n".join(",".join(map(str, row)) for row in rows), lines="1..8")
    assert list(maze.ground[20:25]) == [1, 0, 0, 0, 1]
    assert (maze.costs[20], maze.costs[24]) == (34.5, 40.5)


@pytest.mark.parametrize(
    ("text", "delimiter", "expected"),
    [
        ("S # E\n. . .", "none", "..#../....."),
        ("S # E\n. . .", "space", ".#./..."),
        ("S  #   E\n. .  .", "space", ".#./..."),
        ("    #\nE S #", "space", "..#/..#"),
        ("    #\nE S #", "none", "....#/....#"),
        ("S\t\tE\n#\t\t#", "tab", ".../#.#"),
        ("S\t\tE\n#\t\t#", "space", "../##"),
        ("S,,\n#,#,\nE,,", ",", ".../##./..."),
        ("S,#,\n.,E,", ",", ".#/.."),
        *((f"S{char}#{char}E\n.{char}.{char}.", char, ".#./...") for char in ':|/]\\"-^'),
    ],
)
def test_the_given_delimiter_separates_the_cells(text, delimiter, expected):
    assert walls(text, delimiter=delimiter) == expected


def test_no_delimiter_makes_strokes_and_brackets_cells():
    box = "+---+---+\n|S  |  E|\n|   |   |\n|       |\n+---+---+"
    assert solve(parse(box, delimiter="none", wall="+-|")).cost == 10
    assert walls("[S#E]\n[...]", delimiter="none", wall="#") == "..#../....."


def test_any_grid_of_any_symbols_can_be_read_with_flags():
    rng = Random(1)
    alphabets = {
        "none": list("0123456789abcXYZ+-|_,;:=[](){}'\"`~*/<> "),
        ",": ["0", "1", "2", "17", "200", "K1", "wall", "a", "-", "|", "[", "x2"],
        "space": ["0", "1", "2", "17", "200", "K1", "wall", "a", "-", "|", ";", "x2"],
    }
    for _ in range(600):
        delimiter = rng.choice(list(alphabets))
        wall, *floors = rng.sample(alphabets[delimiter], 4)
        cols = rng.randint(2, 9)
        rows = [rng.choices([wall, *floors], k=cols) for _ in range(rng.randint(1, 6))]
        rows.append([wall, *rng.choices(floors, k=cols - 1)])
        gap = {"none": "", "space": " "}.get(delimiter, delimiter)
        text = "\n".join(["maze = [1, 2]", *map(gap.join, rows), "3 4"])
        floors = [floor for floor in floors if any(floor in row for row in rows)]
        flags = {"lines": (2, len(rows) + 1), "delimiter": delimiter, "wall": wall, "floor": floors}
        expected = "/".join("".join(".#"[cell == wall] for cell in row) for row in rows)
        assert walls(text, **flags) == expected, (text, flags)


def test_cells_of_several_characters_are_split_without_a_flag():
    maze = parse("A1,0,K1\n1,1,T1", start="A1", goal="T1", wall="1", floor=["0", "K1"])
    assert (maze.start, maze.goals, solve(maze).cost) == ((0, 0), ((1, 2),), 3)


def test_there_may_be_hundreds_of_such_symbols():
    text = "\n".join(",".join(f"K{row * 20 + col}" for col in range(20)) for row in range(10))
    maze = parse(text, wall="K20..K38", floor=["K0..K19", "K39..K199"], start="K0", goal="K40")
    assert solve(maze).cost == 40


def test_one_number_among_many_can_mark_an_end():
    text = "\n".join(",".join(str(10 + row * 9 + col) for col in range(9)) for row in range(9))
    maze = parse(text, start="20", goal="77")
    assert (maze.start, maze.goals) == ((1, 1), ((7, 4),))


def test_many_heights_may_be_zero_or_less():
    text = "\n".join(",".join(str(row * 9 + col - 60) for col in range(9)) for row in range(9))
    assert list(parse(text, climb=1).features.mechanics[0].heights) == list(range(-60, 21))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("    #\nE S #", "could have 5 cells or 3"),
        ("#   #\n  S   #\n#   E\n  #   #", "could have 7 cells or 4"),
        ("S,,\n#,#,\nE,,", "blank last column"),
        ("  #\n S#E\n  #", "an indent or floor"),
        ("KEY\nS.#\n..E", "a title or a row"),
        ("x,y,z\n0,0,1\n1,0,0", "or headings"),
        ("2 2\n1 2\n3 4", "or the size"),
        ("3 4 0 0\n0 1 0 0\n0 0 0 1\n1 1 0 0", "or the size"),
        ("01234\n#S#E#\n#...#", "numbers of the columns"),
        ("0 #S#E#\n1 #...#\n2 #####", "begin with their numbers"),
        ("S.#\n.\n..E", "line 2: this row has 1 cell"),
        ("# # # #\n# S  E #\n#     #\n# # # #", "out of step"),
        ("9 3\nS.#\n..E", "nor the size"),
        ("2 4\nS.#.\n....\n.##.\n...E", "nor the size"),
        ("2 4\nS.#....E", "nor the size"),
        (DOUBLED, "written twice"),
        ("S.#\n###\n\n#..\n##E", "a blank line.*--stack"),
        ("2 2 3\nS.#\n###\n\n#..\n##E", "a blank line.*--stack"),
        ("#####\n#S..#\n#####\n\n#####\n#..E#\n#####", "a blank line.*--stack"),
        ("S.#\n\n.#.\n\n\n#..\n\n##E", "a blank line.*--stack"),
        ("#####\n#S# #\n# # #\n\n#   #\n# #E#\n#   #\n#####", "a blank line"),
        ('[["S.#", "###"], ["#..", "##E"]]', "more than one array.*--stack"),
        ("+---+---+\n|S  |  E|\n|   |   |\n|       |\n+---+---+", "no posts"),
        ("╔═╦═══╗\n║S║   ║\n║ ║ ║ ║\n║   ║E║\n╚═══╩═╝", "no posts"),
        ("+--+--+\n|S |  |\n|     |\n+  +  +\n|  | E|\n|  |  |\n+--+--+", "ends between"),
        ("┌──┬┐\n│S │E\n│ ─┘│\n└───┘", "among the posts"),
        ("+--+--+\n|S  E |\n+--+--+\n|     |", "no wall line beyond it"),
        (" ___\n|S||\n|_E|", "bars are not evenly spaced"),
        ("m = 1 - np.array([[0, 1], [0, 0]])", "not a plain literal"),
    ],
)
def test_a_layout_in_doubt_is_refused_with_both_flags(text, problem):
    message = refusal(text, problem).message
    assert "--lines" in message
    assert "--delimiter" in message


@pytest.mark.parametrize("text", [DOUBLED.replace("#", "█"), DOUBLED.replace("S ", "S*")])
def test_astars_own_drawing_may_have_thick_walls(text):
    assert parse(text).cols == 14


def test_doubled_cells_can_be_counted_as_characters():
    assert solve(parse(DOUBLED, delimiter="none")).cost == 17


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#,#,#,\n#,,#,\n#,#,#,", "###/#.#/###"),  # a last column outside the wall is none
        (" ,#,#,#\n ,#,S,#\n ,#,E,#", ".###/.#.#/.#.#"),  # a space is a cell, even outside the wall
        ("#, #, #, \n#,  , #, \n#, #, #, ", "###/#.#/###"),
        ("S\t\t#\n.\t.\nE\t\t\t#", ".#/../.#"),  # tabs that only line cells up
    ],
)
def test_a_layout_that_is_clear_needs_no_flag(text, expected):
    assert walls(text) == expected


def test_a_size_and_two_ends_do_not_outvote_sparse_rows():
    text = "3 5\n2 3\n2 1\n # # \n ##  \n#    "
    assert walls(text, **CORNERS) == ".#.#./.##../#...."


def test_labelled_axes_beside_a_grid_are_certain():
    maze = parse("Start: x=0, y=1\nGoal: x=2, y=1\n.#.\n...\n...")
    assert (maze.start, maze.goals) == ((1, 0), ((1, 2),))


def test_a_first_row_of_marks_is_no_title():
    assert walls("ESE\n.#E", format="tiles") == ".../.#."


def test_letters_between_walls_are_no_boxed_title():
    assert walls("######\n#Slip#\n######", wall="#") == "######/#....#/######"


def test_double_lines_need_no_half_strokes():
    text = "╔═╦═══╗\n║S║   ║\n║ ║ ╔═╣\n║   ║E║\n║ ══╝ ║\n║     ║\n╚═════╝"
    assert solve(parse(text)).cost == 5


def test_numbers_that_disagree_with_the_marked_start_give_no_goal():
    maze = "#########\n#S ###   \n# ##### #\n#       #\n#########"
    assert parse(f"1 1 1 6\n{maze}").goals == ((1, 6),)
    refusal(f"1 2 1 6\n{maze}", "off its mark")


def test_pairs_under_unknown_keys_are_not_the_ends():
    text = '{"maze": [[0,1,0,0,0],[0,0,0,1,0]], "coin": [0, 0], "enemy": [0, 4]}'
    refusal(text, "--start ROW,COL")


def test_millions_of_blank_lines_are_refused_before_they_are_worked_on():
    blank = 2_000_000
    text = "S.#\n" + "\n" * blank + "..E"
    tracemalloc.start()
    try:
        refusal(text, "2,000,000 of the lines are blank")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 16 * blank  # the text, and a pointer a line
    assert walls(text, lines="1..1") == "..#"


UPPER, LOWER = ["S.#", "###"], ["#..", "##E"]
AS_CELLS = [[list(row) for row in storey] for storey in (UPPER, LOWER)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("S.#\n###\n\n#..\n##E", None),
        ("2 2 3\nS.#\n###\n\n\n#..\n##E\n\n0 0 0\n", None),
        ("Floor 1\nS.#\n###\nFloor 2\n#..\n##E", None),
        ("1\nS.#\n###\n2\n#..\n##E", None),
        ("S.#\n###\n=====\n#..\n##E", None),
        ("S,.,#\n#,#,#\n,,\n#,.,.\n#,#,E", None),
        ("...\nS.#\n#\nupstairs\n#..\n##E\n...", "2..6"),
        (json.dumps([UPPER, LOWER]), None),
        (json.dumps({"floors": AS_CELLS}), None),
        (f"maze = np.array({AS_CELLS})", None),
        (f"ground = {UPPER}\nroof = {LOWER}", None),
    ],
)
def test_storeys_lie_one_below_another(text, lines):
    assert walls(text, stack=True, lines=lines) == "..#/###/#../##."
    solution = solve(parse(text, stack=True, lines=lines))
    assert (solution.maze.features.storeys, solution.cost) == (2, 4)


def test_a_row_of_blank_floor_does_not_part_storeys():
    assert walls("S #\n   \n###\n\n#  \n   \n##E", stack=True) == "..#/.../###/#../.../##."


def test_storeys_keep_blank_rows_at_their_ends():
    assert walls("S\n#\n \n\nE\n \n ", stack=True) == "./#/./././."


def test_each_size_line_begins_a_maze_of_storeys():
    text = b"2 1 3\nS.#\n\n#.E\n\n3 1 3\nS##\n\n.##\n\n..E\n\n0 0 0"
    mazes = [each() for each in read_each(text, ReadOptions(stack=True))]
    assert [(maze.features.storeys, solve(maze).cost) for maze in mazes] == [(2, 3), (3, 4)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("S.#\n###\n\n#..\n##E\n###", "line 4: this storey's height is 3"),
        ("S.#\n###\n\n#...\n##E.", "this row has"),
        ("2 2 3\nS.#\n###\n#..\n##E", "not the size of the storeys"),
        ('[["S.#"], ["#..", "##E"]]', "differ in height"),
        ("start: 0 0\nend: 1 2\n..#\n###\n\n#..\n##.", "names no storey"),
    ],
)
def test_storeys_that_cannot_be_told_are_refused(text, problem):
    refusal(text, problem, stack=True)


def test_a_drawing_of_storeys_reads_back_or_is_refused_and_can_be_checked():
    solution = solve(parse("S..\n###\n\n#..\n##E", stack=True))
    drawing = draw(solution)
    tiles = read_tiles(drawing.encode(), solution.maze, ReadOptions(stack=True))
    assert "".join(tiles)[3:7] == "####"
    refusal(drawing)


def test_a_drawing_of_line_drawn_storeys_is_cut():
    text = "+-+-+\n|S H|\n+-+-+\n\n+-+-+\n|E H|\n+-+-+"
    options = ReadOptions(stairs="H")
    tiles = read_tiles(text.replace("S H", "S*H").encode(), parse(text, stairs="H"), options)
    assert "".join(tiles) == "+-+-+|S*H|+-+-+|E H|+-+-+"


def test_a_drawing_is_cut_though_the_mazes_own_file_needed_lines():
    flags = {"lines": "3..4", "delimiter": ":"}
    maze = parse("a\nb\nS:.:#\n#:.:E", **flags)
    for drawing in (draw(solve(maze)), "a\nb\nS:*:#\n#:*:E"):
        assert "".join(read_tiles(drawing.encode(), maze, ReadOptions(**flags))) == "S*##*E"


@pytest.mark.parametrize("text", ["  #  \n S#E \n  #  ", "  #\n S#E \n  #"])
def test_a_maze_that_wraps_keeps_its_blank_edge_columns(text):
    assert walls(text, wrap=True) == "..#../..#../..#.."
    assert solve(read(text.encode(), ReadOptions(wrap=True)), wrap=True).cost == 3


def test_an_indent_beside_closed_sides_is_no_floor_even_if_the_maze_wraps():
    assert walls("  # #\n  #S#\n  #E#", wrap=True) == "#.#/#.#/#.#"


@pytest.mark.parametrize(
    "text",
    [
        "import numpy as np\nfrom a import (b,\n  c)\nm = np.array(GRID, dtype=np.uint8)",
        '"""What this is.\n\nAnd some more words."""\nm: list[list[int]] = GRID',
        "const m = GRID;\nexport default m;",
        "pub const M: [[u8; 3]; 2] = GRID;",
        "let m: Vec<Vec<u8>> = vec![vec![0u8, 1, 0], vec![0, 0, 0]];",
        "#include <stdio.h>\nstatic const int m[2][N] =\n{\n {0,1,0}, /* top */\n {0,0,0}\n};",
        "int m[] = { // rows\n0, 1, 0, // top\n0, 0, 0\n};",
        "std::vector<std::vector<int>> m{{0,1,0},{0,0,0}};",
        "static final int[][] M = new int[][] {{0,1,0},{0,0,0}};",
        "int[,] m = new int[,] {{0,1,0},{0,0,0}};",
        "m := [][]int{{0,1,0},{0,0,0}}",
        "m = ((0, 1, 0), (0, 0, 0))",
        'm = [list(".#."), list("...")]',
        'm = """\\\n    .#.\n    ...\n    """.splitlines()',
        "{'maze': GRID, 'solved': False,}",
        "[[., #,  ], [., .,  ]]",
    ],
)
def test_a_literal_is_read_in_any_language(text):
    assert walls(text.replace("GRID", "[[0, 1, 0], [0, 0, 0]]")) == ".#./..."


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("m = np.flipud(np.array(GRID))", 1),
        ("import numpy as np\nm = 1 - np.array(GRID)", 2),
        ("m = np.array(GRID).T", 1),
        ("m = GRID[::-1]", 1),
        ("m = GRID + [[0, 0, 0]]", 1),
        ("m = GRID\nprint(m)", 2),
        ("m = GRID\nif flip: m = 1 - m", 2),
        ("const m = GRID;\nm[0][0] = 1;", 2),
        ("const m = GRID;\nm.reverse();", 2),
        ("m = GRID\nm.reverse!", 2),
        ("class A {\n int[][] m = GRID;\n}", 1),
    ],
)
def test_other_code_is_refused_until_the_array_is_picked(text, line):
    text = text.replace("GRID", "[[0, 1, 0], [0, 0, 0]]")
    assert refusal(text, "not a plain literal.*--lines", **CORNERS).line == line
    own = next(n for n, each in enumerate(text.split("\n"), 1) if "[[0" in each)
    assert walls(text, lines=(own, own)) == ".#./..."


@pytest.mark.parametrize(
    "rows",
    ["m = np.array([[0, 1, 0],\n   [0, 0, 0]])", "{0,1,0}, // top\n{0,0,0}", '".#.",\n"..."'],
)
def test_lines_may_pick_just_the_rows_of_an_array(rows):
    assert walls(f"f(x)\n{rows}\ng(x)", lines="2..3") == ".#./..."


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[[0, 0],\n [0, ?]]", "cell 1,1: '\\?'"),
        ("[[0,0,0],\n 0,1,0],\n [0,0,0]]", "line 3"),
        ("a = [0, 1, 0]\nb = [0, 0, 0]", "no grid was found"),
        ("m = [top, [0, 1, 0], [0, 0, 0]]", "not every item of the array is a row"),
        ("m = [[0, 1 + 1], [0, 0]]", "not a plain literal"),
    ],
)
def test_a_broken_array_is_refused(text, problem):
    refusal(text, problem, **CORNERS)
