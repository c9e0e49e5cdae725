"""The reading rules, one small file each: what is read, and what is refused with which advice."""

import gc
import sys
from types import SimpleNamespace

import pytest
from examples import BOX, CORNERS, case

from astar_cli import MazeError, load, parse, solve
from astar_cli.model.maze import Maze
from astar_cli.parsers.formats import Format

# The format, the size and the cost.
READ = [
    # Legends and marks
    case("##B#\nA  #\n####", "tiles 3x4 3"),
    case("X,O,A\nB,O,X", "tiles 2x3 3"),
    case("a o %\no o b", "ab 2x3 24"),
    case("S0X\n00E", "se 2x3 24"),
    case("S00\n00E", "matrix 2x3 3"),
    case("%%%%%\n%P .%\n%%%%%", "pacman 3x5 2"),
    case("P%.\n % \n   ", "pacman 3x3 6"),
    case("%.P ..%", "pacman 1x7 1", goal="."),
    case("G#S..G\n......", "tiles 2x6 3"),
    case("S*E\n.*.\n. .", "tiles 3x3 6"),
    case("S**E\n....", "tiles 2x4 3"),
    case("S*E", "tiles 1x3 2"),
    case("S*E\n+++", "tiles 2x3 4"),
    case("S*E\n.#.", "tiles 2x3 2"),
    case("S9E\n...", "tiles 2x3 4", format="tiles"),
    case("S,−1\n2,E", "terrain 2x2 3"),
    case("S 10 E\n2 inf 2\n1 1 1", "terrain 3x3 8"),
    case("1;1;1,5\n1,5;2,5;1\n1,5;1,5;1", "terrain 3x3 4.5", **CORNERS),
    case(" S  * -1\n-1  * -1\n 1  *  E", "terrain 3x3 4"),
    # Flags
    case("S~~\n^^E", "tiles 2x3 3", wall="^"),
    case("S~~\n^^E", "tiles 2x3 3", floor="~"),
    case("1 1 0\n0 1 1", "matrix 2x3 3", wall="0", **CORNERS),
    case("S.1\n1.E", "tiles 2x3 3", floor="."),
    case("0 100 0\n0 0 0", "matrix 2x3 4", wall="100", start=(0, 0), goal=(0, 2)),
    case("2,1,3\n0,0,0", "matrix 2x3 4", start="2", goal="3"),
    case("o#*\n...", "tiles 2x3 4", start="o", goal="*"),
    case("A o %\no o B", "ab 2x3 24", start="b", goal="a"),
    case("A.o\no.B", "tiles 2x3 3", wall="o"),
    case("s 0 e\n1 0 1\n1 1 1", "matrix 3x3 6", floor="1"),
    case("S.S\n..E", "tiles 2x3 1", start="0,2"),
    case("S..E", "tiles 1x4 1", goal=["0,1", "top-right"]),
    case("MMMMM\nS.#.E\n..#..", "tiles 3x5 6", wall="#"),
    case("S.hi.\n.#...\n....E", "tiles 3x5 6", wall="#"),
    case("SFF\nFHF\nHFG", "tiles 3x3 4", wall="H", floor="F"),
    # Spaces
    case("#S###\n# # #\n# # #\n# # #\n#   #\n###E#", "tiles 6x5 7"),
    case("S   E", "tiles 1x5 4"),
    case("S  \n## \nE  ", "tiles 3x3 6"),
    case("  S\n  #\n  E", "tiles 3x3 4"),
    case("   ###  \n   SE#  \n   ###  ", "tiles 3x3 1"),
    case("\t#####\n\t#S E#\n\t#####", "tiles 3x5 2"),
    case("S #\n\n# E", "tiles 3x3 4"),
    case("     \n #S# \n ### \n #E# \n     ", "tiles 5x5 10"),
    case('[[" "," "," "],[" ","#"," "],[" "," "," "]]', "tiles 3x3 4", **CORNERS),
    case("# # # #\nS     #\n# # E #", "tiles 3x4 3"),
    case("% o  o %\nA o o B\n % o o %", "ab 3x4 30"),
    case("S.#\n\n..E", "tiles 2x3 3"),
    case(BOX.replace("\n", "\n\n"), "tiles 4x5 4"),
    case(BOX.replace("\n", "\r\r\n"), "tiles 4x5 4"),
    case(BOX.replace(" ", "\xa0"), "tiles 4x5 4"),
    # Around the grid
    *(
        case(f"{title}\n{BOX}", "tiles 4x5 4")
        for title in (
            *("Stage 1", "# Maze", "#### Maze 1 ####", "Box", "Ex. 2", "Set 12", "#3", "迷路"),
            *("Title\n=====", "Title\n-----", "4 5", "5,4", "4x5", "4\n5", "0", "(4, 5)"),
            *("N = 4, M = 5", "rows=4 cols=5", "[Level 1]", "Maze 100x100"),
        )
    ),
    case(f'maze = """{BOX}"""', "tiles 4x5 4"),
    case(f"const maze = `\n{BOX}`;", "tiles 4x5 4"),
    case('"#S#" +\n"# #" +\n"#E#";', "tiles 3x3 2"),
    case("2 3\nS #\n# E", "tiles 2x3 3"),
    case("# 2 4\n0 1 0 0\n0 0 0 0", "matrix 2x4 4", **CORNERS),
    case("Level,,\n,,\n0,1,0\n0,0,0\n,,", "matrix 2x3 3", **CORNERS),
    case("1,1,1,1\n,,,1\n1,1,,1", "tiles 3x4 3", wall="1", start=(1, 0), goal=(2, 2)),
    case(",0,1,2\n0,0,1,0\n1,0,0,0", "matrix 2x3 3", **CORNERS),
    case("0,1,2\n0,1,0\n0,0,0", "matrix 2x3 3", **CORNERS),
    case("   0  1  2\n0  0  1  0\n1  0  0  0", "matrix 2x3 3", **CORNERS),
    case("A,B,C\n0,1,0\n0,0,0", "matrix 2x3 3", **CORNERS),
    case("1,2,3\n4,5,6", "terrain 2x3 11", **CORNERS),
    # Arrays
    case("[[1,float('inf'),1],[1,1,np.inf],[1,1,1]]", "terrain 3x3 4", **CORNERS),
    case("m=[\n# [1,1,1],\n[0,0,1],  # 0\n[1,0,0]]", "matrix 2x3 3", **CORNERS),
    case('{"width":3,"height":2,"data":[0,0,1,1,0,0]}', "matrix 2x3 3", **CORNERS),
    case("m=[[0,0],[1,0]]\ndirs=[(0,1),(1,0),(0,-1),(-1,0)]", "matrix 2x2 2", **CORNERS),
    case("vec![vec![0.0f, 0.0f], /* b */ vec![1.0f, 0.0f]]", "matrix 2x2 2", **CORNERS),
    case("[[False  True]\n [False False]]", "matrix 2x2 2", **CORNERS),
    case("maze:\n- [0, 1, 0]\n- [0, 0, 0]", "matrix 2x3 3", **CORNERS),
    case("[0 1 0; 0 0 0]", "matrix 2x3 3", **CORNERS),
    # Openings
    case("## ###\n#    #\n#    #\n### ##", "tiles 4x6 4"),
    case("#######\n#S    #\n#     #\n##   ##", "tiles 4x7 4"),
    case("#S#####\n#     #\n#      \n#######", "tiles 4x7 7"),
    # Lines
    case("+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+", "lines 2x2 3"),
    case("o---o---o\n| S | G |\no   o   o\n| .   . |\no---o---o", "lines 2x2 3"),
    case("+ +-+\n| | |\n+ + +\n|\n+-+-+", "lines 2x2 2"),
    case("+-S-+---+\n|   |   |\n+   +   +\n|       |\n+---+-E-+", "lines 2x2 2"),
    case("S\n+ +-+\n| | |\n+ + +\n|   |\n+-+ +\n   E", "lines 2x2 2"),
    case("┌─┬─┐\n│ ╵ │\n└───┘", "lines 2x2 3", start=(0, 0), goal=(0, 1)),
    case("┌┬┐\n│╵│\n└─┘", "lines 2x2 3", start=(0, 0), goal=(0, 1)),
    case("+-+-+-+\n|S|X|E|\n+ + + +\n|     |\n+-+-+-+", "lines 2x3 4", wall="X"),
    case("Example\n-------\n+--+--+\n|S   E|\n+--+--+\n\n---", "lines 1x2 1"),
    case("+--+--+\n|S |E  \n+  +--+\n   |  |\n+--+--+", "lines 2x2 None"),
    case("+-----+\n|S.#.E|\n|.....|\n+-----+", "tiles 4x7 6", wall="+-|#"),
    case("+-+-+\n\n|S|E|\n\n+ + +\n\n|   |\n\n+-+-+", "lines 2x2 3"),
    # Moving AI
    case(
        "type octile\nheight 2\nwidth 3\nmap\nSTG\n...", "movingai 2x3 4", start=(0, 0), goal=(0, 2)
    ),
    case("type octile\nwidth 3\nheight 1\nmap\nWWW", "movingai 1x3 2", **CORNERS),
    case("type octile\nheight 1\nwidth 3\nmap\n.W.", "movingai 1x3 None", **CORNERS),
    case("■■■■■\n■S ■E ■\n■      ■\n■■■■■", "tiles 4x5 4"),
    case("🧱🧱🧱🧱🧱\n🧱 S🧱 E🧱\n🧱      🧱\n🧱🧱🧱🧱🧱", "tiles 4x5 4"),
    case(BOX.replace(" ", "\u3000").replace("#", "■"), "tiles 4x5 4"),
]

