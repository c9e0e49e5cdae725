"""Paint pictures with Pillow: one as a PNG, or several as a GIF."""

import io
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from astar_cli.buffers import byte_table
from astar_cli.render.font import BASELINE, FONT_FILE, in_font
from astar_cli.render.shapes import Dot, Ground, Picture, Point, Polygons, Polyline, Text
from astar_cli.render.theme import PAINTS, PART_WALL, WHITE, Role

FRAME_MS, LAST_FRAME_MS = 60, 2000
# Browsers slow down a shorter frame, and a GIF cannot hold a longer one.
SHORTEST_FRAME_MS, LONGEST_FRAME_MS = 20, 600_000

_PALETTE = bytes.fromhex("".join(PAINTS[code].fill[1:] for code in sorted(PAINTS)))
_SHADES = byte_table(dict.fromkeys((Role.WALL, Role.FLOOR, *PART_WALL), 0), default=255)
_ALL_BUT_FLOOR = byte_table({Role.FLOOR: 0}, default=255)


def png(picture: Picture) -> bytes:
    return encoded(_image(picture))


def gif(pictures: Iterable[Picture], speed: float) -> bytes:
    """A looping film of pictures of one size. It lingers on the last."""
    first, *others = (_image(picture).quantize() for picture in pictures)
    frame_ms = round(min(max(SHORTEST_FRAME_MS, FRAME_MS / speed), LONGEST_FRAME_MS))
    durations = [frame_ms] * len(others) + [LAST_FRAME_MS]
    stream = io.BytesIO()
    first.save(stream, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return stream.getvalue()


def encoded(image: Image.Image) -> bytes:
    """The bytes of a PNG file."""
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def original_image(ground: Ground) -> Image.Image:
    """The image that the maze was read from, with a pixel for each block of `ground`."""
    assert ground.original is not None
    image: Image.Image = ground.original().convert("RGB")
    return image.resize((len(ground.xs) - 1, len(ground.ys) - 1), Image.Resampling.BOX)


def _image(picture: Picture) -> Image.Image:
    image = Image.new("RGB", (picture.width, picture.height), WHITE)
    _paint(picture, image, 0, 0)
    return image


def _paint(picture: Picture, image: Image.Image, left: int, top: int) -> None:
    pen = ImageDraw.Draw(image)

    def moved(point: Point) -> Point:
        return point[0] + left, point[1] + top

    for shape in picture.shapes:
        if isinstance(shape, Ground):
            _paste_ground(shape, image, (left, top))
        elif isinstance(shape, Polygons):
            for corners in shape.each():
                pen.polygon(list(map(moved, corners)), shape.colour, shape.outline)
        elif isinstance(shape, Polyline):
            joint = "curve" if shape.width > 2 else None
            pen.line(list(map(moved, shape.points)), shape.colour, shape.width, joint)
        elif isinstance(shape, Dot):
            (x, y), radius = moved(shape.centre), shape.radius
            draw = pen.rectangle if shape.is_square else pen.ellipse
            draw((x - radius, y - radius, x + radius, y + radius), shape.colour, shape.outline)
        elif isinstance(shape, Text):
            (x, y), font = moved(shape.place), _font(max(1, round(shape.size)))
            place, anchor = (x, y + BASELINE * shape.size), "ms" if shape.is_centred else "ls"
            pen.text(place, in_font(shape.text), shape.colour, font, anchor=anchor)
        else:
            x, y = moved(shape.corner)
            _paint(shape.picture, image, round(x), round(y))


@lru_cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # Not every machine has the other engine, and the same input must give the same picture.
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def _paste_ground(ground: Ground, image: Image.Image, corner: tuple[int, int]) -> None:
    """The filled blocks. Plain floor is left as it is, or shows the original image."""
    size, pixels = (ground.xs[-1], ground.ys[-1]), _magnified(ground)
    if ground.original:
        image.paste(original_image(ground).resize(size, Image.Resampling.NEAREST), corner)
    blocks = Image.frombytes("P", size, pixels)
    blocks.putpalette(_PALETTE)
    mask = pixels.translate(_SHADES if ground.original else _ALL_BUT_FLOOR)
    image.paste(blocks, corner, Image.frombytes("L", size, mask))


def _magnified(ground: Ground) -> bytes:
    """The code of each pixel."""
    if ground.xs[-1] * ground.ys[-1] == len(ground.codes):
        return bytes(ground.codes)
    width = len(ground.xs) - 1
    block_of_pixel = [col for col, edges in enumerate(pairwise(ground.xs)) for _ in range(*edges)]
    pixels = bytearray()
    for row, (top, bottom) in enumerate(pairwise(ground.ys)):
        codes = ground.codes[row * width : (row + 1) * width]
        pixels += bytes(map(codes.__getitem__, block_of_pixel)) * (bottom - top)
    return bytes(pixels)
