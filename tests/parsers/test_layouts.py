"""Where the cells are: documents, tables, coordinates beside a grid, and files of several mazes."""

import pytest
from examples import BOX, CORNERS, case, outcome, refusal

from astar_cli import parse, solve
from astar_cli.parsers import read_each
from astar_cli.parsers.options import ReadOptions

GRID = "[[0,1,0,0],[0,0,0,0]]"
NUMPY = "[[np.int64(0), np.int64(0)], [np.int64(1), np.int64(1)], [np.int64(0), np.int64(0)]]"

READ = [
    # Documents
    case(f'{{"grid": {GRID}, "start": [0, 0], "end": [0, 3]}}', "matrix 2x4 5"),
    case(
        f'{{"a": {GRID}, "start": {{"row": 0, "col": 0}}, "goal": {{"x": 2, "y": 0}}}}',
        "matrix 2x4 4",
    ),
    case(f'{{"maze": {GRID}, "startX": 0, "startY": 1, "endX": 2, "endY": 1}}', "matrix 2x4 2"),
    case(f'{{"maze": {GRID}, "start": [0, 0], "goals": [[0, 3], [1, 2]]}}', "matrix 2x4 3"),
    case(
        f'{{"maze": {GRID}, "start": "far away", "path": [[0, 0], [1, 0]]}}',
        "matrix 2x4 4",
        **CORNERS,
    ),
    case('{"line_width": 2, "width": 3, "data": [0,1,0,0,0,0]}', "matrix 2x3 3", **CORNERS),
    case('{"layout": "S.#\\n..E", "tags": ["easy", "small"]}', "tiles 2x3 3"),
    case('[[{"wall": false, "isStart": true}, {"wall": false, "exit": true}]]', "tiles 1x2 1"),
    case('["S\\\\.", "..E"]', "tiles 2x3 3", wall="\\"),
    case(NUMPY, "matrix 3x2 None", **CORNERS),
    case(f"A title\n{NUMPY}", "matrix 3x2 None", **CORNERS),
    case(f"import numpy\nmaze = numpy.array({GRID})\nstart, goal = (0, 0), (1, 3)", "matrix 2x4 4"),
    case(
        f"let maze = {GRID};\nlet start = {{x: 0, y: 1}};\nlet end = {{x: 3, y: 1}};",
        "matrix 2x4 3",
    ),
    case(
        "int m[2][2] = {{0,1},{0,0}};\nint dirs[2][2] = {{0,1},{1,0}};", "matrix 2x2 2", **CORNERS
    ),
    case('char m[ROWS][COLS + 1] = {\n"S.#",\n"..E"\n};', "tiles 2x3 3"),
    case('maze:\n  - "S.#"\n  - "..E"', "tiles 2x3 3"),
    # Tables
    case("| S | 1 | E |\n|---|---|---|\n| 0 | 0 | 0 |", "matrix 2x3 4"),
    case("| | | |\n|-|-|-|\n|S|#|E|\n|.|.|.|", "tiles 2x3 4"),
    case("|   | a | b |\n|---|---|---|\n| 0 | S | 1 |\n| 1 | 0 | E |", "matrix 2x2 2"),
    case("S, ,\n#,#,\nE, ,", "tiles 3x2 None"),
    case("0,1,2\n0,1,0\n0,0,0", "matrix 3x3 6", start="0,0", goal="2"),
    case("0,1,2\n0,2,0\n0,0,0", "matrix 3x3 4", wall="1,2", **CORNERS),
    case("0,1,2,3,4\n0,1,2,3,4\n0,0,0,0,0", "matrix 2x5 5", wall="1..4", **CORNERS),
    case("0,1,2,3\n0,1,2,3\n0,0,0,0", "matrix 3x4 5", wall="1..3", **CORNERS),
    case("0,1,2\n5,1,2\n1,1,1", "terrain 2x3 3", **CORNERS),
    case("0,1\n0,0\n1,0", "matrix 3x2 3", **CORNERS),
    case("A,B\n0,0\n1,0", "matrix 3x2 1"),
    case("Unnamed: 0,0,1\n0,0,1\n1,0,0", "matrix 2x2 2", **CORNERS),
    case("0,0,1\n1,0,0\n2,1,0\n3,0,0", "matrix 4x2 4", **CORNERS),
    # Spacing
    case("S # E\n     ", "tiles 2x3 4", delimiter="space"),
    case("#S###\n" + "# # #\n" * 12 + "#   #\n###E#", "tiles 15x5 16"),
    case("S .\n# .\n. E", "tiles 3x2 3"),
    case("S  #  #\n #   #E\n    #  ", "tiles 3x7 None"),
    case("S  . # #\n # #  # E", "tiles 2x9 None"),
    case("S  . # .\n # .  . E", "tiles 2x4 4"),
    case("111 111\n1     1\n1     1\n111 111", "tiles 4x7 3", wall="1"),
    # Around the grid
    case("5\nS1000\n01010\n0001E", "matrix 3x5 10"),
    *(
        case(BOX + end, "tiles 4x5 4")
        for end in ("*", "0 0", "\nEESS", "\nLegend:\n# wall\n. floor")
    ),
    case(f"# A maze\n#\n{BOX}", "tiles 4x5 4"),
    case("A maze\n _____\n|S E  |\n|_____|", "lines 2x3 1"),
    case("A maze\n------------\n+-+-+\n|S E|\n+-+-+", "lines 1x2 1"),
    case("#####\n#S E#\n#####\n#?", "tiles 4x5 2", floor=" ?"),
    case("Backdrop\nCredits\nS..E", "tiles 1x4 3"),
    case("abcdef\nfedcba", "tiles 2x6 None", wall="cd", **CORNERS),
    case(
        "#" * 1001 + "\n" + "S" + "." * 999 + "E\n" + "ab" * 500 + "a",
        "tiles 3x1001 1000",
        wall="#",
    ),
    case("A title that is a good deal longer than the maze\n" + BOX, "tiles 4x5 4"),
    case("S.#.E\n.....\n[1, 2, 3]", "tiles 2x5 6"),
    case("[0, 1, 0]\n[0, 0, 0]\n##", "matrix 2x3 3", **CORNERS),
    case("hijk\nkjih\nS..E", "tiles 3x4 3", wall="h"),
    case("4,5\n # #\n#S# \n#   \n### \nE # ", "tiles 5x4 None"),
    case("    2\nXXSX7\n X 7X\n2EX  ", "tiles 4x5 None", format="tiles"),
    # Coordinates
    case("0 0\n0 4\n.#...\n...#.", "tiles 2x5 6"),
    case("2 4\n....\n.##.\n1 1\n2 4", "tiles 2x4 4"),
    case("2 4\n0,0,1,3\n0 0 0 0\n0 1 1 0", "matrix 2x4 4"),
    case("rows: 2\ncols: 4\nstart: 0 0\nend: 1 3\n....\n.##.", "tiles 2x4 4"),
    case("0 0 0 0\n0 1 1 0\n0 0\n1 1", "matrix 2x4 4", **CORNERS),
    case("0 0\n0 3\n....\n.##.", "tiles 2x4 4", start="1,0"),
    # Blank lines
    case("S 1 E\n0 1 0\n\n0 0 0", "matrix 3x3 6"),
    case("S #\n# #\n\n# #\n# E", "tiles 5x3 6", lines="1..5", delimiter="none"),
    case("#####\n#S..#\n#...#\n\n#..E#\n#####", "tiles 5x5 4"),
    case("[0, 1, 0],\n[0, 0, 0],\n", "matrix 2x3 3", **CORNERS),
    case("|||||\n|S|E|\n|...|\n|||||", "tiles 4x5 4", wall="|"),
    case("S  . # .\n # .  . E", "tiles 2x9 9", wall="#", floor=" ."),
    case("  a b c\n3 S # E\n2 . # .\n1 . . .", "tiles 3x3 6"),
    case("3x8* o12\n*1******\n*      *\n******2*", "matrix 3x8 7"),
    case("0 1 0\n0 0 0\n0,0\n0,2", "matrix 2x3 4", start="0,0", goal="0,2"),
    case("2 3 0 0 1 2\n1 2 3\n4 5 6", "terrain 2x3 11", **CORNERS),
    case("S,1,E\n0,0,0\n*", "matrix 2x3 4"),
    case("-----\n|S E|\n|  #|\n-----", "tiles 4x5 2", wall="#|-"),
    case("-----\nS###E", "tiles 2x5 6"),
    case("Ex. 2\nS....\n....E", "tiles 2x5 5"),
    case("S,0\n0,1\n1,E", "matrix 3x2 None"),
    case("    0  1  2\n0   S  1  E\n1   0  0  0", "matrix 2x3 4"),
    case("A,B,C\n0,0,1\n1,0,0\n2,1,0", "matrix 3x3 4", wall="1", floor="0,2", **CORNERS),
    case("0,1,2,3,4", "matrix 1x5 4", floor="0..4", wall="9", **CORNERS),
    case("1,2,3,4,5\n5,4,3,2,1", "terrain 2x5 11", **CORNERS),
    case("[[0,1,2,3,4],[0,0,0,0,0]]", "matrix 2x5 5", wall="1..4", **CORNERS),
    case("'S.#'\n'..E'", "tiles 2x3 3"),
    case("S`.\n.`E", "tiles 2x3 None", wall="`"),
    case("0,1,0;\n0,0,0;", "matrix 2x3 3", **CORNERS),
    case("#3\n  #\nS  \n# E", "tiles 3x3 3"),
    case(" #  \n #  \n    \n# # \n# # ", "tiles 5x4 7", **CORNERS),
    case(".  \n  %\n  P", "pacman 3x3 4"),
    case("S   \n ~~\nE", "tiles 3x3 2", wall="~"),
    case("X   \nS X\nE  ", "tiles 3x3 1"),
    case("S\n\n #\n\n  E", "tiles 5x3 6"),
    case("#S#\n \n# #\n \n#E#", "tiles 5x3 4"),
    case("|S|#|\n|.|E|", "tiles 2x2 2"),
    case("##\n# #\n#  #\n#S  #\n#   E#\n#######", "tiles 6x7 4"),
    case("S     E\n # # # \n # # # ", "tiles 3x7 6"),
    case("# 4 x 7\nS  #  E\n # # # \n # # # \n       ", "tiles 4x7 12"),
    case("S  #  E\n # # #\n\n # #", "tiles 4x7 10"),
    case('char m[2][4] = {\n"S.#",\n"..E"\n};\nint main() {}', "tiles 2x3 3", lines="2..3"),
    case('String[] m = {"S.#", "..E"};\nint[] dx = {0, 1, 0, -1};', "tiles 2x3 3"),
    case("m = [0 1 0; ...\n 0 0 0; % low\n 1 1 0];", "matrix 3x3 4", **CORNERS),
    case("maze:\n  - S00\n  - 110\n  - E00", "matrix 3x3 6"),
    case("> S..\n> ##.\n> E..", "tiles 3x3 6"),
    case("// S  \n// ## \n// E  ", "tiles 3x3 6"),
    case("- S #\n- - E", "tiles 2x3 2"),
    case("Level 1\n.......\n\nS..#..E\n.......", "tiles 2x7 8"),
    case(f"# Maze\n#####\n\n{BOX}", "tiles 4x5 4"),
    case(f"############\n# Maze 1\n############\n\n{BOX}", "tiles 4x5 4"),
    case("# ###\n#   #\n### #\n0 0", "tiles 3x5 4"),
    case("; level one\n   # \n     \nS  #E", "tiles 3x5 6"),
    case("*******\n* Maze *\n*******\nS..#...\n.#...#E", "tiles 2x7 9"),
    case(f"############\n# Maze 1\n############\n{BOX}", "tiles 4x5 4"),
    case("% 2 7\nS  #  E\n #   # ", "tiles 2x7 8"),
    case("# my maze\n_ G _\nS _ _\n_ _ _", "tiles 3x3 2"),
    case("1 2 3\n4 15 6\n7 8 9", "terrain 3x3 20", **CORNERS),
    case("S#  E\n# # #", "tiles 2x5 None"),
    case("     \n% %  \n     \n% P .\n%%%  \nend", "pacman 5x5 2"),
    case("-----\n|S.E|\n|..#|\n-----", "tiles 4x5 2", wall="#|", floor=".-"),
    case("Stage\n#    \n  # #\nS   E", "tiles 3x5 4"),
    case("Level\n#####\n#S.E#\n#####", "tiles 3x5 2"),
    case("# #\n#  #\n# S #\n#    #\n#  E  #\n#      #", "tiles 6x8 3"),
    case("##\n##\n#         #\n#          #", "tiles 4x12 1", start="2,1", goal="3,1"),
    case("#####\n#S   E\n#####", "tiles 3x6 4"),
    case('["S", ".", "E"]', "tiles 1x3 2"),
    case('{"plan": ["S.#", "..E"], "tags": ["easy", "small"], "about": "a\\nmaze"}', "tiles 2x3 3"),
    case(f"{GRID}\nstart=(0, 0)\nend=(1, 3)", "matrix 2x4 4"),
    case(
        f"maze = {GRID}\nseen = [[0] * 4 for row in maze]\nseen[0][0] = 1\n"
        "queue = []\nqueue.append(0)\ndef mark(r, c): maze[r][c] = 2",
        "matrix 2x4 4",
        lines="1..1",
        **CORNERS,
    ),
    case("0 0 1 1\n0,0,0,0\n0,1,1,0", "matrix 2x4 4", **CORNERS),
    case("1,2.5\n-1,3", "terrain 2x2 5.5", **CORNERS),
    case("1,2\n-1,3", "terrain 2x2 5", **CORNERS),
    case(" S~ \n ~~ \n  E ", "tiles 3x4 5", floor=" "),
    case("#3\n######\n#E  S\n######", "tiles 3x6 3"),
    case(f'{{"a": {GRID}, "items": [[]]}}', "matrix 2x4 4", **CORNERS),
    case(f'{{"maze": {GRID}, "start": [0, 0], "end": [1, 3]}}\nsteps: 4', "matrix 2x4 4"),
]

