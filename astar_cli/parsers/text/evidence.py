"""Infer what symbols mean from decisive evidence, or else ask about all of them at once."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from shlex import quote

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze
from astar_cli.parsers.flags import BETWEEN_VALUES, number_list
from astar_cli.parsers.flood import flood
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.ambiguity import Ambiguity
from astar_cli.parsers.text.grid import MANY_COSTS, Grid, number
from astar_cli.parsers.text.legends import PATH
from astar_cli.parsers.text.marks import given_indexes

# Reads the grid under some flags, and raises if they leave a doubt.
Reader = Callable[[ReadOptions], Maze]

_SO_LONG = frozenset("10CPE")  # a much copied game: walls, floor, coins, the player and the exit


def infer(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> Maze | None:
    """The maze, if the evidence is decisive.

    That takes two repeated symbols, one of which is the outer wall, a symbol that stands once for
    each missing end, and a path between the ends. None of these is safe alone.
    """
    free = grid.symbols - known.marks.symbols - options.stop_symbols
    under_ends = {grid.at(index) for index in given_indexes(grid, options)}
    singles = {symbol for symbol in free if grid.count(symbol) == 1}
    repeated, items = free - singles, singles & under_ends
    if grid.symbols == _SO_LONG:
        repeated, singles, items = repeated - {"C"}, singles - {"C"}, items | {"C"}
    walls = set(filter(grid.is_bordered_by, repeated))
    floors = {*repeated} - walls
    is_inside_out = walls == {" "} or (walls <= known.floors and floors <= known.walls - {"x", "X"})
    if len(repeated) != 2 or len(walls) != 1 or is_inside_out:
        return None
    return _tried(grid, known, options, read, walls, floors | items, singles - items)


def infer_ends(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> Maze | None:
    """The maze, where walls are not in doubt, if the only unknown symbols can be its ends."""
    if any(grid.count(symbol) > 1 for symbol in known.doubtful):
        return None
    return _tried(grid, known, options, read, set(), set(), known.doubtful)


def refusal(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> MazeError:
    """One error for every symbol in doubt. It offers flags only if no guess in them can mislead."""
    symbols = sorted(known.doubtful, key=lambda symbol: grid.first_of([symbol]))
    counts = [(symbol, grid.count(symbol)) for symbol in symbols]
    listed = ", ".join(f"{quoted(symbol)} ({count:,})" for symbol, count in counts)
    has, them = ("has", "it") if len(symbols) == 1 else ("have", "each")
    problem = f"{listed} {known.reason or f'{has} no known meaning'}"
    flags = None
    if offer := _safe_offer(grid, known, options, read):
        flags = _as_flags(offer, options)
        advice = f"if it is what you mean, add {flags}"
    else:
        wall, floor = (
            f" (with {' '.join(map(quoted, sorted(s)))})" * bool(s)
            for s in (known.walls, known.floors)
        )
        advice = f"give {them} to --wall{wall}, --floor{floor}, --cost, --start or --goal"
    error = grid.error_at(grid.first_of(symbols), f"{problem}; {advice}")
    error.symbols, error.flags = counts, flags
    return error


def _tried(
    grid: Grid,
    known: Ambiguity,
    options: ReadOptions,
    read: Reader,
    walls: set[str],
    floors: set[str],
    singles: Iterable[str],
) -> Maze | None:
    guess = _with_ends(grid, known, _with_symbols(grid, options, walls, floors), set(singles))
    maze = guess and _reads(read, guess)
    if not guess or not maze or not (_steps(maze) or (maze.start and not options.needs_goal)):
        return None
    ends = [
        ("start", guess.start_symbols - options.start_symbols),
        ("goal", guess.goal_symbols - options.goal_symbols),
    ]
    maze.notes += [
        f"took {quoted(s)} as the {end}, since it stands once" for end, found in ends for s in found
    ]
    maze.legend = maze.legend and maze.legend._replace(inferred=True)
    return maze


def _safe_offer(
    grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader
) -> ReadOptions | None:
    """Flags for every symbol, if the answer is the same whichever of the doubtful are walls."""
    walls, floors, rest = set(known.walls), set(known.floors), set(known.doubtful)
    singles = {symbol for symbol in rest if grid.count(symbol) == 1 and len(symbol) == 1}
    if not known.marks.missing(options):
        is_marked = options.start is None or options.seeks_goal
        if is_marked and any(map(str.isalnum, singles)):
            return None  # the marks may be items, and these the ends
        singles = set()
    if singles and any(grid.count(symbol) == 1 for symbol in walls | floors):
        return None
    rest -= singles
    # A maze has walls and floor, so if one is lacking and one symbol can be it, it is.
    fit = {"1"} & rest if "0" in floors else {symbol for symbol in rest if number(symbol) is None}
    if len(fit) == 1 and PATH not in fit and bool(walls) != bool(floors):
        (floors if walls else walls).update(fit)
        rest -= fit
    offer = _with_ends(grid, known, options, singles)
    if offer is None or MANY_COSTS in rest:
        return None
    opened = _with_symbols(grid, offer, walls, floors | rest)
    closed = _with_symbols(grid, offer, walls | rest, floors)
    mazes = [maze for trial in (opened, closed) if (maze := _reads(read, trial))]
    if len(mazes) < 2 or (rest and mazes[0].costs is not None) or not _steps(mazes[0]):
        return None
    agree = all(
        _steps(mazes[0], diagonals) == _steps(mazes[1], diagonals) for diagonals in (False, True)
    )
    return (closed if rest & {"nan", "null"} else opened) if agree else None


def _with_ends(
    grid: Grid, known: Ambiguity, options: ReadOptions, singles: set[str]
) -> ReadOptions | None:
    """Flags that make `singles` the missing ends: the lower digit starts, or else the first."""
    missing = known.marks.missing(options)
    if not singles:
        return options
    is_enough = len(singles) == len(missing) or (not options.needs_goal and len(singles) == 1)
    if not (missing and is_enough) or any(len(symbol) > 1 for symbol in singles):
        return None
    are_digits = all(map(str.isdigit, singles))
    ends = dict(zip(missing, sorted(singles, key=lambda s: s if are_digits else grid.first_of(s))))
    goals = (ends["goal"],) if "goal" in ends else options.goals
    return options._replace(start=ends.get("start", options.start), goals=goals)


def _with_symbols(
    grid: Grid, options: ReadOptions, walls: set[str], floors: set[str]
) -> ReadOptions:
    def values(given: str, symbols: set[str]) -> str:
        symbols = symbols - set(given.splitlines())
        numbers = {s for s in symbols if grid.separator and number_list(s)}
        words = {symbol for symbol in symbols - numbers if len(symbol) > 1}
        added = (
            ",".join(sorted(numbers)),
            *sorted(words),
            "".join(sorted(symbols - numbers - words)),
        )
        kept = [value for value in given.splitlines() if not set(value) <= set("".join(added))]
        return BETWEEN_VALUES.join(filter(None, [*kept, *added]))

    return options._replace(wall=values(options.wall, walls), floor=values(options.floor, floors))


def _as_flags(offer: ReadOptions, given: ReadOptions) -> str:
    flags = [("wall", value) for value in offer.wall.splitlines()]
    flags += [("floor", value) for value in offer.floor.splitlines()]
    flags += [("start", symbol) for symbol in offer.start_symbols - given.start_symbols]
    flags += [("goal", symbol) for symbol in offer.goal_symbols - given.goal_symbols]
    return " ".join(f"--{flag} {quote(value)}" for flag, value in flags)


def _reads(read: Reader, options: ReadOptions) -> Maze | None:
    with suppress(MazeError):
        return read(options)
    return None


def _steps(maze: Maze, diagonals: bool = False) -> int:
    """1 more than the blocks from the start to the nearest goal, or 0 if there is no way."""
    if maze.start is None:
        return 0
    blocks, _, cols = maze.blocks
    depths = flood(blocks, cols, [maze.block_index(maze.start)], diagonals and not maze.lattice)
    return min(filter(None, (depths[maze.block_index(goal)] for goal in maze.goals)), default=0)
