"""What goes to stderr: notes, errors and the progress bar."""

from __future__ import annotations

import math
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError, printable
from astar_cli.model.appearance import SymbolMeaning, SymbolsInDoubt
from astar_cli.render.screen import (
    BAD,
    FAINT,
    STRONG,
    WARNING,
    Line,
    Screen,
    Span,
    is_terminal,
    plain_text,
    table,
    wrapped,
)

if TYPE_CHECKING:
    import rich.progress

MOST_SYMBOLS = 16
BAR_DELAY, BAR_INTERVAL = 0.5, 0.1  # seconds before the bar is first drawn, and between drawings

INDENT = "  "


def tell(message: str | MazeError, source: str | None = None, color: str = "auto") -> None:
    """Print a note or an error. If stderr is closed or full, only the exit status is left."""
    with suppress(OSError, AttributeError):
        screen = Screen.detect(color, sys.stderr) if sys.stderr.isatty() else Screen()
        sys.stderr.writelines(screen.text(_lines(message, source, screen)))
        sys.stderr.flush()


def _lines(message: str | MazeError, source: str | None, screen: Screen) -> Iterator[Line]:
    lead = "astar: " if source is None else f"astar: {printable(source)}: "
    if isinstance(message, str):
        yield from _paragraph(
            [(lead, FAINT), ("note: " if source else "", WARNING)], message, screen
        )
        return
    problem, *advice = message.clauses
    yield from _paragraph([(lead, f"bold {BAD}")], message.place + problem, screen)
    if screen.size and isinstance(message, SymbolsInDoubt):
        yield from _symbols_table(message.meanings)
        advice = list(message.advice)  # without the listing
    for piece in advice:
        yield from _paragraph([(INDENT, "")], piece, screen, STRONG)
    if screen.colours:
        for colour in dict.fromkeys(message.message.colours):
            yield [(2 * INDENT, ""), ("██", colour), (f" {colour}", "")]


def _paragraph(lead: Line, text: str, screen: Screen, style: str = "") -> Iterator[Line]:
    """The text after its lead. In a pipe it is one line, and a terminal breaks it between words."""
    if not screen.size:
        yield [*lead, (text, style)]
        return
    begin = plain_text(lead)
    first, *rest = wrapped(begin + text, screen.size[0], 2 * INDENT)
    if first.startswith(begin):
        yield [*lead, (first.removeprefix(begin), style)]
    else:  # a long name fills the line
        yield [(first, lead[0][1])]
    yield from ([(line, style)] for line in rest)


def _symbols_table(meanings: Sequence[SymbolMeaning]) -> Iterator[Line]:
    """Each symbol with its count and its meaning. In a long list, those in doubt come first."""
    if len(meanings) > MOST_SYMBOLS:
        meanings = sorted(meanings, key=lambda each: each.meaning is not None)
    rows: list[list[str | Span]] = [
        ["", f"'{printable(symbol)}'", f"{cells:,}", meaning or ("?", f"bold {WARNING}")]
        for symbol, cells, meaning in meanings[:MOST_SYMBOLS]
    ]
    yield from table(("", "symbol", "cells", "meaning"), "<<><", rows)
    if len(meanings) > MOST_SYMBOLS:
        yield [(f"  and {len(meanings) - MOST_SYMBOLS:,} more", FAINT)]


class Messages:
    """What a batch says. An error or a note that several inputs share is told once.

    With `groups_errors`, stdout says which inputs failed, so stderr need not name each.
    Without it each is named with its problem, and only the advice is not repeated.
    """

    def __init__(self, color: str, groups_errors: bool) -> None:
        self._color, self._groups_errors = color, groups_errors
        # Each error with its sources: those not yet told, and those that have come again since.
        self._new: dict[Hashable, tuple[MazeError | str, list[str]]] = {}
        self._told: dict[Hashable, tuple[str | None, list[str]]] = {}
        self._errors_seen: set[Sequence[str]] = set()
        self._sources_by_note: dict[str, list[str]] = {}

    def add(
        self, source: str, error: MazeError | None, remark: str | None, notes: Iterable[str]
    ) -> None:
        for note in notes:
            self._sources_by_note.setdefault(note, []).append(source)
        if remark:
            self._new.setdefault((remark, source), (remark, [source]))
        if error is None:
            return
        is_shared = self._groups_errors or error.source is not None
        if not is_shared and error.clauses in self._errors_seen:
            error = MazeError(error.place + error.problem)
        self._errors_seen.add(error.clauses)
        key = error.source, error.problem, error.advice, None if is_shared else source
        if key in self._told:
            self._told[key][1].append(source)
        else:
            self._new.setdefault(key, (error, []))[1].append(source)

    def tell_new_errors(self) -> None:
        for key, (error, sources) in self._new.items():
            # An error that names a file, as one of astar.toml does, is no fault of these inputs.
            names_its_file = isinstance(error, MazeError) and error.source is not None
            tell(error, None if names_its_file else _named(sources), self._color)
            self._told[key] = None if names_its_file else sources[0], []
        self._new.clear()

    def tell_the_rest(self) -> None:
        self.tell_new_errors()
        for first, later in self._told.values():
            if first is not None and later:
                tell(MazeError(f"the same error as {printable(first)}"), _named(later), self._color)
        for note, sources in self._sources_by_note.items():
            tell(note, _named(sources), self._color)


def _named(sources: Sequence[str]) -> str:
    first, *others = sources
    return f"{first} and {len(others):,} more" if others else first


class Progress:
    """A progress bar, drawn only on a terminal and for slow work. Leaving the `with` clears it."""

    def __init__(self, color: str = "auto", wanted: bool = True) -> None:
        self._began, self._color = monotonic(), color
        self._due = self._began + BAR_DELAY if wanted and is_terminal(sys.stderr) else math.inf
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    @property
    def is_shown(self) -> bool:
        return self._bar is not None

    def show(self, done: int, what: str, total: int | None = None) -> None:
        """Report how much is done, as in 3 of 10 "files"."""
        now = monotonic()
        if now < self._due:
            return
        self._due = now + BAR_INTERVAL
        counts = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        self._draw(f"{counts} {what}, {now - self._began:.1f} s", done, total)

    def _draw(self, text: str, done: int, total: int | None) -> None:
        from astar_cli.render.atomic import deferred_signals

        bar = self._bar = self._bar or self._new_bar()
        with deferred_signals():
            for earlier in bar.task_ids:
                bar.remove_task(earlier)
            bar.add_task(text, total=total, completed=done)
            bar.start()
            bar.console.show_cursor()  # so that no signal can leave it hidden

    def clear(self) -> None:
        """Erase the bar, to make way for other output."""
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