REFUSED = [
    case(f'{{"maze": {GRID}, "start": "far away", "end": [1, 2]}}', "cannot be the start"),
    case(f'{{"maze": {GRID}, "start": [9, 9], "end": [1, 2]}}', "off the grid"),
    case('{"maze": ["S..", "..E"], "start": [0, 1]}', "off its mark"),
    case(f'{{"maze": {GRID}, "obstacles": [[0, 0]]}}', "lists walls"),
    case(f'{{"maze": {GRID}, "costs": {GRID}}}', "more than one array"),
    case(f'{{"maze": {GRID}, "legend": {{"0": "wall"}}}}', "add --wall 0"),
    case(f'{{"maze": {GRID}, "costs": {{"1": 5}}}}', "--cost SYMBOL=N"),
    case('{"name": "a maze", "size": 5}', "no grid"),
    case('[[{"colour": 1}, {"colour": 2}]]', "give it `wall`"),
    case("[[1, null], [1, 1]]", "cell 0,1: 'null'", **CORNERS),
    case(f"maze = {GRID}\nmaze[1][1] = 1", "line 2: .* not a plain literal"),
    case("0 1\n2 1\n...\n.#.\n...", "line 1.*x,y or row,col.*--start"),
    case("0 0\n0 3\n....\n.**.", "x,y or row,col"),
    case("0 0\n0 3\n5 1 1 1\n1 2 2 1", "x,y or row,col"),
    case("1 1\n2 2\n0 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 0", "x,y or row,col"),
    case("S.#\n...\n\n...\n..E", "line 3: a blank line.*--maze N"),
    case("S.#\n...\nupstairs\n...\n..E", "line 3: 'upstairs' has rows on both sides"),
    case("0 0 0\n0 1 0\n0 1\n0 0 0\n0 0 0", "line 3: this row has 2 cells"),
    case("3\n0 1 0\n0 0 0\n0 0", "line 4: this row has 2 cells"),
    case("#S#E#\n#...#\n#...######hi", "line 3"),
    case("A title. " * 120 + "\n" + BOX, "line 1"),
    case("\n\n".join(["##.#.#.##\n#.......#\n####.####"] * 2), "a blank line"),
    case("S\t\t.\n.\t\tE", "could have 3 cells or 2"),
    case(BOX + "\n" + BOX, "2 mazes; pick one with --maze"),
    case(BOX, "the file holds 1", maze=2),
    case(
        "#########\n#       #\n## # # ##\n#  <-- way out\n## # # ##\n#       #\n#########",
        "line 4.*both sides",
    ),
    case('["   ", "   "]', "empty"),
    case("[[0, 1], [0]]", "row 1: this row has 1 cell"),
    case("11 111\n100001\n1S00E1\n111111", "line 1: '11 111' is neither a row"),
    case("int m[2][2] = {{0,1},{0,0};", "do not pair up"),
    case("1 2 3\n\x1f\n4  5 6\n7 8  9", "line 2|no start"),
    case(".....  // top\n.###.\nS.#.E", "line 1"),
    case("S.#.E\n.###.\n.....  <- corridor", "line 3: this row has 18 cells"),
    case("Maze: 0001000\n0101010\n0100010", "line 1", **CORNERS),
    case("# # ## # #\n# S     #\n#     E #\n# # # # #", "line 1.*out of step"),
    case("Title\n=====", "no grid"),
    case("\n\n".join(["##.##.###\n#.......#\n####.####"] * 2), "a blank line"),
    case("#####\n#S#E#\n#    #\n#####", "line 3: this row has 6 cells, where the others have 5"),
    case('{"a":' * 5000 + "1" + "}" * 5000, "nests deeper"),
    *(
        case(f"maze = {GRID}\n{code}", "line 2: .* not a plain literal")
        for code in (
            "maze.append([0, 0, 0, 0])",
            "maze += [[0, 0, 0, 0]]",
            "maze[0][0] += 1",
            "for i in 0, 1: maze[i][2] = 1",
        )
    ),
    case("maze = [[1] * 4,\n [0, 0, 1, 0],\n [0, 0, 0, 0]]", "line 1: .* not a plain literal"),
    case('maze = ["#" * 5, "#S E#", "#" * 5]', "line 1: .* not a plain literal"),
    case("m = np.zeros((5, 5))\nm[1, 1] = 1\nm[2, 3] = 1", "line 1: .* not a plain literal"),
    case(f"m: list = {GRID}\nm[1][1] = 1", "line 2: .* not a plain literal"),
    case(
        "const m = [\nArray(4).fill(1),\n[0,0,1,0],\n[1,0,0,0]];", "line 2: .* not a plain literal"
    ),
    case("int m[3][4] = {\n{0,1,0,0},\n{0,0,1,0},\n{}\n};", "row 2 is empty"),
    case("maze = [[1] * 4,\n [0, 0, 1, 0]]", "line 1: .* not a plain literal"),
    case("0,0,0,0\n0,1,1,0\n1 0,0,0", "line 3", **CORNERS),
    case("-1\n-1\n-1\n2\n2\n2", "line"),
]


