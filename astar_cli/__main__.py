"""The entry point of `astar` and of `python -m astar_cli`."""

import atexit
import gc
import os
import sys


def run() -> int:
    gc.set_threshold(50_000)  # looking for garbage among the imports is a tenth of a small run
    try:
        from astar_cli import cli
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # Python would exit with 1, which here means "no path"
        print(f"astar: the installation is broken ({error!r}); install it again", file=sys.stderr)
        return 2
    return cli.run()


def main() -> None:
    """Run, and exit without freeing each object in turn. All output has been flushed by then."""
    status = run()
    atexit._run_exitfuncs()
    os._exit(status)


if __name__ == "__main__":
    main()
