"""Cut a drawing of a known maze into that maze's blocks, whatever has been drawn in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.parsers.source import Source
from astar_cli.parsers.text.cells import split_layout
from astar_cli.parsers.text.dialects import PACKED, WHITESPACE, Dialect
from astar_cli.parsers.text.finder import find_layouts
from astar_cli.parsers.text.grid import symbol_of
from astar_cli.parsers.text.layouts import Layout, Page
from astar_cli.parsers.text.pages import page_of
from astar_cli.parsers.text.reader import open_page
from astar_cli.parsers.text.stagger import staggered_tiles
from astar_cli.parsers.walls.drawing import Drawing, is_underscore_drawing
from astar_cli.parsers.walls.lines import characters_of, tiles_of

_MOST_LINES_ABOVE = 6  # such as a file's name, or the header of a Moving AI map


def tiles_in(source: Source, like: Maze) -> Sequence[str]:
    """The text of each block, under the first reading that has the size of the maze `like`."""
    if like.rules.hex and (staggered := staggered_tiles(source.lines, like)):
        return staggered
    # The flags describe the maze's own file. A drawing of it may lack that file's other lines.
    guessing = Source(source.data, source.options.replace(lines=None, delimiter=None))
    for each in [guessing] if guessing.options == source.options else [guessing, source]:
        for layout in _layouts(each, like):
            with suppress(MazeError):
                if tiles := _cut(layout, each, like):
                    return tiles
    raise MazeError(
        f"no drawing of {like.rows} x {like.cols} cells was found", "keep the maze's size"
    )


def _layouts(source: Source, like: Maze) -> Iterator[Layout]:
    """Those that the reader finds and then, since a path can mislead it, all that might fit.

    A text of just the maze's height needs no finding, so it is first cut as the maze is.
    """
    if len(page_of(source).lines) == like.blocks[1] + like.features.storeys - 1:
        yield from islice(_fitting_layouts(source, like), 1)
    with suppress(MazeError):
        page = open_page(source)
        if isinstance(page, Page):
            yield from find_layouts(page, source.options)[0]
        else:
            yield from (found for read in page.mazes if isinstance(found := read(), Layout))
    yield from _fitting_layouts(source, like)


def _fitting_layouts(source: Source, like: Maze) -> Iterator[Layout]:
    lines, separator = page_of(source).lines, like.appearance.separator
    delimiter = separator.strip(" ")
    own = Dialect(delimiter) if delimiter else Dialect(stride=len(separator) + 1)
    dialects = [own, PACKED, *map(Dialect, (WHITESPACE, *",;\t"))]
    storeys = like.features.storeys
    height = like.blocks[1] + storeys - 1  # with a blank line between storeys
    for top in range(min(_MOST_LINES_ABOVE, len(lines) - height + 1)):
        rows, below = lines[top : top + height], lines[top + height : top + height + 1]
        is_cut_short = any(text.strip() and not text.startswith("(") for _, text in below)
        may_be_header = top in (0, len(like.appearance.header))
        if is_cut_short or (not may_be_header and len(lines[top - 1][1]) == len(rows[0][1])):
            continue
        period = like.blocks[1] // storeys + 1
        if not any(text.strip() for _, text in rows[period - 1 :: period]):
            del rows[period - 1 :: period]
            yield from (Layout(rows, dialect, storeys=storeys) for dialect in dialects)


def _cut(layout: Layout, source: Source, like: Maze) -> Sequence[str] | None:
    """The tiles of a layout, if it has the maze's size."""
    lines, size = [text for _, text in layout.rows], (like.rows, like.cols)
    if like.lattice:
        page = characters_of(layout, is_underscore_drawing(lines, source.options))
        drawing = Drawing(page)
        return tiles_of(drawing, page) if (drawing.rows, drawing.cols) == size else None
    rows = [list(map(symbol_of, layout.dialect.cells(line))) for line in lines]
    may_be_trimmed = " " in (like.appearance.tiles or " ") and not layout.dialect.delimiter
    widths = set(map(len, rows))
    are_wide_enough = may_be_trimmed or min(widths) == like.cols
    if len(rows) == like.rows and max(widths) <= like.cols and are_wide_enough:
        return [cell for row in rows for cell in row + [" "] * (like.cols - len(row))]
    grid = split_layout(layout, source.options)
    return grid.tiles if (grid.rows, grid.cols) == size else None
