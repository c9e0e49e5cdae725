"""`astar trace`: the search, step by step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from astar_cli.commands.common.batch_command import MazeCommand
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.common.mazes import MazeOptions, as_taken_by
from astar_cli.commands.common.solver import OnMaze, Solver
from astar_cli.commands.solve.report import search_details, solution_verdict
from astar_cli.directions import cell_text
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.model.results import Expansion, ListEntry
from astar_cli.model.solution import Solution
from astar_cli.options.kinds import Argument, Switch, Whole
from astar_cli.options.output import Colouring, Json
from astar_cli.options.places import Ends
from astar_cli.options.reading import Reading, Symbols
from astar_cli.options.rules import Method, Mover, Ranking, Steps
from astar_cli.options.settings import NUMBER, Section, Settings, signature_of
from astar_cli.parsers.config import Resolved
from astar_cli.render.formatting import counted, score_format
from astar_cli.render.records import Record
from astar_cli.render.screen import FAINT, GOOD, NOTABLE, STRONG, WARNING, Line, Screen, row
from astar_cli.search.grid import Grid
from astar_cli.search.query import Cells, Progress, Query
from astar_cli.search.stepper import Stepper


class TraceInput(Settings):
    path: Argument[str | None] = Argument("[PATH]")


class TraceOutput(Settings, section=Section.OUTPUT):
    open: Switch = Switch(help="Add the whole open list to each step.")
    limit: Whole[int | None] = Whole(
        default=None, least=1, most=2**31 - 1, help="Stop after N steps."
    )


class TraceOptions(
    TraceInput, Ends, MazeOptions, Mover, Method, Ranking, TraceOutput, Json, Colouring
):
    pass


class Trace(Iterator[Expansion]):
    """The steps of a search, each made only when it is asked for."""

    def __init__(self, stepper: Stepper, open_list: bool, limit: int | None) -> None:
        self._stepper, self._steps = stepper, islice(stepper.expansions(open_list), limit)

    def __next__(self) -> Expansion:
        return next(self._steps)

    @property
    def solution(self) -> Solution:
        """What the steps so far have found."""
        return self._stepper.solution()

    @property
    def status(self) -> str:
        return self.solution.status if self._stepper.finished else "stopped"


class TraceArguments(OnMaze):
    start: Cells | None = None
    goal: Cells | None = None
    open_list: bool = False
    limit: int | None = None


@signature_of(TraceArguments)
def trace(
    maze: Maze,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    open_list: bool = False,
    limit: int | None = None,
    **flags: Any,
) -> Trace:
    """Each step of the search, up to `limit`, with the whole `open_list` if that is asked for."""
    maze = as_taken_by(TraceOptions, maze)
    grid = Grid.checked(maze, **flags)
    if maze.verify:  # a picture's reading is checked by its route, which must be found first
        solution = Solver(maze, **flags).solve(start, goal)
        return Trace(Stepper.replaying(solution), open_list, limit)
    return Trace(Stepper(grid, Query(grid, start, goal)), open_list, limit)


class TraceCommand(MazeCommand[TraceOptions, Trace]):
    """List each step of the search: the cell closed, and the neighbours opened or improved."""

    options_type = TraceOptions
    summary = "List the search step by step."
    main_options = (
        *(Ends.start, Ends.goal, Symbols.wall, Steps.connectivity, Method.algorithm),
        *(Method.heuristic, Ranking.ties, Ranking.order, TraceOutput.open, TraceOutput.limit),
        Json.json,
    )
    examples = """
        astar trace maze.txt --limit 5 --open
        astar trace maze.txt -H manhattan --corners squeeze --ties oldest
    """
    json_keys = ("source", "status", "error")  # of an error; a step has only its own

    def inputs(self) -> Sequence[str]:
        return [] if self.options.path is None else [self.options.path]

    def work(self, maze: Maze, resolved: Resolved[TraceOptions], progress: Progress) -> Trace:
        return trace(maze, open_list=self.options.open, limit=self.options.limit, **resolved.search)

    def refuse_batch(self) -> None:
        advice = Message("name its file, and pick it with {}", Reading.maze.set_to(NUMBER))
        raise MazeError("a trace is of one maze", advice)

    def records(self, outcome: Outcome[Trace], as_json: bool) -> Iterator[Record]:
        if outcome.result is None:
            return super().records(outcome, as_json)
        return map(_step_record, outcome.result)

    def report(self, result: Trace, screen: Screen) -> Iterable[str]:
        yield from screen.text(_step_lines(result, result.solution.maze))
        solution = result.solution
        if result.status == "stopped":
            steps = counted(solution.expanded, "step")
            verdict = [(f"Stopped after {steps}, at {TraceOutput.limit}", WARNING)]
        else:
            verdict = solution_verdict(solution)
        yield from screen.text([[], verdict, *search_details(solution, screen, names_h=True)])


def _step_record(step: Expansion) -> Record:
    record = {"step": step.step, **step.closed._asdict()}
    record["opens"] = [listed._asdict() for listed in step.opens]
    record["improves"] = [{**new._asdict(), "old_g": old.g} for old, new in step.improves]
    if step.open_list is not None:
        record["open"] = [listed._asdict() for listed in step.open_list]
    return record


def _step_lines(expansions: Iterable[Expansion], maze: Maze) -> Iterator[Line]:
    """The steps of a search. The first sets the columns' widths, as the rest are not yet known."""
    steps = iter(expansions)
    first = next(steps)
    sample = [s for cell in (first.closed, *first.opens) for s in (cell.g, cell.h, cell.f)]
    written = score_format(sample)
    score = f">{max(len(written(value)) for value in sample) + 1}"
    cell_width = len(cell_text((maze.rows - 1, maze.cols - 1)))
    cell, parent = f"<{max(cell_width, len('cell'))}", f"<{max(cell_width, len('parent'))}"
    formats = (">4", "<7", cell, score, score, score, parent, "<")

    def fields(listed: ListEntry) -> list[str]:
        scores = map(written, (listed.g, listed.h, listed.f))
        return [cell_text(listed.cell), *scores, cell_text(listed.parent) if listed.parent else ""]

    yield row(("step", "", "cell", "G", "H", "F", "parent"), formats, STRONG)
    for step in chain([first], steps):
        yield row([str(step.step), "close", *fields(step.closed)], formats, f"bold {NOTABLE}")
        for listed in step.opens:
            yield row(["", ("open", GOOD), *fields(listed)], formats)
        for old, new in step.improves:
            change = f"G {written(old.g)} -> {written(new.g)}"
            yield row(["", ("improve", WARNING), *fields(new), (change, WARNING)], formats)
        for place, listed in enumerate(step.open_list or ()):
            yield row(["", "" if place else "waiting", *fields(listed)], formats, FAINT)


COMMAND = TraceCommand
