"""What a mechanic declares. `ice.py` is the smallest example, and `doors.py` has a state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, count
from typing import TYPE_CHECKING, Any, ClassVar

from astar_cli.directions import Cell
from astar_cli.model.appearance import Paint
from astar_cli.model.features import PLAIN, Features
from astar_cli.model.maze import Maze
from astar_cli.options.places import is_symbol
from astar_cli.options.settings import AnyOption, Settings
from astar_cli.options.symbols import split_pair

if TYPE_CHECKING:
    from astar_cli.mechanics.core import Grid, Marks, Names, Questions, Scene
    from astar_cli.model.solution import Solution


class Mechanic:
    """A rule of a maze's own cells. An instance is that rule in one maze, and is pickled with it.

    The defaults suit an option that lists symbols, as `--ice` does. Such a mechanic names its
    option, sets the first four attributes, and writes `compile`. The reader keeps what `claim`
    gives in `claimed`, sets `mask`, and calls `compile`. Only then is it drawn or asked to object.
    """

    name: ClassVar[str]  # in messages, as in "jps does not work with doors"
    legend_words: ClassVar[Mapping[str, str]] = {}  # each key in JSON, with its word in a report
    choices: ClassVar[Mapping[str, str]] = {}  # each key at the terminal's questions, and its label
    paints: ClassVar[Sequence[Paint]] = ()

    excludes: ClassVar[Sequence[type[Mechanic]]] = ()  # those that it cannot be used with
    is_ground: ClassVar[bool] = False  # whether its symbols are often a format's own floor
    takes_numbers: ClassVar[bool] = False  # whether it claims every number, so that none is a cost
    takes_cells: ClassVar[bool] = False  # whether its option may give cells, in any format
    is_drawn_over: ClassVar[bool] = True  # whether a path covers its symbols
    needs_squares: ClassVar[bool] = False  # whether it is refused among hexagons
    link_name = ""  # for the ends of links, in a colour key

    _option: ClassVar[AnyOption]

    def __init_subclass__(cls, option: AnyOption | None = None) -> None:
        if option:
            cls._option = option

    def __init__(self, options: Settings) -> None:
        self.value = options.value_of(self.option())
        self.claimed: dict[str, str] = {}  # each symbol, with its meaning
        self.mask = b""  # a byte a cell, which the reader sets to 1 on the claimed symbols

    @classmethod
    def option(cls) -> AnyOption:
        return cls._option

    @classmethod
    def meaning(cls) -> str:
        """What a symbol is called that its option names."""
        return next(iter(cls.legend_words.values()), "")

    def cells(self, maze: Maze) -> list[Cell]:
        """The cells of the claimed symbols."""
        return [divmod(index, maze.cols) for index in compress(count(), self.mask)]

    # Reading.

    def lists(self) -> Sequence[str]:
        """The values of its option that may each list several symbols."""
        return self.value if self.option().repeats else ()

    def sides(self) -> Sequence[str]:
        """The sides of its option's pairs that are each one symbol, range or cell."""
        return ()

    def needs_symbols(self) -> bool:
        """Whether it works only in a grid of symbols, as it does unless it is given just cells."""
        return not self.takes_cells or bool(self.lists()) or any(map(is_symbol, self.sides()))

    def claim(self, names: Names) -> dict[str, str]:
        """Its symbols in a grid, each with its meaning. They are floor."""
        return {symbol: self.meaning() for value in self.lists() for symbol in names.listed(value)}

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        """The engine's primitives. It is called even if the grid has none of its symbols."""
        raise NotImplementedError

    def compile_cells(self, maze: Maze) -> Features:
        """The primitives for the cells that the option gives, if it `takes_cells`."""
        return PLAIN

    def legend(self) -> dict[str, Any]:
        """For each of `legend_words`, a list of symbols, or a mapping from them."""
        return {key: sorted(self.claimed) for key in self.legend_words}

    # Showing.

    def draw(self, scene: Scene) -> None:
        for paint in self.paints:
            if paint.shape:
                scene.mark_with(paint, self.cells(scene.maze), self.name)
            else:
                scene.shade_with(paint, self.mask, self.name)

    def summary(self) -> str | None:
        """Its words in a report's line on moving, since astar.toml may have set it unseen."""
        return self.name if self.is_drawn_over else None

    def details(self, solution: Solution) -> Mapping[str, str]:
        """Its lines under a route in a report, by their labels."""
        return {}

    def is_hidden(self, covered: Iterable[int]) -> bool:
        """Whether a drawing loses some of it, if it covers the cells at these indexes."""
        return self.is_drawn_over and any(self.mask[index] for index in covered)

    # Checking an answer.

    def exit_objection(self, maze: Maze, here: Cell, direction: int, there: Cell) -> str | None:
        """Why its `exits` forbid a step, if they do."""
        return None

    def left_unmarked(self, maze: Maze) -> Iterable[Cell]:
        """The cells that a drawn answer may pass without marking them."""
        return ()

    # Asking at a terminal.

    @classmethod
    def could_be(cls, symbol: str, meanings: set[str | None]) -> bool:
        """Whether to offer its `choices` for a symbol, in a maze that has these meanings."""
        return True

    @classmethod
    def ask(cls, questions: Questions, symbol: str, key: str) -> None:
        """Record that one of its `choices` was pressed, after any further questions."""
        questions.answers.give(symbol, cls.meaning())


Joins = tuple[tuple[str, str | None], ...]  # from and to, or else some symbols and None


def read_joins(values: list[str]) -> Joins:
    return tuple(split_pair(value) or (value, None) for value in values)


class Joining(Mechanic):
    """One whose option joins symbols, as `SYMBOLS` or as `FROM=TO`."""

    value: Joins
    is_drawn_over = False

    def lists(self) -> Sequence[str]:
        return [source for source, target in self.value if target is None]

    def sides(self) -> Sequence[str]:
        return [side for source, target in self.value if target for side in (source, target)]


def mechanics_of(maze: Maze) -> Sequence[Mechanic]:
    """Those that a maze has. The model is below this layer, so it holds them untyped."""
    return maze.features.mechanics
