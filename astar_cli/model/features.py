"""What a maze has besides walls and costs: doors, links, one-way cells, ice, heights, storeys."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from astar_cli.directions import Cell


class Door(NamedTuple):
    """A door's own symbol, and that of the key which opens it."""

    symbol: str
    key: str


class Link(NamedTuple):
    """A one-way move between any two cells. A link that leads both ways is two of these."""

    source: Cell
    target: Cell
    move: int  # LINK, NEXT_STOREY or PREVIOUS_STOREY, from directions.py


class Features(NamedTuple):
    """All of a maze's features. The defaults describe a plain maze.

    Storeys are equally tall, and lie one below another in the maze's rows.
    """

    doors: Mapping[Cell, Door] = {}
    keys: Mapping[Cell, str] = {}
    links: Sequence[Link] = ()  # portals and stairs
    exits: bytes | None = None  # for each cell, the set of directions in which it may be left
    ice: bytes | None = None  # for each cell, 1 if it is ice
    heights: Sequence[float] | None = None  # for each cell
    climb: tuple[float, float] = (0, 0)  # the greatest rise and the greatest fall of one step
    storeys: int = 1
    stacked: bool = False  # whether all floor is joined to the floor on the next storey

    @property
    def has_links(self) -> bool:
        return bool(self.links) or (self.stacked and self.storeys > 1)

    def name(self) -> str | None:
        """The first kind of feature that there is, for a message, or None in a plain maze."""
        if self == PLAIN:
            return None
        kinds = {
            "doors": self.doors,
            "storeys": self.storeys > 1,
            "portals": self.links,
            "ice": self.ice,
            "heights": self.heights is not None,
            "one-way cells or walls thinner than a cell": self.exits,
        }
        return next((name for name, is_present in kinds.items() if is_present), None)


PLAIN = Features()
