"""Pictures of blocks: their files, their margins, and what a colour in them means."""

import pickle
import random
import re
import struct
import sys
import warnings
import zlib

import pytest
from drawn_mazes import drawn, refusal, saved, squares
from PIL import Image, ImageDraw, ImageFile, ImageFilter, ImageOps

from astar_cli import MazeError, parse, reach, solve
from astar_cli.parsers.picture.decode import decode

ROWS = ["# #######", "#     # #", "##### # #", "#     # #", "# ##### #", "#       #", "####### #"]
STEPS = 20


def draw(scale=1, margin=0, wall="black", floor="white", mode="RGB"):
    image = Image.new(mode, (len(ROWS[0]), len(ROWS)), floor)
    for row, text in enumerate(ROWS):
        for col in (col for col, char in enumerate(text) if char == "#"):
            ImageDraw.Draw(image).point((col, row), wall)
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    return ImageOps.expand(image, margin, floor)


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        *(("PNG", mode) for mode in ("RGB", "1", "P", "LA")),
        *(("TIFF", mode) for mode in ("1", "CMYK")),
        *[("BMP", "RGB"), ("GIF", "L"), ("PPM", "L"), ("WEBP", "RGB")],
    ],
)
def test_a_pixel_is_a_cell(format, mode):
    maze = parse(saved(draw().convert(mode), format, lossless=True))
    assert (maze.format, maze.rows, maze.cols, solve(maze).cost) == ("image", 7, 9, STEPS)


def test_sixteen_bits_a_pixel():
    levels = b"".join(struct.pack(">H", 9000 if char == "#" else 65000) for char in "".join(ROWS))
    assert solve(parse(b"P5 9 7 65535\n" + levels)).cost == STEPS


@pytest.mark.parametrize("mode", ["F", "I"])
def test_a_tiff_of_measurements_is_no_picture(mode):
    assert "use Maze.from_rows" in refusal(saved(draw(mode="L").convert(mode), "TIFF"))


def test_a_tiff_of_doubles_is_not_called_damaged():
    bits = [struct.pack("<HHII", 258, 3, 1, count) for count in (32, 64)]
    data = saved(Image.new("F", (4, 4), 1.5), "TIFF")
    assert bits[0] in data
    assert "use Maze.from_rows" in refusal(data.replace(*bits))


def test_transparent_is_floor():
    assert solve(parse(saved(draw(floor=(0, 0, 0, 0), mode="RGBA")))).cost == STEPS


def test_white_on_a_clear_ground_is_wall():
    assert solve(parse(saved(draw(wall="white", floor=(0, 0, 0, 0), mode="RGBA")))).cost == STEPS


def test_the_clear_grey_of_a_nav2_map_is_no_floor():
    image = Image.new("RGBA", (3, 1))
    image.putdata([(254, 254, 254, 255), (128, 128, 128, 0), (0, 0, 0, 255)])
    assert parse(saved(image)).ground == b"\1\0\0"


def test_a_picture_is_turned_as_its_camera_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    maze = parse(saved(draw(), exif=exif))
    assert (maze.rows, maze.cols, solve(maze).cost) == (9, 7, STEPS)


@pytest.mark.parametrize(
    ("flags", "ground"),
    [
        ({"threshold": 205}, [1, 1, 0, 0]),
        ({"threshold": 206}, [1, 0, 0, 0]),
        ({"threshold": 205.5}, [1, 0, 0, 0]),
        ({"threshold": 205, "floor": "dark"}, [0, 0, 1, 1]),
        ({"threshold": 100, "floor": "dark"}, [0, 0, 0, 1]),
    ],
)
def test_a_threshold_parts_floor_from_wall(flags, ground):
    assert list(parse(b"P5 4 1 255\n" + bytes([254, 205, 100, 0]), **flags).ground) == ground


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        ({"wall": "#"}, "--wall is a colour such as"),
        ({"wall": "#000000"}, r"both its walls and its floor; .*#000000 #ffffff"),
        ({"wall": "#000000", "floor": "light"}, "both its walls and its floor"),
        ({"wall": "#00ff00", "floor": "#00FF00"}, "#00ff00 is named by both"),
        ({"wall": "#000000", "floor": "#ffffff", "threshold": 9}, "--threshold does not apply"),
        ({"layer": "walls"}, "--layer does not apply"),
        ({"costs": {"~": 2}}, "--cost does not apply"),
        ({"floor": "."}, "dark, light or a colour"),
        ({"threshold": 0}, "from 1 to 255"),
        ({"start": "S"}, "no symbols"),
        ({"start": "1,2m"}, "only a robot's map"),
    ],
)
def test_a_flag_that_does_not_apply_is_refused(flags, problem):
    assert re.search(problem, refusal(saved(draw()), **flags))


