"""The subcommands that read input. Each checks its flags, and hands a job to a batch."""

import sys
from collections.abc import Sequence
from typing import Any

import click

import astar_cli.cli.options as options
from astar_cli.cli.batch import Batch
from astar_cli.cli.help import command
from astar_cli.commands.common import batch_command as tasks
from astar_cli.commands.common.inputs import STDIN
from astar_cli.commands.common.views import VIEWS
from astar_cli.errors import printable
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.parsers.config import Flags
from astar_cli.parsers.detect import all_parsers
from astar_cli.parsers.formats import describe
from astar_cli.render.screen import FAINT, STRONG, Screen, row

PATHS = click.Argument(["paths"], metavar="[PATH]...", nargs=-1, type=options.PATH)


@command(
    "Solve mazes, and draw them or list the results.",
    [
        PATHS,
        options.START,
        options.GOAL,
        *options.MAZE,
        *options.STEPS,
        *options.MOVER,
        *options.TURNS,
        *options.ROUTE,
        options.PARTIAL,
        options.SMOOTH,
        *options.SEARCH,
        options.ALL_SHORTEST,
        *options.VIEWS,
        *options.SOLUTION_OUTPUT,
        options.JOBS,
        options.COLOR,
    ],
    main_flags="--start --goal --wall --floor --door --connectivity --algorithm --animate "
    "--print --json --save",
    examples="""
    astar solve maze.txt
    astar solve level.txt --wall '#' --start @ --goal '>'
    astar solve grid.csv --start 0,0 --goal bottom-right -c 8
    astar solve dungeon.txt --door A..Z=a..z --portal 1..9
    astar solve maze.png --save solved.png
    astar solve mazes/ --csv -j 4 > results.csv
    """,
)
def solve(paths: tuple[str, ...], **flags: Any) -> int:
    """Solve the mazes in files, folders or stdin. One is drawn; several give a table.

    Exit status: 0 solved, 1 no path, 2 bad input; in a batch, the highest.
    """
    _check_playback(flags)
    _only_one(flags, "no_stats", "all_steps")
    _only_one(flags, "no_stats", "quiet", "print", "time")
    return _run(tasks.SolveJob, _or_stdin(paths), flags)


@command(
    "Judge routes: shortest, longer or illegal.",
    [
        click.Argument(["maze_path"], metavar="MAZE", type=options.PATH),
        click.Argument(["paths"], metavar="ANSWER...", nargs=-1, required=True, type=options.PATH),
        options.START,
        options.GOAL,
        *options.MAZE,
        *options.STEPS,
        *options.MOVER,
        *options.TURNS,
        *options.ROUTE,
        *options.ignored(*options.SEARCH, options.ALL_SHORTEST),
        *options.VIEWS,
        options.COLOR,
    ],
    main_flags="--start --goal --wall --floor --door --connectivity --via --json --csv --save",
    examples="""
    astar check maze.txt answer.txt
    astar check maze.txt answers/ --csv > marks.csv
    echo RRDDL | astar check maze.txt -
    """,
)
def check(paths: tuple[str, ...], **flags: Any) -> int:
    """Judge answers to a maze, under its rules and these flags. One is drawn; several give a table.

    An answer is moves (RRDL, EESW, or the words), a list of ROW,COL, a record of solve --json, or
    the maze with a path drawn in.

    Exit status: 0 all shortest, 1 any longer or illegal, 2 bad input.
    """
    if (flags["maze_path"], *paths).count(STDIN) > 1:
        raise click.UsageError("stdin can be read only once")
    return _run(tasks.CheckJob, paths, flags)


@command(
    "Map the cost of every cell, and find what is out of reach.",
    [
        PATHS,
        options.START,
        options.REQUIRE,
        *options.MAZE,
        *options.STEPS,
        options.WITHIN,
        *options.MOVER,
        *options.TURNS,
        *options.VIEWS,
        options.DISTANCES,
        options.JOBS,
        options.COLOR,
    ],
    main_flags="--start --require --within --wall --floor --door --connectivity --distances "
    "--json --save",
    examples="""
    astar reach maze.txt --within 20
    astar reach levels/ --start @ --require '$' --require '>'
    astar reach terrain.csv --start 0,0 --distances > costs.csv
    """,
)
def reach(paths: tuple[str, ...], **flags: Any) -> int:
    """Find the cost from the start to every cell, as a heat map. No goal is needed.

    Exit status: 0 all that is required is in reach, 1 some is missed, 2 bad input.
    """
    return _run(tasks.ReachJob, _or_stdin(paths), flags)


@command(
    "List the search step by step.",
    [
        click.Argument(["path"], required=False, type=options.PATH),
        options.START,
        options.GOAL,
        *options.MAZE,
        *options.STEPS,
        *options.MOVER,
        *options.SEARCH,
        *options.TRACE_OUTPUT,
        options.JSON,
        options.COLOR,
    ],
    main_flags="--start --goal --wall --connectivity --algorithm --heuristic --ties --order "
    "--open --limit --json",
    examples="""
    astar trace maze.txt --limit 5 --open
    astar trace maze.txt -H manhattan --corners squeeze --ties oldest
    """,
)
def trace(path: str | None, **flags: Any) -> int:
    """List each step of the search: the cell closed, and the neighbours opened or improved."""
    return _run(tasks.TraceJob, _or_stdin([] if path is None else [path]), flags)


