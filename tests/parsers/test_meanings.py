"""What symbols mean: by flags, by evidence, or else by asking once."""

import pickle

import pytest
from examples import BOX, CORNERS, case, outcome, refusal

from astar_cli import MazeError, parse, solve
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.model.places import cells_named
from astar_cli.parsers import read
from astar_cli.parsers.options import ReadOptions

TOP = {"start": "top-left", "goal": "top-right"}
TWO_WALLS = "0,1,0\n0,2,0\n0,0,0"
FIELD = "{}0000000\n" + "00111000\n00000010\n" * 3 + "0000000{}"  # with no outer wall
MOVING_AI = "type octile\nheight 1\nwidth 3\nmap\n..."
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
    case("SacE\n....", "tiles 2x4 5", wall="a..z"),
    case("S~E\n.#.\n...", "tiles 3x3 3", costs=["a..z=9", "~=2"]),
    case("S,K1,E\n0,0,0", "matrix 2x3 4", wall="K1", delimiter=","),
    case("s01\n00e", "matrix 2x3 3", wall="1"),  # a flag that only confirms changes no moves
    case("S1100\n00100\n00111\n0001E", "matrix 4x5 None"),
    case("[[True,True],[False,True]]", "matrix 2x2 2", wall="False", **CORNERS),
    case("0,,0\n0,7,0", "tiles 2x3 2", floor=" 0", **TOP),
    case("..SS.\n.#.S.", "tiles 2x5 2", start="0,3", goal="1,4"),
    case("S.TT.\n.#..T", "tiles 2x5 2", goal="T"),
    case(MOVING_AI, "tiles 1x3 2", lines="5..", **CORNERS),
    case(MOVING_AI, "movingai 1x3 2", lines="5..", format="movingai", **CORNERS),
    case("version 1\nS.E", "tiles 1x3 2", lines=(2, 2)),
    case("0.1.2", "tiles 1x5 2", start="0..9", goal="1"),
    # Costs
    case("1,1,1\n1,9,1\n1,1,1", "terrain 3x3 4", start="1,0", goal="1,2"),
    case("#S333E#\n#.....#", "tiles 2x7 6"),
    case("3 3 3 3\n3 1 1 3\n3 3 3 3", "terrain 3x4 1", start="1,1", goal="1,2", format="terrain"),
    case("#S.5.7#\n#.7..E#", "tiles 2x7 9", wall="#"),
    # Evidence
    case(RING.format("S", "E").replace("1", ".").replace("0", " "), "tiles 5x7 6"),
    case(RING.format(2, 3), "matrix 5x7 6"),
    case(RING.format("m", "q"), "matrix 5x7 6"),
    case(RING.format("m", "E"), "matrix 5x7 6"),
    case(RING.format("S", "E").replace("1", "▓").replace("0", " "), "tiles 5x7 6"),
    case(RING.format("o", "*").replace("1", "#").replace("0", "."), "tiles 5x7 6"),
    case(RING.format("P", "E").replace("00001", "0C0C1"), "matrix 5x7 6"),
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
    case("2.9\n299", "tiles 2x3 10", start="0,0", goal="0,2", format="tiles"),
    case("S.9\n.5.", "tiles 2x3 10", goal="0,2", format="tiles"),
]

REFUSED = [
    # Flags
    case(TWO_WALLS, "no range; write 1..10", wall="1-10"),
    case(TWO_WALLS, "no range; write 1..9", wall="9..1"),
    case("S.E", "--threshold does not apply to the text format", threshold=9),
    case("S.E", "SYMBOL=N", costs=["~"]),
    case("S.E", "SYMBOL=N", costs={"~": -1}),
    case("S.E", "two costs", costs=["~=1", "~=2"]),
    case("S~E", "no wall", wall="~", costs={"~": 2}),
    case("S.E", "cannot be empty", wall=""),
    case("S.E", "FIRST..LAST", lines="0..2"),
    case("S.E", "FIRST..LAST", lines="3..2"),
    case("S.E", "FIRST..LAST", lines="1-2"),
    case("S.E", "one character, space, tab or none", delimiter="comma"),
    case("S.E", "ROW,COL, a symbol", start="1,2,3"),
    case("S.E", "edge cannot be both", start="edge", goal="edge"),
    case(MOVING_AI, "--delimiter does not apply", delimiter="none"),
]

