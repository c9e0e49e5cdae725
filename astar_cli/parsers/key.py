"""Apply a legend and the flags to a grid's symbols, and refuse what they leave in doubt."""

from __future__ import annotations

import math
from itertools import compress, count

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import FLOOR, WALL, WATER
from astar_cli.parsers.grid import Grid, Spellings, number
from astar_cli.parsers.legends import PATH, SPARE_PATH, Legend
from astar_cli.parsers.marks import choose_marks
from astar_cli.parsers.source import ReadOptions
from astar_cli.rules import GREATEST_COST, LEAST_COST


class Key:
    """What each symbol of one grid means.

    `ground` and `costs` cover the symbols that have a meaning. `strange` are those that neither
    the legend nor a flag names; they too have one if just one of --wall and --floor is given.
    """

    def __init__(self, legend: Legend, grid: Grid, options: ReadOptions) -> None:
        self._legend, self._grid, self._options = legend, grid, options
        walls, floors = named_symbols(options.wall, grid), named_symbols(options.floor, grid)
        self.marks = choose_marks(grid, options, legend.marks, walls | floors)
        self._rest = rest = grid.symbols - walls - floors - self.marks.symbols
        self._numbers = {s: value for s in rest if (value := number(s)) is not None}
        self._flagged = bool(options.wall or options.floor)
        priced = {s: v for s, v in self._numbers.items() if LEAST_COST <= v <= GREATEST_COST}
        has_costs = (legend.costs or self._flagged) and any(v != 1 for v in priced.values())
        self.costs = priced if has_costs else {}

        self.ground = dict.fromkeys(walls, WALL) | dict.fromkeys(floors | self.marks.symbols, FLOOR)
        self.strange = set() if legend.costs else set(self.costs)
        for symbol in rest - {PATH, SPARE_PATH}:
            self._interpret(symbol)
        self._interpret_path()

    def _interpret(self, symbol: str) -> None:
        legend, options = self._legend, self._options
        if symbol in self.costs or symbol in legend.floors or (legend.costs and symbol == "1"):
            self.ground[symbol] = FLOOR
        elif symbol in legend.walls:
            self.ground[symbol] = WALL
        elif symbol == legend.water:
            self.ground[symbol] = WATER
        else:
            self.strange.add(symbol)
        is_character = len(symbol) == 1 and _is_text(symbol) and symbol != legend.water
        if self._numbers.get(symbol) in (-1, math.inf) and self._flagged:
            self.ground[symbol] = WALL
        elif bool(options.wall) != bool(options.floor) and is_character:
            self.ground[symbol] = FLOOR if options.wall or symbol in self.costs else WALL

    def _interpret_path(self) -> None:
        """`*` is an earlier path, unless it is the only wall. Then the path is `+`."""
        could_be_wall = self._legend.loose and not self._options.wall
        if PATH in self._rest:
            is_wall = could_be_wall and WALL not in self.ground.values()
            self.ground[PATH] = WALL if is_wall else FLOOR
        taken = self.ground.get(PATH) == WALL or PATH in self._options.named
        self.path = SPARE_PATH if taken else PATH
        self.old_path = self._rest & {self.path}
        if SPARE_PATH in self.old_path:
            self.ground[SPARE_PATH] = FLOOR
        elif SPARE_PATH in self._rest:
            self._interpret(SPARE_PATH)

    def check(self) -> None:
        """Raise unless every symbol has one clear meaning."""
        grid, options = self._grid, self._options
        if both := named_symbols(options.wall, grid) & (
            named_symbols(options.floor, grid) | self.marks.start | self.marks.goal
        ):
            raise MazeError(f"--wall names {quoted(min(both))}, which another flag says is no wall")
        if unknown := grid.symbols - self.ground.keys():
            index = next(compress(count(), map(unknown.__contains__, grid.cells)))
            raise grid.error_at(index, self._why_unknown(grid.cells[index]))
        if any(not _is_text(symbol) for symbol in options.named & grid.symbols):
            raise MazeError("a control character cannot be a cell")
        has_walls = WALL in self.ground.values()
        if (self._legend.loose or not (has_walls or self._legend.water)) and not self._flagged:
            self._check_for_doubt()

    def _why_unknown(self, symbol: str) -> str:
        if "\ufffd" in symbol or "\0" in symbol:
            return "this is not UTF-8 text; save the maze as UTF-8"
        if symbol == "\t":
            return "a tab could be any number of cells; replace it with spaces"
        if symbol in self._numbers and self._legend.costs:
            allowed = f"costs run from {LEAST_COST} to {GREATEST_COST}, and -1 is a wall"
            return f"{quoted(symbol)} is no cost; {allowed}"
        problem = f"{quoted(symbol)} is not a cell of the {self._legend.name} format"
        if len(symbol) > 1 or not _is_text(symbol):
            return f"{problem}; a cell is one character or a number"
        return f"{problem}; mend it, or name it with --wall, --floor, --start or --goal"

    def _check_for_doubt(self) -> None:
        grid, numbers = self._grid, self._numbers.keys() - {"-1"}
        floors = sorted(self._rest.intersection(self._legend.floors))
        if not self._legend.loose and floors == ["O", "o"]:  # there, case does not matter
            floors.pop()
        if "0" in numbers and self.costs:
            symbol = min(self.costs.keys() - {"1"})
            doubt = (
                f"beside 0, {symbol} could be a mark or a cost; name marks with --start and "
                "--goal, or walls with --wall (the other numbers are then costs)"
            )
        elif len(floors) > 1 and floors != [" ", "."]:
            symbol, other = sorted(floors[:2], key=grid.cells.count)
            doubt = (
                f"'{symbol}' and '{other}' can both be floor, but is one a wall or a mark? "
                "say which with --wall, --floor, --start or --goal"
            )
        elif numbers - {"0"} == {"1"}:
            symbol = "1"
            doubt = (
                "1 could be a wall or a cost; name the walls with --wall, or the floor with --floor"
            )
        elif numbers and grid.separator and self._rest - self._numbers.keys() == {" "}:
            symbol, doubt = (
                " ",
                "a number is missing; fill it in, or use --wall ' ' for blank walls",
            )
        elif self.old_path == {PATH} and _borders(grid, PATH):
            symbol, doubt = (
                PATH,
                "'*' is a path beside other walls, but rings this grid; name the walls with --wall",
            )
        else:
            return
        raise grid.error_at(next(grid.find(symbol)), doubt)


def named_symbols(flag: str, grid: Grid) -> set[str]:
    """The grid's symbols that --wall or --floor names: characters, or numbers such as `100,-1`."""
    if len(flag) > 1 and grid.separator:
        parts = {Spellings()[part] for part in flag.split(",")}
        if all(number(part) is not None for part in parts) and (
            parts & grid.symbols or "-" in flag
        ):
            return parts & grid.symbols
    return set(flag) & grid.symbols


def _borders(grid: Grid, symbol: str) -> bool:
    cells, cols = grid.cells, grid.cols
    sides = cells[:cols], cells[-cols:], cells[::cols], cells[cols - 1 :: cols]
    return min(grid.rows, cols) > 2 and all(
        4 * side.count(symbol) > 3 * len(side) for side in sides
    )


def _is_text(symbol: str) -> bool:
    return symbol.isprintable() and symbol != "\ufffd"