SEVERAL = [
    case(f"# Maze 1\n{BOX}# Maze 2\n{BOX.replace('#E', ' E')}", [4, 2]),
    case("Maze 1\n######\n#S..E#\n######\nMaze 2\n" + "#########\n#S.....E#\n#########", [3, 6]),
    case("@..E\n....\n\n@#.E\n....", [3, 5], start="@"),
    case("S.E\n\nS#E", [2, None]),
    case("2\n2 3\nS.E\n...\n2 3\nS#E\n...", [2, 4]),
    case(f"Maze 1\n{BOX}Maze 2\n{BOX.replace('#E', ' E')}", [4, 2]),
    case(f"{BOX}-----\n{BOX}", [4, 4]),
    case("# ###\n#   #\n### #\n\n## ##\n#   #\n## ##", [4, 2]),
    case("3 4\n0 1 0 0\n0 0 0 0\n1 1 0 0\n2 3\n0 0 0\n1 1 0\n0 0", [5, 3], **CORNERS),
    case("2 4\n....\n.##.\n0 0\n1 3\n2 4\n....\n....\n0 0\n0 3", [4, 3]),
    case("+-+-+\n|S E|\n+-+-+\n\n+-+-+\n|S|E|\n+-+-+", [1, None]),
    case('{"levels": [{"rows": ["S.E"]}, {"rows": ["S#E"]}]}', [2, None]),
    case(
        '{"a": {"grid": ["..."], "end": [0, 2]}, "b": {"grid": ["..."], "end": [0, 1]}}',
        [2, 1],
        start="0,0",
    ),
    case('maze1 = ["S.E", "..."]\nmaze2 = ["S#E", "..."]', [2, 4]),
    case("...\n...\n\n.#.\n.#.", [None], maze=2, **CORNERS),
]


