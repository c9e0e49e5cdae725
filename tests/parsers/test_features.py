"""The flags for the rules of a maze, and for several ends: what they put into a `Maze`."""

import math
import re

import pytest

from astar_cli import MazeError, solve
from astar_cli.directions import COMPASS, LINK, NEXT_STOREY, PREVIOUS_STOREY
from astar_cli.parsers import read
from astar_cli.parsers.options import ReadOptions

LINES = "+--+--+--+\n|S |{} |E |\n+  +  +  +\n|{}       |\n+--+--+  +"
SIDES = "5553\n9556\nc555"


def maze_of(text, **flags):
    return read(text.encode(), ReadOptions(**flags))


def doors(features):
    shut = features.obstacles(lambda cell: False)
    return {cell: (door.symbol, door.key) for cell, door in shut.items()}


def links(maze, move=LINK):
    return {(link.source, link.target) for link in maze.features.links if link.move == move}


def ways_out(maze, cell):
    exits = maze.features.exits[maze.index(cell)]
    return {name for direction, name in enumerate(COMPASS) if exits >> direction & 1}


def test_doors_and_keys_are_floor_and_in_the_legend():
    maze = maze_of("#####\nSkDXE\n#####", door=["D=k", "X=q"])
    assert doors(maze.features) == {(1, 2): ("D", "k"), (1, 3): ("X", "q")}
    assert maze.features.items == {(1, 1): "k"}
    assert all(maze.is_open((1, col)) for col in range(5))
    assert (maze.legend.claimed.get("doors"), maze.legend.claimed.get("keys")) == (
        {"D": "k", "X": "q"},
        ["k"],
    )
    assert (maze.legend.wall, maze.legend.floor, maze.legend.claimed.get("ice")) == (
        ["#"],
        [],
        None,
    )


def test_a_range_of_doors_takes_the_usual_marks_unless_they_are_named():
    maze = maze_of("SaAE", door="A..Z=a..z")
    assert (maze.starts, maze.goals, len(doors(maze.features))) == ((), (), 3)
    maze = maze_of("SaAE", door="A..Z=a..z", start="S", goal="E")
    assert (maze.start, maze.goals, [*doors(maze.features)]) == ((0, 0), ((0, 3),), [(0, 2)])


def test_an_end_with_no_mark_is_not_drawn_as_a_door():
    look = maze_of("..aA.", door="A..Z=a..z", start="0,0", goal="0,4").appearance
    assert not (look.start + look.goal).isalpha()


def test_a_door_that_is_written_out_can_be_the_goal():
    maze = maze_of("S.kD", door={"D": "k"}, goal="D")
    assert (maze.goals, [*doors(maze.features)]) == (((0, 3),), [(0, 3)])


def test_doors_and_keys_do_not_suggest_a_format_with_other_moves():
    maze = maze_of("@.aA\n#oB>", door="A..Z=a..z", start="@", goal=">")
    assert maze.rules.connectivity == 4


def test_a_symbol_that_is_written_out_beats_a_range():
    maze = maze_of("@aXA>", door="A..Z=a..z", wall="X", start="@", goal=">")
    assert ([*doors(maze.features)], maze.is_open((0, 2))) == ([(0, 3)], False)
    maze = maze_of("1,0,3,2", wall="1..9", start="1", goal="2")
    assert [maze.is_open((0, col)) for col in range(4)] == [True, True, False, True]


def test_symbols_of_several_characters():
    text = "A1,0,K1,D1\n1,1,D2,T1\n0,0,0,0"
    maze = maze_of(text, door="D1..D3=K1..K3", start="A1", goal="T1", wall="1", delimiter=",")
    assert doors(maze.features) == {(0, 3): ("D1", "K1"), (1, 2): ("D2", "K2")}
    assert (maze.start, maze.goals, maze.features.items) == ((0, 0), ((1, 3),), {(0, 2): "K1"})


def test_a_long_symbol_that_the_file_lacks_is_not_its_characters():
    maze = maze_of("A1,0,1\n0,0,T1", start="A1", goal="T1", wall="1", ice="I0")
    assert maze.features.slides is None


def test_a_cost_applies_to_the_symbol_of_a_rule():
    maze = maze_of("S1.1E", portal="1", costs={"1": 4})
    assert [*maze.costs] == [1, 4, 1, 4, 1]
    assert maze_of("S7.7E", portal="7").costs is None


@pytest.mark.parametrize(
    ("text", "portal", "expected"),
    [
        ("S1#1E", "1..9", {((0, 1), (0, 3)), ((0, 3), (0, 1))}),
        ("Soo#OE", "o=O", {((0, 1), (0, 4)), ((0, 2), (0, 4))}),
        ("Sc#CE", "c..d=C..D", {((0, 1), (0, 3))}),
        ("S.#.E", "0,1=0,3", {((0, 1), (0, 3))}),
        ("S.#.E", [((0, 1), (0, 3))], {((0, 1), (0, 3))}),
        ("So#.E", "o=0,3", {((0, 1), (0, 3))}),
        ("S.#.E", "o=O", set()),
        (LINES.format("1", "1"), "1", {((0, 1), (1, 0)), ((1, 0), (0, 1))}),
    ],
)
def test_portals(text, portal, expected):
    assert links(maze_of(text, portal=portal)) == expected


