"""`astar trace`"""

from __future__ import annotations

from itertools import islice
from typing import Any

import click

from astar_cli.cli import options
from astar_cli.jobs.inputs import about, read_input, source_name
from astar_cli.parsers import read
from astar_cli.render.records import asides, expansion_record, json_line
from astar_cli.render.terminal.columns import cell_text, counted
from astar_cli.render.terminal.report import circumstances, verdict
from astar_cli.render.terminal.screen import Screen, tell, write
from astar_cli.render.terminal.tables import trace_lines
from astar_cli.render.theme import WARNING
from astar_cli.results import Outcome
from astar_cli.search.solver import WatchedSolver
from astar_cli.search.trace import Trace


@click.command(short_help="List the search step by step.")
@click.argument("path", required=False, type=options.PATH)
@options.reading
@options.searching
@click.option(
    "--open",
    "with_open_list",
    is_flag=True,
    help="Add the whole open list, in order, to each step.",
)
@click.option("--limit", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Stop after N steps.")
@options.as_json
@options.color
def trace(path: str | None, with_open_list: bool, limit: int | None, **given: Any) -> int:
    """List each step of the search: the cell closed, and the neighbours opened or improved.

    \b
    Examples:
      astar trace maze.txt --limit 5 --open
      astar trace maze.txt -H manhattan --corners squeeze --ties oldest
    """
    request, path = options.request(given), options.piped_input() if path is None else path
    with about(path):
        maze = read(read_input(path), request.options)
        solver = WatchedSolver(maze, **request.flags)
        search = Trace(solver, with_open_list)
        steps = islice(search, limit)
        screen = Screen() if given["json"] else Screen.detect(given["color"])
        if given["json"]:
            write(json_line(expansion_record(step)) for step in steps)
        else:
            screen.print(trace_lines(steps, len(cell_text((maze.rows - 1, maze.cols - 1)))))
        solution = search.query.solution()
    finished = solver.search.finished
    if given["json"]:
        for message in asides(Outcome(source_name(path), maze)):
            tell(message)
    else:
        stopped = [(f"Stopped after {counted(solution.expanded, 'step')}, at --limit", WARNING)]
        ending = verdict(solution) if finished else stopped
        screen.print([[], ending, *circumstances(solution, screen)])
    return options.EXIT_STATUS["unsolvable" if finished and not solution else "solved"]
