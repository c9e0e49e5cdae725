"""Work through many inputs on several processes, and give the results in order.

Each worker has a pipe of its own. The standard pools share one, and so wait for ever if a worker is
killed halfway through writing to it.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from typing import Any, Generic, TypeVar

from astar_cli.errors import MazeError, reason
from astar_cli.jobs.inputs import chunks, file_size

Result = TypeVar("Result")


def in_processes(
    work: Callable[[str], Result], paths: Iterable[str], jobs: int, waiting: Callable[[], object]
) -> Generator[Result, None, None]:
    """`map(work, paths)` on `jobs` processes. Close it, or finish it, and none is left behind."""
    workers = [_Worker(work) for _ in range(jobs)]
    turns = cycle(workers)

    def hand_out(chunk: list[str]) -> Iterator[Result]:
        return (
            map(work, chunk) if file_size(chunk[0]) is None else next(turns).submit(chunk, waiting)
        )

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
        # Ctrl-C is the parent's to handle, and the worker inherits this from its first instant.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._pipe, theirs = multiprocessing.Pipe()
            self._process = multiprocessing.Process(target=_serve, args=(self._work, theirs))
            self._process.start()
            theirs.close()
        except OSError as error:
            raise MazeError(f"cannot start a worker: {reason(error)}; try a lower -j") from None
        finally:
            signal.signal(signal.SIGINT, handler)

    def _results(self, waiting: Callable[[], object]) -> Iterator[Result]:
        try:
            while not self._pipe.poll(0.1):
                waiting()
            results = self._pipe.recv()
        except (EOFError, OSError):
            raise MazeError("a worker process died, perhaps for lack of memory; try -j 1") from None
        yield from results


def _serve(work: Callable[[str], Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError, MemoryError):  # the parent reports the silence
        while True:
            pipe.send(list(map(work, pipe.recv())))


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(2)
