"""Tables for people: of a batch, a trace, a comparison and a benchmark.

Those that stream have fixed columns, with the file's name last so that no name can break them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from astar_cli.errors import printable
from astar_cli.render.terminal.columns import (
    cell_text,
    cost_text,
    counted,
    duration,
    figure_format,
    row,
    table,
)
from astar_cli.render.terminal.screen import Line, Span
from astar_cli.render.theme import FAINT, GOOD, NOTABLE, STATUS, STRONG, WARNING
from astar_cli.results import Outcome, Tally
from astar_cli.solution import Expansion, Listed, Solution

BAR = 16
MOST_MISMATCHES = 10

_BATCH = {
    "status": "<10",
    "cost": ">7",
    "steps": ">5",
    "expanded": ">8",
    "size": ">7",
    "format": "<8",
}
_BENCH = {
    "status": "<8",
    "scenarios": ">9",
    "mismatches": ">10",
    "expanded": ">13",
    "time": ">8",
    "file": "<",
}


def batch_head(time: bool) -> Line:
    columns = _batch_columns(time)
    return row(list(columns), list(columns.values()), STRONG)


def batch_row(outcome: Outcome, time: bool) -> Line:
    fields: dict[str, str | Span] = {"file": printable(outcome.source)}
    fields["status"] = outcome.status, STATUS[outcome.status]
    if maze := outcome.maze:
        fields.update(size=f"{maze.rows}x{maze.cols}", format=maze.format)
    if (solution := outcome.solution) is not None:
        fields.update(expanded=f"{solution.expanded:,}", time=duration(solution.seconds))
        if solution.cost is not None:
            fields.update(cost=cost_text(solution.cost), steps=str(solution.steps))
    columns = _batch_columns(time)
    line = row([fields.get(name, "") for name in columns], list(columns.values()))
    return (
        [*line, ("  (may not be shortest)", WARNING)] if solution and not solution.optimal else line
    )


def _batch_columns(time: bool) -> dict[str, str]:
    return _BATCH | ({"time": ">8"} if time else {}) | {"file": "<"}


def batch_count(statuses: Mapping[str, int]) -> Line:
    words = {"solved": "solved", "unsolvable": "unsolvable", "error": "failed"}
    counts = [
        f"{statuses[status]:,} {word}" for status, word in words.items() if statuses.get(status)
    ]
    return [(f"{counted(sum(statuses.values()), 'maze')}: {', '.join(counts)}", STRONG)]


def trace_lines(expansions: Iterable[Expansion], widest_cell: int) -> Iterator[Line]:
    """The first step sets the columns' widths, since the rest are not yet known."""
    steps = iter(expansions)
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


def comparison(results: Sequence[tuple[Solution, float | None]]) -> Iterator[Line]:
    """A row for each solution and its excess over the shortest."""
    most = max(solution.expanded for solution, _ in results)
    rows: list[list[str | Span]] = []
    for solution, excess in results:
        rules = solution.rules
        name = rules.algorithm + (f" x{rules.weight}" if rules.weight != 1 else "")
        doubt = " " if solution.optimal or not solution else "?"
        rows.append(
            [
                name,
                rules.heuristic,
                ("no path" if solution.cost is None else cost_text(solution.cost)) + doubt,
                (f"+{cost_text(excess)}", WARNING) if excess else "0" if solution else "",
                str(solution.steps) if solution else "",
                duration(solution.seconds),
                f"{solution.expanded:,}",
                ("━" * max(1, round(BAR * solution.expanded / most)), NOTABLE),
            ]
        )
    heads = ("algorithm", "heuristic", "cost ", "excess", "steps", "time", "expanded", "")
    yield from table(heads, "<<>>>>><", rows)
    if any(solution and not solution.optimal for solution, _ in results):
        yield [("? may not be shortest", FAINT)]


def bench_head() -> Line:
    return row(list(_BENCH), list(_BENCH.values()), STRONG)


def bench_lines(tally: Tally) -> Iterator[Line]:
    counts = [f"{n:,}" for n in (tally.scenarios, len(tally.mismatches), tally.expanded)]
    figures = [""] * 4 if tally.error else [*counts, duration(tally.seconds)]
    yield row(
        [(tally.status, STATUS[tally.status]), *figures, printable(tally.source)],
        list(_BENCH.values()),
    )
    for line, start, goal, published, _, found in tally.mismatches[:MOST_MISMATCHES]:
        ends = f"{cell_text(start)} to {cell_text(goal)}"
        yield [(f"  line {line}: {ends} is published as {published:.10g}, but found {found}", "")]
    if len(tally.mismatches) > MOST_MISMATCHES:
        yield [
            (f"  and {len(tally.mismatches) - MOST_MISMATCHES:,} more, which --json lists", FAINT)
        ]


def bench_count(tallies: Sequence[Tally]) -> Line:
    total, wrong = sum(t.scenarios for t in tallies), sum(len(t.mismatches) for t in tallies)
    took = duration(sum(tally.seconds for tally in tallies))
    return [
        (f"{total - wrong:,} of {counted(total, 'scenario')} match, in {took} of search", STRONG)
    ]
