"""A table of many inputs, a row or a few each.

It streams, so its columns are fixed, and the file's name is last so that no name can break them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from astar_cli.errors import printable
from astar_cli.render.figures import counted
from astar_cli.render.terminal.columns import line_width, row
from astar_cli.render.terminal.screen import Line, Span
from astar_cli.render.theme import BAD, GOOD, STRONG, WARNING
from astar_cli.results import EXIT_STATUS, Outcome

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
