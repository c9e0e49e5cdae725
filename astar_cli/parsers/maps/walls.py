"""Which of a level's tiles and objects are walls: by the flags, and else by their names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.options.reading import Reading, Symbols
from astar_cli.options.settings import AnyOption
from astar_cli.options.symbols import Range, is_within, number_list
from astar_cli.parsers.formats import FOR_GROUND
from astar_cli.parsers.maps.level import (
    COLLISION_NAME,
    EMPTY,
    END_NAME,
    FLOOR_NAME,
    SOLID_NAME,
    WALL_NAME,
    Level,
    LevelObject,
    TileLayer,
    hazard_in,
    is_named,
    mentions_wall,
    normalised,
)
from astar_cli.parsers.options import ReadOptions

KIND_OF_WALL = r".*(wall|obstacle)s?\d*"  # such as a layer named "inner walls"
LISTED = 12  # layers, or ids or names of a layer, that a message gives
NAME = Message.either("NAME", "'NAME'")  # a placeholder


class Selection(NamedTuple):
    """The ids and the names that --wall or --floor gives."""

    ranges: list[Range]
    names: dict[str, str]  # as typed, by their plain form

    @classmethod
    def of(cls, option: AnyOption, values: str) -> "Selection":
        selection = cls([], {})
        for item in filter(None, map(str.strip, values.replace(",", "\n").splitlines())):
            if numbers := number_list(item):
                selection.ranges.extend(numbers.values())
            elif any(map(str.isalpha, item)):
                selection.names[normalised(item)] = item
            else:
                allowed = "numbers, such as 3,7,10..12, or names, such as water"
                raise MazeError(Message("here {} takes {}; not {}", option, allowed, quoted(item)))
        return selection

    def ids_among(self, ids: Iterable[int]) -> set[int]:
        return {tile for tile in ids if any(is_within(tile, span) for span in self.ranges)}

    def has_name(self, candidates: Iterable[str]) -> bool:
        return any(normalised(name) in self.names for name in candidates)


class LayerWalls:
    """The walls of one layer of tiles."""

    def __init__(self, layer: TileLayer) -> None:
        self.layer = layer
        self.ids: set[int] = set()
        self.shapes = list(layer.tile_shapes)
        self.doubts: dict[int, str] = {}  # ids that may be wall or floor, with the name in doubt
        self.empty_is_wall = False  # so a cell is wall if it has no tile in any such layer

    def settle(self, tile: int, is_wall: bool) -> None:
        """Obey a flag. It overrules even the tile's collision shapes."""
        self.doubts.pop(tile, None)
        if is_wall:
            self.ids.add(tile)
        else:
            self.ids.discard(tile)
            self.shapes = [each for each in self.shapes if each.tile != tile]


class Walls(NamedTuple):
    """The walls of a level, and notes on how they were found."""

    layers: list[LayerWalls]
    objects: list[LevelObject]
    notes: list[str]
    named_wall: Selection  # by the flags
    named_floor: Selection


def find_walls(level: Level, options: ReadOptions) -> Walls:
    """The walls by the level's own names and marks, and then by the flags."""
    wall = Selection.of(Symbols.wall, options.wall)
    floor = Selection.of(Symbols.floor, options.floor)
    absent = _check_names(level, options.layer, wall, floor)
    # These are no error, since one set of flags serves a whole folder of levels.
    notes = [f"nothing in this level is named {quoted(name)}" for name in absent]
    objects = _wall_objects(level, options.layer, wall, floor)
    layers = [LayerWalls(layer) for layer in level.layers]

    picked = _picked_layers(layers, options.layer)
    named = picked or _wall_layers(layers)
    for each in picked:
        each.ids.update(each.layer.kinds)
    if not picked:
        _guess_tiles(level, layers, named, has_shapes=bool(objects))
    has_ids = bool(wall.ranges or floor.ranges)
    if has_ids:
        sought = named if picked or any(_given_ids(named, wall, floor)) else layers
        _obey_ids(level, layers, sought, wall, floor)
    if wall.names or floor.names:
        _obey_names(layers, wall, floor)

    missing = listed(map(quoted, _missing_files(level, floor)))
    are_named = options.layer or has_ids or set(wall.names.values()) - set(absent)
    if missing and not (are_named or options.is_provisional):
        problem = f"cannot find {missing}, which may hold walls"
        raise refusal(problem, level, "restore it, or name every wall")
    are_found = named or objects or has_ids or any(each.ids or each.shapes for each in layers)
    if not (are_found or options.is_provisional):
        raise refusal("no layer, tile or object is named or marked as a wall", level)
    tiles_are_guessed = not (picked or has_ids)
    notes += _summary(layers, named, objects, tiles_are_guessed)
    if missing:
        notes.append(f"could not look for more walls in the missing {missing}")
    return Walls(layers, objects, notes, wall, floor)


