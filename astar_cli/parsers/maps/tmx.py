"""Tiled's files as the dictionaries of its JSON format, whichever format they are in."""

import json
from typing import Any
from xml.etree import ElementTree

from astar_cli.errors import MazeError

Document = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "group": "group",
    "imagelayer": "imagelayer",
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def read_document(data: bytes) -> Document:
    """A map or a tileset. From XML, the numbers are still text."""
    if b"<" not in data[:8] and not data.lstrip().startswith(b"<"):
        return dict(json.loads(data))
    if b"<!ENTITY" in data.replace(b"\0", b""):  # entities can unfold without limit
        raise MazeError("this XML defines entities, which Tiled never does; save it again")
    return _converted(ElementTree.fromstring(data.lstrip()))


def _converted(element: ElementTree.Element) -> Document:
    document: Document = dict(element.attrib)
    for child in element:
        if child.tag in _LAYER_TYPES:
            layer = _converted(child) | {"type": _LAYER_TYPES[child.tag]}
            document.setdefault("layers", []).append(layer)
        elif child.tag in _LISTS:
            document.setdefault(_LISTS[child.tag], []).append(_converted(child))
        elif child.tag == "image":
            document["image"] = child.get("source")
        elif child.tag == "properties":
            document["properties"] = [each.attrib for each in child]
        elif child.tag == "data":
            document |= child.attrib
            chunks = [part.attrib | {"data": _tiles(part, child)} for part in child.iter("chunk")]
            document |= {"chunks": chunks} if chunks else {"data": _tiles(child, child)}
    return document


def _tiles(holder: ElementTree.Element, data: ElementTree.Element) -> str | list[str]:
    """Base 64 as it is, or else the ids."""
    text = (holder.text or "").strip()
    if data.get("encoding") == "base64":
        return text
    if data.get("encoding") == "csv":
        return text.replace(",", " ").split()
    return [tile.get("gid", "0") for tile in holder]
