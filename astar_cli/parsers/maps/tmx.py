"""Tiled's files as the dictionaries of its JSON format, whichever format they are in."""

import base64
import json
import sys
import zlib
from typing import Any
from xml.etree import ElementTree

import numpy as np

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.maps.level import Tiles

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Document = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "group": "group",
    "imagelayer": "imagelayer",
}
# By a parent's tag and a child's: the list that holds the child, or None if there is only one.
_CHILDREN = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    ("tileset", "tileoffset"): None,
    ("tile", "objectgroup"): None,
    ("template", "tileset"): None,
    ("template", "object"): None,
}
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def read_document(data: bytes) -> Document:
    """A map, a tileset or a template. From XML, the numbers are still text."""
    if b"<" not in data[:8] and not data.lstrip().startswith(b"<"):
        return dict(json.loads(data))
    if b"<!ENTITY" in data.replace(b"\0", b""):  # entities can unfold without limit
        raise MazeError("this XML defines entities, which Tiled never does", "save it again")
    return _converted(ElementTree.fromstring(data.lstrip()))


def _converted(element: ElementTree.Element) -> Document:
    document: Document = dict(element.attrib)
    for child in element:
        if (element.tag, child.tag) in _CHILDREN:
            if key := _CHILDREN[element.tag, child.tag]:
                document.setdefault(key, []).append(_converted(child))
            else:
                document[child.tag] = _converted(child)
        elif child.tag in _LAYER_TYPES:
            layer = _converted(child) | {"type": _LAYER_TYPES[child.tag]}
            document.setdefault("layers", []).append(layer)
        elif child.tag in ("capsule", "ellipse", "point", "text"):
            document[child.tag] = True
        elif child.tag in ("polygon", "polyline"):
            pairs = (point.split(",") for point in child.get("points", "").split())
            document[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif child.tag == "image":
            document["image"] = child.get("source")
            document["imagewidth"] = child.get("width")
            document["imageheight"] = child.get("height")
        elif child.tag == "properties":
            document["properties"] = [each.attrib | {"value": _value(each)} for each in child]
        elif child.tag == "data":
            document |= child.attrib
            chunks = [part.attrib | {"data": _data(part, child)} for part in child.iter("chunk")]
            document |= {"chunks": chunks} if chunks else {"data": _data(child, child)}
    return document


def _value(property: ElementTree.Element) -> str | Document | None:
    """A property's text or, if it is of a class, the values of the members that are set."""
    members = property.findall("properties/property")
    return {each.attrib["name"]: _value(each) for each in members} or property.get("value")


def _data(holder: ElementTree.Element, data: ElementTree.Element) -> str | list[str]:
    """The base 64 text of a layer or a chunk, or else its list of ids."""
    text = (holder.text or "").strip()
    if data.get("encoding") == "base64":
        return text
    if data.get("encoding") == "csv":
        return text.replace(",", " ").split()
    return [tile.get("gid", "0") for tile in holder]


def decode_tiles(data: str | list[Any], compression: str, shape: tuple[int, int]) -> Tiles:
    """The ids of a layer, with their flip bits, from a list or from base 64 of four bytes each."""
    count = shape[0] * shape[1]
    if isinstance(data, str):
        # One tile more than is due shows a surplus, without unpacking all of it.
        ids = np.frombuffer(_unpacked(base64.b64decode(data), compression, 4 * count + 4), "<u4")
    else:
        ids = np.fromiter(map(int, data), np.uint32)
    if ids.size != count:
        amount = "more" if ids.size > count else "fewer"
        raise MazeError(
            f"a layer has {amount} tiles than its {shape[0]} x {shape[1]}", "save it again"
        )
    return ids.reshape(shape)


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
        if compression == "zstd":
            return bytes(zstd.ZstdDecompressor().decompress(packed, most))
    except (zlib.error, zstd.ZstdError):
        raise MazeError(f"a layer's {compression} data is damaged", "save it again") from None
    if compression:
        raise MazeError(f"a layer is compressed with {quoted(compression)}", "save it as CSV")
    return packed


def pair(document: Document, x: str = "x", y: str = "y") -> complex:
    """Two fields as one point or size. Each is 0 by default."""
    return complex(float(document.get(x) or 0), float(document.get(y) or 0))