def _check_names(
    level: Level, layer_flags: Sequence[str], wall: Selection, floor: Selection
) -> list[str]:
    """Refuse a --layer that the level lacks, and give the other names that it lacks."""
    known = {normalised(name) for layer in level.layers for name in layer.names}
    known |= {normalised(name) for each in level.objects for name in each.layer_names}
    for name in layer_flags:
        if normalised(name) not in known:
            raise refusal(f"there is no layer named {quoted(name)}", level)
    if both := wall.names.keys() & floor.names.keys():
        raise _named_by_both(quoted(wall.names[min(both)]))

    known |= {normalised(name) for each in level.objects for name in each.names}
    for layer in level.layers:
        known |= {normalised(name) for kind in layer.kinds.values() for name in kind.names}
    return [typed for name, typed in (wall.names | floor.names).items() if name not in known]


def _is_called_wall(
    names: Sequence[str], layer_names: Sequence[str], wall: Selection, floor: Selection
) -> bool | None:
    """What the flags say of a tile or an object, by its own names or else by its layer's."""
    for candidates in (names, layer_names):
        if wall.has_name(candidates):
            return True
        if floor.has_name(candidates):
            return False
    return None


def _wall_objects(
    level: Level, layer_flags: Sequence[str], wall: Selection, floor: Selection
) -> list[LevelObject]:
    picked = set(map(normalised, layer_flags))
    walls = []
    for each in level.objects:
        is_wall = _is_called_wall(each.names, each.layer_names, wall, floor)
        if end_names := [name for name in each.names if is_named(END_NAME, [name])]:
            is_wall = wall.has_name(end_names)  # and never for its layer or its class
        elif is_wall is None:
            is_wall = each.solid or not picked.isdisjoint(map(normalised, each.layer_names))
        if is_wall and each.missing_template:
            template = quoted(each.missing_template)
            raise MazeError(
                f"the template {template} is missing, and a wall needs it", "put it back"
            )
        if is_wall and each.shapes:
            walls.append(each)
    return walls


def _picked_layers(layers: list[LayerWalls], layer_flags: Sequence[str]) -> list[LayerWalls]:
    picked = []
    for name in layer_flags:
        exact = [each for each in layers if name in each.layer.names]
        picked += exact or [
            each for each in layers if normalised(name) in map(normalised, each.layer.names)
        ]
    return picked


def _wall_layers(layers: list[LayerWalls]) -> list[LayerWalls]:
    """Those that a property makes solid, and those named for collisions or else for walls."""
    named = _layers_named(COLLISION_NAME, layers) or _layers_named(WALL_NAME, layers)
    return [each for each in layers if each in named or (each.layer.solid and each.layer.kinds)]


def _layers_named(pattern: str, layers: list[LayerWalls]) -> list[LayerWalls]:
    """The layers with such a name and no property against it, if they have any tile."""
    found = [
        each
        for each in layers
        if is_named(pattern, each.layer.names) and each.layer.solid is not False
    ]
    return found if any(each.layer.kinds for each in found) else []


