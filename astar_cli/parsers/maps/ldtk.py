"""Projects of the LDtk editor. Each level is a maze, read from its IntGrid layers."""

import json
import os
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze, check_size
from astar_cli.parsers.maps.files import Folder, texts_under, well_formed
from astar_cli.parsers.maps.grid import level_maze
from astar_cli.parsers.maps.level import (
    EMPTY,
    SOLID_NAME,
    Level,
    LevelObject,
    TileKind,
    TileLayer,
    hazard_in,
    is_named,
    solidity,
)
from astar_cli.parsers.maps.shapes import rectangle, stretched
from astar_cli.parsers.source import Several, Source

FILE_KEYS = ("externalRelPath", "relPath", "bgRelPath", "__tilesetRelPath")
FLOOR_WORDS = "floor|path|walk|road"

Document = dict[str, Any]
Kinds = dict[int, TileKind]  # by IntGrid value


def parse(source: Source) -> Several:
    with well_formed("LDtk file"):
        project = json.loads(source.data)
        worlds = [project, *project.get("worlds", ())]
        levels = [level for world in worlds for level in world.get("levels", ())]
        if "layerInstances" in project:  # a level that is saved in a file of its own
            levels = [project]
            if name := _project_of_level(source):
                project = json.loads(Folder(source).read(name))
        definitions = project.get("defs", {}).get("layers", ())
        kinds_by_layer = {layer["uid"]: _kinds(layer) for layer in definitions}
    if not levels:
        raise MazeError("this LDtk project has no levels")
    return [partial(_maze, level, kinds_by_layer, source) for level in levels]


def named_files(source: Source) -> Iterator[str]:
    """The paths of a project's external levels and its pictures, or of a level's project."""
    folder, document = Folder(source), json.loads(source.data)
    home = ""
    if "layerInstances" in document and (project := _project_of_level(source)):
        home = os.pardir  # a level's paths begin at its project
        yield folder.path_of(project)
    for _, name in texts_under(document, FILE_KEYS):
        yield folder.path_of(os.path.join(home, name))


def _project_name(source: Source) -> str:
    """The project that names a level's values. LDtk keeps those of game.ldtk in game/."""
    folder_name = os.path.basename(os.path.abspath(Folder(source).path_of(os.curdir)))
    return os.path.join(os.pardir, f"{folder_name}.ldtk")


def _project_of_level(source: Source) -> str | None:
    name = _project_name(source)
    return name if Folder(source).has(name) else None


def _kinds(definition: Document) -> Kinds:
    """Each value of a layer, with its own name and its group's."""
    groups = {each["uid"]: each["identifier"] for each in definition.get("intGridValuesGroups", ())}
    kinds = {}
    for place, value in enumerate(definition["intGridValues"], 1):
        names = value.get("identifier"), groups.get(value.get("groupUid"))
        kinds[value.get("value", place)] = TileKind(tuple(str(name) for name in names if name))
    return kinds


def _maze(level: Document, kinds_by_layer: dict[int, Kinds], source: Source) -> Maze:
    with well_formed("LDtk file"), np.errstate(over="raise", invalid="raise"):
        if level["layerInstances"] is None:
            level = json.loads(Folder(source).read(level["externalRelPath"]))
        instances = level["layerInstances"]
        grids = [instance for instance in instances if instance["__type"] == "IntGrid"]
        if not grids:
            raise MazeError("this level has no IntGrid layer, which is where LDtk keeps walls")
        layers = [
            _tile_layer(grid, kinds_by_layer.get(grid["layerDefUid"], {}), is_alone=len(grids) == 1)
            for grid in grids
        ]
        objects = [
            _level_object(entity, instance)
            for instance in instances
            for entity in instance.get("entityInstances", ())
        ]
        # Without their names, one value cannot be told from another.
        needs_project = not kinds_by_layer and sum(len(layer.kinds) for layer in layers) > 1
        missing = [_project_name(source)] if needs_project else []
        return level_maze(Level("ldtk", layers, objects, missing_files=missing), source.options)


def _tile_layer(grid: Document, defined: Kinds, is_alone: bool) -> TileLayer:
    name, shape = str(grid["__identifier"]), (grid["__cHei"], grid["__cWid"])
    check_size(*shape)
    size = float(grid["__gridSize"])
    if not size > 0:
        raise ValueError("its grid has no size")
    tiles = np.array(grid["intGridCsv"], np.uint32).reshape(shape)
    painted = [value for value in np.unique(tiles).tolist() if value != EMPTY]
    kinds = {value: defined.get(value, TileKind()) for value in painted}

    # Where a level paints one thing only, that is its walls, unless a name says otherwise.
    if is_alone and len(painted) == 1:
        kind = kinds[painted[0]]
        names = (name, *kind.names)
        has_wall_value = any(is_named(SOLID_NAME, each.names) for each in defined.values())
        is_floor = re.search(FLOOR_WORDS, " ".join(names).lower())
        if not (has_wall_value or is_floor or hazard_in(names)):
            kinds[painted[0]] = kind._replace(solid=True)
    return TileLayer((name,), tiles, _offset(grid), complex(size, size), kinds)


def _level_object(entity: Document, layer: Document) -> LevelObject:
    names = tuple(map(str, (entity["__identifier"], *entity.get("__tags", ()))))
    size = complex(entity.get("width", 0), entity.get("height", 0))
    pivot = complex(*entity.get("__pivot", (0, 0)))
    corner = _offset(layer) + complex(*entity["px"]) - stretched(pivot, size)
    fields = entity.get("fieldInstances", ())
    solid = solidity((each["__identifier"], each["__value"]) for each in fields)
    return LevelObject(
        names=names,
        layer_names=(str(layer.get("__identifier", "")),),
        middle=corner + size / 2,
        shapes=[rectangle(size).moved(corner)],
        solid=is_named(SOLID_NAME, names[:1]) if solid is None else solid,
    )


def _offset(layer: Document) -> complex:
    return complex(layer.get("__pxTotalOffsetX", 0), layer.get("__pxTotalOffsetY", 0))
