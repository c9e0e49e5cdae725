"""The ways to print outcomes. A command declares its `Output` once, and gets every view of it."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import astar_cli
from astar_cli.cli.options import Given, flag, only_one
from astar_cli.errors import printable
from astar_cli.render.records import Records
from astar_cli.render.route import FORMS
from astar_cli.render.serial import csv_line, json_line
from astar_cli.render.terminal.screen import Screen
from astar_cli.results import Outcome

if TYPE_CHECKING:
    from astar_cli.render.terminal.tables import Table


class Output(NamedTuple):
    name: str  # of the module in render/terminal/reports that has its table
    records: Records
    report: Callable[[Any, Screen, Given], Iterable[str]] | None = None  # the text for one result


def drawn(result: Any, screen: Screen, given: Given) -> Iterable[str]:
    """The report of a result that has a grid."""
    yield astar_cli.draw(
        result,
        stats=not given.get("no_stats"),
        show=given.get("show"),
        all_steps=given.get("all_steps", False),
        color=screen.colours or False,
        size=screen.size,
    )


class View:
    """Prints nothing. The others give text before, for and after the outcomes."""

    shows_notes = True  # if not, they go to stderr
    lists_costs = False  # whether costs in different units would stand side by side
    holds_messages = False  # whether stderr waits until the end, so as not to break in

    def __init__(self, output: Output, given: Given, several: bool) -> None:
        self.output, self.given, self.several = output, given, several

    def head(self) -> Iterable[str]:
        return ()

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return ()

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return ()

    def remarks(self, outcome: Outcome) -> list[str]:
        """What stderr must say of a result, since the view cannot."""
        return []


class JsonView(View):
    def __init__(self, output: Output, given: Given, several: bool) -> None:
        super().__init__(output, given, several)
        self.shows_notes = "notes" in output.records.json_keys

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return chain.from_iterable(map(json_line, self.output.records.of(outcome, as_json=True)))


class CsvView(View):
    shows_notes, lists_costs = False, True

    def head(self) -> Iterable[str]:
        return [csv_line(self.output.records.csv_keys)]

    def entry(self, outcome: Outcome) -> Iterable[str]:
        records = self.output.records.of(outcome, as_json=False)
        return [csv_line(record.values()) for record in records]


class TableView(View):
    shows_notes, lists_costs, holds_messages = False, True, True

    def __init__(self, output: Output, given: Given, several: bool) -> None:
        super().__init__(output, given, several)
        self.screen = Screen.detect(given["color"], sys.stdout)

    @cached_property
    def table(self) -> "Table":
        module = import_module(f"astar_cli.render.terminal.reports.{self.output.name}")
        width = self.screen.size[0] if self.screen.size else math.inf
        table: Table = module.TABLE(time=self.given.get("time", False), width=width)
        return table

    def head(self) -> Iterable[str]:
        return self.screen.text([self.table.head()])

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return self.screen.text(self.table.rows(outcome))

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return self.screen.text([[], self.table.summary(statuses)])


class ReportView(TableView):
    """Each outcome in full, with only the table's last line."""

    lists_costs = holds_messages = False

    def __init__(self, output: Output, given: Given, several: bool) -> None:
        super().__init__(output, given, several)
        self.shows_notes = self._stats = not given.get("no_stats")

    def head(self) -> Iterable[str]:
        return ()

    def entry(self, outcome: Outcome) -> Iterable[str]:
        if outcome.error or not self.output.report:
            return ()
        text = self.output.report(outcome.result, self.screen, self.given)
        title = [(printable(outcome.source), "bold underline")]
        return chain(self.screen.text([title]), text, "\n") if self.several else text

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        counted = self.several and self._stats
        return self.screen.text([self.table.summary(statuses)] if counted else [])


class RouteView(View):
    """Among several, each line begins with its maze's name and a tab."""

    shows_notes = False

    def entry(self, outcome: Outcome) -> Iterable[str]:
        if outcome.error or not outcome.result.solution.path:
            return ()
        lead = f"{printable(outcome.source)}\t" if self.several else ""
        return (f"{lead}{line}\n" for line in FORMS[self.given["print"]](outcome.result.solution))

    def remarks(self, outcome: Outcome) -> list[str]:
        said = {"unsolvable": "there is no path", "partial": "the route ends short of the goal"}
        remarks = [said[outcome.status]] if outcome.status in said else []
        if self.given["smooth"] and self.given["print"] != "waypoints":
            remarks.append("these follow the grid; the smoothed route is --print waypoints")
        return remarks


class DistancesView(View):
    shows_notes = False

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return () if outcome.error else map(csv_line, outcome.result.costs.rows())


# Each is chosen by the flag of its name.
VIEWS = {
    "quiet": View,
    "json": JsonView,
    "csv": CsvView,
    "table": TableView,
    "grid": ReportView,
    "print": RouteView,
    "distances": DistancesView,
}


def asked_for(given: Given) -> type[View] | None:
    """The view that the flags ask for, if any. A flag that it would ignore is refused."""
    for_the_grid = ["no_stats", "all_steps", "animate"] + ([] if given.get("save") else ["show"])
    drawing = [flag(name) for name in for_the_grid if given.get(name)]
    name = only_one(given, *VIEWS) or ("grid" if drawing else None)
    if drawing and name != "grid":
        raise click.UsageError(f"{drawing[0]} is for the drawn grid, which --{name} does not print")
    return VIEWS[name] if name else None
