"""The character formats. They share one reader, and differ only in their rows of this table."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from astar_cli.options.rules import Rules

MarkPairs = tuple[tuple[str, str], ...]  # each is a start letter, and the letters for its goal
Holds = Callable[[Iterable[str]], bool]  # whether a grid holds any of some symbols

A_TO_B = ("A", "B")
USUAL_MARKS = (("S", "EGFT"), A_TO_B)
PATH, SPARE_PATH = "*", "+"

# What a cell that is a word means, in either case, in a format that `is_catch_all`.
WALL_WORDS = ("wall", "obstacle", "blocked")
FLOOR_WORDS = ("floor", "empty", "open", "free", "path")


class FormatLegend(NamedTuple):
    """What a format's symbols mean. A maze is written with its first wall, floor and marks."""

    name: str
    walls: tuple[str, ...]
    floors: tuple[str, ...]
    recognises: Callable[[Holds], bool] = lambda holds: True
    marks: MarkPairs = USUAL_MARKS
    rules: Rules = Rules()
    separator: str = ""
    numbers_are_costs: bool = False
    needs_separator: bool = False  # it is recognised only with something between the cells
    is_catch_all: bool = False  # it lists many authors' symbols, of which each file uses a few
    wants_all_goals: bool = False  # its puzzle is to reach every goal, not the nearest
    water: str = ""


def _recognises_se(holds: Holds) -> bool:
    if holds("0"):
        return holds("xXabsegft")
    return holds(PATH) and holds("x") and holds("s")  # a drawn path may cover all the floor


def _recognises_matrix(holds: Holds) -> bool:
    return holds("0") or (holds(PATH) and holds("1") and not holds(["-1"]))


_TUTORIAL_RULES = Rules(connectivity=8, step_costs=(10, 14))

MATRIX = FormatLegend(
    "matrix", walls=("1", "-1"), floors=("0",), recognises=_recognises_matrix, separator=" "
)
TILES = FormatLegend(
    "tiles",
    walls=(*"#%@XxW█", "-1"),
    floors=(*" .·-_oO0",),
    numbers_are_costs=True,
    is_catch_all=True,
)
# In the order in which they are tried.
LEGENDS = (
    FormatLegend(
        "ab",
        walls=("%", "#"),
        floors=("o", "O", ".", " "),
        recognises=lambda holds: holds("ABab") and holds("%oO"),
        marks=(A_TO_B,),
        rules=_TUTORIAL_RULES,
        separator=" ",
    ),
    FormatLegend(
        "se",
        walls=("x", "X"),
        floors=("0",),
        recognises=_recognises_se,
        marks=(("s", "egft"), ("a", "b")),
        rules=_TUTORIAL_RULES,
    ),
    MATRIX,
    FormatLegend(
        "terrain",
        walls=("-1", "inf"),
        floors=("1",),
        separator=" ",
        numbers_are_costs=True,
        needs_separator=True,
    ),
    FormatLegend(
        "pacman",
        walls=("%",),
        floors=(*" oG1234",),  # capsules and ghosts do not block the way
        recognises=lambda holds: holds("%") and holds("Pp"),
        marks=(("P", "."),),
        wants_all_goals=True,
    ),
    TILES,
)

# This one is known by its header, not by its symbols. Its own S and G are floor.
MOVING_AI = FormatLegend(
    "movingai",
    walls=(*"@OT",),
    floors=(*".GS",),
    marks=(A_TO_B,),
    rules=Rules(connectivity=8, corners="avoid"),
    water="W",
)
