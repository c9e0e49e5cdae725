"""Where input comes from: stdin, files, and the files beneath folders."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from astar_cli.errors import MazeError, printable, reason
from astar_cli.options.reading import CONFIG_NAME
from astar_cli.parsers.signatures import COMPANION_SUFFIXES
from astar_cli.parsers.source import read_file, read_limited

STDIN = "-"
EXPANDS_PATTERNS = os.name == "nt"  # elsewhere the shell has done it

# A chunk is enough work to be worth doing together, yet little enough to stream.
_CHUNK_FILES = 32
_CHUNK_BYTES = 1 << 16

Identity = tuple[int, int]  # device and inode


def source_name(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def read_input(path: str) -> bytes:
    if path != STDIN:
        try:
            return read_file(path)
        except MazeError:
            if os.path.isdir(path):  # `expand` has found nothing in it
                raise MazeError("this folder has no files that can be read") from None
            raise
    if sys.stdin is None:
        raise MazeError("stdin is closed", "name a file")
    return read_limited(sys.stdin.buffer)


class Reader:
    """Reads inputs. One that can be read only once, such as stdin, is kept after a `peek`."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes | MazeError] = {}

    def read(self, path: str) -> bytes:
        if path not in self._kept:
            return read_input(path)
        kept = self._kept.pop(path)
        if isinstance(kept, MazeError):
            raise kept
        return kept

    def peek(self, path: str) -> bytes:
        """The input, or nothing if it cannot be read. That is reported by `read`."""
        found: bytes | MazeError
        try:
            found = self.read(path)
        except (MazeError, MemoryError) as error:
            found = MazeError(reason(error))
        if file_size(path) is None:
            self._kept[path] = found
        return found if isinstance(found, bytes) else b""


def file_identity(path: str) -> Identity | None:
    """What is the same for a file under any of its names, if it exists."""
    if path == STDIN:
        return _stream_identity(sys.stdin)
    try:
        return _identity(os.stat(path))
    except (OSError, ValueError):
        return None


def expand(paths: Sequence[str], config: str | None = None) -> list[str]:
    """The paths, with each folder replaced by the files beneath it, sorted and not hidden.

    Config files, a level's companions in a folder, and the run's own output are no inputs. A
    folder that is empty or unreadable is left as it is, to be reported when it is read.
    """
    if EXPANDS_PATTERNS:
        paths = [match for pattern in paths for match in _matches(pattern)]
    skipped = {_stream_identity(sys.stdout), _stream_identity(sys.stderr)}
    if config:
        skipped.add(file_identity(config))
    files = []
    for path in paths:
        if path != STDIN and os.path.isdir(path):
            files += list(_walk(path, skipped, ())) or [path]
        elif path != config and not _is_config(path):  # as when the shell has expanded levels/*
            files.append(path)
    if not files:
        raise MazeError(f"{printable(paths[0])} holds flags, not a maze", "name the maze beside it")
    return files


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
        size = file_size(path)
        if size is None:
            size = _CHUNK_BYTES + 1
        if chunk and (total + size > _CHUNK_BYTES or len(chunk) == _CHUNK_FILES):
            yield chunk
            chunk, total = [], 0
        chunk.append(path)
        total += size
    if chunk:
        yield chunk


def _is_config(path: str) -> bool:
    return path.endswith(CONFIG_NAME) and os.path.basename(path) == CONFIG_NAME


def _matches(pattern: str) -> list[str]:
    from glob import glob

    if os.path.exists(pattern):
        return [pattern]
    return sorted(glob(os.path.expanduser(pattern), recursive=True)) or [pattern]


def _walk(folder: str, skipped: set[Identity | None], ancestors: tuple[str, ...]) -> Iterator[str]:
    """The files beneath a folder, without pipes and devices, which would hang the run."""
    real = os.path.realpath(folder)
    if real in ancestors:  # a loop of symbolic links
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield folder
        return
    for name in names:
        if name.startswith(".") or name == CONFIG_NAME or name.endswith(COMPANION_SUFFIXES):
            continue
        path = os.path.join(folder, name)
        try:
            found = os.stat(path)
        except OSError:
            yield path
            continue
        if stat.S_ISDIR(found.st_mode):
            yield from _walk(path, skipped, (*ancestors, real))
        elif stat.S_ISREG(found.st_mode) and _identity(found) not in skipped:
            yield path


def _identity(status: os.stat_result) -> Identity:
    return status.st_dev, status.st_ino


def _stream_identity(stream: IO[str] | None) -> Identity | None:
    try:
        return _identity(os.fstat(stream.fileno())) if stream else None
    except OSError:
        return None
