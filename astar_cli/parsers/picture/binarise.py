"""Tell floor from wall by brightness, on white, grey, unevenly lit or dark ground."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from scipy import ndimage

from astar_cli.parsers.picture.decode import NEAR_WHITE
from astar_cli.parsers.picture.masks import Components, Mask

Levels = NDArray[np.uint8]

WHITE = 235  # paper this bright needs no correction
PALE = 200  # no dark floor is this bright, so a map's unknown ground is none
MID_GREY = 128
CRISP_LEVELS = 32  # a picture with no more greys than this has neither blur nor noise
NO_WALLS = 0.005  # the share of a picture that a few dots may darken
BLUR = 3  # pixels
SPECK = 30  # pixels; a faint mark that is smaller is noise
LOWER_THRESHOLDS = (190, 160, MID_GREY)
RIMS_ONLY = 0.98  # the share of what a lower threshold opens that must be blur

TILES = 24  # along a side, in which to sample the light
DEEPEST_SHADE = 0.4  # of the brightest paper; what is darker is not paper
SHADED_TILES = 0.1  # the share of the paper that makes the light uneven
EVEN = 3  # levels
PHOTO_THRESHOLD = 200  # grain and soft shadows need more room than white paper does
DARK_THRESHOLD = 180


class Binarisation(NamedTuple):
    """A picture as if it were drawn in black on white."""

    lightness: Levels
    threshold: int  # the least lightness of floor
    note: str | None = None
    noisy: bool = False

    def walls(self) -> Mask:
        walls = self.lightness < self.threshold
        if not self.noisy:
            return walls
        marks = Components(walls, diagonals=True)
        return marks.where((marks.areas >= SPECK) | (marks.within(self.lightness < MID_GREY) > 0))

    def sharper(self) -> Iterator[Binarisation]:
        """Lower thresholds that shave the blur off the walls, and neither lose nor break one."""
        if not self.noisy:
            return
        walls = self.walls()
        pieces = Components(walls, diagonals=True).count
        for threshold in (lower for lower in LOWER_THRESHOLDS if lower < self.threshold):
            binary = self._replace(threshold=threshold)
            thinner = binary.walls()
            blur = ndimage.maximum_filter(thinner, 2 * BLUR + 1)
            if blur[walls].mean() < RIMS_ONLY or Components(thinner, diagonals=True).count > pieces:
                return
            yield binary


def light_floor(picture: Image.Image, threshold: int | None) -> Binarisation:
    """The reading in which walls are darker than the paper."""
    grey = picture.convert("L")
    levels = np.asarray(grey)
    if threshold is not None:
        return Binarisation(levels, threshold)
    if grey.mode != picture.mode and (levels < NEAR_WHITE).mean() < NO_WALLS:
        grey = reduce(ImageChops.darker, picture.split())  # in which yellow is dark too
        levels = np.asarray(grey)
    noisy = not is_crisp(grey)
    if noisy and (light := _uneven_light(levels)) is not None:
        return Binarisation(_scaled(levels, light), PHOTO_THRESHOLD, "evened out the light", noisy)
    histogram = np.array(grey.histogram())
    split = _otsu(histogram)
    paper = split + int(histogram[split:].argmax())
    white = levels >= (WHITE if noisy else NEAR_WHITE)
    if paper >= WHITE or (ndimage.minimum_filter(white, 2 * BLUR + 1) if noisy else white).any():
        return Binarisation(levels, NEAR_WHITE, None, noisy)
    note = f"read the ground, of brightness {paper}, as floor"
    return Binarisation(_scaled(levels, paper), NEAR_WHITE, note, noisy)


def dark_floor(picture: Image.Image, threshold: int | None) -> Binarisation:
    """The reading in which walls are whatever stands out from the dark ground."""
    grey, note = picture.convert("L"), "read the dark ground as floor"
    levels = np.asarray(grey)
    if threshold is not None:
        return Binarisation(255 - levels, 256 - threshold, note)
    channels = np.atleast_3d(np.asarray(picture))
    dark = levels < _otsu(np.array(grey.histogram()))
    contrast = np.zeros_like(levels)
    for channel in np.moveaxis(channels, 2, 0):
        ground = np.uint8(np.bincount(channel[dark], minlength=1).argmax())
        contrast = np.maximum(contrast, np.maximum(channel, ground) - np.minimum(channel, ground))
    histogram = np.bincount(contrast.ravel(), minlength=256)
    split = _otsu(histogram)
    ink = split + int(histogram[split:].argmax())
    return Binarisation(255 - _scaled(contrast, ink), DARK_THRESHOLD, note, not is_crisp(grey))


def light_parts(picture: Image.Image) -> Mask:
    """The lighter of the two classes into which the pixels fall, and whatever is pale."""
    grey = picture.convert("L")
    return np.asarray(grey) >= min(_otsu(np.array(grey.histogram())), PALE)


def is_crisp(picture: Image.Image) -> bool:
    return picture.getcolors(CRISP_LEVELS) is not None


def _otsu(histogram: NDArray[np.intp]) -> int:
    """The first level of the lighter class, by Otsu's method."""
    counts, sums = histogram.cumsum(dtype=float), (histogram * np.arange(256.0)).cumsum()
    sizes = np.maximum(counts * (counts[-1] - counts), 1)
    return int(((sums[-1] * counts / counts[-1] - sums) ** 2 / sizes)[:-1].argmax()) + 1


def _scaled(levels: Levels, full: int | NDArray[np.float32]) -> Levels:
    """The levels, stretched so that `full` becomes 255."""
    return np.minimum(levels * (np.float32(255) / np.maximum(full, 1)), 255).astype(np.uint8)


def _uneven_light(levels: Levels) -> NDArray[np.float32] | None:
    """The brightness of the paper at each pixel, if it changes by degrees across the picture."""
    side = max(levels.shape) // TILES
    if min(levels.shape) < side or side <= BLUR:
        return None
    rows, cols = (length // side for length in levels.shape)
    tiles = levels[: rows * side, : cols * side].reshape(rows, side, cols, side)
    light = np.percentile(tiles, 90, axis=(1, 3)).astype(np.float32)
    darkest = DEEPEST_SHADE * light.max()
    paper = light[light > darkest]
    shaded = paper[paper < WHITE]
    # Flat greys, such as a map's unknown ground or a window's panels, are no shade.
    if (
        not shaded.size
        or (abs(shaded - np.median(shaded)) > EVEN).sum() <= SHADED_TILES * paper.size
    ):
        return None
    light = np.maximum(ndimage.grey_closing(light, 5, mode="nearest"), darkest)
    return np.asarray(Image.fromarray(light).resize(levels.shape[::-1], Image.Resampling.BILINEAR))
