"""A picture gives a right route or a refusal, and a refusal's advice leads to the right route."""

import io
import math
import random
import re

import numpy as np
import pytest
from drawn_mazes import drawn, hexagons, refusal, saved, squares, with_dots
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps
from scipy import ndimage

from astar_cli import Maze, MazeError, parse, reach, solve, trace
from astar_cli.parsers.picture.masks import exterior

TEXT = ["#########", "#   #   #", "# # # # #", "# #   # #", "# ##### #", "#   #   #", "#########"]


def ends_of(drawing):
    return {"start": drawing.route[0], "goal": drawing.route[-1]}


def place_in(message):
    return tuple(map(int, re.search(r" at (\d+),(\d+)", message).groups()))


def halves(gap):
    """Corridors 30 pixels wide. The first wall has a gap in it, 15 pixels from the left."""
    image = Image.new("L", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 199, 199), outline="black", width=4)
    for number, top in enumerate(range(34, 190, 34)):
        left = 34 * (number % 2)
        pen.rectangle((left, top, left + 165, top + 3), "black")
    image.paste("white", (15, 34, 15 + gap, 38))
    return saved(image)


ACROSS = {"start": (19, 19), "goal": (53, 19)}


@pytest.mark.parametrize("gap", [1, 4, 9])
def test_a_leak_is_refused_with_its_place_and_the_radius_that_avoids_it(gap):
    message = refusal(halves(gap), **ACROSS)
    assert math.dist(place_in(message), (36, 15 + gap / 2)) < 8
    radius = int(re.search(r"--radius (\d+) keeps", message)[1])
    assert max(col for _, col in solve(parse(halves(gap), **ACROSS), radius=radius).path) > 165


def test_reach_and_trace_refuse_a_leak_too():
    maze = parse(halves(4), **ACROSS)
    with pytest.raises(MazeError, match="gap"):
        reach(maze, require=ACROSS["goal"])
    with pytest.raises(MazeError, match="gap"):
        trace(maze)
    assert reach(maze, require=(19, 180))


def test_a_narrow_passage_can_be_confirmed():
    assert "add --radius 0.5" in refusal(halves(6), **ACROSS)
    assert solve(parse(halves(6), **ACROSS), radius=0.5).cost == 34


def test_a_gap_half_as_wide_as_a_corridor_is_a_door():
    assert solve(parse(halves(15), **ACROSS)).cost == 34


def test_a_leak_that_the_route_has_no_use_for_does_not_matter():
    assert solve(parse(halves(4), start=(19, 19), goal=(19, 180))).cost == 161


def test_a_portal_is_no_leak():
    assert solve(parse(halves(0), portal="19,25=53,25", **ACROSS)).steps == 13


def test_ends_that_are_given_to_the_search_are_checked_too():
    with pytest.raises(MazeError, match="squeezes through a gap"):
        solve(parse(halves(4)), **ACROSS)


@pytest.mark.parametrize("flags", [{"threshold": 128}, {"wall": "#000000", "floor": "#ffffff"}])
def test_flags_for_the_floor_do_not_turn_the_checks_off(flags):
    assert "squeezes through a gap" in refusal(halves(4), **ACROSS, **flags)


@pytest.mark.parametrize(("start", "goal"), [((19, 100), (53, 185)), ((53, 100), (19, 185))])
@pytest.mark.parametrize("ties", ["newest", "oldest"])
def test_of_two_routes_as_short_the_one_that_does_not_leak_is_taken(start, goal, ties):
    image = Image.open(io.BytesIO(halves(0)))
    image.paste("white", (100, 34, 103, 38))
    path = solve(parse(saved(image), start=start, goal=goal), ties=ties).path
    assert len(path) == 34 + 85 + 1
    assert all(col > 165 for row, col in path if 34 <= row < 38)


def test_to_squeeze_past_a_dot_is_no_leak():
    drawing = drawn(squares, pitch=30, openings=0)
    clean = solve(parse(saved(drawing.image), **ends_of(drawing))).cost
    with_dots(drawing._replace(ends=drawing.route[3:4]), ["black"], 0.35)
    cost = solve(parse(saved(drawing.image), **ends_of(drawing))).cost
    assert cost == pytest.approx(clean, abs=30)


