"""Flags under which a maze with no path has one. Each is tried before it is suggested."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.parsers import read
from astar_cli.parsers.places import Place
from astar_cli.parsers.source import ReadOptions
from astar_cli.rules import Rules
from astar_cli.search.solver import solve

MaybeEnd = TypeVar("MaybeEnd", Place, Place | None)


def remedy(maze: Maze, data: bytes, options: ReadOptions, rules: Rules) -> str | None:
    """The first change that solves `maze`, which was read from `data`."""
    for flags, reading, moving in _changes(maze, options, rules):
        with suppress(MazeError):
            changed = maze if reading is options else read(data, reading)
            if solve(changed, connectivity=moving.connectivity, corners=moving.corners):
                return flags
    return None


def _changes(
    maze: Maze, options: ReadOptions, rules: Rules
) -> Iterator[tuple[str, ReadOptions, Rules]]:
    """Each change as flags, and the settings that it gives. The smallest comes first."""
    squeezing = rules._replace(connectivity=8, corners="squeeze")
    if rules.connectivity == 8 and rules.corners != "squeeze":
        yield "--corners squeeze", options, squeezing
    if maze.format == "matrix" and not options.wall and not options.floor:
        yield "--wall 0", options._replace(wall="0"), rules
    start, goals = _swap(options.start), tuple(map(_swap, options.goals))
    if (start, goals) != (options.start, options.goals):
        ends = [("--start", start), *(("--goal", goal) for goal in goals)]
        flags = [f"{flag} {end[0]},{end[1]}" for flag, end in ends if isinstance(end, tuple)]
        yield " ".join(flags), options._replace(start=start, goals=goals), rules
    if rules.connectivity == 4:
        yield "--connectivity 8 --corners squeeze", options, squeezing


def _swap(end: MaybeEnd) -> MaybeEnd:
    return (end[1], end[0]) if isinstance(end, tuple) else end