def test_a_portal_between_cells_fits_a_format_with_no_symbols():
    maze = maze_of(SIDES, format="bitmask", portal="0,0=bottom-right")
    assert links(maze) == {((0, 0), (2, 3))}


def test_one_way_cells():
    maze = maze_of("S<L=E", one_way=["^v<>", "L=N,E", "==se", "L=W"])
    assert [ways_out(maze, (0, col)) for col in (1, 2, 3)] == [{"W"}, {"N", "E", "W"}, {"SE"}]
    assert ways_out(maze, (0, 0)) == set(COMPASS)
    assert maze.legend.claimed.get("one_way") == {"<": ["W"], "=": ["SE"], "L": ["N", "W", "E"]}


def test_ice():
    assert maze_of("S~.~E", ice="~").features.slides == bytes([0, 1, 0, 1, 0])
    assert maze_of(LINES.format(" ", "."), ice=" ").features.slides == bytes([0, 1, 0, 0, 1, 1])


def test_an_o_in_a_line_drawing_is_a_post_only_among_posts():
    maze = maze_of(LINES.format("o", "O"), portal="o=O")
    assert links(maze) == {((0, 1), (1, 0))}
    assert "o " in maze.appearance.tiles
    maze = maze_of("o--o--o--o\n|@  a  b |\no--o--o--o", start="@", goal="a..z")
    assert maze.goals == ((0, 1), (0, 2))


def test_storeys_of_line_drawings():
    first, second = "+--+--+\n|S |  |\n+--+--+", "+--+--+\n|   E  \n+--+--+"
    maze = maze_of(f"{first}\n\n{second}", stack=True)
    assert (maze.rows, maze.features.storeys, solve(maze).path) == (2, 2, [(0, 0), (1, 0), (1, 1)])
    with pytest.raises(MazeError, match="line 3: the outer walls between two storeys"):
        maze_of(f"{first[:-3]}  +\n\n{second}", stack=True)


def test_a_door_in_a_line_drawing():
    features = maze_of(LINES.format("D", "k"), door="D=k").features
    assert (doors(features), features.items) == ({(0, 1): ("D", "k")}, {(1, 0): "k"})


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("ScxbE", {}, [1, 2, 23, 1, 23]),
        ("ScxbE", {"start": "c"}, [1, 2, 23, 1, 23]),
        ("ScxbE", {"needs_goal": False}, [1, 2, 23, 1, 23]),
        ("S,-1,0,2.5,E", {}, [-1, -1, 0, 2.5, 2.5]),
        ("s3917e", {"start": "s", "goal": "e", "wall": "9"}, [1, 3, 0, 1, 7, 7]),
        ("@35@", {"start": "@", "goal": "@"}, [3, 3, 5, 5]),
    ],
)
def test_heights(text, flags, expected):
    maze = maze_of(text, climb=1, **flags)
    assert [*maze.features.mechanics[0].heights] == expected
    assert (maze.features.mechanics[0].value, maze.costs) == ((1, math.inf), None)
    assert maze.ground.count(0) == len(flags.get("wall", ""))


def test_a_large_table_of_heights():
    values = [n / 4 - 100 for n in range(1200)]
    text = "\n".join(",".join(map(str, values[top : top + 40])) for top in range(0, 1200, 40))
    maze = maze_of(text.replace("-100.0", "S"), climb="1,2", wall="190..200", goal="5,5")
    assert [*maze.features.mechanics[0].heights] == [values[1], *values[1:]]
    assert (maze.ground.count(0), maze.features.mechanics[0].value) == (40, (1, 2))


def test_stacked_storeys_each_have_an_edge():
    maze = maze_of("###\n#S#\n###\n\n#.#\n#.#\n###", stack=True, goal="edge")
    assert (maze.features.storeys, maze.features.stacked, maze.goals) == (2, True, ((3, 1),))


@pytest.mark.parametrize(
    ("text", "stairs", "expected"),
    [
        ("S.H\nH..\n\nE.H\n.H.", "H", {((0, 2), (2, 2))}),
        ("S.>\n###\n\n..E\n<##", ">=<", {((0, 2), (3, 0))}),  # one of each, anywhere
        ("S.>\n>##\n\n..E\n<##", ">=<", {((1, 0), (3, 0))}),  # else in the same place
        ("S.>\n###\n\n..E\n.##", ">=<", set()),
        ("S>\n..\n\n><\n..\n\nE.\n.<", ">=<", {((0, 1), (2, 1)), ((2, 0), (5, 1))}),
    ],
)
def test_stairs(text, stairs, expected):
    maze = maze_of(text, stairs=stairs)
    assert links(maze, NEXT_STOREY) == expected
    assert links(maze, PREVIOUS_STOREY) == {(target, source) for source, target in expected}
    assert not maze.features.stacked


