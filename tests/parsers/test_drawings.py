"""What `solve` draws reads back at the same cost, or is refused; and it can be cut into tiles."""

from random import Random

import oracle
import pytest
from examples import BOX

from astar_cli import MazeError, draw, parse, solve
from astar_cli.parsers import read_tiles
from astar_cli.parsers.options import ReadOptions

# The wall, the floor, the marks, the costs, and the flags that it takes to read them.
LEGENDS = [
    ("#", " ", "SE", (1,), {}),
    ("#", ".", "AB", (1,), {}),
    ("#", ".", "SG", (1, 1, 4), {}),
    ("*", ".", "SE", (1,), {}),
    ("%", "o", "AB", (1,), {}),
    ("#", "o", "AB", (1,), {}),
    ("x", "0", "se", (1,), {}),
    ("X", "0", "SE", (1,), {}),
    ("1", "0", "SE", (1,), {}),
    ("%", " ", "P.", (1,), {"goal": "."}),
    ("-1", "1", "SE", (1,), {}),
    ("-1", "1", "SE", (1, 0.5, 12), {}),
    ("0", "1", "SE", (1,), {"wall": "0"}),
    ("^", "~", "SE", (1,), {"floor": "~"}),
    ("#", "~", "SE", (1,), {"costs": {"~": 3}}),
    ("@", "W", "AB", (1,), {"format": "movingai"}),
]


def random_solution(rng):
    """A solution, with the flags and the rules by which it was read and found."""
    wall, floor, marks, costs, flags = rng.choice(LEGENDS)
    grid, start, goal = oracle.random_grid(rng, most=6, costs=costs)
    by_flags = rng.random() < 0.4 and "goal" not in flags
    ends = {"start": start, "goal": rng.choice([start, goal, goal])} if by_flags else {}
    rows = oracle.as_text(
        grid, *(() if by_flags else (start, goal)), wall=wall, floor=floor, marks=marks
    )
    if not by_flags and rows[-1][-1] == floor and rng.random() < 0.3:
        rows[-1][-1] = marks[1]
    separator = rng.choice([" ", ","] if wall == "-1" else ["", "", " ", ","])
    text = "\n".join(map(separator.join, rows))
    if "format" in flags:
        cells = "".join(
            rng.choice("W..") if char == "W" else char for char in text if char not in " ,"
        )
        text = f"type octile\nheight {len(grid)}\nwidth {len(grid[0])}\nmap\n{cells}"
    rules = rng.choice([{}, {}, {"connectivity": 8}, {"fewest_turns": True}])
    return solve(parse(text, **flags, **ends), **rules), flags, rules


def solutions(count):
    rng = Random(count)
    for _ in range(count):
        try:
            yield random_solution(rng)
        except MazeError:
            continue


def test_a_drawing_reads_back_at_the_same_cost_or_is_refused():
    read_back = 0
    for solution, flags, rules in solutions(3000):
        drawing = draw(solution)
        try:
            again = solve(parse(drawing, **flags), **rules)
        except MazeError:
            continue
        assert again.cost == pytest.approx(solution.cost), (drawing, flags, rules)
        read_back += 1
    assert read_back > 1500


@pytest.mark.parametrize(
    ("drawing", "cost"),
    [
        ("S**E\n....", 3),
        ("S**E", 3),
        ("S**.\n..**\n...E", 5),
        ("S*E\n+++", 4),
        ("s**\nxxe", 24),
        (" S -1  E\n * -1  *\n *  *  *\n 1  1  1", 6),
        (" S, *, 9\n 2, *, E", 3),
        ("+---+---+\n| S * E |\n+---+---+", 1),
    ],
)
def test_drawings_saved_by_the_first_release_open(drawing, cost):
    assert solve(parse(drawing)).cost == cost


