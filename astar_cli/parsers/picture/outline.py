"""Find the outer wall of a maze in a picture. A mask here is 255 where it holds, and else 0."""

import re

from PIL import Image, ImageChops, ImageFilter, ImageOps

from astar_cli.parsers.ends import Frame

BLUR = 3  # pixels


def find_outline(dark: Image.Image, floor: Image.Image) -> tuple[Image.Image | None, Frame | None]:
    """The floor outside the outer wall, if there is any, and where that wall runs."""
    for walls in (_main_figure(dark), dark):
        if walls and (margin := _margin(walls, floor)):
            return margin, _frame(walls, floor)
    return None, _frame(dark, floor)


def at_least(channel: Image.Image, least: int) -> Image.Image:
    return channel.point(lambda level: 255 if level >= least else 0)


def _main_figure(dark: Image.Image) -> Image.Image | None:
    """The dark pixels without the captions, specks or picture frame that stand clear of them."""
    box = (0, 0, *dark.size)
    if min(dark.size) > 10 * BLUR and all(
        dark.getpixel((x, y)) for x in (0, dark.width - 1) for y in (0, dark.height - 1)
    ):
        box = (BLUR, BLUR, dark.width - BLUR, dark.height - BLUR)
    inner = box
    for axis in (1, 0, 1):
        bands = re.finditer(b"\x01+", bytes(dark.crop(box).getprojection()[axis]))
        begin, end = max((band.span() for band in bands), key=lambda s: s[1] - s[0], default=(0, 0))
        edges = list(box)
        edges[axis], edges[axis + 2] = box[axis] + begin, box[axis] + end
        box = (edges[0], edges[1], edges[2], edges[3])
    touches_frame = inner[0] > 0 and any(edge == limit for edge, limit in zip(box, inner))
    if box == dark.getbbox() or touches_frame or 2 * _count(dark.crop(box)) <= _count(dark):
        return None
    figure = Image.new("L", dark.size)
    figure.paste(dark.crop(box), box)
    return figure


def _margin(dark: Image.Image, floor: Image.Image) -> Image.Image | None:
    """The floor outside an outer wall of any convex shape, if there is such a wall."""
    across = _between_walls(dark)
    down = _between_walls(dark.transpose(Image.Transpose.TRANSPOSE))
    inside = ImageChops.lighter(across, down.transpose(Image.Transpose.TRANSPOSE))
    margin = ImageChops.subtract(floor, inside)
    corners = [(x, y) for x in (0, dark.width - 1) for y in (0, dark.height - 1)]
    if sum(not inside.getpixel(corner) for corner in corners) < 2 or not margin.getbbox():
        return None
    core = at_least(ImageOps.expand(inside, 1).filter(ImageFilter.BoxBlur(1)), 255)
    outline = ImageChops.subtract(inside, ImageOps.crop(core, 1))
    gaps, enclosed = ImageChops.darker(outline, floor), ImageChops.darker(inside, floor)
    is_wall = 5 * _count(gaps) <= _count(outline) and 5 * _count(enclosed) >= _count(inside) > 0
    return margin if is_wall else None


def _between_walls(dark: Image.Image) -> Image.Image:
    """Each row, filled from its first dark pixel to its last."""
    pixels, filled = dark.tobytes(), bytearray(dark.width * dark.height)
    for top in range(0, len(pixels), dark.width):
        first, last = (
            pixels.find(255, top, top + dark.width),
            pixels.rfind(255, top, top + dark.width),
        )
        if first >= 0:
            filled[first : last + 1] = b"\xff" * (last + 1 - first)
    return Image.frombytes("L", dark.size, bytes(filled))


def _frame(dark: Image.Image, floor: Image.Image) -> Frame | None:
    """The outer wall: on each side, the most solid of the outermost few lines of pixels."""
    box = dark.getbbox()
    if box is None:
        return None
    left, top, right, bottom = box
    depths = range(min(BLUR, 1 + min(right - left, bottom - top) // 50))

    def inset(strips: list[tuple[int, int, int, int]]) -> int:
        return min(depths, key=lambda depth: _count(floor.crop(strips[depth])))

    return (
        top + inset([(left, top + d, right, top + d + 1) for d in depths]),
        left + inset([(left + d, top, left + d + 1, bottom) for d in depths]),
        bottom - 1 - inset([(left, bottom - d - 1, right, bottom - d) for d in depths]),
        right - 1 - inset([(right - d - 1, top, right - d, bottom) for d in depths]),
    )


def _count(mask: Image.Image) -> int:
    return mask.histogram()[255]
