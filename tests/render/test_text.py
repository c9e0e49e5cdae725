"""What is drawn in text: for a pipe, and for a terminal of a given size."""

import random
import re
from contextlib import suppress

import pytest
from shell import ROOT, screen_after

from astar_cli import Maze, MazeError, check, draw, generate, load, parse, reach, solve
from astar_cli.render.formatting import duration

SCREEN = (80, 24)
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
THIN = "+---+---+\n| S |   |\n+   +   +\n|   | E |\n+---+---+"


def lines_of(text, stats=True, show=None, **flags):
    return draw(solve(parse(text), **flags), stats=stats, show=show).splitlines()


def backgrounds(drawing):
    screen = screen_after(drawing)
    rows = screen.buffer.values()
    return [[row[x].bg for x in sorted(row)] for row in rows if row]


def dots(lines):
    """The dots that are set in some lines of Braille, as (row, col)."""
    places = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)]
    return {
        (4 * y + row, 2 * x + col)
        for y, line in enumerate(lines)
        for x, char in enumerate(line)
        for bit, (row, col) in enumerate(places)
        if "\u2800" <= char <= "\u28ff" and ord(char) >> bit & 1
    }


def test_each_role_has_its_colour():
    wall, path, start, goal, opened = "626262", "ffaf00", "008700", "d70000", "afd787"
    drawing = draw(solve(parse("S.E#\n....")), show="explored", color=True)
    assert backgrounds(drawing)[:2] == [
        [start, path, goal, wall],
        [opened, opened, "default", "default"],
    ]


def test_the_key_and_the_shades_agree():
    lines = lines_of("S.E\n...", show="explored", algorithm="dijkstra")
    assert lines[:2] == ["S*E", "░▒."]
    assert "░ closed  ▒ still open" in lines


def test_a_failure_among_thin_walls_is_drawn_in_its_cells():
    assert lines_of(THIN)[:5] == [
        "+---+---+",
        "| S |   |",
        "+   +   +",
        "| ! ? E |",
        "+---+---+",
    ]
    assert lines_of(THIN, stats=False, show="explored")[3] == "| ░ | E |"


def test_only_the_first_walls_to_open_are_named():
    named = " ".join(f"0,{col}" for col in range(1, 9))
    assert lines_of("S" + "#" * 9 + "E")[-1] == f"? Opening 9 walls would solve it: {named} ..."


def test_the_rules_and_the_notes_are_told():
    lines = lines_of("Hello\n#####\n#S.E#\n#####", weight=2, ties="oldest", connectivity=8)
    assert lines[4:8] == [
        "Path: 2 steps, cost 2 (may not be shortest)",
        "Steps cost 1, or √2 diagonally, and may cut corners",
        "3 cells expanded, 3 opened (octile heuristic, weight 2, oldest first)",
        "Note: skipped line 1, 'Hello'",
    ]


@pytest.mark.parametrize(
    ("text", "flags", "steps"),
    [
        ("S.E", {}, "Steps go up, down, left or right and cost 1"),
        ("S,5,E", {}, "Steps go up, down, left or right and cost as much as the cell"),
        ("s0e\nx00", {}, "Steps cost 10, or 14 diagonally, and may cut corners"),
        ("S.E", {"connectivity": 8, "corners": "avoid"}, "and never cut corners"),
    ],
)
def test_the_moves_are_told_in_plain_words(text, flags, steps):
    assert steps in draw(solve(parse(text), **flags), stats=True)


def test_both_ends_of_a_long_table_have_their_own_scores():
    rows = [line.split() for line in lines_of("S" + "." * 28 + "E")[7:]]
    steps = [*range(6), *range(24, 30)]
    assert rows.pop(6)[:3] == ["...", "18", "more"]
    assert rows == [[str(n), f"0,{n}", str(n), str(29 - n), "29"] for n in steps]


@pytest.mark.parametrize("size", [(7, 21), (15, 31), (15, 79), (21, 41), (21, 79)])
def test_a_maze_that_fits_stays_whole_on_the_screen(size):
    solution = solve(generate(*size, seed=1))
    lines = draw(solution, stats=True, size=SCREEN).splitlines()
    assert len(lines) < SCREEN[1]
    assert max(map(len, lines)) <= SCREEN[0]
    assert [line[: size[1]] for line in lines[: size[0]]] == draw(solution).splitlines()
    assert any("step  cell" in line for line in lines) == (size not in [(15, 79), (21, 79)])


