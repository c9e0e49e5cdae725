"""Infer what symbols mean, where the evidence is decisive."""

from collections.abc import Iterable

from astar_cli.errors import quoted
from astar_cli.maze import Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.legend.ambiguity import Ambiguity
from astar_cli.parsers.text.legend.legends import LEGENDS
from astar_cli.parsers.text.legend.marks import given_indexes
from astar_cli.parsers.text.legend.trials import Reader, reads, steps, with_ends, with_symbols
from astar_cli.rules import Rules

_SO_LONG = frozenset("10CPE")  # a much copied game: walls, floor, coins, the player and the exit


def infer(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> Maze | None:
    """The maze, if the evidence is decisive.

    That takes two repeated symbols, one of which is the outer wall, a symbol that stands once for
    each missing end, and a path between the ends. None of these is safe alone.
    """
    free = grid.symbols - known.marks.symbols - options.stop_symbols
    under_ends = {grid.at(index) for index in given_indexes(grid, options)}
    singles = {symbol for symbol in free if grid.stands_once(symbol)}
    repeated, items = free - singles, singles & under_ends
    if grid.symbols == _SO_LONG:
        repeated, singles, items = repeated - {"C"}, singles - {"C"}, items | {"C"}
    walls = set(filter(grid.is_bordered_by, repeated))
    floors = {*repeated} - walls
    is_inside_out = walls == {" "} or (walls <= known.floors and floors <= known.walls - set("xX1"))
    is_inside_out |= known.doubtful == {"0", "1"}
    if len(repeated) != 2 or len(walls) != 1 or is_inside_out:
        return None
    return _tried(grid, known, options, read, walls, floors | items, singles - items)


def infer_ends(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> Maze | None:
    """The maze, where walls are not in doubt, if the only unknown symbols can be its ends."""
    if not all(map(grid.stands_once, known.doubtful)):
        return None
    return _tried(grid, known, options, read, set(), set(), known.doubtful)


def _tried(
    grid: Grid,
    known: Ambiguity,
    options: ReadOptions,
    read: Reader,
    walls: set[str],
    floors: set[str],
    singles: Iterable[str],
) -> Maze | None:
    guess = with_ends(grid, known, with_symbols(grid, options, walls, floors), set(singles))
    maze = guess and reads(read, guess)
    if not guess or not maze or not (steps(maze) or (maze.start and not options.needs_goal)):
        return None
    ends = [
        ("start", guess.start_symbols - options.start_symbols),
        ("goal", guess.goal_symbols - options.goal_symbols),
    ]
    maze.notes += [
        f"took {quoted(s)} as the {end}, since it stands once" for end, found in ends for s in found
    ]
    own_walls = [wall for legend in LEGENDS if legend.name == maze.format for wall in legend.walls]
    if maze.rules != Rules() and walls.difference(own_walls):  # so it is not that format after all
        maze.format, maze.rules = "tiles", Rules()
    maze.legend = maze.legend and maze.legend._replace(inferred=True)
    return maze
