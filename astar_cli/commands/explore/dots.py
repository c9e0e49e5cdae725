"""A large maze in Braille: its walls or its route as dots, over the colours of its picture."""

from __future__ import annotations

from typing import NamedTuple

from PIL import Image

from astar_cli.buffers import byte_table
from astar_cli.commands.explore.viewport import Axis, Size
from astar_cli.render.overview import BRAILLE, BRAILLE_BITS
from astar_cli.render.scene import Scene
from astar_cli.render.theme import Role

PALENESS = 0.55  # of the picture, so that the dots stand out on it


class Character(NamedTuple):
    glyph: str
    is_route: bool
    fill: str
    row: int  # of a block of floor in it, if there is one near its middle
    col: int


class Dots(NamedTuple):
    left: int
    top: int
    lines: list[list[Character]]


def dots_of(picture: Image.Image | None, scene: Scene, x: Axis, y: Axis, size: Size) -> Dots:
    """The characters that the maze covers."""
    xs = range(max(0, -x.origin), min(size[0], x.length - x.origin))
    ys = range(max(0, -y.origin), min(size[1], y.length - y.origin))
    left, top = x.block_at(xs.start), y.block_at(ys.start)
    window = left, top, max(x.block_at(xs.stop), left + 1), max(y.block_at(ys.stop), top + 1)
    roles = Image.frombuffer("L", (scene.width, scene.height), bytes(scene.roles)).crop(window)

    def share_of(role: Role, across: int, down: int) -> Image.Image:
        mask = roles.point(list(byte_table({role: 255})))
        return mask.resize((across * len(xs), down * len(ys)), Image.Resampling.BOX)

    shares = share_of(Role.WALL, 2, 4)
    walls = _braille(shares, _usual_share(shares) + 1)
    route = _braille(share_of(Role.PATH, 2, 4), 1)
    if picture:
        behind = picture.crop(window).resize((len(xs), len(ys)), Image.Resampling.BOX)
    else:
        behind = share_of(Role.WALL, 1, 1).point(lambda wall: 255 - wall).convert("RGB")
    fills = behind.point(lambda level: round(level + PALENESS * (255 - level)) | 7).tobytes()

    characters: list[Character] = []
    for row in map(y.nearest, ys):
        for col in map(x.nearest, xs):
            n = len(characters)
            bits, fill = route[n] or walls[n], "#" + fills[3 * n : 3 * n + 3].hex()
            glyph = chr(BRAILLE + bits) if bits else " "
            characters.append(Character(glyph, bool(route[n]), fill, *_floor_by(scene, row, col)))
    lines = [characters[first : first + len(xs)] for first in range(0, len(characters), len(xs))]
    return Dots(xs.start, ys.start, lines)


def _usual_share(shares: Image.Image) -> int:
    """Of wall in a dot that is not solid. A dot with more shows a wall, however thin that is."""
    counts = shares.histogram()[:255]
    return sum(level * count for level, count in enumerate(counts)) // max(sum(counts), 1)


def _braille(shares: Image.Image, least: int) -> bytes:
    """For each 2 x 4 pixels, the bits of those that are at least so bright."""
    levels, width, total = shares.tobytes(), shares.width, 0
    for (row, col), bit in BRAILLE_BITS.items():
        tops = range(row * width, len(levels), 4 * width)
        plane = b"".join(levels[top + col : top + width : 2] for top in tops)
        total |= int.from_bytes(plane.translate(bytes(least) + bytes([bit]) * (256 - least)), "big")
    return total.to_bytes(len(levels) // 8, "big")


def _floor_by(scene: Scene, row: int, col: int) -> tuple[int, int]:
    """In a maze of corridors one cell wide, the cells are at odd rows and columns."""
    odd = min(row | 1, scene.height - 1), min(col | 1, scene.width - 1)
    return odd if scene.shading[odd[0] * scene.width + odd[1]] else (row, col)
