"""What goes to stderr: notes and errors, in colour on a terminal."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from astar_cli.errors import MazeError, printable
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.theme import BAD, FAINT, STRONG, WARNING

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
        is_long = screen.size and len(f"{lead}{message}") > screen.size[0]
        cause, *advice = re.split("; (?=[a-z])", str(message)) if is_long else [str(message)]
        yield [(lead, f"bold {BAD}"), (cause, "")]
        yield from ([(f"  {part}", STRONG)] for part in advice)


def _symbols(error: MazeError) -> Iterator[Line]:
    from astar_cli.render.terminal.columns import table

    shown, more = error.symbols[:MOST_SYMBOLS], len(error.symbols) - MOST_SYMBOLS
    rows = [["", f"'{printable(symbol)}'", f"{cells:,}"] for symbol, cells in shown]
    yield from table(("", "symbol", "cells"), "<<>", rows)
    if more > 0:
        yield [(f"  and {more:,} more", FAINT)]
    yield [(str(error.advice), STRONG)]
