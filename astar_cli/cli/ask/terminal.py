"""What asking needs of a terminal: single key presses, and a page that is redrawn in place."""

import codecs
import os
import re
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from astar_cli.render.screen import Line, Screen, is_terminal, width_of, write

if sys.platform != "win32":
    import termios
    import tty

# Each sequence that a terminal, or the Windows console, sends for a key that has a name.
_KEY_NAMES = {
    **dict.fromkeys(("\x1b[A", "\x1bOA", "\xe0H"), "up"),
    **dict.fromkeys(("\x1b[B", "\x1bOB", "\xe0P"), "down"),
    **dict.fromkeys(("\x1b[C", "\x1bOC", "\xe0M"), "right"),
    **dict.fromkeys(("\x1b[D", "\x1bOD", "\xe0K"), "left"),
    **dict.fromkeys(("\r", "\n"), "enter"),
    **dict.fromkeys(("\x7f", "\b"), "backspace"),
    "\x1b": "escape",
    "\t": "tab",
}
_ONE_KEY = re.compile(r"(?s)\x1b(?:\[[0-9;]*|O)[@-~]|.")
_END_OF_INPUT = ("\x04", "\0")  # Linux gives \0 for a Ctrl-D that was typed ahead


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
        self._decode = codecs.getincrementaldecoder(sys.stdin.encoding)("replace").decode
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
    def listening(self) -> Iterator[None]:
        """Take keys as they are pressed, without echo. The page is erased at the end."""
        saved = None if sys.platform == "win32" else termios.tcgetattr(sys.stdin)
        try:
            _stop_line_editing()
            yield
        finally:
            if saved is not None:
                with suppress(termios.error):  # the terminal may be gone
                    termios.tcsetattr(sys.stdin, termios.TCSANOW, saved)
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
        """A character, or a name such as "left" or "enter". Raises EOFError at the end of input."""
        while not self._typed:
            self._typed.extend(self._read_keys())
        key = self._typed.popleft()
        if key in _END_OF_INPUT:
            raise EOFError
        return _KEY_NAMES.get(key, key)

    def _read_keys(self) -> list[str]:
        if sys.platform == "win32":
            return [click.getchar()]
        try:
            _stop_line_editing()  # again, since a shell turns it back on after Ctrl-Z
            data = os.read(sys.stdin.fileno(), 1024)
        except (OSError, termios.error):  # the terminal has hung up
            data = b""
        if not data:
            raise EOFError
        return _ONE_KEY.findall(self._decode(data))


def _stop_line_editing() -> None:
    """Click's `getchar` does this too, but throws away the keys that were typed ahead."""
    if sys.platform != "win32":
        tty.setcbreak(sys.stdin, termios.TCSANOW)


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
