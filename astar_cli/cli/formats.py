"""`astar formats`"""

from __future__ import annotations

import sys

from astar_cli.cli import help, options
from astar_cli.errors import printable
from astar_cli.parsers import all_parsers
from astar_cli.parsers.formats import describe
from astar_cli.render.terminal.columns import row
from astar_cli.render.terminal.reports.words import movement
from astar_cli.render.terminal.screen import Screen
from astar_cli.render.theme import FAINT, STRONG


@help.command("List the formats that can be read.", examples="astar formats")
@options.color
def formats(color: str) -> None:
    """List the formats, plugins included, in the order in which they are tried."""
    screen, columns = Screen.detect(color, sys.stdout), ("<8", "<")
    for parser in all_parsers():
        legend, rules = describe(parser)
        screen.print([row([(printable(parser.name), STRONG), legend], columns)])
        if rules:
            screen.print([row(["", movement(rules)], columns, FAINT)])