@pytest.mark.parametrize(("text", "flags", "costs"), SEVERAL)
def test_several_mazes_are_never_joined(text, flags, costs):
    mazes = read_each(text.encode(), ReadOptions(**flags))
    assert [solve(read()).cost for read in mazes] == costs


def test_headings_are_never_dropped_or_kept_unannounced():
    assert parse(",0,1\n0,0,1\n1,0,0").notes == [
        "skipped the column headings",
        "skipped the row numbers",
    ]
    assert "if it is headings" in parse("0,1,2\n0,1,0", goal="2").notes[0]


def test_many_skipped_lines_share_a_note():
    notes = parse("A remark\n" * 8 + BOX).notes
    assert notes[5:] == ["skipped line 6, 'A remark'", "skipped 2 more lines around the grid"]


def test_dots_that_are_goals_are_no_sign_that_spaces_only_part_the_cells():
    assert outcome("    P\n .  *\n%   .", goal=".") == "pacman 3x5 2"


def test_a_long_line_over_many_short_ones_is_refused_as_too_large():
    refusal("1," * 300_000 + "\n1" * 300_000, "too large")


def test_an_empty_row_under_a_spreadsheets_title_is_not_taken_for_floor():
    text = "Maze 1,,,\n,,,\nS,#,,E\n,#,,#"
    refusal(text, "line 2: this empty row could be floor.*--lines")
    assert outcome(text, lines="3..4") == "tiles 2x4 None"
    assert outcome(text, lines="2..4") == "tiles 3x4 5"


def test_blank_cells_are_not_taken_for_a_space_after_each_separator():
    assert parse(" \t \t \n \t \t*\n \t \t \n \t*\t*").appearance.separator == "\t"
