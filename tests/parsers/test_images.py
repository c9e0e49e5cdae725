"""Pictures, drawn here as people's programs draw them."""

import io
import struct
import sys
import zlib

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from astar_cli import MazeError, parse, solve

ROWS = ["# #######", "#     # #", "##### # #", "#     # #", "# ##### #", "#       #", "####### #"]
STEPS = 20


def draw(scale=1, margin=0, wall="black", floor="white", mode="RGB"):
    image = Image.new(mode, (len(ROWS[0]), len(ROWS)), floor)
    for row, text in enumerate(ROWS):
        for col in (col for col, char in enumerate(text) if char == "#"):
            ImageDraw.Draw(image).point((col, row), wall)
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    return ImageOps.expand(image, margin, floor)


def saved(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", "RGB"), ("PNG", "1"), ("PNG", "P"), ("BMP", "RGB"), ("GIF", "L"), ("PPM", "L")],
)
def test_a_pixel_is_a_cell(format, mode):
    maze = parse(saved(draw().convert(mode), format))
    assert (maze.format, maze.rows, maze.cols, solve(maze).cost) == ("image", 7, 9, STEPS)


def test_sixteen_bits_a_pixel():
    levels = b"".join(struct.pack(">H", 9000 if char == "#" else 65000) for char in "".join(ROWS))
    assert solve(parse(b"P5 9 7 65535\n" + levels)).cost == STEPS


def test_transparent_is_floor():
    assert solve(parse(saved(draw(floor=(0, 0, 0, 0), mode="RGBA")))).cost == STEPS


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
    with pytest.raises(MazeError, match="outside the outer wall"):
        parse(saved(image), start="top-left")


def test_obstacles_on_open_ground_have_no_margin():
    image = Image.new("L", (30, 30), "white")
    ImageDraw.Draw(image).rectangle((10, 10, 20, 20), "black")
    assert solve(parse(saved(image), start="top-left", goal="bottom-right")).cost == 58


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


def test_without_pillow_the_error_says_how_to_add_it(monkeypatch):
    data = saved(draw())
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "astar_cli.parsers.picture.image", raising=False)
    with pytest.raises(MazeError, match=r"needs Pillow.*\[images\]"):
        parse(data)
