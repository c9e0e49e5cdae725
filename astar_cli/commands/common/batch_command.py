"""What each command does with one input. A failure stops only its own input.

A job imports the code of its own command when it runs, so that the others do not slow its start.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from astar_cli.commands.common.inputs import STDIN, Reader, source_name
from astar_cli.errors import MazeError, reason
from astar_cli.model.maze import Maze
from astar_cli.model.places import stops
from astar_cli.options.rules import Rules, resolve_rules
from astar_cli.outcome import Outcome
from astar_cli.parsers import config_in, files_named_in, read, read_config, read_each, signed_format
from astar_cli.parsers.config import (
    CONFIG_NAME,
    Config,
    Flags,
    given,
    names_symbols,
    read_options,
    search_flags,
)
from astar_cli.parsers.detect import parser_named
from astar_cli.render import records, tables
from astar_cli.render.formatting import legend_text
from astar_cli.render.screen import Screen
from astar_cli.search.query import Progress
from astar_cli.search.solver import Solver

Tick = Callable[[int, str, int | None], object]  # is told of progress, as in 3 "scenarios" of 10
Task = Callable[[Tick], Outcome]  # the work on one input, which is run once


class Settings:
    """The flags for one maze, parsed: those of the command line over those of a config file."""

    def __init__(self, flags: Flags, needs_goal: bool, note: str | None = None) -> None:
        self.flags = flags
        self.reading = read_options(flags, needs_goal=needs_goal, needs_ends=True)
        self.search = search_flags(flags)
        self.note = note  # that names the config file


class Job:
    """A command with its flags. `flags` has a key for each that it takes, given or not."""

    table: ClassVar[type[tables.BatchTable]]
    records: records.Records
    is_drawn: ClassVar[bool] = True  # whether it has a report for one input

    def __init__(self, flags: Flags) -> None:
        self.flags = flags
        self.reader = Reader()
        self.explains = False  # whether to work out why there is no path
        self.keeps_notes = True  # whether a maze's notes stay in its result, or go to stderr
        self.opening_notes: list[tuple[str, str]] = []  # on a file that is no input of a task
        self.blank_maze: Maze | None = None  # what --save draws for an input that cannot be read

    def tasks(self, path: str) -> list[Task]:
        raise NotImplementedError

    def begin(self, paths: list[str]) -> list[str]:
        """Do what all tasks share, and give the paths to make them of."""
        return paths

    def files_read(self, paths: Sequence[str]) -> Iterator[str]:
        """Every file that the tasks of these paths will read."""
        yield from paths

    def flags_for_text(self, path: str) -> Flags:
        """The flags that a text file at `path` is read with."""
        return self.flags

    def refuse_batch(self) -> None:
        """Raise an error if this job takes only one input."""

    def report(self, outcome: Outcome, screen: Screen) -> Iterable[str]:
        """The full text for one result."""
        from astar_cli.commands.solve.read_back import draw

        flags = self.flags
        yield draw(
            outcome.result,
            stats=not flags.get("no_stats"),
            show=flags.get("show"),
            all_steps=flags.get("all_steps", False),
            why=outcome.why,
            time=flags.get("time", False),
            color=screen.colours or False,
            size=screen.size,
        )


class MazeJob(Job):
    """A job whose inputs are mazes, each under the astar.toml of its folder."""

    needs_goal = True

    def __init__(self, flags: Flags) -> None:
        super().__init__(flags)
        self._given = given(flags)
        self._plain = Settings(self._given, needs_goal=self.needs_goal)
        self._check_flags(self._plain)
        named = flags["config"]
        self._named_config = None if named is None else self._usable(read_config(named))
        self._configs: dict[str, Config | None] = {}  # by folder
        self._settings: dict[tuple[str, str | None], Settings] = {}  # by config file and format

    def work(self, outcome: Outcome, maze: Maze, settings: Settings, progress: Progress) -> None:
        """Fill in the result. `progress` takes the count of cells expanded."""
        raise NotImplementedError

    def tasks(self, path: str) -> list[Task]:
        """A task for each maze in a file. Several are named FILE#1, FILE#2 and so on."""
        name = source_name(path)
        settings = self._plain
        try:
            data = self.reader.read(path)
            settings = self._settings_for(path, data)
            mazes = read_each(data, settings.reading, _file_name(path))
        except Exception as error:
            return [partial(_done, failed(Outcome(name), error, settings.note))]
        if len(mazes) == 1:
            return [partial(self._run, name, mazes, settings)]
        return [
            partial(self._run, f"{name}#{number}", [maze], settings)
            for number, maze in enumerate(mazes, 1)
        ]

    def files_read(self, paths: Sequence[str]) -> Iterator[str]:
        for path in paths:
            yield path
            yield self.flags["config"] or os.path.join(os.path.dirname(path), CONFIG_NAME)
            data = self.reader.peek(path)
            yield from files_named_in(data, self._plain.reading, _file_name(path))

    def flags_for_text(self, path: str) -> Flags:
        return self._settings_for(path, b"").flags

    def _check_flags(self, settings: Settings) -> None:
        """Refuse what would be wrong for any maze, before one is read."""
        resolve_rules(Rules(), **settings.search)
        if settings.reading.format:
            parser_named(settings.reading.format)

    def _run(
        self, source: str, unread: list[Callable[[], Maze]], settings: Settings, tick: Tick
    ) -> Outcome:
        outcome = Outcome(source)
        try:
            maze = outcome.maze = unread.pop()()  # frees the file's text before the search
            if settings.note:
                maze.notes.append(settings.note)
            if not self.keeps_notes:
                outcome.notes, maze.notes = maze.notes, []
            self.work(outcome, maze, settings, lambda count: tick(count, "cells expanded", None))
        except Exception as error:
            return failed(outcome, error, settings.note)
        return outcome

    def _settings_for(self, path: str, data: bytes) -> Settings:
        config = self._config_for(path)
        if config is None:
            return self._plain
        format = signed_format(data, self._plain.reading)
        if (config.path, format) not in self._settings:
            flags = config.under(self._given, format)
            self._settings[config.path, format] = Settings(flags, self.needs_goal, config.note)
        return self._settings[config.path, format]

    def _config_for(self, path: str) -> Config | None:
        if self._named_config or self.flags["no_config"] or path == STDIN:
            return self._named_config
        folder = os.path.dirname(path)
        if folder not in self._configs:
            config = config_in(folder)
            self._configs[folder] = config and self._usable(config)
        return self._configs[folder]

    def _usable(self, config: Config) -> Config:
        """The config file without the keys that this command has no use for."""
        flags = {name: value for name, value in config.flags.items() if name in self.flags}
        return Config(config.path, flags)


