"""Many inputs: find them, and work through them in order, in one process or several."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from astar_cli.errors import MazeError

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")

# A chunk is enough work to be worth sending to another process, yet little enough to stream.
_CHUNK_FILES, _CHUNK_BYTES = 32, 1 << 16


def expand(paths: Iterable[str]) -> Iterator[str]:
    """The paths, with each folder replaced by the files beneath it, sorted and not hidden.

    A folder that is empty or unreadable is left as it is, to be reported when it is read.
    """
    for path in paths:
        files = _walk(path, ()) if os.path.isdir(path) and path != "-" else iter(())
        yield next(files, path)
        yield from files


def _walk(folder: str, ancestors: tuple[str, ...]) -> Iterator[str]:
    real = os.path.realpath(folder)
    if real in ancestors:
        return
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        yield folder
        return
    for name in names:
        path = os.path.join(folder, name)
        if os.path.isfile(path) or not os.path.exists(path):  # a pipe or device would hang the run
            yield path
        elif os.path.isdir(path):
            yield from _walk(path, (*ancestors, real))


def in_processes(
    work: Callable[[str], Result], paths: Iterable[str], jobs: int, waiting: Callable[[], object]
) -> Generator[Result, None, None]:
    """`map(work, paths)` on `jobs` processes. Close it, or finish it, and none is left behind."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait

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
        path != "-" and not path.startswith(("/dev/fd/", "/dev/stdin")) and os.path.isfile(path)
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
    import multiprocessing
    import signal
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(2)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
