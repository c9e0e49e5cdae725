"""The entry point of `astar` and of `python -m astar_cli`."""

import gc
import sys


def main() -> None:
    # Imports make no garbage, and nor need any be swept at exit. Not looking saves a tenth of a
    # small run.
    gc.disable()
    try:
        from astar_cli.cli import run
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:  # Python would exit with 1, which here means "no path"
        print(f"astar: the installation is broken ({error!r}); install it again", file=sys.stderr)
        sys.exit(2)
    gc.freeze()
    gc.enable()
    status = run()
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