class SolveJob(MazeJob):
    table = tables.SolveTable
    records = records.SOLVE

    def work(self, outcome: Outcome, maze: Maze, settings: Settings, progress: Progress) -> None:
        solution = Solver(maze, **settings.search).solve(
            via=stops(maze, settings.flags.get("via", ())),
            partial=settings.flags.get("partial", False),
            progress=progress,
        )
        if self.explains and not solution:
            from astar_cli.commands.solve.explain import explain

            outcome.why = explain(solution, settings.reading)
        outcome.result = solution

    def refuse_batch(self) -> None:
        if self.flags["animate"]:
            raise MazeError("--animate takes one maze, not several")

    def report(self, outcome: Outcome, screen: Screen) -> Iterable[str]:
        flags = self.flags
        if flags["animate"]:
            from astar_cli.commands.solve.animate import play

            play(outcome.result, screen, flags["speed"] or 1, flags["show"])
        return super().report(outcome, screen)


class ReachJob(MazeJob):
    table = tables.ReachTable
    needs_goal = False

    def __init__(self, flags: Flags) -> None:
        super().__init__(flags)
        self.records = records.REACH_IN_FULL if flags["distances"] else records.REACH

    def work(self, outcome: Outcome, maze: Maze, settings: Settings, progress: Progress) -> None:
        from astar_cli.commands.reach import reach

        outcome.result = reach(
            maze,
            within=settings.flags.get("within"),
            require=settings.flags.get("require", ()),
            progress=progress,
            **settings.search,
        )

    def refuse_batch(self) -> None:
        if self.flags["distances"] and not self.flags["json"]:
            raise MazeError("--distances prints one grid; for several mazes, add --json")

    def _usable(self, config: Config) -> Config:
        """No goal is needed, but the symbols that the config file calls goals are still floor."""
        symbols = tuple(filter(names_symbols, config.flags.get("goal", ())))
        return Config(config.path, {**super()._usable(config).flags, "goal": symbols})


