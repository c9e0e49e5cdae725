"""Where the starts and the goals are, given the places that name them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import Maze
from astar_cli.model.places import blocks_holding, cell_of_block, edge_cells, no_cell, positions
from astar_cli.options.places import EDGE, Ends, Place, is_symbol
from astar_cli.options.settings import CELL, AnyOption

# The cell to use for an end that is given at a cell, or else a `MazeError`.
Settle = Callable[[AnyOption, Cell], Cell]
SymbolIndexes = Mapping[str, Sequence[int]]  # where each of some symbols is, in reading order


class EndCells(NamedTuple):
    starts: tuple[Cell, ...]
    goals: tuple[Cell, ...]


def place_ends(
    maze: Maze,
    starts: Sequence[Place],
    goals: Sequence[Place],
    settle: Settle,
    marked: EndCells | None = None,
) -> EndCells:
    """The ends that these places name. An end with no place stays where the maze has it.

    Symbols come first, then positions, then the edge. A reader that has found the symbols itself,
    those of the file's own marks too, gives their cells as `marked`.
    """
    marked = marked or find_symbols(maze, starts, goals)
    at_start, at_goal = positions(maze, starts), positions(maze, goals)

    # A cell that is given by position for one end is not marked for the other too.
    start_cells = [cell for cell in marked.starts if cell not in at_goal]
    start_cells += [settle(Ends.start, cell) for cell in at_start]
    goal_cells = [cell for cell in marked.goals if cell not in at_start]
    goal_cells += [settle(Ends.goal, cell) for cell in at_goal]
    if marked.goals and not goal_cells:
        raise _start_on_only_goal(marked.goals[0])
    if not start_cells:  # whereas a goal may be put on the only start, to stay there
        start_cells += marked.starts if starts else maze.starts
    if not (goal_cells or goals):
        goal_cells += maze.goals

    if EDGE in goals:
        goal_cells = _with_edge(maze, Ends.goal, goal_cells, start_cells)
    if EDGE in starts:
        start_cells = _with_edge(maze, Ends.start, start_cells, goal_cells)
    return EndCells(tuple(dict.fromkeys(start_cells)), tuple(dict.fromkeys(goal_cells)))


def share_symbols(
    of_start: SymbolIndexes, of_goal: SymbolIndexes, starts: Sequence[Place], goals: Sequence[Place]
) -> tuple[list[int], list[int]]:
    """The indexes of the starts and of the goals, where a symbol may be given for both."""
    start_indexes: list[int] = []
    goal_indexes: list[int] = []
    for symbol, indexes in sorted({**of_start, **of_goal}.items()):
        is_start, is_goal = symbol in of_start, symbol in of_goal
        if is_start and is_goal and len(indexes) == 2:
            start_indexes.append(indexes[0])
            goal_indexes.append(indexes[1])
            continue
        if is_start and is_goal:  # if only a range has it for one end, it is the other end's
            is_start, is_goal = symbol in starts, symbol in goals
        if is_start == is_goal:
            raise MazeError(
                f"{quoted(symbol)} is given for both ends, so it must occur twice, "
                f"not {len(indexes):,}",
                Message("give one end as {}", CELL),
            )
        (start_indexes if is_start else goal_indexes).extend(indexes)
    return sorted(start_indexes), sorted(goal_indexes)


def find_symbols(maze: Maze, starts: Sequence[Place], goals: Sequence[Place]) -> EndCells:
    """The cells whose tiles hold the symbols among these places."""
    of_start, of_goal = _symbols_of(maze, Ends.start, starts), _symbols_of(maze, Ends.goal, goals)
    start_blocks, goal_blocks = share_symbols(of_start, of_goal, starts, goals)
    return EndCells(
        tuple(cell_of_block(maze, block) for block in start_blocks),
        tuple(cell_of_block(maze, block) for block in goal_blocks),
    )


def _symbols_of(maze: Maze, end: AnyOption, places: Sequence[Place]) -> SymbolIndexes:
    """The blocks of the symbols among `places`. A letter that is missing may be in either case."""
    found: dict[str, list[int]] = {}
    for place in filter(is_symbol, places):
        blocks = blocks_holding(maze, place) or blocks_holding(maze, place.swapcase())
        if not blocks:
            raise no_cell(end, place)
        found |= blocks
    return found


def _with_edge(maze: Maze, end: AnyOption, own: list[Cell], others: list[Cell]) -> list[Cell]:
    """`own`, and the border's floor but for the other end's cells."""
    edge, taken = list(edge_cells(maze)), set(others)
    cells = own + [cell for cell in edge if cell not in taken]
    if not cells:
        besides = " but at the other end" if edge else ""
        problem = Message("{}: the border has no opening{}", end.set_to(EDGE), besides)
        raise MazeError(problem, Message("give another {}", end))
    return cells


def _start_on_only_goal(goal: Cell) -> MazeError:
    return MazeError(
        f"the only goal, at {cell_text(goal)}, is given as the start",
        Message("give another {}, or {} to stay there", Ends.goal, Ends.goal.set_to(goal)),
    )
