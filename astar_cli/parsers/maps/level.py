"""A game's level, whichever editor made it: its tiles and objects, and what their names mean.

A place or a size in pixels is the complex number x + yj, with y downwards.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from astar_cli.directions import Cell
from astar_cli.parsers.maps.shapes import Indexes, Shape

Tiles = NDArray[np.uint32]

EMPTY = 0  # the id of a cell with no tile

# These match a whole name, once it is `plain`.
_SUFFIX = r"(layer|tiles?|map)?\d*"
COLLISION_NAME = rf"(collisions?|colliders?|collides?|collidables?){_SUFFIX}"
WALL_NAME = rf"{COLLISION_NAME}|(is)?(walls?|solids?|obstacles?|blocked|blocking){_SUFFIX}"
SOLID_NAME = rf"{WALL_NAME}|block"
WALKABLE_NAME = r"(is)?(walkable|passable)"
FLOOR_NAME = rf"{WALKABLE_NAME}|.*(floor|path|road)s?\d*|empty|air"

# The names of the ends, the surest first. A level that has a player may spawn enemies too.
_PLACE = r"(point|pos|position|location|area|zone)?"
START_NAMES = (
    "start",
    "player",
    rf"(player(start|spawn)|(start|spawn)player){_PLACE}",
    rf"(start|spawn){_PLACE}",
)
GOAL_NAMES = ("goal", "exit|end|finish", rf"(level)?(goal|exit|end|finish)(level|{_PLACE})")
END_NAME = "|".join(START_NAMES + GOAL_NAMES)

# These are sought among the words of a name.
_WALL_WORD = r"colli[ds]|wall(?!paper|et|ow)|solid|obstacle"
_NEGATED_WALL_WORD = rf"\b(no|non|not|un) ?({_WALL_WORD})"
_HAZARD_WORD = r"\b(pit|hole|chasm|abyss|ladder|water|river|lake|lava|acid|spike|trap|hazard)s?\b"


class TileKind(NamedTuple):
    """What the file says of one tile id."""

    names: tuple[str, ...] = ()  # Tiled's class, or LDtk's name for the value and for its group
    solid: bool | None = None  # None if the file does not say


class TileShapes(NamedTuple):
    """A tile's collision shapes as they lie in a layer's cell 0,0, and the cells that have it."""

    tile: int
    shapes: list[Shape]
    rows: Indexes
    cols: Indexes


class TileLayer(NamedTuple):
    """A grid of tile ids. `names` are its name, its class, and those of the groups it is in."""

    names: tuple[str, ...]
    tiles: Tiles
    origin: complex  # its top left corner
    tile_size: complex
    kinds: Mapping[int, TileKind]  # for each id that it has, but EMPTY
    tile_shapes: Sequence[TileShapes] = ()
    solid: bool | None = None  # by a property of the layer itself


class LevelObject(NamedTuple):
    """An object of Tiled, or an entity of LDtk."""

    names: tuple[str, ...]  # its name and its class
    layer_names: tuple[str, ...]
    middle: complex
    shapes: list[Shape]  # none for a point
    solid: bool
    missing_template: str | None = None  # without which its shape and its middle are unknown


class Level(NamedTuple):
    """`layers` is never empty: a level of objects alone has one with no tiles."""

    format: str
    layers: list[TileLayer]
    objects: list[LevelObject]
    infinite: bool = False
    has_scenery: bool = False  # whether a layer of tiles may be there only to be looked at
    missing_files: Sequence[str] = ()  # that say what its tiles are
    hex_layout: Callable[[Cell], str] | None = None  # of its hexagons, given the top left one


def normalised(name: str) -> str:
    """A name in lower case, without the spaces or dashes between its words."""
    return re.sub(r"[\s_-]", "", name.lower())


def is_named(pattern: str, names: Iterable[str]) -> bool:
    return any(re.fullmatch(pattern, normalised(name)) for name in names)


def mentions_wall(names: Iterable[str]) -> bool:
    """Whether a name has a word for a wall in it, as `Collision Layer` has and `NonSolid` not."""
    return any(
        re.search(_WALL_WORD, words) and not re.search(_NEGATED_WALL_WORD, words)
        for words in map(_words, names)
    )


def solidity(properties: Iterable[tuple[str, object]]) -> bool | None:
    """What a property such as `collides` or `walkable` says, if there is one."""
    answers = set()
    for name, value in properties:
        text = str(value).lower()
        # A property with no value is a flag, which was the custom before properties had types.
        is_true, is_false = text in ("true", "1", "yes", ""), text in ("false", "0", "no")
        if is_named(SOLID_NAME, [name]) and (is_true or is_false):
            answers.add(is_true)
        elif is_named(WALKABLE_NAME, [name]) and (is_true or is_false):
            answers.add(is_false)
    return any(answers) if answers else None


def hazard_in(names: Iterable[str]) -> str | None:
    """The first name for ground that can be crossed in some games and not in others."""
    return next((name for name in names if re.search(_HAZARD_WORD, _words(name))), None)


def _words(name: str) -> str:
    """A name in lower case, with a space between its words: `DeepWater_2` is `deep water 2`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])|[\s_-]+", " ", name).lower()
