"""Files that once gave a wrong answer, or that no flag could read."""

import pickle
import re

import pytest

from astar_cli import MazeError, Solver, draw, parse, reach, solve

CONTEST = "2 1 4\nS...\n\n...E\n\n1 1 3\nS.E\n\n0 0 0\n"


def test_a_row_of_bars_is_a_wall_and_no_row_of_empty_cells():
    text = "|||||\n|S|E|\n|   |\n|||||\n"
    assert solve(parse(text)).cost == solve(parse(text, wall="|")).cost == 4


@pytest.mark.parametrize(
    "caption",
    [
        "# 1 = path, 0 = wall",
        "Legend: 1 is open",
        "Wall: 0",
        "'0' means an obstacle",
        "0: wall",
        "Key: 0 - wall, 1 - path",
        "Walls are 0",
    ],
)
def test_a_caption_that_contradicts_the_usual_meaning_is_not_passed_over(caption):
    text = f"{caption}\nS 0 E\n1 0 1\n1 1 1\n"
    with pytest.raises(MazeError, match="a line beside the grid says"):
        parse(text)
    assert solve(parse(text, wall="0")).cost == 6


@pytest.mark.parametrize("caption", ["# 1 = wall, 0 = open", "Maze 0: walls and traps"])
def test_a_caption_that_agrees_or_says_nothing_is_passed_over(caption):
    assert solve(parse(f"{caption}\nS 0 E\n1 0 1\n1 1 1\n")).cost == 2


def test_the_mazes_of_a_contest_may_differ_in_width():
    assert [solve(parse(CONTEST, stack=True, maze=n)).cost for n in (1, 2)] == [4, 2]


def test_a_goal_on_the_only_start_takes_no_steps():
    assert solve(parse("S..E", goal=(0, 0))).path == [(0, 0)]


BLOCKS = ["#######", "#S#  E#", "# ### #", "#     #", "#######"]
LINES = ["+---+---+", "| S | E |", "+   +   +", "|   |   |", "+   +   +", "|       |", "+---+---+"]


def with_row(rows, index, row):
    return "\n".join([*rows[:index], row, *rows[index + 1 :]])


@pytest.mark.parametrize(
    ("text", "line", "cost_if_floor"),
    [
        (with_row(BLOCKS, 2, "# "), 3, 6),
        (with_row(BLOCKS, 0, "#"), 1, 6),
        (with_row([" ".join(row) for row in BLOCKS], 2, "#"), 3, 6),
        (with_row([",".join(row) for row in BLOCKS], 2, "#,"), 3, 6),
        (with_row(LINES, 3, "|"), 4, 3),
        ("+---+---+\n| S     |\n+\n| E     |\n+---+---+", 3, 1),
    ],
)
def test_a_route_through_a_row_that_was_cut_short_is_refused(text, line, cost_if_floor):
    with pytest.raises(MazeError, match=f"line {line}.*stops short of the outer wall"):
        solve(pickle.loads(pickle.dumps(parse(text))))
    assert solve(parse(text, lines="1..")).cost == cost_if_floor


@pytest.mark.parametrize(
    "text",
    [
        with_row(BLOCKS, 2, "# "),
        with_row(LINES, 3, "|"),
        "+---+---+\n| S     |\n+\n| E     |\n+---+---+",
    ],
)
def test_reach_does_not_flood_through_a_row_that_was_cut_short(text):
    for flood in (reach, lambda maze: Solver(maze).distances()):
        with pytest.raises(MazeError, match="stops short of the outer wall"):
            flood(parse(text))
    assert reach(parse(text), within=0).reachable == 1
    assert reach(parse(text, lines="1.."))


def test_a_cut_row_is_refused_where_flags_give_the_ends():
    with pytest.raises(MazeError, match=r"line 3.*stops short"):
        solve(parse(with_row(BLOCKS, 2, "# "), start=(1, 1), goal=(1, 3)))


