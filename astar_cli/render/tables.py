"""A table of many inputs, a row or a few each.

It streams, so its columns are fixed, and the file's name is last so that no name can break them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from astar_cli.errors import printable
from astar_cli.outcome import EXIT_STATUS, Outcome
from astar_cli.render.formatting import cell_text, cost_text, counted, duration
from astar_cli.render.screen import Line, Span, line_width, row
from astar_cli.render.theme import BAD, FAINT, GOOD, STRONG, WARNING
from astar_cli.results.bench import Tally
from astar_cli.results.check import Assessment
from astar_cli.results.compare import Comparison
from astar_cli.results.reach import Reach
from astar_cli.solution import Solution

Fields = dict[str, str | Span]


class Table:
    """A command's table names its `columns`, each with an alignment and a width, and fills them."""

    noun: ClassVar[str] = "maze"
    columns: ClassVar[Mapping[str, str]]

    def __init__(self, time: bool = False, width: float = math.inf) -> None:
        self._width = width
        self._columns = {**self.columns, **({"time": ">8"} if time else {}), "file": "<"}

    def fields(self, result: Any) -> Iterable[Fields]:
        """The fields of each row of a result. A `remark` goes after the file's name, or below."""
        raise NotImplementedError

    def head(self) -> Line:
        return row(list(self._columns), list(self._columns.values()), STRONG)

    def rows(self, outcome: Outcome) -> Iterator[Line]:
        status = outcome.status
        known: Fields = {"file": printable(outcome.source), "status": (status, colour_of(status))}
        if maze := outcome.maze:
            known.update(size=f"{maze.rows}x{maze.cols}", format=maze.format)
        for fields in [{}] if outcome.error else self.fields(outcome.result):
            every = known | fields
            line = row([every.get(name, "") for name in self._columns], [*self._columns.values()])
            remark = [(f"  ({fields['remark']})", WARNING)] if fields.get("remark") else []
            fits = not remark or line_width(line + remark) <= self._width
            yield from [line + remark] if fits else [line, remark]

    def summary(self, statuses: Mapping[str, int]) -> Line:
        counts = [
            f"{statuses[status]:,} {'failed' if status == 'error' else status}"
            for status in EXIT_STATUS
            if status in statuses
        ]
        return [(f"{counted(sum(statuses.values()), self.noun)}: {', '.join(counts)}", STRONG)]


def colour_of(status: str) -> str:
    return (GOOD, WARNING, BAD)[EXIT_STATUS[status]]


MOST_MISMATCHES = 10


class BenchTable(Table):
    columns: ClassVar = {"status": "<8", "scenarios": ">9", "mismatches": ">10", "expanded": ">13"}

    def __init__(self, time: bool, width: float) -> None:
        super().__init__(time=True, width=width)
        self._tallies: list[Tally] = []

    def fields(self, result: Tally) -> Iterable[Fields]:
        yield {
            "scenarios": f"{result.scenarios:,}",
            "mismatches": f"{len(result.mismatches):,}",
            "expanded": f"{result.expanded:,}",
            "time": duration(result.seconds),
        }

    def rows(self, outcome: Outcome) -> Iterator[Line]:
        yield from super().rows(outcome)
        if outcome.error:
            return
        self._tallies.append(tally := outcome.result)
        for line, start, goal, published, _, found in tally.mismatches[:MOST_MISMATCHES]:
            ends = f"{cell_text(start)} to {cell_text(goal)}"
            yield [
                (f"  line {line}: {ends} is published as {published:.10g}, but found {found}", "")
            ]
        if (more := len(tally.mismatches) - MOST_MISMATCHES) > 0:
            yield [(f"  and {more:,} more, which --json lists", FAINT)]

    def summary(self, statuses: Mapping[str, int]) -> Line:
        total = sum(tally.scenarios for tally in self._tallies)
        right = total - sum(len(tally.mismatches) for tally in self._tallies)
        took = duration(sum(tally.seconds for tally in self._tallies))
        return [(f"{right:,} of {counted(total, 'scenario')} match, in {took} of search", STRONG)]


class SolveTable(Table):
    columns: ClassVar = {
        "status": "<10",
        "cost": ">7",
        "steps": ">5",
        "expanded": ">8",
        "size": ">7",
        "format": "<8",
    }

    def fields(self, result: Solution) -> Iterable[Fields]:
        solution = getattr(result, "solution", result)
        fields: Fields = {"expanded": f"{solution.expanded:,}", "time": duration(solution.seconds)}
        if solution.cost is not None:
            fields.update(cost=cost_text(solution.cost), steps=str(solution.steps))
        if solution and not solution.optimal:
            fields["remark"] = "may not be shortest"
        yield fields


class CheckTable(Table):
    noun = "answer"
    columns: ClassVar = {"status": "<8", "cost": ">7", "shortest": ">8", "step": ">5"}

    def fields(self, result: Assessment) -> Iterable[Fields]:
        yield {
            "cost": "" if result.cost is None else cost_text(result.cost),
            "shortest": "no path" if result.shortest is None else cost_text(result.shortest),
            "step": str(result.step or ""),
            "remark": result.problem or "",
        }


class ReachTable(Table):
    columns: ClassVar = {
        "status": "<7",
        "reachable": ">9",
        "max cost": ">8",
        "missed": ">6",
        "size": ">7",
        "format": "<8",
    }

    def fields(self, result: Reach) -> Iterable[Fields]:
        yield {
            "reachable": f"{result.reachable:,}",
            "max cost": cost_text(result.max_cost),
            "missed": f"{len(result.missed):,}" if result.required else "",
        }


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
