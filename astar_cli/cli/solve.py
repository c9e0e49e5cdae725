"""`astar solve`"""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from typing import Any

import click

from astar_cli.cli import options, presentation
from astar_cli.cli.presentation import Presentation
from astar_cli.errors import MazeError
from astar_cli.jobs.inputs import expand
from astar_cli.jobs.solve import Request, solve_file
from astar_cli.render.records import asides
from astar_cli.render.terminal.progress import Progress
from astar_cli.render.terminal.screen import tell, write
from astar_cli.render.views import View
from astar_cli.results import Outcome

Printed = tuple[str, Iterable[str], list[str]]  # a status, and the text for stdout and for stderr


@click.command(short_help="Solve mazes, and draw them or list the results.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=options.PATH)
@options.reading
@options.searching
@presentation.flags
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Processes for a batch.",
)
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
    found = expand(paths or [options.piped_input()])
    first = list(islice(found, 2))
    shown = presentation.choose(given, first)
    view, inputs = shown.view, chain(first, found)
    request = request._replace(explain=view.explains or bool(shown.save), show=shown.show)
    statuses: Counter[str] = Counter()
    with Progress(wanted=not given["quiet"]) as progress, ExitStack() as cleanup:

        def tick(_: int = 0) -> None:
            progress.show(f"solving: {statuses.total():,} mazes done")

        results: Iterable[Printed]
        if not view.several:
            results = [_printed(view, _solve_one(first[0], request, shown, progress))]
        elif jobs == 1:
            results = (_printed(view, solve_file(path, request, tick)) for path in inputs)
        else:
            from astar_cli.jobs.batch import in_processes

            work = partial(_solve_in_worker, request, view)
            results = cleanup.enter_context(closing(in_processes(work, inputs, jobs, tick)))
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
    status, text, messages = _printed(view, solve_file(path, request))
    return status, ["".join(text)], messages


def _solve_one(path: str, request: Request, shown: Presentation, progress: Progress) -> Outcome:
    """Solve a lone maze, and save and play it as asked."""
    outcome = solve_file(path, request, progress.searching)
    progress.clear()
    if outcome.solution is None:
        return outcome
    if shown.save:
        from astar_cli.render.pictures.save import save_picture
        from astar_cli.render.scene import Scene

        try:
            save_picture(Scene.of(outcome), shown.save)
        except MazeError as error:
            return Outcome(outcome.source, outcome.maze, error=str(error))
    if shown.speed and shown.view.screen.size:
        from astar_cli.jobs.animate import play

        figure = outcome.exploration.figure if outcome.exploration else None
        play(outcome.solution, shown.view.screen, shown.speed, figure)
    if shown.show or shown.view.explains:
        return outcome
    return outcome._replace(why=None, exploration=None)  # they were only for the picture
