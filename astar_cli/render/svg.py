"""Draw a scene as an SVG. Only numbers and our own words go in, so nothing can become markup."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from astar_cli.render.geometry import FONT_SIZE, PAPER, Layout
from astar_cli.render.scene import Scene, runs
from astar_cli.render.theme import INK, PAINTS, Role

_PIECE = 10_000  # shapes or points in an element; XML readers refuse very long attributes


def svg(scene: Scene) -> bytes:
    return "\n".join(_elements(Layout(scene))).encode()


def _elements(layout: Layout) -> Iterator[str]:
    original = layout.scene.maze.appearance.picture
    size = 'width="{}" height="{}"'.format(*layout.page)
    view = 'viewBox="0 0 {} {}"'.format(*layout.page)
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view} font-family="sans-serif">'
    yield f'<rect {size} fill="{PAPER}"/>'
    if original:
        from base64 import b64encode

        from astar_cli.render.raster import encoded

        data = b64encode(encoded(original())).decode()
        size = 'width="{}" height="{}"'.format(*layout.size)
        yield f'<image {size} image-rendering="pixelated" href="data:image/png;base64,{data}"/>'
    yield from _fills(layout, {Role.FLOOR, Role.WALL} if original else {Role.FLOOR})
    pen = f'stroke="{PAINTS[Role.PATH].fill}" stroke-width="{layout.stroke}"'
    for first in range(0, len(layout.route) - 1, _PIECE):
        points = " ".join(f"{x},{y}" for x, y in layout.route[first : first + _PIECE + 1])
        yield f'<polyline fill="none" {pen} stroke-linejoin="round" points="{points}"/>'
    for (x, y), radius, colour in layout.dots():
        yield f'<circle cx="{x:g}" cy="{y:g}" r="{radius:.1f}" fill="{colour}" stroke="{PAPER}"/>'
    yield f'<g font-size="{FONT_SIZE}" text-anchor="middle">'
    for (x, y), text, colour in layout.labels():
        yield f'<text x="{x}" y="{y + FONT_SIZE / 3:.1f}" fill="{colour}">{text}</text>'
    yield "</g>"
    yield from _key(layout)
    yield "</svg>\n"


def _fills(layout: Layout, left_out: set[Role]) -> Iterator[str]:
    fills, width, shapes = layout.fills(), layout.scene.width, defaultdict(list)
    for row, (top, bottom) in enumerate(pairwise(layout.ys)):
        for code, start, stop in runs(fills[row * width : (row + 1) * width]):
            if code not in left_out:
                left, right = layout.xs[start], layout.xs[stop]
                shapes[code].append(f"M{left} {top}H{right}V{bottom}H{left}z")
    for code, outlines in shapes.items():
        for first in range(0, len(outlines), _PIECE):
            outline = "".join(outlines[first : first + _PIECE])
            yield f'<path fill="{PAINTS[code].fill}" shape-rendering="crispEdges" d="{outline}"/>'


def _key(layout: Layout) -> Iterator[str]:
    size = layout.key_font
    for (x, y), colour, text in layout.key:
        swatch = f'x="{x}" y="{y}" width="{size}" height="{size}"'
        yield f'<rect {swatch} fill="{colour}" stroke="{INK}"/>'
        place = f'x="{x + 1.5 * size}" y="{y + 0.85 * size:.1f}"'
        yield f'<text {place} font-size="{size}" fill="{INK}">{text}</text>'