@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("silver", "black")])
def test_a_screenshot_of_text_is_not_solved_between_its_characters(ink, paper):
    image, font = Image.new("RGB", (160, 200), paper), ImageFont.load_default(22)
    for row, col in np.argwhere(np.array([[*line] for line in TEXT]) == "#"):
        ImageDraw.Draw(image).text((20 + 15 * col, 20 + 26 * row), "#", ink, font, "mm")
    assert "screenshot of text" in refusal(saved(image), start=(150, 65), goal=(150, 95))
    assert "screenshot of text" in refusal(saved(image), start="top-left", goal="bottom-right")
    assert solve(parse(saved(image), start=(46, 35), goal=(150, 35))).cost == 104


def with_many_openings(margin):
    drawing = drawn(squares, openings=0, margin=margin, seed=3)
    for cell in (0, 2, 5, 7):
        middle = margin + 1 + 24 * cell + 12
        drawing.image.paste("white", (margin - 1, middle - 9, margin + 3, middle + 9))
        drawing.image.paste("white", (middle - 9, margin + 190, middle + 9, margin + 195))
    return drawing.image


@pytest.mark.parametrize("margin", [14, 40])
def test_a_route_between_the_outer_wall_and_a_frame_is_refused(margin):
    image = ImageOps.expand(with_many_openings(margin), 1, "black")
    ends = {"start": (margin + 14, margin + 14), "goal": (margin + 182, margin + 182)}
    message = refusal(saved(image), **ends)
    assert "runs outside the maze" in message
    assert not all(margin < side < margin + 194 for side in place_in(message))


def test_a_maze_with_no_outer_wall_may_use_its_edge_but_not_a_margin():
    rows = ["S#   #", " # # #", "   #  ", "##### ", "      ", "E## ##"]
    colours = {"#": (0, 0, 0), " ": (255, 255, 255), "S": (0, 200, 0), "E": (255, 0, 0)}
    pixels = np.array([[colours[char] for char in row] for row in rows], np.uint8)
    image = Image.fromarray(pixels.repeat(10, 0).repeat(10, 1))
    assert max(col for _, col in solve(parse(saved(image))).path) == 50
    assert "runs outside the maze" in refusal(saved(ImageOps.expand(image, 20, "white")))


def assert_inside_or_refused(data, low, high):
    """Named corners are within the maze, or else the refusal asks for the ends."""
    try:
        path = solve(parse(data, start="top-left", goal="bottom-right")).path
    except MazeError as error:
        assert "--start" in error.message
    else:
        assert low < np.min(path) < np.max(path) < high


def test_a_corner_is_not_sought_on_a_button_beside_the_maze():
    drawing = drawn(squares, 10, 30, margin=20, openings=0)
    image = ImageOps.expand(drawing.image, (200, 0, 0, 0), "white")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((30, 130, 150, 200), 8, outline="gray", width=2)
    for row, col in np.ndindex(10, 10):
        pen.ellipse((228 + 30 * col, 28 + 30 * row, 244 + 30 * col, 44 + 30 * row), "red")
    solution = solve(parse(saved(image), start="top-left", goal="bottom-right"))
    assert (solution.start, solution.goal) == ((22, 222), (319, 519))


@pytest.mark.parametrize(("grain", "brightness"), [(4, 160), (1.5, 160), (0.7, 90)])
def test_a_corner_is_not_sought_on_the_carpet_round_a_maze(grain, brightness):
    noise = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=(400, 400)), grain)
    image = Image.fromarray((brightness + 15 * noise / noise.std()).astype(np.uint8))
    image.paste(drawn(squares, margin=15, openings=0).image, (90, 90))
    assert_inside_or_refused(saved(image, "JPEG"), 105, 299)


