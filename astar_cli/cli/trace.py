"""`astar trace`"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

import astar_cli
from astar_cli.cli import help, options
from astar_cli.cli.options import Given
from astar_cli.cli.runner import Runner
from astar_cli.jobs.batch import Searching, maze_tasks
from astar_cli.jobs.output import Output
from astar_cli.jobs.trace import Trace
from astar_cli.maze import Maze
from astar_cli.render import records
from astar_cli.render.terminal.reports.trace import ending, step_lines
from astar_cli.render.terminal.screen import Screen
from astar_cli.rules import SearchFlags


@help.command(
    "List the search step by step.",
    examples="""
    astar trace maze.txt --limit 5 --open
    astar trace maze.txt -H manhattan --corners squeeze --ties oldest
    """,
)
@click.argument("path", required=False, type=options.PATH)
@options.start
@options.goal
@options.reading
@options.moving
@options.mover
@options.searching
@help.output("--open", is_flag=True, help="Add the whole open list, in order, to each step.")
@help.output("--limit", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Stop after N steps.")
@options.as_json
@options.color
def trace(path: str | None, **given: Any) -> int:
    """List each step of the search: the cell closed, and the neighbours opened or improved."""
    work = partial(_trace, options.search_flags(given), given)
    tasks = partial(maze_tasks, work, options.read_options(given))
    paths = options.or_stdin([] if path is None else [path])
    runner = Runner(Output("trace", records.TRACE, _report), tasks, paths, given)
    if runner.several:
        raise click.UsageError("a trace is of one maze; name its file, and pick it with --maze N")
    return runner.run()


def _trace(flags: SearchFlags, given: Given, maze: Maze, progress: Searching) -> Trace:
    return astar_cli.trace(maze, open_list=given["open"], limit=given["limit"], **flags)


def _report(steps: Trace, screen: Screen, given: Given) -> Iterator[str]:
    yield from screen.text(step_lines(steps, steps.solution.maze))
    yield from screen.text(ending(steps.solution, steps.status == "stopped", screen))
