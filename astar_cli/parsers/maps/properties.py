"""Tiled's custom properties, with the defaults that their classes have in the map's project."""

import json
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from astar_cli.errors import quoted
from astar_cli.parsers.maps.files import Folder, well_formed
from astar_cli.parsers.maps.level import solidity
from astar_cli.parsers.maps.tmx import Document


def class_of(fields: Document) -> tuple[str, ...]:
    """The class of an object or a tile, if it has one. Only Tiled 1.9 does not save it as type."""
    name = fields.get("type") or fields.get("class")
    return (str(name),) if name else ()


def properties(fields: Document) -> dict[str, Document]:
    """The properties that are set on a tile, an object or a layer, by name."""
    given = fields.get("properties", [])
    if isinstance(given, dict):  # JSON before Tiled 1.2
        return {name: {"name": name, "value": value} for name, value in given.items()}
    return {each["name"]: each for each in given}


def project_files(folder: Folder) -> list[str]:
    """The names of the projects in the map's folder, or else in the nearest one above it."""
    home = Path(folder.path_of(os.curdir)).resolve()
    for each in (home, *home.parents):
        if found := sorted(each.glob("*.tiled-project")):
            return [os.path.relpath(path, home) for path in found]
    return []


class Project:
    """The classes of a map's project. A map saves only the values that are set over theirs."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def is_solid(self, owners: Iterable[Document], classes: Iterable[str]) -> bool | None:
        """What the first owner's properties say, or else the next's, or else the class's."""
        sources = [properties(owner) for owner in owners] + list(map(self._members, classes))
        answers = (solidity(self._values(source)) for source in sources)
        return next((answer for answer in answers if answer is not None), None)

    def _values(self, given: dict[str, Document]) -> Iterator[tuple[str, object]]:
        """Each name and value. A property of a class gives those of its members, at any depth."""
        for name, each in given.items():
            value = each.get("value")
            if each.get("type") == "class" or isinstance(value, dict):
                # A map spells this key in lower case, and a project does not.
                members = self._members(each.get("propertytype") or each.get("propertyType", ""))
                for member, setting in (value or {}).items():
                    members[member] = members.get(member, {}) | {"value": setting}
                yield from self._values(members)
            else:
                yield name, value

    def _members(self, class_name: str) -> dict[str, Document]:
        # Empty text is what any member of that type starts as, so here it is no flag.
        members = self._classes.get(class_name, ())
        return {each["name"]: each for each in members if each.get("value") != ""}

    @cached_property
    def _classes(self) -> dict[str, list[Document]]:
        classes = {}
        for name in project_files(self._folder):
            data = self._folder.read(name)
            with well_formed(f"map's project {quoted(name)}"):
                for each in json.loads(data).get("propertyTypes", ()):
                    classes[each["name"]] = each.get("members", [])
        return classes
