"""Apply the flags and a format's legend to a grid's symbols."""

from __future__ import annotations

import math
from itertools import compress, permutations

from astar_cli.costs import GREATEST_COST, LEAST_COST
from astar_cli.directions import ANY_DIRECTION, STEPS, STRAIGHT
from astar_cli.errors import quoted
from astar_cli.model.appearance import MANY_COSTS
from astar_cli.model.maze import FLOOR, WALL, WATER
from astar_cli.model.regions import flood_fill, like_neighbours
from astar_cli.options.reading import Symbols
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.grid import SymbolGrid, is_text, number
from astar_cli.parsers.text.legend.legends import (
    FLOOR_WORDS,
    PATH,
    SPARE_PATH,
    WALL_WORDS,
    FormatLegend,
)
from astar_cli.parsers.text.legend.marks import Marks, choose_marks, given_indexes
from astar_cli.parsers.text.legend.named import NamedSymbols

_GROUND_NAMES = {WALL: "wall", FLOOR: "floor", WATER: "water"}

SHORTEST_SURE_PATH = 4  # cells; a shorter line from end to end may as well be the only wall

_COUNT_OF_BITS = bytes(directions.bit_count() for directions in range(256))


class Trail:
    """The cells of one symbol, and how they lie between the ends."""

    def __init__(self, grid: SymbolGrid, symbol: str, marks: Marks, options: ReadOptions) -> None:
        self._grid, self._symbol = grid, symbol
        start_first = sorted(marks.symbols, key=lambda mark: (mark != marks.start_glyph, mark))
        self._ends = [index for mark in start_first for index in grid.find(mark)]
        self._ends += [index for index in given_indexes(grid, options) if grid.at(index) == symbol]
        self._cells = grid.coded({symbol: 1})
        self._cells_and_ends = grid.coded(dict.fromkeys([symbol, *marks.symbols], 1))

    def is_path(self) -> bool:
        """Whether the cells lead from the ends and never fork. A piece may be missing."""
        if self.spans_the_ends():
            return True
        return max(self._neighbour_counts(self._cells)) <= 2 and self.hangs_on_the_ends()

    def is_surely_path(self) -> bool:
        """Whether the cells lead from one end to another, and could hardly do so by chance."""
        if not self._is_chain(STRAIGHT):
            return False
        fills_the_grid = 0 not in self._cells_and_ends
        return self._cells.count(1) >= SHORTEST_SURE_PATH or fills_the_grid or self._is_direct()

    def _is_direct(self) -> bool:
        """A Z may be a wall across the grid, and one cell between the ends an obstacle.

        An L is neither: were it a wall, the way round the other side would be as short.
        """
        cells = [divmod(index, self._grid.cols) for index in self._grid.find(self._symbol)]
        for end, other in permutations(self._ends[:2]):
            (row, col), (other_row, other_col) = (divmod(i, self._grid.cols) for i in (end, other))
            if len(cells) == 1 and (row == other_row or col == other_col):
                return False
            if all(cell[0] == row or cell[1] == other_col for cell in cells):
                return True
        return False

    def may_be_path(self) -> bool:
        """Whether the cells could be a path, if not a shortest one: none is a dead end."""
        if self.spans_the_ends():
            return True
        return min(self._neighbour_counts(self._cells_and_ends)) >= 2 and self.hangs_on_the_ends()

    def spans_the_ends(self) -> bool:
        """Whether the cells are one line from the first end to another, with no short cut."""
        return self._is_chain(STRAIGHT) or self._is_chain(ANY_DIRECTION)

    def detour(self) -> float:
        """How many more steps the line takes than the ends are apart. Infinite if it is no line."""
        if len(self._ends) != 2 or not self.spans_the_ends():
            return math.inf
        (row, col), (other_row, other_col) = (divmod(end, self._grid.cols) for end in self._ends)
        apart = abs(row - other_row), abs(col - other_col)
        return self._cells.count(1) + 1 - (sum(apart) if self._is_chain(STRAIGHT) else max(apart))

    def _is_chain(self, directions: int) -> bool:
        if len(self._ends) < 2:
            return False
        start, chain = self._ends[0], bytearray(self._cells)
        chain[start] = 1
        moves = self._moves(chain, directions)
        counts = moves.translate(_COUNT_OF_BITS)
        if counts[start] != 1 or max(compress(counts, chain)) > 2:
            return False
        if flood_fill(moves, self._grid.cols, [start]) != chain:
            return False
        last = next(cell for cell in self._grid.find(self._symbol) if counts[cell] == 1)
        return any(self._touched(chain, end, directions) == [last] for end in self._ends[1:])

    def _touched(self, chain: bytearray, cell: int, directions: int) -> list[int]:
        """The cells of `chain` that are beside `cell`."""
        rows, cols = self._grid.rows, self._grid.cols
        touched = []
        for direction, (down, right) in enumerate(STEPS):
            row, col = cell // cols + down, cell % cols + right
            is_inside = 0 <= row < rows and 0 <= col < cols
            if directions >> direction & 1 and is_inside and chain[row * cols + col]:
                touched.append(row * cols + col)
        return touched

    def hangs_on_the_ends(self) -> bool:
        """Whether every cell is joined to an end. An outer wall is too, so it is ruled out."""
        if self._grid.is_bordered_by(self._symbol):
            return False
        moves = self._moves(self._cells_and_ends, ANY_DIRECTION)
        return all(compress(flood_fill(moves, self._grid.cols, self._ends), self._cells))

    def _neighbour_counts(self, ground: bytes) -> bytes:
        """For each cell of the trail, how many of the four beside it are set in `ground`."""
        counts = self._moves(ground, STRAIGHT).translate(_COUNT_OF_BITS)
        return bytes(compress(counts, self._cells))

    def _moves(self, ground: bytes | bytearray, directions: int) -> bytearray:
        return like_neighbours(ground, self._grid.rows, self._grid.cols, directions)


