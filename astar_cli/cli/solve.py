"""`astar solve`"""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain, islice
from typing import Any

import click

from astar_cli import batch
from astar_cli.cli import options
from astar_cli.examine import STDIN, Request, examine
from astar_cli.render.progress import Progress
from astar_cli.render.records import asides
from astar_cli.render.screen import tell, write
from astar_cli.render.views import VIEWS, Settings, View
from astar_cli.solution import Outcome

_DRAWING_FLAGS = ("no_stats", "all_steps", "show", "animate")

Printed = tuple[str, Iterable[str], list[str]]  # a status, and the text for stdout and for stderr


@click.command(short_help="Solve mazes, and draw them or list the results.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=options.PATH)
@options.reading
@options.searching
@options.as_records
@click.option("-q", "--quiet", is_flag=True, help="Answer by the exit status alone.")
@click.option("--grid", is_flag=True, help="Draw every maze, however many there are.")
@click.option("--table", is_flag=True, help="Print a line a maze, however few there are.")
@click.option("--no-stats", is_flag=True, help="Print the grid alone.")
@click.option("--all-steps", is_flag=True, help="Print every row of the G/H/F table.")
@click.option("--time", is_flag=True, help="Add the search time.")
@click.option(
    "--show",
    type=click.Choice(["g", "h", "f", "explored"]),
    help="Write a figure in, or shade, each cell reached.",
)
@click.option("--animate", is_flag=True, help="Play the search on the terminal.")
@click.option(
    "--speed", type=float, metavar="TIMES", help="How fast --animate plays: 2 is twice as fast."
)
@click.option(
    "--save", type=options.PATH, metavar="FILE", help="Draw the result in a .png or .svg file too."
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Processes for a batch.",
)
@options.color
def solve(paths: tuple[str, ...], jobs: int, **given: Any) -> int:
    """Solve the mazes in files, folders or stdin. One is drawn; several give a table.

    \b
    Examples:
      astar solve maze.txt
      astar solve grid.csv --start 0,0 --goal bottom-right -c 8
      astar solve maze.txt --show f -H manhattan
      astar solve maze.png --save solved.png
      astar solve mazes/ --csv -j 4 > results.csv

    Exit status: 0 solved, 1 no path, 2 bad input; in a batch, the highest.
    """
    request = options.request(given)
    found = batch.expand(paths or [options.piped_input()])
    first = list(islice(found, 2))
    view = _choose_view(given, several=len(first) > 1)
    _check_extras(given, first)
    request = request._replace(explain=view.explains or bool(given["save"]), show=given["show"])
    statuses: Counter[str] = Counter()
    with Progress(wanted=not given["quiet"]) as progress, ExitStack() as cleanup:

        def tick(_: int = 0) -> None:
            progress.show(f"solving: {statuses.total():,} mazes done")

        results: Iterable[Printed]
        if not view.several:
            results = _solve_one(first[0], request, view, given, progress)
        elif jobs == 1:
            results = (_printed(view, examine(path, request, tick)) for path in chain(first, found))
        else:
            work = partial(_solve_in_worker, request, view)
            results = cleanup.enter_context(
                closing(batch.in_processes(work, chain(first, found), jobs, tick))
            )
        write(view.head())
        for status, text, messages in results:
            statuses[status] += 1
            progress.clear()
            write(text)
            for message in messages:
                tell(message)
            if view.several:
                tick()
    write(view.foot(statuses))
    return max(options.EXIT_STATUS[status] for status in statuses)


def _printed(view: View, outcome: Outcome) -> Printed:
    return outcome.status, view.entry(outcome), asides(outcome, with_notes=not view.shows_notes)


def _solve_in_worker(request: Request, view: View, path: str) -> Printed:
    status, text, messages = _printed(view, examine(path, request))
    return status, ["".join(text)], messages


def _solve_one(
    path: str, request: Request, view: View, given: dict[str, Any], progress: Progress
) -> Iterator[Printed]:
    outcome = examine(path, request, progress.searching)
    progress.clear()
    if outcome.solution is None:
        yield _printed(view, outcome)
        return
    if given["animate"] and view.screen.size:
        from astar_cli.animate import play

        play(outcome.solution, view.screen, given["speed"] or 1)
    bare = given["no_stats"] and not given["show"]  # so that it can be piped back in
    yield _printed(view, outcome._replace(why=None, exploration=None) if bare else outcome)
    if given["save"]:
        from astar_cli.render.picture import save_picture
        from astar_cli.render.scene import Scene

        save_picture(Scene.of(outcome), given["save"])


def _choose_view(given: dict[str, Any], several: bool) -> View:
    """The view that the flags ask for. A flag that it would ignore is refused."""
    drawing = [
        name for name in _DRAWING_FLAGS if given[name] and not (name == "show" and given["save"])
    ]
    name = options.only_one(given, *VIEWS) or ("table" if several and not drawing else "grid")
    if drawing and name != "grid":
        raise click.UsageError(
            f"{options.flag(drawing[0])} is for the drawn grid, which --{name} does not print"
        )
    options.only_one(given, "no_stats", "all_steps")
    options.only_one(given, "no_stats", "quiet", "time")
    return VIEWS[name](
        Settings(given["color"], several, given["time"], not given["no_stats"], given["all_steps"])
    )


def _check_extras(given: dict[str, Any], paths: list[str]) -> None:
    for name in ("animate", "save"):
        if given[name] and len(paths) > 1:
            raise click.UsageError(f"--{name} takes one maze, not several")
    if given["speed"] is not None and not (given["animate"] and 0.001 <= given["speed"] <= 1000):
        raise click.UsageError("--speed goes with --animate, and is from 0.001 to 1000")
    if (target := given["save"]) is not None:
        if not target.lower().endswith((".png", ".svg")):
            raise click.UsageError("--save writes a .png or an .svg file; end the name with one")
        with suppress(OSError):
            source = os.fstat(sys.stdin.fileno()) if paths[0] == STDIN else os.stat(paths[0])
            if os.path.samestat(source, os.stat(target)):
                raise click.UsageError("--save would write over the input; choose another name")
