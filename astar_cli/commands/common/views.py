"""The views of a batch: JSON, CSV, a table, full drawings, the route alone, or nothing."""

import math
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain

from astar_cli.commands.common.batch_command import Job
from astar_cli.errors import printable
from astar_cli.outcome import Outcome
from astar_cli.render.records import FORMS, csv_line, json_line
from astar_cli.render.screen import Screen
from astar_cli.render.tables import BatchTable


class View:
    """The text before, for and after a job's outcomes. This base class, for -q, gives none."""

    shows_notes = True  # if not, they go to stderr
    shows_legend = True  # likewise, for the meanings that were inferred
    shows_why = False  # whether it says why there is no path, which takes more searching
    lists_costs = False  # whether costs in different units would stand side by side
    holds_errors = False  # whether they wait until the end, so as not to break up a table

    def __init__(self, job: Job, several: bool) -> None:
        self.job = job
        self.several = several
        self.timed = job.flags.get("time", False)

    def head(self) -> Iterable[str]:
        return ()

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return ()

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return ()

    def remark(self, outcome: Outcome) -> str | None:
        """What stderr must say of a result, since the view cannot."""
        return None


class JsonView(View):
    shows_why = True

    def __init__(self, job: Job, several: bool) -> None:
        super().__init__(job, several)
        self.shows_notes = self.shows_legend = "notes" in job.records.json_keys

    def entry(self, outcome: Outcome) -> Iterable[str]:
        records = self.job.records.of(outcome, as_json=True, time=self.timed)
        return chain.from_iterable(map(json_line, records))


class CsvView(View):
    shows_notes = shows_legend = False
    lists_costs = True

    def head(self) -> Iterable[str]:
        return [csv_line(self.job.records.csv_keys)]

    def entry(self, outcome: Outcome) -> Iterable[str]:
        records = self.job.records.of(outcome, as_json=False, time=self.timed)
        return [csv_line(record.values()) for record in records]


class TableView(View):
    shows_notes = shows_legend = False
    lists_costs = holds_errors = True

    def __init__(self, job: Job, several: bool) -> None:
        super().__init__(job, several)
        self.screen = Screen.detect(job.flags["color"], sys.stdout)

    @cached_property
    def table(self) -> BatchTable:
        width = self.screen.size[0] if self.screen.size else math.inf
        return self.job.table(time=self.timed, width=width)

    def head(self) -> Iterable[str]:
        return self.screen.text([self.table.head()])

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return self.screen.text(self.table.rows(outcome))

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return self.screen.text([[], self.table.summary(statuses)])


class GridView(TableView):
    """Each outcome drawn in full, with only the table's last line."""

    lists_costs = holds_errors = False

    def __init__(self, job: Job, several: bool) -> None:
        super().__init__(job, several)
        if self.screen.size:
            columns, lines = self.screen.size
            lines -= job.flags.get("lines_below", 0)  # kept free for a question
            self.screen = self.screen._replace(size=(columns, max(lines, 1)))
        self._has_stats = not job.flags.get("no_stats")
        self.shows_why = self.shows_legend = self._has_stats
        self.shows_notes = self._has_stats and not several

    def head(self) -> Iterable[str]:
        return ()

    def entry(self, outcome: Outcome) -> Iterable[str]:
        if outcome.error:
            return ()
        text = self.job.report(outcome, self.screen)
        if not self.several:
            return text
        title = [(printable(outcome.source), "bold underline")]
        return chain(self.screen.text([title]), text, ["\n"])

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        if self.several and self._has_stats:
            return self.screen.text([self.table.summary(statuses)])
        return ()


class RouteView(View):
    """For --print. Among several mazes, each line begins with the name and a tab."""

    shows_notes = shows_legend = False

    def entry(self, outcome: Outcome) -> Iterable[str]:
        if outcome.error or not outcome.result.path:
            return ()
        prefix = f"{printable(outcome.source)}\t" if self.several else ""
        lines = FORMS[self.job.flags["print"]](outcome.result)
        return (f"{prefix}{line}\n" for line in lines)

    def remark(self, outcome: Outcome) -> str | None:
        if outcome.status == "unsolvable":
            return "there is no path"
        if outcome.status == "partial":
            return "the route ends short of the goal"
        if outcome.result.rules.smooth and self.job.flags["print"] != "waypoints":
            return "this follows the grid; the smoothed route is --print waypoints"
        return None


class DistancesView(View):
    shows_notes = shows_legend = False

    def entry(self, outcome: Outcome) -> Iterable[str]:
        if outcome.error:
            return ()
        return map(csv_line, outcome.result.rows())


# Each is chosen by the flag of its name.
VIEWS = {
    "quiet": View,
    "json": JsonView,
    "csv": CsvView,
    "table": TableView,
    "grid": GridView,
    "print": RouteView,
    "distances": DistancesView,
}
