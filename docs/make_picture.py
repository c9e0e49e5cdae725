"""Redraw the README's pictures: `astar explore` at work on an 80x24 terminal, and a saved route.

It needs the font DejaVu Sans Mono.
"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.terminal_theme import MONOKAI
from textual import events

DOCS = Path(__file__).parent
WIDTH, HEIGHT, MARGIN = 9, 18, 12  # of a character, and round the screen
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 15) for weight in ("", "-Bold")]
INK, FAINT_INK, PAPER = "#e4e4e4", "#9e9e9e", "#121212"

sys.path.insert(0, str(DOCS.parent / "tests"))


def colour(of_style, default):
    return default if of_style is None or of_style.is_default else of_style.get_truecolor(MONOKAI)


def frame(view):
    """What is on the screen."""
    image = Image.new("RGB", (80 * WIDTH + 2 * MARGIN, 24 * HEIGHT + 2 * MARGIN), PAPER)
    pen = ImageDraw.Draw(image)
    for line, strip in enumerate(view.strips):
        characters = ((char, segment.style) for segment in strip for char in segment.text)
        for column, (char, style) in enumerate(characters):
            x, y = MARGIN + column * WIDTH, MARGIN + line * HEIGHT
            pen.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), colour(style.bgcolor, PAPER))
            ink = colour(style.color, FAINT_INK if style.dim else INK)
            pen.text((x, y), char, ink, FONTS[bool(style.bold)])
    return image


def film(view):
    """Frames with their milliseconds: the search step by step, a wall drawn, the goal moved."""
    yield frame(view), 2000
    view.press("home")
    for step in range(1, view.session.finding.steps):
        yield frame(view), 900 if step < 4 else 220
        view.press(".")
    yield frame(view), 1500
    for cells in [(0, 7), (0, 8), (0, 9), (1, 9), (2, 9)], [(2, 12), (1, 13), (0, 13)]:
        view.mouse(events.MouseDown, cells[0], 1)
        for cell in cells[1:]:
            view.mouse(events.MouseMove, cell, 1)
            yield frame(view), 1300 if cell == cells[-1] else 450
        view.mouse(events.MouseUp, cells[-1], 1)


def main():
    from explorer import exploring
    from shell import astar

    with exploring(DOCS.parent / "mazes/tutorial.txt") as view:
        frames, durations = zip(*film(view))
    # One palette for all frames lets each store only what has changed.
    sample = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
    sample.paste(frames[0])
    sample.paste(frames[10], (0, frames[0].height))
    palette = sample.quantize(128, Image.Quantize.FASTOCTREE)
    first, *others = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(
        DOCS / "explore.gif", save_all=True, append_images=others, duration=durations, loop=0
    )
    astar("solve", "mazes/round.png", "--save", DOCS / "solved.png", "-q").check_returncode()


if __name__ == "__main__":
    main()
