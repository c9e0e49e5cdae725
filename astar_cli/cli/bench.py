"""`astar bench`"""

from __future__ import annotations

from typing import Any

import click

from astar_cli.cli import options
from astar_cli.errors import printable
from astar_cli.jobs.bench import Bench
from astar_cli.render import records
from astar_cli.render.terminal import tables
from astar_cli.render.terminal.progress import Progress
from astar_cli.render.terminal.screen import Screen, tell, write


@click.command(short_help="Run Moving AI scenarios, and check their lengths.")
@click.argument("paths", metavar="FILE.scen...", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--map",
    "map_path",
    type=options.PATH,
    metavar="PATH",
    help="The map, or a folder of maps, if the scenario file does not lead to it.",
)
@options.searching
@options.as_records
@options.color
def bench(paths: tuple[str, ...], map_path: str | None, **given: Any) -> int:
    """Run Moving AI scenario files, and check each cost against the published one.

    \b
    Examples:
      astar bench arena.map.scen
      astar bench maps/*.scen -a jps --csv

    Exit status: 0 all match, 1 a length differs, 2 bad input.
    """
    output = options.only_one(given, "json", "csv")
    runner, tallies = Bench(options.search_flags(given), map_path), []
    screen = Screen() if output else Screen.detect(given["color"])
    if output != "json":
        write(
            [records.csv_line(records.TALLY_CSV_KEYS)]
            if output
            else screen.text([tables.bench_head()])
        )
    with Progress() as progress:
        for path in paths:
            tally = runner.run(
                path, lambda done, total: progress.show(f"scenario {done:,} of {total:,}")
            )
            tallies.append(tally)
            progress.clear()
            record = records.tally_record(tally)
            if output == "json":
                write([records.json_line(record)])
            elif output == "csv":
                write([records.csv_line(record[key] for key in records.TALLY_CSV_KEYS)])
            else:
                screen.print(tables.bench_lines(tally))
            if tally.error:
                tell(f"{printable(tally.source)}: {tally.error}")
    if not output:
        screen.print([[], tables.bench_count(tallies)])
    return max(options.EXIT_STATUS[tally.status] for tally in tallies)
