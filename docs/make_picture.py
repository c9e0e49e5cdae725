"""Redraw demo.svg from what astar really prints."""

import os
import subprocess
import sys
from html import escape
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI as THEME
from rich.text import Text

ROOT = Path(__file__).parents[1]
PANES = ["solve mazes/labyrinth.txt --show explored --no-stats", "solve mazes/wall.txt"]
WIDTH, HEIGHT, MARGIN = 8.4, 17, 16  # of a character, and around the panes


def printed(arguments):
    command = [sys.executable, "-m", "astar_cli", *arguments.split(), "--color", "always"]
    env = {**os.environ, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"}
    output = subprocess.check_output(command, cwd=ROOT, env=env, encoding="utf-8")
    # Broken as on a terminal that is too narrow for the rules and the counts on one line.
    return Text.from_ansi(f"$ astar {arguments}\n{output}".replace("; ", "\n")).split()


def shapes(line, x, y):
    for text, style, _ in line.render(Console()):
        ink = style.color.get_truecolor(THEME) if style and style.color else THEME.foreground_color
        if style and style.bgcolor:
            fill = style.bgcolor.get_truecolor(THEME).hex
            size = f'width="{len(text) * WIDTH + 0.4:.1f}" height="{HEIGHT + 0.4}"'
            yield f'<rect x="{x:.1f}" y="{y}" {size} fill="{fill}"/>'
        look = ' font-weight="bold"' if style and style.bold else ""
        look += ' opacity=".6"' if style and style.dim else ""
        for n, word in enumerate(text):  # placed one by one, so that any font lines up
            if word != " ":
                place = f'x="{x + n * WIDTH:.1f}" y="{y + 13}"'
                yield f'<text {place} fill="{ink.hex}"{look}>{escape(word)}</text>'
        x += len(text) * WIDTH


def main():
    left, bottom, parts = MARGIN, 0, []
    for lines in map(printed, PANES):
        for number, line in enumerate(lines):
            parts.append("".join(shapes(line, left, MARGIN + number * HEIGHT)))
        left += max(map(len, lines)) * WIDTH + 2 * MARGIN
        bottom = max(bottom, len(lines) * HEIGHT + 2 * MARGIN)
    size = f'width="{left - MARGIN:.0f}" height="{bottom}"'
    font = 'font-family="Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="14"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    background = f'<rect {size} rx="8" fill="#1c1c1c"/>'
    svg = "\n".join([head, background, *parts, "</svg>\n"])
    (ROOT / "docs/demo.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
