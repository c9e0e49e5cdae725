"""A game's level as layers of tile ids, and the rules by which those become walls."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze
from astar_cli.parsers.flags import number_test
from astar_cli.parsers.places import floor_cell, place_given_ends
from astar_cli.parsers.source import ReadOptions

Tiles = NDArray[np.uint32]
Mask = NDArray[np.bool_]

EMPTY = 0
# The names of a layer of walls, the surest first.
WALL_LAYERS = ("(collisions?|colliders?|collides?)(layer)?", "walls?(layer)?")
SOLID_WORDS = "collides?|collisions?|collid(able|er)|(is)?(solid|wall)s?|block(ed|ing)?|obstacles?"
LISTED = 12  # layers, or ids of a layer, that a message gives


class Layer(NamedTuple):
    """`names` are the layer's own, and then those of the groups that hold it."""

    names: tuple[str, ...]
    tiles: Tiles
    tile_size: tuple[float, float]  # a tile's height and width, in pixels
    solid_ids: Callable[[], set[int]]  # those that the file says are walls


class Mark(NamedTuple):
    """An object, by its middle, in pixels from the layers' top left corner."""

    name: str
    y: float
    x: float


def plain_name(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def is_wall_layer(names: tuple[str, ...], patterns: tuple[str, ...] = WALL_LAYERS) -> bool:
    return any(re.fullmatch(pattern, plain_name(name)) for pattern in patterns for name in names)


def level_maze(
    format: str, layers: list[Layer], marks: list[Mark], options: ReadOptions, notes: list[str]
) -> Maze:
    """The maze of a level."""
    if not layers:
        raise MazeError("this level has no layer of tiles")
    layers, walls, reading = _walls(layers, options)
    if walls.all():
        raise _refusal(f"with {reading} as walls there is no floor", layers)
    maze = Maze(walls.shape[0], walls.shape[1], (~walls).tobytes(), format=format, notes=notes)
    if not (options.layers or options.wall or options.floor):
        maze.notes.append(f"read {reading} as walls")
    maze.ends_advice = (
        "this level lacks one object named start, or any named goal; "
        "give --start and --goal as ROW,COL in tiles (y,x)"
    )
    checked = partial(floor_cell, maze, partial=options.partial)
    height, width = layers[0].tile_size
    starts, goals = (
        [(math.floor(y / height), math.floor(x / width)) for n, y, x in marks if n.lower() == end]
        for end in ("start", "goal")
    )
    start = options.start or (starts[0] if len(starts) == 1 else None)
    place_given_ends(maze, start, options.goals or goals * options.needs_goal, checked)
    return maze


def _walls(layers: list[Layer], options: ReadOptions) -> tuple[list[Layer], Mask, str]:
    """The layers that count, the walls in them, and what those are in words."""
    named = _picked(layers, options.layers) or _wall_layers(layers)
    if options.wall or options.floor:
        if not options.layers and not _named_ids(named, options):
            named = layers
        return named, _walls_by_id(named, options), "the ids as named"
    if named:
        names = " and ".join(quoted(layer.names[0]) for layer in named)
        return named, _union([layer.tiles != EMPTY for layer in named]), f"the tiles of {names}"
    masks = [(layer, np.isin(layer.tiles, list(layer.solid_ids()))) for layer in layers]
    if solid := [(layer, mask) for layer, mask in masks if mask.any()]:
        return [solid[0][0]], _union([mask for _, mask in solid]), "the solid tiles"
    raise _refusal("no layer is named collision or walls, and no tile is marked as solid", layers)


def _picked(layers: list[Layer], names: tuple[str, ...]) -> list[Layer]:
    picked = []
    for name in names:
        exact = [layer for layer in layers if name in layer.names]
        found = exact or [
            each for each in layers if plain_name(name) in map(plain_name, each.names)
        ]
        if not found:
            raise _refusal(f"there is no layer of tiles named {quoted(name)}", layers)
        picked += found
    return picked


def _wall_layers(layers: list[Layer]) -> list[Layer]:
    for pattern in WALL_LAYERS:
        found = [each for each in layers if is_wall_layer(each.names, (pattern,))]
        if any(layer.tiles.any() for layer in found):
            return found
    return []


def _ids(layers: list[Layer]) -> set[int]:
    return {tile for layer in layers for tile in np.unique(layer.tiles).tolist()}


def _named_ids(layers: list[Layer], options: ReadOptions) -> set[int]:
    is_wall, is_floor = number_test("wall", options.wall), number_test("floor", options.floor)
    return {tile for tile in _ids(layers) if is_wall(tile) or is_floor(tile)}


def _walls_by_id(layers: list[Layer], options: ReadOptions) -> Mask:
    """A cell is a wall if any layer has a wall there. It has the id 0 if no layer has a tile."""
    ids, named = _ids(layers), _named_ids(layers, options)
    walls = set(filter(number_test("wall", options.wall), ids))
    if not named:
        raise _refusal("no tile has an id that --wall or --floor names", layers)
    if both := set(filter(number_test("floor", options.floor), walls)):
        raise MazeError(f"--wall and --floor both name {min(both)}; keep one")
    if not options.wall:
        empty_is_floor = all(is_wall_layer(layer.names) for layer in layers)
        walls = ids - named - ({EMPTY} if empty_is_floor else set())
    elif options.floor and (rest := ids - named - {EMPTY}):
        raise _refusal(f"neither --wall nor --floor names {min(rest)}", layers)
    mask = _union([np.isin(layer.tiles, list(walls - {EMPTY})) for layer in layers])
    return mask | ~_union([layer.tiles != EMPTY for layer in layers]) if EMPTY in walls else mask


def _union(masks: list[Mask]) -> Mask:
    if len({mask.shape for mask in masks}) > 1:
        raise MazeError("the layers of walls have grids of different sizes; pick one with --layer")
    return reduce(np.logical_or, masks)


def _refusal(problem: str, layers: list[Layer]) -> MazeError:
    def described(layer: Layer) -> str:
        ids, counts = np.unique(layer.tiles, return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:LISTED]
        listed = ", ".join(f"{ids[n]} ({counts[n]:,})" for n in commonest)
        return f"{quoted(layer.names[0])} has {listed}{', ...' * (len(ids) > LISTED)}"

    listing = "; ".join(map(described, layers[:LISTED])) + "; ..." * (len(layers) > LISTED)
    return MazeError(
        f"{problem}. By id (and count), with 0 for no tile: {listing}. "
        "Name the walls' layer with --layer NAME, or ids with --wall or --floor"
    )
