"""What symbols mean: by flags, by evidence, or else by asking once."""

import pytest
from examples import BOX, CORNERS, case, outcome, refusal

from astar_cli import MazeError, parse, solve
from astar_cli.parsers import read
from astar_cli.parsers.source import ReadOptions

TOP = {"start": "top-left", "goal": "top-right"}
TWO_WALLS = "0,1,0\n0,2,0\n0,0,0"
FIELD = "{}0000000\n" + "00111000\n00000010\n" * 3 + "0000000{}"  # with no outer wall
RING = "1111111\n1{}00001\n1011101\n10001{}1\n1111111"

READ = [
    # Flags
    case(TWO_WALLS, "matrix 3x3 6", wall="1,2", **TOP),
    case(TWO_WALLS, "matrix 3x3 6", wall=["1", "2"], **TOP),
    case(TWO_WALLS, "matrix 3x3 6", wall="1 2", **TOP),
    case(TWO_WALLS, "tiles 3x3 6", floor="0", **TOP),
    case("0,7,0\n0,10,0\n0,0,0", "matrix 3x3 6", wall="1..10", **TOP),
    case("0,100,0\n0,-1,0\n0,0,0", "matrix 3x3 6", wall="100,-1", **TOP),
    case("1 2 1\n1 5 1", "terrain 2x3 3", wall="255", **TOP),
    case("1 9 1\n1 1 1", "terrain 2x3 2", floor="1,9", **TOP),
    case("010\n020\n000", "matrix 3x3 6", wall="12", **TOP),
    case("1 nan 2\n1 3 1", "terrain 2x3 7", wall="nan", **TOP),
    case("[[1,null,1],[1,1,1]]", "terrain 2x3 4", wall="null", **TOP),
    case("S,rock,E\n.,.,.", "tiles 2x3 4", wall="rock"),
    case("S,#E\n,,,,", "tiles 2x4 5", floor=","),
    case("S~~E\n.##.\n....", "tiles 3x4 7", costs={"~": 5}),
    case("S~E\n.#.\n...", "tiles 3x3 3", costs=["~=2"]),
    case("3,3,3\n0,inf,0\n0,0,0", "terrain 3x3 3", costs={"0": 0}, **TOP),
    case("S~^E\n....", "tiles 2x4 4", floor=".", costs={"~": 0}),
    # Evidence
    case(RING.format(2, 3), "matrix 5x7 6"),
    case(RING.format("m", "q"), "matrix 5x7 6"),
    case(RING.format("m", "E"), "matrix 5x7 6"),
    case(RING.format("S", "E").replace("1", "▓").replace("0", " "), "tiles 5x7 6"),
    case(RING.format(2, 3).translate({48: "1 ", 49: "8 ", 50: "2 ", 51: "3 "}), "terrain 5x7 6"),
    case(RING.format("o", "*").replace("1", "#").replace("0", "."), "tiles 5x7 6"),
    case(RING.format("P", "E").replace("00001", "0C0C1"), "matrix 5x7 6"),
    case("#######\n#sxxxx#\n#####x#\n#exxxx#\n#######", "tiles 5x7 10"),
    case("2 0 2 2 2\n2 0 0 0 2\n2 2 2 0 2", "matrix 3x5 4"),
    case("+--+--+\n|@ |$ |\n+  +  +\n|     |\n+--+--+", "lines 2x2 3"),
    case("0**\n0*0\n000", "tiles 3x3 4", **CORNERS),
    case("0000000\n0S111E0\n0011100\n0000000", "matrix 4x7 6"),
    case("%%%%%%\n%P 1.%\n%  2 %\n%%%%%%", "pacman 4x6 3"),
    case(FIELD.format(2, 3), "matrix 8x8 14"),
    case(FIELD.format("@", "*").replace("0", ".").replace("1", "#"), "tiles 8x8 14"),
    case(FIELD.format("p", "G").replace("0", "b").replace("1", "X"), "tiles 8x8 14"),
    case(FIELD.format("*", "*").replace("0", "*").replace("1", "X"), "tiles 8x8 14", **CORNERS),
    case("K.#.....\n" + "..#.....\n" * 5 + "..#....C", "tiles 7x8 None"),
    case("start,wall,end\npath,path,path", "tiles 2x3 4"),
    case('[["Start", "Wall", "Goal"], ["Empty", "Empty", "Empty"]]', "tiles 2x3 4"),
    case("start,wall,end\npath,path,path", "tiles 2x3 2", floor=["wall", "path"]),
    case("XXXXX\nXSXEX\nXXXXX", "tiles 3x5 None"),
    case("start open open\nwall wall open\ngoal open open", "tiles 3x3 6"),
    case("start open open\nrock rock open\ngoal open open", "tiles 3x3 6", wall="rock"),
    case("######\n#1..2#\n#.##.#\n######", "tiles 4x6 3", start="1,1", goal="1,4"),
    case("2.9\n299", "tiles 2x3 10", start="0,0", goal="0,2"),
    case("S.9\n.5.", "tiles 2x3 10", goal="0,2"),
]

