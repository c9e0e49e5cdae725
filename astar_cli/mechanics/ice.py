"""Ice: a mover that steps onto it slides on until it is blocked, or is off the ice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from astar_cli.mechanics.base import Mechanic
from astar_cli.model.appearance import Paint
from astar_cli.model.features import PLAIN, Features
from astar_cli.model.maze import Maze
from astar_cli.options.kinds import Repeated, Values
from astar_cli.options.settings import Section, Settings

if TYPE_CHECKING:
    from astar_cli.mechanics.core import Grid, Marks


class IceOptions(Settings, section=Section.MECHANICS):
    ice: Repeated[Values, tuple[str, ...]] = Repeated(
        read=tuple, metavar="SYMBOLS", help="Slide on these until blocked."
    )


class Ice(Mechanic, option=IceOptions.ice):
    name = "ice"
    legend_words = {"ice": "ice"}
    choices = {"i": "ice"}
    paints = (Paint("#d7ffff", "color(31) on color(195)"),)
    is_ground = True
    needs_squares = True

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        return Features(slides=self.mask) if self.claimed else PLAIN
