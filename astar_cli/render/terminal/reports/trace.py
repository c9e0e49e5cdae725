"""The steps of a search."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from astar_cli.maze import Maze
from astar_cli.render.figures import cell_text, counted, figure_format
from astar_cli.render.terminal.columns import row
from astar_cli.render.terminal.reports.words import circumstances, verdict
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.theme import FAINT, GOOD, NOTABLE, STRONG, WARNING
from astar_cli.results.explanations import Expansion, Listed
from astar_cli.solution import Solution


def step_lines(expansions: Iterable[Expansion], maze: Maze) -> Iterator[Line]:
    """The first step sets the columns' widths, since the rest are not yet known."""
    steps, widest_cell = iter(expansions), len(cell_text((maze.rows - 1, maze.cols - 1)))
    first = next(steps)
    sample = [value for listed in (first.closed, *first.opens) for value in listed[1:4]]
    written = figure_format(sample)
    number = f">{max(len(written(value)) for value in sample) + 1}"
    formats = (
        ">4",
        "<7",
        f"<{max(widest_cell, 4)}",
        number,
        number,
        number,
        f"<{max(widest_cell, 6)}",
        "<",
    )

    def fields(listed: Listed) -> list[str]:
        parent = cell_text(listed.parent) if listed.parent else ""
        return [cell_text(listed.cell), *map(written, listed[1:4]), parent]

    yield row(("step", "", "cell", "G", "H", "F", "parent"), formats, STRONG)
    for step in chain([first], steps):
        yield row([str(step.step), "close", *fields(step.closed)], formats, f"bold {NOTABLE}")
        for listed in step.opens:
            yield row(["", ("open", GOOD), *fields(listed)], formats)
        for old, new in step.improves:
            change = f"G {written(old.g)} -> {written(new.g)}"
            yield row(["", ("improve", WARNING), *fields(new), (change, WARNING)], formats)
        for listed in step.open_list or ():
            label = "waiting" if step.open_list and listed is step.open_list[0] else ""
            yield row(["", label, *fields(listed)], formats, FAINT)


def ending(solution: Solution, stopped: bool, screen: Screen) -> list[Line]:
    early = [(f"Stopped after {counted(solution.expanded, 'step')}, at --limit", WARNING)]
    return [[], early if stopped else verdict(solution), *circumstances(solution, screen)]
