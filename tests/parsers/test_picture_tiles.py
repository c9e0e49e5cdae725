"""Boards of coloured tiles with grid lines, against the text that they were drawn from."""

import re

import pytest
from drawn_mazes import drawn, refusal, saved, squares
from PIL import Image, ImageChops, ImageDraw, ImageOps

from astar_cli import parse, solve

OPEN = ["S..#....", ".#.#.##.", ".#...#..", ".#####.#", "...#....", "##.#.##.", "...#..#E"]
WALLED = ["########", "#S.#...#", "##.#.#.#", "#..#.#.#", "#.##.#.#", "#....#E#", "########"]


def board(rows, line="gray", width=1, stride=20, **colours):
    colours = {"#": "black", ".": "white", "S": "#00c000", "E": "red", "o": "orange"} | colours
    image = Image.new("RGB", (len(rows[0]) * stride + width, len(rows) * stride + width), line)
    for row, text in enumerate(rows):
        for col, char in enumerate(text):
            box = col * stride + width, row * stride + width, (col + 1) * stride, (row + 1) * stride
            image.paste(colours[char], box)
    return image


def path_in(rows):
    return solve(parse("\n".join(rows).replace("o", "."))).path


def in_window(image):
    window = ImageOps.expand(image, 50, "white")
    window.paste("#333333", (0, 0, window.width, 22))
    ImageDraw.Draw(window).ellipse((6, 5, 18, 17), "red")
    return saved(window)


@pytest.mark.parametrize("rows", [OPEN, WALLED])
@pytest.mark.parametrize("line", ["black", "gray", "#88aadd", "white"])
@pytest.mark.parametrize(
    "spoil",
    [
        saved,
        lambda image: saved(image, "JPEG", quality=70),
        lambda image: saved(ImageOps.scale(image, 1.37)),
    ],
)
def test_the_cells_of_a_board_are_its_tiles(rows, line, spoil):
    maze = parse(spoil(board(rows, line, width=2)), cells=True)
    assert (maze.rows, maze.cols, solve(maze).path) == (7, 8, path_in(rows))


