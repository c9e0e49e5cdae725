"""Run a job on its inputs, from paths to printed results and an exit status.

The stages are: list the files, make a task of each maze, run it, save its picture, and print it.
One file is a batch too.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from astar_cli.commands.common.batch_command import Job, Task, Tick, failed, legend_notes
from astar_cli.commands.common.inputs import chunks, expand, file_size, source_name
from astar_cli.commands.common.views import VIEWS, GridView, View
from astar_cli.errors import MazeError
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.outcome import EXIT_STATUS, Outcome
from astar_cli.parsers.config import ConfigError
from astar_cli.render.formatting import cost_text, counted
from astar_cli.render.messages import Progress, tell
from astar_cli.render.screen import write

if TYPE_CHECKING:
    from astar_cli.commands.common.saving import Pictures

BURST_SECONDS = 0.02

Item = TypeVar("Item")


class Pipeline:
    """The stages that each input goes through. A worker process has a copy of it."""

    def __init__(self, job: Job, view: View, pictures: Pictures | None) -> None:
        self.job = job
        self.view = view
        self.pictures = pictures

    def run(self, path: str, task: Task, tick: Tick) -> Outcome:
        """Run one task of the file at `path`, and save its picture."""
        outcome = task(tick)
        subject = self.job.blank_maze if outcome.error else outcome.result
        if self.pictures is None or subject is None:
            return outcome
        flags = self.job.flags
        number = outcome.source.removeprefix(source_name(path))
        try:
            outcome.page = self.pictures.draw(
                subject,
                path,
                number,
                outcome.source,
                show=flags.get("show"),
                speed=flags.get("speed") or 1,
                why=outcome.why,
                error=outcome.error,
            )
        except (MazeError, MemoryError) as error:
            return failed(outcome, error)
        return outcome

    def present(self, outcome: Outcome, emit: Callable[[Iterable[str]], object]) -> None:
        """Give an outcome's text to `emit`, and keep only what the summary and stderr need."""
        view = self.view
        emit(view.entry(outcome))
        if not outcome.error:
            legend = legend_notes(outcome.maze) if outcome.maze and not view.shows_legend else []
            outcome.notes = [*legend, *outcome.notes]
            outcome.remark = view.remark(outcome)
            if view.lists_costs and outcome.status != "unsolvable":
                rules = getattr(outcome.result, "rules", None)
                outcome.step_cost = rules.step_costs[0] if rules else None
        outcome.release()

    def in_worker(self, path: str) -> tuple[str, list[Outcome]]:
        """All the stages for one file, with the text returned and not printed."""
        text: list[str] = []
        outcomes = []
        for task in self.job.tasks(path):
            outcome = self.run(path, task, lambda done, what, total: None)
            self.present(outcome, text.extend)
            outcomes.append(outcome)
        return "".join(text), outcomes


