"""Find a maze's outer wall, of any shape, its openings, and the clutter outside it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from astar_cli.directions import Cell
from astar_cli.parsers.picture.masks import (
    Components,
    Mask,
    between,
    boundary,
    bounding_box,
    dilated,
    extents,
    nearest,
    perimeter,
)

# The outline is a morphological closing: a ball that is rolled round the outside cannot enter a
# corridor. The second ball spans wide openings.
BALL_RADII = (0.75, 1.5)  # corridors
LARGEST_BALL = 0.15  # its radius, as a share of the figure
PIXEL_CORRIDOR = 2  # with corridors no wider, the outer wall is first sought on the bounding box

MAX_OPENINGS = 4  # in a maze's outer wall; with more it may be a row of obstacles
MAX_GAPS = 0.25  # of an outer wall's length
MIN_FLOOR = 0.2  # of what it encloses
MIN_WALLS = 0.5  # of the length of all the walls in the picture, that it encloses
DENT_AREA = 4  # square corridors; a dent in the wall holds less floor
DENT_SHARE = 0.1  # and less than this share of the main room
CRACK = 0.25  # corridors; a narrower gap is no opening
ONE_MOUTH = 2.5  # corridors between the two sides of something that stands in an opening
RECTANGLE = 0.97  # the least share of its box that one fills
CONVEX = 0.88  # the least share that a convex shape fills of what lies between its sides
WINDING = 3.5  # how many times as long as an irregular outline the edge of its floor must be
CONVEX_WINDING = 1.45
MIN_RADIUS = 10  # pixels; a few pixels are round by chance
ROUND = 0.03  # how much the radius of a round wall may vary
STRIP_WIDTHS = (0.7, 1.5)  # corridors: the least and the most of one along an open edge,
EVEN_STRIP = 0.6  # for this share of its length; the sliver beside a tilted wall has less

LARGE_PIECE = 0.25  # of the length of the longest piece of wall
SOLID = 0.75  # the least share of its box that a bar or a tile fills
AMONG_WALLS = 2 / 3  # the least share of a small piece of wall that lies between large ones
FLUSH = 0.25  # corridors by which a piece of the outer wall may stand out from the rest
STRIP_OPENINGS = 6  # corridors: the most floor that an edge strip may hide

WALL_WINDING = 2.3  # how many times its box's perimeter a maze's walls have; a frame has twice
SMOOTH = 0.8  # the least share of a figure's outside that an outer wall makes smooth
NOTCH = 3  # corridors; a wider dent in a figure's outside is its shape, and not a gap
MIN_ACROSS = 3  # corridors, each way, in a maze with no outer wall
ROOMY = 2  # how many times as much floor it may have as corridors between its walls would


class Outline(NamedTuple):
    """What an outer wall encloses, the wall included."""

    inside: Mask
    floor: Mask
    openings: list[Cell]
    centre: Cell | None  # if the wall is round
    is_regular: bool  # a circle or a rectangle, as few clusters of obstacles are
    open_share: float  # of its length


def find_outline(walls: Mask, corridor: int) -> Outline | None:
    """The outer wall, unless the walls are only obstacles on open ground."""
    if not walls.any():
        return None
    figure = without_clutter(walls, corridor)
    box = bounding_box(figure)
    outline = _outline(figure[box], corridor)
    if outline is None:
        return None
    inside, floor = np.zeros_like(walls), np.zeros_like(walls)
    inside[box], floor[box] = outline.inside, outline.floor
    if len(outline.openings) > 2:  # what stands in so many gaps is wall, and no arrow
        floor &= ~walls

    def placed(cell: Cell) -> Cell:
        return cell[0] + box[0].start, cell[1] + box[1].start

    openings = sorted(map(placed, outline.openings))
    centre = placed(outline.centre) if outline.centre else None
    return outline._replace(inside=inside, floor=floor, openings=openings, centre=centre)


def _outline(figure: Mask, corridor: int) -> Outline | None:
    """Of the outlines that each size of ball traces, the one with the fewest openings."""
    if min(figure.shape) < 3:
        return None
    if corridor <= PIXEL_CORRIDOR and (boxed := _enclosed(figure, np.ones_like(figure), corridor)):
        return boxed
    outlines = []
    for island in _islands(figure, corridor):
        if outline := _enclosed(figure, island, corridor):
            outlines.append(outline)
            if len(outline.openings) < 2:
                break
    return min(outlines, key=lambda outline: len(outline.openings), default=None)


def _islands(figure: Mask, corridor: int) -> Iterator[Mask]:
    """For each size of ball, the largest area that it cannot reach from outside."""
    sizes = (min(radius * corridor, LARGEST_BALL * max(figure.shape)) for radius in BALL_RADII)
    for radius in sorted({max(2, round(size)) for size in sizes}):
        pad = radius + 1
        centres = Components(~dilated(np.pad(figure, pad), radius)).labels
        swept = dilated(centres == centres[0, 0], radius)
        islands = Components(~swept[pad:-pad, pad:-pad], diagonals=True)
        yield islands.labels == islands.overlap(boundary(figure)).argmax()


def _enclosed(figure: Mask, island: Mask, corridor: int) -> Outline | None:
    """The outline of `island`, if its edge is mostly wall and it holds most of the figure."""
    edge, floor = boundary(island), island & ~figure
    rooms = Components(floor)
    largest_dent = min(DENT_AREA * corridor**2, DENT_SHARE * rooms.areas.max())
    dents = (rooms.overlap(edge) > 0) & (rooms.areas < largest_dent)
    open_share = rooms.overlap(edge)[2 * rooms.areas >= corridor**2].sum() / edge.sum()
    if corridor > PIXEL_CORRIDOR:
        floor &= ~rooms.select(dents)
    gaps = edge & floor
    if (
        open_share > MAX_GAPS
        or not (edge & figure).any()
        or floor.sum() < MIN_FLOOR * island.sum()
        or perimeter(figure & island) < MIN_WALLS * perimeter(figure)
    ):
        return None
    mouths = _mouths(gaps, floor, corridor)
    centre = _centre(edge & figure)
    inside = floor | (figure & island)
    if mouths and not island.all():  # the ball dips into an opening; give that floor back
        dip = between(figure) & ~figure & ~island
        dip = ndimage.binary_dilation(gaps, iterations=corridor // 2 + 1, mask=dip)
        inside, floor = inside | dip, floor | dip
    is_regular = centre is not None or inside[bounding_box(inside)].mean() >= RECTANGLE
    if not is_regular and not _winds(floor, inside):
        return None
    doorways = np.argwhere(boundary(inside) & floor)
    openings = [nearest(doorways, mouth.mean(axis=0)) for mouth in mouths]
    if len(mouths) > 2 and not island.all():  # more than a way in and a way out
        along_edge = _edge_corridors(~figure & ~island, corridor)
        inside, floor = inside | along_edge, floor | along_edge
    return Outline(inside, floor, openings, centre, bool(is_regular), open_share)


def _edge_corridors(outside: Mask, corridor: int) -> Mask:
    """The strips of a corridor's width that run along the sides of a box with no wall there."""
    strips = Components(outside)

    def length_at(depth: int) -> NDArray[np.intp]:
        box = np.zeros_like(outside)
        box[depth : len(box) - depth, depth : box.shape[1] - depth] = True
        return strips.overlap(boundary(box))

    least, most = (round(width * corridor) for width in STRIP_WIDTHS)
    is_even = length_at(least - 1) - length_at(most) >= EVEN_STRIP * length_at(0)
    return strips.select(is_even & (length_at(0) > 0))


