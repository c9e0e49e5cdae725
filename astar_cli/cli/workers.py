"""Work through many inputs on several processes, and give the results in order.

Each worker has a pipe of its own. The standard pools share one, and so wait for ever if a worker is
killed halfway through writing to it.
"""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from multiprocessing import resource_tracker
from typing import Any, Generic, TypeVar

from astar_cli.commands.common.inputs import chunks, file_size
from astar_cli.errors import MazeError, Message, reason
from astar_cli.options.output import Workers

POLL_SECONDS = 0.1

Result = TypeVar("Result")


def in_processes(
    work: Callable[[str], Result], paths: Iterable[str], jobs: int, waiting: Callable[[], object]
) -> Generator[Result, None, None]:
    """`map(work, paths)` on `jobs` processes. Close it, or finish it, and none is left behind.

    `waiting` is called now and then while the next result is not ready.
    """
    workers = [_Worker(work) for _ in range(jobs)]
    turns = cycle(workers)

    def hand_out(chunk: list[str]) -> Iterator[Result]:
        if file_size(chunk[0]) is None:  # stdin or a pipe, which only this process can read
            return map(work, chunk)
        return next(turns).submit(chunk, waiting)

    try:
        handed_out = map(hand_out, chunks(paths))
        window = deque(islice(handed_out, 2 * jobs))
        while window:
            yield from window.popleft()
            window.extend(islice(handed_out, 1))
    finally:
        for worker in workers:
            worker.stop()


class _Worker(Generic[Result]):
    """A process that starts when it is first given work."""

    def __init__(self, work: Callable[[str], Result]) -> None:
        self._work = work
        self._process: multiprocessing.Process | None = None

    def submit(self, chunk: list[str], waiting: Callable[[], object]) -> Iterator[Result]:
        """Send a chunk now. Its results are waited for only when they are read."""
        if self._process is None:
            self._start()
        with suppress(OSError):  # a dead worker is reported in its turn
            self._pipe.send(chunk)
        return self._results(waiting)

    def stop(self) -> None:
        if self._process and self._process.pid:
            self._process.kill()
            self._process.join()

    def _start(self) -> None:
        try:
            with _ctrl_c_blocked():
                self._pipe, theirs = multiprocessing.Pipe()
                self._process = multiprocessing.Process(target=_serve, args=(self._work, theirs))
                self._process.start()
                theirs.close()
        except OSError as error:
            advice = Message("try a lower {}", Workers.jobs)
            raise MazeError(f"cannot start a worker: {reason(error)}", advice) from None

    def _results(self, waiting: Callable[[], object]) -> Iterator[Result]:
        try:
            while not self._pipe.poll(POLL_SECONDS):
                waiting()
            results = self._pipe.recv()
        except (EOFError, OSError):
            advice = Message("try {}", Workers.jobs.set_to(1))
            raise MazeError("a worker process died, perhaps for lack of memory", advice) from None
        yield from results


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Make Ctrl-C wait until the block ends. A process started in it never gets that signal.

    Ignoring the signal would shield the child too, but the parent would lose it.
    """
    if sys.platform == "win32":
        yield
        return
    if multiprocessing.get_start_method() != "fork":
        resource_tracker.ensure_running()  # or starting the first worker would, and unblock SIGINT
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[str], Any], pipe: Any) -> None:
    """A worker's main function. Unless it was forked, it inherits none of the parent's settings."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError, MemoryError):  # the parent reports the silence
        while True:
            pipe.send([work(path) for path in pipe.recv()])


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(2)