REFUSED = [
    case(TWO_WALLS, "no range; write 1..10", wall="1-10"),
    case(TWO_WALLS, "no range; write 1..9", wall="9..1"),
    case("S.E", "only to pictures", threshold=9),
    case("S.E", "SYMBOL=N", costs=["~"]),
    case("S.E", "SYMBOL=N", costs={"~": -1}),
    case("S.E", "two costs", costs=["~=1", "~=2"]),
    case("S~E", "no wall", wall="~", costs={"~": 2}),
    case("1 nan 2\n1 3 1", "'nan' .1.", wall="3", **TOP),
    case("1111111\n1200111\n1111111\n1110031\n1111111", "'2' .1., '3' .1."),
    case("2000\n0110\n0003", "'2' .1., '3' .1."),
    case("#######\n#I.B.X#\n#######", "'X' .1. could be an end", start="I"),
    case("#######\n#I.B.?#\n#######", "'.' .1. could be an end", start="I", wall="#"),
    case("sxx\nxxx\nxxe", "could be the floor"),
    case("S.\n**\n.*\n.E", "'\\*' .3."),
    case("S*E\n...", "'\\*' .1."),
    case("S..*\n.#..\n*..E", "'\\*' .2."),
    case("S***.\n#.*..\n....E", "'\\*' .4."),
    case("S~~\n..E", "'~' .2.", wall="#"),
    case("00000\n0S110\n00010\n0E110\n00000", "either way round"),
    case("K.#....\n" + "..#....\n" * 5 + "..#...C", "'K' .1., 'C' .1."),  # 49 cells
    case(FIELD.format(2, 3).translate({48: 49, 49: 48}), "'2' .1., '3' .1."),  # 1 may be the floor
    case("21111111\n" + "00000001\n" * 6 + "00000003", "'2' .1., '3' .1."),  # either joins the ends
    case("WBWBWBWBWBWW\n" + "WSBBEWWWWWWW\n" + "WWWWWWWWWWWW\n" * 4, "'B'"),  # W may be white
    case("start,wall,end\npath,lava,path", "'lava' .1."),
    case("1..2\n.##2", "'2' .2. could be a mark or a cost", start="0,0", goal="0,3"),
    case("1..2\n.##2", "'2' .2. could be a mark or a cost", start="1", goal="0,3"),
]


def test_the_legend_says_what_was_read():
    assert parse("S~E\n.#.", costs={"~": 5}).legend[:6] == (
        ["#"],
        ["."],
        "S",
        ["E"],
        {"~": 5},
        False,
    )
    assert parse("S~E\n.#.", wall="#").legend[:6] == (["#"], [".", "~"], "S", ["E"], {}, True)
    maze = parse(RING.format(3, 2))
    assert maze.legend[:6] == (["1"], ["0"], "2", ["3"], {}, True)
    assert (maze.start, maze.notes[0]) == ((3, 5), "took '2' as the start, since it stands once")
    assert parse(RING.format("q", "m")).start == (1, 1)


def test_a_value_that_matches_no_cell_is_noted():
    assert parse(BOX, wall=["#", "~"]).notes == ["--wall '~' matches no cell"]


def test_one_refusal_names_every_symbol_with_its_count():
    error = refusal("#########\n#@.$.$.>#\n#.~~.k.k#\n#########")
    assert error.symbols == [("@", 1), ("$", 2), (">", 1), ("~", 2), ("k", 2)]
    assert (error.line, error.column) == (2, 2)


