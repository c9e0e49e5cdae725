"""Redraw the README's pictures: what astar prints on an 80x24 terminal, and what it saves."""

import io
import re
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

DOCS = Path(__file__).parent
COMMAND = "solve mazes/rules/castle.txt --door A..B=a..b --portal 1"

sys.path.insert(0, str(DOCS.parent / "tests"))


def main():
    from shell import astar, terminal_output

    shown, _ = terminal_output(*COMMAND.split())
    console = Console(record=True, width=80, file=io.StringIO())
    console.print(Text.from_ansi(f"$ astar {COMMAND}\n{shown.rstrip()}"))
    svg = console.export_svg(title="astar", theme=MONOKAI, unique_id="astar")
    svg = re.sub(r"(?s)@font-face.*?}", "", svg)  # so that it fetches nothing
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (DOCS / "terminal.svg").write_text(svg, encoding="utf-8")
    astar("solve", "mazes/round.png", "--save", DOCS / "solved.png", "-q").check_returncode()


if __name__ == "__main__":
    main()