def test_each_pixel_goes_with_the_nearest_named_colour():
    image = Image.new("RGB", (5, 1))
    image.putdata([(250, 250, 250), (10, 0, 240), (90, 90, 90), (170, 170, 170), (20, 20, 50)])
    maze = parse(saved(image), wall=["#ffffff", "#000000"], floor=["#0000ff", "#646464"])
    assert list(maze.ground) == [0, 1, 1, 1, 0]


@pytest.mark.parametrize(("wall", "floor"), [("black", "white"), ("white", "black")])
@pytest.mark.parametrize("threshold", [30, 128, 230])
def test_a_threshold_never_switches_the_floor(wall, floor, threshold):
    drawing = drawn(squares, ink=wall, paper=floor, openings=0)
    maze = parse(saved(drawing.image), threshold=threshold)
    assert (maze.is_open(drawing.route[1]), maze.is_open((30, 100))) == (True, False)


def test_ends_that_a_threshold_puts_on_walls_do_not_make_the_floor_dark():
    image = Image.new("L", (100, 100), 0)
    image.paste(255, (20, 20, 80, 30))
    image.paste(255, (20, 60, 80, 70))
    image.paste(225, (20, 20, 30, 70))
    ends = {"start": (25, 25), "goal": (65, 25)}
    assert solve(parse(saved(image), **ends)).cost == 40
    assert "is on a wall" in refusal(saved(image), threshold=240, **ends)


def test_given_ends_vote_for_a_dark_floor():
    image = Image.new("L", (100, 100), 0)
    for left in (20, 50, 80):
        image.paste(255, (left, 20, left + 10, 80))
    assert parse(saved(image)).is_open((50, 25))
    maze = parse(saved(image), start=(50, 5), goal=(50, 40))
    assert (maze.is_open((50, 25)), solve(maze).cost) == (False, 35 + 2 * 30)


def test_the_exif_rotation_can_be_left_out():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert decode(saved(draw(), exif=exif), exif=False).size == draw().size


def test_unknown_grey_is_no_floor():
    assert parse(b"P5 3 1 255\n" + bytes([254, 205, 0])).ground == b"\1\0\0"


def with_caption(image):
    ImageDraw.Draw(image).text((20, 0), "Maze 1", "black")
    return image


def with_speck(image):
    image.putpixel((3, 40), (0, 0, 0))
    return image


@pytest.mark.parametrize(
    "spoil",
    [
        lambda image: saved(image),
        lambda image: saved(image.filter(ImageFilter.GaussianBlur(1))),
        lambda image: saved(image, "JPEG", quality=60),
        lambda image: saved(with_caption(image)),
        lambda image: saved(with_speck(image)),
        lambda image: saved(ImageOps.expand(image, 1, "black")),
    ],
)
def test_the_margin_is_not_a_way_round(spoil):
    clean = solve(parse(saved(draw(scale=12)))).cost
    maze = parse(spoil(draw(scale=12, margin=20)))
    assert solve(maze).cost == pytest.approx(clean, rel=0.1)
    assert not maze.is_open((16, 16))


