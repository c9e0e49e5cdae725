"""`astar solve`"""

from collections.abc import Iterable
from functools import partial
from typing import Any

import click

import astar_cli
from astar_cli.cli import help, options
from astar_cli.cli.options import Given
from astar_cli.cli.runner import Runner, Step
from astar_cli.jobs.batch import Searching, maze_tasks
from astar_cli.jobs.output import Output, ReportView, drawn
from astar_cli.jobs.stops import stops
from astar_cli.maze import Maze
from astar_cli.parsers.source import ReadOptions
from astar_cli.render import records
from astar_cli.render.route import FORMS
from astar_cli.render.terminal.screen import Screen
from astar_cli.results import Finding, Outcome
from astar_cli.rules import SearchFlags


@help.command(
    "Solve mazes, and draw them or list the results.",
    examples="""
    astar solve maze.txt
    astar solve grid.csv --start 0,0 --goal bottom-right -c 8
    astar solve level.txt --wall '#' --start @ --goal '>'
    astar solve maze.png --save solved.png
    astar solve mazes/ --csv -j 4 > results.csv
    """,
)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=options.PATH)
@options.start
@options.goal
@options.reading
@options.moving
@options.routing
@help.moving("--partial", is_flag=True, help="With no path, go as near to the goal as can be.")
@help.moving("--smooth", is_flag=True, help="Join the waypoints by straight lines at any angle.")
@options.searching
@options.as_any
@help.output(
    "--print",
    type=click.Choice(list(FORMS)),
    metavar="FORM",
    help="The route alone, as cells, waypoints, moves or commands.",
)
@help.output("--no-stats", is_flag=True, help="Print the grid alone.")
@help.output("--all-steps", is_flag=True, help="Print every row of the G/H/F table.")
@help.output("--time", is_flag=True, help="Add the search time.")
@help.output(
    "--show",
    type=click.Choice(["g", "h", "f", "explored"]),
    metavar="WHAT",
    help="Write g, h or f in each cell reached, or shade those explored.",
)
@help.output("--animate", is_flag=True, help="Play the search on the terminal.")
@help.output("--speed", type=float, metavar="TIMES", help="Of --animate or a saved .gif.")
@options.jobs
@options.color
def solve(paths: tuple[str, ...], **given: Any) -> int:
    """Solve the mazes in files, folders or stdin. One is drawn; several give a table.

    Exit status: 0 solved, 1 no path, 2 bad input; in a batch, the highest.
    """
    _check(given)
    reading = options.read_options(given)
    work = partial(_solve, options.search_flags(given), given)
    output = Output("solve", records.SOLVE, _report)
    runner = Runner(output, partial(maze_tasks, work, reading), options.or_stdin(paths), given)
    if given["animate"] and runner.several:
        raise click.UsageError("--animate takes one maze, not several")
    is_told = given["json"] or (isinstance(runner.view, ReportView) and not given["no_stats"])
    steps: list[Step] = [partial(_explain, reading)] if is_told else []
    return runner.run(*steps)


def _check(given: Given) -> None:
    plays = given["animate"] or (given["save"] or "").lower().endswith(".gif")
    if given["speed"] is not None and not (plays and 0.001 <= given["speed"] <= 1000):
        raise click.UsageError("--speed goes with --animate or a .gif, and is from 0.001 to 1000")
    watched = (
        "show" if given["show"] else "animate" if given["animate"] else "save" if plays else ""
    )
    if watched and (given["via"] or given["visit_all"]):
        many = "--via and --visit-all take many; watch a leg at a time, with --start and --goal"
        raise click.UsageError(f"--{watched} shows one search, and {many}")
    options.only_one(given, "no_stats", "all_steps")
    options.only_one(given, "no_stats", "quiet", "print", "time")


def _solve(flags: SearchFlags, given: Given, maze: Maze, progress: Searching) -> Finding:
    solver, via = astar_cli.Solver(maze, **flags), stops(maze, given["via"])
    solution = solver.solve(via=via, partial=given["partial"], progress=progress)
    return Finding(solution, timed=given["time"])


def _explain(reading: ReadOptions, outcome: Outcome) -> Outcome:
    finding: Finding = outcome.result
    if finding.solution:
        return outcome
    why = astar_cli.explain(finding.solution, reading)
    outcome.result, outcome.why = finding._replace(why=why), why
    return outcome


def _report(finding: Finding, screen: Screen, given: Given) -> Iterable[str]:
    if given["animate"]:
        from astar_cli.jobs.animate import play

        play(finding.solution, screen, given["speed"] or 1, given["show"])
    return drawn(finding, screen, given)
