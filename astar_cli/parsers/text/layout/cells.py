"""Split the rows of a layout into a grid."""

import re

from astar_cli.maze import check_size
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.codes import Codes, TooManySymbols
from astar_cli.parsers.text.grid import Grid, Position
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.rectangle import make_rectangle
from astar_cli.parsers.text.layout.spellings import JOINT, PACKED


def split_layout(layout: Layout, options: ReadOptions) -> Grid:
    first = next((text for _, text in layout.rows if text.strip()), "")
    if layout.spelling != PACKED and JOINT not in first and any(map(str.isalnum, first)):
        from astar_cli.parsers.text.layout.headings import without_headings

        layout = without_headings(layout, options.named)
    spelling, lines = layout.spelling, [text for _, text in layout.rows]
    if spelling.delimiter in (",", ";", "\t") and all(s[-1:] in spelling.delimiter for s in lines):
        lines = [line[:-1] for line in lines]  # a separator that ends every row adds no column
    longest, codes, numbers = max(lines, key=len), Codes(spelling), None
    check_size(len(lines), len(spelling.cells(longest)) or 1)
    try:
        rows = [*map(codes.row, lines)] if spelling.delimiter else _characters(lines, layout)
    except TooManySymbols:
        from astar_cli.parsers.text.numbers import scan_rows

        rows, numbers = scan_rows(lines, spelling, codes := Codes(spelling), options)
    flat, kept, notes = make_rectangle(rows, layout, options)
    cols = len(flat) // len(kept)

    def locate(index: int) -> Position | None:
        (line, text), col = layout.rows[kept[index // cols]], index % cols
        nth = col - flat.count(" ", index - col, index)
        column = None if flat[index] == " " else next(iter(spelling.columns(text)[nth:]), None)
        return (line, column) if layout.has_lines else None

    margin, numbers = layout.margin.noting(*notes), numbers and numbers.aligned(flat)
    gap, names = spelling.separator(longest), codes.names
    return Grid(flat, cols, locate, separator=gap, margin=margin, names=names, numbers=numbers)


def _characters(lines: list[str], layout: Layout) -> list[str]:
    """The rows of a packed or evenly spaced grid, whose tabs can only be its indent."""
    if layout.spelling != PACKED:
        rows = [*map(layout.spelling.cells, lines)]
        for odd in (n for n, row in enumerate(rows) if not isinstance(row, str)):
            problem = f"the other rows have a cell every {layout.spelling.pitch} columns"
            raise layout.error_at(odd, f"{problem}, and this one is out of step")
        return [*map(str, rows)]
    if not all(map(str.isascii, lines)) and len({len(line) for line in lines if line}) > 1:
        # A wide wall such as ■ takes two columns, so two spaces beside it are one cell.
        narrowed = [re.sub("([ -~]) | ([!-~])", r"\1\2", line) for line in lines]
        lines = narrowed if len({len(line) for line in narrowed if line}) == 1 else lines
    if not any("\t" in line for line in lines):
        return lines
    from textwrap import dedent

    return [row.rstrip("\t") for row in dedent("\n".join(lines)).split("\n")]