@pytest.mark.parametrize(
    ("text", "flags", "cost"),
    [
        (with_row(BLOCKS, 4, "###"), {"goal": (3, 5)}, 6),  # the route keeps out of the padding
        (with_row(BLOCKS, 2, "#      "), {}, 6),  # the spaces are written
        ("#######\n  #   #\n# # # #\n#   #\n#######", {}, 12),  # the way out
        ("#######\n#S#   #\n# # # #\n#   #\n#######", {"goal": (3, 6)}, 11),
        ("#####\n#S#E#\n  #\n#####", {"wrap": True}, 5),
        ("S  #\n## #\n#\nE  #", {}, 7),  # there is no outer wall
    ],
)
def test_rows_whose_trailing_spaces_were_stripped_are_padded(text, flags, cost):
    assert solve(parse(text, **flags)).cost == cost


@pytest.mark.parametrize("separator", [",", ", ", ";"])
@pytest.mark.parametrize("flags", [{"floor": ".{}K"}, {"wall": "#{}X"}, {"costs": ".{}K=1"}])
def test_the_commas_of_a_list_do_not_make_cells_of_a_tables_commas(separator, flags):
    flags = {flag: value.format(separator[0]) for flag, value in flags.items()}
    maze = parse("S,.,K\n#,#,G".replace(",", separator), **flags)
    assert (maze.cols, solve(maze).cost) == (3, 3)


@pytest.mark.parametrize("floor", [".,", ".,_", [".", ","]])
def test_a_named_comma_is_a_cell_of_a_packed_grid(floor):
    assert solve(parse("S,.,.\n#,,#E", floor=floor)).cost == 5


@pytest.mark.parametrize("wall", ['"', "'", ";"])
@pytest.mark.parametrize("separator", ["", " ", ",", ", ", "\t"])
def test_punctuation_that_is_named_as_the_wall_is_a_wall(wall, separator):
    rows = ["S.##", "#.#E", "#.#.", "#...", "####"]
    text = "\n".join(map(separator.join, rows)).replace("#", wall)
    maze = parse(text, wall=wall, floor=".")
    assert (maze.rows, maze.cols, solve(maze).cost) == (5, 4, 8)


def test_a_quote_as_a_spreadsheet_writes_it_is_one_cell():
    assert solve(parse('S,"""",E\n.,"""",.\n.,.,.', wall='"')).cost == 6


def test_a_quote_that_is_never_closed_is_no_blank_cell():
    with pytest.raises(MazeError, match="'\"' has no known meaning"):
        parse('S,.,"\n#,#,"\n#,#,E')


@pytest.mark.parametrize(("separator", "delimiter"), [(" ", "space"), ("", "none")])
def test_the_advice_for_a_grid_of_strokes_names_its_own_delimiter(separator, delimiter):
    text = "\n".join(map(separator.join, ["+-----+", "|S.|.E|", "|.-+-.|", "|.....|", "+-----+"]))
    with pytest.raises(MazeError) as refusal:
        parse(text)
    assert re.findall(r"--delimiter (\w+)", refusal.value.message) == [delimiter]
    assert solve(parse(text, delimiter=delimiter, wall="+-|#")).cost == 8


def test_stars_beside_rings_may_be_either_way_round_though_both_join_the_ends():
    text = "S*****\nO*OOO*\nOOO*O*\n*O*OO*\n****OE"
    with pytest.raises(MazeError, match="either way round"):
        parse(text)
    solution = solve(parse(text, wall="*"))
    assert solution.cost == solve(parse(draw(solution))).cost == 11


@pytest.mark.parametrize(
    ("text", "cost"), [("#######\n#D..#A#\n#.#...#\n#######", 6), ("+-+-+-+\n|D   A|\n+-+-+-+", 2)]
)
def test_a_beside_another_letter_than_b_may_be_either_end(text, cost):
    with pytest.raises(MazeError, match="'D' has no known meaning"):
        parse(text)
    assert solve(parse(text, start="D", goal="A")).cost == cost


