"""Cut a drawing of a known maze into that maze's blocks, whatever has been drawn in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.parsers.source import Source
from astar_cli.parsers.text.grid import Grid, symbol_of
from astar_cli.parsers.text.layout.cells import split_layout
from astar_cli.parsers.text.layout.layouts import Layout, find_layouts
from astar_cli.parsers.text.layout.page import Page
from astar_cli.parsers.text.layout.scoring import sample_of
from astar_cli.parsers.text.layout.spellings import Spelling, spellings_of
from astar_cli.parsers.text.margin import Margin
from astar_cli.parsers.text.reader import open_page
from astar_cli.parsers.text.signs import is_underscore_drawing
from astar_cli.parsers.walls.drawing import Drawing
from astar_cli.parsers.walls.lines import page_of

_MOST_LINES_ABOVE = 6  # such as a file's name, or the header of a Moving AI map


def tiles_in(source: Source, like: Maze) -> Sequence[str]:
    """The first reading of the text that has the maze's size."""
    with suppress(MazeError):
        for read in () if isinstance(page := open_page(source), Page) else page.mazes:
            if isinstance(grid := read(), Grid) and (grid.rows, grid.cols) == (
                like.rows,
                like.cols,
            ):
                return grid.tiles
    for layout in _layouts(source, like):
        with suppress(MazeError):
            if tiles := _cut(layout, source, like):
                return tiles
    raise MazeError(
        f"no drawing of {like.rows} x {like.cols} cells was found; keep the maze's size"
    )


def _layouts(source: Source, like: Maze) -> Iterator[Layout]:
    """Those that the reader finds and then, since a path can hide a spelling, all others."""
    with suppress(MazeError):
        if isinstance(opened := open_page(source), Page):
            yield from find_layouts(opened, source.options)[0]
    page, height = list(enumerate(source.lines)), like.blocks[1]
    for top in range(min(_MOST_LINES_ABOVE, len(page) - height + 1)):
        rows, below = page[top : top + height], source.lines[top + height : top + height + 1]
        is_all = not any(map(str.strip, below)) or below[0].startswith("(")
        if is_all and (
            top in (0, len(like.appearance.header)) or len(page[top - 1][1]) != len(rows[0][1])
        ):
            own = Spelling(pitch=like.appearance.separator.count(" ") + 1)
            spellings = *spellings_of(sample_of([text for _, text in rows])), own
            yield from (Layout(rows, spelling, Margin()) for spelling in spellings)


def _cut(layout: Layout, source: Source, like: Maze) -> Sequence[str] | None:
    lines = [text for _, text in layout.rows]
    if like.lattice:
        drawing = Drawing(page_of(layout, is_underscore_drawing(lines, source.options)))
        return drawing.tiles() if (drawing.rows, drawing.cols) == (like.rows, like.cols) else None
    spelling = layout.spelling
    rows = [[*map(symbol_of, spelling.cells(line))] for line in lines]
    may_be_trimmed = " " in (like.appearance.tiles or " ") and not spelling.delimiter
    widths = set(map(len, rows))
    if (
        len(rows) == like.rows
        and max(widths) <= like.cols
        and (may_be_trimmed or min(widths) == like.cols)
    ):
        return [cell for row in rows for cell in row + [" "] * (like.cols - len(row))]
    grid = split_layout(layout, source.options)
    return grid.tiles if (grid.rows, grid.cols) == (like.rows, like.cols) else None
