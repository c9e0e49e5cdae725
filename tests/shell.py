"""Run `astar` as a real process, in pipes or on a terminal."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pyte
import pytest

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "astar_cli"]
UNSET = ("NO_COLOR", "COLUMNS", "LINES", "COLORTERM", "FORCE_COLOR", "PYTHONUNBUFFERED")
ENVIRONMENT = {k: v for k, v in os.environ.items() if k not in UNSET}
ENVIRONMENT |= {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"}

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals or terminals")

# A suite that is started with `&` or nohup ignores some signals, and its children would inherit
# that. A handler is not inherited.
for name in "SIGINT", "SIGQUIT", "SIGHUP", "SIGTSTP":
    if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def astar(*arguments, stdin="", env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ROOT, **options}
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        encoding="utf-8",
        env=ENVIRONMENT | (env or {}),
        timeout=60,
        check=False,
        **options,
    )
    assert "Traceback" not in result.stderr
    return result


def records(*arguments, **options):
    return [json.loads(line) for line in astar(*arguments, "--json", **options).stdout.splitlines()]


@contextmanager
def started(*arguments, cwd=ROOT, **options):
    """A running process in a group of its own, which is ended whatever the test does."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": ENVIRONMENT, **options}
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, cwd=cwd, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, 9)


@contextmanager
def on_terminal(*arguments, columns=80, env=None):
    """The process, and a function that reads its terminal up to some text or to the end."""
    import fcntl
    import pty
    import select
    import struct
    import termios

    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    seen = bytearray()

    def read(until=None, then=""):
        with suppress(OSError):  # how Linux says that the other side has closed
            while until is None or not re.search(f"(?s){re.escape(until)}.*{then}".encode(), seen):
                assert select.select([ours], [], [], 60)[0]
                if not (chunk := os.read(ours, 65536)):
                    break
                seen.extend(chunk)
        return seen.decode(errors="replace").replace("\r\n", "\n")

    try:
        with started(*arguments, env=ENVIRONMENT | (env or {}), **streams) as process:
            os.close(theirs)
            yield process, read
    finally:
        os.close(ours)


def terminal_output(*arguments, **options):
    with on_terminal(*arguments, **options) as (process, read):
        return read(), process.wait()


def screen_after(output, columns=80, lines=24):
    """What an emulated terminal shows once it has been sent `output`."""
    screen = pyte.Screen(columns, lines)
    pyte.Stream(screen).feed(output.replace("\n", "\r\n"))
    return screen


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Person:
    """Someone at an 80x24 terminal, who reads its screen and presses keys."""

    def __init__(self, process, terminal):
        self.process, self.terminal = process, terminal
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def highlighted(self):
        """The line and column of each character in reverse video."""
        lines = self.screen.buffer
        return [(y, x) for y in range(24) for x in range(80) if lines[y][x].reverse]

    @property
    def can_type_lines(self):
        """Whether the terminal echoes and edits lines, as a shell expects to find it."""
        import termios

        modes = termios.ECHO | termios.ICANON
        return termios.tcgetattr(self.terminal)[3] & modes == modes

    def sees(self, text):
        while text not in self.text:
            assert self._read(), self.text

    def presses(self, keys):
        """Wait until astar reads keys, since it discards those that were typed ahead."""
        eventually(lambda: not self.can_type_lines)
        os.write(self.terminal, keys.encode())

    def exit_status(self):
        while self._read():
            pass
        return self.process.wait()

    def _read(self):
        import select

        assert select.select([self.terminal], [], [], 30)[0], self.text
        try:
            data = os.read(self.terminal, 65536)
        except OSError:  # how Linux says that the other side has closed
            return False
        self._stream.feed(data)
        return bool(data)


@contextmanager
def person_running(*arguments, cwd, env=None, **streams):
    """A `Person` at the controlling terminal of a running `astar`, so that Ctrl-C works."""
    import fcntl
    import pty
    import struct
    import termios

    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    options = dict.fromkeys(("stdin", "stdout", "stderr"), theirs) | streams
    options["preexec_fn"] = lambda: fcntl.ioctl(theirs, termios.TIOCSCTTY, 0)
    try:
        with started(*arguments, cwd=cwd, env=ENVIRONMENT | (env or {}), **options) as process:
            os.close(theirs)
            yield Person(process, ours)
    finally:
        os.close(ours)
