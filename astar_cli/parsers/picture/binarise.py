"""Binarisation: tell floor from wall by named colours, or by brightness on any ground."""

from __future__ import annotations

import math
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from scipy import ndimage

from astar_cli.errors import MazeError, Message
from astar_cli.options.reading import Reading, Symbols
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.picture.colours import (
    Colour,
    Levels,
    Pixels,
    as_hex,
    colour_advice,
    is_crisp,
    nearer_to,
    parse_colours,
)
from astar_cli.parsers.picture.decode import NEAR_WHITE, is_white_on_clear, opaque
from astar_cli.parsers.picture.masks import Components, Mask, between
from astar_cli.parsers.picture.outline import winding_walls

WHITE = 235  # paper this bright needs no correction
PALE = 200  # no dark floor is this bright, so a map's unknown ground is none
MID_GREY = 128
NO_WALLS = 0.005  # the share of a picture that a few dots may darken
BLUR = 3  # pixels
SPECK = 30  # pixels; a faint mark that is smaller is noise
FLAT_GREY = 0.03  # the least share of a picture that a floor of one grey covers
STRAY_WHITE = 0.05  # the share of such a floor that white marks may cover

LIGHT_SAMPLES = 24  # along a side: the patches in which the light is measured
DEEPEST_SHADE = 0.4  # of the brightest paper; what is darker is not paper
SHADED_SHARE = 0.1  # the share of the paper that makes the light uneven
EVEN_LIGHT = 3  # levels
PHOTO_THRESHOLD = 200  # grain and soft shadows need more slack than white paper does
DARK_THRESHOLD = 180
UNEVEN_LIGHT = "evened out the light"


class FloorFlags(NamedTuple):
    """What --floor, --wall and --threshold say about a picture."""

    side: str | None  # "light" or "dark"
    threshold: int | None
    wall_colours: list[Colour]
    floor_colours: list[Colour]

    @classmethod
    def checked(cls, options: ReadOptions, picture: Image.Image) -> FloorFlags:
        side = options.floor.lower() if options.floor.lower() in ("dark", "light") else None
        walls = parse_colours(Symbols.wall, options.wall)
        floors = [] if side else parse_colours(Symbols.floor, options.floor)
        if not walls and not floors:
            if side is None and is_white_on_clear(picture):
                side = "dark"
            threshold = None if options.threshold is None else math.ceil(options.threshold)
            return cls(side, threshold, [], [])
        if not (walls and floors):
            problem = "a picture needs the colours of both its walls and its floor"
            raise MazeError(problem, colour_advice(opaque(picture)))
        if options.threshold is not None:
            problem = Message("{} does not apply when colours are named", Reading.threshold)
            raise MazeError(problem, "leave it out")
        if both := set(walls) & set(floors):
            colour = as_hex(min(both))
            problem = Message("{} is named by both {} and {}", colour, Symbols.wall, Symbols.floor)
            raise MazeError(problem, "keep one")
        return cls(None, None, walls, floors)

    @property
    def names_colours(self) -> bool:
        return bool(self.wall_colours)

    @property
    def is_exact(self) -> bool:
        """Whether the flags say of every shade which side it is on."""
        return self.names_colours or self.threshold is not None


class Binarisation(NamedTuple):
    """A picture as if it were drawn in black on white, and the threshold between the two."""

    lightness: Levels
    threshold: int  # the least lightness of floor
    note: str | None = None  # what was guessed, if the ground is not plain white
    noisy: bool = False
    is_dark: bool = False  # whether the floor is the dark ground

    @classmethod
    def of(cls, walls: Mask, note: str | None = None) -> Binarisation:
        return cls(np.where(walls, np.uint8(0), np.uint8(255)), MID_GREY, note)

    def darker(self) -> Mask:
        """What is darker than the threshold."""
        return self.lightness < self.threshold

    def walls(self) -> Mask:
        """What is darker than the threshold, less the faint specks that noise leaves."""
        walls = self.darker()
        if not self.noisy:
            return walls
        marks = Components(walls, diagonals=True)
        is_dark = marks.overlap(self.lightness < MID_GREY) > 0
        return marks.select((marks.areas >= SPECK) | is_dark)


def named_walls(pixels: Pixels, flags: FloorFlags) -> Mask:
    """The pixels whose nearest named colour is a wall's."""
    return nearer_to(pixels, flags.wall_colours, flags.floor_colours)


