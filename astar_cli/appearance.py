"""How a maze was written down, so that it can be drawn back the same way."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

# Begins the line under a drawing that would not read back as the same maze, so that it is refused.
NOT_SHOWN = "(not shown:"


class Appearance(NamedTuple):
    """How to draw a maze as its author did."""

    tiles: Sequence[str] | None = None  # the text of each of `Maze.blocks`; None draws solid walls
    separator: str = ""
    header: tuple[str, ...] = ()
    floor: str = " "
    path: str = "*"
    start: str = "S"
    goal: str = "E"
    erased: tuple[str, ...] = ()  # marks and earlier paths, which are drawn afresh
    picture: Callable[[], Any] | None = None  # gives the Pillow image that the maze was read from


class Legend(NamedTuple):
    """What the symbols of a file were taken to mean."""

    wall: list[str]
    floor: list[str]
    start: str | None
    goal: list[str]
    costs: dict[str, float]
    inferred: bool = False  # whether a meaning came from evidence, or fell under "the rest"
