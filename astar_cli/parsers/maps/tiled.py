"""Orthogonal maps of the Tiled editor."""

from __future__ import annotations

import cmath
import math
import os
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import MOST_CELLS, Maze, check_size
from astar_cli.parsers.maps.files import Folder, texts_under, well_formed
from astar_cli.parsers.maps.level import (
    SOLID_WORDS,
    Layer,
    Mark,
    Tiles,
    is_wall_layer,
    level_maze,
    plain_name,
)
from astar_cli.parsers.maps.tiles import tile_ids
from astar_cli.parsers.maps.tmx import Document, read_document
from astar_cli.parsers.source import Source

OPEN_WORDS = "(is)?(walkable|passable)"


class Area(NamedTuple):
    """A rectangle of tiles."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def of(cls, part: Document) -> Area:
        area = cls(*(int(part.get(key, 0)) for key in ("y", "x", "height", "width")))
        check_size(area.rows, area.cols)
        return area


class Nested(NamedTuple):
    """A layer, with the names and the shift in pixels that it has from its groups too."""

    layer: Document
    names: tuple[str, ...]
    shift: complex


def parse(source: Source) -> Maze:
    with well_formed("Tiled map"):
        level = read_document(source.data)
        if "layers" not in level:
            raise MazeError("this has no layers; if it is a tileset, give the map that uses it")
        if (orientation := level.get("orientation", "orthogonal")) != "orthogonal":
            raise MazeError(
                f"only orthogonal maps are read, and this is {quoted(str(orientation))}"
            )
        nested = list(_flattened(level, (), 0))
        tiled = [each for each in nested if each.layer["type"] == "tilelayer"]
        whole = _extent(level, [each.layer for each in tiled])
        size = float(level["tileheight"]), float(level["tilewidth"])
        grids = [_grid(each.layer, whole) for each in tiled]
        solid_ids = cache(partial(_solid_ids, level, grids, Folder(source)))
        layers = [Layer(each.names, grid, size, solid_ids) for each, grid in zip(tiled, grids)]
        corner = complex(whole.left * size[1], whole.top * size[0])
        marks = [
            _mark(thing, each.shift - corner)
            for each in nested
            for thing in each.layer.get("objects", ())
        ]
        notes = [
            f"the shapes of {quoted(each.names[0])} are not read as walls; only tiles are"
            for each in nested
            if each.layer.get("objects") and is_wall_layer(each.names)
        ]
        if corner:
            notes.append(f"cell 0,0 is the map's tile at x {whole.left}, y {whole.top}")
        return level_maze("tiled", layers, marks, source.options, notes)


def named_files(source: Source) -> Iterator[str]:
    folder = Folder(source)
    pending, seen = [("", source.data)], set[str]()
    while pending:
        owner, data = pending.pop()
        for key, relative in texts_under(read_document(data), ("source", "template", "image")):
            name = os.path.normpath(os.path.join(os.path.dirname(owner), relative))
            if name in seen:
                continue
            seen.add(name)
            yield folder.path_of(name)
            if key != "image" and folder.has(name):
                pending.append((name, folder.read(name)))


def _flattened(group: Document, names: tuple[str, ...], shift: complex) -> Iterator[Nested]:
    for layer in group.get("layers", ()):
        offset = complex(float(layer.get("offsetx", 0)), float(layer.get("offsety", 0)))
        nested = Nested(layer, (str(layer.get("name", "")), *names), shift + offset)
        yield nested
        yield from _flattened(*nested)


def _parts(layer: Document) -> list[Document]:
    """The rectangles of tiles: an infinite map's chunks, or else the layer itself."""
    parts: list[Document] = layer.get("chunks", [layer] if layer.get("data") else [])
    return parts


def _extent(level: Document, layers: list[Document]) -> Area:
    """All of the map. It is checked against the size limit before anything is unpacked."""
    areas = [Area.of(part) for layer in layers for part in _parts(layer)] or [Area.of(level)]
    top, left = min(0, *(area.top for area in areas)), min(0, *(area.left for area in areas))
    rows = max(area.top + area.rows for area in areas) - top
    cols = max(area.left + area.cols for area in areas) - left
    check_size(rows, cols)
    if max(len(layers) * rows * cols, sum(area.rows * area.cols for area in areas)) > MOST_CELLS:
        raise MazeError(f"the layers are too large; the limit is {MOST_CELLS:,} tiles in all")
    return Area(top, left, rows, cols)


def _grid(layer: Document, whole: Area) -> Tiles:
    grid = np.zeros((whole.rows, whole.cols), np.uint32)
    for part in _parts(layer):
        top, left, rows, cols = Area.of(part)
        ids = tile_ids(part["data"], layer.get("compression", ""), (rows, cols))
        grid[top - whole.top :, left - whole.left :][:rows, :cols] = ids
    return grid


def _mark(thing: Document, shift: complex) -> Mark:
    x, y, width, height, turn = (
        float(thing.get(key, 0)) for key in ("x", "y", "width", "height", "rotation")
    )
    # An object turns about its top left corner or, if it is a tile, its bottom left.
    middle = complex(width, -height if "gid" in thing else height) / 2
    place = shift + complex(x, y) + middle * cmath.rect(1, math.radians(turn))
    name = thing.get("name") or thing.get("type") or thing.get("class") or ""
    return Mark(name=str(name), y=place.imag, x=place.real)


def _solid_ids(level: Document, grids: list[Tiles], folder: Folder) -> set[int]:
    """The tiles with a property such as `collides`."""
    tilesets = {int(tileset["firstgid"]): tileset for tileset in level.get("tilesets", ())}
    firsts = sorted(tilesets)
    used = {n for grid in grids for n in np.searchsorted(firsts, np.unique(grid), "right")}
    solid, missing = set[int](), []
    for first in (firsts[n - 1] for n in sorted(used - {0})):
        tileset = tilesets[first]
        if "source" in tileset and not folder.has(tileset["source"]):
            missing.append(tileset["source"])
        elif "source" in tileset:
            tileset = read_document(folder.read(tileset["source"]))
        solid |= {first + tile for tile, values in _properties(tileset) if _is_solid(values)}
    if solid and missing:
        problem = f"the tileset {quoted(missing[0])} is missing, and may hold walls"
        raise MazeError(f"{problem}; put it back, or name the walls with --layer or --wall")
    return solid


def _properties(tileset: Document) -> Iterator[tuple[int, dict[str, Any]]]:
    for tile, values in tileset.get("tileproperties", {}).items():  # JSON before Tiled 1.2
        yield int(tile), values
    if isinstance(tiles := tileset.get("tiles"), list):
        for tile in tiles:
            yield int(tile["id"]), {p["name"]: p.get("value") for p in tile.get("properties", ())}


def _is_solid(properties: dict[str, Any]) -> bool:
    def says(words: str, answers: tuple[str, ...]) -> bool:
        return any(
            re.fullmatch(words, plain_name(name)) and str(value).lower() in answers
            for name, value in properties.items()
        )

    # A property with no value is a flag, which was the custom before properties had types.
    return says(SOLID_WORDS, ("true", "1", "yes", "")) or says(OPEN_WORDS, ("false", "0", "no"))
