"""Where input comes from: stdin, files, and the files beneath folders."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO

from astar_cli.errors import MazeError
from astar_cli.parsers import read_file
from astar_cli.parsers.source import read_limited

STDIN = "-"
EXPANDS_PATTERNS = os.name == "nt"  # elsewhere the shell has done it

# A chunk is enough work to be worth doing together, yet little enough to stream.
_CHUNK_FILES, _CHUNK_BYTES = 32, 1 << 16


def source_name(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def read_input(path: str) -> bytes:
    if path != STDIN:
        return read_file(path)
    if sys.stdin is None:
        raise MazeError("stdin is closed; name a file")
    return read_limited(sys.stdin.buffer)


def file_identity(path: str) -> tuple[int, int] | None:
    """What is the same for a file under any of its names, if it exists."""
    with suppress(OSError):
        found = _file_behind(sys.stdin) if path == STDIN else os.stat(path)
        return found and (found.st_dev, found.st_ino)
    return None


def expand(paths: Iterable[str]) -> Iterator[str]:
    """The paths, with each folder replaced by the files beneath it, sorted and not hidden.

    A folder that is empty or unreadable is left as it is, to be reported when it is read.
    """
    outputs = [file for stream in (sys.stdout, sys.stderr) if (file := _file_behind(stream))]
    for path in chain.from_iterable(map(_matches, paths)) if EXPANDS_PATTERNS else paths:
        files = _walk(path, outputs, ()) if path != STDIN and os.path.isdir(path) else iter(())
        yield next(files, path)
        yield from files


def file_size(path: str) -> int | None:
    """None for stdin and pipes, which may keep a reader waiting and only this process can read."""
    if path == STDIN or path.startswith(("/dev/fd/", "/dev/stdin")):
        return None
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_size if stat.S_ISREG(found.st_mode) else None


def chunks(paths: Iterable[str]) -> Iterator[list[str]]:
    """Runs of small files. A large one, or one that is no file, goes alone."""
    chunk: list[str] = []
    total = 0
    for path in paths:
        size = _CHUNK_BYTES + 1 if (size := file_size(path)) is None else size
        if chunk and (total + size > _CHUNK_BYTES or len(chunk) == _CHUNK_FILES):
            yield chunk
            chunk, total = [], 0
        chunk.append(path)
        total += size
    if chunk:
        yield chunk


def _matches(pattern: str) -> list[str]:
    from glob import glob

    expanded = os.path.expanduser(pattern)
    return (
        [pattern]
        if os.path.exists(pattern)
        else sorted(glob(expanded, recursive=True)) or [pattern]
    )


def _walk(folder: str, outputs: list[os.stat_result], ancestors: tuple[str, ...]) -> Iterator[str]:
    """Leaves out pipes and devices, which would hang the run, and the run's own `outputs`."""
    real = os.path.realpath(folder)
    try:
        names = [] if real in ancestors else sorted(os.listdir(folder))
    except OSError:
        yield folder
        return
    for path in (os.path.join(folder, name) for name in names if not name.startswith(".")):
        try:
            found = os.stat(path)
        except OSError:
            yield path
            continue
        if stat.S_ISDIR(found.st_mode):
            yield from _walk(path, outputs, (*ancestors, real))
        elif stat.S_ISREG(found.st_mode) and not any(os.path.samestat(found, o) for o in outputs):
            yield path


def _file_behind(stream: IO[str] | None) -> os.stat_result | None:
    with suppress(OSError):
        return os.fstat(stream.fileno()) if stream else None
    return None