@command(
    "Compare heuristics and algorithms on a maze.",
    [
        PATHS,
        options.START,
        options.GOAL,
        *options.MAZE,
        *options.STEPS,
        *options.MOVER,
        *options.TURNS,
        *options.ROUTE,
        *options.COMPARED,
        *options.RANKING,
        *options.RECORDS,
        options.SAVE,
        options.TITLE,
        options.JOBS,
        options.COLOR,
    ],
    main_flags="--algorithm --heuristic --weight --start --goal --wall --connectivity --json "
    "--csv --save",
    examples="""
    astar compare maze.txt
    astar compare maze.txt -a bfs -a dijkstra -a greedy -a astar --save four.png
    astar compare mazes/ -c 8 --weight 2 --csv
    """,
)
def compare(paths: tuple[str, ...], **flags: Any) -> int:
    """Search each maze with every heuristic and algorithm that fits it, or with those named.

    --save draws a panel for each search, with the cells that it explored.
    """
    return _run(tasks.CompareJob, _or_stdin(paths), flags)


@command(
    "Run Moving AI scenarios, and check their lengths.",
    [
        click.Argument(
            ["paths"], metavar="FILE.scen...", nargs=-1, required=True, type=options.PATH
        ),
        options.MAP,
        *options.STEPS,
        *options.SEARCH,
        *options.RECORDS,
        options.COLOR,
    ],
    main_flags="--map --connectivity --corners --algorithm --heuristic --weight --json --csv",
    examples="""
    astar bench arena.map.scen
    astar bench scenarios/*.scen --map maps/ -a jps --csv
    """,
)
def bench(paths: tuple[str, ...], **flags: Any) -> int:
    """Run Moving AI scenario files, and check each cost against the published one.

    Exit status: 0 all match, 1 a length differs, 2 bad input.
    """
    return _run(tasks.BenchJob, paths, flags)


@command("List the formats that can be read.", [options.COLOR], examples="astar formats")
def formats(color: str) -> None:
    """List the formats, plugins included, in the order in which they are tried."""
    from astar_cli.render.reports import movement

    screen = Screen.detect(color, sys.stdout)
    columns = ("<8", "<")
    for parser in all_parsers():
        legend, rules = describe(parser)
        screen.print([row([(printable(parser.name), STRONG), legend], columns)])
        if rules:
            screen.print([row(["", movement(rules)], columns, FAINT)])


def _run(job: type[tasks.Job], paths: Sequence[str], flags: Flags) -> int:
    _only_one(flags, "config", "no_config")
    if flags.get("title") and flags["save"] is None:
        raise click.UsageError("--title goes with --save")
    view = _chosen_view(flags)

    def batch_with(more_flags: Flags) -> Batch:
        return Batch(job({**flags, **more_flags}), paths, view)

    batch = batch_with({})
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if batch.drawn_file is None or not all(stream and stream.isatty() for stream in streams):
        return batch.run()
    try:
        return batch.run(raises_doubt=True)
    except SymbolsInDoubt as doubt:
        from astar_cli.cli.ask import ask_and_run

        return ask_and_run(batch.drawn_file, doubt, batch_with)


def _chosen_view(flags: Flags) -> str | None:
    """The view that the flags ask for, if any. A flag that this view would ignore is refused."""
    if flags.get("distances") and flags["json"]:  # the record holds them
        return _only_one(flags, *(name for name in VIEWS if name != "distances"))
    if flags.get("distances"):  # they are CSV already
        return _only_one(flags, *(name for name in VIEWS if name != "csv"))
    view = _only_one(flags, *VIEWS)
    for_the_grid = ["no_stats", "all_steps", "animate"]
    if not flags.get("save"):
        for_the_grid.append("show")
    for name in for_the_grid:
        if not flags.get(name):
            continue
        if view not in (None, "grid"):
            raise click.UsageError(
                f"{_flag(name)} is for the drawn grid, which {_flag(view)} does not print"
            )
        return "grid"
    return view


def _check_playback(flags: Flags) -> None:
    saves_gif = (flags["save"] or "").lower().endswith(".gif")
    plays = flags["animate"] or saves_gif
    if flags["speed"] is not None and not (plays and 0.001 <= flags["speed"] <= 1000):
        raise click.UsageError("--speed goes with --animate or a .gif, and is from 0.001 to 1000")
    if not (flags["via"] or flags["visit_all"]):
        return
    watching = {"--show": flags["show"], "--animate": flags["animate"], "--save": saves_gif}
    for flag, is_given in watching.items():
        if is_given:
            raise click.UsageError(
                f"{flag} shows one search, and --via and --visit-all take many; "
                "watch a leg at a time, with --start and --goal"
            )


def _only_one(flags: Flags, *names: str) -> str | None:
    """Which of these flags is given. Two are an error."""
    given = [name for name in names if flags.get(name)]
    if len(given) > 1:
        raise click.UsageError(
            f"{_flag(given[0])} and {_flag(given[1])} cannot be used together; choose one"
        )
    return given[0] if given else None


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _or_stdin(paths: Sequence[str]) -> Sequence[str]:
    """The paths, or else stdin, unless it is a terminal, where waiting would look like a hang."""
    if not paths and sys.stdin is not None and sys.stdin.isatty():
        name = click.get_current_context().command_path
        raise click.UsageError(
            f"no maze given; name a file, as in '{name} maze.txt', or pipe one in"
        )
    return paths or [STDIN]
