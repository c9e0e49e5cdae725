"""`astar bench`"""

from functools import partial
from typing import Any

import click

from astar_cli.cli import help, options
from astar_cli.cli.runner import Runner
from astar_cli.jobs.batch import file_tasks
from astar_cli.jobs.bench import Bench
from astar_cli.jobs.output import Output
from astar_cli.render import records


@help.command(
    "Run Moving AI scenarios, and check their lengths.",
    examples="""
    astar bench arena.map.scen
    astar bench scenarios/*.scen --map maps/ -a jps --csv
    """,
)
@click.argument("paths", metavar="FILE.scen...", nargs=-1, required=True, type=options.PATH)
@help.reading(
    "--map",
    type=options.PATH,
    metavar="PATH",
    help="The map, or a folder of maps, if the scenario file does not lead to it.",
)
@options.moving
@options.searching
@options.as_records
@options.color
def bench(paths: tuple[str, ...], **given: Any) -> int:
    """Run Moving AI scenario files, and check each cost against the published one.

    Exit status: 0 all match, 1 a length differs, 2 bad input.
    """
    tasks = partial(file_tasks, Bench(options.search_flags(given), given["map"]).run)
    return Runner(Output("bench", records.BENCH), tasks, paths, given).run()
