"""Set pictures side by side, and put rulers, headings and a colour key round them."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from astar_cli.errors import printable
from astar_cli.render.shapes import (
    CHARACTER_WIDTH,
    FONT_SIZE,
    Dot,
    Inset,
    Picture,
    Polyline,
    Shape,
    Text,
)
from astar_cli.render.theme import BLACK, GREY, PAINTS

NARROWEST_KEY = 300
NARROWEST_HEADING = 400
MOST_HEADING_LINES = 4  # for each part, so that the maze keeps its room


class Heading(NamedTuple):
    """What stands above a maze. Any part may be empty."""

    title: str = ""
    name: str = ""  # of the maze, or of the answer
    mark: str = ""  # that the answer earned


class Page(NamedTuple):
    """A page of a PDF that has no number yet. It can be pickled."""

    picture: Picture
    heading: Heading


def heading_of(heading: Heading, width: int, size: int, number: int | None = None) -> Picture:
    """A heading's lines, wrapped to `width`. A page's `number` matches a worksheet to its key."""
    title, name, mark = heading
    if mark:
        parts = [(name, 1.2, BLACK), (mark, 1.2, BLACK)]
    else:
        parts = [(f"Maze {number}" if number else "", 1.2, BLACK), (name, 0.9, GREY)]
    shapes: list[Shape] = []
    top = 0.0
    for text, scale, colour in [(title, 1.6, BLACK), *parts]:
        height = scale * size
        columns = int(width / (CHARACTER_WIDTH * height))
        for line in _wrapped(printable(" ".join(text.split())), columns):
            shapes.append(Text((0, top + height / 2), line, height, colour))
            top += 1.4 * height
    return Picture(width, round(top + size / 2), shapes)


def _wrapped(text: str, columns: int) -> list[str]:
    """Too long a text loses its middle, since a path ends with the name that matters."""
    lines = textwrap.wrap(text, columns, break_on_hyphens=False)
    if len(lines) > MOST_HEADING_LINES:
        return [lines[0], "...", *lines[2 - MOST_HEADING_LINES :]]
    return lines


def headed(picture: Picture, heading: Heading) -> Picture:
    """The picture under its heading, unless that is only a name, which the file has already."""
    if not (heading.title or heading.mark):
        return picture
    size, width = picture.font_size, max(picture.width, NARROWEST_HEADING)
    words = heading_of(heading, width, size)
    top = size + words.height
    shapes: list[Shape] = [Inset((size, size), words), Inset((size, top), picture)]
    return Picture(width + 2 * size, top + picture.height + size, shapes)


def titled(picture: Picture, title: Sequence[str], size: int | None = None) -> Picture:
    """The picture under some lines of text. All but the first are fainter."""
    size = size or picture.font_size
    shapes: list[Shape] = []
    width, top = picture.width, size // 2
    for number, line in enumerate(map(printable, title)):
        if line:
            shapes.append(Text((0, top + size / 2), line, size, GREY if number else BLACK))
            width = max(width, _text_width(line, size))
            top += size * 3 // 2
    return Picture(width, top + picture.height, [*shapes, Inset((0, top), picture)])


def tiled(pictures: Sequence[Picture], titles: Sequence[Sequence[str]]) -> Picture:
    """Titled panels in rows, as many across as makes the whole about as wide as it is tall."""
    width = max(picture.width for picture in pictures)
    height = max(picture.height for picture in pictures)
    across = min(len(pictures), math.ceil(math.sqrt(len(pictures) * height / width)))
    if len(pictures) == 4 and width < 4 * height:
        across = 2  # and not three with one left over
    down = math.ceil(len(pictures) / across)
    size = Picture(across * width, down * height, []).font_size
    panels = [titled(picture, title, size) for picture, title in zip(pictures, titles)]
    stride_across = max(panel.width for panel in panels) + 2 * size
    stride_down = max(panel.height for panel in panels) + size
    shapes: list[Shape] = []
    for number, panel in enumerate(panels):
        row, col = divmod(number, across)
        shapes.append(Inset((size + col * stride_across, row * stride_down), panel))
    return Picture(across * stride_across, down * stride_down, shapes)


def with_rulers(picture: Picture, rows: dict[int, float], cols: dict[int, float]) -> Picture:
    """The picture with numbers down its left and along its top. Each is given with its y or x."""
    size = max(FONT_SIZE, max(picture.width, picture.height) // 80)
    label, gap = _text_width(str(max(*rows, *cols)), size), size // 3
    step = _tick_step(min(picture.width / len(cols), picture.height / len(rows)), label + gap)
    tick = 2 * gap if step > 1 else 0  # a number beside its own cell needs no pointer
    # Numbers any nearer would be taken for part of the outer wall, when the picture is read back.
    left, top = label + 4 * gap, size + 4 * gap

    shapes: list[Shape] = [Inset((left, top), picture)]
    pen = max(1, size // FONT_SIZE)
    for col, x in _ticks(cols, step, label):
        shapes.append(Text((left + x, gap + size / 2), str(col), size, GREY, is_centred=True))
        if tick:
            shapes.append(Polyline([(left + x, top - tick), (left + x, top)], pen, GREY))
    for row, y in _ticks(rows, step, size):
        shapes.append(Text((gap + label / 2, top + y), str(row), size, GREY, is_centred=True))
        if tick:
            shapes.append(Polyline([(left - tick, top + y), (left, top + y)], pen, GREY))
    # The last number may reach past the last cell.
    return Picture(left + picture.width + label // 2, top + picture.height + label // 2, shapes)


def _tick_step(cell: float, room: int) -> int:
    """1 if each cell has room for a number, or else 2, 5, 10, 20... with space between them."""
    if cell >= room:
        return 1
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * cell >= 1.5 * room)


def _ticks(places: dict[int, float], step: int, room: int) -> Iterator[tuple[int, float]]:
    """The multiples of `step`, without any that thin walls have pushed against the one before."""
    last = -math.inf
    for number, place in places.items():
        if number % step == 0 and place - last >= room:
            yield number, place
            last = place


def with_colour_key(picture: Picture, meanings: dict[int, str]) -> Picture:
    """The picture over rows of swatches, each with its meaning."""
    if not meanings:
        return picture
    size, width = picture.font_size, max(picture.width, NARROWEST_KEY)
    shapes = list(picture.shapes)
    left, top = size, picture.height + size
    for code, meaning in meanings.items():
        length = _text_width(meaning, size) + size * 5 // 2
        if left + length > width and left > size:
            left, top = size, top + 2 * size
        middle = top + size / 2
        swatch = Dot((left + size / 2, middle), size / 2, PAINTS[code].fill, BLACK, is_square=True)
        shapes += [swatch, Text((left + 1.5 * size, middle), meaning, size)]
        left += length
        width = max(width, left)
    return Picture(width, top + 2 * size, shapes)


def _text_width(text: str, size: int) -> int:
    return math.ceil(CHARACTER_WIDTH * size * len(text))
