"""Redraw a maze of underscores and bars, whose rows share a line with the walls beneath them."""

import math
import re

from astar_cli.errors import MazeError
from astar_cli.parsers.text.margin import Line

WIDEST_CELL = 3  # characters between two bars


def redrawn(rows: list[Line]) -> list[Line]:
    """The same maze with posts, and with a line of its own for each level wall."""
    (number, roof), *below = [(number, text.rstrip()) for number, text in rows if text.strip()]
    bars = [bar.start() for _, text in below for bar in re.finditer(r"\|", text)]
    left, right = min(bars, default=0), max(bars, default=0)
    spacing = math.gcd(*(bar - left for bar in bars))

    def cells(text: str, step: int) -> list[str]:
        return [text[post + 1 : post + step].ljust(step - 1) for post in range(left, right, step)]

    def is_whole(step: int) -> bool:
        walls = {_wall_under(cell) for _, text in rows for cell in cells(text, step)}
        return all(len(set(wall)) == 1 for wall in walls)

    # Bars that are far apart do not show how wide a cell is.
    steps = [step for step in range(2, WIDEST_CELL + 2) if spacing % step == 0]
    step = next(filter(is_whole, sorted(steps, key=lambda step: step != spacing)), spacing)
    if step < 2 or left == right:
        raise MazeError.at(number, None, "the bars are not evenly spaced, a cell or more apart")

    def level(text: str) -> str:
        walls = map(_wall_under, cells(text, step))
        return " " * left + "+" + "+".join(walls) + "+"

    drawing = [(number, re.sub("[_.]", " ", roof)), (number, level(roof))]
    for number, text in below:
        drawing += [(number, re.sub("[_.]", " ", text)), (number, level(text))]
    return drawing


def _wall_under(cell: str) -> str:
    """A mark hides part of the wall beneath it. A wall with a gap stays so, to be refused."""
    if "_" not in cell:
        return " " * len(cell)
    return re.sub("[^ ]", "-", cell)
