"""`astar generate`, the one subcommand that writes mazes. The others do not load it."""

import os
import re
from functools import partial

import click

import astar_cli
from astar_cli.cli.help import Option, command
from astar_cli.cli.options import PATH, TITLE, choice
from astar_cli.commands.generate.carving import (
    BETWEEN_MAZES,
    DENSITY,
    FORMATS,
    STYLES,
    generate_batch,
)
from astar_cli.render.messages import tell
from astar_cli.render.screen import write

_option = partial(Option, group="Output")

FLAGS = [
    _option(
        "--style",
        type=choice(STYLES),
        default="perfect",
        metavar="NAME",
        help="perfect, braided or scattered. They are corridors with one route (the default), "
        "corridors with loops, and obstacles.",
    ),
    _option(
        "--density",
        type=float,
        metavar="SHARE",
        help=f"How much of a scattered maze is wall, from 0 to 1. The default is {DENSITY}.",
    ),
    _option(
        "--seed",
        type=click.IntRange(min=0),
        metavar="N",
        help="The same seed gives the same maze. Without it, a new one is printed on stderr.",
    ),
    _option(
        "--count",
        type=click.IntRange(min=1),
        default=1,
        metavar="N",
        help="Write N mazes, from consecutive seeds. solve reads them as a batch.",
    ),
    _option(
        "-f",
        "--format",
        type=choice(FORMATS),
        default="tiles",
        metavar="NAME",
        help=f"{', '.join(FORMATS)}. The default is tiles. With lines, the walls are thin and "
        "the size is in cells.",
    ),
    _option(
        "--save",
        type=PATH,
        metavar="FILE",
        help="Also draw it, unsolved: .png, .svg or .pdf. With --count, give a .pdf or a folder.",
    ),
    TITLE,
]


@command(
    "Write a maze that can be solved.",
    [click.Argument(["size"], metavar="ROWSxCOLS"), *FLAGS],
    main_flags="--style --density --seed --count --format --save",
    examples="""
    astar generate 41x81 --seed 7 | astar solve
    astar generate 12x12 -f lines --count 6 --save worksheet.pdf > mazes.txt
    astar generate 20x30 --style scattered --density 0.25 -f matrix > field.txt
    """,
)
def generate(
    size: str,
    style: str,
    density: float | None,
    seed: int | None,
    count: int,
    format: str,
    save: str | None,
    title: str | None,
) -> None:
    """Write a maze of exactly this size, with its start and goal marked."""
    match = re.fullmatch(r"(\d{1,12})[xX×](\d{1,12})", size)
    if not match:
        raise click.UsageError("the size is ROWSxCOLS, such as 21x41")
    if density is None:
        density = DENSITY
    elif style != "scattered" or not 0 <= density <= 1:
        raise click.UsageError("--density goes with --style scattered, and is from 0 to 1")
    first_seed = int.from_bytes(os.urandom(4), "big") if seed is None else seed
    pictures = None
    if save is not None:
        from astar_cli.commands.common.saving import Pictures

        pictures = Pictures(save, ["maze"], several=count > 1, protected=[], title=title)
    elif title:
        raise click.UsageError("--title goes with --save")
    rows, cols = int(match[1]), int(match[2])
    mazes = generate_batch(
        rows, cols, count, seed=first_seed, style=style, density=density, format=format
    )
    pages = []
    for number, maze in enumerate(mazes, 1):
        if pictures:
            name = f"seed {first_seed + number - 1}"
            if page := pictures.draw(maze, "maze", f"#{number}" if count > 1 else "", name):
                pages.append(page)
        if number > 1:
            write([BETWEEN_MAZES])
        elif seed is None:
            what = "this maze" if count == 1 else "these mazes"
            tell(f"to make {what} again, add --seed {first_seed}")
        write([astar_cli.draw(maze)])
    if pictures:
        pictures.finish(pages)
