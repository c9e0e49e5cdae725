"""`astar check`"""

from functools import partial
from typing import Any

import click

import astar_cli
from astar_cli.cli import help, options
from astar_cli.cli.runner import Runner, notes_on
from astar_cli.jobs.batch import failed, file_tasks
from astar_cli.jobs.inputs import STDIN, read_input, source_name
from astar_cli.jobs.output import Output, drawn
from astar_cli.jobs.stops import stops
from astar_cli.parsers import read
from astar_cli.render import records
from astar_cli.render.terminal.messages import tell


@help.command(
    "Judge routes: shortest, longer or illegal.",
    examples="""
    astar check maze.txt answer.txt
    astar check maze.txt answers/ --csv > marks.csv
    echo RRDDL | astar check maze.txt -
    """,
)
@click.argument("path", metavar="MAZE", type=options.PATH)
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True, type=options.PATH)
@options.start
@options.goal
@options.reading
@options.moving
@options.routing
@options.searching
@options.as_any
@options.color
def check(path: str, answers: tuple[str, ...], **given: Any) -> int:
    """Judge answers to a maze, under its rules and these flags. One is drawn; several give a table.

    An answer is moves (RRDL, EESW, or the words), a list of ROW,COL, a record of solve --json, or
    the maze with a path drawn in.

    Exit status: 0 all shortest, 1 any longer or illegal, 2 bad input.
    """
    if (path, *answers).count(STDIN) > 1:
        raise click.UsageError("stdin can be read only once")
    reading, flags = options.read_options(given), options.search_flags(given)
    output = Output("check", records.CHECK, drawn)
    try:
        maze = read(read_input(path), reading, None if path == STDIN else path)
        checker = astar_cli.Checker(maze, via=stops(maze, given["via"]), reading=reading, **flags)
    except (astar_cli.MazeError, MemoryError) as error:
        failure = failed(source_name(path), error)
        return Runner(output, lambda _: [lambda _: failure], [STDIN], given).run()
    for note in () if given["quiet"] else notes_on(maze):
        tell(note, source_name(path), given["color"])
    tasks = partial(file_tasks, lambda answer, _: checker.check(read_input(answer)))
    return Runner(output, tasks, answers, given).run(also_read=path)
