"""`astar generate`"""

from __future__ import annotations

import os
import re

import click

from astar_cli.jobs import generate as maker
from astar_cli.parsers.text.legends import LEGENDS
from astar_cli.render.terminal.screen import tell, write

_LEGENDS = {legend.name: legend for legend in LEGENDS}


@click.command(short_help="Write a maze that can be solved.")
@click.argument("size", metavar="ROWSxCOLS")
@click.option(
    "--style",
    type=click.Choice(maker.STYLES),
    default="perfect",
    help="Long corridors (the default), corridors with loops, or obstacles.",
)
@click.option(
    "--density",
    type=float,
    metavar="SHARE",
    help=f"How much of a scattered maze is wall, from 0 to 1. Default: {maker.DENSITY}.",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The same seed gives the same maze. Default: a new one, told on stderr.",
)
@click.option(
    "-f", "--format", type=click.Choice(list(_LEGENDS)), default="tiles", help="Default: tiles."
)
def generate(size: str, style: str, density: float | None, seed: int | None, format: str) -> None:
    """Write a maze of exactly this size, with both ends marked.

    \b
    Examples:
      astar generate 41x81 --seed 7 | astar solve
      astar generate 20x30 --style scattered --density 0.25 -f matrix > field.txt
    """
    match = re.fullmatch(r"(\d{1,12})[xX×](\d{1,12})", size)
    if not match:
        raise click.UsageError("the size is ROWSxCOLS, such as 21x41")
    if density is not None and (style != "scattered" or not 0 <= density <= 1):
        raise click.UsageError("--density goes with --style scattered, and is from 0 to 1")
    chosen = int.from_bytes(os.urandom(4), "big") if seed is None else seed
    share = maker.DENSITY if density is None else density
    lines = maker.generate(int(match[1]), int(match[2]), _LEGENDS[format], chosen, style, share)
    if seed is None:
        tell(f"to make this maze again, add --seed {chosen}")
    write(f"{line}\n" for line in lines)
