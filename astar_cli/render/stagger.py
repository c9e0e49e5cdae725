"""Lay a maze of hexagons out on a terminal, with every other row or column shifted."""

from collections.abc import Sequence

from astar_cli.hexagons import ROWS
from astar_cli.render.scene import Scene
from astar_cli.render.screen import Line, width_of
from astar_cli.render.theme import PAINTS


def staggered(scene: Scene, tiles: Sequence[str]) -> list[Line]:
    """Each tile at the centre of its cell. With shifted columns, a row takes two lines."""
    tiling, width = scene.maze.rules.tiling, width_of(tiles[0])
    across, down = _pitch(scene, width)
    lines: list[Line] = [[] for _ in range(staggered_size(scene, width)[1])]
    ends = [0] * len(lines)
    for index, (tile, role) in enumerate(zip(tiles, scene.roles)):
        row, col = tiling.centre(divmod(index, scene.width))
        y, x = int(row * down), int(col * across)
        lines[y] += [(" " * (x - ends[y]), ""), (tile, PAINTS[role].style)]
        ends[y] = x + width
    return lines


def staggered_size(scene: Scene, width: int) -> tuple[int, int]:
    """The columns and the lines that it takes, if a tile is `width` wide."""
    across, down = _pitch(scene, width)
    if down == 1:
        return (scene.width - 1) * across + across // 2 + width, scene.height
    return (scene.width - 1) * across + width, scene.height * down


def _pitch(scene: Scene, width: int) -> tuple[int, int]:
    """The columns and the lines from one cell to the next. That which is halved is even."""
    stagger = scene.maze.rules.tiling.stagger
    assert stagger
    return (width + 2 - width % 2, 1) if stagger[0] == ROWS else (width + 1, 2)