class SymbolMeanings:
    """What each symbol of one grid means, under one legend."""

    def __init__(
        self, legend: FormatLegend, grid: SymbolGrid, options: ReadOptions, named: NamedSymbols
    ) -> None:
        self.legend, self.grid, self.options, self.named = legend, grid, options, named
        self.notes = list(named.notes)
        self.marks = choose_marks(grid, options, named, legend.marks)
        # WALL, FLOOR or WATER for each symbol that has a meaning.
        self.ground = dict.fromkeys(named.walls, WALL) | dict.fromkeys(self._passable(), FLOOR)
        self.unnamed = grid.symbols - self.ground.keys()  # by any flag, and no mark
        self.numbers = {s: value for s in self.unnamed if (value := _value(s)) is not None}
        self.own_costs = self._own_costs()  # the numbers that are the costs of their cells
        self.costs = self.own_costs | named.costs
        # The symbols that are not this legend's, and so speak against it.
        self.foreign = set() if legend.numbers_are_costs else set(self.own_costs)
        # The symbols that are floor since --wall does not name them, or the other way round.
        self.the_rest: set[str] = set()
        self.old_path: set[str] = set()  # drawn by an earlier solution
        for symbol in sorted(self.unnamed - {PATH, SPARE_PATH}):
            self._interpret(symbol)
        if not self.unnamed.isdisjoint((PATH, SPARE_PATH)):
            self._interpret_paths()
        self.walls, self.floors = self._of_ground(WALL), self._of_ground(FLOOR)
        for symbol in sorted(self.marks.unused):
            if grid.count(symbol) > 1:
                self.notes.append(
                    f"read each {quoted(symbol)} as floor, since a flag gives that end"
                )
        if self.own_costs and not legend.needs_separator:
            self.notes.append("read the numbers as costs")

    @property
    def unknown(self) -> frozenset[str]:
        return self.grid.symbols - self.ground.keys()

    @property
    def plain_floors(self) -> set[str]:
        """The floor that has no cost of its own."""
        return self.floors - self.costs.keys()

    @property
    def path_glyph(self) -> str:
        """The symbol to draw a path with."""
        is_taken = PATH in self.grid.symbols - self.old_path or PATH in self.options.named
        return SPARE_PATH if is_taken else PATH

    def has_whole_path(self) -> bool:
        """Whether an earlier solution is drawn in, from one end to another."""
        return any(self._trail(symbol).spans_the_ends() for symbol in self.old_path)

    def has_path_that_no_cost_shortens(self) -> bool:
        """Whether a path is drawn in whose detour costs no more than a step onto any number."""
        extra = min(self.own_costs.values()) - 1
        return any(self._trail(symbol).detour() <= extra for symbol in self.old_path)

    def in_words(self) -> dict[str, str]:
        """The meaning of each symbol that has one, as a refusal lists it."""
        words = {symbol: _GROUND_NAMES[ground] for symbol, ground in self.ground.items()}
        words |= dict.fromkeys(self.costs, "cost")
        return words | self.named.rule_meanings | self.marks.in_words()

    def _passable(self) -> set[str]:
        """The symbols that are floor whatever the legend says."""
        named, stops = self.named, self.named.stops
        if stops and self.legend.numbers_are_costs and "0" not in self.grid.symbols:
            stops = {stop for stop in stops if number(stop) is None}  # a number keeps its cost
        return self.marks.symbols.union(named.floors, named.costs, named.rule_meanings, stops)

    def _of_ground(self, ground: int) -> set[str]:
        """The symbols of some ground, other than marks and earlier paths."""
        symbols = {symbol for symbol, kind in self.ground.items() if kind == ground}
        return symbols - self.marks.symbols - self.old_path

    def _own_costs(self) -> dict[str, float]:
        options, legend = self.options, self.legend
        if not options.wall and (options.floor or not legend.numbers_are_costs):
            return {}
        costs = {s: n for s, n in self.numbers.items() if LEAST_COST <= n <= GREATEST_COST}
        if not legend.numbers_are_costs:
            costs = {symbol: cost for symbol, cost in costs.items() if symbol not in legend.floors}
        return {} if costs.keys() == {"1"} else costs

    def _interpret(self, symbol: str) -> None:
        usual, flagged = self._by_legend(symbol), self._by_flags(symbol)
        ground = usual if flagged is None else flagged
        if ground is not None:
            self.ground[symbol] = ground
        if usual is None:
            self.foreign.add(symbol)
        if ground != usual:
            self.the_rest.add(symbol)
            if usual is not None and symbol not in self.numbers:
                kind = "floor" if ground == FLOOR else "a wall"
                flag = Symbols.wall if ground == FLOOR else Symbols.floor
                self.notes.append(f"read {quoted(symbol)} as {kind}, since {flag} does not name it")

    def _by_legend(self, symbol: str) -> int | None:
        legend = self.legend
        if symbol in self.own_costs or symbol in legend.floors:
            return FLOOR
        if symbol == "1" and legend.numbers_are_costs:
            return FLOOR
        if symbol in legend.walls:
            return WALL
        if legend.is_catch_all and symbol.lower() in (*WALL_WORDS, *FLOOR_WORDS):
            return WALL if symbol.lower() in WALL_WORDS else FLOOR
        return WATER if symbol == legend.water else None

    def _by_flags(self, symbol: str) -> int | None:
        """With one of --wall and --floor, every other character is of the other kind."""
        wall, floor = self.options.wall, self.options.floor
        if not (wall or floor) or symbol in self.own_costs or symbol == self.legend.water:
            return None
        if symbol in self.numbers and (not wall or self.numbers[symbol] in (-1, math.inf)):
            return WALL
        if (wall and floor) or len(symbol) > 1 or not is_text(symbol):
            return None
        return FLOOR if wall else WALL

    def _interpret_paths(self) -> None:
        """`*` is an earlier path if the stars form one. Where `*` is taken, `+` may be."""
        has_spare_path = SPARE_PATH in self.unnamed and self._trail(SPARE_PATH).is_path()
        if PATH in self.unnamed:
            self._interpret_stars(self._trail(PATH), has_spare_path)
        if has_spare_path and (self.ground.get(PATH) == WALL or PATH in self.options.named):
            self.old_path = {SPARE_PATH}
        elif SPARE_PATH in self.unnamed:
            self._interpret(SPARE_PATH)
        for symbol in self.old_path:
            self.ground[symbol] = FLOOR
            self.notes.append(f"read {quoted(symbol)} as floor, the path of an earlier solution")

    def _interpret_stars(self, stars: Trail, has_spare_path: bool) -> None:
        wall, floor = self.options.wall, self.options.floor
        has_walls = WALL in self.ground.values() or bool(wall) or self.legend.needs_separator
        # A route under rules forks to fetch a key, and breaks at a link or a wrapped edge.
        has_rules = self.options.has_other_neighbours or bool(self.options.rule_flags)
        if self.legend.is_catch_all and not has_walls:
            may_be_route = has_rules and not self.grid.is_bordered_by(PATH)
            if has_spare_path or not (may_be_route or stars.may_be_path()):
                self.ground[PATH] = WALL
            elif stars.is_surely_path():
                self.old_path = {PATH}
            else:
                self.foreign.add(PATH)
            return
        # With no walls or no floor, stars could be what is lacking, so they must be a whole path.
        is_path = (
            stars.is_path() if has_walls and self._of_ground(FLOOR) else stars.spans_the_ends()
        )
        if is_path or (wall and not floor):
            self.old_path = {PATH}
        elif floor and not wall and has_walls and (has_rules or stars.hangs_on_the_ends()):
            self.foreign.add(PATH)
        else:
            self._interpret(PATH)

    def _trail(self, symbol: str) -> Trail:
        return Trail(self.grid, symbol, self.marks, self.options)


def _value(symbol: str) -> float | None:
    return 1 if symbol == MANY_COSTS else number(symbol)
