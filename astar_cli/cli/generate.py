"""`astar generate`"""

from __future__ import annotations

import os
import re

import click

import astar_cli
from astar_cli.cli import help
from astar_cli.jobs.generate import DENSITY, FORMATS, STYLES
from astar_cli.render.terminal.messages import tell
from astar_cli.render.terminal.screen import write


@help.command(
    "Write a maze that can be solved.",
    examples="""
    astar generate 41x81 --seed 7 | astar solve
    astar generate 20x30 --style scattered --density 0.25 -f matrix > field.txt
    """,
)
@click.argument("size", metavar="ROWSxCOLS")
@help.first(
    "--style",
    type=click.Choice(STYLES),
    default="perfect",
    metavar="NAME",
    help="perfect (long corridors, the default), braided (with loops) or scattered (obstacles).",
)
@help.first(
    "--density",
    type=float,
    metavar="SHARE",
    help=f"How much of a scattered maze is wall, from 0 to 1. Default: {DENSITY}.",
)
@help.first(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The same seed gives the same maze. Default: a new one, told on stderr.",
)
@help.output(
    "-f",
    "--format",
    type=click.Choice(list(FORMATS)),
    default="tiles",
    metavar="NAME",
    help=f"{', '.join(FORMATS)}. Default: tiles.",
)
def generate(size: str, style: str, density: float | None, seed: int | None, format: str) -> None:
    """Write a maze of exactly this size, with both ends marked."""
    match = re.fullmatch(r"(\d{1,12})[xX×](\d{1,12})", size)
    if not match:
        raise click.UsageError("the size is ROWSxCOLS, such as 21x41")
    if density is not None and (style != "scattered" or not 0 <= density <= 1):
        raise click.UsageError("--density goes with --style scattered, and is from 0 to 1")
    chosen = int.from_bytes(os.urandom(4), "big") if seed is None else seed
    share = DENSITY if density is None else density
    maze = astar_cli.generate(
        int(match[1]), int(match[2]), seed=chosen, style=style, density=share, format=format
    )
    if seed is None:
        tell(f"to make this maze again, add --seed {chosen}")
    write([astar_cli.draw(maze)])
