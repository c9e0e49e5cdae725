"""Searches side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from astar_cli.render.figures import cost_text, duration
from astar_cli.render.terminal.columns import table
from astar_cli.render.terminal.reports.words import movement, reading
from astar_cli.render.terminal.screen import Line
from astar_cli.render.terminal.tables import Fields, Table
from astar_cli.render.theme import BAD, FAINT, NOTABLE, WARNING
from astar_cli.results import Outcome
from astar_cli.results.compare import Comparison

BAR = 16


class ComparisonTable(Table):
    columns: ClassVar = {
        "algorithm": "<9",
        "heuristic": "<9",
        "cost ": ">8",
        "excess": ">6",
        "steps": ">5",
        "time": ">8",
        "expanded": ">8",
    }

    def fields(self, result: Comparison) -> Iterable[Fields]:
        for solution, excess in result:
            rules, doubt = solution.rules, " " if solution.optimal or not solution else "?"
            yield {
                "algorithm": rules.algorithm + (f" x{rules.weight}" if rules.weight != 1 else ""),
                "heuristic": rules.heuristic,
                "cost ": ("no path" if solution.cost is None else cost_text(solution.cost)) + doubt,
                "excess": (f"+{cost_text(excess)}", WARNING) if excess else "0" * bool(solution),
                "steps": str(solution.steps) if solution else "",
                "time": duration(solution.seconds),
                "expanded": f"{solution.expanded:,}",
            }

    def rows(self, outcome: Outcome) -> Iterator[Line]:
        if outcome.error:  # there is no column for the status
            return iter([[*line, ("  (error)", BAD)] for line in super().rows(outcome)])
        return super().rows(outcome)

    def summary(self, statuses: Mapping[str, int]) -> Line:
        return [*super().summary(statuses), ("; ? may not be shortest", FAINT)]


TABLE = ComparisonTable


def report(comparison: Comparison) -> Iterator[Line]:
    solutions = [entrant.solution for entrant in comparison]
    most = max(solution.expanded for solution in solutions)
    rows = [
        [*fields.values(), ("━" * max(1, round(BAR * solution.expanded / most)), NOTABLE)]
        for solution, fields in zip(solutions, TABLE().fields(comparison))
    ]
    yield from table([*TABLE.columns, ""], "<<>>>>><", rows)
    if any(solution and not solution.optimal for solution in solutions):
        yield [("? may not be shortest", FAINT)]
    yield [(f"{solutions[0].maze.format} format, {movement(solutions[0].rules)}", FAINT)]
    yield from reading(solutions[0].maze)
