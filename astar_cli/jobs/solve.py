"""Take one input from its name to its outcome: read it, solve it, and explain a failure."""

from collections.abc import Callable
from typing import NamedTuple

from astar_cli.errors import reason
from astar_cli.jobs.inputs import STDIN, read_input, source_name
from astar_cli.maze import Maze
from astar_cli.parsers import read
from astar_cli.parsers.source import ReadOptions
from astar_cli.results import Outcome
from astar_cli.rules import SearchFlags
from astar_cli.search.solver import Solver, WatchedSolver

Ticker = Callable[[int], object] | None


class Request(NamedTuple):
    """How to read and search each input, and how much to find out."""

    options: ReadOptions
    flags: SearchFlags
    explain: bool = False
    show: str | None = None


def solve_file(path: str, request: Request, progress: Ticker = None) -> Outcome:
    """The outcome of one input. Whatever goes wrong is in it, so that a batch can go on."""
    name, maze = source_name(path), None
    try:
        data = read_input(path)
        maze = read(data, request.options, None if path == STDIN else path)
        if not request.explain:
            data = b""  # nothing will read it again, and the search can use the room
        outcome = _search(name, maze, request, progress)
        if outcome.why and outcome.solution is not None:
            from astar_cli.jobs.remedies import remedy

            flags = remedy(maze, data, request.options, outcome.solution.rules)
            return outcome._replace(why=outcome.why._replace(solvable_with=flags))
        return outcome
    except Exception as error:
        return Outcome(name, maze, error=reason(error))


def _search(name: str, maze: Maze, request: Request, progress: Ticker) -> Outcome:
    figure = None if request.show == "explored" else request.show
    solver = (WatchedSolver if figure else Solver)(maze, **request.flags)
    solution = solver.solve(progress=progress)
    why = shown = None
    if request.explain and not solution:
        from astar_cli.search.diagnosis import diagnose

        why, shown = diagnose(solver, solution)
    if figure or (request.show and not shown):
        from astar_cli.search.trace import exploration

        shown = exploration(solver, solution.scorer, figure)
    return Outcome(name, maze, solution, why=why, exploration=shown)
