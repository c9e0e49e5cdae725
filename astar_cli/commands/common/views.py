"""The views that any command's batch can have: JSON, CSV, a table, or full reports."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from astar_cli.commands.common.batch_command import BatchCommand, View
from astar_cli.commands.common.command import Outcome, Result
from astar_cli.errors import printable
from astar_cli.render.records import csv_line, json_line
from astar_cli.render.screen import Screen

if TYPE_CHECKING:
    from astar_cli.commands.common.table import BatchTable


class JsonView(View[Result]):
    shows_why = lists_failures = True

    def __init__(self, command: BatchCommand[Any, Result], several: bool) -> None:
        super().__init__(command, several)
        self.shows_notes = self.shows_legend = "notes" in command.json_keys

    def entry(self, outcome: Outcome[Result]) -> Iterable[str]:
        return chain.from_iterable(map(json_line, self.command.records(outcome, as_json=True)))


class CsvView(View[Result]):
    shows_notes = shows_legend = False
    lists_costs = lists_failures = True

    def head(self) -> Iterable[str]:
        return [csv_line(self.command.csv_keys)]

    def entry(self, outcome: Outcome[Result]) -> Iterable[str]:
        records = self.command.records(outcome, as_json=False)
        return [csv_line(record.values()) for record in records]


class TableView(View[Result]):
    shows_notes = shows_legend = False
    lists_costs = lists_failures = holds_errors = True

    def __init__(self, command: BatchCommand[Any, Result], several: bool) -> None:
        super().__init__(command, several)
        self.screen = Screen.detect(command.output.color, sys.stdout)

    @cached_property
    def table(self) -> BatchTable[Result]:
        return self.command.table()

    def head(self) -> Iterable[str]:
        return self.screen.text([self.table.head()])

    def entry(self, outcome: Outcome[Result]) -> Iterable[str]:
        width = self.screen.size[0] if self.screen.size else math.inf
        return self.screen.text(self.table.rows(outcome, width))

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return self.screen.text([[], self.table.summary(statuses)])


class GridView(TableView[Result]):
    """Each result's report, with only the table's last line."""

    shows_why = shows_legend = True
    lists_costs = lists_failures = holds_errors = False

    def __init__(self, command: BatchCommand[Any, Result], several: bool) -> None:
        super().__init__(command, several)
        self.shows_notes = self.shows_legend and not several

    def keep_free(self, lines_below: int) -> None:
        """Leave room on the terminal for what will follow the report."""
        if self.screen.size:
            columns, lines = self.screen.size
            self.screen = self.screen._replace(size=(columns, max(lines - lines_below, 1)))

    def head(self) -> Iterable[str]:
        return ()

    def entry(self, outcome: Outcome[Result]) -> Iterable[str]:
        if outcome.result is None:
            return ()
        text = self.command.report(outcome.result, self.screen)
        if not self.several:
            return text
        title = [(printable(outcome.source), "bold underline")]
        return chain(self.screen.text([title]), text, ["\n"])

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return self.screen.text([self.table.summary(statuses)]) if self.several else ()


def view_type(command: BatchCommand[Any, Result], several: bool) -> type[View[Result]]:
    """The view that the options ask for. Without one, a report of one input or a table of more."""
    output = command.output
    if own := command.own_view():
        return own
    if output.quiet:
        return View
    if output.json:
        return JsonView
    if output.csv:
        return CsvView
    if output.grid or (command.has_report and not several and not output.table):
        return GridView
    return TableView
