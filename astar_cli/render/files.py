"""Write a file whole or not at all."""

import errno
import os
import stat
from contextlib import suppress

from astar_cli.render.signals import deferred_signals

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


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