# Each file, with the symbols that are in doubt in it.
IN_DOUBT = [
    # Unknown, with too little evidence
    case("1 nan 2\n1 3 1", ["nan"], wall="3", **TOP),
    case("start,wall,end\npath,lava,path", ["lava"]),
    case("1111111\n1200111\n1111111\n1110031\n1111111", "23"),  # no path joins them
    case("2000\n0110\n0003", "0123"),
    case("K.#....\n" + "..#....\n" * 5 + "..#...C", "CK"),  # 49 cells
    case(FIELD.format(2, 3).translate({48: 49, 49: 48}), "23"),  # 1 may be the floor
    case("21111111\n" + "00000001\n" * 6 + "00000003", "0123"),  # either joins the ends
    case("p000\n0110\n000q", "01pq"),
    # Evidence does not overrule a format
    case("0000000\n0001000\n0021300\n0001000\n0000000", "0123"),
    case(".......\n..~~~..\n.S~~~E.\n.......", "~"),
    case("#######\n#sxxxx#\n#####x#\n#exxxx#\n#######", "#x"),
    case(RING.format(2, 3).translate({48: "1 ", 49: "8 ", 50: "2 ", 51: "3 "}), "1238"),
    # Walls and floor
    case("sxx\nxxx\nxxe", "x"),
    case("S.O\n.#E", "O"),
    case("S. .\n. .E", " ."),
    case("S~~\n..E", ".~", wall="#"),
    case("#####\n#S.W#\n#.W.#\n#..E#\n#####", "W"),
    case("00000\n0S110\n00010\n0E110\n00000", "01"),
    case("SOOOO\n*OOOO\n*O***\n***O*\nOO*OE", "*O"),
    case("WBWBWBWBWBWW\n" + "WSBBEWWWWWWW\n" + "WWWWWWWWWWWW\n" * 4, "B"),  # W may be white
    # Stars that are no path
    case("S.\n**\n.*\n.E", "*"),
    case("S*E\n...", "*"),
    case("S..*\n.#..\n*..E", "*"),
    case("S***.\n#.*..\n....E", "*"),
    case("k**.#\n##*##\nS***D\n####E", "*", floor=".", door="D=k"),
    case("S..#.\n##.#*\nE..#.", "*", floor=".", wrap=True),
    case("*,S,.,.,E", "*", wrap=True),
    # Numbers that may not be costs
    case("3 3 3 3\n3 1 1 3\n3 3 3 3", "13", start="1,1", goal="1,2"),
    case("S.22\n.2..\n...E", "2"),
    case("#S.5.7#\n#.7..E#", "57"),
    case("1..2\n.##2", "12", start="0,0", goal="0,3"),
    case("1..2\n.##2", "2", start="1", goal="0,3", format="tiles"),
    case(
        RING.format(2, 2).translate({48: "2 ", 49: "1 ", 50: "2 "}), "12", start="1,1", goal="3,5"
    ),
    case(RING.format("S", "E").translate({48: "2 ", 49: "1 ", 83: "S ", 69: "E "}), "12"),
    # Ends
    case("S.TT.\n.#..T", "T"),
    case("S.e.e\n.#..E", "Ee"),
    case("..SS.\n.#.S.", "S", **CORNERS),
    case("#######\n#I.B.X#\n#######", "BX", start="I"),
    case("#######\n#I.B.?#\n#######", "?B", start="I", wall="#"),
    case("#######\n#D.F.S#\n#######", "FS", start="D"),
    case("#######\n#S.T.X#\n#######", "X", floor="."),
    case("%%%%%%\n%   P%\n% N  %\n%%%%%%", "N", start="2,4"),  # P could as well be the goal
]