def _winds(floor: Mask, inside: Mask) -> bool:
    """Whether the floor has the long edge of a maze's corridors."""
    is_convex = inside.sum() >= CONVEX * between(inside).sum()
    return perimeter(floor) >= (CONVEX_WINDING if is_convex else WINDING) * perimeter(inside)


def _mouths(gaps: Mask, floor: Mask, corridor: int) -> list[NDArray[np.intp]]:
    """The pixels across each opening."""
    groups = Components(gaps, diagonals=True)
    mouths: list[NDArray[np.intp]] = []
    for label, box in enumerate(groups.boxes, 1):
        mouth = np.argwhere(groups.labels[box] == label) + [side.start for side in box]
        if len(mouth) < CRACK * corridor:
            continue
        if corridor > PIXEL_CORRIDOR:  # an arrow may part one opening in two
            for number in range(max(len(mouths) - MAX_OPENINGS, 0), len(mouths)):
                if _are_one(mouths[number], mouth, floor, corridor):
                    mouth = np.concatenate([mouths.pop(number), mouth])
                    break
        mouths.append(mouth)
    return mouths


def _are_one(first: NDArray[np.intp], second: NDArray[np.intp], floor: Mask, corridor: int) -> bool:
    """Whether two gaps are side by side and lead straight to each other."""
    if math.dist(first.mean(axis=0), second.mean(axis=0)) > ONE_MOUTH * corridor:
        return False
    both, reach = np.concatenate([first, second]), int(ONE_MOUTH * corridor)
    low, high = np.maximum(both.min(axis=0) - reach, 0), both.max(axis=0) + reach
    rooms = Components(floor[low[0] : high[0], low[1] : high[1]]).labels
    return bool(rooms[tuple(first[0] - low)] == rooms[tuple(second[0] - low)])


def _centre(wall: Mask) -> Cell | None:
    """The middle of an outer wall, if it is a circle or an ellipse."""
    pixels = np.argwhere(wall)
    low, high = pixels.min(axis=0), pixels.max(axis=0)
    middle, radii = (low + high) / 2, np.maximum(high - low, 1) / 2
    near, far = np.percentile(np.hypot(*((pixels - middle) / radii).T), [10, 95])
    if far - near > ROUND or radii.min() < MIN_RADIUS:
        return None
    return int(middle[0]), int(middle[1])