@pytest.mark.parametrize(
    "text",
    [
        "1 1      \n      1  \n    S E  ",  # its first two rows were skipped as numbers
        "S, , \n ,2, \nE, , ",  # its blank cells were dropped, which left one column
    ],
)
def test_a_sparse_row_of_numbers_is_not_trusted_alone(text):
    with pytest.raises(MazeError):
        parse(text)


def test_a_spaced_wall_across_a_narrow_grid_is_not_read_as_having_a_gap():
    with pytest.raises(MazeError):
        parse("S  \n   \n   \n1 1\n   \n   \n   \nE  \n1  \n", wall="1")


def test_packed_ones_with_a_gap_in_each_row_are_no_pairs_of_costs():
    text = "11 111111\n11      1\n1       1\n1111111 1"
    assert solve(parse(text, start=(1, 4), goal=(2, 6))).cost == 3


def test_pairs_under_a_table_of_two_columns_are_no_rows_of_it():
    maze = parse("E\tS\n \t \n1 1\n1 0")
    assert (maze.format, maze.rows) == ("tiles", 2)


def test_a_few_stars_that_join_the_ends_as_the_rings_do_are_in_doubt():
    with pytest.raises(MazeError, match="either way round"):
        parse("S**E\nOO*O\nOOOO")


def test_the_advice_on_an_empty_row_leads_to_the_right_cost():
    with pytest.raises(MazeError, match="fill the line with spaces") as raised:
        solve(parse("#S#\n\n#E#"))
    assert "--lines" not in raised.value.message
    assert [solve(parse(text)).cost for text in ("#S#\n   \n#E#", "#S#\n#E#")] == [2, 1]


@pytest.mark.parametrize(
    "text",
    [
        "-------\n|S    |\n|-----|\n|E    |\n-------\n",
        "+---+---+\n| S |   |\n|---|---|\n| E |   |\n+---+---+\n",
    ],
)
def test_a_wall_in_a_framed_drawing_is_no_rule_of_a_table(text):
    assert solve(parse(text)).status == "unsolvable"


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("-------\n|S    |\n|---- |\n|E    |\n-------\n", 10),
        ("|S    |\n|---- |\n|E    |\n", 10),
        ("|S   |  |\n|--- |--|\n|E      |\n", 8),
    ],
)
def test_a_wall_with_a_gap_is_no_rule_of_a_table(text, cost):
    with pytest.raises(MazeError, match="if each character is a cell"):
        parse(text)
    assert solve(parse(text, delimiter="none", wall="-|")).cost == cost


def test_a_table_may_have_an_underlined_title():
    assert solve(parse("Maze\n----\n| S | 1 | E |\n|---|---|---|\n| 0 | 0 | 0 |")).cost == 4


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("+-----+\n|S....|\n|####.|\n|E....|\n+-----+\n", "+-|#"),
        ("┌─────┐\n│S    │\n│──── │\n│E    │\n└─────┘\n", "┌─┐│└┘"),
    ],
)
def test_the_first_advice_for_a_framed_room_solves_it(text, walls):
    with pytest.raises(MazeError, match=re.escape(f"and wall='{walls}'")):
        parse(text)
    assert solve(parse(text, delimiter="none", wall=walls)).cost == 10


@pytest.mark.parametrize("symbol", "ZT")
def test_the_advice_spells_no_walls_out_beside_a_symbol_that_may_be_one(symbol):
    with pytest.raises(MazeError, match="and name all the walls with wall=;"):
        parse(f"+-----+\n|S....|\n|{4 * symbol}.|\n|E....|\n+-----+\n")


def test_a_piece_of_advice_is_given_once():
    with pytest.raises(MazeError) as refusal:
        parse("Go\nS.\n.E\n")
    assert refusal.value.message.count("give --goal") == 1


