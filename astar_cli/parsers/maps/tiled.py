"""Orthogonal and hexagonal maps of the Tiled editor, with their tilesets and templates.

A place or a size in pixels is the complex number x + yj, with y downwards. So to multiply
turns it, and its conjugate is its mirror image in the x axis.
"""

import cmath
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from astar_cli.errors import MazeError, quoted
from astar_cli.model.maze import MOST_CELLS, Maze, check_size
from astar_cli.parsers.maps.files import Folder, texts_under, well_formed
from astar_cli.parsers.maps.grid import level_maze
from astar_cli.parsers.maps.hexagons import HexagonalMap
from astar_cli.parsers.maps.level import (
    EMPTY,
    Level,
    LevelObject,
    TileKind,
    TileLayer,
    Tiles,
    TileShapes,
    mentions_wall,
)
from astar_cli.parsers.maps.properties import Project, class_of, project_files, properties
from astar_cli.parsers.maps.shapes import Shape, capsule, ellipse, rectangle, stretched
from astar_cli.parsers.maps.tmx import Document, decode_tiles, pair, read_document
from astar_cli.parsers.source import Source

# The top bits of a tile's id say how it is flipped.
FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
ID_BITS = (1 << 28) - 1
# The point of a tile object that its x and y give, as a share of its size.
ALIGNMENTS = {
    "topleft": 0,
    "top": 0.5,
    "topright": 1,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
    "unspecified": 1j,
}
SHAPE_KEYS = ("capsule", "ellipse", "point", "polygon", "polyline", "text")


def parse(source: Source) -> Maze:
    with well_formed("Tiled map"), np.errstate(over="raise", invalid="raise"):
        return level_maze(_read_level(read_document(source.data), Folder(source)), source.options)


def named_files(source: Source) -> Iterator[str]:
    """The paths of a map's project, tilesets and templates, and of all their pictures."""
    folder = Folder(source)
    yield from map(folder.path_of, project_files(folder))
    pending, seen = [("", read_document(source.data))], set[str]()
    while pending:
        owner, document = pending.pop()
        for key, relative in texts_under(document, ("source", "template", "image")):
            name = _beside(owner, relative)
            if name in seen:
                continue
            seen.add(name)
            yield folder.path_of(name)
            if key != "image":
                with suppress(MazeError), well_formed("file"):
                    pending.append((name, read_document(folder.read(name))))


def _beside(owner: str, relative: str) -> str:
    """The name, from the map's folder, of a file that the file `owner` names."""
    return os.path.normpath(os.path.join(os.path.dirname(owner), relative))


class Tile(NamedTuple):
    """One tile of a tileset."""

    tileset: Document
    fields: Document

    @property
    def size(self) -> complex:
        """Its own size where the tileset is a collection of pictures, and else the tileset's."""
        return (
            pair(self.fields, "width", "height")
            or pair(self.fields, "imagewidth", "imageheight")
            or pair(self.tileset, "tilewidth", "tileheight")
        )

    def collision_shapes(self, gid: int, size: complex) -> list[Shape]:
        """Its shapes when it is flipped as `gid` says and drawn at `size`, from its bottom left."""
        objects = self.fields.get("objectgroup", {}).get("objects", ())
        if not objects:
            return []
        own = self.size
        scale = complex(size.real / own.real, size.imag / own.imag)
        if self.tileset.get("fillmode") == "preserve-aspect-fit":
            scale = min(scale.real, scale.imag) * (1 + 1j)
        offset = stretched(pair(self.tileset.get("tileoffset", {})), scale)
        if gid & FLIP_DIAGONALLY:
            size = complex(size.imag, size.real)
        mirror = complex(-1 if gid & FLIP_ACROSS else 1, -1 if gid & FLIP_DOWN else 1)

        shapes = []
        for each in objects:
            for shape in _outline(each):
                from_middle = stretched(_placed(shape, each).points - own / 2, scale)
                if gid & FLIP_DIAGONALLY:
                    from_middle = from_middle.imag + 1j * from_middle.real
                points = stretched(from_middle, mirror) + size.conjugate() / 2 + offset
                shapes.append(shape.with_points(points))
        return shapes


