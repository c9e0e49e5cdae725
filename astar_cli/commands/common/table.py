"""The table of a batch, with a row or a few for each input.

A table streams, so its columns are fixed, and the file's name is last so that it cannot shift them.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Generic

from astar_cli.commands.common.command import EXIT_STATUS, Outcome, Result
from astar_cli.errors import printable
from astar_cli.render.formatting import counted
from astar_cli.render.screen import BAD, GOOD, STRONG, WARNING, Line, Span, line_width, row

Fields = dict[str, str | Span]

_COLOUR_OF_EXIT_STATUS = (GOOD, WARNING, BAD)


class BatchTable(Generic[Result]):
    """A subclass names its `columns`, each with an alignment and a width, and fills them in."""

    columns: ClassVar[Mapping[str, str]]
    noun: ClassVar[str] = "maze"  # for an input
    # What an input with an error is called, in its row and in the summary.
    error_in_row: ClassVar[str] = "error"
    error_in_summary: ClassVar[str] = "failed"

    def __init__(self, more_columns: Mapping[str, str] = {}) -> None:
        self._columns = {**self.columns, **more_columns, "file": "<"}

    def fields(self, result: Result) -> Iterable[Fields]:
        """The fields of each row of a result. A `remark` goes after the file's name, or below."""
        raise NotImplementedError

    def head(self) -> Line:
        return row(list(self._columns), list(self._columns.values()), STRONG)

    def rows(self, outcome: Outcome[Result], width: float) -> Iterator[Line]:
        status = self.error_in_row if outcome.error else outcome.status
        colour = _COLOUR_OF_EXIT_STATUS[EXIT_STATUS[outcome.status]]
        common: Fields = {"file": printable(outcome.source), "status": (status, colour)}
        if maze := outcome.maze:
            common.update(size=f"{maze.rows}x{maze.cols}", format=maze.format)
        for own in [{}] if outcome.result is None else self.fields(outcome.result):
            fields = common | own
            line = row([fields.get(name, "") for name in self._columns], [*self._columns.values()])
            if own.get("remark"):
                remark = [(f"  ({own['remark']})", WARNING)]
                if line_width(line + remark) > width:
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
