"""Read the numbers beside a grid as its size and its ends, where only one reading fits."""

from collections.abc import Sequence
from itertools import product

from astar_cli.buffers import byte_table
from astar_cli.directions import COMPASS, STEPS
from astar_cli.errors import MazeError, quoted
from astar_cli.maze import FLOOR, WALL, Cell, Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.captions import MOST_NOTES, NumberLine, Pair, skipped
from astar_cli.parsers.text.margin import PADDING, Margin, numbers_in, uneven

ADVICE = "give the ends with --start ROW,COL and --goal ROW,COL"

Ends = list[tuple[str, Pair]]


def read_margin(
    maze: Maze,
    margin: Margin,
    options: ReadOptions,
    is_plain: bool = True,
    may_be_inside_out: bool = False,
) -> MazeError | None:
    """Check the size, and place the ends that marks and flags leave to the margin.

    The result is the error to raise if an end is still missing. Pairs whose order is not named are
    trusted only if the legend `is_plain`.
    """
    others = _without_size(maze, [n._replace(text=n.text.strip(PADDING)) for n in margin.numbers])
    numbers = [(n, line.line) for line in others for n in numbers_in(line.text)]
    flagged = {"start": options.start is not None, "goal": not options.seeks_goal}
    ends: Ends = []
    for end, written in margin.ends:
        if isinstance(written, Pair):
            ends.append((end, written))
        elif not flagged[end]:
            raise MazeError(f"{written} is no cell, so it cannot be the {end}; {ADVICE}")
    if not ends and _are_two_pairs(others):
        (a, line), (b, _), (c, other_line), (d, _) = numbers
        ends = [("start", Pair(a, b, line)), ("goal", Pair(c, d, other_line))]
    marked = {"start": [maze.start] if maze.start else [], "goal": [*maze.goals]}
    wanted = [
        (end, pair)
        for end, pair in ends
        if not flagged[end] and (margin.is_binding or not marked[end])
    ]
    if not wanted:
        is_terminator = [n for n, _ in numbers] == [0, 0] and not maze.is_open((0, 0))
        return _in_doubt(others[0].line, others[0].text) if others and not is_terminator else None
    readings = _readings(maze, ends, marked) or _readings(maze, wanted, marked)
    cells = [[reading[pair] for _, pair in wanted] for reading in readings]
    cells = [each for each in cells if _are_joined(maze, each, margin.moves)] or cells
    # A matrix with no outer wall may have 1 for its floor, and the pairs may be on that.
    is_plain = is_plain and not (may_be_inside_out and _readings(_inverse(maze), wanted, marked))
    is_trusted = is_plain or all(pair.certain or marked[end] for end, pair in wanted)
    if len({frozenset(each) for each in cells}) != 1 or not is_trusted:
        raise _refusal(wanted, fits=bool(cells))
    _place(maze, [(end, cell) for (end, _), cell in zip(wanted, cells[0])], marked)
    return None


def _without_size(maze: Maze, lines: Sequence[NumberLine]) -> list[NumberLine]:
    """The lines that are not the size. One that may be a row, or a larger size, is an error."""
    rows, cols = maze.rows, maze.cols
    sizes = [[rows, cols], [cols, rows], [rows], [cols]]
    others, size = list[NumberLine](), list[int]()
    for line in lines:
        held = numbers_in(line.text)
        # Two pairs are the ends, even if one is the last corner and so looks like the size.
        is_size = held[:2] in sizes and len(size) < 2 and not (others and _are_two_pairs(lines))
        size += held[:2] * is_size
        if len(maze.notes) < 2 * MOST_NOTES:
            maze.notes.append(skipped(line.line, line.text) + ": the size" * (held in sizes))
        if rest := held[2 * is_size :]:
            others.append(line._replace(text=" ".join(map(str, rest))) if is_size else line)
    for line in others if rows not in size and not (cols > 3 and _are_two_pairs(others)) else ():
        held = numbers_in(line.text)
        if line.cells not in (0, cols):
            raise _at(line.line, uneven(line.cells, cols))
        is_larger = len(held) == 2 and cols in held and sum(held) > rows + cols
        if is_larger or (line.cells and not _are_two_pairs(others)):
            problem = f"is neither a row nor the size of this grid, {rows} by {cols}"
            raise _at(line.line, f"{quoted(line.text)} {problem}; mend or remove it")
    return [line for line in others if len(numbers_in(line.text)) > 1]


def _are_two_pairs(lines: Sequence[NumberLine]) -> bool:
    return [len(numbers_in(line.text)) for line in lines] in ([2, 2], [4])


def _readings(maze: Maze, ends: Ends, marked: dict[str, list[Cell]]) -> list[dict[Pair, Cell]]:
    """Of row,col and x,y, from 0 and from 1, those that put every end on floor or on its mark."""
    readings = []
    for base, is_xy in product((0, 1), (False, True)):
        cells = {pair: _cell(pair, base, is_xy) for _, pair in ends}
        if all(
            cells[pair] in marked[end] if marked[end] else maze.is_open(cells[pair])
            for end, pair in ends
        ):
            readings.append(cells)
    return readings


def _are_joined(maze: Maze, ends: list[Cell], moves: str) -> bool:
    """Whether moves such as EESW lead from the first of two ends to the other, past no wall."""
    cell, (blocks, _, _) = ends[0], maze.blocks
    for down, right in (STEPS[COMPASS.index(move)] for move in moves.replace(" ", "")):
        behind, cell = maze.block_index(cell), (cell[0] + down, cell[1] + right)
        if not maze.is_open(cell):
            return False
        if maze.lattice and blocks[(behind + maze.block_index(cell)) // 2] == WALL:
            return False
    return len(ends) == 2 and bool(moves) and cell == ends[1]


def _inverse(maze: Maze) -> Maze:
    return Maze(maze.rows, maze.cols, maze.ground.translate(byte_table({WALL: FLOOR}, WALL)))


def _cell(pair: Pair, base: int, is_xy: bool) -> Cell:
    if pair.certain:
        return pair.first, pair.second
    row, col = (pair.second, pair.first) if is_xy else (pair.first, pair.second)
    return row - base, col - base


def _place(maze: Maze, ends: list[tuple[str, Cell]], marked: dict[str, list[Cell]]) -> None:
    starts = {cell for end, cell in ends if end == "start"}
    if len(starts) > 1:
        raise MazeError("the file gives more than one start; choose with --start ROW,COL")
    maze.start = min(starts, default=maze.start)
    maze.goals = tuple(dict.fromkeys(cell for end, cell in ends if end == "goal")) or maze.goals
    for end, (row, col) in ends:
        if not marked[end]:
            maze.notes.append(f"took the {end} from beside the grid: row {row}, column {col}")


def _refusal(ends: Ends, fits: bool) -> MazeError:
    pairs = " and ".join(f"{pair.first},{pair.second}" for _, pair in ends[:2])
    if fits:
        return _in_doubt(ends[0][1].line, pairs)
    problem = f"as x,y or row,col, {quoted(pairs)} is on a wall, off the grid or off its mark"
    return _at(ends[0][1].line, f"{problem}; {ADVICE}")


def _in_doubt(line: int | None, text: str) -> MazeError:
    return _at(line, f"{quoted(text)} may be x,y or row,col, from 0 or from 1; {ADVICE}")


def _at(line: int | None, message: str) -> MazeError:
    return MazeError(message) if line is None else MazeError.at(line, None, message)
