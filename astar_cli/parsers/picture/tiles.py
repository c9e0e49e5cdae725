"""Boards of coloured tiles with grid lines between them, as grid visualisers draw."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from astar_cli.directions import Cell
from astar_cli.parsers.picture.colours import (
    COLOURED,
    SAME_COLOUR,
    Levels,
    Pixels,
    chroma,
    clusters,
    difference,
    rgb_pixels,
)
from astar_cli.parsers.picture.masks import Box, Components, Edges, Mask

SEARCHED_GREYS = 3  # tiles are sought in this many of the commonest greys
MIN_GREY_SHARE = 0.04  # of the picture
SAME_GREY = 20  # levels
MIN_TILES = 6
MIN_TILE = 5  # pixels across
SOLID = 0.82  # the least share of its box that a tile fills; a disc fills 0.79
TOLERANCE = 0.3  # of a tile: how far its size or its place may be off
MAX_LINE = 0.35  # of a tile: the width of a grid line

SAMPLES = 9  # along each side of a tile
INSET = 0.2  # of a tile: the border in which it is not sampled
MARKED = 0.04  # the share of a tile's samples that a letter or a sprite covers at least
MIXED = 0.4  # with more of it covered, a tile has no one colour
MAX_MIXED = 0.15  # the share of the tiles that may be mixed
HEAVIER = 1.6  # how many times as heavy as the rest of its grid line a wall is
LINE_NOISE = 40  # levels times pixels


class Board(NamedTuple):
    """A grid of tiles. `edges` are the pixels at which its rows, and its columns, meet."""

    edges: tuple[Edges, Edges]
    colours: Pixels
    marked: Mask  # the tiles with something drawn on them

    @property
    def box(self) -> Box:
        rows, cols = self.edges
        return slice(rows[0], rows[-1]), slice(cols[0], cols[-1])

    def tile_box(self, tile: Cell) -> Box:
        (rows, cols), (row, col) = self.edges, tile
        return slice(rows[row], rows[row + 1]), slice(cols[col], cols[col + 1])

    def tile_at(self, pixel: Cell) -> Cell | None:
        row, col = (int(np.searchsorted(self.edges[i], pixel[i], "right")) - 1 for i in (0, 1))
        height, width = self.marked.shape
        return (row, col) if 0 <= row < height and 0 <= col < width else None

    def as_pixels(self, tiles: Mask, shape: tuple[int, ...]) -> Mask:
        """A mask of tiles as a mask of the whole picture."""
        heights, widths = map(np.diff, self.edges)
        pixels = np.zeros(shape, bool)
        pixels[self.box] = tiles.repeat(heights, axis=0).repeat(widths, axis=1)
        return pixels


def find_board(picture: Image.Image) -> Board | None:
    """The board in a picture, if grid lines part it into equal tiles."""
    rectangles = _solid_rectangles(picture.convert("L"))
    if len(rectangles) < MIN_TILES:
        return None
    sizes = rectangles[:, 2:] - rectangles[:, :2]
    usual = np.median(sizes, axis=0)
    is_tile = (abs(sizes - usual) <= TOLERANCE * usual).all(axis=1)
    if is_tile.sum() < MIN_TILES:
        return None
    tiles = rectangles[is_tile]
    rows = _grid_lines(tiles[:, 0], tiles[:, 2], picture.height)
    cols = _grid_lines(tiles[:, 1], tiles[:, 3], picture.width)
    if rows is None or cols is None:
        return None
    samples = rgb_pixels(picture)[
        _sample_places(rows)[:, None, :, None], _sample_places(cols)[:, None]
    ]
    samples = samples.reshape(len(rows) - 1, len(cols) - 1, -1, 3)
    colours = np.median(samples, axis=2).astype(np.uint8)
    is_mark = difference(samples, colours[:, :, None]) > 2 * SAME_COLOUR
    covered = is_mark.mean(axis=2)

    outlined = np.zeros(covered.shape, bool)
    centres = (tiles[:, :2] + tiles[:, 2:]) // 2
    outlined[rows.searchsorted(centres[:, 0]) - 1, cols.searchsorted(centres[:, 1]) - 1] = True
    neighbours = (outlined[1:] & outlined[:-1]).sum() + (outlined[:, 1:] & outlined[:, :-1]).sum()
    if neighbours < 2:
        return None  # lone blocks, with no line between any two
    top, bottom, left, right = _extent(outlined, colours, covered < MARKED)
    box = slice(top, bottom), slice(left, right)
    if (covered[box] > MIXED).mean() > MAX_MIXED:
        return None
    low, high = np.array([rows[top], cols[left]]), np.array([rows[bottom], cols[right]])
    if _continues(rectangles[(sizes >= usual / 2).all(axis=1)], low, high, usual):
        return None

    # A coloured dot stands for its tile, where there are no more of them than a maze has ends.
    is_dot = is_mark[box] & (chroma(samples[box]) >= COLOURED)
    dotted = np.argwhere(is_dot.mean(axis=2) >= MARKED)
    colours, marked = colours[box], covered[box] >= MARKED
    if len(dotted) <= 2:
        for row, col in dotted:
            colours[row, col] = np.median(samples[box][row, col][is_dot[row, col]], axis=0)
    return Board((rows[top : bottom + 1], cols[left : right + 1]), colours, marked)


def has_thin_walls(board: Board, floor: Mask, picture: Image.Image) -> bool:
    """Whether some lines between floor tiles are heavier than others, and so are not just grid."""
    grey = np.asarray(picture.convert("L"))
    plain = floor & ~board.marked
    rows, cols = board.edges
    lines = _line_weights(grey, rows, cols, plain) + _line_weights(grey.T, cols, rows, plain.T)
    if not lines:
        return False
    if any(line.max() > HEAVIER * line.min() + LINE_NOISE for line in lines):
        return True
    # Scaling a picture can make one whole line twice as heavy as another.
    weights = np.concatenate(lines)
    return bool(weights.max() > 2 * HEAVIER * weights.min() + LINE_NOISE)


def _line_weights(grey: Levels, rows: Edges, cols: Edges, tiles: Mask) -> list[NDArray[np.float64]]:
    """For each upright grid line, its contrast times its width wherever it parts two `tiles`."""
    reach = max(2, round(INSET * np.diff(cols).mean()))
    lines = []
    for col, edge in enumerate(cols[1:-1]):
        sampled = _sample_places(rows)[tiles[:, col] & tiles[:, col + 1]]
        if sampled.size:
            across = np.median(grey[sampled, max(edge - reach, 0) : edge + reach + 1], axis=1)
            sides = (across[:, :1] + across[:, -1:]) / 2
            lines.append(abs((across - sides).sum(axis=1)))
    return lines


def _solid_rectangles(grey: Image.Image) -> NDArray[np.intp]:
    """The top, left, bottom and right of each patch of one grey that could be a tile."""
    levels, counts = np.asarray(grey), np.array(grey.histogram())
    found = [np.empty((0, 4), np.intp)]
    for _ in range(SEARCHED_GREYS):
        peak = int(counts.argmax())
        low, high = max(peak - SAME_GREY, 0), min(peak + SAME_GREY, 255)
        if counts[low : high + 1].sum() < MIN_GREY_SHARE * levels.size:
            break
        counts[low : high + 1] = 0
        patches = Components((levels >= low) & (levels <= high))
        if patches.count >= MIN_TILES:
            shorter, longer = patches.sizes.min(axis=1), patches.sizes.max(axis=1)
            is_solid = patches.areas >= SOLID * shorter * longer
            found.append(patches.bounds[is_solid & (shorter >= MIN_TILE) & (longer <= 2 * shorter)])
    return np.concatenate(found)


def _grid_lines(starts: Edges, stops: Edges, length: int) -> Edges | None:
    """Along one axis, the lines between tiles that span these pixels, and on across the picture."""
    size, centres = float(np.median(stops - starts)), (starts + stops) / 2
    order = centres.argsort()
    bands = np.split(order, np.flatnonzero(np.diff(centres[order]) > TOLERANCE * size) + 1)
    firsts = np.array([np.median(starts[band]) for band in bands])
    lasts = np.array([np.median(stops[band]) for band in bands])
    gaps = firsts[1:] - lasts[:-1]
    is_line = gaps <= MAX_LINE * size + 1
    if not is_line.any() or gaps.min() < 0 or gaps[is_line].mean() < 0.5:
        return None
    width = gaps[is_line].mean()
    stride = size + width
    firsts, lasts = firsts - width / 2, lasts + width / 2

    slack = INSET * stride + width / 2
    lines = [*np.arange(firsts[0], -slack, -stride)[::-1]]
    for last, first in zip(lasts, firsts[1:]):
        hidden = round((first - last) / stride)  # tiles on which the lines do not show
        if abs(first - last - hidden * stride) > TOLERANCE * stride:
            return None
        lines += [*np.linspace(last, first, hidden + 1)] if hidden else [(last + first) / 2]
    lines += [*np.arange(lasts[-1], length + slack, stride)]
    edges = np.rint(lines).astype(np.intp)
    edges[edges < slack] = 0
    edges[edges > length - slack] = length
    return edges


def _continues(rectangles: Edges, low: Edges, high: Edges, size: NDArray[np.float64]) -> bool:
    """Whether tiles of another size lie just beyond a board, which is then only a part of one."""
    is_near = ((rectangles[:, :2] < high + size / 2) & (rectangles[:, 2:] > low - size / 2)).all(1)
    centres = (rectangles[:, :2] + rectangles[:, 2:]) / 2
    is_beyond = ((centres < low) | (centres > high)).any(axis=1)
    return bool((is_near & is_beyond).sum() >= 2)


def _sample_places(edges: Edges) -> NDArray[np.intp]:
    """For each row or column of tiles, the pixels at which it is sampled."""
    shares = np.linspace(INSET, 1 - INSET, SAMPLES)
    return np.array([first + shares * (last - first) for first, last in pairwise(edges)], np.intp)


def _extent(outlined: Mask, colours: Pixels, is_flat: Mask) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of the board, in tiles.

    Grid lines do not show on tiles of their own colour, so the board takes in the rows and
    columns of that colour that lie beyond the outlined tiles.
    """
    rows, cols = np.nonzero(outlined)
    top, bottom, left, right = rows.min(), rows.max() + 1, cols.min(), cols.max() + 1
    inner = slice(top, bottom), slice(left, right)
    unlined = np.zeros_like(outlined)
    for colour, _ in clusters(colours[inner])[:2]:
        alike = difference(colours, colour) <= SAME_COLOUR
        if outlined[inner][alike[inner]].mean() < 0.5:
            unlined |= alike

    def belongs(line: tuple[int | slice, int | slice]) -> bool:
        return bool(is_flat[line].mean() > 0.8 and unlined[line].mean() > 0.5)

    while top > 0 and belongs((top - 1, slice(left, right))):
        top -= 1
    while bottom < len(outlined) and belongs((bottom, slice(left, right))):
        bottom += 1
    while left > 0 and belongs((slice(top, bottom), left - 1)):
        left -= 1
    while right < outlined.shape[1] and belongs((slice(top, bottom), right)):
        right += 1
    return top, bottom, left, right
