"""Apply a legend and the flags to a grid's symbols."""

import math

from astar_cli.maze import FLOOR, WALL, WATER
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid, Spellings, is_text, number
from astar_cli.parsers.text.legends import PATH, SPARE_PATH, Legend
from astar_cli.parsers.text.marks import choose_marks
from astar_cli.rules import GREATEST_COST, LEAST_COST


class Key:
    """What each symbol of one grid means.

    `ground` and `costs` cover the symbols that have a meaning. `strange` are those that neither
    the legend nor a flag names; they too have one if just one of --wall and --floor is given.
    """

    def __init__(self, legend: Legend, grid: Grid, options: ReadOptions) -> None:
        self.legend, self.grid, self.options = legend, grid, options
        walls, floors = named_symbols(options.wall, grid), named_symbols(options.floor, grid)
        self.marks = choose_marks(grid, options, legend.marks, walls | floors)
        self.unnamed = grid.symbols - walls - floors - self.marks.symbols
        self.numbers = {s: value for s in self.unnamed if (value := number(s)) is not None}
        prices = {s: v for s, v in self.numbers.items() if LEAST_COST <= v <= GREATEST_COST}
        may_have_costs = legend.costs or options.wall or options.floor
        self.costs = prices if may_have_costs and prices.keys() - {"1"} else {}

        self.ground = dict.fromkeys(walls, WALL) | dict.fromkeys(floors | self.marks.symbols, FLOOR)
        self.strange = set() if legend.costs else set(self.costs)
        self.notes: list[str] = []
        for symbol in sorted(self.unnamed - {PATH, SPARE_PATH}):
            self._interpret(symbol)
        self._interpret_path()
        for symbol in sorted(self.marks.overridden):
            if grid.cells.count(symbol) > 1:
                self.notes.append(f"read each '{symbol}' as floor: a mark that a flag overrides")
        if self.costs and not legend.separated:
            self.notes.append("read the numbers as costs")

    def _interpret(self, symbol: str) -> None:
        usual, flagged = self._by_legend(symbol), self._by_flags(symbol)
        ground = usual if flagged is None else flagged
        if ground is not None:
            self.ground[symbol] = ground
        if usual is None:
            self.strange.add(symbol)
        elif ground != usual and not symbol.isdigit():
            kind, flag = ("floor", "--wall") if ground == FLOOR else ("a wall", "--floor")
            self.notes.append(f"read '{symbol}' as {kind}, since {flag} does not name it")

    def _by_legend(self, symbol: str) -> int | None:
        legend = self.legend
        if symbol in self.costs or symbol in legend.floors or (legend.costs and symbol == "1"):
            return FLOOR
        if symbol in legend.walls:
            return WALL
        return WATER if symbol == legend.water else None

    def _by_flags(self, symbol: str) -> int | None:
        """With one of --wall and --floor, every other character is of the other kind."""
        wall, floor = self.options.wall, self.options.floor
        if not (wall or floor) or symbol in self.costs or symbol == self.legend.water:
            return None
        if self.numbers.get(symbol) in (-1, math.inf):
            return WALL
        if (wall and floor) or len(symbol) > 1 or not is_text(symbol):
            return None
        return FLOOR if wall else WALL

    def _interpret_path(self) -> None:
        """`*` is an earlier path, unless it is the only wall. Then the path is `+`."""
        if PATH in self.unnamed:
            is_wall = (
                self.legend.loose and not self.options.wall and WALL not in self.ground.values()
            )
            self.ground[PATH] = WALL if is_wall else FLOOR
        taken = self.ground.get(PATH) == WALL or PATH in self.options.named
        self.path = SPARE_PATH if taken else PATH
        self.old_path = self.unnamed & {self.path}
        if self.old_path:
            self.ground[self.path] = FLOOR
            self.notes.append(f"read '{self.path}' as floor, the path of an earlier solution")
        if SPARE_PATH in self.unnamed - self.old_path:
            self._interpret(SPARE_PATH)


def named_symbols(flag: str, grid: Grid) -> set[str]:
    """The grid's symbols that --wall or --floor names: characters, or numbers such as `100,-1`."""
    if len(flag) > 1 and grid.separator:
        parts = {Spellings()[part] for part in flag.split(",")}
        are_numbers = None not in map(number, parts)
        if are_numbers and (parts & grid.symbols or "-" in flag):
            return parts & grid.symbols
    return set(flag) & grid.symbols
