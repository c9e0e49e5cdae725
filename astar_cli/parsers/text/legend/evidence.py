"""Infer what symbols mean, in the few cases where the evidence is decisive.

A guess is written as the flags that would say it, and is kept only if the maze reads under them.
"""

import math
from collections.abc import Callable, Set
from itertools import permutations

from astar_cli.directions import STRAIGHT
from astar_cli.errors import MazeError, quoted
from astar_cli.model.maze import Maze
from astar_cli.model.regions import flood_fill, like_neighbours
from astar_cli.options.symbols import BETWEEN_VALUES
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import MOST_NUMBERS
from astar_cli.parsers.text.grid import SymbolGrid, number
from astar_cli.parsers.text.legend.ambiguity import MOST_GAPS
from astar_cli.parsers.text.legend.legends import MATRIX, PATH, TILES
from astar_cli.parsers.text.legend.marks import Marks, given_indexes
from astar_cli.parsers.text.legend.meanings import SymbolMeanings

FEWEST_CELLS = 50  # of a grid with no outer wall; in a smaller one, a symbol is unique by chance

_USUAL_WALLS = frozenset(TILES.walls + MATRIX.walls)
_BLANK = frozenset(" .")
_SO_LONG = frozenset("10CPE")  # a much copied game: walls, floor, coins, the player and the exit

Reader = Callable[[ReadOptions], Maze]  # reads the grid under some flags, or refuses it


def infer(meanings: SymbolMeanings, read: Reader) -> Maze | None:
    """The maze, if the evidence is decisive.

    That takes two repeated symbols, a sign of which is the wall, and a unique symbol for each
    missing end. None of these is safe alone.
    """
    grid, options, named = meanings.grid, meanings.options, meanings.named
    free = grid.symbols - meanings.marks.symbols - named.stops
    unique = {symbol for symbol in free if grid.is_unique(symbol)}
    passable = unique & {grid.at(index) for index in given_indexes(grid, options)}
    if grid.symbols == _SO_LONG:
        passable.add("C")
    repeated = free - unique - passable
    if len(repeated) != 2:
        return None
    told = named.walls | named.floors | named.costs.keys()
    with_ends = _with_ends(grid, meanings.marks, options, unique - passable - told)
    if with_ends is None:
        return None

    def read_as(wall: str, floor: str) -> Maze | None:
        guess = with_ends.replace(
            wall=BETWEEN_VALUES.join([*options.wall.splitlines(), wall]),
            floor=BETWEEN_VALUES.join([*options.floor.splitlines(), floor, *sorted(passable)]),
        )
        return _read_guess(read, guess, options)

    for wall, floor in permutations(sorted(repeated)):
        if _overrules_a_format(wall, floor) and wall not in named.walls:
            continue
        is_outer = grid.is_bordered_by(wall, MOST_GAPS)
        is_usual = wall in _USUAL_WALLS and floor not in _USUAL_WALLS
        if not (is_outer or (is_usual and len(grid.codes) >= FEWEST_CELLS)):
            continue
        maze = read_as(wall, floor)
        if maze is None:
            continue
        is_plain = wall in TILES.walls and floor in _BLANK and len(grid.codes) >= FEWEST_CELLS
        # Walls often join the ends too, so a path proves most where they do not.
        if is_plain or (_has_path(maze) and (is_outer or not _has_path(read_as(floor, wall)))):
            return maze
    return None


def infer_ends(
    grid: SymbolGrid, marks: Marks, options: ReadOptions, unknown: Set[str], read: Reader
) -> Maze | None:
    """The maze, where walls are not in doubt, if the only unknown symbols can be its ends."""
    if not all(map(grid.is_unique, unknown)):
        return None
    guess = _with_ends(grid, marks, options, unknown)
    maze = _read_guess(read, guess, options) if guess else None
    return maze if _has_path(maze) else None


def _overrules_a_format(wall: str, floor: str) -> bool:
    """Whether a format gives one of the two the opposite meaning, or calls both of them costs."""
    if wall == " " or floor in TILES.walls:
        return True
    if wall in TILES.floors:
        return floor not in _BLANK  # a format has both as floor, and the blank is the surer one
    return all((number(symbol) or 0) > 0 for symbol in (wall, floor))


def _with_ends(
    grid: SymbolGrid, marks: Marks, options: ReadOptions, unique: Set[str]
) -> ReadOptions | None:
    """Flags that make `unique` the missing ends: the lower digit starts, or else the first."""
    if not unique:
        return options
    missing = marks.missing(options)
    # A mark that a flag has overridden could as well be the other end.
    if len(unique) != len(missing) or marks.unused or any(len(symbol) > 1 for symbol in unique):
        return None
    if all(map(str.isdigit, unique)):
        if _may_be_a_header(grid, unique):
            return None
        in_order = sorted(unique)
    else:
        in_order = sorted(unique, key=lambda symbol: grid.first_of([symbol]))
    both = sorted(marks.goal | unique, key=str.upper)
    if options.seeks_goal and "start" in missing and "".join(both).upper() == "EX":
        return options.replace(start=(both[0],), goal=(both[1],))  # entrance and exit
    if "start" in missing:
        options = options.replace(start=(in_order[0],))
    if "goal" in missing:
        options = options.replace(goal=(in_order[-1],))
    return options


def _may_be_a_header(grid: SymbolGrid, digits: Set[str]) -> bool:
    """Whether they are all in a first or a last row as short as a size and two ends."""
    rows = {grid.first_of([digit]) // grid.cols for digit in digits}
    is_short = bool(grid.separator) and grid.cols <= MOST_NUMBERS
    return is_short and len(digits) > 1 and rows in ({0}, {grid.rows - 1})


def _read_guess(read: Reader, guess: ReadOptions, given: ReadOptions) -> Maze | None:
    """The maze under the flags `guess`, if it has its ends, with a note of those guessed."""
    try:
        maze = read(guess)
    except MazeError:
        return None
    if not maze.starts or (given.needs_goal and not maze.goals):
        return None
    guessed_goals = guess.goal_symbols - given.goal_symbols
    if not guess.start and _may_be_the_wrong_way_round(maze, guessed_goals):
        return None
    for symbol in guess.start_symbols - given.start_symbols:
        maze.notes.append(f"took {quoted(symbol)} as the start, since it occurs once")
    for symbol in guessed_goals:
        maze.notes.append(f"took {quoted(symbol)} as the goal, since it occurs once")
    if maze.legend:
        maze.legend = maze.legend._replace(inferred=True)
    return maze


def _may_be_the_wrong_way_round(maze: Maze, guessed_goals: Set[str]) -> bool:
    """Beside a letter other than B, A may be the arrival, as in French.

    A stored drawing must still open, and costs the same both ways. It has a path drawn in, unless
    its ends touch or nothing joins them.
    """
    legend = maze.legend
    if not (legend and legend.start in ("A", "a") and any(map(str.isalpha, guessed_goals))):
        return False
    ends_touch = math.dist(maze.starts[0], maze.goals[0]) < 2
    return not (PATH in legend.floor or ends_touch) and _has_path(maze)


def _has_path(maze: Maze | None) -> bool:
    if maze is None:
        return False
    blocks, rows, cols = maze.blocks
    moves = like_neighbours(blocks, rows, cols, STRAIGHT)
    reached = flood_fill(moves, cols, map(maze.block_index, maze.starts))
    return not maze.goals or any(reached[maze.block_index(goal)] for goal in maze.goals)
