"""Bytes to pixels, with Pillow."""

from __future__ import annotations

import io
from importlib import import_module

import numpy as np
from PIL import ExifTags, Image, ImageOps

from astar_cli.errors import MazeError, printable
from astar_cli.model.maze import check_size
from astar_cli.parsers.signatures import PICTURES, picture_plugin

# Lighter than the grey (205) that occupancy maps use for unknown ground.
NEAR_WHITE = 220
# Transparent pixels of this grey are the unknown ground of a map that Nav2 saved.
UNKNOWN_GREYS = (127, 128, 205)
WHITE_SHARE = 0.9  # the share of what is drawn on a clear ground that makes it a white drawing
UNSIGNED = 1  # the SampleFormat of a TIFF that is a picture


def decode(data: bytes, *, exif: bool = True) -> Image.Image:
    """The picture as 8-bit L, RGB or RGBA; with `exif`, rotated as its orientation tag says."""
    plugin = picture_plugin(data)
    if plugin is None:
        raise MazeError(f"this is not a picture in {PICTURES}")
    try:
        if plugin == "Tiff" and _holds_measurements(data):
            raise MazeError(
                "this TIFF holds floats or signed numbers, as a raster of costs or heights does",
                "if it is a picture, save it with 8 unsigned bits a pixel",
                "if it holds costs, load it as an array in Python and use Maze.from_rows",
            )
        # Image.open has a lower size limit than ours, which only a global setting would lift.
        reader = getattr(import_module(f"PIL.{plugin}ImagePlugin"), f"{plugin}ImageFile")
        picture: Image.Image = reader(io.BytesIO(data))
        check_size(picture.height, picture.width)
        if exif:
            ImageOps.exif_transpose(picture, in_place=True)
        elif plugin == "Tiff" and picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            # Pillow always turns a TIFF, so its pixels cannot be had as they are stored.
            problem = "this TIFF has an orientation tag, which would turn or flip the map"
            raise MazeError(problem, "remove the tag")
        if picture.mode.startswith("I"):  # 16 bits a pixel
            return picture.convert("I").point(lambda level: level / 257).convert("L")
        if picture.has_transparency_data:
            return picture.convert("RGBA")
        return picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    except (MazeError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise MazeError("the picture is too large for its format", "save it as a PNG") from None
    except Exception as error:  # a damaged file can make Pillow raise nearly anything
        problem = f"the picture is damaged ({printable(str(error))})"
        raise MazeError(problem, "save it again") from None


def _holds_measurements(tiff: bytes) -> bool:
    """Read from the tags, since Pillow cannot open every kind of float."""
    tags = Image.Exif()
    tags.load_from_fp(io.BytesIO(tiff))
    return bool(np.any(np.not_equal(tags.get(ExifTags.Base.SampleFormat, UNSIGNED), UNSIGNED)))


def is_white_on_clear(picture: Image.Image) -> bool:
    """Whether all that is drawn on a transparent ground is white."""
    if picture.mode != "RGBA":
        return False
    drawn = np.asarray(picture.getchannel("A")) >= 128
    white = drawn & (np.asarray(picture.convert("L")) >= NEAR_WHITE)
    return not drawn.all() and bool(white.sum() > WHITE_SHARE * drawn.sum())


def opaque(picture: Image.Image) -> Image.Image:
    """The picture laid on a ground against which it shows: white, unless it is white itself."""
    if picture.mode != "RGBA":
        return picture
    pixels = np.asarray(picture)
    clear = pixels[pixels[..., 3] == 0, :3]
    is_map = clear.size and clear.min() == clear.max() and clear.min() in UNKNOWN_GREYS
    if is_map and (pixels[..., :3].min(axis=2) >= NEAR_WHITE).any():
        return picture.convert("RGB")
    ground = Image.new("RGBA", picture.size, "black" if is_white_on_clear(picture) else "white")
    return Image.alpha_composite(ground, picture).convert("RGB")


def as_shown(data: bytes, *, exif: bool = True) -> Image.Image:
    """The picture to draw a route on."""
    return opaque(decode(data, exif=exif)).convert("RGB")
