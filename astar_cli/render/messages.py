"""What goes to stderr: notes and errors, in colour on a terminal."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError, printable
from astar_cli.render.atomic import deferred_signals
from astar_cli.render.screen import Line, Screen, is_terminal, table
from astar_cli.render.theme import BAD, FAINT, STRONG, WARNING

if TYPE_CHECKING:
    import rich.progress

MOST_SYMBOLS = 16


def tell(message: str | MazeError, source: str | None = None, color: str = "auto") -> None:
    """A note or an error. If stderr is closed or full, the exit status must speak for itself."""
    with suppress(OSError, AttributeError):
        screen = Screen.detect(color, sys.stderr) if sys.stderr.isatty() else Screen()
        sys.stderr.writelines(screen.text(_lines(message, source, screen)))
        sys.stderr.flush()


def _lines(message: str | MazeError, source: str | None, screen: Screen) -> Iterator[Line]:
    lead = "astar: " if source is None else f"astar: {printable(source)}: "
    if isinstance(message, str):
        yield [(lead, FAINT), ("note: " if source else "", WARNING), (message, "")]
    elif screen.size and message.symbols and message.advice:
        yield [(lead, f"bold {BAD}"), ("these symbols are in doubt", "")]
        yield from _symbols(message)
    else:
        # A long error gives its advice a line of its own, so that no flag is cut in two.
        is_long = screen.size and len(f"{lead}{message.message}") > screen.size[0]
        cause, *advice = re.split("; (?=[a-z])", message.message) if is_long else [message.message]
        yield [(lead, f"bold {BAD}"), (cause, "")]
        yield from ([(f"  {part}", STRONG)] for part in advice)


def _symbols(error: MazeError) -> Iterator[Line]:
    shown, more = error.symbols[:MOST_SYMBOLS], len(error.symbols) - MOST_SYMBOLS
    rows = [["", f"'{printable(symbol)}'", f"{cells:,}"] for symbol, cells in shown]
    yield from table(("", "symbol", "cells"), "<<>", rows)
    if more > 0:
        yield [(f"  and {more:,} more", FAINT)]
    yield [(str(error.advice), STRONG)]


PATIENCE, INTERVAL = 0.5, 0.1  # seconds before the bar is first drawn, and between drawings


class Progress:
    """Silent unless stderr is a terminal and the work has lasted. Leaving it clears the bar."""

    def __init__(self, color: str = "auto", wanted: bool = True) -> None:
        self._began, self._color = monotonic(), color
        self._due = self._began + PATIENCE if wanted and is_terminal(sys.stderr) else math.inf
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    @property
    def is_shown(self) -> bool:
        return self._bar is not None

    def show(self, done: int, what: str, total: int | None = None) -> None:
        """Say that `done` of `what` are behind, as in 3 of 10 "files"."""
        now = monotonic()
        if now < self._due:
            return
        self._due = now + INTERVAL
        counts = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        self._draw(f"{counts} {what}, {now - self._began:.1f} s", done, total)

    def _draw(self, text: str, done: int, total: int | None) -> None:
        bar = self._bar = self._bar or self._new_bar()
        with deferred_signals():
            for earlier in bar.task_ids:
                bar.remove_task(earlier)
            bar.add_task(text, total=total, completed=done)
            bar.start()
            bar.console.show_cursor()  # so that no signal can leave it hidden

    def clear(self) -> None:
        """Make way for other output."""
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _new_bar(self) -> rich.progress.Progress:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        coloured = Screen.detect(self._color, sys.stderr).colours is not None
        return Progress(
            BarColumn(bar_width=30),
            TaskProgressColumn(),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True, no_color=not coloured),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
