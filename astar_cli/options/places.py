"""The options that name places, and the ways to write a place."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from operator import index
from typing import Any, TypeGuard

from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.options.kinds import Number, Switch, invalid
from astar_cli.options.settings import AnyOption, Option, Section, Settings, is_toml_scalar
from astar_cli.options.symbols import is_range

CORNER_NAMES = ("top-left", "top-right", "bottom-left", "bottom-right")
CENTRE_NAMES = ("centre", "center")
EDGE = "edge"
KINDS_OF_PLACE = (
    "ROW,COL, a symbol, a range such as a..z, X,Ym on a robot's map, or one of "
    "top-left, top-right, bottom-left, bottom-right, centre, edge"
)
FARTHEST = 1e12  # metres

_NAMES = (*CORNER_NAMES, *CENTRE_NAMES, EDGE)
_WORD = r"[^\s,]+"  # a symbol of several characters

# A cell; a symbol or a range of them; a name, such as a corner's or the edge; or X,Ym.
Place = Cell | str


class Places(Option[Place | Iterable[Place], tuple[Place, ...]]):
    """One place or several."""

    repeats = True

    def __init__(self, **declared: Any) -> None:
        super().__init__(default=(), metavar="WHERE", **declared)

    def read(self, given: Any) -> tuple[Place, ...]:
        if isinstance(given, str) or not isinstance(given, Iterable):
            return (read_place(self, given),)
        several: list[Any] = list(given)
        if several and not isinstance(several[0], Iterable):  # the row and the column of one cell
            several = [several]
        return tuple(read_place(self, place) for place in several)

    def from_toml(self, value: object) -> object:
        """A list of numbers is refused, since `[2, 3]` could be a cell or two symbols."""
        if is_toml_scalar(value):
            return (str(value),)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return tuple(value)
        allowed = 'a cell as "2,3", and several cells or symbols as ["2", "3"]'
        raise MazeError(f"{self.key} takes {allowed}")


class Start(Settings, section=Section.ENDS):
    start: Places = Places(
        help="ROW,COL from 0, a symbol, or a name like top-left. On a robot's map, X,Ym in metres. "
        "Repeat it for the best of several starts.",
        synonyms=("from", "source", "begin"),
    )


class Ends(Start, section=Section.ENDS):
    goal: Places = Places(
        help="As --start, or edge for any way out. Repeat it for the nearest of several goals.",
        synonyms=("end", "to", "target", "finish", "exit", "destination"),
    )

    def check(self) -> None:
        super().check()
        if EDGE in self.start and EDGE in self.goal:
            raise MazeError("edge cannot be both the start and the goal", "give one as ROW,COL")


class Via(Settings, section=Section.MOVING):
    via: Places = Places(help="A stop on the way. Repeat it for more, in order.")


class Partial(Settings, section=Section.MOVING):
    partial: Switch = Switch(help="With no path, go as near the goal as possible.")


class Coverage(Settings, section=Section.ENDS):
    """What is asked of the cells that can be reached."""

    require: Places = Places(help="A cell or a symbol that must be in reach. It repeats.")
    escape: Places = Places(
        help="A way out. Find the traps: cells from which none can be reached. It repeats."
    )
    within: Number[float | None] = Number(
        default=None, most=math.inf, metavar="COST", help="Go no farther than this cost."
    )


def read_place(option: AnyOption, place: Place) -> Place:
    """A place as people write it, checked and tidied."""
    if isinstance(place, str):
        if place.lower() in _NAMES:
            return place.lower()
        if (
            point_in_metres(place)
            or is_range(place)
            or len(place) == 1
            or re.fullmatch(_WORD, place)
        ):
            return place
    try:
        if isinstance(place, str):
            row, col = map(int, place.strip("()[] ").split(","))
        else:
            row, col = map(index, place)
    except (TypeError, ValueError):
        raise invalid(option, KINDS_OF_PLACE, str(place)) from None
    return row, col


def is_symbol(place: Place | None) -> TypeGuard[str]:
    """Whether a place is given by what its cells hold, and not by position."""
    return isinstance(place, str) and place not in _NAMES and not is_cell(place)


def is_cell(text: str) -> bool:
    """Whether a flag's value is written with a comma, as ROW,COL and X,Ym are."""
    return "," in text and len(text) > 1


def point_in_metres(place: str) -> tuple[float, float] | None:
    """The x and y of `X,Ym`."""
    if not place.rstrip(")] ").endswith("m"):
        return None
    try:
        x, y = (
            float(part.strip("()[] ").removesuffix("m").strip(")]")) for part in place.split(",")
        )
    except ValueError:
        return None
    return (x, y) if abs(x) < FARTHEST and abs(y) < FARTHEST else None
