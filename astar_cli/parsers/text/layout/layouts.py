"""Where the mazes of a text are, and how their lines spell their cells."""

from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.errors import MazeError
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout.page import Page
from astar_cli.parsers.text.layout.scoring import unrivalled_spelling
from astar_cli.parsers.text.layout.spellings import Spelling
from astar_cli.parsers.text.margin import Line, Margin, margin_of


class Layout(NamedTuple):
    """The lines of one maze, how they spell its cells, and what is written around them."""

    rows: Sequence[Line]
    spelling: Spelling
    margin: Margin


def find_layouts(
    page: Page, options: ReadOptions, is_drawing: bool = False
) -> tuple[list[Layout], MazeError | None]:
    """Each maze of a page, and what to say if they might as well be one."""
    lines, texts = page.lines, [text for _, text in page.lines]
    if not is_drawing and (spelling := unrivalled_spelling(texts)):
        return [Layout(lines, spelling, margin_of(page.outside))], None
    from astar_cli.parsers.text.layout.choice import best_layouts

    return best_layouts(page, options, is_drawing)