class Assets:
    """The project, tilesets and templates of one map. Each is read once, when first needed."""

    def __init__(self, tile_map: Document, folder: Folder) -> None:
        self._tilesets: list[Document] = tile_map.get("tilesets", [])
        self._folder = folder
        self._documents: dict[str, Document | None] = {}
        self._tiles: dict[int, dict[int, Document]] = {}  # by the identity of a tileset's entry
        self.missing_tilesets: list[str] = []
        self.project = Project(folder)

    def document(self, name: str) -> Document | None:
        """A file, or None if it is missing."""
        if name not in self._documents:
            self._documents[name] = None
            if self._folder.has(name):
                data = self._folder.read(name)
                with well_formed(f"map's file {quoted(name)}"):
                    self._documents[name] = read_document(data)
        return self._documents[name]

    def tile(self, gid: int, template: str = "") -> Tile:
        """The tile with a global id, as the map numbers them or as a template does."""
        entries = self._tilesets
        if template and (document := self.document(template)):
            entries = [document["tileset"]]
        gid &= ID_BITS
        earlier = [each for each in entries if int(each["firstgid"]) <= gid]
        if not earlier:
            return Tile({}, {})
        entry = tileset = max(earlier, key=lambda each: int(each["firstgid"]))
        if "source" in entry:
            name = _beside(template, entry["source"])
            tileset = self.document(name) or {}
            if not tileset and name not in self.missing_tilesets:
                self.missing_tilesets.append(name)
        if id(entry) not in self._tiles:
            self._tiles[id(entry)] = _tiles_by_id(tileset)
        return Tile(tileset, self._tiles[id(entry)].get(gid - int(entry["firstgid"]), {}))


def _tiles_by_id(tileset: Document) -> dict[int, Document]:
    tiles = tileset.get("tiles", {})
    if isinstance(tiles, list):
        return {int(tile["id"]): tile for tile in tiles}
    by_id = {int(key): tile for key, tile in tiles.items()}  # JSON before Tiled 1.2
    for key, values in tileset.get("tileproperties", {}).items():
        by_id.setdefault(int(key), {})["properties"] = values
    return by_id


class Nested(NamedTuple):
    """A layer, with the names, the offset and the solidity that it has from its groups too."""

    layer: Document
    names: tuple[str, ...]
    offset: complex
    solid: bool | None = None


