"""How each thing looks. Every fill brings its own ink, so it reads on dark and light alike."""

from enum import IntEnum
from typing import NamedTuple

from astar_cli import maze


class Role(IntEnum):
    """What a block is in a drawing. A later role is drawn over an earlier one."""

    WALL = maze.WALL
    FLOOR = maze.FLOOR
    WATER = maze.WATER
    TOO_TIGHT = 3  # floor that the mover is too big for
    CLOSED = 4
    OPEN = 5
    PATH = 6
    WAYPOINT = 7
    STOP = 8
    CLOSEST = 9
    BREACH = 10  # a wall to open, or a gap to widen
    GOAL = 11
    START = 12
    FAULT = 13  # a bad step, or a cell that was missed


MARKS = range(Role.PATH, len(Role))  # the roles that stand on a cell, where others shade it


class Paint(NamedTuple):
    fill: str  # in pictures and overviews
    style: str  # of a character on the terminal
    glyph: str = ""  # in place of the maze's own character, so that colour is never needed


STRONG, FAINT = "bold", "dim"
GOOD, BAD, WARNING, NOTABLE = "color(34)", "color(197)", "color(172)", "color(33)"
INK = "#1c1c1c"

PAINTS: dict[int, Paint] = {
    Role.WALL: Paint("#3a3a3a", "color(247) on color(241)"),
    Role.FLOOR: Paint("#ffffff", FAINT),
    Role.WATER: Paint("#5fafd7", "color(231) on color(31)"),
    Role.TOO_TIGHT: Paint("#d0d0d0", "color(244) on color(252)"),
    Role.CLOSED: Paint("#afd7ff", "color(24) on color(153)", "░"),
    Role.OPEN: Paint("#afd787", "color(22) on color(150)", "▒"),
    Role.PATH: Paint("#ff8700", "bold color(16) on color(214)"),
    Role.WAYPOINT: Paint("#af5f00", "bold color(231) on color(130)"),
    Role.STOP: Paint("#8700d7", "bold color(231) on color(92)"),
    Role.CLOSEST: Paint("#005fd7", "bold color(231) on color(26)", "!"),
    Role.BREACH: Paint("#d700d7", "bold color(231) on color(164)", "?"),
    Role.GOAL: Paint("#d70000", "bold color(231) on color(160)"),
    Role.START: Paint("#008700", "bold color(231) on color(28)"),
    Role.FAULT: Paint("#ff005f", "bold color(231) on color(197)", "!"),
}


def _ramp(*fills: str) -> range:
    """Add shades of floor, from least to most, and give their codes."""
    codes = range(len(PAINTS), len(PAINTS) + len(fills))
    for digit, (code, fill) in enumerate(zip(codes, fills)):
        PAINTS[code] = Paint(fill, f"{INK} on {fill}", str(digit))
    return codes


TERRAIN = _ramp("#fffaf0", "#f5e8d0", "#ead5b0", "#dcc094", "#cba878", "#b89060")
HEAT = _ramp(
    *("#ffffaf", "#d7ffaf", "#afffaf", "#87ffd7", "#5fd7d7"),
    *("#5fafd7", "#5fafff", "#8787ff", "#af87ff", "#d787d7"),
)