REFUSED = [
    case("", "empty"),
    case(" \n\n", "empty"),
    case("Dear all,\nthe meeting is at noon.", "only words"),
    case(b"\1\2\0\0", "neither UTF-8 text nor"),
    case(b"PK\3\4\0\0", "workbook.*CSV"),
    case("%PDF-1.4\n1 0 obj", "a PDF"),
    case("S·#\n··E".encode("cp1252"), "line 1, column 2: this is not UTF-8"),
    case("s00\n0?0\n00e", "line 2, column 2: '\\?' has no known meaning"),
    case("sq0e\n0000\n0x00", "line 1, column 2"),
    case("..ll..\n.S.#.E.\n...#...", "line 1"),
    case("0, 0, 0\n0, zz, 0\n0, 1, 0", "line 2, column 4: 'zz'"),
    case("0,abc,0\n0,0,0\n0,1,0", "line 1, column 3"),
    case("1,#VALUE!,1\n2,3,4\n5,6,7", "line 1, column 3"),
    case("1,about 2,1\n2,3,4\n5,6,7", "line 1, column 3"),
    case("% % % %\n% oo %\n% A B %\n% % % %", "line 2"),
    case("# # # #\n# S  E #\n#     #\n# # # #", "line 2.*out of step"),
    case("S\t#.\n....\n...E", "tab could be"),
    case("0 0\n0 1 0\n0 0 0\n0 0 0", "line 1: this row has 2 cells"),
    case("0 1 0\n0 0 0\n0 0", "line 3: this row has 2 cells"),
    case("12 34 56\n12 34\n12 34 56", "line 2: this row has 2"),
    case("1,2,3\n4,,6", "line 2: .* a missing number"),
    case("1,-2\n3,4", "line 1, column 3: '-2'"),
    case("1;1,000;2\n3;4;5", "'1,000'"),
    case(f"9 5\n{BOX}", "nor the size of this grid, 4 by 5"),
    case("0 2\n1 0", "a mark or a cost"),
    case("S.O\n..E", "--wall"),
    case("OOOOO\nOAOBO\nO O O\nOOOOO", "--wall"),
    case("#S+E\n#...", "'.' has no known meaning"),
    case("version 1\n0 a.map 1 1 0 0 0 0 0", "astar bench"),
    case("S.1\n..E", "wall or a cost"),
    case("*****\n*S*E*\n*.#.*\n*****", "--wall"),
    case("T.T\n...", "'T'.*--wall", start=(1, 0), goal=(1, 2)),
    case("S.S\n..E", "line 1, column 3.*second start"),
    case("S.G\n..E", "'G', 'E' could each be the goal.*--goal"),
    case("%P..%", "--visit-all.*--goal \\."),
    case("S..", "no goal.*--goal"),
    case("## ####\n       \n#######", "no start or goal"),
    case("S.E", "no cell holds", goal="?"),
    case("S.E", "ROW,COL, a symbol", goal="middle"),
    case("S.E", "no wall", wall=".", floor="."),
    case("S\x1bE", "'\\\\x1b' is not a cell", wall="#"),
    case("1 1\n0 1", "--wall 0", **CORNERS),
    case("S.E", "use --json", format="json"),
    case("S.E", "one of image, .*movingai", format="maze"),
    case("S.E", "'.' has no known meaning", format="matrix"),
    case("[[0,f(1),0],[0,1,0],[0,0,0]]", "line 1"),
    case("[[[0,0,0],[0,0,0]],[[0,0,0],[0,0,0]]]", "more than one array"),
    case("[[0 0 ... 0]\n [0 1 ... 0]]", "savetxt"),
    case('{"size":5,"walls":[[1,1],[1,2],[3,1]]}', "."),
    case("[" * 5000, "nests deeper"),
    case("+--+--+\n|S  |E|\n+--+--+", "line 2.*post to post"),
    case("+--+--+\n|S |? |\n+--+--+", "line 2, column 5"),
    case("+---+\n|S E|\n+---+", "in one cell"),
    case("type octile\nheight 2\nwidth 2\nmap\n..", "height 2, but the count of rows is 1"),
    case("type octile\nheight 1\nwidth 3\nmap\n..", "line 5.*width 3"),
    case("type octile\nheight 99999\nwidth 99999\nmap\n..", "too large"),
    case("type octile\nheight x", "header should be"),
    case("# " + "#" * 20_000 + "\n#" * 20_000, "too large"),
    case("1;1,000\n3;4", "'1,000'"),
]