class TraceJob(MazeJob):
    records = records.TRACE

    def work(self, outcome: Outcome, maze: Maze, settings: Settings, progress: Progress) -> None:
        from astar_cli.search.stepper import trace

        outcome.result = trace(
            maze, open_list=self.flags["open"], limit=self.flags["limit"], **settings.search
        )

    def refuse_batch(self) -> None:
        raise MazeError("a trace is of one maze; name its file, and pick it with --maze N")

    def report(self, outcome: Outcome, screen: Screen) -> Iterable[str]:
        from astar_cli.render.reports import ending, step_lines

        steps = outcome.result
        yield from screen.text(step_lines(steps, steps.solution.maze))
        yield from screen.text(ending(steps.solution, steps.status == "stopped", screen))


class CompareJob(MazeJob):
    table = tables.ComparisonTable
    records = records.COMPARE

    def __init__(self, flags: Flags) -> None:
        # These two choose the rows. They are no settings of one search, so astar.toml has no say.
        self._rows = {name: flags[name] for name in ("algorithm", "heuristic")}
        super().__init__({name: flags[name] for name in flags if name not in self._rows})

    def _check_flags(self, settings: Settings) -> None:
        from astar_cli.commands.compare import chosen_searches

        super()._check_flags(settings)
        chosen_searches(self._rows["algorithm"], self._rows["heuristic"], dict(settings.search))

    def work(self, outcome: Outcome, maze: Maze, settings: Settings, progress: Progress) -> None:
        from astar_cli.commands.compare import compare

        via = stops(maze, settings.flags.get("via", ()))
        outcome.result = compare(maze, via=via, progress=progress, **self._rows, **settings.search)

    def report(self, outcome: Outcome, screen: Screen) -> Iterable[str]:
        from astar_cli.render.reports import compare_report

        return screen.text(compare_report(outcome.result))


class CheckJob(MazeJob):
    """Its inputs are answers to one maze. If that cannot be read, it is the only input."""

    table = tables.CheckTable
    records = records.CHECK

    _unreadable_maze: Outcome | None = None

    def begin(self, paths: list[str]) -> list[str]:
        from astar_cli.commands.check import Checker

        path = self.flags["maze_path"]
        name = source_name(path)
        settings = self._plain
        try:
            data = self.reader.read(path)
            settings = self._settings_for(path, data)
            maze = read(data, settings.reading, _file_name(path))
            via = stops(maze, settings.flags.get("via", ()))
            self._checker = Checker(maze, via=via, reading=settings.reading, **settings.search)
        except (MazeError, MemoryError) as error:
            self._unreadable_maze = failed(Outcome(name), error, settings.note)
            return [path]
        self.blank_maze = maze
        notes = [*legend_notes(maze), *maze.notes, settings.note]
        self.opening_notes = [(name, note) for note in notes if note]
        return paths

    def tasks(self, path: str) -> list[Task]:
        if self._unreadable_maze:
            return [partial(_done, self._unreadable_maze)]
        return [partial(self._check, path)]

    def files_read(self, paths: Sequence[str]) -> Iterator[str]:
        yield from super().files_read([self.flags["maze_path"]])
        yield from paths

    def _check(self, path: str, tick: Tick) -> Outcome:
        outcome = Outcome(source_name(path))
        try:
            outcome.result = self._checker.check(self.reader.read(path))
        except Exception as error:
            return failed(outcome, error)
        return outcome


class BenchJob(Job):
    table = tables.BenchTable
    records = records.BENCH
    is_drawn = False

    def __init__(self, flags: Flags) -> None:
        from astar_cli.commands.bench import Bench

        super().__init__(flags)
        search = search_flags(given(flags))
        resolve_rules(Rules(), **search)
        self._bench = Bench(search, flags["map"])

    def tasks(self, path: str) -> list[Task]:
        return [partial(self._run, path)]

    def _run(self, path: str, tick: Tick) -> Outcome:
        outcome = Outcome(source_name(path))
        try:
            outcome.result = self._bench.run(path, tick)
        except Exception as error:
            return failed(outcome, error)
        return outcome


def legend_notes(maze: Maze) -> list[str]:
    """What the symbols were taken to mean, if any of that was inferred."""
    if maze.legend and maze.legend.inferred:
        return [f"read as {legend_text(maze.legend)}"]
    return []


def failed(outcome: Outcome, error: Exception, config_note: str | None = None) -> Outcome:
    """`outcome` with the error's message, but not its traceback, which holds on to much memory."""
    outcome.result = None
    if isinstance(error, MazeError):
        outcome.error = error.reworded(error.message)
    else:
        outcome.error = MazeError(reason(error))
    outcome.notes = [config_note] if config_note else []
    return outcome


def _done(outcome: Outcome, tick: Tick) -> Outcome:
    return outcome


def _file_name(path: str) -> str | None:
    return None if path == STDIN else path
