"""Pictures, read with Pillow. A pixel is a cell."""

from __future__ import annotations

import io
import warnings
from functools import partial

from PIL import Image, ImageChops, ImageFilter, ImageOps, UnidentifiedImageError

from astar_cli.errors import MazeError, printable
from astar_cli.maze import FLOOR, WALL, Look, Maze, check_size
from astar_cli.parsers.ends import Frame, place_ends
from astar_cli.parsers.source import Source
from astar_cli.parsers.spots import Spot, find_spots

# Lighter than the grey (205) that occupancy maps use for unknown ground.
NEAR_WHITE = 220
BLUR = 3  # pixels


def parse(source: Source) -> Maze:
    options = source.options
    if options.named:
        raise MazeError(
            "a picture has no characters; give ends as ROW,COL, and no --wall or --floor"
        )
    picture = decode(source.data)
    light = picture.convert("L")
    floor = _mask(light, NEAR_WHITE)
    darkest = next(level for level, pixels in enumerate(light.histogram()) if pixels)
    # Blur is lighter than the wall it surrounds, so the outline is taken from the dark core.
    dark = ImageChops.invert(_mask(light, min((darkest + 255) // 2, NEAR_WHITE)))
    spots, notes = find_spots(picture)
    for spot in spots:
        area = _area(spot, light)
        floor, dark = ImageChops.lighter(floor, area), ImageChops.subtract(dark, area)
    margin = _margin(dark, floor)
    if margin:
        floor = ImageChops.subtract(floor, margin)
        notes.append("left out the margin outside the outer wall")
    ground = floor.point(lambda level: FLOOR if level else WALL).tobytes()
    look = Look(picture=partial(decode, source.data))
    maze = Maze(picture.height, picture.width, ground, format="image", look=look, notes=notes)
    for end, spot, flag in zip(("start", "goal"), spots, (options.start, options.goals)):
        if not flag and maze.is_open(spot.middle):
            maze.notes.append("took the coloured spot at {},{} as the {}".format(*spot.middle, end))
            maze.start, maze.goals = (
                (spot.middle, ()) if end == "start" else (maze.start, (spot.middle,))
            )
    place_ends(maze, options, _frame(dark, floor))
    return maze


def decode(data: bytes) -> Image.Image:
    """The picture in RGB, upright, and laid on white."""
    limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None  # ours is checked instead
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            opened = Image.open(io.BytesIO(data), formats=["PNG", "BMP", "JPEG", "GIF", "PPM"])
            check_size(opened.height, opened.width)
            picture = ImageOps.exif_transpose(opened) or opened
            if picture.mode.startswith("I"):  # 16 bits a pixel
                picture = picture.convert("I").point(lambda level: level / 257).convert("L")
            if not picture.has_transparency_data:
                return picture.convert("RGB")
            white = Image.new("RGBA", picture.size, "white")
            return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    except (MazeError, MemoryError):
        raise
    except UnidentifiedImageError:
        raise MazeError("this is not a whole PNG, BMP, JPEG, GIF or PGM picture") from None
    except Exception as error:  # a damaged file can make Pillow raise nearly anything
        raise MazeError(
            f"the picture is damaged ({printable(str(error))}); save it again"
        ) from None
    finally:
        Image.MAX_IMAGE_PIXELS = limit


def _mask(channel: Image.Image, least: int) -> Image.Image:
    return channel.point(lambda level: 255 if level >= least else 0)


def _area(spot: Spot, light: Image.Image) -> Image.Image:
    """A spot with its blurred rim, but no wall that it touches."""
    area = Image.new("L", light.size)
    for row, left, right in spot.runs:
        area.paste(255, (left, row, right, row + 1))
    if len(spot.runs) <= BLUR:  # at a pixel a cell, what lies beside a spot is no rim
        return area
    rim = _mask(area.filter(ImageFilter.BoxBlur(2)), 1)
    return ImageChops.lighter(area, ImageChops.darker(rim, _mask(light, 128)))


def _margin(dark: Image.Image, floor: Image.Image) -> Image.Image | None:
    """The floor outside an outer wall of any convex shape, if there is such a wall."""
    across = _between_walls(dark)
    down = _between_walls(dark.transpose(Image.Transpose.TRANSPOSE))
    inside = ImageChops.lighter(across, down.transpose(Image.Transpose.TRANSPOSE))
    margin = ImageChops.subtract(floor, inside)
    corners = [(x, y) for x in (0, dark.width - 1) for y in (0, dark.height - 1)]
    if sum(bool(margin.getpixel(corner)) for corner in corners) < 2:
        return None
    core = _mask(ImageOps.expand(inside, 1).filter(ImageFilter.BoxBlur(1)), 255)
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
