"""Heights: every floor cell has one, and a step may rise and fall only so far."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, MutableSequence
from itertools import compress
from typing import TYPE_CHECKING, Any

from astar_cli.buffers import doubles_from, picklable_doubles
from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.mechanics.base import Mechanic
from astar_cli.mechanics.doors import Doors
from astar_cli.mechanics.ice import Ice
from astar_cli.mechanics.one_way import OneWay
from astar_cli.mechanics.portals import Portals
from astar_cli.model.appearance import MANY_COSTS
from astar_cli.model.features import Features
from astar_cli.model.maze import Maze
from astar_cli.model.regions import climbable
from astar_cli.options.kinds import as_typed, invalid
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.settings import Option, Section, Settings
from astar_cli.options.symbols import typed_number

if TYPE_CHECKING:
    from astar_cli.mechanics.core import Grid, Marks, Names, Questions, Scene


def _read_climb(climb: str | float | Iterable[float]) -> tuple[float, float]:
    """The greatest rise and the greatest fall of a step, from `UP[,DOWN]`."""
    limits = [typed_number(part.strip()) for part in as_typed(climb).split(",")]
    if len(limits) > 2 or not all(limit >= 0 for limit in limits):
        allowed = "UP or UP,DOWN: the most that a step may rise and fall, each 0 or more"
        raise invalid(HeightOptions.climb, allowed, as_typed(climb))
    return limits[0], limits[1] if len(limits) == 2 else math.inf


class HeightOptions(Settings, section=Section.MECHANICS):
    climb: Option[str | float | tuple[float, float], tuple[float, float] | None] = Option(
        default=None,
        read=_read_climb,
        metavar="UP[,DOWN]",
        help="Numbers, or a to z, are heights. A step may rise by UP, and fall by DOWN or else "
        "by any amount.",
    )

    def check(self) -> None:
        super().check()
        if self.climb:
            for option in self.in_use(*(other.option() for other in Heights.excludes)):
                problem = Message("{} and {} cannot be used together", HeightOptions.climb, option)
                raise MazeError(problem, "every floor cell is a height")


class Heights(Mechanic, option=HeightOptions.climb):
    name = "heights"
    legend_words = {"heights": "height"}
    choices = {"h": "height"}
    excludes = (Doors, Portals, OneWay, Ice)
    takes_numbers = True

    def claim(self, names: Names) -> dict[str, str]:
        """The numbers, or else the letters. An end of the other kind is a mark with no height."""
        floor = names.possible_floor()
        letters = {s: float(ord(s) - ord("a")) for s in floor if len(s) == 1 and "a" <= s <= "z"}
        numbers = {symbol: value for symbol, value in names.numbers().items() if symbol in floor}
        floor_letters, floor_numbers = letters.keys() - names.ends, numbers.keys() - names.ends
        if floor_letters and floor_numbers:
            both = f"{quoted(min(floor_numbers))} and {quoted(min(floor_letters))}"
            problem = "with {} the heights are numbers or letters, but here are both {}"
            raise MazeError(
                Message(problem, self.option(), both), _give_away("those that are not heights")
            )
        if not (letters or numbers):
            problem = "{} needs heights, and no cell is a number or a letter a to z"
            raise MazeError(Message(problem, self.option()))
        self.levels = letters if floor_letters or not numbers else numbers
        return dict.fromkeys(self.levels, "height")

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        for symbol in sorted(grid.symbols - self.levels.keys() - marks.symbols):
            first = grid.first_of([symbol])
            if maze.is_open(divmod(first, maze.cols)):
                problem = "{} has no height, and with {} all floor needs one"
                problem = Message(problem, quoted(symbol), self.option())
                raise grid.error_at(first, problem, _give_away("it"))
        self.heights = picklable_doubles(self._of_each_cell(maze, grid, marks))
        exits = climbable(self.heights, maze.rows // grid.storeys, maze.cols, *self.value)
        return Features(exits=bytes(exits))

    def _of_each_cell(self, maze: Maze, grid: Grid, marks: Marks) -> Iterable[float]:
        """A start mark that is no height has the lowest, and such a goal mark the highest."""
        values = grid.numbers.values if grid.numbers else grid.values(self.levels, 0.0)
        heights: MutableSequence[float] = doubles_from(values)
        lowest, highest = min(compress(heights, self.mask)), max(compress(heights, self.mask))
        goals = set(maze.goals)
        for symbol in marks.symbols - self.levels.keys():
            is_start = symbol in marks.start or symbol in marks.unused_start
            for cell in grid.cells_of(symbol):
                is_goal = not is_start or (symbol in marks.goal and cell in goals)
                heights[maze.index(cell)] = highest if is_goal else lowest
        return heights

    def legend(self) -> dict[str, Any]:
        symbols = sorted(self.levels.keys() - {MANY_COSTS})
        return {"heights": sorted(symbols, key=self.levels.__getitem__)}

    def draw(self, scene: Scene) -> None:
        scene.relief = self.heights

    def summary(self) -> str:
        return "climb " + ",".join(f"{limit:.15g}" for limit in self.value if limit != math.inf)

    def is_hidden(self, covered: Iterable[int]) -> bool:
        return True  # the ends have heights too

    def exit_objection(self, maze: Maze, here: Cell, direction: int, there: Cell) -> str | None:
        rise = self.heights[maze.index(there)] - self.heights[maze.index(here)]
        up, down = self.value
        if -down <= rise <= up:
            return None
        step = f"{cell_text(here)} to {cell_text(there)}"
        return f"{step} {'rises' if rise > 0 else 'falls'} by {abs(rise):g}, which is too much"

    @classmethod
    def could_be(cls, symbol: str, meanings: set[str | None]) -> bool:
        return _is_number_or_letter(symbol) and "line" not in meanings

    @classmethod
    def ask(cls, questions: Questions, symbol: str, key: str) -> None:
        answers, option = questions.answers, cls.option()
        question = "Numbers, or a to z, are heights. How far up may one step climb?"
        answers.settings[option] = questions.read_number(symbol, question, "1", option.read)
        for each in filter(_is_number_or_letter, answers.symbols):
            if each == symbol or not (answers.is_answered(each) or answers.is_fixed(each)):
                answers.give(each, "height")


def _is_number_or_letter(symbol: str) -> bool:
    return re.fullmatch(r"[a-z]|-?[0-9]+(\.[0-9]+)?", symbol) is not None


def _give_away(symbols: str) -> Message:
    return Message("give {} to {}, {} or {}", symbols, Symbols.wall, Ends.start, Ends.goal)