@pytest.mark.parametrize(("openings", "is_read"), [(4, True), (5, False)])
def test_an_outer_wall_is_three_quarters_of_the_border(openings, is_read):
    """The border has 16 cells, and one gap."""
    top = "#" + " " * openings + "#" * (5 - openings)
    maze = parse(f"{top}\n#    #\n# S  #\n######")
    assert bool(maze.goals) == is_read
    odd = f"{top}\n#    #\n# S E#\n######".replace("#", "▓")
    assert outcome(odd) == "tiles 4x6 2" if is_read else refusal(odd).symbols == [("▓", 11)]


def test_a_stop_is_floor_and_in_no_doubt():
    maze = read(b"S#E\n.k.", ReadOptions.checked(stops=["k"]))
    assert solve(maze).cost == 4
    terrain = read(b"S,9,E\n1,1,1", ReadOptions.checked(stops=["9"]))
    assert terrain.costs[1] == 9


@pytest.mark.parametrize(
    "text", ["S..\n.#.", "S.G\n..E", "0 0\n1 1\nS..\n.#.", "#S#\n# #\n###", RING.format(2, 0)]
)
def test_no_goal_is_asked_for_where_none_is_needed(text):
    assert read(text.encode(), ReadOptions.checked(needs_goal=False)).start is not None


def test_a_doubt_about_an_end_waits_until_that_end_is_needed():
    maze = parse("#####\n#@.>#\n#..?#\n## ##", wall="#", start="@")
    assert solve(maze, goal=(1, 3)).cost == 2
    with pytest.raises(MazeError, match="could be an end"):
        solve(maze)


def test_a_partial_route_may_aim_at_a_wall():
    assert read(b"S.#", ReadOptions.checked(goal="0,2", partial=True)).goals == ((0, 2),)


def test_pacman_wants_every_dot_unless_a_goal_is_given():
    assert parse("%P..%").wants_all_goals
    assert not parse("%P..%", goal=".").wants_all_goals
    assert not parse("%P .%").wants_all_goals


@pytest.mark.parametrize(
    ("text", "flags", "expected", "start"),
    [
        ("11111\n1m001\n11101\n1e001\n11111", {}, "tiles 5x5 6", (1, 1)),
        ("11111\n1x001\n11101\n1e001\n11111", {}, "tiles 5x5 6", (3, 1)),
        ("#####\n#E..#\n###.#\n#X..#\n#####", {}, "tiles 5x5 6", (1, 1)),
        ("3 3\n131\n191\n111", CORNERS, "tiles 3x3 4", (0, 0)),
        ("---\n|@.|##\n|.>|", {"wall": "-| ", "start": "@", "goal": ">"}, "tiles 3x6 2", (1, 1)),
    ],
)
def test_odd_marks_and_margins_do_not_change_the_maze(text, flags, expected, start):
    assert (outcome(text, **flags), parse(text, **flags).start) == (expected, start)


@pytest.mark.parametrize(
    ("text", "never"),
    [
        ("0 0 0 0\n1 1 1 0\n0 0 0 0\n0 0 2 3", "--start 2"),
        ("3 6 0 0 2 5\n0 0 1 0 0 0\n1 0 1 0 1 0\n0 0 0 0 1 0", "--start 2"),
        ("#######\n#@.a.b#\n#####.#\n#>....#\n#######", "#@"),
        ("#######\n#S.T..#\n#####.#\n#X....#\n#######", "#X"),
        ("S,,1\n1,,1\nE,,", "missing"),
        ('{"grid":[[1,0,1],[1,0,1],[1,0,1]],"hero":{"x":1,"y":1}}', "--wall"),
    ],
)
def test_what_only_looks_like_ends_is_neither_taken_nor_offered(text, never):
    with pytest.raises(MazeError) as refused:
        solve(parse(text))
    assert never not in str(refused.value)


def test_a_stop_cannot_quietly_take_away_the_only_wall():
    with pytest.raises(MazeError, match="'#' is the wall"):
        read(b"S.#\n#.E", ReadOptions.checked(stops=["#"]))
