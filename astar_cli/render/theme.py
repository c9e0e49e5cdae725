"""How each thing looks. Every fill brings its own ink, so it reads on dark and light alike."""

from typing import NamedTuple

from astar_cli.maze import FLOOR, WALL, WATER
from astar_cli.solution import CLOSED, OPEN

# What a block can be in a drawing. These follow on from the ground and the search's states.
PATH, CLOSEST, BREACH, GOAL, START = range(5, 10)

STRONG, FAINT = "bold", "dim"
GOOD, BAD, WARNING, NOTABLE = "color(34)", "color(197)", "color(172)", "color(33)"
STATUS = {"solved": GOOD, "match": GOOD, "unsolvable": WARNING, "mismatch": BAD, "error": BAD}


class Paint(NamedTuple):
    fill: str  # in pictures and overviews
    style: str  # of a character on the terminal
    glyph: str = ""  # in place of the maze's own character, so that colour is never needed


PAINTS = {
    WALL: Paint("#3a3a3a", "color(247) on color(241)"),
    FLOOR: Paint("#ffffff", FAINT),
    WATER: Paint("#5fafd7", "color(231) on color(31)"),
    OPEN: Paint("#afd787", "color(22) on color(150)", "▒"),
    CLOSED: Paint("#afd7ff", "color(24) on color(153)", "░"),
    PATH: Paint("#ff8700", "bold color(16) on color(214)"),
    CLOSEST: Paint("#005fd7", "bold color(231) on color(26)", "!"),
    BREACH: Paint("#d700d7", "bold color(231) on color(164)", "?"),
    GOAL: Paint("#d70000", "bold color(231) on color(160)"),
    START: Paint("#008700", "bold color(231) on color(28)"),
}