class Area(NamedTuple):
    """A rectangle of tiles."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def of(cls, part: Document) -> "Area":
        area = cls(*(int(part.get(key, 0)) for key in ("y", "x", "height", "width")))
        check_size(area.rows, area.cols)
        return area

    @classmethod
    def around(cls, areas: list["Area"]) -> "Area":
        top, left = min(area.top for area in areas), min(area.left for area in areas)
        rows = max(area.top + area.rows for area in areas) - top
        cols = max(area.left + area.cols for area in areas) - left
        check_size(rows, cols)
        return cls(top, left, rows, cols)


def _read_level(tile_map: Document, folder: Folder) -> Level:
    if "layers" not in tile_map:
        raise MazeError("this has no layers", "if it is a tileset, give the map that uses it")
    orientation = str(tile_map.get("orientation", "orthogonal"))
    if orientation not in ("orthogonal", "hexagonal"):
        raise MazeError(
            f"only orthogonal and hexagonal maps are read, and this is {quoted(orientation)}"
        )
    assets = Assets(tile_map, folder)
    nested = list(_flattened(Nested(tile_map, (), 0), assets.project))
    has_chunks = any("chunks" in each.layer for each in nested)
    infinite = has_chunks or tile_map.get("infinite") in (True, "1")
    layers = _tile_layers(tile_map, nested, infinite, assets)
    objects = [
        _level_object(fields, each, assets)
        for each in nested
        for fields in each.layer.get("objects", ())
    ]
    hex_layout = None
    if orientation == "hexagonal":
        if any(each.offset for each in nested if each.layer["type"] == "tilelayer"):
            raise MazeError("a layer of hexagons has an offset", "set it to 0")
        hexagons = HexagonalMap(tile_map)
        objects = [each._replace(middle=hexagons.squared(each.middle)) for each in objects]
        hex_layout = hexagons.layout_from
    return Level(
        "tiled",
        layers,
        objects,
        infinite=infinite,
        has_scenery=True,
        missing_files=assets.missing_tilesets,
        hex_layout=hex_layout,
    )


def _tile_layers(
    tile_map: Document, nested: list[Nested], infinite: bool, assets: Assets
) -> list[TileLayer]:
    """The layers of tiles or, in a map of objects alone, an empty one that gives the grid."""
    cell_size = complex(float(tile_map["tilewidth"]), float(tile_map["tileheight"]))
    if not (cell_size.real > 0 and cell_size.imag > 0):
        raise ValueError("its tiles have no size")
    tiled = [each for each in nested if each.layer["type"] == "tilelayer"]
    tiled = tiled or [Nested({}, ("",), 0)]
    if_empty = Area(0, 0, 1, 1) if infinite else Area.of(tile_map)
    layers = []
    for each, extent in zip(tiled, _extents([each.layer for each in tiled], if_empty)):
        gids = _joined_tiles(each.layer, extent)
        if infinite:
            gids, extent = _cropped(gids, extent)
        origin = each.offset + stretched(complex(extent.left, extent.top), cell_size)
        layers.append(_tile_layer(each, gids, origin, cell_size, assets))
    return layers


def _flattened(group: Nested, project: Project) -> Iterator[Nested]:
    for layer in group.layer.get("layers", ()):
        classes = [str(layer["class"])] if layer.get("class") else []
        names = (str(layer.get("name", "")), *classes, *group.names)
        solid = project.is_solid([layer], classes)
        if solid is None and group.solid:
            solid = True
        nested = Nested(layer, names, group.offset + pair(layer, "offsetx", "offsety"), solid)
        yield nested
        yield from _flattened(nested, project)


def _parts(layer: Document) -> list[Document]:
    """The rectangles of tiles: an infinite map's chunks, or else the layer itself."""
    parts: list[Document] = layer.get("chunks", [layer] if layer.get("data") else [])
    return parts


def _extents(layers: list[Document], if_empty: Area) -> list[Area]:
    """The area of each layer, checked against the size limit before anything is unpacked."""
    extents, tiles = [], 0
    for layer in layers:
        areas = [Area.of(part) for part in _parts(layer)]
        extent = Area.around(areas) if areas else if_empty
        extents.append(extent)
        tiles += max(extent.rows * extent.cols, sum(area.rows * area.cols for area in areas))
    if tiles > MOST_CELLS:
        raise MazeError("the layers are too large", f"the limit is {MOST_CELLS:,} tiles in all")
    return extents


def _joined_tiles(layer: Document, extent: Area) -> Tiles:
    gids = np.zeros((extent.rows, extent.cols), np.uint32)
    for part in _parts(layer):
        top, left, rows, cols = Area.of(part)
        decoded = decode_tiles(part["data"], layer.get("compression", ""), (rows, cols))
        gids[top - extent.top :, left - extent.left :][:rows, :cols] = decoded
    return gids