class Batch:
    """A job with its inputs. A lone file is read at once, to learn how many mazes it holds."""

    def __init__(self, job: Job, paths: Sequence[str], view_name: str | None) -> None:
        self.job = job
        flags = job.flags
        files = expand(paths, flags.get("config"))
        protected = [] if flags.get("save") is None else list(job.files_read(files))
        self._paths = job.begin(files)
        self._lone_tasks = job.tasks(self._paths[0]) if len(self._paths) == 1 else []
        self.several = len(self._lone_tasks) != 1
        if self.several:
            job.refuse_batch()

        usual_view = "grid" if job.is_drawn and not self.several else "table"
        view = VIEWS[view_name or usual_view](job, self.several)
        job.explains = view.shows_why
        job.keeps_notes = view.shows_notes
        pictures = None
        if flags.get("save") is not None:
            from astar_cli.commands.common.saving import Pictures

            pictures = Pictures(flags["save"], self._paths, self.several, protected, flags["title"])
        # The one maze file that is drawn for a person, if it can be read a second time.
        self.drawn_file: str | None = None
        maze_path = flags.get("maze_path", files[0])
        is_drawn = isinstance(view, GridView) and len(files) == 1 and not self.several
        if is_drawn and file_size(maze_path) is not None:
            self.drawn_file = maze_path
        self._pipeline = Pipeline(job, view, pictures)
        self._progress = Progress(flags["color"], wanted=not flags.get("quiet"))
        self._done = 0

    def run(self, raises_doubt: bool = False) -> int:
        """Print everything, and give the exit status.

        With `raises_doubt`, a `SymbolsInDoubt` is raised for the caller to settle, and not printed.
        """
        job, view, pictures = self._pipeline.job, self._pipeline.view, self._pipeline.pictures
        messages = Messages(job.flags["color"])
        if not job.flags.get("quiet"):
            for source, note in job.opening_notes:
                tell(note, source, job.flags["color"])
        statuses: Counter[str] = Counter()
        step_costs: Counter[float | None] = Counter()
        pages = []
        write(view.head())
        with self._progress, closing(self._printed_outcomes()) as outcomes:
            for outcome in outcomes:
                if raises_doubt and isinstance(outcome.error, SymbolsInDoubt):
                    raise outcome.error
                statuses[outcome.status] += 1
                step_costs[outcome.step_cost] += 1
                messages.add(outcome)
                if outcome.page:
                    pages.append(outcome.page)
                if (outcome.error or outcome.remark) and not view.holds_errors:
                    self._progress.clear()
                    messages.tell_errors()
        write(view.foot(statuses))
        messages.tell_errors()
        messages.tell_notes()
        if warning := _mixed_units(step_costs):
            tell(warning, None, job.flags["color"])
        if pictures:
            pictures.finish(pages, job.flags["color"])
        return max(EXIT_STATUS[status] for status in statuses)

    def _printed_outcomes(self) -> Generator[Outcome, None, None]:
        pipeline = self._pipeline
        processes = pipeline.job.flags.get("jobs") or 1
        if processes == 1 or self._lone_tasks:
            for outcome in self._outcomes():
                pipeline.present(outcome, self._write)
                yield outcome
            return
        from astar_cli.cli.workers import in_processes

        results = in_processes(pipeline.in_worker, self._paths, processes, self._show_count)
        with closing(results):
            for text, outcomes in results:
                self._write([text])
                yield from outcomes
                self._advance()

    def _outcomes(self) -> Iterator[Outcome]:
        if self._lone_tasks:
            for task in self._lone_tasks:
                yield self._pipeline.run(self._paths[0], task, self._tick)
                self._advance()
        else:
            for chunk in chunks(self._paths):
                yield from _in_bursts(self._outcomes_of(chunk))

    def _outcomes_of(self, paths: list[str]) -> Iterator[Outcome]:
        for path, tasks in zip(paths, _in_bursts(map(self._pipeline.job.tasks, paths))):
            for task in tasks:
                yield self._pipeline.run(path, task, self._tick)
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


class Messages:
    """The errors and notes that wait for stderr. A note that several inputs share is told once."""

    def __init__(self, color: str) -> None:
        self._color = color
        self._errors: list[tuple[MazeError | str, str | None]] = []
        self._config_errors: set[str] = set()
        self._sources_by_note: dict[str, list[str]] = {}

    def add(self, outcome: Outcome) -> None:
        for note in outcome.notes:
            self._sources_by_note.setdefault(note, []).append(outcome.source)
        if outcome.remark:
            self._errors.append((outcome.remark, outcome.source))
        error = outcome.error
        if error is None:
            return
        if not isinstance(error, ConfigError):
            self._errors.append((error, outcome.source))
        elif error.message not in self._config_errors:  # it names its own file
            self._config_errors.add(error.message)
            self._errors.append((error, None))

    def tell_errors(self) -> None:
        for error, source in self._errors:
            tell(error, source, self._color)
        self._errors.clear()

    def tell_notes(self) -> None:
        for note, (first, *others) in self._sources_by_note.items():
            tell(note, f"{first} and {len(others):,} more" if others else first, self._color)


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
    advice = "--step-costs makes them alike"
    return f"the costs are in different units: a straight step is {' and '.join(kinds)}; {advice}"
