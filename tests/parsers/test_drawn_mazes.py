"""Pictures of thin-walled mazes of every shape, against the routes that they were made from."""

import math

import numpy as np
import pytest
from drawn_mazes import (
    drawn,
    hexagons,
    refusal,
    rings,
    saved,
    squares,
    triangles,
    with_arrows,
    with_dots,
)
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from astar_cli import MazeError, parse, reach, solve
from astar_cli.parsers.picture.icons import icon_at
from astar_cli.parsers.picture.masks import corridor_width

TILINGS = [squares, hexagons, triangles, rings]


def assert_solved(drawing, data=None, **flags):
    """The path joins the true ends by way of every cell of the true route, and strays nowhere."""
    solution = solve(parse(data or saved(drawing.image), **flags))
    found = sorted([solution.start, solution.goal], key=lambda end: math.dist(end, drawing.ends[0]))
    assert max(map(math.dist, found, drawing.ends)) < 0.75 * drawing.pitch
    path, route = np.array(solution.path), np.array([*drawing.route, *drawing.ends])
    apart = np.linalg.norm(path[:, None] - route, axis=2)
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1.25 * drawing.pitch
    return solution


def in_uneven_light(image):
    shade = np.linspace(0.5, 0.95, image.width)[:, None]
    grain = np.random.default_rng(0).normal(0, 3, (image.height, image.width, 1))
    return Image.fromarray((np.asarray(image) * shade + grain).clip(0, 255).astype(np.uint8))


def gap_at(drawing, end):
    """Rub out the outer wall beside the cell that is opposite to an opening."""
    row, col = drawing.ends[end]
    row, col, reach = drawing.image.height - row, drawing.image.width - col, drawing.pitch // 3
    drawing.image.paste("white", (col - reach, row - reach, col + reach, row + reach))
    return drawing


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize(
    "spoil",
    [
        saved,
        lambda image: saved(image, "JPEG", quality=50),
        lambda image: saved(image.filter(ImageFilter.GaussianBlur(1))),
        lambda image: saved(in_uneven_light(image), "JPEG"),
    ],
)
def test_the_openings_of_any_shape_are_the_ends(tiling, spoil):
    drawing = drawn(tiling, 10)
    assert_solved(drawing, spoil(drawing.image))


@pytest.mark.parametrize("margin", [0, 30])
@pytest.mark.parametrize(
    ("ink", "paper"),
    [
        ("white", "black"),
        ("#d03010", "black"),
        ("white", "#204080"),
        ("#222", "#bbb"),
        ("black", "#e0c040"),
        ("#909090", "white"),
    ],
)
def test_the_picture_tells_floor_from_wall(ink, paper, margin):
    assert_solved(drawn(squares, ink=ink, paper=paper, margin=margin))
    assert_solved(with_dots(drawn(squares, ink=ink, paper=paper, openings=0), ("lime", "magenta")))


def test_light_walls_as_broad_as_the_corridors_are_known_by_their_outline():
    assert_solved(drawn(squares, wall=12, ink="white", paper="black"))


def test_thin_light_corridors_with_two_openings_stay_floor():
    assert_solved(drawn(squares, wall=18, margin=0))


def test_a_threshold_opens_corridors_that_blur_has_closed():
    drawing = drawn(squares, pitch=8, wall=3)
    data = saved(drawing.image.filter(ImageFilter.GaussianBlur(1.7)))
    assert "main colour" in refusal(data, threshold=220)
    assert_solved(drawing, data, threshold=160)


def test_the_goal_of_a_round_maze_with_one_opening_is_its_centre():
    drawing = drawn(rings, 12, openings=1)
    solution = assert_solved(drawing)
    assert math.dist(solution.goal, drawing.ends[1]) < 2


@pytest.mark.parametrize("tiling", [squares, hexagons])
def test_one_opening_in_any_other_shape_is_not_enough(tiling):
    with pytest.raises(MazeError, match=r"found 1 opening, at \d+,\d+, and no coloured spot; give"):
        solve(parse(saved(drawn(tiling, openings=1).image)))


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("colour", ["black", "red"])
def test_arrows_do_not_hide_the_openings(tiling, colour):
    assert_solved(with_arrows(drawn(tiling, 10, margin=40), colour))