@pytest.mark.parametrize(("text", "flags", "symbols"), IN_DOUBT)
def test_what_is_in_doubt(text, flags, symbols):
    with pytest.raises(SymbolsInDoubt) as refused:
        maze_of(text, needs_ends=True, **flags)
    assert sorted(each.symbol for each in refused.value.meanings if not each.meaning) == [*symbols]


def maze_of(text, **flags):
    return read(text.encode(), ReadOptions(**flags))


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
    assert (maze.start, maze.notes[0]) == ((3, 5), "took '2' as the start, since it occurs once")
    assert parse(RING.format("q", "m")).start == (1, 1)


def test_a_value_that_matches_no_cell_is_noted():
    assert parse(BOX, wall=["#", "~"]).notes == ["--wall '~' matches no cell"]


def test_one_refusal_lists_every_symbol_and_names_the_flags():
    error = refusal("########\n#S.$.$E#\n#.~~.k.#\n########")
    assert (error.line, error.column, error.missing_ends) == (2, 4, [])
    listed = (
        "'#' (20) wall, 'S' (1) start, '.' (5) floor, '$' (2) ?, 'E' (1) goal, '~' (2) ?, 'k' (1) ?"
    )
    assert f"the symbols are {listed};" in error.message
    assert [word.strip(";") for word in error.message.split() if word.startswith("--")] == [
        "--wall",
        "--floor",
        "--cost",
    ]
    assert error.rows[1] == "#S.$.$E#"
    assert pickle.loads(pickle.dumps(error)).meanings == error.meanings


def test_a_refusal_gives_the_meanings_that_flags_gave():
    error = refusal("SkD~\n#?1E", door="D=k", costs={"~": 2}, ice="1")
    assert [each.meaning for each in error.meanings] == [
        *("start", "key", "door", "cost"),
        *("wall", None, "ice", "goal"),
    ]


def test_the_strokes_of_a_drawing_are_not_listed_as_wall_cells():
    error = refusal("+--+--+--+\n|S  ?  E |\n+--+--+--+")
    assert {each.meaning for each in error.meanings if each.symbol in "+-|"} == {"line"}


@pytest.mark.parametrize("text", ["S..\n.#.", "+--+--+\n|S    |\n+--+--+"])
def test_a_command_is_refused_at_once_for_a_missing_end(text):
    with pytest.raises(SymbolsInDoubt, match="no goal is marked") as refused:
        maze_of(text, needs_ends=True)
    assert refused.value.missing_ends == ["goal"]


def test_notes_say_which_cells_two_bare_pairs_were_taken_for():
    assert parse("0 0\n0 4\n.#...\n...#.").notes[-2:] == [
        "took the start from beside the grid: row 0, column 0",
        "took the goal from beside the grid: row 0, column 4",
    ]


def test_coordinates_that_fit_two_ways_can_be_asked_about():
    error = refusal("0 1\n2 1\n...\n.#.\n...", "may be x,y or row,col")
    assert (error.missing_ends, error.rows[1]) == (["start", "goal"], ".#.")


def test_many_symbols_can_each_have_a_cost():
    row = ",".join(f"K{n}" for n in range(200))
    costs = {f"K{n}": n + 2 for n in range(200)}
    assert [*parse(f"{row}\n{row}", costs=costs).costs] == 2 * [*costs.values()]


@pytest.mark.parametrize("text", [RING.format("S", "D"), RING.format(2, 3)])
def test_no_goal_is_guessed_where_none_is_needed(text):
    with pytest.raises(SymbolsInDoubt):
        maze_of(text, needs_goal=False)
    assert maze_of("# ###\n#   #\n### #", needs_goal=False).goals == ()


def test_a_given_goal_is_only_floor_where_none_is_needed():
    maze = maze_of("####\n#S>#\n####", goal=[">", "?", "edge", "9,9"], needs_goal=False)
    assert maze.is_open((1, 2))


def test_no_end_is_guessed_under_rules():
    with pytest.raises(SymbolsInDoubt):
        maze_of(RING.format("m", "q"), one_way="^v<>")


