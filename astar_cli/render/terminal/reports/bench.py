"""Scenario files, and the lines of them that do not match."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from astar_cli.render.figures import cell_text, counted, duration
from astar_cli.render.terminal.screen import Line
from astar_cli.render.terminal.tables import Fields, Table
from astar_cli.render.theme import FAINT, STRONG
from astar_cli.results import Outcome
from astar_cli.results.bench import Tally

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


TABLE = BenchTable
