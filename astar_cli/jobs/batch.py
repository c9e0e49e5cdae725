"""From a path to the mazes in it, and from each to an outcome. A failure stops only its own."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from time import monotonic
from typing import Any, Protocol, TypeVar

from astar_cli.errors import MazeError, reason
from astar_cli.jobs.inputs import STDIN, read_input, source_name
from astar_cli.maze import Maze
from astar_cli.parsers import read_each
from astar_cli.parsers.source import ReadOptions
from astar_cli.results import Outcome

BURST_SECONDS = 0.02

Item = TypeVar("Item")


class Ticker(Protocol):
    """Told how far long work has got, as in 3 of 10 "scenarios"."""

    def __call__(self, done: int, what: str, total: int | None = None) -> object: ...


Searching = Callable[[int], object]  # told the count of cells expanded
Work = Callable[[Maze, Searching], Any]
Task = Callable[[Ticker], Outcome]  # one input, not yet worked on; it is run once


def maze_tasks(work: Work, options: ReadOptions, path: str) -> list[Task]:
    """A task for each maze in a file. Several are named FILE#1, FILE#2 and so on."""
    name = source_name(path)
    try:
        mazes = read_each(read_input(path), options, None if path == STDIN else path)
    except Exception as error:
        failure = failed(name, error)
        return [lambda _: failure]
    names = [f"{name}#{n + 1}" for n in range(len(mazes))] if len(mazes) > 1 else [name]
    return [partial(_attempt, name, [read], work) for name, read in zip(names, mazes)]


def file_tasks(work: Callable[[str, Ticker], Any], path: str) -> list[Task]:
    """The one task of a file that is not a maze."""

    def task(tick: Ticker) -> Outcome:
        try:
            return Outcome(source_name(path), result=work(path, tick))
        except Exception as error:
            return failed(source_name(path), error)

    return [task]


def in_bursts(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, made some way ahead of their use.

    Tiny mazes go a tenth faster through one stage at a time, whose code then stays in the cache.
    """
    burst, due = [], monotonic() + BURST_SECONDS
    for item in items:
        burst.append(item)
        if monotonic() > due:
            yield from burst
            burst, due = [], monotonic() + BURST_SECONDS
    yield from burst


def failed(source: str, error: Exception, maze: Maze | None = None) -> Outcome:
    """An outcome that keeps the message, but not the traceback and all that it holds."""
    known = error.reworded(str(error)) if isinstance(error, MazeError) else MazeError(reason(error))
    return Outcome(source, maze, error=known)


def _attempt(source: str, unread: list[Callable[[], Maze]], work: Work, tick: Ticker) -> Outcome:
    maze = None
    try:
        maze = unread.pop()()  # lets go of the file's text, since the search can use the room
        return Outcome(source, maze, work(maze, lambda count: tick(count, "cells expanded")))
    except Exception as error:
        return failed(source, error, maze)
