"""Read a text that has no signature: find its mazes, and hand each to the reader of its kind."""

from collections.abc import Callable
from functools import partial

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.parsers.source import Several, Source
from astar_cli.parsers.text.cells import split_layout
from astar_cli.parsers.text.dialects import PACKED
from astar_cli.parsers.text.documents import Found, read_document
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.layouts import Layout, Page, find_layouts
from astar_cli.parsers.text.legend.legends import LEGENDS
from astar_cli.parsers.text.legend.symbols import read_symbols
from astar_cli.parsers.text.pages import page_of, rows_of_an_array, unwrapped
from astar_cli.parsers.walls.bitmask import may_be_a_bitmask, read_bitmask, read_matrices
from astar_cli.parsers.walls.drawing import is_line_drawing, is_underscore_drawing
from astar_cli.parsers.walls.lines import read_lines
from astar_cli.parsers.walls.sides import read_table

_LEGENDS = {legend.name: legend for legend in LEGENDS}


class TextReader:
    """The `mazes` of a text. It `is_usual` unless a plugin might know its format better."""

    def __init__(self, source: Source) -> None:
        self._options, self._format = source.options, (source.options.format or "").lower()
        self.is_usual = True
        # E2 begins a box-drawing character in UTF-8, and FE is in UTF-16's byte order mark.
        self._has_strokes = source.glimpses(b"|+\xe2\xfe")
        self.mazes, doubt = self._find_mazes(open_page(source))
        if doubt and self._options.maze is None:
            raise doubt

    def _find_mazes(self, page: Page | Found) -> tuple[Several, MazeError | None]:
        """The mazes, and the refusal to give if they might not be several."""
        if not isinstance(page, Page):
            return [partial(self._read_found, read) for read in page.mazes], page.doubt
        options, lines = self._options, [text for _, text in page.lines]
        may_list_walls = self._format == "bitmask" or not (self._format or options.rule_flags)
        if may_list_walls and (table := read_table(lines, options)):
            return self._only(table)
        if not page.dialect and self._is_drawing(lines):
            page = page._replace(dialect=PACKED)
        layouts, doubt = find_layouts(page, options)
        if may_list_walls and len(layouts) == 2 and (maze := read_matrices(layouts, options)):
            return self._only(maze)
        return [partial(self._read_layout, layout) for layout in layouts], doubt

    def _only(self, maze: Maze) -> tuple[Several, None]:
        self.is_usual = False
        return [lambda: maze], None

    def _is_drawing(self, lines: list[str]) -> bool:
        if self._format or self._options.delimiter is not None or not self._has_strokes:
            return self._format == "lines"
        return is_line_drawing(lines, self._options) or is_underscore_drawing(lines, self._options)

    def _read_found(self, read: Callable[[], Layout | Maze]) -> Maze:
        found = read()
        if isinstance(found, Layout):
            return self._read_layout(found)
        self.is_usual = False
        return found

    def _read_layout(self, layout: Layout) -> Maze:
        lines = [text for _, text in layout.rows]
        if layout.dialect != PACKED or not self._is_drawing(lines):
            return self._read_grid(split_layout(layout, self._options))
        has_underscores = is_underscore_drawing(lines, self._options)
        self.is_usual = layout.margin.is_usual and not has_underscores
        return read_lines(layout, self._options, has_underscores)

    def _read_grid(self, grid: Grid) -> Maze:
        options = self._options
        self.is_usual = grid.margin.is_usual
        may_fit = self._format == "bitmask" if self._format else may_be_a_bitmask(grid, options)
        if may_fit and (maze := read_bitmask(grid, options)):
            self.is_usual = False
            return maze
        if self._format and self._format not in _LEGENDS:
            problem = f"these cells are not in the {self._format} format"
            raise MazeError(f"{problem}; leave out --format, and it is detected")
        return read_symbols(grid, options, _LEGENDS.get(self._format))


def open_page(source: Source) -> Page | Found:
    """The mazes if the text is JSON or code, and else the lines to look for rows in."""
    page = page_of(source)
    if source.options.lines and (rows := rows_of_an_array(page, source)):
        return rows
    may_hold_literals = page.lines and source.glimpses(b"[{(\"'`")
    if may_hold_literals and (found := read_document(page.lines, source.options)):
        return found
    return unwrapped(page, source)