def test_what_is_skipped_or_inferred_is_said():
    assert parse("Hello\n3 7\n# #####\n#     #\n##### #").notes == [
        "skipped line 1, 'Hello'",
        "skipped line 2, '3 7': the size",
        "took the opening in the border at 0,1 as the start",
        "took the opening in the border at 2,5 as the goal",
    ]
    assert parse(BOX).notes == []
    assert "each 'T' as floor" in parse("S.T.\n..T.", goal=(0, 3)).notes[0]
    assert parse("S#+E", wall="+").notes == ["read '#' as floor, since --wall does not name it"]


def test_ends_may_be_missing_until_the_search():
    maze = parse("0 1\n0 0")
    assert (maze.start, maze.goals) == (None, ())
    assert solve(maze, start=(0, 0), goal=(1, 1)).cost == 2


def test_load_names_the_file(tmp_path):
    with pytest.raises(MazeError, match=r"gone\.txt: no such file"):
        load(tmp_path / "gone.txt")


def test_thin_walls_allow_no_diagonals():
    with pytest.raises(MazeError, match="only 4-way"):
        solve(parse("+-+-+\n|S E|\n+-+-+"), connectivity=8)


def test_a_text_is_freed_without_the_garbage_collector():
    """A batch seldom collects, so a reference cycle would keep many files in memory."""
    parse("S.#\n..E")  # imports leave garbage of their own
    gc.collect()
    gc.disable()
    try:
        solve(parse("S.#\n..E"))
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_new_format_gets_its_name_and_the_ends_that_flags_give(monkeypatch):
    module = SimpleNamespace(parse=lambda source: Maze.from_walls([[0, 0, 0]]))
    monkeypatch.setitem(sys.modules, "astar_cli.parsers.corridor", module)
    corridor = Format("corridor", "", module="corridor", signature=lambda source: True)
    monkeypatch.setattr("astar_cli.parsers.detect.SIGNED", [corridor])
    maze = parse("anything", start=(0, 0), goal="top-right")
    assert (maze.format, solve(maze).moves) == ("corridor", "RR")
    with pytest.raises(MazeError, match="wall= does not apply to the corridor format"):
        parse("anything", wall="#")
