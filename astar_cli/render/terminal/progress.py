"""A line on stderr that says how far long work has got."""

from __future__ import annotations

import math
import os
import sys
from time import monotonic

PATIENCE, INTERVAL = 0.5, 0.1  # seconds before the first line, and between lines


class Progress:
    """Silent unless stderr is a terminal and the work has lasted. Leaving it clears the line."""

    def __init__(self, wanted: bool = True) -> None:
        self._began, self._width = monotonic(), 0
        on_terminal = wanted and sys.stderr is not None and sys.stderr.isatty()
        self._due = self._began + PATIENCE if on_terminal else math.inf

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, text: str) -> None:
        now = monotonic()
        if now >= self._due:
            self._due = now + INTERVAL
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            self._put(f"{text}, {now - self._began:.1f} s"[: columns - 1])

    def searching(self, expanded: int) -> None:
        self.show(f"searching: {expanded:,} cells expanded")

    def clear(self) -> None:
        """Make way for other output."""
        if self._width:
            self._put("")

    def _put(self, text: str) -> None:
        self._width = max(self._width, len(text))  # first, since Ctrl-C can come at any moment
        sys.stderr.write(f"\r{text:{self._width}}\r")
        sys.stderr.flush()
        self._width = len(text)
