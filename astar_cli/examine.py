"""Take one input from its name to its outcome: read it, solve it, and explain a failure."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeVar

from astar_cli.errors import MazeError, printable, reason
from astar_cli.maze import Maze
from astar_cli.parsers import read, read_file
from astar_cli.parsers.source import End, ReadOptions, read_limited
from astar_cli.rules import SearchFlags
from astar_cli.search.solver import Solver, solve
from astar_cli.solution import Outcome

STDIN = "-"
MaybeEnd = TypeVar("MaybeEnd", End, End | None)


class Request(NamedTuple):
    """How to read and search each input, and how much to find out."""

    options: ReadOptions
    flags: SearchFlags
    explain: bool = False
    show: str | None = None


def source_name(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def read_input(path: str) -> bytes:
    if path != STDIN:
        return read_file(path)
    if sys.stdin is None:
        raise MazeError("stdin is closed; name a file")
    return read_limited(sys.stdin.buffer)


@contextmanager
def about(path: str) -> Iterator[None]:
    """Put the input's name in front of any `MazeError`."""
    try:
        yield
    except MazeError as error:
        raise MazeError(f"{printable(source_name(path))}: {error}") from None


def examine(
    path: str, request: Request, progress: Callable[[int], object] | None = None
) -> Outcome:
    """The outcome of one input. Whatever goes wrong is in it, so that a batch can go on."""
    outcome = Outcome(source_name(path))
    try:
        data = read_input(path)
        maze = read(data, request.options)
        outcome = outcome._replace(maze=maze)
        if not request.explain:
            data = b""  # nothing will read it again, and the search can use the room
        if request.show:
            from astar_cli.search.trace import WatchedSolver, exploration
        solver = (WatchedSolver if request.show else Solver)(maze, **request.flags)
        solution = solver.solve(progress=progress)
        shown = why = None
        if request.show:
            shown = exploration(solver, solution.scorer, request.show)
        if request.explain and not solution:
            from astar_cli.search.diagnosis import diagnose

            why, reachable = diagnose(solver, solution)
            del solver
            why, shown = (
                why._replace(solvable_with=_remedy(maze, data, request)),
                shown or reachable,
            )
        return outcome._replace(solution=solution, why=why, exploration=shown)
    except Exception as error:
        empty = isinstance(error.__cause__, IsADirectoryError)  # or its files would stand in for it
        return outcome._replace(
            error="there are no files in this folder" if empty else reason(error)
        )


def _remedy(maze: Maze, data: bytes, request: Request) -> str | None:
    """Flags with which an unsolvable maze is solved. Each is tried, the smallest change first."""
    options, rules = request.options, maze.rules.with_flags(**request.flags)
    rereadings: list[tuple[str, ReadOptions | None]] = []
    if maze.format == "matrix" and not options.wall and not options.floor:
        rereadings.append(("--wall 0", options._replace(wall="0")))
    ends = [("start", options.start), *(("goal", goal) for goal in options.goals)]
    if any(isinstance(end, tuple) and end[0] != end[1] for _, end in ends):
        swapped = options._replace(
            start=_swap(options.start), goals=tuple(map(_swap, options.goals))
        )
        text = [f"--{flag} {end[1]},{end[0]}" for flag, end in ends if isinstance(end, tuple)]
        rereadings.append((" ".join(text), swapped))
    if rules.connectivity == 4:
        rereadings.append(("--connectivity 8 --corners squeeze", None))
    elif rules.corners != "squeeze":
        rereadings.insert(0, ("--corners squeeze", None))
    for flags, changed in rereadings:
        with suppress(MazeError):
            if (
                solve(read(data, changed), connectivity=rules.connectivity, corners=rules.corners)
                if changed
                else solve(maze, connectivity=8, corners="squeeze")
            ):
                return flags
    return None


def _swap(end: MaybeEnd) -> MaybeEnd:
    return (end[1], end[0]) if isinstance(end, tuple) else end
