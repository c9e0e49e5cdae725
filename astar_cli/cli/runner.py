"""Run a command's tasks, here or on several processes, and print their outcomes in order."""

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

import astar_cli
from astar_cli.cli.options import Given
from astar_cli.errors import MazeError
from astar_cli.jobs import output as views
from astar_cli.jobs.batch import Task, failed, in_bursts
from astar_cli.jobs.inputs import chunks, expand
from astar_cli.jobs.output import Output, ReportView, TableView, View
from astar_cli.maze import Maze
from astar_cli.render.figures import cost_text, counted, legend_text
from astar_cli.render.terminal.progress import Progress
from astar_cli.render.terminal.screen import write
from astar_cli.results import EXIT_STATUS, Outcome

Tasks = Callable[[str], list[Task]]  # those of a path
Step = Callable[[Outcome], Outcome]  # more work on a result, before it is printed


class Receipt(NamedTuple):
    """What is left to do of an outcome whose text has been given."""

    source: str
    status: str
    step_cost: float | None
    messages: Sequence[str | MazeError]


class Runner:
    """Making one checks the output flags and reads a lone file, to learn how many mazes it has."""

    def __init__(self, output: Output, tasks: Tasks, paths: Sequence[str], given: Given) -> None:
        asked = views.asked_for(given)
        self._tasks, self._given, self._paths = tasks, given, list(expand(paths))
        self._ready = tasks(self._paths[0]) if len(self._paths) == 1 else []
        self.several = len(self._ready) != 1
        usual = TableView if self.several or not output.report else ReportView
        self.view = (asked or usual)(output, given, self.several)
        self._progress = Progress(given["color"], wanted=not given.get("quiet"))
        self._done = 0

    def run(self, *steps: Step, also_read: str | None = None) -> int:
        """Print everything, and give the exit status."""
        view = self.view
        if self._given.get("save"):
            from astar_cli.jobs.saving import Pictures

            pictures = Pictures(self._given["save"], self._paths, self.several, also_read)
            steps = (*steps, partial(_save, pictures.path_for, self._given))
        statuses: Counter[str] = Counter()
        step_costs: Counter[float | None] = Counter()
        held: list[tuple[str | MazeError, str | None]] = []
        write(view.head())
        with self._progress, closing(self._receipts(steps)) as receipts:
            for source, status, step_cost, messages in receipts:
                statuses[status] += 1
                step_costs[step_cost] += 1
                held += ((message, source) for message in messages)
                if held and not view.holds_messages:
                    self._tell(held)
        write(view.foot(statuses))
        if view.lists_costs and (warning := _mixed_units(step_costs)):
            held.append((warning, None))
        if held:
            self._tell(held)
        return max(EXIT_STATUS[status] for status in statuses)

    def _receipts(self, steps: Sequence[Step]) -> Generator[Receipt, None, None]:
        if self._given.get("jobs", 1) == 1 or self._ready:
            for outcome in self._outcomes():
                yield _present(outcome, self.view, steps, self._write)
            return
        from astar_cli.jobs.workers import in_processes

        work = partial(_in_worker, self._tasks, self.view, steps)
        with closing(in_processes(work, self._paths, self._given["jobs"], self._tick)) as results:
            for text, receipts in results:
                self._write([text])
                yield from receipts
                self._advance()

    def _outcomes(self) -> Iterator[Outcome]:
        for task in self._ready:
            yield task(self._tick)
            self._advance()
        for chunk in () if self._ready else chunks(self._paths):
            yield from in_bursts(self._outcomes_of(chunk))

    def _outcomes_of(self, paths: list[str]) -> Iterator[Outcome]:
        for tasks in in_bursts(map(self._tasks, paths)):
            yield from (task(self._tick) for task in tasks)
            self._advance()

    def _advance(self) -> None:
        self._done += 1
        if self.several:
            self._tick()

    def _tick(self, done: int = 0, what: str = "", total: int | None = None) -> None:
        if self.several and total is None:
            what, total = (
                ("mazes", len(self._ready)) if self._ready else ("files", len(self._paths))
            )
            done = self._done
        self._progress.show(done, what, total)

    def _write(self, text: Iterable[str]) -> None:
        if self._progress.is_shown and sys.stdout.isatty():
            self._progress.clear()
        write(text)

    def _tell(self, held: list[tuple[str | MazeError, str | None]]) -> None:
        from astar_cli.render.terminal.messages import tell

        self._progress.clear()
        for message, source in held:
            tell(message, source, self._given["color"])
        held.clear()


def _present(
    outcome: Outcome, view: View, steps: Sequence[Step], emit: Callable[[Iterable[str]], object]
) -> Receipt:
    try:
        for step in () if outcome.error else steps:
            outcome = step(outcome)
    except (MazeError, MemoryError) as error:
        outcome = failed(outcome.source, error, outcome.maze)
    emit(view.entry(outcome))
    if outcome.error:
        return Receipt(outcome.source, "error", None, [outcome.error])
    notes = view.remarks(outcome)
    if outcome.maze and not view.shows_notes:
        notes += notes_on(outcome.maze)
    rules = None if outcome.status == "unsolvable" else getattr(outcome.result, "rules", None)
    return Receipt(outcome.source, outcome.status, rules and rules.step_costs[0], notes)


def notes_on(maze: Maze) -> list[str]:
    legend = maze.legend
    return ([f"read as {legend_text(legend)}"] if legend and legend.inferred else []) + maze.notes


def _in_worker(
    tasks: Tasks, view: View, steps: Sequence[Step], path: str
) -> tuple[str, list[Receipt]]:
    text: list[str] = []
    outcomes = (task(lambda *_: None) for task in tasks(path))
    receipts = [_present(outcome, view, steps, text.extend) for outcome in outcomes]
    return "".join(text), receipts


def _save(path_for: Callable[[str], str], given: Given, outcome: Outcome) -> Outcome:
    path = path_for(outcome.source)
    astar_cli.save(outcome.result, path, show=given.get("show"), speed=given.get("speed") or 1)
    return outcome


def _mixed_units(step_costs: Counter[float | None]) -> str | None:
    kinds = [
        f"{cost_text(cost)} in {counted(mazes, 'maze')}"
        for cost, mazes in step_costs.items()
        if cost is not None
    ]
    if len(kinds) < 2:
        return None
    advice = "--step-costs makes them alike"
    return f"the costs are in different units: a straight step is {' and '.join(kinds)}; {advice}"
