"""Projects of the LDtk editor. Each level is a maze, read from its IntGrid layers."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from astar_cli.errors import MazeError
from astar_cli.maze import Maze, check_size
from astar_cli.parsers.maps.files import Folder, texts_under, well_formed
from astar_cli.parsers.maps.level import SOLID_WORDS, Layer, Mark, level_maze, plain_name
from astar_cli.parsers.source import Several, Source

FILE_KEYS = ("externalRelPath", "relPath", "bgRelPath", "__tilesetRelPath")
FLOOR_WORDS = "floor|path|walk|road"

Document = dict[str, Any]


def parse(source: Source) -> Several:
    with well_formed("LDtk file"):
        project = json.loads(source.data)
        worlds = [project, *project.get("worlds", ())]
        levels = [level for world in worlds for level in world.get("levels", ())]
        if "layerInstances" in project:  # a level that is saved in a file of its own
            levels = [project]
        value_names = {
            layer["uid"]: {v["value"]: v.get("identifier") or "" for v in layer["intGridValues"]}
            for layer in project.get("defs", {}).get("layers", ())
        }
    if not levels:
        raise MazeError("this LDtk project has no levels")
    return [partial(_maze, level, value_names, source) for level in levels]


def named_files(source: Source) -> Iterator[str]:
    for _, name in texts_under(json.loads(source.data), FILE_KEYS):
        yield Folder(source).path_of(name)


def _maze(level: Document, value_names: dict[int, dict[int, str]], source: Source) -> Maze:
    with well_formed("LDtk file"):
        if level["layerInstances"] is None:
            level = json.loads(Folder(source).read(level["externalRelPath"]))
        instances = level["layerInstances"]
        grids = [instance for instance in instances if instance["__type"] == "IntGrid"]
        if not grids:
            raise MazeError("this level has no IntGrid layer, which is where LDtk keeps walls")
        layers = [
            _layer(grid, value_names.get(grid["layerDefUid"], {}), len(grids) == 1)
            for grid in grids
        ]
        marks = [
            _mark(entity, _offset(instance) - _offset(grids[0]))
            for instance in instances
            for entity in instance.get("entityInstances", ())
        ]
        return level_maze("ldtk", layers, marks, source.options, [])


def _layer(grid: Document, value_names: dict[int, str], is_alone: bool) -> Layer:
    name, shape = str(grid["__identifier"]), (grid["__cHei"], grid["__cWid"])
    check_size(*shape)
    tiles = np.array(grid["intGridCsv"], np.uint32).reshape(shape)
    solid = {n for n, text in value_names.items() if re.fullmatch(SOLID_WORDS, plain_name(text))}
    # Where a level paints one thing only, that is its walls, unless a name says otherwise.
    painted = set(np.unique(tiles).tolist()) - {0}
    names = " ".join([name, *(value_names.get(value, "") for value in painted)])
    if is_alone and len(painted) == 1 and not re.search(FLOOR_WORDS, names.lower()):
        solid = solid or painted
    size = float(grid["__gridSize"])
    return Layer(names=(name,), tiles=tiles, tile_size=(size, size), solid_ids=lambda: solid)


def _offset(instance: Document) -> complex:
    return complex(instance.get("__pxTotalOffsetX", 0), instance.get("__pxTotalOffsetY", 0))


def _mark(entity: Document, shift: complex) -> Mark:
    (x, y), (across, down) = entity["px"], entity.get("__pivot", (0, 0))
    return Mark(
        name=str(entity["__identifier"]),
        y=shift.imag + y + (0.5 - down) * entity.get("height", 0),
        x=shift.real + x + (0.5 - across) * entity.get("width", 0),
    )
