"""Why a maze has no path, and flags under which it has one. Each is tried before it is offered."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from astar_cli.commands.common.solver import solve
from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.model.results import Why
from astar_cli.model.solution import Solution
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import LANDMARKS, Rules
from astar_cli.parsers.options import ReadOptions
from astar_cli.search.diagnosis import diagnose

ZEROS_AS_WALLS = str(Symbols.wall.set_to("0"))  # the advice for a matrix whose floor may be 1

Change = tuple[str, Maze, dict[str, Any]]  # as flags, and as a maze and keywords of `solve`


def explain(solution: Solution, reading: ReadOptions | None = None) -> Why | None:
    """Why there is no path, or None if there is one. `reading` is how the maze was read."""
    if solution:
        return None
    why = diagnose(solution)
    if solution.rules.is_capped:  # most likely no flag is amiss, and the path is just longer
        return why
    query: dict[str, Any] = {"start": solution.starts, "goal": solution.goals, "via": solution.via}
    query |= solution.rules.as_dict()
    if solution.rules.heuristic in (solution.rules.tightest_heuristic, LANDMARKS):
        query["heuristic"] = "auto"  # which stands for another one under other moves
    for flags, maze, change in _changes(solution, reading or ReadOptions()):
        with suppress(MazeError):
            if solve(maze, **query | change):
                return why._replace(solvable_with=flags)
    return why


def _changes(solution: Solution, reading: ReadOptions) -> Iterator[Change]:
    """The smallest comes first."""
    maze, rules = solution.maze, solution.rules
    squeezing = {"connectivity": 8, "corners": "squeeze"}
    diagonal, squeeze = f"{Rules.connectivity} 8", f"{Rules.corners} squeeze"
    if rules.connectivity == 8 and rules.corners != "squeeze":
        yield squeeze, maze, squeezing
    if maze.may_be_inside_out and not maze.features.name():
        ground = bytes(tile not in ("0", "-1") for tile in maze.appearance.tiles or ())
        yield ZEROS_AS_WALLS, Maze(maze.rows, maze.cols, ground), {}
    yield from _transposed_ends(solution, reading)
    if rules.connectivity == 4:
        if maze.features.name():  # in a plain maze only squeezing joins more cells
            yield diagonal, maze, {"connectivity": 8}
        yield f"{diagonal} {squeeze}", maze, squeezing


def _transposed_ends(solution: Solution, reading: ReadOptions) -> Iterator[Change]:
    """The ends that flags gave as cells, taken as x,y."""
    starts = tuple(cell[::-1] if cell in reading.start else cell for cell in solution.starts)
    goals = tuple(cell[::-1] if cell in reading.goal else cell for cell in solution.goals)
    if (starts, goals) == (solution.starts, solution.goals):
        return
    flags = []
    for end in Ends.start, Ends.goal:
        cells = [place for place in reading.value_of(end) if isinstance(place, tuple)]
        flags += [f"{end} {col},{row}" for row, col in cells]
    yield " ".join(flags), solution.maze, {"start": starts, "goal": goals}