@pytest.mark.parametrize("rows", [OPEN, WALLED])
@pytest.mark.parametrize("line", ["black", "silver"])
def test_a_route_of_pixels_keeps_to_the_floor_tiles_of_a_board_in_a_window(rows, line):
    path = solve(parse(in_window(board(rows, line)))).path
    assert {((row - 50) // 20, (col - 50) // 20) for row, col in path} == set(path_in(rows))


def test_light_tiles_that_make_an_outer_wall_are_walls():
    image = board(WALLED, **{"#": "#2030ff", ".": "black"})
    assert solve(parse(saved(image), cells=True)).path == path_in(WALLED)


@pytest.mark.parametrize("margin", [20, 45])
def test_a_margin_in_the_colour_of_the_lines_is_no_outer_wall(margin):
    image = ImageOps.expand(board(WALLED, "white"), margin, "white")
    path = solve(parse(saved(image), cells=True)).path
    extra = margin // 20  # the margin is floor tiles too
    assert [(row - extra, col - extra) for row, col in path] == list(path_in(WALLED))


def test_dark_tiles_are_the_floor_once_that_is_said():
    data = saved(board(OPEN, **{"#": "white", ".": "black"}))
    assert "--floor dark" in refusal(data, cells=True)
    for flags in ({"floor": "dark"}, {"floor": "#000000", "wall": "#ffffff"}):
        assert solve(parse(data, cells=True, **flags)).path == path_in(OPEN)


def test_a_threshold_parts_tiles_too():
    data = saved(board(["S.o.E", ".###.", "....."], o="#969696"))
    assert [solve(parse(data, cells=True, threshold=level)).cost for level in (100, 200)] == [4, 8]


def test_coloured_dots_on_tiles_are_the_ends():
    image = board([row.replace("S", ".").replace("E", ".") for row in OPEN])
    ImageDraw.Draw(image).ellipse((145, 125, 156, 136), "#00c000")
    ImageDraw.Draw(image).ellipse((5, 5, 16, 16), "red")
    assert list(solve(parse(saved(image), cells=True)).path) == list(path_in(OPEN))[::-1]


def test_a_third_colour_is_in_doubt_only_if_the_route_crosses_it():
    rows = ["S.ooo.E", ".#####.", "......."]
    message = refusal(saved(board(rows)), cells=True)
    assert "crosses a tile of #ffa500 at 0,2" in message
    for wall, floor, cost in (
        ("#000000,#ffa500", "#ffffff", 10),
        ("#000000", "#ffffff,#ffa500", 6),
    ):
        assert solve(parse(saved(board(rows)), cells=True, wall=wall, floor=floor)).cost == cost
    assert solve(parse(saved(board(["S.....E", ".#####.", "..ooo.."])), cells=True)).cost == 6


@pytest.mark.parametrize("line_width", [0, 1])
@pytest.mark.parametrize(
    ("rows", "start", "goal", "round_about"),
    [
        (["...o...", ".#####.", ".......", ".#.##.#", ".#..#..", "##.#..#"], (0, 0), (0, 6), 10),
        (["..o.o..", ".#####.", ".......", ".#.##.#", ".#..#..", "##.#..#"], (0, 0), (0, 6), 10),
        (["#######", "#.o...#", "#.###.#", "#.....#", "#######"], (0, 0), (0, 2), 4),
    ],
)
def test_cells_do_not_cross_a_tile_or_two_of_a_third_colour(
    rows, start, goal, round_about, line_width
):
    data, flags = saved(board(rows, width=line_width)), {"start": start, "goal": goal}
    assert "crosses a tile of #ffa500" in refusal(data, cells=True, **flags)
    maze = parse(data, cells=True, wall="#000000,#ffa500", floor="#ffffff", **flags)
    assert solve(maze).cost == round_about
    maze = parse(data, cells=True, wall="#000000", floor="#ffffff,#ffa500", **flags)
    assert solve(maze).cost == goal[1]


def test_a_tile_that_is_crossed_out_is_in_doubt():
    image = board(["S.....E", ".#####.", "......."])
    ImageDraw.Draw(image).line((64, 4, 77, 17), "black", 2)
    ImageDraw.Draw(image).line((64, 17, 77, 4), "black", 2)
    assert "crosses a marked tile at 0,3" in refusal(saved(image), cells=True)


def test_thin_walls_on_squared_paper_are_not_taken_for_grid_lines():
    drawing = drawn(squares, wall=3, margin=0, openings=0)
    ends = {"start": drawing.route[0], "goal": drawing.route[-1]}
    paper = board(["#......."] + ["........"] * 7, "silver", stride=24)
    paper = ImageOps.expand(paper, 1, "silver")
    assert paper.size == drawing.image.size
    paper.paste("white", (2, 2, 25, 25))
    paper.paste("black", (170, 2, 193, 25))
    data = saved(ImageChops.darker(drawing.image, paper))
    assert "lines close in every square" in refusal(data, **ends)
    clean = solve(parse(saved(drawing.image), **ends)).cost
    maze = parse(data, wall="#000000", floor=["#ffffff", "#c0c0c0"], **ends)
    assert solve(maze).cost == pytest.approx(clean, rel=0.05)


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_the_colour_of_grid_lines_is_among_the_main_ones(format):
    drawing = drawn(squares, wall=3.5, margin=0, openings=0)
    ends = {"start": drawing.route[0], "goal": drawing.route[-1]}
    paper = Image.new("RGB", drawing.image.size, "white")
    paper.paste(board(["........"] * 8, "#b0b0b0", stride=24), (1, 1))
    data = saved(ImageChops.darker(drawing.image, paper), format, quality=90)
    listed = re.findall("#[0-9a-f]{6}", refusal(data, **ends))
    floors = [colour for colour in listed if colour > "#909090"]
    assert any("#a0a0a0" < colour < "#c0c0c0" for colour in floors)
    clean = solve(parse(saved(drawing.image), **ends)).cost
    maze = parse(data, wall="#000000", floor=floors, **ends)
    assert solve(maze).cost == pytest.approx(clean, rel=0.05)
