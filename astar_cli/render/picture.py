"""Draw a scene as a PNG or an SVG, and save it whole or not at all."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from operator import itemgetter

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError, printable, reason
from astar_cli.maze import FLOOR
from astar_cli.render.layout import FILLS, FONT_SIZE, SEE_THROUGH, Layout, as_png
from astar_cli.render.scene import Scene
from astar_cli.render.theme import PATH


def save_picture(scene: Scene, path: str) -> None:
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".astar-{os.urandom(6).hex()}")
    try:
        data = "\n".join(_svg(scene)).encode() if path.lower().endswith(".svg") else _png(scene)
        with open(draft, "xb") as stream:
            stream.write(data)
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
    layout = Layout(scene)
    pixels = _magnified(layout, scene.width)
    image = Image.frombytes("P", layout.size, pixels)
    image.putpalette(
        b"".join(bytes.fromhex(FILLS.get(code, "#000000")[1:]) for code in range(max(FILLS) + 1))
    )
    image = image.convert("RGB")
    if original := scene.maze.look.picture:
        mask = Image.frombytes(
            "L", layout.size, pixels.translate(byte_table(dict.fromkeys(SEE_THROUGH, 255)))
        )
        image.paste(original().resize(layout.size, Image.Resampling.NEAREST), mask=mask)
    pen = ImageDraw.Draw(image)
    if len(layout.route) > 1:
        pen.line(layout.route, FILLS[PATH], layout.stroke, "curve" if layout.stroke > 2 else None)
    for (x, y), radius, colour in layout.dots():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
    font = ImageFont.load_default(FONT_SIZE)
    for centre, text, colour in layout.labels():
        pen.text(centre, text, colour, font, anchor="mm")
    return as_png(image)


def _magnified(layout: Layout, width: int) -> bytes:
    """The fills, a byte a pixel."""
    fills = layout.fills()
    if layout.cell == 1:
        return bytes(fills)
    stretch = itemgetter(
        *(col for col, (a, b) in enumerate(pairwise(layout.xs)) for _ in range(b - a))
    )
    rows = enumerate(pairwise(layout.ys))
    return b"".join(
        bytes(stretch(fills[row * width : (row + 1) * width])) * (b - a) for row, (a, b) in rows
    )


def _svg(scene: Scene) -> Iterator[str]:
    """Only numbers and colours go in, so nothing of the user's can become markup."""
    layout, original = Layout(scene), scene.maze.look.picture
    size = 'width="{}" height="{}"'.format(*layout.size)
    view = 'viewBox="0 0 {} {}"'.format(*layout.size)
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view}>'
    yield f'<rect {size} fill="{FILLS[FLOOR]}"/>'
    if original:
        from base64 import b64encode

        data = b64encode(as_png(original())).decode()
        yield f'<image {size} image-rendering="pixelated" href="data:image/png;base64,{data}"/>'
    fills, outlines = layout.fills(), defaultdict(list)
    for row, (top, bottom) in enumerate(pairwise(layout.ys)):
        for run in re.finditer(
            rb"(?s)([^\1])\1*", fills[row * scene.width : (row + 1) * scene.width]
        ):
            left, right = layout.xs[run.start()], layout.xs[run.end()]
            outlines[run[1][0]].append(f"M{left} {top}H{right}V{bottom}H{left}z")
    for code, outline in outlines.items():
        if not (original and code in SEE_THROUGH):
            for first in range(0, len(outline), 10_000):  # XML readers refuse very long attributes
                shape = "".join(outline[first : first + 10_000])
                yield f'<path fill="{FILLS[code]}" shape-rendering="crispEdges" d="{shape}"/>'
    pen = f'stroke="{FILLS[PATH]}" stroke-width="{layout.stroke}" stroke-linejoin="round"'
    for first in range(0, len(layout.route) - 1, 10_000):
        points = " ".join(f"{x},{y}" for x, y in layout.route[first : first + 10_001])
        yield f'<polyline fill="none" {pen} points="{points}"/>'
    for (x, y), radius, colour in layout.dots():
        yield f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" fill="{colour}"/>'
    yield f'<g font-family="sans-serif" font-size="{FONT_SIZE}" text-anchor="middle">'
    for (x, y), text, colour in layout.labels():
        yield f'<text x="{x}" y="{y + FONT_SIZE / 3:.1f}" fill="{colour}">{text}</text>'
    yield "</g></svg>\n"
