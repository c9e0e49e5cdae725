"""What asking needs of a terminal: single key presses, and a page that is redrawn in place."""

import os
import re
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from astar_cli.render.screen import Line, Screen, is_terminal, width_of, write

# Each sequence that a terminal, or the Windows console, sends for a key that has a name.
_KEY_NAMES = {
    **dict.fromkeys(("\x1b[A", "\x1bOA", "\xe0H", "\0H"), "up"),
    **dict.fromkeys(("\x1b[B", "\x1bOB", "\xe0P", "\0P"), "down"),
    **dict.fromkeys(("\x1b[C", "\x1bOC", "\xe0M", "\0M"), "right"),
    **dict.fromkeys(("\x1b[D", "\x1bOD", "\xe0K", "\0K"), "left"),
    **dict.fromkeys(("\r", "\n"), "enter"),
    **dict.fromkeys(("\x7f", "\b"), "backspace"),
    "\x1b": "escape",
    "\t": "tab",
}
# Keys that are pasted, or sent over a slow line, arrive together.
_ONE_KEY = re.compile(r"(?s)\x1b(?:\[[0-9;]*|O)[@-~]|[\0\xe0]?.")

# While Click waits for a key the terminal is raw, so Ctrl-\ and Ctrl-Z are only characters.
if sys.platform == "win32":
    _SIGNALS, _SIGNAL_KEYS = [signal.SIGTERM], {}
else:
    _SIGNALS = [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP]
    _SIGNAL_KEYS = {"\x1c": signal.SIGQUIT, "\x1a": signal.SIGTSTP}


class _Signalled(BaseException):
    """A signal, as an exception on which Click restores the terminal."""


def is_in_foreground() -> bool:
    """A background job would be stopped as soon as it touched the terminal."""
    if sys.platform == "win32":
        return True
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:  # it is not the controlling terminal, so there is no job control
        return True


class Terminal:
    """The keyboard, and the lines below the cursor."""

    def __init__(self, color: str) -> None:
        self._color = color
        self._typed: deque[str] = deque()
        self._lines_shown = 0

    @property
    def screen(self) -> Screen:
        return Screen.detect(self._color, sys.stdout)

    @property
    def size(self) -> tuple[int, int]:
        """The columns and lines that a page may use."""
        columns, lines = self.screen.size or (80, 24)
        return columns - 1, lines - 1

    @contextmanager
    def erasing(self) -> Iterator[None]:
        """Erase the last page at the end."""
        try:
            yield
        finally:
            with suppress(OSError):
                self.show([])

    def show(self, page: Sequence[Line]) -> None:
        """Replace the last page. Long lines are cut, since a wrapped one could not be erased."""
        screen = self.screen
        columns, lines = self.size
        erase = ""
        if is_terminal(sys.stdout):
            if self._lines_shown:
                erase = f"\r\x1b[{self._lines_shown}A\x1b[J"
            if screen.colours is None:  # a highlight is needed even so
                page = [[(text, _monochrome(style)) for text, style in line] for line in page]
                screen = Screen("standard")
        page = [_cut(line, columns) for line in page[-lines:]]
        write([erase, *screen.text(page)])
        self._lines_shown = len(page)

    def read_key(self) -> str:
        """A character, a name such as "left", or "" when the page must be shown again.

        Raises EOFError at the end of input.
        """
        if not self._typed:
            try:
                self._typed.extend(_read_keys())
            except _Signalled as signalled:
                return self._send(os.getpid(), *signalled.args)
        key = self._typed.popleft()
        if key in _SIGNAL_KEYS:
            return self._send(0, _SIGNAL_KEYS[key])  # to the whole job, as the terminal would
        return _KEY_NAMES.get(key, key)

    def _send(self, process: int, number: int) -> str:
        """Erase the page, and let a signal act. This returns once a stopped job goes on."""
        with suppress(OSError):
            self.show([])
        os.kill(process, number)
        return ""


def _read_keys() -> list[str]:
    def interrupt(number: int, _frame: object) -> None:
        raise _Signalled(number)

    caught = [number for number in _SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in caught:
            signal.signal(number, interrupt)
        typed = click.getchar()
    except OSError:  # the terminal has hung up
        typed = ""
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
    if not typed:
        raise EOFError
    return _ONE_KEY.findall(typed)


def _monochrome(style: str) -> str:
    return "reverse" if "reverse" in style else ""


def _cut(line: Line, columns: int) -> Line:
    spans = []
    for text, style in line:
        text = text[:columns]
        while width_of(text) > columns:
            text = text[:-1]
        spans.append((text, style))
        columns -= width_of(text)
    return spans