@pytest.mark.parametrize(("openings", "is_read"), [(4, True), (5, False)])
def test_an_outer_wall_is_three_quarters_of_the_border(openings, is_read):
    """The border has 16 cells, and one gap."""
    top = "#" + " " * openings + "#" * (5 - openings)
    maze = parse(f"{top}\n#    #\n# S  #\n######")
    assert bool(maze.goals) == is_read
    odd = f"{top}\n#    #\n# S E#\n######".replace("#", "▓")
    if is_read:
        assert outcome(odd) == "tiles 4x6 2"
    else:
        refusal(odd, "'▓' has no known meaning")


def test_a_stop_is_floor_and_in_no_doubt():
    maze = read(b"S#E\n.k.", ReadOptions(stops=["k"]))
    assert solve(maze).cost == 4
    terrain = read(b"S,9,E\n1,1,1", ReadOptions(stops=["9"]))
    assert terrain.costs[1] == 9


@pytest.mark.parametrize(
    "text", ["S..\n.#.", "S.G\n..E", "0 0\n1 1\nS..\n.#.", "#S#\n# #\n###", RING.format(2, 0)]
)
def test_no_goal_is_asked_for_where_none_is_needed(text):
    assert read(text.encode(), ReadOptions(needs_goal=False)).start is not None


def test_a_doubt_about_an_end_waits_until_that_end_is_needed():
    maze = parse("#####\n#@.>#\n#..?#\n## ##", wall="#", start="@")
    assert solve(maze, goal=(1, 3)).cost == 2
    with pytest.raises(MazeError, match="could be an end"):
        solve(maze)


def test_a_partial_route_may_aim_at_a_wall():
    assert read(b"S.#", ReadOptions(goal="0,2", partial=True)).goals == ((0, 2),)


def test_pacman_wants_every_dot_unless_a_goal_is_given():
    assert parse("%P..%").wants_all_goals
    assert not parse("%P..%", goal=".").wants_all_goals
    assert not parse("%P .%").wants_all_goals


@pytest.mark.parametrize(
    ("text", "flags", "expected", "start"),
    [
        ("11111\n1m001\n11101\n1e001\n11111", {}, "matrix 5x5 6", (1, 1)),
        ("11111\n1x001\n11101\n1e001\n11111", {}, "matrix 5x5 6", (3, 1)),
        ("#####\n#E..#\n###.#\n#X..#\n#####", {}, "tiles 5x5 6", (1, 1)),
        ("3 3\n131\n191\n111", CORNERS, "tiles 3x3 4", (0, 0)),
        ("---\n|@.|##\n|.>|", {"wall": "-| ", "start": "@", "goal": ">"}, "tiles 3x6 2", (1, 1)),
    ],
)
def test_odd_marks_and_margins_do_not_change_the_maze(text, flags, expected, start):
    assert (outcome(text, **flags), parse(text, **flags).start) == (expected, start)


@pytest.mark.parametrize(
    "text",
    [
        "0 0 0 0\n1 1 1 0\n0 0 0 0\n0 0 2 3",
        "3 6 0 0 2 5\n0 0 1 0 0 0\n1 0 1 0 1 0\n0 0 0 0 1 0",
        "#######\n#@.a.b#\n#####.#\n#>....#\n#######",
        "#######\n#S.T..#\n#####.#\n#X....#\n#######",
        '{"grid":[[1,0,1],[1,0,1],[1,0,1]],"hero":{"x":1,"y":1}}',
    ],
)
def test_what_only_looks_like_ends_is_not_taken(text):
    refusal(text)


@pytest.mark.parametrize(
    ("place", "cells"),
    [("a..c", [(0, 1), (1, 0)]), ("centre", [(0, 1)]), ("bottom-left", [(1, 0)]), ("K", [(1, 2)])],
)
def test_the_cells_that_a_place_names(place, cells):
    assert cells_named(maze_of("Sa#\nc#K", wall="#"), "require", place) == cells


def test_a_stop_cannot_quietly_take_away_the_only_wall():
    with pytest.raises(MazeError, match="'#' is the wall"):
        read(b"S.#\n#.E", ReadOptions(stops=["#"]))