@pytest.mark.parametrize("colour", ["#404040", "#aaaaaa"])
@pytest.mark.parametrize("tiling", [squares, hexagons])
def test_a_colour_that_parts_the_ends_is_named_and_can_be_made_floor(tiling, colour):
    drawing = drawn(tiling, openings=0)
    clean = solve(parse(saved(drawing.image), **ends_of(drawing))).cost
    shade = Image.new("RGB", drawing.image.size, "white")
    row, col = drawing.route[len(drawing.route) // 2]
    shade.paste(colour, (col - 15, row - 15, col + 15, row + 15))
    data = saved(ImageChops.darker(drawing.image, shade))

    message = refusal(data, **ends_of(drawing))
    assert f"only {colour} at" in message
    assert f"(#ffffff #000000 {colour})" in message
    assert math.dist(place_in(message), (row, col)) < 24
    maze = parse(data, wall="#000000", floor=["#ffffff", colour], **ends_of(drawing))
    assert solve(maze).cost == pytest.approx(clean, rel=0.15)
    assert not solve(parse(data, wall=["#000000", colour], floor="#ffffff", **ends_of(drawing)))


def test_a_drawn_route_that_fills_a_corridor_is_not_a_wall():
    rows = [" # #   # ", " # # # # ", " ooo # # ", "## ooooo ", "#  # # # "]
    colours = {"#": (0, 0, 0), " ": (255, 255, 255), "o": (0, 0, 255)}
    pixels = np.array([[colours[char] for char in row] for row in rows], np.uint8)
    data, ends = saved(Image.fromarray(pixels)), {"start": (0, 0), "goal": (4, 8)}
    assert "only #0000ff at 2,1 parts them" in refusal(data, **ends)
    assert solve(parse(data, wall="#000000", floor="#ffffff,#0000ff", **ends)).cost == 12


def test_a_crossing_in_line_with_two_openings_is_not_outside():
    rows = ["      ", "## ## ", "#   # ", "#     ", "##### "]
    outside = exterior(np.array([[char == "#" for char in row] for row in rows]))
    assert outside[0].all()
    assert outside[:, 5].all()
    assert not outside[3, 2]


def test_no_path_from_a_named_corner_needs_the_corner_confirmed():
    image = Image.new("L", (60, 60), "white")
    image.paste(0, (0, 10, 60, 14))
    message = refusal(saved(image), start="top-left", goal=(50, 50))
    assert "top-left was taken to be 0,0" in message
    assert not solve(parse(saved(image), start=(0, 0), goal=(50, 50)))


def test_no_path_between_spots_in_a_picture_that_is_mostly_wall_needs_the_floor_confirmed():
    rows = ["S.####", "####.#", "#.####", "###.##", "####.E"]
    colours = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 200, 0), "E": (255, 0, 0)}
    pixels = np.array([[colours[char] for char in row] for row in rows], np.uint8)
    data = saved(Image.fromarray(pixels.repeat(10, 0).repeat(10, 1)))
    assert "read most of the picture as wall" in refusal(data)
    assert solve(parse(data, floor="dark"))
    assert not solve(parse(data, floor="light"))


def test_corners_on_a_rim_round_a_closed_maze_are_no_ends():
    image = ImageOps.expand(drawn(squares, 14, margin=12, openings=0).image, 60, "black")
    for top in range(4, image.height - 4, 8):  # a patterned table, which is no plain frame
        image.paste("white", (4, top, 50, top + 2))
        image.paste("white", (image.width - 50, top, image.width - 4, top + 2))
    assert_inside_or_refused(saved(image), 72, image.width - 72)


def test_no_path_for_a_wide_mover_is_an_answer_whatever_the_colours():
    image = Image.new("L", (60, 60), "white")
    image.paste(0, (0, 0, 60, 15))
    image.paste(150, (28, 15, 32, 57))
    assert not solve(parse(saved(image), start=(30, 10), goal=(30, 50)), size=5)


def test_an_end_on_a_wall_is_told_how_to_change_the_floor():
    drawing = drawn(squares, wall=12, margin=0, openings=0, ink="white", paper="black")
    data = saved(ImageOps.expand(drawing.image, 10, "white"))
    message = refusal(data, start=(28, 28), goal=(196, 196))
    assert "on a wall; if its colour, #000000, is floor, add --floor dark" in message
    assert solve(parse(data, start=(28, 28), goal=(196, 196), floor="dark"))


def test_the_edge_of_a_maze_with_a_margin_is_its_openings():
    drawing = drawn(squares)
    solution = solve(parse(saved(drawing.image), start=drawing.ends[0], goal="edge"))
    assert math.dist(solution.goal, drawing.ends[1]) < 3


@pytest.mark.parametrize("paper", ["#d3d3d3", "#909090", "#a0c8a0"])
@pytest.mark.parametrize("window", [20, 200])
def test_a_grey_floor_in_a_white_window_is_floor(paper, window):
    drawing = drawn(squares, margin=0, openings=0, paper=paper)
    data = saved(ImageOps.expand(drawing.image, window, "white"))
    solution = solve(parse(data, start="top-left", goal="bottom-right"))
    assert (solution.start, solution.goal) == ((window + 2,) * 2, (window + 191,) * 2)
    on_white = saved(drawn(squares, margin=0, openings=0).image)
    assert solution.cost == solve(parse(on_white, start=(2, 2), goal=(191, 191))).cost


