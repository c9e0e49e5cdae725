"""How hexagons are drawn: on a terminal, in a pipe and in pictures."""

import math
import re
from itertools import combinations, product

import pytest
from hex_oracle import LAYOUTS, distance
from PIL import Image
from pypdf import PdfReader

from astar_cli import Maze, draw, parse, save, solve
from astar_cli.render.theme import PAINTS, Role

TEXT = "S.#\n.#.\n..E\n"
WALLS, FLOOR = [(0, 2), (1, 1)], [(0, 0), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]


@pytest.mark.parametrize(
    ("layout", "lines"),
    [
        ("odd-r", ["S . #", " * # .", ". * E"]),
        ("even-r", [" S * #", ". # *", " . . E"]),
        ("odd-q", ["S   #", "  *", ".   *", "  #", ".   E", "  ."]),
        ("even-q", ["  .", "S   #", "  #", "*   .", "  *", ".   E"]),
    ],
)
def test_a_terminal_shows_the_stagger(layout, lines):
    assert draw(solve(parse(TEXT), hex=layout), size=(80, 24)).splitlines() == lines


def test_a_pipe_keeps_the_spacing_of_the_file():
    assert draw(solve(parse(TEXT), hex="odd-r")) == "S.#\n*#.\n.*E\n"
    assert draw(solve(parse("S,.,#\n.,#,.\n.,.,E\n"), hex="odd-r")) == "S,.,#\n *,#,.\n.,*,E\n"


def test_a_terminal_that_is_too_narrow_says_that_the_stagger_is_lost():
    maze = Maze.from_rows([[1] * 30] * 4, start=(0, 0), goals=[(3, 29)])
    assert "without the stagger" not in draw(solve(maze, hex="odd-r"), size=(60, 24))
    assert "without the stagger" in draw(solve(maze, hex="odd-r"), size=(59, 24))


def hexagons_in(svg, role):
    [outlines] = re.findall(rf'<path fill="{PAINTS[role].fill}"[^>]* d="([^"]*)"', svg)
    return [
        [tuple(map(float, corner.split(","))) for corner in outline.split()]
        for outline in re.findall(r"M([^z]*)z", outlines)
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_a_picture_just_the_neighbours_share_a_side(layout, tmp_path):
    maze = parse(TEXT, hex=layout)
    for name in "maze.svg", "maze.png":
        save(maze, tmp_path / name)
    svg = (tmp_path / "maze.svg").read_text()
    drawn = dict(zip(WALLS + FLOOR, hexagons_in(svg, Role.WALL) + hexagons_in(svg, Role.FLOOR)))
    assert [len(corners) for corners in drawn.values()] == [6] * 9
    for one, other in combinations(drawn, 2):
        shared = len({*drawn[one]} & {*drawn[other]})
        assert shared == (2 if distance(one, other, layout) == 1 else 0)
    corners = drawn[1, 1]
    sides = list(map(math.dist, corners, corners[1:] + corners[:1]))
    assert max(sides) < 1.1 * min(sides)

    left, top = map(float, re.search(r"translate\((\S+) (\S+)\)", svg).groups())
    middle_x, middle_y = (sum(values) / 6 for values in zip(*corners))
    with Image.open(tmp_path / "maze.png") as image:
        for x, y in corners:  # the wall reaches into each corner, and not past it
            for share, is_wall in (0.85, True), (1.2, False):
                place = (
                    left + middle_x + share * (x - middle_x),
                    top + middle_y + share * (y - middle_y),
                )
                colour = "#" + bytes(image.getpixel(place)).hex()
                if is_wall or (x, y) not in drawn[0, 2]:
                    assert (colour == PAINTS[Role.WALL].fill) == is_wall


def wall_pixels(image):
    wall, pixels = tuple(bytes.fromhex(PAINTS[Role.WALL].fill[1:])), image.convert("RGB").load()
    return {place for place in product(range(40, 170), range(30, 140)) if pixels[place] == wall}


def test_a_pdf_and_a_gif_have_the_hexagons_too(tmp_path):
    solution = solve(parse(TEXT), hex="odd-r")
    for name in "maze.pdf", "maze.gif", "maze.png":
        save(solution, tmp_path / name)
    page = PdfReader(tmp_path / "maze.pdf").pages[0].get_contents().get_data().decode()
    assert len(re.findall(r"m\s+(?:\S+ \S+ l\s+){5}h", page)) == 9
    with Image.open(tmp_path / "maze.gif") as film, Image.open(tmp_path / "maze.png") as still:
        assert wall_pixels(film) == wall_pixels(still) != set()


def test_a_picture_says_when_its_hexagons_are_too_small(tmp_path):
    save(parse(("." * 301 + "\n") * 2, hex="odd-r"), tmp_path / "maze.svg")
    assert "too small to draw" in (tmp_path / "maze.svg").read_text()
