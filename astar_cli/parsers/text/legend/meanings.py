"""Apply the flags and a legend to a grid's symbols."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from astar_cli.maze import FLOOR, WALL, WATER
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import MANY_COSTS, Grid, is_text, number
from astar_cli.parsers.text.legend.legends import FLOOR_WORDS, PATH, SPARE_PATH, WALL_WORDS, Legend
from astar_cli.parsers.text.legend.marks import choose_marks
from astar_cli.parsers.text.legend.named import NamedSymbols
from astar_cli.rules import GREATEST_COST, LEAST_COST

if TYPE_CHECKING:
    from astar_cli.parsers.text.legend.trails import Trail


class SymbolMeanings:
    """What each symbol of one grid means.

    `ground` and `costs` cover the symbols that have a meaning. `strange` are those that neither
    the legend nor a flag names. If just one of --wall and --floor is given, they are `the_rest`.
    """

    def __init__(
        self, legend: Legend, grid: Grid, options: ReadOptions, named: NamedSymbols
    ) -> None:
        self.legend, self.grid, self.options, self.notes = legend, grid, options, [*named.notes]
        self.named = named
        walls, floors, priced = named.walls, named.floors | named.rule_meanings.keys(), named.costs
        self.marks = choose_marks(grid, options, named, legend.marks)
        stops = frozenset(named.stops)
        if legend.costs and "0" not in grid.symbols:  # there a stop is one of the costs
            stops = frozenset(stop for stop in stops if number(stop) is None)
        passable = floors | stops | priced.keys() | self.marks.symbols
        self.ground = dict.fromkeys(walls, WALL) | dict.fromkeys(passable, FLOOR)
        self.unnamed = grid.symbols - self.ground.keys()
        self.numbers = {s: value for s in self.unnamed if (value := _value(s)) is not None}
        self.prices = self._prices()
        self.costs = self.prices | priced
        self.strange = set() if legend.costs else set(self.prices)
        self.the_rest: set[str] = set()
        self.old_path: set[str] = set()
        for symbol in sorted(self.unnamed - {PATH, SPARE_PATH}):
            self._interpret(symbol)
        if not self.unnamed.isdisjoint((PATH, SPARE_PATH)):
            self._interpret_paths()
        self.walls, self.floors = self._of_kind(WALL), self._of_kind(FLOOR)
        is_taken = PATH in grid.symbols - self.old_path or PATH in options.named
        self.path = SPARE_PATH if is_taken else PATH
        for symbol in sorted(self.marks.unused):
            if grid.count(symbol) > 1:
                self.notes.append(f"read each '{symbol}' as floor: a mark that a flag overrides")
        if self.prices and not legend.separated:
            self.notes.append("read the numbers as costs")

    def _of_kind(self, ground: int) -> set[str]:
        """The symbols of some ground, other than marks and earlier paths."""
        symbols = {symbol for symbol, kind in self.ground.items() if kind == ground}
        return symbols - self.marks.symbols - self.old_path

    def _prices(self) -> dict[str, float]:
        """The numbers that are the costs of their cells."""
        options, legend = self.options, self.legend
        if (options.floor and not options.wall) or not (legend.costs or options.wall):
            return {}
        own_floors = () if legend.costs else legend.floors
        prices = {s: v for s, v in self.numbers.items() if LEAST_COST <= v <= GREATEST_COST}
        prices = {s: v for s, v in prices.items() if s not in own_floors}
        return prices if prices.keys() - {"1"} else {}

    def _interpret(self, symbol: str) -> None:
        usual, flagged = self._by_legend(symbol), self._by_flags(symbol)
        if (ground := usual if flagged is None else flagged) is not None:
            self.ground[symbol] = ground
        if usual is None:
            self.strange.add(symbol)
        if ground != usual:
            self.the_rest.add(symbol)
            if usual is not None and symbol not in self.numbers:
                kind, flag = ("floor", "--wall") if ground == FLOOR else ("a wall", "--floor")
                self.notes.append(f"read '{symbol}' as {kind}, since {flag} does not name it")

    def _by_legend(self, symbol: str) -> int | None:
        legend = self.legend
        if symbol in self.prices or symbol in legend.floors or (legend.costs and symbol == "1"):
            return FLOOR
        if symbol in legend.walls:
            return WALL
        if legend.loose and symbol.lower() in (*WALL_WORDS, *FLOOR_WORDS):
            return WALL if symbol.lower() in WALL_WORDS else FLOOR
        return WATER if symbol == legend.water else None

    def _by_flags(self, symbol: str) -> int | None:
        """With one of --wall and --floor, every other symbol is of the other kind."""
        wall, floor = self.options.wall, self.options.floor
        if not (wall or floor) or symbol in self.prices or symbol == self.legend.water:
            return None
        if self.numbers.get(symbol) in (-1, math.inf) or (not wall and symbol in self.numbers):
            return WALL
        if (wall and floor) or len(symbol) > 1 or not is_text(symbol):
            return None
        return FLOOR if wall else WALL

    def _interpret_paths(self) -> None:
        """`*` is an earlier path if the stars form one. Where `*` is taken, `+` may be."""
        from astar_cli.parsers.text.legend.trails import Trail

        stars, pluses = (
            Trail(self.grid, symbol, self.marks, self.options) if symbol in self.unnamed else None
            for symbol in (PATH, SPARE_PATH)
        )
        has_spare_path = bool(pluses and pluses.is_path())
        if stars:
            self._interpret_stars(stars, has_spare_path)
        if has_spare_path and (self.ground.get(PATH) == WALL or PATH in self.options.named):
            self.old_path = {SPARE_PATH}
        elif pluses:
            self._interpret(SPARE_PATH)
        for symbol in self.old_path:
            self.ground[symbol] = FLOOR
            self.notes.append(f"read '{symbol}' as floor, the path of an earlier solution")

    def _interpret_stars(self, stars: Trail, has_spare_path: bool) -> None:
        wall, floor = self.options.wall, self.options.floor
        has_walls = WALL in self.ground.values() or bool(wall) or self.legend.separated
        if has_walls or not self.legend.loose:
            is_path = (
                stars.is_path() if has_walls and self._of_kind(FLOOR) else stars.spans_the_ends()
            )
            if is_path or (wall and not floor):
                self.old_path = {PATH}
            else:
                self._interpret(PATH)
        elif has_spare_path or not stars.may_be_path():  # they are the only wall
            self.ground[PATH] = WALL
        elif stars.is_surely_path():
            self.old_path = {PATH}
        else:
            self.strange.add(PATH)


def _value(symbol: str) -> float | None:
    return 1 if symbol == MANY_COSTS else number(symbol)