def _cropped(gids: Tiles, extent: Area) -> tuple[Tiles, Area]:
    """The tiles without the empty margin that whole chunks give them."""
    rows, cols = np.flatnonzero(gids.any(axis=1)), np.flatnonzero(gids.any(axis=0))
    if not rows.size:
        return gids, extent
    gids = gids[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    return gids, Area(extent.top + int(rows[0]), extent.left + int(cols[0]), *gids.shape)


def _tile_layer(
    nested: Nested,
    gids: Tiles,
    origin: complex,
    cell_size: complex,
    assets: Assets,
) -> TileLayer:
    kinds, tile_shapes = {}, []
    bottom_left = origin + 1j * cell_size.imag  # where a tile of any size stands
    for gid in np.unique(gids).tolist():
        if gid & ID_BITS == EMPTY:
            continue
        tile = assets.tile(gid)
        classes = class_of(tile.fields)
        kinds[gid & ID_BITS] = TileKind(classes, assets.project.is_solid([tile.fields], classes))
        size = cell_size if tile.tileset.get("tilerendersize") == "grid" else tile.size
        if shapes := tile.collision_shapes(gid, size):
            shapes = [shape.moved(bottom_left) for shape in shapes]
            tile_shapes.append(TileShapes(gid & ID_BITS, shapes, *np.nonzero(gids == gid)))
    tiles = gids & np.uint32(ID_BITS)
    return TileLayer(nested.names, tiles, origin, cell_size, kinds, tile_shapes, nested.solid)


def _level_object(instance: Document, parent: Nested, assets: Assets) -> LevelObject:
    """An object, with all that it inherits from its template and then from its tile."""
    fields, missing_template = instance, None
    if template_name := instance.get("template", ""):
        template = assets.document(template_name)
        if template is None:
            # The file's own name is all that tells whether it is a wall or an end.
            missing_template = template_name
            template = {"object": {"name": os.path.splitext(os.path.basename(template_name))[0]}}
        fields = _overridden(template["object"], instance)

    gid = int(fields.get("gid", EMPTY))
    tile = assets.tile(gid, "" if instance.get("gid") else template_name) if gid else Tile({}, {})
    names = class_of(fields) or class_of(tile.fields)
    solid = assets.project.is_solid([fields, tile.fields], names)
    if gid:
        size = pair(fields, "width", "height") or tile.size
        shapes = tile.collision_shapes(gid, size)
        if shapes:
            solid = True
        else:
            shapes = [rectangle(size.conjugate())]
        alignment = ALIGNMENTS[tile.tileset.get("objectalignment", "unspecified")]
        bottom_left = stretched(1j - alignment, size)
        shapes = [shape.moved(bottom_left) for shape in shapes]
        middle = bottom_left + size.conjugate() / 2
    else:
        shapes = _outline(fields)
        middle = shapes[0].middle if shapes else pair(fields, "width", "height") / 2

    if fields.get("name"):
        names = (str(fields["name"]), *names)
    if solid is None:
        is_wall_layer = mentions_wall(parent.names) if parent.solid is None else parent.solid
        solid = is_wall_layer or mentions_wall(names)
    return LevelObject(
        names=names,
        layer_names=parent.names,
        middle=parent.offset + pair(fields) + middle * _rotation(fields),
        shapes=[_placed(shape, fields).moved(parent.offset) for shape in shapes],
        solid=solid,
        missing_template=missing_template,
    )


def _overridden(template: Document, instance: Document) -> Document:
    """A template's object with the changes of one instance. Its place is the instance's alone."""
    dropped = ["x", "y"]
    if any(instance.get(key) for key in SHAPE_KEYS):
        dropped += SHAPE_KEYS
    if class_of(instance):
        dropped += ["type", "class"]
    fields = {key: value for key, value in template.items() if key not in dropped}
    fields |= {key: value for key, value in instance.items() if value != ""}
    fields["properties"] = list((properties(template) | properties(instance)).values())
    return fields


def _outline(fields: Document) -> list[Shape]:
    """An object's shape before it is turned and moved, or none for a point or a text."""
    for key in ("polygon", "polyline"):
        if fields.get(key):
            return [Shape(np.array([pair(point) for point in fields[key]]), key == "polygon")]
    size = pair(fields, "width", "height")
    if not size or fields.get("point") or fields.get("text"):
        return []
    if fields.get("capsule"):
        return [capsule(size)]
    return [ellipse(size) if fields.get("ellipse") else rectangle(size)]


def _placed(shape: Shape, fields: Document) -> Shape:
    """A shape turned about the x and y of its object, and moved there."""
    return shape.with_points(shape.points * _rotation(fields) + pair(fields))


def _rotation(fields: Document) -> complex:
    return cmath.rect(1, math.radians(float(fields.get("rotation", 0))))
