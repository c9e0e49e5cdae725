"""One-way cells: each can be left only in some directions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from astar_cli.directions import ANY_DIRECTION, COMPASS, Cell, cell_text, direction_set
from astar_cli.mechanics.base import Mechanic
from astar_cli.model.appearance import symbol_name
from astar_cli.model.features import PLAIN, Features
from astar_cli.model.maze import Maze
from astar_cli.options.kinds import RepeatedPairs, invalid
from astar_cli.options.settings import Section, Settings

if TYPE_CHECKING:
    from astar_cli.mechanics.core import Grid, Marks, Names, Questions, Scene

_ARROWS = {"^": "N", "v": "S", "<": "W", ">": "E"}


def _read_ways(values: list[str]) -> tuple[tuple[str, int], ...]:
    """Each symbol with the set of directions in which it can be left."""
    exits = []
    for value in values:
        symbol, _, ways = value.rpartition("=")
        names = ways.upper().replace(",", " ").split()
        if set(value) <= _ARROWS.keys():
            exits += [(arrow, direction_set([COMPASS.index(_ARROWS[arrow])])) for arrow in value]
        elif symbol and names and set(names) <= set(COMPASS):
            exits.append((symbol, direction_set(map(COMPASS.index, names))))
        else:
            allowed = "any of ^ v < >, or a symbol and compass directions, as in v=S or L=N,E"
            raise invalid(OneWayOptions.one_way, allowed, value)
    return tuple(exits)


class OneWayOptions(Settings, section=Section.MECHANICS):
    one_way: RepeatedPairs[tuple[tuple[str, int], ...]] = RepeatedPairs(
        read=_read_ways,
        metavar="SYMBOL=WAYS",
        help="The cell can be left only in these directions, as in v=S or L=N,E. "
        "The arrows '^v<>' need no directions.",
    )


class OneWay(Mechanic, option=OneWayOptions.one_way):
    name = "one-way cells"
    legend_words = {"one_way": "one-way"}
    choices = {"o": "one-way"}
    needs_squares = True

    def lists(self) -> Sequence[str]:
        return [symbols for symbols, _ in self.value]

    def claim(self, names: Names) -> dict[str, str]:
        self.ways: dict[str, int] = {}  # each symbol, with its set of directions
        for symbols, directions in self.value:
            for symbol in names.listed(symbols):
                self.ways[symbol] = self.ways.get(symbol, 0) | directions
        return dict.fromkeys(self.ways, "one-way")

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        if not self.ways:
            return PLAIN
        self.exits = bytes(grid.values(self.ways, ANY_DIRECTION))
        return Features(exits=self.exits)

    def legend(self) -> dict[str, Any]:
        return {"one_way": {symbol: _compass(ways) for symbol, ways in sorted(self.ways.items())}}

    def draw(self, scene: Scene) -> None:
        if tiles := scene.maze.appearance.tiles:
            for block in map(scene.maze.block_index, self.cells(scene.maze)):
                scene.labels[block] = tiles[block].strip() or "?"

    def exit_objection(self, maze: Maze, here: Cell, direction: int, there: Cell) -> str | None:
        if self.exits[maze.index(here)] >> direction & 1:
            return None
        return f"{cell_text(here)} cannot be left to the {COMPASS[direction]}"

    def left_unmarked(self, maze: Maze) -> Iterable[Cell]:
        return self.cells(maze)

    @classmethod
    def ask(cls, questions: Questions, symbol: str, key: str) -> None:
        answers = questions.answers
        if symbol in _ARROWS:
            for arrow in _ARROWS.keys() & {symbol, *answers.in_doubt}:
                answers.give(arrow, "one-way", _ARROWS[arrow])
        else:
            way = questions.read_direction(symbol, f"Which way can {symbol_name(symbol)} be left?")
            answers.give(symbol, "one-way", way)


def _compass(directions: int) -> list[str]:
    return [name for direction, name in enumerate(COMPASS) if directions >> direction & 1]
