"""Which of a grid's symbols each flag names."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence, Set

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.mechanics.base import Mechanic
from astar_cli.model.appearance import MANY_COSTS
from astar_cli.options.places import KINDS_OF_PLACE, Ends, Place, is_symbol
from astar_cli.options.reading import Reading, Symbols
from astar_cli.options.settings import AnyOption
from astar_cli.options.symbols import (
    is_range,
    is_within,
    number_list,
    paired_symbols,
    symbol_range,
)
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.grid import SymbolGrid, number, symbol_of


class NamedSymbols:
    """The symbols of one grid that the flags give a meaning to.

    Where --wall and another flag disagree, a symbol that is written out beats a range. Nor
    does a range take in the `strokes` of a line drawing.
    """

    def __init__(self, grid: SymbolGrid, options: ReadOptions, strokes: Iterable[str] = ()) -> None:
        self.grid, self._options = grid, options
        self._not_in_ranges = set(strokes)
        self.notes: list[str] = []
        self.walls: set[str] = set()
        self.floors: set[str] = set()
        self.costs: dict[str, float] = {}
        self.starts: set[str] = set()
        self.goals: set[str] = set()
        self.stops: set[str] = set()
        self.mechanics: list[Mechanic] = [mechanic(options) for mechanic in options.mechanics]
        self.rule_meanings: dict[str, str] = {}  # of the symbols that the mechanics claim
        if options.names_symbols or self.mechanics:
            self._resolve()
        if drawn := self.rule_meanings.keys() & strokes:
            problem = f"{quoted(min(drawn))} draws the walls here, so it cannot have a rule"
            advice = Message(
                "if the characters are cells, give {}, or {} if spaces separate them",
                Reading.delimiter.set_to("none"),
                Reading.delimiter.set_to("space"),
            )
            raise MazeError(problem, advice)

    @property
    def ends(self) -> set[str]:
        return self.starts | self.goals

    def _resolve(self) -> None:
        options = self._options
        self._resolve_walls()
        for value in options.floor.splitlines():
            self.floors |= self._noted(Symbols.floor, value, self.listed(value))
        # A symbol that is written out comes last, so that its cost beats that of a range.
        for value, cost in sorted(options.costs, key=lambda pair: not is_range(pair[0])):
            self.costs |= dict.fromkeys(self._noted(Symbols.costs, value, self.listed(value)), cost)
        self.starts = self._ends(Ends.start, options.start)
        self.goals = self._ends(Ends.goal, options.goal)
        self.stops = {s for stop in options.stops if is_symbol(stop) for s in self.single(stop)}
        for mechanic in self.mechanics:
            mechanic.claimed = mechanic.claim(self)
            self.rule_meanings = mechanic.claimed | self.rule_meanings
        passable = (self.floors, self.costs, self.starts, self.goals, self.stops)
        if both := self.walls & set().union(*passable, self.rule_meanings):
            problem = "{} names {}, which another flag says is no wall"
            raise MazeError(Message(problem, Symbols.wall, quoted(min(both))))

    def _resolve_walls(self) -> None:
        values = self._options.wall.splitlines()
        written_out = set()
        for value in self._options.symbol_values:
            if value not in values and not is_range(value):
                written_out |= symbols_listed(value, self.grid)
        for value in values:
            symbols = self._noted(Symbols.wall, value, symbols_listed(value, self.grid))
            if is_range(value):
                self.walls |= symbols - written_out
            else:
                self.walls |= symbols
                self._not_in_ranges |= symbols

    def listed(self, value: str) -> set[str]:
        """The symbols of a value that may be a list."""
        symbols = symbols_listed(value, self.grid)
        return symbols - self._not_in_ranges if is_range(value) else symbols

    def single(self, value: str) -> set[str]:
        """The symbols of a value that is one symbol or one range."""
        if is_range(value):
            return self.listed(value)
        return {self._spelled(value)} & self.grid.symbols

    def _spelled(self, value: str) -> str:
        """A symbol as the grid has it: `1.0` is `1`."""
        if value in self.grid.symbols or len(value) == 1 or not is_symbol(value):
            return value
        return symbol_of(value)

    def _noted(self, option: AnyOption, value: str, symbols: set[str]) -> set[str]:
        if not symbols:
            self.notes.append(f"{option} {quoted(value)} matches no cell")
        return symbols

    def _ends(self, option: AnyOption, places: Sequence[Place]) -> set[str]:
        """A range may lack any of its symbols. A letter that is missing may be in either case."""
        values = [place for place in places if is_symbol(place)]
        found: set[str] = set()
        lacking = []
        for value in values:
            symbols = self.single(value)
            if not symbols and not is_range(value):
                if value.swapcase() not in self._options.named:
                    symbols = self.single(value.swapcase())
                if not symbols:
                    lacking.append(value)
            found |= symbols
        if not found and len(values) == len(places):
            lacking = values
        if lacking and (option is Ends.start or self._options.needs_goal):
            advice = Message("{} is {}", option, KINDS_OF_PLACE)
            raise MazeError(f"no cell holds {quoted(lacking[0])}", advice)
        return found

    def pairs(
        self, option: AnyOption, left: str, right: str, takes_cells: bool = False
    ) -> list[tuple[str, str]]:
        """The pairs of LEFT=RIGHT, without those of a range whose left symbol is a wall."""
        pairs = paired_symbols(option, left, right)
        for side in (side for pair in pairs for side in pair):
            if is_range(side):
                problem = "{} takes ranges of whole numbers only; not {}"
                raise MazeError(Message(problem, option, quoted(side)))
            if not (is_symbol(side) or takes_cells):
                problem = "{} takes symbols, not places such as {}"
                raise MazeError(Message(problem, option, quoted(side)))
            is_too_long = is_symbol(side) and len(side) > 1 and not self.grid.separator
            if is_too_long and side in (left, right):
                problem = f"a cell here is one character, so none is {quoted(side)}"
                raise MazeError(problem, Message("repeat {} for each pair, or use ranges", option))
        pairs = [(self._spelled(first), self._spelled(second)) for first, second in pairs]
        if is_range(left):
            return [pair for pair in pairs if pair[0] not in self._not_in_ranges]
        return pairs

    def possible_floor(self) -> Set[str]:
        """The symbols that the flags do not make walls."""
        symbols = self.grid.symbols - self.walls
        if self._options.floor and not self._options.wall:
            symbols &= self.floors | self.ends | self.stops | self.costs.keys()
        return symbols

    def numbers(self) -> dict[str, float]:
        """The symbols that are finite numbers. One that stands for many, in the grid, is nan."""
        symbols = self.grid.symbols
        numbers = {s: n for s in symbols if (n := number(s)) is not None and math.isfinite(n)}
        return numbers | {s: math.nan for s in symbols if s == MANY_COSTS or is_range(s)}


def symbols_listed(value: str, grid: SymbolGrid) -> set[str]:
    """The grid's symbols in one value of a flag: a symbol, a range, a list, or characters."""
    if value in grid.symbols:
        return {value}
    if grid.separator and (items := number_list(value)):
        numbers = {s: n for s in grid.symbols if (n := number(s)) is not None}
        spans = items.values()
        named = {s for s, n in numbers.items() if any(is_within(n, span) for span in spans)}
        if value != value.strip():
            named |= grid.symbols & {" "}
        return named | grid.symbols & {item.lower() for item in items}
    if grid.separator and value.isalpha() and symbol_of(value) in grid.symbols:
        return {symbol_of(value)}  # True, False or None
    if symbols := symbol_range(value):
        return set(symbols) & grid.symbols
    if grid.names and not grid.symbols.issuperset(value):
        words = set(map(symbol_of, value.replace(",", " ").split()))
        long_symbols = {symbol for symbol in grid.symbols if len(symbol) > 1}
        # Among cells such as K1, a K2 that the file lacks is not the cells K and 2.
        has_words = any(number(symbol) is None for symbol in long_symbols)
        if words & long_symbols or (has_words and value.isalnum()):
            return words & grid.symbols
    _refuse_false_range(value, grid)
    return set(value) & grid.symbols


def _refuse_false_range(value: str, grid: SymbolGrid) -> None:
    """`a-z` is three characters. If the file has letters between, a range was surely meant."""
    if "-" in value and "-" not in grid.symbols and re.fullmatch(r"\w-\w", value):
        first, last = value[0], value[2]
        if any(first < symbol < last for symbol in grid.symbols):
            raise MazeError(f"{quoted(value)} is no range", f"write {first}..{last}")
