"""Mazes of any tiling, drawn as people's programs draw them, with their true ends and routes."""

import io
import math
import random
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from astar_cli import MazeError, parse, solve

SMOOTHING = 3  # drawn this many times too large, and then shrunk


def squares(n):
    return [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for y in range(n) for x in range(n)]


def hexagons(n):
    side, corners = 3**-0.5, [math.radians(angle) for angle in range(0, 360, 60)]
    centres = [(1.5 * side * x, y + x % 2 / 2) for y in range(n) for x in range(n)]
    return [[(x + side * math.cos(a), y + side * math.sin(a)) for a in corners] for x, y in centres]


def triangles(n):
    def corner(row, step):
        return 1.3 * (step - row / 2), 1.3 * row * 3**0.5 / 2

    up = [[(r, s), (r + 1, s), (r + 1, s + 1)] for r in range(n) for s in range(r + 1)]
    down = [[(r, s), (r, s + 1), (r + 1, s + 1)] for r in range(n) for s in range(r)]
    return [[corner(*each) for each in triangle] for triangle in up + down]


def rings(n):
    def arc(radius, first, last):
        turns = (step * math.tau / 192 for step in range(first, last + 1))
        return [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]

    cells = [arc(1, 0, 191)]
    for ring in range(1, n // 2 + 1):
        span = 32 >> (ring.bit_length() - 1)
        for first in range(0, 192, span):
            cells.append(arc(ring, first, first + span) + arc(ring + 1, first, first + span)[::-1])
    return cells


class Drawing(NamedTuple):
    image: Image.Image
    ends: list  # as row and column
    route: list  # the middles of the cells between them
    pitch: int

    @property
    def length(self):
        """Of the route, in steps along rows and columns."""
        points = [self.ends[0], *self.route, self.ends[-1]]
        return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(points))


def drawn(tiling, n=8, pitch=24, wall=2, margin=30, openings=2, seed=0, ink="black", paper="white"):
    """A perfect maze. With one opening the other end is the first cell; with none, two cells."""
    chance, cells = random.Random(seed), tiling(n)
    left, top = (min(point[axis] for cell in cells for point in cell) for axis in (0, 1))
    edge = margin + wall / 2
    cells = [
        [(round((x - left) * pitch + edge, 3), round((y - top) * pitch + edge, 3)) for x, y in cell]
        for cell in cells
    ]
    owners, sides = defaultdict(list), defaultdict(list)
    for number, cell in enumerate(cells):
        for segment in pairwise([*cell, cell[0]]):
            owners[tuple(sorted(segment))].append(number)
    for segment, numbers in owners.items():
        apart = () if len(numbers) == 2 or tiling is rings else (segment,)
        sides[tuple(numbers) + apart].append(segment)
    inner = [key for key in sides if isinstance(key[-1], int) and len(key) == 2]
    outer = sorted(sides.keys() - inner, key=lambda key: _middle(*sides[key]))

    gaps = [chance.choice(outer[: len(outer) // 4]), chance.choice(outer[-len(outer) // 4 :])]
    first, last = gaps[0][0], 0 if openings == 1 else gaps[1][0]
    came_from = _carve(first, inner, chance)
    gaps = [_middle(*sides.pop(key)) for key in gaps[:openings]]
    for pair in came_from.items():
        sides.pop(tuple(sorted(pair)), None)
    route = [last]
    while route[-1] != first:
        route.append(came_from[route[-1]])
    route = [_middle(cells[number]) for number in reversed(route)]
    ends = [gaps[0] if openings else route[0], gaps[1] if openings == 2 else route[-1]]

    size = [math.ceil(max(p[axis] for cell in cells for p in cell) + edge) for axis in (0, 1)]
    image = Image.new("RGB", [side * SMOOTHING for side in size], paper)
    pen, reach = ImageDraw.Draw(image), (wall * SMOOTHING - 1) / 2
    for segment in (segment for side in sides.values() for segment in side):
        points = [(x * SMOOTHING - 0.5, y * SMOOTHING - 0.5) for x, y in segment]
        pen.line(points, ink, round(wall * SMOOTHING))
        for x, y in points:
            tip = pen.rectangle if tiling is squares else pen.ellipse
            tip((x - reach, y - reach, x + reach, y + reach), ink)
    return Drawing(image.reduce(SMOOTHING), ends, route, pitch)


def with_dots(drawing, colours=("green", "red"), size=0.25):
    pen, reach = ImageDraw.Draw(drawing.image), size * drawing.pitch
    for (row, col), colour in zip(drawing.ends, colours):
        pen.ellipse((col - reach, row - reach, col + reach, row + reach), colour)
    return drawing


def with_arrows(drawing, colour="black"):
    """An arrow at each opening, with its tip in the mouth."""
    pen = ImageDraw.Draw(drawing.image)
    for end, cell in zip(drawing.ends, (drawing.route[0], drawing.route[-1])):
        tip = complex(end[1], end[0])
        out = tip - complex(cell[1], cell[0])
        out *= drawing.pitch / abs(out)
        outline = (0, 0.5 + 0.25j, 0.5 + 0.08j, 1.1 + 0.08j, 1.1 - 0.08j, 0.5 - 0.08j, 0.5 - 0.25j)
        pen.polygon([((tip + out * p).real, (tip + out * p).imag) for p in outline], colour)
    return drawing


def saved(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


def refusal(data, **flags):
    """The message with which a picture is refused, in reading it or in solving it."""
    try:
        solution = solve(parse(data, **flags))
    except MazeError as error:
        return error.message
    raise AssertionError(f"not refused: {solution}")


def _carve(first, pairs, chance):
    neighbours = defaultdict(list)
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    came_from, stack = {first: first}, [first]
    while stack:
        if fresh := [cell for cell in neighbours[stack[-1]] if cell not in came_from]:
            came_from[cell := chance.choice(fresh)] = stack[-1]
            stack.append(cell)
        else:
            stack.pop()
    return came_from


def _middle(*outlines):
    """The row and column of the mean of some points."""
    points = [point for outline in outlines for point in outline]
    return tuple(int(sum(point[axis] for point in points) / len(points)) for axis in (1, 0))