def test_the_grey_round_a_robots_map_of_a_maze_is_no_floor():
    maze = parse(saved(ImageOps.expand(drawn(squares, margin=0).image, 100, "#cdcdcd")))
    assert (maze.is_open((50, 50)), maze.is_open((113, 113))) == (False, True)


def as_blocks(floor, scale, margin):
    image = Image.fromarray(floor.repeat(scale, 0).repeat(scale, 1))
    return saved(ImageOps.expand(image.convert("L"), margin, "white"))


def blocks_of(seed, cells=20):
    """The floor of a perfect maze, at a pixel a block."""
    image = drawn(squares, cells, pitch=2, wall=1, margin=0, openings=0, seed=seed).image
    return np.asarray(image.convert("L")) > 128


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("scale", "margin"), [(3, 2), (8, 20)])
def test_a_corridor_along_an_open_edge_is_walked(seed, scale, margin):
    floor = blocks_of(seed)[:, :-1]
    ends = {"start": (margin + scale,) * 2, "goal": (margin + 39 * scale, margin + 37 * scale)}
    walled = as_blocks(np.pad(floor, ((0, 0), (0, 1))), scale, margin)
    cost = solve(parse(as_blocks(floor, scale, margin), **ends)).cost
    assert cost == solve(parse(walled, **ends)).cost


def test_no_path_is_not_claimed_where_the_edge_may_be_a_corridor():
    floor = blocks_of(0)
    floor[20] = False
    floor[17, -1] = floor[23, -1] = True
    floor = np.pad(floor, ((0, 0), (0, 1)))
    floor[17:24, -1] = True
    data = as_blocks(floor, 6, 12)
    assert "a corridor or the margin" in refusal(data, start=(117, 249), goal=(153, 249))


