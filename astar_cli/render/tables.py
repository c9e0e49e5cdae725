"""Each command's table of a batch, with a row or a few for each input.

A table streams, so its columns are fixed, and the file's name is last so that it cannot shift them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from astar_cli.errors import printable
from astar_cli.model.features import cell_text
from astar_cli.model.solution import Solution
from astar_cli.outcome import EXIT_STATUS, Outcome
from astar_cli.render.formatting import cost_text, counted, duration, symbol_text
from astar_cli.render.screen import BAD, FAINT, GOOD, STRONG, WARNING, Line, Span, line_width, row

if TYPE_CHECKING:
    from astar_cli.model.results import Assessment, BenchTotals, Comparison, Reach

Fields = dict[str, str | Span]

MOST_MISMATCHES = 10
_COLOUR_OF_EXIT_STATUS = (GOOD, WARNING, BAD)


class BatchTable:
    """A subclass names its `columns`, each with an alignment and a width, and fills them in."""

    columns: ClassVar[Mapping[str, str]]
    noun: ClassVar[str] = "maze"  # for an input
    # What an input with an error is called, in its row and in the summary.
    error_in_row: ClassVar[str] = "error"
    error_in_summary: ClassVar[str] = "failed"

    def __init__(self, time: bool = False, width: float = math.inf) -> None:
        self._width = width
        self._columns = dict(self.columns)
        if time:
            self._columns["time"] = ">8"
        self._columns["file"] = "<"

    def fields(self, result: Any) -> Iterable[Fields]:
        """The fields of each row of a result. A `remark` goes after the file's name, or below."""
        raise NotImplementedError

    def head(self) -> Line:
        return row(list(self._columns), list(self._columns.values()), STRONG)

    def rows(self, outcome: Outcome) -> Iterator[Line]:
        status = self.error_in_row if outcome.error else outcome.status
        colour = _COLOUR_OF_EXIT_STATUS[EXIT_STATUS[outcome.status]]
        common: Fields = {"file": printable(outcome.source), "status": (status, colour)}
        if maze := outcome.maze:
            common.update(size=f"{maze.rows}x{maze.cols}", format=maze.format)
        own_fields: Iterable[Fields] = [{}] if outcome.error else self.fields(outcome.result)
        for own in own_fields:
            fields = common | own
            line = row([fields.get(name, "") for name in self._columns], [*self._columns.values()])
            if own.get("remark"):
                remark = [(f"  ({own['remark']})", WARNING)]
                if line_width(line + remark) > self._width:
                    yield line
                    line = []
                line += remark
            yield line

    def summary(self, statuses: Mapping[str, int]) -> Line:
        counts = [
            f"{statuses[status]:,} {self.error_in_summary if status == 'error' else status}"
            for status in EXIT_STATUS
            if status in statuses
        ]
        return [(f"{counted(sum(statuses.values()), self.noun)}: {', '.join(counts)}", STRONG)]


class SolveTable(BatchTable):
    columns: ClassVar = {
        "status": "<10",
        "cost": ">7",
        "steps": ">5",
        "expanded": ">8",
        "size": ">7",
        "format": "<8",
    }

    def fields(self, result: Solution) -> Iterable[Fields]:
        fields: Fields = {"expanded": f"{result.expanded:,}", "time": duration(result.seconds)}
        if result.cost is not None:
            fields.update(cost=cost_text(result.cost), steps=str(result.steps))
        if result and not result.optimal:
            fields["remark"] = "may not be shortest"
        elif result.path_count:
            fields["remark"] = counted(result.path_count, "shortest path")
        yield fields


class CheckTable(BatchTable):
    columns: ClassVar = {"status": "<10", "cost": ">7", "shortest": ">8", "step": ">5"}
    noun = "answer"
    error_in_row = error_in_summary = "unreadable"

    def fields(self, result: Assessment) -> Iterable[Fields]:
        yield {
            "cost": "" if result.cost is None else cost_text(result.cost),
            "shortest": "no path" if result.shortest is None else cost_text(result.shortest),
            "step": str(result.step or ""),
            "remark": result.problem or "",
        }


class ReachTable(BatchTable):
    columns: ClassVar = {
        "status": "<7",
        "reachable": ">9",
        "max cost": ">8",
        "missed": ">6",
        "size": ">7",
        "format": "<8",
    }

    def fields(self, result: Reach) -> Iterable[Fields]:
        door = result.locked_door
        yield {
            "remark": f"door {symbol_text(door.symbol)} stays locked" if door else "",
            "reachable": f"{result.reachable:,}",
            "max cost": cost_text(result.max_cost),
            "missed": f"{len(result.missed):,}" if result.required else "",
        }


class ComparisonTable(BatchTable):
    columns: ClassVar = {
        "algorithm": "<9",
        "heuristic": "<9",
        "cost ": ">8",  # the space is over the "?" of a path that may not be shortest
        "excess": ">6",
        "steps": ">5",
        "time": ">8",
        "expanded": ">8",
    }

    def fields(self, result: Comparison) -> Iterable[Fields]:
        for solution, excess in result:
            rules = solution.rules
            weight = "" if rules.weight == 1 else f" x{rules.weight}"
            cost = "no path" if solution.cost is None else cost_text(solution.cost)
            doubt = "?" if solution and not solution.optimal else " "
            fields: Fields = {
                "algorithm": rules.algorithm + weight,
                "heuristic": rules.heuristic_name,
                "cost ": cost + doubt,
                "excess": "0" if solution else "",
                "steps": str(solution.steps) if solution else "",
                "time": duration(solution.seconds),
                "expanded": f"{solution.expanded:,}",
            }
            if excess:
                fields["excess"] = f"+{cost_text(excess)}", WARNING
            yield fields

    def rows(self, outcome: Outcome) -> Iterator[Line]:
        for line in super().rows(outcome):
            # There is no column for the status.
            yield [*line, ("  (error)", BAD)] if outcome.error else line

    def summary(self, statuses: Mapping[str, int]) -> Line:
        return [*super().summary(statuses), ("; ? may not be shortest", FAINT)]


class BenchTable(BatchTable):
    """Scenario files, each followed by the lines of it that do not match."""

    columns: ClassVar = {"status": "<8", "scenarios": ">9", "mismatches": ">10", "expanded": ">13"}

    def __init__(self, time: bool = True, width: float = math.inf) -> None:
        super().__init__(time=True, width=width)
        self._tallies: list[BenchTotals] = []

    def fields(self, result: BenchTotals) -> Iterable[Fields]:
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
        tally: BenchTotals = outcome.result
        self._tallies.append(tally)
        for mismatch in tally.mismatches[:MOST_MISMATCHES]:
            ends = f"{cell_text(mismatch.start)} to {cell_text(mismatch.goal)}"
            costs = f"is published as {mismatch.published:.10g}, but found {mismatch.found}"
            yield [(f"  line {mismatch.line}: {ends} {costs}", "")]
        if (more := len(tally.mismatches) - MOST_MISMATCHES) > 0:
            yield [(f"  and {more:,} more, which --json lists", FAINT)]

    def summary(self, statuses: Mapping[str, int]) -> Line:
        total = sum(tally.scenarios for tally in self._tallies)
        right = total - sum(len(tally.mismatches) for tally in self._tallies)
        took = duration(sum(tally.seconds for tally in self._tallies))
        return [(f"{right:,} of {counted(total, 'scenario')} match, in {took} of search", STRONG)]
