"""What is drawn in text: for a pipe, and for a terminal of a given size."""

import pytest
from shell import screen_after

from astar_cli import Maze, draw, generate, parse, solve
from astar_cli.render.formatting import duration

SCREEN = (80, 24)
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
    assert backgrounds(drawing) == [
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
    assert lines[4:7] == [
        "Path: 2 steps, cost 2 (may not be shortest)",
        "tiles format, 8-way cutting corners, costs 1/√2, octile, weight 2, oldest first; "
        "3 cells expanded, 3 opened",
        "Note: skipped line 1, 'Hello'",
    ]


def test_both_ends_of_a_long_table_have_their_own_scores():
    rows = [line.split() for line in lines_of("S" + "." * 28 + "E")[6:]]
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
