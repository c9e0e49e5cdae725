"""The colour and the glyph of each thing that is drawn."""

from enum import IntEnum, auto
from typing import cast

from astar_cli.mechanics import MECHANICS
from astar_cli.model import maze
from astar_cli.model.appearance import Paint
from astar_cli.render.screen import FAINT

# The mechanics' own paints take the codes that `Role` leaves free.
_SHADES = [paint for mechanic in MECHANICS for paint in mechanic.paints if not paint.shape]
_MARKS = [paint for mechanic in MECHANICS for paint in mechanic.paints if paint.shape]


class Role(IntEnum):
    """What a block is in a drawing. A later role is drawn over an earlier one."""

    WALL = maze.WALL
    FLOOR = maze.FLOOR
    WATER = maze.WATER
    TOO_TIGHT = maze.WATER + len(_SHADES) + 1  # floor that the mover is too big for
    CLOSED = auto()
    OPEN = auto()
    ON_SHORTEST = auto()  # on any of the shortest paths
    TRAP = auto()  # with no way out
    PATH = auto()
    WAYPOINT = auto()
    LINK_END = auto()
    LINK = cast(int, LINK_END) + len(_MARKS) + 1  # either end of a link that the route takes
    STOP = auto()
    CANDIDATE = auto()  # for an end
    CLOSEST = auto()
    BREACH = auto()  # a wall to open, a gap to widen, or a locked door
    GOAL = auto()
    START = auto()
    FAULT = auto()  # a bad step, or a cell that was missed


GROUND_SHADES = range(Role.WATER + 1, Role.TOO_TIGHT)  # those of the mechanics
MARKS = range(Role.PATH, max(Role) + 1)  # the codes that stand on a cell; the others shade it

BLACK, GREY, WHITE = "#1c1c1c", "#6c6c6c", "#ffffff"

# Keyed by a block's code: a Role, a mechanic's paint, or a shade from one of the ramps below.
PAINTS: dict[int, Paint] = {
    Role.WALL: Paint("#3a3a3a", "color(247) on color(241)"),
    Role.FLOOR: Paint(WHITE, FAINT),
    Role.WATER: Paint("#5fafd7", "color(231) on color(31)"),
    **dict(enumerate(_SHADES, Role.WATER + 1)),
    Role.TOO_TIGHT: Paint("#ffd7d7", "color(131) on color(224)"),  # grey is a map's unknown ground
    Role.CLOSED: Paint("#afd7ff", "color(24) on color(153)", "░"),
    Role.OPEN: Paint("#afd787", "color(22) on color(150)", "▒"),
    Role.ON_SHORTEST: Paint("#ffd7af", "color(130) on color(223)", "○"),
    Role.TRAP: Paint("#ff87af", "color(125) on color(211)", "▓"),
    Role.PATH: Paint("#ff8700", "bold color(16) on color(214)"),
    Role.WAYPOINT: Paint("#af5f00", "bold color(231) on color(130)"),
    Role.LINK_END: Paint("#afd7d7", "bold color(23) on color(152)"),
    **dict(enumerate(_MARKS, Role.LINK_END + 1)),
    Role.LINK: Paint("#008787", "bold color(231) on color(30)", "◊"),
    Role.STOP: Paint("#8700d7", "bold color(231) on color(92)"),
    Role.CANDIDATE: Paint("#005fd7", "bold color(231) on color(26)", "?"),
    Role.CLOSEST: Paint("#005fd7", "bold color(231) on color(26)", "!"),
    Role.BREACH: Paint("#d700d7", "bold color(231) on color(164)", "?"),
    Role.GOAL: Paint("#d70000", "bold color(231) on color(160)"),
    Role.START: Paint("#008700", "bold color(231) on color(28)"),
    Role.FAULT: Paint("#ff005f", "bold color(231) on color(197)", "!"),
}
CODES = {paint: code for code, paint in PAINTS.items()}


def _ramp(fills: str) -> range:
    """Add shades to PAINTS, from least to most, and return their codes."""
    first = len(PAINTS)
    for digit, fill in enumerate(fills.split()):
        PAINTS[first + digit] = Paint(fill, f"{BLACK} on {fill}", str(digit))
    return range(first, len(PAINTS))


TERRAIN = _ramp("#fffaf0 #f5e8d0 #ead5b0 #dcc094 #cba878 #b89060")
HEAT = _ramp("#ffffaf #d7ffaf #afffaf #87ffd7 #5fd7d7 #5fafd7 #5fafff #8787ff #af87ff #d787d7")
PART_WALL = _ramp("#cecece #9d9d9d #6b6b6b")  # a quarter, half and three quarters wall
