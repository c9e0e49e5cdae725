"""Colours: as flags name them, as messages list them, and how far apart two are."""

from __future__ import annotations

import re

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.options.reading import Symbols
from astar_cli.options.settings import AnyOption
from astar_cli.parsers.picture.masks import Mask

Colour = tuple[int, ...]  # red, green and blue, from 0 to 255
Pixels = NDArray[np.uint8]  # of any shape, with red, green and blue on the last axis
Levels = NDArray[np.uint8]  # a number from 0 to 255 for each pixel

SAME_COLOUR = 32  # the most by which a channel differs between two shades of one colour
COLOURED = 60  # the least chroma of a strong colour
TINTED = 30  # and of a pale one
CRISP_COLOURS = 32  # a picture with no more colours than this has neither blur nor noise

MAX_SAMPLES = 100_000  # pixels that are counted to find the main colours
MAX_CLUSTERS = 12
MAX_LISTED = 8
MIN_LISTED_SHARE = 0.003  # of a picture with blur or noise
MIN_LINE = 5  # pixels long
MIN_LINE_SHARE = 0.15  # of all the thin lines


def parse_colours(option: AnyOption, values: str) -> list[Colour]:
    """The colours that --wall or --floor names."""
    colours = []
    for value in values.replace(",", " ").split():
        if not re.fullmatch("#[0-9a-fA-F]{6}", value):
            sides = "dark, light or " if option is Symbols.floor else ""
            allowed = f"{sides}a colour such as '#1a2b3c'"
            raise MazeError(
                Message("for a picture {} is {}; not {}", option, allowed, quoted(value))
            )
        colours.append(tuple(bytes.fromhex(value[1:])))
    return colours


def as_hex(colour: Colour | Pixels) -> Message:
    return Message.colour("#" + bytes(colour).hex())


def rgb_pixels(picture: Image.Image) -> Pixels:
    return np.asarray(picture.convert("RGB"))


def is_crisp(picture: Image.Image) -> bool:
    """Whether a picture is drawn in a few flat colours."""
    return picture.getcolors(CRISP_COLOURS) is not None


def chroma(pixels: Pixels) -> Levels:
    """How far each pixel is from grey: its strongest channel less its weakest."""
    red, green, blue = np.moveaxis(pixels, -1, 0)
    strongest = np.maximum(np.maximum(red, green), blue)
    spread: Levels = strongest - np.minimum(np.minimum(red, green), blue)
    return spread


def difference(pixels: Pixels, colour: Colour | Pixels) -> Levels:
    """The largest difference, in any channel, between each pixel and a colour."""
    other = np.asarray(colour, np.uint8)
    red, green, blue = np.moveaxis(np.maximum(pixels, other) - np.minimum(pixels, other), -1, 0)
    largest: Levels = np.maximum(np.maximum(red, green), blue)
    return largest


def nearer_to(pixels: Pixels, these: list[Colour], those: list[Colour]) -> Mask:
    """Whether each pixel is at least as near to one of `these` colours as to any of `those`."""
    return _squared_distance(pixels, these) <= _squared_distance(pixels, those)


def _squared_distance(pixels: Pixels, colours: list[Colour]) -> NDArray[np.int32]:
    """From each pixel to the nearest of some colours."""
    least = np.full(pixels.shape[:-1], np.iinfo(np.int32).max, np.int32)
    for colour in colours:
        total = np.zeros_like(least)
        for channel, level in enumerate(colour):
            squares = (np.arange(256, dtype=np.int32) - level) ** 2
            total += squares[pixels[..., channel]]
        np.minimum(least, total, out=least)
    return least


def clusters(pixels: Pixels) -> list[tuple[Colour, float]]:
    """The commonest colours, each with the share of the pixels that are a shade of it."""
    sample = pixels.reshape(-1, 3)
    if len(sample) > MAX_SAMPLES:  # at random, since a stride could miss every line of a grid
        sample = sample[np.random.default_rng(0).integers(len(sample), size=MAX_SAMPLES)]
    codes = sample @ np.array([1 << 16, 1 << 8, 1])
    _, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
    shades = sample[firsts]
    found: list[tuple[Colour, float]] = []
    while counts.any() and len(found) < MAX_CLUSTERS:
        colour = shades[counts.argmax()]
        alike = difference(shades, colour) <= SAME_COLOUR
        found.append((tuple(colour.tolist()), float(counts[alike].sum() / len(sample))))
        counts[alike] = 0
    return sorted(found, key=lambda cluster: -cluster[1])


def main_colours(picture: Image.Image) -> list[Colour]:
    """The colours that a person would say a picture has, the commonest first."""
    pixels = rgb_pixels(picture)
    found = clusters(pixels)
    colours = [colour for colour, _ in found]
    if picture.getcolors(MAX_LISTED):
        return colours
    # The blur along an edge has colours of its own, but fills no area with them.
    flat = np.zeros(pixels.shape[:2], bool)
    flat[1:-1, 1:-1] = difference(pixels[:-2, :-2], pixels[2:, 2:]) <= SAME_COLOUR // 2
    flat[1:-1, 1:-1] &= difference(pixels[:-2, 2:], pixels[2:, :-2]) <= SAME_COLOUR // 2
    flat[1:-1, 1:-1] &= difference(pixels[1:-1, 1:-1], pixels[2:, 2:]) <= SAME_COLOUR // 2
    areas = [colour for colour, share in clusters(pixels[flat]) if share >= MIN_LISTED_SHARE]
    # Thin lines fill no area either. They are straight, or the darkest or lightest thing there is.
    levels = np.asarray(picture.convert("L"), np.int16)
    ruled = pixels[_thin_lines(levels) | _thin_lines(levels.T).T]
    least = max(MIN_LINE_SHARE * len(ruled), sum(levels.shape))
    lines = [colour for colour, share in clusters(ruled) if share * len(ruled) >= least]
    common = [colour for colour, share in found if share >= MIN_LISTED_SHARE] or colours
    listed: list[Colour] = []
    for colour in [common[0], min(common, key=sum), max(common, key=sum), *areas, *lines]:
        if not listed or difference(np.array(listed, np.uint8), colour).min() > SAME_COLOUR:
            listed.append(colour)
    return listed[:MAX_LISTED]


def _thin_lines(levels: NDArray[np.int16]) -> Mask:
    """The middles of the level lines that are darker than both their sides, or lighter."""
    sides = np.array([np.roll(levels, shift, axis=0) for shift in (-2, 2, -1, 1)])
    lines = np.zeros(levels.shape, bool)
    for rise in (sides - levels, levels - sides):
        lines |= (rise[:2] > SAME_COLOUR // 2).all(axis=0) & (rise[2:] >= 0).all(axis=0)
    long_lines: Mask = ndimage.minimum_filter1d(lines, MIN_LINE, axis=1)
    return long_lines


def colour_advice(picture: Image.Image, also: Colour | Pixels | None = None) -> str:
    """How to say which colours are wall and which are floor. `also` is one that must be listed."""
    colours = main_colours(picture)
    if also is not None and difference(np.array(colours, np.uint8), also).min() > SAME_COLOUR:
        colours.append(tuple(also))
    listed = Message.joined(" ", map(as_hex, colours))
    wall, floor = Symbols.wall.set_to("#rrggbb"), Symbols.floor.set_to("#rrggbb")
    return Message("name each main colour ({}) with {} or {}", listed, wall, floor)