def test_half_blocks_show_every_cell():
    maze = parse("S#...#\n.#.#..\n...#.E\n####.#\n.....#")
    plain = draw(solve(maze), size=(80, 5)).splitlines()
    assert plain[:3] == ["S█***▀", "***█*E", "     ▀"]
    screen = screen_after(draw(solve(maze), size=(80, 5), color="truecolor"))
    corner = screen.buffer[1][0]
    assert (corner.data, corner.fg, corner.bg) == ("▄", "3a3a3a", "ff8700")


def test_a_tall_maze_scrolls_sooner_than_lose_its_walls():
    solution = solve(generate(61, 61, seed=1))
    assert draw(solution, size=SCREEN) == draw(solution)


def test_a_maze_too_fine_to_draw_keeps_its_route_and_its_rim():
    solution = solve(generate(41, 320, seed=1))
    *lines, note = draw(solution, size=SCREEN).splitlines()
    assert (lines[0][0], lines[-1][-1], len(lines[0])) == ("S", "E", 80)
    assert "without the walls" in note
    route = {(row, col // 2) for row, col in solution.path}
    inner = {(row, col) for row in range(1, 40) for col in range(2, 158)}
    assert dots(lines) & inner == route & inner


def test_a_roomy_map_keeps_its_walls_when_shrunk():
    rows = [[None if col == 160 and row < 100 else 1 for col in range(320)] for row in range(160)]
    solution = solve(Maze.from_rows(rows), start=(150, 10), goal=(150, 300))
    lines = draw(solution, size=(80, 22)).splitlines()[:-1]
    assert dots(lines) == {(row, 80) for row in range(50)}
    assert lines[18].strip() == "S" + "*" * 72 + "E"


def test_a_maze_alone_is_drawn_as_it_was_written_or_with_its_ends():
    assert draw(parse("S, 10\n2, E")) == "S, 10\n2, E\n"
    assert draw(Maze.from_rows([[1, None, 1]], start=(0, 0), goals=[(0, 2)])) == "S█E\n"


def test_times_are_in_the_unit_that_suits_them():
    assert list(map(duration, [0.00123, 0.0456, 7.891])) == ["1.23 ms", "46 ms", "7.89 s"]


def test_a_shrunken_map_leaves_out_the_solid_ground_around_it():
    rows = [
        [1 if 500 <= col < 700 and 90 <= row < 98 else None for col in range(900)]
        for row in range(200)
    ]
    solution = solve(Maze.from_rows(rows), start=(93, 500), goal=(93, 699))
    lines = draw(solution, size=SCREEN).splitlines()[:-1]
    assert [line.count("*") for line in lines] == [0, 0, 73, 0, 0, 0]


def test_the_table_goes_beside_the_grid_only_if_it_fits_to_the_column():
    solution = solve(generate(21, 41, seed=1))
    needed = max(map(len, draw(solution, stats=True, size=(99, 24)).splitlines()))
    assert "G" in draw(solution, stats=True, size=(needed, 24)).splitlines()[0]
    assert max(map(len, draw(solution, stats=True, size=(needed - 2, 24)).splitlines())) < needed


def test_scores_below_one_get_another_decimal():
    assert lines_of("S,0.125,E")[-2].split() == ["1", "0,1", "0.125", "0.125", "0.250"]


@pytest.mark.parametrize("size", [(0, 0), (80, 0), (-1, 24)])
def test_a_terminal_of_no_size_is_refused(size):
    with pytest.raises(MazeError, match="at least 1"):
        draw(solve(parse("SE")), size=size)


@pytest.mark.parametrize("size", [(1, 1), (2, 30), (30, 2), (7, 5)])
@pytest.mark.parametrize("color", [False, True])
def test_the_smallest_terminal_still_gets_the_verdict(size, color):
    maze = generate(31, 61, seed=1)
    for result, verdict in ((solve(maze), "Shortest path"), (reach(maze), "Reached")):
        assert verdict in draw(result, stats=True, size=size, color=color)


def test_a_maze_just_too_wide_keeps_every_wall_and_the_table_gives_way():
    maze = generate(41, 81, seed=7)
    drawing = draw(solve(maze), stats=True, size=SCREEN, color="truecolor")
    assert len(drawing.splitlines()) < SCREEN[1]
    assert "step  cell" not in drawing
    assert "--all-steps" in drawing
    screen = screen_after(drawing)
    for row in range(40):
        for col in range(80):
            char = screen.buffer[row // 2][col // 2]
            if char.data not in "SE":
                is_filled = QUADRANTS.index(char.data) >> (row % 2 * 2 + col % 2) & 1
                is_wall = (char.fg if is_filled else char.bg) == "3a3a3a"
                assert is_wall != maze.is_open((row, col))


@pytest.mark.parametrize("size", [(31, 31), (61, 41), (41, 320)])
def test_a_maze_that_does_not_fit_has_no_table_unless_asked(size):
    solution = solve(generate(*size, seed=1))
    drawing = draw(solution, stats=True, size=SCREEN)
    assert "step  cell" not in drawing
    assert "--all-steps" in drawing
    assert " G " in draw(solution, stats=True, size=SCREEN, all_steps=True)


def test_pictures_and_robot_maps_have_no_table_on_a_terminal():
    for maze in (
        load(ROOT / "mazes/square.png", cells=True),
        load(ROOT / "mazes/office.yaml", start="-1.5,2m", goal="4,0.5m"),
    ):
        solution = solve(maze)
        assert "step  cell" not in draw(solution, stats=True, size=(400, 300))
        assert "step  cell" in draw(solution, stats=True)


def test_no_path_on_a_robots_map_is_explained_in_metres():
    maze = load(ROOT / "mazes/office.yaml", start="-1.5,2m", goal="4,0.5m")
    *_, words, explanation = draw(solve(maze, radius="0.6m"), stats=True).split("\n\n")
    assert words.startswith("No path from -1.475,2.025m to 4.025,0.525m")
    assert re.search(r"Too wide for the gap at \S+,\S+m\.", explanation)


def test_doors_keys_and_portals_show_through_the_path():
    maze = parse("b.A.S.a#o.B.E\n.o###########", door="A..B=a..b", portal="o")
    lines = draw(solve(maze), stats=True).splitlines()
    assert lines[0] == "b*A*S*a#o*B*E"
    assert lines[4:6] == ["Keys picked up: a b", "Links taken: 1,1 to 0,8"]


def test_ends_with_different_symbols_keep_them():
    solution = solve(parse("@.a#b..!", start=["@", "!"], goal="a..b"))
    assert draw(solution) == "@*a#b..!\n"


def test_storeys_are_apart_and_a_report_marks_where_the_route_changes():
    solution = solve(parse("S.#\n###\n\n#..\n##E", stack=True))
    assert draw(solution) == "S*#\n###\n\n#**\n##E\n"
    assert draw(solution, stats=True).startswith("S◊#\n###\n\n#◊*\n##E\n")
    assert draw(solution.maze) == "S.#\n###\n\n#..\n##E\n"


def test_thin_walled_storeys_each_have_their_own_outer_wall():
    upper, lower = "+---+---+\n| S . H |\n+---+---+\n", "+---+---+\n| E . H |\n+---+---+\n"
    text = f"{upper}\n{lower}"
    solution = solve(parse(text.replace(".", " "), stairs="H"))
    assert draw(solution) == text.replace(".", "*")
    assert solve(parse(draw(solution), stairs="H")).cost == solution.cost == 3


@pytest.mark.parametrize("side", [15, 201])
def test_storeys_stay_apart_when_shrunk(side):
    floor = draw(generate(side, side, seed=1)).replace("S", " ").replace("E", " ")
    maze = parse(f"{floor}\n{floor}", stack=True, start=(1, 1), goal=(2 * side - 2, side - 2))
    *lines, note = draw(solve(maze), size=SCREEN).splitlines()
    assert note.startswith("Shrunk")
    assert lines.index("") == len(lines) // 2


def test_all_shortest_paths_are_shaded_and_counted():
    lines = lines_of("S...\n.#..\n...E\n....", all_shortest=True)
    assert "".join(lines[:4]).replace("*", "○") == "S○○○" + "○#○○" + "○○○E" + "...."
    assert "○ There are 4 shortest paths, through 11 cells." in lines
    assert "It is the only shortest path." in lines_of("S.E", all_shortest=True)


@pytest.mark.parametrize(
    ("text", "fate"), [("S.D.E#k", "is out of reach"), ("S.D.E#.", "is not in the maze")]
)
def test_no_path_names_the_locked_door(text, fate):
    lines = draw(solve(parse(text, door="D=k")), stats=True).splitlines()
    assert lines[0][2] == "D"
    assert f"D The door D at 0,2 is locked: its key k {fate}." in lines


def test_reach_names_the_locked_door():
    found = reach(parse("S.D.E#k", door="D=k"), require=[(0, 4)])
    assert "D The door D at 0,2 is locked: its key k is out of reach." in draw(found, stats=True)


def test_a_goal_that_is_passed_but_cannot_be_stopped_on_is_explained():
    report = draw(solve(parse("S~~.", ice="~", goal=(0, 1))), stats=True)
    assert "  The mover can slide over 0,1, but cannot stop there." in report
    assert "closest" not in report


@pytest.mark.parametrize(
    ("text", "flags", "named"),
    [
        ("S~E", {"ice": "~"}, "ice"),
        ("S>E", {"one_way": ">"}, "one-way cells"),
        ("SabE", {"climb": 1}, "climb 1"),
        ("SabE", {"climb": "1,2"}, "climb 1,2"),
    ],
)
def test_rules_that_the_grid_hides_are_named(text, flags, named):
    assert f"and cost 1; {named}" in draw(solve(parse(text, **flags)), stats=True)


def test_an_answer_is_drawn_through_its_portal():
    assert draw(check(parse("S.o#o.E", portal="o"), "RRPRR")) == "S*o#o*E\n"


@pytest.mark.parametrize(
    ("text", "flags", "hidden"),
    [
        ("S~~E", {"ice": "~"}, "the ice"),
        ("S>.E", {"one_way": ">"}, "the one-way cells"),
        ("SabE", {"climb": 1}, "the heights"),
    ],
)
def test_a_bare_drawing_says_what_its_path_hides(text, flags, hidden):
    drawing = draw(solve(parse(text, **flags)))
    assert drawing == f"S**E\n(not shown: {hidden} under the path)\n"
    with pytest.raises(MazeError, match=hidden):
        parse(drawing, **flags)


# The symbols that a random maze holds once each, and the flags that read and search it.
RULES = [
    ("SEkD", {"door": "D=k"}, {}),
    ("SEabAB", {"door": "A..B=a..b"}, {"connectivity": 8}),
    ("@abcABC", {"door": "A..Z=a..z", "start": "@", "goal": "a..z"}, {"visit_all": True}),
    ("@aAB", {"door": "A..Z=a..z", "start": "@", "goal": (1, 1)}, {}),
    ("kDZS", {"door": "D=k", "goal": ["k", "Z"]}, {"visit_all": True}),
    ("kDS", {"door": "D=k", "goal": ["k", (1, 1)]}, {"visit_all": True}),
    ("SEoopp", {"portal": "op"}, {}),
    ("SE**", {"portal": "*"}, {}),
    ("SEooO", {"portal": "o=O"}, {"wrap": True}),
    ("SE~~~", {"ice": "~"}, {}),
    ("SE<>v", {"one_way": "<>v"}, {}),
    ("@@!E", {"start": ["@", "!"]}, {}),
    ("S", {"goal": "edge"}, {}),
    ("SE", {}, {"all_shortest": True}),
    ("SE", {"stack": True}, {}),
    ("SEkD", {"stack": True, "door": "D=k"}, {"wrap": True}),
]


@pytest.mark.parametrize(("symbols", "reading", "searching"), RULES)
def test_a_bare_drawing_reads_back_at_the_same_cost_or_is_refused(symbols, reading, searching):
    chance, tried = random.Random(1), 0
    for _ in range(60):
        cols, floor = chance.randint(3, 8), chance.choice(". ")
        cells = [chance.choice("#" + 3 * floor) for _ in range(6 * cols - len(symbols))]
        cells += symbols
        chance.shuffle(cells)
        rows = ["".join(cells[top : top + cols]) for top in range(0, len(cells), cols)]
        if reading.get("stack"):
            rows.insert(3, "")
        flags = reading | chance.choice([{}, {"wall": "#"}, {"floor": floor}])
        try:
            solution = solve(parse("\n".join(rows), **flags), **searching)
        except MazeError:
            continue
        tried += 1
        drawing = draw(solution)
        with suppress(MazeError):
            assert solve(parse(drawing, **flags), **searching).cost == solution.cost, (rows, flags)
    assert tried > 20
