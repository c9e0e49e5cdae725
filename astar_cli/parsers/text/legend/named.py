"""Which of a grid's symbols each flag names."""

import math
import re
from collections.abc import Iterable, Sequence

from astar_cli.errors import MazeError, quoted
from astar_cli.mechanics import Mechanics
from astar_cli.options.places import KINDS_OF_PLACE, Place, is_symbol
from astar_cli.options.settings import AnyOption
from astar_cli.options.symbols import (
    is_range,
    is_within,
    number_list,
    paired_symbols,
    symbol_range,
)
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.grid import MANY_COSTS, SymbolGrid, number, symbol_of


class NamedSymbols:
    """The symbols of one grid that the flags give a meaning to.

    Where --wall and another flag disagree, a symbol that is written out beats a range. Nor
    does a range take in the `strokes` of a line drawing.
    """

    def __init__(self, grid: SymbolGrid, options: ReadOptions, strokes: Iterable[str] = ()) -> None:
        self._grid, self._options = grid, options
        self._not_in_ranges = set(strokes)
        self.notes: list[str] = []
        self.walls: set[str] = set()
        self.floors: set[str] = set()
        self.costs: dict[str, float] = {}
        self.starts: set[str] = set()
        self.goals: set[str] = set()
        self.stops: set[str] = set()
        self.doors: dict[str, str] = {}  # each with its key
        self.keys: set[str] = set()
        self.twin_portals: set[str] = set()
        self.one_way_portals: list[tuple[str, str]] = []  # either side may be a position instead
        self.exits: dict[str, int] = {}  # each with its set of directions
        self.ice: set[str] = set()
        self.stairs: list[tuple[str, str | None]] = []
        self.heights: dict[str, float] = {}
        self.rule_meanings: dict[str, str] = {}  # "door", "key" and so on, for the symbols of rules
        if options.names_symbols:
            self._resolve()
        if drawn := self.rule_meanings.keys() & strokes:
            problem = f"{quoted(min(drawn))} draws the walls here, so it cannot have a rule"
            advice = "give --delimiter none, or --delimiter space if spaces separate them"
            raise MazeError(f"{problem}; if the characters are cells, {advice}")

    def _resolve(self) -> None:
        options = self._options
        self._resolve_walls()
        for value in options.floor.splitlines():
            self.floors |= self._noted("floor", value, self._listed(value))
        # A symbol that is written out comes last, so that its cost beats that of a range.
        for value, cost in sorted(options.costs, key=lambda pair: not is_range(pair[0])):
            self.costs |= dict.fromkeys(self._noted("cost", value, self._listed(value)), cost)
        self.starts = self._ends("start", options.start)
        self.goals = self._ends("goal", options.goal)
        self.stops = {s for stop in options.stops if is_symbol(stop) for s in self._single(stop)}
        if options.rule_flags:
            self._resolve_rules()
        passable = (self.floors, self.costs, self.starts, self.goals, self.stops)
        if both := self.walls & set().union(*passable, self.rule_meanings):
            raise MazeError(f"--wall names {quoted(min(both))}, which another flag says is no wall")

    def _resolve_walls(self) -> None:
        values = self._options.wall.splitlines()
        written_out = set()
        for value in self._options.symbol_values:
            if value not in values and not is_range(value):
                written_out |= symbols_listed(value, self._grid)
        for value in values:
            symbols = self._noted("wall", value, symbols_listed(value, self._grid))
            if is_range(value):
                self.walls |= symbols - written_out
            else:
                self.walls |= symbols
                self._not_in_ranges |= symbols

    def _listed(self, value: str) -> set[str]:
        """The symbols of a value that may be a list."""
        symbols = symbols_listed(value, self._grid)
        return symbols - self._not_in_ranges if is_range(value) else symbols

    def _single(self, value: str) -> set[str]:
        """The symbols of a value that is one symbol or one range."""
        if is_range(value):
            return self._listed(value)
        return {self._spelled(value)} & self._grid.symbols

    def _spelled(self, value: str) -> str:
        """A symbol as the grid has it: `1.0` is `1`."""
        if value in self._grid.symbols or len(value) == 1 or not is_symbol(value):
            return value
        return symbol_of(value)

    def _noted(self, flag: str, value: str, symbols: set[str]) -> set[str]:
        if not symbols:
            self.notes.append(f"--{flag} {quoted(value)} matches no cell")
        return symbols

    def _ends(self, flag: str, places: Sequence[Place]) -> set[str]:
        """A range may lack any of its symbols. A letter that is missing may be in either case."""
        values = [place for place in places if is_symbol(place)]
        found: set[str] = set()
        lacking = []
        for value in values:
            symbols = self._single(value)
            if not symbols and not is_range(value):
                if value.swapcase() not in self._options.named:
                    symbols = self._single(value.swapcase())
                if not symbols:
                    lacking.append(value)
            found |= symbols
        if not found and len(values) == len(places):
            lacking = values
        if lacking and (flag == "start" or self._options.needs_goal):
            raise MazeError(f"no cell holds {quoted(lacking[0])}; --{flag} is {KINDS_OF_PLACE}")
        return found

    def _resolve_rules(self) -> None:
        options = self._options
        for door, key in options.door:
            self._add_doors(door, key)
        for source, target in options.portal:
            self._add_portals(source, target)
        for value, directions in options.one_way:
            for symbol in self._listed(value):
                self.exits[symbol] = self.exits.get(symbol, 0) | directions
        for value in options.ice:
            self.ice |= self._listed(value)
        for source, target in options.stairs:
            if target is None:
                self.stairs += [(symbol, None) for symbol in sorted(self._listed(source))]
            else:
                self.stairs += self._pairs(Mechanics.stairs, source, target)
        if options.climb:
            self.heights = self._find_heights()
        for meaning, symbols in (
            ("height", self.heights),
            ("ice", self.ice),
            ("one-way", self.exits),
            ("stairs", self.stair_symbols),
            ("portal", self.portal_symbols),
            ("key", self.keys),
            ("door", self.doors),
        ):
            self.rule_meanings |= dict.fromkeys(symbols, meaning)

    @property
    def portal_symbols(self) -> set[str]:
        sides = {side for pair in self.one_way_portals for side in pair}
        return self.twin_portals | (sides & self._grid.symbols)

    @property
    def stair_symbols(self) -> set[str]:
        return {side for pair in self.stairs for side in pair if side in self._grid.symbols}

    def _pairs(self, option: AnyOption, left: str, right: str) -> list[tuple[str, str]]:
        """The pairs of LEFT=RIGHT, without those of a range whose left symbol is a wall."""
        pairs = paired_symbols(option, left, right)
        for side in (side for pair in pairs for side in pair):
            if is_range(side):
                raise MazeError(f"{option} takes ranges of whole numbers only; not {quoted(side)}")
            if not is_symbol(side) and option is not Mechanics.portal:
                raise MazeError(f"{option} takes symbols, not places such as {quoted(side)}")
            is_too_long = is_symbol(side) and len(side) > 1 and not self._grid.separator
            if is_too_long and side in (left, right):
                problem = f"a cell here is one character, so none is {quoted(side)}"
                raise MazeError(f"{problem}; repeat {option} for each pair, or use ranges")
        pairs = [(self._spelled(first), self._spelled(second)) for first, second in pairs]
        if is_range(left):
            return [pair for pair in pairs if pair[0] not in self._not_in_ranges]
        return pairs

    def _add_doors(self, doors: str, keys: str) -> None:
        for door, key in self._pairs(Mechanics.door, doors, keys):
            is_an_end = door in self.starts or door in self.goals
            if door not in self._grid.symbols or (is_an_end and is_range(doors)):
                continue
            if self.doors.setdefault(door, key) != key:
                raise MazeError(f"--door gives {quoted(door)} two keys; keep one")
        self.keys |= self._single(keys)

    def _add_portals(self, sources: str, targets: str | None) -> None:
        if targets is None:
            symbols = self._listed(sources)
            if is_range(sources):
                symbols -= {end for end in self.starts | self.goals if self._grid.count(end) != 2}
            self.twin_portals |= symbols
        elif is_symbol(sources) or is_symbol(targets):
            self.one_way_portals += self._pairs(Mechanics.portal, sources, targets)

    def _find_heights(self) -> dict[str, float]:
        """The numbers, or else the letters. An end of the other kind is a mark with no height."""
        symbols = self._grid.symbols - self.walls
        if self._options.floor and not self._options.wall:
            symbols &= self.floors | self.starts | self.goals | self.stops | self.costs.keys()
        letters = {s: float(ord(s) - ord("a")) for s in symbols if len(s) == 1 and "a" <= s <= "z"}
        numbers = {s: n for s in symbols if (n := number(s)) is not None and math.isfinite(n)}
        # These stand for many numbers each, which are in `grid.numbers`.
        numbers |= {s: math.nan for s in symbols if s == MANY_COSTS or is_range(s)}
        ends = self.starts | self.goals
        if letters.keys() - ends and numbers.keys() - ends:
            letter, digit = min(letters.keys() - ends), min(numbers.keys() - ends)
            raise MazeError(
                f"with --climb the heights are numbers or letters, but here are both "
                f"{quoted(digit)} and {quoted(letter)}; "
                "give those that are no heights to --wall, --start or --goal"
            )
        if not (letters or numbers):
            raise MazeError("--climb needs heights, and no cell is a number or a letter a to z")
        return letters if letters.keys() - ends or not numbers else numbers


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
            raise MazeError(f"{quoted(value)} is no range; write {first}..{last}")
