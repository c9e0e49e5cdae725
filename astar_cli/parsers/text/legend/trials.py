"""Try a grid under other flags, to see whether a guess at its symbols holds."""

from collections.abc import Callable
from contextlib import suppress

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.parsers.flags import BETWEEN_VALUES, number_list
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.legend.ambiguity import Ambiguity
from astar_cli.parsers.text.legend.flood import flood
from astar_cli.parsers.text.margin import MOST_NUMBERS

# Reads the grid under some flags, and raises if they leave a doubt.
Reader = Callable[[ReadOptions], Maze]


def with_ends(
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
    if are_digits and _may_be_a_header(grid, singles):
        return None
    if options.seeks_goal and {s.upper() for s in singles | known.marks.goal} == {"E", "X"}:
        entrance, exit = sorted(singles | known.marks.goal, key=str.upper)[:2]
        return options._replace(starts=(entrance,), goals=(exit,)) if "start" in missing else None
    ends = dict(zip(missing, sorted(singles, key=lambda s: s if are_digits else grid.first_of(s))))
    goals = (ends["goal"],) if "goal" in ends else options.goals
    starts = (ends["start"],) if "start" in ends else options.starts
    return options._replace(starts=starts, goals=goals)


def _may_be_a_header(grid: Grid, digits: set[str]) -> bool:
    """Whether they all stand in a first or a last row as short as a size and two ends."""
    rows = {grid.first_of(digit) // grid.cols for digit in digits}
    is_short = bool(grid.separator) and grid.cols <= MOST_NUMBERS
    return is_short and len(digits) > 1 and rows in ({0}, {grid.rows - 1})


def with_symbols(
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


def reads(read: Reader, options: ReadOptions) -> Maze | None:
    with suppress(MazeError):
        return read(options)
    return None


def steps(maze: Maze, diagonals: bool = False) -> int:
    """1 more than the blocks from the start to the nearest goal, or 0 if there is no way."""
    if maze.start is None:
        return 0
    blocks, _, cols = maze.blocks
    depths = flood(blocks, cols, [maze.block_index(maze.start)], diagonals and not maze.lattice)
    return min(filter(None, (depths[maze.block_index(goal)] for goal in maze.goals)), default=0)
