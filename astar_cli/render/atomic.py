"""Output that must not be left half done: files written whole, and signals deferred until then."""

import errno
import os
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_SIGNALS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGTSTP")
_USUAL = (signal.SIG_DFL, signal.default_int_handler)  # any other handler is the caller's business


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Defer the signals that would end or suspend the process. Yields the list of those held."""
    held: list[int] = []
    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    may_handle = threading.current_thread() is threading.main_thread()
    handlers = {
        number: signal.signal(number, lambda number, _: held.append(number))
        for number in numbers
        if may_handle and signal.getsignal(number) in _USUAL
    }
    try:
        yield held
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in dict.fromkeys(held):
            signal.raise_signal(number)


def write_file(path: str, data: bytes) -> None:
    """Make a file, or replace in one step an ordinary file that may be written."""
    mode = None
    with suppress(FileNotFoundError):
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode):
            raise OSError(errno.EEXIST, "it is a folder, a pipe or a device, and not a file")
        if not (mode & _WRITABLE and os.access(path, os.W_OK)):  # root has access to anything
            raise OSError(errno.EACCES, "it is read-only")
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".astar-{os.urandom(6).hex()}")
    with deferred_signals():
        try:
            with open(draft, "xb") as stream:
                stream.write(data)
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            os.replace(draft, target)
        finally:
            with suppress(OSError):
                os.remove(draft)
