"""`astar compare`"""

from __future__ import annotations

from typing import Any

import click

from astar_cli.cli import options
from astar_cli.jobs.compare import compare as search_every_way
from astar_cli.jobs.inputs import about, read_input, source_name
from astar_cli.parsers import read
from astar_cli.render import records
from astar_cli.render.terminal.progress import Progress
from astar_cli.render.terminal.report import movement
from astar_cli.render.terminal.screen import Screen, tell, write
from astar_cli.render.terminal.tables import comparison
from astar_cli.render.theme import FAINT
from astar_cli.results import Outcome


@click.command(short_help="Set the heuristics and algorithms side by side.")
@click.argument("path", required=False, type=options.PATH)
@options.reading
@options.moving
@options.as_records
@options.color
def compare(path: str | None, **given: Any) -> int:
    """Search one maze with each heuristic and each algorithm that fits it.

    \b
    Examples:
      astar compare maze.txt
      astar compare maze.txt -c 8 --weight 2 --csv
    """
    output = options.only_one(given, "json", "csv")
    request, path = options.request(given), options.piped_input() if path is None else path
    with about(path), Progress() as progress:
        maze = read(read_input(path), request.options)
        results = search_every_way(maze, request.flags, progress.searching)
    outcomes = [Outcome(source_name(path), maze, solution) for solution, _ in results]
    if output:
        record = records.json_record if output == "json" else records.csv_record
        rows = [
            record(o, time=True) | {"excess": excess} for o, (_, excess) in zip(outcomes, results)
        ]
        if output == "json":
            write(map(records.json_line, rows))
        else:
            write([records.csv_line(rows[0]), *(records.csv_line(row.values()) for row in rows)])
    else:
        rules = [(f"{maze.format} format, {movement(results[0][0].rules)}", FAINT)]
        Screen.detect(given["color"]).print([*comparison(results), rules])
    for message in records.asides(outcomes[0], with_notes=output != "json"):
        tell(message)
    return options.EXIT_STATUS[outcomes[0].status]
