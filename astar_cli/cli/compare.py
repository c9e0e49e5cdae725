"""`astar compare`"""

from collections.abc import Iterable
from functools import partial
from typing import Any

import click

import astar_cli
from astar_cli.cli import help, options
from astar_cli.cli.options import Given
from astar_cli.cli.runner import Runner
from astar_cli.jobs.batch import Searching, maze_tasks
from astar_cli.jobs.output import Output
from astar_cli.jobs.stops import stops
from astar_cli.maze import Maze
from astar_cli.render import records
from astar_cli.render.terminal.reports.compare import report
from astar_cli.render.terminal.screen import Screen
from astar_cli.results.compare import Comparison
from astar_cli.rules import SearchFlags


@help.command(
    "Set the heuristics and algorithms side by side.",
    examples="""
    astar compare maze.txt
    astar compare mazes/ -c 8 --weight 2 --csv
    """,
)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=options.PATH)
@options.start
@options.goal
@options.reading
@options.moving
@options.routing
@options.ranking
@options.as_records
@options.jobs
@options.color
def compare(paths: tuple[str, ...], **given: Any) -> int:
    """Search each maze with each heuristic and each algorithm that fits it."""
    work = partial(_compare, options.search_flags(given), given)
    tasks = partial(maze_tasks, work, options.read_options(given))
    output = Output("compare", records.COMPARE, _report)
    return Runner(output, tasks, options.or_stdin(paths), given).run()


def _compare(flags: SearchFlags, given: Given, maze: Maze, progress: Searching) -> Comparison:
    return astar_cli.compare(maze, via=stops(maze, given["via"]), progress=progress, **flags)


def _report(comparison: Comparison, screen: Screen, given: Given) -> Iterable[str]:
    return screen.text(report(comparison))
