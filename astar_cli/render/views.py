"""The ways in which `solve` can print its outcomes. A new output is a class and a row in VIEWS."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from astar_cli.errors import printable
from astar_cli.render import records
from astar_cli.render.terminal.screen import Screen
from astar_cli.results import Outcome


class Settings(NamedTuple):
    color: str
    several: bool
    time: bool
    stats: bool
    all_steps: bool


class View:
    """Prints nothing. The others add text before, for and after the outcomes."""

    coloured = False
    explains = False  # whether it says why there is no path
    shows_notes = True  # if not, they go to stderr

    def __init__(self, settings: Settings) -> None:
        color, self.several, self.time, self.stats, self.all_steps = settings
        self.screen = Screen.detect(color) if self.coloured else Screen()

    def head(self) -> Iterable[str]:
        return ()

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return ()

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return ()


class JsonView(View):
    explains = True

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return [records.json_line(records.json_record(outcome, self.time))]


class CsvView(View):
    shows_notes = False

    def head(self) -> Iterable[str]:
        return [records.csv_line(records.CSV_KEYS)]

    def entry(self, outcome: Outcome) -> Iterable[str]:
        return [records.csv_line(records.csv_record(outcome, self.time).values())]


class TableView(View):
    coloured = True
    shows_notes = False

    def head(self) -> Iterable[str]:
        from astar_cli.render.terminal.tables import batch_head

        return self.screen.text([batch_head(self.time)])

    def entry(self, outcome: Outcome) -> Iterable[str]:
        from astar_cli.render.terminal.tables import batch_row

        return self.screen.text([batch_row(outcome, self.time)])

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        from astar_cli.render.terminal.tables import batch_count

        return self.screen.text([[], batch_count(statuses)])


class GridView(View):
    coloured = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.explains = self.shows_notes = settings.stats

    def entry(self, outcome: Outcome) -> Iterable[str]:
        from astar_cli.render.terminal.report import report

        if outcome.solution is None:
            return ()
        lines = report(outcome, self.screen, self.stats, self.all_steps, self.time)
        if self.several:
            return self.screen.text(
                chain([[(printable(outcome.source), "bold underline")]], lines, [[]])
            )
        return self.screen.text(lines)

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        from astar_cli.render.terminal.tables import batch_count

        return self.screen.text([batch_count(statuses)] if self.several and self.stats else [])


VIEWS = {"quiet": View, "json": JsonView, "csv": CsvView, "table": TableView, "grid": GridView}