def test_a_title_a_frame_and_a_button_are_no_part_of_the_maze():
    drawing = drawn(squares, margin=110)
    pen = ImageDraw.Draw(drawing.image)
    pen.text((110, 30), "Find the way out", "black", ImageFont.load_default(24))
    pen.rectangle((4, 4, drawing.image.width - 5, drawing.image.height - 5), outline="black")
    pen.ellipse((10, 10, 24, 24), "red")
    assert_solved(drawing)


def test_a_route_that_is_already_drawn_is_floor():
    drawing = drawn(squares)
    points = [drawing.ends[0], *drawing.route, drawing.ends[1]]
    ImageDraw.Draw(drawing.image).line([point[::-1] for point in points], "red", 22)
    ImageDraw.Draw(drawing.image).bitmap(
        (0, 0), drawn(squares).image.convert("L").point(lambda level: 255 - level), "black"
    )
    assert_solved(drawing)


def test_two_plain_dots_are_the_ends_of_a_closed_maze():
    drawing = with_dots(drawn(squares, openings=0), ("black", "black"))
    assert_solved(drawing)
    assert_solved(drawing, start=drawing.ends[0], goal=drawing.ends[1])


def test_a_refusal_says_what_was_found_and_offers_only_what_applies():
    drawing = gap_at(drawn(squares), 0)
    with pytest.raises(MazeError, match=r"found 3 openings, at \d+,\d+ \d+,\d+ \d+,\d+") as refusal:
        solve(parse(saved(drawing.image)))
    assert "character" not in str(refusal.value)
    assert_solved(drawing, start=drawing.ends[0], goal=drawing.ends[1])


