"""Pictures, read with Pillow. A pixel is a cell."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PIL import Image, ImageChops, ImageFilter, ImageOps, UnidentifiedImageError

from astar_cli.appearance import Appearance
from astar_cli.errors import MazeError, printable
from astar_cli.maze import FLOOR, WALL, Maze, check_size
from astar_cli.parsers.ends import given_cells, place_ends
from astar_cli.parsers.picture.outline import BLUR, at_least, find_outline
from astar_cli.parsers.picture.spots import Spot, find_spots
from astar_cli.parsers.signatures import PICTURES
from astar_cli.parsers.source import ReadOptions, Source

# Lighter than the grey (205) that occupancy maps use for unknown ground.
NEAR_WHITE = 220


@contextmanager
def _our_size_limit() -> Iterator[None]:
    """Lift Pillow's limit, which is lower than the one that `decode` checks."""
    limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        yield
    finally:
        Image.MAX_IMAGE_PIXELS = limit


@_our_size_limit()
def parse(source: Source) -> Maze:
    options = source.options
    if options.named:
        raise MazeError(
            "a picture has no characters; give ends as ROW,COL, and no --wall or --floor"
        )
    picture = decode(source.data)
    light = picture.convert("L")
    floor = at_least(light, NEAR_WHITE)
    darkest = next(level for level, pixels in enumerate(light.histogram()) if pixels)
    # Blur is lighter than the wall it surrounds, so the outline is taken from the dark core.
    dark = ImageChops.invert(at_least(light, min((darkest + 255) // 2, NEAR_WHITE)))
    maze = Maze(
        picture.height, picture.width, bytes(picture.height * picture.width), format="image"
    )
    spots = _marks(find_spots(picture, maze.notes), maze, options)
    for spot in spots:
        area = _area(spot, light)
        floor, dark = ImageChops.lighter(floor, area), ImageChops.subtract(dark, area)
    margin, frame = find_outline(dark, floor)
    if margin:
        floor = ImageChops.subtract(floor, margin)
        maze.notes.append("left out the margin outside the outer wall")
        for row, col in given_cells(maze, options):
            if maze.contains((row, col)) and margin.getpixel((col, row)):
                raise MazeError(f"{row},{col} is outside the outer wall; give a cell within it")
    maze.ground = floor.point(lambda level: FLOOR if level else WALL).tobytes()
    maze.appearance = Appearance(picture=partial(decode, source.data))
    _place_spots(spots, maze, options)
    place_ends(maze, options, frame=frame, marked=(cell for spot in spots for cell in spot.cells()))
    return maze


def _marks(spots: list[Spot], maze: Maze, options: ReadOptions) -> list[Spot]:
    """Two spots are marks, as is a lone one if an end is missing. Others are obstacles."""
    if len(spots) == 2 or (len(spots) == 1 and not (options.start and options.goals)):
        return spots
    marks = [spot for spot in spots if spot.holds_any(given_cells(maze, options))]
    if len(marks) < len(spots):
        maze.notes.append(f"read coloured spots as walls ({len(spots) - len(marks)})")
    return marks


def _place_spots(spots: list[Spot], maze: Maze, options: ReadOptions) -> None:
    given = given_cells(maze, options)
    ends = [end for end, flag in (("start", options.start), ("goal", options.goals)) if not flag]
    free = [spot.middle for spot in spots if not spot.holds_any(given)]
    for end, cell in zip(ends, free[-1:] if ends == ["goal"] else free):
        if maze.is_open(cell):
            maze.notes.append(f"took the coloured spot at {cell[0]},{cell[1]} as the {end}")
            maze.start, maze.goals = (cell, ()) if end == "start" else (maze.start, (cell,))


@_our_size_limit()
def decode(data: bytes) -> Image.Image:
    """The picture in RGB, upright, and laid on white."""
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
        raise MazeError(f"this is not a whole picture in {PICTURES}") from None
    except Exception as error:  # a damaged file can make Pillow raise nearly anything
        raise MazeError(
            f"the picture is damaged ({printable(str(error))}); save it again"
        ) from None


def _area(spot: Spot, light: Image.Image) -> Image.Image:
    """A spot with its blurred rim, but no wall that it touches."""
    area = Image.new("L", light.size)
    for row, left, right in spot.runs:
        area.paste(255, (left, row, right, row + 1))
    if len(spot.runs) <= BLUR:  # at a pixel a cell, what lies beside a spot is no rim
        return area
    rim = at_least(area.filter(ImageFilter.BoxBlur(2)), 1)
    return ImageChops.lighter(area, ImageChops.darker(rim, at_least(light, 128)))