def light_floor(picture: Image.Image, threshold: int | None) -> Binarisation:
    """The binarisation in which walls are darker than the paper."""
    grey = picture.convert("L")
    levels = np.asarray(grey)
    if threshold is not None:
        return Binarisation(levels, threshold)
    if grey.mode != picture.mode and (levels < NEAR_WHITE).mean() < NO_WALLS:
        grey = reduce(ImageChops.darker, picture.split())  # in which yellow is dark too
        levels = np.asarray(grey)
    noisy = not is_crisp(grey)
    if noisy and (light := _uneven_light(levels)) is not None:
        return Binarisation(_scaled(levels, light), PHOTO_THRESHOLD, UNEVEN_LIGHT, noisy)
    histogram = np.array(grey.histogram())
    split = _otsu(histogram)
    paper = split + int(histogram[split:].argmax())
    white = levels >= (WHITE if noisy else NEAR_WHITE)
    if paper < WHITE and noisy:  # a few bright pixels are no paper
        white = ndimage.minimum_filter(white, 2 * BLUR + 1)
    if grey_floor := _grey_floor(levels, histogram):
        paper = grey_floor
    elif paper >= WHITE or white.any():
        return Binarisation(levels, NEAR_WHITE, None, noisy)
    note = f"read the ground, of brightness {paper}, as floor"
    return Binarisation(_scaled(levels, paper), NEAR_WHITE, note, noisy)


def _grey_floor(levels: Levels, histogram: NDArray[np.intp]) -> int | None:
    """The brightness of a maze's floor, if that is grey and any white is only the window round it.

    An occupancy map differs: it has its white among the black walls, and its grey round them.
    """
    if not histogram[:NEAR_WHITE].any() or not histogram[NEAR_WHITE:].any():
        return None
    split = _otsu(histogram[:NEAR_WHITE])
    grey = split + int(histogram[split:NEAR_WHITE].argmax())
    if histogram[grey] < FLAT_GREY * levels.size:
        return None
    walls = winding_walls(Components(levels < split, diagonals=True))
    if walls is None:
        return None
    ground = levels[between(walls) & (levels >= split)]
    return grey if (ground >= NEAR_WHITE).sum() < STRAY_WHITE * ground.size else None


def dark_floor(picture: Image.Image, threshold: int | None) -> Binarisation:
    """The binarisation in which walls are whatever stands out from the dark ground."""
    grey, note = picture.convert("L"), "read the dark ground as floor"
    levels = np.asarray(grey)
    if threshold is not None:
        return Binarisation(255 - levels, 256 - threshold, note, is_dark=True)
    channels = np.atleast_3d(np.asarray(picture))
    dark = levels < _otsu(np.array(grey.histogram()))
    contrast = np.zeros_like(levels)
    for channel in np.moveaxis(channels, 2, 0):
        ground = np.uint8(np.bincount(channel[dark], minlength=1).argmax())
        contrast = np.maximum(contrast, np.maximum(channel, ground) - np.minimum(channel, ground))
    histogram = np.bincount(contrast.ravel(), minlength=256)
    split = _otsu(histogram)
    wall_contrast = split + int(histogram[split:].argmax())
    lightness = 255 - _scaled(contrast, wall_contrast)
    return Binarisation(lightness, DARK_THRESHOLD, note, not is_crisp(grey), is_dark=True)


def light_pixels(picture: Image.Image) -> Mask:
    """The lighter of the two classes into which the pixels fall, and whatever is pale."""
    grey = picture.convert("L")
    return np.asarray(grey) >= min(_otsu(np.array(grey.histogram())), PALE)


def _otsu(histogram: NDArray[np.intp]) -> int:
    """The first level of the lighter class, by Otsu's method."""
    levels = np.arange(len(histogram), dtype=float)
    counts, sums = histogram.cumsum(dtype=float), (histogram * levels).cumsum()
    sizes = np.maximum(counts * (counts[-1] - counts), 1)
    return int(((sums[-1] * counts / counts[-1] - sums) ** 2 / sizes)[:-1].argmax()) + 1


def _scaled(levels: Levels, full: int | NDArray[np.float32]) -> Levels:
    """The levels, stretched so that `full` becomes 255."""
    return np.minimum(levels * (np.float32(255) / np.maximum(full, 1)), 255).astype(np.uint8)


def _uneven_light(levels: Levels) -> NDArray[np.float32] | None:
    """The brightness of the paper at each pixel, if it changes by degrees across the picture."""
    side = max(levels.shape) // LIGHT_SAMPLES
    if min(levels.shape) < side or side <= BLUR:
        return None
    rows, cols = (length // side for length in levels.shape)
    patches = levels[: rows * side, : cols * side].reshape(rows, side, cols, side)
    light = np.percentile(patches, 90, axis=(1, 3)).astype(np.float32)
    darkest = DEEPEST_SHADE * light.max()
    paper = light[light > darkest]
    shaded = paper[paper < WHITE]
    # Flat greys, such as a map's unknown ground or a window's panels, are no shade.
    graded = (abs(shaded - np.median(shaded)) > EVEN_LIGHT).sum() if shaded.size else 0
    if graded <= SHADED_SHARE * paper.size:
        return None
    light = np.maximum(ndimage.grey_closing(light, 5, mode="nearest"), darkest)
    return np.asarray(Image.fromarray(light).resize(levels.shape[::-1], Image.Resampling.BILINEAR))
