"""The entry point of `astar` and of `python -m astar_cli`."""

import gc
import sys


def run() -> int:
    gc.set_threshold(50_000)  # collecting garbage during the imports is a tenth of a small run
    try:
        from astar_cli.cli import main as cli
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # Python would exit with 1, which here means "no path"
        print(f"astar: the installation is broken ({error!r}); install it again", file=sys.stderr)
        return 2
    return cli.run()


def main() -> None:
    status = run()
    gc.freeze()  # spares the exit a last collection of every object
    sys.exit(status)


if __name__ == "__main__":
    main()
