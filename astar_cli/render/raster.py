"""Draw scenes with Pillow: one as a PNG, or several as a GIF."""

import io
from collections.abc import Iterable
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from astar_cli.buffers import byte_table
from astar_cli.render.geometry import FONT_SIZE, PAPER, Layout
from astar_cli.render.scene import Scene
from astar_cli.render.theme import INK, PAINTS, Role

GIF_SIDE = 640  # that a GIF aims for; a larger maze is shrunk to twice this
FRAME_MS, LAST_FRAME_MS = 60, 2000

_PALETTE = bytes.fromhex("".join(PAINTS[code].fill[1:] for code in sorted(PAINTS)))
_BARE_GROUND = byte_table({Role.WALL: 255, Role.FLOOR: 255})


def png(scene: Scene) -> bytes:
    return encoded(_image(Layout(scene)))


def gif(scenes: Iterable[Scene], speed: float) -> bytes:
    frames = []
    for scene in scenes:
        frame = _image(Layout(scene, GIF_SIDE))
        frame.thumbnail((2 * GIF_SIDE, 2 * GIF_SIDE))
        frames.append(frame.quantize())
    # Browsers slow down a frame of under 20 ms, and a GIF counts in 16 bits of 10 ms.
    times = [min(max(20, round(FRAME_MS / speed)), 600_000)] * (len(frames) - 1) + [LAST_FRAME_MS]
    stream = io.BytesIO()
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    return stream.getvalue()


def encoded(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def _image(layout: Layout) -> Image.Image:
    image = Image.new("RGB", layout.page, PAPER)
    image.paste(_ground(layout))
    pen = ImageDraw.Draw(image)
    if len(layout.route) > 1:
        joint = "curve" if layout.stroke > 2 else None
        pen.line(layout.route, PAINTS[Role.PATH].fill, layout.stroke, joint)
    for (x, y), radius, colour in layout.dots():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour, PAPER)
    font = ImageFont.load_default(FONT_SIZE)
    for centre, text, colour in layout.labels():
        pen.text(centre, text, colour, font, anchor="mm")
    size = layout.key_font
    font = ImageFont.load_default(size)
    for (x, y), colour, text in layout.key:
        pen.rectangle((x, y, x + size, y + size), colour, INK)
        pen.text((x + 1.5 * size, y + size / 2), text, INK, font, anchor="lm")
    return image


def _ground(layout: Layout) -> Image.Image:
    """The fills, or the picture that the maze was read from wherever nothing shades it."""
    pixels = _magnified(layout)
    image = Image.frombytes("P", layout.size, pixels)
    image.putpalette(_PALETTE)
    image = image.convert("RGB")
    if original := layout.scene.maze.appearance.picture:
        bare = Image.frombytes("L", layout.size, pixels.translate(_BARE_GROUND))
        image.paste(original().resize(layout.size, Image.Resampling.NEAREST), mask=bare)
    return image


def _magnified(layout: Layout) -> bytes:
    """The fills, a byte a pixel."""
    fills, width = layout.fills(), layout.scene.width
    if layout.cell == 1:
        return bytes(fills)
    columns = [col for col, edges in enumerate(pairwise(layout.xs)) for _ in range(*edges)]
    return b"".join(
        bytes(map(fills[row * width : (row + 1) * width].__getitem__, columns)) * (bottom - top)
        for row, (top, bottom) in enumerate(pairwise(layout.ys))
    )