@pytest.mark.parametrize(
    ("drawing", "flags", "cost"),
    [
        (".B..\n.*..\n.*..\n.A..", {}, 3),  # a short path, and no wall
        ("....\n.S..\n.*..\n.**E", {}, 4),
        ("S * * E", {}, 3),  # the path shows the spacing
        ("% .\n% *\n  *\n  *\n  P", {}, 4),
        ("  E       #\n  * *   #  \n#   S      ", {}, 3),
        ("0 0\n0 E\nS *", {}, 2),  # a row of two numbers is no pair
        (" 1,  1\n 1,  S\n-1, -1\n E,  1", {}, None),
        ("1111\n1SE1\n1  1\n1111", {"wall": "1"}, 1),
        (".4.S\n44.*\nE***", {}, 5),  # as walls or as costs, the digits leave the path shortest
        ("4..#\nE**S", {}, 3),  # the path passes a rare digit by
        ("+-+-+-+\n|D***A|\n+-+-+-+", {}, 2),  # either may be the start, at one cost
        ("#####\n#DA.#\n#...#\n#####", {}, 1),
    ],
)
def test_small_drawings_saved_by_the_second_release_open(drawing, flags, cost):
    assert solve(parse(drawing, **flags)).cost == cost


def test_a_path_round_digits_that_could_be_crossed_for_less_leaves_them_in_doubt():
    with pytest.raises(MazeError, match="could be a wall or a cost"):
        parse("S2E.\n*2*.\n***.")


@pytest.mark.parametrize("text", ["S*.\n.*.\n.*E", ".S.\n.*.\n.E."])
def test_a_few_stars_that_may_stand_in_the_way_are_no_path(text):
    with pytest.raises(MazeError, match=r"'\*' has no known meaning"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "ends"),
    [("0.5 1", {"start": (0, 0), "goal": (0, 1)}), ("..**..", {"start": (0, 4), "goal": (0, 1)})],
)
def test_a_tiny_drawing_that_would_be_misread_says_so(text, ends):
    with pytest.raises(MazeError, match="does not show which characters"):
        parse(draw(solve(parse(text, **ends))))


@pytest.mark.parametrize(
    ("drawing", "flags", "cost"),
    [("   S  *   \nx  x  *  E", {"wall": "x"}, 3), ("E 0  \n* S  \n0 0 0", {"wall": "0"}, 2)],
)
def test_a_small_spaced_drawing_with_blank_floor_opens(drawing, flags, cost):
    assert solve(parse(drawing, **flags)).cost == cost


@pytest.mark.parametrize("show", ["g", "h", "f", "explored"])
def test_a_drawing_of_the_search_is_refused(show):
    with pytest.raises(MazeError, match="does not show the cells under the search"):
        parse(draw(solve(parse(BOX)), show=show), wall="#")


def test_a_drawing_that_would_pass_for_another_format_says_so():
    solution = solve(parse("Ao\n#B"), connectivity=4)
    assert draw(solution) == "A*\n#B\n(not shown: any floor, by which the format is known)\n"


def test_a_whole_report_is_refused():
    with pytest.raises(MazeError, match="--no-stats"):
        parse(draw(solve(parse(BOX)), stats=True))


def tiles(text, like):
    return [tile.strip() for tile in read_tiles(text.encode(), like, ReadOptions())]


@pytest.mark.parametrize("stats", [False, True])
def test_whatever_is_printed_is_cut_into_the_mazes_blocks(stats):
    for solution, _, _ in solutions(400):
        maze, drawing = solution.maze, draw(solution, stats=stats)
        cut = tiles(drawing, maze)
        assert len(cut) == maze.rows * maze.cols, drawing
        assert {cut[maze.index(cell)] for cell in solution.path[1:-1]} <= {maze.appearance.path}


@pytest.mark.parametrize(
    ("maze", "edited", "expected"),
    [
        (BOX, "Mine\n#####\n#v#^#\n#>>^#\n#####", "######v#^##>>^######"),
        ("S  \n#  \nE  ", "Sx\n#x\nEx", "Sx #x Ex "),
        ("[[0, 1], [0, 0]]", "[[2, 1], [2, 2]]", "2122"),
        ("0,1\n0,0", "x,1\nx,x", "x1xx"),
        ("+-+-+\n|S E|\n+-+-+", "+-+-+\n|S>E|\n+-+-+\n\nSolved in 1 step", "+-+-+|S>E|+-+-+"),
    ],
)
def test_a_file_edited_by_hand_is_cut_alike(maze, edited, expected):
    assert tiles(edited, parse(maze)) == [char.strip() for char in expected]


def test_a_drawing_of_another_size_is_refused():
    with pytest.raises(MazeError, match="4 x 5"):
        tiles("#S#\n#E#", parse(BOX))
