"""Draw a scene as a PNG or an SVG, and save it whole or not at all."""

import io
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from operator import itemgetter
from typing import Any

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError, printable, reason
from astar_cli.maze import FLOOR, WALL
from astar_cli.render.pictures.layout import FILLS, FONT_SIZE, Layout
from astar_cli.render.scene import Scene, runs
from astar_cli.render.theme import PATH

_PIECE = 10_000  # shapes or points in an SVG element; XML readers refuse very long attributes


def save_picture(scene: Scene, path: str) -> None:
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".astar-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as stream:
            is_svg = path.lower().endswith(".svg")
            stream.write("\n".join(_svg(scene)).encode() if is_svg else _png(scene))
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except (OSError, MazeError) as error:
        raise MazeError(f"cannot save {printable(path)}: {reason(error)}") from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def _png(scene: Scene) -> bytes:
    try:
        from PIL import Image, ImageDraw, ImageFont
    except ImportError:
        raise MazeError.without_pillow("a PNG (unlike an SVG)") from None
    layout, original = Layout(scene), scene.maze.appearance.picture
    pixels = _magnified(layout, scene.width)
    image = Image.frombytes("P", layout.size, pixels)
    colours = (FILLS.get(code, "#000000") for code in range(max(FILLS) + 1))
    image.putpalette(bytes.fromhex("".join(colours).replace("#", "")))
    image = image.convert("RGB")
    background = original().resize(layout.size, Image.Resampling.NEAREST) if original else None

    def show_original_on(ground: int) -> None:
        if background:
            mask = Image.frombytes("L", layout.size, pixels.translate(byte_table({ground: 255})))
            image.paste(background, mask=mask)

    pen = ImageDraw.Draw(image)
    show_original_on(FLOOR)
    if len(layout.route) > 1:
        pen.line(layout.route, FILLS[PATH], layout.stroke, "curve" if layout.stroke > 2 else None)
    show_original_on(WALL)  # last, since the path hugs the walls and is often wider than they are
    for (x, y), radius, colour in layout.dots():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour, FILLS[FLOOR])
    font = ImageFont.load_default(FONT_SIZE)
    for centre, text, colour in layout.labels():
        pen.text(centre, text, colour, font, anchor="mm")
    return _encoded(image)


def _encoded(image: Any) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def _magnified(layout: Layout, width: int) -> bytes:
    """The fills, a byte a pixel."""
    fills = layout.fills()
    if layout.cell == 1:
        return bytes(fills)
    columns = [col for col, edges in enumerate(pairwise(layout.xs)) for _ in range(*edges)]
    stretch = itemgetter(*columns)
    return b"".join(
        bytes(stretch(fills[row * width : (row + 1) * width])) * (bottom - top)
        for row, (top, bottom) in enumerate(pairwise(layout.ys))
    )


def _svg(scene: Scene) -> Iterator[str]:
    """Only numbers and colours go in, so nothing of the user's can become markup."""
    layout, original = Layout(scene), scene.maze.appearance.picture
    size = 'width="{}" height="{}"'.format(*layout.size)
    view = 'viewBox="0 0 {} {}"'.format(*layout.size)
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view}>'
    yield f'<rect {size} fill="{FILLS[FLOOR]}"/>'
    if original:
        from base64 import b64encode

        data = b64encode(_encoded(original())).decode()
        yield f'<image {size} image-rendering="pixelated" href="data:image/png;base64,{data}"/>'
    yield from _svg_fills(layout, scene.width, {FLOOR, WALL} if original else {FLOOR})
    pen = f'stroke="{FILLS[PATH]}" stroke-width="{layout.stroke}" stroke-linejoin="round"'
    blend = ' style="mix-blend-mode:multiply"' if original else ""  # lets its walls show through
    for first in range(0, len(layout.route) - 1, _PIECE):
        points = " ".join(f"{x},{y}" for x, y in layout.route[first : first + _PIECE + 1])
        yield f'<polyline fill="none" {pen}{blend} points="{points}"/>'
    for (x, y), radius, colour in layout.dots():
        yield f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" fill="{colour}" stroke="white"/>'
    yield f'<g font-family="sans-serif" font-size="{FONT_SIZE}" text-anchor="middle">'
    for (x, y), text, colour in layout.labels():
        yield f'<text x="{x}" y="{y + FONT_SIZE / 3:.1f}" fill="{colour}">{text}</text>'
    yield "</g></svg>\n"


def _svg_fills(layout: Layout, width: int, left_out: set[int]) -> Iterator[str]:
    fills, shapes = layout.fills(), defaultdict(list)
    for row, (top, bottom) in enumerate(pairwise(layout.ys)):
        for code, start, stop in runs(fills[row * width : (row + 1) * width]):
            if code not in left_out:
                left, right = layout.xs[start], layout.xs[stop]
                shapes[code].append(f"M{left} {top}H{right}V{bottom}H{left}z")
    for code, outlines in shapes.items():
        for first in range(0, len(outlines), _PIECE):
            outline = "".join(outlines[first : first + _PIECE])
            yield f'<path fill="{FILLS[code]}" shape-rendering="crispEdges" d="{outline}"/>'