def _guess_tiles(
    level: Level, layers: list[LayerWalls], named: list[LayerWalls], has_shapes: bool
) -> None:
    """Mark the walls and the doubts that the level's own names give."""
    has_collision_layer = bool(_layers_named(COLLISION_NAME, layers))
    # Where collisions are drawn or marked apart, a layer named "water" is only a picture of it.
    only_marked = all(each.layer.solid for each in named)
    rest_is_scenery = level.has_scenery and (has_collision_layer or has_shapes or only_marked)
    for each in layers:
        if each.layer.solid:
            each.ids.update(each.layer.kinds)
            continue
        if each in named:
            _guess_by_kinds(each, is_wall_layer=True)
            continue
        if not has_collision_layer:
            _guess_by_kinds(each, is_wall_layer=False)
        if not rest_is_scenery:
            _doubt_by_layer(each, doubts_walls=not has_collision_layer)


def _guess_by_kinds(walls: LayerWalls, is_wall_layer: bool) -> None:
    kinds = walls.layer.kinds
    has_named_walls = any(is_named(SOLID_NAME, kind.names) for kind in kinds.values())
    shaped = {each.tile for each in walls.shapes}
    for tile, kind in kinds.items():
        if kind.solid or (kind.solid is None and is_named(SOLID_NAME, kind.names)):
            walls.ids.add(tile)
        elif kind.solid is False or tile in shaped or not kind.names:
            if is_wall_layer:
                walls.ids.add(tile)
        elif hazard := hazard_in(kind.names):
            walls.doubts[tile] = hazard
        elif is_wall_layer and (mentions_wall(kind.names) or not has_named_walls):
            walls.ids.add(tile)
        elif has_named_walls and not is_named(f"{FLOOR_NAME}|{END_NAME}", kind.names):
            walls.doubts[tile] = kind.names[0]


def _doubt_by_layer(walls: LayerWalls, doubts_walls: bool) -> None:
    """Doubt the tiles of a layer beside the walls' own, if its name or theirs calls for it."""
    layer = walls.layer
    name = hazard_in(layer.names)
    if doubts_walls and is_named(KIND_OF_WALL, layer.names[:1]):
        name = layer.names[0]
    decided = walls.ids | {each.tile for each in walls.shapes}
    for tile, kind in layer.kinds.items():
        if tile not in decided and kind.solid is None and (doubt := hazard_in(kind.names) or name):
            walls.doubts.setdefault(tile, doubt)


def _ids(layers: list[LayerWalls]) -> set[int]:
    return {tile for each in layers for tile in (EMPTY, *each.layer.kinds)}


def _given_ids(
    layers: list[LayerWalls], wall: Selection, floor: Selection
) -> tuple[set[int], set[int]]:
    ids = _ids(layers)
    return wall.ids_among(ids), floor.ids_among(ids)


def _obey_ids(
    level: Level,
    layers: list[LayerWalls],
    sought: list[LayerWalls],
    wall: Selection,
    floor: Selection,
) -> None:
    """Let ids settle the tiles in doubt, if they name no others, and else replace every guess."""
    walls, floors = _given_ids(sought, wall, floor)
    if not (walls or floors):
        raise refusal(Message("no tile has an id that {} or {} names", *FOR_GROUND), level)
    if both := walls & floors:
        raise _named_by_both(min(both))

    if not walls | floors <= {tile for each in sought for tile in each.doubts}:
        rest = _ids(sought) - walls - floors
        if not wall.ranges:
            are_wall_layers = all(
                each.layer.solid or is_named(WALL_NAME, each.layer.names) for each in sought
            )
            walls = rest - {EMPTY} if are_wall_layers else rest
        elif floor.ranges and (unnamed := rest - {EMPTY}):
            raise refusal(Message("neither {} nor {} names {}", *FOR_GROUND, min(unnamed)), level)
        for each in layers:
            each.ids.clear()
            each.doubts.clear()
    for each in sought:
        each.empty_is_wall = EMPTY in walls
        for tile in each.layer.kinds.keys() & (walls | floors):
            each.settle(tile, is_wall=tile in walls)


