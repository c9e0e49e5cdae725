"""`astar reach`"""

from functools import partial
from typing import Any

import click

import astar_cli
from astar_cli.cli import help, options
from astar_cli.cli.options import Given
from astar_cli.cli.runner import Runner
from astar_cli.jobs.batch import Searching, maze_tasks
from astar_cli.jobs.output import Output, drawn
from astar_cli.maze import Maze
from astar_cli.render import records
from astar_cli.results.reach import Reach
from astar_cli.rules import SearchFlags


@help.command(
    "Map the cost of every cell, and find what is out of reach.",
    examples="""
    astar reach maze.txt --within 20
    astar reach levels/ --start @ --require '$' --require '>'
    astar reach terrain.csv --start 0,0 --distances > costs.csv
    """,
)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=options.PATH)
@options.start
@help.first(
    "--require",
    multiple=True,
    metavar="WHERE",
    help="Must be in reach. It repeats, and a character means every such cell.",
)
@options.reading
@options.moving
@help.moving("--within", type=float, metavar="COST", help="Go no farther than this cost.")
@options.mover
@options.turning
@options.as_any
@help.output(
    "--distances", is_flag=True, help="Print the costs as a CSV grid, or add them to JSON."
)
@options.jobs
@options.color
def reach(paths: tuple[str, ...], **given: Any) -> int:
    """Find the cost from the start to everywhere, as a heat map. No goal is needed.

    Exit status: 0 all that is required is in reach, 1 some is missed, 2 bad input.
    """
    work = partial(_reach, options.search_flags(given), dict(given))
    output = Output("reach", records.REACH_IN_FULL if given["distances"] else records.REACH, drawn)
    if given["distances"]:  # they go into JSON, and are CSV already
        options.only_one(given, "json", "csv")
        given.update(distances=not given["json"], csv=False)
    tasks = partial(maze_tasks, work, options.read_options(given))
    runner = Runner(output, tasks, options.or_stdin(paths), given)
    if given["distances"] and runner.several:
        raise click.UsageError("--distances prints one grid; for several mazes, add --json")
    return runner.run()


def _reach(flags: SearchFlags, given: Given, maze: Maze, progress: Searching) -> Reach:
    return astar_cli.reach(
        maze, within=given["within"], require=given["require"], progress=progress, **flags
    )