def walled_off(drawing):
    row, col = drawing.route[len(drawing.route) // 2]
    drawing.image.paste(drawing.image.getpixel((31, 31)), (col - 13, row - 13, col + 13, row + 13))
    return drawing


def test_guessed_openings_with_no_path_between_them_are_a_refusal():
    drawing = walled_off(drawn(squares))
    with pytest.raises(MazeError, match="no path joins the likely ends: found 2 openings"):
        solve(parse(saved(drawing.image)))
    assert not solve(parse(saved(drawing.image), start=drawing.ends[0], goal=drawing.ends[1]))


def test_spots_on_a_clean_picture_may_have_no_path():
    assert not solve(parse(saved(walled_off(with_dots(drawn(squares, openings=0))).image)))


def test_no_path_on_a_guessed_floor_needs_the_floor_confirmed():
    drawing = walled_off(drawn(squares, ink="white", paper="black"))
    ends = {"start": drawing.ends[0], "goal": drawing.ends[1]}
    message = refusal(saved(drawing.image), **ends)
    assert "read the dark ground as floor" in message
    assert "name each main colour" in message
    assert not solve(parse(saved(drawing.image), floor="dark", **ends))


def test_names_mean_the_nearest_floor_within_the_maze():
    data = saved(drawn(squares, openings=0).image)  # its walls run from 30 to 31, and 222 to 223
    maze = parse(data, start="top-left", goal="bottom-right")
    assert (maze.start, maze.goals) == ((32, 32), ((221, 221),))
    assert math.dist(parse(data, start="centre").start, (126, 126)) <= 3


def test_a_point_off_the_floor_is_told_the_nearest_floor():
    data = saved(drawn(squares, openings=0).image)
    with pytest.raises(MazeError, match="outside the outer wall; the nearest floor is 32,40"):
        parse(data, start=(3, 40))


@pytest.mark.parametrize("row", [25, 30, 31])
def test_a_point_a_few_pixels_from_the_floor_is_moved_onto_it(row):
    maze = parse(saved(drawn(squares, openings=0).image), start=(row, 40), goal=(223, 223))
    assert (maze.start, maze.goals) == ((32, 40), ((221, 221),))
    assert "moved the start onto the floor at 32,40" in maze.notes


def test_a_stop_and_a_required_point_are_moved_as_an_end_is():
    maze = parse(saved(drawn(squares).image))
    assert solve(maze, via=["31,115"]).via == ((32, 115),)
    assert "moved the --via point onto the floor at 32,115" in maze.notes
    found = reach(maze, require=[(31, 115), (3, 250)])
    assert (list(found.required), list(found.missed)) == ([(3, 250), (32, 115)], [(3, 250)])


def test_the_name_of_a_stop_means_floor_within_the_maze():
    image = drawn(squares, 12, margin=0, openings=0).image
    image = ImageOps.expand(ImageOps.expand(image, 1, "white"), 3, "black")
    maze = parse(saved(image), start=(40, 40), goal=(280, 280))
    assert solve(maze, via="top-left").via == ((6, 6),)


def test_the_edge_that_reach_asks_for_is_the_openings():
    drawing = drawn(squares)
    found = reach(parse(saved(drawing.image)), require="edge", escape="edge")
    assert max(map(math.dist, found.required, sorted(drawing.ends))) < 3
    assert not found.missed
    assert not found.traps
    closed = parse(saved(drawn(squares, openings=0).image), start=(40, 40))
    with pytest.raises(MazeError, match="the border has no opening"):
        reach(closed, escape="edge")


def test_a_point_on_a_wall_between_two_corridors_is_not_moved():
    image = drawn(squares, openings=0).image
    image.paste("black", (30, 126, 224, 128))
    problem = r"start 126,115 .* on a wall; .* the nearest floor is 125,115"
    with pytest.raises(MazeError, match=problem):
        parse(saved(image), start=(126, 115))


@pytest.mark.parametrize("icon", ["square", "ring", "cross"])
def test_a_point_on_an_icon_is_moved_beside_it(icon):
    drawing = drawn(squares, openings=0)
    ends = {"start": drawing.route[0], "goal": drawing.route[-1]}
    clean, pen = solve(parse(saved(drawing.image), **ends)).cost, ImageDraw.Draw(drawing.image)
    for row, col in ends.values():
        box = col - 6, row - 6, col + 6, row + 6
        if icon == "cross":
            pen.line(box, "black", 3)
            pen.line((col - 6, row + 6, col + 6, row - 6), "black", 3)
        else:
            (pen.ellipse if icon == "ring" else pen.rectangle)(box, outline="black", width=3)
    assert solve(parse(saved(drawing.image), **ends)).cost == pytest.approx(clean, abs=30)


def with_icons(drawing, icon, colour, side):
    pen = ImageDraw.Draw(drawing.image)
    for row, col in drawing.route[1], drawing.route[-2]:
        top, left = row - side // 2, col - side // 2
        box = left, top, left + side - 1, top + side - 1
        shape = pen.rectangle if icon in ("square", "frame") else pen.ellipse
        shape(box, colour if icon in ("square", "disc") else None, colour, width=3)
    return saved(drawing.image)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("colour", ["black", "red"])
@pytest.mark.parametrize(
    ("icon", "side"), [("disc", 18), ("disc", 22), ("ring", 20), ("ring", 22), ("square", 20)]
)
def test_an_icon_that_fills_the_corridor_is_floor_under_an_end(icon, side, colour, seed):
    drawing = drawn(squares, 6, openings=0, seed=seed)
    ends = {"start": np.add(drawing.route[1], (2, -3)), "goal": drawing.route[-2]}
    clean = solve(parse(saved(drawing.image), **ends)).cost
    found = solve(parse(with_icons(drawing, icon, colour, side), **ends))
    assert found.cost == pytest.approx(clean, abs=6)


def test_no_path_is_not_claimed_from_within_an_icon_that_touches_the_walls():
    drawing = drawn(squares, 6, openings=0)
    data = with_icons(drawing, "frame", "black", 22)
    assert "inside an icon" in refusal(data, start=drawing.route[1], goal=drawing.route[0])


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize(("pitch", "wall"), [(20, 2), (20, 8), (16, 8)])
def test_no_wall_is_taken_for_an_icon(tiling, pitch, wall):
    walls = np.asarray(drawn(tiling, 6, pitch, wall, margin=0, openings=0).image.convert("L")) < 220
    corridor = corridor_width(walls)
    assert not any(icon_at(walls, tuple(pixel), corridor) for pixel in np.argwhere(walls)[::37])


def test_no_path_is_not_claimed_from_an_end_that_was_moved_behind_its_dot():
    image = drawn(squares, openings=0).image
    image.paste("white", (32, 32, 222, 54))
    image.paste("black", (30, 54, 200, 56))
    ImageDraw.Draw(image).rectangle((88, 30, 106, 55), "black")
    assert "the start was moved to" in refusal(saved(image), start=(43, 91), goal=(43, 180))
    assert solve(parse(saved(image), start=(43, 110), goal=(43, 180)))


def test_two_ends_are_not_moved_onto_one_pixel():
    drawing = drawn(squares, openings=1)
    row, col = drawing.ends[0]
    near, far = ((row - by, col) if row < col else (row, col - by) for by in (10, 25))
    with pytest.raises(MazeError, match="would both be moved to"):
        parse(saved(drawing.image), start=near, goal=far)
    inside = drawing.route[0]
    assert solve(parse(saved(drawing.image), start=inside, goal=inside)).cost == 0


def test_a_point_just_outside_an_opening_is_moved_into_it():
    drawing = drawn(squares)
    (row, col), goal = drawing.ends
    start = (row - 15, col) if row < col else (row, col - 15)
    assert_solved(drawing, start=start, goal=goal)


@pytest.mark.parametrize(("pitch", "wall"), [(24, 2), (13.3, 1), (20, 10), (30, 7)])
@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_cells_counts_the_cells_of_the_maze(pitch, wall, format):
    drawing = drawn(squares, 11, pitch, wall)
    data = saved(drawing.image, format)
    maze = parse(data, cells=True)
    route = [(int((row - 30) / pitch), int((col - 30) / pitch)) for row, col in drawing.route]
    assert (maze.rows, maze.cols, solve(maze).path) == (11, 11, route)
    assert "steps count pixels; --cells reads this as 11 x 11 cells" in parse(data).notes
    assert solve(parse(data, cells=True, start=route[2], goal=route[5])).path == route[2:6]


def test_cells_reads_a_map_of_blocks_as_its_blocks():
    rows = ["  #   ", " ## # ", "    # ", "### ##", "      "]
    floor = np.array([[char == " " for char in row] for row in rows])
    maze = parse(saved(Image.fromarray(floor.repeat(15, 0).repeat(15, 1))), cells=True)
    assert (maze.rows, maze.cols, maze.ground) == (5, 6, floor.tobytes())


def with_half_a_wall(drawing):
    (row, col), (next_row, next_col) = drawing.route[3:5]
    middle = complex(col + next_col, row + next_row) / 2
    tip = middle + complex(next_col - col, next_row - row) * 0.5j
    ImageDraw.Draw(drawing.image).line((middle.real, middle.imag, tip.real, tip.imag), "black", 2)
    return drawing


@pytest.mark.parametrize(
    "image",
    [
        drawn(hexagons).image,
        drawn(rings).image,
        drawn(squares).image.rotate(4, fillcolor="white"),
        with_half_a_wall(drawn(squares)).image,
    ],
)
def test_cells_is_refused_unless_they_redraw_the_picture(image):
    with pytest.raises(MazeError, match="no grid of square cells redraws"):
        parse(saved(image), cells=True)
    assert not any("--cells" in note for note in parse(saved(image)).notes)


@pytest.mark.parametrize(("cursor", "is_pair"), [(0.25, True), (0.15, False)])
def test_among_a_window_s_buttons_only_like_spots_are_a_pair(cursor, is_pair):
    drawing = with_dots(drawn(squares, openings=0, margin=60), ["green"])
    with_dots(drawing._replace(ends=drawing.ends[1:]), ["red"], cursor)
    for left in (10, 30, 50):
        ImageDraw.Draw(drawing.image).ellipse((left, 10, left + 12, 22), "orange")
    maze = parse(saved(drawing.image))
    assert (maze.start is not None) == is_pair
    assert is_pair or "5 coloured spots" in maze.ends_error.problem


@pytest.mark.parametrize("drawing", [drawn(rings, 12, margin=50, openings=1), drawn(hexagons, 6)])
def test_a_banner_or_a_dark_table_is_no_part_of_the_maze(drawing):
    width, height = drawing.image.size
    banner, table = drawing.image.copy(), ImageOps.expand(drawing.image, (0, 0, 150, 150), "#321")
    banner.paste("black", (0, height - 20, width, height))
    ImageDraw.Draw(table).rectangle((0, 0, width, height), outline="#321", width=10)
    assert_solved(drawing, saved(banner))
    assert_solved(drawing, saved(table))


def test_a_closed_light_wall_is_not_the_margin_within_a_dark_frame():
    drawing = drawn(hexagons, 6, 20, 5, 65, openings=0, seed=1072, ink="white", paper="black")
    assert_solved(with_dots(drawing))
