"""Infer what symbols mean, where the evidence is decisive."""

from collections.abc import Iterable
from itertools import permutations

from astar_cli.errors import quoted
from astar_cli.maze import Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.layout.scoring import WALL_LIKE
from astar_cli.parsers.text.legend.ambiguity import Ambiguity
from astar_cli.parsers.text.legend.legends import LEGENDS
from astar_cli.parsers.text.legend.marks import given_indexes
from astar_cli.parsers.text.legend.trials import Reader, reads, steps, with_ends, with_symbols
from astar_cli.rules import Rules

FEWEST_CELLS = 50  # of a grid with no outer wall; in a smaller one, a symbol stands once by chance
MOST_GAPS = 4  # in an outer wall; with more, it may be open ground among obstacles

_WALLS = WALL_LIKE | {"1", "-1"}
_SO_LONG = frozenset("10CPE")  # a much copied game: walls, floor, coins, the player and the exit


def infer(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> Maze | None:
    """The maze, if the evidence is decisive.

    That takes two repeated symbols, a sign of which is the wall, and a symbol that stands once for
    each missing end. None of these is safe alone.
    """
    free = grid.symbols - known.marks.symbols - options.stop_symbols
    under_ends = {grid.at(index) for index in given_indexes(grid, options)}
    singles = {symbol for symbol in free if grid.stands_once(symbol)}
    repeated, items = free - singles, singles & under_ends
    if grid.symbols == _SO_LONG:
        repeated, singles, items = repeated - {"C"}, singles - {"C"}, items | {"C"}
    if len(repeated) != 2 or known.doubtful == {"0", "1"}:
        return None

    def tried(wall: str, floor: str) -> Maze | None:
        return _tried(grid, known, options, read, {wall}, {floor, *items}, singles - items)

    for wall, floor in permutations(sorted(repeated)):
        is_usual = wall in _WALLS and floor not in _WALLS and len(grid.codes) >= FEWEST_CELLS
        is_outer = _is_outer_wall(grid, known, wall, floor)
        if not (is_usual or is_outer) or not (maze := tried(wall, floor)):
            continue
        # Walls often join the ends too, so a path proves most where they do not.
        is_plain = is_usual and wall in WALL_LIKE and floor in " ."
        if is_plain or (_has_path(maze) and (is_outer or not _has_path(tried(floor, wall)))):
            return maze
    return None


def _is_outer_wall(grid: Grid, known: Ambiguity, wall: str, floor: str) -> bool:
    is_inside_out = wall == " " or (wall in known.floors and floor in known.walls - set("xX1"))
    return not is_inside_out and grid.is_bordered_by(wall, MOST_GAPS)


def _has_path(maze: Maze | None) -> bool:
    return bool(maze and (steps(maze) or not maze.goals))


def infer_ends(grid: Grid, known: Ambiguity, options: ReadOptions, read: Reader) -> Maze | None:
    """The maze, where walls are not in doubt, if the only unknown symbols can be its ends."""
    if not all(map(grid.stands_once, known.doubtful)):
        return None
    maze = _tried(grid, known, options, read, set(), set(), known.doubtful)
    return maze if _has_path(maze) else None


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
    if not guess or not maze or not maze.start or (options.needs_goal and not maze.goals):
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
