"""Let output that must not be left half done finish, or be undone, before a signal acts."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Ctrl-C is not among them, since Python already turns it into an exception.
_NAMES = ("SIGHUP", "SIGQUIT", "SIGTERM", "SIGTSTP")


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Hold back what would end or suspend the process until the block is left. Gives those held."""
    held: list[int] = []
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    may_handle = threading.current_thread() is threading.main_thread()
    numbers = [n for n in numbers if may_handle and signal.getsignal(n) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, _: held.append(number))
    try:
        yield held
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        for number in dict.fromkeys(held):
            signal.raise_signal(number)
