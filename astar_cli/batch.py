"""Work through many inputs on several processes, and give the results in order."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from astar_cli.errors import MazeError
from astar_cli.inputs import STDIN

Result = TypeVar("Result")

# A chunk is enough work to be worth sending to another process, yet little enough to stream.
_CHUNK_FILES, _CHUNK_BYTES = 32, 1 << 16


def in_processes(
    work: Callable[[str], Result], paths: Iterable[str], jobs: int, waiting: Callable[[], object]
) -> Generator[Result, None, None]:
    """`map(work, paths)` on `jobs` processes. Close it, or finish it, and none is left behind."""
    pool = ProcessPoolExecutor(jobs, initializer=_become_worker)

    def submit(chunk: list[str]) -> tuple[list[str], Future[list[Result]] | None]:
        return chunk, pool.submit(_work_through, work, chunk) if _size(chunk[0]) >= 0 else None

    try:
        submitted = map(submit, _chunks(paths))
        window = deque(islice(submitted, 3 * jobs))
        while window:
            chunk, future = window.popleft()
            while future and not wait([future], timeout=0.1).done:
                waiting()
            yield from future.result() if future else map(work, chunk)
            window.extend(islice(submitted, 1))
    except BrokenExecutor:
        raise MazeError("a worker process died, perhaps for lack of memory; try -j 1") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _size(path: str) -> int:
    """A file's size, or -1 for stdin and pipes, which only this process can read."""
    shared = (
        path != STDIN and not path.startswith(("/dev/fd/", "/dev/stdin")) and os.path.isfile(path)
    )
    return os.path.getsize(path) if shared else -1


def _chunks(paths: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    total = 0
    for path in paths:
        size = _size(path)
        if chunk and (
            size < 0 or total < 0 or total + size > _CHUNK_BYTES or len(chunk) == _CHUNK_FILES
        ):
            yield chunk
            chunk, total = [], 0
        chunk.append(path)
        total += size
    if chunk:
        yield chunk


def _work_through(work: Callable[[str], Result], paths: list[str]) -> list[Result]:
    return list(map(work, paths))


def _become_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(2)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
