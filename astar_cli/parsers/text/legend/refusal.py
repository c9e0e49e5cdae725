"""Ask once about every symbol in doubt, and offer flags that cannot mislead."""

from shlex import quote

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import MANY_COSTS, Grid, number
from astar_cli.parsers.text.legend.ambiguity import Ambiguity
from astar_cli.parsers.text.legend.legends import PATH
from astar_cli.parsers.text.legend.trials import Reader, reads, steps, with_ends, with_symbols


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
    if MANY_COSTS not in known.doubtful and (ends := _likely_ends(grid, known, options)):
        left = _with_lacking_kind(grid, known, ends)
        opened = with_symbols(grid, ends, left.walls, left.floors | left.doubtful)
        closed = with_symbols(grid, ends, left.walls | left.doubtful, left.floors)
        # A letter may be the floor, as W is if it stands for white.
        may_be_swapped = (
            not known.floors and all(map(str.isalpha, known.walls)) and not options.wall
        )
        swapped = may_be_swapped and reads(read, with_symbols(grid, ends, left.floors, left.walls))
        if (maze := reads(read, opened)) and steps(maze) and not (swapped and steps(swapped)):
            if not left.doubtful or _are_as_short(maze, reads(read, closed)):
                return f"if it is what you mean, add {_as_flags(opened, options)}"
            if asking := _asking(grid, read, ends, options, left):
                return asking
    wall = f" (with {_listed(known.walls)})" if known.walls else ""
    floor = f" (with {_listed(known.floors)})" if known.floors else ""
    choice = f"--wall{wall}, --floor{floor}, --cost, --start or --goal"
    return _asking(grid, read, options, options, known) or f"give {_each(known)} to {choice}"


def _likely_ends(grid: Grid, known: Ambiguity, options: ReadOptions) -> ReadOptions | None:
    """Flags under which the ends are known, unless other symbols could as well be them."""
    marks = known.marks
    singles = {s for s in known.doubtful if len(s) == 1 and grid.stands_once(s)}
    if marks.missing(options):
        has_rivals = bool(singles) and any(map(grid.stands_once, known.walls | known.floors))
        return None if has_rivals else with_ends(grid, known, options, singles)
    relies_on_marks = (marks.start and not options.start) or (marks.goal and not options.goals)
    has_rivals = any(symbol.isalnum() or symbol in "@<>" for symbol in singles)
    return None if relies_on_marks and has_rivals else options


def _with_lacking_kind(grid: Grid, known: Ambiguity, ends: ReadOptions) -> Ambiguity:
    """A maze has walls and floor, so if one is lacking and just one symbol can be it, it is."""
    walls, floors = known.walls, known.floors
    rest = known.doubtful - ends.start_symbols - ends.goal_symbols
    fit = rest & {"1"} if "0" in floors else {s for s in rest - {PATH} if number(s) is None}
    has_floor = bool(floors or grid.symbols - walls - known.doubtful - known.marks.symbols)
    if len(fit) != 1 or bool(walls) == has_floor:
        return known._replace(doubtful=rest)
    return known._replace(
        walls=walls or fit, floors=floors if has_floor else fit, doubtful=rest - fit
    )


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


def _are_as_short(first: Maze, second: Maze | None) -> bool:
    if second is None or first.costs is not None:
        return False
    return all(steps(first, diagonals) == steps(second, diagonals) for diagonals in (False, True))


def _as_flags(offer: ReadOptions, given: ReadOptions) -> str:
    flags = [("wall", value) for value in offer.wall.splitlines()]
    flags += [("floor", value) for value in offer.floor.splitlines()]
    flags += [("start", symbol) for symbol in offer.start_symbols - given.start_symbols]
    flags += [("goal", symbol) for symbol in offer.goal_symbols - given.goal_symbols]
    return " ".join(f"--{flag} {quote(value)}" for flag, value in flags)
