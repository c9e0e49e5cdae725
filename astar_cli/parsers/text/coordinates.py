"""Read the numbers beside a grid as its size and its ends, where only one reading fits."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from astar_cli.buffers import byte_table
from astar_cli.directions import COMPASS, STEPS, Cell
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import FLOOR, WALL, Maze
from astar_cli.options.places import Ends
from astar_cli.options.settings import CELL
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    MOST_NOTES,
    PADDING,
    USE_LINES,
    EndsInDoubt,
    Margin,
    NumberLine,
    Pair,
    layout_error,
    numbers_in,
    skipped,
    uneven_row,
)

_GIVE_THE_ENDS = Message(
    "give the ends with {} and {}", Ends.start.set_to(CELL), Ends.goal.set_to(CELL)
)


class _End(NamedTuple):
    """An end as it is written beside the grid."""

    name: str  # "start" or "goal"
    pair: Pair


class _Convention(NamedTuple):
    """One way to read a pair: as row,col or as x,y, and counting from 0 or from 1."""

    base: int
    is_xy: bool

    def cell(self, pair: Pair) -> Cell:
        if pair.certain:
            return pair.first, pair.second
        if self.is_xy:
            return pair.second - self.base, pair.first - self.base
        return pair.first - self.base, pair.second - self.base


_CONVENTIONS = [_Convention(base, is_xy) for base, is_xy in product((0, 1), (False, True))]


def read_margin(
    maze: Maze,
    margin: Margin,
    options: ReadOptions,
    is_plain: bool = True,
    may_be_inside_out: bool = False,
) -> MazeError | None:
    """Check the size, and place the ends that marks and flags leave to the margin.

    The result is the error to raise if an end is still missing. A bare pair is read by which cells
    are floor, so it is trusted only if that `is_plain`. A matrix with no outer wall
    `may_be_inside_out`, with 1 as its floor.
    """
    numbers = _without_size(maze, margin.numbers)
    ends = _labelled_ends(maze, margin, options)
    are_bare = not ends and margin.may_hold_bare_ends and _are_two_pairs(numbers)
    if are_bare:
        ends = _bare_ends(numbers)
    # Keys must agree with the marks, whereas a remark beside a marked grid is passed over.
    unflagged = [end for end in ends if not _is_flagged(end.name, options)]
    wanted = [end for end in unflagged if margin.has_keys or not _marks(maze, end.name)]
    if not wanted:
        return _doubt_about(numbers, maze)
    conventions = _that_fit(maze, ends)
    if not conventions and not are_bare:  # a flag may have replaced an end that was wrong
        conventions = _that_fit(maze, unflagged)
    if not conventions:
        raise _misfit(ends)
    conventions = _that_fit_the_route(maze, conventions, wanted, margin.moves) or conventions
    agree = len({frozenset(each.cell(end.pair) for end in wanted) for each in conventions}) == 1
    rests_on_floor = not all(end.pair.certain or _marks(maze, end.name) for end in wanted)
    if rests_on_floor and may_be_inside_out and _that_fit(_inside_out(maze), wanted):
        is_plain = False
    if not agree or (rests_on_floor and not is_plain):
        raise _in_doubt(wanted[0].pair.line, _written(wanted))
    _place(maze, wanted, conventions[0])
    return None


def _without_size(maze: Maze, lines: Sequence[NumberLine]) -> list[NumberLine]:
    """The lines of two or more numbers that are left when the size is taken out."""
    sizes = [[maze.rows, maze.cols], [maze.cols, maze.rows], [maze.rows], [maze.cols]]
    others: list[NumberLine] = []
    size: list[int] = []
    for line in lines:
        numbers = numbers_in(line.text)
        if len(maze.notes) < 2 * MOST_NOTES:
            note = skipped(line.line, line.text)
            maze.notes.append(f"{note}: the size" if numbers in sizes else note)
        # Two pairs are the ends, even if the second is the last corner and looks like the size.
        is_last_corner = bool(others) and _are_two_pairs(lines)
        if numbers[:2] not in sizes or len(size) >= 2 or is_last_corner:
            others.append(line._replace(text=line.text.strip(PADDING)))
            continue
        size += numbers[:2]
        if numbers[2:]:
            others.append(line._replace(text=" ".join(map(str, numbers[2:]))))
    are_plainly_ends = maze.cols > 3 and _are_two_pairs(others)
    if maze.rows not in size and not are_plainly_ends:
        may_be_ends = maze.cols != 2 and _are_two_pairs(others)  # a pair is a row of two columns
        for line in others:
            _check_no_row_is_lost(maze, line, may_be_ends)
    return [line for line in others if len(numbers_in(line.text)) > 1]


def _check_no_row_is_lost(maze: Maze, line: NumberLine, may_be_an_end: bool) -> None:
    """Unless the size is confirmed, refuse numbers that may be a row, or a larger size."""
    if line.cells not in (0, maze.cols):
        raise layout_error(
            line.line, uneven_row(line.cells, maze.cols), Message("fix it, or {}", USE_LINES)
        )
    numbers = numbers_in(line.text)
    is_larger = len(numbers) == 2 and maze.cols in numbers and sum(numbers) > maze.rows + maze.cols
    if is_larger or (not may_be_an_end and (line.cells or _is_size_of_a_part(maze, numbers))):
        problem = f"is neither a row nor the size of this grid, {maze.rows} by {maze.cols}"
        raise layout_error(
            line.line, f"{quoted(line.text)} {problem}", Message("fix it, or {}", USE_LINES)
        )


def _is_size_of_a_part(maze: Maze, numbers: list[int]) -> bool:
    """Whether the grid is several layers of that size, or one with all its cells in a line."""
    if len(numbers) != 2 or min(numbers) < 2:
        return False
    if min(maze.rows, maze.cols) == 1:
        return numbers[0] * numbers[1] == maze.rows * maze.cols
    sizes = numbers, numbers[::-1]
    return any(cols == maze.cols and maze.rows % rows == 0 for rows, cols in sizes)


def _labelled_ends(maze: Maze, margin: Margin, options: ReadOptions) -> list[_End]:
    """The pairs under a label or a key. Other text there is refused if an end depends on it."""
    ends = []
    for name, written in margin.ends:
        if isinstance(written, Pair):
            ends.append(_End(name, written))
        elif not _is_flagged(name, options) and not _marks(maze, name):
            raise MazeError(f"{written} is not a cell, so it cannot be the {name}", _GIVE_THE_ENDS)
    return ends


def _are_two_pairs(lines: Sequence[NumberLine]) -> bool:
    return [len(numbers_in(line.text)) for line in lines] in ([2, 2], [4])


def _bare_ends(lines: list[NumberLine]) -> list[_End]:
    """Two pairs with no labels, as the start and the goal."""
    numbers = [number for line in lines for number in numbers_in(line.text)]
    return [
        _End("start", Pair(numbers[0], numbers[1], lines[0].line)),
        _End("goal", Pair(numbers[2], numbers[3], lines[-1].line)),
    ]


def _is_flagged(name: str, options: ReadOptions) -> bool:
    return bool(options.start) if name == "start" else not options.seeks_goal


def _marks(maze: Maze, name: str) -> tuple[Cell, ...]:
    return maze.starts if name == "start" else maze.goals


def _that_fit(maze: Maze, ends: list[_End]) -> list[_Convention]:
    """The conventions that put every end on its mark or, if it has none, on floor."""

    def fits(end: _End, cell: Cell) -> bool:
        marks = _marks(maze, end.name)
        return cell in marks if marks else maze.is_open(cell)

    return [each for each in _CONVENTIONS if all(fits(end, each.cell(end.pair)) for end in ends)]


def _that_fit_the_route(
    maze: Maze, conventions: list[_Convention], ends: list[_End], moves: str
) -> list[_Convention]:
    """The conventions under which moves such as EESW lead from the first end to the second."""
    if len(ends) != 2 or not moves:
        return []
    start, goal = (end.pair for end in ends)
    return [each for each in conventions if _walk(maze, each.cell(start), moves) == each.cell(goal)]


def _walk(maze: Maze, cell: Cell, moves: str) -> Cell | None:
    """Where the moves end, or None if they meet a wall."""
    blocks = maze.blocks[0]
    for move in moves.replace(" ", ""):
        down, right = STEPS[COMPASS.index(move)]
        behind, cell = maze.block_index(cell), (cell[0] + down, cell[1] + right)
        if not maze.is_open(cell):
            return None
        if maze.lattice and blocks[(behind + maze.block_index(cell)) // 2] == WALL:
            return None
    return cell


def _inside_out(maze: Maze) -> Maze:
    return Maze(maze.rows, maze.cols, maze.ground.translate(byte_table({WALL: FLOOR}, WALL)))


def _place(maze: Maze, ends: list[_End], convention: _Convention) -> None:
    cells: dict[str, dict[Cell, None]] = {"start": {}, "goal": {}}  # in order, and each once
    for name, pair in ends:
        row, col = convention.cell(pair)
        cells[name][row, col] = None
        if not _marks(maze, name):
            maze.notes.append(f"took the {name} from beside the grid: row {row}, column {col}")
    if len(cells["start"]) > 1:
        advice = Message("choose with {}", Ends.start.set_to(CELL))
        raise MazeError("the file gives more than one start", advice)
    maze.starts = tuple(cells["start"]) or maze.starts
    maze.goals = tuple(cells["goal"]) or maze.goals


def _doubt_about(lines: list[NumberLine], maze: Maze) -> MazeError | None:
    """Unexplained numbers may be an end, so no opening in the border is taken for one instead."""
    numbers = [number for line in lines for number in numbers_in(line.text)]
    is_terminator = numbers == [0, 0] and not maze.is_open((0, 0))
    return _in_doubt(lines[0].line, lines[0].text) if lines and not is_terminator else None


def _written(ends: list[_End]) -> str:
    return " and ".join(f"{end.pair.first},{end.pair.second}" for end in ends[:2])


def _misfit(ends: list[_End]) -> MazeError:
    problem = f"{quoted(_written(ends))} is on a wall, off the grid or off its mark"
    return _ends_in_doubt(ends[0].pair.line, f"as x,y or row,col, {problem}")


def _in_doubt(line: int | None, text: str) -> MazeError:
    problem = f"{quoted(text)} may be x,y or row,col, from 0 or from 1"
    return _ends_in_doubt(line, problem)


def _ends_in_doubt(line: int | None, problem: str) -> MazeError:
    if line is None:
        return EndsInDoubt(problem, _GIVE_THE_ENDS)
    return EndsInDoubt.at(line, None, problem, _GIVE_THE_ENDS)
