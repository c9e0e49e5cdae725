"""Run a command on its inputs, from paths to printed results and an exit status.

The stages are: list the files, make a task of each maze, run it, save its picture, and print it.
One file is a batch too.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from time import monotonic
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from astar_cli.commands.common.batch_command import BatchCommand, MazeCommand
from astar_cli.commands.common.command import EXIT_STATUS, Outcome, Result
from astar_cli.commands.common.inputs import STDIN, chunks, expand, file_size, source_name
from astar_cli.commands.common.views import GridView, view_type
from astar_cli.errors import MazeError
from astar_cli.options.reading import ConfigChoice
from astar_cli.options.rules import Steps
from astar_cli.render.formatting import cost_text, counted, legend_notes
from astar_cli.render.messages import Messages, Progress, tell
from astar_cli.render.screen import write

if TYPE_CHECKING:
    from astar_cli.commands.common.saving import Drawn, Pictures

BURST_SECONDS = 0.02

Item = TypeVar("Item")


class Printed(NamedTuple):
    """What the summary and stderr need of an outcome once it is printed. It is small to pickle."""

    source: str
    status: str
    error: MazeError | None
    notes: Sequence[str]
    remark: str | None  # on a result that the view cannot show
    step_cost: float | None
    drawn: Drawn | None


class Pipeline(Generic[Result]):
    """The stages that each input goes through. A worker process has a copy of it."""

    def __init__(self, command: BatchCommand[Any, Result], pictures: Pictures | None) -> None:
        self.command = command
        self.pictures = pictures

    def present(
        self, path: str, outcome: Outcome[Result], emit: Callable[[Iterable[str]], object]
    ) -> Printed:
        """Save the picture of an outcome of the file at `path`, and give its text to `emit`."""
        drawn = self._draw(path, outcome)
        view, result, notes = self.command.view, outcome.result, outcome.notes
        emit(view.entry(outcome))
        remark = step_cost = None
        if result is not None:
            if outcome.maze and not view.shows_legend:
                notes = [*legend_notes(outcome.maze), *notes]
            remark = view.remark(result)
            step_cost = self.command.step_cost(result) if view.lists_costs else None
        status = outcome.status
        outcome.maze = outcome.result = None  # or they would live until the next input is done
        return Printed(outcome.source, status, outcome.error, notes, remark, step_cost, drawn)

    def _draw(self, path: str, outcome: Outcome[Result]) -> Drawn | None:
        if self.pictures is None:
            return None
        number = outcome.source.removeprefix(source_name(path))
        try:
            figure = self.command.figure(outcome)
            return self.pictures.draw(figure, path, number, outcome.source) if figure else None
        except (MazeError, MemoryError) as error:
            outcome.fail(error)
            return None

    def in_worker(self, path: str) -> tuple[str, list[Printed]]:
        """All the stages for one file, with the text returned and not printed."""
        text: list[str] = []
        printed = [
            self.present(path, task(lambda done, what, total: None), text.extend)
            for task in self.command.tasks(path)
        ]
        return "".join(text), printed


class Batch(Generic[Result]):
    """A command with its inputs. A lone file is read at once, to learn how many mazes it holds."""

    def __init__(self, command: BatchCommand[Any, Result]) -> None:
        self.command, output = command, command.output
        files = expand(command.inputs() or [STDIN], command.options.value_of(ConfigChoice.config))
        protected = [] if output.save is None else list(command.files_read(files))
        self._paths = command.begin(files)
        self._lone_tasks = command.tasks(self._paths[0]) if len(self._paths) == 1 else []
        self.several = len(self._lone_tasks) != 1
        if self.several:
            command.refuse_batch()
        command.view = view_type(command, self.several)(command, self.several)

        pictures = None
        if output.save is not None:
            from astar_cli.commands.common.saving import Pictures

            pictures = Pictures(output, self._paths, self.several, protected)
        # The one maze file that is drawn for a person, if it can be read a second time.
        self.drawn_file: str | None = None
        is_drawn = isinstance(command.view, GridView) and len(files) == 1 and not self.several
        if is_drawn and isinstance(command, MazeCommand):
            path = command.maze_path(files)
            self.drawn_file = None if file_size(path) is None else path
        self._pipeline = Pipeline(command, pictures)
        self._progress = Progress(output.color, wanted=not output.quiet)
        self._done = 0

    def run(self, settle: Callable[[MazeError], int | None] | None = None) -> int:
        """Print everything, and give the exit status.

        An error is first offered to `settle`, which may take over and give the status itself.
        """
        view, output, pictures = self.command.view, self.command.output, self._pipeline.pictures
        messages = Messages(output.color, groups_errors=view.lists_failures)
        if not output.quiet:
            for source, note in self.command.opening_notes:
                tell(note, source, output.color)
        statuses: Counter[str] = Counter()
        step_costs: Counter[float | None] = Counter()
        drawn = []
        write(view.head())
        with self._progress, closing(self._printed()) as all_printed:
            for printed in all_printed:
                if settle and printed.error:
                    self._progress.clear()
                    if (status := settle(printed.error)) is not None:
                        return status
                statuses[printed.status] += 1
                step_costs[printed.step_cost] += 1
                messages.add(printed.source, printed.error, printed.remark, printed.notes)
                if printed.drawn:
                    drawn.append(printed.drawn)
                if (printed.error or printed.remark) and not view.holds_errors:
                    self._progress.clear()
                    messages.tell_new_errors()
        messages.tell_the_rest()
        if warning := _mixed_units(step_costs):
            tell(warning, None, output.color)
        if pictures:
            pictures.finish(drawn)
        write(view.foot(statuses))  # last, so that no message pushes it off the screen
        return max(EXIT_STATUS[status] for status in statuses)

    def _printed(self) -> Generator[Printed, None, None]:
        pipeline, processes = self._pipeline, self.command.output.jobs
        if processes == 1 or self._lone_tasks:
            for path, outcome in self._outcomes():
                yield pipeline.present(path, outcome, self._write)
            return
        from astar_cli.cli.workers import in_processes

        results = in_processes(pipeline.in_worker, self._paths, processes, self._show_count)
        with closing(results):
            for text, printed in results:
                self._write([text])
                yield from printed
                self._advance()

    def _outcomes(self) -> Iterator[tuple[str, Outcome[Result]]]:
        if self._lone_tasks:
            for task in self._lone_tasks:
                yield self._paths[0], task(self._tick)
                self._advance()
        else:
            for chunk in chunks(self._paths):
                yield from _in_bursts(self._outcomes_of(chunk))

    def _outcomes_of(self, paths: list[str]) -> Iterator[tuple[str, Outcome[Result]]]:
        for path, tasks in zip(paths, _in_bursts(map(self.command.tasks, paths))):
            for task in tasks:
                yield path, task(self._tick)
            self._advance()

    def _advance(self) -> None:
        self._done += 1
        if self.several:
            self._show_count()

    def _tick(self, done: int, what: str, total: int | None) -> None:
        """Among several inputs their count says more than that of one search's cells."""
        if self.several and total is None:
            self._show_count()
        else:
            self._progress.show(done, what, total)

    def _show_count(self) -> None:
        if self._lone_tasks:
            self._progress.show(self._done, "mazes", len(self._lone_tasks))
        else:
            self._progress.show(self._done, "files", len(self._paths))

    def _write(self, text: Iterable[str]) -> None:
        if self._progress.is_shown and sys.stdout.isatty():
            self._progress.clear()
        write(text)


def _in_bursts(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, made some way ahead of their use.

    Tiny mazes go a tenth faster through one stage at a time, whose code then stays in the cache.
    """
    burst: list[Item] = []
    due = monotonic() + BURST_SECONDS
    for item in items:
        burst.append(item)
        if monotonic() > due:
            yield from burst
            burst = []
            due = monotonic() + BURST_SECONDS
    yield from burst


def _mixed_units(step_costs: Counter[float | None]) -> str | None:
    """A warning, if a straight step does not cost the same in all of the mazes."""
    kinds = [
        f"{cost_text(cost)} in {counted(mazes, 'maze')}"
        for cost, mazes in step_costs.items()
        if cost is not None
    ]
    if len(kinds) < 2:
        return None
    advice = f"{Steps.step_costs} makes them alike"
    return f"the costs are in different units: a straight step is {' and '.join(kinds)}; {advice}"