@pytest.mark.parametrize(
    ("text", "flags", "starts", "goals"),
    [
        ("S..E.S", {"start": "S"}, [(0, 0), (0, 5)], [(0, 3)]),
        ("S..E.", {"start": ["0,1", (0, 4)]}, [(0, 1), (0, 4)], [(0, 3)]),
        ("@.a.c", {"start": "@", "goal": "a..z"}, [(0, 0)], [(0, 2), (0, 4)]),
        ("@...@", {"start": "@", "goal": "@"}, [(0, 0)], [(0, 4)]),
        ("@..#@", {"start": "@", "goal": "@", "wrap": True}, [(0, 0)], [(0, 4)]),
        ("@...@", {"start": "0,4", "goal": "@"}, [(0, 4)], [(0, 0)]),
        ("@...@", {"start": "@", "goal": "0,0"}, [(0, 4)], [(0, 0)]),
        ("0.1.2", {"start": "0", "goal": "0..9"}, [(0, 0)], [(0, 2), (0, 4)]),
        ("0,200,201", {"start": "200", "goal": "201"}, [(0, 1)], [(0, 2)]),
        ("#.##\nS...\n#..#", {"goal": "edge"}, [(1, 0)], [(0, 1), (1, 3), (2, 1), (2, 2)]),
        ("#.##\n#.E#\n####", {"start": "edge"}, [(0, 1)], [(1, 2)]),
        (LINES.format(" ", " "), {"goal": "edge"}, [(0, 0)], [(1, 2)]),
    ],
)
def test_several_ends(text, flags, starts, goals):
    maze = maze_of(text, **flags)
    assert ([*maze.starts], [*maze.goals]) == (starts, goals)


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("S.E", {"door": "D"}, "DOOR=KEY"),
        ("S.E", {"door": "A..C=a..b"}, "3 on the left and 2 on the right"),
        ("S.E", {"door": "Z..A=k"}, "no range"),
        ("SDE", {"door": ["D=k", "D=j"]}, "two keys"),
        ("SDE", {"door": "DF=kj"}, "one character"),
        ("SDE", {"door": "0,1=k"}, "not places"),
        ("SDE", {"door": "D=k", "wall": "D"}, "no wall"),
        ("S1E", {"portal": "1"}, "column 2: the portal '1' occurs once"),
        ("S111E", {"portal": "1"}, "occurs 3 times"),
        ("SoE", {"portal": "o=O"}, "'O' is not in the maze"),
        ("SoOOE", {"portal": "o=O"}, "'O' occurs twice"),
        ("S1.1E", {"portal": ["1", "0,1=0,2"]}, "0,1 two destinations"),
        ("S#.E", {"portal": "0,1=0,2"}, "on a wall"),
        ("S..E", {"portal": "0,1=5,2"}, "no cell of this maze"),
        ("S..E", {"portal": "0,1=0,1"}, "to itself"),
        ("S.E", {"one_way": "L"}, "compass directions"),
        ("S.E", {"one_way": "L=up"}, "compass directions"),
        ("S.E", {"climb": "-1"}, "UP,DOWN"),
        ("S.E", {"climb": 1}, "needs heights"),
        ("Sa.bE", {"climb": 1}, "'.' has no height"),
        ("s12e", {"climb": 1}, "both '1' and 'e'"),
        ("SabE", {"climb": 1, "ice": "a"}, "cannot be used together"),
        ("S.E", {"stack": True, "stairs": "H"}, "give one"),
        ("S.H\n...\n\nEH.\n...", {"stairs": "H"}, "storeys 1 and 2 both have stairs"),
        ("S.<\n...\n\nE.>\n...", {"stairs": ">=<"}, "none of them join"),
        (LINES.format(" ", " "), {"ice": "+"}, "draws the walls"),
        ("@.@.@", {"start": "@", "goal": "@"}, "must occur twice"),
        ("S.E", {"start": "0,2"}, "the only goal, at 0,2"),
        ("S.E", {"goal": "k..m"}, "no cell holds 'k..m'"),
        ("###\n#S#\n###", {"goal": "edge"}, "no opening"),
        ("SbcE", {"wall": "a-z"}, "write a..z"),
        (SIDES, {"ice": "5", "format": "bitmask"}, "--ice does not apply"),
        ("+--+--+\n|S DE |\n+--+--+", {"door": "D=k"}, "between two cells"),
        ("P1\n2 1\n0 0\n", {"door": "D=k"}, "--door does not apply"),
        ("P1\n2 1\n0 0\n", {"lines": "3..3"}, "--lines does not apply"),
    ],
)
def test_what_is_refused(text, flags, message):
    with pytest.raises(MazeError) as refused:
        maze_of(text, **flags)
    assert re.search(message, refused.value.message)
