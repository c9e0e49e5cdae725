"""A bar on stderr that says how far long work has got."""

from __future__ import annotations

import math
import sys
from time import monotonic
from typing import TYPE_CHECKING

from astar_cli.render.terminal.screen import Screen, is_terminal

if TYPE_CHECKING:
    import rich.progress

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
        from astar_cli.render.signals import deferred_signals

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