def test_the_margin_of_a_round_maze_is_not_walked():
    image = Image.new("L", (100, 100), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((5, 5, 95, 95), outline="black", width=2)
    pen.line((5, 50, 95, 50), "black", 2)
    pen.rectangle((45, 0, 55, 10), "white")
    pen.rectangle((45, 90, 55, 99), "white")
    assert not solve(parse(saved(image)), start=(30, 50), goal=(70, 50))


def test_obstacles_on_open_ground_have_no_margin():
    image = Image.new("L", (30, 30), "white")
    ImageDraw.Draw(image).rectangle((10, 10, 20, 20), "black")
    assert solve(parse(saved(image), start="top-left", goal="bottom-right")).cost == 58


@pytest.mark.parametrize("border", [0, 1])
@pytest.mark.parametrize("third_block", [False, True])
def test_coloured_blocks_are_obstacles_when_both_ends_are_given(third_block, border):
    image = Image.new("RGB", (100, 100), "white")
    image.paste("red", (20, 30, 45, 70))
    image.paste("red", (55, 30, 80, 70))
    if third_block:
        image.paste("red", (0, 0, 15, 15))
    data = saved(ImageOps.expand(image, border, "black"))
    maze = parse(data, start=(50 + border, border), goal=(50 + border, 99 + border))
    assert solve(maze).cost == 99 + 2 * 20


def test_shelves_on_open_ground_can_be_walked_round():
    image = Image.new("L", (130, 130), "white")
    for left in range(10, 120, 12):
        image.paste(0, (left, 10, left + 8, 120))
    assert solve(parse(saved(image), start=(2, 2), goal=(2, 127))).cost == 125


@pytest.mark.parametrize("line", ["silver", "black", "white"])
def test_the_lines_of_a_grid_are_no_walls(line):
    image = draw(scale=12)
    for edge in range(0, image.width, 12):
        ImageDraw.Draw(image).line((edge, 0, edge, image.height), line)
        ImageDraw.Draw(image).line((0, edge, image.width, edge), line)
    ends = {"start": (6, 18), "goal": (78, 90)}
    clean = solve(parse(saved(draw(scale=12)), **ends)).cost
    assert solve(parse(saved(image), **ends)).cost == pytest.approx(clean, abs=8)


def test_yellow_walls_on_white_are_walls():
    assert solve(parse(saved(draw(wall="yellow")))).cost == STEPS


def test_an_opening_is_seen_through_the_edge_of_a_screenshot():
    image = draw(scale=8).crop((0, 0, 72, 58))  # with two dark lines more
    assert solve(parse(saved(image))).goal == (57, 59)


@pytest.mark.parametrize("wall", ["black", "navy"])
def test_two_coloured_spots_are_the_ends_and_green_starts(wall):
    image = draw(scale=9, wall=wall)
    image.paste("red", (9, 9, 18, 18))
    image.paste("green", (63, 9, 72, 18))
    maze = parse(saved(image))
    assert (maze.start, maze.goals) == ((13, 67), ((13, 13),))
    assert solve(maze)


def test_a_lone_spot_is_a_mark_unless_both_ends_are_given():
    image = draw(scale=9)
    image.paste("red", (9, 0, 18, 9))
    assert solve(parse(saved(image))).start == (4, 13)
    assert not parse(saved(image), start=(13, 13), goal=(13, 20)).is_open((4, 13))


def test_a_huge_size_is_refused_before_any_pixel_is_read():
    data = bytearray(saved(draw()))
    data[16:24] = struct.pack(">II", 100_000, 100_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(MazeError, match="too large"):
        parse(bytes(data))


def test_a_damaged_picture_is_a_maze_error():
    with pytest.raises(MazeError, match="damaged"):
        parse(saved(draw(scale=20))[:150])


def test_reading_leaves_the_settings_of_the_process_alone(monkeypatch):
    data, seen, load = saved(draw()), [], ImageFile.ImageFile.load

    def watched(image):
        seen.append((Image.MAX_IMAGE_PIXELS, list(warnings.filters)))
        return load(image)

    parse(data)  # an import may add a filter of its own
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)  # far below the picture's 63
    monkeypatch.setattr(ImageFile.ImageFile, "load", watched)
    assert solve(parse(data)).cost == STEPS
    assert seen[0] == (10, warnings.filters)


def test_a_maze_from_a_picture_can_be_pickled():
    maze = pickle.loads(pickle.dumps(parse(saved(draw()))))
    assert solve(maze).cost == STEPS
    assert maze.appearance.picture().tobytes() == draw().tobytes()


@pytest.mark.parametrize(("module", "library"), [("numpy", "NumPy"), ("scipy", "SciPy")])
def test_a_missing_library_is_an_error_that_says_how_to_add_it(monkeypatch, module, library):
    data = saved(draw())
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, module, None)
        for name in [name for name in sys.modules if name.startswith("astar_cli.parsers.picture.")]:
            patch.delitem(sys.modules, name)
        with pytest.raises(MazeError, match=rf"needs {library}.*\[images\]"):
            parse(data)


@pytest.mark.parametrize("seed", range(30))
def test_scattered_obstacles_are_read_as_they_are(seed):
    chance, image = random.Random(seed), Image.new("L", (200, 160), "white")
    pen = ImageDraw.Draw(image)
    for _ in range(chance.choice([3, 6, 12])):
        x, y, width, height = (chance.randrange(5, most) for most in (130, 90, 60, 60))
        pen.rectangle((x, y, x + width, y + chance.choice([3, height])), "black")
    maze = parse(saved(image))
    assert (maze.ground, maze.start) == (image.point(lambda level: level // 255).tobytes(), None)


def test_a_name_in_a_query_means_what_it_does_when_the_picture_is_read():
    data, ends = saved(ImageOps.expand(draw(), 30, "white")), ("top-left", "bottom-right")
    expected = solve(parse(data, start=ends[0], goal=ends[1]))
    assert expected.start > (30, 30)  # in the maze, and not in the margin
    assert solve(parse(data), start=ends[0], goal=ends[1]).path == expected.path
    assert reach(parse(data), start=ends[0]).starts == expected.starts
