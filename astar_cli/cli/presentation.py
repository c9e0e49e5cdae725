"""The flags that say how `astar solve` presents its results, and which go together."""

from typing import Any, NamedTuple

import click

from astar_cli.cli import options
from astar_cli.jobs.inputs import is_same_file
from astar_cli.render.views import VIEWS, Settings, View

flags = options.together(
    options.as_records,
    click.option("-q", "--quiet", is_flag=True, help="Answer by the exit status alone."),
    click.option("--grid", is_flag=True, help="Draw every maze, however many there are."),
    click.option("--table", is_flag=True, help="Print a line a maze, however few there are."),
    click.option("--no-stats", is_flag=True, help="Print the grid alone."),
    click.option("--all-steps", is_flag=True, help="Print every row of the G/H/F table."),
    click.option("--time", is_flag=True, help="Add the search time."),
    click.option(
        "--show",
        type=click.Choice(["g", "h", "f", "explored"]),
        help="Write a figure in, or shade, each cell reached.",
    ),
    click.option("--animate", is_flag=True, help="Play the search on the terminal."),
    click.option("--speed", type=float, metavar="TIMES", help="2 plays --animate twice as fast."),
    click.option("--save", type=options.PATH, metavar="FILE", help="Draw a .png or .svg file too."),
    options.color,
)


class Presentation(NamedTuple):
    view: View
    show: str | None
    save: str | None
    speed: float | None  # of the animation, if there is one


def choose(given: dict[str, Any], first_paths: list[str]) -> Presentation:
    """What the flags ask for. A flag that would be ignored is refused."""
    several = len(first_paths) > 1
    for name in ("animate", "save"):
        if given[name] and several:
            raise click.UsageError(f"--{name} takes one maze, not several")
    save, speed = given["save"], given["speed"]
    if speed is not None and not (given["animate"] and 0.001 <= speed <= 1000):
        raise click.UsageError("--speed goes with --animate, and is from 0.001 to 1000")
    if save is not None and not save.lower().endswith((".png", ".svg")):
        raise click.UsageError("--save writes a .png or an .svg file; end the name with one")
    if save and is_same_file(first_paths[0], save):
        raise click.UsageError("--save would write over the input; choose another name")
    pace = (speed or 1) if given["animate"] else None
    return Presentation(_view(given, several), given["show"], save, pace)


def _view(given: dict[str, Any], several: bool) -> View:
    for_the_grid = ["no_stats", "all_steps", "animate"] + ([] if given["save"] else ["show"])
    drawing = [options.flag(name) for name in for_the_grid if given[name]]
    name = options.only_one(given, *VIEWS) or ("table" if several and not drawing else "grid")
    if drawing and name != "grid":
        raise click.UsageError(f"{drawing[0]} is for the drawn grid, which --{name} does not print")
    options.only_one(given, "no_stats", "all_steps")
    options.only_one(given, "no_stats", "quiet", "time")
    stats = not given["no_stats"]
    return VIEWS[name](Settings(given["color"], several, given["time"], stats, given["all_steps"]))