def _obey_names(layers: list[LayerWalls], wall: Selection, floor: Selection) -> None:
    for each in layers:
        for tile, kind in each.layer.kinds.items():
            is_wall = _is_called_wall(kind.names, each.layer.names, wall, floor)
            if is_wall is not None:
                each.settle(tile, is_wall)


def _missing_files(level: Level, floor: Selection) -> list[str]:
    """The missing files that could make a tile or an object a wall."""
    templates = [
        each.missing_template
        for each in level.objects
        if each.missing_template
        and not is_named(END_NAME, each.names)
        and not floor.has_name((*each.names, *each.layer_names))
    ]
    return list(dict.fromkeys([*level.missing_files, *templates]))


def _summary(
    layers: list[LayerWalls],
    named: list[LayerWalls],
    objects: list[LevelObject],
    tiles_are_guessed: bool,
) -> list[str]:
    """A note that lists the walls which were guessed, or none if the flags gave them all."""
    parts = []
    walled = [each for each in named if each.ids]  # a flag may have made floor of a whole layer
    if tiles_are_guessed and walled:
        parts.append(f"the tiles of {listed(quoted(each.layer.names[0]) for each in walled)}")
    if tiles_are_guessed and any(each.ids for each in layers if each not in named):
        parts.append("the solid tiles")
    if any(shapes.tile not in each.ids for each in layers for shapes in each.shapes):
        parts.append("the tiles' collision shapes")
    counts = Counter(each.layer_names[0] for each in objects if each.solid)
    for name, count in counts.items():
        amount = "1 object" if count == 1 else f"{count:,} objects"
        parts.append(f"{amount} of {quoted(name)}")
    return [f"read {listed(parts, ' and ')} as walls"] if parts else []


def _named_by_both(name: object) -> MazeError:
    return MazeError(Message("{} and {} both name {}", *FOR_GROUND, name), "keep one")


def refusal(problem: str, level: Level, *advice: str) -> MazeError:
    """An error that lists what the level has, and the flags that name its walls."""
    clauses = list(advice)
    if any(layer.kinds for layer in level.layers):
        listing = listed(map(_tiles_described, level.layers), "; ")
        clauses.append(f"tiles by id (and count), with 0 for no tile: {listing}")
    by_layer: dict[str, Counter[str]] = {}
    for each in level.objects:
        name = quoted(each.names[0]) if each.names else "no name"
        by_layer.setdefault(each.layer_names[0], Counter())[name] += 1
    if by_layer:
        listing = listed((_objects_described(*pair) for pair in by_layer.items()), "; ")
        clauses.append(f"objects by name (and count): {listing}")
    naming = "name the walls' layer with {}, or ids or names with {} or {}"
    return MazeError(problem, *clauses, Message(naming, Reading.layer.set_to(NAME), *FOR_GROUND))


def _tiles_described(layer: TileLayer) -> str:
    ids, counts = np.unique(layer.tiles, return_counts=True)
    items = []
    for n in np.argsort(-counts, kind="stable")[: LISTED + 1]:
        kind = layer.kinds.get(int(ids[n]))
        label = f"{ids[n]} {quoted(kind.names[0])}" if kind and kind.names else str(ids[n])
        items.append(f"{label} ({counts[n]:,})")
    return f"{quoted(layer.names[0])} has {listed(items)}"


def _objects_described(layer_name: str, counts: Counter[str]) -> str:
    items = (f"{name} ({count:,})" for name, count in counts.most_common())
    return f"{quoted(layer_name)} has {listed(items)}"


def listed(items: Iterable[str], separator: str = ", ") -> str:
    """The first few items, for a message."""
    first = list(islice(items, LISTED + 1))
    if len(first) > LISTED:
        first[LISTED] = "..."
    return separator.join(first)