def with_open_sides(seed, cells, sides, corridor, wall, loops):
    """The floor of a maze that lacks some of its outer wall, and the middles of two far cells."""
    blocks, chance = blocks_of(seed, cells).copy(), random.Random(seed)
    for _ in range(loops):
        gap = 2 * chance.randrange(cells) + 1, 2 * chance.randrange(1, cells)
        blocks[gap if chance.random() < 0.5 else gap[::-1]] = True
    widths = np.where(np.arange(len(blocks)) % 2, corridor, wall)
    floor = blocks.repeat(widths, 0).repeat(widths, 1)
    top, left, bottom, right = (wall * (side in sides) for side in "tlbr")
    floor = floor[top : len(floor) - bottom, left : len(floor) - right]
    middles = (wall + corridor // 2 + (wall + corridor) * cell for cell in (0, cells - 1))
    return floor, [(middle - top, middle - left) for middle in middles]


@pytest.mark.parametrize("sides", ["r", "tl", "rb", "trb", "tlrb"])
@pytest.mark.parametrize(("corridor", "wall"), [(3, 3), (14, 2)])
@pytest.mark.parametrize(("cells", "loops"), [(6, 0), (6, 6), (12, 12)])
def test_open_sides_and_a_margin_give_the_route_within_or_a_refusal(
    sides, corridor, wall, cells, loops
):
    for seed in (1, 2, 9, 101, 127):
        floor, (start, goal) = with_open_sides(seed, cells, sides, corridor, wall, loops)
        shortest = solve(Maze.from_walls(~floor, start=start, goals=[goal])).cost
        start, goal = np.add(start, 20), np.add(goal, 20)
        try:
            found = solve(parse(as_blocks(floor, 1, 20), start=start, goal=goal))
        except MazeError as error:
            assert re.search("outside the|edge of the maze", error.message)
        else:
            moved = abs(found.start - start).sum() + abs(found.goal - goal).sum()
            assert found.cost == pytest.approx(shortest, abs=int(moved) + corridor)


def in_double_wall(image):
    return ImageOps.expand(ImageOps.expand(image, 1, "white"), 3, "black"), 4


def over_toolbar(image):
    window = Image.new("RGB", (image.width, image.height + 20), "white")
    window.paste(image)
    ImageDraw.Draw(window).text((10, image.height + 4), "New maze   Solve   Close window", "black")
    return ImageOps.expand(window, 2, "black"), 2


def with_wide_gaps(image):
    image.paste("white", (0, 30, 2, 120))
    return ImageOps.expand(ImageOps.expand(image, 30, "white"), 2, "black"), 32


@pytest.mark.parametrize("spoil", [in_double_wall, over_toolbar, with_wide_gaps])
def test_a_named_corner_is_within_the_maze(spoil):
    image, offset = spoil(drawn(squares, 12, margin=0, openings=0).image)
    maze = parse(saved(image), start="top-left", goal="bottom-right")
    assert (maze.start, maze.goals) == ((offset + 2,) * 2, ((offset + 287,) * 2,))


@pytest.mark.parametrize("wall", [(0, 24, 26, 26), (0, 96, 290, 98)])
def test_a_named_corner_stays_in_a_part_of_the_maze_that_is_walled_off(wall):
    image = drawn(squares, 12, margin=0, openings=0).image
    image.paste("black", wall)
    image.paste("black", (24, 0, 26, 26))
    assert "top-left was taken to be 2,2" in refusal(
        saved(image), start="top-left", goal=(280, 280)
    )


def test_a_named_corner_of_a_photograph_is_on_the_paper():
    levels = np.full((400, 720), 20.0)
    levels[40:360, 20:140] = levels[40:360, 580:700] = 150  # a table, on both sides of a mat
    levels[50:350, 210:510] = drawn(squares, 7, 40, 8, margin=6, openings=0).image.convert("L")
    levels *= np.linspace(0.6, 0.95, 720)
    levels += np.random.default_rng(0).normal(0, 2, levels.shape)
    data = saved(Image.fromarray(levels.clip(0, 255).astype(np.uint8)))
    found = solve(parse(data, start="top-left", goal="bottom-right"))
    assert (found.start, found.goal) == ((64, 224), (335, 495))


def test_named_corners_are_not_put_on_a_wall_that_passed_for_a_dark_floor():
    data = as_blocks(blocks_of(0)[:, :-1], 3, 2)
    corners = {"start": "top-left", "goal": "bottom-left"}
    assert "--floor light or --floor dark" in refusal(data, **corners)
    assert solve(parse(data, floor="light", **corners)).start == (5, 5)


def test_a_dark_floor_is_offered_where_it_joins_the_ends():
    tracks = Image.new("RGB", (64, 64), "white")
    tracks.paste("black", (31, 2, 32, 62))
    for row in range(8, 50, 10):
        tracks.paste("black", (10, row, 54, row + 1))
        tracks.paste("black", (10, row, 11, row + 6))
        tracks.paste("black", (53, row - 5, 54, row))
    assert "add --floor dark" in refusal(saved(tracks), start=(2, 31), goal=(61, 31))
    tracks.putpixel((31, 1), (0, 255, 0))
    tracks.putpixel((31, 62), (255, 0, 0))
    assert "add --floor dark" in refusal(saved(tracks))
    assert solve(parse(saved(tracks), floor="dark")).cost == 61


def test_a_dark_floor_is_not_offered_where_it_leaves_the_ends_apart():
    image = Image.new("L", (90, 90), "white")
    image.paste(0, (10, 0, 40, 40))
    image.paste(0, (46, 0, 76, 40))
    assert "--floor dark" not in refusal(saved(image), start=(20, 25), goal=(20, 60))
    assert "--floor dark" not in refusal(saved(image), start=(20, 25), goal=(80, 5))
    grey = Image.new("L", (90, 90), 180)
    grey.paste(0, (0, 40, 90, 44))
    assert "--floor dark" not in refusal(saved(grey), start=(5, 5), goal=(80, 80))


def test_a_block_that_half_fills_a_tile_is_a_wall_once_its_colour_is_named():
    image = Image.new("RGB", (282, 282), "white")
    for line in range(0, 282, 40):
        image.paste("black", (line, 0, line + 2, 282))
        image.paste("black", (0, line, 282, line + 2))
    for row in range(6):
        image.paste("black", (131, 40 * row + 4, 151, 40 * row + 39))
    image.paste("black", (242, 242, 280, 280))
    image.paste("black", (2, 242, 40, 280))
    flags = {"wall": "#000000", "floor": "#ffffff", "start": (20, 20), "goal": (20, 260)}
    assert max(row for row, _ in solve(parse(saved(image), **flags)).path) >= 240
