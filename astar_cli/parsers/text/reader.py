"""Read a text that has no signature: find its mazes, and hand each to the reader of its kind.

The readers of documents and of walls between cells are imported only when a text shows signs of
them, since a plain grid is the common case and start-up time counts.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.options.reading import Reading
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.source import Several, Source
from astar_cli.parsers.text.cells import split_layout
from astar_cli.parsers.text.dialects import PACKED, plain_dialect
from astar_cli.parsers.text.grid import SymbolGrid
from astar_cli.parsers.text.layouts import Layout, Page
from astar_cli.parsers.text.legend.legends import LEGENDS
from astar_cli.parsers.text.legend.symbols import read_symbols
from astar_cli.parsers.text.pages import page_of, rows_of_an_array, unwrapped

if TYPE_CHECKING:
    from astar_cli.parsers.text.documents import Found

FEWEST_KINDS_OF_CELL = 3  # of a bitmask; with fewer, a grid is a matrix of walls and floor

_HEX_DIGITS = frozenset("0123456789abcdefABCDEF")
_LEGENDS = {legend.name: legend for legend in LEGENDS}


def parse(source: Source) -> Several:
    return TextReader(source).mazes()


class TextReader:
    """Reads the mazes of a text, which `is_usual` unless a plugin might know its format better."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._options, self._format = source.options, (source.options.format or "").lower()
        self.is_usual = True
        # E2 begins a box-drawing character in UTF-8, and FE is in UTF-16's byte order mark.
        self._has_strokes = source.glimpses(b"|+\xe2\xfe")

    def mazes(self) -> Several:
        """A way to read each maze. These refer to the reader, so to keep them would be a cycle."""
        mazes, doubt = self._find_mazes(open_page(self._source))
        if doubt and self._options.maze is None:
            raise doubt
        return mazes

    def _find_mazes(self, page: Page | Found) -> tuple[Several, MazeError | None]:
        """The mazes, and the refusal to give if they might not be several."""
        if not isinstance(page, Page):
            return [partial(self._read_found, read) for read in page.mazes], page.doubt
        options, lines = self._options, [text for _, text in page.lines]
        is_open_to_guess = not self._format and not options.symbol_rule_flags
        may_list_walls = self._format == "bitmask" or is_open_to_guess
        if may_list_walls and (table := _table_of_sides(lines, options)):
            return self._only(table)
        if not page.dialect and self._is_drawing(lines):
            page = page._replace(dialect=PACKED)
        layouts, doubt = _layouts_of(page, lines, options)
        if may_list_walls and len(layouts) == 2:
            from astar_cli.parsers.walls.bitmask import read_matrices

            if maze := read_matrices(layouts, options):
                return self._only(maze)
        return [partial(self._read_layout, layout) for layout in layouts], doubt

    def _only(self, maze: Maze) -> tuple[Several, None]:
        self.is_usual = False
        return [lambda: maze], None

    def _is_drawing(self, lines: list[str]) -> bool:
        if self._format or self._options.delimiter is not None or not self._has_strokes:
            return self._format == "lines"
        from astar_cli.parsers.walls.drawing import is_line_drawing, is_underscore_drawing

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
            return self._read_grid(split_layout(_in_columns(layout, self._options), self._options))
        from astar_cli.parsers.walls.drawing import is_underscore_drawing
        from astar_cli.parsers.walls.lines import read_lines

        has_underscores = is_underscore_drawing(lines, self._options)
        self.is_usual = layout.margin.is_usual and not has_underscores
        return read_lines(layout, self._options, has_underscores)

    def _read_grid(self, grid: SymbolGrid) -> Maze:
        options = self._options
        self.is_usual = grid.margin.is_usual
        if self._format == "bitmask" or (not self._format and _may_be_a_bitmask(grid, options)):
            from astar_cli.parsers.walls.bitmask import read_bitmask

            if maze := read_bitmask(grid, options):
                self.is_usual = False
                return maze
        if self._format and self._format not in _LEGENDS:
            problem = f"these cells are not in the {self._format} format"
            raise MazeError(problem, Message("leave out {}, and it is detected", Reading.format))
        return read_symbols(grid, options, _LEGENDS.get(self._format))


def open_page(source: Source) -> Page | Found:
    """The mazes if the text is JSON or code, and else the lines to look for rows in."""
    page = page_of(source)
    if source.options.lines and (rows := rows_of_an_array(page, source)):
        return rows
    if page.lines and source.glimpses(b"[{(\"'`"):
        from astar_cli.parsers.text.documents import read_document

        if found := read_document(page.lines, source.options):
            return found
    return unwrapped(page, source)


def _layouts_of(
    page: Page, lines: list[str], options: ReadOptions
) -> tuple[list[Layout], MazeError | None]:
    """As `find_layouts`, which a plain rectangle does not need."""
    is_told = page.dialect or page.outside or options.delimiter is not None or options.has_storeys
    if not is_told and (plain := plain_dialect(lines)):
        return [Layout(page.lines, plain)], None
    from astar_cli.parsers.text.finder import find_layouts

    return find_layouts(page, options)


def _in_columns(layout: Layout, options: ReadOptions) -> Layout:
    """The layout without the indents of hexagons, if it may have any."""
    top = islice((text for _, text in layout.rows if text.strip()), 2)
    if not (options.hex or len({len(text) - len(text.lstrip()) for text in top}) > 1):
        return layout
    from astar_cli.parsers.text.stagger import without_stagger

    return without_stagger(layout, options)


def _may_be_a_bitmask(grid: SymbolGrid, options: ReadOptions) -> bool:
    """Whether the cells are hex digits or numbers, and no flag gives them another meaning."""
    if not all(_HEX_DIGITS.issuperset(symbol.removeprefix("0x")) for symbol in grid.symbols):
        return False
    is_told = options.wall or options.floor or options.costs or options.symbol_rule_flags
    return not is_told and len(grid.symbols) >= FEWEST_KINDS_OF_CELL


def _table_of_sides(lines: list[str], options: ReadOptions) -> Maze | None:
    """The maze, if the lines are a table of cells with a column for each side."""
    first = next((line for line in lines if line.strip()), "")[:200].lower()
    may_name_sides = "left" in first or ("w" in first and "n" in first)
    is_first_mouse_cell = first.startswith("0 0 ") and len(first.split()) == len("xyNESW")
    if not (may_name_sides or is_first_mouse_cell):
        return None
    from astar_cli.parsers.walls.sides import read_table

    return read_table(lines, options)
