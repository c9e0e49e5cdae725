"""The ground of a maze of hexagons, as the shapes of a picture."""

from collections.abc import Callable

from astar_cli.hexagons import ROWS
from astar_cli.model.maze import Maze
from astar_cli.render.shapes import Picture, Point, Polygons, Shape
from astar_cli.render.theme import PAINTS, Role

OUTLINE = "#c8c8c8"
SMALLEST_OUTLINED = 10  # pixels across; on smaller cells the outlines would hide the colours


def honeycomb(maze: Maze, codes: bytearray, width: int) -> tuple[Picture, Callable[[int], Point]]:
    """Hexagons an even `width` between their flat sides, and a way to find the centre of each.

    Their corners fall on whole pixels, so that they leave no cracks.
    """
    tiling, half = maze.rules.tiling, width // 2
    assert tiling.stagger
    is_pointy = tiling.stagger[0] == ROWS
    tip, shoulder = round(width / 3**0.5), round(half / 3**0.5)  # from the centre, along the point
    right_side: list[Point] = [(0, -tip), (half, -shoulder), (half, shoulder)]
    corners = [*right_side, *((-x, -y) for x, y in right_side)]
    pitch_x, pitch_y = width, tip + shoulder
    if not is_pointy:
        corners, pitch_x, pitch_y = [(y, x) for x, y in corners], pitch_y, pitch_x
    margin_x, margin_y = (1 + max(sizes) for sizes in zip(*corners))

    def centre(index: int) -> Point:
        down, across = tiling.centre(divmod(index, maze.cols))
        return margin_x + across * pitch_x, margin_y + down * pitch_y

    points = list(map(centre, range(len(codes))))
    by_code: dict[int, list[Point]] = {}
    for code, point in zip(codes, points):
        by_code.setdefault(code, []).append(point)
    shapes: list[Shape] = []
    for code in sorted(by_code, reverse=True):  # walls last, so that no outline parts them
        fill = PAINTS[code].fill
        is_outlined = width >= SMALLEST_OUTLINED and code != Role.WALL
        shapes.append(Polygons(corners, by_code[code], fill, OUTLINE if is_outlined else fill))
    right, bottom = map(max, zip(*points))
    return Picture(round(right + margin_x), round(bottom + margin_y), shapes), centre
