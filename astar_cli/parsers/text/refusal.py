"""Ask once about every symbol in doubt, and offer flags that cannot mislead."""

from shlex import quote

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.ambiguity import Ambiguity
from astar_cli.parsers.text.grid import MANY_COSTS, Grid, number
from astar_cli.parsers.text.legends import PATH
from astar_cli.parsers.text.trials import Reader, reads, steps, with_ends, with_symbols


def refusal(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> MazeError:
    """One error for every symbol in doubt. It offers flags only if no guess in them can mislead."""
    symbols = sorted(known.doubtful, key=lambda symbol: grid.first_of([symbol]))
    counts = [(symbol, grid.count(symbol)) for symbol in symbols]
    listed = ", ".join(f"{quoted(symbol)} ({count:,})" for symbol, count in counts)
    problem = known.reason or f"{'has' if len(symbols) == 1 else 'have'} no known meaning"
    advice = _advice(grid, known, options, read)
    error = grid.error_at(grid.first_of(symbols), f"{listed} {problem}; {advice}")
    error.symbols, error.advice = counts, advice
    return error


def _advice(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> str:
    """Flags for all that is safe to guess, each tried. The rest is left to the user."""
    walls, floors, rest = set(known.walls), set(known.floors), set(known.doubtful)
    singles = {symbol for symbol in rest if grid.stands_once(symbol) and len(symbol) == 1}
    # Marks may be mere items, if letters that stand once could be the ends instead.
    has_marks = (known.marks.start and not options.start) or (
        known.marks.goal and not options.goals
    )
    if known.marks.missing(options):
        has_rivals = any(map(grid.stands_once, walls | floors))
        ends = None if singles and has_rivals else with_ends(grid, known, options, singles)
    else:
        ends, singles = None if has_marks and any(map(str.isalnum, singles)) else options, set()
    if ends and MANY_COSTS not in rest:
        rest -= singles
        # A maze has walls and floor, so if one is lacking and just one symbol can be it, it is.
        fit = {"1"} & rest if "0" in floors else {s for s in rest - {PATH} if number(s) is None}
        has_floor = bool(grid.symbols - walls - known.doubtful - known.marks.symbols or floors)
        if len(fit) == 1 and bool(walls) != has_floor:
            (floors if walls else walls).update(fit)
            rest -= fit
        opened = with_symbols(grid, ends, walls, floors | rest)
        closed = with_symbols(grid, ends, walls | rest, floors)
        mazes = reads(read, opened), reads(read, closed)
        if mazes[0] and steps(mazes[0]):
            if not rest or _are_as_short(*mazes):
                return f"if it is what you mean, add {_as_flags(opened, options)}"
            if asking := _asking(
                grid, read, ends, options, Ambiguity(walls, floors, known.marks, rest)
            ):
                return asking
    wall, floor = (
        f" (with {_listed(symbols)})" * bool(symbols) for symbols in (known.walls, known.floors)
    )
    choice = f"--wall{wall}, --floor{floor}, --cost, --start or --goal"
    return _asking(grid, read, options, options, known) or f"give {_each(known)} to {choice}"


def _asking(
    grid: Grid, read: Reader, ends: ReadOptions, options: ReadOptions, known: Ambiguity
) -> str | None:
    """Advice with flags for what is known, provided that those alone would ask again."""
    settled = with_symbols(grid, ends, known.walls, known.floors)
    if not (known.walls and known.floors) or reads(read, settled):
        return None
    choice = "--wall, --floor, --cost, --start or --goal"
    return f"add {_as_flags(settled, options)} and give {_each(known)} to {choice}"


def _each(known: Ambiguity) -> str:
    return "each of " * (len(known.doubtful) > 1) + _listed(known.doubtful)


def _listed(symbols: set[str]) -> str:
    return " ".join(map(quoted, sorted(symbols)))


def _are_as_short(first: Maze | None, second: Maze | None) -> bool:
    if not (first and second) or first.costs is not None:
        return False
    return all(steps(first, diagonals) == steps(second, diagonals) for diagonals in (False, True))


def _as_flags(offer: ReadOptions, given: ReadOptions) -> str:
    flags = [("wall", value) for value in offer.wall.splitlines()]
    flags += [("floor", value) for value in offer.floor.splitlines()]
    flags += [("start", symbol) for symbol in offer.start_symbols - given.start_symbols]
    flags += [("goal", symbol) for symbol in offer.goal_symbols - given.goal_symbols]
    return " ".join(f"--{flag} {quote(value)}" for flag, value in flags)
