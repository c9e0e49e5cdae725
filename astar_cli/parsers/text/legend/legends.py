"""The character formats. They share one reader, and differ only in their rows of this table."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from astar_cli.rules import Rules

# Each pair is a start mark and the letters that may mark its goal.
MARKS = (("A", "B"), ("S", "EGFT"))
# What a cell that is a word means, in any case, where a legend is `loose`.
WALL_WORDS, FLOOR_WORDS = (
    ("wall", "obstacle", "blocked"),
    ("floor", "empty", "open", "free", "path"),
)
PATH, SPARE_PATH = "*", "+"


class Legend(NamedTuple):
    """What a format's symbols mean. It is written with its first wall, floor and marks."""

    name: str
    walls: tuple[str, ...]
    floors: tuple[str, ...]
    # Given a test for "the grid holds one of these symbols", is there enough to claim it?
    evidence: Callable[[Callable[[Iterable[str]], bool]], bool] = lambda holds: True
    marks: tuple[tuple[str, str], ...] = MARKS[::-1]
    rules: Rules = Rules()
    separator: str = ""
    costs: bool = False  # numbers are the costs of their cells
    separated: bool = False  # only a grid with something between its cells is recognised
    loose: bool = False  # it lists many authors' symbols, so two for floor leave doubt
    all_goals: bool = False  # its puzzle is to reach every goal, not the nearest
    water: str = ""


_TUTORIAL = Rules(connectivity=8, step_costs=(10, 14))

LEGENDS = (
    Legend(
        "ab",
        walls=("%", "#"),
        floors=("o", "O", ".", " "),
        evidence=lambda holds: holds("ABab") and holds("%oO"),
        marks=MARKS[:1],
        rules=_TUTORIAL,
        separator=" ",
    ),
    Legend(
        "se",
        walls=("x", "X"),
        floors=("0",),
        evidence=lambda holds: (
            holds("xXabsegft") if holds("0") else holds(PATH) and holds("x") and holds("s")
        ),
        marks=(("s", "egft"), ("a", "b")),
        rules=_TUTORIAL,
    ),
    Legend(
        "matrix",
        walls=("1", "-1"),
        floors=("0",),
        evidence=lambda holds: holds("0") or (holds(PATH) and holds("1") and not holds(["-1"])),
        separator=" ",
    ),
    Legend(
        "terrain",
        walls=("-1", "inf"),
        floors=("1",),
        separator=" ",
        costs=True,
        separated=True,
    ),
    Legend(
        "pacman",
        walls=("%",),
        floors=(*" oG1234",),  # capsules and ghosts do not block the way
        evidence=lambda holds: holds("%") and holds("Pp"),
        marks=(("P", "."),),
        all_goals=True,
    ),
    Legend("tiles", walls=(*"#%@XxW█", "-1"), floors=(*" .·-_oO0",), costs=True, loose=True),
)

# This one is known by its header, not by its symbols. Its own S and G are floor.
MOVING_AI = Legend(
    "movingai",
    walls=(*"@OT",),
    floors=(*".GS",),
    marks=MARKS[:1],
    rules=Rules(connectivity=8, corners="avoid"),
    water="W",
)
