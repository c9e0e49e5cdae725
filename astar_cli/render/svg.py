"""Write a picture as SVG."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import product

from astar_cli.render.shapes import Dot, Ground, Picture, Polygons, Polyline, Text
from astar_cli.render.theme import PAINTS, WHITE

# libxml2, which many viewers use, refuses an attribute of over 10 MB. So long ones are split.
MOST_POINTS = 10_000  # or rectangles, in one element
TILE = 512  # the side of one piece of an embedded image
# It also refuses 10 MB of long elements in a row, unless enough text between lets it drop them.
LONG_ELEMENT, PADDING = 20_000, " " * 4096


def svg(picture: Picture) -> bytes:
    size = f'width="{picture.width}" height="{picture.height}"'
    view = f'viewBox="0 0 {picture.width} {picture.height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view} font-family="sans-serif">',
        f'<rect {size} fill="{WHITE}"/>',
        *(text + PADDING if len(text) > LONG_ELEMENT else text for text in _elements(picture)),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _elements(picture: Picture) -> Iterator[str]:
    for shape in picture.shapes:
        if isinstance(shape, Ground):
            yield from _original(shape)
            yield from _ground(shape)
        elif isinstance(shape, Polygons):
            yield from _polygons(shape)
        elif isinstance(shape, Polyline):
            yield from _polyline(shape)
        elif isinstance(shape, Dot):
            yield _dot(shape)
        elif isinstance(shape, Text):
            yield _text(shape)
        else:
            x, y = shape.corner
            yield f'<g transform="translate({x} {y})">'
            yield from _elements(shape.picture)
            yield "</g>"


def _original(ground: Ground) -> Iterator[str]:
    """The image that the maze was read from, in tiles."""
    if ground.original is None:
        return
    from astar_cli.render.raster import encoded, original_image

    image = original_image(ground)
    scale = f"scale({ground.xs[-1] / image.width:g} {ground.ys[-1] / image.height:g})"
    yield f'<g transform="{scale}" image-rendering="pixelated">'
    for top, left in product(range(0, image.height, TILE), range(0, image.width, TILE)):
        # Tiles overlap a little, so that no seam shows when they are scaled.
        right, bottom = min(left + TILE + 4, image.width), min(top + TILE + 4, image.height)
        data = b64encode(encoded(image.crop((left, top, right, bottom)))).decode()
        box = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
        yield f'<image {box} href="data:image/png;base64,{data}"/>'
    yield "</g>"


def _ground(ground: Ground) -> Iterator[str]:
    for code, rectangles in ground.rectangles().items():
        for first in range(0, len(rectangles), MOST_POINTS):
            part = rectangles[first : first + MOST_POINTS]
            outline = "".join(f"M{x} {y}h{width}v{height}H{x}z" for x, y, width, height in part)
            yield f'<path fill="{PAINTS[code].fill}" shape-rendering="crispEdges" d="{outline}"/>'


def _polygons(polygons: Polygons) -> Iterator[str]:
    outlines = ["M" + " ".join(f"{x:g},{y:g}" for x, y in each) + "z" for each in polygons.each()]
    paint = f'fill="{polygons.colour}" stroke="{polygons.outline}"'
    for first in range(0, len(outlines), MOST_POINTS):
        yield f'<path {paint} d="{"".join(outlines[first : first + MOST_POINTS])}"/>'


def _polyline(line: Polyline) -> Iterator[str]:
    pen = f'stroke="{line.colour}" stroke-width="{line.width}" stroke-linejoin="round"'
    for first in range(0, len(line.points) - 1, MOST_POINTS):
        part = line.points[first : first + MOST_POINTS + 1]  # the next begins where this ends
        points = " ".join(f"{x},{y}" for x, y in part)
        yield f'<polyline fill="none" {pen} points="{points}"/>'


def _dot(dot: Dot) -> str:
    (x, y), radius = dot.centre, dot.radius
    paint = f'fill="{dot.colour}" stroke="{dot.outline}"'
    if dot.is_square:
        size = f'width="{2 * radius:.1f}" height="{2 * radius:.1f}"'
        return f'<rect x="{x - radius:.1f}" y="{y - radius:.1f}" {size} {paint}/>'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {paint}/>'


def _text(text: Text) -> str:
    x, y = text.place
    place = f'x="{x:.1f}" y="{y + text.size / 3:.1f}"'  # of the baseline
    if text.is_centred:
        place += ' text-anchor="middle"'
    look = f'font-size="{text.size:.1f}" fill="{text.colour}"'
    return f"<text {place} {look}>{escape(text.text)}</text>"
