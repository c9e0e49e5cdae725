"""`astar formats`: what can be read."""

import sys

from astar_cli.commands.common.command import DirectCommand
from astar_cli.errors import printable
from astar_cli.options.output import Colouring
from astar_cli.parsers.detect import all_formats
from astar_cli.render.reports import steps_text, wrapped_for_terminal
from astar_cli.render.screen import FAINT, STRONG, Screen, row

NAME_WIDTH = 8


class Formats(DirectCommand[Colouring]):
    """List the formats, plugins included, in the order in which they are tried."""

    options_type = Colouring
    summary = "List the formats that can be read."
    examples = "astar formats"

    def run(self) -> int:
        screen = Screen.detect(self.options.color, sys.stdout)
        columns = (f"<{NAME_WIDTH}", "<")
        for format in all_formats():
            lines = [row([(printable(format.name), STRONG), format.summary], columns)]
            if format.rules:
                lines.append(row(["", steps_text(format.rules)], columns, FAINT))
            screen.print(wrapped_for_terminal(lines, screen, indent=" " * (NAME_WIDTH + 2)))
        return 0


COMMAND = Formats
