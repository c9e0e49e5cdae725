"""Refuse a grid whose symbols have no meaning, or more than one, and say what would settle it."""

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import FLOOR, WALL
from astar_cli.parsers.text.grid import Grid, is_text
from astar_cli.parsers.text.key import Key, named_symbols
from astar_cli.parsers.text.legends import PATH
from astar_cli.rules import GREATEST_COST, LEAST_COST


def check(key: Key) -> None:
    """Raise unless every symbol has one clear meaning."""
    grid, options, legend = key.grid, key.options, key.legend
    no_walls = named_symbols(options.floor, grid) | key.marks.start | key.marks.goal
    if both := named_symbols(options.wall, grid) & no_walls:
        raise MazeError(f"--wall names {quoted(min(both))}, which another flag says is no wall")
    if unknown := grid.symbols - key.ground.keys():
        index = grid.first_of(unknown)
        raise grid.error_at(index, _why_unknown(grid.cells[index], key))
    if not all(map(is_text, options.named & grid.symbols)):
        raise MazeError("a control character cannot be a cell")
    # With no wall in sight, even a format's own second floor may be meant as one.
    open_to_doubt = legend.loose or not (legend.water or WALL in key.ground.values())
    if open_to_doubt and not (options.wall or options.floor) and (doubt := _doubt(key)):
        raise grid.error_at(next(grid.find(doubt[0])), doubt[1])


def _why_unknown(symbol: str, key: Key) -> str:
    if "\ufffd" in symbol or "\0" in symbol:
        return "this is not UTF-8 text; save the maze as UTF-8"
    if symbol == "\t":
        return "a tab could be any number of cells; replace it with spaces"
    if symbol in key.numbers and key.legend.costs:
        allowed = f"costs run from {LEAST_COST} to {GREATEST_COST}, and -1 is a wall"
        return f"{quoted(symbol)} is no cost; {allowed}"
    problem = f"{quoted(symbol)} is not a cell of the {key.legend.name} format"
    if len(symbol) > 1 or not is_text(symbol):
        return f"{problem}; a cell is one character or a number"
    return f"{problem}; mend it, or use {_flags_for(symbol, key)}"


def _flags_for(symbol: str, key: Key) -> str:
    """Each flag in full, since one that named only `symbol` would redefine all the rest."""
    from shlex import quote

    def with_others(kind: int) -> str:
        others = [s for s, ground in key.ground.items() if ground == kind and len(s) == 1]
        return quote("".join(sorted({*others, symbol} - key.marks.symbols - key.costs.keys())))

    return f"--wall {with_others(WALL)}, --floor {with_others(FLOOR)}, --start or --goal"


def _doubt(key: Key) -> tuple[str, str] | None:
    """A symbol that could mean two things, and what to say of it."""
    grid, digits = key.grid, key.numbers.keys() - {"-1"}
    floors = sorted(key.unnamed.intersection(key.legend.floors))
    harmless = [" ", "."] if key.legend.loose else ["O", "o"]
    if "0" in digits and key.costs:
        symbol = min(key.costs.keys() - {"1"})
        advice = (
            "name marks with --start and --goal, or walls with --wall (the rest are then costs)"
        )
        return symbol, f"beside 0, {symbol} could be a mark or a cost; {advice}"
    if len(floors) > 1 and floors not in (harmless, [" ", "."]):
        symbol, other = sorted(floors[:2], key=grid.cells.count)
        problem = f"'{symbol}' and '{other}' can both be floor, but is one a wall or a mark?"
        return symbol, f"{problem} say so with {_flags_for(symbol, key)}"
    if digits - {"0"} == {"1"}:
        return "1", f"1 could be a wall or a cost; say so with {_flags_for('1', key)}"
    if digits and grid.separator and key.unnamed - key.numbers.keys() == {" "}:
        return " ", "a number is missing; fill it in, or use --wall ' ' for blank walls"
    if key.old_path == {PATH} and _rings(grid, PATH):
        return PATH, "beside other walls '*' is a path, but it rings this grid; list it in --wall"
    return None


def _rings(grid: Grid, symbol: str) -> bool:
    cells, cols = grid.cells, grid.cols
    sides = cells[:cols], cells[-cols:], cells[::cols], cells[cols - 1 :: cols]
    return min(grid.rows, cols) > 2 and all(4 * s.count(symbol) > 3 * len(s) for s in sides)
