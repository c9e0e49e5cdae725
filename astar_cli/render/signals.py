"""Let output that must not be left half done finish, or be undone, before a signal acts."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGTSTP")
_USUAL = (signal.SIG_DFL, signal.default_int_handler)  # any other handler is the caller's business


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Hold back what would end or suspend the process until the block is left. Gives those held."""
    held: list[int] = []
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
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