def without_clutter(walls: Mask, corridor: int) -> Mask:
    """The walls, less the arrows, captions, banners and specks that stand outside the maze."""
    pieces = Components(walls, diagonals=True)
    lengths = pieces.sizes.max(axis=1)
    large = lengths >= LARGE_PIECE * lengths.max()
    branching = large & (pieces.areas < SOLID * pieces.sizes.prod(axis=1))
    if branching.any():  # a banner is a bar that is longer than the maze
        large &= lengths <= max(walls[bounding_box(pieces.select(branching))].shape) + corridor
    if large[1:].all():
        return walls
    main = pieces.select(large)
    rows, cols = bounding_box(main)
    beyond = (pieces.bounds - [rows.start, cols.start, rows.stop, cols.stop]) * [-1, -1, 1, 1]
    flush = abs(beyond.max(axis=1)) <= round(FLUSH * corridor)
    among = pieces.overlap(between(main)) >= AMONG_WALLS * pieces.areas
    return pieces.select(large | flush | among)


def without_frame(walls: Mask) -> Mask:
    """The walls, less the piece that spans the most of the picture."""
    pieces = Components(walls, diagonals=True)
    spans = pieces.sizes.prod(axis=1)
    return pieces.select(spans < spans.max())


def clear_edge_strips(walls: Mask, corridor: int) -> None:
    """Take away the sliver of a dark window that a screenshot left across an opening."""
    for lines in (walls, walls[::-1], walls.T, walls.T[::-1]):
        gaps = (~lines[:corridor]).sum(axis=1)
        depth = int((gaps > 0).argmax())
        only_openings = gaps.max() <= min(STRIP_OPENINGS * corridor, lines.shape[1] / 4)
        if 0 < depth <= corridor / 2 and only_openings:
            lines[:depth] = lines[depth]


def main_piece(pieces: Components) -> Mask | None:
    """The piece of wall that winds like a maze and is longer than all other large ones."""
    spans, lengths = pieces.sizes.sum(axis=1), pieces.perimeters
    label = lengths.argmax()
    large = spans >= LARGE_PIECE * spans[label]
    if lengths[label] <= max(2 * WALL_WINDING * spans[label], lengths[large].sum() / 2):
        return None
    figure: Mask = pieces.labels == label
    return figure


def winding_walls(pieces: Components) -> Mask | None:
    """The large pieces of wall and those among them, less any frame, if they wind like a maze."""
    spans, lengths = pieces.sizes.sum(axis=1), pieces.perimeters
    starts, stops = pieces.bounds[:, :2], pieces.bounds[:, 2:]
    branching = pieces.areas < SOLID * pieces.sizes.prod(axis=1)
    while branching.any():
        largest = np.where(branching, spans, 0).argmax()
        large = branching & (spans >= LARGE_PIECE * spans[largest])
        is_within = ((starts > starts[largest]) & (stops < stops[largest])).all(axis=1)
        is_plain = lengths[largest] <= 2 * WALL_WINDING * spans[largest]
        if is_plain and (large & is_within).any():  # it is a frame
            branching &= is_within
            continue
        low, high = starts[large].min(axis=0), stops[large].max(axis=0)
        among = ((starts <= high) & (stops >= low)).all(axis=1) & (spans <= spans[largest])
        if lengths[among].sum() > 2 * WALL_WINDING * (high - low).sum():
            return pieces.select(among)
        break
    return None


def has_outer_wall(figure: Mask, corridor: int) -> bool:
    """Whether a figure is smooth when seen from each side, with few gaps to see into.

    Unlike `find_outline`, this allows any number of openings.
    """
    figure = figure[bounding_box(figure)]
    smooth = []
    for lines in (figure, figure.T):
        first, last = extents(lines)
        for depths in (first, lines.shape[1] - 1 - last):
            without_notches = ndimage.grey_opening(depths, NOTCH * corridor + 1)
            smooth.append(depths <= without_notches + corridor // 2)
    return bool(np.concatenate(smooth).mean() >= SMOOTH)


def margin_round_maze(drawn: Mask, corridor: int, winds: bool) -> Mask | None:
    """The empty ground all round what is drawn, if that is a maze and not just obstacles."""
    if drawn[[0, -1]].any() or drawn[:, [0, -1]].any():
        return None
    box = bounding_box(drawn)
    if not winds and not _has_corridors(drawn[box], corridor):
        return None
    margin = np.ones_like(drawn)
    margin[box] = False
    return margin


def _has_corridors(figure: Mask, corridor: int) -> bool:
    """Whether walls with bends in them part all the ground in their box into corridors."""
    in_corridors = corridor * perimeter(figure) / 2
    if min(figure.shape) < MIN_ACROSS * corridor or (~figure).sum() > ROOMY * in_corridors:
        return False
    pieces = Components(figure)
    has_bends = (pieces.areas < SOLID * pieces.sizes.prod(axis=1)).any()
    return bool(has_bends and perimeter(figure) > 2 * CONVEX_WINDING * sum(figure.shape))
