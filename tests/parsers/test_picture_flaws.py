"""Flaws and near misses in pictures, on either side of where a reading changes."""

import numpy as np
import pytest
from drawn_mazes import drawn, refusal, rings, saved, squares, with_dots
from PIL import Image, ImageDraw, ImageFilter

from astar_cli import MazeError, parse, solve


def grainy(image):
    """The picture with enough levels of grey to count as noisy, in a corner of its margin."""
    image.paste(Image.linear_gradient("L").resize((2, 64)), (0, 0))
    return saved(image)


def square_on(drawing, step, reach, colour):
    row, col = drawing.route[step]
    drawing.image.paste(colour, (col - reach, row - reach, col + reach, row + reach))
    return row, col


@pytest.mark.parametrize(("reach", "grey", "is_floor"), [(2, 200, 1), (4, 200, 0), (2, 90, 0)])
def test_only_a_small_faint_mark_is_noise(reach, grey, is_floor):
    drawing = drawn(squares)
    cell = square_on(drawing, 3, reach, (grey,) * 3)
    assert parse(grainy(drawing.image)).is_open(cell) == is_floor


def test_coloured_walls_within_a_black_border_are_not_walked_through():
    drawing = drawn(squares, 16, openings=0, ink="blue")
    square_on(drawing, 9, 14, "blue")
    pen = ImageDraw.Draw(drawing.image)
    pen.rectangle((30, 30, 415, 415), outline="black", width=2)
    for row in (102, 198, 270, 342):
        pen.line((54, row, 390, row), "black", 2)
    assert "no path" in refusal(saved(drawing.image), start=drawing.ends[0], goal=drawing.ends[1])


def test_a_faint_wall_on_a_dark_ground_is_a_wall():
    drawing = drawn(squares, ink="white", paper="black")
    cell, other = square_on(drawing, 3, 5, (100,) * 3), square_on(drawing, 5, 5, (40,) * 3)
    maze = parse(saved(drawing.image))
    assert (maze.is_open(cell), maze.is_open(other)) == (False, True)


def test_a_hole_in_a_wall_is_no_place_for_an_end():
    drawing = drawn(squares, wall=8)
    drawing.image.paste("white", (32, 32, 36, 36))
    assert parse(saved(drawing.image), start=(33, 33)).start == (38, 38)


def test_two_buttons_in_a_panel_of_their_own_are_no_ends():
    image = drawn(squares, 14, margin=0, openings=0).image
    image = image.crop((0, -20, image.width, image.height))
    image.paste("white", (2, 2, 120, 18))
    image.paste("green", (10, 6, 18, 14))
    image.paste("red", (60, 6, 68, 14))
    assert parse(grainy(image)).start is None


@pytest.mark.parametrize(("distance", "works"), [(60, True), (75, False)])
def test_a_point_belongs_to_an_opening_within_three_corridors(distance, works):
    drawing = drawn(squares, margin=90)
    row, col = drawing.ends[0]
    start = (row - distance, col) if row < col else (row, col - distance)
    if works:
        assert solve(parse(saved(drawing.image), start=start, goal=drawing.ends[1]))
    else:
        with pytest.raises(MazeError, match="outside the outer wall"):
            parse(saved(drawing.image), start=start)


def test_a_speck_of_colour_is_no_spot():
    drawing = with_dots(drawn(squares, openings=0))
    square_on(drawing, 4, 1, "blue")
    maze = parse(saved(drawing.image))
    assert np.abs(np.subtract([maze.start, *maze.goals], drawing.ends)).max() <= 1


def test_spots_are_found_among_coloured_walls_on_a_coloured_ground():
    drawing = with_dots(drawn(squares, openings=0, ink="navy", paper="#ffe680"), ("lime", "red"))
    maze = parse(saved(drawing.image.filter(ImageFilter.GaussianBlur(0.7)), "JPEG"))
    assert np.abs(np.subtract([maze.start, *maze.goals], drawing.ends)).max() <= 2


def test_a_few_pixels_are_no_round_maze():
    rows = ["     ", " ### ", " # # ", " # # ", "     "]
    image = Image.fromarray(np.array([[char == " " for char in row] for row in rows]))
    assert not parse(saved(image)).goals
    assert parse(saved(drawn(rings, 8, 12, openings=1).image)).goals


@pytest.mark.parametrize(("reach", "has_cells"), [(1, True), (4, False)])
def test_cells_allows_a_speck_in_a_cell_but_no_obstacle(reach, has_cells):
    drawing = drawn(squares)
    square_on(drawing, 3, reach, "black")
    assert any("--cells" in note for note in parse(saved(drawing.image)).notes) == has_cells


def test_a_flat_grey_beside_white_is_no_shade():
    levels = np.full((240, 240), 205, np.uint8) + np.random.default_rng(0).integers(
        0, 3, (240, 240)
    )
    levels[80:160, 80:160] = 254
    maze = parse(grainy(Image.fromarray(levels.astype(np.uint8))))
    assert (maze.is_open((120, 120)), maze.is_open((200, 200))) == (True, False)


def test_a_small_coloured_maze_on_a_large_page_has_no_spots_in_its_walls():
    drawing = with_dots(drawn(squares, 6, 8, 4 / 3, 30, 0, 3056, "navy"), ("#00c000", "red"), 0.22)
    maze = parse(saved(drawing.image, "JPEG", quality=80))
    assert np.abs(np.subtract([maze.start, *maze.goals], drawing.ends)).max() <= 2


def test_thin_walls_that_fit_no_lattice_are_not_dropped_between_blocks():
    drawing = drawn(squares, pitch=60, margin=0)
    square_on(drawing, 3, 9, "black")
    with pytest.raises(MazeError, match="no grid of square cells"):
        parse(saved(drawing.image), cells=True)
