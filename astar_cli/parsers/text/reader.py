"""Read a text that has no signature: find its mazes, and hand each to the reader of its kind."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.parsers.source import Several, Source
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.layout.cells import split_layout
from astar_cli.parsers.text.layout.layouts import Layout, find_layouts
from astar_cli.parsers.text.layout.page import Page, fenced, unwrapped
from astar_cli.parsers.text.layout.spellings import PACKED
from astar_cli.parsers.text.legend.legends import LEGENDS
from astar_cli.parsers.text.legend.symbols import read_symbols
from astar_cli.parsers.text.signs import (
    is_line_drawing,
    is_micromouse_table,
    is_underscore_drawing,
    may_list_sides,
)

if TYPE_CHECKING:
    from astar_cli.parsers.text.documents.grids import Found

_LEGENDS = {legend.name: legend for legend in LEGENDS}


class TextReader:
    """The `mazes` of a text. It `is_usual` unless reading it took some inference."""

    def __init__(self, source: Source) -> None:
        self._options, self._format = source.options, (source.options.format or "").lower()
        self.is_usual = True
        # E2 begins a box-drawing character in UTF-8, and FE is in UTF-16's byte order mark.
        self._has_strokes = source.glimpses(b"|+\xe2\xfe")
        page = open_page(source)
        if not isinstance(page, Page):
            self.mazes: Several = [partial(self._read_cells, cells) for cells in page.mazes]
            doubt = page.doubt
        elif self._wants("bitmask") and (table := _read_table_of_sides(source)):
            self.mazes, doubt, self.is_usual = [lambda: table], None, False
        else:
            if not page.spelling and self._is_drawing([text for _, text in page.lines]):
                page = page._replace(spelling=PACKED)
            layouts, doubt = find_layouts(page, self._options)
            self.mazes = [partial(self._read_layout, layout) for layout in layouts]
            if len(layouts) == 2 and self._wants("bitmask") and (maze := self._read_pair(layouts)):
                self.mazes, doubt, self.is_usual = [lambda: maze], None, False
        if doubt and self._options.maze is None:
            raise doubt

    def _wants(self, format: str) -> bool:
        return self._format in ("", format)

    def _is_drawing(self, lines: list[str]) -> bool:
        if self._format or not self._has_strokes:
            return self._format == "lines"
        return is_line_drawing(lines, self._options) or is_underscore_drawing(lines, self._options)

    def _read_layout(self, layout: Layout) -> Maze:
        lines, options = [text for _, text in layout.rows], self._options
        if layout.spelling == PACKED and self._is_drawing(lines):
            has_underscores = is_underscore_drawing(lines, options)
            from astar_cli.parsers.walls.lines import read_lines

            self.is_usual = layout.margin.is_usual and not has_underscores
            return read_lines(layout, options, has_underscores)
        return self._read_cells(partial(split_layout, layout, options))

    def _read_cells(self, split: Callable[[], Grid | Maze]) -> Maze:
        grid, options = split(), self._options
        if isinstance(grid, Maze):
            self.is_usual = False
            return grid
        self.is_usual = grid.margin.is_usual
        if self._format == "bitmask" or (not self._format and may_list_sides(grid, options)):
            from astar_cli.parsers.walls.bitmask import read_bitmask

            if maze := read_bitmask(grid, options):
                self.is_usual = False
                return maze
        if self._format and self._format not in _LEGENDS:
            raise MazeError(f"these cells are not in the {self._format} format")
        return read_symbols(grid, options, _LEGENDS.get(self._format))

    def _read_pair(self, layouts: list[Layout]) -> Maze | None:
        from astar_cli.parsers.walls.bitmask import read_matrices

        return read_matrices(layouts, self._options)


def open_page(source: Source) -> Page | Found:
    """The mazes if the text is JSON or Python, and else the lines to look for rows in."""
    lines, outside = fenced(source)
    if source.glimpses(b"[{("):
        from astar_cli.parsers.text.documents import grids, literals
        from astar_cli.parsers.text.layout.arrays import array_lines

        text = "\n" * lines[0][0] + "\n".join(text for _, text in lines)
        if found := grids.find_grids(literals.json_entries(text), source.options):
            return found
        if array := array_lines(text, source.options):
            found = grids.find_grids([*literals.python_entries(text)], source.options)
            return found or unwrapped(array, outside, source)
    return unwrapped(lines, outside, source)


def _read_table_of_sides(source: Source) -> Maze | None:
    heading = next((line for line in source.lines if line.strip()), "")[:200].lower()
    has_headings = "left" in heading or ("w" in heading and "n" in heading)
    if not (has_headings or is_micromouse_table(source.lines)):
        return None
    from astar_cli.parsers.walls.sides import read_table

    return read_table(source)