def test_lines_that_were_picked_are_not_advised_again():
    with pytest.raises(MazeError, match="write just the cells of each row"):
        parse("[S][ ][#]\n[ ][ ][E]\n", lines="1..2")


@pytest.mark.parametrize(
    ("text", "spaced", "packed"), [("S #\n# E", None, 3), ("S .\n# E", 2, 3), ("S E\n. #", 1, 2)]
)
def test_two_rows_of_two_may_be_spaced_or_packed(text, spaced, packed):
    with pytest.raises(MazeError, match="the rows could have 3 cells or 2"):
        parse(text)
    assert solve(parse(text, delimiter="space")).cost == spaced
    assert solve(parse(text, delimiter="none")).cost == packed


def test_two_rows_of_two_are_read_where_their_spacing_cannot_matter():
    assert solve(parse("S #\nE #")).cost == 1


def test_a_numbered_markdown_table_keeps_its_blank_first_cells():
    rows = ["|   | A | B | C |", "|---|---|---|---|", "| 1 | S | X | E |", "| 2 |   | X |   |"]
    maze = parse("\n".join([*rows, "| 3 |   |   |   |"]))
    assert (maze.rows, maze.cols, solve(maze).cost) == (3, 3, 6)


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("S _ _ _\n_ | | _\n_ | _ _\n_ _ _ E", 6),
        ("S _ _ _\n| | | _\nE _ _ _", 8),
        ("S___\n_|_|\n___E", 5),
    ],
)
def test_bars_among_a_floor_of_underscores_are_no_drawing(text, cost):
    with pytest.raises(MazeError):
        parse(text)
    assert solve(parse(text, wall="|")).cost == cost


@pytest.mark.parametrize(
    ("text", "wall", "cost"),
    [("0 = wall\nS 1 0 E\n1 1 0 1\n1 1 1 1", "0", 7), ("S B E\nW B W\nW W W", "B", 6)],
)
def test_the_advice_never_makes_walls_of_all_the_ground(text, wall, cost):
    with pytest.raises(MazeError, match=f"if it is the only wall, add wall='{wall}'"):
        parse(text)
    assert solve(parse(text, wall=wall)).cost == cost


@pytest.mark.parametrize(
    ("label", "separator"), [("{}. ", ""), ("{}) ", ""), ("{}) ", " "), ("Row {}: ", " ")]
)
def test_the_numbers_of_a_list_are_no_cells(label, separator):
    rows = [label.format(n) + separator.join(row) for n, row in enumerate(["S...", "###.", "E..."])]
    with pytest.raises(MazeError, match="the rows seem to begin with their numbers"):
        parse("\n".join(rows), wall="#", floor=".")


def test_a_comment_in_code_that_contradicts_the_usual_meaning_is_not_passed_over():
    text = "# 1 = path, 0 = wall\nmaze = [['S', 0, 'E'], [1, 0, 1], [1, 1, 1]]\n"
    with pytest.raises(MazeError, match="a line beside the grid says"):
        parse(text)
    assert solve(parse(text, wall="0")).cost == 6


@pytest.mark.parametrize("flags", [{}, {"wall": "#"}])
def test_the_rules_of_a_table_are_no_walls(flags):
    rule, rows = "+---+---+---+", ["| S | # | E |", "|   | # |   |", "|   |   |   |"]
    with pytest.raises(MazeError, match="this seems to be a table"):
        parse("\n".join([rule, *(line for row in rows for line in (row, rule))]), **flags)
    assert solve(parse("\n".join(rows), **flags)).cost == 6


def test_a_frame_round_a_spaced_grid_is_to_be_removed():
    with pytest.raises(MazeError, match="only a frame") as refusal:
        parse("+---------+\n| S . # E |\n| . . # . |\n| . . . . |\n+---------+\n")
    assert "delimiter" not in str(refusal.value)


def test_the_numbers_of_a_list_are_skipped_where_they_read_as_row_numbers():
    assert solve(parse("1. S . .\n2. # # .\n3. E . .\n")).cost == 6
