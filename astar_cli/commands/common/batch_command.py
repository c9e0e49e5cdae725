"""A command with a result for each of its inputs. A failure stops only its own input.

`cli/batch.py` lists the inputs, runs their tasks, and prints the outcomes through a `View`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from astar_cli.commands.common.command import Command, Outcome, Result
from astar_cli.commands.common.inputs import source_name
from astar_cli.commands.common.mazes import MazeFiles, Paths, file_name
from astar_cli.model.maze import Maze
from astar_cli.options.settings import Options
from astar_cli.parsers import read_each
from astar_cli.parsers.config import Resolved
from astar_cli.parsers.source import Several
from astar_cli.render.records import Record, maze_fields, with_keys
from astar_cli.render.screen import Screen
from astar_cli.search.query import Progress

if TYPE_CHECKING:
    from astar_cli.commands.common.table import BatchTable
    from astar_cli.render.pictures import Figure

Tick = Callable[[int, str, int | None], object]  # is told of progress, as in 3 "scenarios" of 10
Task = Callable[[Tick], Outcome[Result]]  # the work on one input, which is run once


class BatchCommand(Command[Options], Generic[Options, Result]):
    # The keys are a public contract, and new columns go last.
    json_keys: ClassVar[Sequence[str]]
    csv_keys: ClassVar[Sequence[str]] = ()
    has_report: ClassVar[bool] = True  # if not, even one input gets the table

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.view: View[Result] = View(self, several=False)  # until the batch chooses one
        self.opening_notes: list[tuple[str, str]] = []  # on a file that is no input of a task

    # The work

    def inputs(self) -> Sequence[str]:
        """The paths that were given. With none, it reads stdin."""
        return self.options.value_of(Paths.paths)

    def begin(self, paths: list[str]) -> list[str]:
        """Do what all tasks share, and give the paths to make them of."""
        return paths

    def tasks(self, path: str) -> list[Task[Result]]:
        raise NotImplementedError

    def files_read(self, paths: Sequence[str]) -> Iterator[str]:
        """Every file that the tasks of these paths will read, which no picture may replace."""
        yield from paths

    def refuse_batch(self) -> None:
        """Raise an error if only one input can be taken."""

    # The output

    def own_view(self) -> type[View[Result]] | None:
        """The view that the command's own options call for, if any."""
        return None

    def fields(self, result: Result, as_json: bool) -> Iterable[Record]:
        """The result's own fields, for each of its records."""
        raise NotImplementedError

    def records(self, outcome: Outcome[Result], as_json: bool) -> Iterator[Record]:
        """Records with every key. An error has one record, which holds what is known."""
        common: Record = {"source": outcome.source, "status": outcome.status, "notes": []}
        if outcome.maze:
            common |= maze_fields(outcome.maze, as_json)
        if outcome.error:
            common["error"] = outcome.error.message
        for own in [{}] if outcome.result is None else self.fields(outcome.result, as_json):
            yield with_keys(common | own, self.json_keys if as_json else self.csv_keys)

    def table(self) -> BatchTable[Result]:
        raise NotImplementedError

    def report(self, result: Result, screen: Screen) -> Iterable[str]:
        """The full text for one result."""
        raise NotImplementedError

    def figure(self, outcome: Outcome[Result]) -> Figure | None:
        """What --save draws for an outcome, if anything."""
        return None

    def step_cost(self, result: Result) -> float | None:
        """The cost of a straight step, if the result has costs, since that is their unit."""
        return None


class View(Generic[Result]):
    """The text before, for and after a command's outcomes. This base class, for -q, gives none."""

    shows_notes = True  # if not, they go to stderr
    shows_legend = True  # likewise, for the meanings that were inferred
    shows_why = False  # whether it says why there is no path, which takes more searching
    lists_costs = False  # whether costs in different units would stand side by side
    lists_failures = False  # whether it says which inputs had an error
    holds_errors = False  # whether they wait until the end, so as not to break up a table

    def __init__(self, command: BatchCommand[Any, Result], several: bool) -> None:
        self.command = command
        self.several = several

    def head(self) -> Iterable[str]:
        return ()

    def entry(self, outcome: Outcome[Result]) -> Iterable[str]:
        return ()

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return ()

    def remark(self, result: Result) -> str | None:
        """What stderr must say of a result, since the view cannot."""
        return None


class MazeCommand(BatchCommand[Options, Result]):
    """A command whose inputs are mazes."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.files = MazeFiles(options)
        self.stand_in: Maze | None = None  # the one file's maze, as a person has edited it

    def work(self, maze: Maze, resolved: Resolved[Options], progress: Progress) -> Result:
        """The result for one maze. `progress` takes the count of cells expanded."""
        raise NotImplementedError

    def maze_path(self, paths: Sequence[str]) -> str:
        """The file of the maze that a run on one input is about."""
        return paths[0]

    def tasks(self, path: str) -> list[Task[Result]]:
        """A task for each maze in a file. Several are named FILE#1, FILE#2 and so on."""
        name, resolved = source_name(path), self.files.plain
        try:
            data = self.files.reader.read(path)
            resolved = self.files.options_for(path, data)
            if self.stand_in:
                mazes: Several = [self.stand_in.copy]
            else:
                mazes = read_each(data, resolved.reading, file_name(path))
        except Exception as error:
            return [finished(Outcome[Result](name).fail(error, resolved.note))]
        if len(mazes) == 1:
            return [partial(self._run, name, mazes, resolved)]
        return [
            partial(self._run, f"{name}#{number}", [maze], resolved)
            for number, maze in enumerate(mazes, 1)
        ]

    def files_read(self, paths: Sequence[str]) -> Iterator[str]:
        for path in paths:
            yield from self.files.files_behind(path)

    def _run(
        self, source: str, unread: list[Callable[[], Maze]], resolved: Resolved[Options], tick: Tick
    ) -> Outcome[Result]:
        outcome: Outcome[Result] = Outcome(source)
        try:
            maze = outcome.maze = unread[0]()
            unread.clear()  # frees the file's text before the search
            if resolved.note:
                maze.notes.append(resolved.note)
            if not self.view.shows_notes:
                outcome.notes, maze.notes = maze.notes, []
            outcome.result = self.work(
                maze, resolved, lambda count: tick(count, "cells expanded", None)
            )
        except Exception as error:
            outcome.fail(error, resolved.note)
        return outcome


def finished(outcome: Outcome[Result]) -> Task[Result]:
    """The task for an input that has failed already."""
    return partial(_same, outcome)  # a worker cannot be sent a lambda


def _same(outcome: Outcome[Result], tick: Tick) -> Outcome[Result]:
    return outcome
