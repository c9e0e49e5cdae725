"""Rid the walls of what else a picture holds: arrows, captions, frames and cracks."""

from __future__ import annotations

import numpy as np

from astar_cli.parsers.picture.masks import Mask, Parts, between, bounding_box, closed, stroke_width

LARGE_PIECE = 0.25  # of the length of the longest piece of wall
SOLID = 0.75  # the least share of its box that a bar or a tile fills
AMONG_WALLS = 2 / 3  # the least share of a small piece of wall that lies between large ones
FLUSH = 0.25  # corridors by which a piece of the outer wall may stand out from the rest
LEAST_TILES = 20  # that make up the walls
LEAST_TILE = 8  # pixels across
TILED = 0.75  # the least share of the pieces that are tiles
CRACK = 0.25  # of a tile
STRIP_OPENINGS = 6  # corridors: the most floor that an edge strip may hide


def without_clutter(walls: Mask, corridor: int) -> Mask:
    """The walls, less the arrows, captions, banners and specks that stand outside the maze."""
    pieces = Parts(walls, diagonals=True)
    lengths = pieces.sizes.max(axis=1)
    large = lengths >= LARGE_PIECE * lengths.max()
    branching = large & (pieces.areas < SOLID * pieces.sizes.prod(axis=1))
    if branching.any():  # a banner is a bar that is longer than the maze
        large &= lengths <= max(walls[bounding_box(pieces.where(branching))].shape) + corridor
    if large[1:].all():
        return walls
    main = pieces.where(large)
    rows, cols = bounding_box(main)
    beyond = (pieces.bounds - [rows.start, cols.start, rows.stop, cols.stop]) * [-1, -1, 1, 1]
    flush = abs(beyond.max(axis=1)) <= round(FLUSH * corridor)
    among = pieces.within(between(main)) >= AMONG_WALLS * pieces.areas
    return pieces.where(large | flush | among)


def without_frame(walls: Mask) -> Mask:
    """The walls, less the piece that spans the most of the picture."""
    pieces = Parts(walls, diagonals=True)
    spans = pieces.sizes.prod(axis=1)
    return pieces.where(spans < spans.max())


def grouted(walls: Mask) -> Mask:
    """The walls without the cracks between their tiles, if they are drawn as like squares."""
    if stroke_width(walls) < LEAST_TILE:
        return walls
    pieces = Parts(walls)
    side = int(np.median(pieces.sizes.max(axis=1)))
    is_tile = (abs(pieces.sizes - side) <= 1).all(axis=1) & (pieces.areas >= SOLID * side**2)
    if is_tile.sum() < max(LEAST_TILES, TILED * pieces.count):
        return walls
    return closed(walls, int(CRACK * side) + 1)


def clear_edge_strips(walls: Mask, corridor: int) -> None:
    """Take away the sliver of a dark window that a screenshot left across an opening."""
    for lines in (walls, walls[::-1], walls.T, walls.T[::-1]):
        gaps = (~lines[:corridor]).sum(axis=1)
        depth = int((gaps > 0).argmax())
        only_openings = gaps.max() <= min(STRIP_OPENINGS * corridor, lines.shape[1] / 4)
        if 0 < depth <= corridor / 2 and only_openings:
            lines[:depth] = lines[depth]
