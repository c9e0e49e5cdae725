"""A kind of cell, which a person can point at and call wall or floor."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from astar_cli.errors import MazeError


class Kind(NamedTuple):
    """A symbol, a colour or a tile, with the keywords that make all its cells wall, or floor."""

    name: str
    as_wall: Mapping[str, Any]
    as_floor: Mapping[str, Any]


class KindInDoubt(MazeError):
    """A refusal that is settled by saying whether the `kind` at its cell is wall or floor."""

    kind: Kind
